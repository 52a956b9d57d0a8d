//! Menus. `builder` and `widget` describe one, `state` and `tree` hold it while it is open, and `running` is its behaviour.

mod builder;
mod field;
mod focus;
mod input;
mod layout;
mod pointer;
mod row;
mod running;
mod state;
mod tree;
mod widget;

pub use builder::Menu;
pub(super) use widget::Getter;
pub use widget::Widget;
