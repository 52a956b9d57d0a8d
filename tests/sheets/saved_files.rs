//! Files as people and their editors save them give the same sheet as the clean ones.

use std::fs;

use kineo::{Assets, LoadOptions, SpriteSheet};

use crate::facts;
use crate::fixtures::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
const JSON: [&str; 6] =
    ["native.json", "sidecar.json", "aseprite-export.json", "texturepacker-hash.json", "phaser.json", "pixi-0.json"];
const XML: [&str; 6] =
    ["native.xml", "sparrow.xml", "texturepacker.xml", "cocos-2.plist", "darkfunction.sprites", "darkfunction.anim"];
const PLAIN: [&str; 2] = ["libgdx-old.atlas", "libgdx-new.atlas"];

fn all() -> Vec<&'static str> {
    [&JSON[..], &XML, &PLAIN].concat()
}

fn read(name: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{name}")).unwrap()
}

/// Loads `bytes` as `art/NAME` among the other samples, with more copies of their image under other names.
fn load_saved(name: &str, bytes: Vec<u8>) -> SpriteSheet {
    let neighbours = ["page.png", "aseprite-export.json", "darkfunction.sprites", "pixi-1.json"];
    let assets = neighbours.iter().fold(Assets::in_memory(), |all, it| all.with_file(format!("art/{it}"), read(it)));
    let copies = ["images/deep/copy.png", "art/mon he\u{301}ros (1).png"];
    let assets = copies.iter().fold(assets, |all, path| all.with_file(path, read("page.png")));
    let path = format!("art/{name}");
    assets.with_file(&path, bytes).load_sheet(path, &LoadOptions::new()).unwrap_or_else(|error| panic!("{error}"))
}

/// Saves each sample anew by `save`, and expects the same sheet with a new warning that has those words, or none.
#[track_caller]
fn assert_same<T: Into<Vec<u8>>>(names: &[&str], warning: Option<&str>, save: impl Fn(&str) -> T) {
    let keys = ["hand", "hurt", "author"];
    for name in names {
        let bytes = save(&String::from_utf8(read(name)).unwrap()).into();
        assert_ne!(bytes, read(name), "{name} is meant to change");
        let (clean, saved) = (load_saved(name, read(name)), load_saved(name, bytes));
        assert_eq!(facts::sheet(&saved, &keys), facts::sheet(&clean, &keys), "{name}");
        let said = warnings(&saved);
        match warning {
            Some(words) => assert!(said.iter().any(|it| it.contains(words)), "{name}: {said:?}"),
            None => assert_eq!(said.len(), clean.warnings().len(), "{name}: {said:?}"),
        }
    }
}

/// Makes each sample that names the image name it as `path`.
#[track_caller]
fn assert_finds_image(path: &str, warning: Option<&str>) {
    assert_same(&JSON[2..], warning, |text| text.replace("page.png", &path.replace('\\', "\\\\")));
    assert_same(&JSON[..1], warning, |text| text.replace("page.png", &path.replace('\\', "\\\\")));
    assert_same(&[&XML[..5], &PLAIN].concat(), warning, |text| text.replace("page.png", path));
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

/// Changes each stretch of `text` that is all digits and stands where a JSON value starts.
fn with_numbers(text: &str, change: fn(&str) -> String) -> String {
    let value = |part: &str| {
        let (number, rest) = part.split_at(part.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(0));
        if number.is_empty() { part.into() } else { change(number) + rest }
    };
    text.split(": ").map(value).collect::<Vec<_>>().join(": ")
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    assert_same(&all(), None, |text| format!("\u{feff}{text}"));
}

#[test]
fn utf_16_is_read_in_either_order_by_its_mark() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_same(&all(), None, |text| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes)));
    }
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    assert_same(&["native.xml"], None, |text| latin_1(&text.replace("UTF-8", "ISO-8859-1")));
    let xml = b"<?xml version='1.0' encoding='Shift_JIS'?><sheet image='page.png'>\
                <frame name='\x95\xe0' x='0' y='0' width='1' height='1'/></sheet>";
    assert_eq!(load_saved("a.xml", xml.into()).frames()[0].name(), "歩");
}

#[test]
fn a_mark_overrules_a_declaration_and_utf_8_is_never_read_as_utf_16() {
    assert_same(&["native.xml"], None, |text| format!("\u{feff}{}", text.replace("UTF-8", "ISO-8859-1")));
    assert_same(&["native.xml"], None, |text| text.replace("UTF-8", "utf-16"));
}

#[test]
fn other_text_that_is_not_utf_8_is_an_error_that_says_so() {
    let error = |bytes: Vec<u8>| {
        let assets = Assets::in_memory().with_file("a.json", bytes);
        assets.load_sheet("a.json", &LoadOptions::new()).unwrap_err().to_string()
    };
    let text = "{\n\"image\": \"é.png\"}";
    let said = error(latin_1(text));
    assert!(said.contains("a.json:2:11") && said.contains("not valid UTF-8"), "{said}");
    for text in [text, "{}"] {
        let said = error(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        assert!(said.contains("a.json") && said.contains("not UTF-8 text"), "{said}");
    }
}

#[test]
fn any_line_end_serves() {
    for end in ["\r\n", "\r", " \t\n"] {
        assert_same(&all(), None, |text| text.replace('\n', end));
    }
}

#[test]
fn numbers_may_be_quoted() {
    assert_same(&JSON, None, |text| with_numbers(text, |number| format!("\"{number}\"")));
}

#[test]
fn json_may_have_comments_and_trailing_commas() {
    assert_same(&JSON, None, |text| format!("// \"Mine\"\n{}", text.replace(",\n", ", /* } */ // ]\n")));
    assert_same(&JSON, None, |text| text.replace('}', ",}"));
}

#[test]
fn keys_may_be_in_any_letter_case() {
    let keys = ["frames", "frame", "image", "meta", "name", "animations", "x", "w", "width", "sourceSize", "rotated"];
    let shout = |text: &str, spell: fn(&str) -> String| {
        keys.iter().fold(text.to_owned(), |text, key| text.replace(&spell(key), &spell(&key.to_uppercase())))
    };
    assert_same(&JSON, None, |text| shout(text, |key| format!("\"{key}\":")));
    assert_same(&[&XML[..3], &XML[4..]].concat(), None, |text| shout(text, |key| format!(" {key}=")));
    assert_same(&["cocos-2.plist"], None, |text| shout(text, |key| format!(">{key}<")));
    assert_same(&PLAIN, None, |text| text.replace("rotate:", "Rotate:").replace("size:", "SIZE:"));
}

#[test]
fn a_file_name_in_the_wrong_letter_case_loads_with_a_warning() {
    assert_finds_image("Page.PNG", Some("differs in letter case"));
    assert_same(&["sidecar.json"], Some("differs in letter case"), |text| text.replace("aseprite-ex", "Aseprite-Ex"));
}

#[test]
fn a_path_may_go_up_and_have_either_slash() {
    for path in ["./page.png", "../images/deep/copy.png", r"..\images\deep\copy.png", "../art/../art/page.png"] {
        assert_finds_image(path, None);
    }
}

#[test]
fn a_stale_or_absolute_path_finds_the_file_beside_the_descriptor_with_a_warning() {
    for path in ["old/page.png", "/Users/ann/Art/page.png", r"C:\Users\Ann\My Art\page.png"] {
        assert_finds_image(path, Some("does not exist"));
    }
}

#[test]
fn a_name_may_have_spaces_and_accents_in_either_encoding() {
    for path in ["mon h\u{e9}ros (1).png", "mon he\u{301}ros (1).png"] {
        assert_finds_image(path, None);
    }
}
