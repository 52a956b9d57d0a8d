//! Files in memory, with the folders that their paths imply.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::import::{Entry, normalize};

#[derive(Clone, Debug, Default)]
pub(super) struct MemoryFiles(BTreeMap<PathBuf, Arc<Cow<'static, [u8]>>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: &Path, bytes: Cow<'static, [u8]>) {
        self.0.insert(normalize(path), Arc::new(bytes));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether there is a file or a folder at that path.
    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(&normalize(path)) || self.list(path).next().is_some()
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &Path, limit: u64) -> Option<io::Result<Vec<u8>>> {
        let bytes = self.0.get(&normalize(path))?;
        Some(if bytes.len() as u64 > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes.to_vec()) })
    }

    #[cfg(web)]
    pub fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_path(), &bytes[..]))
    }

    /// The entries of a folder. A sub-folder is listed once for each file in it.
    pub fn list(&self, folder: &Path) -> impl Iterator<Item = Entry> + use<'_> {
        let folder = normalize(folder);
        let after = self.0.range::<Path, _>((Bound::Excluded(folder.as_path()), Bound::Unbounded));
        after.map_while(move |(path, _)| {
            let mut parts = path.strip_prefix(&folder).ok()?.iter();
            Some(Entry { name: parts.next()?.to_string_lossy().into(), is_folder: parts.next().is_some() })
        })
    }
}
