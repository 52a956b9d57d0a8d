//! FLAC files.

use std::io::{Cursor, Read};

use symphonia::core::formats::FormatReader;
use symphonia::core::packet::Packet;
use symphonia::default::codecs::FlacDecoder;
use symphonia::default::formats::FlacReader;

use super::bytes::Bytes;
use super::checks::unusable;
use super::codec::{decode, failure, parameters, stream, untrimmed};
use super::tags;
use super::track::Track;
use crate::import::Outcome;
use crate::model::sound::{Decoder, Encoded};

/// The signature, and the block of stream information with its own header.
const HEADER_BYTES: usize = 4 + 4 + 34;
/// In the first byte of a block of metadata.
const LAST_BLOCK: u8 = 0x80;

/// The parts of a file that its sound needs, without its tags and pictures.
struct Flac {
    header: [u8; HEADER_BYTES],
    packets: Bytes,
}

pub(super) fn open(file: Bytes) -> Outcome<Track> {
    let file = file.part(0..tags::start_of_trailing(&file));
    let flac = without_metadata(&file).ok_or_else(|| unusable("the FLAC file is cut short"))?;
    let mut packets = flac.packets()?;
    let parameters = parameters(&packets.reader);
    let channels = parameters.channels.map_or(0, |channels| channels.count());
    // The difference between two such channels has 33 bits, which the decoder gets wrong.
    if channels == 2 && parameters.bits_per_sample == Some(32) {
        return Err(unusable("the FLAC file is stereo with 32 bits, and kineo decodes at most 24"));
    }
    let frames = match packets.stated_frames {
        Some(frames) => frames,
        // An encoder that writes to a pipe cannot go back to fill in the length.
        None => {
            while packets.next()?.is_some() {}
            packets.frames_read
        }
    };
    let rate = parameters.sample_rate.unwrap_or(0);
    Ok(Track { rate, channels, speakers: 0, delay: 0, frames, encoded: Box::new(flac) })
}

fn without_metadata(file: &Bytes) -> Option<Flac> {
    let mut header = *file.first_chunk::<HEADER_BYTES>()?;
    header[4] |= LAST_BLOCK;
    let mut start = 4;
    loop {
        let &[kind, a, b, c] = file.get(start..)?.first_chunk()?;
        start += 4 + u32::from_be_bytes([0, a, b, c]) as usize;
        if kind & LAST_BLOCK != 0 {
            return (start <= file.len()).then(|| Flac { header, packets: file.part(start..file.len()) });
        }
    }
}

impl Flac {
    fn packets(&self) -> Outcome<Packets> {
        if self.header[4..8] != [LAST_BLOCK, 0, 0, 34] {
            return Err(unusable("the FLAC file is damaged: it does not start with its stream information"));
        }
        let bytes = Cursor::new(self.header).chain(Cursor::new(self.packets.clone()));
        let reader = FlacReader::try_new(stream(bytes), Default::default()).map_err(|error| failure("FLAC", error))?;
        let stated_frames = reader.tracks().first().and_then(|track| track.num_frames);
        Ok(Packets { reader, stated_frames, frames_read: 0 })
    }
}

impl Encoded for Flac {
    fn decoder(&self) -> Outcome<Box<dyn Decoder>> {
        let packets = self.packets()?;
        let decoder = FlacDecoder::try_new(&parameters(&packets.reader), &untrimmed());
        Ok(Box::new(PacketDecoder { packets, decoder: decoder.map_err(|error| failure("FLAC", error))? }))
    }
}

struct Packets {
    reader: FlacReader<'static>,
    stated_frames: Option<u64>,
    frames_read: u64,
}

impl Packets {
    fn next(&mut self) -> Outcome<Option<Packet>> {
        let packet = self.reader.next_packet().map_err(|error| failure("FLAC", error))?;
        match &packet {
            Some(packet) => self.frames_read += packet.block_dur().get(),
            // The reader passes over a packet whose checksum is wrong.
            None if self.stated_frames.is_some_and(|stated| self.frames_read < stated) => {
                return Err(unusable("the FLAC file is damaged or cut short: a part of its sound is missing"));
            }
            None => {}
        }
        Ok(packet)
    }
}

struct PacketDecoder {
    packets: Packets,
    decoder: FlacDecoder,
}

impl Decoder for PacketDecoder {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        let Some(packet) = self.packets.next()? else { return Ok(None) };
        decode(&mut self.decoder, &packet).map(Some).map_err(|error| failure("FLAC", error))
    }
}
