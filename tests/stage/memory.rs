//! What levels share with each other and with their earlier versions, and when they are freed.

use std::fs;

use kineo::prelude::*;
use tempfile::TempDir;

use crate::many_levels::*;

const SIDE: u32 = 512;
const IMAGE_BYTES: i64 = 4 * SIDE as i64 * SIDE as i64;

/// A world whose folder has `tiles.png`, and the maps `0.tmx` to `9.tmx` that use it.
fn game(map: impl Fn(usize) -> String) -> (TempDir, World) {
    let folder = tempfile::tempdir().unwrap();
    write_tileset(folder.path(), SIDE);
    for number in 0..10 {
        fs::write(folder.path().join(format!("{number}.tmx")), map(number)).unwrap();
    }
    let world = World::new(16, 16).with_assets(Assets::in_folder(folder.path()));
    (folder, world)
}

fn map(world: &World, number: usize) -> Level {
    world.level(format!("{number}.tmx")).unwrap()
}

fn enter_each(world: &mut World, numbers: std::ops::Range<usize>) {
    for number in numbers {
        world.enter(&map(world, number)).unwrap();
    }
}

#[test]
fn maps_share_one_copy_of_their_tileset_also_with_a_colour_key() {
    for attributes in ["", r#"trans="ff00ff""#] {
        let (_folder, world) = game(|_| tiled_map(attributes));
        let mut levels = Vec::new();
        let kept = bytes_kept(|| levels.extend((0..10).map(|number| map(&world, number))));
        assert!((IMAGE_BYTES..IMAGE_BYTES * 3 / 2).contains(&kept), "{kept}");
    }
}

#[test]
fn the_levels_of_a_project_share_their_tileset_also_if_it_ends_in_part_of_a_tile() {
    for side in [SIDE, SIDE - 1] {
        let (folder, world) = game(|_| String::new());
        write_tileset(folder.path(), side);
        fs::write(folder.path().join("a.ldtk"), ldtk_project(10, 1)).unwrap();
        let mut levels = Vec::new();
        let kept = bytes_kept(|| levels.extend((0..10).map(|it| world.level_in("a.ldtk", &format!("L{it}")).unwrap())));
        assert!((IMAGE_BYTES..IMAGE_BYTES * 3 / 2).contains(&kept), "{kept}");
    }
}

#[test]
fn saving_a_map_does_not_copy_its_unchanged_image_for_snapshots_or_for_drawing() {
    let (folder, _) = game(|_| String::new());
    let kept = bytes_kept_by_saves(folder.path(), 10);
    assert!(kept < IMAGE_BYTES / 2, "{kept}");
}

#[test]
fn saving_a_descriptor_does_not_copy_its_unchanged_image() {
    let (folder, mut world) = game(|_| String::new());
    let mut versions = [10, 20].into_iter().map(|fps| {
        fs::write(folder.path().join("a.json"), format!(r#"{{"image": "tiles.png", "fps": {fps}}}"#)).unwrap();
        world.reload();
        world.assets().load_sheet("a.json", &kineo::LoadOptions::new()).unwrap()
    });
    let [old, new] = [versions.next().unwrap(), versions.next().unwrap()];
    assert_ne!(old.frames()[0].duration(), new.frames()[0].duration());
    let [old, new] = [&old, &new].map(|sheet| kineo::tools::frame_source(&sheet.frames()[0]).0);
    assert!(std::ptr::eq(old, new));
}

#[test]
fn levels_that_nothing_holds_are_freed_as_others_are_entered() {
    // A colour key of its own gives each map its own pixels.
    let (_folder, mut world) = game(|number| tiled_map(&format!(r#"trans="00000{number}""#)));
    let kept = bytes_kept(|| enter_each(&mut world, 0..10));
    assert!(kept < IMAGE_BYTES * 5 / 2, "{kept}");
}

#[test]
fn a_level_that_a_handle_or_a_clone_holds_is_not_freed_and_still_reloads() {
    let (folder, mut world) = game(|_| tiled_map(""));
    let held = map(&world, 0);
    enter_each(&mut world, 1..2);
    let mut snapshot = world.clone();
    enter_each(&mut world, 2..10);
    assert_eq!(map(&world, 0), held);
    assert_eq!(snapshot.current_level(), Some(&map(&world, 1)));
    fs::write(folder.path().join("1.tmx"), tiled_map("").replace("ground", "floor")).unwrap();
    assert_eq!(snapshot.reload(), 1);
    assert!(snapshot.layer("floor").is_ok());
}

#[test]
fn a_level_that_is_asked_for_between_entries_is_not_loaded_again() {
    let (folder, mut world) = game(|_| tiled_map(""));
    map(&world, 0);
    fs::remove_file(folder.path().join("0.tmx")).unwrap();
    for number in 1..10 {
        enter_each(&mut world, number..number + 1);
        map(&world, 0);
    }
}

#[test]
fn a_freed_level_comes_back_the_same_as_one_that_was_kept() {
    let hashes = [false, true].map(|keeps_handle| {
        let (_folder, mut world) = game(|_| tiled_map(""));
        let _handle = keeps_handle.then(|| map(&world, 0));
        enter_each(&mut world, 0..10);
        enter_each(&mut world, 0..1);
        (world.state_hash(), world.screenshot())
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_broken_save_of_a_freed_level_is_reported_until_it_is_mended() {
    let (folder, mut world) = game(|_| tiled_map(""));
    enter_each(&mut world, 0..10);
    for (text, failures) in [("<map".into(), 1), (tiled_map(""), 0)] {
        fs::write(folder.path().join("0.tmx"), text).unwrap();
        world.reload();
        assert_eq!((world.assets().failures().len(), world.level("0.tmx").is_ok()), (failures, failures == 0));
    }
}

#[test]
fn a_project_is_read_once_for_all_its_levels_and_once_for_a_reload() {
    let (folder, mut world) = game(|_| String::new());
    // Spaces make the file large, and cost nothing but reading it.
    let project = ldtk_project(20, 1) + &" ".repeat(4 << 20);
    fs::write(folder.path().join("a.ldtk"), &project).unwrap();
    let loading = allocation_counter::measure(|| {
        for number in 0..20 {
            world.level_in("a.ldtk", &format!("L{number}")).unwrap();
        }
    });
    let reloading = allocation_counter::measure(|| assert_eq!(world.reload(), 0));
    for allocated in [loading.bytes_total, reloading.bytes_total] {
        // One parse makes three copies of the text.
        assert!(allocated < 5 * project.len() as u64, "{allocated}");
    }
}

#[test]
fn a_level_that_is_added_to_a_parsed_project_is_found_with_no_reload() {
    let (folder, world) = game(|_| String::new());
    for count in [2, 3] {
        fs::write(folder.path().join("a.ldtk"), ldtk_project(count, 1)).unwrap();
        assert!(world.level_in("a.ldtk", &format!("L{}", count - 1)).is_ok());
    }
}

#[test]
fn each_level_of_a_project_follows_its_file_though_only_the_first_read_it() {
    let (folder, mut world) = game(|_| String::new());
    fs::write(folder.path().join("a.ldtk"), ldtk_project(2, 1)).unwrap();
    world.level_in("a.ldtk", "L0").unwrap();
    world.enter(&world.level_in("a.ldtk", "L1").unwrap()).unwrap();
    fs::write(folder.path().join("a.ldtk"), ldtk_project(2, 1).replace("Ground", "Bricks")).unwrap();
    assert_eq!(world.reload(), 1);
    assert!(world.layer("Bricks").is_ok());
}
