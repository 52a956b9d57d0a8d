//! The starter and the bundled game, played with the keyboard.

use kineo::{Color, Picture};

use crate::browser::{Browser, ENTER, ESCAPE, RIGHT};
use crate::host::serve;
use crate::sites::{BUNDLED, STARTER, example};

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

#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_player_who_clicks_the_fox_or_presses_a_development_key_just_plays() {
    const F1: char = '\u{e031}';
    const F2: char = '\u{e032}';
    let browser = Browser::playing(&serve(BUNDLED.clone()));
    browser.tap(F1);
    browser.tap(F2);
    run_right(&browser, "player");
    browser.wait_for_frames(60);
    let before = browser.screenshot("before-click");
    let is_fur = |&(x, y): &(u32, u32)| before.pixel(x, y) == Color::parse("#e6732e").unwrap();
    // From the ground up, since the HUD has the fox's colour too.
    let (x, y) =
        (0..before.height()).rev().flat_map(|y| (0..before.width()).map(move |x| (x, y))).find(is_fur).unwrap();
    browser.click(x, y);
    browser.wait_for_frames(10);
    let after = browser.screenshot("after-click");
    // Clouds drift and the fox breathes, but the inspector's panel would cover two fifths.
    let changed = before.pixels().iter().zip(after.pixels()).filter(|(a, b)| a != b).count();
    assert!(changed * 10 < before.pixels().len(), "{changed}");
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn the_example_of_menus_is_worked_by_the_keyboard() {
    let browser = Browser::playing(&serve(example("menus")));
    let has_panel = || browser.screenshot("menus").pixel(350, 295) == Color::hex(0x1d2033);
    assert!(!has_panel());
    browser.tap(ENTER);
    browser.wait_until("the page for a new game is open", has_panel);
    browser.tap(ESCAPE);
    browser.wait_until("that page is closed", || !has_panel());
    browser.assert_clean_console();
}
