//! Boxes, pivots, events and data from the art.

use kineo::{SpriteSheet, vec2};

use super::writer::*;
use crate::fixtures::*;

fn events(sheet: &SpriteSheet) -> Vec<String> {
    let joined = |events: &[kineo::Name]| events.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" ");
    sheet.frames().iter().map(|frame| joined(frame.events())).collect()
}

#[test]
fn a_slice_key_holds_until_the_next_and_zero_size_hides() {
    let ase = Ase::new(8, 8).slice("hit", &[[1, -1, 2, 3, 4], [3, 0, 0, 0, 0]]).frame(1).frame(1).frame(1);
    let (sheet, hit) = (ase.load().unwrap(), vec![("hit", [-1.0, 2.0, 3.0, 4.0])]);
    assert_eq!(sheet.frames().iter().map(boxes).collect::<Vec<_>>(), [vec![], hit.clone(), hit, vec![]]);
}

#[test]
fn of_rival_pivots_the_longest_lasting_wins_with_a_warning() {
    let ase = Ase::new(8, 8).slice("sword", &[[1, 5, 5, 2, 2, 1, 0]]).slice("body", &[[0, 1, 2, 4, 4, 2, 4]]);
    let sheet = ase.frame(1).load().unwrap();
    assert_eq!(sheet.frames()[1].pivot(), vec2(3.0, 6.0));
    assert_eq!(sheet.frames()[1].point("sword"), Some(vec2(6.0, 5.0)));
    assert!(warnings(&sheet)[0].contains("`body`'s is used"));
}

#[test]
fn a_slice_named_pivot_wins_without_a_warning() {
    let ase = Ase::new(8, 8).slice("body", &[[0, 1, 2, 4, 4, 2, 4]]).slice("Pivot", &[[0, 7, 7, 1, 1, 0, 0]]);
    let sheet = ase.load().unwrap();
    assert_eq!(sheet.frames()[0].pivot(), vec2(7.0, 7.0));
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn a_box_layer_is_measured_and_never_drawn_hidden_or_not() {
    for layer in [PLAIN, HIDDEN, Layer { opacity: 0, ..PLAIN }] {
        let ase = Ase::new(4, 2).layer("box:sword", layer).cel(Cel { x: 1, ..on(0) }, ".... .xxx");
        let sheet = ase.frame(1).cel(on(0), "..").load().unwrap();
        assert_eq!(pictures(sheet.frames())[0], ".... ....");
        assert_eq!(boxes(&sheet.frames()[0]), [("sword", [2.0, 1.0, 2.0, 1.0])]);
        assert_eq!(boxes(&sheet.frames()[1]), []);
    }
}

#[test]
fn a_box_group_spans_its_layers() {
    let ase = Ase::new(3, 2).layer("Box: body", GROUP).layer("a", CHILD).layer("b", CHILD).layer("art", PLAIN);
    let sheet = ase.cel(on(1), "x").cel(on(2), ".. .x").cel(on(3), "..a").load().unwrap();
    assert_eq!(pictures(sheet.frames()), ["..a ..."]);
    assert_eq!(boxes(&sheet.frames()[0]), [("body", [0.0, 0.0, 2.0, 2.0])]);
}

#[test]
fn cel_text_lists_events_among_notes() {
    let ase = Ase::new(1, 1).layer("a", HIDDEN).text("event:layer").layer("b", PLAIN);
    let ase =
        ase.cel(on(0), "a").text("event:a, b; Event: c\r\nredo\nevent:d, fix this").cel(on(1), "a").text("event:a");
    assert_eq!(events(&ase.load().unwrap()), ["a b c d"]);
}

#[test]
fn a_held_link_fires_once_but_again_after_a_gap_or_at_a_tags_start() {
    let ase = Ase::new(1, 1).layer("a", PLAIN).tags(&[("late", 4, 4, 0, 0)]).cel(on(0), "a").text("event:step");
    let ase = ase.frame(1).link(on(0), 0).frame(1).frame(1).link(on(0), 0).frame(1).link(on(0), 0);
    assert_eq!(events(&ase.load().unwrap()), ["step", "", "", "step", "step"]);
}

#[test]
fn tag_text_sets_the_next_state_and_keeps_the_rest() {
    let ase = Ase::new(1, 1).tags(&[("idle", 0, 0, 0, 0), ("rest", 0, 0, 0, 0), ("hit", 0, 0, 0, 1)]);
    let sheet = ase.text("calm, slow").chunk(0x2020, &[&[0; 4]]).text("heavy\nnext: idle").load().unwrap();
    let said: Vec<_> = sheet.animations().iter().map(|it| (it.next(), it.data("text"))).collect();
    assert_eq!(said, [(None, Some("calm, slow")), (None, None), (Some("idle"), Some("heavy"))]);
}

#[test]
fn a_looping_tag_with_a_next_state_is_mended_in_its_repeat_field() {
    let sheet = Ase::new(1, 1).tags(&[("hit", 0, 0, 0, 0)]).text("next:hit").load().unwrap();
    assert!(sheet.warnings()[0].help().unwrap().contains("Repeat field"));
}

#[test]
fn a_nine_patch_slice_is_the_art_of_a_panel() {
    let sheet = Ase::new(16, 16).slice("box", &[[0, 2, 3, 9, 8, 1, 2, 4, 3]]).load().unwrap();
    let art = sheet.nine_slice("box").unwrap();
    assert_eq!((art.size(), art.center()), (kineo::vec2(9.0, 8.0), kineo::Rect::new(1.0, 2.0, 4.0, 3.0)));
}

#[test]
fn slices_and_boxes_stretch_with_pixels_that_are_not_square() {
    let ase = Ase::new(2, 2).layer("art", PLAIN).layer("box:hit", PLAIN);
    let mut file = ase.cel(Cel { y: 1, ..on(0) }, "ab").cel(on(1), "x").slice("s", &[[0, 1, 1, 1, 1, 1, 1]]).bytes();
    file[34..36].copy_from_slice(&[2, 4]);
    let sheet = load(&[("hero.aseprite", &file)]).unwrap();
    assert_eq!(pictures(sheet.frames()), [".. .. ab ab"]);
    assert_eq!(boxes(&sheet.frames()[0]), [("s", [1.0, 2.0, 1.0, 2.0]), ("hit", [0.0, 0.0, 1.0, 2.0])]);
    assert_eq!(sheet.frames()[0].pivot(), kineo::vec2(2.0, 4.0));
}
