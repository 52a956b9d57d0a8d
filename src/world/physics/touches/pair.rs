//! Two parts of different objects: whether they can touch, and whether they met.

use glam::Vec2;

use super::sensors::{Outline, Part, Role, Sensors};
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::collide::{Contact, Convex, Impact, Mask, box_contact, box_sweep};
use crate::world::id::Id;
use crate::world::objects::Objects;
use crate::world::physics::paths::Turn;
use crate::world::physics::tile_sweep::sweep_tiles;
use crate::world::touch::built_in_name;

/// What the narrow phase reads.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub sensors: &'a Sensors,
    pub objects: &'a Objects,
    pub turns: &'a [Turn],
}

impl Scene<'_> {
    /// Whether two sensors have any parts that can touch each other.
    #[inline(never)]
    pub fn may_touch(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|number| self.sensors.get(number));
        let [a_buffer, b_buffer] = &mut [None, None];
        let ids = [a.id(), b.id()];
        let others = self.sensors.parts(b, b_buffer);
        let mut parts = self.sensors.parts(a, a_buffer).iter();
        parts.any(|part| others.iter().any(|other| Pair::new(ids, [part, other], self).is_wanted()))
    }
}

/// How one part came into another during a step.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub impact: Impact,
    /// How far it has gone on since, against the normal of the side that it met.
    pub travel: f32,
}

impl Arrival {
    /// `place` is where it was at the impact, counted from where it is now and as seen by the other.
    #[inline(always)]
    fn new(impact: Impact, place: Vec2) -> Self {
        Self { impact, travel: place.dot(impact.normal) }
    }
}

/// How a box came into another. `start` is where it came from, counted from where it is now and as seen by the other.
#[inline(always)]
pub(super) fn box_entry(rect: &Rect, start: Vec2, other: &Rect) -> Option<Arrival> {
    if start == Vec2::ZERO {
        return None;
    }
    let impact = box_sweep(&rect.moved(start), -start, other)?;
    Some(Arrival::new(impact, start * (1.0 - impact.time)))
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    /// The moving side of a sweep, and the still one.
    a: (Id, &'a Part),
    b: (Id, &'a Part),
    /// Whether that is the opposite of the order that they were given in. Normals are for the given order.
    is_reversed: bool,
    scene: &'a Scene<'a>,
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn new(ids: [Id; 2], parts: [&'a Part; 2], scene: &'a Scene<'a>) -> Self {
        // Tiles are always the still side.
        let is_reversed = parts[0].is_tiles();
        let [a, b] = if is_reversed { [1, 0] } else { [0, 1] }.map(|side| (ids[side], parts[side]));
        Self { a, b, is_reversed, scene }
    }

    /// Whether they touch if they meet. For a grid, whether any kind of tile would.
    #[inline]
    pub fn is_wanted(&self) -> bool {
        let [a, b] = self.parts();
        match (a.role, b.role) {
            _ if a.is_on_screen != b.is_on_screen => false,
            // That is a contact, which movement has dealt with.
            (Role::Mover | Role::MoverWithMass, Role::Solid)
            | (Role::Solid, Role::Mover | Role::MoverWithMass)
            | (Role::MoverWithMass, Role::MoverWithMass)
            | (Role::Rigid, Role::Mover | Role::MoverWithMass | Role::Solid | Role::Rigid)
            | (Role::Mover | Role::MoverWithMass | Role::Solid, Role::Rigid) => false,
            _ if !b.is_tiles() => self.wants(b.name.as_str()),
            _ => !a.is_tiles() && ["solid", "one_way", "ladder"].iter().any(|layer| self.wants(layer)),
        }
    }

    /// What the two are called in a touch, unless they leave each other alone. A grid goes by the tile that was met.
    #[inline]
    pub fn names(&self) -> Option<[Name; 2]> {
        let (a, b) = self.is_wanted().then_some((self.a.1, self.b.1))?;
        let still = match b.outline {
            Outline::Tiles => built_in_name(self.any_overlap().map(|it| it.1).or_else(|| Some(self.any_entry()?.1))?),
            _ => b.name.clone(),
        };
        Some(if self.is_reversed { [still, a.name.clone()] } else { [a.name.clone(), still] })
    }

    /// Whether they touch, if the still one is called `layer`.
    #[inline]
    fn wants(&self, layer: &str) -> bool {
        let [a, b] = self.parts();
        let name = a.name.as_str();
        let masks = || Mask::agree((name, self.mask(self.a)), (layer, self.mask(self.b)));
        (a.is_seeking || b.is_seeking).then(masks).flatten().unwrap_or_else(|| {
            // Art overlaps the ground all the time, so unless asked to, only a reporting body touches solids.
            let has = |role| a.role == role || b.role == role;
            !has(Role::Solid) || has(Role::Reporter) && (layer == "solid" || name == "solid")
        })
    }

    fn mask(&self, (id, part): (Id, &Part)) -> &'a Mask {
        let Some(object) = self.scene.objects.get(id) else { return Mask::NONE };
        match part.role {
            Role::Box | Role::SkippedBox => object.box_mask(part.name.as_str()),
            _ => object.body().map_or(Mask::NONE, |body| &body.mask),
        }
    }

    /// Whether both are still there when the step ends.
    #[inline]
    pub fn is_shown(&self) -> bool {
        (self.a.1.role != Role::SkippedBox) & (self.b.1.role != Role::SkippedBox)
    }

    /// How they overlap now.
    #[inline(always)]
    pub fn overlap(&self) -> Option<Contact> {
        let Contact { normal, depth } = if self.are_upright() {
            box_contact(&self.a.1.rect, &self.b.1.rect)?
        } else {
            self.any_overlap().map(|(Impact { normal, depth, .. }, _)| Contact { normal, depth })?
        };
        Some(Contact { normal: self.as_given(normal), depth })
    }

    /// When in the step their paths first brought them together.
    #[inline(always)]
    pub fn entry(&self) -> Option<Arrival> {
        let [a, b] = self.parts();
        let Arrival { impact, travel } =
            if self.are_upright() { box_entry(&a.rect, a.start - b.start, &b.rect)? } else { self.any_entry()?.0 };
        Some(Arrival { impact: Impact { normal: self.as_given(impact.normal), ..impact }, travel })
    }

    #[inline]
    fn parts(&self) -> [&'a Part; 2] {
        [self.a.1, self.b.1]
    }

    #[inline]
    fn are_upright(&self) -> bool {
        (self.a.1.outline == Outline::Upright) & (self.b.1.outline == Outline::Upright)
    }

    #[inline]
    fn as_given(&self, normal: Vec2) -> Vec2 {
        if self.is_reversed { -normal } else { normal }
    }

    #[inline(never)]
    fn any_overlap(self) -> Option<(Impact, &'a str)> {
        self.sweep(&self.scene.sensors.shape(self.a.1).0, Vec2::ZERO)
    }

    #[inline(never)]
    fn any_entry(self) -> Option<(Arrival, &'a str)> {
        let [(shape, path), (_, other_path)] = [self.a.1, self.b.1].map(|part| self.scene.sensors.shape(part));
        path.seen_from(other_path, self.scene.turns).find_map(|([from, to], [start, end])| {
            let (impact, layer) = (start != end).then(|| self.sweep(&shape.moved(start), end - start)).flatten()?;
            let time = from + (to - from) * impact.time;
            Some((Arrival::new(Impact { time, ..impact }, start.lerp(end, impact.time)), layer))
        })
    }

    /// Sweeps a shape against the still part. It returns the impact and the name of what was met.
    fn sweep(&self, shape: &Convex, motion: Vec2) -> Option<(Impact, &'a str)> {
        let (id, still) = self.b;
        if !still.is_tiles() {
            return Some((shape.sweep(motion, &self.scene.sensors.shape(still).0)?, still.name.as_str()));
        }
        let object = self.scene.objects.get(id)?;
        let first = sweep_tiles(object.body()?.grid()?, object.position, shape, motion, |layer| self.wants(layer));
        first.map(|(impact, layer, _)| (impact, layer))
    }
}
