//! GameMaker's sprites.

use kineo::{SpriteSheet, vec2};

use super::played;
use crate::exports::{case, events, main_color};
use crate::fixtures::*;

const SPRITE: &str = include_str!("../../samples/gamemaker.yy");
/// As Studio 2.2 writes it.
const OLD: &str = r#"{"modelName": "GMSprite", "name": "idle", "frames": [{"id": "page"}, {"id": "unity"}],
    "playbackSpeed": 0.25, "playbackSpeedType": 1, "xorig": 1, "yorig": 2}"#;

fn sprite(text: &str) -> kineo::Result<SpriteSheet> {
    load(&[("a.yy", text.as_bytes()), ("page.png", &png("a")), ("unity.png", &png("b"))])
}

#[test]
fn a_sprite_is_the_same_by_its_file_and_by_its_folder() {
    for path in ["art-gamemaker-sprite/scout_run", "art-gamemaker-sprite/scout_run/scout_run.yy"] {
        let sheet = case(path);
        assert_eq!(animations(&sheet), [("scout_run", vec![0, 1, 2])]);
        let colors = Vec::from_iter(sheet.frames().iter().map(|frame| main_color(&frame.picture())));
        assert_eq!(colors, ["red", "green", "blue"]);
        assert_eq!(durations_ms(sheet.animations()[0].frames()), [125; 3]);
        let frame = &sheet.frames()[0];
        assert_eq!((frame.width(), frame.height(), frame.pivot()), (24, 24, vec2(12.0, 22.0)));
        assert_eq!(warnings(&sheet), [""; 0]);
    }
}

#[test]
fn keys_give_the_order_and_the_lengths_and_broadcast_messages_are_events() {
    let sheet = sprite(SPRITE).unwrap();
    assert_eq!(played(&sheet), ["run: b 300, a 100"]);
    assert_eq!(events(&sheet.animations()[0]), ["", "step+dust"]);
}

#[test]
fn a_rectangular_mask_and_nine_slice_guides_are_boxes() {
    let page = include_bytes!("../../samples/page.png");
    let first = |text: &str| {
        load(&[("a.yy", text.as_bytes()), ("page.png", page), ("unity.png", page)]).unwrap().frames()[0].clone()
    };
    let center = ("center", [1.0, 2.0, 4.0, 5.0]);
    assert_eq!(boxes(&first(SPRITE)), [("collision", [1.0, 2.0, 5.0, 6.0]), center]);
    assert_eq!(boxes(&first(&SPRITE.replace("Kind\": 1", "Kind\": 2"))), [center]);
}

#[test]
fn a_speed_for_each_game_frame_goes_by_the_projects_game_speed_or_else_60() {
    let sheet = sprite(OLD).unwrap();
    assert_eq!((played(&sheet), sheet.frames()[0].pivot()), (vec!["idle: a 66, b 66".into()], vec2(1.0, 2.0)));
    let files = [
        ("sprites/a/a.yy", OLD.as_bytes()),
        ("sprites/a/page.png", &png("a")),
        ("sprites/a/unity.png", &png("b")),
        ("options/main/options_main.yy", br#"{"option_game_speed": 40,}"#),
    ];
    assert_eq!(played(&load(&files).unwrap()), ["idle: a 100, b 100"]);
}

#[test]
fn a_sprite_with_no_speed_stands_still_and_each_frame_can_be_played() {
    assert_eq!(played(&sprite(&OLD.replace("0.25", "0")).unwrap()), ["idle: a 100", "idle/0: a 100", "idle/1: b 100"]);
}

#[test]
fn a_folder_of_sprites_is_one_sheet_and_layers_and_other_resources_are_not_sheets() {
    let image = png("a");
    let mut files = vec![("sprites/hero/idle/idle.yy", OLD.as_bytes()), ("sprites/hero/run/run.yy", SPRITE.as_bytes())];
    let images = ["idle/page", "idle/unity", "run/page", "run/unity", "run/layers/page/1"];
    let images = images.map(|name| format!("sprites/hero/{name}.png"));
    files.extend(images.iter().map(|name| (name.as_str(), &image[..])));
    files.push(("sprites/door.yy", br#"{"resourceType": "GMObject", "resourceVersion": "1.0", "name": "door"}"#));
    assert_eq!(animations(&assets(&files).sheet("hero").unwrap()), [("idle", vec![0, 1]), ("run", vec![3, 2])]);
    assert!(errors(assets(&files).sheet("door"))[0].contains("a GameMaker resource"));
    #[cfg(feature = "cli")]
    assert_eq!(super::found(&files), ["sprites/hero/idle/idle.yy", "sprites/hero/run/run.yy"]);
}

#[test]
fn a_missing_frame_and_a_skeleton_are_errors_at_their_lines() {
    assert!(errors(sprite(&OLD.replace("page", "gone")))[0].starts_with("a.yy:1:61: the image is missing"));
    assert!(errors(sprite(&OLD.replace("\"xorig", "\"type\": 2, \"xorig")))[0].contains("Spine"));
}
