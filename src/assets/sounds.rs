//! A game's sounds.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Assets;
use super::loaded::{Loaded, Request};
use crate::base::error::{Diagnostic, Result};
use crate::base::name::Name;
use crate::import::{self, Source};
use crate::model::sound::Clip;

#[derive(Debug)]
pub(super) struct SoundRequest(Name);

impl Request for SoundRequest {
    type Asset = Arc<Clip>;

    fn load(&self, source: &dyn Source) -> Result<Arc<Clip>> {
        Ok(Arc::new(import::sound_named(source, &self.0)?))
    }

    fn warnings(_: &Arc<Clip>) -> &[Diagnostic] {
        &[]
    }
}

impl Assets {
    /// Loads the sound of that name in `assets/sounds/` ahead of its first use, and gives its length.
    pub fn load_sound(&self, name: &str) -> Result<Duration> {
        Ok(self.clip(&name.into())?.duration())
    }

    /// Decodes all of a WAV or Ogg Vorbis file, to find any fault in it, and gives its length. Nothing is kept.
    #[doc(hidden)]
    pub fn check_sound(&self, path: impl AsRef<Path>) -> Result<Duration> {
        let clip = import::sound_at(&*self.files, path.as_ref())?;
        clip.decode()?;
        Ok(clip.duration())
    }

    /// The `.wav` and `.ogg` files among those files and in those folders, at any depth, each once.
    #[doc(hidden)]
    pub fn find_sounds(&self, paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        import::find_sounds(&*self.files, paths.iter().map(AsRef::as_ref))
    }

    /// A sound may be asked for in every step, so one that failed is not tried again until a reload.
    pub(crate) fn clip(&self, name: &Name) -> Result<Arc<Clip>> {
        let library = &mut *self.library();
        let sound = library.sounds.entry(name.clone()).or_insert_with(|| Loaded::new(SoundRequest(name.clone())));
        sound.failed_load().cloned().map_or_else(|| sound.get(&self.files, &mut library.revision), Err)
    }
}
