//! The one model that Tiled maps and LDtk levels load into.

mod cells;
mod collision;
mod conventions;
#[cfg(feature = "cli")]
pub(crate) mod facts;
mod layer;
mod live_tiles;
mod names;
mod object;
mod properties;
mod role;
mod slope;
mod tile;
mod tile_map;
mod tile_sprite;
mod tileset;
mod words;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, Vec2};

pub(crate) use cells::OffGridTile;
pub(crate) use collision::{CollisionRule, Ruling};
pub use conventions::LayerItem;
pub(crate) use layer::{Backdrop, LayerContent};
pub use layer::{LayerKind, LevelLayer};
pub(crate) use live_tiles::LiveTiles;
use names::{NameCheck, TypoReports};
pub(crate) use names::{is_named, is_near_miss, loose_form};
pub(crate) use object::TextStyle;
pub use object::{LevelObject, LevelShape};
pub use properties::{Properties, PropertyValue};
pub use role::Role;
pub(crate) use role::StatedRoles;
pub(crate) use tile::Flips;
pub use tile::LevelTile;
pub(crate) use tile_map::{RenderOrder, TileMap};
pub(crate) use tile_sprite::{Borders, TileSprite};
pub(crate) use tileset::{Fit, ImageGrid, TileDetails, TileShape, Tileset};
pub use words::Words;

use crate::base::color::Color;
use crate::base::error::{Diagnostic, Log, Result, suggest};
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::model::sprite::Lineage;

/// The z-indexes of neighbouring layers are this far apart.
const Z_STEP: i32 = 10;

/// What an importer makes a level from. Positions are in the level's own pixels.
#[derive(Debug, Default)]
pub(crate) struct LevelParts {
    pub path: PathBuf,
    pub format: &'static str,
    /// Every level of the file, this one included. All the levels of a project share this list.
    pub siblings: Arc<[Sibling]>,
    /// Which of `siblings` this one is.
    pub index: usize,
    pub bounds: Rect,
    pub background: Option<Color>,
    pub properties: Properties,
    pub tilesets: Vec<Arc<Tileset>>,
    /// Bottom first, with groups flattened.
    pub layers: Vec<LevelLayer>,
    /// The files that were read to make it. Those on disk have absolute paths.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// The name of one of a file's levels, and where it lies among the others.
#[derive(Debug, Default)]
pub(crate) struct Sibling {
    /// An LDtk level's identifier, or a map's file name without the ending.
    pub name: Name,
    /// The number of its LDtk world, and its depth there. Levels are neighbours only if both are the same.
    pub world_and_depth: (usize, i32),
    /// In the pixels of its world.
    pub corner: DVec2,
    pub size: Vec2,
}

impl LevelParts {
    /// Makes every list of properties report lookups that are probably mistyped.
    fn check_names(&self, typos: &Arc<TypoReports>) {
        self.properties.check_names(typos, &|| "the level".into());
        for layer in &self.layers {
            layer.properties.check_names(typos, &|| layer.describe());
            for object in layer.objects() {
                object.properties.check_names(typos, &|| layer.describe_object(object));
            }
        }
        for tileset in &self.tilesets {
            for (id, details) in &tileset.details {
                let owner = || format!("tile {id} of the tileset `{}`", tileset.name.escape_debug());
                details.properties.check_names(typos, &owner);
            }
        }
    }
}

/// A Tiled map, alone or in a world, or one level of an LDtk project, for [`World::enter`](crate::World::enter). It never changes, and
/// clones share it.
#[derive(Clone)]
pub struct Level(Arc<Shared>);

struct Shared {
    parts: LevelParts,
    lineage: Lineage,
    typos: Arc<TypoReports>,
    object_names: NameCheck,
}

impl Level {
    pub(crate) fn new(mut parts: LevelParts, lineage: Lineage) -> Self {
        let layers = &mut parts.layers;
        let with_start = layers.iter().position(|layer| layer.objects().iter().any(LevelObject::is_start));
        let top_with_objects = layers.iter().rposition(|layer| !layer.objects().is_empty());
        // This layer gets the z-index 0.
        let main = with_start.or(top_with_objects).unwrap_or(layers.len()) as i32;
        for (index, layer) in (0..).zip(layers) {
            layer.z_index = layer.properties.number("z").map_or((main - index).saturating_mul(Z_STEP), |z| z as i32);
        }
        let unreadable = parts.layers.iter().flat_map(conventions::unreadable_properties);
        parts.warnings.extend(unreadable.map(|warning| warning.in_file(&parts.path)));
        for tileset in &parts.tilesets {
            tileset.level.get_or_init(|| lineage);
        }
        let typos = Arc::new(TypoReports::new(&parts.path));
        parts.check_names(&typos);
        let object_names = NameCheck::new(&typos, "the level has no object".into());
        Self(Arc::new(Shared { parts, lineage, typos, object_names }))
    }

    /// Sets the log that is told when a game looks up a name that is probably mistyped.
    pub(crate) fn report_to(&self, log: &Log) {
        self.0.typos.report_to(log);
    }

    /// The map, the Tiled world or the LDtk project.
    pub fn path(&self) -> &Path {
        &self.0.parts.path
    }

    /// Every file that it was made from.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.parts.files
    }

    /// `tiled-xml`, `tiled-json` or `ldtk`.
    pub fn format(&self) -> &str {
        self.0.parts.format
    }

    /// Its identifier in an LDtk project, or a map's file name without the ending.
    pub fn name(&self) -> &str {
        &self.0.parts.siblings[self.0.parts.index].name
    }

    /// The names of all the levels in its file, its own included.
    pub fn level_names(&self) -> impl Iterator<Item = &str> {
        self.0.parts.siblings.iter().map(|sibling| sibling.name.as_str())
    }

    /// The level of the same Tiled or LDtk world that lies at a point outside this one, and where that point is in it.
    pub fn neighbor_at(&self, point: Vec2) -> Option<(&str, Vec2)> {
        if self.bounds().contains(point) {
            return None;
        }
        let LevelParts { siblings, index, .. } = &self.0.parts;
        let own = &siblings[*index];
        // A Tiled world may give a map more room than its bounds take.
        let is_beside = |other: &&Sibling| other.world_and_depth == own.world_and_depth && other.name != own.name;
        siblings.iter().filter(is_beside).find_map(|other| {
            let corner = (other.corner - own.corner).as_vec2();
            Rect::between(corner, corner + other.size).contains(point).then(|| (other.name.as_str(), point - corner))
        })
    }

    /// The area that it covers. It starts at 0, 0, unless this is an infinite map.
    pub fn bounds(&self) -> Rect {
        self.0.parts.bounds
    }

    /// The colour behind it, if the editor set one.
    pub fn background(&self) -> Option<Color> {
        self.0.parts.background
    }

    /// The light that its property `ambient` gives the views. A colour that is see-through darkens by that much less.
    pub(crate) fn ambient(&self) -> Option<Color> {
        let color = self.properties().find("ambient").and_then(|_| self.properties().color("ambient"))?;
        Some(Color::WHITE.mixed(color, color.a))
    }

    /// Its own properties or fields.
    pub fn properties(&self) -> &Properties {
        &self.0.parts.properties
    }

    /// From the back to the front. The layers of a group come in its place.
    pub fn layers(&self) -> &[LevelLayer] {
        &self.0.parts.layers
    }

    /// The objects or entities of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &LevelObject> {
        self.layers().iter().flat_map(LevelLayer::objects)
    }

    /// The object with that id, such as one that a [property](PropertyValue::Object) refers to, or else with that name.
    pub fn object(&self, id_or_name: &str) -> Option<&LevelObject> {
        let by_id = self.objects().find(|object| object.id == id_or_name);
        let found = by_id.or_else(|| self.objects().find(|object| object.name.eq_ignore_ascii_case(id_or_name)));
        let found = found.or_else(|| self.objects().find(|object| is_named(&object.name, id_or_name)));
        if found.is_none() {
            self.0.object_names.missed(id_or_name, self.objects().map(|object| object.name.as_str()));
        }
        found
    }

    /// Where the player's feet start: at the object whose name or type is `player`.
    pub fn start(&self) -> Option<Vec2> {
        let start = self.objects().find(|object| object.is_start());
        if start.is_none() {
            let names = self.objects().flat_map(|object| [object.name.as_str(), object.kind.as_str()]);
            self.0.object_names.missed("player", names);
        }
        start.map(LevelObject::feet)
    }

    /// The bounds of the objects whose type is `room`, which [views](crate::View::rooms) keep to.
    pub fn rooms(&self) -> Vec<Rect> {
        self.objects().filter(|object| object.is_room()).map(|object| object.bounds).collect()
    }

    /// A tile to [put in a layer](crate::GameObject2D::set_tile), by its tileset and its id there.
    ///
    /// The values of an IntGrid are a tileset with the name of their layer.
    pub fn tile(&self, tileset: &str, id: u32) -> Result<LevelTile> {
        let named = || self.0.parts.tilesets.iter().filter(|it| it.name.eq_ignore_ascii_case(tileset));
        if let Some(tile) = named().find_map(|it| LevelTile::new(it, id, Flips::default())) {
            return Ok(tile);
        }
        let problem = match named().next() {
            Some(_) => Diagnostic::error(format!("the tileset `{tileset}` has no tile {id}")),
            None => Diagnostic::error(format!("the level has no tileset `{tileset}`"))
                .with_help(suggest(tileset, self.0.parts.tilesets.iter().map(|it| it.name.as_str()))),
        };
        Err(problem.in_file(self.path()).into())
    }

    /// What was guessed or left out as it was loaded.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.parts.warnings
    }

    /// This version's counterpart of a tile from an earlier one. Any other tile, or one that is gone, stays as it is.
    pub(crate) fn latest_tile(&self, tile: &LevelTile) -> LevelTile {
        let tilesets = &self.0.parts.tilesets;
        let is_outdated = tile.tileset.level.get() == Some(&self.0.lineage)
            && !tilesets.iter().any(|it| Arc::ptr_eq(it, &tile.tileset));
        let mut same_name = tilesets.iter().filter(|it| is_outdated && it.name == tile.tileset.name);
        same_name.find_map(|it| LevelTile::new(it, tile.id, tile.flips)).unwrap_or_else(|| tile.clone())
    }

    /// Whether it has no clones.
    pub(crate) fn is_only_handle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    pub(crate) fn is_version_of(&self, other: &Self) -> bool {
        self.0.lineage == other.0.lineage
    }
}

/// Only the same version of the same level is equal. A reload makes a new version.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level({:?} of {:?})", self.name(), self.path())
    }
}
