//! The changes that a [`Descriptor`](super::Descriptor) takes.

use std::num::NonZeroU32;
use std::time::Duration;

use glam::Vec2;

use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::model::sprite::Direction;

/// One change to a sheet. An animation is given by its index in [`animations`](crate::SpriteSheet::animations).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Sets a detail on every frame in the scope, overriding what those frames had.
    Set(Scope, Detail),
    /// Cuts the image into cells, where [`Descriptor::grid`](super::Descriptor::grid) allows it.
    Grid(Grid),
    /// A looping animation with a new name, over those indexes into [`frames`](crate::SpriteSheet::frames).
    AddAnimation(Name, Vec<usize>),
    /// Removes an animation that the descriptor itself declares.
    RemoveAnimation(usize),
    /// Sets the order in which an animation plays.
    Direction(usize, Direction),
    /// Sets how many passes an animation makes; `None` loops it.
    Repeat(usize, Option<NonZeroU32>),
}

/// The frames that a [`Detail`] is set on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// The frames of every animation.
    Sheet,
    /// The frames of one animation.
    Animation(usize),
    /// One animation's use of one frame.
    Frame {
        /// The animation's index.
        animation: usize,
        /// Counts from 0 in the animation's list, before its direction applies.
        at: usize,
    },
}

/// One property of a frame. Positions are in canvas pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail {
    /// All the boxes of that name, which may be none.
    Boxes(Name, Vec<Rect>),
    /// One box of that name around each frame's visible pixels, which follows the art.
    FittedBox(Name),
    /// An attachment point; `None` removes it.
    Point(Name, Option<Vec2>),
    /// Whether the event of that name fires.
    Event(Name, bool),
    /// The pivot.
    Pivot(Vec2),
    /// How long a frame shows.
    Duration(Duration),
}

/// How an image is cut into cells, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// The width of a cell.
    pub width: u32,
    /// The height of a cell.
    pub height: u32,
    /// The gap above and left of the first cell.
    pub margin: u32,
    /// The gap between two cells.
    pub spacing: u32,
}

impl Grid {
    /// Cells of that size, with no gaps.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, margin: 0, spacing: 0 }
    }
}
