//! The outline of solid tiles: the edges that have ground on one side and none on the other.

use glam::{Vec2, vec2};

use super::{Tile, TileGrid};
use crate::base::geometry::Rect;

/// A straight edge, from its start to its end. The ground is on its right, as y points down.
pub(crate) type Edge = [Vec2; 2];

/// One end of a level or an upright edge.
#[derive(Clone, Copy)]
struct End {
    /// The coordinate that all of the edge has.
    across: f32,
    along: f32,
    /// 1 where it starts and −1 where it ends.
    change: i32,
}

/// Collects the sides of tiles. Where two lie against each other they cancel, and those in one line are joined.
#[derive(Default)]
pub(crate) struct Outline {
    /// The ends of the sides that run along x, and of those that run along y.
    ends: [Vec<End>; 2],
    edges: Vec<Edge>,
}

impl Outline {
    pub fn clear(&mut self) {
        self.edges.clear();
    }

    /// Adds the tiles that meet `area`, apart from ladders and one-way ones. The grid's object is at `origin`.
    pub fn add_tiles(&mut self, grid: &TileGrid, origin: Vec2, area: Rect) {
        grid.blocks(origin, area, 0, |block, tile, _| {
            if block.is_one_way {
                return;
            }
            let ([left, right], tops, bottoms) = (block.sides, block.tops, block.bottoms);
            let corners = [vec2(left, tops[0]), vec2(right, tops[1]), vec2(right, bottoms[1]), vec2(left, bottoms[0])];
            // Most sides are between two full tiles, and it is quicker to leave those out than to cancel them.
            let cell = (tile == Tile::SOLID).then(|| grid.cell_at((corners[0] + corners[2]) / 2.0 - origin));
            for (index, (x, y)) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate() {
                if cell.is_none_or(|(column, row)| grid.get(column + x, row + y) != Tile::SOLID) {
                    self.add_side(corners[index], corners[(index + 1) % 4]);
                }
            }
        });
    }

    /// Adds one side of something solid, which is on its right.
    pub fn add_side(&mut self, start: Vec2, end: Vec2) {
        let Some(axis) = [0, 1].into_iter().find(|axis| start[1 - axis] == end[1 - axis]) else {
            return self.edges.push([start, end]);
        };
        // Adding zero turns -0 into 0, which sorts with it.
        let at = |point: Vec2, change| End { across: point[1 - axis] + 0.0, along: point[axis] + 0.0, change };
        self.ends[axis].extend([at(start, 1), at(end, -1)]);
    }

    /// The edges of all that has been added since it was cleared.
    pub fn finish(&mut self) -> &[Edge] {
        for (axis, ends) in self.ends.iter_mut().enumerate() {
            ends.sort_unstable_by(|a, b| a.across.total_cmp(&b.across).then(a.along.total_cmp(&b.along)));
            // The sides here that run forward, less those that run backward.
            let mut count = 0;
            let mut first = Vec2::ZERO;
            for group in ends.chunk_by(|a, b| (a.across, a.along) == (b.across, b.along)) {
                let End { across, along, .. } = group[0];
                let point = if axis == 0 { vec2(along, across) } else { vec2(across, along) };
                let before = i32::signum(count);
                count += group.iter().map(|end| end.change).sum::<i32>();
                if count.signum() != before {
                    self.edges.extend((before != 0).then_some(if before > 0 {
                        [first, point]
                    } else {
                        [point, first]
                    }));
                    first = point;
                }
            }
            ends.clear();
        }
        &self.edges
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_on_a_floor_has_one_edge_for_each_straight_stretch() {
        let mut outline = Outline::default();
        let grid = TileGrid::from_text(8, "./#-\n####").unwrap();
        outline.add_tiles(&grid, Vec2::ZERO, grid.bounds());
        let corners = [(0, 8), (8, 8), (16, 0), (24, 0), (24, 8), (32, 8), (32, 16), (0, 16), (0, 8)];
        let corners = corners.map(|(x, y)| vec2(x as f32, y as f32));
        let edges = outline.finish();
        assert_eq!(edges.len(), 8, "{edges:?}");
        assert!(corners.windows(2).all(|pair| edges.contains(&[pair[0], pair[1]])), "{edges:?}");
    }
}
