//! Sweeps a shape through a grid of tiles.

use glam::Vec2;

use crate::base::geometry::Rect;
use crate::collide::{Convex, Impact, TileGrid};

/// A sweep gathers tiles for this many pixels at a time, so that a long diagonal visits few.
const SEGMENT_LENGTH: f32 = 32.0;

/// The first tile that a moving shape meets, among those whose layer is `wanted`, with its layer and its bounds.
pub(super) fn sweep_tiles(
    grid: &TileGrid,
    origin: Vec2,
    shape: &Convex,
    motion: Vec2,
    wanted: impl Fn(&'static str) -> bool,
) -> Option<(Impact, &'static str, Rect)> {
    // Only the part of the path that crosses the grid is looked at, however long the rest is.
    let bounds = shape.bounds();
    let whole = grid.bounds().moved(origin).grown(1.0);
    let enter = Convex::Upright(bounds).sweep(motion, &Convex::Upright(whole))?.time;
    let segment = SEGMENT_LENGTH / motion.length().max(SEGMENT_LENGTH);
    let segments = ((whole.size() + bounds.size()).length() / SEGMENT_LENGTH + 2.0) as u32;
    let mut first: Option<(Impact, _, _)> = None;
    for from in (0..segments.min(1 << 20)).map(|done| enter + done as f32 * segment).take_while(|&from| from < 1.0) {
        grid.blocks(origin, bounds.moved(motion * from).swept(motion * segment).grown(0.01), 0, |block, tile, _| {
            let Some(impact) = wanted(tile.layer()).then(|| shape.sweep(motion, &block.convex())).flatten() else {
                return;
            };
            if first.is_none_or(|(best, ..)| (impact.time, -impact.depth) < (best.time, -best.depth)) {
                first = Some((impact, tile.layer(), block.convex().bounds()));
            }
        });
        if first.is_some_and(|(impact, ..)| impact.time <= from + segment) {
            break;
        }
    }
    first
}
