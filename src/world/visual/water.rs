//! A pool whose surface ripples.

use std::ops::Range;
use std::time::Duration;

use glam::{Vec2, vec2};

use super::canvas::{Canvas, Drawable, Placement};
use crate::base::color::Color;
use crate::base::digest::digest_fields;
use crate::base::geometry::Rect;
use crate::base::linking::WATER;
use crate::model::sprite::WHITE_PIXEL;
use crate::world::id::Id;

/// The pixels between two of the surface's points.
const SPACING: f32 = 4.0;
const MAX_SIZE: f32 = 65_536.0;
/// Substeps a second, which are the same at every tick rate. No more of a step than the longest is simulated.
const RATE: u64 = 240;
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// In pixels a second.
const WAVE_SPEED: f32 = 70.0;
/// What pulls the surface back to its level, for each pixel that it is off it, and what slows it.
const STIFFNESS: f32 = 14.0;
const DAMPING: f32 = 1.8;
/// How quickly a point takes on the speed of its neighbours, which smooths away ripples that are too fine to draw.
const VISCOSITY: f32 = 3.0;
/// In pixels a second.
const MAX_SPLASH: f32 = 160.0;
/// Once no point is further off its level than this, in pixels, the surface is flat and costs nothing.
const CALM: f32 = 0.02;

/// A rectangle of water, whose surface ripples where bodies cross it, and in which they float.
///
/// [`GameObject2D::water`](crate::GameObject2D::water) shows one, with the top-left corner at the object's position.
#[derive(Clone)]
pub struct Water {
    /// The mass of one square pixel of it. A body with a [mass](crate::Body::with_mass) sinks if it is denser than that, and
    /// a body with none floats half under. At first, a crate of 16×16 pixels with a mass of 1 floats half under too.
    pub density: f32,
    /// Slows what is wholly in it by this times its speed, each second.
    pub drag: f32,
    /// The colour of the top pixel. The rest has the object's tint.
    pub surface_color: Color,
    size: Vec2,
    /// How far below its level each point of the surface is, and how fast it goes down.
    depths: Vec<f32>,
    speeds: Vec<f32>,
    is_calm: bool,
    /// The time since the last substep, in nanoseconds times their rate.
    leftover: u64,
    /// The bodies that are in it, in order of id, each with the share of it that is under the surface.
    pub(crate) inside: Vec<(Id, f32)>,
}

digest_fields!(Water: density, drag, surface_color, size, depths, speeds, leftover, inside; except is_calm);

impl Water {
    /// Still water of that size, up to 65,536 pixels a side.
    pub fn new(width: f32, depth: f32) -> Self {
        WATER.note_use();
        let size =
            Vec2::from([width, depth].map(|length| if length >= 1.0 { length.min(MAX_SIZE).round() } else { 1.0 }));
        let points = vec![0.0; (size.x / SPACING).ceil() as usize + 1];
        Self {
            density: 2.0 / 256.0,
            drag: 5.0,
            surface_color: Color::hex(0xd8f4ff),
            size,
            depths: points.clone(),
            speeds: points,
            is_calm: true,
            leftover: 0,
            inside: Vec::new(),
        }
    }

    /// The y of its surface at that x. Both count from its object's position.
    pub fn surface_at(&self, x: f32) -> f32 {
        let place = if x > 0.0 { x.min(self.size.x) / SPACING } else { 0.0 };
        let index = (place as usize).min(self.depths.len() - 2);
        self.depths[index] + (self.depths[index + 1] - self.depths[index]) * (place - index as f32)
    }

    /// Pushes the surface down between those xs, at that many pixels a second, as a drop or an oar would.
    pub fn splash(&mut self, across: Range<f32>, speed: f32) {
        let last = self.speeds.len() - 1;
        let [first, end] = [across.start, across.end].map(|x| ((x / SPACING).round() as usize).min(last));
        if speed.is_finite() && speed != 0.0 && across.end >= 0.0 && across.start <= self.size.x && first <= end {
            self.is_calm = false;
            for own in &mut self.speeds[first..=end] {
                *own = (*own + speed).clamp(-MAX_SPLASH, MAX_SPLASH);
            }
        }
    }

    /// The area that it fills when it is still.
    pub(crate) fn area(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size)
    }

    /// Lets the ripples spread.
    pub(crate) fn step(&mut self, duration: Duration) {
        const SUBSTEP: f32 = 1.0 / RATE as f32;
        self.leftover += duration.min(LONGEST_STEP).as_nanos() as u64 * RATE;
        let count = self.leftover / 1_000_000_000;
        self.leftover %= 1_000_000_000;
        if self.is_calm {
            return;
        }
        let last = self.depths.len() - 1;
        for _ in 0..count {
            let mut speed_before = self.speeds[0];
            for index in 0..=last {
                let [left, right] = [index.saturating_sub(1), (index + 1).min(last)];
                let (depth, speed) = (self.depths[index], self.speeds[index]);
                let bend = (self.depths[left] + self.depths[right] - 2.0 * depth)
                    * (WAVE_SPEED * WAVE_SPEED / (SPACING * SPACING));
                let shear = (speed_before + self.speeds[right] - 2.0 * speed) * VISCOSITY;
                self.speeds[index] += (bend + shear - depth * STIFFNESS - speed * DAMPING) * SUBSTEP;
                speed_before = speed;
            }
            for (depth, speed) in self.depths.iter_mut().zip(&self.speeds) {
                *depth = (*depth + speed * SUBSTEP).min(self.size.y - 1.0);
            }
        }
        if self.depths.iter().zip(&self.speeds).all(|(depth, speed)| depth.abs() < CALM && speed.abs() < 10.0 * CALM) {
            self.is_calm = true;
            self.depths.fill(0.0);
            self.speeds.fill(0.0);
        }
    }
}

impl Drawable for Water {
    fn bounds(&self) -> Rect {
        self.area()
    }

    fn placement(&self) -> Placement {
        Placement::Upright
    }

    fn heap_size(&self) -> usize {
        2 * size_of_val(&self.depths[..])
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let visible = canvas.visible_area();
        let (mut x, end) = (visible.x.floor().max(0.0), visible.max().x.ceil().min(self.size.x));
        let top_at = |x: f32| self.surface_at(x + 0.5).round();
        // Columns of the same height are drawn together.
        while WATER.may_be_used() && x < end {
            let (start, top) = (x, top_at(x));
            while x < end && top_at(x) == top {
                x += 1.0;
            }
            let parts = [(top, top + 1.0, Some(self.surface_color)), (top + 1.0, self.size.y, None)];
            let parts = parts.map(|(from, to, color)| {
                (&*WHITE_PIXEL, Rect::between(vec2(start, from), vec2(x, to.max(from))), color)
            });
            canvas.draw_glyphs(parts.into_iter());
        }
    }
}
