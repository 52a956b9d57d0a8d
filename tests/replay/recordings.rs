//! `--record`, `--replay` and `App::play_back`.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use kineo::prelude::*;

use crate::{Game, set_up};

const SCRIPT: &str = "40 right; 20 right+jump; 1 dash; 59 left";

impl Game {
    /// Plays two seconds into `a.replay`, and gives the world at their end.
    fn record(&self, flags: &str, set_up: impl FnMut(&mut World) -> kineo::Result) -> World {
        fs::write(self.path("a.inputs"), SCRIPT).unwrap();
        let flags = ["--record".to_owned(), self.path("a.replay")]
            .into_iter()
            .chain(flags.split_whitespace().map(String::from));
        self.app().with_flags_from(flags).unwrap().play_back(self.path("a.inputs"), set_up).unwrap()
    }

    fn replay(&self, bytes: &[u8]) -> kineo::Result<World> {
        fs::write(self.path("b.replay"), bytes).unwrap();
        self.app().play_back(self.path("b.replay"), set_up)
    }

    fn recording(&self) -> Vec<u8> {
        fs::read(self.path("a.replay")).unwrap()
    }
}

fn messages(diagnostics: &[kineo::Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(kineo::Diagnostic::message).collect()
}

#[test]
fn a_replay_ends_as_its_recording_did_in_both_step_modes_at_any_rate() {
    let (game, mut ends) = (Game::new(), Vec::new());
    for flags in ["--step fixed", "--step fixed --hz 144", "--step elapsed --hz 47", "--step elapsed --hz 240"] {
        let (played, replayed) = (game.record(flags, set_up), game.replay(&game.recording()).unwrap());
        assert_eq!((replayed.state_hash(), replayed.ticks()), (played.state_hash(), played.ticks()), "{flags}");
        assert_eq!((replayed.screenshot(), replayed.diagnostics()), (played.screenshot(), vec![]));
        assert!(game.recording().len() < 240 + 3 * played.ticks() as usize, "{}", game.recording().len());
        ends.push(played.state_hash());
    }
    assert!(ends[0] == ends[1] && ends[1] != ends[2] && ends[2] != ends[3]);
}

#[test]
fn seeds_from_outside_the_game_are_replayed() {
    let seeded = |seed: u64| {
        move |world: &mut World| {
            world.set_seed(seed);
            world.attach(Id::WORLD, Action::call(move |_, world| world.set_seed(seed * 3)).after(1.0));
            set_up(world)
        }
    };
    let game = Game::new();
    let (other, played) = (game.record("", seeded(5)), game.record("", seeded(7)));
    let replayed = game.app().play_back(game.path("a.replay"), seeded(5)).unwrap();
    assert!(replayed.state_hash() == played.state_hash() && other.state_hash() != played.state_hash());
}

#[test]
fn a_changed_file_warns_and_a_divergence_names_its_first_tick() {
    let game = Game::new();
    game.record("", set_up);
    game.set_jump_height(29);
    let error = game.replay(&game.recording()).err().unwrap();
    let expected =
        ["`hero.json` has changed since this was recorded", "the replay differs from the recording from tick 41 on"];
    assert_eq!(messages(error.diagnostics()), expected);

    let error = game.app().play_back(game.path("a.replay"), |_| Ok(())).err().unwrap();
    assert_eq!(messages(error.diagnostics()), ["the replay differs from the recording before its first tick"]);
}

#[test]
fn a_recording_that_is_cut_anywhere_plays_up_to_the_cut() {
    let game = Game::new();
    game.record("", set_up);
    let (whole, mut lengths) = (game.recording(), Vec::new());
    for cut in (0..whole.len()).step_by(5) {
        match game.replay(&whole[..cut]) {
            Ok(world) => {
                let warning = format!("the recording was cut short, so it plays up to tick {}", world.ticks());
                assert_eq!(messages(&world.diagnostics()), [warning]);
                lengths.push(world.ticks());
            }
            Err(error) => assert!(lengths.is_empty() && error.to_string().contains("b.replay"), "{cut}: {error}"),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 30, 60, 90, 120]);
    let zeroed = [&whole[..whole.len() - 20], &[0; 4096]].concat();
    assert_eq!(game.replay(&zeroed).unwrap().ticks(), 90);
}

#[test]
fn a_panic_leaves_the_tick_that_caused_it() {
    let game = Game::new();
    let faulty = |world: &mut World| {
        world.each_step(Id::WORLD, |_, world, _| assert!(!world.input.pressed("dash")));
        set_up(world)
    };
    assert!(catch_unwind(AssertUnwindSafe(|| game.record("", faulty))).is_err());
    let world = game.replay(&game.recording()).unwrap();
    assert!(world.ticks() == 61 && world.input.pressed("dash"));
}

#[test]
fn any_changed_byte_is_refused_by_name() {
    let game = Game::new();
    game.record("", set_up);
    let whole = game.recording();
    for at in 0..=whole.len() {
        let mut damaged = whole.clone();
        match damaged.get_mut(at) {
            Some(byte) => *byte ^= 1 << (at % 8),
            None => damaged.push(7),
        }
        let error = game.replay(&damaged).err().unwrap_or_else(|| panic!("byte {at}")).to_string();
        let cause =
            ["not a recording", "is version", "is damaged after tick"][usize::from(at >= 8) + usize::from(at >= 9)];
        assert!(error.contains("b.replay") && error.contains(cause), "byte {at}: {error}");
    }
}

#[test]
fn a_recording_never_writes_over_another_kind_of_file() {
    let game = Game::new();
    let app = game.app().with_flags_from(["--headless", "--record", &game.path("hero.json")]).unwrap();
    assert!(app.run(set_up).unwrap_err().to_string().contains("not a recording"));
    assert_eq!(fs::read_to_string(game.path("hero.json")).unwrap(), r#"{"jump_height": 28}"#);
    let both = game.app().with_flags_from(["--record", "a", "--replay", "a"]).unwrap_err();
    assert_eq!(messages(both.diagnostics()), ["`--replay` cannot go with `--record`"]);
}

#[test]
fn a_script_in_a_test_fails_with_its_own_mistakes_and_the_games() {
    let mut world = Game::new().world();
    assert!(world.play_inputs("5 right; 3 jmup").unwrap_err().to_string().contains("did you mean `jump`?"));
    world.each_step(Id::WORLD, |_, world, _| _ = world.input.held("fly"));
    assert!(world.play_inputs("2 -").unwrap_err().to_string().contains("`fly`"));
}

#[test]
fn a_replay_is_a_rerun_from_its_set_up_to_its_last_tick() {
    let game = Game::new();
    let save = game.path("save");
    let saving = move |world: &mut World| {
        let path = save.clone();
        let save = move |world: &World| {
            if !world.is_rerun() {
                fs::write(&path, world.ticks().to_string()).unwrap();
            }
        };
        save(world);
        world.each_step(Id::WORLD, move |_, world, _| save(world));
        set_up(world)
    };
    game.record("", saving.clone());
    assert!(fs::read_to_string(game.path("save")).unwrap().parse::<u32>().unwrap() > 100);
    fs::write(game.path("save"), "later").unwrap();
    let world = game.app().play_back(game.path("a.replay"), saving.clone()).unwrap();
    game.app().with_flags_from(["--headless", "--replay", &game.path("a.replay")]).unwrap().run(saving).unwrap();
    assert_eq!((fs::read_to_string(game.path("save")).unwrap().as_str(), world.is_rerun()), ("later", false));
}

#[test]
fn a_replay_that_differs_because_a_file_was_saved_while_recording_says_so() {
    let game = Game::new();
    let path = game.path("hero.json");
    game.record("", |world| {
        let path = path.clone();
        let edit = Action::call(move |_, world| {
            fs::write(&path, r#"{"jump_height": 60}"#).unwrap();
            world.reload();
        });
        world.attach(Id::WORLD, edit.after(1.5));
        set_up(world)
    });
    let error = game.replay(&game.recording()).err().unwrap();
    let [warning, difference] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(warning.message(), "`hero.json` was saved while this was being recorded");
    assert!(difference.help().unwrap().contains("more than one version of `hero.json`"), "{error}");
}
