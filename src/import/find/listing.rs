//! A folder's entries, indexed so that looking up a name does not take longer in a larger folder.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::file_name::{Entry, Kind, classify, fold, looks_the_same};
use super::numbering::number_all;

/// The listing of each path that has been asked for, or `None` if it is not a folder. Clones share them.
pub(crate) type Listings = Rc<RefCell<HashMap<PathBuf, Option<Rc<Listing>>>>>;

pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    /// Indexes into `entries`, by case-folded name.
    by_name: HashMap<String, Vec<usize>>,
    /// Indexes of the numbered images, by the case-folded name of their sequence: `run` has `run_1.png`.
    by_sequence: OnceCell<HashMap<String, Vec<usize>>>,
}

impl Listing {
    pub(super) fn new(entries: Vec<Entry>) -> Self {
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

    /// The images of the sequence `name`.
    pub(super) fn sequence(&self, name: &str) -> impl Iterator<Item = &Entry> {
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
