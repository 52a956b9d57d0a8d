//! What importers share while one sheet loads: its files, its images, its limits and its problems.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::UVec2;

use super::color_key::KeyChoice;
use super::document::{Document, Place};
use super::image::{Image, format_of};
use super::locate::Listing;
use super::source::{Source, is_absent, normalize, unreadable};
use super::{Draft, LoadOptions, Outcome, aseprite, detect, limits};
use crate::base::error::Diagnostic;

/// More errors than this, or more warnings, help nobody.
const REPORTED: usize = 50;
/// Enough of the start of a file to tell every binary format.
const SIGNATURE_BYTES: usize = 32;

pub(crate) struct Loader<'a> {
    pub options: &'a LoadOptions,
    /// What the sidecar that is being read says of the colour key, which cutting its source must know.
    pub(super) source_key: KeyChoice,
    /// Called as each image of a folder has been decoded.
    pub(super) on_image: Option<&'a mut dyn FnMut()>,
    pub(super) source: &'a dyn Source,
    pub(super) listings: HashMap<PathBuf, Option<Rc<Listing>>>,
    /// Those read so far.
    pub(super) files: BTreeSet<PathBuf>,
    images: HashMap<PathBuf, Image>,
    reserved_pixels: u64,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    problems: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl<'a> Loader<'a> {
    pub fn new(source: &'a dyn Source, options: &'a LoadOptions) -> Self {
        let (source_key, listings, files, images, open, problems) = Default::default();
        Self {
            options,
            source_key,
            on_image: None,
            source,
            listings,
            files,
            images,
            reserved_pixels: 0,
            open,
            problems,
            errors: 0,
            warnings: 0,
        }
    }

    /// Notes an error or a warning and goes on. Gives false once there are too many to note more.
    pub fn report(&mut self, problem: Diagnostic) -> bool {
        if self.problems.contains(&problem) {
            return true;
        }
        let count = if problem.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        let has_room = *count <= REPORTED;
        if has_room {
            self.problems.push(problem);
        }
        has_room
    }

    /// Notes a guess. The message is only made while there is room for it.
    pub fn warn(&mut self, place: &Place, warning: impl FnOnce() -> Diagnostic) {
        if self.warnings < REPORTED {
            self.report(place.mark(warning().into_warning()));
        } else {
            self.warnings += 1;
        }
    }

    /// Notes a guess that holds for many items, at the first of them.
    pub fn warn_once(&mut self, place: &Place, message: &str) {
        if !self.problems.iter().any(|problem| problem.message() == message) {
            self.warn(place, || Diagnostic::warning(message));
        }
    }

    /// Notes an error in one item of many, so that the others are still checked. Fails once there are too many.
    pub fn recover<T>(&mut self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(problem) if self.errors >= REPORTED => Err(problem),
            Err(problem) => {
                // An error that many items share is listed once, but counts each time.
                self.errors += usize::from(self.problems.contains(&problem));
                self.report(problem);
                Ok(None)
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn into_problems(mut self, path: &Path) -> Vec<Diagnostic> {
        if self.errors > REPORTED || self.warnings > REPORTED {
            let message = format!("there are more problems than the {} listed", self.problems.len());
            self.problems.push(Diagnostic::warning(message).in_file(path));
        }
        self.problems
    }

    /// The option wins over a sidecar.
    pub(super) fn key_choice(&self) -> KeyChoice {
        self.options.color_key.clone().map_or_else(|| self.source_key.clone(), KeyChoice::Stated)
    }

    /// Images and Aseprite files may be larger than text, whatever they are named.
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
            if is_absent(&error) { self.missing(problem, path) } else { problem }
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
        // TGA goes by its name, but its header has zeros.
        let is_image = |start: &[u8]| match format_of(path, start) {
            Some(image::ImageFormat::Tga) => start.iter().take(SIGNATURE_BYTES).any(|&byte| byte == 0),
            format => format.is_some(),
        };
        start.is_ok_and(|start| is_image(&start) || aseprite::matches(path, &start))
    }

    pub fn parse(&mut self, path: &Path, bytes: Vec<u8>) -> Outcome<Document> {
        Document::parse(path, bytes, &mut |guess| _ = self.report(guess))
    }

    pub fn document(&mut self, path: &Path) -> Outcome<Document> {
        let bytes = self.read(path)?;
        self.parse(path, bytes)
    }

    /// The image at a path that is known to be right. Asking twice gives the same one.
    pub fn image(&mut self, path: &Path) -> Outcome<Image> {
        match self.images.get(path) {
            Some(image) => Ok(image.clone()),
            None => self.read(path).and_then(|bytes| self.image_from(path, bytes)),
        }
    }

    /// The same, for a file that has been read already.
    pub fn image_from(&mut self, path: &Path, bytes: Vec<u8>) -> Outcome<Image> {
        if let Some(image) = self.images.get(path) {
            return Ok(image.clone());
        }
        let image = Image::open(path, bytes)?;
        self.reserve(image.size(), 1).map_err(|error| error.in_file(path))?;
        self.images.insert(path.into(), image.clone());
        Ok(image)
    }

    /// Decodes each image, so that every damaged one is noted. Past the limit, which has been noted, it decodes none.
    pub fn decode_all<'i>(&mut self, images: impl Iterator<Item = &'i Image>) -> Outcome<()> {
        if self.reserved_pixels > limits::PIXELS {
            return Ok(());
        }
        for image in images {
            self.recover(image.pixels())?;
            self.on_image.iter_mut().for_each(|on_image| on_image());
        }
        Ok(())
    }

    /// Counts `count` pictures of `size` toward the sheet's limit. Call it before making them.
    pub fn reserve(&mut self, size: UVec2, count: u64) -> Outcome<()> {
        let pixels = (u64::from(size.x) * u64::from(size.y)).saturating_mul(count);
        self.reserved_pixels = self.reserved_pixels.saturating_add(pixels);
        limits::check_pixels(self.reserved_pixels)
    }

    /// Reads a file or folder of any format, which `named_at` asked for.
    pub fn draft(&mut self, path: &Path, named_at: &Place) -> Outcome<Draft> {
        let plain = normalize(path);
        if let Some(first) = self.open.iter().position(|open| *open == plain) {
            let ring: Vec<_> = self.open[first..].iter().chain([&plain]).map(|p| p.display().to_string()).collect();
            return Err(named_at.error(format!("these files name each other in a cycle: {}", ring.join(" → "))));
        }
        if self.open.len() == limits::DEPTH {
            return Err(named_at.error("files name other files over the limit of 128 deep"));
        }
        self.open.push(plain);
        let draft = detect::read(self, path);
        self.open.pop();
        draft
    }
}
