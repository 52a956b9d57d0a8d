//! Levels as people and other systems save them.

use kineo::tools::AssetKind;
use kineo::{Assets, Level, vec2};
use serde_json::json;

use crate::fixtures::*;
use crate::maps::*;

const SAMPLES: [(&str, &str); 3] = [
    ("level-map.tmx", include_str!("../samples/level-map.tmx")),
    ("level-map.tmj", include_str!("../samples/level-map.tmj")),
    ("level-project.ldtk", include_str!("../samples/level-project.ldtk")),
];

fn beside_samples(name: &str, bytes: Vec<u8>) -> Assets {
    Assets::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).with_file(name, bytes)
}

fn facts(level: &Level) -> String {
    format!("{:?} {:?} {:?}", level.properties(), Vec::from_iter(level.objects()), picture_at(level, 0).pixels())
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (name, text) in SAMPLES {
        let wanted = facts(&beside_samples("saved", text.into()).level("saved").unwrap());
        let declared = text.starts_with("<?xml").then(|| text.replace("UTF-8", "ISO-8859-1"));
        let latin_1 = declared.map(|text| text.chars().map(|letter| letter as u8).collect());
        for bytes in [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ]
        .into_iter()
        .chain(latin_1)
        {
            let assets = beside_samples("saved.txt", bytes);
            assert_eq!(facts(&assets.level("saved.txt").unwrap()), wanted, "{name}");
            assert_eq!(AssetKind::LEVEL.find(&assets, &["saved.txt"]).len(), 1, "{name}");
        }
    }
}

#[test]
fn a_file_that_is_cut_short_is_an_error_with_a_place() {
    for (name, text) in SAMPLES {
        let failure = beside_samples("saved", text.as_bytes()[..text.len() / 2].into()).level("saved").unwrap_err();
        assert!(failure.diagnostics()[0].line_and_column().is_some(), "{name}: {failure}");
    }
}

#[test]
fn paths_from_windows_and_from_other_machines_are_followed() {
    let with = |path: &str| {
        let map = tmx(&format!("{}{}", TILESET.replace("tiles.png", path), layer("1,0")));
        level_of(&[("map.tmx", map.as_bytes()), ("art/own.png", &png("wx yz"))])
    };
    assert_eq!(drawn(with(r"art\own.png")), "wx.. yz..");
    assert_warns(&with("Art/Own.PNG"), "differs in letter case");
    assert_warns(&with(r"C:\Users\ada\tiles.png"), "does not exist, so `tiles.png` was used");
}

#[test]
fn a_doctype_comments_and_wrapped_base64_are_read() {
    let cells = "<layer><data encoding=\"base64\">\n  AQAAAA\r\n  IAAAA\n</data></layer>";
    let map =
        format!("<!DOCTYPE map SYSTEM \"map.dtd\">\n{}", tmx(&format!("<!-- {} -->{TILESET}{cells}", layer("3,3"))));
    assert_eq!(drawn(level(&map)), "abef cdgh");
}

#[test]
fn what_converters_leave_behind_is_passed_over() {
    let object = json!({"x": "3", "y": 2, "width": "", "rotation": "", "visible": "", "gid": "", "template": ""});
    let mut map = tmj(json!([{"type": "tilelayer", "data": ["1", 0]}, {"type": "objectgroup", "objects": [object]}]));
    map["tilesets"][0]["source"] = "gone.tsx".into();
    let level = level(&map.to_string()).unwrap();
    assert_eq!((level.warnings().len(), level.objects().next().unwrap().feet()), (0, vec2(3.0, 2.0)));
    assert_eq!(drawn(Ok(level)), "ab.. cd..");
}
