//! A thing that a designer placed in a level: one of Tiled's objects or LDtk's entities.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::role::Role;
use super::{Borders, LevelTile, Properties, is_named};
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::base::name::Name;

/// The sides of a whole ellipse, and of a capsule's two round ends together.
const ELLIPSE_SIDES: u8 = 16;

/// The shape of a [`LevelObject`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum LevelShape {
    /// A place with no size.
    Point,
    /// Its bounds.
    #[default]
    Rectangle,
    /// The ellipse in its bounds.
    Ellipse,
    /// Its bounds, with the two shorter sides rounded into half circles.
    Capsule,
    /// A closed shape through these points of the level.
    Polygon(Vec<Vec2>),
    /// An open line through these points of the level.
    Polyline(Vec<Vec2>),
    /// Words in its bounds.
    Text(Name),
}

/// How the editor sets the words of a text object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextStyle {
    pub color: Color,
    /// Where the words lie in the object's bounds, from 0 to 1 along each axis.
    pub alignment: Vec2,
    pub wraps: bool,
    /// The name of its font, as the editor has it.
    pub family: Name,
    /// In pixels.
    pub size: u32,
}

/// An object or entity of a level, as a [factory](crate::World::set_factory) receives it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelObject {
    /// Tiled's id, or LDtk's `iid`.
    pub id: Name,
    /// Its name; in LDtk, its field `name`.
    pub name: Name,
    /// Its type or class, or an entity's identifier.
    pub kind: Name,
    /// In the level's pixels, with its layer's offset, before rotation.
    pub bounds: Rect,
    /// In radians, clockwise about its [feet](Self::feet). The points of a polygon or polyline are turned already.
    pub rotation: f32,
    /// Its shape.
    pub shape: LevelShape,
    /// The tile that the editor shows for it.
    pub tile: Option<LevelTile>,
    /// Where the tile is drawn, relative to its feet. With `None`, it is stretched over its bounds.
    pub(crate) tile_area: Option<Rect>,
    /// With these, the tile is repeated over its area between borders that keep their size, and is not stretched.
    pub(crate) tile_borders: Option<Borders>,
    /// One less its [opacity](Self::opacity).
    pub(crate) transparency: f32,
    /// How its words are set, if its shape is text.
    pub(crate) text_style: Option<Box<TextStyle>>,
    /// The role that the level's sidecar gives it.
    pub(crate) stated_role: Option<Role>,
    /// False if it or its layer is hidden.
    pub visible: bool,
    /// Its own properties, and those that it inherits from its template, its tile and its class. In LDtk, these are
    /// its fields, and a true property for each tag.
    pub properties: Properties,
}

impl LevelObject {
    /// The bottom centre of its bounds: where to put a sprite, whose pivot is there too.
    pub fn feet(&self) -> Vec2 {
        self.bounds.min() + self.bounds.size() * vec2(0.5, 1.0)
    }

    /// How opaque the editor draws it, from 0 to 1, without the opacity of its layer.
    pub fn opacity(&self) -> f32 {
        1.0 - self.transparency
    }

    /// The middle of its bounds, as it is rotated.
    pub(crate) fn center(&self) -> Vec2 {
        self.turned([self.bounds.center()])[0]
    }

    pub(crate) fn is_light(&self) -> bool {
        is_named(&self.kind, "light")
    }

    pub(crate) fn is_start(&self) -> bool {
        is_named(&self.name, "player") || is_named(&self.kind, "player")
    }

    /// Whether it equals `earlier`, apart from its visibility and from being moved by `shift` along with its layer.
    pub(crate) fn is_same_but_for_layer(&self, earlier: &Self, shift: Vec2) -> bool {
        let has_shifted = |now: Vec2, was: Vec2| now.abs_diff_eq(was + shift, 0.01 + 1e-6 * now.abs().max_element());
        let has_same_shape = match (&self.shape, &earlier.shape) {
            (LevelShape::Polygon(now), LevelShape::Polygon(was))
            | (LevelShape::Polyline(now), LevelShape::Polyline(was)) => {
                now.len() == was.len() && now.iter().zip(was).all(|(&now, &was)| has_shifted(now, was))
            }
            (now, was) => now == was,
        };
        has_same_shape
            && has_shifted(self.bounds.min(), earlier.bounds.min())
            && has_shifted(self.bounds.max(), earlier.bounds.max())
            && *self
                == Self { visible: self.visible, bounds: self.bounds, shape: self.shape.clone(), ..earlier.clone() }
    }

    pub(super) fn is_room(&self) -> bool {
        is_named(&self.kind, "room") && self.bounds.size().min_element() > 0.0
    }

    /// Those points, rotated about its feet by its rotation.
    pub(super) fn turned(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        let feet = self.feet();
        let turn = math::from_angle(self.rotation);
        points.into_iter().map(|point| feet + turn.rotate(point - feet)).collect()
    }

    /// The area that it covers. An open line is a pixel thick, below and to the right of where it was drawn.
    pub(crate) fn polygons(&self) -> Vec<Vec<Vec2>> {
        match &self.shape {
            LevelShape::Point | LevelShape::Text(_) => Vec::new(),
            LevelShape::Rectangle => {
                // A tile object is solid where its art is. An LDtk entity's tile is only its icon.
                let stretched = self.tile.as_ref().filter(|_| self.tile_area.is_none());
                vec![self.turned(stretched.map_or(self.bounds, |tile| tile.area_over(self.bounds)).corners())]
            }
            LevelShape::Ellipse => {
                let directions =
                    (0..ELLIPSE_SIDES).map(|at| math::from_angle(TAU * f32::from(at) / f32::from(ELLIPSE_SIDES)));
                vec![
                    self.turned(
                        directions.map(|direction| self.bounds.center() + direction * self.bounds.size() / 2.0),
                    ),
                ]
            }
            LevelShape::Capsule => {
                let radius = self.bounds.size().min_element() / 2.0;
                let centers = self.bounds.grown(-radius);
                let centers =
                    [centers.max(), vec2(centers.x, centers.max().y), centers.min(), vec2(centers.max().x, centers.y)];
                let quarter = ELLIPSE_SIDES / 4;
                let corners = (0..).zip(centers).flat_map(|(corner, center): (u8, _)| {
                    let angle = move |at| TAU * f32::from(corner * quarter + at) / f32::from(ELLIPSE_SIDES);
                    (0..=quarter).map(move |at| center + math::from_angle(angle(at)) * radius)
                });
                vec![self.turned(corners)]
            }
            LevelShape::Polyline(points) if points.first() != points.last() => {
                points.iter().zip(points.iter().skip(1)).map(|(&from, &to)| line(from, to)).collect()
            }
            LevelShape::Polygon(points) | LevelShape::Polyline(points) => vec![points.clone()],
        }
    }
}

/// A line that is a pixel thick, as a polygon.
pub(super) fn line(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let side = if (from.x - to.x).abs() < 1.0 { Vec2::X } else { Vec2::Y };
    vec![from, to, to + side, from + side]
}
