//! A world's sheets and settings: finding them, and taking up new versions.

use super::{GameObject2D, World};
use crate::assets::{Assets, Settings};
use crate::base::error::Result;
use crate::import::Tunable;
use crate::model::sprite::SpriteSheet;

impl World {
    /// Takes its files from `assets` rather than from the current folder.
    #[must_use]
    pub fn with_assets(self, assets: Assets) -> Self {
        Self { files_version: assets.version(), assets, ..self }
    }

    /// Where its files come from.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The sheet of that name in `sprites/`, in whichever format it is: `hero` finds `hero.json`, `hero.aseprite`, ...
    pub fn sheet(&self, name: &str) -> Result<SpriteSheet> {
        self.assets.sheet(name)
    }

    /// The settings in a JSON file, which follow it as it is saved. Keys that it leaves out keep their defaults.
    pub fn settings<T: Tunable>(&self, path: impl AsRef<std::path::Path>) -> Result<Settings<T>> {
        self.assets.settings(path.as_ref())
    }

    /// Loads again the files that have changed, and gives how many sheets and levels it swapped in.
    ///
    /// The main loop calls this. Objects keep their state, by its name, and their time in it. Of a level, only what was
    /// edited changes. A file that no longer loads stays as it was, and its error is in [`Assets::failures`] until it
    /// is mended.
    pub fn reload(&mut self) -> usize {
        self.assets.refresh();
        let swaps = self.missing_sheets().len() + usize::from(self.is_level_outdated());
        if swaps > 0 {
            // The new files may have the names that were missing. A mistake that remains is reported again.
            self.log.clear();
        }
        self.take_up_reloads();
        swaps
    }

    /// Swaps in the latest sheets and level that its assets hold, as a snapshot must when it is restored.
    pub(crate) fn take_up_reloads(&mut self) {
        // A page's files never change, so its wasm need not hold the code for this.
        if cfg!(web) {
            return;
        }
        let missing = self.missing_sheets();
        if !missing.is_empty() {
            for object in self.objects.iter_mut() {
                bring_up_to_date(object, &missing);
            }
            self.reloaded = self.assets.reloaded();
        }
        self.files_version = self.assets.version();
        self.reload_level();
    }

    /// The version of its assets that it has taken up.
    pub(crate) fn files_version(&self) -> u64 {
        self.files_version
    }

    /// The latest version of each reloaded sheet that it does not have yet.
    fn missing_sheets(&self) -> Vec<SpriteSheet> {
        let mut latest = self.assets.reloaded();
        latest.retain(|sheet| !self.reloaded.iter().any(|known| known.is(sheet)));
        latest
    }
}

pub(super) fn bring_up_to_date(object: &mut GameObject2D, sheets: &[SpriteSheet]) {
    if let Some(playhead) = &mut object.playhead {
        sheets.iter().for_each(|sheet| playhead.reload(sheet));
    }
}
