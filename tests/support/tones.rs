//! Sound files, made in memory.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::f32::consts::TAU;

/// A fifth of a second at 22,050 Hz: 600 Hz on the left, and 1,000 Hz on the right, at a quarter of full scale.
pub const OGG: &[u8] = include_bytes!("tones.ogg");
/// The same tones.
pub const MP3: &[u8] = include_bytes!("sounds/tagged.mp3");
/// The same tones.
pub const FLAC: &[u8] = include_bytes!("sounds/16-bit.flac");

/// The same tones for 25 s, which is long enough to be streamed, in µ-law.
pub fn long_tones() -> Vec<u8> {
    let short = include_bytes!("sounds/u-law.wav");
    wav(7, 2, 22_050, 8, &short[short.len() - 2 * 4410..].repeat(125))
}

/// A WAV file with any header. `tag` is 1 for whole numbers and 3 for floats.
pub fn wav(tag: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let (frame, length) = (channels * bits / 8, data.len() as u32);
    let shorts = |a: u16, b: u16| u32::from(a) | u32::from(b) << 16;
    let layout = [16, shorts(tag, channels), rate, rate * u32::from(frame), shorts(frame, bits)].map(u32::to_le_bytes);
    [b"RIFF", &(36 + length).to_le_bytes()[..], b"WAVEfmt ", &layout.concat(), b"data", &length.to_le_bytes(), data]
        .concat()
}

/// A mono WAV of a sine at half of full scale.
pub fn tone(hertz: u32, millis: u32) -> Vec<u8> {
    let sample = |index: u32| (16_384.0 * kineo::math::sin(TAU * (index * hertz % 32_000) as f32 / 32_000.0)) as i16;
    wav(1, 1, 32_000, 16, &Vec::from_iter((0..32 * millis).map(sample).flat_map(i16::to_le_bytes)))
}
