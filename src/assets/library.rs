//! The sheets, levels, sounds and settings that have been asked for.

use std::collections::BTreeMap;
use std::path::Path;

use super::files::Files;
use super::loaded::{LevelRequest, Loaded, SheetRequest};
use super::settings::{Settings, SettingsFile};
use super::sounds::SoundRequest;
use crate::base::error::Result;
use crate::base::name::Name;
use crate::import::{LoadOptions, Tunable, Wanted};
use crate::model::level::Level;
use crate::model::sprite::{Lineage, SpriteSheet};

#[derive(Debug, Default)]
pub(super) struct Library {
    pub sheets: Vec<Loaded<SheetRequest>>,
    pub levels: Vec<Loaded<LevelRequest>>,
    pub sounds: BTreeMap<Name, Loaded<SoundRequest>>,
    pub settings: Vec<SettingsFile>,
    /// Grows whenever a load is tried.
    pub revision: u64,
    /// How often a settings file has been loaded again.
    settings_swaps: u64,
}

impl Library {
    pub fn sheet(&mut self, files: &Files, wanted: Wanted, options: &LoadOptions) -> Result<SpriteSheet> {
        let known = self.sheets.iter().position(|it| it.request.wanted == wanted && it.request.options == *options);
        let index = known.unwrap_or_else(|| {
            self.sheets.push(Loaded::new(SheetRequest { wanted, options: options.clone(), lineage: Lineage::new() }));
            self.sheets.len() - 1
        });
        self.sheets[index].get(files, &mut self.revision)
    }

    pub fn level(&mut self, files: &Files, path: &Path, name: Option<&str>) -> Result<Level> {
        let known = self.levels.iter().position(|it| it.request.path == path && it.request.name.as_deref() == name);
        let index = known.unwrap_or_else(|| {
            self.levels.push(Loaded::new(LevelRequest {
                path: path.into(),
                name: name.map(String::from),
                lineage: Lineage::new(),
            }));
            self.levels.len() - 1
        });
        self.levels[index].get(files, &mut self.revision)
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

    /// Grows whenever a sheet, a level or a settings file is replaced by a new version.
    pub fn version(&self) -> u64 {
        let of_sheets = self.sheets.iter().map(|sheet| sheet.swaps);
        of_sheets.chain(self.levels.iter().map(|level| level.swaps)).sum::<u64>() + self.settings_swaps
    }

    pub fn refresh(&mut self, files: &Files) {
        for file in self.settings.iter_mut().filter(|file| file.has_loaded && !file.reads.are_current(files)) {
            self.revision += 1;
            file.load(files);
            self.settings_swaps += u64::from(file.outcome.is_ok());
        }
        self.sheets.iter_mut().for_each(|sheet| sheet.refresh(files, &mut self.revision));
        self.levels.iter_mut().for_each(|level| level.refresh(files, &mut self.revision));
        for sound in self.sounds.values_mut() {
            sound.forget_failed_load();
            sound.refresh(files, &mut self.revision);
        }
    }
}
