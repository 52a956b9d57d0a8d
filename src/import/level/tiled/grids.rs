//! Where the cells of each tile layer lie and how they are stored, worked out and checked before any is read.

use glam::{I64Vec2, IVec2, UVec2, i64vec2};

use super::data::Encoding;
use super::groups::{Kind, Leaf};
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::budget::{Budget, check_grid, stored_cells};
use crate::import::level::values;

/// An infinite map's canvas is rounded outward to a multiple of this many cells.
pub(super) const CANVAS_STEP: IVec2 = IVec2::splat(16);

pub(super) fn round_down(cell: IVec2) -> IVec2 {
    cell.div_euclid(CANVAS_STEP) * CANVAS_STEP
}

/// A layer's cells, or one chunk of them.
pub(super) struct Block<'d> {
    pub area: (IVec2, UVec2),
    pub data: Node<'d>,
    pub encoding: Encoding,
}

#[derive(Default)]
pub(super) struct Grid<'d> {
    /// The first cell, and the columns and rows.
    pub area: (IVec2, UVec2),
    pub blocks: Vec<Block<'d>>,
}

/// Returns a grid for each layer, and counts its cells. The grids of image and object layers are empty.
pub(super) fn plan<'d>(
    budget: &mut Budget,
    leaves: &[Leaf<'d>],
    size: UVec2,
    cell_size: UVec2,
    is_infinite: bool,
) -> Outcome<Vec<Grid<'d>>> {
    let blocks_of = |leaf: &Leaf<'d>| match leaf.kind {
        Kind::Tiles => blocks(&leaf.record, size, cell_size),
        _ => Ok(Vec::new()),
    };
    let all = leaves.iter().map(blocks_of).collect::<Outcome<Vec<_>>>()?;
    // Each layer of an infinite map spans all of the canvas, so that a game can put tiles anywhere on it.
    let shared = around(all.iter().flatten().map(|block| block.area)).filter(|_| is_infinite).map(|(first, count)| {
        let end = round_down(first + count.as_ivec2() + CANVAS_STEP - 1);
        let first = round_down(first);
        (first, (end - first).as_uvec2())
    });
    let canvas = shared.unwrap_or((IVec2::ZERO, size));

    let mut grids = Vec::new();
    for (leaf, blocks) in leaves.iter().zip(all) {
        if leaf.kind != Kind::Tiles {
            grids.push(Grid::default());
            continue;
        }
        let place = leaf.record.place();
        let (first, count) = around(blocks.iter().map(|block| block.area).chain([canvas])).unwrap_or(canvas);
        let area = check_grid(first.as_i64vec2(), count.as_i64vec2(), cell_size, &place)?;
        // Chunks may overlap, and each takes time to read, so all of them count.
        let in_blocks = blocks.iter().map(|block| stored_cells(block.area.1)).sum::<u64>();
        budget.add_cells(stored_cells(count).max(in_blocks), &place)?;
        grids.push(Grid { area, blocks });
    }
    Ok(grids)
}

/// The smallest area that holds all of them.
fn around(areas: impl Iterator<Item = (IVec2, UVec2)>) -> Option<(IVec2, UVec2)> {
    let corners = areas.map(|(first, count)| (first, first + count.as_ivec2()));
    corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map(|(first, end)| (first, (end - first).as_uvec2()))
}

fn blocks<'d>(layer: &Record<'d>, map_size: UVec2, cell_size: UVec2) -> Outcome<Vec<Block<'d>>> {
    let data = layer.get("data");
    let (encoding, chunks) = match data.filter(Node::is_element) {
        Some(data) => (Encoding::of(&data.attributes())?, data.stream().take_while(|it| it.is("chunk")).collect()),
        None => (Encoding::of(layer)?, layer.read("chunks", Node::items)?.unwrap_or_default()),
    };
    let block = |header: &Record<'_>, first: I64Vec2, size: UVec2, data: Node<'d>| {
        let size = values::counts(header, ["width", "height"], size)?;
        Ok(Block { area: check_grid(first, size.as_i64vec2(), cell_size, &header.place())?, data, encoding })
    };
    if chunks.is_empty() {
        let is_blank = |data: &Node<'_>| {
            data.is_element() && data.stream().next().is_none() && data.bulk_text().is_ok_and(|it| it.trim().is_empty())
        };
        return data
            .filter(|it| !is_blank(it))
            .map(|it| block(layer, I64Vec2::ZERO, map_size, it))
            .into_iter()
            .collect();
    }
    let chunk = |chunk: Node<'d>| {
        let header = if chunk.is_element() { chunk.attributes() } else { chunk.record()? };
        let first = i64vec2(header.need("x")?.integer()?.into(), header.need("y")?.integer()?.into());
        block(&header, first, CANVAS_STEP.as_uvec2(), if chunk.is_element() { chunk } else { header.need("data")? })
    };
    chunks.into_iter().map(chunk).collect()
}
