//! Decides which of a sheet's images are cut, and how, and warns of what was guessed.

use std::collections::HashSet;

use glam::UVec2;

use super::image_file::{Content, ImageFile};
use super::ink::Ink;
use super::layout::{Layout, Row};
use super::states::{State, frame_number};
use super::{explicit, guess, ripped, strips};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::import::document::Place;
use crate::import::find::file_name::name_of;
use crate::import::find::label::Hint;
use crate::import::sheet::color_key::Background;
use crate::import::{Loader, Outcome, limits};

const GUESS_HELP: &str = "if that is wrong, pass `--grid WxH` or put the size in the name, as in `run (32x32).png`; \
                    `kineo convert` writes the cut down as a descriptor";

/// What a cut is based on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Basis {
    /// A cell's size was stated, so every cell is a frame.
    Size,
    /// The number of frames was stated, so even blank ones play.
    Count,
    Guess,
}

/// How one image is cut.
pub(super) struct Cut {
    ink: Ink,
    layout: Layout,
    basis: Basis,
}

impl Cut {
    /// Its frames. Of each row, only the first `drawn` play.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = self.layout.rows(&self.ink);
        let is_blank = rows.iter().all(|row| row.drawn == 0);
        for row in &mut rows {
            match self.basis {
                _ if is_blank => row.drawn = row.areas.len(),
                Basis::Size => {}
                Basis::Count => row.drawn = row.areas.len(),
                Basis::Guess => row.areas.truncate(row.drawn),
            }
        }
        rows
    }

    fn strip_length(&self) -> u32 {
        match self.layout {
            Layout::Grid([columns, rows]) if columns.count.min(rows.count) == 1 => columns.count.max(rows.count),
            _ => 0,
        }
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
    let mut cuts: Vec<_> = files.iter().map(|_| None).collect();
    let size = |index: usize| files[index].still().map(|image| image.size());
    let (sequences, lone): (Vec<_>, Vec<_>) =
        states.iter().map(|state| &state.indexes).partition(|indexes| indexes.len() > 1);
    let is_long = |size: UVec2| grid.map_or(size.max_element() * 2 >= size.min_element() * 3, |cell| cell != size);
    let are_single_frames = |indexes: &[usize]| !indexes.iter().all(|&index| size(index).is_some_and(is_long));
    let frame_sizes: HashSet<_> = sequences
        .iter()
        .filter(|indexes| are_single_frames(indexes))
        .flat_map(|indexes| indexes.iter())
        .map(|&i| size(i))
        .collect();

    let mut strip_cells = HashSet::new();
    let cell_size = |cut: &Cut| match cut.layout {
        Layout::Grid(cells) => Some(cells.map(|cells| cells.size)),
        _ => None,
    };
    for index in lone.into_iter().map(|indexes| indexes[0]) {
        // An image as large as the numbered frames beside it is one more frame of that character, and is not cut.
        if grid.is_some() || files[index].label.hint.is_some() || !frame_sizes.contains(&size(index)) {
            cuts[index] = cut(&files[index], grid, key)?;
            strip_cells.extend(cuts[index].as_ref().and_then(cell_size));
        }
    }
    // `Attack1` and `Attack2` may be strips rather than frames, but one gap in an image is not enough to show that.
    for indexes in sequences {
        if grid.is_some() && indexes.iter().all(|&index| size(index) == grid)
            || grid.is_none() && are_single_frames(indexes)
        {
            continue;
        }
        let is_strip = |cut: &Cut| {
            grid.is_some() || cut.strip_length() > 2 || cell_size(cut).is_some_and(|cell| strip_cells.contains(&cell))
        };
        let each = indexes.iter().map(|&index| Ok(cut(&files[index], grid, key)?.filter(is_strip)));
        if let Some(strips) = each.map(Outcome::transpose).collect::<Option<Outcome<Vec<_>>>>() {
            for (&index, strip) in indexes.iter().zip(strips?) {
                cuts[index] = Some(strip);
            }
        }
    }

    let guessed = cuts.iter_mut().flatten().filter(|cut| cut.basis == Basis::Guess);
    strips::agree(&mut guessed.map(|cut| (&cut.ink, &mut cut.layout)).collect::<Vec<_>>());
    for (file, cut) in files.iter().zip(&mut cuts) {
        limits::check_frames(cut.as_ref().map_or(1, |cut| cut.layout.count())).map_err(|e| e.in_file(&file.path))?;
        if frame_number(file).is_some() && cut.as_ref().is_some_and(|cut| matches!(cut.layout, Layout::Whole)) {
            *cut = None;
        }
    }
    Ok(cuts)
}

fn cut(file: &ImageFile, grid: Option<UVec2>, key: &[Color]) -> Outcome<Option<Cut>> {
    let Some(image) = file.still() else { return Ok(None) };
    let picture = image.pixels()?;
    limits::check_memory_for(picture.size(), Ink::BYTES_PER_PIXEL).map_err(|error| error.in_file(&file.path))?;
    let ink = Ink::of(&picture, Background { key, is_lossy: image.is_lossy() });
    let named = |hint| {
        let basis = if matches!(hint, Hint::Count(_)) { Basis::Count } else { Basis::Size };
        Some((explicit::by_name(hint, &picture, &ink)?, basis))
    };
    // The cells of a ripped sheet are its frames, and keep its sprites in line.
    let guessed = || match (key.len() > 1).then(|| ripped::backgrounds(&picture, false)).flatten() {
        Some([outer, _]) if key.contains(&outer) => ripped::cells(&picture, outer),
        _ => guess::layout(&picture, &ink),
    };
    let (layout, basis) = match grid {
        Some(cell) => (explicit::by_option(image, cell)?, Basis::Size),
        None => file.label.hint.and_then(named).unwrap_or_else(|| (guessed(), Basis::Guess)),
    };
    Ok(Some(Cut { ink, layout, basis }))
}

/// Gives one warning for each kind of guess, however many files it was made for.
pub(super) fn warn(loader: &mut Loader<'_>, place: &Place, files: &[ImageFile], cuts: &[Option<Cut>]) {
    let grid = loader.options.grid;
    let mut warn_of = |help: &str, describe: &dyn Fn(&ImageFile, &Cut) -> Option<String>| {
        let mut cases = files.iter().zip(cuts).filter_map(|(file, cut)| Some((file, describe(file, cut.as_ref()?)?)));
        let Some((file, what)) = cases.next() else { return };
        let others = match cases.count() {
            0 => String::new(),
            1 => "; likewise 1 other image".into(),
            count => format!("; likewise {count} other images"),
        };
        let message = format!("`{}` {what}{others}", name_of(&file.path));
        loader.warn(place, || Diagnostic::warning(message).with_help(help));
    };
    warn_of("check `--grid`; a descriptor's `grid` can also have a `margin` and a `spacing`", &|_, cut| {
        let left = Some(cut.ink.size % grid?).filter(|&left| left != UVec2::ZERO)?;
        Some(format!("has pixels left over by the grid: {} on the right and {} at the bottom", left.x, left.y))
    });
    warn_of("correct the name, or pass `--grid WxH`", &|file, cut| {
        let size = cut.ink.size;
        file.label.hint.filter(|&hint| cut.basis == Basis::Guess && hint != Hint::Pair(size))?;
        Some(format!("is {}×{}, which does not divide as its name says", size.x, size.y))
    });
    warn_of(GUESS_HELP, &|_, cut| match cut.layout {
        Layout::Grid([columns, rows]) if cut.basis == Basis::Guess => {
            Some(format!("has no descriptor, and was cut into cells of {}×{} by a guess", columns.size, rows.size))
        }
        _ => None,
    });
    warn_of(GUESS_HELP, &|_, cut| {
        let count = matches!(cut.layout, Layout::Irregular(_)).then(|| cut.layout.count())?;
        Some(format!("has no descriptor and fits no grid, so it was cut along its gaps into {count} frames"))
    });
}
