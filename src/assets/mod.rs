//! Where a game's files come from, and the sheets that it has loaded from them.

mod files;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use files::Files;

use crate::error::Result;
use crate::import::{self, LoadOptions, Wanted};
use crate::picture::Picture;
use crate::sprite::SpriteSheet;

/// A game's files, on disk or built in, and the sheets loaded from them. Clones share what is loaded.
///
/// A file on disk replaces the built-in one of the same path.
#[derive(Clone, Debug)]
pub struct Assets {
    files: Arc<Files>,
    loaded: Arc<Mutex<BTreeMap<Wanted, SpriteSheet>>>,
}

impl Assets {
    /// Files on disk, with `sprites/` and other relative paths starting from `root`.
    pub fn in_folder(root: impl Into<PathBuf>) -> Self {
        let mut assets = Self::in_memory();
        Arc::make_mut(&mut assets.files).root = Some(root.into());
        assets
    }

    /// No files but those given to [`with_file`](Self::with_file).
    pub fn in_memory() -> Self {
        Self { files: Arc::default(), loaded: Arc::default() }
    }

    /// Builds a file in: `.with_file("sprites/hero.png", include_bytes!("../sprites/hero.png"))`.
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Arc::make_mut(&mut self.files).insert(path.as_ref(), bytes.into());
        Self { loaded: Arc::default(), ..self }
    }

    /// The sheet of that name in `sprites/`, in whichever format it is. It is loaded once.
    pub fn sheet(&self, name: &str) -> Result<SpriteSheet> {
        self.get(Wanted::Named(name.into()), &LoadOptions::new())
    }

    /// The sheet in that file or folder, with its sidecar if it has one.
    pub fn load(&self, path: impl AsRef<Path>, options: &LoadOptions) -> Result<SpriteSheet> {
        self.get(Wanted::Path(path.as_ref().into()), options)
    }

    /// The paths to [`load`](Self::load) for all the sheets in those files and folders, at any depth, each once.
    ///
    /// A source comes as its sidecar, a folder of numbered images as one sheet, and an image that a descriptor uses
    /// not at all. Files that are plainly not sheets are left out, unless `paths` names them.
    pub fn find_sheets(&self, paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        import::find_sheets(&*self.files, paths.iter().map(AsRef::as_ref))
    }

    pub(crate) fn source(&self) -> &dyn import::Source {
        &*self.files
    }

    fn loaded(&self) -> MutexGuard<'_, BTreeMap<Wanted, SpriteSheet>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, wanted: Wanted, options: &LoadOptions) -> Result<SpriteSheet> {
        if let Some(sheet) = self.loaded().get(&wanted) {
            return Ok(sheet.clone());
        }
        let sheet = import::load(&*self.files, &wanted, options)?;
        self.loaded().insert(wanted, sheet.clone());
        Ok(sheet)
    }
}

/// The current folder.
impl Default for Assets {
    fn default() -> Self {
        Self::in_folder("")
    }
}

impl SpriteSheet {
    /// Loads a file or folder from disk, in whichever format its content shows.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Assets::default().load(path, &LoadOptions::new())
    }
}

impl Picture {
    /// Reads a PNG, GIF, BMP, JPEG, WebP or TGA file from disk.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        import::load_picture(&*Assets::default().files, path.as_ref())
    }
}
