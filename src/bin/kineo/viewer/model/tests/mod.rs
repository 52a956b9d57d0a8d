//! The edit model on real files, with no window.

mod disk;
mod layout;
mod mouse;
mod random;

use std::fs;
use std::path::{Path, PathBuf};

use kineo::tools::{Detail, Edit, Scope};
use kineo::{Color, Picture, Rect};

use super::{Change, Cursor, Document, EditRange, FramePosition};

struct Folder(tempfile::TempDir);

impl Folder {
    /// With those files, and `hero.png`: three 8×8 cells, each with a block one pixel wider than the last.
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.paint("hero.png", 3, Color::WHITE);
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn paint(&self, name: &str, cells: u32, ink: Color) {
        let is_inked = |x: u32, y: u32| (2..5 + x / 8).contains(&(x % 8)) && (1..7).contains(&y);
        let picture = Picture::from_fn(cells * 8, 8, |x, y| if is_inked(x, y) { ink } else { Color::CLEAR });
        picture.save(self.path(name)).unwrap();
    }

    fn copy_sample(&self, name: &str) {
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name), self.path(name)).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    fn open(&self, name: &str) -> Document {
        let document = Document::open(&self.path(name));
        assert!(document.descriptor().is_some(), "{:#?}", document.problems());
        document
    }
}

fn cursor(document: &Document, at: usize, range: EditRange) -> Cursor<'_> {
    Cursor { sheet: document.sheet().unwrap(), position: FramePosition { animation: 0, at }, range }
}

fn on_frame(at: usize, detail: Detail) -> Edit {
    Edit::Set(Scope::Frame { animation: 0, at }, detail)
}

fn sword() -> Detail {
    Detail::Boxes("sword".into(), vec![Rect::new(1.0, 2.0, 3.0, 4.0)])
}

fn apply(document: &mut Document, edit: Edit) -> kineo::Result {
    document.change(Change::of_sheet("test", edit))
}

/// The number of boxes on each frame of the first animation.
fn box_counts(document: &Document) -> Vec<usize> {
    document.sheet().unwrap().animations()[0].frames().iter().map(|frame| frame.boxes().len()).collect()
}

const RUN: &str = r#"{ "grid": { "width": 8, "height": 8 }, "animations": [{ "name": "run", "frames": [0, 1, 2] }] }"#;
