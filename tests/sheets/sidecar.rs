//! Native descriptors that extend another file's sheet.

use kineo::{LoadOptions, SpriteSheet, vec2};

use crate::facts;
use crate::fixtures::*;

/// An export with frames of 30, 40 and 50 ms: `idle` is the first, and `attack` plays the others twice.
const EXPORT: &[u8] = br#"{ "frames": [
    { "filename": "a", "frame": { "x": 0, "y": 0, "w": 1, "h": 1 }, "duration": 30 },
    { "filename": "b", "frame": { "x": 1, "y": 0, "w": 1, "h": 1 }, "duration": 40 },
    { "filename": "c", "frame": { "x": 2, "y": 0, "w": 1, "h": 1 }, "duration": 50 }],
  "meta": { "image": "hero.png", "frameTags": [
    { "name": "idle", "from": 0, "to": 0 }, { "name": "attack", "from": 1, "to": 2, "repeat": "2" }] } }"#;

fn beside_export(name: &str, sidecar: &str) -> kineo::Result<SpriteSheet> {
    load(&[(name, sidecar.as_bytes()), ("hero.json", EXPORT), ("hero.png", &png("abc"))])
}

fn extend(keys: &str) -> kineo::Result<SpriteSheet> {
    beside_export("hero.kineo.json", &format!("{{ \"source\": \"hero.json\",\n{keys} }}"))
}

#[test]
fn what_a_sidecar_does_not_mention_stays() {
    let source = load(&[("hero.json", EXPORT), ("hero.png", &png("abc"))]).unwrap();
    let extended = extend(r#""animations": [{ "name": "attack" }]"#).unwrap();
    assert_eq!(facts::sheet(&extended, &[]), facts::sheet(&source, &[]));
}

#[test]
fn a_sidecar_wins_by_name_and_by_its_sources_path() {
    let sidecar = br#"{ "source": "hero.json", "fps": 1 }"#;
    let image = png("abc");
    let assets =
        assets(&[("sprites/hero.kineo.json", sidecar), ("sprites/hero.json", EXPORT), ("sprites/hero.png", &image)]);
    for sheet in [assets.sheet("hero"), assets.load_sheet("sprites/hero.json", &LoadOptions::new())] {
        assert_eq!(durations_ms(sheet.unwrap().frames()), [1000; 3]);
    }
}

#[test]
fn an_edit_counts_within_its_animation_in_json_and_xml() {
    let json = extend(r#""animations": [{ "name": "attack", "edits": [{ "at": 1, "events": ["hit"] }] }]"#).unwrap();
    let attack = json.animation("attack").unwrap();
    assert!(attack.frames()[0].events().is_empty() && attack.frames()[1].events() == ["hit"]);
    assert_eq!(durations_ms(attack.frames()), [40, 50]);
    let xml = r#"<sheet source="hero.json">
        <animation name="attack"><edit at="1"><event name="hit"/></edit></animation></sheet>"#;
    assert_eq!(facts::sheet(&beside_export("hero.kineo.xml", xml).unwrap(), &[]), facts::sheet(&json, &[]));
}

#[test]
fn like_copies_an_animation_under_a_new_name_or_over_an_old_one() {
    let sheet = extend(
        r#""animations": [{ "name": "slash", "like": "Attack", "edits": [{ "at": 1, "events": ["hit"] }] },
                          { "name": "idle", "like": "attack", "repeat": "forever" }]"#,
    )
    .unwrap();
    let [idle, attack, slash] = sheet.animations() else { panic!() };
    assert_eq!((slash.name(), durations_ms(slash.frames()), slash.repeat()), ("slash", vec![40, 50], Some(2)));
    assert!(slash.frames()[1].events() == ["hit"] && attack.frames()[1].events().is_empty());
    assert_eq!((durations_ms(idle.frames()), idle.repeat()), (vec![40, 50], None));
    let mistyped = extend(r#""animations": [{ "name": "slash", "like": "atack" }]"#).unwrap_err();
    assert_eq!(mistyped.diagnostics()[0].help(), Some("did you mean `attack`?"));
}

#[test]
fn an_animations_settings_replace_the_sources() {
    let sheet = extend(r#""animations": [{ "name": "Attack", "fps": 5, "repeat": "forever" }]"#).unwrap();
    let [idle, attack] = sheet.animations() else { panic!() };
    assert_eq!((durations_ms(idle.frames()), durations_ms(attack.frames())), (vec![30], vec![200, 200]));
    assert_eq!(attack.repeat(), None);
}

#[test]
fn frames_replace_an_animations_list_and_a_new_name_adds_one() {
    let keys = r#""animations": [{ "name": "wink", "frames": ["c", 0] }, { "name": "idle", "frames": [1] }]"#;
    assert_eq!(animations(&extend(keys).unwrap()), [("idle", vec![1]), ("attack", vec![1, 2]), ("wink", vec![2, 0])]);
}

#[test]
fn the_sheets_list_changes_a_frame_wherever_it_is_used() {
    let sheet = extend(r#""frames": [{ "name": "b", "pivot": { "x": 7, "y": 8 } }]"#).unwrap();
    assert_eq!((sheet.frames().len(), sheet.animations()[1].frames()[0].pivot()), (3, vec2(7.0, 8.0)));
}

#[test]
fn letter_case_tells_two_of_the_sources_animations_apart() {
    let source = br#"{ "image": "a.png", "grid": { "width": 1, "height": 1 },
        "animations": [{ "name": "Run", "frames": [0] }, { "name": "run", "frames": [0] }] }"#;
    let sidecar = br#"{ "source": "a.json", "animations": [{ "name": "run", "repeat": 3 }] }"#;
    let sheet = load(&[("a.kineo.json", sidecar), ("a.json", source), ("a.png", &png("a"))]).unwrap();
    assert_eq!([sheet.animations()[0].repeat(), sheet.animations()[1].repeat()], [None, Some(3)]);
}

#[test]
fn a_grid_cuts_a_source_that_is_a_bare_image() {
    let sidecar = br#"{ "source": "art.png", "grid": { "width": 2, "height": 1 } }"#;
    let sheet = load(&[("art.kineo.json", sidecar), ("art.png", &png("abcd"))]).unwrap();
    assert_eq!(pictures(sheet.frames()), ["ab", "cd"]);
}

#[test]
fn an_animation_that_the_source_lacks_is_named_with_the_nearest() {
    let errors = errors(extend(r#""animations": [{ "name": "atack", "repeat": 1 }]"#));
    assert_eq!(
        errors,
        [
            "hero.kineo.json:2:16: animation `atack` has no `frames`, and the source has no animation of that name (did you mean `attack`?)"
        ]
    );
}

#[test]
fn a_source_must_exist_and_stands_in_place_of_an_image() {
    let missing = errors(beside_export("hero.kineo.json", "{\n\"source\": \"gone.ase\" }"));
    assert_eq!(missing, ["hero.kineo.json:2:11: `gone.ase` does not exist"]);
    let both = errors(extend(r#""image": "hero.png""#));
    assert!(both[0].starts_with("hero.kineo.json:2:1: a descriptor has `image` or `source`, not both"), "{both:?}");
}

#[test]
fn a_fault_in_the_source_is_reported_in_the_source() {
    let errors = errors(load(&[("a.kineo.json", br#"{ "source": "a.json" }"#), ("a.json", b"{\n\"version\": 9 }")]));
    assert!(errors[0].starts_with("a.json:2:12: this descriptor is version 9"), "{errors:?}");
}

#[test]
fn sidecars_in_a_cycle_are_refused_with_the_whole_ring() {
    let files: [(_, &[u8]); 2] =
        [("a.kineo.json", br#"{ "source": "b.kineo.json" }"#), ("b.kineo.json", br#"{ "source": "a.kineo.json" }"#)];
    let ring = "these files name each other in a cycle: a.kineo.json → b.kineo.json → a.kineo.json";
    assert_eq!(errors(load(&files)), [format!("b.kineo.json:1:13: {ring}")]);
}

#[test]
fn a_sidecar_with_no_source_is_told_which_to_name() {
    for keys in [r#""fps": 12"#, r#""animations": [{ "name": "attack", "repeat": 1 }]"#] {
        let said = errors(beside_export("hero.kineo.json", &format!("{{ {keys} }}")));
        let cause = "this sidecar has no `source`, so there is no sheet to extend";
        assert_eq!(said, [format!(r#"hero.kineo.json:1:1: {cause} (add `"source": "hero.json"`)"#)]);
    }
    let said = errors(load(&[("hero.png", &png("ab")), ("hero.kineo.xml", b"<sheet fps='12'/>")]));
    assert!(said[0].ends_with(r#"(add `source="hero.png"`)"#), "{said:?}");
    let said = errors(beside_export("hero.kineo.json", r#"{ "sorce": "hero.json" }"#));
    assert!(said[0].ends_with("(is `sorce` meant to be `source`?)"), "{said:?}");
}

#[test]
fn a_descriptor_that_cuts_its_own_image_or_has_a_note_needs_no_source() {
    let cut = beside_export("hero.kineo.json", r#"{ "grid": { "width": 1, "height": 1 } }"#);
    assert_eq!(pictures(cut.unwrap().frames()), ["a", "b", "c"]);
    assert_eq!(pictures(sheet(r#"{ "_source": "a shop", "fps": 1 }"#, "ab").unwrap().frames()), ["ab"]);
}

#[test]
fn a_file_whose_sidecar_does_not_name_it_loads_with_a_warning() {
    let sheet = load(&[("hero.json", EXPORT), ("hero.png", &png("abc")), ("hero.kineo.json", br#"{ "fps": 1 }"#)]);
    assert!(warnings(&sheet.unwrap())[0].contains("`hero.kineo.json` was not used"));
}

#[test]
fn a_sidecar_inside_its_folder_is_told_where_to_go() {
    for source in [".", "hero", "../hero"] {
        let sidecar = format!(r#"{{ "source": "{source}" }}"#);
        let assets = assets(&[("sprites/hero/hero.kineo.json", sidecar.as_bytes()), ("sprites/hero/1.png", &png("a"))]);
        let said = errors(assets.sheet("hero"));
        let wanted = "is inside the folder that it extends (move it beside that folder, as `hero.kineo.json`";
        assert!(matches!(&said[..], [only] if only.contains(wanted)), "{source}: {said:?}");
    }
}

#[test]
fn a_grid_is_refused_on_a_source_that_is_not_one_image() {
    let sidecar = br#"{ "source": "hero", "grid": { "width": 1, "height": 1 } }"#;
    let said = errors(load(&[("hero.kineo.json", sidecar), ("hero/run.png", &png("ab"))]));
    assert!(said[0].starts_with("hero.kineo.json:1:21: `grid` cuts one image, but `hero` is a folder"), "{said:?}");
    let said = errors(extend(r#""grid": { "width": 1, "height": 1 }"#));
    assert!(said[0].contains("`hero.json` is a sheet with frames of its own"), "{said:?}");
}
