//! Writes files so that a crash, a loss of power or a full disk leaves the old one whole.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{interrupt, resolve};
use crate::base::error::{Diagnostic, Error, Result};

/// A temporary file that is renamed to its destination when it is complete. If dropped before then, it is deleted.
pub(crate) struct AtomicFile {
    // Declared first, so that it is closed before it is deleted.
    writer: BufWriter<File>,
    staged: StagedFile,
}

/// An [`AtomicFile`] that has been written and closed, and is waiting to be renamed.
pub(crate) struct StagedFile {
    /// The path as the caller gave it, for messages.
    path: PathBuf,
    /// The path with symbolic links resolved, so that a link's target is replaced and the link is kept.
    destination: PathBuf,
    temporary: PathBuf,
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Error {
    Diagnostic::error(format!("the file cannot be written: {cause}")).in_file(path).into()
}

impl AtomicFile {
    /// Also creates any missing parent folders.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|error| unwritable(path, error))
    }

    /// The same, with the bare cause as its error.
    pub fn open(path: &Path) -> io::Result<Self> {
        let destination = resolve(path)?;
        let old = fs::metadata(&destination).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("something that is not an ordinary file has that name"));
        }
        let folder = destination.parent().unwrap_or(&destination);
        if let Some(file) = folder.ancestors().find(|it| it.is_file()) {
            return Err(io::Error::other(format!("`{}` is not a folder", file.display())));
        }
        // Locked first, so that a signal cannot end the process between creating something and listing it.
        let mut temporary_files = interrupt::temporary_files();
        fs::create_dir_all(folder)?;

        let random = RandomState::new().hash_one(&destination);
        let temporary = folder.join(format!("{}{random:016x}", temporary_prefix(&destination)));
        let mut options = File::options();
        #[cfg(unix)]
        {
            use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
            options.mode(old.map_or(0o666, |old| old.permissions().mode() | 0o600));
        }
        let file = options.read(true).write(true).create_new(true).open(&temporary).map_err(|error| error.kind())?;
        temporary_files.insert(temporary.clone());
        // The lock tells `remove_abandoned` that the file is in use. On Windows it would block our own handles.
        #[cfg(unix)]
        let _ = file.try_lock();
        Ok(Self { writer: BufWriter::new(file), staged: StagedFile { path: path.into(), destination, temporary } })
    }

    pub fn path(&self) -> &Path {
        &self.staged.path
    }

    /// Flushes the buffer, and returns the underlying file.
    pub fn flushed(&mut self) -> io::Result<&File> {
        self.writer.flush()?;
        Ok(self.writer.get_ref())
    }

    pub fn commit(self) -> Result {
        self.close(true)?.commit()
    }

    /// Closes the file without renaming it, so that any number of files can be staged with no open handles.
    ///
    /// Syncing to the disk takes milliseconds, so without `always_sync` it is done only if an old file would be replaced.
    pub fn close(self, always_sync: bool) -> Result<StagedFile> {
        let path = self.staged.path.clone();
        self.finish(always_sync).map_err(|error| unwritable(&path, error))
    }

    /// The same, with the bare cause as its error.
    pub fn finish(mut self, always_sync: bool) -> io::Result<StagedFile> {
        let must_sync = always_sync || self.staged.destination.exists();
        // A disk may store the new name before the bytes, so that a loss of power would leave neither version.
        let sync = |file: &File| match if must_sync { file.sync_all() } else { Ok(()) } {
            // Some network and virtual file systems cannot sync.
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
            synced => synced,
        };
        self.flushed().and_then(sync)?;
        Ok(self.staged)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl StagedFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn commit(self) -> Result {
        self.rename().map_err(|error| unwritable(&self.path, error))
    }

    /// The same, with the bare cause as its error.
    pub fn rename(&self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.destination)
    }
}

impl Drop for StagedFile {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        let _ = fs::remove_file(&self.temporary);
        interrupt::temporary_files().remove(&self.temporary);
    }
}

/// How the names of `destination`'s temporary files start. It uses a hash, as the real name may be too long to extend.
fn temporary_prefix(destination: &Path) -> String {
    format!(".kineo-{:08x}-", crc32fast::hash(destination.file_name().unwrap_or_default().as_encoded_bytes()))
}

/// Deletes the temporary files that a killed process left while it was writing to those paths.
pub(crate) fn remove_abandoned(paths: &[PathBuf]) {
    let destinations: Vec<_> = paths.iter().filter_map(|path| resolve(path).ok()).collect();
    let prefixes: HashSet<_> = destinations.iter().map(|it| temporary_prefix(it)).collect();
    let folders: BTreeSet<_> = destinations.iter().filter_map(|it| it.parent()).collect();
    for entry in folders.into_iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten() {
        let name = entry.file_name();
        let prefix = name.to_str().and_then(|name| Some(&name[..=name.rfind('-')?]));
        if prefix.is_some_and(|prefix| prefixes.contains(prefix))
            && !interrupt::temporary_files().contains(&entry.path())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
