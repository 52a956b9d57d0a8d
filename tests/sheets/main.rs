//! Loading sheets of every format, from small files made in memory.

#[path = "../support/fixtures.rs"]
mod fixtures;

mod animate_spritemap;
mod aseprite;
mod aseprite_json;
mod cocos_plist;
mod dark_function;
mod foreign;
mod libgdx_atlas;
mod phaser_json;
mod pixi_json;
mod samples;
mod bare_animated;
mod bare_cutting;
mod bare_folders;
mod sparrow;
mod texture_packer_json;
mod texture_packer_xml;
