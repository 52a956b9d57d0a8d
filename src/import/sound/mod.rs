//! Reads sound files into clips. Loading checks a file's structure, and leaves its samples to be decoded later.
//!
//! symphonia does all the decoding. Its readers of WAV and Ogg files are not used, and that of FLAC is shown no tags:
//! they refuse some files that editors write, and panic on some others, which would end a game on the web.

mod bytes;
mod checks;
mod codec;
mod downmix;
mod flac;
mod mp3;
mod ogg;
mod tags;
#[cfg(test)]
mod tests;
mod track;
mod vorbis_setup;
mod wav;

use std::path::Path;
use std::sync::Arc;

use super::left_out::refusal;
use super::memory::check_memory;
use super::source::unreadable;
use super::{Outcome, Source};
use crate::base::error::Diagnostic;
use crate::model::sound::{Clip, Stream};
use bytes::Bytes;
use checks::{MAX_BYTES, catching_panics, unusable};
use track::Track;

/// A sound whose samples take more than this is streamed. It is 12 s of stereo at 44.1 kHz.
const MAX_KEPT_BYTES: usize = 2 << 20;

#[derive(Clone, Copy)]
enum FileType {
    Wav,
    Ogg,
    Mp3,
    Flac,
}

/// The sound in that file, in whichever format its content shows.
pub(crate) fn load_sound(source: &dyn Source, path: &Path) -> Outcome<Clip> {
    let file = source.read(path, MAX_BYTES).map_err(|error| unreadable(path, &error, "256 MiB for a sound"))?;
    clip(path, file).map_err(|problem| problem.in_file(path))
}

fn clip(path: &Path, file: Vec<u8>) -> Outcome<Clip> {
    let file_size = file.len();
    let stream = stream(path, file)?;
    let format = stream.format();
    let decoded_size = format.frames * format.channels * size_of::<i16>();
    // A WAV of 24 or 32 bits takes less memory once it is decoded.
    if decoded_size > MAX_KEPT_BYTES && file_size < decoded_size + decoded_size / 4 {
        return Ok(Clip::streamed(stream));
    }
    check_memory(decoded_size as u64)?;
    Ok(Clip::kept(stream))
}

fn stream(path: &Path, file: Vec<u8>) -> Outcome<Stream> {
    let track = catching_panics(|| open(Bytes::new(file)))?;
    Ok(Stream::new(path.into(), track.checked_format()?, Arc::new(track)))
}

fn open(file: Bytes) -> Outcome<Track> {
    match identify(&file) {
        Some((FileType::Wav, start)) => wav::open(file.part(start..file.len())),
        Some((FileType::Ogg, _)) if cfg!(without = "ogg") => Err(refusal("Ogg Vorbis")),
        Some((FileType::Ogg, start)) => ogg::open(file.part(start..file.len())),
        Some((FileType::Mp3, start)) => mp3::open(file.part(start..file.len())),
        Some((FileType::Flac, _)) if cfg!(without = "flac") => Err(refusal("FLAC")),
        Some((FileType::Flac, start)) => flac::open(file.part(start..file.len())),
        None if file.is_empty() => Err(Diagnostic::error("the file is empty")),
        None => Err(unusable("this is not a WAV, Ogg Vorbis, MP3 or FLAC file")),
    }
}

/// A file's type, and the index at which its content starts after any tags.
fn identify(file: &[u8]) -> Option<(FileType, usize)> {
    let start = tags::end_of_leading(file);
    let file_type = match file[start..] {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..]
        | [b'R', b'F', b'6', b'4', _, _, _, _, b'W', b'A', b'V', b'E', ..] => FileType::Wav,
        [b'O', b'g', b'g', b'S', ..] => FileType::Ogg,
        [b'f', b'L', b'a', b'C', ..] => FileType::Flac,
        // Eleven set bits start a frame, and two later ones say that it is of layer III.
        [0xff, second, ..] if second & 0b1110_0110 == 0b1110_0010 => FileType::Mp3,
        // A tagger may leave anything between its tag and the first frame, which the reader looks for.
        _ if file.starts_with(b"ID3") => FileType::Mp3,
        _ => return None,
    };
    Some((file_type, start))
}

/// The decoder that a web page needs for a file, by its name in `build.rs`. It is `None` for a WAV of plain samples, and
/// for a file that is no sound.
#[cfg(feature = "cli")]
pub fn sound_decoder_for(file: &[u8]) -> Option<&'static str> {
    match identify(file)? {
        (FileType::Wav, start) => wav::decoder_for(&file[start..]),
        (FileType::Ogg, _) => Some("ogg"),
        (FileType::Mp3, _) => Some("mp3"),
        (FileType::Flac, _) => Some("flac"),
    }
}
