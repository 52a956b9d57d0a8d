//! Finds the files that a descriptor names, however it spells them, in the same way on every system.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::document::{Place, Record};
use super::file_name::{IMAGE_ENDINGS, fold, looks_the_same, name_of, stem_of};
use super::image::Image;
use super::source::{Entry, check_listable, folder_of, normalize};
use super::{Loader, Outcome, search};
use crate::base::error::{Diagnostic, nearest};

/// A folder's entries, indexed by their folded names.
pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    folded: HashMap<String, Vec<usize>>,
}

impl Listing {
    /// The entry of exactly that name, or else the only one that differs in letter case.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let similar = self.folded.get(&fold(name))?;
        let mut entries = similar.iter().map(|&index| &self.entries[index]);
        let only = entries.clone().next().filter(|_| similar.len() == 1);
        entries.find(|entry| looks_the_same(&entry.name, name)).or(only)
    }
}

/// Whether a missing image may be replaced by the one that shares the descriptor's stem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fallback {
    /// For an exporter's only image, whose stated name is often from before a rename.
    OwnStem,
    /// For one page of several, and for a name that the user typed.
    None,
}

impl Loader<'_> {
    /// `None` if it is not a folder.
    pub fn listing(&mut self, folder: &Path) -> Option<Rc<Listing>> {
        if !self.listings.contains_key(folder) {
            let listing = self.source.list(folder).map(|entries| {
                let mut folded: HashMap<_, Vec<_>> = HashMap::new();
                for (index, entry) in entries.iter().enumerate() {
                    folded.entry(fold(&entry.name)).or_default().push(index);
                }
                Rc::new(Listing { entries, folded })
            });
            self.listings.insert(folder.into(), listing);
        }
        self.listings[folder].clone()
    }

    /// Follows `stated` from `folder`, in any letter case and with either slash. Also says if the case was right.
    pub fn follow(&mut self, folder: &Path, stated: &str) -> Option<(PathBuf, bool)> {
        let stated = stated.replace('\\', "/");
        let (mut path, mut is_exact) = (folder.to_path_buf(), true);
        for part in Path::new(&stated).components() {
            let std::path::Component::Normal(name) = part else {
                path.extend((part != std::path::Component::CurDir).then_some(part));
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

    /// The file that a descriptor names at `place`: by its path, or else by its last part, beside the descriptor.
    pub fn locate(&mut self, stated: &str, place: &Place) -> Outcome<PathBuf> {
        let (folder, stated) = (folder_of(place.path()), stated.trim());
        let last = stated.rsplit(['/', '\\']).next().unwrap_or(stated);
        let (path, cause) = match self.follow(folder, stated) {
            Some((path, true)) => return Ok(path),
            Some((path, false)) => (path, "differs in letter case from the file"),
            None => match self.check_reachable(folder, stated).map(|()| self.follow(folder, last))? {
                Some((path, _)) => (path, "does not exist"),
                None => {
                    return Err(self.missing(place.error(format!("`{stated}` does not exist")), &folder.join(stated)));
                }
            },
        };
        self.warn_of_guess(stated, cause, &path, place);
        Ok(path)
    }

    /// Fails if `stated` leads into a folder that cannot be read, since a file there is not missing.
    fn check_reachable(&self, folder: &Path, stated: &str) -> Outcome<()> {
        let stated = PathBuf::from(stated.replace('\\', "/"));
        // An absolute path is most often one from the artist's own machine.
        let ways = Vec::from_iter(stated.ancestors().skip(1).filter(|_| stated.is_relative()));
        ways.iter().rev().try_for_each(|way| check_listable(self.source, &normalize(&folder.join(way))))
    }

    /// The image that a descriptor names at `place`, or, with no name, the one that shares its stem.
    pub fn find_image(&mut self, stated: Option<&str>, place: &Place, fallback: Fallback) -> Outcome<Image> {
        let path = match stated.filter(|stated| !stated.trim().is_empty()) {
            None => self.image_beside(place.path()).ok_or_else(|| {
                let wanted = format!("{}.png", stem_of(place.path()));
                let problem = place.error(format!("no image is named, and there is no `{wanted}` beside this file"));
                self.missing(problem, &place.path().with_file_name(wanted))
            })?,
            Some(stated) => match self.locate(stated, place) {
                Ok(path) => path,
                Err(missing) => {
                    let own = (fallback == Fallback::OwnStem).then(|| self.image_beside(place.path())).flatten();
                    let path = own.ok_or_else(|| missing.about("the image is missing"))?;
                    self.warn_of_guess(stated, "does not exist", &path, place);
                    path
                }
            },
        };
        self.image(&path)
    }

    /// The same, for the image that `record` may name under `key`.
    pub fn image_under(&mut self, record: &Record<'_>, key: &str, fallback: Fallback) -> Outcome<Image> {
        let stated = record.get(key);
        let name = stated.map(|node| node.text()).transpose()?;
        self.find_image(name.as_deref(), &stated.unwrap_or(record.node()).place(), fallback)
    }

    /// One on disk wins over a built-in one.
    pub(super) fn image_beside(&mut self, descriptor: &Path) -> Option<PathBuf> {
        let short_stem = descriptor.file_stem()?.to_str()?;
        let names = [short_stem, stem_of(descriptor)].map(|stem| IMAGE_ENDINGS.map(|ending| format!("{stem}{ending}")));
        let source = self.source;
        let found = names.iter().flatten().filter_map(|name| self.follow(folder_of(descriptor), name));
        found.map(|(path, _)| path).min_by_key(|path| source.is_built_in(path))
    }

    fn warn_of_guess(&mut self, stated: &str, cause: &str, used: &Path, place: &Place) {
        self.warn(place, || Diagnostic::warning(format!("`{stated}` {cause}, so `{}` was used", used.display())));
    }

    /// Adds the nearest name in the folder where `path` should have been.
    pub(super) fn missing(&mut self, problem: Diagnostic, path: &Path) -> Diagnostic {
        let Some(listing) = self.listing(folder_of(path)) else {
            let near = search::nearest_path(self, path).map(|near| format!("did you mean `{near}`?"));
            return near.into_iter().fold(problem, Diagnostic::with_help);
        };
        let names = listing.entries.iter().map(|entry| entry.name.as_str());
        let others = names.filter(|name| Some(*name) != problem.file().map(name_of));
        match nearest(name_of(path), others) {
            Some(name) => problem.with_help(format!("did you mean `{name}`?")),
            None => problem,
        }
    }
}
