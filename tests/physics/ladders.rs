//! Ladders of tiles, of bodies and of frame boxes.

use kineo::prelude::*;

use crate::game::{FLOOR, Game, game, tiled};
use crate::{assert_near, body, fixtures, hero_on_floor, polygons, run, spawn};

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

/// A frame's box that is a ladder of 8×40.
fn vine() -> GameObject2D {
    let descriptor = r#"{"grid": {"width": 1, "height": 1}, "pivot": {"x": 0, "y": 0}, "animations": [{"name": "vine",
        "frames": [{"cell": 0, "boxes": [{"name": "ladder", "x": -4, "y": -40, "width": 8, "height": 40}]}]}]}"#;
    GameObject2D::new(fixtures::sheet(descriptor, "a").unwrap())
}

#[test]
fn a_climb_holds_on_at_the_top_of_a_frame_box() {
    let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
    game.world.spawn(vine());
    assert_near(climb(&mut game), -40.0, 1.0);
}

#[test]
fn a_ladder_is_gone_down_from_beside_its_middle_but_not_into_a_floor() {
    assert!(tiled(9.0, 0.0, "#H# .H. .H. ###", |_| {}).play("1 -, 60 down").abs_diff_eq(vec2(12.0, 24.0), 0.01));
    let mut sunk = of_bodies(1);
    sunk.world.objects_mut().last().unwrap().position = vec2(2.0, 4.0);
    assert_eq!(sunk.play("1 -, 9 down"), Vec2::ZERO);
}

#[test]
fn a_rising_ladder_carries_its_climber() {
    let mut world = World::new(320, 180);
    let hero = hero_on_floor(&mut world);
    let ladder =
        spawn(&mut world, 0.0, 100.0, Body::new(8.0, 96.0).reporting().with_mask(Mask::in_layers(&["ladder"])));
    world.attach(hero, Platformer::default());
    world.play_inputs("60 up").unwrap();
    run(&mut world, 2);
    let before = world[hero].position.y;
    assert!(before < 60.0);
    world[ladder].velocity.y = -20.0;
    run(&mut world, 60);
    assert!((before - world[hero].position.y - 20.0).abs() < 0.5, "it rose {}", before - world[hero].position.y);
}

/// Ladders from y -40 to 0, at x 0: a body, tiles and a frame's box.
fn each_kind() -> [GameObject2D; 3] {
    let rungs = Body::new(8.0, 40.0).reporting().with_mask(Mask::in_layers(&["ladder"]));
    let tiles = GameObject2D::tiles(TileGrid::from_text(8, "H\nH\nH\nH\nH").unwrap()).at(-4.0, -40.0);
    [GameObject2D::empty().with_body(rungs), tiles, vine()]
}

/// A hero who holds on to that ladder, at y -10.
fn holding(ladder: GameObject2D) -> (Game, Id) {
    let mut game = game(0.0, -5.0, &[], |_| {});
    let ladder = game.world.spawn(ladder);
    game.play("6 up, 1 -");
    (game, ladder)
}

#[derive(Clone)]
struct Drag {
    velocity: Vec2,
    is_late: bool,
}

impl Behavior for Drag {
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        world[me].position += self.velocity * tick.seconds();
    }

    /// Before the controller.
    fn priority(&self) -> i32 {
        -1
    }

    fn is_late(&self) -> bool {
        self.is_late
    }
}

#[test]
fn any_ladder_carries_its_climber_in_any_direction_at_any_speed_however_it_is_moved() {
    for velocity in [vec2(0.0, 30.0), vec2(-70.0, 0.0), vec2(900.0, -1500.0), vec2(-600.0, 3000.0)] {
        for (kind, ladder) in each_kind().into_iter().enumerate() {
            for means in ["velocity", "early", "late", "joint"] {
                let (mut game, ladder) = holding(ladder.clone());
                let start = game.world[ladder].position;
                match means {
                    "velocity" => game.world[ladder].velocity = velocity,
                    "joint" => {
                        let lift = spawn(&mut game.world, 0.0, 0.0, Body::new(1.0, 1.0).with_offset(50.0, 0.0).solid());
                        game.world[lift].velocity = velocity;
                        game.world.join(ladder, lift).unwrap();
                    }
                    _ => _ = game.world.attach(ladder, Drag { velocity, is_late: means == "late" }),
                }
                let place = game.play("20 -, 12 up, 6 down, 2 -") - (game.world[ladder].position - start);
                // What moves after bodies have is followed in the next step.
                let is_late = means == "late" || means == "joint" && kind == 2;
                let expected = vec2(0.0, -15.0) - if is_late { velocity / 60.0 } else { Vec2::ZERO };
                assert!(place.abs_diff_eq(expected, 0.02), "kind {kind} by {means} at {velocity}: {place}");
            }
        }
    }
}

#[test]
fn a_climber_gets_onto_the_top_of_a_moving_ladder() {
    for ladder in each_kind().into_iter().take(2) {
        for velocity in [vec2(40.0, -200.0), vec2(-40.0, 200.0)] {
            let (mut game, ladder) = holding(ladder.clone());
            let start = game.world[ladder].position;
            game.world.attach(ladder, Drag { velocity, is_late: false });
            let place = game.play("60 up, 9 -") - (game.world[ladder].position - start);
            assert!(place.abs_diff_eq(vec2(0.0, -40.0), 0.02), "at {velocity}: {place}");
        }
    }
}

#[test]
fn a_jump_off_a_ladder_keeps_its_speed_and_a_teleported_ladder_takes_nobody() {
    for ladder in each_kind() {
        let (mut game, id) = holding(ladder.clone());
        game.world[id].velocity.x = 60.0;
        assert_near(game.play("10 -, 20 jump").x, 30.0, 0.01);

        let (mut game, id) = holding(ladder);
        game.world.each_step(id, |me, world, _| world[me].teleport(vec2(100.0, 0.0)));
        let place = game.play("20 -");
        assert!(place.x == 0.0 && place.y > 0.0, "{place}");
    }
}

#[test]
fn the_ladder_objects_of_a_level_and_bodies_join_into_one_ladder() {
    let piece = |top: i32| [[-4, top], [4, top], [4, top + 16], [-4, top + 16]];
    let mut world = polygons(1.0, &[("ladder", &piece(0)), ("ladder", &piece(16)), ("ladder", &piece(48))]);
    spawn(&mut world, 0.0, 48.0, Body::new(8.0, 16.0).reporting().with_mask(Mask::in_layers(&["ladder"])));
    let ids = [-5.0, 5.0].map(|y| spawn(&mut world, 0.0, y, Body::new(4.0, 4.0)));
    run(&mut world, 30);
    assert_eq!(world[ids[0]].position.y, 0.0);
    assert!(world[ids[1]].position.y > 64.0);
}

#[test]
fn a_clone_taken_after_a_late_move_of_a_ladder_carries_the_climber_too() {
    #[derive(Clone)]
    struct Checkpoint;
    impl Behavior for Checkpoint {
        fn update(&mut self, _: Id, world: &mut World, _: &Tick) {
            if world.ticks() == 10 {
                world.set_data(world.clone());
            }
        }

        fn is_late(&self) -> bool {
            true
        }
    }
    for ladder in each_kind() {
        let (mut game, ladder) = holding(ladder);
        game.world.attach(ladder, Drag { velocity: vec2(0.0, -60.0), is_late: true });
        game.world.attach(Id::WORLD, Checkpoint);
        let place = game.play("8 -");
        let mut clone = game.world.data::<World>().unwrap().clone();
        run(&mut clone, 5);
        assert_eq!(clone[game.hero].position, place);
    }
}
