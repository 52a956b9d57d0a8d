//! Culls and sorts what each view sees, and puts each object on its plane.

use std::ops::{Range, RangeInclusive};

use fearless_simd::prelude::*;
use glam::{UVec2, Vec2};

use super::DrawList;
use super::alignment::Alignment;
use super::atlas::Atlas;
use super::plane::{Plane, Run};
use super::quad::{Pose, Quad};
use crate::base::color::Color;
use crate::base::geometry::{PixelRect, snap};
use crate::base::simd::{F32x4, f32x4};
use crate::world::{Content, Eye, GameObject2D, Id, Quirk, View, World};

/// Each run of a gliding view is a pass over the window, so a view with more than this moves by whole pixels.
const MOST_RUNS: usize = 48;
/// Objects with yet other rates of parallax slide with the world's plane.
const MOST_PLANES: usize = 256;
/// Less than this in a step, in pixels, is only the noise of rounding.
const LEAST_MOTION: f32 = 1.0 / 1024.0;

/// A view as it is drawn in one picture.
pub(super) struct Shot<'a> {
    view: &'a View,
    eye: Eye,
    /// The plane of the world.
    pub ground: Plane,
    /// What it follows, and what carries that, each with the corner of a plane of its own. On the world's grid they
    /// would step back and forth against the gliding view.
    steady: [Option<(Id, Vec2)>; 4],
}

impl<'a> Shot<'a> {
    pub fn new(world: &World, view: &'a View, blend: f32) -> Self {
        let eye = view.drawn_eye(blend);
        let ground = Plane::new(view.pixels(), eye.zoom, view.bounds_from(eye).min());
        // The corner of the plane on which an object is exactly where the view sees it, along the axes on which both
        // move. Along the others it is `rest`.
        let sliding_corner = |object: &GameObject2D, motion: Vec2, rest: Vec2| {
            let both_move = motion.abs().cmpgt(Vec2::splat(LEAST_MOTION)) & view.motion().cmpne(Vec2::ZERO);
            let exact = Alignment::of(world, object, blend).pivot - (object.drawn_position(blend) - ground.corner);
            Vec2::select(both_move, exact, rest)
        };
        let mut steady = [None; 4];
        for (places, subject) in steady.chunks_mut(2).zip(view.subjects()) {
            let Some(subject) = subject.and_then(|id| world.objects.get(id)) else { continue };
            let Alignment { owner, base, .. } = Alignment::of(world, subject, blend);
            let of_base = sliding_corner(base, base.motion(), ground.corner);
            // While it stands still on its carrier, the two slide as one.
            let of_owner = sliding_corner(owner, owner.motion() - base.motion(), of_base);
            places.copy_from_slice(&[Some((owner.id(), of_owner)), Some((base.id(), of_base))]);
        }
        Self { view, eye, ground, steady }
    }

    /// The plane of an object, and the whole pixel of it on which its pivot is drawn.
    pub fn place(&self, world: &World, object: &GameObject2D, blend: f32) -> (Plane, Vec2) {
        let alignment = Alignment::of(world, object, blend);
        let Alignment { owner, pivot, .. } = alignment;
        // Particles stay behind in the world, wherever their emitter goes.
        let is_loose = object.figure().is_some_and(|it| matches!(it.content, Content::Particles(_)));
        let plane = if is_loose && !owner.fixed_to_screen && !owner.has_quirk(Quirk::Backdrop) {
            self.ground
        } else {
            self.plane_of(alignment)
        };
        (plane, pivot - plane.origin)
    }

    fn plane_of(&self, Alignment { owner, base, .. }: Alignment<'_>) -> Plane {
        let Plane { viewport, zoom, mut corner, .. } = self.ground;
        if owner.fixed_to_screen {
            return Plane::new(viewport, 1.0, viewport.corner().as_vec2());
        }
        let steady_corner = |id| self.steady.iter().flatten().find(|steady| steady.0 == id).map(|steady| steady.1);
        if owner.has_quirk(Quirk::Backdrop) {
            let (backdrop, middle) = (owner.backdrop(), (viewport.size() / 2).as_vec2());
            let home = backdrop.centered_on.map_or(Vec2::ZERO, |point| point - middle);
            let scrolled = home + (self.eye.position - home) * backdrop.parallax;
            let position = Vec2::select(backdrop.parallax.cmpeq(Vec2::ONE), self.eye.position, scrolled);
            corner = self.view.bounds_from(Eye { position, zoom }).min();
        } else if let Some(own) = steady_corner(owner.id()).or_else(|| steady_corner(base.id())) {
            corner = own;
        }
        if corner == self.ground.corner { self.ground } else { Plane::new(viewport, zoom, corner) }
    }
}

impl GameObject2D {
    /// Whether it lies on the world's plane, and is drawn once and as it is.
    #[inline]
    fn is_usual(&self) -> bool {
        (u8::from(self.fixed_to_screen) | self.quirks) == 0
    }
}

impl DrawList {
    /// Replaces the quads with those of the world's views. `blend` is [`Clock::blend`](crate::Clock::blend), or 1.
    pub fn build(&mut self, world: &World, blend: f32) {
        self.blend = if blend < 1.0 { blend.max(0.0) } else { 1.0 };
        (self.size, self.time) = (world.picture_size(), world.time().as_nanos() as u64);
        self.ticks = world.ticks();
        self.gaps = if world.view.pixels().size() == self.size { Color::CLEAR } else { Color::BLACK };
        self.atlas.tidy();
        self.sorter.clear();
        self.runs.clear();
        for view in world.views() {
            self.add_view(world, &Shot::new(world, view, self.blend));
        }

        self.begin_sort(self.screen());
        for index in 0..self.on_top.len() {
            let object = &world.objects.entries()[self.on_top[index]];
            self.add_object(object, Alignment::of(world, object, self.blend).pivot);
        }
        self.add_sorted(&(i32::MIN..=i32::MAX), Color::CLEAR);
        if let Some(problem) = self.atlas.failure.take() {
            world.report(problem);
        }
    }

    /// The plane of the whole picture.
    pub(super) fn screen(&self) -> Plane {
        Plane::new(PixelRect::at(UVec2::ZERO, self.size), 1.0, Vec2::ZERO)
    }

    fn begin_sort(&mut self, first: Plane) {
        self.sorter.begin();
        self.planes.clear();
        self.planes.push(first);
        (self.plane, self.plane_number) = (first, 0);
    }

    fn add_view(&mut self, world: &World, shot: &Shot<'_>) {
        self.begin_sort(shot.ground);
        self.on_top.clear();
        for entries in world.drawing_order() {
            self.add_entries(world, shot, entries);
        }
        self.add_sorted(&shot.view.z_range, shot.view.background);
    }

    /// Adds the objects in that range of the world's list.
    fn add_entries(&mut self, world: &World, shot: &Shot<'_>, entries: Range<usize>) {
        let objects = &world.objects.entries()[..entries.end];
        let followed = shot.steady.map(|it| it.and_then(|(id, _)| world.objects.index_of(id)).unwrap_or(objects.len()));
        // With the far edges negated, one comparison of four numbers culls a quad, and need not wait for its rounding.
        let Plane { origin, area, .. } = shot.ground;
        let (far, near) = ((origin + area.max()).ceil(), (origin + area.min()).floor());
        let (limits, mut next) = (f32x4([far.x, far.y, -near.x, -near.y]) - 0.5, entries.start);
        while next < objects.len() {
            let end = followed.into_iter().filter(|&index| index >= next).fold(objects.len(), usize::min);
            let plain = &objects[next..end];
            next += if self.blend < 1.0 {
                self.add_plain::<true>(plain, limits)
            } else {
                self.add_plain::<false>(plain, limits)
            };
            let posed = self.add_posed(&objects[next..end]);
            if posed > 0 {
                next += posed;
                continue;
            }
            match objects.get(next).filter(|object| object.visible && !object.is_despawned()) {
                Some(object) if object.fixed_to_screen && object.z_index <= 0 => self.on_top.push(next),
                Some(object) => {
                    let (plane, pivot) = shot.place(world, object, self.blend);
                    self.use_plane(plane);
                    self.add_object(object, pivot);
                }
                None => {}
            }
            next += 1;
        }
    }

    fn use_plane(&mut self, plane: Plane) {
        let known = self.planes.iter().position(|known| *known == plane);
        let number = known.unwrap_or(if self.planes.len() < MOST_PLANES { self.planes.len() } else { 0 });
        self.planes.extend((number == self.planes.len()).then_some(plane));
        (self.plane, self.plane_number) = (self.planes[number], number as u16);
    }

    /// Adds objects for as long as they are the usual kind, and gives how many those were: sprites with no scale or
    /// rotation, whose art has been seen before. Keeping the others out lets this loop stay in registers.
    #[inline(never)]
    fn add_plain<const BLENDS: bool>(&mut self, objects: &[GameObject2D], limits: F32x4) -> usize {
        let (Plane { origin, .. }, blend) = (self.planes[0], if BLENDS { self.blend } else { 1.0 });

        let (cache, signs) = (self.atlas.cache(), f32x4([1.0, 1.0, -1.0, -1.0]));
        let (mut intake, mut rest) = (self.sorter.intake(), objects);
        while let [object, after @ ..] = rest {
            object.prefetch_later();
            if object.visible {
                let is_plain =
                    object.scale.to_array().map(f32::to_bits) == [1f32.to_bits(); 2] && object.rotation.to_bits() == 0;
                let playhead = object.playhead.as_ref().filter(|_| is_plain && object.is_usual());
                let Some(art) = playhead.and_then(|playhead| Atlas::cached(cache, playhead.look_id())) else { break };
                let (position, facing) = (object.drawn_position(blend), art.facing(object.flip_x, object.flip_y));
                let edges = f32x4([position.x, position.y, position.x, position.y]) + f32x4(facing.edges);
                if (edges * signs).simd_le(limits).all_true() {
                    let corner = snap(position) + (facing.corner() - origin);
                    intake.push(Quad::at(facing, corner, object.tint), object.z_index);
                }
            }
            rest = after;
        }

        objects.len() - rest.len()
    }

    /// The same for sprites that are scaled or rotated, and otherwise usual.
    fn add_posed(&mut self, objects: &[GameObject2D]) -> usize {
        let (Plane { origin, area, .. }, cache, mut intake) =
            (self.planes[0], self.atlas.cache(), self.sorter.intake());
        let mut add = |object: &GameObject2D| {
            let is_posed = object.scale != Vec2::ONE || object.rotation != 0.0;
            let playhead = object.playhead.as_ref().filter(|_| is_posed && object.visible && object.is_usual())?;
            let art = Atlas::cached(cache, playhead.look_id())?;
            let position = snap(object.drawn_position(self.blend)) - origin;
            let pose = Pose { position, scale: object.signed_scale(), rotation: object.rotation, tint: object.tint };
            if let Some(quad) = Quad::posed(art, art.area(), pose).filter(|quad| quad.shows_in(area.min(), area.max()))
            {
                intake.push(quad, object.z_index);
            }
            Some(())
        };
        objects.iter().take_while(|object| add(object).is_some()).count()
    }

    /// Ends a sort, and makes runs of its quads, the first of which has the background.
    fn add_sorted(&mut self, depths: &RangeInclusive<i32>, mut background: Color) {
        let (first_run, mut start) = (self.runs.len(), self.instances().len());
        self.sorter.finish(depths);
        while start < self.instances().len() || background != Color::CLEAR {
            let rest = &self.instances()[start..];
            let number = rest.first().map_or(0, |quad| quad.plane);
            let other = if self.planes.len() == 1 { None } else { rest.iter().position(|quad| quad.plane != number) };
            let quads = start..start + other.unwrap_or(rest.len());
            start = quads.end;
            let background = std::mem::replace(&mut background, Color::CLEAR);
            self.runs.push(Run { plane: self.planes[usize::from(number)], quads, background });
        }
        if self.runs.len() - first_run > MOST_RUNS {
            self.runs[first_run..].iter_mut().for_each(|run| run.plane.corner = run.plane.origin);
        }
    }
}
