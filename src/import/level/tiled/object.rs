//! The objects of a layer, with their templates and tiles.

use std::path::Path;
use std::rc::Rc;

use super::stated::Stated;
use super::tilesets::{Gids, Placed};
use super::tree::Leaf;
use super::{Map, data};
use crate::import::document::{Node, Record};
use crate::import::level::values;
use crate::import::{Outcome, normalize, sorting};
use crate::model::level::LevelObject;

impl Map<'_, '_> {
    /// In drawing order.
    pub(super) fn objects(&mut self, layer: &Leaf<'_>) -> Outcome<Vec<LevelObject>> {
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

    /// With the `y` that Tiled sorts it by.
    fn object(&mut self, node: &Node<'_>, layer: &Leaf<'_>) -> Outcome<(f32, LevelObject)> {
        let record = node.record()?;
        let mut stated = Stated::read(self.import, &record)?;
        stated.tile = self.tile_of(&record, &self.gids.clone())?;
        if let Some(named) = values::stated(&record, "template") {
            stated = stated.over(&*self.template(&named)?);
        }

        let origin = values::pair(&record, ["x", "y"], 0.0)? + layer.style.offset;
        let mut object = stated.complete(self.import, &node.place())?.at(origin);
        object.id = values::name(&record, "id")?.unwrap_or_default();
        object.visible &= layer.style.visible;
        Ok((origin.y, object))
    }

    fn tile_of(&mut self, object: &Record<'_>, gids: &Gids) -> Outcome<Option<Placed>> {
        match values::optional(object, "gid", data::gid)? {
            None | Some(0) => Ok(None),
            Some(gid) => Ok(Some(gids.placed(&mut self.import.loader, gid, &object.need("gid")?.place()))),
        }
    }

    fn template(&mut self, named: &Node<'_>) -> Outcome<Rc<Stated>> {
        let path = self.import.loader.locate(&named.text()?, &named.place());
        let path = path.map_err(|problem| problem.about("the template is missing"))?;
        if let Some(known) = self.templates.get(&normalize(&path)) {
            return known.clone();
        }
        let template = self.read_template(&path).map(Rc::new);
        self.templates.insert(normalize(&path), template.clone());
        template
    }

    fn read_template(&mut self, path: &Path) -> Outcome<Stated> {
        let document = self.import.loader.document(path)?;
        let root = document.root().record()?;
        let object = root.get("object").ok_or_else(|| root.node().error("this is not a Tiled template"))?.record()?;
        let gids = self.tilesets.declare(self.import, &Vec::from_iter(root.all("tileset")), self.cell_size)?;
        let mut stated = Stated::read(self.import, &object)?;
        stated.tile = self.tile_of(&object, &gids)?;
        Ok(stated)
    }
}
