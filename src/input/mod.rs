//! Keys, mouse buttons and gamepads, and the named actions that game code sees in their place.

mod actions;
mod button;
mod controls;
#[cfg(feature = "window")]
mod pads;
#[cfg(all(feature = "window", not(web)))]
mod reports;

pub(crate) use actions::Edge;
pub use actions::Input;
#[cfg(feature = "window")]
pub(crate) use button::with_all_keys;
pub use button::{Button, Key, MouseButton, PadButton};
pub use controls::Controls;
#[cfg(feature = "window")]
pub(crate) use pads::PadState;
#[cfg(all(feature = "window", any(target_os = "linux", target_os = "macos", windows)))]
pub(crate) use reports::PadReporter;
#[cfg(all(feature = "window", not(web)))]
pub(crate) use reports::PadReports;
