//! Entities, as the objects of a level.

use glam::{Vec2, vec2};

use super::fields::PointGrid;
use super::{Project, numbers, point};
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::values;
use crate::model::level::{Flips, LevelObject, LevelTile, Properties, PropertyValue};

impl Project<'_, '_, '_> {
    pub(super) fn entity(&mut self, node: &Node<'_>, point_grid: PointGrid, visible: bool) -> Outcome<LevelObject> {
        self.import.budget.add_entries(1, &node.place())?;
        let entity = node.record()?;
        // Old versions have the size and the pivot only in the definition.
        let definition = self.definitions.entities.of(&entity, "defUid");
        let sized = definition.as_deref().filter(|_| !entity.has("width")).unwrap_or(&entity);
        let size = values::pair(sized, ["width", "height"], point_grid.cell_size)?;
        let pivot = match entity.read("__pivot", point)? {
            Some(pivot) => pivot,
            None => values::pair(definition.as_deref().unwrap_or(&entity), ["pivotX", "pivotY"], 0.0)?,
        };
        let corner = point(&entity.need("px")?)? - pivot * size + point_grid.offset;
        let fields = self.fields(&entity, point_grid)?;
        let mode = definition.as_deref().map(|it| values::keyword(it, "tileRenderMode")).transpose()?;
        let fit = |part| fit(mode.as_deref().unwrap_or_default(), part, size, pivot);
        let icon = entity.read("__tile", |tile| self.icon(&tile.record()?, fit))?.flatten();
        let (tile, drawn) = icon.unzip();
        let tile_area = drawn
            .filter(|&drawn| drawn != size)
            .map(|drawn| Rect::between(Vec2::ZERO, drawn).moved(pivot * (size - drawn) - size * vec2(0.5, 1.0)));
        Ok(LevelObject {
            id: values::name(&entity, "iid")?.unwrap_or_default(),
            name: fields.text("name").map(Name::from).unwrap_or_default(),
            kind: Name::from(&*entity.need("__identifier")?.text()?),
            bounds: Rect::between(corner, corner + size),
            tile,
            tile_area,
            visible,
            properties: fields.over(&self.tags(&entity, definition.as_deref())?),
            ..LevelObject::default()
        })
    }

    /// Each is a true property. Before version 1.0 only the definition has them.
    fn tags(&mut self, entity: &Record<'_>, definition: Option<&Record<'_>>) -> Outcome<Properties> {
        let Some(list) = entity.get("__tags").or_else(|| definition?.get("tags")) else {
            return Ok(Properties::default());
        };
        let tags = list.items()?;
        self.import.budget.add_entries(tags.len(), &entity.place())?;
        let property = |tag: &Node<'_>| Ok((Name::from(&*tag.text()?), PropertyValue::Bool(true)));
        tags.iter().map(property).collect::<Outcome<Vec<_>>>().map(Properties::new)
    }

    /// The tile that shows, and the size that it is drawn at.
    ///
    /// An entity is still an entity without its icon, so what is wrong with that is only a warning.
    fn icon(&mut self, tile: &Record<'_>, fit: impl Fn(Rect) -> (Rect, Vec2)) -> Outcome<Option<(LevelTile, Vec2)>> {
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
            Some(old) if old.stream().nth(2).is_none() => (point(&old)?, one_tile),
            Some(old) => numbers(&old).map(|[x, y, width, height]| (vec2(x, y), vec2(width, height)))?,
            None => (values::pair(tile, ["x", "y"], 0.0)?, values::pair(tile, ["w", "h"], one_tile.x)?),
        };
        let (part, drawn) = fit(Rect::new(corner.x, corner.y, size.x, size.y));
        let part = PixelRect::at(part.min().as_uvec2(), part.size().as_uvec2());
        Ok(self.tile_at(uid.integer()?, &set, part, Flips::default()).map(|tile| (tile, drawn)))
    }
}

/// How much of a `tile` of the tileset shows on an entity of `size`, and how large. Both keep to the entity's pivot.
fn fit(mode: &str, tile: Rect, size: Vec2, pivot: Vec2) -> (Rect, Vec2) {
    let (own, scales) = (tile.size(), size / tile.size().max(Vec2::ONE));
    let (shown, drawn) = match mode {
        "fitinside" => (own, own * scales.min_element()),
        "cover" => ((size / scales.max_element()).round().max(Vec2::ONE).min(own), size),
        "fullsizecropped" => (own.min(size), own.min(size)),
        "fullsizeuncropped" => (own, own),
        _ => (own, size),
    };
    let corner = tile.min() + (pivot * (own - shown)).round();
    (Rect::new(corner.x, corner.y, shown.x, shown.y), drawn)
}
