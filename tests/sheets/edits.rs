//! Edits of a descriptor that are made together have the same effect as when they are made one by one.

use std::fs;
use std::time::Duration;

use kineo::prelude::*;
use kineo::tools::{Descriptor, Detail, Edit, Scope};
use kineo::{Picture, Rect, SpriteSheet};

const JSON: &str = r#"{
  "grid": {"width": 4, "height": 4},
  "animations": [{"name": "run", "frames": [0, {"cell": 1, "events": ["step"]}, 2, 3], "edits": [{"at": 2, "fps": 5}]}]
}"#;
const XML: &str = r#"<sheet>
  <grid width="4" height="4"/>
  <animation name="run">
    <frame cell="0"/><frame cell="1" events="step"/><frame cell="2"/><frame cell="3"/>
    <edit at="2" fps="5"/>
  </animation>
</sheet>"#;

#[test]
fn details_of_many_frames_can_be_set_at_once() {
    let details = [
        Detail::Boxes("hit".into(), vec![Rect::new(1.0, 1.0, 2.0, 2.0)]),
        Detail::Event("step".into(), false),
        Detail::Duration(Duration::from_millis(70)),
        Detail::Pivot(vec2(1.0, 2.0)),
        Detail::FittedBox("hit".into()),
    ];
    // Each detail comes to each of the four frames.
    let edit = |index: usize| Edit::Set(Scope::Frame { animation: 0, at: index % 4 }, details[index % 5].clone());
    let edits = Vec::from_iter((0..20).map(edit));
    let summary = |sheet: &SpriteSheet| {
        let frames = sheet.animations()[0].frames().iter();
        Vec::from_iter(frames.map(|it| format!("{:?}", (it.boxes(), it.events(), it.duration(), it.pivot()))))
    };
    for (name, text) in [("hero.json", JSON), ("hero.xml", XML)] {
        let folder = tempfile::tempdir().unwrap();
        Picture::filled(16, 4, Color::WHITE).save(folder.path().join("hero.png")).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        let original = SpriteSheet::load(folder.path().join(name)).unwrap();
        let first = Descriptor::of(&original).unwrap();
        let mut version = first.clone();
        let mut sheet = original.clone();
        for last in 0..edits.len() {
            (version, sheet) = version.edit(&sheet, &edits[last..=last]).unwrap();
            let (_, together) = first.edit(&original, &edits[..=last]).unwrap();
            assert_eq!(summary(&together), summary(&sheet), "{name}, up to edit {last}");
        }
    }
}
