//! Guesses the cut of a folder's strips together, as one character's frames mostly share a size.

use std::collections::BTreeMap;

use super::axis::Profile;
use super::ink::Ink;
use super::layout::Layout;

/// Corrects each image's own guess by comparing it with the others of the same height (or width, for vertical strips).
pub(super) fn agree(images: &mut [(&Ink, &mut Layout)]) {
    let is_column = |layout: &Layout| matches!(layout, Layout::Grid([columns, rows]) if columns.count < rows.count);
    let cut = images.iter().filter(|(_, layout)| layout.count() > 1);
    let axis = usize::from(cut.clone().filter(|(_, layout)| is_column(layout)).count() * 2 > cut.count());
    let mut families: BTreeMap<u32, Vec<_>> = BTreeMap::new();
    for (ink, layout) in images.iter_mut().filter(|(_, layout)| is_strip(layout, axis)) {
        families.entry(ink.size[1 - axis]).or_default().push((*ink, &mut **layout));
    }
    for (breadth, mut family) in families.into_iter().filter(|(_, family)| family.len() > 1) {
        let Some(size) = shared_size(&family, axis, breadth) else { continue };
        for (ink, layout) in family.iter_mut().filter(|(ink, layout)| !has_smaller_frames(ink, layout, axis, size)) {
            let mut cell = ink.size;
            cell[axis] = size;
            **layout = if cell == ink.size { Layout::Whole } else { Layout::tiling(ink.size, cell) };
        }
    }
}

fn is_strip(layout: &Layout, axis: usize) -> bool {
    match layout {
        Layout::Whole => true,
        Layout::Grid(cells) => cells[1 - axis].count == 1,
        Layout::Irregular(rows) => axis == 1 || rows.len() == 1,
    }
}

/// The length of a frame along `axis` that suits every strip of `family`. `breadth` is their size on the other axis.
fn shared_size(family: &[(&Ink, &mut Layout)], axis: usize, breadth: u32) -> Option<u32> {
    let lengths = family.iter().map(|(ink, _)| ink.size[axis]);
    let common = lengths.clone().fold(0, greatest_common_divisor);
    let mut all = Profile::default();
    for (ink, _) in family {
        all.append(&ink.profiles[axis]);
    }
    let is_cut = |layout: &Layout| layout.count() > 1;
    let any_guessed =
        |size| family.iter().any(|(_, layout)| matches!(layout, Layout::Grid(it) if it[axis].size == size));
    // The edges between files are always clean, so they alone prove nothing.
    let is_shown = |size| any_guessed(size) || size < common || family.iter().any(|(ink, _)| ink.size[axis] == size);
    let by_gutters = all.tiling(common, breadth).map(|cells| cells.size).filter(|&size| is_shown(size));
    let are_multiples = common == breadth && breadth <= 128 && lengths.max() > Some(breadth * 2);
    let are_squares = common % breadth == 0 && (any_guessed(breadth) || are_multiples);
    match by_gutters {
        Some(size) if size < common || !are_squares => {
            // Single frames of one size are not enough to recut a longer image that was guessed to have other cells.
            (size < common || family.iter().all(|(_, layout)| !is_cut(layout)) || any_guessed(size)).then_some(size)
        }
        _ => are_squares.then_some(breadth),
    }
}

/// Whether the image's own, smaller cells hold similar amounts of ink, and so are frames rather than parts of them.
fn has_smaller_frames(ink: &Ink, layout: &Layout, axis: usize, size: u32) -> bool {
    let Layout::Grid(cells) = layout else { return false };
    let masses = ink.profiles[axis].masses(cells[axis].pitch.max(1));
    let (least, most) = (masses.iter().min().copied(), masses.iter().max().copied());
    cells[axis].pitch < size && cells[axis].count > 2 && least.map(|mass| mass * 4) >= most.map(|mass| mass * 3)
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
