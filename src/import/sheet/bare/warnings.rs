//! Tells the user what was guessed about the cut of bare images, and how to settle it.

use glam::UVec2;

use super::cut::Layout;
use super::image_file::ImageFile;
use super::plan::{Basis, Cut};
use crate::base::error::Diagnostic;
use crate::import::Loader;
use crate::import::document::Place;
use crate::import::find::file_name::name_of;
use crate::import::find::label::Hint;

const GUESS_HELP: &str = "if that is wrong, pass `--grid WxH` or put the size in the name, as in `run (32x32).png`; \
                    `world.image` loads a picture whole; `kineo add` writes the guess down as a descriptor";

/// Gives one warning for each kind of guess, however many files it was made for, and one for each close call.
pub(super) fn warn(loader: &mut Loader<'_>, place: &Place, files: &[ImageFile], cuts: &[Option<Cut>]) {
    let grid = loader.options.grid;
    let all = || files.iter().zip(cuts).filter_map(|(file, cut)| Some((file, cut.as_ref()?)));
    let mut warn_of = |help: &str, describe: &dyn Fn(&ImageFile, &Cut) -> Option<String>| {
        let mut cases = all().filter_map(|(file, cut)| Some((file, describe(file, cut)?)));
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
        let is_wrong = |hint: &Hint| *hint != Hint::Pair(size) && !matches!(hint, Hint::LikelyCount(_));
        file.label.hint.filter(|hint| cut.basis == Basis::Guess && is_wrong(hint))?;
        Some(format!("is {}×{}, which does not divide as its name says", size.x, size.y))
    });
    warn_of(GUESS_HELP, &|file, cut| match cut.layout() {
        layout if file.label.hint == u32::try_from(layout.count()).ok().map(Hint::LikelyCount) => None,
        Layout::Grid([columns, rows]) if cut.basis == Basis::Guess => {
            Some(format!("has no descriptor, and was cut into cells of {}×{} by a guess", columns.size, rows.size))
        }
        _ => None,
    });
    warn_of(GUESS_HELP, &|_, cut| {
        let count = matches!(cut.layout(), Layout::Irregular(_)).then(|| cut.layout().count())?;
        Some(format!("has no descriptor and fits no grid, so it was cut along its gaps or lines into {count} frames"))
    });
    warn_of("if they are art, state the cut with `--grid WxH` or in the name", &|_, cut| {
        let is_left_out = !cut.labels.is_empty() && *cut.layout() != Layout::Whole;
        is_left_out.then(|| "seems to have words painted on it, which were left out of its frames".into())
    });
    for (file, cut) in all() {
        if let Some(warning) = close_call(file, cut) {
            loader.warn(place, || warning);
        }
    }
}

/// A warning with the line that chooses another reading of an image, if that was nearly as likely.
fn close_call(file: &ImageFile, cut: &Cut) -> Option<Diagnostic> {
    let second = cut.ranking.close_second(&cut.ink)?;
    let cell = second.cell(cut.ink.size)?;
    let name = name_of(&file.path);
    let (other, help) = if *second == Layout::Whole {
        let path = file.path.to_string_lossy().replace('\\', "/");
        ("one picture".into(), format!("to load it whole, call `world.image({path:?})`"))
    } else {
        let count: usize = second.rows(&cut.ink).iter().map(|row| row.drawn).sum();
        let ending = file.path.extension().unwrap_or_default().display();
        let UVec2 { x, y } = cell;
        let renamed = format!("{} ({x}x{y}).{ending}", file.label.name);
        (format!("{count} frames of {x}×{y}"), format!("to cut it so, name it `{renamed}` or pass `--grid {x}x{y}`"))
    };
    let message = match cut.layout() {
        Layout::Whole => format!("`{name}` was left whole, but could as well be {other}"),
        _ => format!("`{name}` could as well be {other}"),
    };
    Some(Diagnostic::warning(message).with_help(help))
}
