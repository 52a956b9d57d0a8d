//! Sound files to clips. Loading checks a file's structure, and leaves its samples for [`Clip::decode`].

mod ogg;
mod vorbis_headers;
mod wav;

use std::path::{Path, PathBuf};

use super::find::file_name::name_of;
use super::find::walk::Walk;
use super::memory::check_memory;
use super::source::{is_absent, unreadable};
use super::{Outcome, Source, folder_of};
use crate::base::error::{Diagnostic, suggest};
use crate::model::sound::{Clip, Format};

const FOLDER: &str = "assets/sounds";
const ENDINGS: [&str; 2] = ["wav", "ogg"];
/// Of a file, and of its samples at 16 bits each: 25 minutes of stereo at 44.1 kHz.
const MOST_BYTES: u64 = 256 << 20;
const EXPORT_AGAIN: &str = "export it again, as a WAV of plain samples or as Ogg Vorbis";

/// The sound of that name in `assets/sounds/`. A file on disk wins over a built-in one, and then WAV over Ogg.
pub(crate) fn sound_named(source: &dyn Source, name: &str) -> Outcome<Clip> {
    let paths = ENDINGS.map(|ending| PathBuf::from(format!("{FOLDER}/{name}.{ending}")));
    // Looking for both lets a reload see either of them appear.
    let exists = |path: &&PathBuf| !source.read(path, 0).is_err_and(|error| is_absent(&error));
    match paths.iter().filter(exists).min_by_key(|path| source.is_built_in(path)) {
        Some(path) => sound_at(source, path),
        None => Err(missing(source, name, folder_of(&paths[0]))),
    }
}

/// The sound in that file, in whichever format its content shows.
pub(crate) fn sound_at(source: &dyn Source, path: &Path) -> Outcome<Clip> {
    let bytes = source.read(path, MOST_BYTES).map_err(|error| unreadable(path, &error, "256 MiB for a sound"))?;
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

/// See [`Assets::find_sounds`](crate::Assets::find_sounds).
pub(crate) fn find_sounds<'p>(source: &dyn Source, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
    Walk::new(source).files(paths, |file, _| without_ending(name_of(file)).is_some())
}

fn unusable(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(cause).with_help(EXPORT_AGAIN)
}

/// `jump`, for `jump.wav`.
fn without_ending(file: &str) -> Option<&str> {
    let (stem, ending) = file.rsplit_once('.')?;
    ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)).then_some(stem)
}

fn missing(source: &dyn Source, name: &str, folder: &Path) -> Diagnostic {
    let problem = Diagnostic::error(format!("there is no sound `{name}`")).in_file(FOLDER);
    let entries = source.list(folder).unwrap_or_default();
    let (inner, stem) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let stems = entries.iter().filter_map(|entry| without_ending(&entry.name));
    let known: Vec<_> = stems.map(|stem| format!("{inner}{stem}")).collect();
    let namesake = entries.iter().find(|entry| entry.name.rsplit_once('.').is_some_and(|(start, _)| start == stem));
    problem.with_help(match namesake {
        Some(entry) => format!("`{}` is there, but a sound's file must end in `.wav` or `.ogg`", entry.name),
        None if known.is_empty() => format!("add `{FOLDER}/{name}.wav` or `.ogg`"),
        None => suggest(without_ending(name).unwrap_or(name), known.iter().map(String::as_str)),
    })
}

/// A header's numbers, if they are within the limits.
fn checked_format(rate: u32, channels: u16, frames: u64) -> Outcome<Format> {
    if !(1..=2).contains(&channels) {
        return Err(Diagnostic::error(format!("the sound has {channels} channels")).with_help("use mono or stereo"));
    }
    if !(1000..=384_000).contains(&rate) {
        return Err(Diagnostic::error(format!("the sample rate is {rate} Hz")).with_help("use 1,000 to 384,000 Hz"));
    }
    if frames == 0 {
        return Err(Diagnostic::error("the sound has no samples"));
    }
    if frames.saturating_mul(u64::from(channels) * 2) > MOST_BYTES {
        let problem = Diagnostic::error("the decoded sound is over the limit of 256 MiB");
        return Err(problem.with_help("that is 25 minutes of stereo at 44.1 kHz; split it into shorter ones"));
    }
    Ok(Format { rate, channels: channels.into(), frames: frames as usize })
}
