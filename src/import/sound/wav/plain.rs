//! A WAV file's plain samples, which need only be narrowed to 16 bits. So a web page that has no others carries no decoder.

use crate::import::Outcome;
use crate::import::sound::bytes::Bytes;
use crate::import::sound::checks::unusable;
use crate::model::sound::{Decoder, Encoded};

const FRAMES_AT_ONCE: usize = 2048;

#[derive(Clone)]
pub(super) struct Plain {
    /// The samples that are yet to be read.
    data: Bytes,
    channels: usize,
    /// The bytes from one sample to the next.
    stride: usize,
    sample: Sample,
}

#[derive(Clone, Copy)]
enum Sample {
    Unsigned8,
    /// A signed number of that many bytes, from 2 to 4. If fewer bits are valid, they are the top ones.
    Signed(usize),
    Float32,
    Float64,
}

impl Plain {
    pub fn integers(data: Bytes, channels: usize, frame_bytes: usize, bits: usize) -> Outcome<Self> {
        let size = bits.div_ceil(8);
        let sample = match size {
            1 => Sample::Unsigned8,
            2..=4 => Sample::Signed(size),
            _ => return Err(unusable(format!("the WAV file's samples have {bits} bits, and not 8 to 32"))),
        };
        // ALSA's recorder follows each sample of 24 bits with a spare byte. Any other odd size of a frame is a mistake.
        let stride = if size == 3 && frame_bytes == 4 * channels { 4 } else { size };
        Ok(Self { data, channels, stride, sample })
    }

    pub fn floats(data: Bytes, channels: usize, bits: usize) -> Outcome<Self> {
        let sample = match bits {
            32 => Sample::Float32,
            64 => Sample::Float64,
            _ => return Err(unusable(format!("the WAV file's floats have {bits} bits, and not 32 or 64"))),
        };
        Ok(Self { data, channels, stride: bits / 8, sample })
    }

    /// Its length in frames, and itself.
    pub fn with_length(self) -> (usize, Box<dyn Encoded>) {
        (self.frames(), Box::new(self))
    }

    fn frames(&self) -> usize {
        self.data.len() / (self.channels * self.stride)
    }
}

impl Encoded for Plain {
    fn decoder(&self) -> Outcome<Box<dyn Decoder>> {
        Ok(Box::new(self.clone()))
    }
}

impl Decoder for Plain {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        let length = self.frames().min(FRAMES_AT_ONCE) * self.channels * self.stride;
        let narrow = |bytes: &[u8]| match self.sample {
            Sample::Unsigned8 => (i16::from(bytes[0]) - 128) << 8,
            Sample::Signed(size) => i16::from_le_bytes([bytes[size - 2], bytes[size - 1]]),
            Sample::Float32 => (bytes.try_into().map_or(0.0, f32::from_le_bytes) * 32_768.0) as i16,
            Sample::Float64 => (bytes.try_into().map_or(0.0, f64::from_le_bytes) * 32_768.0) as i16,
        };
        let samples = self.data[..length].chunks_exact(self.stride).map(narrow).collect();
        self.data = self.data.part(length..self.data.len());
        Ok((length > 0).then_some(samples))
    }
}
