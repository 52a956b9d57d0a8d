//! Keeps the paths of the author's machine out of a build. The compiler writes a source file's path at each place in it
//! that can panic.

use std::env;
use std::path::{Path, PathBuf};

/// Flags for `rustc` that shorten the paths of Cargo's and rustup's own folders, and of `folders`, to their last part.
pub fn flags<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Vec<String> {
    let mut remaps: Vec<(PathBuf, String)> =
        Vec::from_iter(["cargo", "rustup"].into_iter().filter_map(|tool| Some((home_of(tool)?, tool.into()))));
    for folder in folders {
        if let Some(name) = folder.file_name()
            && !remaps.iter().any(|(known, _)| folder.starts_with(known))
        {
            // The compiler splits the flag at its last `=`.
            remaps.push((folder.into(), name.to_string_lossy().replace('=', "-")));
        }
    }
    remaps.iter().map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display())).collect()
}

fn home_of(tool: &str) -> Option<PathBuf> {
    match env::var_os(format!("{}_HOME", tool.to_uppercase())).filter(|folder| !folder.is_empty()) {
        Some(folder) => std::path::absolute(folder).ok(),
        None => Some(env::home_dir()?.join(format!(".{tool}"))),
    }
}
