//! Finds the chunks of a WAV file, also where its writer got a length or the padding wrong.

use std::ops::Range;

use crate::import::Outcome;
use crate::import::sound::checks::unusable;

/// A program that writes to a pipe cannot go back to fill in a length, and leaves 0 or one at least this large.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

/// The little-endian number of up to four bytes at that index.
pub(super) fn number_at(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    Some(bytes.get(at..at + size)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Where the content of the first chunk of that kind is.
pub(super) fn chunk(file: &[u8], kind: &str) -> Outcome<Range<usize>> {
    let is_whole = number_at(file, 4, 4) == file.len().checked_sub(8);
    let mut start = 12;
    while let Some(mut length) = number_at(file, start + 4, 4) {
        let name = &file[start..start + 4];
        start += 8;
        if name == b"data" && file.get(12..16) == Some(b"ds64") {
            // An RF64 file states the length in its first chunk.
            length = number_at(file, 28, 4).unwrap_or(length);
        }
        let fits = length <= file.len() - start;
        let is_unknown = length >= UNKNOWN_LENGTH || if fits { length == 0 && !is_whole } else { is_whole };
        match (name == kind.as_bytes(), fits) {
            (true, _) if is_unknown => return Ok(start..file.len()),
            (true, true) => return Ok(start..start + length),
            (false, true) => start += length,
            (_, false) => return Err(unusable("the WAV file is cut short")),
        }
        // A byte should pad a chunk of odd length, but some writers go straight on to the next name.
        if length % 2 == 1 && !file.get(start).is_some_and(u8::is_ascii_alphabetic) {
            start += 1;
        }
    }
    Err(unusable(format!("the WAV file has no `{}` chunk", kind.trim())))
}
