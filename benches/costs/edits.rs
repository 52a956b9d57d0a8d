//! Many edits of one descriptor at once, as the viewer makes them.

use std::fs;

use kineo::prelude::*;
use kineo::tools::{Descriptor, Detail, Edit, Scope};
use kineo::{Picture, Rect, SpriteSheet};
use serde_json::json;

use crate::row::{Row, time};

pub fn rows() -> Vec<Row> {
    vec![Row::tenfold("edits: ten times the frames on which a box is renamed", 100, |count| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hero.json");
        Picture::filled(16, 16, Color::WHITE).save(folder.path().join("hero.png")).unwrap();
        let hit = |at| json!({"name": "hit", "x": at, "y": 0, "width": 4, "height": 4});
        let frame = |at| json!({"x": 0, "y": 0, "width": 16, "height": 16, "boxes": [hit(at)]});
        let animation = json!({"name": "run", "frames": Vec::from_iter((0..count).map(frame))});
        fs::write(&path, format!("{:#}", json!({"image": "hero.png", "animations": [animation]}))).unwrap();
        let sheet = SpriteSheet::load(path).unwrap();
        let descriptor = Descriptor::of(&sheet).unwrap();

        let mut edits = vec![Edit::Set(Scope::Sheet, Detail::Boxes("hit".into(), Vec::new()))];
        for at in 0..count {
            let boxes = Detail::Boxes("hurt".into(), vec![Rect::new(at as f32, 0.0, 4.0, 4.0)]);
            edits.push(Edit::Set(Scope::Frame { animation: 0, at }, boxes));
        }
        time(|| descriptor.edit(&sheet, &edits).unwrap())
    })]
}
