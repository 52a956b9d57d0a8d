//! The behaviour that steps an emitter's particles. Every emitter is spawned with it.

use glam::Vec2;

use super::behaviors::Behavior;
use super::body::Body;
use super::id::Id;
use super::state::World;
use super::visual::EmitterMotion;
use crate::collide::TileGrid;
use crate::time::Tick;

#[derive(Clone, Default)]
pub(super) struct Emitting {
    /// A buffer for the grids that the particles may bounce off, each with its position from the emitter's origin.
    grids: Vec<(Vec2, TileGrid)>,
}

impl Emitting {
    /// Returns whether the emitter has finished, or `None` if it cannot run.
    fn step(&mut self, me: Id, world: &mut World, tick: &Tick) -> Option<bool> {
        let object = world.objects.get_mut(me)?;
        let is_on_screen = object.fixed_to_screen;
        let motion = EmitterMotion {
            position: object.position,
            distance: object.motion(),
            mirror: object.signed_scale().signum(),
            rotation: object.rotation,
        };
        let emitter = object.as_emitter_mut()?;
        let settings = emitter.checked_settings(&world.files.assets, &world.log)?;
        let origin = emitter.keep_origin_near(motion.position);
        if let Some(area) = emitter.bounce_area(&settings, motion.position, tick.seconds()) {
            world.objects.visit_solids(area.moved(origin), |solid| {
                let at = solid.position - origin;
                let grid = solid.body().and_then(Body::grid).filter(|_| solid.can_collide_in(is_on_screen));
                if let Some(grid) = grid.filter(|grid| !grid.is_blank() && grid.bounds().moved(at).overlaps(&area)) {
                    self.grids.push((at, grid.clone()));
                }
            });
        }
        let emitter = world.objects.get_mut(me)?.as_emitter_mut()?;
        emitter.step(&settings, world.timing.ticks, tick, motion, &self.grids);
        self.grids.clear();
        Some(emitter.is_finished(&settings))
    }
}

impl Behavior for Emitting {
    fn on_attach(&mut self, me: Id, world: &mut World) {
        let seed = world.globals.random.get_seed() ^ world.timing.ticks.rotate_left(40) ^ me.serial().rotate_left(20);
        if let Some(emitter) = world[me].as_emitter_mut() {
            emitter.seed(seed);
        }
    }

    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        if self.step(me, world, tick) == Some(true) {
            world.despawn(me);
        }
    }

    fn is_late(&self) -> bool {
        true
    }

    fn priority(&self) -> i32 {
        i32::MAX
    }
}
