//! Ogg Vorbis files.

use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};

use lewton::VorbisError;
use lewton::inside_ogg::OggStreamReader;
use ogg::{OggReadError, PacketReader};

use super::checks::{checked_format, unusable};
use super::vorbis_headers::Headers;
use crate::import::Outcome;
use crate::model::sound::{Encoded, Format};

struct Vorbis(OggStreamReader<Cursor<Vec<u8>>>);

pub(super) fn open(mut bytes: Vec<u8>) -> Outcome<(Format, Box<dyn Encoded>)> {
    let (frames, end) = scan_pages(&bytes)?;
    // The decoder would go on to a stream that follows, whose headers have not been checked.
    bytes.truncate(end);
    let reader = catching_panics(|| OggStreamReader::new(Cursor::new(bytes)))?;
    let format = checked_format(reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels.into(), frames)?;
    Ok((format, Box::new(Vorbis(reader))))
}

/// Returns the first stream's length in frames, which its last page states, and the index where that page ends.
///
/// Each page has a checksum, so this finds damage with no decoding.
fn scan_pages(bytes: &[u8]) -> Outcome<(u64, usize)> {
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
    let mut headers = Headers::default();
    loop {
        let packet = next()?;
        headers.check(&packet.data)?;
        if packet.last_in_stream() && packet.stream_serial() == first.stream_serial() {
            return Ok((packet.absgp_page(), packets.into_inner().position() as usize));
        }
    }
}

/// The decoder does not promise never to panic on a strange stream.
fn catching_panics<T>(decode: impl FnOnce() -> Result<T, VorbisError>) -> Outcome<T> {
    match panic::catch_unwind(AssertUnwindSafe(decode)) {
        Ok(outcome) => outcome.map_err(|error| unusable(format!("the Vorbis sound is damaged: {error}"))),
        Err(_) => Err(unusable("the Vorbis sound is damaged")),
    }
}

impl Encoded for Vorbis {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        catching_panics(|| self.0.read_dec_packet_itl())
    }
}
