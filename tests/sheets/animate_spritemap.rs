//! Adobe Animate's texture atlas.

use crate::fixtures::*;

#[test]
fn the_parts_load_with_a_warning_that_the_rig_does_not() {
    let part = r#"{"SPRITE": {"name": "0000", "x": 1, "y": 0, "w": 2, "h": 1, "rotated": true}}"#;
    let sheet = sheet(&format!(r#"{{"ATLAS": {{"SPRITES": [{part}]}}, "meta": {{}}}}"#), "abc").unwrap();
    assert_eq!(pictures(sheet.frames()), ["c b"]);
    assert!(warnings(&sheet)[0].contains("`Animation.json` is not played"));
}
