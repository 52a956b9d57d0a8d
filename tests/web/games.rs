//! The starter and the bundled game, played with the keyboard.

use kineo::{Color, Picture};

use crate::browser::{Browser, ESCAPE, RIGHT};
use crate::host::serve;
use crate::sites::{BUNDLED, STARTER};

/// A patch of bare earth at the bottom left, where nothing moves unless the camera does.
fn earth(picture: &Picture) -> Vec<Color> {
    Vec::from_iter((290..340).flat_map(|y| (10..110).map(move |x| picture.pixel(x, y))))
}

/// The camera follows the hero, so its running shows as the ground going by.
fn run_right(browser: &Browser, name: &str) {
    let look = |moment| browser.screenshot(&format!("{name}-{moment}"));
    let mut start = earth(&look("start"));
    browser.wait_until("the picture is at rest", || {
        browser.wait_for_frames(30);
        std::mem::replace(&mut start, earth(&look("start"))) == start && start.iter().any(|&it| it != start[0])
    });
    browser.hold(RIGHT);
    browser.wait_until("the hero runs", || earth(&look("running")) != start);
    browser.release(RIGHT);
    assert!(look("running").pixels().contains(&Color::parse("#e6732e").unwrap()), "the hero's fur is not in view");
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
    browser.wait_for("document.getElementById('glcanvas')?.hidden === false");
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
