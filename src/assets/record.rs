//! Remembers what a load read, so that a change to any of it can be seen.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use super::files::Files;
use crate::import::{Entry, Source, may_be_art};

/// Hashes of contents, since a quick second save can leave a file's time and size as they were.
#[derive(Clone, Debug, Default)]
pub(super) struct Reads {
    /// With the size limit that each was read under.
    pub files: BTreeMap<PathBuf, (u64, Result<u64, io::ErrorKind>)>,
    pub folders: BTreeMap<PathBuf, u64>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Its length and its CRC-32. Recordings hold these, so they are the same in every build.
fn hash_of_file(bytes: &io::Result<Vec<u8>>) -> Result<u64, io::ErrorKind> {
    let bytes = bytes.as_ref().map_err(io::Error::kind)?;
    Ok((bytes.len() as u64) << 32 | u64::from(crc32fast::hash(bytes)))
}

/// Editors' swap files and logs come and go without changing any sheet. A copy of a built-in file may change one.
fn hash_of_folder(files: &Files, folder: &Path, entries: Option<&[Entry]>) -> u64 {
    let facts = |entry: &Entry| hash((entry, files.is_built_in(&folder.join(&entry.name))));
    hash(entries.map(|entries| entries.iter().filter(|entry| may_be_art(entry)).map(facts).collect::<Vec<_>>()))
}

impl Reads {
    pub fn are_current(&self, files: &Files) -> bool {
        self.folders.iter().all(|(path, &then)| hash_of_folder(files, path, files.list(path).as_deref()) == then)
            && self.files.iter().all(|(path, &(limit, then))| hash_of_file(&files.read(path, limit)) == then)
    }
}

pub(super) struct Recorder<'a> {
    pub files: &'a Files,
    pub reads: RefCell<Reads>,
}

impl Source for Recorder<'_> {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.files.read(path, limit);
        self.reads.borrow_mut().files.insert(path.into(), (limit, hash_of_file(&bytes)));
        bytes
    }

    fn list(&self, folder: &Path) -> Option<Vec<Entry>> {
        let entries = self.files.list(folder);
        self.reads.borrow_mut().folders.insert(folder.into(), hash_of_folder(self.files, folder, entries.as_deref()));
        entries
    }

    fn list_unwatched(&self, folder: &Path) -> Option<Vec<Entry>> {
        self.files.list(folder)
    }

    fn location(&self, path: &Path) -> Option<PathBuf> {
        self.files.location(path)
    }

    fn is_built_in(&self, path: &Path) -> bool {
        self.files.is_built_in(path)
    }
}
