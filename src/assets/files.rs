//! The files that a game can see: a folder on disk, over bytes that were built into it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::import::{Entry, Source, normalize};

/// In a browser every file operation fails, and not with "not found".
const HAS_DISK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    /// What relative paths start from; empty for the current folder. `None` leaves the disk alone.
    pub root: Option<PathBuf>,
    /// Where the game's folders were looked for, if they were not found.
    pub searched_in_vain: Vec<PathBuf>,
    built_in: BTreeMap<PathBuf, Arc<Cow<'static, [u8]>>>,
}

impl Files {
    pub fn insert(&mut self, path: &Path, bytes: Cow<'static, [u8]>) {
        self.built_in.insert(normalize(path), Arc::new(bytes));
    }

    pub fn has_built_in(&self) -> bool {
        !self.built_in.is_empty()
    }

    pub fn on_disk(&self, path: &Path) -> Option<PathBuf> {
        let path = self.root.as_ref().filter(|_| HAS_DISK)?.join(path);
        Some(if path.as_os_str().is_empty() { ".".into() } else { path })
    }

    fn list_built_in(&self, folder: &Path) -> impl Iterator<Item = Entry> {
        let folder = normalize(folder);
        let after = self.built_in.range::<Path, _>((Bound::Excluded(folder.as_path()), Bound::Unbounded));
        after.map_while(move |(path, _)| {
            let mut parts = path.strip_prefix(&folder).ok()?.iter();
            Some(Entry { name: parts.next()?.to_string_lossy().into(), is_folder: parts.next().is_some() })
        })
    }
}

fn read_from_disk(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        // A pipe or a device could be read for ever.
        facts if !facts.is_file() => Err(io::Error::other("it is not an ordinary file")),
        facts if facts.len() > limit => Err(ErrorKind::FileTooLarge.into()),
        _ => fs::read(path),
    }
}

impl Source for Files {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let on_disk = self.on_disk(path).map_or(Err(ErrorKind::NotFound.into()), |path| read_from_disk(&path, limit));
        match (on_disk, self.built_in.get(&normalize(path))) {
            (Err(error), Some(bytes)) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                if bytes.len() as u64 > limit {
                    Err(ErrorKind::FileTooLarge.into())
                } else {
                    Ok(bytes.to_vec())
                }
            }
            (on_disk, _) => on_disk,
        }
    }

    fn list(&self, folder: &Path) -> Option<Vec<Entry>> {
        let on_disk = self.on_disk(folder).and_then(|folder| fs::read_dir(folder).ok());
        let mut entries: Vec<_> = self.list_built_in(folder).collect();
        if on_disk.is_none() && entries.is_empty() {
            return None;
        }
        entries.extend(on_disk.into_iter().flatten().flatten().filter_map(|entry| {
            let kind = entry.file_type().ok()?;
            let is_folder = kind.is_dir() || kind.is_symlink() && entry.path().is_dir();
            Some(Entry { name: entry.file_name().into_string().ok()?, is_folder })
        }));
        entries.sort();
        entries.dedup_by(|a, b| a.name == b.name);
        Some(entries)
    }

    fn is_built_in(&self, path: &Path) -> bool {
        let is_known = self.built_in.contains_key(&normalize(path)) || self.list_built_in(path).next().is_some();
        is_known && !self.on_disk(path).is_some_and(|path| path.exists())
    }

    fn location(&self, path: &Path) -> Option<PathBuf> {
        std::path::absolute(self.on_disk(path).filter(|_| !self.is_built_in(path))?).ok()
    }
}
