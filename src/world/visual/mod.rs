//! The things that an object can show. Each has a file, which says how large it is, how it is hashed and how it is drawn.
//!
//! To add one, implement [`Drawable`] and [`Digest`] in a new file, and add a variant to [`Visual`] and an arm to
//! `dispatch!`.

mod canvas;
mod cloth;
mod figure;
mod grid;
mod group;
mod level_image;
mod light;
mod panel;
mod particles;
mod picture;
mod rectangle;
mod sprite;
mod text;
mod tile_layer;
mod water;

pub(crate) use canvas::{Canvas, Drawable, Moment, Placement, WorldPose};
pub use cloth::Cloth;
pub(super) use cloth::{Anchor, Load, Surroundings, Use};
pub(super) use group::Group;
pub use light::{Falloff, Light};
pub(super) use panel::Panel;
pub use particles::Particles;
pub(crate) use particles::checked_art as checked_particle_art;
pub(super) use particles::{Emitter, EmitterMotion};
pub(super) use picture::ShownPicture;
pub(super) use rectangle::Rectangle;
pub(super) use text::ShownText;
pub(crate) use text::missing_glyph;
pub use water::Water;

use crate::base::digest::{Digest, StateHasher};
use crate::base::figure::Figure;
use crate::base::geometry::Rect;
use crate::model::level::{LiveTiles, TileSprite};

/// What an object with no animations shows.
#[derive(Clone)]
pub(super) enum Visual {
    Text(Box<ShownText>),
    Panel(Panel),
    Group(Group),
    Rectangle(Rectangle),
    LevelImage(TileSprite),
    TileLayer(Box<LiveTiles>),
    Particles(Box<Emitter>),
    Light(Light),
    Figure(Figure),
    Picture(ShownPicture),
    Cloth(Box<Cloth>),
    Water(Box<Water>),
}

/// Evaluates the expression with the value inside a [`Visual`], whichever type that has.
macro_rules! dispatch {
    ($visual:expr, $inner:ident => $expression:expr) => {
        match $visual {
            Visual::Text($inner) => $expression,
            Visual::Panel($inner) => $expression,
            Visual::Group($inner) => $expression,
            Visual::Rectangle($inner) => $expression,
            Visual::LevelImage($inner) => $expression,
            Visual::TileLayer($inner) => $expression,
            Visual::Particles($inner) => $expression,
            Visual::Light($inner) => $expression,
            Visual::Figure($inner) => $expression,
            Visual::Picture($inner) => $expression,
            Visual::Cloth($inner) => $expression,
            Visual::Water($inner) => $expression,
        }
    };
}

impl Drawable for Visual {
    fn bounds(&self) -> Rect {
        dispatch!(self, inner => inner.bounds())
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        dispatch!(self, inner => inner.draw(canvas));
    }

    fn placement(&self) -> Placement {
        dispatch!(self, inner => inner.placement())
    }

    fn heap_size(&self) -> usize {
        dispatch!(self, inner => inner.heap_size())
    }
}

impl Digest for Visual {
    fn digest(&self, hasher: &mut StateHasher) {
        dispatch!(self, inner => hasher.add(inner));
    }
}
