//! What the game keeps between runs, in real folders.

use std::fs;
use std::path::Path;

use kineo::prelude::*;

use super::{feet, play, playing, shows};
use crate::game::progress::{Phase, progress};
use crate::game::{self, HEIGHT, TITLE, WIDTH, saves};

/// Runs the game with the saves in that folder.
fn run(folder: &Path, script: &str) -> World {
    let assets = game::assets().with_file("test.inputs", script.as_bytes().to_vec());
    let app = game::app(TITLE, (WIDTH, HEIGHT)).with_assets(assets).with_flags_from([Path::new("--saves"), folder]);
    let set_up = |world: &mut World| game::build(world, &world.sheet("hero")?);
    app.unwrap().play_back("test.inputs", set_up).unwrap()
}

const WINNING_RUN: &str = include_str!("../../../../../assets/playthrough.inputs");

fn into_the_cave() -> String {
    format!("{}\n60 -", WINNING_RUN.split("# cave").next().unwrap())
}

#[test]
fn the_title_offers_to_continue_in_the_level_that_was_reached_or_to_start_again() {
    let folder = tempfile::tempdir().unwrap();
    let left = progress(&run(folder.path(), &into_the_cave())).clone();
    assert!(left.level == "cave" && left.coins > 0, "{left:?}");
    assert!(shows(&run(folder.path(), "5 -"), "Continue: "));

    let world = run(folder.path(), "5 -; 1 jump; 40 -");
    let resumed = progress(&world);
    assert_eq!(
        (resumed.phase, world.current_level().unwrap().name(), resumed.coins),
        (Phase::Playing, "cave", left.coins)
    );
    assert!(!shows(&world, "New game"));

    let start = feet(&run(folder.path(), "30 right"));
    let world = run(folder.path(), "1 down; 1 jump; 30 right");
    assert_eq!((progress(&world).phase, progress(&world).level.as_str()), (Phase::Playing, "meadow"));
    assert!(feet(&world).x > start.x + 30.0);
}

#[test]
fn a_win_keeps_the_best_time_and_leaves_nothing_to_continue() {
    let folder = tempfile::tempdir().unwrap();
    let won = progress(&run(folder.path(), WINNING_RUN)).clone();
    assert_eq!(won.phase, Phase::Won);
    let mut world = run(folder.path(), "1 -");
    assert!(shows(&world, &format!("Best time {}", won.clock())) && !shows(&world, "Continue"));

    for (time, best) in [(won.time * 2, won.time), (won.time / 2, won.time / 2)] {
        game::progress::progress_mut(&mut world).time = time;
        saves::record_win(&mut world);
        assert_eq!(saves::best_time(&mut world), Some(best));
    }
}

#[test]
fn options_last_and_the_game_starts_and_wins_when_every_save_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &format!("{}; 1 pause; 1 down; 1 -; 1 down; 1 jump; 1 down; 1 left; 1 -", into_the_cave()));
    assert_eq!(run(folder.path(), "1 -").audio.music_volume, 0.9);

    for file in fs::read_dir(folder.path()).unwrap() {
        fs::write(file.unwrap().path(), b"{\"kineo_save\": 1, \"ver\0\0\0").unwrap();
    }
    let world = run(folder.path(), "5 -");
    assert!(shows(&world, "A save could not be read") && world.audio.music_volume == 1.0);
    assert_eq!(progress(&run(folder.path(), WINNING_RUN)).phase, Phase::Won);
}

#[test]
fn losing_the_focus_pauses_and_saves() {
    let mut world = playing("meadow", None);
    play(&mut world, "30 right");
    world.step(&Tick::hz(60).with_focus(false));
    let time = progress(&world).time;
    assert!(world.frozen);
    assert_eq!(saves::load_progress(&mut world).map(|(saved, _)| saved.time), Some(time));
}

#[test]
fn the_menu_rebinds_jump_and_says_that_the_key_has_another_use() {
    let mut world = playing("meadow", None);
    play(&mut world, "1 pause; 1 up; 1 -; 1 up; 1 jump; 1 up; 1 -; 1 up; 1 -; 1 up; 1 jump");
    play(&mut world, &("1 down; 1 -; ".repeat(4) + "1 jump; 1 -"));
    assert!(shows(&world, "Press a button"));
    world.step(&Tick::hz(60).tapping_button(Key::C));
    assert!(shows(&world, "C (also Dash)") && world.input.prompt("jump").unwrap() == "C");
}
