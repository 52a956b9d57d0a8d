//! Writes files so that a crash, a loss of power or a full disk leaves the old one whole.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::error::{Diagnostic, Error, Result};

/// A file that takes its name only when it is complete. Dropped before then, it leaves nothing behind.
pub(crate) struct AtomicFile {
    path: PathBuf,
    temporary: BufWriter<NamedTempFile>,
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Error {
    Diagnostic::error(format!("the file cannot be written: {cause}")).in_file(path).into()
}

impl AtomicFile {
    /// Makes the folder too, if need be.
    pub fn create(path: &Path) -> Result<Self> {
        let open = || {
            // Write through a link, not over it.
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let old = fs::metadata(&path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Err(io::Error::other("something that is not an ordinary file has that name"));
            }
            let folder = path.parent().unwrap_or(&path);
            if let Some(file) = folder.ancestors().find(|it| it.is_file()) {
                return Err(io::Error::other(format!("`{}` is not a folder", file.display())));
            }
            fs::create_dir_all(folder)?;
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder
                .permissions(old.map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| old.permissions()));
            Ok(Self {
                temporary: BufWriter::new(builder.prefix(".kineo-").tempfile_in(folder).map_err(|error| error.kind())?),
                path,
            })
        };
        open().map_err(|error: io::Error| unwritable(path, error))
    }

    pub fn commit(self) -> Result {
        self.close()?.commit()
    }

    /// For output that can be made again, and comes by the thousand. It waits for the disk, which takes milliseconds,
    /// only if there is an old file to lose.
    pub fn commit_quickly(self) -> Result {
        let replaces = self.path.exists();
        self.finish(replaces)?.commit()
    }

    /// Finishes writing, so that any number of files can wait for their names with none of them open.
    pub fn close(self) -> Result<StagedFile> {
        self.finish(true)
    }

    fn finish(self, syncs: bool) -> Result<StagedFile> {
        let Self { path, temporary } = self;
        let file = temporary.into_inner().map_err(|error| unwritable(&path, error.error()))?;
        // A disk may store the new name before the bytes, so that a loss of power would leave neither version.
        match if syncs { file.as_file().sync_all() } else { Ok(()) } {
            // Some network and virtual file systems have no way to.
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {}
            synced => synced.map_err(|error| unwritable(&path, error))?,
        }
        Ok(StagedFile { path, temporary: file.into_temp_path() })
    }
}

/// A complete [`AtomicFile`] that only lacks its name.
pub(crate) struct StagedFile {
    path: PathBuf,
    temporary: TempPath,
}

impl StagedFile {
    pub fn commit(self) -> Result {
        self.temporary.persist(&self.path).map_err(|error| unwritable(&self.path, error.error))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.flush()
    }
}
