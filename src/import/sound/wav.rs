//! WAV files of whole-number samples of 8 to 32 bits, or of 32-bit floats.

use std::io::{Chain, Cursor, Read};
use std::ops::Range;

use hound::{SampleFormat, WavReader};

use super::checks::{checked_format, unusable};
use crate::base::error::Diagnostic;
use crate::import::Outcome;
use crate::model::sound::{Encoded, Format};

/// It is even, so that it is a whole number of frames in stereo too.
const SAMPLES_AT_ONCE: usize = 2048;
/// A program that writes to a pipe cannot go back to fill in a length, and leaves one at least this large.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

type Bytes = Cursor<Vec<u8>>;

struct Wav {
    reader: WavReader<Chain<Bytes, Bytes>>,
    /// The samples that were read as the file was opened, until they are asked for.
    first: Option<Vec<i16>>,
}

pub(super) fn open(bytes: Vec<u8>) -> Outcome<(Format, Box<dyn Encoded>)> {
    let layout = &bytes[chunk(&bytes, "fmt ")?];
    let data = chunk(&bytes, "data")?;
    // The reader does not skip the padding after a chunk of odd length, so it is shown these two chunks alone.
    let length = |length: usize| (length as u32).to_le_bytes();
    let header = [b"RIFF\0\0\0\0WAVEfmt ", &length(layout.len())[..], layout, b"data", &length(data.len())].concat();
    let mut samples = Cursor::new(bytes);
    samples.set_position(data.start as u64);

    let reader = WavReader::new(Cursor::new(header).chain(samples)).map_err(failure)?;
    let spec = reader.spec();
    let format = checked_format(spec.sample_rate, spec.channels, reader.duration().into())?;
    let mut wav = Wav { reader, first: None };
    // Only reading a sample shows whether its size is one that can be read.
    wav.first = wav.next_samples()?;
    Ok((format, Box::new(wav)))
}

/// Where the content of the first chunk of that kind is.
fn chunk(bytes: &[u8], kind: &str) -> Outcome<Range<usize>> {
    let mut start = 12;
    while let Some(&[ref name @ .., a, b, c, d]) = bytes.get(start..).and_then(<[u8]>::first_chunk::<8>) {
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        let left = bytes.len() - start - 8;
        start += 8;
        match (name == kind.as_bytes(), length <= left) {
            (true, true) => return Ok(start..start + length),
            (true, false) if length >= UNKNOWN_LENGTH => return Ok(start..bytes.len()),
            (false, true) => start += length + length % 2,
            (_, false) => return Err(unusable("the WAV file is cut short")),
        }
    }
    Err(unusable(format!("the WAV file has no `{}` chunk", kind.trim())))
}

fn failure(error: hound::Error) -> Diagnostic {
    match error {
        hound::Error::Unsupported | hound::Error::TooWide => {
            unusable("the WAV file's samples are neither whole numbers of 8 to 32 bits nor 32-bit floats")
        }
        hound::Error::FormatError(cause) => unusable(format!("the WAV file cannot be read: {cause}")),
        error => unusable(format!("the WAV file is damaged: {error}")),
    }
}

impl Encoded for Wav {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        if self.first.is_some() {
            return Ok(self.first.take());
        }
        let reader = &mut self.reader;
        let spec = reader.spec();
        let spare_bits = 32u16.saturating_sub(spec.bits_per_sample).min(31);
        let samples: hound::Result<Vec<_>> = match spec.sample_format {
            SampleFormat::Float => {
                reader.samples::<f32>().take(SAMPLES_AT_ONCE).map(|it| Ok((it? * 32_768.0) as i16)).collect()
            }
            SampleFormat::Int => {
                reader.samples::<i32>().take(SAMPLES_AT_ONCE).map(|it| Ok((it? << spare_bits >> 16) as i16)).collect()
            }
        };
        Ok(Some(samples.map_err(failure)?).filter(|samples| !samples.is_empty()))
    }
}
