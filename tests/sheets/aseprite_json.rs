//! Aseprite's JSON export.

use crate::fixtures::*;

/// A hash of one-pixel frames `f0`, `f1`, ... along the top row, each 10 ms longer than the last.
fn export(frames: usize, tags: &str) -> String {
    let frame =
        |n| format!(r#""f{n}": {{"frame": {{"x": {n}, "y": 0, "w": 1, "h": 1}}, "duration": {}}}"#, 10 + n * 10);
    let frames: Vec<_> = (0..frames).map(frame).collect();
    format!("{{\"frames\": {{{}}},\n\"meta\": {{\"frameTags\": [{tags}]}}}}", frames.join(","))
}

#[test]
fn a_tag_counts_hash_keys_in_file_order() {
    let sheet = sheet(&export(12, r#"{"name": "run", "from": 1, "to": 2}"#), "abcdefghijkl").unwrap();
    let run = sheet.animation("run").unwrap();
    assert_eq!(run.frames().iter().map(|frame| frame.name()).collect::<Vec<_>>(), ["f1", "f2"]);
    assert_eq!(pictures(run.frames()), ["b", "c"]);
    assert_eq!(durations_ms(run.frames()), [20, 30]);
}

#[test]
fn each_direction_gives_its_cycle() {
    let tags = ["forward", "reverse", "pingpong", "pingpong_reverse"]
        .map(|way| format!(r#"{{"name": "{way}", "from": 0, "to": 3, "direction": "{way}", "repeat": "2"}}"#));
    let sheet = sheet(&export(4, &tags.join(",")), "abcd").unwrap();
    let cycles: Vec<_> = animations(&sheet).into_iter().map(|(_, cycle)| cycle).collect();
    assert_eq!(cycles, [vec![0, 1, 2, 3], vec![3, 2, 1, 0], vec![0, 1, 2, 3, 2, 1], vec![3, 2, 1, 0, 1, 2]]);
    assert_eq!(sheet.animations()[0].repeat(), Some(2));
}

#[test]
fn an_export_with_no_tags_is_one_animation() {
    assert_eq!(animations(&sheet(&export(3, ""), "abc").unwrap()), [("f", vec![0, 1, 2])]);
}

#[test]
fn repeated_hash_keys_are_separate_frames() {
    let sheet = sheet(&export(2, "").replace("f0", "").replace("f1", ""), "ab").unwrap();
    assert_eq!(pictures(sheet.frames()), ["a", "b"]);
}

#[test]
fn inner_padding_does_not_shift_the_art() {
    let export = r#"{"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "duration": 50,
        "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 2}}]}"#;
    let sheet = sheet(export, ".... .ab. ....").unwrap();
    assert_eq!(pictures(sheet.frames()), ["... .ab"]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn a_tag_past_the_last_frame_is_an_error_at_its_line() {
    let errors = errors(sheet(&export(2, r#"{"name": "run", "from": 1, "to": 2}"#), "ab"));
    assert!(
        errors[0].starts_with("hero.json:2:24: tag `run` runs from frame 1 to 2, but the sheet has 2"),
        "{errors:?}"
    );
}
