//! The files in `tests/samples/`, which say the same thing in each atlas format.

use kineo::{Assets, LoadOptions};

use crate::fixtures::*;

const ATLASES: [&str; 16] = [
    "animate-spritemap.json",
    "cocos-0.plist",
    "cocos-1.plist",
    "cocos-2.plist",
    "cocos-3.plist",
    "darkfunction.anim",
    "darkfunction.sprites",
    "libgdx-new.atlas",
    "libgdx-old.atlas",
    "phaser.json",
    "pixi-0.json",
    "pixi-1.json",
    "sparrow.xml",
    "texturepacker-array.json",
    "texturepacker-hash.json",
    "texturepacker.xml",
];

#[test]
fn every_atlas_sample_starts_its_run_with_the_same_picture() {
    let assets = Assets::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples"));
    for name in ATLASES {
        let sheet = assets.load_sheet(name, &LoadOptions::new()).unwrap();
        assert_eq!(pictures(sheet.animation("run").unwrap().frames())[0], "AB IJ QR", "{name}");
    }
}
