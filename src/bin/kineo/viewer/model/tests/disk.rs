//! Files that change under an open document.

use std::fs;

use kineo::Color;

use super::{Folder, RUN, apply, box_counts, on_frame, sword};
use crate::viewer::model::{Document, SheetList};

/// A change is acted on at the look after the one that finds it.
fn settle(document: &mut Document) {
    assert_eq!([document.follow_disk(), document.follow_disk()], [false, true]);
}

fn with_unsaved_sword() -> (Folder, Document) {
    let folder = Folder::new(&[("hero.json", RUN)]);
    let mut document = folder.open("hero.json");
    apply(&mut document, on_frame(1, sword())).unwrap();
    (folder, document)
}

#[test]
fn unsaved_edits_survive_new_art_and_a_broken_export() {
    let (folder, mut document) = with_unsaved_sword();
    folder.write("hero.png", "half written");
    settle(&mut document);
    assert!(document.problems()[0].is_error() && apply(&mut document, on_frame(0, sword())).is_err());
    folder.paint("hero.png", 3, Color::BLACK);
    settle(&mut document);
    assert_eq!(document.sheet().unwrap().frames()[0].picture().pixel(2, 1), Color::BLACK);
    assert!(document.problems().is_empty() && document.is_unsaved() && !document.has_conflict());
    assert_eq!((box_counts(&document), folder.read("hero.json")), (vec![0, 1, 0], RUN.into()));
}

#[test]
fn another_programs_change_is_overwritten_only_when_asked() {
    let (folder, mut document) = with_unsaved_sword();
    let theirs = RUN.replace("run", "fly");
    folder.write("hero.json", &theirs);
    assert!(document.save().unwrap_err().to_string().contains("another program") && document.has_conflict());
    assert_eq!(folder.read("hero.json"), theirs);
    document.overwrite().unwrap();
    assert!(folder.read("hero.json").contains("sword") && !document.is_unsaved());
}

#[test]
fn taking_their_version_can_be_undone() {
    let (folder, mut document) = with_unsaved_sword();
    folder.write("hero.json", RUN.replace(", 2]", "]"));
    settle(&mut document);
    assert!(document.has_conflict());
    document.load_from_disk().unwrap();
    assert_eq!((box_counts(&document), document.is_unsaved()), (vec![0, 0], false));
    document.undo();
    assert_eq!((box_counts(&document), document.is_unsaved()), (vec![0, 1, 0], true));
}

#[test]
fn a_sidecar_that_appeared_meanwhile_is_not_overwritten() {
    let folder = Folder::new(&[]);
    let mut document = folder.open("hero.png");
    apply(&mut document, on_frame(0, sword())).unwrap();
    folder.write("hero.kineo.json", r#"{ "source": "hero.png", "fps": 3 }"#);
    assert!(document.save().is_err() && !folder.read("hero.kineo.json").contains("sword"));
}

#[test]
fn another_sheets_sidecar_makes_a_sheet_read_only() {
    let folder = Folder::new(&[("hero.kineo.json", r#"{ "source": "hero.aseprite" }"#)]);
    let mut document = Document::open(&folder.path("hero.png"));
    assert!(apply(&mut document, on_frame(0, sword())).unwrap_err().to_string().contains("belongs to another sheet"));
}

#[test]
fn its_own_save_keeps_the_history_and_an_outside_one_ends_it() {
    let (folder, mut document) = with_unsaved_sword();
    document.save().unwrap();
    settle(&mut document);
    assert_eq!(document.undo_label(), Some("test"));
    folder.write("hero.json", RUN.replace(", 2]", "]"));
    settle(&mut document);
    assert_eq!((box_counts(&document), document.undo_label()), (vec![0, 0], None));
}

#[test]
fn a_failed_save_keeps_the_edits() {
    let (folder, mut document) = with_unsaved_sword();
    let mut permissions = fs::metadata(folder.path("hero.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("hero.json"), permissions).unwrap();
    assert!(document.save().unwrap_err().to_string().contains("read-only") && document.is_unsaved());
    assert_eq!(folder.read("hero.json"), RUN);
}

#[test]
fn a_sheet_that_is_broken_from_the_start_loads_once_mended() {
    let folder = Folder::new(&[("hero.json", "{ \"grid\": ")]);
    let mut document = Document::open(&folder.path("hero.json"));
    assert!(document.sheet().is_none() && document.problems()[0].is_error());
    folder.write("hero.json", RUN);
    settle(&mut document);
    apply(&mut document, on_frame(0, sword())).unwrap();
}

#[test]
fn a_sheet_list_follows_its_folder_and_keeps_unsaved_sheets() {
    let folder = Folder::new(&[("hero.json", RUN)]);
    folder.paint("bat.png", 2, Color::BLACK);
    let mut sheets = SheetList::open(&folder.path("")).unwrap();
    let labels = |sheets: &SheetList| (0..sheets.entries().len()).map(|index| sheets.label(index)).collect::<Vec<_>>();
    assert_eq!(labels(&sheets), ["hero.json", "bat.png"]);
    for index in [0, 1] {
        sheets.show(index);
        apply(sheets.document(), on_frame(0, sword())).unwrap();
    }
    sheets.document().save().unwrap();
    fs::remove_file(folder.path("hero.json")).unwrap();
    sheets.rescan();
    assert_eq!(labels(&sheets), ["bat.png", "hero.png", "hero.json"]);
    assert_eq!((sheets.shown(), sheets.unsaved().collect::<Vec<_>>()), (0, vec![2]));
    assert_eq!(sheets.document().undo_label(), Some("test"));
}
