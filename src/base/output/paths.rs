//! Which file a path means, however it is spelled.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// A longer chain of links counts as a loop, as it does in Linux.
const MAX_LINKS: u32 = 40;

/// An absolute path with no links or `..`. Unlike [`fs::canonicalize`], the path need not exist.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut links_followed = 0;
    fs::canonicalize(path).or_else(|_| resolve_each_part(path, &mut links_followed))
}

fn resolve_each_part(path: &Path, links_followed: &mut u32) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(part);
        if !matches!(part, Component::Normal(_)) {
            continue;
        }
        if let Ok(existing) = fs::canonicalize(&resolved) {
            resolved = existing;
        } else if let Ok(target) = fs::read_link(&resolved) {
            *links_followed += 1;
            if *links_followed > MAX_LINKS {
                return Err(io::Error::other("its links lead round in a loop"));
            }
            resolved.pop();
            resolved = resolve_each_part(&resolved.join(target), links_followed)?;
        }
    }
    Ok(resolved)
}

/// Equal for all paths to one file, whether or not it exists yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileId {
    /// The device and the inode, which hard links share.
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl FileId {
    pub fn of(path: &Path) -> Self {
        let resolved = resolve(path).unwrap_or_else(|_| path.into());
        #[cfg(unix)]
        if let Ok(metadata) = fs::metadata(&resolved) {
            use std::os::unix::fs::MetadataExt;
            return Self::Inode(metadata.dev(), metadata.ino());
        }
        Self::Path(resolved)
    }
}
