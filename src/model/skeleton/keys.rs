//! Keyframes, and the values between them.

use glam::Vec2;

use crate::base::math;

/// How a value goes from one key to the next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tween {
    /// It stays until the next key.
    Hold,
    /// 0 is linear. Down to −1 it starts slowly, up to 1 it ends slowly, and from there up to 2 it does both.
    Ease(f32),
    /// Cubic Bézier curves from 0, 0 to 1, 1. Each has four points, and shares its last with the next.
    Curve(Box<[Vec2]>),
}

impl Tween {
    /// How far the value has gone when that share of the time has passed.
    fn at(&self, time: f32) -> f32 {
        match *self {
            Self::Hold => 0.0,
            Self::Ease(0.0) => time,
            Self::Ease(amount @ ..0.0) => time + (time * time - time) * -amount,
            Self::Ease(amount @ ..=1.0) => time + (time * (2.0 - time) - time) * amount,
            Self::Ease(amount) => time + (0.5 - 0.5 * math::cos(time * std::f32::consts::PI) - time) * (amount - 1.0),
            Self::Curve(ref points) => {
                let mut curves = points.windows(4).step_by(3);
                curves.find(|curve| time <= curve[3].x).map_or(1.0, |curve| height_of(curve, time))
            }
        }
    }
}

/// The y of a cubic Bézier curve at an x, found by bisection.
fn height_of(curve: &[Vec2], x: f32) -> f32 {
    let point = |along: f32| {
        let rest = 1.0 - along;
        (curve[0] * rest + curve[1] * 3.0 * along) * rest * rest
            + (curve[2] * 3.0 * rest + curve[3] * along) * along * along
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..20 {
        let middle = (low + high) / 2.0;
        *(if point(middle).x < x { &mut low } else { &mut high }) = middle;
    }
    point(low).y
}

#[derive(Clone, Debug)]
pub(crate) struct Key<T> {
    /// When it is, in frames from the start of the animation.
    pub frame: f32,
    pub tween: Tween,
    pub value: T,
}

/// The keys of one value, in order of time.
#[derive(Clone, Debug)]
pub(crate) struct Track<T>(pub Vec<Key<T>>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// A moment of an animation, in frames.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub frame: f32,
    /// The animation's length, if it will start again. Its last keys then lead to its first ones.
    pub period: Option<f32>,
}

impl<T> Track<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys up to that frame, the latest first.
    pub(super) fn passed(&self, frame: f32) -> impl Iterator<Item = &Key<T>> {
        self.0[..self.0.partition_point(|key| key.frame <= frame)].iter().rev()
    }

    /// The value at a moment. `mix` is given the values before and after it, how far it is between them, and whether
    /// the second is that of the first key again.
    pub(super) fn at<V>(&self, moment: Moment, mix: impl FnOnce(&T, &T, f32, bool) -> V) -> Option<V> {
        let next = self.0.partition_point(|key| key.frame <= moment.frame);
        let key = &self.0[next.checked_sub(1)?];
        let (end, value) = match (self.0.get(next), moment.period) {
            (Some(later), _) => (later.frame, &later.value),
            (None, Some(period)) if period > key.frame => (period, &self.0[0].value),
            _ => return Some(mix(&key.value, &key.value, 0.0, false)),
        };
        Some(mix(&key.value, value, key.tween.at((moment.frame - key.frame) / (end - key.frame)), next == self.0.len()))
    }
}
