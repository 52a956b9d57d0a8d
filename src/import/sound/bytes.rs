//! A part of a sound file, which all the decoders of that sound share.

use std::ops::{Deref, Range};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Bytes {
    /// To make an `Arc<[u8]>` of it would be to copy it.
    file: Arc<Vec<u8>>,
    range: Range<usize>,
}

impl Bytes {
    pub fn new(file: Vec<u8>) -> Self {
        Self { range: 0..file.len(), file: Arc::new(file) }
    }

    /// `range` counts from the start of this part, and must lie inside it.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self { file: self.file.clone(), range: self.range.start + range.start..self.range.start + range.end }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.file[self.range.clone()]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
