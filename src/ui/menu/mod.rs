//! Menus. `builder` and `widget` describe one, `tree` holds it while it is open, and `running` is its behaviour.

mod builder;
mod field;
mod focus;
mod layout;
mod pointer;
mod row;
mod running;
mod tree;
mod widget;

pub use builder::Menu;
pub(super) use widget::Getter;
pub use widget::Widget;
