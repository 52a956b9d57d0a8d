//! Writes files so that a crash, a loss of power or a full disk leaves the old one whole.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{interrupt, resolve};
use crate::base::error::{Diagnostic, Error, Result};

/// A file that takes its name only when it is complete. Dropped before then, it leaves nothing behind.
pub(crate) struct AtomicFile {
    // Declared first, so that it is closed before it is deleted.
    writer: BufWriter<File>,
    staged: StagedFile,
}

/// A complete [`AtomicFile`] that only lacks its name.
pub(crate) struct StagedFile {
    /// As it was given, for messages.
    path: PathBuf,
    /// Where its links lead, since a link is written through, not over.
    destination: PathBuf,
    temporary: PathBuf,
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Error {
    Diagnostic::error(format!("the file cannot be written: {cause}")).in_file(path).into()
}

impl AtomicFile {
    /// Makes the folder too, if need be.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|error| unwritable(path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let destination = resolve(path)?;
        let old = fs::metadata(&destination).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("something that is not an ordinary file has that name"));
        }
        let folder = destination.parent().unwrap_or(&destination);
        if let Some(file) = folder.ancestors().find(|it| it.is_file()) {
            return Err(io::Error::other(format!("`{}` is not a folder", file.display())));
        }
        fs::create_dir_all(folder)?;

        let prefix = temporary_prefix(&destination);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            builder.permissions(PermissionsExt::from_mode(old.map_or(0o666, |old| old.permissions().mode() | 0o600)));
        }
        let mut temporary_files = interrupt::temporary_files();
        let (file, temporary) = builder.prefix(&prefix).tempfile_in(folder).map_err(|error| error.kind())?.keep()?;
        temporary_files.insert(temporary.clone());
        // The lock tells `remove_abandoned` that the file is in use. On Windows it would shut out our own handles.
        #[cfg(unix)]
        let _ = file.try_lock();
        Ok(Self { writer: BufWriter::new(file), staged: StagedFile { path: path.into(), destination, temporary } })
    }

    pub fn path(&self) -> &Path {
        &self.staged.path
    }

    /// The file, with all that has been written so far.
    pub fn flushed(&mut self) -> io::Result<&File> {
        self.writer.flush()?;
        Ok(self.writer.get_ref())
    }

    pub fn commit(self) -> Result {
        self.close(true)?.commit()
    }

    /// Finishes writing, so that any number of files can wait for their names with none of them open.
    ///
    /// Waiting for the disk takes milliseconds. Without `always_syncs`, it waits only if there is an old file to lose.
    pub fn close(mut self, always_syncs: bool) -> Result<StagedFile> {
        let syncs = always_syncs || self.staged.destination.exists();
        // A disk may store the new name before the bytes, so that a loss of power would leave neither version.
        let sync = |file: &File| match if syncs { file.sync_all() } else { Ok(()) } {
            // Some network and virtual file systems have no way to.
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
            synced => synced,
        };
        self.flushed().and_then(sync).map_err(|error| unwritable(self.path(), error))?;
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
        fs::rename(&self.temporary, &self.destination).map_err(|error| unwritable(&self.path, error))
    }
}

impl Drop for StagedFile {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        let _ = fs::remove_file(&self.temporary);
        interrupt::temporary_files().remove(&self.temporary);
    }
}

/// The start of the name of each temporary file for `destination`, whose own name may be too long to add to.
fn temporary_prefix(destination: &Path) -> String {
    format!(".kineo-{:08x}-", crc32fast::hash(destination.file_name().unwrap_or_default().as_encoded_bytes()))
}

/// Deletes the temporary files that a killed process left while it was writing to those paths.
pub(super) fn remove_abandoned(paths: &[PathBuf]) {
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
