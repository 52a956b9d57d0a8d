//! The clues for and against a group being ground, with their weights.

use kineo::tools::Words;

use super::art::{Art, Look};
use super::cells::{Cell, Cells, share};
use super::group::{Group, Kind};
use super::layout::{Item, Layer, Layout, cells_of};
use super::meaning::{
    BORDER, MAIN_LAYER, Meaning, PRIZES, is_in_the_way, is_ledge, is_material, is_obstacle, is_terrain,
};
use super::score::Score;

/// Later groups are judged beside no more groups of ground than this, which bounds the time.
const MAX_REMEMBERED_GROUPS: usize = 32;
/// In cells. Something that is no further above the ground than this stands on it.
const STANDING_HEIGHT: i32 = 2;

/// What the clues of each group are measured against.
pub struct Surroundings<'a, 'b> {
    layout: &'b Layout<'a>,
    /// The tops of the art that is neither sparse nor the sky.
    art_tops: Cells,
    /// The square tiles that lie mostly under the shapes of a layer of prizes.
    prize_blocks: Cells,
    /// What the groups of each layer have in common.
    layers: Vec<LayerFacts>,
    /// The names of the layers that were ground in the level before, if this level has one of them.
    known_layers: &'b [String],
}

#[derive(Default)]
struct LayerFacts {
    /// The share of its surface whose own properties or types make it ground.
    marked_share: f32,
    /// The same for collision shapes.
    shaped_share: f32,
    /// Whether it has objects that are named as ground.
    has_named_ground: bool,
    /// Whether it has objects with no name and no picture.
    has_bare_shapes: bool,
}

/// The ground so far.
#[derive(Default)]
pub struct Ground {
    all: Cells,
    /// That which is there to be collided with, and not to be seen.
    unseen: Cells,
    ledges: usize,
    unseen_ledges: usize,
    groups: usize,
}

/// Whether a group is there to be seen, whatever else it is for.
pub fn is_picture(layout: &Layout<'_>, group: &Group<'_>) -> bool {
    group.kind == Kind::Pictures || group.kind == Kind::Art && layout.layers[group.layer].meaning != Meaning::Collision
}

/// How many of those cells have room above them.
pub fn count_ledges(layout: &Layout<'_>, cells: &Cells) -> usize {
    cells.surface().filter(|&(x, y)| layout.contains((x, y - 1)) && !cells.contains(&(x, y - 2))).count()
}

/// From 0 for none to 1 for many, since a share of few things proves little.
fn confidence(count: usize) -> f32 {
    count as f32 / (count as f32 + 3.0)
}

fn log2(value: f32) -> f32 {
    kineo::math::ln(value) / std::f32::consts::LN_2
}

impl Ground {
    pub fn add(&mut self, layout: &Layout<'_>, group: &Group<'_>) {
        self.groups += 1;
        if self.groups > MAX_REMEMBERED_GROUPS {
            return;
        }
        self.all = self.all.with(&group.cells);
        self.ledges = count_ledges(layout, &self.all);
        if !is_picture(layout, group) {
            self.unseen = self.unseen.with(&group.cells);
            self.unseen_ledges = count_ledges(layout, &self.unseen);
        }
    }
}

impl LayerFacts {
    fn of(layer: &Layer<'_>) -> Self {
        if layer.has_objects() || layer.is_int_grid() || !layer.items.iter().any(Item::is_marked) {
            return Self::default();
        }
        let blocks = layer.cells(|item| item.look() != Look::Sparse || item.is_marked());
        let share_of = |marked: Cells| share(blocks.surface(), |cell| marked.contains(&cell));
        Self {
            marked_share: share_of(layer.cells(|item| item.is_ground() && item.source.own_role().is_some())),
            shaped_share: share_of(layer.cells(|item| item.is_ground() && item.source.has_shapes())),
            ..Self::default()
        }
    }
}

impl<'a, 'b> Surroundings<'a, 'b> {
    pub fn new(layout: &'b Layout<'a>, groups: &[Group<'a>], known_layers: &'b [String]) -> Self {
        let tile_layers = || layout.layers.iter().filter(|layer| !layer.has_objects() && !layer.is_int_grid());
        let tops = tile_layers().flat_map(|layer| {
            let drawn =
                layer.items.iter().enumerate().filter(|(at, it)| it.look() != Look::Sparse && !layer.sky.contains(at));
            Vec::from_iter(cells_of(drawn.map(|(_, item)| item)).surface())
        });

        let of_prizes = layout.layers.iter().filter(|layer| layer.has_objects() && Words::of(layer.name()).has(PRIZES));
        let prizes = cells_of(of_prizes.flat_map(|layer| &layer.items).filter(|item| item.cells.len() == 1));
        // Such a tile is used for little else, unlike that of a wall behind the coins.
        let is_prize_block = |item: &&Item<'_>| {
            item.art.is_some_and(Art::is_square) && share(&item.cells, |cell| prizes.contains(cell)) >= 0.5
        };

        let mut layers = Vec::from_iter(layout.layers.iter().map(LayerFacts::of));
        for group in groups.iter().filter(|group| group.kind == Kind::Shapes) {
            layers[group.layer].has_named_ground |= group.is_called(is_terrain);
            layers[group.layer].has_bare_shapes |= group.is_bare();
        }
        Self {
            layout,
            art_tops: Cells::of(tops.collect()),
            prize_blocks: cells_of(tile_layers().flat_map(|layer| &layer.items).filter(is_prize_block)),
            layers,
            known_layers,
        }
    }

    /// The score of a group by all that does not depend on what else is ground.
    pub fn own_score(&self, group: &Group<'a>) -> Score {
        let mut score = Score::new(-2.1);
        score.add(-1.5, "the tiles are hidden", group.kind == Kind::HiddenTiles);
        score.add(0.2, "the values are those of an IntGrid", group.kind == Kind::Value);
        score.add(-1.0, "the objects have names of their own", group.kind == Kind::Shapes && !group.is_bare());
        score.add(-0.4, "the objects are pictures", group.kind == Kind::Pictures);
        self.add_clues_of_layer_name(&mut score, group);
        self.add_clues_of_own_names(&mut score, group);
        self.add_clues_of_marks(&mut score, group);
        self.add_clues_of_shape(&mut score, group);
        self.add_clues_of_things(&mut score, group);
        score
    }

    fn add_clues_of_layer_name(&self, score: &mut Score, group: &Group<'a>) {
        let layer = &self.layout.layers[group.layer];
        let words = Words::of(layer.name());
        let is = |meaning| layer.meaning == meaning;
        let is_unknown = is(Meaning::Unknown);
        score.add(4.8, "the layer is named for collision", is(Meaning::Collision));
        score.add(1.6, "the layer is named as ground", is(Meaning::Ground));
        score.add(3.8, "the layer is named as platforms", is(Meaning::Platform));
        score.add(4.9, "the layer is named as one-way", is(Meaning::OneWay));
        score.add(-4.7, "the layer is named as hazards", is(Meaning::Hazard));
        score.add(-4.2, "the layer is named as things to touch", is(Meaning::Things));
        score.add(-4.1, "the layer is named as a background or decoration", is(Meaning::Scenery));
        score.add(1.4, "the layer is named as a foreground", is(Meaning::Front));
        score.add(1.4, "the layer is named as the main one", is_unknown && words.has(MAIN_LAYER));
        score.add(
            1.7,
            "the layer is named as blocks",
            is_obstacle(layer.name()) || is_unknown && is_material(layer.name()),
        );
        score.add(3.0, "the layer is named as the level's border", is_unknown && words.has(BORDER));
        score.add(-2.8, "obstacles are as often hazards", layer.is_art() && words.has("obstacle"));

        let was_ground = self.known_layers.iter().any(|name| name == layer.name());
        let is_unmarked = group.kind != Kind::Value && !layer.has_objects() && !group.first(self.layout).is_marked();
        let goes_by_level_before =
            is_unmarked && !self.known_layers.is_empty() && self.layers[group.layer].marked_share == 0.0;
        score.add(6.0, "the layer was ground in the level before", goes_by_level_before && was_ground);
        score.add(
            -6.0,
            "another layer was ground in the level before",
            goes_by_level_before && !was_ground && is_unknown,
        );
    }

    fn add_clues_of_own_names(&self, score: &mut Score, group: &Group<'a>) {
        let layout = self.layout;
        let facts = &self.layers[group.layer];
        let first = group.first(layout);
        let is_for_touching = first.source.is_for_touching() || group.meaning == Meaning::Hazard;
        let is_named_ground = group.is_called(is_terrain);
        let is_named_ledge = group.is_called(is_ledge) || group.meaning == Meaning::OneWay;
        let obstacles =
            share(group.items(layout), |item| item.object().is_some_and(|it| is_in_the_way(it, layout.side)));
        let has_word = |terms| group.is_called(|name| Words::of(name).has(terms));
        let is_square = || first.source.tile().and_then(Art::of).is_none_or(Art::is_square);
        // In a layer of blocks, that is a block which holds the prize.
        let is_prize = has_word(PRIZES) && is_obstacle(layout.layers[group.layer].name()) && is_square();
        let is_slope = has_word("slope ramp") && !group.meaning.is_open();
        let is_material = group.kind == Kind::Value && group.is_called(is_material) && !group.meaning.is_open();
        let is_border = has_word(BORDER) && !group.meaning.is_open();

        score.add(-7.5, "the name is that of something to touch", is_for_touching && !is_prize);
        score.add(-7.3, "the name is that of a thing or a place", group.meaning == Meaning::Things && !is_prize);
        score.add(-5.0, "the name is that of scenery", group.meaning == Meaning::Scenery);
        score.add(1.3, "the name is that of ground", is_named_ground && obstacles == 0.0);
        score.add(3.7, "the name is that of a ledge", is_named_ledge);
        score.add(3.9, "the name is that of an obstacle", obstacles);
        score.add(3.7, "the name is that of a slope", is_slope);
        score.add(2.0, "the name is that of a material", is_material);
        score.add(2.1, "the name is that of a border", is_border);

        let is_known = is_named_ground || is_named_ledge || obstacles > 0.0 || is_slope || is_material || is_border;
        let is_other = !group.names.is_empty() && !is_known && !is_prize && !first.is_marked();
        let is_shapes = group.kind == Kind::Shapes;
        score.add(
            -6.0,
            "other shapes of the layer are named as ground",
            is_other && is_shapes && facts.has_named_ground,
        );
        score.add(-1.2, "the layer's other shapes have no names", is_other && is_shapes && facts.has_bare_shapes);
        score.add(-0.4, "the name is not that of ground", is_other && group.kind == Kind::Value);
        let has_sprite =
            first.source.properties().iter().any(|(name, _)| Words::of(name).is("image sprite", "name sheet"));
        score.add(-6.2, "a game's code gives it a sprite", has_sprite && is_shapes && !is_known);
    }

    fn add_clues_of_marks(&self, score: &mut Score, group: &Group<'a>) {
        let layout = self.layout;
        let first = group.first(layout);
        let facts = &self.layers[group.layer];
        let is_marked = first.is_ground() && first.source.own_role().is_some();
        let is_shaped = first.is_ground() && !is_marked && first.source.has_shapes();
        score.add(5.3, "a property says so", is_marked && first.is_stated());
        score.add(2.6, "the type says so", is_marked && !first.is_stated());
        score.add(2.8, "the tiles have collision shapes", is_shaped);
        score.add(2.2, "the layer's very name says so", first.is_ground() && !is_marked && !is_shaped);

        let is_unmarked = f32::from(matches!(group.kind, Kind::Art | Kind::HiddenTiles) && !is_marked);
        let most = |share: f32| (share * 2.0).min(1.0) * is_unmarked;
        score.add(-5.5, "other tiles of the layer are marked as solid", most(facts.marked_share));
        score.add(
            -3.1,
            "other tiles of the layer have collision shapes",
            most(facts.shaped_share) * f32::from(!is_shaped),
        );
    }

    fn add_clues_of_shape(&self, score: &mut Score, group: &Group<'a>) {
        let layout = self.layout;
        let layer = &layout.layers[group.layer];
        let is_art = f32::from(group.kind == Kind::Art);
        let is_unmarked = f32::from(!group.first(layout).is_marked());
        let has_no_gaps = layer.has_no_gaps && !layer.is_int_grid();
        let area = group.cells.len() as f32 / layout.bounds.size().element_product().max(1.0);
        let has_ledges = count_ledges(layout, &group.cells) > 0;
        score.add(-0.6, "the layer has no gaps", f32::from(has_no_gaps) * is_unmarked);
        score.add(-1.0, "little room would be left", ((area - 0.6) / 0.3).clamp(0.0, 1.0));
        // Walls have no ledges either, so it takes more to overrule a layer that is called `walls`.
        let is_in_doubt = has_no_gaps || !group.first(layout).is_ground();
        let lacks_ledges = f32::from(!has_ledges && !layer.has_objects() && is_in_doubt);
        score.add(-3.4, "there is nothing to stand on", lacks_ledges * is_unmarked);
        let sparse = group.share_of_cells(layout, |item| matches!(item.look(), Look::Sparse | Look::Clear));
        score.add(-2.7, "the art is sparse", sparse * is_art * is_unmarked * f32::from(is_in_doubt));
        let bottom = layout.bounds.max().y - 1.5;
        let at_bottom = group.cells.iter().filter(|&&(_, y)| y as f32 >= bottom).count() as f32;
        let floor = (at_bottom / layout.bounds.width.max(1.0)).min(1.0);
        score.add(1.9, "it lies along the bottom of the level", floor * f32::from(has_ledges));

        if group.is_unnamed_value() {
            let in_rows = share(&*group.cells, |&(x, y)| [x - 1, x + 1].iter().any(|&x| group.cells.contains(&(x, y))));
            score.add(3.8, "a value floats in rows", in_rows * group.share_in_thin_rows(&layer.filled));
            score.add(-2.2, "the cells of a value lie apart", 1.0 - in_rows);
        }
        if group.kind == Kind::Shapes {
            let on_art = share(group.cells.surface(), |cell| self.art_tops.contains(&cell));
            let on_blocks = share(&*group.cells, |cell| self.prize_blocks.contains(cell));
            score.add(1.5, "the shapes follow the art", on_art * confidence(group.cells.surface().count()));
            score.add(3.1, "bare shapes follow the art", on_art * on_art * f32::from(group.is_bare()));
            score.add(7.1, "the shapes lie on the art of blocks", on_blocks * f32::from(group.is_bare()));
        }
    }

    fn add_clues_of_things(&self, score: &mut Score, group: &Group<'a>) {
        let things = Vec::from_iter(self.things_beside(group));
        let buried = share(&things, |cell| group.cells.contains(cell));
        let carried = share(&things, |&cell| stands_on(cell, &group.cells));
        score.add(-3.7, "the objects would be buried", buried * confidence(things.len()));
        score.add(2.9, "objects stand there", carried.sqrt() * confidence(things.len()));
    }

    /// The cells of the things that are not in the group itself.
    fn things_beside(&self, group: &Group<'a>) -> impl Iterator<Item = Cell> {
        let others =
            self.layout.things.iter().filter(|it| it.layer != group.layer || !group.cells.contains(&it.middle));
        others.map(|thing| thing.middle)
    }

    pub fn add_clues_of_ground(&self, score: &mut Score, group: &Group<'a>, ground: &Ground) {
        let layout = self.layout;
        let layer = &layout.layers[group.layer];
        let is_art = f32::from(group.kind == Kind::Art && is_picture(layout, group));
        let is_tiles = f32::from(!layer.has_objects());
        let is_unmarked = f32::from(!group.first(layout).is_marked());
        let ledges = count_ledges(layout, &group.cells);
        let lead = (log2((ledges as f32 + 1.0) / (ground.ledges as f32 + 1.0)) / 3.0).clamp(0.0, 1.0);
        let may_be_all = is_art > 0.0 || group.kind == Kind::Value;
        score.add(3.3, "little else is solid", lead * f32::from(may_be_all));

        // Grass may be painted in the cells above the ground.
        let is_over = |cells: &Cells, (x, y): Cell| cells.contains(&(x, y)) || cells.contains(&(x, y + 1));
        let covered = share(group.cells.surface(), |cell| is_over(&ground.unseen, cell));
        let has_unseen = confidence(ground.unseen_ledges);
        score.add(-6.6, "a layer of shapes, values or hidden tiles has the collision for this art", covered * is_art);
        // Art that is solid in any game stays so beside shapes that lie elsewhere.
        let doubt = if group.first(layout).is_ground() { (covered * 2.0).min(1.0) } else { 1.0 };
        score.add(-2.2, "the level has a layer for collision", has_unseen * is_art * is_unmarked * doubt);

        let hidden = share(&*group.cells, |cell| ground.all.contains(cell));
        score.add(-2.0, "the cells are solid already", hidden * is_tiles * is_unmarked);

        let stranded = Vec::from_iter(self.things_beside(group).filter(|&it| !stands_on(it, &ground.all)));
        let rescued = stranded.iter().filter(|&&cell| stands_on(cell, &group.cells)).count();
        score.add(1.3, "objects have nothing else to stand on", confidence(rescued));
    }
}

/// Whether a cell is outside those, and just above one of them.
fn stands_on((x, y): Cell, cells: &Cells) -> bool {
    !cells.contains(&(x, y)) && (1..=STANDING_HEIGHT).any(|down| cells.contains(&(x, y + down)))
}
