//! Sounds as a game names them, and their samples.

mod blip;
mod clip;
mod playback;

pub(crate) use blip::blip;
#[cfg(web)]
pub(crate) use clip::Decoder;
pub(crate) use clip::{Clip, Encoded, Format};
pub use playback::Sound;
pub(crate) use playback::gain;
