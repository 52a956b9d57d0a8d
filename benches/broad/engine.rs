//! Ordinary objects with reporting bodies, and the whole step.

use std::collections::HashMap;

use kineo::prelude::*;

use crate::scene::{Side, Thing};

pub struct Engine {
    world: World,
    ids: Vec<Id>,
    pairs: Vec<[Id; 2]>,
}

fn object(Thing { position, velocity, size }: Thing) -> GameObject2D {
    let body = Body::new(size.x, size.y).reporting();
    GameObject2D::empty().at(position.x, position.y).moving(velocity.x, velocity.y).with_body(body)
}

impl Engine {
    pub fn new(things: &[Thing]) -> Self {
        let mut world = World::new(640, 360);
        let ids = things.iter().map(|&thing| world.spawn(object(thing))).collect();
        Self { world, ids, pairs: Vec::new() }
    }

    /// The boxes as they are now, by their places in the list.
    pub fn things(&self) -> Vec<Thing> {
        let thing = |object: &GameObject2D| {
            let size = object.body().map_or(Vec2::ZERO, |body| body.rect().size());
            Thing { position: object.position, velocity: object.velocity, size }
        };
        self.ids.iter().map(|&id| thing(&self.world[id])).collect()
    }
}

impl Side for Engine {
    fn replace(&mut self, place: usize, thing: Thing) {
        self.world.despawn(self.ids[place]);
        self.ids[place] = self.world.spawn(object(thing));
    }

    fn step(&mut self, tick: &Tick) {
        self.world.step(tick);
        // A touch with no depth passed through within the step, which the peers do not look for.
        let overlaps = self.world.touches().filter(|touch| touch.depth > 0.0);
        self.pairs.clear();
        self.pairs.extend(overlaps.map(|touch| [touch.object, touch.other]));
    }

    fn pairs(&self) -> Vec<[u32; 2]> {
        let places: HashMap<Id, u32> = self.ids.iter().copied().zip(0..).collect();
        self.pairs.iter().map(|pair| pair.map(|id| places[&id])).collect()
    }
}
