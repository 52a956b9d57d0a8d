//! Works out which files to open, from their names and the folders that hold them.

pub(super) mod by_ending;
pub(super) mod discover;
pub(super) mod file_name;
pub(super) mod folders;
pub(super) mod label;
pub(super) mod listing;
pub(super) mod numbering;
pub(super) mod search;
pub(super) mod suggest;
pub(super) mod walk;
