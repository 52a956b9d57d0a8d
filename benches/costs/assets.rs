//! Many levels that share a file, many assets in one folder, many saves of one level, and many files to ship.

#[path = "../../tests/support/many_levels.rs"]
mod many_levels;

use std::fs;
use std::path::Path;
use std::time::Duration;

use kineo::prelude::*;
use many_levels::*;

use crate::row::{Row, time};

const MIB: f64 = (1 << 20) as f64;
/// Loads do not share the listing of a folder that has only just changed.
const SETTLING_TIME: Duration = Duration::from_millis(50);

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("assets: fifty Tiled maps with one 4 MiB tileset", 10.0, "MiB", || {
            let folder = folder_with_tileset(1024);
            for number in 0..50 {
                fs::write(folder.path().join(format!("{number}.tmx")), tiled_map("")).unwrap();
            }
            memory_after_fifty_levels(folder.path(), |world, number| world.level(format!("{number}.tmx")))
        }),
        Row::new("assets: fifty LDtk levels with one 4 MiB tileset", 10.0, "MiB", || {
            let folder = folder_with_tileset(1024);
            fs::write(folder.path().join("world.ldtk"), ldtk_project(50, 256)).unwrap();
            memory_after_fifty_levels(folder.path(), ldtk_level)
        }),
        Row::new("assets: thirty saves of a map with an unchanged 16 MiB image", 4.0, "MiB", || {
            bytes_kept_by_saves(folder_with_tileset(2048).path(), 30) as f64 / MIB
        }),
        Row::tenfold("assets: ten times the levels in an LDtk project", 20, load_whole_project),
        Row::tenfold("assets: ten times the sheets in one folder", 200, |count| {
            let (_folder, world) = world_with_sheets(count);
            time(|| load_sheets(&world, count))
        }),
        Row::tenfold("assets: ten times the maps in one folder", 200, |count| {
            let folder = folder_with_tileset(16);
            for number in 0..count {
                fs::write(folder.path().join(format!("{number}.tmx")), tiled_map("")).unwrap();
            }
            let world = world_in(folder.path());
            time(|| Vec::from_iter((0..count).map(|number| world.level(format!("{number}.tmx")).unwrap())))
        }),
        Row::tenfold("assets: ten times the sheets to reload after a file is added", 200, |count| {
            let (folder, mut world) = world_with_sheets(count);
            load_sheets(&world, count);
            write_tileset(&folder.path().join("sprites"), 16);
            std::thread::sleep(SETTLING_TIME);
            time(|| world.reload())
        }),
        #[cfg(feature = "cli")]
        Row::tenfold("assets: ten times the JSON files to ship", 200, |count| {
            let home = tempfile::tempdir().unwrap();
            fs::create_dir(home.path().join("assets")).unwrap();
            for number in 0..count {
                fs::write(home.path().join(format!("assets/{number}.json")), "{}").unwrap();
            }
            time(|| kineo::tools::Shipment::of(home.path()).unwrap())
        }),
    ]
}

fn folder_with_tileset(side: u32) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_tileset(folder.path(), side);
    folder
}

fn world_with_sheets(count: usize) -> (tempfile::TempDir, World) {
    let folder = folder_with_tileset(16);
    fs::create_dir(folder.path().join("sprites")).unwrap();
    for number in 0..count {
        fs::copy(folder.path().join("tiles.png"), folder.path().join(format!("sprites/{number}th.png"))).unwrap();
    }
    let world = world_in(folder.path());
    (folder, world)
}

fn world_in(folder: &Path) -> World {
    std::thread::sleep(SETTLING_TIME);
    World::new(320, 180).with_assets(Assets::in_folder(folder))
}

fn load_sheets(world: &World, count: usize) {
    for number in 0..count {
        world.sheet(&format!("{number}th")).unwrap();
    }
}

fn ldtk_level(world: &World, number: usize) -> kineo::Result<Level> {
    world.level_in("world.ldtk", &format!("L{number}"))
}

/// Loads and enters each level in turn, and keeps no handle. Returns the MiB that stay allocated.
fn memory_after_fifty_levels(folder: &Path, level: fn(&World, usize) -> kineo::Result<Level>) -> f64 {
    let mut world = World::new(320, 180).with_assets(Assets::in_folder(folder));
    let kept = bytes_kept(|| {
        for number in 0..50 {
            world.enter(&level(&world, number).unwrap()).unwrap();
        }
    });
    kept as f64 / MIB
}

fn load_whole_project(levels: usize) -> Duration {
    let folder = folder_with_tileset(64);
    fs::write(folder.path().join("world.ldtk"), ldtk_project(levels, 256)).unwrap();
    let world = World::new(320, 180).with_assets(Assets::in_folder(folder.path()));
    time(|| Vec::from_iter((0..levels).map(|number| ldtk_level(&world, number).unwrap())))
}
