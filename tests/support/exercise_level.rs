//! Does to a level's file all that a game would, for the fuzzer and the mutation test to look for panics and hangs.

use std::hint::black_box;
use std::time::Duration;

use kineo::{Assets, DrawList, Level, Tick, World};

/// Loads the file `name` of `assets`, and tells whether it was a level.
pub fn exercise_level(assets: &Assets, name: &str) -> bool {
    let outcome = assets.level(name);
    match &outcome {
        Ok(level) => show(level),
        Err(failure) => {
            assert!(failure.diagnostics().iter().any(|problem| problem.is_error() && problem.file().is_some()));
            assert!(failure.to_string().contains("error"));
        }
    }
    outcome.is_ok()
}

fn show(level: &Level) {
    assert!(level.bounds().max().is_finite() && level.bounds().size().min_element() > 0.0);
    assert!(level.level_names().any(|name| name == level.name()));
    assert!(level.objects().all(|object| object.bounds.max().is_finite() && object.rotation.is_finite()));
    for warning in level.warnings() {
        assert!(!warning.is_error() && warning.to_string().contains("warning"));
    }
    let mut world = World::new(16, 16);
    world.enter(level).expect("there is no factory to fail");
    world.step(&Tick::new(Duration::from_millis(120)));
    let mut list = DrawList::new();
    list.build(&world, 1.0);
    black_box(list.to_picture());
}
