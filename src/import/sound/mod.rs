//! Reads sound files into clips. Loading checks a file's structure, and leaves its samples for [`Clip::decode`].

mod checks;
mod ogg;
#[cfg(test)]
mod tests;
mod vorbis_headers;
mod wav;

use std::path::Path;

use super::memory::check_memory;
use super::source::unreadable;
use super::{Outcome, Source};
use crate::base::error::Diagnostic;
use crate::model::sound::Clip;
use checks::{MAX_BYTES, unusable};

/// The sound in that file, in whichever format its content shows.
pub(crate) fn load_sound(source: &dyn Source, path: &Path) -> Outcome<Clip> {
    let bytes = source.read(path, MAX_BYTES).map_err(|error| unreadable(path, &error, "256 MiB for a sound"))?;
    let opened = match bytes[..] {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => wav::open(bytes),
        [b'O', b'g', b'g', b'S', ..] => {
            if cfg!(without = "ogg") {
                return Err(super::left_out::refusal("Ogg Vorbis"));
            }
            ogg::open(bytes)
        }
        [] => Err(Diagnostic::error("the file is empty")),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Err(unusable("this is an MP3 file")),
        [b'f', b'L', b'a', b'C', ..] => Err(unusable("this is a FLAC file")),
        _ => Err(unusable("this is neither a WAV nor an Ogg file")),
    };
    let (format, encoded) = opened.map_err(|problem| problem.in_file(path))?;
    check_memory((format.frames * format.channels * size_of::<i16>()) as u64).map_err(|error| error.in_file(path))?;
    Ok(Clip::new(path.into(), format, encoded))
}
