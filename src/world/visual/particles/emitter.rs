//! An emitter: its particles, how it gives off new ones, and how they are drawn.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::art::checked_art;
use super::particle::{Integrator, Particle};
use super::settings::Particles;
use super::style::Style;
use crate::assets::{Assets, Settings};
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::Log;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::collide::TileGrid;
use crate::time::Tick;
use crate::world::visual::canvas::{Canvas, Drawable, Placement, WorldPose};

/// An emitter's origin is moved to it once it is further away than this, in pixels.
const MAX_DISTANCE_FROM_ORIGIN: f32 = 1024.0;

#[derive(Clone)]
pub(crate) struct Emitter {
    /// Multiplies the rate. This is the attribute `emission`.
    pub emission: f32,
    particles: Vec<Particle>,
    /// A whole pixel near the emitter. Far out in the world, a position would be too coarse for a slow particle.
    origin: Vec2,
    settings: Settings<Particles>,
    /// `None` until it has been stepped, and while its settings are wrong.
    style: Option<Arc<Style>>,
    /// The settings and the revision of the assets that the style was made from.
    style_source: Option<(Arc<Particles>, u64)>,
    /// The number and the length of the last step in which it ran.
    last_step: u64,
    step_seconds: f32,
    /// It has its own generator, so that effects do not change the course of a game.
    random: fastrand::Rng,
    elapsed: f64,
    /// The fraction of a particle that the rate has left over for the next step.
    fraction_due: f64,
    /// The particles that bursts have asked for since the last step.
    burst_due: u32,
    has_started: bool,
}

impl Digest for Emitter {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.particles, self.origin, self.emission));
        hasher.add(&(self.random.get_seed(), self.elapsed, self.fraction_due));
        hasher.add(&(self.burst_due, self.has_started));
    }
}

/// Where an emitter's object is in one step.
#[derive(Clone, Copy)]
pub(crate) struct EmitterMotion {
    pub position: Vec2,
    /// How far it came in the step.
    pub distance: Vec2,
    /// −1 along an axis that is flipped, and otherwise 1.
    pub mirror: Vec2,
    pub rotation: f32,
}

impl Emitter {
    pub fn new(settings: Settings<Particles>) -> Self {
        Self {
            emission: 1.0,
            particles: Vec::new(),
            origin: Vec2::ZERO,
            settings,
            style: None,
            style_source: None,
            last_step: 0,
            step_seconds: 0.0,
            random: fastrand::Rng::with_seed(0),
            elapsed: 0.0,
            // A small head start, so that rounding does not delay a particle that is due at the very end of a step.
            fraction_due: 1e-6,
            burst_due: 0,
            has_started: false,
        }
    }

    pub fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    pub fn burst(&mut self, count: u32) {
        self.burst_due = self.burst_due.saturating_add(count);
    }

    pub fn particle_count(&self) -> usize {
        self.particles.len()
    }

    /// Where a particle is in the world.
    pub fn particle_position(&self, index: usize) -> Vec2 {
        self.origin + self.particles[index].position
    }

    /// The current settings, unless they cannot be used. If they or their art have changed, the style is made again.
    pub fn checked_settings(&mut self, assets: &Assets, log: &Log) -> Option<Arc<Particles>> {
        let settings = self.settings.get();
        let art_revision = || if settings.sheet.is_empty() { 0 } else { assets.revision() };
        let is_current = |(old, revision): &(_, u64)| Arc::ptr_eq(old, &settings) && *revision == art_revision();
        if !self.style_source.as_ref().is_some_and(is_current) {
            let report = |problem| log.add(problem);
            let art = checked_art(&self.settings, &settings, |name| assets.sheet(name), report);
            self.style = art.map(|art| Arc::new(Style::new(&settings, art.sprite)));
            // Making the style may have loaded its sheet, which changes the revision.
            self.style_source = Some((settings.clone(), art_revision()));
        }
        self.style.is_some().then_some(settings)
    }

    /// Moves its origin if that is too far from `position`, and returns the origin.
    pub fn keep_origin_near(&mut self, position: Vec2) -> Vec2 {
        if position.is_finite() && (position - self.origin).abs().max_element() > MAX_DISTANCE_FROM_ORIGIN {
            let shift = position.round() - self.origin;
            self.origin = position.round();
            for particle in &mut self.particles {
                particle.position -= shift;
            }
        }
        self.origin
    }

    /// The area that its particles can reach in a step, counted from its origin, if they bounce.
    pub fn bounce_area(&self, settings: &Particles, position: Vec2, seconds: f32) -> Option<Rect> {
        settings.bounce?;
        let position = position - self.origin;
        let fastest = settings.speed[0].abs() + settings.speed[1].abs();
        let birth_radius = settings.area.iter().sum::<f32>().abs() + fastest * seconds;
        let mut min = position - birth_radius;
        let mut max = position + birth_radius;
        for particle in &self.particles {
            let reach = particle.velocity.abs() * seconds;
            min = min.min(particle.position - reach);
            max = max.max(particle.position + reach);
        }
        Some(Rect::between(min, max).grown(1.0 + Vec2::from(settings.gravity).length() * seconds * seconds))
    }

    /// Runs the world's step of that number. The positions of the grids count from its origin.
    pub fn step(
        &mut self,
        settings: &Particles,
        number: u64,
        tick: &Tick,
        motion: EmitterMotion,
        grids: &[(Vec2, TileGrid)],
    ) {
        self.last_step = number;
        self.step_seconds = tick.seconds();
        let integrator = Integrator::new(settings, self.step_seconds);
        if grids.is_empty() {
            self.particles.retain_mut(|particle| integrator.advance(particle));
        } else {
            self.particles.retain_mut(|particle| integrator.advance_among(grids, particle));
        }
        self.emit(settings, tick.duration().as_secs_f64(), motion, grids);
    }

    /// Whether it has given off all that it will, and the last particle has died.
    pub fn is_finished(&self, settings: &Particles) -> bool {
        let has_run_out = settings.duration > 0.0 && self.elapsed >= f64::from(settings.duration);
        self.particles.is_empty() && if settings.rate > 0.0 { has_run_out } else { settings.burst > 0 }
    }

    /// Each particle is born at its own moment of the step and where the emitter was then, so a fast trail has no clumps.
    fn emit(&mut self, settings: &Particles, seconds: f64, motion: EmitterMotion, grids: &[(Vec2, TileGrid)]) {
        let rate = f64::from(settings.rate * self.emission.max(0.0));
        let time_left = if settings.duration > 0.0 { f64::from(settings.duration) - self.elapsed } else { seconds };
        let head_start = self.fraction_due;
        let due = head_start + rate * time_left.clamp(0.0, seconds);
        let first_burst = if self.has_started { 0 } else { settings.burst };
        let burst = std::mem::take(&mut self.burst_due).saturating_add(first_burst);
        self.has_started = true;
        self.fraction_due = due.fract();
        self.elapsed += seconds;

        let ages = (1..=due as u32).map(|number| (seconds - (f64::from(number) - head_start) / rate) as f32);
        let free_places = (settings.limit as usize).saturating_sub(self.particles.len());
        let position = motion.position - self.origin;
        let turned = |direction: Vec2| math::from_angle(motion.rotation).rotate(direction * motion.mirror);
        for age in ages.chain((0..burst).map(|_| 0.0)).take(free_places) {
            let mut pick = |[least, most]: [f32; 2]| least + (most - least) * self.random.f32();
            let offset = vec2(pick([-0.5, 0.5]), pick([-0.5, 0.5])) * Vec2::from(settings.area);
            let heading = math::from_angle((settings.direction + pick([-0.5, 0.5]) * settings.spread).to_radians());
            let moved_since_birth = if age > 0.0 { motion.distance * age / self.step_seconds } else { Vec2::ZERO };
            let mut particle = Particle {
                position: position + turned(offset) - moved_since_birth,
                velocity: turned(heading) * pick(settings.speed),
                age: 0.0,
                ageing: pick(settings.lifetime).max(1e-6).recip(),
                spin: pick(settings.spin).to_radians(),
                size: pick(settings.size),
            };
            if Integrator::new(settings, age.max(0.0)).advance_among(grids, &mut particle) {
                self.particles.push(particle);
            }
        }
    }
}

impl Drawable for Emitter {
    fn bounds(&self) -> Rect {
        Rect::default()
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let Some(style) = self.style.as_deref() else { return };
        let moment = canvas.moment();
        // An emitter that did not run in the last step, as in a pause, is drawn standing still.
        let seconds_back = if self.last_step == moment.ticks { self.step_seconds * (1.0 - moment.blend) } else { 0.0 };
        for particle in &self.particles {
            let (tint, scale) = style.tint_and_size(particle);
            let seconds_alive = particle.age / particle.ageing;
            let offset = particle.position - particle.velocity * seconds_back.min(seconds_alive);
            let rotation = particle.spin * (seconds_alive - seconds_back);
            canvas
                .draw_in_world(style.image(particle), WorldPose { origin: self.origin, offset, scale, rotation, tint });
        }
    }

    fn placement(&self) -> Placement {
        Placement::InWorld
    }

    fn heap_size(&self) -> usize {
        size_of_val(self.particles.as_slice())
    }
}
