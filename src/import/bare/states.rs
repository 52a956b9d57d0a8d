//! Sorts a folder's images into states: each run of numbered files is one, and so is each other file.

use std::collections::HashMap;

use super::Art;
use crate::import::file_name::fold;
use crate::import::infer::split_number;

/// The files of one animation.
pub(super) struct State<'a> {
    /// What their names share.
    pub name: &'a str,
    /// Indexes of the folder's images, in play order. Several are a frame each; one may be a strip.
    pub files: Vec<usize>,
}

/// The start of its name and its number, if nothing says that it holds several frames.
pub(super) fn frame_number(art: &Art) -> Option<(&str, u64)> {
    split_number(&art.label.name).filter(|_| art.is_one_frame())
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
