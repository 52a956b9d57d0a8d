//! Keys, the mouse, gamepads and touch, and the named actions that game code sees in their place.
//!
//! [`Controls`] is outside the world, and turns what the devices do into ticks. [`Input`] is inside it, and reads those.

mod action;
mod bindings;
mod button;
mod controls;
mod details;
mod device;
mod devices;
mod labels;
mod pad_state;
mod pads;
#[cfg(all(feature = "window", not(web)))]
mod reports;
mod state;
#[cfg(test)]
mod tests;
mod touch_controls;
mod touch_screen;

pub(crate) use action::{Edge, MENU_PREFIX};
pub use bindings::Bindings;
#[cfg(feature = "window")]
pub(crate) use button::with_all_keys;
pub use button::{Button, Key, MouseButton, PadButton};
pub use controls::Controls;
pub(crate) use details::{BACKSPACE, TickDetails, quantize};
pub use device::{Device, PadKind};
pub(crate) use devices::DeviceChange;
pub use devices::Finger;
pub(crate) use labels::{changed_labels, character_keys};
pub(crate) use pad_state::PadState;
#[cfg(target_os = "linux")]
pub(crate) use pad_state::{STICKS, TRIGGERS};
pub(crate) use pads::{Motor, PadInfo, PadReport};
#[cfg(all(feature = "window", any(target_os = "linux", target_os = "macos", windows)))]
pub(crate) use reports::PadReporter;
#[cfg(all(feature = "window", not(web)))]
pub(crate) use reports::PadReports;
pub use state::Input;
pub(crate) use state::Rebound;
pub(crate) use touch_controls::{Circle, DIRECTIONS, TouchControls};
pub(crate) use touch_screen::{TouchEvent, TouchPhase};
