//! Sounds as a game names them, and their samples.

mod blip;
mod clip;
mod playback;
mod stream;

pub(crate) use blip::blip;
pub(crate) use clip::Clip;
#[cfg(web)]
pub(crate) use clip::Filler;
pub use playback::Sound;
pub(crate) use playback::gain;
pub(crate) use stream::{Decoder, Encoded, Format, Stream};
