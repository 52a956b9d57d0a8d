//! The hidden folder in which `kineo add` works. It is removed when the command ends, also by Ctrl-C.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kineo::tools::{delete_if_interrupted, uninterrupted};
use tempfile::TempDir;

const PREFIX: &str = ".kineo-add-";
/// The file that a running command keeps locked in its folder.
const LOCK: &str = "lock";

pub struct Scratch {
    // Declared first, so that it is closed before it is deleted.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Makes one in the current folder, and removes any that a killed command has left there.
    pub fn new() -> io::Result<Self> {
        remove_abandoned();
        let folder = delete_if_interrupted(|| tempfile::Builder::new().prefix(PREFIX).tempdir_in("."))?;
        let lock = create(&folder.path().join(LOCK))?;
        // Where files cannot be locked, no folder counts as abandoned.
        let _ = lock.try_lock();
        Ok(Self { _lock: lock, folder })
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn remove_abandoned() {
    for entry in fs::read_dir(".").into_iter().flatten().flatten() {
        let is_scratch = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes());
        if is_scratch && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Writes a file in the scratch folder, with the folders that it needs. Returns its size.
pub fn write(path: &Path, mut content: impl Read) -> io::Result<u64> {
    io::copy(&mut content, &mut create(path)?)
}

/// Ctrl-C waits for this, so that nothing appears in the scratch folder while that is being removed.
fn create(path: &Path) -> io::Result<File> {
    uninterrupted(|| {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        File::create(path)
    })
}
