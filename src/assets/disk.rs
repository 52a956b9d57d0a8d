//! Reads files and folders from the disk.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::import::{Entry, why_not_found};

pub(super) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    match fs::metadata(path) {
        // On a system with no files at all, the built-in ones must still be found.
        Err(error) if error.kind() == ErrorKind::Unsupported => Err(ErrorKind::NotFound.into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(why_not_found(path).unwrap_or(error)),
        Err(error) => Err(error),
        // A pipe or a device could be read for ever.
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(metadata) if metadata.len() > limit => Err(ErrorKind::FileTooLarge.into()),
        Ok(_) => fs::read(path),
    }
}

/// A folder's entries, in any order; `None` if it is not a folder or cannot be listed.
///
/// Entries that cannot be opened are listed too, so that a load that needs one fails instead of skipping it.
pub(super) fn list(folder: &Path) -> Option<Vec<Entry>> {
    let entry =
        |entry: fs::DirEntry| Entry { name: entry.file_name().to_string_lossy().into(), is_folder: is_folder(&entry) };
    fs::read_dir(folder).ok()?.map(|found| found.map(entry).ok()).collect()
}

/// A link whose target is missing or forbidden is taken for a folder if its name has no ending.
fn is_folder(entry: &fs::DirEntry) -> bool {
    match entry.file_type() {
        Ok(kind) if !kind.is_symlink() => kind.is_dir(),
        _ => match fs::metadata(entry.path()) {
            Ok(target) => target.is_dir(),
            Err(error) => {
                matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied)
                    && entry.path().extension().is_none()
            }
        },
    }
}

pub(super) fn has(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
