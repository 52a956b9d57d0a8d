//! Speed that the controller gets from outside: from platforms, and from game code.

use kineo::prelude::*;

use crate::assert_near;
use crate::game::{FLOOR, Game, WALL, game, tiled};

#[test]
fn a_platforms_speed_is_kept_by_a_jump_off_it() {
    for (share, expected) in [(1.0, vec2(60.0, -30.0)), (0.0, Vec2::ZERO)] {
        let launch = |velocity: Vec2| {
            let mut game = game(0.0, 0.0, &[FLOOR], |it| (it.platform_inheritance, it.air_control) = (share, 0.0));
            game.world.objects_mut().next().unwrap().velocity = velocity;
            game.play("5 -, 2 jump");
            game.velocity()
        };
        let gained = launch(vec2(60.0, -30.0)) - launch(Vec2::ZERO);
        assert!(gained.abs_diff_eq(expected, 0.01), "{gained}");
    }
}

#[test]
fn a_hero_that_is_teleported_off_a_platform_takes_none_of_its_speed() {
    fn send_away(me: Id, world: &mut World) {
        world[me].teleport(vec2(500.0, -400.0));
    }
    let ways: [fn(Id, &mut World); 3] = [
        send_away,
        |me, world| _ = world.attach(me, Action::call(send_away)),
        |me, world| {
            world.on_event(me, |me, world, event| {
                if matches!(event, Event::Game { name, .. } if name == "die") {
                    send_away(me, world);
                }
            });
            world.emit(Event::game(me, "die", 0.0));
        },
    ];
    for (way, script) in ways.into_iter().flat_map(|way| [(way, "30 -"), (way, "1 -, 29 jump")]) {
        let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
        game.world.objects_mut().next().unwrap().velocity = vec2(60.0, -60.0);
        game.play("20 -");
        way(game.hero, &mut game.world);
        assert_eq!(game.play(script).x, 500.0, "{script}");
    }
}

/// Where the hero is on a ferry of that speed, after the script.
fn place_on_ferry(speed: f32, script: &str) -> Vec2 {
    let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
    game.play("1 -");
    let ferry = game.world.objects().next().unwrap().id();
    game.world[ferry].velocity.x = speed;
    game.play("5 -");
    game.play(script) - vec2(game.world[ferry].position.x, 0.0)
}

#[test]
fn jumps_on_a_ferry_land_where_they_would_on_still_ground() {
    for script in ["60 jump", "1 jump, 60 -", "38 jump, 1 -, 70 jump", "9 right, 20 right+jump, 60 -"] {
        for speed in [-60.0, 30.0, 200.0] {
            let (moving, still) = (place_on_ferry(speed, script), place_on_ferry(0.0, script));
            assert!(moving.abs_diff_eq(still, 0.05), "{script} at {speed}: {moving}, not {still}");
        }
    }
}

#[test]
fn steering_back_can_cancel_a_fast_ferrys_speed_and_a_wall_ends_it() {
    let launch = |solids: &[Rect]| {
        let mut game = game(-40.0, 0.0, solids, |_| {});
        game.world.objects_mut().next().unwrap().velocity.x = 200.0;
        game.play("2 -, 1 jump");
        game
    };
    let mut free = launch(&[FLOOR]);
    free.play("30 left+jump");
    assert_near(free.velocity().x, 0.0, 0.01);

    let mut stopped = launch(&[FLOOR, Rect::new(0.0, -99.0, 8.0, 98.0)]);
    stopped.play("15 jump");
    stopped.world.objects_mut().nth(1).unwrap().collidable = false;
    assert_eq!(stopped.play("15 jump").x, -4.0);
}

/// The hero's way over a fifth of a second, from the step after the one in which it is thrown.
fn flight(mut game: Game, is_after_controller: bool) -> Vec2 {
    const THROW: Vec2 = vec2(-150.0, -300.0);
    if is_after_controller {
        let throw = game.world.each_step(game.hero, |me, world, _| world[me].velocity = THROW);
        game.play("1 -");
        game.world.detach(throw);
    } else {
        game.world[game.hero].velocity = THROW;
    }
    let start = game.world[game.hero].position;
    game.play("12 up") - start
}

#[test]
fn a_written_velocity_ends_a_hop_a_climb_a_dash_and_a_wall_jump() {
    let after = |mut game: Game, script| (game.play(script), game).1;
    for is_after_controller in [false, true] {
        let plain = flight(game(0.0, 0.0, &[], |_| {}), is_after_controller);
        for (name, game) in [
            ("hop", after(game(0.0, 0.0, &[FLOOR], |_| {}), "2 jump, 1 -")),
            ("climb", after(tiled(4.0, 72.0, "H H H H H H H H H #", |_| {}), "9 up")),
            ("dash", after(game(0.0, 0.0, &[FLOOR], |_| {}), "3 dash")),
            ("wall jump", after(game(-4.0, 0.0, &[WALL], |_| {}), "5 right, 2 jump")),
        ] {
            let thrown = flight(game, is_after_controller);
            assert!(thrown.abs_diff_eq(plain, 0.01), "{name}: {thrown}, not {plain}");
        }
    }
}

#[test]
fn forces_and_collisions_end_no_move_and_a_sideways_write_leaves_a_hop_a_hop() {
    let mut dash = game(0.0, -5.0, &[FLOOR], |_| {});
    dash.world.each_step(dash.hero, |me, world, _| world[me].body_mut().unwrap().apply_force(vec2(60.0, 0.0)));
    assert_near(dash.play("9 right+down+dash").x, 36.0 / 2.0_f32.sqrt() + 30.0 * 0.15 * 0.15, 0.05);

    let mut hop = game(0.0, 0.0, &[FLOOR], |_| {});
    hop.play("1 jump");
    hop.world[hop.hero].velocity.x = 50.0;
    assert!(hop.peak("-") < 13.0);
}
