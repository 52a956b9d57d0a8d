//! Lets assets that use the same image file share one copy of its pixels, also across reloads.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::Outcome;
use crate::base::picture::Picture;

/// The pictures that some asset still holds. It keeps none alive itself. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct PictureCache(Arc<Mutex<HashMap<u64, Weak<Picture>>>>);

/// Identifies one picture in a cache, by the file that it comes from and what was then done to it.
#[derive(Clone)]
pub(crate) struct PictureKey {
    cache: PictureCache,
    pub hash: u64,
}

/// A file's length and its CRC-32. Recordings hold these, so they must be the same in every build.
pub(crate) fn content_hash(bytes: &[u8]) -> u64 {
    (bytes.len() as u64) << 32 | u64::from(crc32fast::hash(bytes))
}

impl PictureCache {
    /// The key for the pixels of a file with that content. `path` must be normalized.
    pub fn key(self, path: &Path, bytes: &[u8]) -> PictureKey {
        PictureKey { cache: self, hash: content_hash(bytes) }.with(path)
    }
}

impl PictureKey {
    /// The key for this picture after a change, such as a colour key. `change` must tell it from every other change.
    pub fn with(&self, change: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (self.hash, change).hash(&mut hasher);
        Self { cache: self.cache.clone(), hash: hasher.finish() }
    }

    /// The picture with this key. `make` is called only if no asset holds it.
    pub fn get_or_make(&self, make: impl FnOnce() -> Outcome<Arc<Picture>>) -> Outcome<Arc<Picture>> {
        let lock = || self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(picture) = lock().get(&self.hash).and_then(Weak::upgrade) {
            return Ok(picture);
        }
        let picture = make()?;
        let mut pictures = lock();
        if pictures.len() == pictures.capacity() {
            pictures.retain(|_, picture| picture.strong_count() > 0);
        }
        pictures.insert(self.hash, Arc::downgrade(&picture));
        Ok(picture)
    }
}
