//! The controller's moves, and each forgiveness rule on both sides of its edge.

use kineo::prelude::*;

use crate::game::{FLOOR, WALL, game, tiled};
use crate::{assert_near, walker};

#[test]
fn a_jump_has_its_height_and_time_at_every_rate_in_both_step_modes() {
    for (height, time) in [(28.0, 0.35), (100.0, 0.5)] {
        for hz in [30, 60, 144, 240] {
            for step in [Step::Elapsed, Step::Fixed(hz), Step::Fixed(60)] {
                let mut game = game(0.0, 0.0, &[FLOOR], |it| (it.jump_height, it.time_to_apex) = (height, time));
                let (mut clock, mut apex) = (Clock::new().with_step(step), (0.0, 0.0));
                for tick in (0..hz).flat_map(|_| clock.advance(Tick::hz(hz).duration())) {
                    game.world.step(&tick.holding("jump"));
                    let now = (-game.world[game.hero].position.y, game.world.time().as_secs_f32());
                    apex = if now.0 > apex.0 { now } else { apex };
                }
                assert_near(apex.0, height, 0.15);
                assert_near(apex.1, time, 0.02);
            }
        }
    }
}

#[test]
fn a_running_hop_lands_in_the_same_place_at_every_rate() {
    let ends = [30, 60, 120, 240].map(|hz| {
        let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
        game.play("1 -");
        for tenth in (0..hz / 2).map(|tick| tick * 10 / hz) {
            let tick = Tick::hz(hz).holding("right");
            game.world.step(&if tenth == 2 { tick.holding("jump") } else { tick });
        }
        game.world[game.hero].position
    });
    assert!(ends[0].y < -5.0 && ends.iter().all(|end| end.abs_diff_eq(ends[0], 0.05)), "{ends:?}");
}

#[test]
fn running_takes_its_time_to_start_and_longer_in_the_air() {
    assert_near(game(0.0, 0.0, &[FLOOR], |_| {}).play("1 -, 60 right").x, 90.0 - 90.0 * 90.0 / 2000.0, 0.01);
    assert_near(game(0.0, 0.0, &[], |_| {}).play("60 right").x, 90.0 - 90.0 * 90.0 / 1300.0, 0.01);
    assert_near(game(0.0, 0.0, &[FLOOR], |it| it.acceleration = 0.0).play("60 left").x, -90.0, 0.01);
    assert_eq!(game(0.0, 0.0, &[], |it| it.air_control = 0.0).play("60 right").x, 0.0);
}

#[test]
fn letting_go_makes_a_hop_unless_that_is_off_and_never_cuts_a_spring() {
    let hop = |gravity| {
        let mut game = game(0.0, 0.0, &[FLOOR], |it| (it.release_gravity, it.apex_gravity) = (gravity, 1.0));
        game.play("1 jump");
        game.peak("-")
    };
    assert!((10.0..12.0).contains(&hop(3.0)), "{}", hop(3.0));
    assert_near(hop(1.0), 28.0, 0.05);

    let mut game = game(0.0, 0.0, &[FLOOR], |it| it.apex_gravity = 1.0);
    game.play("1 -");
    game.world[game.hero].velocity.y = -320.0;
    assert_near(game.peak("-"), 4.0 * 28.0, 0.1);
}

#[test]
fn a_lighter_apex_hangs_longer_near_the_top() {
    let hang = |factor| {
        let mut game = game(0.0, 0.0, &[FLOOR], |it| it.apex_gravity = factor);
        (0..60).filter(|_| game.play("1 jump").y < -26.0).count()
    };
    assert!(hang(0.5) >= hang(1.0) + 2, "{} and {}", hang(0.5), hang(1.0));
}

#[test]
fn coyote_time_lasts_six_ticks_and_not_seven() {
    for (time, airborne, jumps) in [(0.1, 6, 1), (0.1, 7, 0), (0.0, 1, 0)] {
        let mut game = game(-9.0, 0.0, &[Rect::new(-20.0, 0.0, 20.0, 8.0)], |it| {
            (it.coyote_time, it.wall_jump_speed) = (time, 0.0)
        });
        while game.play("1 right").x < 4.0 {}
        assert_eq!(
            game.count("jump", &format!("{} right, 1 jump", airborne - 1)),
            jumps,
            "on airborne tick {airborne}"
        );
    }
}

#[test]
fn coyote_time_is_no_second_jump() {
    assert_eq!(game(0.0, 0.0, &[FLOOR], |_| {}).count("jump", "1 jump, 1 -, 1 jump, 1 -"), 1);
}

#[test]
fn a_press_counts_for_six_ticks_before_landing_and_not_seven() {
    let mut fall = game(0.0, -30.0, &[FLOOR], |_| {});
    let landing = (1..).find(|_| fall.play("1 -").y == 0.0).unwrap();
    for (buffer, early, jumps) in [(0.1, 5, 1), (0.1, 6, 0), (0.0, 0, 1), (0.0, 1, 0)] {
        let mut game = game(0.0, -30.0, &[FLOOR], |it| it.jump_buffer = buffer);
        assert_eq!(game.count("jump", &format!("{} -, 1 jump, 20 -", landing - early)), jumps, "{early} ticks early");
    }
}

#[test]
fn a_corner_that_overlaps_the_head_by_four_pixels_is_slipped_round_and_by_more_is_hit() {
    for (reach, overlap, slips) in [(4.0, 4.0, true), (4.0, 0.5, true), (4.0, 4.1, false), (0.0, 1.0, false)] {
        for side in [-1.0, 1.0] {
            let ledge = Rect::between(vec2(side * (4.0 - overlap), -24.0), vec2(side * 30.0, -16.0));
            let peak = game(0.0, 0.0, &[FLOOR, ledge], |it| it.corner_correction = reach).peak("jump");
            assert_near(peak, if slips { 28.0 } else { 5.0 }, 0.05);
        }
    }
}

#[test]
fn a_dash_slips_over_a_lip_of_four_pixels_but_not_five() {
    for (lip, passes) in [(4.0, true), (5.0, false)] {
        let end = game(-10.0, 0.0, &[FLOOR, Rect::new(0.0, -lip, 99.0, 8.0)], |_| {}).play("9 dash");
        assert_eq!(end.x > 20.0, passes, "{end}");
    }
}

#[test]
fn falling_is_capped_and_faster_with_down() {
    for (script, fast, speed) in [("60 -", 240.0, 160.0), ("60 down", 240.0, 240.0), ("60 down", 0.0, 160.0)] {
        let mut game = game(0.0, 0.0, &[], |it| it.fast_fall_speed = fast);
        game.play(script);
        assert_eq!(game.velocity().y, speed);
    }
}

#[test]
fn a_wall_slows_a_fall_only_while_it_is_steered_into() {
    for (script, slide, speed) in [("60 right", 40.0, 40.0), ("60 -", 40.0, 160.0), ("60 right", 0.0, 160.0)] {
        let mut game = game(-4.0, 0.0, &[WALL], |it| it.wall_slide_speed = slide);
        game.play(script);
        assert_eq!(game.velocity().y, speed);
    }
}

#[test]
fn a_wall_jump_reaches_three_pixels_and_no_further() {
    for (gap, speed, jumps) in [(0.0, 130.0, 1), (3.0, 130.0, 1), (3.1, 130.0, 0), (0.0, 0.0, 0)] {
        assert_eq!(
            game(-4.0 - gap, 0.0, &[WALL], |it| it.wall_jump_speed = speed).count("jump", "5 -, 1 jump"),
            jumps,
            "at {gap}"
        );
    }
}

#[test]
fn a_wall_jump_holds_its_direction_for_a_sixth_of_a_second() {
    let mut game = game(-4.0, 0.0, &[WALL], |_| {});
    game.play("5 right, 10 right+jump");
    assert_eq!(game.velocity().x, -90.0);
    game.play("1 right+jump");
    assert!(game.velocity().x > -90.0);
}

#[test]
fn with_a_limit_of_one_three_presses_at_a_wall_are_one_wall_jump() {
    let script = "5 right, 1 right+jump, 40 right, 1 right+jump, 40 right, 1 right+jump, 9 right";
    assert_eq!(
        [Some(1), None].map(|limit| game(-4.0, 0.0, &[WALL], |it| it.wall_jump_limit = limit).count("jump", script)),
        [1, 3]
    );
}

#[test]
fn extra_jumps_are_counted_renewed_by_landing_and_not_spent_just_before_it() {
    let thrice = "9 jump, 1 -, 9 jump, 1 -, 9 jump, 1 -, 90 -";
    let mut double = game(0.0, 0.0, &[FLOOR], |it| it.extra_jumps = 1);
    assert_eq!([double.count("jump", thrice), double.count("jump", thrice)], [2, 2]);

    let mut late = game(0.0, -3.0, &[FLOOR], |it| it.extra_jumps = 1);
    late.world[late.hero].velocity.y = 100.0;
    assert_eq!(late.count("jump", "9 jump, 1 -, 1 jump"), 2);
}

#[test]
fn a_dash_goes_its_distance_with_no_gravity_once_between_landings() {
    let mut air = game(0.0, 0.0, &[], |_| {});
    assert!(air.play("9 left+dash").abs_diff_eq(vec2(-36.0, 0.0), 0.01));
    assert_eq!(air.count("dash", "30 -, 1 dash"), 0);
    assert!(game(0.0, 0.0, &[], |_| {}).play("9 right+up+dash").abs_diff_eq(vec2(1.0, -1.0).normalize() * 36.0, 0.01));
    assert_eq!(game(0.0, 0.0, &[FLOOR], |it| it.dashes = 0).count("dash", "1 dash"), 0);
}

#[test]
fn a_dash_cools_down_for_twelve_ticks() {
    for (wait, dashes) in [(10, 1), (11, 2)] {
        assert_eq!(game(0.0, 0.0, &[FLOOR], |_| {}).count("dash", &format!("1 dash, {wait} -, 1 dash")), dashes);
    }
}

#[test]
fn down_and_jump_drops_through_one_platform_and_jumps_on_solid_ground() {
    let rows = "--- --- ... ###";
    let mut game = tiled(12.0, 0.0, rows, |_| {});
    assert_eq!([(); 2].map(|()| game.play("1 -, 30 down+jump").y), [8.0, 24.0]);
    assert_eq!(game.count("jump", "1 -, 1 down+jump"), 1);
    assert_eq!(tiled(12.0, 0.0, rows, |it| it.drop_through = false).count("jump", "1 -, 1 down+jump"), 1);
}

#[test]
fn a_second_player_has_actions_of_their_own_and_a_missing_body_is_reported() {
    let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
    ["left", "right", "up", "down", "jump", "dash"]
        .iter()
        .for_each(|it| game.world.input.bind(&format!("p2_{it}"), Key::Kp0));
    let second = walker(&mut game.world, 0.0, 0.0);
    game.world.attach(second, Platformer::default().with_action_prefix("p2_"));
    assert!(game.play("9 right+p2_left").x > 5.0 && game.world[second].position.x < -5.0);
    game.world[second].set_body(None);
    game.play("2 -");
    assert!(matches!(&game.world.diagnostics()[..], [only] if only.message().ends_with("no body")));
}

#[test]
fn a_dash_and_the_skid_or_fall_after_it_end_in_the_same_place_at_every_rate() {
    for solids in [&[FLOOR][..], &[]] {
        let ends = [30, 60, 144, 240].map(|hz| {
            let mut game = game(0.0, 0.0, solids, |_| {});
            (0..hz / 2).for_each(|_| game.world.step(&Tick::hz(hz).holding("dash")));
            game.world[game.hero].position
        });
        assert!(ends[0].x > 36.0 && ends.iter().all(|end| end.abs_diff_eq(ends[0], 0.05)), "{ends:?}");
    }
}

#[test]
fn down_and_jump_is_a_jump_while_any_of_the_feet_is_on_solid_ground() {
    for (x, jumps) in [(6.0, 1), (8.0, 1), (11.9, 1), (12.0, 0), (20.0, 0), (21.0, 1)] {
        let mut game = tiled(x, 0.0, "#--#", |_| {});
        assert_eq!(game.count("jump", "1 -, 5 down+jump"), jumps, "at {x}");
        assert_eq!(game.world[game.hero].position.y > 0.0, jumps == 0, "at {x}");
    }
}

#[test]
fn a_wall_that_moves_still_slows_a_fall() {
    for speed in [-20.0, 2.0, 10.0, 40.0] {
        let mut game = game(-4.0, 0.0, &[WALL], |_| {});
        game.play("20 right");
        game.world.objects_mut().next().unwrap().velocity.x = speed;
        for tick in 0..60 {
            game.play("1 right");
            assert_eq!(game.velocity().y, 40.0, "at {speed}, tick {tick}");
        }
        assert!(crate::body(&game.world, game.hero).on_right_wall());
    }
}

#[test]
fn a_hero_who_takes_no_input_still_falls() {
    let mut game = game(0.0, -20.0, &[FLOOR], |it| it.takes_input = false);
    assert_eq!(game.play("40 right+dash, 10 left+jump"), Vec2::ZERO);
}
