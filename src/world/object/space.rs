//! Where an object, its boxes and its points are, and where it is going.

use std::panic::Location;

use fearless_simd::prelude::*;
use glam::{DVec2, Vec2, vec2};

use super::GameObject2D;
use crate::base::error::{Diagnostic, suggest};
use crate::base::geometry::Rect;
use crate::base::simd::f32x4;
use crate::model::sprite::{BoundingBox, CSpriteFrame};

impl GameObject2D {
    /// Makes it jump, with its parts and all that is bound to its place. It is never drawn on the way, as it is between
    /// fixed steps when `position` changes by up to 64 pixels, and as a solid it carries and pushes nothing.
    pub fn teleport(&mut self, position: Vec2) {
        self.position = position;
        self.remainder = Vec2::ZERO;
        self.note_jump();
    }

    /// Makes its last move a jump, which is neither drawn on the way nor swept for touches.
    pub(in crate::world) fn note_jump(&mut self) {
        self.glides = false;
        if let Some(extras) = &mut self.extras {
            extras.sweep_start = Some(self.position);
            if let Some(body) = &mut extras.body {
                body.note_teleport();
            }
        }
    }

    /// Where its touches are swept from in this step. Only an object with extras keeps that.
    pub(in crate::world) fn sweep_start(&self) -> Vec2 {
        self.extras.as_ref().and_then(|extras| extras.sweep_start).unwrap_or(self.position)
    }

    /// What must be added to `position` to give its true place. Far from the origin an `f32` is coarser than a slow
    /// object's step, so what rounding takes from each move is kept for the next.
    #[inline(always)]
    pub(crate) fn remainder(&self) -> Vec2 {
        let [position, remainder] = [self.position, self.remainder].map(|it| f32x4([it.x, it.y, 0.0, 0.0]));
        // One that `position` could hold dates from before game code wrote that.
        let [x, y, ..] = (position + remainder).simd_eq(position).select(remainder, f32x4([0.0; 4])).to_array();
        vec2(x, y)
    }

    /// Its position and its remainder after a move, by Kahan's summation.
    #[inline(always)]
    pub(in crate::world) fn moved_by(&self, distance: Vec2) -> (Vec2, Vec2) {
        let distance = distance + self.remainder();
        let position = self.position + distance;
        (position, distance - (position - self.position))
    }

    /// Moves it, and loses none of the distance to rounding.
    #[inline(always)]
    pub(in crate::world) fn move_by(&mut self, distance: Vec2) {
        (self.position, self.remainder) = self.moved_by(distance);
    }

    /// Its position with its remainder.
    pub(crate) fn exact_position(&self) -> DVec2 {
        self.position.as_dvec2() + self.remainder().as_dvec2()
    }

    pub(in crate::world) fn set_exact_position(&mut self, position: DVec2) {
        self.position = position.as_vec2();
        self.remainder = (position - self.position.as_dvec2()).as_vec2();
    }

    /// The length of its velocity, in pixels a second.
    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// The angle of its velocity, in radians clockwise from the right. At rest, the last one that was set.
    pub fn direction(&self) -> f32 {
        let at_rest = || self.extras.as_ref().map_or(0.0, |extras| extras.heading);
        if self.velocity == Vec2::ZERO { at_rest() } else { self.velocity.to_angle() }
    }

    /// Changes its speed and keeps its direction, also through a stop.
    pub fn set_speed(&mut self, speed: f32) {
        self.head(self.direction(), speed);
    }

    /// Changes its direction and keeps its speed.
    pub fn set_direction(&mut self, radians: f32) {
        self.head(radians, self.speed());
    }

    fn head(&mut self, direction: f32, speed: f32) {
        self.velocity = Vec2::from_angle(direction) * speed;
        if speed == 0.0 {
            self.extras().heading = direction;
        }
    }

    /// Where a point of the current frame's canvas is in the world, after flips, scale and rotation.
    pub fn to_world(&self, on_canvas: Vec2) -> Vec2 {
        let from_pivot = (on_canvas - self.frame().map_or(Vec2::ZERO, CSpriteFrame::pivot)) * self.signed_scale();
        self.position
            + if self.rotation == 0.0 { from_pivot } else { Vec2::from_angle(self.rotation).rotate(from_pivot) }
    }

    /// The current frame's boxes as the sheet gives them, in canvas pixels.
    pub fn original_boxes(&self) -> &[BoundingBox] {
        self.frame().map_or(&[], CSpriteFrame::boxes)
    }

    /// The current frame's boxes in the world. A rotated box is given as the upright rectangle around it.
    pub fn boxes(&self) -> impl Iterator<Item = BoundingBox> {
        let transformed = |it: &BoundingBox| BoundingBox { rect: self.rect_in_world(it.rect), ..it.clone() };
        self.original_boxes().iter().map(transformed)
    }

    /// The first of [`boxes`](Self::boxes) with that name, if the current frame has one.
    ///
    /// A name that is on no frame of any state gives a [diagnostic](crate::World::diagnostics).
    #[track_caller]
    pub fn find_box(&self, name: &str) -> Option<Rect> {
        let found = self.original_boxes().iter().find(|it| it.name == name);
        if let (None, Some(log)) = (found, &self.log) {
            self.unknown_box(name).into_iter().for_each(|problem| log.add(problem));
        }
        found.map(|it| self.rect_in_world(it.rect))
    }

    /// The mistake of naming a box that no frame of any state has.
    #[track_caller]
    pub(in crate::world) fn unknown_box(&self, name: &str) -> Option<Diagnostic> {
        self.unknown("box", name, || self.playhead.iter().flat_map(|playhead| playhead.box_names()))
    }

    /// The same for a point.
    #[track_caller]
    pub(in crate::world) fn unknown_point(&self, name: &str) -> Option<Diagnostic> {
        self.unknown("point", name, || self.playhead.iter().flat_map(|playhead| playhead.point_names()))
    }

    #[track_caller]
    fn unknown<'a, I: Iterator<Item = &'a str>>(
        &self,
        kind: &str,
        name: &str,
        known: impl Fn() -> I,
    ) -> Option<Diagnostic> {
        if known().any(|known| known == name) {
            return None;
        }
        let owner = self.playhead.as_ref().map_or("this object".into(), |it| it.origin().display().to_string());
        let help = suggest(name, known().collect::<std::collections::BTreeSet<_>>());
        Some(Diagnostic::error(format!("{owner} has no {kind} `{name}`")).with_help(help).in_code(Location::caller()))
    }

    /// An attachment point of the current frame, in the world.
    ///
    /// A name that is on no frame of any state gives a [diagnostic](crate::World::diagnostics).
    #[track_caller]
    pub fn point(&self, name: &str) -> Option<Vec2> {
        let found = self.frame().and_then(|frame| frame.point(name));
        if let (None, Some(log)) = (found, &self.log) {
            self.unknown_point(name).into_iter().for_each(|problem| log.add(problem));
        }
        found.map(|at| self.to_world(at))
    }

    fn rect_in_world(&self, on_canvas: Rect) -> Rect {
        Rect::around(on_canvas.corners().map(|corner| self.to_world(corner)))
    }

    /// Scale with flips as its signs.
    pub(crate) fn signed_scale(&self) -> Vec2 {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        self.scale * vec2(sign(self.flip_x), sign(self.flip_y))
    }

    /// How far it went in the last step, unless it jumped.
    pub(crate) fn motion(&self) -> Vec2 {
        if self.glides { self.position - self.previous } else { Vec2::ZERO }
    }

    /// Where it is drawn, `blend` of the way through the last step.
    #[inline]
    pub(crate) fn drawn_position(&self, blend: f32) -> Vec2 {
        if blend < 1.0 && self.glides { self.position.lerp(self.previous, 1.0 - blend) } else { self.position }
    }
}
