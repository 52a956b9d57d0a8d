//! The limits and the errors that the WAV and Ogg readers share.

use crate::base::error::Diagnostic;
use crate::import::Outcome;
use crate::model::sound::Format;

/// The limit for a file, and for its samples at 16 bits each: 25 minutes of stereo at 44.1 kHz.
pub(super) const MAX_BYTES: u64 = 256 << 20;

/// The error for a file that is damaged, or in a format that kineo does not play.
pub(super) fn unusable(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(cause).with_help("export it again, as a WAV of plain samples or as Ogg Vorbis")
}

/// Checks a header's numbers against the limits.
pub(super) fn checked_format(rate: u32, channels: u16, frames: u64) -> Outcome<Format> {
    if !(1..=2).contains(&channels) {
        return Err(Diagnostic::error(format!("the sound has {channels} channels")).with_help("use mono or stereo"));
    }
    if !(1000..=384_000).contains(&rate) {
        return Err(Diagnostic::error(format!("the sample rate is {rate} Hz")).with_help("use 1,000 to 384,000 Hz"));
    }
    if frames == 0 {
        return Err(Diagnostic::error("the sound has no samples"));
    }
    if frames.saturating_mul(u64::from(channels) * 2) > MAX_BYTES {
        let problem = Diagnostic::error("the decoded sound is over the limit of 256 MiB");
        return Err(problem.with_help("that is 25 minutes of stereo at 44.1 kHz; split it into shorter ones"));
    }
    Ok(Format { rate, channels: channels.into(), frames: frames as usize })
}
