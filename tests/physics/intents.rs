//! Driving a controller from game code.

use fastrand::Rng;
use kineo::Intent;
use kineo::prelude::*;

use crate::game::{FLOOR, Game, game, tiled};
use crate::{run, walker};

fn keys_for(intent: Intent) -> Tick {
    let Vec2 { x, y } = intent.steer;
    let held = [x < 0.0, x > 0.0, y < 0.0, y > 0.0, intent.jump, intent.dash];
    let actions = ["left", "right", "up", "down", "jump", "dash"].into_iter().zip(held);
    actions.filter(|&(_, is_held)| is_held).fold(Tick::hz(60), |tick, (action, _)| tick.holding(action))
}

fn pose(game: &Game) -> (Vec2, Vec2, bool) {
    let hero = &game.world[game.hero];
    (hero.position, hero.velocity, hero.flip_x)
}

fn game_events(game: &Game) -> Vec<&Event> {
    game.world.events().iter().filter(|event| matches!(event, Event::Game { .. })).collect()
}

#[test]
fn a_driven_hero_moves_exactly_as_one_with_the_same_keys() {
    let room = "########## #........# #..H.....# #..H.---.# #..H.....# #..H...#.# ##########";
    let mut jumps_and_dashes = 0;
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let [mut played, mut driven] = [(); 2].map(|()| tiled(28.0, 48.0, room, |settings| settings.extra_jumps = 1));
        for _ in 0..60 {
            let steering = Intent::steering(random.i8(-1..=1).into(), random.i8(-1..=1).into());
            let intent = steering.with_jump(random.bool()).with_dash(random.u8(..4) == 0);
            for _ in 0..random.u8(1..15) {
                played.world.step(&keys_for(intent));
                Platformer::drive(&mut driven.world, driven.hero, intent);
                // The intent wins over whatever the player holds.
                driven.world.step(&keys_for(Intent::steering(-1.0, 0.0).with_jump(random.bool())));
                assert_eq!((pose(&driven), game_events(&driven)), (pose(&played), game_events(&played)), "seed {seed}");
                jumps_and_dashes += game_events(&driven).len();
            }
        }
    }
    assert!(jumps_and_dashes > 200, "{jumps_and_dashes}");
}

#[test]
fn a_script_of_intents_moves_as_the_keys_do_and_then_the_player_has_control_again() {
    let [mut played, mut driven] = [(); 2].map(|()| game(0.0, 0.0, &[FLOOR], |_| {}));
    let right = Intent::steering(1.0, 0.0);
    driven.world.attach(driven.hero, right.hold(0.495).then(right.with_jump(true).hold(0.25)));
    // It was attached after the controller, so each step's intent is used in the next step.
    driven.play("46 -, 30 left");
    played.play("1 -, 29 right, 16 right+jump, 30 left");
    assert_eq!(pose(&driven), pose(&played));
}

#[test]
fn a_script_that_is_cancelled_holds_nothing() {
    let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
    let script = game.world.attach(game.hero, Intent::steering(1.0, 0.0).hold(f32::INFINITY));
    game.play("30 -");
    assert_eq!(game.velocity().x, 90.0);
    game.world.detach(script);
    game.play("10 -");
    assert_eq!(game.velocity().x, 0.0);
}

#[test]
fn a_clone_in_the_middle_of_a_driven_jump_goes_on_identically() {
    let mut game = game(0.0, 0.0, &[FLOOR], |settings| settings.extra_jumps = 1);
    game.world.attach(game.hero, Intent::steering(1.0, 0.0).with_jump(true).hold(1.0));
    game.play("10 -");
    let mut clone = Game { world: game.world.clone(), hero: game.hero };
    for _ in 0..60 {
        assert_eq!([game.count("jump", "1 -"), clone.count("jump", "1 -")], [0, 0]);
        assert_eq!((pose(&clone), clone.world.state_hash()), (pose(&game), game.world.state_hash()));
    }
}

#[test]
fn an_enemy_takes_no_input_but_follows_its_intent_within_the_range_of_a_stick() {
    for (steer, speed) in [(0.5, 45.0), (-300.0, -90.0), (f32::INFINITY, 90.0), (f32::NAN, 0.0)] {
        let mut game = game(0.0, 0.0, &[FLOOR], |settings| settings.takes_input = false);
        game.world.each_step(game.hero, move |me, world, _| Platformer::drive(world, me, Intent::steering(steer, 0.0)));
        game.play("30 left+jump");
        assert_eq!((game.velocity(), game.world.diagnostics()), (vec2(speed, 0.0), vec![]));
    }
}

#[test]
fn an_intent_from_early_in_a_pause_is_not_followed_after_it() {
    let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
    let (controller, _) = game.world.behaviors(game.hero).next().unwrap();
    game.play("5 -");
    game.world.suspend(controller);
    Platformer::drive(&mut game.world, game.hero, Intent::default().with_jump(true));
    game.play("5 -");
    game.world.resume(controller);
    assert_eq!(game.count("jump", "5 -"), 0);
}

#[test]
fn missing_prefixed_actions_are_reported_at_the_call_that_gave_the_prefix() {
    let mut world = World::new(8, 8);
    for action in ["p2_left", "p2_right", "p2_down", "p2_jump"] {
        world.input.bind(action, Key::Kp0);
    }
    let hero = walker(&mut world, 0.0, 0.0);
    let (controller, line) = (Platformer::default().with_action_prefix("p2_"), line!());
    world.attach(hero, controller);
    run(&mut world, 2);
    world.step(&Tick::hz(60).holding("p2_right"));
    assert!(world[hero].velocity.x > 0.0);
    let [problem] = &world.diagnostics()[..] else { panic!("{:?}", world.diagnostics()) };
    assert_eq!(problem.message(), "there is no action `p2_up` or `p2_dash`");
    assert_eq!((problem.file(), problem.line_and_column().unwrap().0), (Some(file!().as_ref()), line as usize));
}

#[test]
fn driving_an_object_that_has_no_controller_is_an_error_at_the_games_line() {
    let mut world = World::new(8, 8);
    let rock = world.spawn(GameObject2D::empty());
    Platformer::drive(&mut world, rock, Intent::steering(1.0, 0.0));
    world.attach(rock, Intent::steering(1.0, 0.0).hold(1.0));
    run(&mut world, 3);
    let problems = Vec::from_iter(world.diagnostics().iter().map(ToString::to_string));
    assert_eq!(problems.len(), 2, "{problems:?}");
    assert!(problems.iter().all(|it| it.contains("has no `Platformer`") && it.contains("intents.rs")), "{problems:?}");
}
