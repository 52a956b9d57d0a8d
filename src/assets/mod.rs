//! Where a game's files come from, and the sheets and levels that it has loaded from them.

#[cfg_attr(web, path = "bundle.rs")]
mod disk;
mod embed;
mod files;
mod home;
mod library;
mod loaded;
mod record;
mod settings;
#[cfg(feature = "cli")]
pub(crate) mod ship;
mod sounds;
mod tree;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use files::Files;
use library::Library;
use loaded::Loaded;
pub use settings::Settings;

use crate::base::error::{Diagnostic, Error, Result};
use crate::base::picture::Picture;
use crate::import::{self, LoadOptions, Tunable, Wanted};
use crate::model::level::Level;
use crate::model::sprite::SpriteSheet;

/// A game's files, on disk or built in, and the sheets and levels loaded from them. Clones share what is loaded.
///
/// A file on disk replaces the built-in one of the same path.
#[derive(Clone, Debug)]
pub struct Assets {
    files: Arc<Files>,
    library: Arc<Mutex<Library>>,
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
        Self { files: Arc::default(), library: Arc::default() }
    }

    /// Builds a file in: `.with_file("sprites/hero.png", include_bytes!("../sprites/hero.png"))`.
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Arc::make_mut(&mut self.files).built_in.insert(path.as_ref(), bytes.into());
        Self { library: Arc::default(), ..self }
    }

    /// The sheet of that name in `sprites/`, in whichever format it is. It is loaded once.
    pub fn sheet(&self, name: &str) -> Result<SpriteSheet> {
        self.library().sheet(&self.files, Wanted::Named(name.into()), &LoadOptions::new())
    }

    /// The sheet in that file or folder, with its sidecar if it has one.
    pub fn load_sheet(&self, path: impl AsRef<Path>, options: &LoadOptions) -> Result<SpriteSheet> {
        self.library().sheet(&self.files, Wanted::Path(path.as_ref().into()), options)
    }

    /// A Tiled map, or the first level of an LDtk project. It is loaded once.
    pub fn level(&self, path: impl AsRef<Path>) -> Result<Level> {
        self.library().level(&self.files, path.as_ref(), None)
    }

    /// The level of that name in an LDtk project.
    pub fn level_in(&self, path: impl AsRef<Path>, name: &str) -> Result<Level> {
        self.library().level(&self.files, path.as_ref(), Some(name))
    }

    /// The name of each level in a file, to load it [by](Self::level_in), even if some of them would not load.
    pub fn level_names(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        import::level_names(&*self.files, path.as_ref())
    }

    /// The Tiled maps and LDtk projects among those files and in those folders, at any depth, each once.
    ///
    /// A file that ends in `.tmx`, `.tmj` or `.ldtk` counts even if it is broken, and so does an `.ldtkl` in `paths`.
    #[doc(hidden)]
    pub fn find_levels(&self, paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        import::find_levels(&*self.files, paths.iter().map(AsRef::as_ref))
    }

    /// Why each sheet, level, sound or settings file that has changed on disk could not be [reloaded](crate::World::reload).
    pub fn failures(&self) -> Vec<Error> {
        let library = self.library();
        let of_settings =
            library.settings.iter().filter(|file| file.has_loaded).filter_map(|file| file.outcome.as_ref().err());
        let of_levels = library.levels.iter().filter_map(Loaded::failed_reload);
        let of_sounds = library.sounds.values().filter_map(Loaded::failed_reload);
        library
            .sheets
            .iter()
            .filter_map(Loaded::failed_reload)
            .chain(of_levels)
            .chain(of_sounds)
            .chain(of_settings)
            .cloned()
            .collect()
    }

    /// The warnings of all sheets, levels and settings in use.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let library = self.library();
        let of_art =
            library.sheets.iter().flat_map(Loaded::warnings).chain(library.levels.iter().flat_map(Loaded::warnings));
        of_art.chain(library.settings.iter().flat_map(|file| file.outcome.iter().flatten())).cloned().collect()
    }

    pub(crate) fn settings<T: Tunable>(&self, path: &Path) -> Result<Settings<T>> {
        self.library().settings(&self.files, path)
    }

    /// The paths to [`load_sheet`](Self::load_sheet) for all the sheets in those files and folders, at any depth, each once.
    ///
    /// A source comes as its sidecar, a folder of bare art as one sheet, and an image that a descriptor uses
    /// not at all, nor a level or its parts. Other files that are plainly not sheets come only if `paths` names them.
    #[doc(hidden)]
    pub fn find_sheets(&self, paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        import::find_sheets(&*self.files, paths.iter().map(AsRef::as_ref))
    }

    /// The files named `*.settings.json`, and the JSON files of folders named `particles`, at any depth, each once.
    #[doc(hidden)]
    pub fn find_settings(&self, paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        import::find_settings(&*self.files, paths.iter().map(AsRef::as_ref))
    }

    pub(crate) fn source(&self) -> &dyn import::Source {
        &*self.files
    }

    /// The latest version of a level.
    pub(crate) fn latest(&self, level: &Level) -> Level {
        self.library()
            .levels
            .iter()
            .filter_map(Loaded::asset)
            .find(|it| it.is_version_of(level))
            .unwrap_or(level)
            .clone()
    }

    /// Changes whenever the sheets in use, [`failures`](Self::failures) or the files behind them may have.
    pub(crate) fn revision(&self) -> u64 {
        self.library().revision
    }

    /// The files and the folders on disk that loads have looked at.
    #[cfg(all(feature = "window", not(web)))]
    pub(crate) fn dependencies(&self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let library = self.library();
        let reads = || {
            library
                .sheets
                .iter()
                .flat_map(Loaded::reads)
                .chain(library.levels.iter().flat_map(Loaded::reads))
                .chain(library.sounds.values().flat_map(Loaded::reads))
                .chain(library.settings.iter().map(|file| &file.reads))
        };
        let files = reads().flat_map(|reads| reads.files.keys()).filter_map(|path| self.files.on_disk(path));
        let folders = reads().flat_map(|reads| reads.folders.keys()).filter_map(|path| self.files.on_disk(path));
        (files.collect(), folders.collect())
    }

    /// Loads again whatever has changed.
    pub(crate) fn refresh(&self) {
        self.library().refresh(&self.files);
    }

    /// Grows whenever a sheet, a level or a settings file is replaced by a new version.
    pub(crate) fn version(&self) -> u64 {
        self.library().version()
    }

    /// The latest version of each sheet that has had more than one.
    pub(crate) fn reloaded(&self) -> Vec<SpriteSheet> {
        self.library().sheets.iter().filter(|sheet| sheet.swaps > 0).filter_map(Loaded::asset).cloned().collect()
    }

    /// A hash of each file of the sheets, levels and settings in use, by its path, alike on every system.
    pub(crate) fn fingerprints(&self) -> Vec<(String, u64)> {
        let library = self.library();
        let of_art = library.sheets.iter().flat_map(Loaded::reads).chain(library.levels.iter().flat_map(Loaded::reads));
        let files = of_art.chain(library.settings.iter().map(|file| &file.reads)).flat_map(|reads| &reads.files);
        files.filter_map(|(path, &(_, hash))| Some((path.to_string_lossy().replace('\\', "/"), hash.ok()?))).collect()
    }

    /// A text file of the game's, in any encoding.
    pub(crate) fn text(&self, path: &Path) -> Result<import::Document> {
        import::load_text(&*self.files, path)
    }

    fn library(&self) -> MutexGuard<'_, Library> {
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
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
        Assets::default().load_sheet(path, &LoadOptions::new())
    }
}

impl Level {
    /// Loads a Tiled map, or the first level of an LDtk project, from disk.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Assets::default().level(path)
    }
}

impl Picture {
    /// Reads a PNG, GIF, BMP, JPEG, WebP or TGA file from disk.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        import::load_picture(&*Assets::default().files, path.as_ref())
    }
}
