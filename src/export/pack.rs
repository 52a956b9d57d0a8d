//! Packs many sheets and loose frames into one atlas.

use std::path::{Path, PathBuf};

use super::atlas::Atlas;
use super::bake::baked;
use super::merge::merge;
use crate::assets::assets_ignoring;
use crate::base::error::{Diagnostic, Error, Result};
use crate::import::{Input, LoadOptions, Source, gather_inputs, limits};
use crate::model::sprite::SpriteSheet;

/// How [`pack`] reads its inputs and lays out its pages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackOptions {
    /// The clear pixels between two frames. The default is 1.
    pub padding: u32,
    /// The longest side of a page, up to 16,384 pixels. What does not fit goes on further pages. The default is 4,096.
    pub max_size: u32,
    /// How bare images are read. With a grid, numbered images are cut too.
    pub loading: LoadOptions,
    /// Files to skip in the folders that are packed.
    pub ignored: Vec<PathBuf>,
}

impl Default for PackOptions {
    fn default() -> Self {
        Self { padding: 1, max_size: 4096, loading: LoadOptions::new(), ignored: Vec::new() }
    }
}

/// Makes one sheet of all the sheets in `paths`, with its frames trimmed and equal pictures stored once.
///
/// Each is read as [`SpriteSheet::load`] reads it, except that numbered images such as `run_1.png` and `run_2.png` are
/// one frame each, named by their stems.
///
/// Where inputs share a name, each gets its input's stem in front, as in `hero/idle`, and a warning says so.
/// `progress` is called with the number of steps that are done, and the total.
///
/// ```
/// use kineo::tools::{PackOptions, pack};
///
/// let atlas = pack(&["sprites/hero.json", "sprites/slime.xml"], &PackOptions::default(), |_, _| {})?;
/// assert!(atlas.animation("slime/idle").is_ok() && atlas.animation("attack").is_ok());
/// # kineo::Result::Ok(())
/// ```
pub fn pack(
    paths: &[impl AsRef<Path>],
    options: &PackOptions,
    progress: impl FnMut(usize, usize),
) -> Result<SpriteSheet> {
    // The loads of one context share the listings of their folders.
    assets_ignoring(&options.ignored).without_storing(|context| pack_from(context.source, paths, options, progress))
}

fn pack_from(
    source: &dyn Source,
    paths: &[impl AsRef<Path>],
    options: &PackOptions,
    mut progress: impl FnMut(usize, usize),
) -> Result<SpriteSheet> {
    let inputs = gather_inputs(source, paths.iter().map(AsRef::as_ref), &options.loading);
    if inputs.is_empty() {
        let mut problem = Diagnostic::error("there are no sheets or images to pack");
        if let Some(path) = paths.first() {
            problem = problem.in_file(path.as_ref());
        }
        return Err(problem.into());
    }
    // A step for each file, and one for drawing the pages.
    let total = inputs.iter().map(Input::file_count).sum::<usize>() + 1;
    let mut done = 0;
    let mut step = || {
        done += 1;
        progress(done, total);
    };
    let mut atlas = Atlas::new(options.max_size.min(limits::SIDE));
    let mut sheets = Vec::new();
    let mut problems = Vec::new();
    for input in &inputs {
        match input.load(source, &options.loading, &mut step).and_then(|sheet| baked(&sheet)) {
            Ok(sheet) if problems.is_empty() => {
                problems.extend(atlas.add(sheet.frames()).err().map(|problem| problem.in_file(sheet.path())));
                sheets.push((input.stem(), sheet));
            }
            Ok(_) => {}
            Err(failure) => problems.extend_from_slice(failure.diagnostics()),
        }
    }
    if !problems.is_empty() {
        return Err(Error::from_all(problems));
    }
    let packed = merge(&sheets, atlas.finish(options.padding.min(limits::SIDE))?);
    let steps = packed.animations().iter().map(|sprite| sprite.clip().written().len()).sum();
    limits::check_entries("frames of all animations together", steps)?;
    step();
    Ok(packed)
}

/// The same sheet on as few new pages as the limits allow.
pub(super) fn repacked(sheet: &SpriteSheet) -> Result<SpriteSheet> {
    let mut atlas = Atlas::new(limits::SIDE);
    atlas.add(sheet.frames()).map_err(|problem| problem.in_file(sheet.path()))?;
    Ok(merge(&[("", sheet.clone())], atlas.finish(PackOptions::default().padding)?))
}
