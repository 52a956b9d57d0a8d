//! The animations that the controller picks.

use kineo::prelude::*;

use crate::{fixtures, level, play};

/// A hero beside a wall and a ladder, whose sheet has those states. One that starts with `attack` lasts 300 ms.
fn game(states: &str, settings: PlatformerSettings) -> (World, Id) {
    let animation = |name: &str| {
        let end = if name.starts_with("attack") { r#", "repeat": 1"# } else { "" };
        format!(r#"{{"name": "{name}", "frames": [0, 0, 0]{end}}}"#)
    };
    let animations: Vec<_> = states.split(' ').map(animation).collect();
    let descriptor = format!(r#"{{"grid": {{"width": 1, "height": 1}}, "animations": [{}]}}"#, animations.join(","));
    let (mut world, _) = level(&format!("{}{}", "#H............ ".repeat(12), "#".repeat(14)));
    let hero =
        GameObject2D::new(fixtures::sheet(&descriptor, "a").unwrap()).at(30.0, 96.0).with_body(Body::new(8.0, 11.0));
    let hero = world.spawn(hero);
    world.attach(hero, Platformer::new(settings));
    (world, hero)
}

/// The states of a standing, running, rising, wall-sliding, falling, climbing and dashing hero.
fn tour(states: &str, settings: PlatformerSettings) -> String {
    let (mut world, hero) = game(states, settings);
    let lines = ["2 -", "5 left", "5 left+jump", "22 left+jump", "2 -", "9 up", "2 right+dash"];
    let seen = lines.map(|line| (play(&mut world, line), world[hero].state().to_owned()).1);
    assert_eq!(world.diagnostics(), []);
    seen.join(" ")
}

#[test]
fn each_move_has_its_state() {
    let all = "idle run jump wall fall climb dash";
    assert_eq!(tour(all, PlatformerSettings::default()), all);
}

#[test]
fn missing_states_fall_back_and_other_names_are_recognised() {
    for (states, expected) in [
        ("idle run jump", "idle run jump jump jump run run"),
        (
            "HeroStand hero_walking stairs",
            "HeroStand hero_walking hero_walking HeroStand hero_walking hero_walking hero_walking",
        ),
        ("blob other", "blob blob blob blob blob blob blob"),
    ] {
        assert_eq!(tour(states, PlatformerSettings::default()), expected);
    }
}

#[test]
fn the_settings_can_name_a_state() {
    let mut settings = PlatformerSettings::default();
    settings.states.run = "gallop".into();
    assert!(tour("idle run gallop", settings).starts_with("idle gallop"));
}

#[test]
fn an_attack_plays_over_running_keeps_its_facing_and_hands_back_at_once() {
    let (mut world, hero) = game("idle run attack", PlatformerSettings::default());
    play(&mut world, "20 right");
    world[hero].play("attack");
    play(&mut world, "17 left");
    assert_eq!((world[hero].state(), world[hero].flip_x, world[hero].velocity.x), ("attack", false, -90.0));
    play(&mut world, "1 left");
    assert_eq!(world[hero].state(), "run");
    play(&mut world, "1 left");
    assert!(world[hero].flip_x);
}

#[test]
fn the_climb_holds_still_while_the_hero_does() {
    let (mut world, hero) = game("idle climb", PlatformerSettings::default());
    let mut elapsed = |line| (play(&mut world, line), world[hero].playhead().unwrap().elapsed().as_millis()).1;
    // The first tick of the climb shows its first frame, and spends none of its time.
    assert_eq!(["30 left, 7 up", "30 -", "6 up"].map(&mut elapsed), [100, 100, 200]);
}

#[test]
fn a_name_of_another_move_does_not_win_by_one_shared_word() {
    for (states, expected) in [
        ("idle walk wall-run wall-slide roll dash-attack", "idle walk walk wall-slide walk walk roll"),
        (
            "idle Walking WallRun wallslide wall_jump air-dash",
            "idle Walking Walking wallslide Walking Walking air-dash",
        ),
        (
            "crouch_idle stand run_shoot run_loop jump_kick jump_up jump_fall wall_climb roll dash-lunge",
            "stand run_loop jump_up jump_fall jump_fall wall_climb roll",
        ),
        (
            "Wall_Bot_idle Wall_Bot_run",
            "Wall_Bot_idle Wall_Bot_run Wall_Bot_run Wall_Bot_idle Wall_Bot_run Wall_Bot_run Wall_Bot_run",
        ),
    ] {
        assert_eq!(tour(states, PlatformerSettings::default()), expected);
    }
}

#[test]
fn a_state_that_the_game_plays_runs_on_whatever_its_name_until_the_game_plays_idle() {
    for state in ["roll", "jump", "wall", "dance"] {
        let (mut world, hero) = game("idle run roll jump wall dance", PlatformerSettings::default());
        play(&mut world, "2 -");
        world[hero].play(state);
        play(&mut world, "5 -, 10 right");
        assert_eq!((world[hero].state(), world[hero].playhead().unwrap().index()), (state, 2));
        world[hero].play("idle");
        play(&mut world, "1 right");
        assert_eq!(world[hero].state(), "run");
    }
}

#[test]
fn a_state_that_the_sheet_gains_replaces_its_stand_in_at_once() {
    let (mut world, hero) = game("idle other", PlatformerSettings::default());
    play(&mut world, "5 right");
    let playhead = world[hero].playhead_mut().unwrap();
    playhead.add_state("run", playhead.sprite());
    play(&mut world, "1 right");
    assert_eq!(world[hero].state(), "run");
}

#[test]
fn an_animation_held_still_on_a_ladder_goes_on_when_the_controller_is_paused_or_detached() {
    for stop in [World::suspend, |world: &mut World, controller| _ = world.detach(controller)] {
        let (mut world, hero) = game("idle climb", PlatformerSettings::default());
        play(&mut world, "30 left, 6 up, 2 -");
        let (controller, _) = world.behaviors(hero).next().unwrap();
        stop(&mut world, controller);
        assert_eq!(world[hero].playhead().unwrap().rate(), 1.0);
    }
}

#[test]
fn an_attack_never_stands_in_for_a_jump() {
    assert!(tour("idle run air_attack fall", PlatformerSettings::default()).starts_with("idle run fall"));
}

#[test]
fn the_hero_looks_the_way_it_runs_whichever_way_its_art_does() {
    for (states, run, flips) in [
        ("idle runRight", "runRight", [true, false]),
        ("idle_left walk_left", "walk_left", [false, true]),
        ("idle walk_left", "walk_left", [false, true]),
    ] {
        let (mut world, hero) = game(states, PlatformerSettings::default());
        for ((line, facing), flip) in [("5 left", -1.0), ("9 right", 1.0)].into_iter().zip(flips) {
            play(&mut world, line);
            assert_eq!((world[hero].state(), world[hero].flip_x), (run, flip), "{states}");
            play(&mut world, "9 -");
            assert_eq!(world[hero].facing(), facing, "{states}");
        }
    }
}

#[test]
fn unnamed_rows_are_for_standing_and_running_by_a_guess_that_is_said_once() {
    let (mut world, hero) = game("row_0 row_1 row_2", PlatformerSettings::default());
    let seen = ["2 -", "5 right"].map(|line| (play(&mut world, line), world[hero].state().to_owned()).1);
    assert_eq!(seen, ["row_0", "row_1"]);
    assert!(matches!(&world.diagnostics()[..], [only] if only.message().contains("by a guess it stands in `row_0`")));
}

#[test]
fn a_blow_in_art_with_no_timing_plays_to_its_end_and_then_hands_back() {
    let (mut world, hero) = game("idle run Slash1", PlatformerSettings::default());
    play(&mut world, "5 right");
    world[hero].play("Slash1");
    play(&mut world, "17 right");
    assert_eq!(world[hero].state(), "Slash1");
    play(&mut world, "2 right");
    assert_eq!(world[hero].state(), "run");
}

#[test]
fn a_move_that_is_drawn_for_both_sides_plays_each_side_unmirrored() {
    for (states, [run_left, idle_left, run_right]) in [
        ("idle_left idle_right walk_left walk_right", ["walk_left", "idle_left", "walk_right"]),
        ("idle idleLeft run runLeft", ["runLeft", "idleLeft", "run"]),
        ("idle_L idle_R run_L run_R", ["run_L", "idle_L", "run_R"]),
    ] {
        let (mut world, hero) = game(states, PlatformerSettings::default());
        for (line, state, facing) in [("5 left", run_left, -1.0), ("9 -", idle_left, -1.0), ("5 right", run_right, 1.0)]
        {
            play(&mut world, line);
            assert_eq!((world[hero].state(), world[hero].flip_x, world[hero].facing()), (state, false, facing));
        }
    }
}

#[test]
fn a_turn_goes_on_from_the_same_time_in_the_other_sides_animation() {
    let (mut world, hero) = game("idle run_left run_right", PlatformerSettings::default());
    play(&mut world, "9 right, 1 left");
    assert_eq!((world[hero].state(), world[hero].playhead().unwrap().index()), ("run_left", 1));
}

#[test]
fn an_attack_that_is_drawn_for_one_side_has_its_box_on_the_side_that_the_hero_faces() {
    let descriptor = r#"{"grid": {"width": 2, "height": 1}, "animations": [
        {"name": "idle_right", "frames": [0]}, {"name": "idle_left", "frames": [0]}, {"name": "attack", "repeat": 1,
        "frames": [0], "boxes": [{"name": "sword", "x": 3, "y": 0, "width": 2, "height": 1}]}]}"#;
    let attacks: [fn(&mut World, Id); 2] =
        [|world, hero| world[hero].play("attack"), |world, hero| _ = world.attach(hero, Action::play("attack"))];
    for attack in attacks {
        let (mut world, _) = level("........ ########");
        let hero = GameObject2D::new(fixtures::sheet(descriptor, "aa").unwrap()).with_body(Body::new(2.0, 2.0));
        let hero = world.spawn(hero.at(30.0, 8.0));
        world.attach(hero, Platformer::default());
        play(&mut world, "3 left, 9 -");
        attack(&mut world, hero);
        play(&mut world, "1 -");
        assert!(world[hero].find_box("sword").unwrap().max().x < world[hero].position.x);
        play(&mut world, "9 -");
        assert_eq!((world[hero].state(), world[hero].flip_x), ("idle_left", false));
    }
}

#[test]
fn playing_either_side_of_the_idle_state_hands_the_animation_back() {
    let (mut world, hero) = game("idle_left idle_right run wave", PlatformerSettings::default());
    play(&mut world, "3 left");
    world[hero].play("wave");
    play(&mut world, "3 left");
    world[hero].play("idle_left");
    play(&mut world, "1 left");
    assert_eq!(world[hero].state(), "run");
}
