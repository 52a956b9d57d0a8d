//! The limits and the errors that the readers of all sound formats share.

use std::panic::{self, AssertUnwindSafe};

use crate::base::error::Diagnostic;
use crate::import::Outcome;

/// The limit for a file, and for its samples at 16 bits each: 25 minutes of stereo at 44.1 kHz.
pub(super) const MAX_BYTES: u64 = 256 << 20;
const MAX_CHANNELS: usize = 18;

/// The error for a file that is damaged, or in a format that kineo does not play.
pub(super) fn unusable(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(cause).with_help("export it again, as a WAV of plain samples or as Ogg Vorbis")
}

pub(super) fn check_channels(channels: usize) -> Outcome<()> {
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return Err(Diagnostic::error(format!("the sound has {channels} channels")).with_help("use 1 to 18"));
    }
    Ok(())
}

/// Checks a header's numbers against the limits.
pub(super) fn check_format(rate: u32, channels: usize, frames: u64) -> Outcome<()> {
    check_channels(channels)?;
    if !(1000..=384_000).contains(&rate) {
        return Err(Diagnostic::error(format!("the sample rate is {rate} Hz")).with_help("use 1,000 to 384,000 Hz"));
    }
    if frames == 0 {
        return Err(Diagnostic::error("the sound has no samples"));
    }
    if frames.saturating_mul(channels as u64 * 2) > MAX_BYTES {
        let problem = Diagnostic::error("the decoded sound is over the limit of 256 MiB");
        return Err(problem.with_help("that is 25 minutes of stereo at 44.1 kHz; split it into shorter ones"));
    }
    Ok(())
}

/// A build with overflow checks makes the decoders panic on damaged sound. The web's build, where a panic cannot be caught,
/// has no such checks.
pub(super) fn catching_panics<T>(decode: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    outcome.unwrap_or_else(|_| Err(unusable("the sound is damaged: its decoder panicked")))
}
