//! Plays a game's dialogue, with nothing to show. `ui::Dialogue` puts it in a box.

mod line;
mod relocate;
mod runner;

pub use line::{Command, Line};
pub use runner::Conversation;
