//! A folder's entries, indexed so that looking up a name does not take longer in a larger folder.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use super::file_name::{Entry, Kind, classify, fold, looks_the_same, stem_and_kind};
use super::label::Label;
use super::numbering::number_all;

/// The listing of each path that has been asked for, or `None` if it is not a folder. Clones share them.
pub(crate) type Listings = Rc<RefCell<HashMap<PathBuf, Option<Arc<Listing>>>>>;

/// Indexes into a listing's entries, by a case-folded key. It is built when it is first needed.
type Index = OnceLock<HashMap<String, Vec<usize>>>;

#[derive(Default)]
pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    /// The entries that end in `.tiled-project`, which every Tiled map looks for.
    pub tiled_projects: Vec<Entry>,
    by_name: Index,
    by_stem: Index,
    /// The numbered images, by the name of their sequence: `run` has `run_1.png`.
    by_sequence: Index,
}

impl Listing {
    pub fn new(entries: Vec<Entry>) -> Self {
        let tiled_projects = entries.iter().filter(|entry| entry.name.ends_with(".tiled-project")).cloned().collect();
        Self { entries, tiled_projects, ..Self::default() }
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
        self.look_up(&self.by_name, name, &|| self.entries.iter().map(|entry| entry.name.clone()).enumerate().collect())
    }

    /// Every entry that could be a sheet and has this stem, in some letter case, with or without a [`Label`].
    pub(super) fn with_stem(&self, name: &str) -> Vec<&Entry> {
        self.look_up(&self.by_stem, name, &|| {
            let mut keys = Vec::new();
            for (index, entry) in self.entries.iter().enumerate() {
                let Some((stem, kind)) = stem_and_kind(entry) else { continue };
                keys.push((index, stem.to_owned()));
                let bare = Label::parse(stem).name;
                if kind == Kind::Image && bare != stem {
                    keys.push((index, bare));
                }
            }
            keys
        })
    }

    /// The index of each image whose name has a frame number, with the name of its sequence.
    pub fn numbered_images(&self) -> Vec<(usize, String)> {
        let is_image = |entry: &Entry| !entry.is_folder && matches!(classify(&entry.name), Some((_, Kind::Image)));
        let images = self.entries.iter().enumerate().filter(|(_, entry)| is_image(entry));
        let numbers = number_all(images.clone().map(|(_, entry)| entry.name.as_str()));
        images.zip(numbers).filter_map(|((index, _), number)| Some((index, number?.0.into_owned()))).collect()
    }

    /// The images of the sequence `name`.
    pub(super) fn sequence(&self, name: &str) -> Vec<&Entry> {
        self.look_up(&self.by_sequence, name, &|| self.numbered_images())
    }

    /// The entries that `index` has for `key`. `all_keys` gives what to build the index from.
    fn look_up(&self, index: &Index, key: &str, all_keys: &dyn Fn() -> Vec<(usize, String)>) -> Vec<&Entry> {
        let index = index.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::new();
            for (at, key) in all_keys() {
                index.entry(fold(&key)).or_default().push(at);
            }
            index
        });
        index.get(&fold(key)).into_iter().flatten().map(|&at| &self.entries[at]).collect()
    }
}
