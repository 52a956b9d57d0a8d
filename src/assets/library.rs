//! The sheets and settings that have been asked for, each in its latest good version.

use std::path::Path;

use super::files::Files;
use super::record::{Reads, Recorder};
use super::settings::{Settings, SettingsFile};
use crate::error::{Error, Result};
use crate::import::{self, LoadOptions, Tunable, Wanted};
use crate::sprite::{Lineage, SpriteSheet};

#[derive(Debug, Default)]
pub(super) struct Library {
    pub entries: Vec<Loaded>,
    pub settings: Vec<SettingsFile>,
    /// Grows whenever a load is tried.
    pub revision: u64,
}

#[derive(Debug)]
pub(super) struct Loaded {
    wanted: Wanted,
    options: LoadOptions,
    lineage: Lineage,
    /// The last version that loaded, and what it was made from.
    good: Option<(SpriteSheet, Reads)>,
    /// Why the last try failed, and what it read.
    failure: Option<(Error, Reads)>,
    is_reloaded: bool,
}

impl Loaded {
    pub fn sheet(&self) -> Option<&SpriteSheet> {
        self.good.as_ref().map(|(sheet, _)| sheet)
    }

    /// Why the sheet in use is out of date.
    pub fn failed_reload(&self) -> Option<&Error> {
        self.good.as_ref().and(self.failure.as_ref()).map(|(error, _)| error)
    }

    #[cfg(feature = "window")]
    pub fn reads(&self) -> impl Iterator<Item = &Reads> {
        self.good.iter().map(|(_, reads)| reads).chain(self.failure.iter().map(|(_, reads)| reads))
    }

    fn load(&mut self, files: &Files) -> Result<SpriteSheet> {
        let recorder = Recorder { files, reads: Default::default() };
        let outcome = import::load(&recorder, &self.wanted, &self.options, self.lineage);
        let reads = recorder.reads.into_inner();
        self.failure = outcome.as_ref().err().map(|error| (error.clone(), reads.clone()));
        let sheet = match (outcome?, self.good.take()) {
            // A new neighbour, or a save that changed nothing, is no reason to swap.
            (_, Some((old, before))) if before.files == reads.files => old,
            (new, old) => {
                self.is_reloaded = old.is_some();
                new
            }
        };
        self.good = Some((sheet.clone(), reads));
        Ok(sheet)
    }
}

impl Library {
    pub fn get(&mut self, files: &Files, wanted: Wanted, options: &LoadOptions) -> Result<SpriteSheet> {
        let known = self.entries.iter().position(|entry| entry.wanted == wanted && entry.options == *options);
        let index = known.unwrap_or_else(|| {
            let (options, lineage) = (options.clone(), Lineage::new());
            self.entries.push(Loaded { wanted, options, lineage, good: None, failure: None, is_reloaded: false });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[index];
        entry.sheet().cloned().map(Ok).unwrap_or_else(|| {
            self.revision += 1;
            entry.load(files)
        })
    }

    pub fn settings<T: Tunable>(&mut self, files: &Files, path: &Path) -> Result<Settings<T>> {
        loop {
            let Some((settings, file)) = self.settings.iter_mut().find_map(|file| Some((file.handle(path)?, file)))
            else {
                self.settings.push(SettingsFile::new::<T>(path));
                continue;
            };
            if !file.has_loaded {
                self.revision += 1;
                file.load(files);
                file.outcome.clone()?;
            }
            return Ok(settings);
        }
    }

    /// Loads again whatever has changed. Gives the latest version of each sheet that has had more than one.
    pub fn refresh(&mut self, files: &Files) -> Vec<SpriteSheet> {
        for file in self.settings.iter_mut().filter(|file| file.has_loaded && !file.reads.are_current(files)) {
            self.revision += 1;
            file.load(files);
        }
        for entry in &mut self.entries {
            if entry.good.as_ref().is_some_and(|(_, reads)| entry.failure.is_some() || !reads.are_current(files)) {
                self.revision += 1;
                // The entry keeps the error.
                let _ = entry.load(files);
            }
        }
        self.entries.iter().filter(|entry| entry.is_reloaded).filter_map(Loaded::sheet).cloned().collect()
    }
}
