//! Ladders of tiles, of bodies and of frame boxes.

use kineo::prelude::*;

use crate::game::{FLOOR, Game, game, tiled};
use crate::{assert_near, body, fixtures};

#[test]
fn a_ladder_is_climbed_held_left_at_its_top_and_gone_down_again() {
    let rows = "#H# .H. .H. .H. .H. ###";
    let mut game = tiled(9.0, 40.0, rows, |_| {});
    assert!(game.play("1 -, 24 up").abs_diff_eq(vec2(12.0, 20.0), 0.01));
    assert!(game.play("60 -").abs_diff_eq(vec2(12.0, 20.0), 0.01));
    assert_eq!(game.play("60 up"), vec2(12.0, 0.0));
    assert!(body(&game.world, game.hero).on_ground());
    assert_near(game.play("24 down").y, 20.0, 0.01);
    assert_eq!(game.play("60 down").y, 40.0);
    assert_eq!(game.count("jump", "12 up, 1 up+jump"), 1);
    assert_eq!(tiled(12.0, 40.0, rows, |it| it.climb_speed = 0.0).play("30 up").y, 40.0);
}

/// A hero at the foot of a ladder that is 40 high, in that many pieces.
fn of_bodies(pieces: u8) -> Game {
    let (mut game, height) = (game(0.0, 0.0, &[FLOOR], |_| {}), 40.0 / f32::from(pieces));
    for piece in 0..pieces {
        let rungs = Body::new(8.0, height).reporting().with_mask(Mask::in_layers(&["ladder"]));
        game.world.spawn(GameObject2D::empty().at(0.0, -height * f32::from(piece)).with_body(rungs));
    }
    game
}

/// Holds `up` for two seconds, in which it must never sink, and gives where it ends.
#[track_caller]
fn climb(game: &mut Game) -> f32 {
    let heights: Vec<_> = (0..120).map(|_| game.play("1 up").y).collect();
    assert!(heights.is_sorted_by(|a, b| a >= b), "{heights:?}");
    heights[119]
}

#[test]
fn the_top_of_a_ladder_is_reached_with_no_hop_stood_on_and_gone_down_from() {
    let of_tiles = tiled(4.0, 40.0, "H H H H H #", |it| it.climb_speed = 47.0);
    for (mut game, foot) in [(of_tiles, 40.0), (of_bodies(1), 0.0), (of_bodies(5), 0.0)] {
        assert_near(climb(&mut game), foot - 40.0, 0.01);
        assert_eq!(game.play("30 -").y, foot - 40.0);
        assert!(body(&game.world, game.hero).on_ground());
        assert_eq!(game.play("60 down").y, foot);
    }
}

#[test]
fn only_the_highest_piece_of_a_ladder_bears_weight() {
    let mut game = of_bodies(5);
    game.world[game.hero].teleport(vec2(0.0, -38.0));
    assert_eq!(game.play("60 -").y, 0.0);
}

#[test]
fn a_climb_holds_on_at_the_top_of_a_frame_box() {
    let descriptor = r#"{"grid": {"width": 1, "height": 1}, "pivot": {"x": 0, "y": 0}, "animations": [{"name": "vine",
        "frames": [{"cell": 0, "boxes": [{"name": "ladder", "x": -4, "y": -40, "width": 8, "height": 40}]}]}]}"#;
    let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
    game.world.spawn(GameObject2D::new(fixtures::sheet(descriptor, "a").unwrap()));
    assert_near(climb(&mut game), -40.0, 1.0);
}

#[test]
fn a_ladder_is_gone_down_from_beside_its_middle_but_not_into_a_floor() {
    assert!(tiled(9.0, 0.0, "#H# .H. .H. ###", |_| {}).play("1 -, 60 down").abs_diff_eq(vec2(12.0, 24.0), 0.01));
    let mut sunk = of_bodies(1);
    sunk.world.objects_mut().last().unwrap().position = vec2(2.0, 4.0);
    assert_eq!(sunk.play("1 -, 9 down"), Vec2::ZERO);
}
