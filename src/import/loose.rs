//! The inputs of an atlas: sheets, and loose image files that are each one whole frame.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::discover::{contents, find_sheets, identity};
use super::document::Place;
use super::file_name::{Kind, kind_of, name_of, stem_of};
use super::source::{Source, folder_of};
use super::{Draft, FrameDraft, LoadOptions, Loader, Outcome, Wanted, build, infer, limits};
use crate::error::{Error, Result};
use crate::sprite::{Lineage, SheetParts, SpriteSheet};

/// What loads as one sheet.
pub(crate) enum Input {
    Sheet(PathBuf),
    /// Images of one folder, in the order given.
    Frames {
        folder: PathBuf,
        files: Vec<PathBuf>,
    },
}

/// The inputs that files and folders stand for, in their order.
pub(crate) fn gather_inputs<'p>(
    source: &dyn Source,
    paths: impl Iterator<Item = &'p Path>,
    options: &LoadOptions,
) -> Vec<Input> {
    let is_image = |path: &PathBuf| kind_of(path) == Some(Kind::Image);
    let files = find_sheets(source, paths).into_iter().flat_map(|path| match source.list(&path) {
        Some(_) => contents(source, &path).0.into_iter().filter(is_image).collect(),
        None => vec![path],
    });
    let (mut inputs, mut input_of) = (Vec::new(), HashMap::new());
    for file in files {
        if !is_image(&file) || options.grid.is_some() || is_named_as_strip(stem_of(&file)) || is_animated(source, &file)
        {
            inputs.push(Input::Sheet(file));
            continue;
        }
        let folder = identity(source, folder_of(&file));
        let index = *input_of.entry(folder.clone()).or_insert(inputs.len());
        match inputs.get_mut(index) {
            Some(Input::Frames { files, .. }) => files.push(file),
            _ => inputs.push(Input::Frames { folder, files: vec![file] }),
        }
    }
    inputs
}

/// `run_strip8`, or a cell's size at the end, as in `Run (32x32)`.
fn is_named_as_strip(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    let is_digit = |c: char| c.is_ascii_digit();
    let stem = stem.trim_end_matches([')', ']']);
    let head = stem.trim_end_matches(is_digit);
    let is_size = head.strip_suffix(['x', '×']).is_some_and(|head| head.ends_with(is_digit));
    head.len() < stem.len() && (is_size || head.ends_with("strip"))
}

/// Whether it is a GIF with a second frame.
fn is_animated(source: &dyn Source, file: &Path) -> bool {
    let has_second_frame = || {
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        let mut decoder = options.read_info(Cursor::new(source.read(file, limits::BINARY_BYTES).ok()?)).ok()?;
        decoder.read_next_frame().ok()??;
        Some(decoder.read_next_frame().ok()?.is_some())
    };
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) && has_second_frame() == Some(true)
}

impl Input {
    /// What tells its names from those of other inputs.
    pub fn stem(&self) -> &str {
        match self {
            Self::Sheet(path) => stem_of(path),
            Self::Frames { folder, .. } => name_of(folder),
        }
    }

    /// How many files it is known to have.
    pub fn file_count(&self) -> usize {
        match self {
            Self::Sheet(_) => 1,
            Self::Frames { files, .. } => files.len(),
        }
    }

    /// Calls `on_file` for each of the [`file_count`](Self::file_count) files, as it is done.
    pub fn load(&self, source: &dyn Source, options: &LoadOptions, on_file: &mut dyn FnMut()) -> Result<SpriteSheet> {
        let (folder, files) = match self {
            Self::Sheet(path) => {
                return super::load(source, &Wanted::Path(path.clone()), options, Lineage::new())
                    .inspect(|_| on_file());
            }
            Self::Frames { folder, files } => (folder, files),
        };
        let mut loader = Loader::new(source, options);
        let parts = read_frames(&mut loader, folder, files, on_file);
        let parts = parts.map_err(|problem| loader.report(problem)).ok().flatten();
        let problems = loader.into_problems(folder);
        match parts {
            Some(parts) => Ok(SpriteSheet::new(SheetParts { warnings: problems, ..parts }, Lineage::new())),
            None => Err(Error::from_all(problems)),
        }
    }
}

fn read_frames(
    loader: &mut Loader<'_>,
    folder: &Path,
    files: &[PathBuf],
    on_file: &mut dyn FnMut(),
) -> Outcome<Option<SheetParts>> {
    let mut draft = Draft::new("frames");
    draft.color_key = loader.options.color_key;
    for file in files {
        let image = loader.image(file);
        if let Some(image) = loader.recover(image)? {
            draft.add_frame(FrameDraft::whole(stem_of(file), &image, Place::file(file)))?;
        }
    }
    // Only now is it known that all of them together are within the limits.
    for frame in &draft.frames {
        loader.recover(frame.image.pixels())?;
        on_file();
    }
    infer::add_animations(&mut draft, &Place::file(folder))?;
    build::build(loader, draft, folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_count_or_a_cell_size_at_the_end_names_a_strip() {
        for stem in ["run_strip8", "Run (32x32)", "hero_16X24"] {
            assert!(is_named_as_strip(stem), "{stem}");
        }
        for stem in ["run_8", "box2", "airstrip", "hero_32x32_01"] {
            assert!(!is_named_as_strip(stem), "{stem}");
        }
    }
}
