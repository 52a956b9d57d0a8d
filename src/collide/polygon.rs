//! Cuts any polygon into blocks.

use glam::Vec2;

use super::Block;

/// A top that is steeper than this is stairs. It is a little over 45°, since shapes are drawn by hand.
const STEEPEST: f32 = 1.2;
/// The height of one stair, while there are no more than `MOST_STAIRS` to an edge.
const STAIR: f32 = 2.0;
const MOST_STAIRS: f32 = 16.0;
/// A polygon with more corners is thinned out to this many.
const MOST_CORNERS: usize = 256;

/// Upright strips that fill the polygon. A block's bottom is level, so a sloping ceiling is stairs too.
pub(crate) fn blocks_of(points: &[Vec2], is_one_way: bool) -> Vec<Block> {
    let points = points.iter().step_by(points.len().div_ceil(MOST_CORNERS).max(1));
    let points: Vec<_> = points.copied().filter(|point| point.is_finite()).collect();
    let mut sides: Vec<_> = points.iter().map(|point| point.x).collect();
    sides.sort_by(f32::total_cmp);
    sides.dedup();

    let mut blocks = Vec::new();
    for (&left, &right) in sides.iter().zip(sides.iter().skip(1)) {
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let across = edges.filter(|(a, b)| a.x.min(b.x) <= left && right <= a.x.max(b.x));
        let mut heights: Vec<_> =
            across.map(|(a, b)| [left, right].map(|x| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))).collect();
        heights.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        for pair in heights.chunks_exact(2) {
            add_strip(&mut blocks, [left, right], pair[0], pair[1], is_one_way);
        }
    }
    blocks
}

fn add_strip(blocks: &mut Vec<Block>, sides: [f32; 2], tops: [f32; 2], bottoms: [f32; 2], is_one_way: bool) {
    let change = |[from, to]: [f32; 2]| (to - from).abs();
    let is_steep = change(tops) > change(sides) * STEEPEST;
    let rise = change(bottoms).max(if is_steep { change(tops) } else { 0.0 });
    let stairs = (rise / STAIR).ceil().min(MOST_STAIRS).min(change(sides).ceil()).max(1.0);
    for stair in 0..stairs as u32 {
        let at = |[from, to]: [f32; 2], part: f32| from + (to - from) * (stair as f32 + part) / stairs;
        let tops = if is_steep { [at(tops, 0.5); 2] } else { [at(tops, 0.0), at(tops, 1.0)] };
        let bottom = at(bottoms, 0.5).max(tops[0]).max(tops[1]);
        if bottom > tops[0].min(tops[1]) {
            blocks.push(Block { sides: [at(sides, 0.0), at(sides, 1.0)], tops, bottom, is_one_way, owner: 0 });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(points: &[[f32; 2]]) -> Vec<([f32; 2], [f32; 2], f32)> {
        let points: Vec<_> = points.iter().copied().map(Vec2::from).collect();
        blocks_of(&points, false).iter().map(|block| (block.sides, block.tops, block.bottom)).collect()
    }

    #[test]
    fn a_ramp_is_one_block_whichever_way_it_is_wound() {
        let ramp = [([0.0, 16.0], [16.0, 0.0], 16.0)];
        assert_eq!(cut(&[[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]]), ramp);
        assert_eq!(cut(&[[16.0, 16.0], [16.0, 0.0], [0.0, 16.0]]), ramp);
    }

    #[test]
    fn a_hollow_stays_open() {
        let letter_c = [[0.0, 0.0], [8.0, 0.0], [8.0, 2.0], [2.0, 2.0], [2.0, 6.0], [8.0, 6.0], [8.0, 8.0], [0.0, 8.0]];
        let (spine, arm) = ([0.0, 2.0], [2.0, 8.0]);
        assert_eq!(cut(&letter_c), [(spine, [0.0; 2], 8.0), (arm, [0.0; 2], 2.0), (arm, [6.0; 2], 8.0)]);
    }

    #[test]
    fn a_cliff_and_a_sloping_ceiling_are_stairs_of_the_same_area() {
        for triangle in [[[0.0, 16.0], [4.0, 0.0], [4.0, 16.0]], [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0]]] {
            let blocks = cut(&triangle);
            assert!(blocks.len() == 4 && blocks.iter().all(|(_, tops, _)| tops[0] == tops[1]), "{blocks:?}");
            assert_eq!(blocks.iter().map(|(x, tops, bottom)| (x[1] - x[0]) * (bottom - tops[0])).sum::<f32>(), 32.0);
        }
    }
}
