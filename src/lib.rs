//! A 2D sprite engine for pixel-art platformers.

mod assets;
mod color;
mod error;
mod export;
mod geometry;
mod import;
mod name;
mod output;
mod picture;
mod raster;
mod sprite;

pub use glam::{Vec2, vec2};

pub use crate::assets::Assets;
pub use crate::color::Color;
pub use crate::error::{Diagnostic, Error, Result};
pub use crate::export::PackOptions;
pub use crate::geometry::Rect;
pub use crate::import::LoadOptions;
pub use crate::name::Name;
pub use crate::picture::Picture;
pub use crate::sprite::{BoundingBox, CSprite, CSpriteFrame, Cue, Direction, Playhead, SpriteSheet};

/// Everything that a game uses, for `use kineo::prelude::*`.
pub mod prelude {
    pub use std::time::Duration;

    pub use crate::{Assets, CSprite, CSpriteFrame, Color, Cue, Playhead, Rect, SpriteSheet, Vec2, vec2};
}
