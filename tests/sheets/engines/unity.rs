//! Unity's `.meta` files and clips.

use std::fs;

use kineo::LoadOptions;
use kineo::prelude::*;

use super::played;
use crate::exports::{case, events, main_color};
use crate::fixtures::*;

const META: &str = include_str!("../../samples/unity.png.meta");
const CLIP: &str = include_str!("../../samples/unity-run.anim");
const PAGE: &[u8] = include_bytes!("../../samples/page.png");
const GUID: &str = "aaaabbbbccccddddeeeeffff00001111";

fn single(guid: &str, settings: &str) -> Vec<u8> {
    format!("guid: {guid}\nTextureImporter:\n  spriteMode: 1\n  {settings}\n  userData: 'a\n\n'\n").into()
}

fn cut(meta: &str) -> kineo::Result<SpriteSheet> {
    load(&[("hero.png", PAGE), ("hero.png.meta", meta.as_bytes())])
}

#[test]
fn a_meta_cuts_its_image_with_y_counted_from_the_bottom() {
    let sheet = case("art-unity-meta/scout.png");
    assert_eq!(animations(&sheet), [("scout_idle", vec![0, 1]), ("scout_run", vec![2, 3, 4])]);
    for (index, frame) in sheet.frames().iter().enumerate() {
        let (width, color) = if index < 2 { (12, "blue") } else { (16, "red") };
        assert_eq!((frame.width(), frame.height(), main_color(&frame.picture())), (width, 20, color));
    }
}

#[test]
fn the_stated_pivot_counts_only_with_a_custom_alignment() {
    let pivot = |alignment: u32| {
        let meta =
            META.replace("alignment: 9", &format!("alignment: {alignment}")).replace("x: 0.5, y: 0}", "x: 1, y: 0.25}");
        cut(&meta).unwrap().frames()[0].pivot().to_array()
    };
    assert_eq!([0, 1, 5, 6, 9].map(pivot), [[1.0, 1.5], [0.0, 0.0], [2.0, 1.5], [0.0, 3.0], [2.0, 2.25]]);
}

#[test]
fn a_single_sprite_is_bare_art_unless_it_has_a_pivot_or_a_border() {
    let sheet = |settings| load(&[("hero.png", PAGE), ("hero.png.meta", &single(GUID, settings))]).unwrap();
    assert_eq!(sheet("alignment: 0").format(), "image");
    assert_eq!(sheet("alignment: 6").frames()[0].pivot(), vec2(0.0, 8.0));
    assert_eq!(boxes(&sheet("spriteBorder: {x: 1, y: 2, z: 3, w: 4}").frames()[0]), [("center", [1.0, 4.0, 4.0, 2.0])]);
}

#[test]
fn a_stated_grid_overrules_the_meta() {
    let assets = assets(&[("hero.png", PAGE), ("hero.png.meta", META.as_bytes())]);
    assert_eq!(assets.load_sheet("hero.png", &LoadOptions::new().with_grid(4, 4)).unwrap().frames()[0].width(), 4);
}

#[test]
fn clips_anywhere_in_the_project_give_names_timing_loops_and_events() {
    let once = CLIP.replace("m_LoopTime: 1", "m_LoopTime: 0").replace("0.375", "0.25");
    let sheet = load(&[
        ("Assets/Art/hero.png", PAGE),
        ("Assets/Art/hero.png.meta", META.as_bytes()),
        ("Assets/Clips/Hit.anim", once.as_bytes()),
        ("Assets/Clips/Run.anim", CLIP.as_bytes()),
        ("Assets/Clips/Other.anim", CLIP.replace("aaaa", "9999").as_bytes()),
    ])
    .unwrap();
    assert_eq!(played(&sheet), ["Hit: AB IJ QR 250, CD KL ST 125, once", "Run: AB IJ QR 250, CD KL ST 125"]);
    assert_eq!(events(&sheet.animations()[1]), ["", "Step"]);
}

#[test]
fn a_sprites_id_is_found_where_each_version_keeps_it() {
    let no_ids = META.replace("internalID", "other");
    let old = no_ids.replace("  spriteMode", "  fileIDToRecycleName:\n    101: hero_0\n    -102: hero_1\n  spriteMode");
    let table =
        "  internalIDToNameTable:\n  - {first: {213: 101}, second: hero_0}\n  - {first: {213: -102}, second: hero_1}\n";
    let new = no_ids.clone() + "    nameFileIdTable: {hero_0: 101, hero_1: -102}";
    let upgraded = no_ids.clone() + "    nameFileIdTable: {hero_0: 7, hero_1: 8}\n" + table;
    for meta in [old, no_ids.clone() + table, new, upgraded] {
        let sheet =
            load(&[("Run.anim", CLIP.as_bytes()), ("hero.png", PAGE), ("hero.png.meta", meta.as_bytes())]).unwrap();
        assert_eq!(played(&sheet), ["Run: AB IJ QR 250, CD KL ST 125"]);
    }
}

#[test]
fn loose_frames_and_their_clips_are_one_sheet_from_either_folder() {
    let clip = CLIP.replacen(GUID, "1a", 1).replace(GUID, "2b").replace("-102", "21300000").replace("101", "21300000");
    let assets = assets(&[
        ("Assets/Clips/Run.anim", clip.as_bytes()),
        ("Assets/Hero/b.png", &png("b")),
        ("Assets/Hero/b.png.meta", &single("1a", "")),
        ("Assets/Hero/a.png", &png("a")),
        ("Assets/Hero/a.png.meta", &single("2b", "")),
    ]);
    for path in ["Assets/Clips", "Assets/Hero", "Assets/Clips/Run.anim"] {
        assert_eq!(played(&assets.load_sheet(path, &LoadOptions::new()).unwrap()), ["Run: b 250, a 125"], "{path}");
    }
}

#[test]
fn an_uncut_image_in_a_folder_of_cut_ones_is_read_as_bare_art() {
    let files = [
        ("sprites/a/hero.png", PAGE),
        ("sprites/a/hero.png.meta", META.as_bytes()),
        ("sprites/a/hit_strip2.png", &png("xy")),
    ];
    assert_eq!(played(&assets(&files).sheet("a").unwrap()), ["hit: x 100, y 100", "hero: AB IJ QR 100, CD KL ST 100"]);
}

#[test]
fn what_cannot_be_shown_is_a_warning_at_its_place() {
    let sheet = cut(&META.replace("x: 2\n", "x: 7\n")).unwrap();
    assert!(
        sheet.frames().len() == 1
            && warnings(&sheet)[0].contains("hero.png.meta:17:7: sprite `hero_1` is not on its image")
    );
    let clip = CLIP.replace("-102", "7");
    let files = [
        ("sprites/a/Run.anim", clip.as_bytes()),
        ("sprites/a/Old.anim", &[0; 64]),
        ("sprites/b.png", PAGE),
        ("sprites/b.png.meta", META.as_bytes()),
    ];
    let sheet = assets(&files).sheet("a").unwrap();
    assert_eq!(played(&sheet), ["Run: AB IJ QR 250, . 125"]);
    assert!(matches!(&warnings(&sheet)[..], [a, b] if a.contains("binary") && b.contains("its frame is blank")));
}

#[test]
fn a_damaged_meta_is_reported_at_its_line() {
    assert!(warnings(&cut("").unwrap())[0].contains("hero.png.meta: the file is empty"));
    assert_eq!(
        errors(cut(&META.replace("y: 5", "y: high"))),
        ["hero.png.meta:10:12: `y` must be a number, not `high`"]
    );
    assert!(errors(cut(&META.replace("y: 0}", "y: 0")))[0].contains("not valid YAML"));
}

#[test]
fn a_new_meta_and_a_new_or_changed_clip_are_reloaded() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| fs::write(folder.path().join("sprites").join(name), bytes).unwrap();
    fs::create_dir_all(folder.path().join("sprites/clips")).unwrap();
    save("hero.png", PAGE);
    let mut world = World::new(8, 8).with_assets(Assets::in_folder(folder.path()));
    assert_eq!(world.sheet("hero").unwrap().format(), "image");
    for (name, text, expected) in [
        ("hero.png.meta", META, "hero: AB IJ QR 100, CD KL ST 100"),
        ("clips/Run.anim", CLIP, "Run: AB IJ QR 250, CD KL ST 125"),
        ("clips/Run.anim", &CLIP.replace("0.375", "0.5"), "Run: AB IJ QR 250, CD KL ST 250"),
    ] {
        save(name, text.as_bytes());
        assert_eq!((world.reload(), played(&world.sheet("hero").unwrap())), (1, vec![expected.into()]));
    }
}
