//! Records what a load reads, so that a change to any of it can be noticed, and lets loads share their work.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::files::Files;
use crate::import::{Entry, Listing, Listings, PictureCache, Source, content_hash, may_be_art, may_be_map};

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

/// It ignores files that can be neither art nor maps, such as editors' swap files, which come and go.
///
/// It covers whether each file is built in, since a copy on disk takes precedence over built-in files.
fn hash_of_folder(files: &Files, folder: &Path, entries: Option<&[Entry]>) -> u64 {
    let of_entry = |entry: &Entry| hash((entry, files.is_built_in(&folder.join(&entry.name))));
    let is_of_use = |entry: &&Entry| may_be_art(entry) || may_be_map(&entry.name);
    hash(entries.map(|entries| entries.iter().filter(is_of_use).map(of_entry).collect::<Vec<_>>()))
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
    folders: RefCell<HashMap<PathBuf, ListedFolder>>,
}

#[derive(Clone)]
struct ListedFolder {
    listing: Option<Arc<Listing>>,
    hash: u64,
    /// A folder's time changes when an entry is added, removed or renamed.
    size_and_time: Option<(u64, SystemTime)>,
}

/// Whether a file that changed at `time` could change again and still have that time, as file systems round it.
fn is_too_recent(time: SystemTime) -> bool {
    let is_whole_second = time.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() == 0);
    let precision = Duration::from_millis(if is_whole_second { 2100 } else { 30 });
    time.elapsed().unwrap_or_else(|ahead| ahead.duration()) < precision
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

    pub fn has_folders(&self) -> bool {
        !self.folders.borrow().is_empty()
    }

    pub fn forget_folders(&mut self) {
        self.folders.take();
    }

    /// Lists a folder, unless it is as it was when it was last listed.
    fn folder(&self, files: &Files, path: &Path) -> ListedFolder {
        let size_and_time = files.size_and_time(path);
        if let Some(known) = self.folders.borrow().get(path).filter(|known| known.size_and_time == size_and_time) {
            return known.clone();
        }
        let may_keep = !size_and_time.is_some_and(|(_, time)| is_too_recent(time));
        let entries = files.list(path);
        let hash = hash_of_folder(files, path, entries.as_deref());
        let folder = ListedFolder { listing: entries.map(Listing::new).map(Arc::new), hash, size_and_time };
        if may_keep && folder.listing.is_some() {
            self.folders.borrow_mut().insert(path.into(), folder.clone());
        }
        folder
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
        Some(self.listing(folder)?.entries.clone())
    }

    fn listing(&self, folder: &Path) -> Option<Arc<Listing>> {
        let ListedFolder { listing, hash, .. } = self.cache.folder(self.files, folder);
        self.reads.borrow_mut().folders.insert(folder.into(), hash);
        listing
    }

    fn listing_unwatched(&self, folder: &Path) -> Option<Arc<Listing>> {
        self.cache.folder(self.files, folder).listing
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
