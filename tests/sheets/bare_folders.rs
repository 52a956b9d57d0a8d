//! Folders of images with no descriptor, and finding bare art by name.

use kineo::{LoadOptions, SpriteSheet};

use crate::bare_cutting::{blocks_png, sizes};
use crate::fixtures::{animations, assets, durations_ms, errors, pictures, png, warnings};

fn folder(files: &[(&str, &[u8])]) -> kineo::Result<SpriteSheet> {
    assets(files).load_sheet("hero", &LoadOptions::new())
}

fn lengths(sheet: &SpriteSheet) -> Vec<(&str, usize)> {
    animations(sheet).into_iter().map(|(name, frames)| (name, frames.len())).collect()
}

/// `count` cells of 12×16.
fn strip(count: u32) -> Vec<u8> {
    blocks_png(12 * count, 16, &(0..count).map(|index| [12 * index + 2, 3, 8, 13]).collect::<Vec<_>>())
}

#[test]
fn numbered_frames_play_in_natural_order_at_their_own_sizes() {
    let sheet = folder(&[("hero/10.png", &png("c")), ("hero/2.png", &png("bb")), ("hero/1.png", &png("a a"))]).unwrap();
    assert_eq!(pictures(sheet.frames()), ["a a", "bb", "c"]);
    assert_eq!(animations(&sheet), [("hero", vec![0, 1, 2])]);
    assert!(sheet.warnings().is_empty());
}

#[test]
fn mixed_states_are_told_apart_and_junk_is_skipped() {
    let (frame, junk) = (png("a"), b"junk".to_vec());
    let frames = ["hero/Run (3).png", "hero/Run (12).png", "hero/idle_1.png", "hero/idle_2.png", "hero/jump.png"];
    let others =
        ["hero/.DS_Store", "hero/._x.png", "hero/Thumbs.db", "hero/__MACOSX/a.png", "hero/a.txt", "hero/b.json"];
    let files = [&frames.map(|name| (name, &frame[..]))[..], &others.map(|name| (name, &junk[..]))].concat();
    assert_eq!(lengths(&folder(&files).unwrap()), [("idle", 2), ("jump", 1), ("Run", 2)]);
}

#[test]
fn sub_folder_names_its_state() {
    let frame = png("a");
    let files = ["hero/PNG/01-Idle/frame0.png", "hero/PNG/01-Idle/frame1.png", "hero/run/1.png", "hero/run/2.png"];
    assert_eq!(lengths(&folder(&files.map(|name| (name, &frame[..]))).unwrap()), [("Idle", 2), ("run", 2)]);
}

#[test]
fn states_of_one_name_are_told_apart_by_their_folders() {
    let frame = png("a");
    let files = ["hero/left/run/1.png", "hero/right/run/1.png"].map(|name| (name, &frame[..]));
    assert_eq!(lengths(&folder(&files).unwrap()), [("left/run", 1), ("right/run", 1)]);
}

#[test]
fn strips_lose_their_sizes_and_their_characters_name() {
    let (two, three) = (strip(2), strip(3));
    let files = [
        ("hero/Attack 1 (12x16).png", &two[..]),
        ("hero/Attack 2 (12x16).png", &three),
        ("hero/hero_run_strip3.png", &three),
    ];
    let sheet = folder(&files).unwrap();
    assert_eq!(lengths(&sheet), [("Attack 1", 2), ("Attack 2", 3), ("run", 3)]);
    assert!(sheet.warnings().is_empty());
    let sheet = folder(&[("hero/Owl_Idle.png", &two), ("hero/Owl_Climb.png", &three)]).unwrap();
    assert_eq!(lengths(&sheet), [("Climb", 3), ("Idle", 2)]);
    let sheet = folder(&[("hero/walk_left.png", &two), ("hero/walk_right.png", &two)]).unwrap();
    assert_eq!(lengths(&sheet), [("walk_left", 2), ("walk_right", 2)]);
}

#[test]
fn plain_strips_share_a_cell_size_and_one_warning() {
    // Alone, a sprite that grows from a speck would pass for one frame with a spark.
    let appear = blocks_png(24, 16, &[[5, 8, 2, 2], [14, 3, 8, 13]]);
    let sheet =
        folder(&[("hero/Appear.png", &appear), ("hero/Jump.png", &strip(1)), ("hero/Run.png", &strip(5))]).unwrap();
    assert_eq!(lengths(&sheet), [("Appear", 2), ("Jump", 1), ("Run", 5)]);
    assert_eq!(sizes(&sheet), [(12, 16); 8]);
    assert_eq!(warnings(&sheet).iter().filter(|warning| warning.contains("by a guess")).count(), 1);
}

#[test]
fn numbered_strips_are_states_rather_than_frames() {
    let sheet =
        folder(&[("hero/Attack1.png", &strip(2)), ("hero/Attack2.png", &strip(4)), ("hero/Idle.png", &strip(3))]);
    assert_eq!(lengths(&sheet.unwrap()), [("Attack1", 2), ("Attack2", 4), ("Idle", 3)]);
}

#[test]
fn numbered_frames_with_a_gap_in_them_are_not_cut() {
    let sheet = folder(&[("hero/eyes_1.png", &strip(2)), ("hero/eyes_2.png", &strip(2))]).unwrap();
    assert_eq!(sizes(&sheet), [(24, 16); 2]);
}

#[test]
fn folder_with_one_descriptor_is_that_sheet_and_with_two_is_an_error() {
    let (image, descriptor) = (png("ab"), br#"{"grid": {"width": 1, "height": 1}}"#);
    let files =
        [("hero/a.png", &image[..]), ("hero/a.json", descriptor), ("hero/b.png", &image), ("hero/b.json", descriptor)];
    assert_eq!(pictures(folder(&files[..2]).unwrap().frames()), ["a", "b"]);
    assert!(warnings(&folder(&files[..3]).unwrap())[0].contains("does not use `b.png`"));
    assert!(errors(folder(&files))[0].contains("holds 2 sheets"));
}

#[test]
fn folder_without_images_or_with_a_broken_one_says_so() {
    assert!(errors(folder(&[("hero/a.txt", b"")]))[0].contains("has no images"));
    assert!(errors(folder(&[("hero/1.png", &png("a")), ("hero/2.png", b"")]))[0].contains("2.png: the file is empty"));
}

#[cfg(unix)]
#[test]
fn links_back_up_are_not_followed() {
    let root = tempfile::tempdir().unwrap();
    let hero = root.path().join("hero");
    std::fs::create_dir(&hero).unwrap();
    std::fs::write(hero.join("1.png"), png("a")).unwrap();
    std::fs::write(root.path().join("other.png"), png("b")).unwrap();
    for (target, name) in [(".", "here"), (".", "again"), ("..", "up")] {
        std::os::unix::fs::symlink(target, hero.join(name)).unwrap();
    }
    assert_eq!(pictures(SpriteSheet::load(hero).unwrap().frames()), ["a"]);
}

#[test]
fn name_finds_a_labelled_strip_or_loose_frames() {
    for name in ["sprites/hero_strip2.png", "sprites/Hero (1x1).png"] {
        assert_eq!(pictures(assets(&[(name, &png("ab"))]).sheet("hero").unwrap().frames()), ["a", "b"]);
    }
    let files =
        [("sprites/hero_10.png", &png("b")[..]), ("sprites/hero_9.png", &png("a")), ("sprites/heron_1.png", &png("c"))];
    let sheet = assets(&files).sheet("hero").unwrap();
    assert_eq!(pictures(sheet.frames()), ["a", "b"]);
    assert_eq!(lengths(&sheet), [("hero", 2)]);
}

#[test]
fn sidecar_extends_a_folder() {
    let sidecar = br#"{"source": "hero", "animations": [{"name": "run", "fps": 20}]}"#;
    let files = [("sprites/hero.kineo.json", &sidecar[..]), ("sprites/hero/run_strip2.png", &png("ab"))];
    assert_eq!(durations_ms(assets(&files).sheet("hero").unwrap().animations()[0].frames()), [50, 50]);
}

/// A folder of those files, each one pixel.
fn of_names(names: &[&str]) -> SpriteSheet {
    let (paths, frame) = (Vec::from_iter(names.iter().map(|name| format!("hero/{name}"))), png("a"));
    folder(&paths.iter().map(|path| (path.as_str(), &frame[..])).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_number_in_the_middle_of_names_counts_their_frames() {
    let sheet = of_names(&["walk_0_Left.png", "walk_1_Left.png", "walk_0_Right.png", "walk_1_Right.png"]);
    assert_eq!(lengths(&sheet), [("walk_Left", 2), ("walk_Right", 2)]);
    assert_eq!(lengths(&of_names(&["run_0@2x.png", "run_1@2x.png"])), [("run", 2)]);
    let sheet = of_names(&["run_0.png", "run_1.png", "run_0@2x.png", "run_1@2x.png"]);
    assert_eq!(lengths(&sheet), [("run", 2), ("run@2x", 2)]);
}

#[test]
fn players_and_sizes_in_names_count_no_frames() {
    assert_eq!(of_names(&["p1_jump.png", "p2_jump.png", "gem_16_red.png", "gem_32_red.png"]).animations().len(), 4);
}

#[test]
fn frames_of_a_split_gif_keep_their_delays() {
    let sheet = of_names(&["frame_00_delay-0.1s.png", "frame_01_delay-0.25s.png", "frame_02_delay-0s.png"]);
    assert_eq!(durations_ms(sheet.animations()[0].frames()), [100, 250, 100]);
}

#[test]
fn a_name_and_an_atlas_find_runs_with_the_number_in_the_middle() {
    let files = [("sprites/run_10@2x.png", &png("b")[..]), ("sprites/run_9@2x.png", &png("a"))];
    assert_eq!(pictures(assets(&files).sheet("run").unwrap().animations()[0].frames()), ["a", "b"]);
    let atlas = r#"<TextureAtlas imagePath="hero.png">
        <SubTexture name="walk_1_Left.png" x="0" y="0" width="1" height="1"/>
        <SubTexture name="walk_0_Left.png" x="1" y="0" width="1" height="1"/></TextureAtlas>"#;
    assert_eq!(animations(&crate::fixtures::sheet(atlas, "ab").unwrap()), [("walk_Left", vec![1, 0])]);
}

#[test]
fn previews_are_left_out_with_a_warning_unless_they_are_all_there_is() {
    let sheet = of_names(&["run_1.png", "run_2.png", "preview.jpg", "cover.jpg", "Screenshots/a.png", "cover.png"]);
    assert_eq!(lengths(&sheet), [("cover", 1), ("run", 2)]);
    assert!(warnings(&sheet)[0].contains("`cover.jpg` is named like a preview, and was left out; likewise 2 more"));
    assert_eq!(lengths(&of_names(&["preview.png"])), [("preview", 1)]);
}

#[test]
fn a_preview_does_not_hide_the_aseprite_file_beside_it() {
    let art = include_bytes!("../samples/aseprite-grey.aseprite");
    let sheet = folder(&[("hero/hero.aseprite", art), ("hero/preview.png", &png("a"))]).unwrap();
    assert_eq!(sheet.format(), "aseprite-native");
}
