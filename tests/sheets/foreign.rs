//! Files that are no sheet at all.

use crate::fixtures::*;

/// All that is said of it, warnings included, which must be one thing.
#[track_caller]
fn only_problem(text: &str) -> String {
    let failure = sheet(text, "a").unwrap_err();
    assert_eq!(failure.diagnostics().len(), 1, "{failure}");
    failure.diagnostics()[0].message().into()
}

#[test]
fn a_file_of_no_known_kind_gets_one_error() {
    let settings = r#"{"volume": 3, "fullscreen": true, "language": "en", "grid": true}"#;
    for text in [settings, r#"{"name": "game", "version": "1.0.0"}"#, "[1, 2]", "<html/>", "Notes\nsize: large"] {
        assert_eq!(only_problem(text), "this is not a sprite sheet in any format that kineo reads", "{text}");
    }
}

#[test]
fn a_file_of_a_known_kind_is_called_what_it_is() {
    for (text, kind) in [
        (r#"{"version": "1.10", "layers": [], "tilesets": []}"#, "a Tiled map"),
        (r#"<map version="1.10"/>"#, "a Tiled map"),
        (r#"{"image": "hero.png", "tilewidth": 8, "tilecount": 1}"#, "a Tiled tileset"),
        (r#"{"name": "game", "source": "index.js", "dependencies": {}}"#, "a package manifest"),
        (r#"{"skeleton": {}, "bones": [], "animations": {}}"#, "a Spine skeleton"),
        ("<plist><dict><key>CFBundleName</key><string>Game</string></dict></plist>", "a property list"),
    ] {
        assert!(only_problem(text).starts_with(&format!("this is {kind}")), "{text}");
    }
}

#[test]
fn a_native_descriptor_with_a_mistyped_key_is_still_native() {
    let problems = match sheet(r#"{"version": 1, "gird": {"width": 1, "height": 1}}"#, "a") {
        Ok(sheet) => sheet.warnings().to_vec(),
        Err(failure) => failure.diagnostics().to_vec(),
    };
    assert!(problems.iter().any(|problem| problem.help() == Some("did you mean `grid`?")));
}
