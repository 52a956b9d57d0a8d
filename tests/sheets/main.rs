//! Loading sheets of every format, from small files made in memory.

#[path = "../support/facts.rs"]
mod facts;
#[path = "../support/fixtures.rs"]
mod fixtures;

mod animate_spritemap;
mod aseprite;
mod aseprite_json;
mod bare_animated;
mod bare_cutting;
mod bare_folders;
mod cocos_plist;
mod dark_function;
mod foreign;
mod libgdx_atlas;
mod native;
mod phaser_json;
mod pixi_json;
mod samples;
mod sidecar;
mod sparrow;
mod texture_packer_json;
mod texture_packer_xml;
