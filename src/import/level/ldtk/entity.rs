//! Entities, as the objects of a level.

use glam::{Vec2, uvec2, vec2};

use super::fields::{self, PointGrid};
use super::reader::Reader;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::values;
use crate::model::level::{Borders, Flips, LevelObject, LevelTile, Properties, PropertyValue};

pub(super) fn read(
    reader: &mut Reader<'_, '_, '_>,
    node: &Node<'_>,
    point_grid: PointGrid,
    visible: bool,
) -> Outcome<LevelObject> {
    reader.import.budget.add_entries(1, &node.place())?;
    let entity = node.record()?;
    // Old versions have the size and the pivot only in the definition.
    let definition = reader.definitions.entities.of(&entity, "defUid");
    let sized = definition.as_deref().filter(|_| !entity.has("width")).unwrap_or(&entity);
    let size = values::pair(sized, ["width", "height"], point_grid.cell_size)?;
    let pivot = match entity.read("__pivot", values::point)? {
        Some(pivot) => pivot,
        None => values::pair(definition.as_deref().unwrap_or(&entity), ["pivotX", "pivotY"], 0.0)?,
    };
    let corner = values::point(&entity.need("px")?)? - pivot * size + point_grid.offset;
    let fields = fields::read(reader, &entity, point_grid)?;
    let mode = definition.as_deref().map(|it| values::keyword(it, "tileRenderMode")).transpose()?;
    let fit = |part| fit(mode.as_deref().unwrap_or_default(), part, size, pivot);
    let icon = entity.read("__tile", |tile| icon(reader, &tile.record()?, fit))?.flatten();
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
        tile_borders: definition.as_deref().map(borders).transpose()?.flatten(),
        transparency: 1.0 - definition.as_deref().map_or(Ok(1.0), |it| values::opacity(it, "tileOpacity"))?,
        visible,
        properties: fields.over(&tags(reader, &entity, definition.as_deref())?),
        ..LevelObject::default()
    })
}

/// The borders between which an entity's tile is repeated; `None` in the render modes that do not repeat it.
fn borders(definition: &Record<'_>) -> Outcome<Option<Borders>> {
    let stated = definition.get("nineSliceBorders").filter(|list| list.stream().next().is_some());
    Ok(match (values::keyword(definition, "tileRenderMode")?.as_str(), stated) {
        ("nineslice", Some(list)) => {
            let [top, right, bottom, left] = values::numbers(&list)?.map(|side| side as u32);
            Some(Borders { near: uvec2(left, top), far: uvec2(right, bottom) })
        }
        ("nineslice" | "repeat", _) => Some(Borders::default()),
        _ => None,
    })
}

/// Each tag becomes a true property. Before version 1.0, only the definition has the tags.
fn tags(reader: &mut Reader<'_, '_, '_>, entity: &Record<'_>, definition: Option<&Record<'_>>) -> Outcome<Properties> {
    let Some(list) = entity.get("__tags").or_else(|| definition?.get("tags")) else {
        return Ok(Properties::default());
    };
    let tags = list.items()?;
    reader.import.budget.add_entries(tags.len(), &entity.place())?;
    let property = |tag: &Node<'_>| Ok((Name::from(&*tag.text()?), PropertyValue::Bool(true)));
    tags.iter().map(property).collect::<Outcome<Vec<_>>>().map(Properties::new)
}

/// The tile that shows, and the size that it is drawn at.
///
/// An entity works without its icon, so a problem with the icon is only a warning.
fn icon(
    reader: &mut Reader<'_, '_, '_>,
    tile: &Record<'_>,
    fit: impl Fn(Rect) -> (Rect, Vec2),
) -> Outcome<Option<(LevelTile, Vec2)>> {
    let Some(uid) = tile.get("tilesetUid") else { return Ok(None) };
    let set = match reader.tileset(&uid) {
        Ok(Some(set)) => set,
        Ok(None) => return Ok(None),
        Err(problem) => {
            reader.import.loader.report(problem.into_warning());
            return Ok(None);
        }
    };
    let one_tile = set.grid.as_ref().map_or(Vec2::ZERO, |grid| grid.tile_size.as_vec2());
    let (corner, size) = match tile.get("srcRect") {
        Some(old) if old.stream().nth(2).is_none() => (values::point(&old)?, one_tile),
        Some(old) => values::numbers(&old).map(|[x, y, width, height]| (vec2(x, y), vec2(width, height)))?,
        None => (values::pair(tile, ["x", "y"], 0.0)?, values::pair(tile, ["w", "h"], one_tile.x)?),
    };
    let (part, drawn) = fit(Rect::new(corner.x, corner.y, size.x, size.y));
    let part = PixelRect::at(part.min().as_uvec2(), part.size().as_uvec2());
    Ok(reader.tile_at(uid.integer()?, &set, part, Flips::default()).map(|tile| (tile, drawn)))
}

/// The part of `tile` that shows on an entity of `size`, and the size that it is drawn at. It is cropped about `pivot`.
fn fit(mode: &str, tile: Rect, size: Vec2, pivot: Vec2) -> (Rect, Vec2) {
    let own = tile.size();
    let scales = size / own.max(Vec2::ONE);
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
