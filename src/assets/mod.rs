//! Where a game's files come from, and the assets that it has loaded from them.

mod asset;
#[cfg_attr(web, path = "bundle.rs")]
mod disk;
mod embed;
mod files;
mod home;
mod kinds;
mod memory_files;
mod reads;
#[cfg(feature = "cli")]
pub(crate) mod ship;
pub(crate) mod storage;
mod store;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use asset::{Asset, Context};
use files::Files;
pub use kinds::*;
use reads::{LoadCache, Recorder};
use store::{Entry, Key, Store};

use crate::base::error::{Diagnostic, Error, Result};
use crate::base::name::Name;
use crate::base::picture::Picture;
use crate::import::{self, LoadOptions, Source, Tunable};
use crate::model::font::Font;
use crate::model::level::Level;
use crate::model::palette::Palette;
use crate::model::sound::Clip;
use crate::model::sprite::{Lineage, SpriteSheet};
use crate::model::strings::Strings;

/// A game's files, on disk or built in, and the assets loaded from them. Clones share what is loaded.
///
/// A file on disk replaces the built-in one of the same path.
#[derive(Clone, Debug)]
pub struct Assets {
    files: Arc<Files>,
    store: Arc<Mutex<Store>>,
}

/// Where the files come from.
impl Assets {
    fn new(files: Files) -> Self {
        Self { files: Arc::new(files), store: Arc::default() }
    }

    /// Files on disk, with `sprites/` and other relative paths starting from `root`.
    pub fn in_folder(root: impl Into<PathBuf>) -> Self {
        Self::new(Files::in_folder(root.into()))
    }

    /// No files but those given to [`with_file`](Self::with_file).
    pub fn in_memory() -> Self {
        Self::new(Files::default())
    }

    /// Files on disk, in the first of these that holds `sprites/`, or else `assets/`. An [`App`](crate::App) starts
    /// with this.
    ///
    /// 1. The current folder, which is also taken if none does.
    /// 2. The executable's folder, and the `Resources` of its macOS bundle.
    /// 3. The package that `cargo run` is running, and a Cargo project that the executable lies in, as in `target/`.
    ///
    /// On the web, the current folder is the game's, as `kineo web` packed it.
    pub fn find() -> Self {
        if cfg!(web) { Self::default() } else { Self::new(home::find()) }
    }

    /// Builds a file in: `.with_file("sprites/hero.png", include_bytes!("../sprites/hero.png"))`.
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Arc::make_mut(&mut self.files).built_in.insert(path.as_ref(), bytes.into());
        Self { store: Arc::default(), ..self }
    }

    /// For [`embed_assets!`](crate::embed_assets) alone. `None` stands for the files of the web page.
    #[doc(hidden)]
    #[must_use]
    pub fn __with_shipped(self, files: Option<&[(&str, &'static [u8])]>) -> Self {
        match files {
            Some(files) => files.iter().fold(self, |assets, &(path, bytes)| assets.with_file(path, bytes)),
            #[cfg(web)]
            None => disk::files().fold(self, |assets, (path, bytes)| assets.with_file(path, bytes)),
            #[cfg(not(web))]
            None => self,
        }
    }

    /// The files themselves. What is read this way is neither cached nor watched.
    pub(crate) fn source(&self) -> &dyn Source {
        &*self.files
    }

    /// Reads a text file.
    pub(crate) fn text(&self, path: &Path) -> Result<import::Document> {
        import::load_text(self.source(), path)
    }

    /// The path on disk of every file that has been read so far. No output may replace one of them.
    pub(crate) fn files_read(&self) -> BTreeSet<PathBuf> {
        self.files.read_paths()
    }

    /// Adds to a failure that the game's folders are missing altogether, if they are.
    pub(crate) fn explain(&self, failure: Error) -> Error {
        home::explain(&self.files, failure)
    }
}

/// Loading.
impl Assets {
    /// The sheet of that name in `sprites/`, in whichever format it is. It is loaded once.
    pub fn sheet(&self, name: &str) -> Result<SpriteSheet> {
        self.by_name(name)
    }

    /// The sheet in that file or folder, with its sidecar if it has one.
    pub fn load_sheet(&self, path: impl AsRef<Path>, options: &LoadOptions) -> Result<SpriteSheet> {
        self.by_path(path.as_ref(), options)
    }

    /// The image at that path as one whole frame, such as a background or a logo. Nothing about it is guessed.
    pub fn image(&self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.load_sheet(path, &LoadOptions { is_whole: true, ..LoadOptions::new() })
    }

    /// A Tiled map, or the first level of an LDtk project. It is loaded once, and kept for as long as it is in use.
    pub fn level(&self, path: impl AsRef<Path>) -> Result<Level> {
        self.by_path(path.as_ref(), &None)
    }

    /// The level of that name in a Tiled world or an LDtk project.
    pub fn level_in(&self, path: impl AsRef<Path>, name: &str) -> Result<Level> {
        self.by_path(path.as_ref(), &Some(name.into()))
    }

    /// The name of each level in a file, to load it [by](Self::level_in), even if some of them would not load.
    pub fn level_names(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        import::level_names(self.source(), path.as_ref())
    }

    /// The font of that name in `assets/fonts/`, in whichever format it is. It is loaded once.
    pub fn font(&self, name: &str) -> Result<Font> {
        self.by_name(name)
    }

    /// The font in that file.
    pub fn load_font(&self, path: impl AsRef<Path>) -> Result<Font> {
        self.by_path(path.as_ref(), &())
    }

    /// The palette in that file, which may be a sprite's own Aseprite file.
    pub fn load_palette(&self, path: impl AsRef<Path>) -> Result<Palette> {
        self.by_path(path.as_ref(), &())
    }

    /// Whether there is such a file, on disk or built in.
    pub fn has_file(&self, path: impl AsRef<Path>) -> bool {
        !self.source().read(path.as_ref(), 0).is_err_and(|error| import::is_absent(&error))
    }

    /// The codes of the languages in `assets/strings/`, sorted.
    pub(crate) fn languages(&self) -> Vec<Name> {
        import::languages_in(self.source(), Path::new(Strings::FOLDER))
    }

    /// Loads the sound of that name in `assets/sounds/` ahead of its first use, and gives its length.
    pub fn load_sound(&self, name: &str) -> Result<Duration> {
        Ok(self.clip(name)?.duration())
    }

    pub(crate) fn clip(&self, name: &str) -> Result<Arc<Clip>> {
        self.by_name(name)
    }

    pub(crate) fn settings<T: Tunable>(&self, path: &Path) -> Result<Settings<T>> {
        self.by_path(path, &())
    }

    /// The latest version of the asset of that name in its kind's folder.
    pub(crate) fn by_name<A: Asset>(&self, name: &str) -> Result<A> {
        self.store().get(&self.files, Key::Name(name.into()), &A::Options::default())
    }

    /// The latest version of the asset in that file.
    pub(crate) fn by_path<A: Asset>(&self, path: &Path, options: &A::Options) -> Result<A> {
        self.store().get(&self.files, Key::Path(path.into()), options)
    }

    /// Runs loads that leave nothing in the store, but share their work with each other.
    pub(crate) fn without_storing<T>(&self, load: impl FnOnce(&mut Context<'_>) -> T) -> T {
        load(&mut Context::new(&Recorder::new(&self.files, &LoadCache::default()), Lineage::new()))
    }

    /// Frees each level that nothing holds, and that has not been asked for since the last call.
    pub(crate) fn free_unused(&self) {
        self.store().free_unused();
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reloading.
impl Assets {
    /// Why each asset whose files have changed on disk could not be [reloaded](crate::World::reload).
    pub fn failures(&self) -> Vec<Error> {
        self.store().entries().iter().filter_map(Entry::failed_reload).cloned().collect()
    }

    /// The warnings of all assets that have been loaded.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.store().entries().iter().flat_map(|entry| &entry.warnings).cloned().collect()
    }

    /// Loads again whatever has changed.
    pub(crate) fn refresh(&self) {
        self.store().refresh(&self.files);
    }

    /// Changes whenever a load is tried, and so whenever the assets, their problems or their files may have changed.
    pub(crate) fn revision(&self) -> u64 {
        self.store().revision
    }

    /// Grows whenever an asset that affects the simulation is replaced by a new version.
    pub(crate) fn version(&self) -> u64 {
        self.store().version
    }

    /// The latest version of a level.
    pub(crate) fn latest(&self, level: &Level) -> Level {
        let store = self.store();
        let mut reloaded = store.entries().iter().filter(|entry| entry.was_reloaded);
        reloaded.find_map(|entry| entry.asset::<Level>().filter(|it| it.is_version_of(level))).unwrap_or(level).clone()
    }

    /// The latest version of each asset of that kind that has had more than one.
    pub(crate) fn reloaded<A: Asset>(&self) -> Vec<A> {
        self.store().entries().iter().filter(|entry| entry.was_reloaded).filter_map(Entry::asset).cloned().collect()
    }

    /// The files and the folders on disk that loads have looked at.
    #[cfg(all(feature = "window", not(web)))]
    pub(crate) fn dependencies(&self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let store = self.store();
        let reads = || store.entries().iter().flat_map(Entry::reads);
        let files = reads().flat_map(|reads| reads.files.keys()).filter_map(|path| self.files.on_disk(path));
        let folders = reads().flat_map(|reads| reads.folders.keys()).filter_map(|path| self.files.on_disk(path));
        (files.collect(), folders.collect())
    }

    /// The path and the hash of each file that the simulation depends on. Both are the same on every system.
    pub(crate) fn fingerprints(&self) -> Vec<(String, u64)> {
        let store = self.store();
        let entries = store.entries().iter().filter(|entry| entry.affects_simulation);
        let files = entries.flat_map(Entry::reads).flat_map(|reads| &reads.files);
        files.filter_map(|(path, read)| Some((path.to_string_lossy().replace('\\', "/"), read.hash.ok()?))).collect()
    }
}

/// The files of the current folder, with `ignored` left out of every folder's listing.
///
/// A command passes its own earlier outputs, so that it does not take them for its input.
#[cfg(feature = "cli")]
pub fn assets_ignoring(ignored: &[PathBuf]) -> Assets {
    Assets::new(Files::in_folder(PathBuf::new()).ignoring(ignored))
}

/// The same files, but those at or under `paths` are only the built-in ones.
#[cfg(feature = "cli")]
pub fn with_only_built_in(mut assets: Assets, paths: &'static [&'static str]) -> Assets {
    Arc::make_mut(&mut assets.files).only_built_in = paths;
    Assets { store: Arc::default(), ..assets }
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
        import::load_picture(Assets::default().source(), path.as_ref())
    }
}
