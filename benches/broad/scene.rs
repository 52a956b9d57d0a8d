//! The boxes that every side starts from.

use kineo::prelude::*;

pub const COUNT: usize = 100_000;
/// On each axis, in pixels a second.
const FASTEST: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Thing {
    /// Of its bottom centre.
    pub position: Vec2,
    pub velocity: Vec2,
    pub size: Vec2,
}

impl Thing {
    /// Its top-left and bottom-right corners.
    pub fn corners(&self) -> [Vec2; 2] {
        let min = self.position - self.size * vec2(0.5, 1.0);
        [min, min + self.size]
    }
}

/// Boxes of 8 to 16 pixels a side, one for each square of `spacing` pixels.
pub fn scatter(count: usize, spacing: f32) -> Vec<Thing> {
    let (mut random, side) = (fastrand::Rng::with_seed(1), (count as f32).sqrt() * spacing);
    let mut point = move || vec2(random.f32(), random.f32());
    let thing =
        |_| Thing { position: point() * side, velocity: (point() * 2.0 - 1.0) * FASTEST, size: point() * 8.0 + 8.0 };
    (0..count).map(thing).collect()
}

pub fn with_huge_boxes(mut things: Vec<Thing>) -> Vec<Thing> {
    things.iter_mut().step_by(COUNT / 10).for_each(|thing| thing.size *= 250.0);
    things
}

pub fn mostly_still(mut things: Vec<Thing>) -> Vec<Thing> {
    things.iter_mut().skip(COUNT / 100).for_each(|thing| thing.velocity = Vec2::ZERO);
    things
}

/// Two crowds, a million pixels apart each way.
pub fn far_apart(mut things: Vec<Thing>) -> Vec<Thing> {
    things.iter_mut().step_by(2).for_each(|thing| thing.position += 1e6);
    things
}

/// Each overlaps every other.
pub fn in_one_spot(count: usize) -> Vec<Thing> {
    scatter(count, 0.01).into_iter().map(|thing| Thing { velocity: thing.velocity / 100.0, ..thing }).collect()
}

/// One way to find the pairs.
pub trait Side {
    /// Takes a box away, and adds another in its place in the list.
    fn replace(&mut self, place: usize, thing: Thing);

    /// Moves the boxes, and lists each pair that overlaps.
    fn step(&mut self, tick: &Tick);

    /// The last step's pairs, by their places in the list. This is not timed.
    fn pairs(&self) -> Vec<[u32; 2]>;
}
