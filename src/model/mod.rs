//! What files are loaded into. Every model is validated when it is built, and never changes afterwards.

pub(crate) mod dialogue;
pub(crate) mod font;
pub(crate) mod level;
pub(crate) mod mesh;
pub(crate) mod palette;
pub(crate) mod shader;
pub(crate) mod skeleton;
pub(crate) mod sound;
pub(crate) mod sprite;
pub(crate) mod strings;
pub(crate) mod text;
