//! Where a character stands and which way it faces, by its descriptor or by its art.

use kineo::prelude::*;
use kineo::{LoadOptions, SpriteSheet};

use crate::bare_cutting::blocks_png;
use crate::bare_guesses::case;
use crate::fixtures::{assets, errors, sheet};

fn pivots(sheet: &SpriteSheet) -> Vec<(f32, f32)> {
    let mut pivots = Vec::from_iter(sheet.animations().iter().flat_map(|it| it.frames()).map(|it| it.pivot().into()));
    pivots.dedup();
    pivots
}

/// `count` cells of that width and 24 high. In each, a 6×12 figure stands at 8, 20.
fn strip(count: u32, width: u32) -> Vec<u8> {
    blocks_png(width * count, 24, &Vec::from_iter((0..count).map(|index| [width * index + 5, 8, 6, 12])))
}

fn open(path: &str, files: &[(&str, &[u8])]) -> SpriteSheet {
    assets(files).load_sheet(path, &LoadOptions::new()).unwrap()
}

#[test]
fn a_character_with_no_descriptor_stands_on_its_feet() {
    assert_eq!(pivots(&case("padded-canvas/hero")), [(38.0, 52.0)]);
    assert_eq!(pivots(&open("player.png", &[("player.png", &strip(4, 24))])), [(8.0, 20.0)]);
}

#[test]
fn other_art_a_lone_strip_and_art_with_a_sidecar_keep_the_bottom_centre() {
    let art = strip(4, 24);
    for name in ["coin.png", "hero_run.png"] {
        assert_eq!(pivots(&open(name, &[(name, &art)])), [(12.0, 24.0)], "{name}");
    }
    let files = [("hero/idle.png", &art[..]), ("hero/run.png", &art), ("hero.kineo.json", br#"{"source": "hero"}"#)];
    assert_eq!(pivots(&open("hero", &files)), [(12.0, 24.0)]);
}

#[test]
fn an_animation_on_a_wider_canvas_has_its_feet_at_the_same_place() {
    let files = [("hero/attack (48x24).png", &strip(3, 48)[..]), ("hero/idle.png", &strip(4, 24))];
    assert_eq!(pivots(&open("hero", &files)), [(8.0, 20.0)]);
}

#[test]
fn a_hammer_on_the_ground_does_not_pull_the_feet_aside() {
    let parts = [0, 40].map(|x| [[x + 20, 4, 8, 20], [x + 2, 16, 8, 8], [x + 10, 19, 10, 1]]).concat();
    let art = blocks_png(80, 24, &parts);
    assert_eq!(
        pivots(&open("hero", &[("hero/idle (40x24).png", &art), ("hero/run (40x24).png", &art)])),
        [(23.0, 24.0)]
    );
}

#[test]
fn a_pivot_may_be_a_word_in_both_syntaxes_and_at_every_level() {
    let art = "..... a.... a.... .....";
    for (word, place) in [("bottom", (2.5, 4.0)), ("Center", (2.5, 2.0)), ("feet", (1.0, 3.0))] {
        for descriptor in [
            format!(r#"{{"pivot": "{word}"}}"#),
            format!(r#"<sheet pivot="{word}"/>"#),
            format!("<sheet><pivot>{word}</pivot></sheet>"),
            format!(
                r#"{{"pivot": {{"x": 9, "y": 9}}, "grid": {{"width": 5, "height": 4}},
                "animations": [{{"name": "a", "pivot": "{word}", "frames": [0]}}]}}"#
            ),
        ] {
            assert_eq!(pivots(&sheet(&descriptor, art).unwrap()), [place], "{descriptor}");
        }
    }
    assert!(errors(sheet(r#"{"pivot": "toes"}"#, art))[0].contains("`bottom`, `center` and `feet`"));
}

#[test]
fn a_place_wins_over_a_wider_word() {
    let descriptor = r#"{"pivot": "center", "grid": {"width": 2, "height": 2},
        "animations": [{"name": "a", "frames": [0, {"cell": 1, "pivot": {"x": 0, "y": 0}}]}]}"#;
    assert_eq!(pivots(&sheet(descriptor, "aabb aabb").unwrap()), [(1.0, 1.0), (0.0, 0.0)]);
}

#[test]
fn an_animations_own_word_or_name_wins_over_the_sheets_facing() {
    let descriptor = r#"{"faces": "left", "grid": {"width": 1, "height": 1}, "animations": [
        {"name": "idle", "frames": [0]}, {"name": "run_right", "frames": [0]},
        {"name": "wave", "faces": "right", "frames": [0]}, {"name": "run_left", "frames": [0]}]}"#;
    let facings = Vec::from_iter(sheet(descriptor, "a").unwrap().animations().iter().map(CSprite::faces_left));
    assert_eq!(facings, [true, false, false, true]);
    assert!(errors(sheet(r#"{"faces": "up"}"#, "a"))[0].contains("`left` or `right`"));
}

#[test]
fn facing_a_way_flips_only_art_that_looks_the_other_way() {
    for (faces, flips) in [("right", [true, true, false]), ("left", [false, false, true])] {
        let mut object = GameObject2D::new(sheet(&format!(r#"{{"faces": "{faces}"}}"#), "a").unwrap());
        for ((direction, facing), flip) in [(-3.0, -1.0), (0.0, -1.0), (0.5, 1.0)].into_iter().zip(flips) {
            object.face(direction);
            assert_eq!((object.facing(), object.flip_x), (facing, flip));
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn converting_keeps_the_facing_and_a_first_edit_keeps_the_feet() {
    use kineo::tools::{Descriptor, Destination, Detail, Edit, Scope};
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.json", "a.xml"] {
        let path = folder.path().join(name);
        Destination::new(&path, &[], false).save(&case("faces-left/hero")).unwrap();
        assert!(SpriteSheet::load(path).unwrap().animations().iter().all(CSprite::faces_left));
    }

    let bare = case("padded-canvas/hero");
    let blink = Edit::Set(Scope::Frame { animation: 0, at: 1 }, Detail::Event("blink".into(), true));
    let (sidecar, edited) = Descriptor::of(&bare).unwrap().edit(&bare, &[blink]).unwrap();
    assert_eq!(pivots(&edited), [(38.0, 52.0)]);
    let (_, moved) = sidecar.edit(&edited, &[Edit::Set(Scope::Sheet, Detail::Pivot(vec2(1.0, 2.0)))]).unwrap();
    assert_eq!(pivots(&moved), [(1.0, 2.0)]);
}

#[test]
fn the_other_side_of_a_move_stands_on_its_own_feet() {
    let descriptor = r#"{"pivot": "feet", "grid": {"width": 10, "height": 1}, "animations": [
        {"name": "run_right", "frames": [0]}, {"name": "run_left", "frames": [1]}]}"#;
    for (art, left) in [(".aa..............aa.", 8.0), (".aa........aa.......", 2.0)] {
        let sheet = sheet(descriptor, art).unwrap();
        assert_eq!(Vec::from_iter(sheet.frames().iter().map(|it| it.pivot().x)), [2.0, left]);
    }
}

#[test]
fn playing_the_sides_of_a_move_by_name_mirrors_neither() {
    let descriptor = r#"{"grid": {"width": 1, "height": 1}, "animations": [
        {"name": "walk_right", "frames": [0]}, {"name": "walk_left", "frames": [0]}]}"#;
    let object = GameObject2D::new(sheet(descriptor, "a").unwrap()).playing("walk_left");
    assert_eq!((object.flip_x, object.facing()), (false, -1.0));
}
