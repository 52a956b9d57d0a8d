//! One sheet, level or sound that has been asked for, in its latest good version.

use std::path::PathBuf;

use super::files::Files;
use super::record::{Reads, Recorder};
use crate::base::error::{Diagnostic, Error, Result};
use crate::import::{self, LoadOptions, Source, Wanted};
use crate::model::level::Level;
use crate::model::sprite::{Lineage, SpriteSheet};

/// All that it takes to load something again.
pub(super) trait Request {
    type Asset: Clone;

    fn load(&self, source: &dyn Source) -> Result<Self::Asset>;
    fn warnings(asset: &Self::Asset) -> &[Diagnostic];
}

#[derive(Debug)]
pub(super) struct SheetRequest {
    pub wanted: Wanted,
    pub options: LoadOptions,
    pub lineage: Lineage,
}

impl Request for SheetRequest {
    type Asset = SpriteSheet;

    fn load(&self, source: &dyn Source) -> Result<SpriteSheet> {
        import::load(source, &self.wanted, &self.options, self.lineage)
    }

    fn warnings(sheet: &SpriteSheet) -> &[Diagnostic] {
        sheet.warnings()
    }
}

#[derive(Debug)]
pub(super) struct LevelRequest {
    pub path: PathBuf,
    pub name: Option<String>,
    pub lineage: Lineage,
}

impl Request for LevelRequest {
    type Asset = Level;

    fn load(&self, source: &dyn Source) -> Result<Level> {
        import::load_level(source, &self.path, self.name.as_deref()).map(|parts| Level::new(parts, self.lineage))
    }

    fn warnings(level: &Level) -> &[Diagnostic] {
        level.warnings()
    }
}

#[derive(Debug)]
pub(super) struct Loaded<R: Request> {
    pub request: R,
    /// The last version that loaded, and what it was made from.
    good: Option<(R::Asset, Reads)>,
    /// Why the last try failed, and what it read.
    failure: Option<(Error, Reads)>,
    /// How often a new version has replaced an old one.
    pub swaps: u64,
}

impl<R: Request> Loaded<R> {
    pub fn new(request: R) -> Self {
        Self { request, good: None, failure: None, swaps: 0 }
    }

    pub fn asset(&self) -> Option<&R::Asset> {
        self.good.as_ref().map(|(asset, _)| asset)
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        self.asset().map_or(&[], R::warnings)
    }

    /// Why the version in use is out of date.
    pub fn failed_reload(&self) -> Option<&Error> {
        self.good.as_ref().and(self.failure.as_ref()).map(|(error, _)| error)
    }

    /// Why there is no version at all.
    pub fn failed_load(&self) -> Option<&Error> {
        self.failure.as_ref().filter(|_| self.good.is_none()).map(|(error, _)| error)
    }

    pub fn forget_failed_load(&mut self) {
        self.failure.take_if(|_| self.good.is_none());
    }

    pub fn reads(&self) -> impl Iterator<Item = &Reads> {
        self.good.iter().map(|(_, reads)| reads).chain(self.failure.iter().map(|(_, reads)| reads))
    }

    /// Loads it unless it has been. Each try adds to `revision`.
    pub fn get(&mut self, files: &Files, revision: &mut u64) -> Result<R::Asset> {
        self.asset().cloned().map_or_else(|| self.load(files, revision), Ok)
    }

    /// Loads it again if its files have changed.
    pub fn refresh(&mut self, files: &Files, revision: &mut u64) {
        if self.good.as_ref().is_some_and(|(_, reads)| self.failure.is_some() || !reads.are_current(files)) {
            // The error is kept in `failure`.
            let _ = self.load(files, revision);
        }
    }

    fn load(&mut self, files: &Files, revision: &mut u64) -> Result<R::Asset> {
        *revision += 1;
        let recorder = Recorder { files, reads: Default::default() };
        let outcome = self.request.load(&recorder);
        let reads = recorder.reads.into_inner();
        self.failure = outcome.as_ref().err().map(|error| (error.clone(), reads.clone()));
        let asset = match (outcome?, self.good.take()) {
            // A new neighbour, or a save that changed nothing, is no reason to swap.
            (_, Some((old, before))) if before.files == reads.files => old,
            (new, old) => {
                self.swaps += u64::from(old.is_some());
                new
            }
        };
        self.good = Some((asset.clone(), reads));
        Ok(asset)
    }
}
