//! One file that is shipped, and what can go wrong in reading it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// One file of a [`Shipment`](super::Shipment).
#[derive(Debug)]
pub struct ShippedFile {
    /// Where it is on disk.
    pub source: PathBuf,
    /// The content to ship, if the file on disk holds paths of the author's machine.
    pub edited: Option<Vec<u8>>,
    /// Why it is shipped.
    pub reason: Reason,
}

impl ShippedFile {
    /// The content to ship.
    pub fn read(&self) -> Result<Vec<u8>, Refusal> {
        match &self.edited {
            Some(content) => Ok(content.clone()),
            None => fs::read(&self.source).map_err(unreadable(&self.source)),
        }
    }
}

/// Why a file is shipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is in the game's folders, and of a kind that kineo reads.
    Known,
    /// It is in the game's folders, so the game may read it, though kineo does not.
    Unknown,
    /// A level or a sheet needs it.
    Needed,
}

/// Why a game cannot be shipped.
#[derive(Debug)]
pub struct Refusal {
    /// The file or folder at fault.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
    /// How to mend that.
    pub help: &'static str,
}

impl Refusal {
    pub(super) fn new(path: &Path, cause: &str, help: &'static str) -> Self {
        Self { path: path.into(), cause: cause.into(), help }
    }
}

/// Turns the failure to read `path` into a refusal.
pub(super) fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Refusal {
    |error| Refusal::new(path, &format!("this cannot be read: {error}"), "mend it, or remove it from the game")
}

/// The absolute path, with all links followed.
pub(super) fn real_path(path: &Path) -> Result<PathBuf, Refusal> {
    fs::canonicalize(path).map_err(unreadable(path))
}

/// Enough of a file to tell its format.
pub(super) fn start_of(path: &Path) -> Result<Vec<u8>, Refusal> {
    let mut start = Vec::new();
    fs::File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).map_err(unreadable(path))?;
    Ok(start)
}
