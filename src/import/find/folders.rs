//! Looks up files in cached folder listings, so that a name matches in any letter case on every system.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::file_name::{IMAGE_ENDINGS, Kind, classify, fold, looks_the_same, name_of, stem_of};
use super::numbering::number_all;
use crate::import::{Entry, Source, folder_of};

/// A folder's entries, indexed by name.
pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    /// Indexes into `entries`, by case-folded name.
    by_name: HashMap<String, Vec<usize>>,
    /// Indexes of the numbered images, by the case-folded name of their sequence: `run` has `run_1.png`.
    by_sequence: OnceCell<HashMap<String, Vec<usize>>>,
}

impl Listing {
    fn new(entries: Vec<Entry>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            by_name.entry(fold(&entry.name)).or_default().push(index);
        }
        Self { entries, by_name, by_sequence: OnceCell::new() }
    }

    /// The entry with exactly that name, or else the only one whose name differs from it in letter case.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        match &self.in_any_case(name)[..] {
            [only] => Some(only),
            several => several.iter().copied().find(|entry| looks_the_same(&entry.name, name)),
        }
    }

    /// Every entry that has this name in some letter case.
    pub fn in_any_case(&self, name: &str) -> Vec<&Entry> {
        self.by_name.get(&fold(name)).into_iter().flatten().map(|&index| &self.entries[index]).collect()
    }

    /// The index of each image whose name has a frame number, with the name of its sequence.
    pub fn numbered_images(&self) -> Vec<(usize, String)> {
        let is_image = |entry: &Entry| !entry.is_folder && matches!(classify(&entry.name), Some((_, Kind::Image)));
        let images = self.entries.iter().enumerate().filter(|(_, entry)| is_image(entry));
        let numbers = number_all(images.clone().map(|(_, entry)| entry.name.as_str()));
        images.zip(numbers).filter_map(|((index, _), number)| Some((index, number?.0.into_owned()))).collect()
    }

    fn sequence(&self, name: &str) -> impl Iterator<Item = &Entry> {
        let by_sequence = self.by_sequence.get_or_init(|| {
            let mut by_sequence: HashMap<_, Vec<_>> = HashMap::new();
            for (index, sequence) in self.numbered_images() {
                by_sequence.entry(fold(&sequence)).or_default().push(index);
            }
            by_sequence
        });
        by_sequence.get(&fold(name)).into_iter().flatten().map(|&index| &self.entries[index])
    }
}

/// The folders of a [`Source`], each listed at most once. Clones share the listings.
#[derive(Clone)]
pub(crate) struct Folders<'a> {
    source: &'a dyn Source,
    listings: Rc<RefCell<HashMap<PathBuf, Option<Rc<Listing>>>>>,
}

impl<'a> Folders<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, listings: Rc::default() }
    }

    /// `None` if `folder` is not a folder.
    pub fn listing(&self, folder: &Path) -> Option<Rc<Listing>> {
        let list = || self.source.list(folder).map(Listing::new).map(Rc::new);
        self.listings.borrow_mut().entry(folder.into()).or_insert_with(list).clone()
    }

    /// Follows the path `stated` from `folder`, in any letter case and with either kind of slash.
    ///
    /// Returns the real path, and whether `stated` had the right letter case.
    pub fn follow(&self, folder: &Path, stated: &str) -> Option<(PathBuf, bool)> {
        let stated = stated.replace('\\', "/");
        let mut path = folder.to_path_buf();
        let mut is_exact = true;
        for part in Path::new(&stated).components().filter(|&part| part != Component::CurDir) {
            let Component::Normal(name) = part else {
                path.push(part);
                continue;
            };
            let Some(listing) = self.listing(&path) else {
                // A folder that cannot be listed may still let its files be opened by their exact names.
                path.push(name);
                self.source.location(&path).filter(|file| file.exists())?;
                continue;
            };
            let name = name.to_str()?;
            let entry = listing.find(name)?;
            is_exact &= looks_the_same(&entry.name, name);
            path.push(&entry.name);
        }
        (path != folder).then_some((path, is_exact))
    }

    /// The image that has the same folder and stem as `descriptor`. One on disk wins over a built-in one.
    pub fn image_beside(&self, descriptor: &Path) -> Option<PathBuf> {
        let stems = [descriptor.file_stem()?.to_str()?, stem_of(descriptor)];
        let names = stems.map(|stem| IMAGE_ENDINGS.map(|ending| format!("{stem}{ending}")));
        let found = names.iter().flatten().filter_map(|name| self.follow(folder_of(descriptor), name));
        found.map(|(path, _)| path).min_by_key(|path| self.source.is_built_in(path))
    }

    /// The files `hero_1.png`, `hero_2.png` and so on, if `path` is `hero` and no file or folder has that name.
    ///
    /// If any of them is on disk, the built-in ones are left out.
    pub fn image_sequence(&self, path: &Path) -> Vec<PathBuf> {
        let name = name_of(path);
        if name.is_empty() || classify(name).is_some() {
            return Vec::new();
        }
        let Some(listing) = self.listing(folder_of(path)).filter(|listing| listing.find(name).is_none()) else {
            return Vec::new();
        };
        let mut files: Vec<_> = listing.sequence(name).map(|entry| path.with_file_name(&entry.name)).collect();
        if !files.iter().all(|file| self.source.is_built_in(file)) {
            files.retain(|file| !self.source.is_built_in(file));
        }
        files
    }
}
