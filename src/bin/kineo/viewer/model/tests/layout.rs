//! What an edit does to a descriptor's text, to the letter.

use std::time::Duration;

use kineo::tools::{Detail, Edit, Grid, Scope};
use kineo::{Color, Picture, SpriteSheet, vec2};

use super::{Folder, RUN, apply, box_counts, on_frame, sword};

#[track_caller]
fn edited(name: &str, text: impl AsRef<[u8]>, edits: impl IntoIterator<Item = Edit>) -> String {
    let folder = Folder::new(&[]);
    folder.write(name, text);
    let mut document = folder.open(name);
    for edit in edits {
        apply(&mut document, edit).unwrap();
    }
    document.save().unwrap();
    folder.read(name)
}

fn step(fires: bool) -> Detail {
    Detail::Event("step".into(), fires)
}

const JSON: &str = r#"{
  "grid": { "width": 8, "height": 8 }, // Small.
  "data": { "lives": [1, 2.50] },
  "animations": [
    { "name": "run", "fps": 12, "frames": [0, { "cell": 1 }, 2] }
  ]
}
"#;

#[test]
fn json_gains_only_what_was_edited() {
    let edits = [on_frame(0, sword()), on_frame(1, step(true)), on_frame(2, step(true))];
    let wanted = r#"{ "cell": 1, "events": ["step"] }, 2],
      "edits": [
        { "at": 0, "boxes": [{ "name": "sword", "x": 1, "y": 2, "width": 3, "height": 4 }] },
        { "at": 2, "events": ["step"] }
      ] }"#;
    assert_eq!(edited("hero.json", JSON, edits), JSON.replace(r#"{ "cell": 1 }, 2] }"#, wanted));
}

#[test]
fn removing_what_was_added_restores_the_text() {
    let no_sword = Detail::Boxes("sword".into(), Vec::new());
    let edits = [(0, sword()), (1, step(true)), (2, step(true)), (0, no_sword), (1, step(false)), (2, step(false))];
    assert_eq!(edited("hero.json", JSON, edits.map(|(at, detail)| on_frame(at, detail))), JSON);
}

#[test]
fn a_frame_rate_is_written_as_one() {
    let edit = |nanos| [Edit::Set(Scope::Animation(0), Detail::Duration(Duration::from_nanos(nanos)))];
    assert_eq!(edited("hero.json", JSON, edit(41_666_666)), JSON.replace("12", "24"));
}

#[test]
fn xml_keeps_its_comments_tabs_and_line_ends() {
    let file = |inside: &str| {
        let run = "\t<animation name='run'> <!-- Fast. -->\n\t\t<frames>0 1</frames>\n";
        format!("<sheet>\n\t<grid width='8' height='8'/>\n{run}{inside}\t</animation>\n</sheet>").replace('\n', "\r\n")
    };
    let edits = [Edit::Set(Scope::Animation(0), Detail::Pivot(vec2(4.0, 7.5))), on_frame(1, step(true))];
    let wanted = file("\t\t<pivot x=\"4\" y=\"7.5\"/>\n\t\t<edit at=\"1\"><event name=\"step\"/></edit>\n");
    assert_eq!(edited("hero.xml", file(""), edits), wanted);
}

#[test]
fn another_encoding_becomes_utf8_and_says_so() {
    let latin = b"<?xml version='1.0' encoding='ISO-8859-1'?><sheet><!-- Zo\xe9 --></sheet>";
    let text = edited("hero.xml", latin, [on_frame(0, Detail::Event("歩".into(), true))]);
    assert!(
        text.starts_with("<?xml version='1.0' encoding='UTF-8'?><sheet><!-- Zoé -->") && text.contains('歩'),
        "{text}"
    );
}

#[test]
fn a_name_that_xml_cannot_hold_is_refused() {
    let folder = Folder::new(&[("hero.xml", "<sheet/>")]);
    let mut document = folder.open("hero.xml");
    let refusal = apply(&mut document, on_frame(0, Detail::Event("a\u{1}".into(), true))).unwrap_err();
    assert!(refusal.to_string().contains("XML has no way") && !document.is_unsaved(), "{refusal}");
}

#[test]
fn a_bare_image_gets_a_grid_and_animations_and_keeps_its_guessed_background() {
    let (folder, pink) = (Folder::new(&[]), Color::rgb(255, 0, 255));
    let textures = |x: u32, y: u32| if (2..6).contains(&(x % 8)) && (2..6).contains(&y) { Color::BLACK } else { pink };
    Picture::from_fn(32, 8, textures).save(folder.path("hero.png")).unwrap();
    let mut document = folder.open("hero.png");
    let add = |name: &str, frames: &[usize]| Edit::AddAnimation(name.into(), frames.into());
    for edit in [Edit::Grid(Grid::new(16, 8)), add("run", &[1, 0]), add("oops", &[1]), Edit::RemoveAnimation(1)] {
        apply(&mut document, edit).unwrap();
    }
    assert!(apply(&mut document, add("RUN", &[0])).unwrap_err().to_string().contains("already"));
    document.save().unwrap();
    let wanted = r##"{
  "source": "hero.png",
  "pivot": "feet",
  "color_key": "#ff00ff",
  "grid": { "width": 16, "height": 8 },
  "animations": [
    { "name": "run", "frames": [1, 0] }
  ]
}
"##;
    assert_eq!(folder.read("hero.kineo.json"), wanted);
    assert_eq!(SpriteSheet::load(folder.path("hero.png")).unwrap().frames()[0].picture().pixel(0, 0).a, 0);
}

#[test]
fn boxes_on_guessed_frames_survive_stating_the_grid() {
    let folder = Folder::new(&[]);
    let mut document = folder.open("hero.png");
    apply(&mut document, on_frame(1, sword())).unwrap();
    apply(&mut document, Edit::Grid(Grid::new(8, 8))).unwrap();
    assert_eq!(box_counts(&document), [0, 1, 0]);
}

#[test]
fn a_grid_that_would_lose_frames_in_use_is_refused() {
    let folder = Folder::new(&[("hero.json", RUN)]);
    let mut document = folder.open("hero.json");
    let refusal = apply(&mut document, Edit::Grid(Grid::new(12, 8))).unwrap_err();
    assert!(refusal.to_string().contains("cell 2 is off the sheet") && !document.is_unsaved(), "{refusal}");
}

#[test]
fn what_an_exporter_declares_cannot_be_removed_or_cut_again() {
    let folder = Folder::new(&[]);
    folder.copy_sample("aseprite-export.json");
    folder.copy_sample("page.png");
    let mut document = folder.open("aseprite-export.json");
    for (edit, cause) in [
        (Edit::RemoveAnimation(0), "comes from the art"),
        (on_frame(1, step(false)), "comes from the art"),
        (Edit::Grid(Grid::new(2, 2)), "places its own frames"),
    ] {
        assert!(apply(&mut document, edit).unwrap_err().to_string().contains(cause));
    }
}
