//! WAV files, whose `fmt ` chunk says how the samples of their `data` chunk are stored.

mod chunks;
mod compressed;
mod plain;

use super::bytes::Bytes;
use super::checks::{check_channels, unusable};
use super::mp3;
use super::track::Track;
use crate::import::Outcome;
use crate::import::left_out::refusal;
use chunks::{chunk, number_at};
use compressed::Codec;
use plain::Plain;

/// The format tag that says that the true one comes later in the chunk.
const EXTENSIBLE: usize = 0xfffe;

enum Encoding {
    Integers,
    Floats,
    Compressed(Codec),
    Mp3,
}

/// What the `fmt ` chunk says.
struct Header {
    encoding: Encoding,
    channels: usize,
    rate: u32,
    /// The size of a frame, or of a block of ADPCM.
    block_bytes: usize,
    bits: usize,
    speakers: u32,
}

pub(super) fn open(file: Bytes) -> Outcome<Track> {
    let Header { encoding, channels, rate, block_bytes, bits, speakers } = header(&file)?;
    check_channels(channels)?;
    let data = file.part(chunk(&file, "data")?);
    let (frames, encoded) = match encoding {
        Encoding::Integers => Plain::integers(data, channels, block_bytes, bits)?.with_length(),
        Encoding::Floats => Plain::floats(data, channels, bits)?.with_length(),
        Encoding::Mp3 => return mp3::open(data),
        Encoding::Compressed(_) if cfg!(without = "compressed-wav") => return Err(refusal("compressed WAV")),
        Encoding::Compressed(codec) => {
            let stated_frames = chunk(&file, "fact").ok().and_then(|fact| number_at(&file[fact], 0, 4));
            compressed::open(data, codec, channels, block_bytes, bits, stated_frames)?
        }
    };
    Ok(Track { rate, channels, speakers, delay: 0, frames: frames as u64, encoded })
}

/// See [`sound_decoder_for`](super::sound_decoder_for).
#[cfg(feature = "cli")]
pub(super) fn decoder_for(file: &[u8]) -> Option<&'static str> {
    match header(file).ok()?.encoding {
        Encoding::Integers | Encoding::Floats => None,
        Encoding::Compressed(_) => Some("compressed-wav"),
        Encoding::Mp3 => Some("mp3"),
    }
}

fn header(file: &[u8]) -> Outcome<Header> {
    let fields = &file[chunk(file, "fmt ")?];
    let field =
        |at, size| number_at(fields, at, size).ok_or_else(|| unusable("the WAV file's `fmt` chunk is too short"));
    let (tag, speakers) = match field(0, 2)? {
        EXTENSIBLE => (field(24, 2)?, field(20, 4)?),
        tag => (tag, 0),
    };
    let encoding = match tag {
        0x01 => Encoding::Integers,
        0x02 => Encoding::Compressed(Codec::MicrosoftAdpcm),
        0x03 => Encoding::Floats,
        0x06 => Encoding::Compressed(Codec::ALaw),
        0x07 => Encoding::Compressed(Codec::MuLaw),
        0x11 => Encoding::Compressed(Codec::ImaAdpcm),
        0x55 => Encoding::Mp3,
        _ => return Err(unusable(format!("the WAV file has the format tag {tag}, which kineo cannot decode"))),
    };
    Ok(Header {
        encoding,
        channels: field(2, 2)?,
        rate: field(4, 4)? as u32,
        block_bytes: field(12, 2)?,
        bits: field(14, 2)?,
        speakers: speakers as u32,
    })
}
