//! Particles. They are not objects: each is 32 bytes in its emitter's list, and touches nothing.

mod emitter;
mod particle;
mod settings;
mod style;

pub(crate) use emitter::{Emitter, EmitterMotion};
pub use settings::Particles;
