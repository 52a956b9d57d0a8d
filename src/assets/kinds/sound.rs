//! Sounds as assets.

use std::path::Path;
use std::sync::Arc;

use crate::assets::asset::{Asset, Context};
use crate::base::error::{Error, Result};
use crate::import::{self, LoadOptions};
use crate::model::sound::{Clip, blip};

impl Asset for Arc<Clip> {
    type Options = ();

    const NOUN: &str = "sound";
    const FOLDER: &str = "assets/sounds";
    const ENDINGS: &[&str] = &["wav", "ogg", "mp3", "flac"];
    const AFFECTS_SIMULATION: bool = false;
    /// A game may play a missing sound in every step.
    const RETRIES_AT_ONCE: bool = false;

    fn from_file(path: &Path, _options: &(), context: &mut Context<'_>) -> Result<Self> {
        Ok(Arc::new(import::load_sound(context.source, path)?))
    }

    fn from_name(name: &str, options: &(), context: &mut Context<'_>) -> Result<Self> {
        if let Some(built_in) = blip(name) {
            return Ok(Arc::new(built_in));
        }
        let path = import::find_named(context.source, name, Self::NOUN, Self::FOLDER, Self::ENDINGS)?;
        Self::from_file(&path, options, context)
    }

    /// Loading reads only a file's structure, so this decodes its samples too.
    fn check(path: &Path, _flags: &LoadOptions, context: &mut Context<'_>) -> usize {
        let outcome = Self::from_file(path, &(), context);
        context.report(outcome.and_then(|clip| clip.decode().map_err(Error::from)));
        1
    }
}
