//! Sounds as a game names them, their samples, and the mixer. Nothing here touches a device.

mod clip;
mod sound;

pub(crate) use clip::{Clip, Encoded, Format};
pub use sound::Sound;
