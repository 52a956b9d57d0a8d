//! A controller that is paused, resumed, detached or replaced.

use kineo::BehaviorId;
use kineo::prelude::*;

use crate::game::{FLOOR, Game, WALL, game};
use crate::{assert_near, hero_on_floor, run, spawn};

/// Where a hero's feet are two seconds after its controller is stopped, early in a jump of 28 px from y 100.
fn feet_after(stop: impl Fn(&mut World, BehaviorId)) -> f32 {
    let mut world = World::new(320, 180);
    let hero = hero_on_floor(&mut world);
    let controller = world.attach(hero, Platformer::default());
    run(&mut world, 2);
    world.play_inputs("5 jump").unwrap();
    stop(&mut world, controller);
    run(&mut world, 120);
    world[hero].position.y
}

// A script may want it to hang where it is, so falling is not asked for.
#[test]
fn a_hero_whose_controller_is_paused_does_not_fly_away() {
    let feet = feet_after(World::suspend);
    assert!((72.0..=100.0).contains(&feet), "{feet}");
}

#[test]
fn a_hero_whose_controller_is_detached_falls() {
    assert_eq!(feet_after(|world, controller| _ = world.detach(controller)), 100.0);
}

/// A hero in each of the controller's states, with the actions that keep it there.
fn in_each_state() -> impl Iterator<Item = (Game, BehaviorId, &'static str)> {
    let scripts = [
        ("9 left", "9 left"),
        ("5 left+jump", "9 left+jump"),
        ("2 left+dash", "9 left"),
        ("2 up+dash", "9 -"),
        ("30 up", "9 up"),
        ("26 right+jump", "9 right"),
        ("20 right+jump, 1 right, 2 right+jump", "9 right+jump"),
    ];
    scripts.into_iter().map(|(script, more)| {
        let mut game = game(-8.0, 0.0, &[FLOOR, WALL], |_| {});
        spawn(&mut game.world, -8.0, 0.0, Body::new(4.0, 90.0).reporting().with_mask(Mask::in_layers(&["ladder"])));
        game.play("1 -");
        game.play(script);
        let (controller, _) = game.world.behaviors(game.hero).next().unwrap();
        (game, controller, more)
    })
}

#[test]
fn a_paused_hero_hangs_in_any_state_and_goes_on_as_if_it_had_not_been_paused() {
    for (mut game, controller, more) in in_each_state() {
        let mut unpaused = Game { world: game.world.clone(), hero: game.hero };
        let (place, held) = (game.world[game.hero].position, more.replace('9', "60"));
        game.world.suspend(controller);
        assert_eq!(game.play(&held), place, "{more}");
        game.world.resume(controller);
        assert!(game.play(more).abs_diff_eq(unpaused.play(more), 0.001), "{more}");
    }
}

#[test]
fn a_hero_falls_straight_down_from_any_state_when_its_controller_is_detached_paused_or_not() {
    for is_paused in [false, true] {
        for (mut game, controller, more) in in_each_state() {
            let x = game.world[game.hero].position.x;
            if is_paused {
                game.world.suspend(controller);
                game.play("5 -");
            }
            game.world.detach(controller);
            assert_eq!(game.play("90 -"), vec2(x, 0.0), "{more}");
        }
    }
}

#[test]
fn a_controller_that_replaces_another_in_any_state_has_the_usual_jump() {
    for (mut game, controller, _) in in_each_state() {
        game.world.attach(game.hero, Platformer::default());
        game.world.detach(controller);
        assert_eq!(game.play("90 -").y, 0.0);
        assert_near(game.peak("jump"), 28.0, 0.05);
    }
}

#[test]
fn a_knock_back_and_the_bodys_own_gravity_outlast_the_controller() {
    let mut game = game(0.0, 0.0, &[], |_| {});
    game.world[game.hero].body_mut().unwrap().gravity_scale = 0.5;
    game.play("3 right+dash");
    game.world[game.hero].velocity = vec2(-50.0, -100.0);
    game.world.detach(game.world.behavior_of::<Platformer>(game.hero).unwrap());
    game.play("60 -");
    assert!(game.velocity().abs_diff_eq(vec2(-50.0, 350.0), 0.01), "{}", game.velocity());
}

#[test]
fn a_dash_does_not_go_on_after_a_script_has_moved_the_hero() {
    let mut game = game(0.0, 0.0, &[FLOOR], |_| {});
    game.play("2 dash");
    let (controller, _) = game.world.behaviors(game.hero).next().unwrap();
    game.world.suspend(controller);
    game.world.attach(game.hero, Action::to("x", 100.0, 0.5).and(Action::to("y", -50.0, 0.5)));
    assert_eq!(game.play("60 -"), vec2(100.0, -50.0));
    game.world.resume(controller);
    assert_eq!(game.play("60 -"), vec2(100.0, 0.0));
}

#[test]
fn a_behaviour_that_pauses_or_ends_itself_is_told_once_it_has_returned() {
    #[derive(Clone)]
    struct Witness;
    fn note(world: &mut World, letter: char) {
        world.data_mut::<String>().unwrap().push(letter);
    }
    impl Behavior for Witness {
        fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
            let (own, _) = world.behaviors(me).next().unwrap();
            if world.ticks() == 1 {
                world.suspend(own)
            } else {
                _ = world.detach(own)
            }
            note(world, 'u');
        }
        fn on_suspend(&mut self, _: Id, world: &mut World) {
            note(world, 'p');
        }
        fn on_resume(&mut self, _: Id, world: &mut World) {
            note(world, 'r');
        }
        fn on_detach(&mut self, _: Id, world: &mut World) {
            note(world, 'd');
        }
    }
    let mut world = World::new(8, 8);
    world.set_data(String::new());
    let witness = world.attach(Id::WORLD, Witness);
    run(&mut world, 2);
    world.suspend(witness);
    world.resume(witness);
    run(&mut world, 2);
    assert_eq!(world.data::<String>().unwrap(), "uprud");
}
