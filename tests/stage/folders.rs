//! Loads share the listings of folders, and still see each change to them at once.

use std::fs;
use std::path::Path;
use std::time::Duration;

use kineo::Picture;
use kineo::prelude::*;
use tempfile::TempDir;

/// Assets with `sprites/`, which holds an image of each name and is old enough for its listing to be shared.
fn game(names: &[String]) -> (TempDir, Assets) {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("sprites")).unwrap();
    for name in names {
        add_image(home.path(), name);
    }
    std::thread::sleep(Duration::from_millis(50));
    let assets = Assets::in_folder(home.path());
    (home, assets)
}

fn add_image(home: &Path, name: &str) {
    Picture::filled(4, 4, Color::WHITE).save(home.join(format!("sprites/{name}.png"))).unwrap();
}

#[test]
fn a_load_does_no_more_work_in_a_larger_folder() {
    let allocations = |count: usize| {
        let (_home, assets) = game(&Vec::from_iter((0..count).map(|number| format!("{number}th"))));
        assets.sheet("0th").unwrap();
        allocation_counter::measure(|| drop(assets.sheet("1th").unwrap())).count_total
    };
    assert!(allocations(300) < allocations(3) + 100);
}

#[test]
fn a_sidecar_that_is_added_between_two_loads_is_used() {
    let names = Vec::from_iter(('a'..='z').map(String::from));
    let (home, assets) = game(&names);
    assets.sheet("a").unwrap();
    for name in &names[1..] {
        let sidecar = home.path().join(format!("sprites/{name}.kineo.json"));
        fs::write(sidecar, format!(r#"{{"source": "{name}.png", "grid": {{"width": 2, "height": 2}}}}"#)).unwrap();
        assert_eq!(assets.sheet(name).unwrap().frames().len(), 4);
    }
}

#[cfg(unix)]
#[test]
fn an_added_sheet_is_found_even_if_its_folder_keeps_its_time() {
    let (home, assets) = game(&["hero".into()]);
    assets.sheet("hero").unwrap();
    let folder = fs::File::open(home.path().join("sprites")).unwrap();
    let time = folder.metadata().unwrap().modified().unwrap();
    add_image(home.path(), "bat");
    folder.set_modified(time).unwrap();
    assets.sheet("bat").unwrap();
}
