//! Many sheets and loose frames as one atlas.

use std::path::{Path, PathBuf};

use super::atlas::Atlas;
use super::merge::merge;
use crate::assets::Assets;
use crate::base::error::{Diagnostic, Error, Result};
use crate::import::{Input, LoadOptions, gather_inputs, limits};
use crate::model::sprite::SpriteSheet;

/// How [`SpriteSheet::pack`] reads its inputs and lays out its pages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackOptions {
    padding: u32,
    max_size: u32,
    loading: LoadOptions,
    ignored: Vec<PathBuf>,
}

impl Default for PackOptions {
    fn default() -> Self {
        Self { padding: 1, max_size: 4096, loading: LoadOptions::new(), ignored: Vec::new() }
    }
}

impl PackOptions {
    /// One pixel of padding, on pages of at most 4,096 pixels a side.
    pub fn new() -> Self {
        Self::default()
    }

    /// The clear pixels between two frames.
    #[must_use]
    pub fn with_padding(self, pixels: u32) -> Self {
        Self { padding: pixels.min(limits::SIDE), ..self }
    }

    /// The longest side of a page, up to 16,384 pixels. What does not fit goes on further pages.
    #[must_use]
    pub fn with_max_size(self, pixels: u32) -> Self {
        Self { max_size: pixels.min(limits::SIDE), ..self }
    }

    /// How bare images are read. With a grid, numbered ones are cut too.
    #[must_use]
    pub fn with_loading(self, loading: LoadOptions) -> Self {
        Self { loading, ..self }
    }

    /// Files that are passed over in the folders that are packed.
    #[must_use]
    pub fn with_ignored(self, ignored: Vec<PathBuf>) -> Self {
        Self { ignored, ..self }
    }
}

impl SpriteSheet {
    /// Makes one sheet, to [`save`](Self::save), of all those in `paths`: trimmed, with equal pictures stored once.
    ///
    /// Each is read as [`load`](Self::load) reads it, but numbered images such as `run_1.png` and `run_2.png` are a
    /// frame each, named by their stems.
    ///
    /// Where inputs share a name, each gets its input's stem in front, as in `hero/idle`, and a warning says so.
    /// `progress` is told how many steps are done, and of how many.
    ///
    /// ```
    /// use kineo::tools::PackOptions;
    /// use kineo::SpriteSheet;
    ///
    /// let atlas = SpriteSheet::pack(&["sprites/hero.json", "sprites/slime.xml"], &PackOptions::new(), |_, _| {})?;
    /// assert!(atlas.animation("slime/idle").is_ok() && atlas.animation("attack").is_ok());
    /// # kineo::Result::Ok(())
    /// ```
    #[doc(hidden)]
    pub fn pack(
        paths: &[impl AsRef<Path>],
        options: &PackOptions,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self> {
        let assets = Assets::ignoring(&options.ignored);
        let inputs = gather_inputs(assets.source(), paths.iter().map(AsRef::as_ref), &options.loading);
        if inputs.is_empty() {
            let problem = Diagnostic::error("there are no sheets or images to pack");
            return Err(paths.iter().take(1).fold(problem, |problem, path| problem.in_file(path.as_ref())).into());
        }
        // A step for each file, and one for drawing the pages.
        let (mut done, total) = (0, inputs.iter().map(Input::file_count).sum::<usize>() + 1);
        let mut step = || {
            done += 1;
            progress(done, total);
        };
        let (mut atlas, mut sheets, mut problems) = (Atlas::new(options.max_size), Vec::new(), Vec::new());
        for input in &inputs {
            match input.load(assets.source(), &options.loading, &mut step) {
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
        let packed = merge(&sheets, atlas.finish(options.padding)?);
        let steps = packed.animations().iter().map(|sprite| sprite.clip().written().len()).sum();
        limits::check_entries("frames of all animations together", steps)?;
        step();
        Ok(packed)
    }

    /// The same sheet on as few new pages as the limits allow.
    pub(super) fn repacked(&self) -> Result<Self> {
        let mut atlas = Atlas::new(limits::SIDE);
        atlas.add(self.frames()).map_err(|problem| problem.in_file(self.path()))?;
        Ok(merge(&[("", self.clone())], atlas.finish(PackOptions::new().padding)?))
    }
}
