//! The engine's own sounds, which give its menus and dialogue a voice with no files.

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::Arc;

use super::clip::Clip;
use super::stream::{Format, Stream};
use crate::base::math;

const RATE: u32 = 44_100;
const LOUDNESS: f32 = 0.16;
/// A note swells for this many seconds, so that it does not click.
const ATTACK: f32 = 0.002;

/// Each sound's name, the seconds that each of its notes lasts, and their pitches in hertz.
const BLIPS: [(&str, f32, &[f32]); 5] = [
    ("kineo:move", 0.04, &[660.0]),
    ("kineo:accept", 0.055, &[660.0, 990.0]),
    ("kineo:back", 0.055, &[587.0, 440.0]),
    ("kineo:refuse", 0.07, &[175.0, 165.0]),
    ("kineo:letter", 0.025, &[440.0]),
];

/// The built-in sound of that name, if there is one.
pub(crate) fn blip(name: &str) -> Option<Clip> {
    let &(_, seconds, pitches) = BLIPS.iter().find(|(known, ..)| *known == name)?;
    let sample = move |pitch: f32, frame: u32| {
        let time = frame as f32 / RATE as f32;
        let phase = TAU * pitch * time;
        let envelope = (time / ATTACK).min(1.0) * (1.0 - time / seconds);
        ((math::sin(phase) + 0.25 * math::sin(3.0 * phase)) * envelope * LOUDNESS * f32::from(i16::MAX)) as i16
    };
    let note = |&pitch: &f32| (0..(seconds * RATE as f32) as u32).map(move |frame| sample(pitch, frame));
    let samples = Vec::from_iter(pitches.iter().flat_map(note));
    let format = Format { rate: RATE, channels: 1, frames: samples.len() };
    Some(Clip::kept(Stream::new(Path::new(name).into(), format, Arc::new(samples))))
}
