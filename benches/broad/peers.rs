//! The same boxes in a plain list, with `broccoli` and with `parry2d`. Both keep their memory between steps.

use broccoli::axgeom;
use kineo::prelude::*;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::scene::{Side, Thing};

/// A tree that is built afresh in each step, as that crate intends.
pub struct Broccoli {
    pub things: Vec<Thing>,
    boxes: Vec<(axgeom::Rect<f32>, u32)>,
    pairs: Vec<[u32; 2]>,
}

impl Broccoli {
    pub fn new(things: &[Thing]) -> Self {
        Self { things: things.to_vec(), boxes: Vec::new(), pairs: Vec::new() }
    }
}

impl Side for Broccoli {
    fn replace(&mut self, place: usize, thing: Thing) {
        self.things[place] = thing;
    }

    fn step(&mut self, tick: &Tick) {
        let seconds = tick.seconds();
        self.boxes.clear();
        self.boxes.extend(self.things.iter_mut().zip(0..).map(|(thing, place)| {
            thing.position += thing.velocity * seconds;
            let [min, max] = thing.corners();
            (broccoli::rect(min.x, max.x, min.y, max.y), place)
        }));
        self.pairs.clear();
        broccoli::Tree::new(&mut self.boxes).find_colliding_pairs(|a, b| self.pairs.push([a.1, b.1]));
    }

    fn pairs(&self) -> Vec<[u32; 2]> {
        self.pairs.clone()
    }
}

/// A tree that is built once and refitted. Leaving out `optimize_incremental` is its fastest way over a short run.
pub struct Parry {
    pub things: Vec<Thing>,
    tree: Bvh,
    workspace: BvhWorkspace,
    pairs: Vec<[u32; 2]>,
    has_newcomers: bool,
}

fn aabb(thing: &Thing) -> Aabb {
    let [min, max] = thing.corners().map(|corner| Vector::new(corner.x, corner.y));
    Aabb::new(min, max)
}

impl Parry {
    pub fn new(things: &[Thing]) -> Self {
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, things.iter().map(aabb).enumerate());
        Self {
            things: things.to_vec(),
            tree,
            workspace: BvhWorkspace::default(),
            pairs: Vec::new(),
            has_newcomers: false,
        }
    }
}

impl Side for Parry {
    fn replace(&mut self, place: usize, thing: Thing) {
        self.things[place] = thing;
        self.tree.remove(place as u32);
        self.tree.insert(aabb(&thing), place as u32);
        self.has_newcomers = true;
    }

    fn step(&mut self, tick: &Tick) {
        let seconds = tick.seconds();
        for (thing, place) in self.things.iter_mut().zip(0..) {
            thing.position += thing.velocity * seconds;
            self.tree.insert_or_update_partially(aabb(thing), place, 0.0);
        }
        self.tree.refit(&mut self.workspace);
        if std::mem::take(&mut self.has_newcomers) {
            self.tree.optimize_incremental(&mut self.workspace);
        }
        self.pairs.clear();
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| self.pairs.push([a, b]));
    }

    fn pairs(&self) -> Vec<[u32; 2]> {
        self.pairs.clone()
    }
}
