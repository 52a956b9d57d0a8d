//! The state that importers share while one asset loads: its files, its images, its pixel budget and its problems.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::document::{Document, Place, Record};
use super::find::file_name::stem_of;
use super::find::folders::Folders;
use super::find::suggest::with_nearest_file;
use super::image::{Image, format_of, is_aseprite};
use super::source::{Source, check_listable, folder_of, is_absent, normalize, unreadable};
use super::{LoadOptions, Outcome, limits};
use crate::base::error::{Diagnostic, Error, Result};
use crate::base::picture::Picture;

/// At most this many errors are listed, and as many warnings.
const MAX_PROBLEMS: usize = 50;
/// Enough of the start of a file to recognise every binary format.
const SIGNATURE_BYTES: usize = 32;

/// What to use if the image that a descriptor names is missing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fallback {
    /// The image with the descriptor's own stem. An exported descriptor often has its image's name from before a
    /// rename.
    OwnStem,
    /// Nothing. This is for one page of several, and for a name that the user typed.
    None,
}

pub(crate) struct Loader<'a> {
    pub(super) source: &'a dyn Source,
    pub(super) folders: Folders<'a>,
    /// The caller's options. A sidecar adds its colour key if they have none, since cutting its source needs the key.
    pub(super) options: LoadOptions,
    /// Called after each image of a folder is decoded, to show progress.
    pub(super) on_image: Option<&'a mut dyn FnMut()>,
    /// Every file that has been read so far.
    pub(super) files: BTreeSet<PathBuf>,
    /// The sheets or fonts that are being read, where each extends or holds the next.
    pub(super) open_sheets: Vec<PathBuf>,
    images: HashMap<PathBuf, Image>,
    reserved_pixels: u64,
    problems: Vec<Diagnostic>,
    error_count: usize,
    warning_count: usize,
}

/// Reads and parses one text file.
pub(crate) fn load_text(source: &dyn Source, path: &Path) -> Result<Document> {
    Ok(Loader::new(source).document(path)?)
}

/// Reads and decodes one image file.
pub(crate) fn load_picture(source: &dyn Source, path: &Path) -> Result<Picture> {
    let picture = Loader::new(source).image(path)?.pixels()?;
    Ok(Arc::unwrap_or_clone(picture))
}

impl<'a> Loader<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self {
            source,
            folders: Folders::new(source),
            options: LoadOptions::new(),
            on_image: None,
            files: BTreeSet::new(),
            open_sheets: Vec::new(),
            images: HashMap::new(),
            reserved_pixels: 0,
            problems: Vec::new(),
            error_count: 0,
            warning_count: 0,
        }
    }

    pub fn with_options(self, options: &LoadOptions) -> Self {
        Self { options: options.clone(), ..self }
    }

    /// A loader that shares this one's options and folder listings, but keeps its files and problems to itself.
    pub fn fork(&self) -> Self {
        Self { folders: self.folders.clone(), ..Self::new(self.source) }.with_options(&self.options)
    }

    /// Records an error or a warning, and lets loading go on. Returns false once the list is full.
    pub fn report(&mut self, problem: Diagnostic) -> bool {
        if self.problems.contains(&problem) {
            return true;
        }
        let count = if problem.is_error() { &mut self.error_count } else { &mut self.warning_count };
        *count += 1;
        let has_room = *count <= MAX_PROBLEMS;
        if has_room {
            self.problems.push(problem);
        }
        has_room
    }

    /// Records a warning at `place`. `warning` is not called once the list is full.
    pub fn warn(&mut self, place: &Place, warning: impl FnOnce() -> Diagnostic) {
        if self.warning_count < MAX_PROBLEMS {
            self.report(place.mark(warning().into_warning()));
        } else {
            self.warning_count += 1;
        }
    }

    /// Records a warning that holds for many items, at the first of them only.
    pub fn warn_once(&mut self, place: &Place, message: &str) {
        if !self.problems.iter().any(|problem| problem.message() == message) {
            self.warn(place, || Diagnostic::warning(message));
        }
    }

    /// Records an error in one item of many, so that the others are still checked. Fails once the list is full.
    pub fn recover<T>(&mut self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(problem) if self.error_count >= MAX_PROBLEMS => Err(problem),
            Err(problem) => {
                // An error that many items share is listed once, but counts each time.
                self.error_count += usize::from(self.problems.contains(&problem));
                self.report(problem);
                Ok(None)
            }
        }
    }

    /// Ends a load: the value with its warnings, or else all the problems.
    pub fn finish<T>(mut self, path: &Path, outcome: Outcome<T>) -> Result<(T, Vec<Diagnostic>)> {
        let outcome = outcome.map_err(|problem| self.report(problem));
        match (outcome, self.has_errors(), self.into_problems(path)) {
            (Ok(value), false, warnings) => Ok((value, warnings)),
            (.., problems) => Err(Error::from_all(problems)),
        }
    }

    pub fn has_errors(&self) -> bool {
        self.error_count > 0
    }

    pub fn into_problems(mut self, path: &Path) -> Vec<Diagnostic> {
        if self.error_count > MAX_PROBLEMS || self.warning_count > MAX_PROBLEMS {
            let message = format!("there are more problems than the {} listed", self.problems.len());
            self.problems.push(Diagnostic::warning(message).in_file(path));
        }
        self.problems
    }

    /// Reads a whole file. Images and Aseprite files have a higher size limit than text, whatever they are named.
    pub fn read(&mut self, path: &Path) -> Outcome<Vec<u8>> {
        self.files.insert(path.into());
        let (bytes, limit) = match self.source.read(path, limits::TEXT_BYTES) {
            Err(error) if error.kind() == ErrorKind::FileTooLarge && self.starts_as_binary(path) => {
                (self.source.read(path, limits::BINARY_BYTES), "2 GiB")
            }
            bytes => (bytes, limits::TEXT_IN_WORDS),
        };
        bytes.map_err(|error| {
            let problem = unreadable(path, &error, limit);
            if is_absent(&error) { with_nearest_file(&self.folders, problem, path) } else { problem }
        })
    }

    fn starts_as_binary(&self, path: &Path) -> bool {
        let start = match self.source.location(path) {
            Some(file) => File::open(file).and_then(|mut file| {
                let mut start = vec![0; SIGNATURE_BYTES];
                file.read_exact(&mut start).map(|()| start)
            }),
            None => self.source.read(path, limits::BINARY_BYTES),
        };
        // Only its name says that a file is a TGA, but a real one has zeros in its header, and text has none.
        let is_image = |start: &[u8]| match format_of(path, start) {
            Some(image::ImageFormat::Tga) => start.iter().take(SIGNATURE_BYTES).any(|&byte| byte == 0),
            format => format.is_some(),
        };
        start.is_ok_and(|start| is_image(&start) || is_aseprite(path, &start))
    }

    /// Reads a file of plain text that people write, such as strings or dialogue.
    pub fn prose(&mut self, path: &Path) -> Outcome<Document> {
        let bytes = self.read(path)?;
        if bytes.len() > limits::PROSE_BYTES {
            return Err(Diagnostic::error("the file is over the limit of 8 MiB for strings or dialogue").in_file(path));
        }
        Document::plain(path, bytes)
    }

    pub fn document(&mut self, path: &Path) -> Outcome<Document> {
        Document::parse(path, self.read(path)?)
    }

    /// Finds the file that a descriptor names at `place`. If that path leads nowhere, its last part is looked for
    /// beside the descriptor, with a warning.
    pub fn locate(&mut self, stated: &str, place: &Place) -> Outcome<PathBuf> {
        let folder = folder_of(place.path());
        let stated = stated.trim();
        let (path, cause) = match self.folders.follow(folder, stated) {
            Some((path, true)) => return Ok(path),
            Some((path, false)) => (path, "differs in letter case from the file"),
            None => {
                self.check_reachable(folder, stated)?;
                let file_name = stated.rsplit(['/', '\\']).next().unwrap_or(stated);
                let Some((path, _)) = self.folders.follow(folder, file_name) else {
                    let problem = place.error(format!("`{stated}` does not exist"));
                    return Err(with_nearest_file(&self.folders, problem, &folder.join(stated)));
                };
                (path, "does not exist")
            }
        };
        self.warn_of_substitute(stated, cause, &path, place);
        Ok(path)
    }

    /// Fails if `stated` leads into a folder that cannot be read, so that a file there is not reported as missing.
    fn check_reachable(&self, folder: &Path, stated: &str) -> Outcome<()> {
        let stated = PathBuf::from(stated.replace('\\', "/"));
        // An absolute path is most often one from the artist's own machine, so it is not checked.
        let parents = Vec::from_iter(stated.ancestors().skip(1).filter(|_| stated.is_relative()));
        parents.iter().rev().try_for_each(|parent| check_listable(self.source, &normalize(&folder.join(parent))))
    }

    fn warn_of_substitute(&mut self, stated: &str, cause: &str, used: &Path, place: &Place) {
        self.warn(place, || Diagnostic::warning(format!("`{stated}` {cause}, so `{}` was used", used.display())));
    }

    /// Opens the image that a descriptor names at `place`. If it names none, opens the one with the descriptor's stem.
    pub fn find_image(&mut self, stated: Option<&str>, place: &Place, fallback: Fallback) -> Outcome<Image> {
        let path = match stated.filter(|stated| !stated.trim().is_empty()) {
            None => self.folders.image_beside(place.path()).ok_or_else(|| {
                let wanted = format!("{}.png", stem_of(place.path()));
                let problem = place.error(format!("no image is named, and there is no `{wanted}` beside this file"));
                with_nearest_file(&self.folders, problem, &place.path().with_file_name(wanted))
            })?,
            Some(stated) => match self.locate(stated, place) {
                Ok(path) => path,
                Err(missing) => {
                    let own = self.folders.image_beside(place.path()).filter(|_| fallback == Fallback::OwnStem);
                    let path = own.ok_or_else(|| missing.about("the image is missing"))?;
                    self.warn_of_substitute(stated, "does not exist", &path, place);
                    path
                }
            },
        };
        self.image(&path)
    }

    /// Like [`find_image`](Self::find_image), for the name that `record` may have under `key`.
    pub fn image_under(&mut self, record: &Record<'_>, key: &str, fallback: Fallback) -> Outcome<Image> {
        let stated = record.get(key);
        let name = stated.map(|node| node.text()).transpose()?;
        self.find_image(name.as_deref(), &stated.unwrap_or(record.node()).place(), fallback)
    }

    /// Opens the image at exactly this path. A second call for the path returns the same image.
    pub fn image(&mut self, path: &Path) -> Outcome<Image> {
        match self.images.get(path) {
            Some(image) => Ok(image.clone()),
            None => self.read(path).and_then(|bytes| self.image_from(path, bytes)),
        }
    }

    /// Like [`image`](Self::image), for a file that has been read already.
    pub fn image_from(&mut self, path: &Path, bytes: Vec<u8>) -> Outcome<Image> {
        if let Some(image) = self.images.get(path) {
            return Ok(image.clone());
        }
        let key = self.source.pictures().key(&normalize(path), &bytes);
        let image = Image::open(path, bytes)?;
        image.share_as(key);
        self.reserve(image.size(), 1).map_err(|error| error.in_file(path))?;
        self.images.insert(path.into(), image.clone());
        Ok(image)
    }

    /// Decodes the images, and records an error for each damaged one.
    pub fn decode_all<'i>(&mut self, images: impl Iterator<Item = &'i Image>) -> Outcome<()> {
        // The error for too many pixels has been recorded already.
        if self.reserved_pixels > limits::PIXELS {
            return Ok(());
        }
        for image in images {
            self.recover(image.pixels())?;
            if let Some(on_image) = &mut self.on_image {
                on_image();
            }
        }
        Ok(())
    }

    /// Counts `count` pictures of `size` toward the limit on pixels. Call it before allocating them.
    pub fn reserve(&mut self, size: UVec2, count: u64) -> Outcome<()> {
        let pixels = (u64::from(size.x) * u64::from(size.y)).saturating_mul(count);
        self.reserved_pixels = self.reserved_pixels.saturating_add(pixels);
        limits::check_pixels(self.reserved_pixels)
    }
}
