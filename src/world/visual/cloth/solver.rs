//! Moves the points of a cloth, by position-based dynamics in many small substeps.
//!
//! The substep is the same at every tick rate, so the motion is too. Each point is also kept within reach of its nearest
//! pins, which is what stops any load, teleport or long frame from stretching the cloth.

use glam::{Vec2, vec2};

use super::structure::{Reach, Structure};
use crate::base::digest::digest_fields;
use crate::base::math;
use crate::collide::Block;

/// Substeps a second. 30, 60, 90, 120, 144 and 240 all divide it.
pub(super) const RATE: u64 = 720;
const SUBSTEP: f32 = 1.0 / RATE as f32;
/// In pixels a second.
const MAX_SPEED: f32 = 3000.0;
/// A link of a rope ends each step at no more than this times its length.
const MAX_STRETCH: f32 = 1.04;
/// A point stays this many pixels clear of solids, so that it is drawn outside them.
const RADIUS: f32 = 0.5;
/// The share of its speed along a solid that a point loses in each substep on it.
const FRICTION: f32 = 0.02;
/// A point that a solid has covered more deeply than this, in pixels, is left inside it.
const MAX_DEPTH: f32 = 4.0;
/// Moving air sways a cloth by this share of its speed, in waves of this many substeps and this many pixels.
const FLUTTER: f32 = 0.6;
const FLUTTER_PERIOD: u64 = 300;
const FLUTTER_LENGTH: f32 = 30.0;
/// How much a body on a rope is slowed, for each unit of its speed, each second.
const HOLDER_DRAG: f32 = 0.2;

#[derive(Clone, Copy, Default)]
pub(crate) struct Particle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// 0 while it is pinned.
    pub inverse_mass: f32,
    /// Where it was before this substep, and where its velocity alone took it.
    start: Vec2,
    free_end: Vec2,
}

digest_fields!(Particle: position, velocity; except inverse_mass, start, free_end);

impl Particle {
    pub fn at(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    #[inline]
    fn fly(&mut self, change: Vec2) {
        self.velocity += change;
        self.start = self.position;
        self.position += self.velocity * SUBSTEP;
        self.free_end = self.position;
    }

    /// Adds to its velocity what has moved it since it flew.
    #[inline]
    fn settle(&mut self) {
        let velocity = self.velocity + (self.position - self.free_end) * RATE as f32;
        self.velocity = velocity.clamp(Vec2::splat(-MAX_SPEED), Vec2::splat(MAX_SPEED));
    }

    #[inline]
    fn keep_within(&mut self, center: Vec2, length: f32) {
        let arm = self.position - center;
        if arm.length_squared() > length * length {
            self.position = center + arm * (length / arm.length());
        }
    }
}

/// A body that hangs on a rope, between two of its points.
#[derive(Clone, Copy)]
pub(crate) struct Hanging {
    pub particle: Particle,
    /// The index of the link, and how far along that it is, from 0 to 1.
    pub link: usize,
    pub share: f32,
}

/// A pinned point's way through a step.
#[derive(Clone, Copy)]
pub(super) struct PinPath {
    pub point: usize,
    pub from: Vec2,
    pub to: Vec2,
}

/// What acts on a cloth during one step.
pub(super) struct Forces<'a> {
    pub gravity: Vec2,
    pub gravity_scale: f32,
    pub drag: f32,
    pub wind: Vec2,
    /// The wind as its object feels it, which is what makes it flutter.
    pub airflow: Vec2,
    pub blocks: &'a [Block],
}

pub(super) struct Solver<'a> {
    pub structure: &'a Structure,
    pub points: &'a mut [Particle],
    pub hanging: &'a mut [Hanging],
    pub pins: &'a [PinPath],
    pub forces: Forces<'a>,
}

impl Solver<'_> {
    /// Runs that many substeps. `clock` counts those that have run before.
    pub fn run(mut self, clock: u64, count: u64) {
        // What has been moved from outside is put right with no change of velocity, so that it is not flung.
        self.place_pins(0.0);
        self.keep_within_reach();
        let share_lost = |drag: f32| 1.0 - math::exp(-drag * SUBSTEP);
        let (drag, holder_drag) = (share_lost(self.forces.drag), share_lost(HOLDER_DRAG));
        for done in 1..=count {
            self.fly(((clock + done) % FLUTTER_PERIOD) as f32 / FLUTTER_PERIOD as f32, drag, holder_drag);
            self.place_pins(done as f32 / count as f32);
            self.keep_lengths();
            if !self.forces.blocks.is_empty() {
                self.points
                    .iter_mut()
                    .filter(|it| it.inverse_mass > 0.0)
                    .for_each(|it| leave_solids(it, self.forces.blocks));
            }
            self.keep_within_reach();
            self.points.iter_mut().chain(self.hanging.iter_mut().map(|it| &mut it.particle)).for_each(Particle::settle);
        }
        self.place_pins(1.0);
        self.keep_within_reach();
        self.limit_stretch();
    }

    /// Where a jolt has left a link too long, pulls in its outer end. A point that hangs from two pins is held by those.
    fn limit_stretch(&mut self) {
        for link in self.structure.links.iter().filter(|link| link.is_firm()) {
            let [a, b] = link.ends;
            let from_pins = |point: usize| self.structure.reaches[point][0].length;
            let [inner, outer] = if from_pins(b) < from_pins(a) { [b, a] } else { [a, b] };
            let center = self.points[inner].position;
            if self.points[outer].inverse_mass > 0.0 && self.structure.reaches[outer][1].length.is_infinite() {
                self.points[outer].keep_within(center, link.length * MAX_STRETCH);
            }
        }
    }

    fn fly(&mut self, phase: f32, drag: f32, holder_drag: f32) {
        let Forces { gravity, gravity_scale, wind, airflow, .. } = self.forces;
        let (fall, sway) = (gravity * gravity_scale * SUBSTEP, airflow.perp() * FLUTTER);
        for (point, reaches) in self.points.iter_mut().zip(&self.structure.reaches) {
            let along = if reaches[0].length.is_finite() { reaches[0].length } else { 0.0 };
            let air = wind + sway * wave(along / FLUTTER_LENGTH + 1.0 - phase);
            point.fly(fall + (air - point.velocity) * drag);
        }
        for Hanging { particle, .. } in self.hanging.iter_mut() {
            particle.fly(gravity * SUBSTEP - particle.velocity * holder_drag);
        }
    }

    fn place_pins(&mut self, progress: f32) {
        for pin in self.pins {
            self.points[pin.point].position = pin.to.lerp(pin.from, 1.0 - progress);
        }
    }

    fn keep_lengths(&mut self) {
        for link in &self.structure.links {
            if let Ok([a, b]) = self.points.get_disjoint_mut(link.ends) {
                keep_apart(a, b, link.length, link.stiffness);
            }
        }
        for hanging in self.hanging.iter_mut() {
            let link = self.structure.links[hanging.link];
            for (end, share) in link.ends.into_iter().zip([hanging.share, 1.0 - hanging.share]) {
                keep_apart(&mut self.points[end], &mut hanging.particle, link.length * share, 1.0);
            }
        }
    }

    fn keep_within_reach(&mut self) {
        for (index, reaches) in self.structure.reaches.iter().enumerate() {
            if self.points[index].inverse_mass > 0.0 {
                for Reach { pinned, length } in reaches.iter().rev() {
                    let center = self.points[*pinned].position;
                    self.points[index].keep_within(center, *length);
                }
            }
        }
        for hanging in self.hanging.iter_mut() {
            let link = self.structure.links[hanging.link];
            for (end, share) in link.ends.into_iter().zip([hanging.share, 1.0 - hanging.share]) {
                for reach in self.structure.reaches[end] {
                    hanging
                        .particle
                        .keep_within(self.points[reach.pinned].position, reach.length + link.length * share);
                }
            }
        }
    }
}

/// Much like a sine with a period of 1, for a phase that is not negative.
#[inline]
fn wave(phase: f32) -> f32 {
    let centered = 2.0 * (phase - phase as u32 as f32) - 1.0;
    4.0 * centered * (centered.abs() - 1.0)
}

#[inline]
fn keep_apart(a: &mut Particle, b: &mut Particle, length: f32, stiffness: f32) {
    let arm = b.position - a.position;
    let (distance, inverse_masses) = (arm.length(), a.inverse_mass + b.inverse_mass);
    if distance > 1e-6 && inverse_masses > 0.0 {
        let correction = arm * (stiffness * (distance - length) / (distance * inverse_masses));
        a.position += correction * a.inverse_mass;
        b.position -= correction * b.inverse_mass;
    }
}

/// Takes a point out of any block that it has entered, by the nearest side that does not lead into another.
fn leave_solids(point: &mut Particle, blocks: &[Block]) {
    let holds = |block: &Block, at: Vec2| {
        at.x > block.sides[0] - RADIUS
            && at.x < block.sides[1] + RADIUS
            && at.y > block.top_at(at.x) - RADIUS
            && at.y < block.bottom_at(at.x) + RADIUS
    };
    let at = point.position;
    let mut nearest: Option<Vec2> = None;
    for block in blocks.iter().filter(|block| holds(block, at)) {
        let exits = [
            vec2(at.x, block.top_at(at.x) - RADIUS),
            vec2(at.x, block.bottom_at(at.x) + RADIUS),
            vec2(block.sides[0] - RADIUS, at.y),
            vec2(block.sides[1] + RADIUS, at.y),
        ];
        // In the corner between a floor and a wall, only a move along both axes leads out.
        let past_others = blocks.iter().filter(|other| holds(other, at)).flat_map(|other| {
            [other.sides[0] - RADIUS, other.sides[1] + RADIUS].map(|x| vec2(x, block.top_at(x) - RADIUS))
        });
        let limit = MAX_DEPTH + at.distance(point.start);
        for exit in exits.into_iter().chain(past_others) {
            let is_nearer = at.distance(exit) < nearest.map_or(limit, |known| at.distance(known));
            if is_nearer && !blocks.iter().any(|other| holds(other, exit)) {
                nearest = Some(exit);
            }
        }
    }
    if let Some(exit) = nearest {
        let slide = (at - point.start).reject_from_normalized((exit - at).normalize_or(Vec2::Y));
        // A point that a solid has swept over is put outside it, but is not shot away.
        let shove = (exit - at).length() - 2.0 * at.distance(point.start);
        point.free_end += (exit - at).normalize_or_zero() * shove.max(0.0);
        point.position = exit - slide * FRICTION;
    }
}
