//! The solids of one step, as blocks for a body to move among.

use glam::Vec2;

use super::Body;
use super::body::{Form, Response};
use super::supports::Support;
use crate::collide::{Block, Bump, Grids, Mask, Surroundings};
use crate::geometry::Rect;
use crate::world::{GameObject2D, Id};

#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub id: Id,
    /// Among the world's entries.
    pub index: usize,
    /// Where bodies find it, which follows its object once it has pushed them.
    pub at: Vec2,
    pub velocity: Vec2,
}

#[derive(Default)]
pub(super) struct Solids {
    pub list: Vec<Solid>,
    /// Of all that each covers in this step.
    pub broad: Grids,
}

impl Solids {
    #[inline]
    pub fn support(&self, bump: Bump) -> Support {
        let Solid { id, velocity, .. } = self.list[bump.owner as usize];
        Support { id, normal: bump.normal, velocity, is_one_way: bump.is_one_way, is_firm: true }
    }
}

/// Adds the blocks of a solid at `at` that stop a body with `mask`.
#[inline]
pub(super) fn add_blocks(solid: &Body, at: Vec2, owner: u32, mask: &Mask, area: Rect, blocks: &mut Vec<Block>) {
    // Looking for `solid` takes in one-way platforms, so that a mask cannot drop a body through them by oversight.
    let stops =
        |layer| mask.seeks("solid", &solid.mask).is_none_or(|does| does || mask.seeks(layer, Mask::NONE) == Some(true));
    let is_one_way = solid.response != Response::Solid;
    match &solid.form {
        Form::Tiles(grid) => grid.blocks(at, area, owner, |block, _, bears| {
            let block = Block { is_one_way: block.is_one_way || is_one_way, ..block };
            if bears && stops(if block.is_one_way { "one_way" } else { "solid" }) {
                push_joined(blocks, block);
            }
        }),
        Form::Box(rect) | Form::Circle(rect) => {
            let layer = if is_one_way { "one_way" } else { "solid" };
            if rect.moved(at).overlaps(&area) && !solid.is_continued && stops(layer) {
                blocks.push(Block::new(rect.moved(at), is_one_way, owner));
            }
        }
    }
}

/// A row of like tiles is one block, which is less to compare with and has no seams to stop at.
#[inline(always)]
fn push_joined(blocks: &mut Vec<Block>, block: Block) {
    let is_level = block.tops[0] == block.tops[1];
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
    pub among: Among,
}

impl Surroundings for Terrain<'_> {
    #[inline]
    fn gather(&self, area: Rect, blocks: &mut Vec<Block>) {
        let mut add = |owner: u32| {
            let Solid { index, at, .. } = self.solids.list[owner as usize];
            self.entries[index]
                .body()
                .into_iter()
                .for_each(|body| add_blocks(body, at, owner, self.mask, area, blocks));
        };
        match self.among {
            Among::All => self.solids.broad.query(area, add),
            Among::Only(owner) => add(owner),
            Among::Except(left_out) => self.solids.broad.query(area, |owner| {
                if owner != left_out {
                    add(owner)
                }
            }),
        }
    }
}
