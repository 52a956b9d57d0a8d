//! What the reader of each format finds in a file, and how that becomes the mono or stereo samples of a clip.

use super::checks::{catching_panics, check_format};
use super::downmix::Downmix;
use crate::import::Outcome;
use crate::model::sound::{Decoder, Encoded, Format};

pub(super) struct Track {
    /// Frames a second.
    pub rate: u32,
    pub channels: usize,
    /// The speakers that the channels are for, as a WAV file's channel mask. With 0 they are the usual ones.
    pub speakers: u32,
    /// How many frames the encoder put before the sound.
    pub delay: usize,
    /// How many frames the sound has after those. Any more are the encoder's padding.
    pub frames: u64,
    /// It decodes to all the file's channels and frames.
    pub encoded: Box<dyn Encoded>,
}

impl Track {
    /// The format of its clip, if it is within the limits.
    pub fn checked_format(&self) -> Outcome<Format> {
        check_format(self.rate, self.channels, self.frames)?;
        Ok(Format { rate: self.rate, channels: self.channels.min(2), frames: self.frames as usize })
    }
}

impl Encoded for Track {
    fn decoder(&self) -> Outcome<Box<dyn Decoder>> {
        Ok(Box::new(TrackDecoder {
            decoder: catching_panics(|| self.encoded.decoder())?,
            samples_to_skip: self.delay * self.channels,
            downmix: (self.channels > 2).then(|| Downmix::new(self.channels, self.speakers)),
        }))
    }
}

struct TrackDecoder {
    decoder: Box<dyn Decoder>,
    samples_to_skip: usize,
    downmix: Option<Downmix>,
}

impl Decoder for TrackDecoder {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        let Some(mut samples) = catching_panics(|| self.decoder.next_samples())? else { return Ok(None) };
        if self.samples_to_skip > 0 {
            let skipped = self.samples_to_skip.min(samples.len());
            self.samples_to_skip -= skipped;
            samples = samples.split_off(skipped);
        }
        Ok(Some(match &self.downmix {
            Some(downmix) => downmix.to_stereo(&samples),
            None => samples,
        }))
    }
}
