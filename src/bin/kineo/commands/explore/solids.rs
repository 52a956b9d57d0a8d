//! Enters a level with guesses about what is solid, and tells the user of them.

use std::sync::Arc;

use kineo::prelude::*;
use kineo::tools::set_role_rule;

use super::guess::Guesses;
use super::notes;
use super::scale::LevelScale;
use super::sketch::{sketch, sketch_bare_things};

/// Enters a level, and returns what was guessed. `earlier` is that of the level which the hero comes from, if any.
pub fn enter(world: &mut World, level: &Level, earlier: Option<&Guesses>) -> kineo::Result<Arc<Guesses>> {
    let guesses = Arc::new(Guesses::of(level, LevelScale::of(Some(level)).tile, earlier));
    let for_rule = guesses.clone();
    set_role_rule(world, move |layer, item| for_rule.role(layer, item));
    world.enter(level)?;
    for name in &guesses.hidden_layers {
        let layer = world.layer(name)?;
        world[layer].visible = false;
    }
    notes::tell(world, level, guesses.notes.clone());
    sketch(world, level);
    sketch_bare_things(world, level);
    Ok(guesses)
}

pub fn add_floor(world: &mut World, bounds: Rect) {
    let floor = GameObject2D::empty().at(bounds.center().x, bounds.max().y + 16.0).tagged("level");
    world.spawn(floor.with_body(Body::new(bounds.width + 64.0, 16.0).solid()));
}
