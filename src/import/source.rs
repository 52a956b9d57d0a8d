//! Where the loaders get their bytes.

use std::any::Any;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::find::file_name::Entry;
use super::find::listing::{Listing, Listings};
use super::lfs::LfsPointer;
use super::{Outcome, PictureCache};
use crate::base::error::Diagnostic;

/// A tree of files: a disk, embedded bytes, or one over the other.
pub(crate) trait Source {
    /// The whole file. Fails with `FileTooLarge`, having read nothing, if it has more than `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// A folder's entries, sorted. The empty path is the root. `None` if it is no folder, or [`check_listable`] fails.
    fn list(&self, folder: &Path) -> Option<Vec<Entry>>;

    /// Like [`list`](Self::list), with the entries indexed. Loads may share it.
    fn listing(&self, folder: &Path) -> Option<Arc<Listing>> {
        self.listing_unwatched(folder)
    }

    /// The listing of a folder that may lie outside the game and so must not be watched for changes.
    fn listing_unwatched(&self, folder: &Path) -> Option<Arc<Listing>> {
        self.list(folder).map(Listing::new).map(Arc::new)
    }

    /// Whether the file or folder is embedded in the program, with none on disk to replace it.
    fn is_built_in(&self, path: &Path) -> bool;

    /// The absolute path of a file or folder on disk; `None` for one that is only embedded.
    fn location(&self, path: &Path) -> Option<PathBuf>;

    /// The folders that earlier loads have listed, for a source that is used too briefly for them to change.
    fn listings(&self) -> Listings {
        Listings::default()
    }

    /// The pictures that earlier loads have decoded.
    fn pictures(&self) -> PictureCache {
        PictureCache::default()
    }

    /// Keeps what was parsed from a file that has just been read, for the other assets that the same file holds.
    fn keep_parsed(&self, _path: &Path, _value: Arc<dyn Any + Send + Sync>) {}

    /// What was [kept](Self::keep_parsed) for a file, unless the file has changed. Getting it counts as reading the
    /// file.
    fn parsed(&self, _path: &Path) -> Option<Arc<dyn Any + Send + Sync>> {
        None
    }
}

/// The path with `.` and `..` worked out from its text alone.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}

/// The folder that holds `path`; empty for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// A canonical path, which is the same for every spelling of `path` and for links to it.
pub(super) fn identity(source: &dyn Source, path: &Path) -> PathBuf {
    source.location(path).and_then(|path| fs::canonicalize(path).ok()).unwrap_or_else(|| normalize(path))
}

/// The error for a file that could not be read. `limit` is the size limit that applied, in words.
pub(crate) fn unreadable(path: &Path, error: &io::Error, limit: &str) -> Diagnostic {
    let message = match error.kind() {
        ErrorKind::FileTooLarge => format!("the file is over the limit of {limit}"),
        _ if is_absent(error) => "there is no such file".into(),
        _ => format!("the file cannot be read: {error}"),
    };
    let problem = Diagnostic::error(message).in_file(path);
    if error.get_ref().is_some_and(|cause| cause.is::<LfsPointer>()) {
        return problem.with_help("run `git lfs pull` in a clone of the repository; a ZIP of it may lack such files");
    }
    problem
}

/// Why a file that its folder lists cannot be found on disk, if the cause is known.
pub(crate) fn why_not_found(path: &Path) -> Option<io::Error> {
    // A listing puts this character in place of the bytes that are not Unicode.
    let is_garbled = path.file_name()?.to_str()?.contains(char::REPLACEMENT_CHARACTER);
    if path.is_symlink() {
        Some(io::Error::other("it is a link that leads nowhere"))
    } else {
        is_garbled.then(|| io::Error::other("its name is not valid Unicode, so it must be renamed"))
    }
}

/// Fails if `path` is a folder on disk, or may be one, and it cannot be listed.
pub(super) fn check_listable(source: &dyn Source, path: &Path) -> Outcome<()> {
    let Some(on_disk) = source.location(path) else { return Ok(()) };
    let read_all = |mut entries: fs::ReadDir| match source.listing_unwatched(path) {
        Some(_) => Ok(()),
        None => entries.try_for_each(|entry| entry.map(drop)),
    };
    let cause = match fs::read_dir(&on_disk).and_then(read_all) {
        Ok(()) => None,
        Err(error) if error.kind() == ErrorKind::NotFound => why_not_found(&on_disk),
        Err(error) if matches!(error.kind(), ErrorKind::NotADirectory | ErrorKind::Unsupported) => None,
        Err(error) => Some(error),
    };
    let Some(cause) = cause else { return Ok(()) };
    let what = if on_disk.is_dir() || path.extension().is_none() { "folder" } else { "file" };
    Err(Diagnostic::error(format!("the {what} cannot be read: {cause}")).in_file(path))
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}
