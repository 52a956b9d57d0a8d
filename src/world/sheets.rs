//! A world's sheets and settings: finding them, and taking up new versions.

use super::{GameObject2D, World};
use crate::assets::{Assets, Settings};
use crate::error::Result;
use crate::import::Tunable;
use crate::sprite::SpriteSheet;

impl World {
    /// Takes its files from `assets` rather than from the current folder.
    #[must_use]
    pub fn with_assets(self, assets: Assets) -> Self {
        Self { assets, ..self }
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
    /// The main loop calls this. Objects keep their state, by its name, and their time in it. Of a level, the player
    /// and the objects that were not edited stay as they are. A file that no longer loads stays as it was, and its
    /// error is in [`Assets::failures`] until it is mended.
    pub fn reload(&mut self) -> usize {
        self.assets.refresh();
        self.take_up(self.assets.reloaded())
    }

    /// Swaps in those of the latest sheets that it lacks, and the latest level.
    pub(super) fn take_up(&mut self, latest: Vec<SpriteSheet>) -> usize {
        let is_new = |sheet: &&SpriteSheet| !self.reloaded.iter().any(|known| known.is(sheet));
        let fresh: Vec<_> = latest.iter().filter(is_new).cloned().collect();
        if !fresh.is_empty() {
            // The new sheets may have the names that were missing. A mistake that remains is reported again.
            self.log.clear();
            self.objects.iter_mut().for_each(|object| bring_up_to_date(object, &fresh));
        }
        self.reloaded = latest;
        fresh.len() + usize::from(self.reload_level())
    }
}

pub(super) fn bring_up_to_date(object: &mut GameObject2D, sheets: &[SpriteSheet]) {
    if let Some(playhead) = &mut object.playhead {
        sheets.iter().for_each(|sheet| playhead.reload(sheet));
    }
}
