//! What an emitter gives off.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::color::Color;
use crate::import::Tunable;

const MAX_PARTICLES: u32 = 1_000_000;

/// A kind of particles, for [`GameObject2D::emitter`](crate::GameObject2D::emitter): built here, or read from a JSON
/// file with the same names by [`World::settings`](crate::World::settings).
///
/// Each particle takes a random value from each pair. Angles are in degrees, clockwise from the right.
///
/// ```
/// # use kineo::prelude::*;
/// let sparks = Particles::new().with_burst(30).with_speed(40.0, 90.0).with_colors([Color::WHITE, Color::rgba(255, 80, 0, 0)]);
/// World::new(320, 180).spawn(GameObject2D::emitter(sparks).at(160.0, 90.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Particles {
    pub(super) burst: u32,
    pub(super) rate: f32,
    pub(super) duration: f32,
    pub(super) limit: u32,
    #[serde(deserialize_with = "pair")]
    pub(super) lifetime: [f32; 2],
    #[serde(deserialize_with = "pair")]
    pub(super) area: [f32; 2],
    pub(super) direction: f32,
    pub(super) spread: f32,
    #[serde(deserialize_with = "pair")]
    pub(super) speed: [f32; 2],
    pub(super) gravity: [f32; 2],
    pub(super) drag: f32,
    #[serde(deserialize_with = "pair")]
    pub(super) spin: [f32; 2],
    pub(super) bounce: Option<f32>,
    pub(super) sheet: String,
    pub(super) animation: String,
    #[serde(deserialize_with = "pair")]
    pub(super) size: [f32; 2],
    #[serde(deserialize_with = "list")]
    pub(super) scales: Vec<f32>,
    #[serde(serialize_with = "as_text", deserialize_with = "colors")]
    pub(super) colors: Vec<Color>,
}

/// Reads a list, or a single value without brackets.
fn list<'de, D: Deserializer<'de>, T: serde::de::DeserializeOwned>(from: D) -> Result<Vec<T>, D::Error> {
    let value = serde_json::Value::deserialize(from)?;
    serde_json::from_value(if value.is_array() { value } else { vec![value].into() }).map_err(D::Error::custom)
}

fn pair<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 2], D::Error> {
    match list(from)?[..] {
        [only] => Ok([only; 2]),
        [first, second] => Ok([first, second]),
        _ => Err(D::Error::custom("expected one number or two")),
    }
}

fn colors<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Color>, D::Error> {
    let colors = list::<D, String>(from)?.iter().map(|text| Color::parse(text)).collect::<Option<_>>();
    colors.ok_or_else(|| D::Error::custom("expected colours as #rrggbb or #rrggbbaa"))
}

fn as_text<S: Serializer>(colors: &[Color], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(colors.iter().map(Color::to_string))
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            burst: 0,
            rate: 0.0,
            duration: 0.0,
            limit: 200_000,
            lifetime: [1.0; 2],
            area: [0.0; 2],
            direction: -90.0,
            spread: 360.0,
            speed: [30.0; 2],
            gravity: [0.0; 2],
            drag: 0.0,
            spin: [0.0; 2],
            bounce: None,
            sheet: String::new(),
            animation: String::new(),
            size: [1.0; 2],
            scales: vec![1.0],
            colors: vec![Color::WHITE],
        }
    }
}

impl Tunable for Particles {
    fn check(&self) -> Result<(), String> {
        let pairs = [self.area, self.speed, self.gravity, self.spin].into_iter().flatten();
        let unsigned = [self.rate, self.duration, self.drag, self.bounce.unwrap_or(0.0)].into_iter();
        let unsigned = unsigned.chain(self.lifetime).chain(self.size).chain(self.scales.iter().copied());
        if !pairs.chain([self.direction, self.spread]).chain(unsigned.clone()).all(|value| value.abs() <= 1e6) {
            Err("it must be a number, and no further from 0 than 1,000,000".into())
        } else if unsigned.into_iter().any(|value| value < 0.0) {
            Err("it must not be negative".into())
        } else if self.burst.max(self.limit) > MAX_PARTICLES {
            Err("an emitter has at most 1,000,000 particles".into())
        } else if self.scales.is_empty() || self.colors.is_empty() {
            Err("it needs at least one entry".into())
        } else {
            Ok(())
        }
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident $name:ident($($argument:ident: $type:ty),*) = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $method(self, $($argument: $type),*) -> Self {
            Self { $name: $value, ..self }
        }
    )*};
}

impl Particles {
    /// White pixels that fly every way at 30 pixels a second, for a second. Give it a burst or a rate.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Gives off that many particles at the start. With no rate, the emitter is despawned once they are gone.
        with_burst burst(count: u32) = count;
        /// Gives off that many particles a second, times the emitter's attribute `emission`.
        with_rate rate(per_second: f32) = per_second;
        /// The rate lasts that long, and the emitter is despawned after its last particle. With 0, it lasts for ever.
        with_duration duration(seconds: f32) = seconds;
        /// No more particles are born while that many are alive. The default is 200,000.
        with_limit limit(count: u32) = count;
        /// How long each particle lives, in seconds.
        with_lifetime lifetime(least: f32, most: f32) = [least, most];
        /// Particles are born anywhere in a box of that size about the emitter.
        with_area area(width: f32, height: f32) = [width, height];
        /// The direction that particles fly in; by default, up. It turns and flips with the emitter.
        with_direction_degrees direction(degrees: f32) = degrees;
        /// The width of the fan about that direction.
        with_spread_degrees spread(degrees: f32) = degrees;
        /// A particle's speed at birth, in pixels a second.
        with_speed speed(least: f32, most: f32) = [least, most];
        /// A steady force, such as weight or wind, in pixels a second squared.
        with_gravity gravity(x: f32, y: f32) = [x, y];
        /// Slows each particle by this times its speed, each second.
        with_drag drag(share: f32) = share;
        /// How fast each particle turns, in degrees a second.
        with_spin_degrees spin(least: f32, most: f32) = [least, most];
        /// Particles bounce off solid tiles, keeping that share of their speed.
        with_bounce bounce(share: f32) = Some(share);
        /// Particles show the sheet of that name in `sprites/`, and not squares.
        with_sheet sheet(name: &str) = name.into();
        /// Chooses an animation of that sheet. One that loops runs at its own pace, and any other is fitted to the lifetime.
        with_animation animation(name: &str) = name.into();
        /// The side of a square in pixels, or the scale of a sprite.
        with_size size(least: f32, most: f32) = [least, most];
        /// Factors on the size, spread evenly over the lifetime.
        with_scales scales(factors: impl Into<Vec<f32>>) = factors.into();
        /// Tints, spread evenly over the lifetime.
        with_colors colors(tints: impl Into<Vec<Color>>) = tints.into();
    }
}
