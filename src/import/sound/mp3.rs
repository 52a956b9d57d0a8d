//! MP3 files. An encoder adds silence at both ends, which is left out here so that music loops with no gap.

use std::collections::VecDeque;
use std::io::Cursor;

use symphonia::core::formats::FormatReader;
use symphonia::core::packet::Packet;
use symphonia::default::codecs::MpaDecoder;
use symphonia::default::formats::MpaReader;

use super::bytes::Bytes;
use super::checks::unusable;
use super::codec::{decode, failure, parameters, stream, untrimmed};
use super::tags;
use super::track::Track;
use crate::import::Outcome;
use crate::import::left_out::refusal;
use crate::model::sound::{Decoder, Encoded};

/// For a file that does not state its delay: 576 frames from LAME, and 529 from any decoder.
const USUAL_DELAY: usize = 1105;
/// The most padding that LAME leaves after the decoder's delay, in frames.
const MAX_PADDING: usize = 1200;
/// Enough to hold the padding, and the earlier packets in which a packet may keep its bits.
const LAST_PACKETS: usize = 32;
/// A packet that cannot be decoded is played as silence, as players do, unless there are this many in a row.
const MAX_BAD_PACKETS: u32 = 32;
const LOWEST_MPEG_1_RATE: u32 = 32_000;

struct Mp3(Bytes);

pub(super) fn open(file: Bytes) -> Outcome<Track> {
    if cfg!(without = "mp3") {
        return Err(refusal("MP3"));
    }
    let file = file.part(0..tags::start_of_trailing(&file));
    let mut mp3 = Mp3Decoder::new(&file)?;
    // The packets are counted, since a header may be missing, or be that of a file that has since been cut.
    let mut frames = 0;
    let mut last_packets = VecDeque::new();
    while let Some(packet) = mp3.next_packet()? {
        frames += mp3.frames_per_packet() as u64;
        if last_packets.len() == LAST_PACKETS {
            last_packets.pop_front();
        }
        last_packets.push_back(packet);
    }
    let stated = mp3.reader.tracks().first().and_then(|track| track.delay.zip(track.padding));
    let (delay, padding) = match stated {
        Some((delay, padding)) if delay > 0 => (delay as usize, padding as usize),
        _ => (USUAL_DELAY, mp3.quiet_frames_at_end(&last_packets)),
    };
    let Mp3Decoder { rate, channels, .. } = mp3;
    let frames = frames.saturating_sub((delay + padding) as u64);
    Ok(Track { rate, channels, speakers: 0, delay, frames, encoded: Box::new(Mp3(file)) })
}

impl Encoded for Mp3 {
    fn decoder(&self) -> Outcome<Box<dyn Decoder>> {
        Ok(Box::new(Mp3Decoder::new(&self.0)?))
    }
}

struct Mp3Decoder {
    reader: MpaReader<'static>,
    decoder: MpaDecoder,
    rate: u32,
    channels: usize,
    bad_packets_in_a_row: u32,
}

impl Mp3Decoder {
    fn new(file: &Bytes) -> Outcome<Self> {
        let reader = MpaReader::try_new(stream(Cursor::new(file.clone())), Default::default());
        let reader = reader.map_err(|_| unusable("the MP3 file has no sound in it"))?;
        let parameters = parameters(&reader);
        let decoder = MpaDecoder::try_new(&parameters, &untrimmed());
        Ok(Self {
            reader,
            decoder: decoder.map_err(|_| unusable("the file holds MPEG layer I or II, not MP3"))?,
            rate: parameters.sample_rate.unwrap_or(0),
            channels: parameters.channels.map_or(1, |channels| channels.count()),
            bad_packets_in_a_row: 0,
        })
    }

    fn next_packet(&mut self) -> Outcome<Option<Packet>> {
        self.reader.next_packet().map_err(|error| failure("MP3", error))
    }

    /// `None` if the packet is damaged, or has another number of channels than the first.
    fn decode(&mut self, packet: &Packet) -> Option<Vec<i16>> {
        decode(&mut self.decoder, packet)
            .ok()
            .filter(|samples| samples.len() == self.frames_per_packet() * self.channels)
    }

    /// The durations that the reader gives are too long where the delay or the padding covers a whole packet.
    fn frames_per_packet(&self) -> usize {
        if self.rate >= LOWEST_MPEG_1_RATE { 1152 } else { 576 }
    }

    /// Guesses the padding: the frames after the last that is at all as loud as the sound just before them.
    fn quiet_frames_at_end(&mut self, last_packets: &VecDeque<Packet>) -> usize {
        let samples = Vec::from_iter(last_packets.iter().filter_map(|packet| self.decode(packet)).flatten());
        let levels = samples.iter().rev().map(|sample| sample.unsigned_abs());
        let peak = levels.clone().take(2 * MAX_PADDING * self.channels).max().unwrap_or(0);
        let quiet_samples = levels.take_while(|&level| level <= peak / 8).count();
        (quiet_samples / self.channels).min(MAX_PADDING)
    }
}

impl Decoder for Mp3Decoder {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        let Some(packet) = self.next_packet()? else { return Ok(None) };
        let samples = self.decode(&packet);
        self.bad_packets_in_a_row = if samples.is_some() { 0 } else { self.bad_packets_in_a_row + 1 };
        if self.bad_packets_in_a_row == MAX_BAD_PACKETS {
            return Err(unusable("the MP3 file is damaged, or changes its rate or its channels partway"));
        }
        Ok(Some(samples.unwrap_or_else(|| vec![0; self.frames_per_packet() * self.channels])))
    }
}
