//! Finds frames by name, for formats whose animations list names.

use std::collections::HashMap;

use super::draft::FrameDraft;
use crate::base::error::nearest;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::Node;

/// An unknown name is compared with at most this many known ones, so that a huge sheet still fails quickly.
const MAX_SUGGESTION_CANDIDATES: usize = 2_000;

pub(super) struct FrameNames {
    indexes: HashMap<Name, usize>,
    first_names: Vec<Name>,
}

impl FrameNames {
    /// A name that repeats stands for its first frame.
    pub fn new(frames: &[FrameDraft]) -> Self {
        let names = frames.iter().map(|frame| frame.name.clone());
        Self {
            indexes: names.clone().zip(0..frames.len()).rev().collect(),
            first_names: names.take(MAX_SUGGESTION_CANDIDATES).collect(),
        }
    }

    pub fn get(&self, name: &str) -> Option<usize> {
        self.indexes.get(&Name::from(name)).copied()
    }

    /// The index of the frame that `node` names.
    pub fn find(&self, node: &Node<'_>) -> Outcome<usize> {
        let name = node.text()?;
        self.get(&name).ok_or_else(|| {
            let problem = node.error(format!("no frame is named `{name}`"));
            match nearest(&name, self.first_names.iter().map(Name::as_str)) {
                Some(known) => problem.with_help(format!("did you mean `{known}`?")),
                None => problem,
            }
        })
    }
}
