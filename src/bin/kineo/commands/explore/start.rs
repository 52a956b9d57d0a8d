//! Where the hero starts in a level, also if the level does not say.

use std::collections::{HashSet, VecDeque};

use kineo::prelude::*;

use super::grids::grids;
use crate::console::{self, printable};

/// What other engines' levels call their start, best first, and the other words that such a name may have.
const WORDS: [&str; 4] = ["player", "hero", "start", "spawn"];
const FILLERS: [&str; 7] = ["position", "location", "point", "level", "pos", "ing", "er"];
/// A place from which this many cells can be reached is not walled in.
const ENOUGH_ROOM: usize = 200;
const MAX_CANDIDATES: usize = 2000;
const STANDABLE: &[&str] = &["solid", "one_way"];

struct Search<'a> {
    world: &'a World,
    bounds: Rect,
    /// The size of the hero's body.
    size: Vec2,
    tile: f32,
}

/// Returns where the hero's feet go, and whether the level needs a floor. A guess is explained in a note.
pub fn find(world: &World, level: &Level, hero: Id, tile: f32) -> (Vec2, bool) {
    let size = world[hero].body().map_or(Vec2::ONE, |body| body.rect().size());
    let search = Search { world, bounds: level.bounds(), size, tile };
    let stated = level.start().and_then(|feet| search.out_of_ground(feet));
    if let Some(feet) = stated.filter(|&feet| search.landing(feet).is_some() || level.level_names().count() > 1) {
        return (feet, false);
    }

    let found = search.by_name(level).or_else(|| Some((search.ledge()?, "on the first roomy ledge".into())));
    let on_floor = vec2(stated.map_or(level.bounds().x + 2.0 * tile, |feet| feet.x), level.bounds().max().y);
    let needs_floor = found.is_none();
    let (feet, place) = found.unwrap_or((on_floor, "on a floor under the level".into()));
    let why = if level.start().is_some() { "`player` has nowhere to land" } else { "no object is called `player`" };
    console::tell(format_args!("note: {why}, so the hero starts {place}, at {}, {}", feet.x, feet.y));
    (feet, needs_floor)
}

/// Whether a name has `word` and means the start. `Player start 1` and `spawnPoint` do, but not `EnemySpawner`.
fn is_name_of_start(name: &str, word: &str) -> bool {
    let letters = name.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
    letters.contains(word)
        && WORDS.iter().chain(&FILLERS).fold(letters, |rest, known| rest.replace(known, "")).is_empty()
}

impl Search<'_> {
    fn body_at(&self, feet: Vec2) -> Rect {
        Rect::new(feet.x - self.size.x / 2.0, feet.y - self.size.y, self.size.x, self.size.y).grown(-0.05)
    }

    fn fits(&self, feet: Vec2) -> bool {
        let body = self.body_at(feet);
        self.bounds.contains(body.center()) && self.world.overlapping(body, &["solid"]).is_empty()
    }

    /// The nearest place above `feet` that is out of the ground.
    fn out_of_ground(&self, feet: Vec2) -> Option<Vec2> {
        (0..=3 * self.tile as u32).map(|up| feet - vec2(0.0, up as f32)).find(|&feet| self.fits(feet))
    }

    /// Where the hero would land if it fell from there.
    fn landing(&self, feet: Vec2) -> Option<Vec2> {
        let hit = self.world.cast(self.body_at(feet), vec2(0.0, self.bounds.max().y - feet.y + 1.0), STANDABLE)?;
        Some(vec2(feet.x, (feet.y + hit.distance).floor()))
    }

    fn by_name(&self, level: &Level) -> Option<(Vec2, String)> {
        let objects = || level.layers().iter().flat_map(|layer| layer.objects().iter().map(move |it| (layer, it)));
        WORDS.iter().find_map(|word| {
            objects().find_map(|(layer, object)| {
                let lone = if layer.objects().len() == 1 { layer.name() } else { "" };
                let name = [&*object.name, &object.kind, lone].into_iter().find(|it| is_name_of_start(it, word))?;
                let feet = self.out_of_ground(object.feet()).filter(|&feet| self.landing(feet).is_some())?;
                Some((feet, format!("at `{}`", printable(name))))
            })
        })
    }

    /// The leftmost place to stand that is not walled in, or else the least walled in; the lowest among equals.
    fn ledge(&self) -> Option<Vec2> {
        let mut tops: Vec<Vec2> = Vec::new();
        for (object, grid) in grids(self.world) {
            let open = grid.tiles().filter(|&(x, y, tile)| tile != Tile::LADDER && grid.get(x, y - 1) == Tile::EMPTY);
            tops.extend(
                open.map(|(x, y, _)| grid.cell(x, y).moved(object.position)).map(|it| vec2(it.center().x, it.y)),
            );
        }
        // Not at the very edge, where one step is out of the picture.
        let is_at_edge = |top: &Vec2| top.x < self.bounds.x + self.tile * 1.5;
        tops.sort_by(|a, b| is_at_edge(a).cmp(&is_at_edge(b)).then(a.x.total_cmp(&b.x)).then(b.y.total_cmp(&a.y)));
        let places = tops.into_iter().filter(|&top| self.fits(top)).filter_map(|top| self.landing(top));
        let mut seen = HashSet::new();
        let mut best = None;
        for feet in places.take(MAX_CANDIDATES) {
            let room = self.room_around(feet, &mut seen);
            if best.is_none_or(|(most, _)| room > most) {
                best = Some((room, feet));
            }
            if room >= ENOUGH_ROOM {
                break;
            }
        }
        best.map(|(_, feet)| feet)
    }

    /// How many open cells can be reached that are not in `seen`, counting to `ENOUGH_ROOM` at most.
    fn room_around(&self, feet: Vec2, seen: &mut HashSet<(i32, i32)>) -> usize {
        let first = (self.body_at(feet).center() / self.tile).floor();
        let mut waiting = VecDeque::from([(first.x as i32, first.y as i32)]);
        let mut room = 0;
        while let Some((x, y)) = waiting.pop_front().filter(|_| room < ENOUGH_ROOM) {
            let middle = (vec2(x as f32, y as f32) + 0.5) * self.tile;
            if self.bounds.contains(middle)
                && seen.insert((x, y))
                && self.world.overlapping(middle, &["solid"]).is_empty()
            {
                room += 1;
                waiting.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            }
        }
        room
    }
}
