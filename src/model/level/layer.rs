//! One layer of a level: tiles, an image or objects.

use std::sync::Arc;

use glam::{BVec2, Vec2};

use super::role::StatedRoles;
use super::{LevelObject, LevelTile, Properties, TileMap};
use crate::base::blend::Blend;
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::name::Name;

/// How something scrolls and repeats behind or in front of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Backdrop {
    /// How far it scrolls for each pixel that the camera moves.
    pub parallax: Vec2,
    /// As in the editors: it is at its own place when this point is in the middle of the view. With none, it is at
    /// its own place when the view's corner is at the origin.
    pub centered_on: Option<Vec2>,
    pub repeat: BVec2,
    /// Whether it is also drawn smaller or larger by its horizontal parallax, as LDtk can.
    pub is_scaled: bool,
}

impl Backdrop {
    pub const NONE: Self = Self { parallax: Vec2::ONE, centered_on: None, repeat: BVec2::FALSE, is_scaled: false };

    pub fn is_none(&self) -> bool {
        self.parallax == Vec2::ONE && !self.repeat.any()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum LayerContent {
    Tiles(TileMap),
    /// Stretched over an area that is relative to the layer's offset.
    Image(LevelTile, Rect),
    /// In drawing order.
    Objects(Vec<LevelObject>),
}

/// One layer of a [`Level`](crate::Level), with all that it inherits from its groups.
#[derive(Clone, Debug)]
pub struct LevelLayer {
    /// The editor's id, which stays the same when the layer is renamed. It is empty in old maps.
    pub(crate) id: Name,
    pub(crate) name: Name,
    pub(crate) visible: bool,
    /// Where the corner of cell 0, 0 or of the image is. Objects have it in their bounds already.
    pub(crate) offset: Vec2,
    /// With the opacity as its alpha.
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    pub(crate) backdrop: Backdrop,
    pub(crate) properties: Properties,
    pub(crate) content: LayerContent,
    pub(crate) stated_roles: Option<Arc<StatedRoles>>,
    /// Set by `Level::new`.
    pub(crate) z_index: i32,
}

impl LevelLayer {
    /// A visible layer with no offset, tint or parallax.
    pub(crate) fn new(name: Name, content: LayerContent) -> Self {
        Self {
            id: Name::default(),
            name,
            visible: true,
            offset: Vec2::ZERO,
            tint: Color::WHITE,
            blend: Blend::Normal,
            backdrop: Backdrop::NONE,
            properties: Properties::default(),
            content,
            stated_roles: None,
            z_index: 0,
        }
    }

    /// Whether two versions of a layer have the same tiles or image, offset, properties and roles.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let has_same_content = match (&self.content, &other.content) {
            (LayerContent::Image(own, area), LayerContent::Image(tile, other_area)) => {
                own == tile && area == other_area
            }
            _ => self.kind() == other.kind() && self.tiles().eq(other.tiles()),
        };
        has_same_content
            && self.offset == other.offset
            && self.properties == other.properties
            && self.stated_roles == other.stated_roles
    }

    pub(super) fn is_int_grid(&self) -> bool {
        matches!(&self.content, LayerContent::Tiles(map) if map.is_int_grid)
    }

    /// How a message refers to it.
    pub(crate) fn describe(&self) -> String {
        format!("the layer `{}`", self.name.escape_debug())
    }

    /// How a message refers to one of its objects.
    pub(crate) fn describe_object(&self, object: &LevelObject) -> String {
        let called = [&object.name, &object.kind].into_iter().find(|name| !name.is_empty());
        let called = called.map_or(String::new(), |name| format!(" (`{}`)", name.escape_debug()));
        format!("object {}{called} of {}", object.id.escape_debug(), self.describe())
    }

    /// Its name, as the editor shows it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        match self.content {
            LayerContent::Tiles(_) => LayerKind::Tiles,
            LayerContent::Image(..) => LayerKind::Image,
            LayerContent::Objects(_) => LayerKind::Objects,
        }
    }

    /// False if it or one of its groups is hidden. Hidden tiles are still solid.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// 0 for the layer that holds the start, or else for the top one with objects; 10 more for each layer behind that,
    /// and 10 less for each in front. A property `z` replaces it.
    pub fn z_index(&self) -> i32 {
        self.z_index
    }

    /// Its own properties, and those that it inherits from its groups.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// How far it scrolls for each pixel that a view moves.
    pub fn parallax(&self) -> Vec2 {
        self.backdrop.parallax
    }

    /// The size of one cell, if it is a layer of tiles.
    pub fn tile_size(&self) -> Option<Vec2> {
        if let LayerContent::Tiles(map) = &self.content { Some(map.cell_size()) } else { None }
    }

    /// Its objects, in drawing order.
    pub fn objects(&self) -> &[LevelObject] {
        if let LayerContent::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// The column, row and tile of all its tiles, in no set order. LDtk may stack several in a cell.
    pub fn tiles(&self) -> impl Iterator<Item = (i32, i32, &LevelTile)> {
        let map = if let LayerContent::Tiles(map) = &self.content { Some(map) } else { None };
        map.into_iter().flat_map(TileMap::iter)
    }
}

/// What a [`LevelLayer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles,
    /// One picture.
    Image,
    /// [`LevelObject`]s.
    Objects,
}
