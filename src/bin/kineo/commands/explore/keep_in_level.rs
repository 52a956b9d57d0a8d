//! Keeps the hero in the level: takes it to the next one, stops it at the sides, and brings it back from a fall.

use std::sync::Arc;

use kineo::Settings;
use kineo::prelude::*;

use super::guess::Guesses;
use super::scale::{LevelScale, TILE};
use super::solids;
use crate::game::hero;

const SETTINGS: &str = "assets/explore.settings.json";

/// Gives the hero, whose feet are at `start`, its controller and the behaviour that keeps it in the level.
pub fn attach(
    world: &mut World,
    hero: Id,
    level: &Level,
    start: Vec2,
    needs_floor: bool,
    guesses: Arc<Guesses>,
) -> kineo::Result {
    let mut keeper = KeepInLevel {
        scale: LevelScale::of(Some(level)),
        settings: world.settings(SETTINGS)?,
        applied: None,
        level: level.clone(),
        guesses,
        level_with_floor: needs_floor.then(|| level.name().to_owned()),
        checkpoint: (level.clone(), start),
        needs_checkpoint: false,
    };
    keeper.arrive(hero, world, level);
    world.attach(hero, Platformer::default());
    keeper.apply_settings(hero, world);
    world.attach(hero, keeper);
    Ok(())
}

#[derive(Clone)]
struct KeepInLevel {
    scale: LevelScale,
    settings: Settings<PlatformerSettings>,
    /// The version of the settings that the controller has.
    applied: Option<Arc<PlatformerSettings>>,
    /// The version of the level that was last entered, to notice a reload.
    level: Level,
    /// What was guessed about that level.
    guesses: Arc<Guesses>,
    /// The name of the level that has nothing to stand on, and so gets a floor.
    level_with_floor: Option<String>,
    /// Where the hero's feet come back to.
    checkpoint: (Level, Vec2),
    /// Whether the hero has yet to land in this level. Where it first lands becomes the checkpoint.
    needs_checkpoint: bool,
}

impl KeepInLevel {
    fn apply_settings(&mut self, me: Id, world: &mut World) {
        let latest = self.settings.get();
        if self.applied.as_ref().is_none_or(|old| !Arc::ptr_eq(old, &latest)) {
            world[me].set_data(latest.scaled(self.scale.motion()));
            self.applied = Some(latest);
        }
    }

    fn arrive(&mut self, me: Id, world: &mut World, level: &Level) {
        world[me].z_index = self.guesses.hero_depth;
        self.level = world.current_level().unwrap_or(level).clone();
        if self.level_with_floor.as_deref() == Some(level.name()) {
            solids::add_floor(world, level.bounds());
        }
    }

    fn move_hero(&mut self, me: Id, world: &mut World, level: &Level, feet: Vec2) -> kineo::Result {
        if world.current_level().is_none_or(|current| current.name() != level.name()) {
            self.guesses = solids::enter(world, level, Some(&self.guesses))?;
            self.arrive(me, world, level);
        }
        hero::stand(&mut world[me], feet);
        world.view.cut();
        Ok(())
    }

    fn check_position(&mut self, me: Id, world: &mut World, level: &Level) -> kineo::Result {
        if *level != self.level {
            // The level has been reloaded, so the guesses about what is solid may no longer hold.
            let mut view = world.view.clone();
            self.guesses = solids::enter(world, level, None)?;
            self.arrive(me, world, level);
            view.ambient = world.view.ambient;
            view.background = world.view.background;
            world.view = view;
        }
        let hero = &world[me];
        let bounds = level.bounds();
        let Some(body) = hero.body() else { return Ok(()) };
        let feet = hero::feet(hero);
        let middle = hero.position + body.rect().center();
        if self.needs_checkpoint && body.on_ground() {
            self.checkpoint = (level.clone(), feet);
            self.needs_checkpoint = false;
        }
        world.view.background = self.guesses.sky_at(middle).unwrap_or(world.view.background);
        if let Some((name, there)) = level.neighbor_at(middle) {
            // Jumping up through a floor, it needs the speed to get out of the hole.
            if middle.y < bounds.y && world.overlapping(feet, &["ladder"]).is_empty() {
                let rise = self.settings.get().scaled(self.scale.motion());
                world[me].velocity.y = world[me].velocity.y.min(-2.0 * rise.jump_height / rise.time_to_apex);
            }
            self.needs_checkpoint = true;
            return self.move_hero(me, world, &world.level_in(level.path(), name)?, there + (feet - middle));
        }
        if feet.y > bounds.max().y + 3.0 * self.scale.tile.max(TILE) || world.input.pressed("respawn") {
            // The start may have been moved in the editor since.
            let (home, feet) = self.checkpoint.clone();
            let moved = level.start().filter(|&start| level.name() == home.name() && Some(start) != home.start());
            world[me].velocity = Vec2::ZERO;
            return self.move_hero(me, world, &home, moved.unwrap_or(feet));
        }
        world[me].position.x += middle.x.max(bounds.x).min(bounds.max().x - 1.0) - middle.x;
        Ok(())
    }
}

impl Behavior for KeepInLevel {
    fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
        self.apply_settings(me, world);
        let Some(level) = world.current_level().cloned() else { return };
        if world.attempt(|world| self.check_position(me, world, &level)).is_none() {
            let (home, feet) = self.checkpoint.clone();
            // The checkpoint's level has loaded before, so this does not fail.
            let _ = self.move_hero(me, world, &home, feet);
        }
    }

    fn is_late(&self) -> bool {
        true
    }
}
