//! A WAV file's samples in A-law, µ-law or ADPCM.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known as ids;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Result;
use symphonia::default::codecs::{AdpcmDecoder, PcmDecoder};

use crate::import::Outcome;
use crate::import::sound::bytes::Bytes;
use crate::import::sound::checks::unusable;
use crate::import::sound::codec::{decode, failure, packet, untrimmed};
use crate::model::sound::{Decoder, Encoded};

/// A-law and µ-law have no blocks of their own, and are decoded this many frames at a time.
const FRAMES_AT_ONCE: usize = 2048;

#[derive(Clone, Copy)]
pub(super) enum Codec {
    ALaw,
    MuLaw,
    MicrosoftAdpcm,
    ImaAdpcm,
}

impl Codec {
    /// How many frames a block of that size holds; `None` if it has no room for its header.
    fn frames_in(self, bytes: usize, channels: usize) -> Option<usize> {
        // A block of ADPCM starts with one or two whole samples for each channel, and the rest have four bits.
        Some(match self {
            Self::ALaw | Self::MuLaw => bytes / channels,
            Self::MicrosoftAdpcm => 2 + bytes.checked_sub(7 * channels)? * 2 / channels,
            Self::ImaAdpcm => 1 + bytes.checked_sub(4 * channels)? * 2 / channels,
        })
    }
}

#[derive(Clone)]
struct Blocks {
    /// The blocks that are yet to be decoded.
    data: Bytes,
    codec: Codec,
    channels: usize,
    block_bytes: usize,
    block_frames: usize,
}

/// Returns the length in frames too. `stated_frames` is what the `fact` chunk says.
pub(super) fn open(
    data: Bytes,
    codec: Codec,
    channels: usize,
    block_bytes: usize,
    bits: usize,
    stated_frames: Option<usize>,
) -> Outcome<(usize, Box<dyn Encoded>)> {
    let block_bytes = match codec {
        Codec::ALaw | Codec::MuLaw => FRAMES_AT_ONCE * channels,
        _ if bits == 4 => block_bytes,
        _ => return Err(unusable(format!("the WAV file's ADPCM has {bits} bits for each sample, and not 4"))),
    };
    let too_small = || unusable(format!("the WAV file is damaged: its blocks have only {block_bytes} bytes"));
    let block_frames = codec.frames_in(block_bytes, channels).ok_or_else(too_small)?;
    let in_last_part = codec.frames_in(data.len() % block_bytes, channels).unwrap_or(0);
    let held = data.len() / block_bytes * block_frames + in_last_part;
    // An encoder pads the last block of ADPCM. A stated length that ends in no such block is a mistake.
    let is_adpcm = matches!(codec, Codec::MicrosoftAdpcm | Codec::ImaAdpcm);
    let stated_frames = stated_frames.filter(|&stated| is_adpcm && (1..=held).contains(&stated));
    let frames = stated_frames.filter(|stated| held - stated < block_frames).unwrap_or(held);

    let blocks = Blocks { data, codec, channels, block_bytes, block_frames };
    blocks.decoder()?;
    Ok((frames, Box::new(blocks)))
}

impl Blocks {
    fn audio_decoder(&self) -> Result<Box<dyn AudioDecoder>> {
        let mut parameters = AudioCodecParameters::new();
        // The decoders insist on a rate, but do not use it.
        parameters.with_sample_rate(1).with_channels(Channels::Discrete(self.channels as u16));
        parameters.with_frames_per_block(self.block_frames as u64).with_max_frames_per_packet(self.block_frames as u64);
        parameters.for_codec(match self.codec {
            Codec::ALaw => ids::CODEC_ID_PCM_ALAW,
            Codec::MuLaw => ids::CODEC_ID_PCM_MULAW,
            Codec::MicrosoftAdpcm => ids::CODEC_ID_ADPCM_MS,
            Codec::ImaAdpcm => ids::CODEC_ID_ADPCM_IMA_WAV,
        });
        Ok(match self.codec {
            Codec::ALaw | Codec::MuLaw => Box::new(PcmDecoder::try_new(&parameters, &untrimmed())?),
            Codec::MicrosoftAdpcm | Codec::ImaAdpcm => Box::new(AdpcmDecoder::try_new(&parameters, &untrimmed())?),
        })
    }
}

impl Encoded for Blocks {
    fn decoder(&self) -> Outcome<Box<dyn Decoder>> {
        let decoder = self.audio_decoder().map_err(|error| failure("WAV", error))?;
        Ok(Box::new(BlockDecoder { blocks: self.clone(), decoder }))
    }
}

struct BlockDecoder {
    blocks: Blocks,
    decoder: Box<dyn AudioDecoder>,
}

impl Decoder for BlockDecoder {
    fn next_samples(&mut self) -> Outcome<Option<Vec<i16>>> {
        let Blocks { data, block_bytes, block_frames, .. } = &mut self.blocks;
        if data.is_empty() {
            return Ok(None);
        }
        let mut block = data[..data.len().min(*block_bytes)].to_vec();
        *data = data.part(block.len()..data.len());
        // The decoder takes only whole blocks. What this adds lies past the length of the sound.
        block.resize(*block_bytes, 0);
        decode(&mut *self.decoder, &packet(block, *block_frames)).map(Some).map_err(|error| failure("WAV", error))
    }
}
