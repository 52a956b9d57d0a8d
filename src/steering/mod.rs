//! Steering for things that fly and swim. It uses only the public API, so a game can copy this folder and change it.

mod flocks;
mod steer;

use std::hash::Hasher;

use flocks::{Flocks, Member};
use steer::Rule;
pub use steer::{Steer, Target};

use crate::{Behavior, Id, Name, Rect, Tick, Vec2, World, math};

/// A wish for another velocity is acted on as if it were to be met in this many seconds.
const RESPONSE_TIME: f32 = 0.2;
/// How far the way ahead is searched for solids, in multiples of the distance in which the object can stop.
const LOOK_AHEAD: f32 = 2.0;
/// It tries to stay this many pixels clear of solids.
const CLEARANCE: f32 = 3.0;
/// The share of its acceleration that goes into avoiding a solid grows by this times the share of the way that is blocked.
const URGENCY: f32 = 2.5;

/// Flies an object by rules that combine: each [`Steer`] asks for a velocity, and their weighted wishes are added up.
///
/// It sets the object's velocity, turns it to [face](crate::GameObject2D::face) the way that it goes, and spares its body
/// the world's gravity. It is kept in the object's [data](crate::GameObject2D::data_mut), where a game can change it.
///
/// ```
/// # use kineo::{Steer, Steering, prelude::*};
/// let mut world = World::new(320, 180);
/// let moth = world.spawn(GameObject2D::empty());
/// world.attach(moth, Steering::new(60.0, 300.0).with(Steer::arrive(vec2(100.0, 40.0))));
/// (0..300).for_each(|_| world.step(&Tick::hz(60)));
/// assert_eq!(world[moth].position.round(), vec2(100.0, 40.0));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Steering {
    /// In pixels a second.
    pub max_speed: f32,
    /// In pixels a second squared.
    pub max_acceleration: f32,
    /// What it wants.
    pub rules: Vec<Steer>,
    /// Separation, alignment and cohesion look at the objects whose flock has the same name.
    pub flock: Name,
    /// Its place in the world's [`Flocks`].
    member: Option<Member>,
    /// What makes it wander in a way of its own.
    seed: f32,
}

impl Steering {
    /// Steering with no rules yet.
    pub fn new(max_speed: f32, max_acceleration: f32) -> Self {
        Self { max_speed, max_acceleration, ..Self::default() }
    }

    /// Adds to [`rules`](Self::rules).
    #[must_use]
    pub fn with(mut self, rule: Steer) -> Self {
        self.rules.push(rule);
        self
    }

    /// Sets [`flock`](Self::flock).
    #[must_use]
    pub fn in_flock(self, name: &str) -> Self {
        Self { flock: name.into(), ..self }
    }

    /// The radii of separation, alignment and cohesion, which are 0 where it has no such rule.
    fn radii(&self) -> [f32; 3] {
        let mut radii = [0.0_f32; 3];
        for steer in &self.rules {
            if let Rule::Flock(kind, radius) = steer.rule {
                radii[kind as usize] = radii[kind as usize].max(radius);
            }
        }
        radii
    }

    /// `flocking` has what its neighbours come to for separation, alignment and cohesion.
    fn acceleration(&self, me: Id, world: &World, flocking: [Option<Vec2>; 3]) -> Vec2 {
        let (position, velocity) = (world[me].position, world[me].velocity);
        let toward =
            |way: Vec2| way.try_normalize().map_or(Vec2::ZERO, |direction| direction * self.max_speed - velocity);
        let way_to = |target: Target| target.position(world).map(|place| place - position);
        let mut wish = Vec2::ZERO;
        let mut avoidance = None;
        for &Steer { rule, weight } in &self.rules {
            let change = match rule {
                Rule::Seek(target) => way_to(target).map(toward),
                Rule::Flee(target, radius) => {
                    way_to(target).filter(|way| way.length() < radius).map(|way| toward(-way.normalize_or(Vec2::Y)))
                }
                Rule::Arrive(target) => {
                    way_to(target).map(|way| way.normalize_or_zero() * self.arrival_speed(way.length()) - velocity)
                }
                Rule::Wander => Some(toward(self.wandering(velocity, world))),
                Rule::Flock(flocks::Kind::Alignment, _) => flocking[1].map(toward),
                // Separation and cohesion act as springs do, so that they come to a balance.
                Rule::Flock(kind, _) => flocking[kind as usize].map(|way| way.clamp_length_max(2.0) * self.max_speed),
                Rule::AvoidSolids => {
                    avoidance =
                        self.avoidance(me, world).map(|(direction, urgency)| (direction, (urgency * weight).min(1.0)));
                    None
                }
            };
            wish += change.unwrap_or_default() * weight;
        }
        let wanted = (wish / RESPONSE_TIME).clamp_length_max(self.max_acceleration);
        avoidance.map_or(wanted, |(direction, urgency)| wanted.lerp(direction * self.max_acceleration, urgency))
    }

    /// The speed from which it can still stop, gently, in that distance.
    fn arrival_speed(&self, distance: f32) -> f32 {
        self.max_speed.min((self.max_acceleration * distance).sqrt()).min(distance / (4.0 * RESPONSE_TIME))
    }

    /// Its heading, turned by an angle that drifts with time and so is the same at any tick rate.
    fn wandering(&self, velocity: Vec2, world: &World) -> Vec2 {
        let seconds = (world.time().as_secs_f64() % 3600.0) as f32;
        let turn = 0.4 * math::sin(seconds * 1.3 + self.seed) + 0.3 * math::sin(seconds * 2.9 + 7.0 * self.seed);
        velocity.try_normalize().unwrap_or_else(|| math::from_angle(self.seed)).rotate(Vec2::new(1.0, turn))
    }

    /// The direction in which to steer clear of a solid ahead, and how urgent that is, from 0 up.
    fn avoidance(&self, me: Id, world: &World) -> Option<(Vec2, f32)> {
        let object = &world[me];
        let heading = object.velocity.try_normalize()?;
        let rect = object.body().map(|body| body.rect()).unwrap_or_default().moved(object.position);
        // What a box that is larger by `margin` would meet at that velocity: the normal, times the share of the way that is blocked.
        let probe = |velocity: Vec2, margin: Vec2| {
            let reach = LOOK_AHEAD * velocity.length_squared() / (2.0 * self.max_acceleration) + CLEARANCE;
            let shape = Rect::between(rect.center().min(rect.min() - margin), rect.center().max(rect.max() + margin));
            let hit = world.cast(shape, velocity.try_normalize()? * reach, &["solid"])?;
            Some(hit.normal * (1.0 - hit.distance / reach))
        };
        let ahead = probe(object.velocity, Vec2::splat(CLEARANCE))?;
        // A wall that it flies along hides one ahead, so each axis is searched by itself.
        let of_axes = Vec2::AXES.map(|axis| probe(object.velocity * axis, axis * (CLEARANCE + 0.25) - 0.25));
        let away =
            of_axes.into_iter().flatten().filter(|it| it.dot(heading) < 0.0).reduce(|a, b| a + b).unwrap_or(ahead);
        let normal = away.try_normalize().filter(|normal| normal.dot(heading) < 0.0)?;
        let along = heading.reject_from_normalized(normal).normalize_or(normal.perp());
        Some(((normal * 3.0 + along).normalize(), URGENCY * away.length()))
    }
}

impl Behavior for Steering {
    /// From here on the object's data has the rules, and the behaviour keeps only its place in its flock.
    fn on_attach(&mut self, me: Id, world: &mut World) {
        self.seed = world.random(0.0..std::f32::consts::TAU);
        if let Some(object) = world.get_mut(me) {
            object.set_data(self.clone());
        }
        self.rules = Vec::new();
    }

    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        let Some(own) = world.get(me).and_then(|object| object.data::<Self>()) else { return };
        let radii = own.radii();
        if own.flock != self.flock {
            self.flock = own.flock.clone();
        }
        let flocking =
            if radii == [0.0; 3] { [None; 3] } else { Flocks::visit(world, me, &self.flock, radii, &mut self.member) };

        let Some(own) = world[me].data::<Self>().filter(|it| it.max_speed >= 0.0 && it.max_acceleration > 0.0) else {
            return;
        };
        let before = world[me].velocity;
        let change = own.acceleration(me, world, flocking) * tick.seconds().min(RESPONSE_TIME / 2.0);
        // What is thrown faster than it can fly slows down, and does not snap to its top speed.
        let limit = own.max_speed.max(before.length() - own.max_acceleration * tick.seconds());
        let velocity = Some((before + change).clamp_length_max(limit)).filter(|it| it.is_finite()).unwrap_or(before);
        let is_sideways = velocity.x.abs() > 0.1 * own.max_speed;

        let object = &mut world[me];
        object.velocity = velocity;
        object.face(if is_sideways { velocity.x } else { 0.0 });
        if let Some(body) = object.body_mut() {
            body.ignore_gravity();
        }
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        hasher.write_u64(self.seed.to_bits().into());
    }
}
