//! `kineo view`, with a real mouse and keyboard.

use std::fs;

use kineo::{Color, Picture};
use serde_json::{Value, json};

use crate::command::Folder;
use crate::fixtures::encode;
use crate::screen::{HEIGHT, LOSE_FOCUS, Running, Screen, WIDTH};

const SIDE: u32 = 16;
const FUR: Color = Color::rgb(1, 99, 200);
const NEW_FUR: Color = Color::rgb(99, 1, 200);
/// The viewer's colour for a box named `sword`.
const SWORD: Color = Color::rgb(255, 100, 100);

/// As Aseprite writes it.
const EXPORT: &str = r#"{ "frames": {
  "hero 0.aseprite": { "frame": { "x": 0, "y": 0, "w": 16, "h": 16 }, "rotated": false, "trimmed": false,
    "spriteSourceSize": { "x": 0, "y": 0, "w": 16, "h": 16 }, "sourceSize": { "w": 16, "h": 16 }, "duration": 100 } },
  "meta": { "app": "https://www.aseprite.org/", "image": "hero.png",
    "frameTags": [{ "name": "idle", "from": 0, "to": 0, "direction": "forward" }] } }"#;

fn art(fur: Color) -> Vec<u8> {
    encode(&Picture::filled(SIDE, SIDE, fur), image::ImageFormat::Png)
}

/// The top-left corner and the side of the large square of that colour, which is the frame and not a thumbnail.
fn frame_on(screen: &Picture, fur: Color) -> Option<(u32, u32, u32)> {
    let run = |x: u32, y: u32| (x..WIDTH).take_while(|&x| screen.pixel(x, y) == fur).count() as u32;
    let (x, y) = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))).find(|&(x, y)| run(x, y) > 100)?;
    // The pivot's faint guide runs down the middle.
    Some((x, y, (x..WIDTH).rfind(|&x| screen.pixel(x, y) == fur)? + 1 - x))
}

struct Viewing {
    viewer: Running,
    screen: Screen,
    folder: Folder,
}

impl Viewing {
    /// Opens the export, and draws and names a box over the pixels from 3, 4 to 10, 8.
    fn with_sword() -> Self {
        Self::with_sword_drawn_until("mouseup 1")
    }

    fn with_sword_drawn_until(end_of_drag: &str) -> Self {
        let (screen, folder) =
            (Screen::start(), Folder::new(&[("hero.json", EXPORT.as_bytes()), ("hero.png", &art(FUR))]));
        let viewer = screen.launch(&mut folder.command("view hero.json"));
        let mut last = None;
        let (left, top, side) =
            screen.wait_for("the frame at rest", |it| frame_on(it, FUR).filter(|&now| last.replace(now) == Some(now)));
        let at = |x: u32, y: u32| {
            format!("mousemove {} {}", left + (2 * x + 1) * side / SIDE / 2, top + (2 * y + 1) * side / SIDE / 2)
        };
        screen.xdotool(&format!("{} key b mousedown 1 {} {} {end_of_drag}", at(3, 4), at(6, 6), at(10, 8)));
        screen.xdotool("type sword");
        screen.xdotool("key Return");
        screen.wait_for("the box", |picture| picture.pixels().contains(&SWORD).then_some(()));
        Self { viewer, screen, folder }
    }

    #[track_caller]
    fn assert_sword_gets_saved(&self) {
        self.screen.wait_for("the sidecar", |_| self.folder.path("hero.kineo.json").exists().then_some(()));
        let sheet: Value = serde_json::from_str(&self.folder.ok("inspect hero.json --json").stdout).unwrap();
        assert_eq!(
            sheet["animations"][0]["boxes"],
            json!([[{ "name": "sword", "x": 3, "y": 4, "width": 8, "height": 5 }]])
        );
        assert_eq!(fs::read_to_string(self.folder.path("hero.json")).unwrap(), EXPORT);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_box_drawn_with_the_mouse_is_saved_beside_an_untouched_export() {
    let mut viewing = Viewing::with_sword();
    viewing.screen.xdotool("key ctrl+s");
    viewing.assert_sword_gets_saved();
    viewing.screen.xdotool("key ctrl+q");
    viewing.screen.wait_for_exit(&mut viewing.viewer);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn unsaved_edits_survive_new_art_and_closing_asks_about_them() {
    let mut viewing = Viewing::with_sword();
    viewing.folder.write("hero.png", art(NEW_FUR));
    viewing.screen.wait_for("the new art", |picture| frame_on(picture, NEW_FUR));
    viewing.screen.xdotool("key ctrl+q");
    viewing.screen.wait_for("the question dim the art", |it| frame_on(it, NEW_FUR).is_none().then_some(()));
    assert!(!viewing.folder.path("hero.kineo.json").exists());
    viewing.screen.xdotool("key Return");
    viewing.assert_sword_gets_saved();
    viewing.screen.wait_for_exit(&mut viewing.viewer);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_focus_ends_a_drag() {
    let viewing = Viewing::with_sword_drawn_until(LOSE_FOCUS);
    viewing.screen.xdotool("key ctrl+s");
    viewing.assert_sword_gets_saved();
}

#[test]
fn with_no_display_or_no_sheet_it_says_so() {
    let folder = Folder::new(&[("hero.png", &art(FUR)), ("empty/notes.txt", b"")]);
    folder.fails("view hero.png", 1, "there is no display");
    folder.fails("view heor.png", 1, "there is no such file");
    folder.fails("view empty", 1, "holds no sheets");
}
