//! How particles look at each age, worked out once.

use super::particle::Particle;
use super::settings::Particles;
use crate::base::color::Color;
use crate::model::sprite::{CSprite, Look};

/// A lifetime is divided into this many stages, each with one tint and one scale.
const STAGES: usize = 128;

pub(super) struct Style {
    stages: [(Color, f32); STAGES],
    sprite: Option<CSprite>,
    /// When each frame ends, as a fraction of the animation's cycle.
    frame_ends: Vec<f32>,
    /// With 0, the animation plays once in a particle's lifetime.
    cycles_per_second: f32,
}

/// Interpolates in a list, whose first value is at 0 and whose last is at 1.
fn interpolate<T: Copy>(values: &[T], along: f32, number: impl Fn(T) -> f32) -> f32 {
    let place = along * (values.len() - 1) as f32;
    let [from, to] = [0, 1].map(|next| number(values[(place as usize + next).min(values.len() - 1)]));
    from + (to - from) * place.fract()
}

impl Style {
    /// The settings must have passed their check.
    pub fn new(settings: &Particles, sprite: Option<CSprite>) -> Self {
        let stages = std::array::from_fn(|stage| {
            let along = stage as f32 / (STAGES - 1) as f32;
            let channel = |of: fn(Color) -> u8| interpolate(&settings.colors, along, |it| of(it).into()).round() as u8;
            let tint = Color::rgba(channel(|it| it.r), channel(|it| it.g), channel(|it| it.b), channel(|it| it.a));
            (tint, interpolate(&settings.scales, along, |scale| scale))
        });
        let Some(sprite) = sprite else {
            return Self { stages, sprite: None, frame_ends: Vec::new(), cycles_per_second: 0.0 };
        };
        let mut frame_ends = Vec::new();
        let mut cycle = 0.0;
        for frame in sprite.frames() {
            cycle += frame.duration().as_secs_f32();
            frame_ends.push(cycle);
        }
        for end in &mut frame_ends {
            *end /= cycle;
        }
        let cycles_per_second = if sprite.repeat().is_none() { sprite.duration().as_secs_f32().recip() } else { 0.0 };
        Self { stages, sprite: Some(sprite), frame_ends, cycles_per_second }
    }

    #[inline]
    pub fn tint_and_size(&self, particle: &Particle) -> (Color, f32) {
        let (tint, scale) = self.stages[((particle.age * STAGES as f32) as usize).min(STAGES - 1)];
        (tint, scale * particle.size)
    }

    /// The frame that a particle shows, or `None` if it is a square.
    #[inline]
    pub fn image(&self, particle: &Particle) -> Option<&Look> {
        let frames = self.sprite.as_ref()?.frames();
        let cycles = if self.cycles_per_second > 0.0 {
            particle.age / particle.ageing * self.cycles_per_second
        } else {
            particle.age
        };
        let along = cycles - cycles as u32 as f32;
        Some(&frames.get(self.frame_ends.partition_point(|&end| end <= along)).or(frames.last())?.look)
    }
}
