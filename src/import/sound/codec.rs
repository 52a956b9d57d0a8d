//! The calls to symphonia that the compressed formats share.

use std::io::{ErrorKind, Read};

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::{Error, Result};
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::checks::unusable;
use crate::base::error::Diagnostic;

/// A stream that cannot seek. In one that can, the MP3 reader guesses a missing length from the first frames.
pub(super) fn stream(bytes: impl Read + Send + Sync + 'static) -> MediaSourceStream<'static> {
    MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default())
}

/// The parameters of a file that has one track, as MP3 and FLAC files do.
pub(super) fn parameters(reader: &impl FormatReader) -> AudioCodecParameters {
    let audio = reader.tracks().first().and_then(|track| track.codec_params.as_ref()?.audio());
    audio.cloned().unwrap_or_default()
}

/// The options for a decoder that leaves in the encoder's delay and padding, which a `Track` removes.
pub(super) fn untrimmed() -> AudioDecoderOptions {
    AudioDecoderOptions::default().gapless(false)
}

/// A packet that symphonia's own readers did not find. Only the decoder of ADPCM needs to be told its `frames`.
pub(super) fn packet(data: Vec<u8>, frames: usize) -> Packet {
    Packet::new(0, Timestamp::ZERO, Duration::new(frames as u64), data)
}

/// A packet's samples, interleaved.
pub(super) fn decode(decoder: &mut dyn AudioDecoder, packet: &Packet) -> Result<Vec<i16>> {
    let mut samples = Vec::new();
    decoder.decode(packet)?.copy_to_vec_interleaved(&mut samples);
    Ok(samples)
}

/// `format` is the kind of file, such as `MP3`.
pub(super) fn failure(format: &str, error: Error) -> Diagnostic {
    unusable(match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => format!("the {format} file is cut short"),
        Error::Unsupported(cause) => format!("the {format} file is of a kind that kineo cannot play ({cause})"),
        Error::DecodeError(cause) => format!("the {format} file is damaged ({cause})"),
        error => format!("the {format} file is damaged ({error})"),
    })
}
