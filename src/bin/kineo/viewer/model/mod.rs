//! The sheets that the viewer has open, and every change that it can make to them. Nothing here needs a window.

mod cursor;
mod document;
mod drag;
mod folders;
mod listing;
mod mark;
mod player;
mod sheet_list;
#[cfg(test)]
mod tests;

pub use cursor::{Change, Cursor, EditRange};
pub use document::Document;
pub use drag::{Drag, Grab, Side};
pub use listing::{FramePosition, listed, listed_count};
pub use mark::Mark;
pub use player::Player;
pub use sheet_list::SheetList;
