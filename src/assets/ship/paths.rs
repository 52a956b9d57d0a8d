//! Paths as documents state them, and as the shipped game spells them: with `/` between their parts.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The folder of the shipped game for files from beyond its home. Each of their folders becomes a number in it, since
/// the real names are the author's own business.
pub(super) const OUTSIDE: &str = "_outside";

pub(super) fn last_part(path: &str) -> &str {
    path.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(super) fn last_part_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Empty for a file in the game's home.
pub(super) fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(super) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

/// Whether a path is absolute on any system.
fn is_absolute(stated: &str) -> bool {
    stated.starts_with(['/', '~']) || stated.contains(":/")
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|part| !matches!(*part, "" | "."))
}

/// The name that `stated` leads to from `folder`. `None` if it cannot be shipped as it is written, since it is absolute,
/// leaves the game's home, or passes through a folder only to leave it again.
pub(super) fn resolve(folder: &str, stated: &str) -> Option<String> {
    let mut name = Vec::from_iter(parts(folder));
    let top = if name.first() == Some(&OUTSIDE) { 2 } else { 0 };
    let mut has_gone_down = false;
    for part in parts(stated) {
        if part != ".." {
            name.push(part);
            has_gone_down = true;
        } else if has_gone_down || name.len() <= top {
            return None;
        } else {
            name.pop();
        }
    }
    (!is_absolute(stated)).then(|| name.join("/"))
}

/// The path that leads from `folder` to `name`.
pub(super) fn relative(folder: &str, name: &str) -> String {
    let shared = parts(folder).zip(parts(folder_of(name))).take_while(|(a, b)| a == b).count();
    let up = parts(folder).skip(shared).map(|_| "..");
    Vec::from_iter(up.chain(parts(name).skip(shared))).join("/")
}

/// `stated` in the letter case of what it leads to from `folder` on disk. `None` if nothing is there.
///
/// The loaders take a name in another case too, if only one file has it.
pub(super) fn as_on_disk(folder: &Path, stated: &str) -> Option<String> {
    let mut found = PathBuf::new();
    for part in Path::new(stated).components() {
        match part {
            Component::Normal(name) if !folder.join(&found).join(name).exists() => {
                let wanted = name.to_string_lossy().to_lowercase();
                let mut similar = names_in(&folder.join(&found));
                similar.retain(|name| name.to_lowercase() == wanted);
                let [only] = &similar[..] else { return None };
                found.push(only);
            }
            part => found.push(part),
        }
    }
    folder.join(&found).exists().then(|| found.to_string_lossy().replace('\\', "/"))
}

/// The names in a folder, sorted. A folder that cannot be listed has none, as it has for the loaders.
pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.sort();
    names
}
