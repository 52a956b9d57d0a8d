//! One layer of a level: entities, or tiles over the values of an IntGrid.

use glam::{I64Vec2, IVec2, UVec2, Vec2};

use super::fields::PointGrid;
use super::reader::Reader;
use super::{entity, int_grid};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::{budget, values};
use crate::model::level::{Backdrop, Flips, LayerContent, LevelLayer, TileMap};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    cell_size: u32,
    /// `None` for a layer of entities.
    count: Option<UVec2>,
}

/// In drawing order: the tiles that rules placed, then those placed by hand.
const TILE_LISTS: [&str; 2] = ["autoLayerTiles", "gridTiles"];

fn has_tiles(layer: &Record<'_>) -> bool {
    TILE_LISTS.iter().filter_map(|key| layer.get(key)).any(|list| list.stream().next().is_some())
}

/// Counts a layer's cells and its tileset's pixels toward the limits.
pub(super) fn plan(reader: &mut Reader<'_, '_, '_>, layer: &Record<'_>) -> Outcome<Grid> {
    let place = layer.place();
    reader.import.budget.add_layer(&place)?;
    let cell_size = values::side(&layer.need("__gridSize")?)?;
    if values::keyword(layer, "__type")? == "entities" {
        return Ok(Grid { cell_size, count: None });
    }
    let count = values::counts(layer, ["__cWid", "__cHei"], (reader.size / cell_size as f32).ceil().as_uvec2())?;
    budget::check_grid(I64Vec2::ZERO, count.as_i64vec2(), UVec2::splat(cell_size), &place)?;
    reader.import.budget.add_cells(budget::stored_cells(count), &place)?;
    let tileset = tileset_uid(reader, layer).and_then(|uid| reader.definitions.tilesets.get(uid.integer().ok()?));
    if let Some(named) = tileset.and_then(|tileset| tileset.get("relPath")).filter(|_| has_tiles(layer)) {
        // An image that does not open is reported when its tiles are laid.
        let _ = reader.import.find_image(&named);
        reader.import.check_pixel_limit(&place)?;
    }
    Ok(Grid { cell_size, count: Some(count) })
}

pub(super) fn read(reader: &mut Reader<'_, '_, '_>, layer: &Record<'_>, grid: Grid) -> Outcome<LevelLayer> {
    let name = values::name(layer, "__identifier")?.unwrap_or_default();
    let visible = layer.read("visible", Node::flag)?.unwrap_or(true);
    let totals = ["__pxTotalOffsetX", "__pxTotalOffsetY"];
    let offset = values::pair(layer, if layer.has(totals[0]) { totals } else { ["pxOffsetX", "pxOffsetY"] }, 0.0)?;
    let content = if let Some(count) = grid.count {
        let mut map = TileMap::new(IVec2::ZERO, count, UVec2::splat(grid.cell_size));
        if values::keyword(layer, "__type")? == "intgrid" {
            map = int_grid::fill(reader, map, layer, &name)?;
        }
        if has_tiles(layer) {
            lay_tiles(reader, &mut map, layer, visible)?;
        }
        LayerContent::Tiles(map)
    } else {
        let point_grid = PointGrid { offset, cell_size: grid.cell_size as f32 };
        let mut objects = Vec::new();
        for node in layer.list("entityInstances", "entityInstance")? {
            let entity = entity::read(reader, &node, point_grid, visible);
            objects.extend(reader.import.recover(entity)?);
        }
        LayerContent::Objects(objects)
    };
    let tint = Color::WHITE.with_alpha(values::to_byte(values::opacity(layer, "__opacity")?));
    let id = values::name(layer, "layerDefUid")?.unwrap_or_default();
    Ok(LevelLayer {
        id,
        visible,
        offset,
        tint,
        backdrop: backdrop(reader, layer, offset)?,
        ..LevelLayer::new(name, content)
    })
}

/// Old versions name a layer's tileset only in its definition.
fn tileset_uid<'d>(reader: &Reader<'_, '_, 'd>, layer: &Record<'d>) -> Option<Node<'d>> {
    layer.get("__tilesetDefUid").or(layer.get("overrideTilesetUid")).or_else(|| {
        let definition = reader.definitions.layers.of(layer, "layerDefUid")?;
        definition.get("tilesetDefUid").or(definition.get("autoTilesetDefUid"))
    })
}

/// LDtk's factor is how far a layer follows the camera, so 0 is no parallax.
fn backdrop(reader: &Reader<'_, '_, '_>, layer: &Record<'_>, offset: Vec2) -> Outcome<Backdrop> {
    let Some(definition) = reader.definitions.layers.of(layer, "layerDefUid") else { return Ok(Backdrop::NONE) };
    let factor = values::pair(&definition, ["parallaxFactorX", "parallaxFactorY"], 0.0)?;
    let is_scaled = factor != Vec2::ZERO && definition.read("parallaxScaling", Node::flag)? == Some(true);
    // A layer shrinks toward the level's corner, but its offset does not shrink with it.
    let centered_on = Some(if is_scaled { -offset } else { reader.size / 2.0 });
    Ok(Backdrop { parallax: 1.0 - factor, centered_on, is_scaled, ..Backdrop::NONE })
}

fn lay_tiles(reader: &mut Reader<'_, '_, '_>, map: &mut TileMap, layer: &Record<'_>, visible: bool) -> Outcome<()> {
    let uid = tileset_uid(reader, layer);
    let set = match uid.map(|uid| reader.tileset(&uid)).transpose() {
        Err(problem) if !visible => {
            reader.import.loader.report(problem.into_warning());
            return Ok(());
        }
        set => set?.flatten(),
    };
    let Some((uid, set)) = uid.zip(set) else {
        let message = "this layer's tileset has no image file, so its tiles were left out";
        reader.import.loader.warn(&layer.place(), || Diagnostic::warning(message));
        return Ok(());
    };
    let uid = uid.integer()?;
    let size = set.grid.as_ref().map_or(UVec2::ONE, |grid| grid.tile_size);
    // The pivot places a hand-placed tile that is not the size of its cell.
    let definition = reader.definitions.layers.of(layer, "layerDefUid");
    let pivot = values::pair(definition.as_deref().unwrap_or(layer), ["tilePivotX", "tilePivotY"], 0.0)?;
    for (key, shift) in TILE_LISTS.into_iter().zip([Vec2::ZERO, pivot * (map.cell_size() - size.as_vec2())]) {
        for node in layer.get(key).into_iter().flat_map(Node::stream) {
            let record = node.record()?;
            let bits = record.read("f", Node::count)?.unwrap_or(0);
            let flips = Flips { x: bits & 1 != 0, y: bits & 2 != 0, diagonal: false };
            let source = Some(values::point(&record.need("src")?)?).filter(|source| source.min_element() >= 0.0);
            let tile = source.and_then(|it| reader.tile_at(uid, &set, PixelRect::at(it.as_uvec2(), size), flips));
            let Some(tile) = tile else {
                reader.import.loader.warn_once(&node.place(), "tiles that lie outside their image were left out");
                continue;
            };
            let known = map.sprites().len();
            let number = map.number(&tile);
            reader.import.budget.add_entries(map.sprites().len() - known, &node.place())?;
            let corner = (values::point(&record.need("px")?)? + shift).round().as_ivec2();
            map.lay(corner, number, values::to_byte(values::opacity(&record, "a")?));
        }
    }
    Ok(())
}
