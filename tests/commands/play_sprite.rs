//! `play --sprite` of characters that have no descriptor. The art is in `tests/cases`.

use kineo::Picture;

use crate::command::Folder;

const LEVEL: &str = r#"<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16"
    backgroundcolor="404040"><objectgroup name="ground"><object id="1" x="0" y="128" width="320" height="32"/></objectgroup>
    <objectgroup><object id="2" name="player" x="160" y="128"><point/></object></objectgroup></map>"#;

/// The last state, the last picture and what was said, after that script.
fn play(case: &str, script: &str) -> (String, Picture, String) {
    let folder = Folder::new(&[("level.tmx", LEVEL.as_bytes()), ("run.inputs", script.as_bytes())]);
    let mut command =
        folder.command("play level.tmx --headless --inputs run.inputs --trace t.jsonl --screenshot s.png");
    let outcome = crate::command::Outcome::of(
        command.arg("--sprite").arg(format!("{}/tests/cases/art-{case}", env!("CARGO_MANIFEST_DIR"))),
    );
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    let trace = String::from_utf8(folder.read("t.jsonl")).unwrap();
    let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    (last["state"].as_str().unwrap().into(), folder.picture("s.png"), outcome.stderr)
}

/// The mean x of the pixels that pass the test.
fn middle(picture: &Picture, test: impl Fn([u8; 3]) -> bool) -> f32 {
    let pixels = (0..picture.width()).cycle().zip(picture.pixels());
    let found = Vec::from_iter(pixels.filter(|(_, color)| test([color.r, color.g, color.b])).map(|(x, _)| x as f32));
    assert!(!found.is_empty());
    found.iter().sum::<f32>() / found.len() as f32
}

fn shirt(picture: &Picture) -> f32 {
    middle(picture, |[r, g, b]| r < 60 && (80..110).contains(&g) && b > 180)
}

fn nose(picture: &Picture) -> f32 {
    middle(picture, |[r, g, b]| r > 190 && g < 90 && b < 90)
}

#[test]
fn the_nose_leads_both_ways() {
    for (case, runs) in [("left-and-right/hero", ["runRight", "runLeft"]), ("faces-left/hero", ["walk_left"; 2])] {
        for ((way, sign), run) in [("right", 1.0), ("left", -1.0)].into_iter().zip(runs) {
            let (state, picture, _) = play(case, &format!("10 {way}"));
            assert!(state == run && (nose(&picture) - shirt(&picture)) * sign > 2.0, "{case}, {way}: {state}");
        }
    }
}

#[test]
fn a_figure_on_a_padded_canvas_turns_on_the_spot() {
    let [right, left] = ["1 right\n20 -", "1 left\n20 -"].map(|script| shirt(&play("padded-canvas/hero", script).1));
    assert!((right - left).abs() <= 2.0, "{right}, {left}");
}

#[test]
fn a_fall_stands_in_for_a_jump() {
    assert_eq!(play("attack-taken-for-jump/hero", "2 -\n6 jump").0, "fall");
}

#[test]
fn unnamed_rows_stand_and_run_with_a_note() {
    let (state, _, said) = play("unnamed-rows/hero.png", "5 -");
    assert!(
        state == "row_0" && said.contains("by a guess it stands in `row_0` and runs in `row_1`"),
        "{state}: {said}"
    );
    assert_eq!(play("unnamed-rows/hero.png", "5 right").0, "row_1");
}
