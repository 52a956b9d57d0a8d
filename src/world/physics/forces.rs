//! How forces change a body's velocity over a step, and how far that takes it.
//!
//! Constant forces are integrated exactly, so an arc does not depend on the step. The others are split into short
//! sub-steps of kick, drift and kick, with drag solved exactly around them so that no amount of it is unstable.

use glam::{DVec2, Vec2, vec2};

use super::Body;
use super::places::rounding_at;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::world::objects::Objects;
use crate::world::{GameObject2D, Id};

const SUBSTEPS_A_SECOND: f32 = 240.0;
/// For each radian of a spring's swing.
const SUBSTEPS_A_RADIAN: f32 = 4.0;
const MOST_SUBSTEPS: f32 = 512.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Link {
    Spring { stiffness: f32, damping: f32 },
    Rope,
    Rod,
}

/// Holds a body's position to a point of the world or of another object. It pulls only on the body that has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tether {
    link: Link,
    length: f32,
    anchor: Vec2,
    object: Option<Id>,
}

impl Digest for Link {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Spring { stiffness, damping } => hasher.add(&(0, stiffness, damping)),
            Self::Rope => hasher.add(&1),
            Self::Rod => hasher.add(&2),
        }
    }
}

digest_fields!(Tether: link, length, anchor, object);

impl Tether {
    /// Pulls with `stiffness` for each pixel past `length`, and resists stretching with `damping` times its speed.
    pub fn spring(anchor: Vec2, length: f32, stiffness: f32, damping: f32) -> Self {
        Self { link: Link::Spring { stiffness, damping }, length, anchor, object: None }
    }

    /// Keeps the body within `length`, and goes slack nearer in.
    pub fn rope(anchor: Vec2, length: f32) -> Self {
        Self { link: Link::Rope, length, anchor, object: None }
    }

    /// Keeps the body at exactly `length`: a pendulum.
    pub fn rod(anchor: Vec2, length: f32) -> Self {
        Self { link: Link::Rod, length, anchor, object: None }
    }

    /// Counts the anchor from that object's position. The tether lets go when the object is gone.
    #[must_use]
    pub fn on(self, object: Id) -> Self {
        Self { object: Some(object), ..self }
    }

    /// Where its far end is now.
    pub(crate) fn end(&self, objects: &Objects) -> Option<Vec2> {
        self.object.map_or(Some(self.anchor), |id| Some(objects.get(id)?.position + self.anchor))
    }

    /// Where its far end will be when the step ends, and how fast it goes there. Its object may not have moved yet.
    fn course(&self, setting: &Setting<'_>) -> Option<(DVec2, Vec2)> {
        let Some(id) = self.object else { return Some((self.anchor.as_dvec2(), Vec2::ZERO)) };
        let object = setting.objects.get(id)?;
        let (end, moved) = (object.exact_position() + self.anchor.as_dvec2(), object.position - object.previous);
        let flown = object.velocity * setting.step;
        Some(if !object.glides || setting.step <= 0.0 {
            (end, Vec2::ZERO)
        } else if moved == Vec2::ZERO {
            (end + flown.as_dvec2(), object.velocity)
        } else if moved.abs_diff_eq(flown, rounding_at(object.position)) {
            (end, object.velocity)
        } else {
            (end, moved / setting.step)
        })
    }
}

/// A motor that brings a body to a velocity, changing its kinetic energy no faster than its power allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    target: Vec2,
    power: f32,
    needs_ground: bool,
}

digest_fields!(Drive: target, power, needs_ground);

impl Drive {
    /// Works in any direction, and in the air. Power is in mass × pixels² / seconds³.
    pub fn new(target: Vec2, power: f32) -> Self {
        Self { target, power, needs_ground: false }
    }

    /// Works sideways only, and only on the ground.
    pub fn wheels(speed: f32, power: f32) -> Self {
        Self { target: vec2(speed, 0.0), power, needs_ground: true }
    }

    fn apply(&self, velocity: Vec2, body: &Body, seconds: f32) -> Vec2 {
        let lack = (self.target - velocity)
            * if self.needs_ground { vec2(f32::from(body.on_ground()), 0.0) } else { Vec2::ONE };
        let Some(way) = lack.try_normalize() else { return velocity };
        // The square of the speed along that way, with its sign, so that braking takes power too.
        let speed = velocity.dot(way);
        let square = speed * speed.abs() + 2.0 * self.power.max(0.0) * seconds / body.mass();
        velocity + way * (square.abs().sqrt().copysign(square) - speed).min(lack.length())
    }
}

/// A body's free flight for some time.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub distance: Vec2,
    pub velocity: Vec2,
}

/// The world around a flight.
pub(super) struct Setting<'a> {
    pub objects: &'a Objects,
    pub gravity: Vec2,
    /// The length of the whole step, in seconds.
    pub step: f32,
}

/// The object's flight for the last `seconds` of the step, as if nothing were in the way.
#[inline]
pub(super) fn fly(body: &Body, object: &GameObject2D, setting: &Setting<'_>, seconds: f32) -> Flight {
    let (gravity, velocity) = (setting.gravity * body.gravity_share(), object.velocity);
    let acceleration = gravity + body.force / body.mass();
    let grip = if body.on_ground() { (body.friction * gravity.y).max(0.0) } else { 0.0 };
    if body.linear_drag == 0.0
        && body.quadratic_drag == 0.0
        && grip == 0.0
        && body.tethers.is_empty()
        && body.drive.is_none()
    {
        return Flight {
            distance: (velocity + acceleration * seconds / 2.0) * seconds,
            velocity: velocity + acceleration * seconds,
        };
    }
    Forces { body, setting, start: object.exact_position(), acceleration, grip, time_left: seconds }
        .fly(velocity, seconds)
}

struct Forces<'a> {
    body: &'a Body,
    setting: &'a Setting<'a>,
    start: DVec2,
    time_left: f32,
    acceleration: Vec2,
    /// How fast friction slows it.
    grip: f32,
}

impl Forces<'_> {
    /// Each tether, with the way from its far end to a body that has gone `distance`, and that end's velocity.
    fn tethers(&self, distance: Vec2) -> impl Iterator<Item = (&Tether, Vec2, Vec2)> {
        self.body.tethers.iter().filter_map(move |tether| {
            let (end, velocity) = tether.course(self.setting)?;
            Some((tether, (self.start - end).as_vec2() + distance + velocity * self.time_left, velocity))
        })
    }

    fn fly(mut self, mut velocity: Vec2, seconds: f32) -> Flight {
        let springs = self
            .body
            .tethers
            .iter()
            .map(|it| if let Link::Spring { stiffness, .. } = it.link { stiffness } else { 0.0 });
        let rate = SUBSTEPS_A_SECOND.max(SUBSTEPS_A_RADIAN * (springs.sum::<f32>() / self.body.mass()).sqrt());
        let count = (seconds * rate - 0.01).ceil().clamp(1.0, MOST_SUBSTEPS);
        let (step, mut distance) = (seconds / count, Vec2::ZERO);
        for _ in 0..count as u32 {
            velocity = self.resist(velocity, distance, step / 2.0) + self.pull(distance) * step / 2.0;
            velocity = self.hold_back(velocity, distance, step);
            distance += velocity * step;
            self.time_left -= step;
            velocity = self.resist(velocity + self.pull(distance) * step / 2.0, distance, step / 2.0);
            velocity = self.stay_taut(velocity, distance);
        }
        Flight { distance, velocity }
    }

    fn pull(&self, distance: Vec2) -> Vec2 {
        self.tethers(distance).fold(self.acceleration, |sum, (tether, arm, _)| match tether.link {
            Link::Spring { stiffness, .. } => {
                sum - (arm - arm.normalize_or_zero() * tether.length) * stiffness / self.body.mass()
            }
            _ => sum,
        })
    }

    /// Everything that depends on speed.
    fn resist(&self, mut velocity: Vec2, distance: Vec2, seconds: f32) -> Vec2 {
        let body = self.body;
        velocity = body.drive.map_or(velocity, |drive| drive.apply(velocity, body, seconds));
        velocity *= (-body.linear_drag * seconds).exp();
        velocity /= 1.0 + body.quadratic_drag.max(0.0) * velocity.length() * seconds;
        velocity.x -= velocity.x.abs().min(self.grip * seconds).copysign(velocity.x);
        self.tethers(distance).fold(velocity, |velocity, (tether, arm, end)| match (tether.link, arm.try_normalize()) {
            (Link::Spring { damping, .. }, Some(way)) => {
                velocity - way * (velocity - end).dot(way) * (1.0 - (-damping * seconds / body.mass()).exp())
            }
            _ => velocity,
        })
    }

    /// Pulls along each rope as it lies now, just enough that the drift ends at its length. That keeps the energy.
    fn hold_back(&self, velocity: Vec2, distance: Vec2, seconds: f32) -> Vec2 {
        self.tethers(distance).fold(velocity, |velocity, (tether, arm, end)| {
            let (way, next) = (arm.normalize_or(Vec2::Y), arm + (velocity - end) * seconds);
            if seconds == 0.0
                || tether.link != Link::Rod && (tether.link != Link::Rope || next.length() <= tether.length)
            {
                return velocity;
            }
            let reach = (tether.length.powi(2) - next.perp_dot(way).powi(2)).max(0.0).sqrt();
            velocity + way * (reach - next.dot(way)) / seconds
        })
    }

    /// Takes away the speed that would change a taut tether's length.
    fn stay_taut(&self, velocity: Vec2, distance: Vec2) -> Vec2 {
        self.tethers(distance).fold(velocity, |velocity, (tether, arm, end)| {
            let way = arm.normalize_or_zero();
            let outward = (velocity - end).dot(way);
            let is_taut = tether.link == Link::Rope && outward > 0.0 && arm.length() >= tether.length * 0.999;
            if is_taut || tether.link == Link::Rod { velocity - way * outward } else { velocity }
        })
    }
}

impl GameObject2D {
    /// Changes its velocity at once, by `impulse` over its body's mass.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.velocity += impulse / self.body().map_or(1.0, Body::mass);
    }

    /// The same, at a point of the world. Off its body's centre, that spins it too.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        self.apply_impulse(impulse);
        let from_position = point - self.position;
        if let Some(body) = self.body_mut() {
            body.spin += (from_position - body.rect().center()).perp_dot(impulse) / body.inertia();
        }
    }
}
