//! Looks up files in cached folder listings, so that a name matches in any letter case on every system.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::file_name::{IMAGE_ENDINGS, classify, looks_the_same, name_of, stem_of};
use super::listing::{Listing, Listings};
use crate::import::{Source, folder_of};

/// The folders of a [`Source`], each listed at most once. Clones share the listings.
#[derive(Clone)]
pub(crate) struct Folders<'a> {
    source: &'a dyn Source,
    listings: Listings,
}

impl<'a> Folders<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, listings: source.listings() }
    }

    /// `None` if `folder` is not a folder.
    pub fn listing(&self, folder: &Path) -> Option<Arc<Listing>> {
        self.listings.borrow_mut().entry(folder.into()).or_insert_with(|| self.source.listing(folder)).clone()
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
        let mut files: Vec<_> = listing.sequence(name).iter().map(|entry| path.with_file_name(&entry.name)).collect();
        if !files.iter().all(|file| self.source.is_built_in(file)) {
            files.retain(|file| !self.source.is_built_in(file));
        }
        files
    }
}
