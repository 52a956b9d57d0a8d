//! `play`, and the flags of every game.

use crate::command::Folder;
use crate::fixtures::{gif_frames, ink, png};

fn folder() -> Folder {
    Folder::new(&[])
}

fn trace(folder: &Folder, flags: &str) -> Vec<serde_json::Value> {
    folder.ok(&format!("play --headless --trace t.jsonl {flags}"));
    let lines = std::fs::read_to_string(folder.path("t.jsonl")).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Where the hero's feet are after the script, to the pixel. They start at (184, 272).
///
/// The first tick that has a press only leaves the title.
fn place_after(folder: &Folder, script: impl AsRef<[u8]>, flags: &str) -> (i32, i32) {
    folder.write("run.inputs", script);
    let last = trace(folder, &format!("--inputs run.inputs {flags}")).pop().unwrap();
    ["x", "y"].map(|axis| last[axis].as_f64().unwrap().round() as i32).into()
}

#[test]
fn the_playthrough_wins_the_game_from_the_title_in_one_to_three_minutes() {
    let trace = trace(&folder(), "--inputs assets/playthrough.inputs");
    let mut levels: Vec<_> = trace.iter().map(|line| line["level"].as_str().unwrap()).collect();
    levels.dedup();
    assert_eq!(levels, ["meadow", "cave", "castle"]);
    let won = trace.iter().position(|line| line["won"] == true).expect("it is won");
    assert!((60 * 60..180 * 60).contains(&won) && trace.last().unwrap()["won"] == true, "{won}");
    assert!(trace.iter().zip(1..).all(|(line, tick)| line["tick"] == tick));
}

#[test]
fn any_sheet_can_be_the_hero() {
    let folder = Folder::new(&[("dot.xml", b"<sheet/>"), ("dot.png", &png("z"))]);
    assert_eq!(place_after(&folder, "21 right\n30 attack", "--sprite dot.xml --screenshot end.png"), (221, 272));
    assert!(folder.picture("end.png").pixels().contains(&ink('z')));
}

#[test]
fn a_script_moves_the_hero_alike_in_both_step_modes_and_at_any_rate() {
    let folder = folder();

    for flags in ["", "--hz 30", "--hz 144", "--step elapsed", "--step elapsed --hz 240", "--step fixed --hz 75"] {
        // A third of a second at 110 pixels a second; getting up to speed and stopping cancel out.
        let (x, y) = place_after(&folder, "20 right # go\n\n20 -", flags);
        assert!(x.abs_diff(220) <= 1 && y == 272, "{flags}: {x}, {y}");
    }
}

#[test]
fn a_line_shorter_than_a_tick_is_still_a_press() {
    let (_, y) = place_after(&folder(), "2 right\n3 -\n1 jump\n4 -", "--step elapsed --hz 30");
    assert!(y < 272, "{y}");
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let folder = folder();
    let utf16: Vec<_> = "\u{feff}9\tRight + JUMP \r\n3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(place_after(&folder, utf16, ""), place_after(&folder, "9 right+jump\n3 -", ""));
}

#[test]
fn ticks_ends_a_run_before_its_script_does() {
    let folder = folder();
    assert_eq!(place_after(&folder, "600 right", "--ticks 9 --hz 10"), place_after(&folder, "9 right", ""));
}

#[test]
fn a_gif_lasts_as_long_as_the_run() {
    let folder = folder();
    folder.ok("play --headless --ticks 12 --gif run.gif");
    assert_eq!(gif_frames(&folder.path("run.gif")).iter().map(|(_, millis)| millis).sum::<u32>(), 200);
}

#[test]
fn a_sheet_in_the_sprites_folder_replaces_the_built_in_one() {
    let folder = Folder::new(&[("sprites/hero.xml", br#"<sheet image="dot.png"/>"#), ("sprites/dot.png", &png("z"))]);
    folder.ok("play --headless --ticks 0 --screenshot start.png");
    assert!(folder.picture("start.png").pixels().contains(&ink('z')));
}

#[test]
fn a_bad_script_or_flag_says_where_and_why() {
    let folder = Folder::new(&[("a.inputs", b"5 right\n5 jmup\nsoon left")]);
    for cause in ["a.inputs:2:3", "did you mean `jump`?", "a.inputs:3:1", "must be a whole number"] {
        folder.fails("play --headless --inputs a.inputs", 1, cause);
    }
    folder.fails("play --headless --inputs b.inputs", 1, "no such file");
    folder.fails("play --sprite nothing.json", 1, "no such file");
    folder.fails("play --headless --hz 0", 2, "`--hz` must be from 1");
    folder.fails("play --step quick", 2, "`elapsed` or `fixed`");
}

#[test]
#[cfg(any(target_os = "linux", not(feature = "window")))]
fn with_no_display_plain_kineo_says_so_and_writes_a_gif_without_replacing_one() {
    let folder = Folder::new(&[("kineo.gif", b"mine"), ("assets/playthrough.inputs", b"6 right")]);
    // A display that is named but not there is no display either.
    let outcome = crate::command::Outcome::of(folder.command("").env("DISPLAY", ":59999"));
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    assert!(outcome.stdout.contains("no display") && !outcome.stderr.contains("panicked"), "{outcome:?}");
    assert_eq!(std::fs::read(folder.path("kineo.gif")).unwrap(), b"mine");
    assert_eq!(gif_frames(&folder.path("kineo-2.gif")).iter().map(|(_, millis)| millis).sum::<u32>(), 100);
    folder.fails("play --ticks 5", 1, "`--headless` runs a game without one");
}
