//! Recording real keys, and the development keys.

use kineo::{App, Color, Id, Picture, World};

use crate::command::Folder;
use crate::fixtures::ink;
use crate::inside::{INSIDE, this_test};
use crate::playing::with_plain_hero;
use crate::screen::{Running, Screen, find};

/// Of the last pass that went another way.
const EARLIER_PATH: Color = Color::hex(0x4dd2ff);
const PATH: Color = Color::hex(0xffd24d);

/// Starts the game, and gives where its hero shows.
fn start(screen: &Screen, folder: &Folder, flags: &str) -> (Running, (u32, u32)) {
    let game = screen.launch(&mut folder.command(&format!("play {flags}")));
    let place = screen.wait_for("the hero", |picture| find(picture, ink('z')));
    screen.xdotool("mousemove 600 300");
    (game, place)
}

fn hero_where(screen: &Screen, what: &str, is_so: impl Fn(u32) -> bool) {
    screen.wait_for(what, |picture| find(picture, ink('z')).filter(|&(x, _)| is_so(x)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn real_keys_and_a_rewind_are_recorded_and_replay_headless_to_the_same_end() {
    for step in ["fixed", "elapsed"] {
        let (screen, (folder, _)) = (Screen::start(), with_plain_hero());
        let flags = format!("--step {step} --record a.replay --trace played.jsonl --screenshot played.png");
        let (mut game, (x, _)) = start(&screen, &folder, &flags);
        screen.xdotool("keydown Left");
        hero_where(&screen, "the hero run", |now| now + 300 < x);
        screen.xdotool("keyup Left keydown F6");
        hero_where(&screen, "time run backward", |now| now + 100 > x);
        screen.xdotool("keyup F6 keydown a key space");
        hero_where(&screen, "the hero run again", |now| now + 200 < x);
        screen.xdotool("keyup a");
        crate::playing::quit_from_the_menu(&screen);
        screen.wait_for_exit(&mut game);

        let outcome = folder.ok("play --headless --replay a.replay --trace again.jsonl --screenshot again.png");
        let end = |name| {
            let trace = std::fs::read_to_string(folder.path(name)).unwrap();
            let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
            ["tick", "x", "y"].map(|key| last[key].as_f64().unwrap())
        };
        assert_eq!((end("again.jsonl"), outcome.stderr.as_str()), (end("played.jsonl"), ""));
        assert!(end("again.jsonl")[1] < 140.0 && folder.picture("again.png") == folder.picture("played.png"));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_marked_stretch_repeats_and_a_saved_setting_parts_its_paths() {
    let (screen, (folder, _)) = (Screen::start(), with_plain_hero());
    folder.write("assets/hero.settings.json", r#"{"jump_height": 20}"#);
    let (_game, (x, _)) = start(&screen, &folder, "");
    screen.xdotool("key Return sleep 0.3 key F7 sleep 0.3 keydown Left keydown space");
    hero_where(&screen, "the hero run", |now| now + 300 < x);
    screen.xdotool("keyup Left keyup space key F7");
    hero_where(&screen, "the stretch begin again", |now| now + 50 > x);
    let top = |picture: &Picture, color| find(picture, color).map(|(_, y)| y);
    screen.wait_for("a whole pass", |it| find(it, ink('z')).filter(|at| at.0 + 280 < x).and(top(it, PATH)));

    folder.write("assets/hero.settings.json", r#"{"jump_height": 44}"#);
    screen.wait_for("a higher arc over the old", |it| {
        top(it, PATH).zip(top(it, EARLIER_PATH)).filter(|(new, old)| new + 80 < *old)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_frames_an_object_only_in_a_pause_or_under_the_overlay() {
    let (screen, (folder, _)) = (Screen::start(), with_plain_hero());
    let (_game, (x, y)) = start(&screen, &folder, "");
    let click = || screen.xdotool(&format!("mousemove {} {} click 1", x + 8, y + 8));
    let wait_for_frame = |is_framed| {
        screen
            .wait_for("the frame change", |picture| ((picture.pixel(x - 2, y - 2) == PATH) == is_framed).then_some(()));
    };
    // Had this first click framed the hero, the second would let it go.
    click();
    screen.xdotool("sleep 0.5 key F2 sleep 0.5");
    click();
    wait_for_frame(true);
    screen.xdotool("mousemove 40 40 click 1");
    wait_for_frame(false);
    click();
    wait_for_frame(true);
    screen.xdotool("key F2");
    wait_for_frame(false);
    screen.xdotool("key F1 sleep 0.5");
    click();
    wait_for_frame(true);
}

/// `.ci/run` runs this in a release build too.
#[test]
#[ignore = "needs Xvfb and xdotool"]
fn development_keys_are_off_in_a_release_build_unless_asked_for() {
    if let Ok(wish) = std::env::var(INSIDE) {
        let app = App::new("Hero", 320, 180);
        let app = wish.parse().map_or(app.clone(), |is_on| app.with_development_aids(is_on));
        let set_up = |world: &mut World| {
            world.view.background = ink('y');
            world.each_step(Id::WORLD, |_, world, _| {
                if world.input.pressed("jump") {
                    world.view.background = ink('z');
                }
            });
            Ok(())
        };
        return app.run(set_up).unwrap();
    }
    for (wish, has_keys) in [("none", cfg!(debug_assertions)), ("true", true), ("false", false)] {
        let screen = Screen::start();
        let _game = screen.launch(this_test().env(INSIDE, wish));
        screen.wait_for("the game", |picture| (picture.pixel(640, 360) == ink('y')).then_some(()));
        screen.xdotool("mousemove 600 300 key F2 sleep 0.3 key space");
        // A pause shows a line of status, and only a game that runs on takes the jump.
        let is_paused = screen.wait_for("the pause or the jump", |picture| match picture.pixel(640, 360) {
            middle if middle == ink('z') => Some(false),
            middle => picture.pixels().iter().any(|&pixel| pixel != middle && pixel != ink('z')).then_some(true),
        });
        assert_eq!(is_paused, has_keys, "{wish}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_replay_closes_by_itself_unless_somebody_goes_back_from_its_end() {
    let (screen, (folder, _)) = (Screen::start(), with_plain_hero());
    folder.write("a.inputs", "30 -; 60 left");
    folder.ok("play --headless --inputs a.inputs --record a.replay");
    screen.wait_for_exit(&mut start(&screen, &folder, "--replay a.replay").0);

    screen.wait_for("the window close", |picture| find(picture, ink('z')).is_none().then_some(()));
    let (mut game, _) = start(&screen, &folder, "--replay a.replay");
    screen.xdotool("key F4 sleep 0.3 key F4");
    hero_where(&screen, "the end", |x| x < 340);
    screen.xdotool("sleep 4 keydown F6");
    hero_where(&screen, "the start again", |x| x > 600);
    screen.xdotool("keyup F6");
    screen.wait_for("it close", |_| (screen.xdotool("key Escape"), game.0.try_wait().unwrap()).1);
}
