//! `kineo play LEVEL`: the hero in any level, also one that was not made for kineo.

mod guide;
mod measure;
mod notes;
mod sketch;
mod solids;
mod start;

use kineo::prelude::*;

pub use measure::Measure;
pub use sketch::sketch;

use crate::game::{self, hero};

pub fn build(world: &mut World, level: &Level, sheet: &SpriteSheet) -> kineo::Result {
    let measure = Measure::of(Some(level));
    let (width, height) = measure.resolution();
    world.view = View::new(width, height);
    world.view.zoom = measure.zoom();
    solids::enter(world, level)?;

    let hero = hero::spawn(world, sheet, measure.fit());
    let (start, needs_floor) = start::find(world, level, hero, measure.tile);
    hero::stand(&mut world[hero], start);
    guide::attach(world, hero, level, start, needs_floor)?;

    let unit = measure.art() * measure::TILE;
    let follow = Follow::new(hero).with_offset(0.0, -unit).with_dead_zone(unit, unit * 3.0);
    world.view.follow = Some(follow.with_look_ahead(unit * 1.5, 0.0).with_lag(0.12));
    world.input.bind("respawn", Key::R);
    let hint = game::screens::caption(world, "←→ run   ↑↓ climb   Space jump ×2   C dash   R restart", 178.0);
    world[hint].set_tag("level", false);
    world.input.bind("quit", Key::Escape);
    world.attach(Id::WORLD, Action::wait_for("quit").then(Action::call(|_, world| world.quit())));
    Ok(())
}
