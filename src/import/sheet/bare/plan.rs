//! Decides which of a sheet's images are cut, and how.

use std::collections::HashSet;

use glam::{UVec2, uvec2};

use super::cut::{Ink, Layout, NameSays, Ranking, Row, labels, oversize, ruled, weigh_siblings};
use super::image_file::{Content, ImageFile};
use super::states::{State, frame_number};
use super::{explicit, ripped};
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::import::find::label::{Hint, numbers};
use crate::import::sheet::color_key::Background;
use crate::import::{Outcome, limits};

/// What it adds to the score of a cut if the name ends `strip_8` and there are 8 frames.
const LIKELY_COUNT_WEIGHT: f32 = 16.0;
/// What it adds if any number in the name is the count of its frames or their size, as in `Run_6` and `hero_32`.
const NUMBER_WEIGHT: f32 = 2.0;
/// What it adds to leaving an image whole if its name has its own size, as `sky_320x180` does.
const OWN_SIZE_WEIGHT: f32 = 5.0;
/// By how much cutting must beat leaving them whole, for numbered files to be strips rather than frames.
const NUMBERED_FILES_WEIGHT: f32 = 7.0;

/// A cell with this many times less ink than the first frame holds only stray pixels.
const STRAY_RATIO: u64 = 100;

/// What a cut is based on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Basis {
    /// A cell's size was stated, so every cell is a frame.
    Size,
    /// The number of frames was stated, so even blank ones play.
    Count,
    Guess,
}

/// How one image is cut.
pub(super) struct Cut {
    /// Without the labels.
    pub ink: Ink,
    pub ranking: Ranking,
    pub basis: Basis,
    /// The words that are painted on it.
    pub labels: Vec<PixelRect>,
}

impl Cut {
    pub fn layout(&self) -> &Layout {
        self.ranking.best()
    }

    /// Its frames. Of each row, only the first `drawn` play.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = self.layout().rows(&self.ink);
        let is_guessed_grid = self.basis == Basis::Guess && matches!(self.layout(), Layout::Grid(_)) && rows.len() > 1;
        if is_guessed_grid {
            oversize::join_wide_frames(&self.ink, &mut rows);
        }
        let is_blank = rows.iter().all(|row| row.drawn == 0);
        let mass = |area: &PixelRect| self.ink.rows_in(*area).into_iter().map(u64::from).sum::<u64>();
        // The last row of an effect may fade to a few sparks, but then the rows before it are full.
        let has_short_rows = rows.iter().rev().skip(1).any(|row| row.drawn < row.areas.len());
        let first_mass = rows.iter().flat_map(|row| &row.areas).map(mass).find(|&mass| mass > 0).unwrap_or(0);
        // Stray pixels in the unused cells of a row are no frames, and nor is the tip of a neighbour.
        let is_stray = |area: &PixelRect| has_short_rows && mass(area) * STRAY_RATIO < first_mass.max(1);
        let is_tip = |area: &PixelRect| is_guessed_grid && oversize::is_overflow(&self.ink, *area);
        for row in &mut rows {
            if self.basis == Basis::Guess {
                let last = row.areas[..row.drawn].iter().rposition(|area| !is_stray(area) && !is_tip(area));
                row.drawn = last.map_or(0, |at| at + 1);
            }
            match self.basis {
                _ if is_blank => row.drawn = row.areas.len(),
                Basis::Size => {}
                Basis::Count => row.drawn = row.areas.len(),
                Basis::Guess => row.areas.truncate(row.drawn),
            }
        }
        rows
    }

    fn cell(&self) -> Option<UVec2> {
        self.layout().cell(self.ink.size)
    }
}

/// Refuses a sheet whose headers already show too many frames.
pub(super) fn check_count(files: &[ImageFile], grid: Option<UVec2>) -> Outcome<()> {
    let mut count = 0;
    for file in files {
        count += match (&file.content, grid, file.label.hint) {
            (Content::Animated(animated_file), ..) => animated_file.count(),
            (Content::Still(image), Some(cell), _) => explicit::by_option(image, cell)?.count(),
            (Content::Still(image), None, Some(Hint::Pair(cell))) if cell.max_element() > explicit::MAX_COLUMNS => {
                Layout::tiling(image.size(), cell).count()
            }
            _ => 1,
        };
        limits::check_frames(count).map_err(|error| error.in_file(&file.path))?;
    }
    Ok(())
}

/// How each image is cut. It is `None` for an animated image, and for one that is a whole frame of a sequence.
pub(super) fn cuts(
    files: &[ImageFile],
    states: &[State<'_>],
    grid: Option<UVec2>,
    key: &[Color],
) -> Outcome<Vec<Option<Cut>>> {
    let size = |index: usize| files[index].still().map(|image| image.size());
    let mut suggested: Vec<_> = files.iter().filter_map(|file| file.stated_cell(grid)).take(8).collect();
    let cutter = Cutter { grid, key };
    let (sequences, lone): (Vec<_>, Vec<_>) = states.iter().map(|it| &it.indexes[..]).partition(|it| it.len() > 1);

    // An image as large as the numbered frames beside it is one more frame of that character.
    let is_frame_shaped = |size: UVec2| grid.map_or(size.max_element() * 2 < size.min_element() * 3, |it| it == size);
    let frame_sizes: HashSet<_> = sequences.iter().flat_map(|it| it.iter()).filter_map(|&index| size(index)).collect();
    let is_frame = |index: usize| size(index).is_some_and(|it| frame_sizes.contains(&it) && is_frame_shaped(it));
    let mut cuts: Vec<_> = files.iter().map(|_| None).collect();
    for index in lone.into_iter().map(|indexes| indexes[0]) {
        if grid.is_some() || files[index].label.hint.is_some() || !is_frame(index) {
            cuts[index] = cutter.cut(&files[index], &suggested)?;
        }
    }

    let strips = cuts.iter().flatten().filter(|cut| cut.layout().count() > 1);
    suggested.extend(strips.filter_map(Cut::cell).take(8));
    let mut settled = Vec::new();
    for indexes in sequences {
        match cutter.cut_numbered(files, indexes, &suggested)? {
            Some(strips) => indexes.iter().zip(strips).for_each(|(&index, strip)| cuts[index] = Some(strip)),
            None => settled.extend(size(indexes[0])),
        }
    }

    let (guessed, stated): (Vec<_>, Vec<_>) = cuts.iter_mut().flatten().partition(|cut| cut.basis == Basis::Guess);
    settled.extend(stated.iter().filter_map(|cut| cut.cell()));
    weigh_siblings(&mut Vec::from_iter(guessed.into_iter().map(|cut| &mut cut.ranking)), &settled);
    for (file, cut) in files.iter().zip(&mut cuts) {
        limits::check_frames(cut.as_ref().map_or(1, |cut| cut.layout().count())).map_err(|e| e.in_file(&file.path))?;
        if files.len() > 1 && frame_number(file).is_some() && cut.as_ref().is_some_and(|it| it.layout().count() == 1) {
            *cut = None;
        }
    }
    Ok(cuts)
}

/// What all of a sheet's images are cut with.
struct Cutter<'a> {
    grid: Option<UVec2>,
    key: &'a [Color],
}

impl Cutter<'_> {
    /// `None` for an animated image. `suggested` has the sizes of the frames in other files.
    fn cut(&self, file: &ImageFile, suggested: &[UVec2]) -> Outcome<Option<Cut>> {
        let Some(image) = file.still() else { return Ok(None) };
        let picture = image.pixels()?;
        let size = picture.size();
        limits::check_memory_for(size, Ink::BYTES_PER_PIXEL).map_err(|error| error.in_file(&file.path))?;
        let mut ink = Ink::of(&picture, Background { key: self.key, is_lossy: image.is_lossy() });

        let named = |hint| {
            let basis = if matches!(hint, Hint::Count(_)) { Basis::Count } else { Basis::Size };
            Some((explicit::by_name(hint, &ink)?, basis))
        };
        // The cells of a ripped sheet are its frames, and keep its sprites in line.
        let ripped = || {
            let [outer, _] = (self.key.len() > 1).then(|| ripped::backgrounds(&picture, false))??;
            self.key.contains(&outer).then(|| (ripped::cells(&picture, outer), Basis::Guess))
        };
        let certain = match self.grid {
            Some(cell) => Some((explicit::by_option(image, cell)?, Basis::Size)),
            None => {
                file.label.hint.and_then(named).or_else(ripped).or_else(|| Some((ruled::cells(&ink)?, Basis::Guess)))
            }
        };
        if let Some((layout, basis)) = certain {
            return Ok(Some(Cut { ink, ranking: Ranking::only(size, layout), basis, labels: Vec::new() }));
        }

        let labels = labels::find(&ink);
        if !labels.is_empty() {
            ink.erase(&labels);
        }
        let suggested = [suggested, file.stated_cell(None).as_slice()].concat();
        let mut ranking = Ranking::of(&ink, NameSays::of(&file.label.name), &suggested);
        ranking.adjust(|layout| support_from_name(file, layout, size));
        Ok(Some(Cut { ink, ranking, basis: Basis::Guess, labels }))
    }

    /// The cuts of numbered files such as `Attack1` and `Attack2`, if they are strips. `None` if each is one frame.
    fn cut_numbered(&self, files: &[ImageFile], indexes: &[usize], suggested: &[UVec2]) -> Outcome<Option<Vec<Cut>>> {
        let lead = |cut: &Cut| match cut.cell() {
            _ if cut.layout().count() == 1 => 0.0,
            _ if cut.basis != Basis::Guess => f32::INFINITY,
            Some(cell) if suggested.contains(&cell) => cut.ranking.lead_over_whole() + NUMBERED_FILES_WEIGHT,
            // One gap in an image, or parts with no grid, may as well be a figure and its weapon.
            Some(_) if cut.layout().count() > 2 => cut.ranking.lead_over_whole(),
            _ => 0.0,
        };
        let mut cuts = Vec::new();
        let mut total = 0.0;
        for &index in indexes {
            let Some(cut) = self.cut(&files[index], suggested)? else { return Ok(None) };
            total += lead(&cut);
            cuts.push(cut);
            // A long run of frames is told by its first few.
            if cuts.len() == indexes.len().min(3) && total <= NUMBERED_FILES_WEIGHT * cuts.len() as f32 {
                return Ok(None);
            }
        }
        Ok(Some(cuts).filter(|cuts| total > NUMBERED_FILES_WEIGHT * cuts.len() as f32))
    }
}

/// What the numbers in an image's name add to the score of a cut.
fn support_from_name(file: &ImageFile, layout: &Layout, image: UVec2) -> f32 {
    let cell = layout.cell(image).filter(|_| layout.count() > 1);
    let is_mentioned =
        |(_, number): (_, u32)| layout.count() == u64::from(number) || cell == Some(uvec2(number, number));
    match file.label.hint {
        Some(Hint::Pair(size)) if size == image && *layout == Layout::Whole => OWN_SIZE_WEIGHT,
        Some(Hint::LikelyCount(count)) if count > 1 && layout.count() == u64::from(count) => LIKELY_COUNT_WEIGHT,
        None if cell.is_some() && numbers(&file.label.name).any(is_mentioned) => NUMBER_WEIGHT,
        _ => 0.0,
    }
}
