//! PixiJS's animations and multi-packs.

use kineo::SpriteSheet;

use crate::fixtures::*;

/// A pack of one-pixel frames along the top row.
fn pack(names: &[&str], animations: &str, related: &str) -> String {
    let frame = |(x, name)| format!(r#""{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#);
    let frames = names.iter().enumerate().map(frame).collect::<Vec<_>>().join(",");
    let meta = format!(r#""meta": {{"related_multi_packs": [{related}]}}"#);
    format!("{{\"frames\": {{{frames}}},\n\"animations\": {{{animations}}},\n{meta}}}")
}

fn two_packs(p: &str, q: &str) -> kineo::Result<SpriteSheet> {
    load(&[("p.json", p.as_bytes()), ("q.json", q.as_bytes()), ("p.png", &png("ab")), ("q.png", &png("cd"))])
}

#[test]
fn an_animation_plays_its_names_in_written_order() {
    let sheet = sheet(&pack(&["a", "b", "c"], r#""run": ["b", "a", "b"]"#, ""), "abc").unwrap();
    assert_eq!(animations(&sheet), [("run", vec![1, 0, 1]), ("c", vec![2])]);
}

#[test]
fn packs_that_name_each_other_load_once_and_share_their_frames() {
    let p = pack(&["a"], r#""run": ["c", "a"]"#, r#""q.json", "./q.json", "p.json""#);
    let sheet = two_packs(&p, &pack(&["c"], r#""run": ["c", "a"], "hit": ["a"]"#, r#""p.json""#)).unwrap();
    assert_eq!(pictures(sheet.frames()), ["a", "c"]);
    assert_eq!(animations(&sheet), [("run", vec![1, 0]), ("hit", vec![0])]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn parts_of_an_animation_in_several_packs_are_joined_by_number() {
    let p = pack(&["r1", "r3"], r#""run": ["r1", "r3"]"#, r#""q.json""#);
    let sheet = two_packs(&p, &pack(&["r2"], r#""run": ["r2"]"#, "")).unwrap();
    assert_eq!(animations(&sheet), [("run", vec![0, 2, 1])]);
    assert_eq!(warnings(&sheet).len(), 1);
}

#[test]
fn an_unknown_frame_name_is_an_error_with_the_nearest() {
    assert_eq!(
        errors(sheet(&pack(&["run_1.png"], r#""run": ["run_1"]"#, ""), "a")),
        ["hero.json:2:24: no frame is named `run_1` (did you mean `run_1.png`?)"]
    );
}

#[test]
fn a_missing_pack_is_one_error_not_one_for_each_of_its_frames() {
    let errors = errors(sheet(&pack(&["a"], r#""run": ["b", "c"]"#, r#""gone.json""#), "a"));
    assert_eq!(errors, ["hero.json:3:34: a related pack is missing: `gone.json` does not exist"]);
}

#[test]
fn an_empty_animation_is_left_out_with_a_warning() {
    let sheet = sheet(&pack(&["a"], r#""run": []"#, ""), "a").unwrap();
    assert_eq!((animations(&sheet), warnings(&sheet).len()), (vec![("a", vec![0])], 1));
}
