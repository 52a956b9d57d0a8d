//! The game's rules, each at a place in its levels where it shows.

use kineo::prelude::*;

use super::{LEVELS, feet, play, playing, shows, title};
use crate::game::foes::foe::{Blow, Foe, strike};
use crate::game::hero::life::Life;
use crate::game::progress::{Phase, progress};

fn foes(world: &World) -> usize {
    world.objects().filter(|it| it.data::<Foe>().is_some()).count()
}

#[test]
fn the_title_waits_and_any_action_starts_the_game_and_its_clock() {
    let mut world = title();
    play(&mut world, "120 -");
    assert_eq!(
        (progress(&world).phase, progress(&world).time, world.music()),
        (Phase::Title, Duration::ZERO, Some("title"))
    );
    let start = feet(&world);
    play(&mut world, "31 right");
    assert_eq!((progress(&world).clock().as_str(), world.music()), ("0:00.50", Some("meadow")));
    assert!(feet(&world).x > start.x + 45.0 && world[world.find("hero").unwrap()].state() == "run");
}

#[test]
fn the_owl_gives_five_coins_once_and_speaks_french() {
    let mut world = playing("meadow", Some((16.0, 16.0)));
    play(&mut world, "5 -; 1 up; 40 menu_skip; 1 down; 1 jump; 90 -");
    assert!(world.frozen && shows(&world, "An owl has no pockets") && progress(&world).coins == 5);
    world.set_language("fr");
    assert!(shows(&world, "Un hibou n'a pas de poches"));
    play(&mut world, "40 menu_skip; 1 down; 1 jump; 90 -");
    assert!(shows(&world, "Tu as 5 pièces") && progress(&world).coins == 5);
    assert_eq!(world.diagnostics(), []);
}

#[test]
fn holding_right_crosses_no_level() {
    for level in LEVELS {
        let mut world = playing(level, None);
        play(&mut world, "900 right");
        assert!(world.current_level().unwrap().name() == level && feet(&world).x < 600.0, "{level}");
    }
}

#[test]
fn a_pause_stops_the_game_and_its_clock_and_sets_the_volume() {
    let mut world = playing("meadow", None);
    play(&mut world, "10 right+jump; 1 pause");
    let before = (feet(&world), progress(&world).time);
    play(&mut world, "1 down; 1 -; 1 down; 1 jump; 1 down; 1 left; 1 pause; 30 -");
    assert_eq!(((feet(&world), progress(&world).time), world.audio.music_volume), (before, 0.9));
    play(&mut world, "1 pause; 2 -");
    assert_ne!(feet(&world), before.0);
}

#[test]
fn a_fall_is_back_at_the_last_flag_within_a_second_and_coins_stay_taken() {
    let mut world = playing("meadow", Some((78.0, 10.0)));
    let coins = |world: &World| world.objects().filter(|it| it.state() == "coin").count();
    let all = coins(&world);
    play(&mut world, "68 right; 40 right+jump");
    while progress(&world).falls == 0 {
        play(&mut world, "1 left");
    }
    play(&mut world, "50 -");
    let taken = progress(&world).coins as usize;
    assert_eq!((feet(&world), progress(&world).hearts, coins(&world)), (vec2(80.5, 11.0) * 16.0, 3, all - taken));
    assert!(taken > 0);
}

#[test]
fn the_sword_slays_a_slime_after_a_hit_stop() {
    let mut world = playing("meadow", Some((50.0, 13.0)));
    let before = foes(&world);
    play(&mut world, "1 attack; 89 -");
    assert_eq!((foes(&world), progress(&world).foes, progress(&world).hearts), (before - 1, 1, 3));
    assert_eq!((world.time().as_secs_f32() * 60.0).round(), 85.0);
}

#[test]
fn a_touch_of_a_saw_costs_one_heart_and_no_more_while_the_hero_blinks() {
    let mut world = playing("castle", Some((55.0, 12.0)));
    play(&mut world, "70 -");
    assert_eq!(progress(&world).hearts, 2);
}

#[test]
fn a_boar_winds_up_before_it_charges() {
    let mut world = playing("meadow", Some((64.0, 15.0)));
    let boar = world.objects().find(|it| it.has_state("charge")).unwrap().id();
    play(&mut world, "30 -");
    assert_eq!((world[boar].state(), world[boar].velocity.x), ("windup", 0.0));
    play(&mut world, "25 -");
    assert!(world[boar].state() == "charge" && world[boar].velocity.x < -150.0);
}

#[test]
fn the_king_can_be_hurt_only_while_he_is_dizzy() {
    let mut world = playing("castle", Some((150.0, 12.0)));
    let hero = world.find("hero").unwrap();
    let king = world.objects().find(|it| it.has_state("dizzy")).unwrap().id();
    world.detach(world.behavior_of::<Life>(hero).unwrap());
    let mut states = std::collections::BTreeSet::new();
    for _ in 0..900 {
        play(&mut world, "1 -");
        states.insert((world[king].state().to_owned(), strike(&mut world.clone(), king, hero) == Blow::Landed));
    }
    let open: Vec<_> = states.iter().filter(|it| it.1).map(|it| it.0.as_str()).collect();
    assert!(
        open == ["dizzy"] && ["swing", "spit"].iter().all(|attack| states.iter().any(|it| it.0 == *attack)),
        "{states:?}"
    );
}

#[test]
fn the_bars_fall_behind_the_hero_as_the_duel_begins() {
    let mut world = playing("castle", Some((140.0, 12.0)));
    play(&mut world, "75 right; 90 left");
    assert_eq!((world.music(), feet(&world).x), (Some("boss"), 142.0 * 16.0 + 6.0));
}
