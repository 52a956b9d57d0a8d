//! `kineo play LEVEL`: the hero in any level, also one that was not made for kineo.

mod grids;
mod guess;
mod keep_in_level;
mod marks;
mod notes;
mod scale;
mod sketch;
mod solids;
mod start;
mod survey;

use kineo::prelude::*;

pub use marks::level_with_start;
pub use scale::LevelScale;
pub use sketch::sketch;
pub use survey::Survey;

use crate::game::{self, hero};

pub fn build(world: &mut World, level: &Level, sheet: &SpriteSheet) -> kineo::Result {
    let scale = LevelScale::of(Some(level));
    let (width, height) = scale.resolution();
    world.view = View::new(width, height);
    world.view.zoom = scale.zoom();
    let guesses = solids::enter(world, level, None)?;

    let hero = hero::spawn(world, sheet, scale.fit());
    let size = world[hero].body().map_or(Vec2::ONE, |body| body.rect().size());
    let start = start::find(world, level, size, scale.tile);
    start.tell(level);
    hero::stand(&mut world[hero], start.feet);
    keep_in_level::attach(world, hero, level, start.feet, start.needs_floor, guesses)?;

    let unit = scale.art() * scale::TILE;
    let follow = Follow::new(hero).with_offset(0.0, -unit).with_dead_zone(unit, unit * 3.0);
    world.view.follow = Some(follow.with_look_ahead(unit * 1.5, 0.0).with_lag(0.12));
    world.input.bind("respawn", Key::R);
    let hint = game::screens::widgets::caption(world, "←→ run   ↑↓ climb   Space jump ×2   C dash   R restart", 178.0);
    world[hint].set_tag("level", false);
    world.input.bind("quit", Key::Escape);
    world.attach(Id::WORLD, Action::wait_for("quit").then(Action::call(|_, world| world.quit())));
    Ok(())
}
