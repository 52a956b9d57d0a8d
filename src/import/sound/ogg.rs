//! Ogg Vorbis files.

use std::io::Cursor;

use ogg::{OggReadError, Packet, PacketReader};
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::default::codecs::VorbisDecoder;

use super::bytes::Bytes;
use super::checks::{check_channels, unusable};
use super::codec::{decode, failure, packet};
use super::track::Track;
use super::vorbis_setup::safe_setup;
use crate::base::error::Diagnostic;
use crate::import::Outcome;
use crate::model::sound::{Decoder, Encoded};

const IDENTIFICATION_HEADER_BYTES: usize = 30;

struct Ogg(Bytes);

pub(super) fn open(file: Bytes) -> Outcome<Track> {
    let end = last_granule(&file)?;
    let mut vorbis = Vorbis::new(&file)?;
    let (delay, start) = vorbis.find_start(end)?;
    let Vorbis { rate, channels, .. } = vorbis;
    Ok(Track { rate, channels, speakers: 0, delay, frames: end.saturating_sub(start), encoded: Box::new(Ogg(file)) })
}

/// The number of the frame at which the sound ends, which its last page states.
///
/// Each page has a checksum, so this finds damage with no decoding.
fn last_granule(file: &Bytes) -> Outcome<u64> {
    let (mut packets, _) = Packets::new(file)?;
    let mut granule = 0;
    while let Some(packet) = packets.next()? {
        granule = packet.absgp_page();
    }
    Ok(granule)
}

impl Encoded for Ogg {
    fn decoder(&self) -> Outcome<Box<dyn Decoder>> {
        Ok(Box::new(Vorbis::new(&self.0)?))
    }
}

/// The packets of a file's first Vorbis stream.
struct Packets {
    reader: PacketReader<Cursor<Bytes>>,
    serial: u32,
    has_ended: bool,
}

impl Packets {
    /// Also returns the stream's first packet, which is its identification header.
    fn new(file: &Bytes) -> Outcome<(Self, Vec<u8>)> {
        let mut reader = PacketReader::new(Cursor::new(file.clone()));
        let mut content = "no Vorbis sound";
        // All the streams that play together begin before any of them goes on.
        loop {
            let packet = reader.read_packet_expected().map_err(page_error)?;
            if !packet.first_in_stream() {
                return Err(unusable(format!("the Ogg file holds {content}")));
            } else if packet.data.starts_with(b"\x01vorbis") {
                return Ok((Self { reader, serial: packet.stream_serial(), has_ended: false }, packet.data));
            } else if packet.data.starts_with(b"OpusHead") {
                content = "Opus, not Vorbis";
            }
        }
    }

    fn next(&mut self) -> Outcome<Option<Packet>> {
        while !self.has_ended {
            let position = self.reader.get_ref().position() as usize;
            match self.reader.read_packet().map_err(page_error)? {
                Some(packet) if packet.stream_serial() == self.serial => {
                    self.has_ended = packet.last_in_stream();
                    return Ok(Some(packet));
                }
                Some(_) => {}
                // Some encoders do not mark the last page, and some mark one that has no packets.
                None => match self.reader.get_ref().get_ref()[position..] {
                    [] => self.has_ended = true,
                    ref page if page.get(26) == Some(&0) => self.has_ended = true,
                    _ => return Err(unusable("the Ogg file is cut short")),
                },
            }
        }
        Ok(None)
    }

    fn next_header(&mut self) -> Outcome<Vec<u8>> {
        Ok(self.next()?.ok_or_else(|| unusable("the Ogg file is cut short"))?.data)
    }
}

fn page_error(error: OggReadError) -> Diagnostic {
    match error {
        OggReadError::ReadError(_) => unusable("the Ogg file is cut short"),
        error => unusable(format!("the Ogg file is damaged: {error}")),
    }
}

struct Vorbis {
    packets: Packets,
    decoder: VorbisDecoder,
    rate: u32,
    channels: usize,
}

impl Vorbis {
    fn new(file: &Bytes) -> Outcome<Self> {
        let (mut packets, identification) = Packets::new(file)?;
        let Some(header) = identification.first_chunk::<IDENTIFICATION_HEADER_BYTES>() else {
            return Err(unusable("the Ogg file is damaged: its first header is too short"));
        };
        let channels = usize::from(header[11]);
        let rate = u32::from_le_bytes([header[12], header[13], header[14], header[15]]);
        check_channels(channels)?;
        let _tags = packets.next_header()?;
        let setup = safe_setup(&packets.next_header()?, channels)?;

        let mut parameters = AudioCodecParameters::new();
        parameters.for_codec(CODEC_ID_VORBIS).with_extra_data([&header[..], &setup].concat().into());
        // With the default options it drops the output of the first packet, which only primes it.
        let decoder =
            VorbisDecoder::try_new(&parameters, &Default::default()).map_err(|error| failure("Ogg", error))?;
        Ok(Self { packets, decoder, rate, channels })
    }

    /// How many frames to skip, and the number of the first frame after those. Both are 0 unless the sound was cut out of a
    /// longer one, which shows in the first page's granule: see appendix A.2 of the Vorbis I specification.
    fn find_start(&mut self, end: u64) -> Outcome<(usize, u64)> {
        let mut decoded = 0;
        while let Some(packet) = self.packets.next()?.filter(|packet| !packet.last_in_stream()) {
            let granule = packet.last_in_page().then(|| packet.absgp_page());
            let frames = (self.decode(packet.data)?.len() / self.channels) as u64;
            decoded += frames;
            match granule {
                // The last page's granule trims the end, even if that page is not marked.
                Some(granule) if granule == end => break,
                Some(granule) if granule >= decoded && decoded > 0 => return Ok((0, granule - decoded)),
                Some(granule) if granule < decoded => {
                    // To skip more than the page's last packet would be a mistake of the encoder's.
                    let delay = Some(decoded - granule).filter(|&delay| delay <= frames);
                    return Ok((delay.unwrap_or(0) as usize, 0));
                }
                _ => {}
            }
        }
        Ok((0, 0))
    }

    fn decode(&mut self, data: Vec<u8>) -> Outcome<Vec<i16>> {
        // The specification has a decoder pass over an empty packet, and over one that is marked as a header.
        if data.first().is_none_or(|first| first & 1 == 1) {
            return Ok(Vec::new());
        }
        decode(&mut self.decoder, &packet(data, 0)).map_err(|error| failure("Ogg", error))
    }
}

impl Decoder for Vorbis {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        self.packets.next()?.map(|packet| self.decode(packet.data)).transpose()
    }
}
