//! The files that a game can see: a folder on disk, over bytes that were built into it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::disk;
use super::tree::Tree;
use crate::import::{Entry, Source};

#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    /// What relative paths start from; empty for the current folder. `None` leaves the disk alone.
    pub root: Option<PathBuf>,
    /// Where the game's folders were looked for, if they were not found.
    pub searched_in_vain: Vec<PathBuf>,
    pub built_in: Tree,
}

impl Files {
    pub fn on_disk(&self, path: &Path) -> Option<PathBuf> {
        let path = self.root.as_ref()?.join(path);
        Some(if path.as_os_str().is_empty() { ".".into() } else { path })
    }
}

impl Source for Files {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.on_disk(path).map_or(Err(ErrorKind::NotFound.into()), |path| disk::read(&path, limit)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                self.built_in.read(path, limit).unwrap_or(Err(error))
            }
            on_disk => on_disk,
        }
    }

    fn list(&self, folder: &Path) -> Option<Vec<Entry>> {
        let on_disk = self.on_disk(folder).and_then(|folder| disk::list(&folder));
        let mut entries: Vec<_> = self.built_in.list(folder).collect();
        if on_disk.is_none() && entries.is_empty() {
            return None;
        }
        entries.extend(on_disk.into_iter().flatten());
        entries.sort();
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
