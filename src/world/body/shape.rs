//! The shapes that a body can have.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use glam::{Vec2, vec2};

use super::deck::Deck;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::geometry::Rect;
use crate::collide::{Convex, Corners, Polygon, TileGrid};

/// A rigid body whose corners are within this many pixels of where they would be if it stood square is taken as square by
/// other bodies, so that a crate which has settled has a level top and upright sides.
const SQUARE_TOLERANCE: f32 = 0.25;

/// It counts from its object's position.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BodyShape {
    Box(Rect),
    /// This holds the square around the circle.
    Circle(Rect),
    Tiles(Box<TileGrid>),
    Polygon(Polygon),
    Rigid(Box<Rigid>),
    Deck(Box<Deck>),
}

/// A box, a circle or a polygon that turns with its object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rigid {
    /// The shape before it is turned.
    pub upright: BodyShape,
    /// The direction of its x axis now, and before this step.
    pub axis: Vec2,
    pub previous_axis: Vec2,
    /// The box around it as it is turned.
    bounds: Rect,
    /// Where the rigid bodies' solver has put its object in this step. `None` if that did not take it.
    pub target: Option<Vec2>,
    pub is_asleep: bool,
}

digest_fields!(Rigid: upright, axis, is_asleep; except previous_axis, bounds, target);

impl Digest for BodyShape {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Box(rect) => hasher.add(&(0, rect)),
            Self::Circle(rect) => hasher.add(&(1, rect)),
            Self::Tiles(grid) => hasher.add(&(2, grid)),
            Self::Polygon(polygon) => hasher.add(&(3, polygon)),
            Self::Rigid(rigid) => hasher.add(&(4, rigid)),
            Self::Deck(deck) => hasher.add(&(5, deck)),
        }
    }
}

impl BodyShape {
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Box(rect) | Self::Circle(rect) => *rect,
            Self::Tiles(grid) => grid.bounds(),
            Self::Polygon(polygon) => polygon.bounds(),
            Self::Rigid(rigid) => rigid.bounds,
            Self::Deck(deck) => deck.bounds(),
        }
    }

    pub fn move_by(&mut self, offset: Vec2) {
        match self {
            Self::Box(rect) | Self::Circle(rect) => *rect = rect.moved(offset),
            Self::Polygon(polygon) => *polygon = polygon.transformed(|corner| corner + offset),
            Self::Rigid(rigid) => {
                rigid.upright.move_by(offset);
                rigid.turn_to(rigid.axis);
            }
            Self::Tiles(_) | Self::Deck(_) => {}
        }
    }

    /// Its centre of mass, and its moment of inertia about that for a mass of 1.
    pub fn center_and_inertia(&self) -> (Vec2, f32) {
        match self {
            Self::Circle(rect) => (rect.center(), rect.width * rect.width / 8.0),
            Self::Polygon(polygon) => polygon.center_and_inertia(),
            Self::Rigid(rigid) => {
                let (center, inertia) = rigid.upright.center_and_inertia();
                (rigid.axis.rotate(center), inertia)
            }
            _ => (self.bounds().center(), self.bounds().size().length_squared() / 12.0),
        }
    }

    /// Whether it is one upright box or one circle, or else tiles.
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Box(_) | Self::Circle(_) | Self::Tiles(_))
    }

    /// Calls `found` with each of its convex pieces, once its x axis points along `axis`. Tiles are the box around them.
    pub fn pieces(&self, axis: Vec2, found: &mut dyn FnMut(Convex)) {
        let turned = |corners: &Corners| Convex::Polygon(corners.map(|corner| axis.rotate(corner)));
        match self {
            Self::Circle(rect) => found(Convex::Circle(axis.rotate(rect.center()), rect.width / 2.0)),
            Self::Polygon(polygon) => polygon.pieces().iter().map(turned).for_each(found),
            Self::Rigid(rigid) => rigid.upright.pieces(rigid.axis, found),
            Self::Deck(deck) => deck.blocks().for_each(|block| found(block.convex())),
            _ => found(turned(&self.bounds().corners().into())),
        }
    }

    /// The same as other bodies meet it, where a circle is an octagon.
    pub fn solid_pieces(&self, found: &mut dyn FnMut(Corners)) {
        let (shape, axis) = match self {
            Self::Rigid(rigid) => (&rigid.upright, rigid.axis_as_solid()),
            other => (other, Vec2::X),
        };
        shape.pieces(axis, &mut |piece| {
            found(piece.outline().unwrap_or_else(|(center, radius)| octagon(center, radius)))
        });
    }
}

/// The octagon that has the circle's width and height, with a level top.
fn octagon(center: Vec2, radius: f32) -> Corners {
    let half_side = 2.0 * FRAC_1_SQRT_2 - 1.0;
    let quarter = [vec2(1.0, half_side), vec2(half_side, 1.0)];
    let turns = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
    Corners::new(turns.flat_map(|turn| quarter.map(|corner| center + turn.rotate(corner) * radius)))
}

impl Rigid {
    pub fn new(upright: BodyShape) -> Self {
        let bounds = upright.bounds();
        Self { upright, axis: Vec2::X, previous_axis: Vec2::X, bounds, target: None, is_asleep: false }
    }

    #[inline]
    pub fn turn_to(&mut self, axis: Vec2) {
        self.axis = axis;
        let around = |center: Vec2, half: Vec2| Rect::between(axis.rotate(center) - half, axis.rotate(center) + half);
        self.bounds = match &self.upright {
            BodyShape::Circle(rect) => around(rect.center(), rect.size() / 2.0),
            BodyShape::Polygon(polygon) => Rect::around_all(polygon.corners().iter().map(|&it| axis.rotate(it))),
            other => {
                let rect = other.bounds();
                around(rect.center(), (axis.abs() * rect.width + axis.perp().abs() * rect.height) / 2.0)
            }
        };
    }

    fn axis_as_solid(&self) -> Vec2 {
        let reach = self.bounds.min().abs().max(self.bounds.max().abs()).length();
        let is_square = self.axis.abs().min_element() * reach < SQUARE_TOLERANCE.min(reach * PI / 16.0);
        if is_square { self.axis.round() } else { self.axis }
    }
}
