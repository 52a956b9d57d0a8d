//! Input scripts and recordings, in a game with no physics that only notes what each tick brings.
//!
//! Each version's `run.replay` has every kind of entry of that version in `docs/workbench.md`, with hashes that are not
//! compared. That of version 2 has three entries of unknown kinds. They hold one run, at a fixed 50 Hz from the seed 7:
//!
//! | Ticks | What they hold |
//! | --- | --- |
//! | 1 to 3 | `right`; then `jump` too, and a pointer |
//! | One that a rewind undid | `left` |
//! | 4 | A tap of `dash`, and the seed 11 |
//! | 5 | A new length, of 5 ms |
//! | 6 to 134 | Each button of [`BUTTONS`] |
//! | The last | `down`, with no digest, as after a panic |

use std::sync::{Arc, Mutex};

use kineo::prelude::*;
use kineo::{Button, Input};

use crate::fixtures::errors;
use crate::{assert_is_too_new, changed, sample, sample_of, samples};

macro_rules! buttons {
    ($($kind:ident($type:ident): $($name:ident)*;)*) => { &[$($(Button::$kind($type::$name),)*)*] };
}

/// A recording spells these by their names in the code, so one that is renamed must still be read by its old name.
const BUTTONS: &[Button] = buttons! {
    Key(Key): A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left Right Up Down Space Enter Escape Tab Backspace Insert Delete
        Home End PageUp PageDown LeftShift RightShift LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper
        CapsLock Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket RightBracket Backslash GraveAccent
        Pause Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter;
    Mouse(MouseButton): Left Middle Right WheelUp WheelDown;
    Pad(PadButton): South East West North LeftShoulder RightShoulder LeftTrigger RightTrigger Select Start Left
        Right Up Down LeftStick LeftStickLeft LeftStickRight LeftStickUp LeftStickDown RightStick RightStickLeft
        RightStickRight RightStickUp RightStickDown;
};

#[derive(Clone, Debug, PartialEq)]
struct Seen {
    nanos: u128,
    /// Those that are held, and with a `!` those that were pressed.
    actions: String,
    pointer: Vec2,
    button: Option<Button>,
}

fn actions(input: &Input) -> String {
    let names = ["left", "right", "down", "jump", "dash", "attack"];
    let held = names.iter().filter(|name| input.held(name)).map(|name| name.to_string());
    let pressed = names.iter().filter(|name| input.pressed(name)).map(|name| format!("{name}!"));
    Vec::from_iter(held.chain(pressed)).join(" ")
}

/// What each tick brought, and the warnings. It fails where the world's hash is not the recorded one.
fn play(assets: Assets, name: &str, sparks: &'static str) -> kineo::Result<(Vec<Seen>, Vec<String>)> {
    let log = Arc::new(Mutex::new(Vec::new()));
    let app = App::new("Sample", 8, 8).with_assets(assets.with_file("sparks.json", sparks.as_bytes()));
    let world = app.play_back(name, |world| {
        // A recording replaces these seeds by its own.
        world.set_seed(0);
        world.settings::<Particles>("sparks.json")?;
        let (log, counter) = (log.clone(), world.spawn(GameObject2D::empty().at(0.0, 4.0)));
        world.each_step(counter, move |counter, world, tick| {
            world[counter].position.x += 1.0;
            if world.input.pressed("dash") {
                world.set_seed(0);
            }
            let (input, nanos) = (&world.input, tick.duration().as_nanos());
            let seen =
                Seen { nanos, actions: actions(input), pointer: input.pointer(), button: input.pressed_button() };
            log.lock().unwrap().push(seen);
        });
        Ok(())
    })?;
    let seen = log.lock().unwrap().clone();
    Ok((seen, world.diagnostics().iter().map(|it| it.message().into()).collect()))
}

fn recording(version: u8, name: &str) -> Assets {
    Assets::in_memory().with_file(name, sample_of(version, name))
}

/// The world at the end of `run.replay`, in a game that asks for the seed 0 at each dash.
fn seeded_by_dash(version: u8) -> World {
    let app = App::new("Sample", 8, 8).with_assets(recording(version, "run.replay"));
    let set_up = |world: &mut World| {
        world.set_seed(0);
        world.attach(
            Id::WORLD,
            Action::wait_until(|_, world| world.input.pressed("dash")).then(Action::call(|_, world| world.set_seed(0))),
        );
        Ok(())
    };
    app.play_back("run.replay", set_up).unwrap()
}

#[test]
fn a_script_holds_its_actions_for_their_sixtieths_with_or_without_its_version() {
    for assets in [samples(&["run.inputs"]), changed("run.inputs", "\nversion 1", "")] {
        let (seen, warnings) = play(assets, "run.inputs", "{}").unwrap();
        let wanted = ["right right!", "right", "right jump jump!", "", "left dash left! dash!", "left dash", "attack!"];
        assert_eq!(Vec::from_iter(seen.iter().map(|it| it.actions.as_str())), wanted);
        assert!(warnings.is_empty() && seen.iter().all(|it| it.nanos == 16_666_667), "{warnings:?} {seen:?}");
    }
}

#[test]
fn a_recording_of_any_version_gives_its_ticks_and_seeds() {
    let pointed = vec2(12.5, -3.0);
    let tick = |millis: u128, actions: &str, pointer, button| Seen {
        nanos: millis * 1_000_000,
        actions: actions.into(),
        pointer,
        button,
    };
    let mut wanted = vec![
        tick(20, "right right!", Vec2::ZERO, None),
        tick(20, "right", Vec2::ZERO, None),
        tick(20, "right jump jump!", pointed, None),
        tick(20, "dash!", pointed, None),
        tick(5, "", pointed, None),
    ];
    wanted.extend(BUTTONS.iter().map(|&button| tick(5, "", pointed, Some(button))));
    wanted.push(tick(5, "down down!", pointed, None));
    for version in [1, 2] {
        let (seen, warnings) = play(recording(version, "run.replay"), "run.replay", "{}").unwrap();
        assert_eq!((seen, warnings), (wanted.clone(), vec![]), "version {version}");
        let draw = |world: &mut World| (0..4).map(|_| world.random(0.0..1.0)).collect::<Vec<_>>();
        let (mut replayed, mut seeded) = (seeded_by_dash(version), World::new(8, 8));
        seeded.set_seed(11);
        assert_eq!(draw(&mut replayed), draw(&mut seeded), "version {version}");
    }
}

#[test]
fn a_recording_knows_the_files_that_it_was_made_with() {
    for version in [1, 2] {
        let (_, warnings) = play(recording(version, "run.replay"), "run.replay", "{ }").unwrap();
        assert_eq!(warnings, ["`sparks.json` has changed since this was recorded"]);
    }
}

#[test]
fn a_later_version_is_refused() {
    let script = changed("run.inputs", "\nversion 1", "\nversion 2");
    assert_is_too_new(play(script, "run.inputs", "{}"), "run.inputs:2:9", "script");
    let mut recording = sample("run.replay");
    recording[b"kineorec".len()] = 3;
    let recording = Assets::in_memory().with_file("run.replay", recording);
    let cause = "is version 3, and this kineo reads version 2 (a later version needs a later kineo)";
    assert_eq!(errors(play(recording, "run.replay", "{}")), [format!("run.replay: this recording {cause}")]);
}
