//! Many small levels that share one large image, for the tests and the benchmarks of what levels cost.

use std::fs;
use std::path::Path;

use kineo::prelude::*;
use kineo::{DrawList, Picture, Timeline};
use serde_json::json;

/// Writes a square `tiles.png` with that side.
pub fn write_tileset(folder: &Path, side: u32) {
    Picture::filled(side, side, Color::WHITE).save(folder.join("tiles.png")).unwrap();
}

/// A Tiled map of one tile of `tiles.png`. `image_attributes` go in its `<image>` element.
pub fn tiled_map(image_attributes: &str) -> String {
    format!(
        r#"<map width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles"><image source="tiles.png" {image_attributes}/></tileset>
        <layer name="ground"><data encoding="csv">1</data></layer></map>"#
    )
}

/// An LDtk project whose levels are named `L0`, `L1` and so on. Each has a row of tiles of `tiles.png`.
pub fn ldtk_project(levels: usize, tiles_in_level: usize) -> String {
    let tiles = Vec::from_iter((0..tiles_in_level).map(|x| json!({"px": [16 * x, 0], "src": [0, 0]})));
    let layer = json!({
        "__identifier": "Ground", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 1, "gridTiles": tiles,
    });
    let level = |number| json!({"identifier": format!("L{number}"), "pxWid": 16 * tiles_in_level, "pxHei": 16, "layerInstances": [layer]});
    let tileset = json!({"uid": 1, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 16});
    json!({"defs": {"tilesets": [tileset]}, "levels": Vec::from_iter((0..levels).map(level))}).to_string()
}

/// How many bytes `work` leaves allocated.
pub fn bytes_kept(work: impl FnOnce()) -> i64 {
    allocation_counter::measure(work).bytes_current
}

/// Plays a map whose background is `tiles.png`, as the main loop does, and saves it that many times with a small edit.
///
/// Returns how many bytes the saves leave allocated.
pub fn bytes_kept_by_saves(folder: &Path, saves: u32) -> i64 {
    let save = |number: u32| {
        let map = format!(
            r#"<map width="20" height="12" tilewidth="16" tileheight="16">
            <imagelayer name="sky"><image source="tiles.png"/></imagelayer>
            <objectgroup><object id="1" type="solid" x="{number}" width="16" height="16"/></objectgroup></map>"#
        );
        fs::write(folder.join("map.tmx"), map).unwrap();
    };
    save(0);
    let mut world = World::new(320, 180).with_assets(Assets::in_folder(folder));
    world.enter(&world.level("map.tmx").unwrap()).unwrap();
    let mut timeline = Timeline::new();
    let mut list = DrawList::new();
    list.build(&world, 1.0);
    bytes_kept(|| {
        for number in 1..=saves {
            save(number);
            assert_eq!(world.reload(), 1);
            timeline.step(&mut world, &Tick::hz(60));
            list.build(&world, 1.0);
        }
    })
}
