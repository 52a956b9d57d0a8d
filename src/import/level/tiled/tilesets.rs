//! The tilesets of a map and its templates, and the tile that a gid stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};

use super::tileset::Set;
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::import::document::{Node, Place, Record};
use crate::import::level::{Import, values};
use crate::import::{Loader, Outcome, normalize, sorting};
use crate::model::level::{Flips, LevelTile, Properties, Tileset};

/// The top three bits of a gid are its flips, and the fourth is for hexagonal maps.
const ID_BITS: u32 = 0x0FFF_FFFF;

/// Each file is read once, however many name it.
#[derive(Default)]
pub(super) struct Tilesets {
    all: Vec<Rc<Set>>,
    by_path: HashMap<PathBuf, Rc<Set>>,
}

/// How one file numbers its tiles: each set with its first gid, in rising order.
#[derive(Clone)]
pub(super) struct Gids(Rc<[(u32, Rc<Set>)]>);

/// The tile of an object, with the set that says how it is placed.
#[derive(Clone)]
pub(super) struct Placed {
    pub tile: Option<LevelTile>,
    set: Option<Rc<Set>>,
}

impl Tilesets {
    /// Reads those that a map or a template lists. What is wrong with one's files matters only once it is drawn.
    pub fn declare(&mut self, import: &mut Import<'_>, list: &[Node<'_>], cell_size: UVec2) -> Outcome<Gids> {
        let mut gids = Vec::new();
        for node in list {
            import.budget.add_entries(1, &node.place())?;
            let record = node.record()?;
            let first =
                if list.len() == 1 && !record.has("firstgid") { 1 } else { record.need("firstgid")?.count()? };
            // Tools that embed a tileset in a map may leave its old `source` beside it.
            let set = match values::stated(&record, "source").filter(|_| !record.has("image")) {
                Some(named) => self.external(import, &named, cell_size)?,
                None => self.add(Set::read(import, &record, cell_size)?),
            };
            import.reserve_pixels(UVec2::ZERO, &node.place())?;
            gids.push((first, set));
        }
        sorting::sort_by_key(&mut gids, |&(first, _)| first);
        Ok(Gids(gids.into()))
    }

    fn add(&mut self, set: Set) -> Rc<Set> {
        let set = Rc::new(set);
        self.all.push(set.clone());
        set
    }

    fn external(&mut self, import: &mut Import<'_>, named: &Node<'_>, cell_size: UVec2) -> Outcome<Rc<Set>> {
        let path = match import.loader.locate(&named.text()?, &named.place()) {
            Ok(path) => path,
            Err(problem) => return Ok(self.add(Set::broken(problem.about("the tileset is missing")))),
        };
        if let Some(known) = self.by_path.get(&normalize(&path)) {
            return Ok(known.clone());
        }
        let set = match read_file(import, &path, cell_size) {
            Err(problem) if import.budget.is_spent() => return Err(problem),
            set => self.add(set.unwrap_or_else(Set::broken)),
        };
        self.by_path.insert(normalize(&path), set.clone());
        Ok(set)
    }

    /// Warns of the faults that no visible layer has met.
    pub fn finish(self, loader: &mut Loader<'_>) -> Vec<Arc<Tileset>> {
        if !loader.has_errors() {
            for fault in self.all.iter().flat_map(|set| set.fault.iter().chain(set.faults_of_tiles.values())) {
                loader.report(fault.clone().into_warning());
            }
        }
        let sets = self.all.iter().map(|set| set.tiles.clone());
        sets.filter(|set| set.cutting.is_some() || !set.details.is_empty()).collect()
    }
}

fn read_file(import: &mut Import<'_>, path: &Path, cell_size: UVec2) -> Outcome<Set> {
    let document = import.loader.document(path)?;
    let is_tileset = |root: &Record<'_>| match root.node().is_element() {
        true => root.node().is("tileset"),
        false => root.has("tilewidth") && !root.has("layers"),
    };
    let root = document.root().record().ok().filter(is_tileset);
    Set::read(import, &root.ok_or_else(|| document.root().error("this is not a Tiled tileset"))?, cell_size)
}

impl Gids {
    /// The set, and the tile's id there.
    fn find(&self, gid: u32) -> Option<(&Rc<Set>, u32)> {
        let gid = gid & ID_BITS;
        let (first, set) = self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last()?;
        Some((set, gid - first))
    }

    /// Its tile, if there is one, and why that has no art, if a file is to blame.
    pub fn tile(&self, gid: u32) -> (Option<LevelTile>, Option<&Diagnostic>) {
        let Some((set, id)) = self.find(gid) else { return (None, None) };
        let flips = Flips { x: gid & 1 << 31 != 0, y: gid & 1 << 30 != 0, diagonal: gid & 1 << 29 != 0 };
        (LevelTile::new(&set.tiles, id, flips), set.fault.as_ref().or(set.faults_of_tiles.get(&id)))
    }

    /// How many entries it takes in a layer that uses it.
    pub fn weight(&self, gid: u32) -> usize {
        let details = self.find(gid).and_then(|(set, id)| set.tiles.details.get(&id));
        1 + details.map_or(0, |details| details.animation.len())
    }

    pub fn placed(&self, loader: &mut Loader<'_>, gid: u32, place: &Place) -> Placed {
        let (tile, fault) = self.tile(gid);
        if tile.is_none() && fault.is_none() {
            self.warn_of_no_tile(loader, gid, place);
        }
        Placed { tile, set: self.find(gid).map(|(set, _)| set.clone()) }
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

impl Placed {
    /// The class and the properties that its object inherits.
    pub fn handed_down(&self) -> Option<(&str, &Properties)> {
        let tile = self.tile.as_ref()?;
        Some((tile.kind(), self.set.as_ref()?.stated_properties.get(&tile.id())?))
    }

    /// The bounds of an object of `size`, from that object's place. With no size it has its tile's.
    pub fn area(&self, size: Vec2) -> Rect {
        let own = self.tile.as_ref().map(LevelTile::size).filter(|own| own.min_element() > 0.0).unwrap_or(size);
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), own, size);
        let Some(set) = &self.set else { return Rect::between(Vec2::ZERO, size * vec2(1.0, -1.0)) };
        let drawn = if set.keeps_proportions { own * (size / own.max(Vec2::ONE)).min_element() } else { size };
        let corner = (size - drawn) / 2.0 - size * set.alignment;
        Rect::between(corner, corner + drawn)
    }
}
