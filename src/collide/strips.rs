//! Cuts any polygon into blocks.

use glam::Vec2;

use super::{Block, Corners};
use crate::base::sorting;

/// A polygon with more corners is thinned out to this many.
const MAX_CORNERS: usize = 256;

/// Upright strips that fill the polygon.
pub(crate) fn blocks_of(points: &[Vec2], is_one_way: bool) -> Vec<Block> {
    let points = points.iter().step_by(points.len().div_ceil(MAX_CORNERS).max(1));
    let points: Vec<_> = points.copied().filter(|point| point.is_finite()).collect();
    let mut sides: Vec<_> = points.iter().map(|point| point.x).collect();
    sorting::sort_by(&mut sides, f32::total_cmp);
    sides.dedup();

    let mut blocks = Vec::new();
    for (&left, &right) in sides.iter().zip(sides.iter().skip(1)) {
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let across = edges.filter(|(a, b)| a.x.min(b.x) <= left && right <= a.x.max(b.x));
        let mut heights: Vec<_> =
            across.map(|(a, b)| [left, right].map(|x| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))).collect();
        sorting::sort_by(&mut heights, |a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        for pair in heights.chunks_exact(2) {
            // The edges of a polygon that crosses itself may cross within a strip.
            let tops = pair[0];
            let bottoms = [0, 1].map(|side| pair[1][side].max(pair[0][side]));
            if tops != bottoms {
                blocks.push(Block { sides: [left, right], tops, bottoms, is_one_way, owner: 0 });
            }
        }
    }
    blocks
}

/// The same for a convex polygon, with no allocation.
pub(crate) fn blocks_of_convex(corners: Corners, is_one_way: bool, owner: u32) -> impl Iterator<Item = Block> {
    /// A narrower strip, in pixels, is taken into the next.
    const MIN_WIDTH: f32 = 0.01;
    // The polygon's top and bottom at an x that it covers.
    let heights = move |x: f32| {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let across = sides.filter(|(a, b)| a.x != b.x && a.x.min(b.x) <= x && x <= a.x.max(b.x));
        let each = across.map(|(a, b)| if x == b.x { b.y } else { a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x) });
        each.fold([f32::MAX, f32::MIN], |[top, bottom], y| [top.min(y), bottom.max(y)])
    };
    let next_after = move |x: f32| corners.iter().map(|it| it.x).filter(|&it| it > x + MIN_WIDTH).reduce(f32::min);
    let mut left = corners.bounds().x;
    std::iter::from_fn(move || {
        let sides = [left, next_after(left)?];
        left = sides[1];
        let [near, far] = sides.map(heights);
        Some(Block { sides, tops: [near[0], far[0]], bottoms: [near[1], far[1]], is_one_way, owner })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(points: &[[f32; 2]]) -> Vec<[[f32; 2]; 3]> {
        let points: Vec<_> = points.iter().copied().map(Vec2::from).collect();
        blocks_of(&points, false).iter().map(|block| [block.sides, block.tops, block.bottoms]).collect()
    }

    #[test]
    fn a_ramp_is_one_block_whichever_way_it_is_wound() {
        let ramp = [[[0.0, 16.0], [16.0, 0.0], [16.0; 2]]];
        assert_eq!(cut(&[[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]]), ramp);
        assert_eq!(cut(&[[16.0, 16.0], [16.0, 0.0], [0.0, 16.0]]), ramp);
    }

    #[test]
    fn a_hollow_stays_open() {
        let letter_c = [[0.0, 0.0], [8.0, 0.0], [8.0, 2.0], [2.0, 2.0], [2.0, 6.0], [8.0, 6.0], [8.0, 8.0], [0.0, 8.0]];
        let (spine, arm) = ([0.0, 2.0], [2.0, 8.0]);
        assert_eq!(cut(&letter_c), [[spine, [0.0; 2], [8.0; 2]], [arm, [0.0; 2], [2.0; 2]], [arm, [6.0; 2], [8.0; 2]]]);
    }

    #[test]
    fn a_cliff_and_a_sloping_ceiling_keep_their_slopes() {
        assert_eq!(cut(&[[0.0, 16.0], [4.0, 0.0], [4.0, 16.0]]), [[[0.0, 4.0], [16.0, 0.0], [16.0; 2]]]);
        assert_eq!(cut(&[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0]]), [[[0.0, 8.0], [0.0; 2], [0.0, 8.0]]]);
    }
}
