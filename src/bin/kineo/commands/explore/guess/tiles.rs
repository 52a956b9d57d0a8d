//! Guesses by their art what single tiles are, where they are solid only because their layer is.

use kineo::Color;
use kineo::tools::{Role, has_pointed_shape};

use super::art::{Art, Look, distance, is_liquid};
use super::cells::{Cell, Cells, share};
use super::layout::{Item, Layer, Layout, cells_of};
use super::meaning::Meaning;
use super::score::Score;

/// In cells.
const MAX_DECORATION_HEIGHT: i32 = 32;
const MAX_LIQUIDS: usize = 8;
/// Colours that are nearer than this to each other are those of one thing, such as a liquid.
const COLOR_RANGE: u32 = 90;
/// A tile lies in some way if this share of its cells does.
const MOST: f32 = 0.8;

/// What the clues of each tile of a layer are measured against.
struct Surroundings<'a, 'b> {
    layout: &'b Layout<'a>,
    layer: &'b Layer<'a>,
    /// The layer's ground, without the sky.
    ground: Cells,
    sparse: Cells,
    /// The share of the ground that is sparse, which is large where it is drawn in outlines.
    sparse_share: f32,
    /// The cells of water and lava.
    pools: Cells,
    /// The tileset of most of the ground.
    main_tileset: &'a str,
    /// Whether the level has a layer of sparse art that is not ground, where its decoration would be.
    has_layer_of_scenery: bool,
}

pub fn judge(layout: &mut Layout<'_>) {
    let has_ladders = layout.items().any(|item| item.role == Role::Ladder);
    for index in 0..layout.layers.len() {
        let layer = &layout.layers[index];
        if layer.has_objects() || layer.is_int_grid() {
            continue;
        }
        let mut guesses = Vec::new();
        if layer.is_art() && !layer.is_stated && layer.items.iter().any(is_plain_ground) {
            let around = Surroundings::new(layout, layer);
            for (at, item) in layer.items.iter().enumerate().filter(|(_, item)| is_plain_ground(item)) {
                let Some(score) = item.art.map(|art| around.score_as_scenery(at, art)) else { continue };
                guesses.extend(score.is_yes().then(|| (at, Role::Open, score.reason())));
            }
        }
        if layer.is_art() && !layer.is_stated && !has_ladders {
            guesses.extend(ladders(layer).map(|at| (at, Role::Ladder, Some("the art is that of a ladder"))));
        }
        guesses.extend(colored_ledges(layer).map(|at| (at, Role::OneWay, Some("a second colour lies in thin rows"))));

        let items = &mut layout.layers[index].items;
        for (at, role, reason) in guesses {
            items[at].take_as(role, reason);
        }
        for item in items {
            let has_flat_top = item.art.is_some_and(|art| art.top_coverage >= 0.9);
            if is_plain_ground(item) && item.look() == Look::Slope {
                item.take_as(Role::Slope, Some("the art is that of a slope"));
            } else if item.role == Role::OneWay && has_flat_top && item.source.tile().is_some_and(has_pointed_shape) {
                item.take_as(Role::FlatOneWay, Some("the art has no slope"));
            }
        }
    }
}

fn is_plain_ground(item: &Item<'_>) -> bool {
    item.role == Role::Solid && !item.is_marked()
}

fn tileset_of<'a>(item: &Item<'a>) -> &'a str {
    item.source.tile().map_or("", |tile| tile.tileset())
}

impl<'a, 'b> Surroundings<'a, 'b> {
    fn new(layout: &'b Layout<'a>, layer: &'b Layer<'a>) -> Self {
        let ground_items =
            Vec::from_iter(layer.items.iter().enumerate().filter(|(at, it)| it.is_ground() && !layer.sky.contains(at)));
        let ground = cells_of(ground_items.iter().map(|&(_, item)| item));
        let sparse = layer.cells(|item| matches!(item.look(), Look::Sparse | Look::Clear));
        // A bed of spikes along the bottom edge says nothing of how the ground is drawn.
        let is_of_bed = |&&(x, y): &&Cell| {
            !layout.contains((x, y + 1)) && sparse.contains(&(x, y)) && !ground.contains(&(x, y - 1))
        };
        let commonest = ground_items.iter().map(|&(_, item)| item).max_by_key(|item| item.cells.len());
        let mut scenery = layout.layers.iter().filter(|it| it.is_art() && !it.items.iter().any(Item::is_ground));
        Self {
            layout,
            layer,
            sparse_share: share(ground.iter().filter(|cell| !is_of_bed(cell)), |cell| sparse.contains(cell)),
            pools: pools(layout, layer),
            main_tileset: commonest.map_or("", tileset_of),
            has_layer_of_scenery: scenery.any(|it| it.items.iter().any(|item| item.look() == Look::Sparse)),
            ground,
            sparse,
        }
    }

    fn score_as_scenery(&self, at: usize, art: Art) -> Score {
        let Self { layout, layer, ground, sparse, .. } = self;
        let item = &layer.items[at];
        let cells = &item.cells;
        let is_sparse = f32::from(art.look == Look::Sparse);
        let is_on_ground = |&(x, y): &Cell| {
            let base = (y..y + MAX_DECORATION_HEIGHT).find(|&row| !sparse.contains(&(x, row)));
            base.is_some_and(|row| ground.contains(&(x, row)) || !layout.contains((x, row)))
        };
        let is_alone = |&(x, y): &Cell| !ground.contains(&(x - 1, y)) && !ground.contains(&(x + 1, y));
        let tileset = tileset_of(item);
        let set_meaning = if tileset == self.main_tileset { Meaning::Unknown } else { Meaning::of(tileset) };
        let is_thin = !matches!(art.look, Look::Block | Look::Ledge);
        let sky_color = layer.sky.iter().find_map(|&at| layer.items[at].art?.color);
        let above_bottom = share(cells, |&(x, y)| layout.contains((x, y + 1)));
        let own = Cells::of(cells.clone());
        let buried = layout.things.iter().filter(|thing| own.contains(&thing.middle)).count();

        let mut score = Score::new(-3.7);
        score.add(-2.9, "the layer is named for collision", layer.meaning == Meaning::Collision);
        score.add(-0.5, "the layer is named as ground", matches!(layer.meaning, Meaning::Ground | Meaning::Platform));
        score.add(-0.8, "other layers hold the decoration", self.has_layer_of_scenery);
        score.add(-6.7, "the ground is drawn in outlines", self.sparse_share * f32::from(is_thin));
        score.add(7.0, "the tile fills the sky", layer.sky.contains(&at));
        score.add(1.3, "the layer has a sky painted in", !layer.sky.is_empty());
        score.add(2.5, "the colour is that of the sky", f32::from(is_like(art.color, sky_color)) * above_bottom);
        score.add(4.3, "the art is clear", art.look == Look::Clear && layer.meaning != Meaning::Collision);
        score.add(2.6, "the art is sparse", is_sparse);
        score.add(0.9, "much shows through the art", 1.0 - art.coverage);
        score.add(0.8, "the art has no flat top", 1.0 - art.top_coverage);
        score.add(-1.7, "the art is that of a ledge or a slope", matches!(art.look, Look::Ledge | Look::Slope));
        score.add(2.1, "sparse art stands on the ground", is_sparse * share(cells, is_on_ground));
        score.add(0.6, "the tiles have no neighbours", share(cells, is_alone));
        score.add(6.4, "the tiles lie like water or lava", share(cells, |cell| self.pools.contains(cell)) >= 0.95);
        score.add(3.0, "the tileset is named for scenery", set_meaning == Meaning::Scenery && is_thin);
        score.add(
            3.1,
            "the tileset is named for things to touch",
            matches!(set_meaning, Meaning::Hazard | Meaning::Things),
        );
        score.add(2.6, "objects would be buried", buried as f32 / (buried as f32 + 2.0));
        score
    }
}

fn is_like(a: Option<Color>, b: Option<Color>) -> bool {
    a.zip(b).is_some_and(|(a, b)| distance(a, b) < COLOR_RANGE)
}

fn color_of(item: &Item<'_>) -> Option<Color> {
    item.art?.color
}

/// The cells of a layer's water and lava: blue or red tiles with a low top that fill a hollow from bank to bank.
fn pools(layout: &Layout<'_>, layer: &Layer<'_>) -> Cells {
    let has_low_top = |item: &Item<'_>| item.art.is_some_and(|art| art.top_coverage < 0.5);
    let tops = layer.items.iter().filter(|item| is_plain_ground(item) && has_low_top(item));
    let mut found = Vec::new();
    for color in tops.filter_map(color_of).filter(|&color| is_liquid(color)).take(MAX_LIQUIDS) {
        let has_color = |item: &Item<'_>| is_like(color_of(item), Some(color));
        let pool = layer.cells(|item| is_plain_ground(item) && has_color(item));
        let tops = layer.cells(|item| is_plain_ground(item) && has_color(item) && has_low_top(item));
        let banks = layer.cells(|item| item.is_ground() && !has_color(item));
        let is_held = |cell: Cell| pool.contains(&cell) || banks.contains(&cell) || !layout.contains(cell);
        let lies_in_hollow = |&(x, y): &Cell| [(x - 1, y), (x + 1, y), (x, y + 1)].into_iter().all(is_held);
        let has_bank = |&(x, y): &Cell| banks.contains(&(x - 1, y)) || banks.contains(&(x + 1, y));
        // Ground of such a colour has blocks elsewhere too, so each tile goes by where its own copies lie.
        let lies_under_top = |&(x, y): &Cell| {
            let mut column = (0..MAX_DECORATION_HEIGHT).map(|up| (x, y - up)).take_while(|cell| pool.contains(cell));
            column.any(|cell| tops.contains(&cell))
        };
        if tops.iter().any(has_bank) && banks.surface().nth(2).is_some() {
            found.extend(pool.iter().filter(|cell| lies_in_hollow(cell) && lies_under_top(cell)));
        }
    }
    Cells::of(found)
}

/// The indexes of the tiles that are drawn as ladders and stand in columns.
fn ladders(layer: &Layer<'_>) -> impl Iterator<Item = usize> {
    let cells = layer.cells(|item| item.look() == Look::Ladder);
    (0..layer.items.len()).filter(move |&at| {
        let is_in_column =
            |&(x, y): &Cell| [-1, 1].iter().any(|step| cells.contains(&(x, y + step))) && !cells.contains(&(x + 1, y));
        let item = &layer.items[at];
        item.look() == Look::Ladder && !item.is_marked() && share(&item.cells, is_in_column) >= MOST
    })
}

/// The indexes of the collision tiles that differ in colour from the commonest, and float in thin rows.
fn colored_ledges(layer: &Layer<'_>) -> impl Iterator<Item = usize> {
    let is_of_markers = layer.meaning == Meaning::Collision && layer.has_only_markers();
    let main = layer.items.iter().max_by_key(|item| item.cells.len()).and_then(color_of).filter(|_| is_of_markers);
    (0..layer.items.len()).filter(move |&at| {
        let item = &layer.items[at];
        let floats = |&(x, y): &Cell| !layer.filled.contains(&(x, y - 1)) && !layer.filled.contains(&(x, y + 1));
        main.is_some() && !is_like(color_of(item), main) && is_plain_ground(item) && share(&item.cells, floats) >= 0.6
    })
}
