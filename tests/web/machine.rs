//! Saves, touch, typing, full screen, a lost graphics context and exact replays.

use kineo::{Color, Picture};
use serde_json::json;

use crate::browser::{BACKSPACE, Browser, ENTER};
use crate::host::serve;
use crate::sites::{self, BUNDLED, PROBE};

/// The centres of the touch controls on a page of 660×400.
const DPAD: (u32, u32) = (82, 318);
const JUMP: (u32, u32) = (608, 340);
/// The first row of the bundled game's title menu.
const FIRST_ROW: (u32, u32) = (330, 278);

#[test]
#[ignore = "needs Chromium and the web's target"]
fn the_winning_run_of_a_native_debug_build_has_the_same_hash_at_every_tick() {
    let browser = Browser::new();
    browser.open(&serve(sites::replayer()));
    browser.wait_for_message("error");
    let message = browser.get("document.getElementById('message').textContent");
    assert_eq!(message, "error: Won with [], and a difference is noticed: true");
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn skeletons_cloth_flocks_and_rigid_bodies_have_the_same_hashes_as_in_a_native_build() {
    let browser = Browser::new();
    browser.open(&serve(sites::example_scenes()));
    browser.wait_for_message("error");
    let native = crate::examples::final_hashes(&kineo::Assets::in_folder(env!("CARGO_MANIFEST_DIR")));
    assert_eq!(browser.get("document.getElementById('message').textContent"), format!("error: {native:?}"));
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn what_a_game_saves_as_its_page_is_closed_is_there_after_the_reload_and_survives_damage() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    for visit in 0..2 {
        browser.wait_for_log(&format!("`visit {visit}`"), 1);
        browser.reload();
    }
    browser.wait_for_log("`visit 2`", 1);
    browser.assert_clean_console();

    let damage = "for (const key of Object.keys(localStorage)) if (key.endsWith('.save.json')) localStorage[key] = '{'";
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": damage}));
    browser.reload();
    browser.wait_for_log("was damaged, so the last good one is used", 1);
    browser.wait_for_log("`visit 2`", 2);
    assert_eq!(browser.get("Object.keys(localStorage).filter((key) => key.includes('unreadable')).length"), 1);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn storage_that_is_full_or_blocked_is_an_event_and_the_game_goes_on() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    let fill =
        "for (let size = 1 << 22, key = 0; size; ) try { localStorage[key++] = 'x'.repeat(size) } catch { size >>= 1 }";
    browser.get(&format!("(() => {{ {fill}; dispatchEvent(new Event('blur')) }})()"));
    browser.wait_for_log("could not be written: the browser's storage is full", 2);

    let block =
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })";
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": block}));
    browser.reload();
    browser.wait_for_log("The saves could not be read: the browser blocks storage", 2);
    browser.wait_for_frames(3);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn two_thumbs_steer_and_jump_and_a_third_finger_reaches_the_game() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    let rim = |name| browser.screenshot(name).pixel(JUMP.0, JUMP.1 + 35);
    let before = rim("touch-before");
    let steering = (1, DPAD.0 + 40, DPAD.1);
    browser.touch("touchStart", &[steering]);
    browser.wait_for_log("`right` is pressed", 1);
    browser.touch("touchStart", &[steering, (2, JUMP.0, JUMP.1), (3, 210, 120)]);
    browser.wait_for_log("`jump` is pressed", 1);
    browser.wait_for_log("finger at [100, 50]", 1);
    assert_ne!(rim("touch-held"), before);
    assert_eq!([browser.logged("is released"), browser.logged("finger at")], [0, 1]);
    browser.touch("touchEnd", &[]);
    browser.wait_for_log("is released", 2);

    browser.tap('q');
    browser.wait_until("the controls go", || rim("touch-after") == before);
    browser.assert_clean_console();
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn the_bundled_game_is_played_by_touch_and_continues_after_a_reload() {
    let browser = Browser::playing(&serve(BUNDLED.clone()));
    assert!(browser.get("document.getElementById('icon').href").as_str().unwrap().starts_with("data:image/png"));
    let saved = || {
        let text = browser.get("localStorage['kineo/Bramblefox/progress.save.json'] ?? 'null'");
        serde_json::from_str::<serde_json::Value>(text.as_str().unwrap()).unwrap()["data"].take()
    };
    let pick_first_row = || {
        browser.touch("touchStart", &[(1, FIRST_ROW.0, FIRST_ROW.1)]);
        browser.touch("touchEnd", &[]);
        browser.wait_for_frames(5);
    };
    pick_first_row();
    browser.touch("touchStart", &[(1, DPAD.0 + 40, DPAD.1)]);
    browser.wait_for_frames(90);
    browser.screenshot("bundled-touch");
    browser.touch("touchEnd", &[]);
    browser.reload();
    let first_visit = saved();
    assert_eq!(first_visit["level"], "meadow");
    browser.screenshot("bundled-continue");

    pick_first_row();
    browser.wait_for_frames(45);
    browser.reload();
    let seconds = |save: &serde_json::Value| {
        save["time"]["secs"].as_f64().unwrap() + save["time"]["nanos"].as_f64().unwrap() / 1e9
    };
    // A new game would have the shorter time, since this visit was shorter than the first.
    assert!(seconds(&saved()) > seconds(&first_visit), "{} {first_visit}", saved());
    browser.assert_clean_console();
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn typed_and_composed_text_reaches_the_game_and_presses_no_action() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    browser.tap(ENTER);
    browser.wait_for("document.activeElement.id === 'typing'");
    for key in ['a', ' ', 'x', BACKSPACE] {
        browser.tap(key);
    }
    browser.devtools("Input.imeSetComposition", json!({"text": "kitsune", "selectionStart": 7, "selectionEnd": 7}));
    browser.devtools("Input.insertText", json!({"text": "狐"}));
    browser.wait_for("document.title === 'a 狐'");
    browser.tap(ENTER);
    browser.wait_for("document.activeElement.id === 'glcanvas'");
    browser.tap('a');
    browser.wait_for_log("`left` is pressed", 1);
    assert_eq!([browser.logged("is pressed"), browser.logged("focus is lost")], [3, 0]);

    for is_fullscreen in [true, false] {
        browser.tap('f');
        browser.wait_for(&format!("Boolean(document.fullscreenElement) === {is_fullscreen}"));
    }
    browser.assert_clean_console();
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_pad_joins_has_its_makers_labels_rumbles_and_is_not_read_out_of_focus() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    browser.get("spy.plugIn([0, 0, 0, 0], {7: 0.62})");
    browser.wait_for_log("Pad(0) joins", 1);
    browser.wait_for_log("Circle", 1);
    assert_eq!((browser.logged(" at 0.6`"), browser.get("spy.rumble")), (1, json!(["dual-rumble", 0.5, 250])));

    browser.get("dispatchEvent(new Event('blur'))");
    browser.wait_for_log("the focus is lost", 1);
    browser.get("spy.plugIn([0, 0, 0, 0], {0: 1})");
    browser.wait_for_frames(5);
    assert_eq!(browser.logged("`jump` is pressed"), 0);
    browser.get("spy.pads = []");
    browser.wait_for_log("Pad(0) leaves", 1);
    browser.get("spy.plugIn([0, 0, 0, 0], {})");
    browser.wait_for_log("Pad(0) joins", 2);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_game_waits_while_its_graphics_are_lost_and_then_draws_as_before() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    // The touch controls are translucent, so they show whether blending is back too.
    browser.touch("touchStart", &[(1, 300, 200)]);
    browser.touch("touchEnd", &[]);
    browser.wait_for_frames(3);
    let bottom = |picture: Picture| picture.pixels()[660 * 280..].to_vec();
    let before = bottom(browser.screenshot("context-before"));
    for round in 1..=2 {
        browser.get("void (window.loser ??= gl.getExtension('WEBGL_lose_context')).loseContext()");
        browser.wait_for_log("the focus is lost", round);
        // The probe panics at a tick of 3 s.
        std::thread::sleep(std::time::Duration::from_millis(if round == 1 { 3200 } else { 100 }));
        browser.get("loser.restoreContext()");
        browser.wait_for_log("the focus is back", round);
        browser.wait_for_frames(3);
        let after = browser.screenshot("context-after");
        assert!(after.pixels().contains(&Color::parse("#e6732e").unwrap()) && bottom(after) == before);
    }
}
