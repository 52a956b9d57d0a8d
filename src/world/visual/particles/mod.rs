//! Particles. They are not objects: each is 32 bytes in its emitter's list, and touches nothing.

mod art;
mod emitter;
mod particle;
mod settings;
mod style;

pub(crate) use art::checked_art;
pub(crate) use emitter::{Emitter, EmitterMotion};
pub use settings::Particles;
