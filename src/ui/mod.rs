//! Menus, dialogue boxes and changes of screen. They are made of ordinary objects, through the engine's public API.
//!
//! | To | Start at |
//! | --- | --- |
//! | Show a title, a pause menu or a shop | [`Menu`], [`Widget`] |
//! | Offer volumes, the window, the language and the controls | [`Menu::options`] |
//! | Let a character talk | [`Dialogue`] |
//! | Hide a change behind a fade or a wipe | [`Transition`] |
//!
//! `assets/theme.settings.json` changes how all of them look and sound.

mod controls;
mod dialogue;
mod menu;
mod options;
mod outcome;
mod parts;
mod screen;
mod skin;
mod theme;
mod transition;
mod words;

pub use dialogue::Dialogue;
pub use menu::{Menu, Widget};
pub use outcome::Outcome;
pub(crate) use theme::{THEME_FILE, Theme};
pub use transition::Transition;
#[cfg(feature = "cli")]
pub(crate) use {skin::theme_parts, words::ready_made_words};
