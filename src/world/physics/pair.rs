//! Two sensors of different objects: whether they care for each other, and whether they met.

use glam::Vec2;

use super::parts::sweep_tiles;
use super::paths::Turn;
use super::sensors::{Outline, Role, Sensor, Sensors, TILE_PARTS};
use crate::collide::{Contact, Convex, Impact, Mask, box_contact, box_sweep};
use crate::world::GameObject2D;

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    /// The moving side of a sweep, and the still one.
    a: &'a Sensor,
    b: &'a Sensor,
    /// Whether that is the opposite of the order that they were given in, which the normals are for.
    is_reversed: bool,
    sensors: &'a Sensors,
    entries: &'a [GameObject2D],
    turns: &'a [Turn],
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn new(places: [u32; 2], sensors: &'a Sensors, entries: &'a [GameObject2D], turns: &'a [Turn]) -> Self {
        let (a, b) = (sensors.get(places[0]), sensors.get(places[1]));
        // Tiles are always the still side; otherwise it is the one that was spawned later.
        let order = |it: &Sensor| u64::from(it.outline == Outline::Tiles) << 32 | u64::from(it.index);
        let is_reversed = order(a) > order(b);
        let (a, b) = if is_reversed { (b, a) } else { (a, b) };
        Self { a, b, is_reversed, sensors, entries, turns }
    }

    /// Its `places`, unless the two leave each other alone. A grid's becomes that for the kind of tile that was met.
    #[inline(never)]
    pub fn if_wanted(&self, mut places: [u32; 2]) -> Option<[u32; 2]> {
        if self.a.outline == Outline::Tiles {
            return None;
        }
        if self.b.outline != Outline::Tiles {
            return self.wants(self.sensors.name(self.b)).then_some(places);
        }
        let layers = TILE_PARTS.map(|part| self.sensors.names.name(part));
        if !layers.iter().any(|layer| self.wants(layer)) {
            return None;
        }
        let (_, met) = self.any_overlap().or_else(|| self.any_entry())?;
        places[usize::from(!self.is_reversed)] += layers.iter().position(|&layer| layer == met)? as u32;
        Some(places)
    }

    /// Whether they touch, if the still one is called `layer`.
    #[inline]
    fn wants(&self, layer: &str) -> bool {
        let name = self.sensors.name(self.a);
        let masks = || Mask::agree((name, self.mask(self.a)), (layer, self.mask(self.b)));
        (self.a.is_seeking || self.b.is_seeking).then(masks).flatten().unwrap_or_else(|| {
            // Art overlaps the ground all the time, so unless asked to, only a reporting body touches solids.
            let has = |role| self.a.role == role || self.b.role == role;
            !has(Role::Solid) || has(Role::Reporter) && (layer == "solid" || name == "solid")
        })
    }

    fn mask(&self, sensor: &Sensor) -> &'a Mask {
        let object = &self.entries[sensor.index as usize];
        match sensor.role {
            Role::Box | Role::SkippedBox => object.box_mask(self.sensors.name(sensor)),
            _ => object.body().map_or(Mask::NONE, |body| &body.mask),
        }
    }

    /// Whether both are still there when the step ends.
    #[inline]
    pub fn is_shown(&self) -> bool {
        (self.a.role != Role::SkippedBox) & (self.b.role != Role::SkippedBox)
    }

    /// How they overlap now.
    #[inline(always)]
    pub fn overlap(&self) -> Option<Contact> {
        let Contact { normal, depth } = if self.are_upright() {
            box_contact(&self.a.rect, &self.b.rect)?
        } else {
            self.any_overlap().map(|(Impact { normal, depth, .. }, _)| Contact { normal, depth })?
        };
        Some(Contact { normal: self.as_given(normal), depth })
    }

    /// When in the step their paths first brought them together.
    #[inline(always)]
    pub fn entry(&self) -> Option<Impact> {
        let impact = if self.are_upright() {
            let start = Some(self.a.start - self.b.start).filter(|&start| start != Vec2::ZERO)?;
            box_sweep(&self.a.rect.moved(start), -start, &self.b.rect)?
        } else {
            self.any_entry()?.0
        };
        Some(Impact { normal: self.as_given(impact.normal), ..impact })
    }

    #[inline]
    fn are_upright(&self) -> bool {
        (self.a.outline == Outline::Upright) & (self.b.outline == Outline::Upright)
    }

    #[inline]
    fn as_given(&self, normal: Vec2) -> Vec2 {
        if self.is_reversed { -normal } else { normal }
    }

    #[inline(never)]
    fn any_overlap(self) -> Option<(Impact, &'a str)> {
        self.sweep(&self.sensors.shape(self.a).0, Vec2::ZERO)
    }

    #[inline(never)]
    fn any_entry(self) -> Option<(Impact, &'a str)> {
        let ((shape, path), (_, other_path)) = (self.sensors.shape(self.a), self.sensors.shape(self.b));
        path.seen_from(other_path, self.turns).find_map(|([from, to], [start, end])| {
            let (impact, layer) = (start != end).then(|| self.sweep(&shape.moved(start), end - start)).flatten()?;
            Some((Impact { time: from + (to - from) * impact.time, ..impact }, layer))
        })
    }

    /// Against the still one, with the name of what was met.
    fn sweep(&self, shape: &Convex, motion: Vec2) -> Option<(Impact, &'a str)> {
        if self.b.outline != Outline::Tiles {
            return Some((shape.sweep(motion, &self.sensors.shape(self.b).0)?, self.sensors.name(self.b)));
        }
        let object = &self.entries[self.b.index as usize];
        let first = sweep_tiles(object.body()?.grid()?, object.position, shape, motion, |layer| self.wants(layer));
        first.map(|(impact, layer, _)| (impact, layer))
    }
}
