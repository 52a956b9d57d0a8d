//! Finds the sound files among files and folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::without_ending;
use crate::import::Source;
use crate::import::discover::identity;
use crate::import::file_name::{in_natural_order, name_of};

/// See [`Assets::find_sounds`](crate::Assets::find_sounds).
pub(crate) fn find_sounds<'p>(source: &dyn Source, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    let (mut sounds, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let mut waiting = vec![(path.to_path_buf(), source.list(path).is_some())];
        while let Some((found, is_folder)) = waiting.pop() {
            // A link may lead back to a folder above.
            if is_folder && seen.insert(identity(source, &found)) {
                let entries = source.list(&found).unwrap_or_default();
                let entries = in_natural_order(&entries).into_iter().rev();
                waiting.extend(entries.map(|entry| (found.join(&entry.name), entry.is_folder)));
            } else if !is_folder && without_ending(name_of(&found)).is_some() && seen.insert(identity(source, &found)) {
                sounds.push(found);
            }
        }
    }
    sounds
}
