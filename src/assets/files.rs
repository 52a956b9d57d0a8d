//! The files that a game can see: those in a folder on disk, and those that were built into it.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::disk;
use super::memory_files::MemoryFiles;
use crate::base::output::resolve;
use crate::base::sorting;
use crate::import::{Entry, Source, refuse_lfs_pointer};

#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    /// What relative paths start from; empty for the current folder. With `None`, the disk is not used.
    pub root: Option<PathBuf>,
    /// Where the game's folders were looked for, if they were not found.
    pub searched_in_vain: Vec<PathBuf>,
    pub built_in: MemoryFiles,
    /// Every path on disk that has been read. That includes missing files, since one put there would replace a
    /// built-in file.
    read_paths: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// The resolved paths of files that are left out of their folders' listings.
    ignored: Vec<PathBuf>,
    /// Files and folders that are never looked for on disk.
    pub only_built_in: &'static [&'static str],
}

impl Files {
    pub fn in_folder(root: PathBuf) -> Self {
        Self { root: Some(root), ..Self::default() }
    }

    pub fn ignoring(self, files: &[PathBuf]) -> Self {
        Self { ignored: files.iter().filter_map(|file| resolve(file).ok()).collect(), ..self }
    }

    pub fn read_paths(&self) -> BTreeSet<PathBuf> {
        self.read_paths.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The size of a file or folder on disk, and when it was last changed. `None` if it is not on disk.
    pub fn size_and_time(&self, path: &Path) -> Option<(u64, SystemTime)> {
        let metadata = self.on_disk(path)?.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    }

    /// Where a path leads on disk, whether or not anything is there. `None` if the disk is not used.
    pub fn on_disk(&self, path: &Path) -> Option<PathBuf> {
        let is_allowed = !self.only_built_in.iter().any(|hidden| path.starts_with(hidden));
        let path = self.root.as_ref().filter(|_| is_allowed)?.join(path);
        Some(if path.as_os_str().is_empty() { ".".into() } else { path })
    }

    fn list_on_disk(&self, folder: &Path) -> Option<Vec<Entry>> {
        let folder = self.on_disk(folder)?;
        let mut entries = disk::list(&folder)?;
        let is_same_file = |entry: &Entry, file: &PathBuf| {
            file.ends_with(&entry.name) && resolve(&folder.join(&entry.name)).is_ok_and(|it| it == *file)
        };
        entries.retain(|entry| !self.ignored.iter().any(|file| is_same_file(entry, file)));
        Some(entries)
    }
}

impl Source for Files {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let on_disk = self.on_disk(path);
        self.read_paths.lock().unwrap_or_else(PoisonError::into_inner).extend(on_disk.clone());
        let bytes = match on_disk.map_or(Err(ErrorKind::NotFound.into()), |path| disk::read(&path, limit)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                self.built_in.read(path, limit).unwrap_or(Err(error))
            }
            outcome => outcome,
        };
        refuse_lfs_pointer(bytes?)
    }

    fn list(&self, folder: &Path) -> Option<Vec<Entry>> {
        let on_disk = self.list_on_disk(folder);
        let mut entries: Vec<_> = self.built_in.list(folder).collect();
        if on_disk.is_none() && entries.is_empty() {
            return None;
        }
        entries.extend(on_disk.into_iter().flatten());
        sorting::sort(&mut entries);
        entries.dedup_by(|a, b| a.name == b.name);
        Some(entries)
    }

    fn is_built_in(&self, path: &Path) -> bool {
        self.built_in.has(path) && !self.on_disk(path).is_some_and(|path| disk::has(&path))
    }

    fn location(&self, path: &Path) -> Option<PathBuf> {
        std::path::absolute(self.on_disk(path).filter(|_| !self.is_built_in(path))?).ok()
    }
}
