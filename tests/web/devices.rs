//! Sound, gamepads and the display.
#![allow(clippy::disallowed_methods, reason = "the system's own maths is the independent source of expected values")]

use kineo::{Color, Picture};

use crate::browser::{Browser, F11};
use crate::host::serve;
use crate::sites::{PROBE, STARTER};

/// The longest stretch with no silence in it. On a busy machine there may be gaps.
fn longest_sound(browser: &Browser, side: &str) -> Vec<f64> {
    let samples: Vec<f64> = serde_json::from_value(browser.get(&format!("spy.{side}"))).unwrap();
    samples.chunk_by(|a, b| *a != 0.0 || *b != 0.0).max_by_key(|it| it.len()).unwrap_or_default().into()
}

fn hertz(samples: &[f64], rate: f64) -> f64 {
    let rises = Vec::from_iter((1..samples.len()).filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0));
    (rises.len() - 1) as f64 * rate / (rises[rises.len() - 1] - rises[0]) as f64
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn sound_begins_with_the_first_key_and_has_no_seams() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    assert!(browser.get("spy.rate").is_null());
    browser.tap('x');
    browser.wait_for("spy.rate !== null && spy.left.length > spy.rate / 2");
    // The effect from before the key does not come late.
    assert_eq!(browser.get("spy.left.some((sample) => sample !== 0)"), false);

    let rate = browser.get("spy.rate").as_f64().unwrap();
    let hear = |side, seconds: f64| {
        let sound = longest_sound(&browser, side);
        // Without its ends, where it rises and falls.
        (sound.len() as f64 > seconds * rate + 2000.0).then(|| sound[1000..sound.len() - 1000].to_vec())
    };
    browser.wait_until("the Ogg effect is heard whole", || {
        browser.get("spy.left.length = spy.right.length = 0");
        browser.tap('t');
        browser.wait_for("spy.left.length > spy.rate");
        hear("left", 0.1).is_some()
    });
    let pitches = ["left", "right"].map(|side| hertz(&hear(side, 0.1).unwrap(), rate));
    assert!((pitches[0] - 600.0).abs() < 5.0 && (pitches[1] - 1000.0).abs() < 5.0, "{pitches:?}");

    browser.tap('m');
    browser.wait_until("half a second of music is heard", || hear("left", 0.5).is_some());
    let music = hear("left", 0.5).unwrap();
    assert!((hertz(&music, rate) - 500.0).abs() < 1.0);
    assert!((music.iter().copied().fold(0.0, f64::max) - 0.5).abs() < 0.01);
    // Each sample of a sine follows from the two before it. One sample lost or doubled would be off by up to 0.03.
    let factor = 2.0 * (std::f64::consts::TAU * 500.0 / rate).cos();
    let worst = music.windows(3).map(|it| (it[2] + it[0] - factor * it[1]).abs()).fold(0.0, f64::max);
    assert!(worst < 0.002, "{worst}");
    browser.assert_clean_console();
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn mp3_flac_and_streamed_music_are_heard_unbroken() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    browser.tap('x');
    browser.wait_for("spy.rate !== null");
    let rate = browser.get("spy.rate").as_f64().unwrap();
    for wanted in [600.0, 1200.0, 1800.0] {
        browser.tap('n');
        // The short pieces loop at least twice in that time.
        browser.wait_until(&format!("half a second of {wanted} Hz is heard"), || {
            browser.get("spy.left.length = spy.right.length = 0");
            browser.wait_for("spy.left.length > spy.rate");
            let sound = longest_sound(&browser, "left");
            sound.len() as f64 > rate / 2.0 && (hertz(&sound, rate) - wanted).abs() < 0.5
        });
    }
    browser.assert_clean_console();
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_gamepad_presses_actions_and_lets_go_when_it_is_unplugged() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    for (pad, action) in [
        ("[0.9, 0.1, 0, 0], {}", "right"),
        ("[0.1, -0.9, 0, 0], {}", "up"),
        ("[0, 0, 0, 0], {0: 1}", "jump"),
        ("[0, 0, 0, 0], {2: 1}", "attack"),
        ("[0, 0, 0, 0], {7: 0.4}", "dash"),
        ("[0, 0, 0, 0], {13: 1}", "down"),
        ("[0, 0, 0, 0], {14: 1}", "left"),
    ] {
        browser.get(&format!("spy.plugIn({pad})"));
        browser.wait_for_log(&format!("`{action}` is pressed"), 1);
    }
    browser.get("spy.pads = []");
    browser.wait_for_log("`left` is released", 1);
    assert_eq!([browser.logged("is pressed"), browser.logged("is released")], [7, 7]);

    browser.get("void (navigator.getGamepads = () => { throw new DOMException('', 'SecurityError') })");
    browser.wait_for_frames(3);
    browser.assert_clean_console();
}

/// Panics unless the picture is the game's 320×180 at that scale in black bars, with each pixel of the HUD's text a
/// square of one colour. The world behind it glides by fractions of those.
fn assert_crisp(picture: &Picture, scale: u32) {
    let (left, top) = ((picture.width() - 320 * scale) / 2, (picture.height() - 180 * scale) / 2);
    let white = Color::WHITE;
    let mut squares = 0;
    for (x, y) in (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y))) {
        let is_inside = (left..left + 320 * scale).contains(&x) && (top..top + 180 * scale).contains(&y);
        if !is_inside {
            assert_eq!(picture.pixel(x, y), Color::BLACK, "({x}, {y})");
        } else if y < top + 16 * scale {
            let corner = picture.pixel(x - (x - left) % scale, y - (y - top) % scale);
            assert_eq!(picture.pixel(x, y) == white, corner == white, "({x}, {y})");
            squares += u32::from(corner == white);
        }
    }
    assert!(squares > 100 * scale * scale, "{squares}");
    assert_ne!(picture.pixel(left + 320 * scale - 1, top), Color::BLACK);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn pixels_stay_whole_at_any_size_and_density() {
    let browser = Browser::playing(&serve(STARTER.clone()));
    for (width, height, density, scale) in
        [(701, 403, 1.0, 2), (500, 300, 2.0, 3), (800, 448, 1.25, 3), (400, 300, 1.0, 1)]
    {
        browser.set_display(width, height, density);
        browser.wait_for(&format!("canvas.width === {}", f64::from(width) * density));
        browser.wait_for_frames(3);
        assert_crisp(&browser.screenshot(&format!("crisp-{width}")), scale);
    }
    browser.tap(F11);
    browser.wait_for("document.fullscreenElement !== null");
    browser.tap(F11);
    browser.wait_for("document.fullscreenElement === null");
    browser.assert_clean_console();
}
