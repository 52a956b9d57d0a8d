//! What the viewer has open, and every change that it can make, with no window.

mod cursor;
mod document;
mod drag;
mod listing;
mod mark;
mod player;
mod shelf;
#[cfg(test)]
mod tests;
mod watch;

pub use cursor::{Change, Cursor, Reach};
pub use document::{Document, Spot};
pub use drag::{Drag, Grip, Side};
pub use listing::{listed, listed_count};
pub use mark::Mark;
pub use player::Player;
pub use shelf::Shelf;
