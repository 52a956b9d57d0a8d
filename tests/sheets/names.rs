//! Which file a name loads, and what is suggested when it loads none.

use std::fs;

use kineo::{Assets, LoadOptions};

use crate::fixtures::*;

const GRID: &[u8] = br#"{ "grid": { "width": 1, "height": 1 } }"#;

/// The frames of `hero`, where `on_disk` lies over a built-in sheet with a sidecar.
fn hero_with(on_disk: &[(&str, &[u8])]) -> Vec<String> {
    let root = tempfile::tempdir().unwrap();
    for (name, bytes) in on_disk {
        let path = root.path().join("sprites").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let assets = Assets::in_folder(root.path())
        .with_file("sprites/hero.kineo.json", br#"{ "source": "hero.json" }"#)
        .with_file("sprites/hero.json", GRID)
        .with_file("sprites/hero.png", png("ab"));
    pictures(assets.sheet("hero").unwrap().frames())
}

#[test]
fn art_on_disk_in_any_form_wins_over_a_built_in_descriptor() {
    let image = png("xy");
    assert_eq!(hero_with(&[("other.png", &image)]), ["a", "b"]);
    for name in ["hero.png", "Hero.gif", "hero_strip1.png", "hero_1.png", "hero/idle.png"] {
        assert_eq!(hero_with(&[(name, &image)]), ["xy"], "{name}");
    }
}

#[test]
fn a_sidecar_on_disk_extends_a_built_in_sheet() {
    let sidecar = br#"{ "source": "hero.png", "grid": { "width": 2, "height": 1 } }"#;
    assert_eq!(hero_with(&[("hero.kineo.json", sidecar)]), ["ab"]);
}

#[test]
fn a_mistyped_or_missing_folder_is_suggested_with_the_sheet_in_it() {
    let assets = assets(&[("sprites/héro/run.png", &png("a")), ("sprites/bat.png", &png("b"))]);
    for name in ["hero/run", "hero/rnu", "run"] {
        let said = errors(assets.sheet(name));
        assert!(said[0].ends_with("(did you mean `héro/run`?)"), "{said:?}");
    }
    let said = errors(assets.load_sheet("sprites/hero/run.png", &LoadOptions::new()));
    assert!(said[0].ends_with("(did you mean `héro/run.png`?)"), "{said:?}");
}
