//! The solids of one step, as blocks for a body to move among.

use glam::{DVec2, Vec2};

use super::Body;
use super::body::{Form, Response};
use super::places::rounding_at;
use super::supports::Support;
use crate::base::geometry::Rect;
use crate::collide::{Block, Bump, Grids, Mask, Surroundings, Tile, TileGrid, whole_pixel};
use crate::world::{GameObject2D, Id};

#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub id: Id,
    /// Among the world's entries.
    pub index: usize,
    /// Where bodies find it, which follows its object once it has pushed them.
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

#[derive(Default)]
pub(super) struct Solids {
    /// In spawn order.
    pub list: Vec<Solid>,
    /// The bodies that hold on to something.
    pub climbers: Vec<Id>,
    /// Of all that each covers in this step.
    pub broad: Grids,
}

impl Solids {
    pub fn find(&self, index: usize) -> Option<Solid> {
        self.list.binary_search_by_key(&index, |solid| solid.index).ok().map(|place| self.list[place])
    }

    #[inline]
    pub fn support(&self, bump: Bump) -> Support {
        let Solid { id, velocity, .. } = self.list[bump.owner as usize];
        Support { id, normal: bump.normal, velocity, is_one_way: bump.is_one_way, is_firm: true }
    }
}

/// A place as a whole pixel and a fraction. Blocks are moved by the first and then the second, since the corner of a
/// large solid may be too far from a body for an `f32` to keep the fraction.
#[inline]
fn split(at: DVec2) -> (Vec2, Vec2) {
    let whole = whole_pixel(at);
    (whole.as_vec2(), (at - whole).as_vec2())
}

/// Gives each tile that `area` meets, of a grid at `at`, and whether it bears weight.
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
    grid.blocks(whole, area, owner, |block, tile, bears| found(block.moved(fraction), tile, bears));
}

/// Adds the blocks of a solid at `at` that stop a body with `mask`.
#[inline]
pub(super) fn add_blocks(solid: &Body, at: DVec2, owner: u32, mask: &Mask, area: Rect, blocks: &mut Vec<Block>) {
    // Looking for `solid` takes in one-way platforms, so that a mask cannot drop a body through them by oversight.
    let stops =
        |layer| mask.seeks("solid", &solid.mask).is_none_or(|does| does || mask.seeks(layer, Mask::NONE) == Some(true));
    let is_one_way = solid.response != Response::Solid;
    match &solid.form {
        _ if solid.is_continued => {}
        Form::Tiles(grid) => grid_blocks(grid, at, area, owner, |block, _, bears| {
            let block = Block { is_one_way: block.is_one_way || is_one_way, ..block };
            if bears && stops(if block.is_one_way { "one_way" } else { "solid" }) {
                push_joined(blocks, block);
            }
        }),
        Form::Box(rect) | Form::Circle(rect) => {
            let layer = if is_one_way { "one_way" } else { "solid" };
            let (whole, fraction) = split(at);
            if rect.moved(whole).overlaps(&area.moved(-fraction)) && stops(layer) {
                blocks.push(Block::new(rect.moved(whole), is_one_way, owner).moved(fraction));
            }
        }
    }
}

/// A row of like tiles is one block, which is less to compare with and has no seams to stop at.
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

/// Which of the solids count.
#[derive(Clone, Copy)]
pub(super) enum Among {
    All,
    Only(u32),
    Except(u32),
}

/// The solids as one body sees them.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub solids: &'a Solids,
    pub entries: &'a [GameObject2D],
    pub mask: &'a Mask,
    pub is_on_screen: bool,
    pub among: Among,
}

impl Surroundings for Terrain<'_> {
    #[inline]
    fn gather(&self, origin: Vec2, area: Rect, blocks: &mut Vec<Block>) {
        let mut add = |owner: u32| {
            let Solid { index, at, .. } = self.solids.list[owner as usize];
            if let Some(body) =
                self.entries[index].body().filter(|_| self.entries[index].fixed_to_screen == self.is_on_screen)
            {
                add_blocks(body, at - origin.as_dvec2(), owner, self.mask, area, blocks);
            }
        };
        let in_world = area.moved(origin).grown(rounding_at(origin));
        match self.among {
            Among::All => self.solids.broad.query(in_world, add),
            Among::Only(owner) => add(owner),
            Among::Except(left_out) => self.solids.broad.query(in_world, |owner| {
                if owner != left_out {
                    add(owner)
                }
            }),
        }
    }
}
