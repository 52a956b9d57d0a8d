//! The inputs of an atlas: sheets, and numbered image files that are each one whole frame.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::discover::{find_sheets, identity};
use super::document::Place;
use super::file_name::{Kind, fold, kind_of, name_of, stem_of};
use super::source::{Source, folder_of};
use super::{Draft, FrameDraft, LoadOptions, Loader, Outcome, bare, finish, infer};
use crate::error::Result;
use crate::sprite::{Lineage, SpriteSheet};

/// What loads as one sheet.
pub(crate) enum Input {
    /// A file or a folder, and how many images the folder has.
    Sheet { path: PathBuf, images: usize },
    /// Images of one folder, in the order given.
    Frames { folder: PathBuf, files: Vec<PathBuf> },
}

/// The inputs that files and folders stand for, in their order.
pub(crate) fn gather_inputs<'p>(
    source: &dyn Source,
    paths: impl Iterator<Item = &'p Path>,
    options: &LoadOptions,
) -> Vec<Input> {
    let files = find_sheets(source, paths);
    let run_of = |file: &Path| Some((folder_of(file).to_owned(), fold(infer::split_number(stem_of(file))?.0)));
    let mut lengths = HashMap::new();
    files.iter().filter_map(|file| run_of(file)).for_each(|run| *lengths.entry(run).or_insert(0) += 1);

    let (mut inputs, mut input_of) = (Vec::new(), HashMap::new());
    for file in files {
        let loader = &mut Loader::new(source, options);
        let is_in_run = kind_of(&file) == Some(Kind::Image) && run_of(&file).is_some_and(|run| lengths[&run] > 1);
        if !is_in_run || options.grid.is_some() || !bare::is_one_frame(loader, &file) {
            inputs.push(Input::Sheet { images: bare::count_images(loader, &file), path: file });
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

impl Input {
    /// What tells its names from those of other inputs.
    pub fn stem(&self) -> &str {
        match self {
            Self::Sheet { path, .. } => stem_of(path),
            Self::Frames { folder, .. } => name_of(folder),
        }
    }

    /// How many files it is known to have.
    pub fn file_count(&self) -> usize {
        match self {
            Self::Sheet { images, .. } => (*images).max(1),
            Self::Frames { files, .. } => files.len(),
        }
    }

    /// Calls `on_file` for each of the [`file_count`](Self::file_count) files, as it is done.
    pub fn load(&self, source: &dyn Source, options: &LoadOptions, on_file: &mut dyn FnMut()) -> Result<SpriteSheet> {
        let mut left = self.file_count();
        let mut count_down = || {
            if let Some(fewer) = left.checked_sub(1) {
                left = fewer;
                on_file();
            }
        };
        let mut loader = Loader::new(source, options);
        loader.on_image = Some(&mut count_down);
        let (draft, path) = match self {
            Self::Sheet { path, .. } => (loader.draft(path, &Place::file(path)), path),
            Self::Frames { folder, files } => (read_frames(&mut loader, folder, files), folder),
        };
        let sheet = finish(loader, draft, path, Lineage::new());
        (0..left).for_each(|_| on_file());
        sheet
    }
}

fn read_frames(loader: &mut Loader<'_>, folder: &Path, files: &[PathBuf]) -> Outcome<Draft> {
    let mut draft = Draft::new("frames");
    for file in files {
        let image = loader.image(file);
        if let Some(image) = loader.recover(image)? {
            draft.add_frame(FrameDraft::whole(stem_of(file), &image, Place::file(file)))?;
        }
    }
    loader.decode_all(draft.frames.iter().map(|frame| &frame.image))?;
    infer::add_animations(&mut draft, &Place::file(folder))?;
    Ok(draft)
}
