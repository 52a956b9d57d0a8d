//! What the layers of one level share as they are read. Each tileset is loaded when a layer first draws from it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::definitions::Definitions;
use super::project::OtherLevels;
use crate::base::geometry::PixelRect;
use crate::base::name::Name;
use crate::import::document::{Node, Record};
use crate::import::level::importer::{Importer, clipped};
use crate::import::level::values;
use crate::import::{Outcome, limits};
use crate::model::level::{Flips, ImageGrid, LevelTile, Properties, PropertyValue, TileDetails, Tileset};

pub(super) struct Reader<'i, 'a, 'd> {
    pub import: &'i mut Importer<'a>,
    /// The project's root, whose file all paths are relative to.
    pub root: Node<'d>,
    pub definitions: Definitions<'d>,
    /// The level's size in pixels.
    pub size: Vec2,
    /// The tilesets and the IntGrids that the level uses.
    pub used: Vec<Arc<Tileset>>,
    /// The levels that its fields may refer to.
    pub other_levels: OtherLevels<'d>,
    /// By uid; `None` for one with no image file.
    tilesets: HashMap<i32, Outcome<Option<Arc<Tileset>>>>,
    /// A set of one tile for each rectangle that is used but is not on its tileset's grid, by that tileset's uid.
    off_grid: HashMap<(i32, PixelRect), Arc<Tileset>>,
}

impl<'i, 'a, 'd> Reader<'i, 'a, 'd> {
    pub fn new(
        import: &'i mut Importer<'a>,
        root: Node<'d>,
        definitions: Definitions<'d>,
        size: Vec2,
        other_levels: OtherLevels<'d>,
    ) -> Self {
        Self {
            import,
            root,
            definitions,
            size,
            other_levels,
            used: Vec::new(),
            tilesets: HashMap::new(),
            off_grid: HashMap::new(),
        }
    }

    /// The tileset with that uid; `None` if it has no image file, like the editor's own icons.
    pub fn tileset(&mut self, uid: &Node<'_>) -> Outcome<Option<Arc<Tileset>>> {
        let number = uid.integer()?;
        if let Some(known) = self.tilesets.get(&number) {
            return known.clone();
        }
        let set = match self.definitions.tilesets.get(number) {
            Some(definition) => self.read_tileset(&definition).map(|set| set.map(Arc::new)),
            None => Err(uid.error(format!("the project defines no tileset with the uid {number}"))),
        };
        self.used.extend(set.iter().flatten().cloned());
        self.tilesets.insert(number, set.clone());
        set
    }

    /// The tile that is that part of a tileset's image; `None` if none of it is on the image.
    pub fn tile_at(&mut self, uid: i32, set: &Arc<Tileset>, area: PixelRect, flips: Flips) -> Option<LevelTile> {
        let grid = set.grid.as_ref()?;
        let step = grid.tile_size + grid.spacing;
        let cell = area.corner().saturating_sub(UVec2::splat(grid.margin)) / step;
        if area == PixelRect::at(cell * step + grid.margin, grid.tile_size) && cell.x < grid.columns {
            return LevelTile::new(set, cell.y.checked_mul(grid.columns)?.checked_add(cell.x)?, flips);
        }
        let area = clipped(area, &grid.image)?;
        let normal_map = set.normal_maps.get(&None).cloned();
        let alone = || Arc::new(Tileset::of_image(set.name.clone(), grid.image.clone(), area, normal_map));
        LevelTile::new(self.off_grid.entry((uid, area)).or_insert_with(alone), 0, flips)
    }

    fn read_tileset(&mut self, definition: &Record<'_>) -> Outcome<Option<Tileset>> {
        let Some(named) = values::non_empty(definition, "relPath") else { return Ok(None) };
        let tile_size = UVec2::splat(values::side(&definition.need("tileGridSize")?)?);
        let gaps = values::counts(definition, ["padding", "spacing"], UVec2::ZERO)?;
        if gaps.max_element() > limits::SIDE {
            return Err(definition.node().error("the padding or the spacing is over the limit of 16,384"));
        }
        let [margin, spacing] = gaps.to_array();
        let image = self.import.find_image(&named)?;
        let stated = values::counts(definition, ["pxWid", "pxHei"], image.size())?;
        self.import.compare_size(stated, image.size(), &named.place());

        // LDtk counts a tile that is only partly on the image, so the image is padded to hold all of it.
        let step = tile_size.x + spacing;
        let tiles_in = |length: u32| length.saturating_sub(2 * margin).div_ceil(step);
        let whole = image.size().to_array().map(|length| (margin + tiles_in(length) * step).saturating_sub(spacing));
        let whole = UVec2::from(whole).max(image.size());
        let normal_maps = image.normal_map.iter().map(|image| (None, image.clone())).collect();
        let image = if whole != image.size() && whole.max_element() <= limits::SIDE {
            self.import.reserve_pixels(whole, &named.place())?;
            image.padded_to(whole, &named.place())?
        } else {
            image.pixels()?
        };
        Ok(Some(Tileset {
            name: values::name(definition, "identifier")?.unwrap_or_default(),
            grid: Some(ImageGrid { image, tile_size, margin, spacing, columns: tiles_in(stated.x) }),
            details: self.details(definition)?,
            normal_maps,
            ..Tileset::default()
        }))
    }

    /// Each enum tag of a tile becomes a true property, and its custom data becomes the property `data`.
    fn details(&mut self, definition: &Record<'_>) -> Outcome<BTreeMap<u32, TileDetails>> {
        let mut found: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for node in definition.list("enumTags", "enumTag")? {
            let tag = node.record()?;
            let name = values::name(&tag, "enumValueId")?.unwrap_or_default();
            let ids = tag.list("tileIds", "tileId")?;
            self.import.budget.add_entries(ids.len(), &node.place())?;
            for id in ids {
                found.entry(id.count()?).or_default().push((name.clone(), PropertyValue::Bool(true)));
            }
        }
        for node in definition.list("customData", "customData")? {
            let custom = node.record()?;
            let data = PropertyValue::Text(values::name(&custom, "data")?.unwrap_or_default());
            found.entry(custom.need("tileId")?.count()?).or_default().push((Name::from("data"), data));
        }
        let details = |values| TileDetails { properties: Properties::new(values), ..TileDetails::default() };
        Ok(found.into_iter().map(|(id, values)| (id, details(values))).collect())
    }
}
