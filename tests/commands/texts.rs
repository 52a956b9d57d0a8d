//! `render` and `inspect` of a font, and `check` of fonts, strings and dialogue.

use kineo::Color;
use serde_json::{Value, json};

use crate::command::Folder;
use crate::fixtures::{letters, png};

const PIXEL: &[u8] = include_bytes!("../samples/font-pixel.ttf");
const BMFONT: &[u8] = include_bytes!("../samples/font-xml.fnt");

fn fonts() -> Folder {
    Folder::new(&[("pixel.ttf", PIXEL), ("bm.xml", BMFONT), ("page.png", &png("ab.... cdef.. ..gh.. ..ij.."))])
}

#[test]
fn render_writes_the_words_on_a_clear_background_at_a_size_and_a_width() {
    let folder = fonts();
    folder.ok("render bm.xml --text VA --out a.png");
    assert_eq!(letters(&folder.picture("a.png")), "ef.... gh.ab. ij.cd. ......", "ink that hangs out is kept");
    let outcome = folder.ok("render pixel.ttf --text AAo --size 16 --width 20 --out b.png");
    let picture = folder.picture("b.png");
    assert_eq!((picture.width(), picture.height(), outcome.stderr.as_str()), (16, 24, ""));
    assert_eq!([picture.pixel(0, 2), picture.pixel(2, 2)], [Color::CLEAR, Color::WHITE]);
}

#[test]
fn render_warns_of_a_missing_glyph_and_an_odd_size_and_spares_the_fonts_page() {
    let folder = fonts();
    let stderr = folder.ok("render pixel.ttf --text Aß --size 11 --out a.png").stderr;
    assert!(stderr.contains("has no glyph for `ß` (U+00DF)") && stderr.contains("its own size is 8"), "{stderr}");
    folder.refuses("render bm.xml --text A --out page.png --force", "page.png");
    folder.refuses("render page.png --text A --out b.png", "an image does not say which characters it shows");
    folder.fails("render pixel.ttf --size 0 --out b.png", 2, "--size");
}

#[test]
fn inspect_gives_a_fonts_size_and_characters() {
    let facts: Value = serde_json::from_str(&fonts().ok("inspect pixel.ttf --json").stdout).unwrap();
    let wanted = json!({"format": "truetype", "warnings": [], "size": 8, "own_size": 8, "line_height": 6, "baseline": 5,
        "glyphs": 4, "characters": " AVo"});
    assert_eq!(facts, wanted);
    assert!(fonts().ok("inspect bm.xml").stdout.starts_with("bm.xml: bmfont-xml, 2 glyphs\n  A pixel font"));
}

#[test]
fn check_lists_missing_strings_and_characters_and_finds_a_jump_to_nowhere() {
    let script = "title: A\n---\nAV #line:one\nVA #line:two\no\n===\n";
    let folder = Folder::new(&[
        ("assets/fonts/pixel.ttf", PIXEL),
        ("assets/fonts/bm.fnt", BMFONT),
        ("assets/fonts/page.png", &png("ab.... cdef.. ..gh.. ..ij..")),
        ("assets/theme.settings.json", br#"{"font": "pixel"}"#),
        ("assets/strings/en.ftl", b"a = A { $n }\nb = [wave]V[/wave]"),
        ("assets/strings/fr.ftl", "a = é { $m }\nline-one = o\nline-old = o".as_bytes()),
        ("assets/dialogue/a.yarn", script.as_bytes()),
        ("assets/dialogue/more/b.yarn", b"title: B\n---\n<<jump A>>\n==="),
    ]);
    let outcome = folder.ok("check");
    assert_eq!(
        outcome.stdout,
        "checked 2 fonts, 2 languages, 2 dialogue files and 1 settings file: 0 errors, 6 warnings\n"
    );
    let stderr = outcome.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    for wanted in [
        "pixel.ttf` has no glyph for `é` (U+00E9) --> assets/strings/fr.ftl:1:1",
        "`fr.ftl` has no string `b` --> assets/strings/en.ftl:2:1",
        "`fr.ftl` has no string `line-two` --> assets/dialogue/a.yarn:4:1",
        "`a` uses `$m`, which the original does not",
        "no line of the dialogue has the tag for `line-old`",
        "so it cannot be translated --> assets/dialogue/a.yarn:5:1",
    ] {
        assert!(stderr.contains(wanted), "{wanted}: {stderr}");
    }
    folder.write("assets/dialogue/a.yarn", script.replace("title: A", "title: C"));
    folder.fails("check", 1, "there is no node `A`\n --> assets/dialogue/more/b.yarn:3:8");
}

#[test]
fn the_bundled_game_keeps_its_own_words_in_another_games_folder() {
    let folder = Folder::new(&[("assets/strings/en.ftl", b"mine = Mine"), ("assets/theme.settings.json", b"{")]);
    assert_eq!(folder.ok("play --headless --ticks 3").stderr, "");
}

#[test]
fn check_finds_the_names_that_the_theme_the_dialogue_and_the_strings_mistype() {
    let theme = br#"{"font": "pixel", "font_size": 12, "sheet": "ui", "portraits": "ui", "sounds": {"move": "tick"}}"#;
    let folder = Folder::new(&[
        ("assets/fonts/pixel.ttf", PIXEL),
        ("sprites/ui.png", &png("a")),
        (
            "sprites/ui.json",
            br#"{"grid": {"width": 1, "height": 1}, "animations": [{"name": "pannel", "frames": [0]}]}"#,
        ),
        ("assets/theme.settings.json", theme),
        ("assets/dialogue/a.yarn", b"title: A\n---\nA #portrait:panel\nA [sprite=nope/] #portrait:pannel\n==="),
    ]);
    for wanted in [
        "no animation `panel`\n --> assets/dialogue/a.yarn:3:1",
        "there is no sheet `nope` that loads\n --> assets/dialogue/a.yarn:4:1",
        "there is no sound `tick`",
        "drawn for 8 pixels, so its strokes are uneven at a `font_size` of 12",
        "did you mean `panel`?",
    ] {
        folder.fails("check", 1, wanted);
    }
    folder.write("assets/theme.settings.json", r#"{"font": "pixle"}"#);
    folder.fails("check assets/theme.settings.json", 1, "there is no font `pixle`");
}

#[test]
fn check_knows_each_languages_plurals_and_the_words_of_the_menus() {
    let plural = |forms: &str| {
        format!(
            "a = {{ $n ->\n{}  *[other] x\n}}\n",
            String::from_iter(forms.split(' ').map(|it| format!("  [{it}] x\n")))
        )
    };
    let folder = Folder::new(&[("assets/strings/en.ftl", plural("one").as_bytes())]);
    let warnings = |file: &str, strings: &str| {
        folder.write(&format!("assets/strings/{file}"), strings);
        folder.ok(&format!("check assets/strings/{file}")).stderr
    };
    assert_eq!(warnings("pl.ftl", &plural("one few")), "");
    assert!(warnings("pl.ftl", &plural("one")).contains("no variant `[few]`, which its language uses for 2"));
    assert!(warnings("pl.ftl", &plural("one fwe many")).contains("did you mean `few`?"));
    let swedish = warnings("sv.ftl", "a = x\nkineo-optons = Val\nkineo-yes = Ja");
    assert!(swedish.contains("did you mean `kineo-options`?") && swedish.contains("kineo-no = No"), "{swedish}");
    assert!(!swedish.contains("kineo-yes"), "{swedish}");
}
