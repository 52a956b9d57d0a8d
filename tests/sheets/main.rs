//! Loading sheets of every format, from small files made in memory.

#[path = "../support/fixtures.rs"]
mod fixtures;

mod aseprite;
mod aseprite_json;
mod sparrow;
