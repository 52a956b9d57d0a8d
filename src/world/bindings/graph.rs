//! Which link drives which attribute, and an order in which to run them.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::{Link, LinkHandle, Room};
use crate::base::digest::{Digest, StateHasher};
use crate::world::{Attr, Id};

#[derive(Clone, Default)]
struct Graph {
    drivers: BTreeMap<Attr, Arc<Link>>,
    /// How many links read each attribute.
    readers: BTreeMap<Attr, usize>,
    /// The parent and the child of each joint. Game code can overwrite a whole object, so its own copy is not the truth.
    joints: BTreeSet<(Id, Id)>,
}

/// Clones share the graph until one changes it.
#[derive(Clone, Default)]
pub(in crate::world) struct Bindings {
    graph: Arc<Graph>,
    /// `None` after a change.
    order: Option<Arc<[Arc<Link>]>>,
    pub(super) room: Room,
    /// The attributes that links read and that have jumped in this step, but for positions, whose objects know.
    pub(super) jumped: BTreeSet<Attr>,
    /// The links that have been made during a call of `World::noting_links`.
    pub(super) noted: Option<Vec<LinkHandle>>,
}

impl Digest for Bindings {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add_all(self.graph.drivers.keys());
        hasher.add_all(self.graph.readers.keys());
    }
}

impl Bindings {
    pub(in crate::world) fn is_empty(&self) -> bool {
        self.graph.drivers.is_empty()
    }

    pub(super) fn driver(&self, attr: Attr) -> Option<&Link> {
        self.graph.drivers.get(&attr).map(|link| &**link)
    }

    pub(super) fn links(&self) -> impl Iterator<Item = &Arc<Link>> {
        self.graph.drivers.iter().filter(|(attr, link)| **attr == link.outputs[0]).map(|(_, link)| link)
    }

    pub(super) fn is_read(&self, attr: Attr) -> bool {
        self.graph.readers.contains_key(&attr)
    }

    pub fn is_joined(&self, child: Id, parent: Id) -> bool {
        self.graph.joints.contains(&(parent, child))
    }

    pub fn children_of(&self, parent: Id) -> impl Iterator<Item = Id> {
        self.graph.joints.range((parent, Id::FIRST)..=(parent, Id::WORLD)).map(|&(_, child)| child)
    }

    pub fn parent_of(&self, child: Id) -> Option<Id> {
        Some(self.driver(Attr::built_in(child, "x"))?.joint()?.0)
    }

    pub fn remove_joint(&mut self, child: Id) {
        if !self.graph.joints.is_empty() && self.parent_of(child).is_some() {
            self.remove_driver(Attr::built_in(child, "x"));
        }
    }

    pub fn forget_jumps(&mut self) {
        self.jumped.clear();
    }

    pub(super) fn insert(&mut self, link: Arc<Link>) {
        if let Some(noted) = &mut self.noted {
            noted.push(LinkHandle(link.clone()));
        }
        link.outputs.iter().for_each(|&output| self.remove_driver(output));
        let graph = Arc::make_mut(&mut self.graph);
        link.inputs.iter().for_each(|&input| *graph.readers.entry(input).or_default() += 1);
        graph.joints.extend(link.joint());
        graph.drivers.extend(link.outputs.iter().map(|&output| (output, link.clone())));
        self.order = None;
    }

    /// Removes the link that drives an attribute, with all else that it drives.
    pub(super) fn remove_driver(&mut self, attr: Attr) {
        let Some(link) = self.graph.drivers.get(&attr).cloned() else { return };
        let graph = Arc::make_mut(&mut self.graph);
        link.outputs.iter().for_each(|output| _ = graph.drivers.remove(output));
        if let Some(joint) = link.joint() {
            graph.joints.remove(&joint);
        }
        for input in &link.inputs {
            if let Some(count @ 2..) = graph.readers.remove(input) {
                graph.readers.insert(*input, count - 1);
            }
        }
        self.order = None;
    }

    /// The attributes that would depend on each other in a ring with this link, the first of them also last.
    pub(super) fn cycle_through(&self, link: &Link) -> Option<Vec<Attr>> {
        // A long chain is then built in linear time from either end.
        if !link.outputs.iter().any(|output| self.graph.readers.contains_key(output) || link.inputs.contains(output)) {
            return None;
        }
        let mut read_by: BTreeMap<_, Option<Attr>> = link.inputs.iter().map(|&input| (input, None)).collect();
        let mut waiting = VecDeque::from_iter(link.inputs.iter().copied());
        while let Some(attr) = waiting.pop_front() {
            if link.outputs.contains(&attr) {
                let mut ring: Vec<_> = std::iter::successors(Some(attr), |at| read_by[at]).chain([attr]).collect();
                ring.reverse();
                return Some(ring);
            }
            let is_replaced = |old: &Link| old.outputs.iter().any(|output| link.outputs.contains(output));
            for &input in self.driver(attr).filter(|old| !is_replaced(old)).iter().flat_map(|old| &old.inputs) {
                if let Entry::Vacant(unseen) = read_by.entry(input) {
                    unseen.insert(Some(attr));
                    waiting.push_back(input);
                }
            }
        }
        None
    }

    /// Each link after those that it reads; `None` if there are no links.
    pub(super) fn order(&mut self) -> Option<Arc<[Arc<Link>]>> {
        let drivers = &self.graph.drivers;
        if drivers.is_empty() {
            return None;
        }
        let order = self.order.get_or_insert_with(|| {
            let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
            // With whether its inputs have been seen to. It is no recursion, as a chain may be of any length.
            let mut waiting: Vec<_> = drivers.values().rev().map(|link| (link, false)).collect();
            while let Some((link, is_ready)) = waiting.pop() {
                if is_ready {
                    order.push(link.clone());
                } else if seen.insert(link.outputs[0]) {
                    waiting.push((link, true));
                    waiting.extend(link.inputs.iter().filter_map(|input| Some((drivers.get(input)?, false))));
                }
            }
            order.into()
        });
        Some(order.clone())
    }
}
