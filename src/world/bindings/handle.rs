//! Handles on links, by which a level ends the bindings and joints that it made, and no others.

use std::collections::BTreeSet;
use std::ptr;
use std::sync::Arc;

use super::{Bindings, Link};
use crate::world::{Id, World};

/// One binding, joint or reach. A later one of the same attribute is another.
#[derive(Clone)]
pub(in crate::world) struct LinkHandle(pub(super) Arc<Link>);

impl LinkHandle {
    /// The object whose attributes it sets, or [`Id::WORLD`].
    pub fn target(&self) -> Id {
        self.0.outputs[0].owner()
    }
}

impl Bindings {
    fn holds(&self, link: &LinkHandle) -> bool {
        self.driver(link.0.outputs[0]).is_some_and(|driver| ptr::eq(driver, &*link.0))
    }

    /// The objects that any link reads or sets.
    pub(in crate::world) fn linked_objects(&self) -> BTreeSet<Id> {
        self.links().flat_map(|link| link.inputs.iter().chain(&link.outputs)).map(|attr| attr.owner()).collect()
    }

    /// The links that those objects' behaviours made for their owners: bindings of them, and joints of their new parts.
    pub(in crate::world) fn own_links_of(&self, ids: &BTreeSet<Id>) -> Vec<LinkHandle> {
        self.links().filter(|link| ids.contains(&link.own_to)).cloned().map(LinkHandle).collect()
    }
}

impl World {
    /// Does the work, and gives the links that it made.
    pub(in crate::world) fn noting_links<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> (T, Vec<LinkHandle>) {
        let outer = self.bindings.noted.replace(Vec::new());
        let outcome = work(self);
        (outcome, std::mem::replace(&mut self.bindings.noted, outer).unwrap_or_default())
    }

    /// Does nothing if it has ended or been replaced.
    pub(in crate::world) fn remove_link(&mut self, link: &LinkHandle) {
        match link.0.joint() {
            _ if !self.bindings.holds(link) => {}
            Some((_, child)) => self.unjoin(child),
            None => self.bindings.remove_driver(link.0.outputs[0]),
        }
    }

    /// Whether it has been unbound or replaced, rather than ending with an object that it reads.
    pub(in crate::world) fn was_link_ended_by_game(&self, link: &LinkHandle) -> bool {
        !self.bindings.holds(link) && link.0.inputs.iter().all(|input| self.objects.is_present(input.owner()))
    }

    /// The owner of the running behaviour, if a link that is being made binds that owner or joins a new part to it.
    pub(super) fn own_to(&self, link: &Link) -> Id {
        let is_own = |owner: &Id| match link.joint() {
            Some((parent, child)) if parent == *owner => self.was_spawned_in_this_step(child),
            _ => link.outputs[0].owner() == *owner,
        };
        self.behaviors.running_owner().filter(is_own).unwrap_or(Id::WORLD)
    }
}
