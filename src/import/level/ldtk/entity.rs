//! Entities, as the objects of a level.

use glam::Vec2;

use super::fields::Frame;
use super::{Project, numbers, point};
use crate::geometry::{PixelRect, Rect};
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::values;
use crate::level::{Flips, LevelObject, LevelTile};
use crate::name::Name;

impl Project<'_, '_, '_> {
    pub(super) fn entity(&mut self, node: &Node<'_>, frame: Frame, visible: bool) -> Outcome<LevelObject> {
        self.import.budget.add_entries(1, &node.place())?;
        let entity = node.record()?;
        // Old versions have the size and the pivot only in the definition.
        let definition = self.definitions.entities.of(&entity, "defUid");
        let sized = definition.as_deref().filter(|_| !entity.has("width")).unwrap_or(&entity);
        let size = values::pair(sized, ["width", "height"], frame.cell_size)?;
        let pivot = match entity.read("__pivot", point)? {
            Some(pivot) => pivot,
            None => values::pair(definition.as_deref().unwrap_or(&entity), ["pivotX", "pivotY"], 0.0)?,
        };
        let corner = point(&entity.need("px")?)? - pivot * size + frame.offset;
        let properties = self.fields(&entity, frame)?;
        Ok(LevelObject {
            id: values::name(&entity, "iid")?.unwrap_or_default(),
            name: properties.text("name").map(Name::from).unwrap_or_default(),
            kind: Name::from(&*entity.need("__identifier")?.text()?),
            bounds: Rect::between(corner, corner + size),
            tile: entity.read("__tile", |tile| self.icon(&tile.record()?))?.flatten(),
            visible,
            properties,
            ..LevelObject::default()
        })
    }

    /// An entity is still an entity without its icon, so what is wrong with that is only a warning.
    fn icon(&mut self, tile: &Record<'_>) -> Outcome<Option<LevelTile>> {
        let Some(uid) = tile.get("tilesetUid") else { return Ok(None) };
        let set = match self.tileset(&uid) {
            Ok(Some(set)) => set,
            Ok(None) => return Ok(None),
            Err(problem) => {
                self.import.loader.report(problem.into_warning());
                return Ok(None);
            }
        };
        let one_tile = set.cutting.as_ref().map_or(Vec2::ZERO, |cutting| cutting.tile_size.as_vec2());
        let (corner, size) = match tile.get("srcRect") {
            Some(old) => (point(&old)?, numbers(&old).map_or(one_tile, |[_, _, w, h]| Vec2::new(w, h))),
            None => (values::pair(tile, ["x", "y"], 0.0)?, values::pair(tile, ["w", "h"], one_tile.x)?),
        };
        Ok(self.tile_at(uid.integer()?, &set, PixelRect::at(corner.as_uvec2(), size.as_uvec2()), Flips::default()))
    }
}
