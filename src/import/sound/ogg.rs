//! Ogg Vorbis files.

use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};

use lewton::VorbisError;
use lewton::inside_ogg::OggStreamReader;
use ogg::{OggReadError, PacketReader};

use super::{checked_format, unusable};
use crate::audio::{Encoded, Format};
use crate::import::Outcome;

struct Vorbis(OggStreamReader<Cursor<Vec<u8>>>);

pub(super) fn open(bytes: Vec<u8>) -> Outcome<(Format, Box<dyn Encoded>)> {
    let frames = count_frames(&bytes)?;
    let reader = guarded(|| OggStreamReader::new(Cursor::new(bytes)))?;
    let format = checked_format(reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels.into(), frames)?;
    Ok((format, Box::new(Vorbis(reader))))
}

/// Reads to the last page, which has the length. Each page has a checksum, so this finds damage with no decoding.
fn count_frames(bytes: &[u8]) -> Outcome<u64> {
    let mut packets = PacketReader::new(Cursor::new(bytes));
    let mut next = || match packets.read_packet() {
        Ok(Some(packet)) => Ok(packet),
        Ok(None) | Err(OggReadError::ReadError(_)) => Err(unusable("the Ogg file is cut short")),
        Err(error) => Err(unusable(format!("the Ogg file is damaged: {error}"))),
    };
    let first = next()?;
    if !first.data.starts_with(b"\x01vorbis") {
        let content = if first.data.starts_with(b"OpusHead") { "Opus, not Vorbis" } else { "no Vorbis sound" };
        return Err(unusable(format!("the Ogg file holds {content}")));
    }
    loop {
        let packet = next()?;
        if packet.data.strip_prefix(b"\x03vorbis").is_some_and(|tags| check_tags(tags).is_none()) {
            return Err(unusable("the Vorbis sound is damaged: its tags are longer than their packet"));
        }
        if packet.last_in_stream() && packet.stream_serial() == first.stream_serial() {
            return Ok(packet.absgp_page());
        }
    }
}

/// The decoder sets memory aside for each length in the tags before it looks at whether there is that much.
fn check_tags(mut tags: &[u8]) -> Option<()> {
    let number = |tags: &mut &[u8]| Some(u32::from_le_bytes(*tags.split_off(..4)?.first_chunk()?) as usize);
    let skip_text = |tags: &mut &[u8]| number(tags).and_then(|length| tags.split_off(..length)).map(drop);
    skip_text(&mut tags)?;
    (0..number(&mut tags)?).try_for_each(|_| skip_text(&mut tags))
}

/// The decoder does not promise never to panic on a strange stream.
fn guarded<T>(decode: impl FnOnce() -> Result<T, VorbisError>) -> Outcome<T> {
    match panic::catch_unwind(AssertUnwindSafe(decode)) {
        Ok(outcome) => outcome.map_err(|error| unusable(format!("the Vorbis sound is damaged: {error}"))),
        Err(_) => Err(unusable("the Vorbis sound is damaged")),
    }
}

impl Encoded for Vorbis {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        guarded(|| self.0.read_dec_packet_itl())
    }
}
