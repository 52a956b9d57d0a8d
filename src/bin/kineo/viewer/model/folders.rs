//! Lists the folders and files that the viewer watches.

use std::fs;
use std::path::{Path, PathBuf};

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

/// The entries of a folder, except hidden ones.
pub fn contents(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
}

/// `root` and the folders in it at any depth, not through links.
pub fn folders_under(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut waiting = vec![root.to_path_buf()];
    while let Some(folder) = waiting.pop() {
        waiting.extend(contents(&folder).filter(|it| it.file_type().is_ok_and(|it| it.is_dir())).map(|it| it.path()));
        found.push(folder);
    }
    found
}
