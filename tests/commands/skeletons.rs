//! The commands, on a skeleton.

use kineo::{CSpriteFrame, SpriteSheet};

use crate::command::Folder;

fn wizard() -> Folder {
    Folder::new(&[
        ("in/wizard_ske.json", &include_bytes!("../../sprites/wizard_ske.json")[..]),
        ("in/wizard_tex.json", include_bytes!("../../sprites/wizard_tex.json")),
        ("in/wizard_tex.png", include_bytes!("../../sprites/wizard_tex.png")),
    ])
}

#[test]
fn inspect_gives_the_bones_and_meshes_at_a_moment_and_check_finds_no_fault() {
    let folder = wizard();
    let said = folder.ok("inspect in/wizard_ske.json --json --animation idle --at 1000").stdout;
    let pose = &serde_json::from_str::<serde_json::Value>(&said).unwrap()["pose"];
    let y_of = |list: &serde_json::Value| list[1].as_f64().unwrap().round();
    assert_eq!([y_of(&pose["bones"]["hip"]), y_of(&pose["meshes"]["robe"])], [-12.0, -26.0]);
    let checked = folder.ok("check in");
    assert!(checked.stdout.contains("0 errors") && checked.stderr.is_empty(), "{}", checked.stderr);
}

#[test]
fn pack_bakes_the_same_pictures_boxes_events_and_bones() {
    let folder = wizard();
    folder.ok("pack in/wizard_ske.json --out baked.json");
    let [live, baked] = ["in/wizard_ske.json", "baked.json"].map(|it| SpriteSheet::load(folder.path(it)).unwrap());
    assert!(!baked.is_skeleton() && baked.animations().len() == 3);
    let facts = |frame: &CSpriteFrame| {
        let boxes = Vec::from_iter(frame.boxes().iter().map(|it| (it.name.clone(), it.rect.center().round())));
        (frame.picture(), frame.pivot(), boxes, frame.events().to_vec(), frame.point("hand").map(|it| it.round()))
    };
    for (own, other) in live.animations().iter().zip(baked.animations()) {
        assert!(own.frames().iter().map(facts).eq(other.frames().iter().map(facts)), "{}", own.name());
        assert_eq!((own.repeat(), own.duration().as_millis()), (other.repeat(), other.duration().as_millis()));
    }
}

#[test]
fn add_keeps_it_a_skeleton_and_a_sidecar_counts_from_its_origin() {
    let folder = wizard();
    folder.ok("add in --as hero");
    assert!(SpriteSheet::load(folder.path("sprites/hero.json")).unwrap().is_skeleton());
    let sidecar =
        r#"{"source": "in/wizard_ske.json", "boxes": [{"name": "feet", "x": -4, "y": -2, "width": 8, "height": 2}]}"#;
    folder.write("mine.json", sidecar);
    let wizard = kineo::GameObject2D::new(SpriteSheet::load(folder.path("mine.json")).unwrap()).at(50.0, 50.0);
    assert_eq!(wizard.find_box("feet"), Some(kineo::Rect::new(46.0, 48.0, 8.0, 2.0)));
}
