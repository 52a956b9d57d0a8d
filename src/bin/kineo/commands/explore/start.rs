//! Where the hero starts in a level, also if the level does not say.

use std::collections::{HashMap, HashSet, VecDeque};

use kineo::prelude::*;

use super::grids::grids;
use super::marks::{Mark, marks};
use crate::console::{self, printable};

/// A place from which this many cells can be reached is not walled in.
const ENOUGH_ROOM: usize = 200;
/// What it adds to the score of a mark that it is in the open, with ground below.
const OPEN_SCORE: i32 = 30;
/// The same for being in a part of the level that holds other objects, and not in a closet.
const AMONG_OBJECTS_SCORE: i32 = 18;
const MAX_MARKS: usize = 64;
const MAX_CANDIDATES: usize = 2000;
/// No more open cells than this are explored.
const MAX_EXPLORED: usize = 20_000;
const STANDABLE: &[&str] = &["solid", "one_way"];

struct Search<'a> {
    world: &'a World,
    level: &'a Level,
    /// The size of the hero's body.
    size: Vec2,
    tile: f32,
}

/// Open cells that are connected, and what they hold.
struct Region {
    /// Its first place to stand.
    feet: Vec2,
    cells: usize,
    ledges: usize,
    objects: usize,
    /// Whether it reaches the level's right, left, bottom and top edge.
    edges: [bool; 4],
}

/// Where the hero begins.
pub struct Start {
    pub feet: Vec2,
    /// Whether the level has nothing to stand on.
    pub needs_floor: bool,
    /// The place in words, unless it is the one that the level states.
    pub guessed_place: Option<String>,
}

impl Start {
    /// Explains a guess in a note.
    pub fn tell(&self, level: &Level) {
        let Some(place) = &self.guessed_place else { return };
        let (why, advice) = match level.start() {
            Some(_) => ("`player` has nowhere to land", "move it over the ground"),
            None => {
                ("no object is called `player`", "add a point with that name, in a layer in front of the background")
            }
        };
        let Vec2 { x, y } = self.feet;
        console::tell(format_args!("note: {why}, so the hero starts {place}, at {x}, {y} (for a game, {advice})"));
    }
}

/// The start for a hero whose body has that size, in a world that has entered the level.
pub fn find(world: &World, level: &Level, size: Vec2, tile: f32) -> Start {
    let search = Search { world, level, size, tile };
    let stated = level.start();
    if let Some(feet) = stated.and_then(|feet| search.at(feet)) {
        return Start { feet, needs_floor: false, guessed_place: None };
    }

    let marks = marks(level);
    let at_mark = || search.best_mark(&marks).map(|(feet, name)| (feet, format!("at `{}`", printable(name))));
    let near = |feet, name| Some((search.ledge_near(feet)?, format!("on the ground nearest to `{}`", printable(name))));
    let best = stated.map(|feet| (feet, "player")).or(marks.first().map(|mark| (mark.feet, mark.name)));
    let bottom = level.bounds().max().y;
    let on_floor = vec2(best.map_or(level.bounds().x + 2.0 * tile, |(feet, _)| feet.x), bottom);
    // Nobody starts at the very bottom of a pit, so in that game the level's edge is the floor.
    let stands_on_edge = best.is_some_and(|(feet, _)| (feet.y - bottom).abs() <= tile) && search.fits(on_floor);
    let on_ledge = || {
        let near_best = best.and_then(|(feet, name)| near(feet, name));
        near_best.or_else(|| Some((search.first_ledge()?, "on the first roomy ledge".into())))
    };
    let found = stated.is_none().then(at_mark).flatten().or_else(|| if stands_on_edge { None } else { on_ledge() });
    let needs_floor = found.is_none();
    let (feet, place) = found.unwrap_or((on_floor, "on a floor under the level".into()));
    Start { feet, needs_floor, guessed_place: Some(place) }
}

impl Search<'_> {
    fn body_at(&self, feet: Vec2) -> Rect {
        Rect::new(feet.x - self.size.x / 2.0, feet.y - self.size.y, self.size.x, self.size.y).grown(-0.05)
    }

    fn fits(&self, feet: Vec2) -> bool {
        let body = self.body_at(feet);
        self.level.bounds().contains(body.center()) && self.world.overlapping(body, &["solid"]).is_empty()
    }

    /// Where the hero would land if it fell from there.
    fn landing(&self, feet: Vec2) -> Option<Vec2> {
        let fall = vec2(0.0, self.level.bounds().max().y - feet.y + 1.0);
        let hit = self.world.cast(self.body_at(feet), fall, STANDABLE)?;
        Some(vec2(feet.x, (feet.y + hit.distance).floor()))
    }

    /// A place at a mark, or a little above or beside it, from which the hero lands or falls into another level.
    fn at(&self, mark: Vec2) -> Option<Vec2> {
        let is_good = |&feet: &Vec2| {
            let below = vec2(feet.x, self.level.bounds().max().y + 1.0);
            self.fits(feet) && (self.landing(feet).is_some() || self.level.neighbor_at(below).is_some())
        };
        // A point that was meant as a corner or a middle may leave the body partly in a wall, a ceiling or the floor.
        let half = (self.size.x / 2.0).ceil();
        let nudges = [vec2(half, 0.0), vec2(-half, 0.0), vec2(0.0, self.size.y), vec2(half, self.size.y)];
        let raised = |heights: std::ops::Range<u32>| heights.map(|up| vec2(0.0, -(up as f32)));
        let tile = self.tile as u32;
        let shifts = raised(0..tile / 2 + 1).chain(nudges).chain(raised(tile / 2 + 1..tile + 1));
        shifts.map(|shift| mark + shift).find(is_good)
    }

    /// The place and the name of the best mark, once its surroundings count too. `marks` has the highest score first.
    fn best_mark<'m>(&self, marks: &[Mark<'m>]) -> Option<(Vec2, &'m str)> {
        let likely = marks.iter().take(MAX_MARKS).take_while(|mark| mark.score + OPEN_SCORE >= marks[0].score);
        let open = Vec::from_iter(likely.filter_map(|mark| Some((self.at(mark.feet)?, mark))));
        let mut owners = HashMap::new();
        let cell_of = |feet| self.cell_of(self.body_at(feet).center());
        for (index, &(feet, _)) in open.iter().enumerate() {
            if open.len() > 1 && !owners.contains_key(&cell_of(feet)) {
                self.explore(feet, index, &mut owners);
            }
        }
        let is_at_mark = |(x, y): (i32, i32)| {
            open.iter().map(|&(feet, _)| cell_of(feet)).any(|mark| mark.0.abs_diff(x) <= 1 && mark.1.abs_diff(y) <= 1)
        };
        let others = self.cells_of_things().filter(|&cell| !is_at_mark(cell));
        let with_objects: HashSet<_> = others.filter_map(|cell| owners.get(&cell)).collect();
        let score = |&(feet, mark): &(Vec2, &Mark<'m>)| {
            let is_among_objects = owners.get(&cell_of(feet)).is_some_and(|region| with_objects.contains(region));
            mark.score + if is_among_objects { AMONG_OBJECTS_SCORE } else { 0 }
        };
        open.iter().copied().rev().max_by_key(score).map(|(feet, mark)| (feet, mark.name))
    }

    /// The cell of each small object.
    fn cells_of_things(&self) -> impl Iterator<Item = (i32, i32)> {
        let things = self.level.objects().filter(|object| object.bounds.size().max_element() <= 4.0 * self.tile);
        things.map(|thing| self.cell_of(thing.bounds.center() - vec2(0.0, 0.5)))
    }

    /// The top of each cell of ground that has none of its own layer above it.
    fn tops(&self) -> Vec<Vec2> {
        let mut tops = Vec::new();
        for (object, grid) in grids(self.world) {
            let open = grid.tiles().filter(|&(x, y, tile)| tile != Tile::LADDER && grid.get(x, y - 1) == Tile::EMPTY);
            for cell in open.map(|(x, y, _)| grid.cell(x, y).moved(object.position)) {
                // A solid object is one wide cell.
                let count = (cell.width / self.tile).round().clamp(1.0, MAX_CANDIDATES as f32);
                tops.extend(
                    (0..count as u32).map(|at| vec2((cell.x + cell.width * (at as f32 + 0.5) / count).round(), cell.y)),
                );
            }
        }
        tops
    }

    /// The places to stand at those tops, in their order.
    fn ledges(&self, tops: Vec<Vec2>) -> impl Iterator<Item = Vec2> {
        tops.into_iter().filter(|&top| self.fits(top)).filter_map(|top| self.landing(top)).take(MAX_CANDIDATES)
    }

    /// The nearest place to stand, straight above or below the mark if it can be.
    fn ledge_near(&self, mark: Vec2) -> Option<Vec2> {
        let mut tops = self.tops();
        let distance = |top: &Vec2| ((*top - mark) * vec2(2.0, 1.0)).length_squared();
        tops.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let nearest = self.ledges(tops).next()?;
        let in_line = vec2(mark.x, nearest.y);
        Some(if self.fits(in_line) && self.landing(in_line) == Some(in_line) { in_line } else { nearest })
    }

    /// The leftmost place to stand in the part of the level that is played in; the lowest among equals.
    fn first_ledge(&self) -> Option<Vec2> {
        let regions = self.regions();
        let most = |measure: fn(&Region) -> usize| regions.iter().map(measure).max().unwrap_or(0);
        let enough_room = most(|region| region.cells).min(ENOUGH_ROOM);
        let most_objects = most(|region| region.objects);
        let holds_things =
            |region: &&Region| most_objects > 1 && region.objects * 4 >= most_objects && region.cells > 8;
        let roomy = regions.iter().find(|region| region.cells >= enough_room)?;
        // The space all round a closed room is not where the game is.
        let is_room_inside = |region: &&Region| {
            roomy.edges == [true; 4] && region.edges == [false; 4] && region.ledges * 2 >= roomy.ledges
        };
        let chosen = regions.iter().find(holds_things).or_else(|| regions.iter().find(is_room_inside));
        Some(chosen.unwrap_or(roomy).feet)
    }

    /// The regions that have a place to stand, from the left.
    fn regions(&self) -> Vec<Region> {
        let mut tops = self.tops();
        // Not at the very edge, where one step is out of the picture.
        let is_at_edge = |top: &Vec2| top.x < self.level.bounds().x + self.tile * 1.5;
        tops.sort_by(|a, b| is_at_edge(a).cmp(&is_at_edge(b)).then(a.x.total_cmp(&b.x)).then(b.y.total_cmp(&a.y)));
        let mut regions: Vec<Region> = Vec::new();
        let mut owners = HashMap::new();
        for feet in self.ledges(tops) {
            let cell = self.cell_of(self.body_at(feet).center());
            if !owners.contains_key(&cell) && owners.len() < MAX_EXPLORED {
                regions.push(self.explore(feet, regions.len(), &mut owners));
            }
            if let Some(&index) = owners.get(&cell) {
                regions[index].ledges += 1;
            }
        }
        for cell in self.cells_of_things() {
            if let Some(&index) = owners.get(&cell) {
                regions[index].objects += 1;
            }
        }
        regions
    }

    fn cell_of(&self, point: Vec2) -> (i32, i32) {
        (point / self.tile).floor().as_ivec2().into()
    }

    /// Gives `index` to each cell that can be reached from `feet` and has no owner yet.
    fn explore(&self, feet: Vec2, index: usize, owners: &mut HashMap<(i32, i32), usize>) -> Region {
        let mut region = Region { feet, cells: 0, ledges: 0, objects: 0, edges: [false; 4] };
        let first = self.body_at(feet).center();
        owners.insert(self.cell_of(first), index);
        let mut waiting = VecDeque::from([first]);
        while let Some(from) = waiting.pop_front().filter(|_| owners.len() < MAX_EXPLORED) {
            region.cells += 1;
            let (x, y) = self.cell_of(from);
            for (edge, next) in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().enumerate() {
                let to = (vec2(next.0 as f32, next.1 as f32) + 0.5) * self.tile;
                if !self.level.bounds().contains(to) {
                    region.edges[edge] = true;
                } else if !owners.contains_key(&next) && self.world.cast(from, to - from, &["solid"]).is_none() {
                    owners.insert(next, index);
                    waiting.push_back(to);
                }
            }
        }
        region
    }
}
