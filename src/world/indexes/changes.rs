//! Keeps track of whether an index of a world's objects is up to date.

/// Game code can change any object that it borrows. So an index is used together with the list of the objects that
/// have been borrowed since it was last brought up to date.
#[derive(Default)]
pub(super) struct Changes {
    /// False if the index has not been built, or if any object may have changed.
    pub is_built: bool,
    /// How much work lookups have done without the index, since it was last dropped.
    pub scan_cost: usize,
    /// The objects that have been borrowed or spawned since the last lookup.
    pub dirty: Vec<u32>,
}

impl Changes {
    /// Notes that an object may be about to change.
    #[inline]
    pub fn mark_dirty(&mut self, index: usize, object_count: usize) {
        if self.is_built && self.dirty.last() != Some(&(index as u32)) {
            self.dirty.push(index as u32);
            if self.dirty.len() > object_count {
                self.invalidate();
            }
        }
    }

    /// Drops the index, as any object may have changed.
    #[inline]
    pub fn invalidate(&mut self) {
        self.is_built = false;
        self.scan_cost = 0;
        self.dirty.clear();
    }
}
