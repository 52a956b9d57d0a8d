//! `kineo play LEVEL`: the hero in any level, also one that was not made for kineo.

mod solids;
mod start;

use std::sync::Arc;

use kineo::Settings;
use kineo::prelude::*;

pub use solids::sketch;

use crate::game::{self, hero};

const SETTINGS: &str = "assets/explore.settings.json";
/// The size of tile that the hero and those settings are made for.
const TILE: f32 = 16.0;
const HERO_HEIGHT: f32 = 26.0;
/// Past this many times the usual resolution, the view zooms out instead.
const LARGEST_PICTURE: f32 = 4.0;

/// How large the things of a level are.
#[derive(Clone, Copy)]
pub struct Measure {
    /// The height of a tile.
    tile: f32,
}

impl Measure {
    pub fn of(level: Option<&Level>) -> Self {
        let layers = level.iter().flat_map(|level| level.layers());
        let mut heights: Vec<_> = layers.filter_map(|layer| Some(layer.tile_size()?.y)).collect();
        heights.sort_by(f32::total_cmp);
        Self { tile: heights.get(heights.len() / 2).map_or(TILE, |height| height.clamp(TILE / 2.0, TILE * 32.0)) }
    }

    /// How many times the usual size the hero's art is.
    fn art(self) -> f32 {
        (self.tile / TILE).round().max(1.0)
    }

    /// The same for its runs and jumps. Between small tiles it stays large, so it needs more than their share.
    fn motion(self) -> f32 {
        (self.tile / TILE).max(0.7)
    }

    /// Of the picture.
    pub fn resolution(self) -> (u32, u32) {
        let factor = self.art().min(LARGEST_PICTURE) as u32;
        (game::WIDTH * factor, game::HEIGHT * factor)
    }
}

pub fn build(world: &mut World, level: &Level, sheet: &SpriteSheet) -> kineo::Result {
    let measure = Measure::of(Some(level));
    let (width, height) = measure.resolution();
    world.view = View::new(width, height);
    world.view.zoom = measure.art().min(LARGEST_PICTURE) / measure.art();
    solids::enter(world, level)?;

    // It fits through a gap of one tile, or of two small ones.
    let room = vec2(measure.tile * 0.75, measure.tile.max(TILE) - 1.0).floor();
    let hero = hero::spawn(world, sheet, hero::Fit { height: measure.art() * HERO_HEIGHT, may_grow: true, room });
    let (start, needs_floor) = start::find(world, level, hero, measure.tile);
    hero::stand(&mut world[hero], start);

    let (settings, checkpoint) = (world.settings(SETTINGS)?, (level.clone(), start));
    let floored = needs_floor.then(|| level.name().to_owned());
    let mut guide =
        Guide { measure, settings, applied: None, level: level.clone(), floored, checkpoint, is_new_here: false };
    guide.arrive(world, level);
    guide.apply_settings(hero, world);
    world.attach(hero, guide);

    let unit = measure.art() * TILE;
    let follow = Follow::new(hero).with_offset(0.0, -unit).with_dead_zone(unit, unit * 3.0);
    world.view.follow = Some(follow.with_look_ahead(unit * 1.5, 0.0).with_lag(0.12));
    world.input.bind("respawn", Key::R);
    let hint = game::screens::caption(world, "←→ run   ↑↓ climb   Space jump ×2   C dash   R restart", 178.0);
    world[hint].set_tag("level", false);
    world.input.bind("quit", Key::Escape);
    world.attach(Id::WORLD, Action::wait_for("quit").then(Action::call(|_, world| world.quit())));
    Ok(())
}

/// Keeps the hero in the level: takes it to the next one, stops it at the sides, and brings it back from a fall.
#[derive(Clone)]
struct Guide {
    measure: Measure,
    settings: Settings<PlatformerSettings>,
    applied: Option<(Arc<PlatformerSettings>, kineo::BehaviorId)>,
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
        if self.applied.as_ref().is_none_or(|(old, _)| !Arc::ptr_eq(old, &latest)) {
            self.applied.iter().for_each(|&(_, old)| _ = world.detach(old));
            let controller = world.attach(me, Platformer::new(latest.scaled(self.measure.motion())));
            self.applied = Some((latest, controller));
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
