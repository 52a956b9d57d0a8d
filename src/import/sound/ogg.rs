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
        if packet.last_in_stream() && packet.stream_serial() == first.stream_serial() {
            return Ok(packet.absgp_page());
        }
    }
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
