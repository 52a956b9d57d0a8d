//! Sounds as a game names them, their samples, and the mixer. Nothing here touches a device.

mod clip;
#[cfg(feature = "window")]
#[cfg_attr(
    not(any(target_os = "linux", target_os = "macos", windows, web)),
    allow(dead_code, reason = "no output here")
)]
mod mixer;
mod sound;

#[cfg(web)]
pub(crate) use clip::Decoder;
pub(crate) use clip::{Clip, Encoded, Format};
#[cfg(all(feature = "window", any(target_os = "linux", target_os = "macos", windows, web)))]
pub(crate) use mixer::Mixer;
#[cfg(feature = "window")]
pub(crate) use mixer::{Desk, Levels, Playing};
pub use sound::Sound;
#[cfg(feature = "window")]
pub(crate) use sound::gain;
