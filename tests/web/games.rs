//! The starter and the bundled game, played with the keyboard.

use kineo::{Color, Picture};

use crate::browser::{Browser, ESCAPE, RIGHT};
use crate::host::serve;
use crate::sites::{BUNDLED, STARTER};

/// The middle of the hero's scarf, whose colour nothing else near the start has.
fn hero(picture: &Picture) -> Option<(u32, u32)> {
    let scarf = Color::parse("#3a69bd").unwrap();
    let places = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    let (count, x, y) = places
        .filter(|&(x, y)| picture.pixel(x, y) == scarf)
        .fold((0, 0, 0), |sum, (x, y)| (sum.0 + 1, sum.1 + x, sum.2 + y));
    Some((x.checked_div(count)?, y / count))
}

fn run_right(browser: &Browser, name: &str) {
    let mut start = None;
    browser.wait_until("the hero shows", || {
        start = hero(&browser.screenshot(&format!("{name}-start")));
        start.is_some()
    });
    browser.hold(RIGHT);
    let has_run = |(x, _): (u32, u32)| x > start.unwrap().0 + 60;
    browser.wait_until("the hero runs", || hero(&browser.screenshot(&format!("{name}-running"))).is_some_and(has_run));
    browser.release(RIGHT);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn the_starter_runs_jumps_with_a_sound_and_quits() {
    let browser = Browser::playing(&serve(STARTER.clone()));
    assert_eq!(browser.get("document.title"), "<b>'Starter' & co");
    run_right(&browser, "starter");
    browser.wait_until("the jump is heard", || {
        browser.tap(' ');
        browser.get("spy.left.some((sample) => sample > 0.02)") == true
    });

    browser.tap(ESCAPE);
    browser.wait_for_message("The game has ended.");
    browser.screenshot("starter-ended");
    browser.get("document.getElementById('again').click()");
    browser.wait_for("spy.rate === null && spy.frames > 0 || !document.getElementById('glcanvas').hidden");
    browser.assert_clean_console();
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn the_bundled_game_plays_with_its_music() {
    let browser = Browser::playing(&serve(BUNDLED.clone()));
    assert_eq!(browser.get("document.title"), "Bramblefox");
    run_right(&browser, "bundled");
    // No effect is as long as this.
    browser.wait_for("spy.left.filter((sample) => Math.abs(sample) > 0.001).length > 3 * spy.rate");
    browser.assert_clean_console();
}
