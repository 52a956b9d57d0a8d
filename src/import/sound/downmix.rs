//! Mixes more than two channels down to stereo.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, vec2};

// These are bits of a WAV file's channel mask. A frame has its channels in the order of their bits.
const FRONT_LEFT: u32 = 0x1;
const FRONT_RIGHT: u32 = 0x2;
const SUBWOOFER: u32 = 0x8;
/// The back, the front beside the centre, the side, the top front and the top back.
const OTHER_LEFT: u32 = 0x10 | 0x40 | 0x200 | 0x1000 | 0x8000;
const OTHER_RIGHT: u32 = 0x20 | 0x80 | 0x400 | 0x4000 | 0x2_0000;

/// How much of each channel goes to the left and to the right.
pub(super) struct Downmix(Vec<Vec2>);

impl Downmix {
    /// `speakers` is a channel mask, or 0 for the speakers that FLAC and Vorbis have for that many channels.
    pub fn new(channels: usize, speakers: u32) -> Self {
        let mut speakers = match (speakers, channels) {
            (0, 4) => 0x33,
            (0, 5) => 0x37,
            (0, 7) => 0x70f,
            (0, 8) => 0x63f,
            (0, _) => u32::MAX,
            _ => speakers,
        };
        let mut gains = Vec::new();
        let mut total = Vec2::ONE;
        for _ in 0..channels {
            let lowest = speakers & speakers.wrapping_neg();
            speakers ^= lowest;
            gains.push(gain_of(lowest));
            total = total.max(gains.iter().sum());
        }
        // So that the sum cannot clip.
        gains.iter_mut().for_each(|gain| *gain /= total.max_element());
        Self(gains)
    }

    pub fn to_stereo(&self, samples: &[i16]) -> Vec<i16> {
        let mut stereo = Vec::with_capacity(samples.len() / self.0.len() * 2);
        for frame in samples.chunks_exact(self.0.len()) {
            let sum: Vec2 = frame.iter().zip(&self.0).map(|(&sample, &gain)| gain * f32::from(sample)).sum();
            stereo.extend_from_slice(&[sum.x as i16, sum.y as i16]);
        }
        stereo
    }
}

/// All but the front pair are 3 dB down, and the subwoofer is left out. A channel with no speaker is in the centre.
fn gain_of(speaker: u32) -> Vec2 {
    match speaker {
        FRONT_LEFT => Vec2::X,
        FRONT_RIGHT => Vec2::Y,
        SUBWOOFER => Vec2::ZERO,
        _ if speaker & OTHER_LEFT != 0 => vec2(FRAC_1_SQRT_2, 0.0),
        _ if speaker & OTHER_RIGHT != 0 => vec2(0.0, FRAC_1_SQRT_2),
        _ => Vec2::splat(FRAC_1_SQRT_2),
    }
}
