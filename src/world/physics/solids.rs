//! The solids of one step, as blocks for a body to move among.

use glam::{DVec2, Vec2};

use crate::base::geometry::Rect;
use crate::collide::{Block, Grids, Mask, Surroundings, Tile, TileGrid, blocks_of_convex, whole_pixel};
use crate::world::body::{Body, BodyShape, Response};
use crate::world::id::Id;
use crate::world::limits::rounding_at;
use crate::world::object::GameObject2D;
use crate::world::objects::Objects;

/// A solid or a ladder that is not resting.
#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub id: Id,
    /// Its index in the world's list. This is also the owner of its blocks.
    pub index: usize,
    /// Where bodies find it. This catches up with `end` as it pushes them.
    pub at: DVec2,
    /// Where its object is.
    pub end: DVec2,
    pub velocity: Vec2,
}

impl Solid {
    /// The move that it has yet to push bodies with.
    #[inline]
    pub fn motion(&self) -> Vec2 {
        (self.end - self.at).as_vec2()
    }
}

/// The solids that may move in this step. Those that rest are in the world's indexes.
#[derive(Default)]
pub(super) struct Solids {
    /// These are in spawn order. A solid's place here is its number.
    pub active: Vec<Solid>,
    /// The area that each covers in this step.
    pub broad: Grids,
}

impl Solids {
    /// The active solid with that index in the world's list.
    #[inline]
    pub fn find(&self, index: usize) -> Option<&Solid> {
        self.active.binary_search_by_key(&index, |solid| solid.index).ok().map(|number| &self.active[number])
    }

    /// Calls `found` with the index and the position of each solid near `area`, active or resting, in any order.
    #[inline]
    pub fn visit(&self, objects: &Objects, area: Rect, mut found: impl FnMut(usize, DVec2)) {
        self.broad.query(area, |number| found(self.active[number as usize].index, self.active[number as usize].at));
        objects.indexes.resting_solids_in(area, |index| found(index, objects.entries()[index].exact_position()));
    }
}

/// Splits a position into a whole pixel and a fraction. Blocks are moved by the first and then the second, since the corner of a
/// large solid may be too far from a body for an `f32` to keep the fraction.
#[inline]
fn split(at: DVec2) -> (Vec2, Vec2) {
    let whole = whole_pixel(at);
    (whole.as_vec2(), (at - whole).as_vec2())
}

/// Calls `found` with each tile of a grid at `at` that `area` meets, and with whether a body can stand on it.
#[inline]
pub(super) fn grid_blocks(
    grid: &TileGrid,
    at: DVec2,
    area: Rect,
    owner: u32,
    mut found: impl FnMut(Block, Tile, bool),
) {
    let (whole, fraction) = split(at);
    let area = area.moved(-fraction).grown(rounding_at(whole));
    grid.blocks(whole, area, owner, |block, tile, is_floor| found(block.moved(fraction), tile, is_floor));
}

/// Adds the blocks of a solid at `at` that stop a body with `mask`.
#[inline]
pub(super) fn add_blocks(solid: &Body, at: DVec2, owner: u32, mask: &Mask, area: Rect, blocks: &mut Vec<Block>) {
    // Looking for `solid` takes in one-way platforms, so that a mask cannot drop a body through them by oversight.
    let stops =
        |layer| mask.seeks("solid", &solid.mask).is_none_or(|does| does || mask.seeks(layer, Mask::NONE) == Some(true));
    let is_one_way = solid.response != Response::Solid;
    match &solid.shape {
        _ if solid.has_ladder_above => {}
        BodyShape::Tiles(grid) => grid_blocks(grid, at, area, owner, |block, _, is_floor| {
            let block = Block { is_one_way: block.is_one_way || is_one_way, ..block };
            if is_floor && stops(if block.is_one_way { "one_way" } else { "solid" }) {
                push_joined(blocks, block);
            }
        }),
        BodyShape::Box(rect) | BodyShape::Circle(rect) => {
            let layer = if is_one_way { "one_way" } else { "solid" };
            let (whole, fraction) = split(at);
            if rect.moved(whole).overlaps(&area.moved(-fraction)) && stops(layer) {
                blocks.push(Block::new(rect.moved(whole), is_one_way, owner).moved(fraction));
            }
        }
        shape if stops(solid.layer()) => add_shaped_blocks(shape, at.as_vec2(), is_one_way, owner, area, blocks),
        _ => {}
    }
}

/// Adds the blocks that are solid on all sides in `area`. Both count from the position of `me`, which is itself left out.
pub(in crate::world) fn solid_blocks(objects: &Objects, me: &GameObject2D, area: Rect, blocks: &mut Vec<Block>) {
    objects.visit_solids(area.moved(me.position), |solid| {
        let can_stop_me = solid.id != me.id && solid.can_collide_in(me.fixed_to_screen);
        if let Some(body) = solid.body().filter(|body| can_stop_me && body.is_solid_on_all_sides()) {
            add_blocks(body, solid.exact_position() - me.position.as_dvec2(), 0, Mask::NONE, area, blocks);
        }
    });
    blocks.retain(|block| !block.is_one_way);
}

/// Adds the blocks that `area` meets of a polygon, a rigid body or a bridge.
#[inline(never)]
fn add_shaped_blocks(shape: &BodyShape, at: Vec2, is_one_way: bool, owner: u32, area: Rect, blocks: &mut Vec<Block>) {
    let area = area.moved(-at).grown(1.0);
    let mut add = |block: Block| {
        if block.convex().bounds().overlaps(&area) && (block.is_floor() || !is_one_way) {
            blocks.push(Block { owner, ..block.moved(at) });
        }
    };
    match shape {
        _ if !shape.bounds().overlaps(&area) => {}
        BodyShape::Deck(deck) => deck.blocks().for_each(add),
        _ => shape.solid_pieces(&mut |piece| blocks_of_convex(piece, is_one_way, owner).for_each(&mut add)),
    }
}

/// Adds a block. A row of like tiles becomes one block, which is less to compare with and has no seams to stop at.
#[inline(always)]
fn push_joined(blocks: &mut Vec<Block>, block: Block) {
    let is_level = block.is_upright();
    match blocks.last_mut() {
        Some(last) if is_level && *last == (Block { sides: [last.sides[0], block.sides[0]], ..block }) => {
            last.sides[1] = block.sides[1];
        }
        _ => blocks.push(block),
    }
}

/// Which solids a move is to meet. The active ones are given by their indexes in the world's list.
#[derive(Clone, Copy)]
pub(super) enum Which {
    All,
    Only(usize),
    Except(usize),
}

/// The solids as one body sees them.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub solids: &'a Solids,
    pub objects: &'a Objects,
    pub mask: &'a Mask,
    pub is_on_screen: bool,
    pub which: Which,
}

impl Surroundings for Terrain<'_> {
    #[inline]
    fn gather(&self, origin: Vec2, area: Rect, blocks: &mut Vec<Block>) {
        let mut add = |index: usize, at: DVec2| {
            let object = &self.objects.entries()[index];
            let Some(body) = object.body().filter(|_| object.fixed_to_screen == self.is_on_screen) else { return };
            let earlier_count = blocks.len();
            add_blocks(body, at - origin.as_dvec2(), index as u32, self.mask, area, blocks);
            // The order of blocks settles ties. It is spawn order, so that it does not depend on which solids rest.
            let place = blocks[..earlier_count].partition_point(|block| block.owner < index as u32);
            if place < earlier_count {
                blocks[place..].rotate_left(earlier_count - place);
            }
        };
        let in_world = area.moved(origin).grown(rounding_at(origin));
        match self.which {
            Which::Only(index) => {
                if let Some(solid) = self.solids.find(index) {
                    add(index, solid.at);
                }
            }
            which => self.solids.visit(self.objects, in_world, |index, at| {
                if !matches!(which, Which::Except(left_out) if left_out == index) {
                    add(index, at);
                }
            }),
        }
    }
}
