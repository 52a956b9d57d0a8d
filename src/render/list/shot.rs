//! Where one view looks in one picture, and which plane each object lies on.

use glam::Vec2;

use super::alignment::{Aligner, Alignment};
use super::inherited::Inherited;
use super::plane::Plane;
use crate::world::{Eye, Flag, GameObject2D, Id, Placement, View, World};

/// A move of less than this in a step, in pixels, is only the noise of rounding.
const MIN_MOTION: f32 = 1.0 / 1024.0;

/// A view as it is drawn in one picture.
pub(super) struct Shot<'a> {
    pub view: &'a View,
    eye: Eye,
    /// The plane of the world.
    pub ground: Plane,
    /// The objects that it follows, and those that carry them, each with the corner of a plane of its own. On the world's grid they
    /// would step back and forth against the gliding view.
    pub steady: [Option<(Id, Vec2)>; 4],
}

impl<'a> Shot<'a> {
    pub fn new(world: &World, view: &'a View, blend: f32, aligner: &mut Aligner) -> Self {
        aligner.begin(blend);
        let eye = view.drawn_eye(blend);
        let ground = Plane::new(view.pixels(), eye.zoom, view.bounds_from(eye).min());
        // The corner of the plane on which an object is exactly where the view sees it, along the axes on which both
        // move. Along the others it is `rest`.
        let sliding_corner = |aligner: &mut Aligner, object: &GameObject2D, motion: Vec2, rest: Vec2| {
            let both_move = motion.abs().cmpgt(Vec2::splat(MIN_MOTION)) & view.motion().cmpne(Vec2::ZERO);
            let exact = aligner.align(world, object).pivot - (object.drawn_position(blend) - ground.corner);
            Vec2::select(both_move, exact, rest)
        };
        let mut steady = [None; 4];
        for (places, subject) in steady.chunks_mut(2).zip(view.subjects()) {
            let Some(subject) = subject.and_then(|id| world.objects.get(id)) else { continue };
            let Alignment { root, base, .. } = aligner.align(world, subject);
            let of_base = sliding_corner(aligner, base, base.motion(), ground.corner);
            // While it stands still on its carrier, the two slide as one.
            let of_root = sliding_corner(aligner, root, root.motion() - base.motion(), of_base);
            places.copy_from_slice(&[Some((root.id(), of_root)), Some((base.id(), of_base))]);
        }
        Self { view, eye, ground, steady }
    }

    /// The plane of an object, the whole pixel of it on which its pivot is drawn, and what it takes from its groups.
    #[inline]
    pub fn place(&self, world: &World, object: &GameObject2D, aligner: &mut Aligner) -> (Plane, Vec2, Inherited) {
        let alignment = aligner.align(world, object);
        let Alignment { root, pivot, inherited, .. } = alignment;
        let stays_in_world = object.placement() == Some(Placement::InWorld);
        let plane = if stays_in_world && !root.fixed_to_screen && !root.has_flag(Flag::Backdrop) {
            self.ground
        } else {
            self.plane_of(alignment)
        };
        (plane, pivot - plane.origin, inherited)
    }

    fn plane_of(&self, Alignment { root, base, .. }: Alignment<'_>) -> Plane {
        let Plane { viewport, zoom, mut corner, .. } = self.ground;
        if root.fixed_to_screen {
            return Plane::new(viewport, 1.0, viewport.corner().as_vec2());
        }
        let steady_corner = |id| self.steady.iter().flatten().find(|steady| steady.0 == id).map(|steady| steady.1);
        if root.has_flag(Flag::Backdrop) {
            let (backdrop, middle) = (root.backdrop(), (viewport.size() / 2).as_vec2());
            let home = backdrop.centered_on.map_or(Vec2::ZERO, |point| point - middle);
            let scrolled = home + (self.eye.position - home) * backdrop.parallax;
            let position = Vec2::select(backdrop.parallax.cmpeq(Vec2::ONE), self.eye.position, scrolled);
            if backdrop.is_scaled && !cfg!(without = "ldtk") {
                let scaled = self.view.allowed_zoom(zoom * backdrop.parallax.x);
                let eye = Eye { position: (position + middle) * (zoom / scaled) - middle, zoom: scaled };
                return Plane::new(viewport, scaled, self.view.bounds_from(eye).min());
            }
            corner = self.view.bounds_from(Eye { position, zoom }).min();
        } else if let Some(own) = steady_corner(root.id()).or_else(|| steady_corner(base.id())) {
            corner = own;
        }
        if corner == self.ground.corner { self.ground } else { Plane::new(viewport, zoom, corner) }
    }
}
