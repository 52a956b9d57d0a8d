//! What is shipped of other engines' sprites.

use std::path::Path;

use kineo::tools::Shipment;
use kineo::{Assets, SpriteSheet};

use crate::command::Folder;
use crate::fixtures::{animations, pictures, png};
use crate::{assets_of, games, names, shipped};

const FRAMES: &str = include_str!("../samples/godot-frames.tres");
const META: &str = include_str!("../samples/unity.png.meta");
const CLIP: &str = include_str!("../samples/unity-run.anim");
const PAGE: &[u8] = include_bytes!("../samples/page.png");

#[track_caller]
fn assert_player_gets(home: &Path, name: &str) {
    let facts = |sheet: SpriteSheet| format!("{:?}", (pictures(sheet.frames()), animations(&sheet)));
    assert_eq!(
        facts(assets_of(shipped(home)).sheet(name).unwrap()),
        facts(Assets::in_folder(home).sheet(name).unwrap())
    );
}

#[test]
fn a_godot_file_ships_with_its_images_however_those_are_found() {
    let frames = FRAMES.replace("path=\"page.png", "uid=\"uid://page\" path=\"res://actors/art/page.png");
    for files in [
        &["game/sprites/page.png"][..],
        &["game/sprites/art/page.png"],
        &["game/actors/art/page.png"],
        &["actors/art/page.png", "project.godot"],
        &["moved/page.png", "moved/page.png.import", "project.godot"],
    ] {
        let top = Folder::new(&[("game/sprites/hero.tres", frames.as_bytes()), (files[0], PAGE)]);
        for file in &files[1..] {
            top.write(file, "uid=\"uid://page\"");
        }
        assert_player_gets(&top.path("game"), "hero");
        assert_eq!(names(&top.path("game")).len(), 2, "{files:?}");
    }
}

#[test]
fn a_godot_scene_ships_its_resources_but_not_its_scripts() {
    let scene = r#"[gd_scene format=3]
[ext_resource type="Script" path="res://hero.gd" id="1"]
[ext_resource type="SpriteFrames" path="res://art/hero.tres" id="2"]
[node name="Hero" type="AnimatedSprite2D"]
sprite_frames = ExtResource("2")"#;
    let game = Folder::new(&[
        ("sprites/hero.tscn", scene.as_bytes()),
        ("hero.gd", b""),
        ("art/hero.tres", FRAMES.as_bytes()),
        ("art/page.png", PAGE),
    ]);
    assert_player_gets(&game.path(""), "hero");
    assert_eq!(names(&game.path("")), ["art/hero.tres", "art/page.png", "sprites/hero.tscn"]);
}

#[test]
fn a_gamemaker_sprite_ships_its_frames_but_not_their_layers() {
    let case = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/art-gamemaker-sprite");
    let top = Folder::new(&[]);
    games::copy_folder(&case, &top.path("game/sprites"));
    assert_player_gets(&top.path("game"), "scout_run");
    assert_eq!(names(&top.path("game")).len(), 4);

    games::copy_folder(&case, &top.path("project"));
    top.write("other/sprites/hero.kineo.json", r#"{"source": "../../project/scout_run/scout_run.yy"}"#);
    assert_player_gets(&top.path("other"), "hero");
}

#[test]
fn only_a_meta_that_makes_sprites_is_shipped() {
    let texture = META.replace("spriteMode: 2", "spriteMode: 0");
    let game = Folder::new(&[
        ("sprites/hero.png", PAGE),
        ("sprites/hero.png.meta", META.as_bytes()),
        ("sprites/clips/run.anim", CLIP.as_bytes()),
        ("sprites/clips/run.anim.meta", b"guid: 1"),
        ("sprites/wall.png", &png("a")),
        ("sprites/wall.png.meta", texture.as_bytes()),
    ]);
    assert_player_gets(&game.path(""), "hero");
    let expected = ["sprites/clips/run.anim", "sprites/hero.png", "sprites/hero.png.meta", "sprites/wall.png"];
    assert_eq!(names(&game.path("")), expected);
}

#[test]
fn a_source_in_a_unity_project_is_refused_and_not_shipped_without_its_clips() {
    let top = Folder::new(&[
        ("game/sprites/hero.kineo.json", br#"{"source": "../../Assets/hero.png"}"#),
        ("Assets/hero.png", PAGE),
        ("Assets/hero.png.meta", META.as_bytes()),
    ]);
    assert!(Shipment::of(&top.path("game")).unwrap_err().cause.contains("Unity project"));
}
