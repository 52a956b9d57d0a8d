//! The large decoders that `kineo web` leaves out of a game when none of its files needs them.
//!
//! `build.rs` sets `cfg(without = "...")` for each, and only for the web.

use crate::base::error::Diagnostic;

/// Return this from a plain `if cfg!(...)`. The compiler is then sure to drop the decoder, as it is not after a `?`.
pub(super) fn refusal(format: &str) -> Diagnostic {
    Diagnostic::error(format!("this page cannot read {format}, since nothing in `sprites` or `assets` needs that"))
        .with_help("build it with `kineo web --all-formats`")
}
