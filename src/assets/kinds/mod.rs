//! One implementation of [`Asset`](super::Asset) in each file. `docs/architecture.md` says how to add one.

mod level;
mod settings;
mod sheet;
mod sound;

pub use settings::Settings;
