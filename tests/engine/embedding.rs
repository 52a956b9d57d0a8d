//! This package's own folders, built in.

use std::fs;

use kineo::prelude::*;

#[test]
fn embedded_sheets_and_levels_load_with_no_disk() {
    let assets = kineo::embed_assets!(Assets::in_memory());
    assert!(assets.sheet("hero").unwrap().animation("run").is_ok());
    assert!(assets.level("assets/levels/glade.tmx").unwrap().start().is_some());
    assert_eq!(assets.warnings(), []);
}

#[test]
fn a_file_saved_on_disk_replaces_the_embedded_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut world = World::new(8, 8).with_assets(kineo::embed_assets!(Assets::in_folder(folder.path())));
    assert!(world.sheet("slime").unwrap().animation("melt").is_err());

    fs::create_dir(folder.path().join("sprites")).unwrap();
    let melting = fs::read_to_string("sprites/slime.xml").unwrap().replace("\"die\"", "\"melt\"");
    fs::write(folder.path().join("sprites/slime.xml"), melting).unwrap();
    world.reload();
    assert!(world.sheet("slime").unwrap().animation("melt").is_ok());
}
