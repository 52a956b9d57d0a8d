//! Sorts a folder's images into states: each run of numbered files is one, and so is each other file.

use std::collections::HashMap;

use super::Art;
use crate::import::find::file_name::fold;
use crate::import::find::numbering::number_all;

/// The files of one animation.
pub(super) struct State<'a> {
    /// What their names share.
    pub name: &'a str,
    /// Indexes of the folder's images, in play order. Several are a frame each; one may be a strip.
    pub files: Vec<usize>,
}

/// The start of its name and its number, if nothing says that it holds several frames.
pub(super) fn frame_number(art: &Art) -> Option<(&str, u64)> {
    art.numbered.as_ref().map(|(run, number)| (run.as_str(), *number))
}

/// Finds each image's [`frame_number`], by the names in its own folder.
pub(super) fn number(arts: &mut [Art]) {
    for folder in arts.chunk_by_mut(|a, b| a.folder == b.folder) {
        let mut frames: Vec<_> = folder.iter_mut().filter(|art| art.is_one_frame()).collect();
        let found = number_all(frames.iter().map(|art| art.label.name.as_str())).into_iter();
        let found: Vec<_> = found.map(|it| it.map(|(run, number)| (run.into_owned(), number))).collect();
        frames.iter_mut().zip(found).for_each(|(art, numbered)| art.numbered = numbered);
    }
}

/// In the order of their first files.
pub(super) fn gather(arts: &[Art]) -> Vec<State<'_>> {
    let mut states: Vec<State<'_>> = Vec::new();
    let mut runs = HashMap::new();
    for (index, art) in arts.iter().enumerate() {
        let (name, state) = match frame_number(art) {
            Some((name, _)) => (name, *runs.entry((&art.folder, fold(name))).or_insert(states.len())),
            None => (art.label.name.as_str(), states.len()),
        };
        if state == states.len() {
            states.push(State { name, files: Vec::new() });
        }
        states[state].files.push(index);
    }
    for state in &mut states {
        state.files.sort_by_cached_key(|&index| frame_number(&arts[index]).map(|(_, number)| number));
    }
    states
}
