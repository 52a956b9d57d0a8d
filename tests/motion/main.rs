//! Attributes, actions, bindings, joints and particles.
#![allow(clippy::disallowed_methods, reason = "the system's own maths is the independent source of expected values")]

#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/maps.rs"]
mod maps;

mod actions;
mod attrs;
mod bindings;
mod curves;
mod expressions;
mod joints;
mod particles;
mod random_trees;
mod skeletons;
mod tasks;

use kineo::prelude::*;

/// A world with one empty object, called `it`.
fn one() -> (World, Id) {
    let mut world = World::new(32, 32);
    let id = world.spawn(GameObject2D::empty().named("it"));
    (world, id)
}

fn pass(world: &mut World, millis: u64) {
    world.step(&Tick::new(Duration::from_millis(millis)));
}

#[track_caller]
fn assert_near(found: impl Into<Vec2>, expected: impl Into<Vec2>, tolerance: f32) {
    let (found, expected) = (found.into(), expected.into());
    assert!(found.distance(expected) <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// The message and the help of an outcome that must be an error.
#[track_caller]
fn refusal<T: std::fmt::Debug>(outcome: kineo::Result<T>) -> String {
    let error = outcome.unwrap_err();
    format!("{}; {}", error.diagnostics()[0].message(), error.diagnostics()[0].help().unwrap_or_default())
}
