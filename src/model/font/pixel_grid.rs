//! Finds the size that a pixel font was drawn for. Its file does not say, but the edges of its glyphs lie on a grid.

use glam::Vec2;

use super::shape::{Segment, Shape};

/// The sizes that are considered, in pixels for an em.
const MIN_SIZE: u8 = 3;
const MAX_SIZE: u8 = 72;
/// An edge is on the grid if it is within this part of a pixel. Editors round to whole units, and some fonts have their
/// pixels overlap.
const TOLERANCE: f32 = 0.2;
/// This share of the edges must be level or upright, and then on the grid.
const MIN_SHARE: f32 = 0.95;

/// The pixels in an em, if the shapes are made of square pixels. It is not always a whole number.
pub(super) fn own_size(shapes: &[Shape], units_per_em: f32) -> Option<f32> {
    // A glyph may be shifted off the grid as a whole, so its edges count from its own corner.
    let mut offsets = Vec::new();
    for shape in shapes {
        let min = shape.min();
        offsets.extend(shape.segments.iter().filter_map(|segment| offset_of_edge(segment, min)));
    }
    let segment_count: usize = shapes.iter().map(|shape| shape.segments.len()).sum();
    if (offsets.len() as f32) < MIN_SHARE * segment_count as f32 {
        return None;
    }
    offsets.retain(|&offset| offset > 0.0);
    let misses = |size: f32| offsets.iter().map(move |it| it * size / units_per_em).map(|it| (it - it.round()).abs());
    let fits =
        |&size: &f32| misses(size).filter(|&it| it <= TOLERANCE).count() as f32 >= MIN_SHARE * offsets.len() as f32;

    // Where glyphs are only a few pixels wide, a size just below the right one nearly fits too.
    let whole_size = (MIN_SIZE..=MAX_SIZE).map(f32::from).find(fits).and_then(|least| {
        let near = (0..=least as u8 / 4).map(|more| least + f32::from(more));
        near.min_by(|&a, &b| misses(a).sum::<f32>().total_cmp(&misses(b).sum()))
    });
    // If the em is no whole number of pixels, the edge that is nearest to a corner still shows how large one is.
    let is_plausible = |side: &f32| (f32::from(MIN_SIZE)..=f32::from(MAX_SIZE)).contains(&(units_per_em / side));
    let side = offsets.iter().copied().filter(is_plausible).reduce(f32::min)?;
    let pixels: f32 = offsets.iter().map(|offset| (offset / side).round()).sum();
    let measured_size = Some(units_per_em * pixels / offsets.iter().sum::<f32>()).filter(fits);
    let is_closer = |measured: f32, whole: f32| {
        (measured - whole).abs() > 0.25 && 4.0 * misses(measured).sum::<f32>() < misses(whole).sum()
    };
    match (whole_size, measured_size) {
        (Some(whole), Some(measured)) if measured < 0.9 * whole || is_closer(measured, whole) => Some(measured),
        _ => whole_size.or(measured_size),
    }
}

/// How far an upright edge is to the right of `corner`, or a level one above it. `None` for any other segment.
fn offset_of_edge(segment: &Segment, corner: Vec2) -> Option<f32> {
    let start = segment.points()[0];
    let extent = segment.points().iter().fold(Vec2::ZERO, |extent, &point| extent.max((point - start).abs()));
    let axis = usize::from(extent.y < extent.x);
    (extent.min_element() <= 0.05 * extent.max_element()).then_some(start[axis] - corner[axis])
}
