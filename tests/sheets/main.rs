//! Loading sheets of every format, from small files made in memory.

#[path = "../support/fixtures.rs"]
mod fixtures;

mod aseprite_json;
mod bare_animated;
mod bare_cutting;
mod bare_folders;
mod sparrow;
