//! The bundled game, with real keys and real saves.

use std::fs;

use kineo::{Color, Picture};

use crate::command::Folder;
use crate::fixtures::{ink, png};
use crate::screen::{Screen, find};

/// A hero of one colour that nothing else in the game has.
pub fn with_plain_hero() -> (Folder, Color) {
    (Folder::new(&[("sprites/hero.xml", b"<sheet/>"), ("sprites/hero.png", &png("zzzz zzzz zzzz zzzz"))]), ink('z'))
}

pub fn quit_from_the_menu(screen: &Screen) {
    screen.xdotool("key Escape");
    let is_panel = |picture: &Picture| (470..810).all(|x| picture.pixel(x, 505) == Color::hex(0x1d2033));
    screen.wait_for("the menu", |picture| is_panel(picture).then_some(()));
    screen.xdotool("key Up key Return");
}

/// The error banner is dark red, along the bottom.
fn shows_an_error(screen: &Picture) -> bool {
    let Color { r, g, b, .. } = screen.pixel(1, 718);
    r > 80 && g < 20 && b < 40
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn ctrl_c_and_sigterm_save_what_closing_the_window_would() {
    let screen = Screen::start();
    for signal in ["-INT", "-TERM"] {
        let (folder, fur) = with_plain_hero();
        let mut game = screen.launch(&mut folder.command("play --gif a.gif --screenshot a.png --trace a.jsonl"));
        screen.wait_for("the hero", |picture| find(picture, fur));
        assert!(
            std::process::Command::new("kill").args([signal, &game.0.id().to_string()]).status().unwrap().success()
        );
        screen.wait_for_exit(&mut game);
        let names = Vec::from_iter(folder.files().into_keys());
        assert_eq!(names, ["a.gif", "a.jsonl", "a.png", "sprites/hero.png", "sprites/hero.xml"]);
        assert!(["a.gif", "a.png"].iter().all(|name| folder.picture(name).pixels().contains(&fur)));
        assert!(folder.read("a.jsonl").last().is_none_or(|&byte| byte == b'\n'));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn real_keys_start_the_game_move_the_hero_and_quit_from_the_pause_menu() {
    let (screen, (folder, fur)) = (Screen::start(), with_plain_hero());
    let mut game = screen.launch(&mut folder.command("play --trace t.jsonl"));
    let (x, y) = screen.wait_for("the hero", |picture| find(picture, fur));
    screen.xdotool("mousemove 600 300 keydown a");
    screen.wait_for("the hero run left", |picture| find(picture, fur).filter(|&(now, _)| now + 300 < x));
    screen.xdotool("keyup a");
    screen.wait_for("the hero jump", |picture| {
        screen.xdotool("keyup space keydown space sleep 0.2");
        [picture, &screen.picture()].into_iter().find_map(|it| find(it, fur).filter(|&(_, now)| now + 40 < y))
    });
    screen.xdotool("keyup space");
    quit_from_the_menu(&screen);
    screen.wait_for_exit(&mut game);
    let trace = fs::read_to_string(folder.path("t.jsonl")).unwrap();
    let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert!(last["x"].as_f64().unwrap() < 100.0, "{last}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn f1_shows_the_boxes_and_then_the_overlay_and_then_neither() {
    let (screen, (folder, fur)) = (Screen::start(), with_plain_hero());
    let _game = screen.launch(&mut folder.command("play"));
    let sky = screen.wait_for("the game", |picture| find(picture, fur).map(|_| picture.pixel(0, 0)));
    let pivot = |picture: &Picture| find(picture, Color::BLACK);
    assert_eq!(pivot(&screen.picture()), None);
    screen.xdotool("mousemove 600 300 key F1");
    screen.wait_for("the boxes alone", |picture| pivot(picture).filter(|_| picture.pixel(0, 0) == sky));
    screen.xdotool("key F1");
    screen.wait_for("the overlay", |picture| (picture.pixel(0, 0).b < sky.b / 2).then_some(()));
    screen.xdotool("key F1");
    screen.wait_for("the sky again", |picture| (picture.pixel(0, 0) == sky).then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn saves_show_in_the_running_game_and_a_broken_one_keeps_the_old_art() {
    let (screen, folder) = (Screen::start(), Folder::new(&[("sprites/hero.xml", b"<sheet")]));
    let _game = screen.launch(folder.command("play").stderr(std::process::Stdio::null()));
    let wait_for = |letter, error| {
        let is_so = |picture: &Picture| find(picture, ink(letter)).filter(|_| shows_an_error(picture) == error);
        screen.wait_for(&format!("hero `{letter}`, error {error}"), is_so);
    };
    screen.wait_for("why it cannot start", |picture| shows_an_error(picture).then_some(()));
    folder.write("sprites/hero.png", png("aa aa"));
    folder.write("sprites/hero.xml", "<sheet/>");
    wait_for('a', false);

    let new = png("bb bb");
    folder.write("sprites/hero.png", &new[..new.len() / 2]);
    wait_for('a', true);
    folder.write("sprites/hero.png", &new);
    wait_for('b', false);

    folder.write("sprites/.saving", png("cc cc"));
    fs::rename(folder.path("sprites/.saving"), folder.path("sprites/hero.png")).unwrap();
    wait_for('c', false);

    // The whole folder is replaced, as a switch of branches may do.
    fs::remove_dir_all(folder.path("sprites")).unwrap();
    screen.wait_for("the built-in hero", |picture| find(picture, ink('c')).is_none().then_some(()));
    folder.write("sprites/hero.xml", "<sheet/>");
    for letter in ['d', 'e'] {
        folder.write("sprites/hero.png", png(&letter.to_string()));
        wait_for(letter, false);
    }
}
