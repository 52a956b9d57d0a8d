//! Paths as documents state them, and as the shipped game spells them: with `/` between their parts.

use std::path::Path;

/// The folder in which files from outside the game's home are shipped. Each of their folders becomes a numbered folder
/// in it, since the real names may be private.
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
