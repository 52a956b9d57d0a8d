//! Measures each [`Clue`] for one way to cut a picture.

use glam::{IVec2, UVec2, Vec2};

use super::axis::Cells;
use super::clues::{Clue, Evidence};
use super::figure::Figure;
use super::ink::Ink;
use super::layout::Layout;
use super::naming::NameSays;
use super::profile::median;
use crate::base::geometry::PixelRect;

/// About this many pixels are looked at for each cut, however large the picture is.
const SAMPLES: u64 = 60_000;
/// The pixels of about this many frames are compared, however many there are.
const COMPARED_FRAMES: usize = 12;

/// `None` if fewer than two frames have ink, so that it is no cut at all.
pub(super) fn of(ink: &Ink, layout: &Layout, name: NameSays) -> Option<Evidence> {
    let areas = layout.areas(ink.size);
    let side = median(areas.iter().flatten().map(|area| area.size().min_element()))?;
    let step = ((u64::from(ink.size.x) * u64::from(ink.size.y) / SAMPLES).isqrt() as u32).min(side / 4).max(1);
    let measure = |row: &Vec<PixelRect>| row.iter().map(|&area| Figure::of(ink, area, step as usize)).collect();
    let rows: Vec<Vec<_>> = areas.iter().map(measure).collect();
    let figures: Vec<_> = rows.iter().flatten().flatten().collect();
    if figures.len() < 2 {
        return None;
    }

    let mut evidence = Evidence::default();
    add_picture(&mut evidence, ink, name);
    add_frames(&mut evidence, ink, &figures, &rows);
    let beside = rows.iter().flat_map(|row| row.iter().zip(&row[1..]));
    add_neighbors(
        &mut evidence,
        ink,
        0,
        &drawn_pairs(beside),
        rows.iter().map(|row| row.iter().flatten().count()).max()?,
    );
    if matches!(layout, Layout::Grid(_)) || rows.iter().all(|row| row.len() == 1) {
        let below = rows.iter().zip(&rows[1..]).flat_map(|(above, below)| above.iter().zip(below));
        let count = rows.iter().filter(|row| row.iter().any(Option::is_some)).count();
        add_neighbors(&mut evidence, ink, 1, &drawn_pairs(below), count);
    }
    match layout {
        Layout::Grid(cells) => add_grid(&mut evidence, ink, *cells, &figures),
        _ => add_irregular(&mut evidence, ink, &areas),
    }
    Some(evidence)
}

fn drawn_pairs<'a>(pairs: impl Iterator<Item = (&'a Option<Figure>, &'a Option<Figure>)>) -> Vec<[&'a Figure; 2]> {
    pairs.filter_map(|(first, second)| Some([first.as_ref()?, second.as_ref()?])).collect()
}

fn mean<T>(items: &[T], value: impl Fn(&T) -> f32) -> f32 {
    items.iter().map(value).sum::<f32>() / items.len().max(1) as f32
}

/// About `count` of the items, evenly spread.
fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    // With an odd step, a pattern of two does not hide one half of the items.
    items.iter().step_by((items.len() / count) | 1)
}

/// The smaller of two amounts as a share of the larger.
fn ratio(a: f32, b: f32) -> f32 {
    a.min(b) / a.max(b)
}

fn add_picture(evidence: &mut Evidence, ink: &Ink, name: NameSays) {
    let size = ink.size.as_vec2();
    let shapes = if size.x >= 240.0 { 1.2..2.1 } else { 1.77..1.78 };
    let is_screen = size.x >= 128.0 && shapes.contains(&(size.x / size.y));
    evidence.add(Clue::Cut, 1.0);
    evidence.add(Clue::NamedAsAnimation, f32::from(name == NameSays::Animation));
    evidence.add(Clue::NamedAsPicture, f32::from(name == NameSays::Picture));
    evidence.add(Clue::NamedAsProp, f32::from(name == NameSays::Prop));
    evidence.add(Clue::ScreenShaped, f32::from(is_screen));
}

fn add_frames(evidence: &mut Evidence, ink: &Ink, figures: &[&Figure], rows: &[Vec<Option<Figure>>]) {
    let crowding = |figure: &&Figure| (figure.detached * 4.0 - 0.6).clamp(Vec2::ZERO, Vec2::ONE).element_sum();
    let side = mean(figures, |figure| (figure.max - figure.min).max_element());
    let up_to_last = |row: &Vec<Option<Figure>>| row.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let drawn = figures.len() as f32;
    evidence.add(Clue::SeveralFiguresInFrame, mean(figures, crowding));
    let sample: Vec<_> = spread(figures, COMPARED_FRAMES / 3).collect();
    for axis in 0..2 {
        evidence.add(Clue::RepeatsInsideFrames, mean(&sample, |figure| figure.repeats_inside(ink, axis)));
    }
    evidence.add(Clue::TinyFigures, libm::log2f(12.0 / side).max(0.0));
    evidence.add(Clue::HugeFigures, libm::log2f(side / 96.0).max(0.0));
    evidence.add(Clue::BlankFramesInside, 1.0 - drawn / rows.iter().map(up_to_last).sum::<usize>() as f32);
    let fill = mean(figures, |it| (it.max - it.min).element_product() / it.area.area() as f32);
    evidence.add(Clue::MostlyEmptyFrames, libm::log2f(0.1 / fill).clamp(0.0, 3.0));
    evidence.add(Clue::ManyFiguresInFrame, mean(figures, |it| (it.detached * 5.0 - 3.5).max(Vec2::ZERO).element_sum()));
    evidence.add(Clue::Colorful, mean(figures, |figure| figure.colorfulness()));
    evidence.add(Clue::StartsBlank, f32::from(rows[0][0].is_none()));
    evidence.add(Clue::OnlyTwoFrames, f32::from(figures.len() == 2));
}

/// Compares frames that are neighbours on `axis`, along which there are `count`.
fn add_neighbors(evidence: &mut Evidence, ink: &Ink, axis: usize, pairs: &[[&Figure; 2]], count: usize) {
    if pairs.is_empty() {
        return;
    }
    // Many frames do not agree by chance, as two may.
    let many = libm::log2f(count as f32).min(3.0);
    let along = IVec2::AXES[axis];
    let compare = |&[first, second]: &[&Figure; 2]| {
        let third = (second.area.size()[axis] / 3) as i32;
        [0, third, 1, -1].map(|shift| first.likeness(second, ink, along * shift))
    };
    let compared: Vec<_> = spread(pairs, COMPARED_FRAMES).map(compare).collect();
    let severed: Vec<_> = pairs.iter().map(|[first, _]| first.severed(ink, axis)).collect();
    let clean = mean(&severed, |&share| f32::from(share == 0.0));
    let shape_repeat = mean(&compared, |it| it[0].shape - it[1].shape);
    let repeat = mean(&compared, |it| it[0].pixels - it[1].pixels);

    evidence.add(if axis == 0 { Clue::Columns } else { Clue::Rows }, 1.0);
    evidence.add(Clue::ManyFrames, many);
    evidence.add(Clue::CleanCuts, clean);
    evidence.add(Clue::CutsThroughInk, mean(&severed, |share| share.sqrt()));
    evidence.add(Clue::DeepestCut, severed.iter().copied().fold(0.0, f32::max));
    evidence.add(Clue::ShapeRepeats, shape_repeat);
    evidence.add(Clue::PixelsRepeat, repeat);
    evidence.add(Clue::ExactPitch, mean(&compared, |it| it[0].pixels - it[2].pixels.max(it[3].pixels)));
    let copies = mean(&compared, |it| f32::from(it[0].pixels > 0.995));
    evidence.add(Clue::ManyAlike, f32::from(copies == 1.0) * many);
    evidence.add(Clue::Wallpaper, copies * (1.0 - clean));
    evidence.add(Clue::PixelsRepeatThroughInk, repeat * (1.0 - copies) * (1.0 - clean));
    evidence.add(Clue::SameColors, mean(pairs, |[first, second]| first.shared_colors(second)));
    // Any two figures of one colour match, so only a richer palette shows that they are one character.
    let palette = mean(pairs, |[a, b]| a.shared_colors(b) * a.colorfulness().max(b.colorfulness()));
    evidence.add(Clue::SamePaletteApart, palette * clean * many);
    let specks = mean(pairs, |[a, b]| (1.0 - ratio(a.mass, b.mass) * 5.0).max(0.0));
    evidence.add(Clue::SpeckBesideFigure, specks / many);
    let seams = seams(&ink.profiles[axis].changes, pairs, axis);
    let support = (seams * 2.0).max(repeat * 8.0).max(shape_repeat * 8.0);
    evidence.add(Clue::CutsWithNoReason, (1.0 - support.clamp(0.0, 1.0)) * (1.0 - clean));
    let off_center = |it: &Figure| ((it.min[axis] + it.max[axis]) / it.area.size()[axis] as f32 - 1.0).abs();
    evidence.add(Clue::OffCenter, mean(pairs, |[first, second]| off_center(first).midpoint(off_center(second))));

    let place = |figure: &Figure| figure.center[axis] / figure.area.size()[axis] as f32;
    let jump = |[first, second]: &[&Figure; 2]| ((place(first) - place(second)).abs() * 3.0).min(1.0);
    let is_in_line =
        |[a, b]: &[&Figure; 2]| f32::from(a.min[axis] == b.min[axis]).midpoint(f32::from(a.max[axis] == b.max[axis]));
    evidence.add(Clue::EdgesLineUp, mean(pairs, is_in_line) * clean);
    evidence.add(Clue::FiguresJump, mean(pairs, jump));
    if axis == 0 {
        let bottom = |figure: &Figure| figure.area.y as f32 + figure.max.y;
        let is_level = |[first, second]: &[&Figure; 2]| f32::from((bottom(first) - bottom(second)).abs() <= 1.0);
        evidence.add(Clue::SameBaseline, mean(pairs, is_level) * clean);
        let like_text = mean(pairs, |[first, second]| f32::from(first.is_set_like_text(second)));
        let plainness = mean(pairs, |[first, _]| 1.0 - first.colorfulness());
        evidence.add(Clue::PlainLetters, like_text * plainness * f32::from(count > 2));
    }
}

/// How much more the picture changes at the cuts than anywhere near them, from 0 to 1.
///
/// It counts only between squares, since the bands of a gradient have such edges too.
fn seams(changes: &[u32], pairs: &[[&Figure; 2]], axis: usize) -> f32 {
    mean(pairs, |[_, second]| {
        let cut = second.area.corner()[axis] as usize;
        let inside = changes[cut + 1..].iter().take(second.area.size()[axis] as usize - 1);
        let [at_cut, elsewhere] = [changes[cut], inside.copied().max().unwrap_or(0)].map(|count| count as f32);
        f32::from(second.area.width == second.area.height) * (at_cut - elsewhere).max(0.0) / at_cut.max(1.0)
    })
}

fn add_grid(evidence: &mut Evidence, ink: &Ink, cells: [Cells; 2], figures: &[&Figure]) {
    let size = UVec2::from_array(cells.map(|cells| cells.size));
    let shape = libm::log2f(size.x as f32 / size.y as f32);
    evidence.add(Clue::SquareCells, f32::from(size.x == size.y));
    evidence.add(Clue::LongCells, (shape.abs() - 0.6).max(0.0));
    let is_opaque = ink.profiles[0].ink.iter().all(|&count| count == ink.size.y);
    evidence.add(Clue::OpaqueGrid, f32::from(is_opaque && cells[0].count > 1 && cells[1].count > 1));
    let is_strip = cells[0].count.min(cells[1].count) == 1;
    evidence.add(Clue::StripOfSquarePicture, f32::from(is_strip && ink.size.x == ink.size.y));
    for (axis, cells) in cells.into_iter().enumerate().filter(|(_, cells)| cells.count > 1) {
        let is_spaced = cells.start > 0 || cells.size < cells.pitch;
        let has_even_margins = cells.start + cells.end() == ink.size[axis];
        let is_filled = figures.iter().all(|figure| (figure.max - figure.min)[axis] >= cells.size as f32);
        evidence.add(Clue::MultipleOfEight, f32::from(cells.size.is_multiple_of(8)));
        evidence.add(Clue::SmallCells, libm::log2f(16.0 / cells.size as f32).max(0.0));
        evidence.add(Clue::FractionalPitch, f32::from(cells.remainder > 0));
        evidence.add(Clue::Spacing, f32::from(is_spaced));
        evidence.add(Clue::SpacedTiles, f32::from(is_spaced && is_filled));
        evidence.add(Clue::RoomToSpare, f32::from(!has_even_margins));
        evidence.add(Clue::PaddedToPowerOfTwo, f32::from(!has_even_margins && ink.size[axis].is_power_of_two()));
        evidence.add(Clue::Drift, drift(figures, axis, cells));
    }
}

/// How far the figures slide through their cells from the first cell to the last, as a share of a cell.
fn drift(figures: &[&Figure], axis: usize, cells: Cells) -> f32 {
    let index = |figure: &&Figure| (figure.area.corner()[axis] / cells.pitch) as f32;
    let middle = mean(figures, index);
    let variance = mean(figures, |figure| (index(figure) - middle) * (index(figure) - middle));
    let slope = mean(figures, |figure| (index(figure) - middle) * figure.center[axis]) / variance.max(0.01);
    // Evenly spread indexes have a range of about 3.5 standard deviations.
    (slope.abs() * variance.sqrt() * 3.5 / cells.size as f32).min(1.0).sqrt()
}

fn add_irregular(evidence: &mut Evidence, ink: &Ink, rows: &[Vec<PixelRect>]) {
    evidence.add(Clue::NoGrid, 1.0);
    let heights = rows.iter().flatten().map(|area| area.height as f32);
    let gaps = ink.size.y as f32 / rows.len() as f32 / heights.fold(1.0, f32::max);
    evidence.add(Clue::Scattered, libm::log2f(gaps).clamp(0.0, 2.0));
}
