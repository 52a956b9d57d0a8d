//! Asking what touches, what is at a place, and where a body could go.

use std::panic::Location;

use glam::Vec2;

use crate::base::error::NameKind;
use crate::base::geometry::Rect;
use crate::collide::Shape;
use crate::world::id::Id;
use crate::world::physics::{self, Hit, Probe};
use crate::world::state::World;
use crate::world::touch::Touch;

/// Queries see every collidable object of the level as it is now, and nothing that is fixed to the screen.
/// `layers` lists those to look in. As in a [`Mask`](crate::Mask), an empty list means all of them.
impl World {
    /// The touches that have begun and not ended, in spawn order of their objects, and then by the names of the parts.
    #[inline]
    pub fn touches(&self) -> impl ExactSizeIterator<Item = Touch> {
        self.physics.touches.current(&self.objects)
    }

    /// Everything that a point, a [`Rect`] or a [`Shape`] overlaps, in spawn order. Of a grid, it finds the deepest tile.
    #[track_caller]
    pub fn overlapping(&self, shape: impl Into<Shape>, layers: &[&str]) -> Vec<Hit> {
        self.check_layers(layers);
        physics::overlapping(&self.objects, &shape.into().0, layers)
    }

    /// The first thing that a shape meets as it moves by `motion`. A point makes it a ray, of any length.
    ///
    /// What it starts inside is met at once, so leave the caster's own layers out.
    #[track_caller]
    pub fn cast(&self, shape: impl Into<Shape>, motion: Vec2, layers: &[&str]) -> Option<Hit> {
        self.check_layers(layers);
        physics::cast(&self.objects, &shape.into().0, motion, layers)
    }

    /// Like [`overlapping`](Self::overlapping), but `area` and the hits' bounds count from an object's position, and
    /// each tile is a hit of its own.
    #[track_caller]
    pub fn overlapping_from(&self, id: Id, area: Rect, layers: &[&str]) -> Vec<Hit> {
        self.check_layers(layers);
        let probe = self.probe(id).filter(|probe| !probe.me.fixed_to_screen);
        probe.map_or_else(Vec::new, |probe| probe.overlapping(area, layers))
    }

    /// How far an object's body would get if it made each of those moves in turn, sliding along solids.
    ///
    /// It changes nothing.
    pub fn trial_move(&self, id: Id, moves: &[Vec2]) -> Vec2 {
        self.probe(id).map_or_else(|| moves.iter().sum(), |probe| probe.trial_move(moves))
    }

    fn probe(&self, id: Id) -> Option<Probe<'_>> {
        Some(Probe { objects: &self.objects, me: self.get(id)?, is_stepping: self.timing.is_stepping() })
    }

    /// Checks for typing mistakes in the layers of a query.
    #[track_caller]
    fn check_layers(&self, layers: &[&str]) {
        for layer in layers {
            self.log.vocabulary().ask(NameKind::Layer, layer, Location::caller());
        }
    }
}
