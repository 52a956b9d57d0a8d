//! Finding sheets by name, and taking up new versions of them.

use std::fs;

use kineo::DrawList;
use kineo::prelude::*;

use crate::fixtures::{self, errors, letters, png};
use crate::ms;

const HERO: &str = r#"{"grid": {"width": 1, "height": 1}, "animations": [
    {"name": "idle", "frames": [0]}, {"name": "run", "frames": [1, {"cell": 2, "events": ["step"]}]}]}"#;

/// A world with a hero 100 ms into `run`, and the folder that its files are in.
struct Game {
    folder: tempfile::TempDir,
    world: World,
    hero: Id,
}

impl Game {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("sprites")).unwrap();
        let world = World::new(1, 1).with_assets(Assets::in_folder(folder.path()));
        let mut game = Self { folder, world, hero: Id::WORLD };
        game.save("hero.json", HERO);
        game.save("hero.png", png("abc"));
        game.hero = game.world.spawn(GameObject2D::new(game.world.sheet("hero").unwrap()).at(0.5, 1.0).playing("run"));
        game.world.step(&Tick::new(ms(100)));
        game
    }

    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join("sprites").join(name), bytes).unwrap();
    }

    /// How many sheets were swapped, what shows, and how many are broken.
    fn reload(&mut self) -> (usize, String, usize) {
        (self.world.reload(), letters(&self.world.screenshot()), self.world.assets().failures().len())
    }
}

#[test]
fn an_object_keeps_its_state_by_name_and_its_progress_and_no_event_fires_again() {
    let mut game = Game::new();
    game.save("hero.json", HERO.replace(r#"{"name": "idle""#, r#"{"name": "new", "frames": [0]}, {"name": "idle""#));
    game.save("hero.png", png("xyz"));
    assert_eq!(game.reload(), (1, "z".into(), 0));
    game.world.step(&Tick::new(ms(10)));
    let hero = &game.world[game.hero];
    assert_eq!((hero.state(), hero.playhead().unwrap().elapsed(), hero.has_state("new")), ("run", ms(110), true));
    assert_eq!(game.world.events(), []);
}

#[test]
fn a_file_saved_empty_then_half_then_whole_keeps_the_old_art_and_swaps_once() {
    let (mut game, new) = (Game::new(), png("xyz"));
    for part in [0, new.len() / 2] {
        game.save("hero.png", &new[..part]);
        assert_eq!(game.reload(), (0, "c".into(), 1));
    }
    game.save("hero.png", &new);
    assert_eq!([game.reload(), game.reload()], [(1, "z".into(), 0), (0, "z".into(), 0)]);
}

#[test]
fn a_save_that_changes_nothing_and_a_new_neighbour_swap_nothing() {
    let mut game = Game::new();
    game.save("hero.json", HERO);
    game.save("other.png", png("a"));
    assert_eq!(game.reload(), (0, "c".into(), 0));
}

#[test]
fn a_new_sidecar_takes_over_and_removing_it_gives_way_again() {
    let mut game = Game::new();
    game.save("hero.kineo.json", r#"{"source": "hero.json", "boxes": [{"name": "hurt", "fit": "opaque"}]}"#);
    assert_eq!((game.world.reload(), game.world[game.hero].boxes().count()), (1, 1));
    fs::remove_file(game.folder.path().join("sprites/hero.kineo.json")).unwrap();
    assert_eq!((game.world.reload(), game.world[game.hero].boxes().count()), (1, 0));
}

#[test]
fn a_state_that_is_gone_falls_back_to_idle() {
    let mut game = Game::new();
    game.save("hero.json", HERO.replace("run", "dash"));
    assert_eq!((game.reload(), game.world[game.hero].state()), ((1, "a".into(), 0), "idle"));
}

#[test]
fn borrowed_states_old_handles_and_snapshots_all_get_the_new_art() {
    let mut game = Game::new();
    let (old, mut snapshot) = (game.world.sheet("hero").unwrap(), game.world.clone());
    let borrower = game.world.spawn(GameObject2D::empty().with_state("walk", old.animation("run").unwrap()));
    game.save("hero.png", png("xyz"));
    game.world.reload();
    let late = game.world.spawn(GameObject2D::new(&old));
    let shown = [borrower, late].map(|id| letters(&game.world[id].frame().unwrap().picture()));
    assert_eq!((shown, game.world[borrower].state()), (["y".into(), "x".into()], "walk"));
    assert_eq!((snapshot.reload(), letters(&snapshot.screenshot())), (1, "z".into()));
}

#[test]
fn a_thousand_reloads_show_each_version_in_one_draw_call() {
    let (mut game, mut list) = (Game::new(), DrawList::new());
    for letter in ('d'..='z').cycle().take(1000) {
        game.save("hero.png", png(&format!("ab{letter}")));
        game.world.reload();
        list.build(&game.world, 1.0);
        assert_eq!((letters(&list.to_picture()), list.draw_calls()), (letter.to_string(), 1));
    }
}

#[test]
fn a_sheet_that_is_broken_at_first_loads_once_it_is_mended() {
    let game = Game::new();
    game.save("bat.json", "{");
    assert!(errors(game.world.sheet("bat"))[0].contains("bat.json:1:2: the JSON stops before its end"));
    game.save("bat.json", r#"{"image": "hero.png"}"#);
    assert_eq!(fixtures::pictures(game.world.sheet("bat").unwrap().frames()), ["abc"]);
}

#[test]
fn a_mistyped_sheet_name_gets_the_nearest_one() {
    assert_eq!(
        errors(Game::new().world.sheet("hreo")),
        ["there is no sheet `hreo` in `sprites` (did you mean `hero`?)"]
    );
}

#[test]
fn files_on_disk_replace_built_in_ones_whatever_their_ending() {
    let game = Game::new();
    let built_in = Assets::in_folder(game.folder.path())
        .with_file("sprites/bat.json", br#"{"grid": {"width": 1, "height": 1}}"#)
        .with_file("sprites/bat.png", png("ab"));
    let shown = || fixtures::pictures(built_in.clone().with_file("unused", b"").sheet("bat").unwrap().frames());
    assert_eq!(shown(), ["a", "b"]);
    game.save("bat.png", png("xy"));
    assert_eq!(shown(), ["xy"]);
    game.save("bat.xml", r#"<sheet><grid width="1" height="1"/></sheet>"#);
    assert_eq!(shown(), ["x", "y"]);
}

/// The frame events and the finishes of the next second.
fn heard(world: &mut World) -> Vec<String> {
    let mut heard = Vec::new();
    for _ in 0..100 {
        world.step(&Tick::new(ms(10)));
        heard.extend(world.events().iter().filter_map(|event| match event {
            Event::Frame { name, .. } => Some(name.to_string()),
            Event::Finished { state, .. } => Some(format!("end of {state}")),
            _ => None,
        }));
    }
    heard
}

#[test]
fn a_state_that_vanishes_returns_where_it_was_unless_the_game_has_played_another() {
    let mut game = Game::new();
    let other = game.world.spawn(game.world[game.hero].clone());
    for name in ["dash", "walk"] {
        game.save("hero.json", HERO.replace("run", name));
        game.world.reload();
        game.world.step(&Tick::new(ms(30)));
    }
    game.world[other].play("idle");
    game.save("hero.json", HERO);
    game.world.reload();
    let hero = game.world[game.hero].playhead().unwrap();
    assert_eq!((hero.state(), hero.elapsed(), game.world[other].state()), ("run", ms(100), "idle"));
    game.world.step(&Tick::new(ms(10)));
    assert_eq!(game.world.events(), []);
}

#[test]
fn a_finished_animation_does_not_finish_again() {
    let once = HERO.replace(r#""run","#, r#""run", "repeat": 1, "next": "idle","#);
    let mut game = Game::new();
    game.save("hero.json", &once);
    game.world.reload();
    let sheet = game.world.sheet("hero").unwrap();
    let borrower = game.world.spawn(GameObject2D::empty().with_state("die", sheet.animation("run").unwrap()));
    let stopped_loop = game.world.spawn(GameObject2D::new(&sheet));
    game.world[stopped_loop].playhead_mut().unwrap().finish();
    assert_eq!(heard(&mut game.world), ["end of idle", "end of run", "step", "end of die"]);
    for fps in [2, 30] {
        game.save("hero.json", once.replace(r#""repeat""#, &format!(r#""fps": {fps}, "repeat""#)));
        assert_eq!((game.world.reload(), heard(&mut game.world)), (1, vec![]));
        assert!(game.world[borrower].is_finished() && game.world[stopped_loop].is_finished());
    }
}

#[test]
fn new_durations_neither_repeat_nor_skip_an_event_of_an_animation_that_ends() {
    let timed = |fps: u32| HERO.replace(r#""run","#, &format!(r#""run", "repeat": 1, "fps": {fps},"#));
    // At 150 ms the event has fired at 10 frames a second, and is yet to come at 5.
    for (before, after, wanted) in
        [(10, 4, &["end of run"][..]), (5, 50, &["step", "end of run"]), (5, 10, &["step", "end of run"])]
    {
        let mut game = Game::new();
        game.save("hero.json", timed(before));
        game.world.reload();
        game.world[game.hero].playhead_mut().unwrap().seek(ms(150));
        game.save("hero.json", timed(after));
        game.world.reload();
        assert_eq!(heard(&mut game.world), wanted, "from {before} to {after}");
    }
}

#[test]
fn an_emitter_keeps_its_particles_and_does_not_burst_again_while_its_file_changes_vanishes_and_returns() {
    let mut game = Game::new();
    game.save("sparks.json", r#"{"burst": 3, "lifetime": [9, 9]}"#);
    let settings = game.world.settings::<Particles>("sprites/sparks.json").unwrap();
    let sparks = game.world.spawn(GameObject2D::emitter(settings));
    for text in [Some(r#"{"burst": 3, "lifetime": [8, 8]}"#), None, Some(r#"{"burst": 3, "lifetime": [7, 7]}"#)] {
        game.world.step(&Tick::hz(60));
        match text {
            Some(text) => game.save("sparks.json", text),
            None => fs::remove_file(game.folder.path().join("sprites/sparks.json")).unwrap(),
        }
        game.world.reload();
        game.world.step(&Tick::hz(60));
        let failures = game.world.assets().failures().len();
        assert_eq!((game.world[sparks].particles().len(), failures), (3, usize::from(text.is_none())));
    }
}
