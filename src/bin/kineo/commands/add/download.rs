//! The file, folder or archive that is being added.

use std::fs;
use std::path::{Path, PathBuf};

use kineo::Assets;

use super::scratch::Scratch;
use super::{archive, names};
use crate::commands::errors::unreadable;

/// The paths of its files are the ones to show, such as `pack.zip/hero.png`. [`on_disk`](Self::on_disk) says where one is.
pub struct Download {
    pub path: PathBuf,
    /// What it is called in the game's folders.
    pub name: String,
    /// Loads its files by those paths, so that errors name them in the same way.
    pub assets: Assets,
    /// All of its files.
    pub files: Vec<PathBuf>,
    pub is_archive: bool,
    /// The folder that the paths start from.
    root: PathBuf,
    /// Where it is on disk, with all links followed.
    canonical: PathBuf,
}

impl Download {
    /// Unpacks it, if it is an archive.
    pub fn open(given: &Path, scratch: &Scratch) -> kineo::Result<Self> {
        let canonical = |path: &Path| fs::canonicalize(path).map_err(|error| unreadable(given, error));
        let is_archive = given.is_file() && archive::is_zip(given)?;
        let (root, path) = match given.file_name() {
            Some(name) if is_archive => (scratch.join("unpacked"), PathBuf::from(name)),
            _ => (PathBuf::new(), given.into()),
        };
        if is_archive {
            archive::unpack(given, &root.join(&path))?;
        }
        let assets = Assets::in_folder(&root);
        Ok(Self {
            name: names::of_download(&canonical(given)?),
            files: kineo::tools::files_in(&assets, &path),
            canonical: canonical(&root.join(&path))?,
            path,
            assets,
            is_archive,
            root,
        })
    }

    pub fn on_disk(&self, path: &Path) -> PathBuf {
        self.root.join(path)
    }

    /// A path that is the same however a file is named. `None` if there is no such file.
    pub fn identity(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(self.on_disk(path)).ok()
    }

    pub fn is_folder(&self) -> bool {
        self.canonical.is_dir()
    }

    /// Whether a path leads out of the download, by `..` or through a link.
    pub fn is_outside(&self, path: &Path) -> bool {
        self.identity(path).is_some_and(|file| !file.starts_with(&self.canonical))
    }

    /// A path without the download's own at its start.
    pub fn inner<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.path).unwrap_or(path)
    }
}
