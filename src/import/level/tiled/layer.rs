//! Reads one layer of tiles, of an image or of objects.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use glam::{BVec2, IVec2, UVec2, Vec2};

use super::data;
use super::grids::Grid;
use super::groups::{Kind, Leaf};
use super::image::StatedImage;
use super::object::{ObjectTile, PartialObject};
use super::tilesets::{Gids, Tilesets};
use crate::base::blend::Blend;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::base::name::Name;
use crate::base::sorting;
use crate::import::document::{Node, Record};
use crate::import::level::fill::Filler;
use crate::import::level::importer::Importer;
use crate::import::level::values;
use crate::import::{Outcome, normalize};
use crate::model::level::{
    Backdrop, Flips, LayerContent, LevelLayer, LevelObject, LevelTile, RenderOrder, TileMap, Tileset,
};

/// What the layers of a map share as they are read.
pub(super) struct LayerReader<'i, 'a> {
    pub import: &'i mut Importer<'a>,
    pub cell_size: UVec2,
    pub order: RenderOrder,
    pub parallax_origin: Vec2,
    pub tilesets: Tilesets,
    pub gids: Gids,
    /// The templates that have been read, by their normalized paths.
    pub templates: HashMap<PathBuf, Outcome<Rc<PartialObject>>>,
    /// The first and the last column and row that hold a tile.
    pub used: Option<(IVec2, IVec2)>,
}

impl LayerReader<'_, '_> {
    /// `None` for an image layer with no image.
    pub fn layer(&mut self, leaf: &Leaf<'_>, grid: Grid<'_>) -> Outcome<Option<LevelLayer>> {
        let Leaf { kind, record, style } = leaf;
        let name = values::name(record, "name")?.unwrap_or_default();
        let mut offset = style.offset;
        let mut repeat = BVec2::FALSE;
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
        let blend = self.blend(record)?;
        Ok(content.map(|content| LevelLayer {
            id,
            blend,
            visible: style.visible,
            offset,
            tint: style.tint(),
            backdrop: Backdrop {
                parallax: style.parallax,
                centered_on: Some(self.parallax_origin),
                repeat,
                is_scaled: false,
            },
            properties: style.properties.clone(),
            ..LevelLayer::new(name, content)
        }))
    }

    /// In Tiled a group does not hand its blend mode down, so only the layer's own counts.
    fn blend(&mut self, layer: &Record<'_>) -> Outcome<Blend> {
        let Some(node) = values::non_empty(layer, "mode") else { return Ok(Blend::Normal) };
        let name = node.text()?;
        Ok(Blend::named(&name).unwrap_or_else(|| {
            self.import.loader.warn(&node.place(), || {
                Diagnostic::warning(format!(
                    "the blend mode `{}` is not drawn, so `normal` was used",
                    name.escape_debug()
                ))
                .with_help("choose Add, Multiply or Screen")
            });
            Blend::Normal
        }))
    }

    fn tiles(&mut self, layer: &Leaf<'_>, grid: Grid<'_>) -> Outcome<TileMap> {
        let mut filler = Filler::new(TileMap::new(grid.area.0, grid.area.1, self.cell_size));
        filler.map.order = self.order;
        let mut has_warned = false;
        for block in grid.blocks {
            let place = block.data.place();
            filler.fill(block.area, block.encoding.cells(block.data, block.area.1)?, &place, &mut |gid| {
                self.import.budget.add_entries(self.gids.entry_count(gid), &place)?;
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
        let (picture, normal_map) = match stated.load(self.import) {
            Err(problem) if !layer.style.visible => {
                self.import.loader.report(problem.into_warning());
                return Ok(None);
            }
            picture => picture?,
        };
        let area = PixelRect::at(UVec2::ZERO, picture.size());
        let set = Tileset::of_image(name.clone(), picture, area, normal_map);
        let tile = LevelTile::new(&Arc::new(set), 0, Flips::default());
        Ok(tile.map(|tile| LayerContent::Image(tile, area.to_rect())))
    }

    /// A layer's objects, in drawing order.
    fn objects(&mut self, layer: &Leaf<'_>) -> Outcome<Vec<LevelObject>> {
        let mut objects = Vec::new();
        for node in layer.record.list("objects", "object")? {
            let object = self.object(&node, layer);
            objects.extend(self.import.recover(object)?);
        }
        if values::keyword(&layer.record, "draworder")? != "index" {
            sorting::sort_by(&mut objects, |(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(objects.into_iter().map(|(_, object)| object).collect())
    }

    /// Returns the object, and the `y` that Tiled sorts it by.
    fn object(&mut self, node: &Node<'_>, layer: &Leaf<'_>) -> Outcome<(f32, LevelObject)> {
        let record = node.record()?;
        let mut stated = PartialObject::read(self.import, &record)?;
        stated.tile = self.tile_of(&record, &self.gids.clone())?;
        if let Some(named) = values::non_empty(&record, "template") {
            stated = stated.over(&*self.template(&named)?);
        }

        let origin = values::pair(&record, ["x", "y"], 0.0)? + layer.style.offset;
        let mut object = stated.complete(self.import, &node.place())?.at(origin);
        object.id = values::name(&record, "id")?.unwrap_or_default();
        object.visible &= layer.style.visible;
        Ok((origin.y, object))
    }

    fn tile_of(&mut self, object: &Record<'_>, gids: &Gids) -> Outcome<Option<ObjectTile>> {
        match values::optional(object, "gid", data::gid)? {
            None | Some(0) => Ok(None),
            Some(gid) => Ok(Some(gids.object_tile(&mut self.import.loader, gid, &object.need("gid")?.place()))),
        }
    }

    fn template(&mut self, named: &Node<'_>) -> Outcome<Rc<PartialObject>> {
        let path = self.import.loader.locate(&named.text()?, &named.place());
        let path = path.map_err(|problem| problem.about("the template is missing"))?;
        if let Some(known) = self.templates.get(&normalize(&path)) {
            return known.clone();
        }
        let template = self.read_template(&path).map(Rc::new);
        self.templates.insert(normalize(&path), template.clone());
        template
    }

    fn read_template(&mut self, path: &Path) -> Outcome<PartialObject> {
        let document = self.import.loader.document(path)?;
        let root = document.root().record()?;
        let object = root.get("object").ok_or_else(|| root.node().error("this is not a Tiled template"))?.record()?;
        let gids = self.tilesets.declare(self.import, &Vec::from_iter(root.all("tileset")), self.cell_size)?;
        let mut stated = PartialObject::read(self.import, &object)?;
        stated.tile = self.tile_of(&object, &gids)?;
        Ok(stated)
    }
}
