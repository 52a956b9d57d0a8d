//! The system's own files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::import::Entry;

pub(super) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    match fs::metadata(path) {
        // On a system with no files at all, the built-in ones must still be found.
        Err(error) if error.kind() == ErrorKind::Unsupported => Err(ErrorKind::NotFound.into()),
        Err(error) => Err(error),
        // A pipe or a device could be read for ever.
        Ok(facts) if !facts.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(facts) if facts.len() > limit => Err(ErrorKind::FileTooLarge.into()),
        Ok(_) => fs::read(path),
    }
}

/// In any order; `None` if it is no folder or cannot be listed.
pub(super) fn list(folder: &Path) -> Option<Vec<Entry>> {
    let entries = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| {
        let kind = entry.file_type().ok()?;
        let is_folder = kind.is_dir() || kind.is_symlink() && entry.path().is_dir();
        Some(Entry { name: entry.file_name().into_string().ok()?, is_folder })
    });
    Some(entries.collect())
}

pub(super) fn has(path: &Path) -> bool {
    path.exists()
}
