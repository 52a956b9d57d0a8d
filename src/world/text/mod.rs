//! What text objects need from their world: its language, the player's buttons, and time.

mod context;
mod fill_in;
mod reveal;

pub(super) use context::TextContext;
pub(super) use fill_in::fill_in;
pub(super) use reveal::Reveal;
