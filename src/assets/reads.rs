//! Records what a load reads, so that a change to any of it can be noticed, and lets loads share their work.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::files::Files;
use crate::import::{Entry, Listings, PictureCache, Source, content_hash, may_be_art};

/// The files and folders that one load read.
///
/// It holds hashes of their contents, since a quick second save can leave a file's time and size as they were.
#[derive(Default)]
pub(super) struct Reads {
    pub files: BTreeMap<PathBuf, FileRead>,
    pub folders: BTreeMap<PathBuf, u64>,
}

/// The result of reading one file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FileRead {
    /// The most bytes that the reader would take.
    limit: u64,
    pub hash: Result<u64, io::ErrorKind>,
}

impl FileRead {
    fn new(limit: u64, bytes: &io::Result<Vec<u8>>) -> Self {
        Self { limit, hash: bytes.as_deref().map(content_hash).map_err(io::Error::kind) }
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// It ignores files that cannot be art, such as editors' swap files, which come and go.
///
/// It covers whether each file is built in, since a copy on disk takes precedence over built-in files.
fn hash_of_folder(files: &Files, folder: &Path, entries: Option<&[Entry]>) -> u64 {
    let of_entry = |entry: &Entry| hash((entry, files.is_built_in(&folder.join(&entry.name))));
    hash(entries.map(|entries| entries.iter().filter(|entry| may_be_art(entry)).map(of_entry).collect::<Vec<_>>()))
}

impl Reads {
    /// Whether reading it all again gives the same.
    ///
    /// `present` collects what is read again, so that a file that many assets share is read only once.
    pub fn are_current(&self, files: &Files, present: &mut Reads) -> bool {
        let is_same_folder = |(path, then): (&PathBuf, &u64)| {
            let list = || hash_of_folder(files, path, files.list(path).as_deref());
            present.folders.entry(path.clone()).or_insert_with(list) == then
        };
        let is_same_file = |(path, then): (&PathBuf, &FileRead)| {
            let known = present.files.get(path).copied().filter(|now| now.limit == then.limit);
            let now = known.unwrap_or_else(|| FileRead::new(then.limit, &files.read(path, then.limit)));
            present.files.insert(path.clone(), now);
            now == *then
        };
        self.folders.iter().all(is_same_folder) && self.files.iter().all(is_same_file)
    }
}

/// What the loads of one store share.
#[derive(Default)]
pub(super) struct LoadCache {
    pictures: PictureCache,
    /// Only files that hold many assets are kept, so there are few.
    parsed_files: RefCell<Vec<ParsedFile>>,
}

/// What [`Source::keep_parsed`] was given.
struct ParsedFile {
    path: PathBuf,
    read: FileRead,
    /// Reading the file again to compare its hash would cost too much, so these show most changes until a reload.
    size_and_time: Option<(u64, SystemTime)>,
    value: Arc<dyn Any + Send + Sync>,
}

impl LoadCache {
    pub fn forget_parsed_files(&mut self) {
        self.parsed_files.take();
    }
}

/// The source of one load.
pub(super) struct Recorder<'a> {
    files: &'a Files,
    cache: &'a LoadCache,
    reads: RefCell<Reads>,
    listings: Listings,
}

impl<'a> Recorder<'a> {
    pub fn new(files: &'a Files, cache: &'a LoadCache) -> Self {
        Self { files, cache, reads: RefCell::default(), listings: Listings::default() }
    }

    pub fn has_read_same_files_as(&self, other: &Reads) -> bool {
        self.reads.borrow().files == other.files
    }

    pub fn into_reads(self) -> Reads {
        self.reads.into_inner()
    }
}

impl Source for Recorder<'_> {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.files.read(path, limit);
        self.reads.borrow_mut().files.insert(path.into(), FileRead::new(limit, &bytes));
        bytes
    }

    fn list(&self, folder: &Path) -> Option<Vec<Entry>> {
        let entries = self.files.list(folder);
        self.reads.borrow_mut().folders.insert(folder.into(), hash_of_folder(self.files, folder, entries.as_deref()));
        entries
    }

    fn list_unwatched(&self, folder: &Path) -> Option<Vec<Entry>> {
        self.files.list(folder)
    }

    fn location(&self, path: &Path) -> Option<PathBuf> {
        self.files.location(path)
    }

    fn is_built_in(&self, path: &Path) -> bool {
        self.files.is_built_in(path)
    }

    fn listings(&self) -> Listings {
        self.listings.clone()
    }

    fn pictures(&self) -> PictureCache {
        self.cache.pictures.clone()
    }

    fn parsed(&self, path: &Path) -> Option<Arc<dyn Any + Send + Sync>> {
        let parsed_files = self.cache.parsed_files.borrow();
        let file = parsed_files.iter().find(|file| file.path == path)?;
        if file.size_and_time != self.files.size_and_time(path) {
            return None;
        }
        self.reads.borrow_mut().files.insert(path.into(), file.read);
        Some(file.value.clone())
    }

    fn keep_parsed(&self, path: &Path, value: Arc<dyn Any + Send + Sync>) {
        let Some(&read) = self.reads.borrow().files.get(path) else { return };
        let mut parsed_files = self.cache.parsed_files.borrow_mut();
        parsed_files.retain(|file| file.path != path);
        parsed_files.push(ParsedFile { path: path.into(), read, size_and_time: self.files.size_and_time(path), value });
    }
}
