//! The tilesets of a map and its templates, and the tile that a gid stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use glam::UVec2;

use super::object::ObjectTile;
use super::tileset::MapTileset;
use crate::base::error::Diagnostic;
use crate::base::sorting;
use crate::import::document::{Node, Place, Record};
use crate::import::level::importer::Importer;
use crate::import::level::values;
use crate::import::{Loader, Outcome, normalize};
use crate::model::level::{Flips, LevelTile, Tileset};

/// The top three bits of a gid are its flips, and the fourth is for hexagonal maps.
const ID_BITS: u32 = 0x0FFF_FFFF;

/// All the tilesets of a map and its templates. Each file is read once, however many of them name it.
#[derive(Default)]
pub(super) struct Tilesets {
    all: Vec<Rc<MapTileset>>,
    by_path: HashMap<PathBuf, Rc<MapTileset>>,
}

/// How one file numbers its tiles: each set with its first gid, in rising order.
#[derive(Clone)]
pub(super) struct Gids(Rc<[(u32, Rc<MapTileset>)]>);

impl Tilesets {
    /// Reads the tilesets that a map or a template lists. A broken file is an error only if a visible layer uses it.
    pub fn declare(&mut self, import: &mut Importer<'_>, list: &[Node<'_>], cell_size: UVec2) -> Outcome<Gids> {
        let mut gids = Vec::new();
        for node in list {
            import.budget.add_entries(1, &node.place())?;
            let record = node.record()?;
            let first =
                if list.len() == 1 && !record.has("firstgid") { 1 } else { record.need("firstgid")?.count()? };
            // Tools that embed a tileset in a map may leave its old `source` beside it.
            let set = match values::non_empty(&record, "source").filter(|_| !record.has("image")) {
                Some(named) => self.external(import, &named, cell_size)?,
                None => self.add(MapTileset::read(import, &record, cell_size)?),
            };
            import.check_pixel_limit(&node.place())?;
            gids.push((first, set));
        }
        sorting::sort_by_key(&mut gids, |&(first, _)| first);
        Ok(Gids(gids.into()))
    }

    fn add(&mut self, set: MapTileset) -> Rc<MapTileset> {
        let set = Rc::new(set);
        self.all.push(set.clone());
        set
    }

    fn external(&mut self, import: &mut Importer<'_>, named: &Node<'_>, cell_size: UVec2) -> Outcome<Rc<MapTileset>> {
        // Automapping's rule maps use a tileset that is built into Tiled, under a path such as `:/automap-tiles.tsx`.
        if [":/", "qrc:/"].iter().any(|start| named.text().is_ok_and(|path| path.starts_with(start))) {
            return Ok(self.add(MapTileset::of_automapping()));
        }
        let path = match import.loader.locate(&named.text()?, &named.place()) {
            Ok(path) => path,
            Err(problem) => return Ok(self.add(MapTileset::broken(problem.about("the tileset is missing")))),
        };
        if let Some(known) = self.by_path.get(&normalize(&path)) {
            return Ok(known.clone());
        }
        let set = match read_file(import, &path, cell_size) {
            Err(problem) if import.budget.is_exceeded() => return Err(problem),
            set => self.add(set.unwrap_or_else(MapTileset::broken)),
        };
        self.by_path.insert(normalize(&path), set.clone());
        Ok(set)
    }

    /// Returns the tilesets, and warns of the broken files that no visible layer has used.
    pub fn finish(self, loader: &mut Loader<'_>) -> Vec<Arc<Tileset>> {
        if !loader.has_errors() {
            for fault in self.all.iter().flat_map(|set| set.fault.iter().chain(set.faults_of_tiles.values())) {
                loader.report(fault.clone().into_warning());
            }
        }
        let sets = self.all.iter().map(|set| set.tiles.clone());
        sets.filter(|set| set.grid.is_some() || !set.details.is_empty()).collect()
    }
}

fn read_file(import: &mut Importer<'_>, path: &Path, cell_size: UVec2) -> Outcome<MapTileset> {
    let document = import.loader.document(path)?;
    let is_tileset = |root: &Record<'_>| match root.node().is_element() {
        true => root.node().is("tileset"),
        false => root.has("tilewidth") && !root.has("layers"),
    };
    let root = document.root().record().ok().filter(is_tileset);
    MapTileset::read(import, &root.ok_or_else(|| document.root().error("this is not a Tiled tileset"))?, cell_size)
}

impl Gids {
    /// The set that a gid belongs to, and the tile's id in that set.
    fn find(&self, gid: u32) -> Option<(&Rc<MapTileset>, u32)> {
        let gid = gid & ID_BITS;
        let (first, set) = self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last()?;
        Some((set, gid - first))
    }

    /// A gid's tile, if there is one, and the error of the file that should have held its art, if there is one.
    pub fn tile(&self, gid: u32) -> (Option<LevelTile>, Option<&Diagnostic>) {
        let Some((set, id)) = self.find(gid) else { return (None, None) };
        let flips = Flips { x: gid & 1 << 31 != 0, y: gid & 1 << 30 != 0, diagonal: gid & 1 << 29 != 0 };
        (LevelTile::new(&set.tiles, id, flips), set.fault.as_ref().or(set.faults_of_tiles.get(&id)))
    }

    /// How much a gid counts toward the level's limit, in each layer that uses it.
    pub fn entry_count(&self, gid: u32) -> usize {
        let details = self.find(gid).and_then(|(set, id)| set.tiles.details.get(&id));
        1 + details.map_or(0, |details| details.animation.len())
    }

    pub fn object_tile(&self, loader: &mut Loader<'_>, gid: u32, place: &Place) -> ObjectTile {
        let (tile, fault) = self.tile(gid);
        if tile.is_none() && fault.is_none() {
            self.warn_of_no_tile(loader, gid, place);
        }
        let found = self.find(gid);
        ObjectTile {
            tile,
            placement: found.map(|(set, _)| set.placement),
            properties: found.and_then(|(set, id)| set.stated_properties.get(&id).cloned()),
        }
    }

    pub fn warn_of_no_tile(&self, loader: &mut Loader<'_>, gid: u32, place: &Place) {
        // Flips with no tile are an empty cell.
        if gid & ID_BITS != 0 {
            let cause = self.find(gid).map_or("no tileset has it".into(), |(set, id)| {
                format!("the tileset `{}` has no tile {id}", set.tiles.name)
            });
            loader.warn(place, || Diagnostic::warning(format!("gid {} is left empty: {cause}", gid & ID_BITS)));
        }
    }
}
