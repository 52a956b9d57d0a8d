//! Reading DragonBones skeletons. `tests/motion/skeletons.rs` plays them.

use kineo::SpriteSheet;

use crate::fixtures::*;

const ROBOT: &str = include_str!("../samples/dragonbones_ske.json");

fn robot_with(old: &str, new: &str) -> kineo::Result<SpriteSheet> {
    assert!(ROBOT.contains(old), "{old}");
    load(&[("robot_ske.json", ROBOT.replacen(old, new, 1).as_bytes()), ("page.png", &png("ab cd ef"))])
}

#[test]
fn its_animations_are_states_with_timing_events_boxes_and_bones() {
    let sheet = robot_with("", "").unwrap();
    assert_eq!((sheet.format(), warnings(&sheet)), ("dragonbones", vec![]));
    let facts = sheet.animations().iter().map(|it| (it.name(), it.duration().as_millis(), it.repeat().is_some()));
    assert_eq!(Vec::from_iter(facts), [("idle", 1000, false), ("walk", 1000, false), ("punch", 1000, true)]);
    let punch = sheet.animation("punch").unwrap();
    let (before, hit) = (&punch.frames()[4], &punch.frames()[5]);
    assert!(before.boxes().is_empty() && before.events().is_empty() && hit.events()[0] == "hit");
    let rect = hit.boxes()[0].rect.moved(-hit.pivot());
    assert_eq!([rect.x, rect.y, rect.width, rect.height].map(f32::round), [-2.0, -10.0, 4.0, 6.0]);
    assert_eq!((hit.point("hand").unwrap() - hit.pivot()).round(), kineo::vec2(0.0, -10.0));
}

#[test]
fn a_bad_file_gets_an_error_with_its_line_and_cause() {
    for (old, new, line, cause) in [
        (r#""arm", "parent": "root""#, r#""arm", "parent": "hand""#, 8, "in a ring: `hand` → `arm` → `hand`"),
        (r#""parent": "arm", "transform""#, r#""parent": "arn", "transform""#, 8, "`arn`"),
        ("0.5, 2, 0.5", "0.5, 9, 0.5", 22, "bound to bone 9, but the armature has only 7 bones"),
        ("0.5, 2, 0.5", "0.5, 3, 0.5", 22, "not in `bonePose`"),
        ("0.5, 1, 2, 1]", "0.5]", 22, "`weights` ends early, at vertex 2"),
        (r#"{"y": -20}"#, r#"{"y": "NaN"}"#, 7, "`y` must be"),
        (r#"{"y": -20}"#, r#"{"y": NaN}"#, 7, ""),
        (r#"{"y": -20}"#, r#"{"y": 1e39}"#, 7, "`y` must be"),
        ("[0, 1, 2]", "[0, 1, 3]", 21, "uses vertex 3, but the mesh has only 3"),
        ("[0, -2, 6, 0, 0, 2]", "[0, 0, 6, 6, 6, 0, 0, 6]", 25, "the polygon crosses itself"),
        (r#""armature", "name": "lamp""#, r#""armature", "name": "robot""#, 4, "in a ring: `robot` → `robot`"),
        (r#""5.5""#, r#""4.5""#, 1, "5.0 to 5.6"),
        (r#""idle", "duration": 10"#, r#""idle", "duration": 900000"#, 4, "limit"),
        (r#""width": 2"#, r#""width": 3"#, 2, "not all on `page.png`"),
    ] {
        let errors = errors(robot_with(old, new));
        assert!(errors[0].contains(&format!("robot_ske.json:{line}:")) && errors[0].contains(cause), "{errors:?}");
    }
}

/// The image `a`, behind that attachment.
fn still(front: &str, animation: &str) -> String {
    still_of([r#"{"name": "a"}"#, front], animation)
}

/// The picture of the slots `back` and `front` with those attachments, in an animation of one frame.
fn still_of([back, front]: [&str; 2], animation: &str) -> String {
    let text = format!(
        r#"{{"version": "5.5", "armature": [{{"bone": [{{"name": "root"}}],
        "slot": [{{"name": "back", "parent": "root"}}, {{"name": "front", "parent": "root"}}],
        "skin": [{{"slot": [{{"name": "back", "display": [{back}]}}, {{"name": "front", "display": [{front}]}}]}}],
        "animation": [{{"name": "idle", "duration": 1 {animation}}}]}}]}}"#
    );
    let atlas = br#"{"imagePath": "it_tex.png", "SubTexture": [{"name": "a", "x": 0, "y": 0, "width": 4, "height": 2},
        {"name": "b", "x": 4, "y": 0, "width": 2, "height": 2}]}"#;
    let sheet =
        load(&[("it_ske.json", text.as_bytes()), ("it_tex.json", atlas), ("it_tex.png", &png("aaaabc aaaade"))]);
    pictures(sheet.unwrap().frames()).remove(0)
}

#[test]
fn images_are_drawn_pixel_for_pixel_in_the_order_and_colour_of_their_keys() {
    let image = r#"{"name": "b"}"#;
    assert_eq!(still(image, ""), "abca adea");
    assert_eq!(still(r#"{"name": "b", "transform": {"x": 1, "skX": 90, "skY": 90}}"#, ""), "aadb aaec");
    assert_eq!(still(image, r#", "zOrder": {"frame": [{"zOrder": [0, 1]}]}"#), "aaaa aaaa");
    assert_eq!(still(image, r#", "slot": [{"name": "back", "colorFrame": [{"value": {"aM": 0}}]}]"#), "bc de");
    assert_eq!(still(image, r#", "slot": [{"name": "front", "displayFrame": [{"value": -1}]}]"#), "aaaa aaaa");
}

#[test]
fn a_mesh_is_drawn_deformed() {
    let mesh = r#"{"type": "mesh", "name": "b", "vertices": [-2, -1, 0, -1, 0, 1, -2, 1], "uvs": [0, 0, 1, 0, 1, 1, 0, 1],
        "triangles": [0, 1, 2, 2, 3, 0]}"#;
    assert_eq!(still(mesh, ""), "bcaa deaa");
    let deform = r#", "ffd": [{"name": "b", "slot": "front", "frame": [{"offset": 2, "vertices": [2, 0, 2, 0]}]}]"#;
    assert_eq!(still(mesh, deform), "bbcc ddee");
}

#[test]
fn meshes_of_one_name_in_two_slots_each_have_their_own_deformation() {
    let mesh = r#"{"type": "mesh", "name": "b", "vertices": [0, 0, 2, 0, 2, 2, 0, 2], "uvs": [0, 0, 1, 0, 1, 1, 0, 1],
        "triangles": [0, 1, 2, 2, 3, 0]}"#;
    let moved = |slot, x| {
        format!(r#"{{"name": "b", "slot": "{slot}", "frame": [{{"vertices": [{x}, 0, {x}, 0, {x}, 0, {x}, 0]}}]}}"#)
    };
    let animation = format!(r#", "ffd": [{}, {}]"#, moved("back", -2), moved("front", 1));
    assert_eq!(still_of([mesh; 2], &animation), "..... bc.bc de.de");
}

#[test]
fn the_armature_that_the_file_is_named_for_gets_the_plain_names() {
    let sheet = robot_with(r#""name": "dragonbones""#, r#""name": "lamp""#).unwrap();
    let names = Vec::from_iter(sheet.animations().iter().map(|it| it.name()));
    assert_eq!(names, ["setup", "robot/idle", "robot/walk", "robot/punch"]);
}
