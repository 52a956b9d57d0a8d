//! Enters a level with guesses about what is solid, and tells the user of them.

use std::sync::Arc;

use kineo::prelude::*;
use kineo::tools::set_role_rule;

use super::guess::Guesses;
use super::notes;
use super::scale::LevelScale;
use super::sketch::{sketch, sketch_bare_things};

const LIGHT_BACKGROUND: Color = Color::hex(0xb8c8dc);

/// Enters a level, and returns what was guessed. `earlier` is that of the level which the hero comes from, if any.
pub fn enter(world: &mut World, level: &Level, earlier: Option<&Guesses>) -> kineo::Result<Arc<Guesses>> {
    let background = View::new(1, 1).background;
    let guesses = Arc::new(Guesses::of(level, LevelScale::of(Some(level)).tile, background, earlier));
    let for_rule = guesses.clone();
    set_role_rule(world, move |layer, item| for_rule.role(layer, item));
    world.enter(level)?;
    if level.background().is_none() {
        world.view.background = if guesses.is_dark { LIGHT_BACKGROUND } else { background };
    }
    for (name, is_shown) in &guesses.visibility {
        let layer = world.layer(name)?;
        world[layer].visible = *is_shown;
    }
    notes::tell(world, level, guesses.notes.clone());
    if !guesses.visibility.iter().any(|(_, is_shown)| *is_shown) {
        sketch(world, level);
    }
    sketch_bare_things(world, level);
    Ok(guesses)
}

pub fn add_floor(world: &mut World, bounds: Rect) {
    let floor = GameObject2D::empty().at(bounds.center().x, bounds.max().y + 16.0).tagged("level");
    world.spawn(floor.with_body(Body::new(bounds.width + 64.0, 16.0).solid()));
}
