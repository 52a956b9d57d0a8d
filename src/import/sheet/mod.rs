//! Reads sprite sheets.
//!
//! `detect` picks the importer for a file's format, and the importer fills a [`Draft`](draft::Draft). `build` checks
//! the draft, in the same way for every format, and makes the sheet's parts. `load` runs these steps.

pub(super) mod anchors;
pub(super) mod atlas_input;
mod build;
mod color_key;
pub(super) mod detect;
mod draft;
pub(super) mod foreign;
mod frame_names;
mod fringe;
mod infer;
mod keyframes;
pub(super) mod load;
mod lookalikes;
mod polygon;
mod project;

// One module for each format.
mod animate_spritemap;
pub(super) mod aseprite;
mod aseprite_json;
pub(super) mod bare;
mod cocos_plist;
mod dark_function;
mod dragon_bones;
mod game_maker;
pub(super) mod godot;
mod libgdx_atlas;
pub(super) mod native;
mod phaser_json;
mod pixi_json;
mod sparrow;
mod texture_packer_json;
mod texture_packer_xml;
mod unity;
