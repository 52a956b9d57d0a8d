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
fn an_export_with_no_tags_is_one_animation_named_after_its_stem() {
    assert_eq!(animations(&sheet(&export(3, ""), "abc").unwrap()), [("hero", vec![0, 1, 2])]);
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

/// An array of one-pixel frames with these names, along the top row.
fn named(names: &[&str], meta: &str) -> String {
    let frame = |(x, name)| {
        format!(r#"{{"filename": "{name}", "frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": 50}}"#)
    };
    let frames: Vec<_> = names.iter().enumerate().map(frame).collect();
    format!(r#"{{"frames": [{}], "meta": {{{meta}}}}}"#, frames.join(","))
}

fn tags(tags: &[(&str, u32, u32)]) -> String {
    let tag = |(name, from, to): &(&str, u32, u32)| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#);
    format!(r#""frameTags": [{}]"#, tags.iter().map(tag).collect::<Vec<_>>().join(","))
}

const THREE: [&str; 3] = ["a 0.ase", "a 1.ase", "a 2.ase"];
const SLICE: &str = r#""slices": [{"name": "hit", "keys": [
    {"frame": 1, "bounds": {"x": 2, "y": 3, "w": 4, "h": 5}, "pivot": {"x": 1, "y": 1}}]}]"#;

#[test]
fn a_zero_duration_warns_and_lasts_100_ms() {
    let sheet = sheet(&export(2, "").replace(": 10}", ": 0}"), "ab").unwrap();
    assert_eq!(durations_ms(sheet.frames()), [100, 20]);
    assert!(warnings(&sheet)[0].contains("duration is 0"));
}

#[test]
fn a_slice_gives_a_box_and_a_pivot_from_its_key_on() {
    let sheet = sheet(&named(&THREE, SLICE), "abc").unwrap();
    assert_eq!(boxes(&sheet.frames()[0]), []);
    assert_eq!(boxes(&sheet.frames()[2]), [("hit", [2.0, 3.0, 4.0, 5.0])]);
    assert_eq!(sheet.frames()[2].pivot(), kineo::vec2(3.0, 4.0));
}

#[test]
fn user_text_gives_events_data_and_the_next_state() {
    let meta = r#""frameTags": [{"name": "hit", "from": 0, "to": 1, "repeat": "1", "data": "heavy; next:idle"},
        {"name": "idle", "from": 2, "to": 2}], "layers": [{"name": "a", "cels": [{"frame": 1, "data": "event:x"}]}]"#;
    let hit = sheet(&named(&THREE, meta), "abc").unwrap().animation("hit").unwrap();
    assert_eq!((hit.next(), hit.data("text")), (Some("idle"), Some("heavy")));
    assert!(hit.frames()[0].events().is_empty());
    assert_eq!(hit.frames()[1].events(), ["x"]);
}

#[test]
fn tags_count_from_their_own_sprites_first_frame() {
    let names = ["cat 0.ase", "cat 1.ase", "cat 2.ase", "rock.ase", "dog 0.ase", "dog 1.ase"];
    let sheet = sheet(&named(&names, &tags(&[("sit", 0, 0), ("purr", 1, 2), ("bark", 0, 1)])), "abcdef").unwrap();
    assert_eq!(animations(&sheet), [("sit", vec![0]), ("purr", vec![1, 2]), ("bark", vec![4, 5]), ("rock", vec![3])]);
    assert!(warnings(&sheet)[0].contains("was guessed"));
}

#[test]
fn a_tag_that_names_its_sprite_needs_no_guess() {
    let names = ["cat 0.ase", "cat 1.ase", "dog 0.ase", "dog 1.ase"];
    let sheet = sheet(&named(&names, &tags(&[("dog/run", 0, 1)])), "abcd").unwrap();
    assert_eq!(animations(&sheet), [("dog/run", vec![2, 3]), ("cat", vec![0, 1])]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn slices_of_several_sprites_are_left_out_with_a_warning() {
    let sheet = sheet(&named(&["cat 0.ase", "cat 1.ase", "dog 0.ase"], SLICE), "abc").unwrap();
    assert_eq!(boxes(&sheet.frames()[1]), []);
    assert!(warnings(&sheet)[0].contains("several sprites"));
}

#[test]
fn frames_named_by_tag_are_still_one_sprite() {
    for names in [["sit_0", "run_0", "run_1"], ["sit:0", "run:1", "run:2"], ["x0", "y0", "y1"]] {
        let sheet = sheet(&named(&names, &tags(&[("sit", 0, 0), ("run", 1, 2)])), "abc").unwrap();
        assert_eq!(animations(&sheet), [("sit", vec![0]), ("run", vec![1, 2])]);
        assert_eq!(warnings(&sheet), [""; 0]);
    }
}

#[test]
fn split_tags_are_found_although_untagged_frames_are_missing() {
    let names = ["a #sit 0.ase", "a #run 0.ase", "a #run 1.ase"];
    let sheet = sheet(&named(&names, &tags(&[("sit", 1, 1), ("run", 5, 6)])), "abc").unwrap();
    assert_eq!(animations(&sheet), [("sit", vec![0]), ("run", vec![1, 2])]);
}

#[test]
fn tags_stay_in_place_when_empty_frames_were_left_out() {
    let names = ["a 0.ase", "a 2.ase", "a 3.ase"];
    let sheet = sheet(&named(&names, &tags(&[("sit", 0, 1), ("run", 2, 3)])), "abc").unwrap();
    assert_eq!(animations(&sheet), [("sit", vec![0]), ("run", vec![1, 2])]);
    assert!(warnings(&sheet)[0].contains("only 1 of the frames of tag `sit`"));
}

#[test]
fn split_layers_each_get_every_tag() {
    let names = ["a (body) 0.ase", "a (body) 1.ase", "a (hat) 0.ase", "a (hat) 1.ase"];
    let sheet = sheet(&named(&names, &tags(&[("run", 0, 1)])), "abcd").unwrap();
    assert_eq!(animations(&sheet), [("run", vec![0, 1]), ("body/run", vec![0, 1]), ("hat/run", vec![2, 3])]);
    assert!(warnings(&sheet)[0].contains("show only `body`"));
}

#[test]
fn a_split_box_layer_gives_boxes_to_the_art() {
    let names = ["a (body) 0.ase", "a (body) 1.ase", "a (box:hit) 0.ase", "a (box:hit) 1.ase"];
    let sheet = sheet(&named(&names, ""), "ab.x").unwrap();
    assert_eq!(animations(&sheet), [("hero", vec![0, 1])]);
    assert_eq!(boxes(&sheet.frames()[0]), []);
    assert_eq!(boxes(&sheet.frames()[1]), [("hit", [0.0, 0.0, 1.0, 1.0])]);
    assert_eq!(warnings(&sheet), [""; 0]);
}

#[test]
fn a_box_layer_baked_into_the_image_warns() {
    let sheet = sheet(&named(&THREE, r#""layers": [{"name": "box:hit"}]"#), "abc").unwrap();
    assert!(warnings(&sheet)[0].contains("layer `box:hit` was exported with the art"));
}

#[test]
fn a_split_layer_may_end_before_its_tag_does() {
    let names = ["a (dust) 0.ase", "a (body) 0.ase", "a (body) 1.ase"];
    let sheet = sheet(&named(&names, &tags(&[("run", 0, 1)])), "abc").unwrap();
    assert_eq!(animations(&sheet)[1..], [("dust/run", vec![0]), ("body/run", vec![1, 2])]);
}

#[test]
fn one_sprites_frames_out_of_order_count_as_listed_with_a_warning() {
    let sheet = sheet(&export(3, r#"{"name": "run", "from": 0, "to": 1}"#).replace("f0", "f9"), "abc").unwrap();
    assert_eq!(animations(&sheet), [("run", vec![0, 1])]);
    assert!(matches!(&warnings(&sheet)[..], [only] if only.contains("not in the order of their numbers")));
}

#[test]
fn an_inner_tag_with_a_repeat_plays_in_its_own_direction_inside_the_outer_one() {
    let cycle = |outer: &str, inner: &str| {
        let tags = format!(
            r#"{{"name": "all", "from": 0, "to": 4, "direction": "{outer}"}}, {{"name": "in", "from": 1, "to": 3, {inner}}}"#
        );
        animations(&sheet(&export(5, &tags), "abcde").unwrap())[0].1.clone()
    };
    let there_and_back = r#""direction": "pingpong", "repeat": "2""#;
    assert_eq!(cycle("forward", there_and_back), [0, 1, 2, 3, 2, 1, 4]);
    assert_eq!(cycle("reverse", there_and_back), [4, 3, 2, 1, 2, 3, 0]);
    assert_eq!(cycle("forward", r#""direction": "reverse", "repeat": "1""#), [0, 3, 2, 1, 4]);
    assert_eq!(cycle("forward", r#""direction": "reverse""#), [0, 1, 2, 3, 4]);
}

#[test]
fn inner_repeats_past_the_limit_are_refused() {
    let tags = r#"{"name": "all", "from": 0, "to": 2}, {"name": "in", "from": 1, "to": 1, "repeat": "4000000000"}"#;
    assert!(errors(sheet(&export(3, tags), "abc"))[0].contains("over the limit of 100,000"));
}

#[test]
fn the_same_text_on_two_different_drawings_fires_twice() {
    let meta =
        r#""layers": [{"name": "a", "cels": [{"frame": 0, "data": "event:x"}, {"frame": 1, "data": "event:x"}]}]"#;
    assert_eq!(crate::exports::events(&sheet(&named(&THREE, meta), "abc").unwrap().animations()[0]), ["x", "x", ""]);
}

#[test]
fn one_tag_is_found_under_other_name_formats_and_with_split_layers() {
    let both = tags(&[("idle", 0, 1), ("run", 2, 3)]);
    assert_eq!(animations(&sheet(&named(&["run_0", "run_1"], &both), "ab").unwrap()), [("run", vec![0, 1])]);
    let names = ["a (body) #run 0.ase", "a (body) #run 1.ase", "a (box:hit) #run 1.ase"];
    let sheet = sheet(&named(&names, &both), "abc").unwrap();
    assert_eq!(animations(&sheet), [("run", vec![0, 1])]);
    assert_eq!([boxes(&sheet.frames()[0]).len(), boxes(&sheet.frames()[1]).len()], [0, 1]);
}
