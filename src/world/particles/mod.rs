//! Emitters. Their particles are not objects: they are 32 bytes each in one list, and touch nothing.

mod settings;
mod style;

use std::sync::Arc;

use glam::{Vec2, vec2};

pub use settings::Particles;
use style::Style;

use super::{Behavior, Body, Content, GameObject2D, Id, World};
use crate::assets::Settings;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::geometry::Rect;
use crate::collide::TileGrid;
use crate::time::Tick;

/// A bounce keeps this much of the speed along the surface, so that particles come to rest.
const SLIP: f32 = 0.8;
/// An emitter's origin is moved up to it when it has gone further than this, in pixels.
const FARTHEST_FROM_ORIGIN: f32 = 1024.0;

#[derive(Clone, Copy)]
pub(crate) struct Particle {
    /// From its emitter's origin.
    pub position: Vec2,
    pub velocity: Vec2,
    /// From 0 at its birth to 1 at its death.
    pub age: f32,
    /// How much it ages in a second.
    pub ageing: f32,
    /// In radians a second.
    pub spin: f32,
    pub size: f32,
}

#[derive(Clone)]
pub(crate) struct Emitter {
    pub particles: Vec<Particle>,
    /// `None` until it has been stepped, and while its settings are wrong.
    pub style: Option<Arc<Style>>,
    /// A whole pixel near the emitter. Far out in the world, a position would be too coarse for a slow particle.
    pub origin: Vec2,
    /// The number and the length of the last step in which it ran.
    step: u64,
    seconds: f32,
    pub(super) emission: f32,
    settings: Settings<Particles>,
    /// The settings and the revision of the assets that the style was made from.
    styled: Option<(Arc<Particles>, u64)>,
    /// Its own, so that effects do not change the course of a game.
    random: fastrand::Rng,
    elapsed: f64,
    /// The part of a particle that the rate has earned, and the whole ones that bursts have.
    owed: f64,
    asked: u32,
    has_started: bool,
}

digest_fields!(Particle: position, velocity, age, ageing, spin, size);

impl Digest for Emitter {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.particles, self.origin, self.emission));
        hasher.add(&(self.random.get_seed(), self.elapsed, self.owed));
        hasher.add(&(self.asked, self.has_started));
    }
}

/// An emitter's place in one step.
#[derive(Clone, Copy)]
struct Source {
    position: Vec2,
    /// How far it came in the step.
    motion: Vec2,
    /// −1 along an axis that is flipped, and otherwise 1.
    mirror: Vec2,
    rotation: f32,
}

/// The exact effect of a steady force and linear drag over some time.
#[derive(Clone, Copy)]
struct Drift {
    seconds: f32,
    decay: f32,
    /// The distance for each unit of velocity.
    coast: f32,
    gain: Vec2,
    fall: Vec2,
}

impl Drift {
    fn new(settings: &Particles, seconds: f32) -> Self {
        let (drag, time) = (f64::from(settings.drag), f64::from(seconds));
        let coast = if drag > 1e-4 { -(-drag * time).exp_m1() / drag } else { time };
        let fall = if drag > 1e-4 { (time - coast) / drag } else { time * time / 2.0 };
        let (pull, decay) = (settings.pull(), (-drag * time).exp() as f32);
        Self { seconds, decay, coast: coast as f32, gain: pull * coast as f32, fall: pull * fall as f32 }
    }

    /// Gives whether it still lives.
    #[inline]
    fn carry(&self, particle: &mut Particle) -> bool {
        particle.position += particle.velocity * self.coast + self.fall;
        particle.velocity = particle.velocity * self.decay + self.gain;
        particle.age += particle.ageing * self.seconds;
        particle.age < 1.0
    }
}

impl GameObject2D {
    /// An object that gives off particles: those given, or those of a [settings file](World::settings).
    ///
    /// They stay behind in the world as it moves, and are drawn at its z-index, with its tint.
    pub fn emitter(particles: impl Into<Settings<Particles>>) -> Self {
        Self::empty().showing(Content::Particles(Box::new(Emitter {
            particles: Vec::new(),
            style: None,
            origin: Vec2::ZERO,
            step: 0,
            seconds: 0.0,
            emission: 1.0,
            settings: particles.into(),
            styled: None,
            random: fastrand::Rng::with_seed(0),
            elapsed: 0.0,
            // So that rounding does not put off a particle that is due at the very end of a step.
            owed: 1e-6,
            asked: 0,
            has_started: false,
        })))
    }

    /// Has an emitter give off that many more particles, at the end of this step or else of the next.
    pub fn burst(&mut self, count: u32) {
        if let Some(emitter) = self.emitter_mut() {
            emitter.asked = emitter.asked.saturating_add(count);
        }
    }

    /// Where each of an emitter's particles is, the oldest first.
    pub fn particles(&self) -> impl ExactSizeIterator<Item = Vec2> {
        let (origin, particles) = self.emitter_ref().map_or((Vec2::ZERO, &[][..]), |it| (it.origin, &it.particles));
        particles.iter().map(move |particle| origin + particle.position)
    }

    pub(super) fn emitter_ref(&self) -> Option<&Emitter> {
        if let Content::Particles(emitter) = &self.figure()?.content { Some(emitter) } else { None }
    }

    pub(super) fn emitter_mut(&mut self) -> Option<&mut Emitter> {
        let content = &mut self.extras.as_mut()?.figure.as_mut()?.content;
        if let Content::Particles(emitter) = content { Some(emitter) } else { None }
    }
}

/// The behaviour that every emitter is spawned with.
#[derive(Clone, Default)]
pub(super) struct Emitting {
    /// Room for the grids that particles may meet.
    grids: Vec<(Vec2, TileGrid)>,
}

impl Behavior for Emitting {
    fn on_attach(&mut self, me: Id, world: &mut World) {
        let seed = world.random.get_seed() ^ world.ticks.rotate_left(40) ^ me.serial().rotate_left(20);
        if let Some(emitter) = world[me].emitter_mut() {
            emitter.random.seed(seed);
        }
    }

    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        let Some(settings) = restyle(me, world) else { return };
        let (step, position) = (world.ticks, world[me].position);
        let Some(origin) = world[me].emitter_mut().map(|emitter| emitter.keep_origin_near(position)) else { return };
        if settings.bounce.is_some() {
            self.find_grids(me, world, &settings, tick.seconds());
        }
        let object = &mut world[me];
        let source = Source {
            position: position - origin,
            motion: object.motion(),
            mirror: object.signed_scale().signum(),
            rotation: object.rotation,
        };
        let Some(emitter) = object.emitter_mut() else { return };
        emitter.step = step;
        emitter.seconds = tick.seconds();
        let (drift, grids) = (Drift::new(&settings, emitter.seconds), &self.grids);
        match settings.bounce {
            None => emitter.particles.retain_mut(|particle| drift.carry(particle)),
            Some(share) => emitter.particles.retain_mut(|particle| carry_among(grids, particle, drift, share)),
        }
        emitter.give_birth(&settings, tick.duration().as_secs_f64(), source, grids);
        self.grids.clear();

        let is_spent = if settings.rate > 0.0 { emitter.is_past(&settings) } else { settings.burst > 0 };
        if is_spent && emitter.particles.is_empty() {
            world.despawn(me);
        }
    }

    fn is_late(&self) -> bool {
        true
    }

    fn priority(&self) -> i32 {
        i32::MAX
    }
}

impl Emitting {
    fn find_grids(&mut self, me: Id, world: &World, settings: &Particles, seconds: f32) {
        let Some(Emitter { origin, particles, .. }) = world[me].emitter_ref() else { return };
        let (at, is_on_screen) = (world[me].position - *origin, world[me].fixed_to_screen);
        let birth =
            settings.area.iter().sum::<f32>().abs() + (settings.speed[0].abs() + settings.speed[1].abs()) * seconds;
        let (min, max) = particles.iter().fold((at - birth, at + birth), |(min, max), particle| {
            let reach = particle.velocity.abs() * seconds;
            (min.min(particle.position - reach), max.max(particle.position + reach))
        });
        let area = Rect::between(min, max).grown(1.0 + settings.pull().length() * seconds * seconds);
        let solids =
            world.physics.solids.iter().filter_map(|&id| world.get(id)).filter(|it| it.can_collide_in(is_on_screen));
        let grids = solids.filter_map(|it| Some((it.position - *origin, it.body().and_then(Body::grid)?)));
        let near = grids.filter(|(at, grid)| !grid.is_blank() && grid.bounds().moved(*at).overlaps(&area));
        self.grids.extend(near.map(|(at, grid)| (at, grid.clone())));
    }
}

/// Makes the style again if its settings or its art have changed, and gives the settings if they can be used.
fn restyle(me: Id, world: &mut World) -> Option<Arc<Particles>> {
    let emitter = world[me].emitter_ref()?;
    let settings = emitter.settings.get();
    let revision_of = |world: &World| if settings.sheet.is_empty() { 0 } else { world.assets.revision() };
    let revision = revision_of(world);
    if emitter.styled.as_ref().is_none_or(|(old, then)| !Arc::ptr_eq(old, &settings) || *then != revision) {
        let style = world.reporting(Style::new(&settings, &world.assets));
        // Making the style may have loaded its sheet.
        let revision = revision_of(world);
        let emitter = world[me].emitter_mut()?;
        (emitter.style, emitter.styled) = (style.map(Arc::new), Some((settings.clone(), revision)));
    }
    world[me].emitter_ref()?.style.is_some().then_some(settings)
}

#[inline]
fn carry_among(grids: &[(Vec2, TileGrid)], particle: &mut Particle, drift: Drift, share: f32) -> bool {
    let from = particle.position;
    let is_alive = drift.carry(particle);
    for (origin, grid) in grids {
        if let Some((point, normal)) = grid.stops_point(from - *origin, particle.position - *origin) {
            let into = normal * particle.velocity.dot(normal).min(0.0);
            (particle.position, particle.velocity) =
                (point + *origin, (particle.velocity - into) * SLIP - into * share);
        }
    }
    is_alive
}

impl Emitter {
    /// For how long its particles moved in the world's last step: not at all, if it stood still in that.
    pub fn seconds_moved(&self, world_ticks: u64) -> f32 {
        if self.step == world_ticks { self.seconds } else { 0.0 }
    }

    /// Gives the origin.
    fn keep_origin_near(&mut self, position: Vec2) -> Vec2 {
        if position.is_finite() && (position - self.origin).abs().max_element() > FARTHEST_FROM_ORIGIN {
            let shift = position.round() - self.origin;
            self.origin = position.round();
            for particle in &mut self.particles {
                particle.position -= shift;
            }
        }
        self.origin
    }

    fn is_past(&self, settings: &Particles) -> bool {
        settings.duration > 0.0 && self.elapsed >= f64::from(settings.duration)
    }

    /// Each is born at its own moment of the step and where the emitter was then, so a fast trail has no clumps.
    fn give_birth(&mut self, settings: &Particles, seconds: f64, source: Source, grids: &[(Vec2, TileGrid)]) {
        let rate = f64::from(settings.rate * self.emission.max(0.0));
        let left = if settings.duration > 0.0 { f64::from(settings.duration) - self.elapsed } else { seconds };
        let earned = self.owed + rate * left.clamp(0.0, seconds);
        let first = if std::mem::replace(&mut self.has_started, true) { 0 } else { settings.burst };
        let (owed, bursting) = (self.owed, std::mem::take(&mut self.asked).saturating_add(first));
        let of_rate = (1..=earned as u32).map(|number| (seconds - (f64::from(number) - owed) / rate) as f32);
        let room = (settings.limit as usize).saturating_sub(self.particles.len());
        (self.owed, self.elapsed) = (earned.fract(), self.elapsed + seconds);

        let Source { position, motion, mirror, rotation } = source;
        for age in of_rate.chain((0..bursting).map(|_| 0.0)).take(room) {
            let mut pick = |[least, most]: [f32; 2]| least + (most - least) * self.random.f32();
            let turned = |way: Vec2| Vec2::from_angle(rotation).rotate(way * mirror);
            let place = vec2(pick([-0.5, 0.5]), pick([-0.5, 0.5])) * Vec2::from(settings.area);
            let heading = Vec2::from_angle((settings.direction + pick([-0.5, 0.5]) * settings.spread).to_radians());
            let mut particle = Particle {
                position: position + turned(place) - if age > 0.0 { motion * age / self.seconds } else { Vec2::ZERO },
                velocity: turned(heading) * pick(settings.speed),
                age: 0.0,
                ageing: pick(settings.lifetime).max(1e-6).recip(),
                spin: pick(settings.spin).to_radians(),
                size: pick(settings.size),
            };
            if carry_among(grids, &mut particle, Drift::new(settings, age.max(0.0)), settings.bounce.unwrap_or(0.0)) {
                self.particles.push(particle);
            }
        }
    }
}
