//! Sounds as a game names them, and their samples.

mod clip;
mod settings;

#[cfg(web)]
pub(crate) use clip::Decoder;
pub(crate) use clip::{Clip, Encoded, Format};
pub use settings::Sound;
#[cfg(feature = "window")]
pub(crate) use settings::gain;
