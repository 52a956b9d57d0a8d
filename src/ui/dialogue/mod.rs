//! Dialogue in a box. `builder` describes one, `view` draws it, and `running` plays it.

mod builder;
mod offer;
mod running;
mod view;

pub use builder::Dialogue;
