//! Loading Tiled maps and LDtk projects, from small files made in memory.

#[path = "../support/fixtures.rs"]
mod fixtures;

mod finding;
mod ldtk_entities;
mod ldtk_layers;
mod ldtk_worlds;
mod limits;
mod maps;
mod saved_files;
mod tiled_cells;
mod tiled_classes;
mod tiled_errors;
mod tiled_layers;
mod tiled_objects;
mod tiled_properties;
mod tiled_tilesets;
mod tiled_worlds;
