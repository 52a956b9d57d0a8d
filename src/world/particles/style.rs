//! How particles look at each age, worked out once.

use super::{Particle, Particles};
use crate::assets::Assets;
use crate::base::color::Color;
use crate::base::error::{Diagnostic, Result};
use crate::import::Tunable;
use crate::model::sprite::{CSprite, Look};

/// A life is cut into this many stretches, each with one tint and one scale.
const STAGES: usize = 128;

pub(crate) struct Style {
    stages: [(Color, f32); STAGES],
    sprite: Option<CSprite>,
    /// When each frame ends, as a share of the cycle.
    ends: Vec<f32>,
    /// Cycles a second, or 0 for one in a life.
    pace: f32,
}

/// The value `along` the way through a list, from 0 to 1.
fn between<T: Copy>(values: &[T], along: f32, number: impl Fn(T) -> f32) -> f32 {
    let place = along * (values.len() - 1) as f32;
    let [from, to] = [0, 1].map(|next| number(values[(place as usize + next).min(values.len() - 1)]));
    from + (to - from) * place.fract()
}

impl Style {
    pub(super) fn new(settings: &Particles, assets: &Assets) -> Result<Self> {
        let wrong = |cause| Diagnostic::error(format!("one of an emitter's settings is wrong: {cause}"));
        settings.check().map_err(wrong)?;
        let stages = std::array::from_fn(|stage| {
            let along = stage as f32 / (STAGES - 1) as f32;
            let channel = |of: fn(Color) -> u8| between(&settings.colors, along, |it| of(it).into()).round() as u8;
            let tint = Color::rgba(channel(|it| it.r), channel(|it| it.g), channel(|it| it.b), channel(|it| it.a));
            (tint, between(&settings.scales, along, |scale| scale))
        });
        if settings.sheet.is_empty() && !settings.animation.is_empty() {
            return Err(wrong(format!("the animation `{}` needs a `sheet`", settings.animation)).into());
        }
        if settings.sheet.is_empty() {
            return Ok(Self { stages, sprite: None, ends: Vec::new(), pace: 0.0 });
        }
        let sheet = assets.sheet(&settings.sheet)?;
        let sprite =
            if settings.animation.is_empty() { Ok((&sheet).into()) } else { sheet.animation(&settings.animation) };
        let sprite = sprite.map_err(|error| {
            let problem = Diagnostic::error(format!("there is no animation `{}` for particles", settings.animation));
            problem
                .in_file(sheet.path())
                .with_help(error.diagnostics().iter().find_map(|it| it.help()).unwrap_or_default())
        })?;
        let (mut ends, mut cycle) = (Vec::new(), 0.0);
        for frame in sprite.frames() {
            cycle += frame.duration().as_secs_f32();
            ends.push(cycle);
        }
        ends.iter_mut().for_each(|end| *end /= cycle);
        let pace = if sprite.repeat().is_none() { sprite.duration().as_secs_f32().recip() } else { 0.0 };
        Ok(Self { stages, sprite: Some(sprite), ends, pace })
    }

    /// Its tint and its size now.
    #[inline]
    pub fn shade(&self, particle: &Particle) -> (Color, f32) {
        let (tint, scale) = self.stages[((particle.age * STAGES as f32) as usize).min(STAGES - 1)];
        (tint, scale * particle.size)
    }

    /// `None` for a square.
    #[inline]
    pub fn look(&self, particle: &Particle) -> Option<&Look> {
        let frames = self.sprite.as_ref()?.frames();
        let cycles = if self.pace > 0.0 { particle.age / particle.ageing * self.pace } else { particle.age };
        let along = cycles - cycles as u32 as f32;
        Some(&frames.get(self.ends.partition_point(|&end| end <= along)).or(frames.last())?.look)
    }
}
