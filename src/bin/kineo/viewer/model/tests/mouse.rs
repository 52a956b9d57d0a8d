//! Grabbing marks, dragging them, and moving through an animation.

use std::time::Duration;

use kineo::tools::{Detail, Edit};
use kineo::{Direction, Rect, vec2};

use super::{Folder, RUN, apply, box_counts, cursor, on_frame, sword};
use crate::viewer::model::{Drag, EditRange, Grab, Mark, Player};

#[test]
fn a_new_box_covers_the_pixels_at_both_ends_of_the_drag() {
    assert_eq!(Drag { grab: None, from: vec2(5.9, 1.1) }.place(vec2(-0.5, 3.2)), Rect::new(-1.0, 1.0, 7.0, 3.0));
}

#[test]
fn a_box_moves_by_its_middle_and_resizes_by_its_edges_in_whole_pixels() {
    let folder = Folder::new(&[("hero.json", RUN)]);
    let mut document = folder.open("hero.json");
    apply(&mut document, on_frame(0, sword())).unwrap();
    let dragged = |from, to| {
        let grab = Grab::find(cursor(&document, 0, EditRange::Frame).frame(), None, from, 0.5)?;
        Some(Drag { grab: Some(grab), from }.place(to))
    };
    assert_eq!(dragged(vec2(2.5, 4.0), vec2(4.2, 3.9)), Some(Rect::new(3.0, 2.0, 3.0, 4.0)));
    assert_eq!(dragged(vec2(4.2, 6.1), vec2(6.0, 7.0)), Some(Rect::new(1.0, 2.0, 5.0, 5.0)));
    assert_eq!(dragged(vec2(1.0, 4.0), vec2(9.0, 9.0)), Some(Rect::new(3.0, 2.0, 1.0, 4.0)));
    assert_eq!(dragged(vec2(4.1, 8.2), vec2(2.0, 8.0)), Some(Rect::new(2.0, 8.0, 0.0, 0.0)), "the pivot");
    assert_eq!(dragged(vec2(7.0, 1.0), vec2(0.0, 0.0)), None);
}

#[test]
fn renaming_on_all_frames_leaves_each_its_own_box() {
    let folder = Folder::new(&[("hero.json", RUN)]);
    let mut document = folder.open("hero.json");
    apply(&mut document, on_frame(0, sword())).unwrap();
    apply(&mut document, on_frame(2, Detail::FittedBox("sword".into()))).unwrap();
    let (change, _) =
        cursor(&document, 0, EditRange::Animation).rename(&Mark::Box("sword".into(), 0), "axe".into()).unwrap();
    document.change(change).unwrap();
    let axe = |at| Mark::Box("axe".into(), 0).place_on(cursor(&document, at, EditRange::Frame).frame());
    assert_eq!([0, 1, 2].map(axe), [Some(Rect::new(1.0, 2.0, 3.0, 4.0)), None, Some(Rect::new(2.0, 1.0, 5.0, 6.0))]);
    assert_eq!(box_counts(&document), [1, 0, 1]);
}

#[test]
fn a_reversed_ping_pong_plays_along_its_list_at_the_chosen_speed() {
    let folder = Folder::new(&[("hero.json", RUN)]);
    let mut document = folder.open("hero.json");
    apply(&mut document, Edit::Direction(0, Direction::PingPongReverse)).unwrap();
    let (sheet, mut player) = (document.sheet().unwrap(), Player::new());
    player.start(sheet);
    player.speed = 0.5;
    let mut after = |millis| (player.advance(sheet, Duration::from_millis(millis)), player.position(sheet).at);
    let wait = Some(Duration::from_millis(150));
    assert_eq!([50, 200, 200, 200, 200].map(&mut after), [2, 1, 0, 1, 2].map(|at| (wait, at)));
    player.step(sheet, 1);
    assert_eq!((player.position(sheet).at, player.is_playing), (0, false));
}
