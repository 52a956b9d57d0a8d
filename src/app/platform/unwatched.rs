//! In place of the watcher on the web, where no file can change.

use crate::assets::Assets;

pub(super) struct Watcher;

impl Watcher {
    pub fn new(_: &Assets, _is_on: bool) -> Self {
        Self
    }

    pub fn has_settled_changes(&mut self) -> bool {
        false
    }
}
