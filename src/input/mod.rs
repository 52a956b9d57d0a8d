//! Keys and mouse buttons, and the named actions that game code sees in their place.

mod actions;
mod button;
mod controls;

pub(crate) use actions::Edge;
pub use actions::Input;
#[cfg(feature = "window")]
pub(crate) use button::with_all_keys;
pub use button::{Button, Key, MouseButton};
pub use controls::Controls;
