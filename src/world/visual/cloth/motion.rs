//! One step of a cloth: takes in what has moved around it, runs the solver, and says where its holders have gone.

use std::sync::Arc;
use std::time::Duration;

use glam::{Affine2, Vec2};

use super::solver::{Forces, Hanging, Particle, PinPath, RATE, Solver};
use super::state::Cloth;
use crate::base::geometry::Rect;
use crate::collide::Block;
use crate::world::id::Id;

/// No more of one step than this is simulated. For the rest, the cloth is carried along with its pins.
const LONGEST_STEP: Duration = Duration::from_millis(250);
const NANOS_PER_SECOND: u64 = 1_000_000_000;
/// A pin that moves further than this in a step, in pixels, and faster than this, in pixels a second, has been teleported.
const MIN_JUMP: f32 = 16.0;
const MIN_JUMP_SPEED: f32 = 1200.0;

/// All that a step of a cloth depends on. Places count from its object's position.
pub(crate) struct Surroundings<'a> {
    /// The number of the step, and its length.
    pub step: u64,
    pub duration: Duration,
    /// Its object's position in the world.
    pub origin: Vec2,
    /// Its object's flips, scale and rotation.
    pub turn: Affine2,
    pub gravity: Vec2,
    pub wind: Vec2,
    /// Where each of its pins is, in their order.
    pub pins: &'a [Vec2],
    pub blocks: &'a [Block],
    pub loads: &'a [Load],
}

/// A body that stands on a bridge.
#[derive(Clone)]
pub(crate) struct Load {
    pub x: f32,
    pub mass: f32,
    /// How fast it came down, if it has only just landed.
    pub impact: f32,
}

impl Cloth {
    /// The area that its points may reach in a step of that length, counted from its object at `origin`.
    pub(crate) fn reach(&self, origin: Vec2, seconds: f32) -> Rect {
        let speed = self.points.iter().map(|point| point.velocity.abs().max_element()).fold(0.0, f32::max);
        let around = Rect::around_all(self.points());
        let lag = self.origin.map_or(Vec2::ZERO, |earlier| earlier - origin).clamp_length_max(4.0 * MIN_JUMP);
        around.swept(lag).grown(2.0 * speed * seconds.min(LONGEST_STEP.as_secs_f32()) + 4.0)
    }

    pub(crate) fn step(&mut self, around: &Surroundings<'_>) {
        if std::mem::take(&mut self.needs_measuring) {
            Arc::make_mut(&mut self.structure).measure_reaches(self.pins.iter().map(|pin| pin.point));
        }
        let seconds = around.duration.as_secs_f32();
        let simulated = around.duration.min(LONGEST_STEP);
        let velocity = self.follow_pins(around, simulated.as_secs_f32() / seconds.max(f32::MIN_POSITIVE));
        self.share_mass(around.loads);

        self.leftover += simulated.as_nanos() as u64 * RATE;
        let count = self.leftover / NANOS_PER_SECOND;
        self.leftover %= NANOS_PER_SECOND;
        let valid = |value: f32| if value.is_finite() { value } else { 0.0 };
        let [gravity, wind] = [around.gravity, around.wind].map(|it| Vec2::new(valid(it.x), valid(it.y)));
        let forces = Forces {
            gravity,
            gravity_scale: valid(self.gravity_scale),
            drag: valid(self.drag).max(0.0),
            wind,
            airflow: wind - velocity,
            blocks: around.blocks,
        };
        let Self { structure, points, hanging, pin_paths, .. } = self;
        Solver { structure, points, hanging, pins: pin_paths, forces }.run(self.clock, count);
        self.clock += count;
    }

    /// Makes the points count from the object's new position, and finds each pin's way. `simulated` is the share of the step
    /// that the solver will run for. Returns the pins' mean velocity.
    fn follow_pins(&mut self, around: &Surroundings<'_>, simulated: f32) -> Vec2 {
        let is_first = self.origin.is_none();
        let moved = around.origin - self.origin.replace(around.origin).unwrap_or(around.origin);
        for point in self.points.iter_mut().filter(|_| is_first) {
            point.position = around.turn.transform_point2(point.position);
        }
        self.earlier.0 = around.step;
        self.earlier.1.clear();
        self.earlier.1.extend(self.points.iter().map(|point| point.position));

        let seconds = around.duration.as_secs_f32();
        let is_jump = |way: Vec2| is_first || way.length() > MIN_JUMP.max(MIN_JUMP_SPEED * seconds);
        let ways = self.pins.iter().zip(around.pins).map(|(pin, &to)| to - (self.points[pin.point].position - moved));
        let mean = ways.sum::<Vec2>() / self.pins.len().max(1) as f32;
        let carried = if is_jump(mean) { mean } else { mean * (1.0 - simulated) };
        for point in &mut self.points {
            point.position += carried - moved;
        }
        self.pin_paths.clear();
        for (pin, &to) in self.pins.iter().zip(around.pins) {
            let from = self.points[pin.point].position;
            self.pin_paths.push(PinPath {
                point: pin.point,
                from: if is_jump((to - from) * simulated.min(1.0)) { to } else { from },
                to,
            });
        }
        if is_jump(mean) || seconds <= 0.0 { Vec2::ZERO } else { mean / seconds }
    }

    fn share_mass(&mut self, loads: &[Load]) {
        let own = Some(self.mass).filter(|mass| (1e-6..1e12).contains(mass)).unwrap_or(1.0) / self.points.len() as f32;
        for point in &mut self.points {
            point.inverse_mass = own.recip();
        }
        for load in loads {
            let x_of = |point: usize| self.points[point].position.x;
            let share_of = |[a, b]: [usize; 2]| (load.x - x_of(a)) / (x_of(b) - x_of(a));
            let mut under = self.structure.links.iter().map(|link| (link.ends, share_of(link.ends)));
            let Some((ends, share)) = under.find(|(_, share)| (0.0..=1.0).contains(share)) else { continue };
            for (end, share) in ends.into_iter().zip([1.0 - share, share]) {
                let point = &mut self.points[end];
                let added = load.mass * share;
                point.inverse_mass = (point.inverse_mass.recip() + added).recip();
                point.velocity.y += load.impact * added * point.inverse_mass;
            }
        }
        for pin in &self.pins {
            self.points[pin.point].inverse_mass = 0.0;
        }
    }

    /// The two ends of each link that does not stretch.
    pub(crate) fn spans(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.structure
            .links
            .iter()
            .filter(|link| link.is_firm())
            .map(|link| link.ends.map(|end| self.points[end].position))
    }

    pub(crate) fn holders(&self) -> &[Id] {
        &self.holders
    }

    /// The place on a link that is nearest to `hand`, and the link and the share of it that give that place.
    pub(crate) fn nearest_place(&self, hand: Vec2) -> Option<(Vec2, usize, f32)> {
        let links = self.structure.links.iter().enumerate().filter(|(_, link)| link.is_firm());
        let places = links.map(|(index, link)| {
            let [a, b] = link.ends.map(|end| self.points[end].position);
            let share = ((hand - a).dot(b - a) / a.distance_squared(b).max(1e-6)).clamp(0.0, 1.0);
            (a.lerp(b, share), index, share)
        });
        places.reduce(|a, b| if b.0.distance_squared(hand) < a.0.distance_squared(hand) { b } else { a })
    }

    pub(crate) fn hold(&mut self, holder: Id, hand: Vec2, link: usize, share: f32) {
        self.holders.push(holder);
        self.hanging.push(Hanging { particle: Particle::at(hand), link, share });
    }

    /// The holder with that index, to set before a step and to read after it.
    pub(crate) fn holder_mut(&mut self, index: usize) -> &mut Particle {
        &mut self.hanging[index].particle
    }

    /// Moves a holder that many pixels toward the rope's later points, as far as the links go.
    pub(crate) fn climb(&mut self, holder: Id, distance: f32) {
        let Some(index) = self.holders.iter().position(|&id| id == holder).filter(|_| distance.is_finite()) else {
            return;
        };
        let (links, hanging) = (&self.structure.links, &mut self.hanging[index]);
        let mut along = hanging.share * links[hanging.link].length + distance;
        while along < 0.0 && hanging.link > 0 && links[hanging.link - 1].ends[1] == links[hanging.link].ends[0] {
            hanging.link -= 1;
            along += links[hanging.link].length;
        }
        while along > links[hanging.link].length
            && links.get(hanging.link + 1).is_some_and(|next| next.ends[0] == links[hanging.link].ends[1])
        {
            along -= links[hanging.link].length;
            hanging.link += 1;
        }
        hanging.share = (along / links[hanging.link].length.max(1e-6)).clamp(0.0, 1.0);
    }
}
