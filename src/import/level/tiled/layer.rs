//! One layer of tiles, of an image or of objects.

use std::sync::Arc;

use glam::{BVec2, UVec2};

use super::Map;
use super::grids::Grid;
use super::image::StatedImage;
use super::tree::{Kind, Leaf};
use crate::base::geometry::PixelRect;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::Node;
use crate::import::level::fill::Filler;
use crate::import::level::values;
use crate::model::level::{Backdrop, Flips, LayerContent, LevelLayer, LevelTile, TileMap, Tileset};

impl Map<'_, '_> {
    /// `None` for an image layer with no image.
    pub(super) fn layer(&mut self, leaf: &Leaf<'_>, grid: Grid<'_>) -> Outcome<Option<LevelLayer>> {
        let Leaf { kind, record, style } = leaf;
        let name = values::name(record, "name")?.unwrap_or_default();
        let (mut offset, mut repeat) = (style.offset, BVec2::FALSE);
        let content = match kind {
            Kind::Tiles => {
                offset += values::pair(record, ["x", "y"], 0.0)? * self.cell_size.as_vec2();
                Some(LayerContent::Tiles(self.tiles(leaf, grid)?))
            }
            Kind::Image => {
                let repeats = |key| record.read(key, Node::flag).map(|flag| flag == Some(true));
                repeat = BVec2::new(repeats("repeatx")?, repeats("repeaty")?);
                self.image(leaf, &name)?
            }
            Kind::Objects => Some(LayerContent::Objects(self.objects(leaf)?)),
        };
        let id = values::name(record, "id")?.unwrap_or_default();
        Ok(content.map(|content| LevelLayer {
            id,
            visible: style.visible,
            offset,
            tint: style.tint(),
            backdrop: Backdrop { parallax: style.parallax, centered_on: Some(self.parallax_origin), repeat },
            properties: style.properties.clone(),
            ..LevelLayer::new(name, content)
        }))
    }

    fn tiles(&mut self, layer: &Leaf<'_>, grid: Grid<'_>) -> Outcome<TileMap> {
        let mut filler = Filler::new(TileMap::new(grid.area.0, grid.area.1, self.cell_size));
        filler.map.order = self.order;
        let mut has_warned = false;
        for block in grid.blocks {
            let place = block.data.place();
            filler.fill(block.area, block.encoding.cells(block.data, block.area.1)?, &place, &mut |gid| {
                self.import.budget.add_entries(self.gids.weight(gid), &place)?;
                match self.gids.tile(gid) {
                    (_, Some(fault)) if layer.style.visible => Err(fault.clone()),
                    (None, None) if !std::mem::replace(&mut has_warned, true) => {
                        self.gids.warn_of_no_tile(&mut self.import.loader, gid, &place);
                        Ok(None)
                    }
                    (tile, _) => Ok(tile),
                }
            })?;
        }
        self.used = self.used.into_iter().chain(filler.used).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        Ok(filler.map)
    }

    fn image(&mut self, layer: &Leaf<'_>, name: &Name) -> Outcome<Option<LayerContent>> {
        let Some(stated) = StatedImage::of(self.import, &layer.record)? else { return Ok(None) };
        let picture = match stated.load(self.import) {
            Err(problem) if !layer.style.visible => {
                self.import.loader.report(problem.into_warning());
                return Ok(None);
            }
            picture => picture?,
        };
        let area = PixelRect::at(UVec2::ZERO, picture.size());
        let tile = LevelTile::new(&Arc::new(Tileset::of_image(name.clone(), picture, area)), 0, Flips::default());
        Ok(tile.map(|tile| LayerContent::Image(tile, area.to_rect())))
    }
}
