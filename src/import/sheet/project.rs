//! Looks around in another engine's project, where files name each other by ids and by paths from its root.

use std::collections::{HashSet, VecDeque};
use std::path::{Component, Path, PathBuf};

use crate::import::Loader;
use crate::import::document::to_utf8;
use crate::import::find::file_name::{in_natural_order, name_of};
use crate::import::source::identity;

/// A search looks at no more files and folders than this.
const MAX_ENTRIES: usize = 100_000;
/// It passes over a longer file.
const MAX_FILE_BYTES: u64 = 16 << 20;
/// It reads no more than this in all.
const MAX_TOTAL_BYTES: usize = 256 << 20;

/// `folder` and each folder above it, with its name. They go on above the current folder, if that is on disk.
pub(super) fn ancestors(loader: &Loader<'_>, folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    let mut path = folder.to_path_buf();
    while let Some(Component::Normal(_)) = path.components().next_back() {
        found.push((path.clone(), name_of(&path).to_owned()));
        path.pop();
    }
    let is_on_disk = loader.source.location(&path).is_some();
    for real in identity(loader.source, &path).ancestors().take(if is_on_disk { usize::MAX } else { 1 }) {
        found.push((path.clone(), name_of(real).to_owned()));
        path.push("..");
    }
    found
}

/// The files in a folder at any depth, nearest first, and whether those are all. Hidden ones are left out.
pub(super) fn files_in(loader: &Loader<'_>, folder: &Path) -> (Vec<PathBuf>, bool) {
    let top = identity(loader.source, folder);
    let mut files = Vec::new();
    let mut seen = HashSet::new();
    let mut waiting = VecDeque::from([folder.to_path_buf()]);
    while let Some(folder) = waiting.pop_front() {
        let Some(listing) = loader.folders.listing(&folder) else { continue };
        for entry in in_natural_order(&listing.entries) {
            if files.len() + seen.len() == MAX_ENTRIES {
                return (files, false);
            }
            let path = folder.join(&entry.name);
            if !entry.is_folder {
                files.push(path);
                continue;
            }
            // A link may lead to a folder that has been seen, or to one above the top.
            let real = identity(loader.source, &path);
            if !top.starts_with(&real) && seen.insert(real) {
                waiting.push_back(path);
            }
        }
    }
    (files, true)
}

/// The text of each of those files that can be read, for finding the few that a sheet needs.
pub(super) fn texts<'a>(
    loader: &'a Loader<'_>,
    files: impl Iterator<Item = &'a PathBuf>,
) -> impl Iterator<Item = (&'a PathBuf, String)> {
    let mut total = 0;
    let read = files.filter_map(|path| Some((path, loader.source.read(path, MAX_FILE_BYTES).ok()?)));
    let within_limit = read.take_while(move |(_, bytes)| {
        total += bytes.len();
        total <= MAX_TOTAL_BYTES
    });
    within_limit.filter_map(|(path, bytes)| Some((path, to_utf8(&bytes).ok()?.into_owned())))
}

/// Whether the file's name ends in a dot and `ending`, in any letter case.
pub(super) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}
