//! Loading sheets of every format, from small files made in memory.

#[path = "../support/atlases.rs"]
mod atlases;
#[path = "../support/exercise.rs"]
mod exercise;
#[path = "../support/exercise_level.rs"]
mod exercise_level;
#[path = "../support/facts.rs"]
mod facts;
#[path = "../support/fixtures.rs"]
mod fixtures;

mod animate_spritemap;
mod aseprite;
mod aseprite_json;
mod bare_animated;
mod bare_backgrounds;
mod bare_cutting;
mod bare_folders;
mod bare_guesses;
mod characters;
mod cocos_plist;
mod dark_function;
mod dragon_bones;
#[cfg(feature = "cli")]
mod edits;
mod engines;
mod exports;
mod foreign;
mod image_formats;
mod libgdx_atlas;
mod limits;
mod mutations;
mod names;
mod native;
mod phaser_json;
mod pixi_json;
mod samples;
mod saved_files;
mod sidecar;
mod sparrow;
mod texture_packer_json;
mod texture_packer_xml;
