//! One tileset, in a map or in a file of its own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, uvec2, vec2};

use super::classes::Usage;
use super::image::StatedImage;
use super::object::{PartialObject, Placement};
use super::properties;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::document::{Node, Record};
use crate::import::level::importer::{Importer, clipped};
use crate::import::level::values;
use crate::import::{Outcome, limits};
use crate::model::level::{Fit, ImageGrid, Properties, TileDetails, TileShape, Tileset, is_named};

/// A missing image of up to this many pixels a side is replaced by a clear one, so that hidden tiles stay solid.
const MAX_PLACEHOLDER_SIDE: u32 = 2048;
const BOTTOM_LEFT: Vec2 = vec2(0.0, 1.0);

/// A tileset, with the details that are needed only while a map is read.
pub(super) struct MapTileset {
    pub tiles: Arc<Tileset>,
    pub placement: Placement,
    /// Why its file or its image could not be read.
    pub fault: Option<Diagnostic>,
    /// Why the images of some tiles of a collection could not be read, by id.
    pub faults_of_tiles: BTreeMap<u32, Diagnostic>,
    /// Each tile's properties without its class's defaults, which an object of another class must not inherit.
    pub stated_properties: BTreeMap<u32, Properties>,
}

impl MapTileset {
    pub fn broken(fault: Diagnostic) -> Self {
        Self { fault: Some(fault), ..Self::without_art(Tileset::default()) }
    }

    /// The five special tiles of automapping's rules. Their art is in no file of the game.
    pub fn of_automapping() -> Self {
        let mut tiles = Tileset { name: "AutoMap Rules".into(), ..Tileset::default() };
        for id in 0..5 {
            tiles.details.insert(id, TileDetails::default());
        }
        Self::without_art(tiles)
    }

    fn without_art(tiles: Tileset) -> Self {
        Self {
            tiles: Arc::new(tiles),
            placement: Placement { alignment: BOTTOM_LEFT, keeps_proportions: false },
            fault: None,
            faults_of_tiles: BTreeMap::new(),
            stated_properties: BTreeMap::new(),
        }
    }

    pub fn read(import: &mut Importer<'_>, record: &Record<'_>, cell_size: UVec2) -> Outcome<Self> {
        let mut fault = None;
        let mut faults_of_tiles = BTreeMap::new();
        let mut tiles = Tileset { name: values::name(record, "name")?.unwrap_or_default(), ..Tileset::default() };
        if let Some(stated) = StatedImage::of(import, record)? {
            let image = stated.load(import).map_err(|problem| fault = Some(problem)).ok();
            if let Some((image, normal_map)) = image.or_else(|| Some((placeholder(import, &stated)?, None))) {
                tiles.normal_maps.extend(normal_map.map(|image| (None, image)));
                import.compare_size(stated.size, image.size(), &stated.place());
                tiles.grid = Some(grid(record, image, cell_size)?);
            }
        }
        for (id, tile) in listed_tiles(record)? {
            let mut details = details(import, &tile)?;
            if let Some(stated) = StatedImage::of(import, &tile)? {
                let image = stated.load(import).map_err(|problem| faults_of_tiles.insert(id, problem)).ok();
                if let Some((image, normal_map)) = image {
                    tiles.normal_maps.extend(normal_map.map(|image| (Some(id), image)));
                    details.image = part_of(&tile, &image)?.map(|area| (image, area));
                }
            }
            tiles.details.insert(id, details);
        }
        add_old_properties(import, record, &mut tiles.details)?;
        let stated_properties = tiles.details.iter().map(|(&id, tile)| (id, tile.properties.clone())).collect();
        for TileDetails { kind, properties, .. } in tiles.details.values_mut() {
            let stated = std::mem::take(properties);
            *properties = import.classes.complete(stated, (Usage::Tile, kind), &mut import.budget, &record.place())?;
        }

        if let Some(offset) = record.get("tileoffset") {
            tiles.offset = values::pair(&offset.record()?, ["x", "y"], 0.0)?;
        }
        let keeps_proportions = values::keyword(record, "fillmode")? == "preserve-aspect-fit";
        tiles.fit = match values::keyword(record, "tilerendersize")?.as_str() {
            "grid" if keeps_proportions => Fit::Inside,
            "grid" => Fit::Stretch,
            _ => Fit::OwnSize,
        };
        let alignment = alignment(&values::keyword(record, "objectalignment")?);
        let placement = Placement { alignment, keeps_proportions };
        Ok(Self { tiles: Arc::new(tiles), placement, fault, faults_of_tiles, stated_properties })
    }
}

fn placeholder(import: &mut Importer<'_>, stated: &StatedImage<'_>) -> Option<Arc<Picture>> {
    let is_small = stated.size.max_element() <= MAX_PLACEHOLDER_SIDE;
    (is_small
        && import.reserve_pixels(stated.size, &stated.place()).is_ok()
        && limits::check_memory_for(stated.size, 4).is_ok())
    .then(|| Picture::clear(stated.size).into())
}

/// Like Tiled, this counts the columns on the image as it is, whatever the file says.
fn grid(tileset: &Record<'_>, image: Arc<Picture>, cell_size: UVec2) -> Outcome<ImageGrid> {
    let side = |key, default| tileset.read(key, values::side).map(|side| side.unwrap_or(default));
    let tile_size = uvec2(side("tilewidth", cell_size.x)?, side("tileheight", cell_size.y)?);
    let [margin, spacing] = values::counts(tileset, ["margin", "spacing"], UVec2::ZERO)?.to_array();
    let columns = image.width().saturating_sub(margin).saturating_add(spacing) / tile_size.x.saturating_add(spacing);
    Ok(ImageGrid { image, tile_size, margin, spacing, columns })
}

fn alignment(word: &str) -> Vec2 {
    let fraction = |start, end| {
        if word.contains(start) {
            0.0
        } else if word.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    if matches!(word, "" | "unspecified") {
        BOTTOM_LEFT
    } else {
        vec2(fraction("left", "right"), fraction("top", "bottom"))
    }
}

/// Before Tiled 1.2, JSON had an object whose keys are the ids, in place of a list.
fn listed_tiles<'d>(tileset: &Record<'d>) -> Outcome<Vec<(u32, Record<'d>)>> {
    match tileset.get("tiles").filter(|tiles| !tiles.is_element() && tiles.is_record()) {
        Some(by_id) => by_id.members()?.iter().map(|tile| Ok((id_in_key(tile)?, tile.record()?))).collect(),
        None => {
            let with_id = |tile: Record<'d>| Ok((tile.need("id")?.count()?, tile));
            tileset.list("tiles", "tile")?.iter().map(|tile| with_id(tile.record()?)).collect()
        }
    }
}

fn id_in_key(tile: &Node<'_>) -> Outcome<u32> {
    tile.key().trim().parse().map_err(|_| tile.key_place().error(format!("`{}` is not a tile's id", tile.key())))
}

/// Before Tiled 1.2, JSON also had the properties of tiles in a separate object.
fn add_old_properties(
    import: &mut Importer<'_>,
    tileset: &Record<'_>,
    details: &mut BTreeMap<u32, TileDetails>,
) -> Outcome<()> {
    let mut types = BTreeMap::new();
    types.extend(tileset.read("tilepropertytypes", Node::members)?.into_iter().flatten().map(|it| (it.key(), it)));
    for list in tileset.read("tileproperties", Node::members)?.unwrap_or_default() {
        let properties = properties::by_key(import, &list, types.get(&list.key()).copied())?;
        details.entry(id_in_key(&list)?).or_default().properties = properties;
    }
    Ok(())
}

/// The part of its own image that a tile uses.
fn part_of(tile: &Record<'_>, image: &Picture) -> Outcome<Option<PixelRect>> {
    let corner = values::counts(tile, ["x", "y"], UVec2::ZERO)?;
    let size = values::counts(tile, ["width", "height"], UVec2::ZERO)?;
    Ok(clipped(PixelRect::at(corner, if size.min_element() == 0 { image.size() } else { size }), image))
}

fn details(import: &mut Importer<'_>, tile: &Record<'_>) -> Outcome<TileDetails> {
    let frame = |frame: &Node<'_>| {
        let frame = frame.record()?;
        let millis = frame.read("duration", Node::coordinate)?.unwrap_or(0.0).max(0.0);
        Ok((frame.need("tileid")?.count()?, Duration::from_micros((f64::from(millis) * 1e3) as u64)))
    };
    let animation: Vec<_> = tile.list("animation", "frame")?.iter().map(frame).collect::<Outcome<_>>()?;
    import.budget.add_entries(1 + animation.len(), &tile.place())?;
    Ok(TileDetails {
        kind: properties::class_of(tile)?.unwrap_or_default(),
        properties: properties::read(import, tile)?,
        image: None,
        animation,
        shapes: tile.read("objectgroup", |group| shapes(import, &group.record()?))?.unwrap_or_default(),
    })
}

fn shapes(import: &mut Importer<'_>, group: &Record<'_>) -> Outcome<Vec<TileShape>> {
    let mut shapes = Vec::new();
    for node in group.list("objects", "object")? {
        let record = node.record()?;
        let stated = PartialObject::read(import, &record)?.complete(import, &node.place())?;
        let object = stated.at(values::pair(&record, ["x", "y"], 0.0)?);
        let is_one_way = object.properties.flag("one_way").unwrap_or_else(|| is_named(&object.kind, "one_way"));
        let polygons = object.polygons().into_iter().filter(|points| points.len() > 2);
        shapes.extend(polygons.map(|points| TileShape { points, is_one_way }));
    }
    Ok(shapes)
}
