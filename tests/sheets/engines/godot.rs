//! Godot's resources and scenes.

use kineo::{SpriteSheet, vec2};

use super::played;
use crate::exports::{case, events};
use crate::fixtures::*;

const FRAMES: &str = include_str!("../../samples/godot-frames.tres");
const SCENE: &str = include_str!("../../samples/godot-scene.tscn");
const PAGE: &[u8] = include_bytes!("../../samples/page.png");
const MATERIAL: &[u8] = b"[gd_resource type=\"ShaderMaterial\" format=3]\n[resource]\ncode = \"[a\n;\\\"\"";

/// A Godot 3 scene with those sections, in which `ExtResource( 1 )` is an image with those rows.
fn scene(sections: &str, rows: &str) -> kineo::Result<SpriteSheet> {
    let text = format!("[gd_scene format=2]\n[ext_resource path=\"res://a.png\" type=\"Texture\" id=1]\n{sections}");
    load(&[("hero.tscn", text.as_bytes()), ("a.png", &png(rows))])
}

/// An animation's section. Each track is a path, its times, its values and its `update`.
fn animation(id: u32, settings: &str, tracks: &[(&str, &str, &str, u32)]) -> String {
    let track = |(n, (path, times, values, update)): (usize, &(&str, &str, &str, u32))| {
        format!(
            "tracks/{n}/type = \"value\"\ntracks/{n}/path = NodePath(\"{path}\")\ntracks/{n}/keys = {{
            \"times\": PoolRealArray( {times} ), \"update\": {update}, \"values\": [ {values} ] }}\n"
        )
    };
    format!(
        "[sub_resource type=\"Animation\" id={id}]\n{settings}\n{}",
        String::from_iter(tracks.iter().enumerate().map(track))
    )
}

/// A root, a sprite `Art` with those properties, and a player of the animation 1 as `go`.
fn nodes(sprite: &str) -> String {
    format!(
        "[node name=\"Hero\" type=\"Node2D\"]\n[node name=\"Art\" type=\"Sprite\" parent=\".\"]\ntexture = ExtResource( 1 )\n{sprite}
        [node name=\"Player\" type=\"AnimationPlayer\" parent=\".\"]\nanims/go = SubResource( 1 )\n"
    )
}

fn strip_played(settings: &str, tracks: &[(&str, &str, &str, u32)]) -> Vec<String> {
    played(&scene(&(animation(1, settings, tracks) + &nodes("hframes = 4")), "abcd").unwrap())
}

#[test]
fn godot_4_frames_last_their_duration_over_the_speed() {
    let sheet = case("art-godot-resource/actors/scout.tres");
    assert!(sheet.frames().iter().all(|frame| (frame.width(), frame.height()) == (20, 24)));
    let timing =
        Vec::from_iter(sheet.animations().iter().map(|it| (it.name(), it.repeat(), durations_ms(it.frames()))));
    assert_eq!(timing, [("idle", None, vec![200, 200]), ("swing", Some(1), vec![100, 200, 100])]);
}

#[test]
fn a_godot_3_scene_gives_the_frames_of_its_animated_sprite() {
    let sheet = case("art-godot-scene/actors/scout.tscn");
    assert!(sheet.frames().iter().all(|frame| (frame.width(), frame.height()) == (20, 24)));
    let timing =
        Vec::from_iter(sheet.animations().iter().map(|it| (it.name(), it.repeat(), durations_ms(it.frames()))));
    assert_eq!(timing, [("idle", None, vec![200, 200]), ("run", None, vec![125, 125, 125])]);
}

#[test]
fn a_margin_places_a_region_on_a_larger_canvas() {
    let sheet = load(&[("hero.tres", FRAMES.as_bytes()), ("page.png", PAGE)]).unwrap();
    assert_eq!(played(&sheet), ["run: AB IJ QR 100, .. .C .K 200"]);
}

#[test]
fn a_numbered_loop_mode_may_be_ping_pong() {
    let frames = FRAMES.replace("true", "2");
    let sheet = load(&[("hero.tres", frames.as_bytes()), ("page.png", PAGE)]).unwrap();
    assert_eq!(sheet.animations()[0].direction(), kineo::Direction::PingPong);
}

#[test]
fn a_player_steps_a_sprite_through_its_region_and_its_method_calls_are_events() {
    let sheet = load(&[("hero.tscn", SCENE.as_bytes()), ("page.png", PAGE)]).unwrap();
    let run = sheet.animation("run").unwrap();
    assert_eq!(pictures(run.frames())[..2], ["AB IJ QR", "CD KL ST"]);
    assert_eq!(
        (durations_ms(run.frames()), events(&run)),
        (vec![100, 200, 100], vec!["".into(), "step".into(), "".into()])
    );
    assert_eq!(run.frames()[0].pivot(), vec2(1.0, 3.0));
}

#[test]
fn a_key_at_the_very_end_shows_only_if_the_animation_stops_there() {
    let track = [("Art:frame", "0, 0.1, 0.2, 0.5", "0, 1, 2, 3", 1)];
    assert_eq!(strip_played("length = 0.2", &track), ["go: a 100, b 100, c 100, once"]);
    assert_eq!(strip_played("length = 0.2\nloop = true", &track), ["go: a 100, b 100"]);
}

#[test]
fn a_continuous_frame_track_passes_through_the_frames_between_its_keys() {
    let track = [("Art:frame", "0, 0.3", "0, 3", 0)];
    assert_eq!(strip_played("length = 0.4\nloop = true", &track), ["go: a 100, b 100, c 100, d 100"]);
}

#[test]
fn tracks_may_change_the_grid_the_cell_and_the_region() {
    let tracks = [("Art:hframes", "0", "2", 1), ("Art:frame_coords", "0, 0.5", "Vector2( 1, 0 ), Vector2( 0, 0 )", 1)];
    assert_eq!(strip_played("", &tracks), ["go: cd 500, ab 500, once"]);
    let track = [("Art:region_rect", "0, 0.25", "Rect2( 3, 0, 1, 1 ), Rect2( 0, 0, 2, 1 )", 1)];
    let text = animation(1, "", &track) + &nodes("region_enabled = true") + "playback_speed = 2.0";
    assert_eq!(played(&scene(&text, "abcd").unwrap()), ["go: d 125, ab 375, once"]);
}

#[test]
fn the_pivot_is_the_scenes_origin_and_flips_are_drawn() {
    let frame = |sprite: &str| {
        let sheet = scene(&(animation(1, "", &[]) + &nodes(sprite)), "abcd efgh").unwrap();
        (pictures(sheet.frames()).concat(), sheet.frames()[0].pivot().to_array())
    };
    assert_eq!(frame(""), ("abcd efgh".into(), [2.0, 1.0]));
    assert_eq!(frame("centered = false\noffset = Vector2( -1, -2 )\nflip_h = true"), ("dcba hgfe".into(), [1.0, 2.0]));
    assert_eq!(frame("position = Vector2( 2, -2 )\nscale = Vector2( 2, 2 )").1, [1.0, 2.0]);
    assert_eq!(frame("position = Vector2( 1, 0 )\nscale = Vector2( -1, 1 )"), ("dcba hgfe".into(), [1.0, 1.0]));
    // A sprite that stands somewhere in a level keeps its own origin.
    assert_eq!(frame("position = Vector2( 300, 80 )").1, [2.0, 1.0]);
}

#[test]
fn a_sprite_that_nothing_animates_gives_its_rows() {
    let text = animation(1, "", &[]) + &nodes("hframes = 2\nvframes = 2");
    assert_eq!(played(&scene(&text, "ab cd").unwrap()), ["row_0: a 100, b 100", "row_1: c 100, d 100"]);
}

#[test]
fn each_animation_is_read_from_the_sprite_that_it_shows() {
    let other = "anims/hit = SubResource( 2 )\n[node name=\"Hit\" type=\"Sprite\" parent=\".\"]
        visible = false\ntexture = ExtResource( 1 )\nhframes = 2";
    let hit = [("Art:visible", "0", "false", 1), ("Hit:visible", "0", "true", 1), ("Hit:frame", "0", "1", 1)];
    let text =
        animation(1, "", &[("Art:frame", "0", "1", 1)]) + &animation(2, "", &hit) + &nodes("hframes = 4") + other;
    let sheet = scene(&text, "abcd").unwrap();
    assert_eq!(
        (played(&sheet), warnings(&sheet).len()),
        (vec!["go: b 1000, once".into(), "hit: cd 1000, once".into()], 0)
    );
}

#[test]
fn a_scene_inherits_nodes_and_finds_frames_in_another_file() {
    let base = b"[gd_scene format=3]\n[node name=\"Enemy\" type=\"Node2D\"]
        [node name=\"Art\" type=\"AnimatedSprite2D\" parent=\".\"]\nspeed_scale = 2.0";
    let bat = br#"[gd_scene format=3]
        [ext_resource type="PackedScene" path="res://enemy.tscn" id="1"]
        [ext_resource type="SpriteFrames" path="res://art/bat.tres" id="2"]
        [node name="Bat" instance=ExtResource("1")]
        [node name="Art" parent="." index="0"]
        sprite_frames = ExtResource("2")"#;
    let files = [
        ("bats/bat.tscn", &bat[..]),
        ("enemy.tscn", base),
        ("art/bat.tres", FRAMES.as_bytes()),
        ("art/page.png", PAGE),
    ];
    assert_eq!(played(&load(&files).unwrap()), ["run: AB IJ QR 50, .. .C .K 100"]);
}

#[test]
fn a_moved_image_is_found_by_its_uid_and_a_missing_one_is_named() {
    let frames = FRAMES.replace("path=\"", "uid=\"uid://page\" path=\"res://old/");
    let import = b"[remap]\nuid=\"uid://page\"";
    let files =
        [("a/hero.tres", frames.as_bytes()), ("project.godot", b""), ("new/b.png", PAGE), ("new/b.png.import", import)];
    assert_eq!(load(&files).unwrap().frames().len(), 2);
    assert!(errors(load(&files[..3]))[0].starts_with("a/hero.tres:3:54: `res://old/page.png` does not exist"));
}

#[test]
fn references_that_go_round_and_text_that_stops_short_are_errors() {
    let error = |name, text: &str| errors(load(&[(name, text.as_bytes()), ("page.png", PAGE)])).concat();
    assert!(error("a.tres", &FRAMES.replace("ExtResource(\"1_a\")", "SubResource(\"first\")")).contains("16 deep"));
    assert!(error("a.tres", FRAMES.trim_end().trim_end_matches(']')).contains("a.tres:15:14: this value does not end"));
    let own = "[gd_scene]\n[ext_resource path=\"res://a.tscn\" id=1]\n[node name=\"A\" instance=ExtResource(1)]";
    assert!(error("a.tscn", own).contains("16 deep"));
}

#[test]
fn a_name_loads_a_godot_file_unless_that_holds_no_sprite() {
    let files = [
        ("sprites/hero.tres", FRAMES.as_bytes()),
        ("sprites/page.png", PAGE),
        ("sprites/wall.tres", MATERIAL),
        ("sprites/wall.png", &png("a")),
    ];
    assert_eq!(assets(&files).sheet("hero").unwrap().format(), "godot");
    assert_eq!(assets(&files).sheet("wall").unwrap().format(), "image");
    assert!(errors(assets(&files).sheet("wall.tres"))[0].contains("holds no sprite"));
    #[cfg(feature = "cli")]
    assert_eq!(super::found(&files), ["sprites/hero.tres", "sprites/wall.png"]);
}

#[test]
fn a_grid_or_a_track_with_too_many_frames_is_refused() {
    let grid = animation(1, "", &[]) + &nodes("hframes = 65536\nvframes = 65536");
    assert!(errors(scene(&grid, "a"))[0].contains("over the limit of 100,000"));
    let track = animation(1, "", &[("Art:frame", "0, 1", "0, 4000000000", 0)]) + &nodes("");
    assert!(errors(scene(&track, "a"))[0].contains("over the limit of 1,000,000"));
}

#[test]
fn files_with_no_sprite_do_not_stop_a_folder_being_bare_art() {
    let font = br#"{"resourceType": "GMFont", "resourceVersion": "1.0"}"#;
    let files = [
        ("sprites/a/idle.tres", MATERIAL),
        ("sprites/a/idle.png", &png("a")),
        ("sprites/a/run.yy", font),
        ("sprites/a/run.png", &png("b")),
    ];
    assert_eq!(played(&assets(&files).sheet("a").unwrap()), ["idle: a 100", "run: b 100"]);
}
