//! Keeps the hero in the level: takes it to the next one, stops it at the sides, and brings it back from a fall.

use std::sync::Arc;

use kineo::Settings;
use kineo::prelude::*;

use super::measure::{Measure, TILE};
use super::solids;
use crate::game::hero;

const SETTINGS: &str = "assets/explore.settings.json";

/// Gives the hero, whose feet are at `start`, its controller and its guide.
pub fn attach(world: &mut World, hero: Id, level: &Level, start: Vec2, needs_floor: bool) -> kineo::Result {
    let mut guide = Guide {
        measure: Measure::of(Some(level)),
        settings: world.settings(SETTINGS)?,
        applied: None,
        level: level.clone(),
        floored: needs_floor.then(|| level.name().to_owned()),
        checkpoint: (level.clone(), start),
        is_new_here: false,
    };
    guide.arrive(world, level);
    world.attach(hero, Platformer::default());
    guide.apply_settings(hero, world);
    world.attach(hero, guide);
    Ok(())
}

#[derive(Clone)]
struct Guide {
    measure: Measure,
    settings: Settings<PlatformerSettings>,
    /// The version of the settings that the controller has.
    applied: Option<Arc<PlatformerSettings>>,
    /// The version of the level that it last entered, and the name of the one that needs a floor.
    level: Level,
    floored: Option<String>,
    /// Where the hero's feet come back to.
    checkpoint: (Level, Vec2),
    /// Whether it has yet to land in this level.
    is_new_here: bool,
}

impl Guide {
    fn apply_settings(&mut self, me: Id, world: &mut World) {
        let latest = self.settings.get();
        if self.applied.as_ref().is_none_or(|old| !Arc::ptr_eq(old, &latest)) {
            world[me].set_data(latest.scaled(self.measure.motion()));
            self.applied = Some(latest);
        }
    }

    fn arrive(&mut self, world: &mut World, level: &Level) {
        self.level = world.current_level().unwrap_or(level).clone();
        if self.floored.as_deref() == Some(level.name()) {
            solids::add_floor(world, level.bounds());
        }
    }

    fn go(&mut self, me: Id, world: &mut World, level: &Level, feet: Vec2) -> kineo::Result {
        if world.current_level().is_none_or(|current| current.name() != level.name()) {
            solids::enter_next(world, level)?;
            self.arrive(world, level);
        }
        hero::stand(&mut world[me], feet);
        world.view.cut();
        Ok(())
    }

    fn watch(&mut self, me: Id, world: &mut World, level: &Level) -> kineo::Result {
        if *level != self.level {
            // It has been saved, so the guesses may no longer hold.
            let view = world.view.clone();
            solids::enter(world, level)?;
            self.arrive(world, level);
            world.view = view;
        }
        let (hero, bounds) = (&world[me], level.bounds());
        let Some(body) = hero.body() else { return Ok(()) };
        let (feet, middle) = (hero::feet(hero), hero.position + body.rect().center());
        if self.is_new_here && body.on_ground() {
            (self.checkpoint, self.is_new_here) = ((level.clone(), feet), false);
        }
        if let Some((name, there)) = level.neighbor_at(middle) {
            // Jumping up through a floor, it needs the speed to get out of the hole.
            if middle.y < bounds.y && world.overlapping(feet, &["ladder"]).is_empty() {
                let rise = self.settings.get().scaled(self.measure.motion());
                world[me].velocity.y = world[me].velocity.y.min(-2.0 * rise.jump_height / rise.time_to_apex);
            }
            self.is_new_here = true;
            return self.go(me, world, &world.level_in(level.path(), name)?, there + (feet - middle));
        }
        if feet.y > bounds.max().y + 3.0 * self.measure.tile.max(TILE) || world.input.pressed("respawn") {
            // The start may have been moved in the editor since.
            let (home, feet) = self.checkpoint.clone();
            let moved = level.start().filter(|&start| level.name() == home.name() && Some(start) != home.start());
            world[me].velocity = Vec2::ZERO;
            return self.go(me, world, &home, moved.unwrap_or(feet));
        }
        world[me].position.x += middle.x.max(bounds.x).min(bounds.max().x - 1.0) - middle.x;
        Ok(())
    }
}

impl Behavior for Guide {
    fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
        self.apply_settings(me, world);
        let Some(level) = world.current_level().cloned() else { return };
        if world.attempt(|world| self.watch(me, world, &level)).is_none() {
            let (home, feet) = self.checkpoint.clone();
            // That level has loaded before.
            let _ = self.go(me, world, &home, feet);
        }
    }

    fn is_late(&self) -> bool {
        true
    }
}
