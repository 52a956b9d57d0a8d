//! Gathers and loads the inputs of `kineo pack`: sheets, and numbered image files that are each one whole frame.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::draft::{Draft, FrameDraft};
use super::load::finish;
use super::{bare, detect, infer};
use crate::base::error::Result;
use crate::import::document::Place;
use crate::import::find::discover::sheets_except;
use crate::import::find::file_name::{Kind, fold, kind_of, name_of, stem_of};
use crate::import::find::numbering::{number_all, split_delay};
use crate::import::source::{Source, folder_of, identity};
use crate::import::{LoadOptions, Loader, Outcome};
use crate::model::sprite::{Lineage, SpriteSheet};

/// Files that load together as one sheet.
pub(crate) enum Input {
    /// A file or a folder, and how many images the folder has.
    Sheet { path: PathBuf, images: usize },
    /// Images of one folder, in the order given.
    Frames { folder: PathBuf, files: Vec<PathBuf> },
}

/// The inputs at those paths, in the order given.
pub(crate) fn gather_inputs<'p>(
    source: &dyn Source,
    paths: impl Iterator<Item = &'p Path>,
    options: &LoadOptions,
) -> Vec<Input> {
    let files = sheets_except(source, &Vec::from_iter(paths), Default::default());
    let in_sequences = in_sequences(&files);
    let mut inputs = Vec::new();
    let mut input_of = HashMap::new();
    let shared = Loader::new(source).with_options(options);
    for file in files {
        let loader = &mut shared.fork();
        if !in_sequences.contains(&file) || options.grid.is_some() || !bare::is_one_frame(loader, &file) {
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

/// The images that form a numbered sequence with another image in their folder.
fn in_sequences(files: &[PathBuf]) -> HashSet<PathBuf> {
    let mut folders = HashMap::<_, Vec<_>>::new();
    let mut runs = HashMap::<_, Vec<_>>::new();
    for file in files.iter().filter(|file| kind_of(file) == Some(Kind::Image)) {
        folders.entry(folder_of(file)).or_default().push(file);
    }
    for (folder, images) in folders {
        let numbered = number_all(images.iter().map(|image| stem_of(image)));
        for (image, (run, _)) in images.iter().zip(numbered).filter_map(|(&image, run)| Some((image, run?))) {
            runs.entry((folder, fold(&run))).or_default().push(image);
        }
    }
    runs.into_values().filter(|run| run.len() > 1).flatten().cloned().collect()
}

impl Input {
    /// The prefix that tells its frames and animations from those of other inputs.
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
        let mut loader = Loader::new(source).with_options(options);
        loader.on_image = Some(&mut count_down);
        let (draft, path) = match self {
            Self::Sheet { path, .. } => (detect::read(&mut loader, path, &Place::file(path)), path),
            Self::Frames { folder, files } => (read_frames(&mut loader, folder, files), folder),
        };
        let sheet = finish(loader, draft, path, Lineage::new());
        for _ in 0..left {
            on_file();
        }
        sheet
    }
}

fn read_frames(loader: &mut Loader<'_>, folder: &Path, files: &[PathBuf]) -> Outcome<Draft> {
    let mut draft = Draft::new("frames");
    for file in files {
        let image = loader.image(file);
        if let Some(image) = loader.recover(image)? {
            let mut frame = FrameDraft::whole(stem_of(file), &image, Place::file(file));
            frame.details.duration = split_delay(stem_of(file)).1;
            draft.add_frame(frame)?;
        }
    }
    loader.decode_all(draft.frames.iter().map(|frame| &frame.image))?;
    infer::add_animations(&mut draft, &Place::file(folder))?;
    Ok(draft)
}
