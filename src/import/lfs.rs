//! Recognises the text that Git LFS leaves in place of a file that has not been downloaded.

use std::{error, fmt, io};

/// Git LFS never writes a longer pointer.
const MAX_POINTER_BYTES: usize = 1024;

/// Why such a file cannot be read.
#[derive(Debug)]
pub(super) struct LfsPointer;

impl fmt::Display for LfsPointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it is only a Git LFS pointer to the real file")
    }
}

impl error::Error for LfsPointer {}

/// Passes on the content of any file but a pointer.
pub(crate) fn refuse_lfs_pointer(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    if bytes.len() <= MAX_POINTER_BYTES && bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(io::Error::new(io::ErrorKind::InvalidData, LfsPointer));
    }
    Ok(bytes)
}
