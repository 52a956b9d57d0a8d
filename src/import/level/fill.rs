//! Puts the values of a grid's cells in a tile map, looking each different value up only once.

use std::collections::HashMap;

use glam::{IVec2, UVec2, ivec2};

use super::numbers::Cells;
use crate::base::error::Diagnostic;
use crate::import::Outcome;
use crate::import::document::Place;
use crate::import::memory::check_memory;
use crate::model::level::{LevelTile, TileMap};

/// The size of the cache of recent values. It is a prime, so that the flips of one tile do not share a slot.
const RECENT: usize = 1021;

pub(super) struct Filler {
    pub map: TileMap,
    /// The first and the last column and row with a value other than 0.
    pub used: Option<(IVec2, IVec2)>,
    /// For each value, one more than its tile's number, or 0 for none.
    known: HashMap<u32, u32>,
    /// Some entries of `known`, in slots chosen by the value, which spares most of the hashing.
    recent: Vec<(u32, u32)>,
}

pub(super) fn too_many_cells(size: UVec2, place: &Place) -> Diagnostic {
    place.error(format!("the data holds more than the {}×{} cells that are its limit", size.x, size.y))
}

pub(super) fn too_few_cells(found: u64, size: UVec2, place: &Place) -> Diagnostic {
    let wanted = u64::from(size.x) * u64::from(size.y);
    place.error(format!("the data holds only {found} of the {wanted} cells that {}×{} needs", size.x, size.y))
}

impl Filler {
    pub fn new(map: TileMap) -> Self {
        Self { map, used: None, known: HashMap::new(), recent: vec![(0, 0); RECENT] }
    }

    /// Fills a block of the map's cells. Data with no cells at all leaves it empty.
    pub fn fill(
        &mut self,
        (first, size): (IVec2, UVec2),
        mut cells: Cells<'_>,
        place: &Place,
        tile_of: &mut dyn FnMut(u32) -> Outcome<Option<LevelTile>>,
    ) -> Outcome<()> {
        check_memory(4 * u64::from(size.x)).map_err(|error| place.mark(error))?;
        let mut row = vec![0; size.x as usize];
        for y in (0..size.y).take_while(|_| size.x > 0) {
            let mut left = usize::MAX;
            let mut right = 0;
            for (x, sprite) in row.iter_mut().enumerate() {
                let value = match cells.next() {
                    Some(value) => value?,
                    None if x == 0 && y == 0 => return Ok(()),
                    None => return Err(too_few_cells(u64::from(y) * u64::from(size.x) + x as u64, size, place)),
                };
                *sprite = 0;
                if value != 0 {
                    left = left.min(x);
                    right = x;
                    *sprite = self.sprite(value, tile_of)?;
                }
            }
            if left <= right {
                let [from, to] = [left, right].map(|x| first + ivec2(x as i32, y as i32));
                // The first row that reaches a chunk allocates all 16 rows of it.
                let rows = if self.used.is_none() || from.y % 16 == 0 { 16 } else { 1 };
                check_memory(rows * 5 * (right - left + 16) as u64).map_err(|error| place.mark(error))?;
                self.map.put_row(from, &row[left..=right]);
                self.used = Some(self.used.map_or((from, to), |(min, max)| (min.min(from), max.max(to))));
            }
        }
        cells.next().transpose()?.map_or(Ok(()), |_| Err(too_many_cells(size, place)))
    }

    fn sprite(&mut self, value: u32, tile_of: &mut dyn FnMut(u32) -> Outcome<Option<LevelTile>>) -> Outcome<u32> {
        let recent = &mut self.recent[value as usize % RECENT];
        if recent.0 != value {
            let sprite = match self.known.get(&value) {
                Some(&sprite) => sprite,
                None => {
                    let sprite = tile_of(value)?.map_or(0, |tile| self.map.number(&tile) + 1);
                    self.known.insert(value, sprite);
                    sprite
                }
            };
            *recent = (value, sprite);
        }
        Ok(recent.1)
    }
}
