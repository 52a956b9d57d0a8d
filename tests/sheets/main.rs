//! Loading sheets of every format, from small files made in memory.

#[path = "../support/facts.rs"]
mod facts;
#[path = "../support/fixtures.rs"]
mod fixtures;

mod aseprite_json;
mod native;
mod sidecar;
mod sparrow;
