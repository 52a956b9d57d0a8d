//! The page around the game: loading, failing, frames and focus.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::browser::{Browser, DOWN, PAGE_DOWN, RIGHT};
use crate::host::{Files, serve};
use crate::sites::{self, PROBE};

#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_game_with_no_files_built_in_loads_behind_a_bar_and_its_title_and_its_panic_stay_text() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    let steps: Vec<f64> = serde_json::from_value(browser.get("spy.progress")).unwrap();
    assert!(steps.len() > 1 && steps.is_sorted() && steps[steps.len() - 1] < 1.0, "{steps:?}");
    assert_eq!(browser.get("document.getElementById('bar').value"), 1);
    let title = "</title><script>alert(\"é\")</script>";
    assert_eq!(browser.get("document.title"), title);
    let fur = kineo::Color::parse("#e6732e").unwrap();
    assert!(browser.screenshot("probe").pixels().contains(&fur));
    browser.assert_clean_console();

    browser.tap('p');
    browser.wait_for_message("<b>on purpose</b>");
    browser.wait_for_message("The game panicked at src/main.rs:");
    browser.wait_for_message(title);
    browser.tap('p');
    browser.screenshot("probe-panic");
    assert_eq!([browser.logged("panicked"), browser.logged("Uncaught")], [1, 0]);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_failure_to_load_or_to_start_is_shown_with_its_cause() {
    let browser = Browser::new();
    let shows = |files: Files, words: &str| {
        browser.open(&serve(files));
        browser.wait_for_message(words);
    };
    let changed = |name: &str, change: fn(&mut Vec<u8>)| {
        let mut files = PROBE.clone();
        files.entry(name.into()).and_modify(change);
        files
    };
    for name in ["game.wasm", "game.data", "gl.js", "kineo.js"] {
        shows(PROBE.clone().into_iter().filter(|(it, _)| it != name).collect(), &format!("{name} cannot be loaded"));
    }
    shows(changed("game.wasm", |bytes| bytes.truncate(1000)), "not the file that this page was built with");
    shows(changed("game.data", |bytes| bytes[100..].fill(0xff)), "game.data is damaged");
    // In `main`, before the `App`; and then in its set-up.
    shows(sites::probe_without("assets/sounds/low.wav"), "there is no sound `low`");
    shows(sites::probe_without("sprites/tga.tga"), "`tga`");
    browser.screenshot("probe-lacking");

    browser.open(&format!("file://{}/probe/index.html", sites::scratch().display()));
    browser.wait_for_message("must be opened from a web server");
    browser.devtools(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({"source": "HTMLCanvasElement.prototype.getContext = () => null"}),
    );
    shows(PROBE.clone(), "This game needs WebGL.");
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn in_a_frame_a_click_takes_the_keys_and_the_host_does_not_scroll() {
    // On another port, so of another origin.
    let host = format!(
        "<!doctype html><link rel=icon href=data:,><body style='height: 3000px'>\
         <iframe src='{}' width=400 height=240 allow='autoplay; fullscreen; gamepad'></iframe>",
        serve(PROBE.clone())
    );
    let browser = Browser::new();
    browser.open(&serve([("index.html".into(), host.into())].into()));
    let enter = |frame| _ = browser.post("/frame", json!({"id": frame}));
    browser.wait_for_log("renderer: ", 1);
    browser.click(600, 300);
    enter(json!(0));
    browser.wait_for_message("Click to play");
    enter(json!(null));
    browser.screenshot("frame");

    browser.click(200, 100);
    [DOWN, PAGE_DOWN, ' '].into_iter().for_each(|key| browser.tap(key));
    browser.hold(RIGHT);
    ["down", "jump", "right"].iter().for_each(|action| browser.wait_for_log(&format!("`{action}` is pressed"), 1));
    // Scrolling is animated.
    thread::sleep(Duration::from_millis(500));
    assert_eq!(browser.get("scrollY"), 0);

    assert_eq!(browser.logged("`right` is released"), 0);
    browser.click(600, 300);
    browser.wait_for_log("`right` is released", 1);
    browser.tap(PAGE_DOWN);
    browser.wait_for("scrollY > 0");
    browser.assert_clean_console();
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_hidden_page_lets_go_of_its_keys_and_its_time_stands_still() {
    let browser = Browser::playing(&serve(PROBE.clone()));
    browser.hold(RIGHT);
    browser.wait_for_log("`right` is pressed", 1);
    browser.post("/window/minimize", json!({}));
    browser.wait_for("document.hidden");
    // The probe panics at a tick of 3 s.
    thread::sleep(Duration::from_millis(3500));
    browser.post("/window/rect", json!({"width": 800, "height": 600}));
    browser.wait_for_frames(3);
    browser.wait_for_log("`right` is released", 1);
    browser.assert_clean_console();
}
