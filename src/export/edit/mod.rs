//! Edits a native descriptor in its own text, so that everything an edit does not touch stays as it was typed.
//!
//! `animations` and `details` decide which records to change. `text` passes each change to `json` or `xml`, and those
//! turn it into replacements of ranges of the text, which `splice` collects.

mod animations;
mod change;
mod details;
mod json;
mod splice;
mod text;
mod xml;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

pub use change::{Detail, Edit, Grid, Scope};
use text::Text;

use super::tree::Record;
use crate::assets::Assets;
use crate::base::error::{Diagnostic, Result};
use crate::base::output::{AtomicFile, unwritable};
use crate::import::{self, Entry, LoadOptions, Outcome, Source, Wanted, folder_of, limits, normalize, stem_of};
use crate::model::sprite::{Lineage, SpriteSheet};

/// One version of the native file that a sheet's edits go to: its own descriptor, or else its sidecar.
///
/// An edit keeps the file's syntax, layout, comments and other keys. It returns a new version, so old ones allow undo.
///
/// ```
/// use kineo::tools::{Descriptor, Detail, Edit, Scope};
/// use kineo::SpriteSheet;
///
/// let sheet = SpriteSheet::load("sprites/hero.json")?;
/// let blink = Edit::Set(Scope::Frame { animation: 0, at: 2 }, Detail::Event("blink".into(), true));
/// let (edited, sheet) = Descriptor::of(&sheet)?.edit(&sheet, &[blink])?;
/// assert_eq!(sheet.animations()[0].frames()[2].events(), ["blink"]);
/// assert!(!edited.is_current(), "nothing is written until `save`");
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone)]
pub struct Descriptor {
    path: PathBuf,
    bytes: Arc<[u8]>,
    /// Whether this stands for a sidecar that does not exist yet.
    is_absent: bool,
}

impl Descriptor {
    /// Reads the descriptor of a sheet that was loaded from disk. Another tool's sheet gets an empty sidecar.
    pub fn of(sheet: &SpriteSheet) -> Result<Self> {
        let path = sheet.path();
        if import::FORMATS.contains(&sheet.format()) && path.is_file() {
            let bytes = read(path).map_err(|error| import::unreadable(path, &error, limits::TEXT_IN_WORDS))?;
            return Ok(Self { path: path.into(), bytes: bytes.into(), is_absent: false });
        }
        // `.` and `..` do not say what the folder is called.
        let source = if path.file_name().is_some() { Some(path.into()) } else { fs::canonicalize(path).ok() };
        let Some((source, name)) = source.as_deref().and_then(|it| Some((it, it.file_name()?.to_str()?))) else {
            return Err(Diagnostic::error("this has no name that a sidecar could refer to").in_file(path).into());
        };
        let [json, xml] = ["json", "xml"].map(|it| folder_of(source).join(format!("{}.kineo.{it}", stem_of(source))));
        if let Some(taken) = [&json, &xml].into_iter().find(|it| it.exists()) {
            let message = format!("edits have nowhere to go, as `{}` belongs to another sheet", taken.display());
            return Err(Diagnostic::error(message)
                .in_file(path)
                .with_help("open that file, or rename this one")
                .into());
        }
        // A sidecar turns off the guess at a character's feet, so a new one asks for it.
        let pivot = sheet.provenance().is_stood_on_feet.then_some("feet");
        let root = Record::default().text("source", name).if_some(pivot, |root, word| root.text("pivot", word));
        let text = super::json::write(&root);
        Ok(Self { path: json, bytes: text.as_bytes().into(), is_absent: true })
    }

    /// The file that [`save`](Self::save) writes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Loads the sheet as it would be if this version were saved, with the art that is on disk.
    pub fn load(&self) -> Result<SpriteSheet> {
        let assets = Assets::default();
        let source = Unsaved { disk: assets.source(), path: normalize(&self.path), bytes: &self.bytes };
        import::load(&source, &Wanted::Path(self.path.clone()), &LoadOptions::new(), Lineage::new())
    }

    /// Returns the version after those edits, and its sheet. Their indexes refer to `sheet`, which is this version's.
    ///
    /// It fails if the result would not load, or if an edit removes something that is defined elsewhere, as in the art.
    pub fn edit(&self, sheet: &SpriteSheet, edits: &[Edit]) -> Result<(Self, SpriteSheet)> {
        let edits = &edits.iter().map(|edit| details::as_written(edit, sheet)).collect::<Outcome<Vec<_>>>()?;
        let mut text = Text::decode(&self.path, &self.bytes)?;
        for run in edits.chunk_by(|a, b| matches!((a, b), (Edit::Set(..), Edit::Set(..)))) {
            match &run[0] {
                Edit::Set(..) => details::set(&mut text, sheet, &details::among(run))?,
                Edit::Grid(grid) => animations::set_grid(&mut text, sheet, *grid)?,
                Edit::AddAnimation(name, frames) => animations::add(&mut text, sheet, name, frames)?,
                Edit::RemoveAnimation(index) => animations::remove(&mut text, sheet, *index)?,
                Edit::Direction(index, direction) => animations::set_direction(&mut text, sheet, *index, *direction)?,
                Edit::Repeat(index, passes) => animations::set_repeat(&mut text, sheet, *index, *passes)?,
            }
        }
        let version = |text: &Text| Self { path: self.path.clone(), bytes: text.encode().into(), is_absent: false };
        let mut edited = version(&text).load()?;
        // What a frame inherits from its animation, its sheet or its art shows only in the loaded sheet.
        if details::fix_up(&mut text, sheet, &edited, edits)? {
            edited = version(&text).load()?;
        }
        animations::check_removed(sheet, &edited, edits)?;
        Ok((version(&text), edited))
    }

    /// The descriptor's grid, or one to start from for a bare image. `None` if the frames are placed in some other way.
    pub fn grid(&self, sheet: &SpriteSheet) -> Option<Grid> {
        animations::grid(&Text::decode(&self.path, &self.bytes).ok()?, sheet)
    }

    /// Whether the file holds exactly this version. Before saving, check that for the version last read or saved.
    pub fn is_current(&self) -> bool {
        match read(&self.path) {
            Ok(bytes) => *bytes == *self.bytes,
            Err(error) => self.is_absent && error.kind() == ErrorKind::NotFound,
        }
    }

    /// Replaces the file with this version, wholly or not at all.
    pub fn save(&self) -> Result {
        // Renaming over the file would get round the flag, which version control uses as a lock.
        if fs::metadata(&self.path).is_ok_and(|facts| facts.permissions().readonly()) {
            return Err(unwritable(&self.path, "it is read-only"));
        }
        let mut file = AtomicFile::create(&self.path)?;
        file.write_all(&self.bytes).map_err(|error| unwritable(&self.path, error))?;
        file.commit()
    }
}

/// Versions are equal if they would write the same bytes to the same file.
impl PartialEq for Descriptor {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.bytes == other.bytes
    }
}

impl fmt::Debug for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Descriptor({:?}, {} bytes)", self.path, self.bytes.len())
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    Assets::default().source().read(path, limits::TEXT_BYTES)
}

/// The disk, as it would be with one file saved.
struct Unsaved<'a> {
    disk: &'a dyn Source,
    path: PathBuf,
    bytes: &'a [u8],
}

impl Source for Unsaved<'_> {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        if normalize(path) == self.path { Ok(self.bytes.into()) } else { self.disk.read(path, limit) }
    }

    fn list(&self, folder: &Path) -> Option<Vec<Entry>> {
        self.disk.list(folder)
    }

    fn location(&self, path: &Path) -> Option<PathBuf> {
        self.disk.location(path)
    }

    fn is_built_in(&self, path: &Path) -> bool {
        self.disk.is_built_in(path)
    }
}
