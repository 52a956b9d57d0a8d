//! The settings that a game chooses through [`App`](crate::App), and the input files that its flags name.

use std::path::Path;

use super::flags::Flags;
use super::renderer_kind::RendererKind;
use crate::assets::Assets;
use crate::base::error::{Error, Result};
use crate::input::Input;
use crate::replay::{Playback, Script};
use crate::time::Clock;

#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub title: String,
    pub width: u32,
    pub height: u32,
    pub clock: Clock,
    pub assets: Assets,
    pub is_fullscreen: bool,
    pub renderer: RendererKind,
    pub flags: Flags,
}

impl Config {
    /// Loads the recording that `--replay` names.
    pub(super) fn load_replay(&self) -> Result<Option<Playback>> {
        match &self.flags.replay {
            None => Ok(None),
            Some(_) if cfg!(web) => Err(Error::new("a web page cannot play a recording")),
            Some(path) => Playback::load(&self.files_for(path), path).map(Some),
        }
    }

    /// Loads the script that `--inputs` names. `input` has the actions that it may use.
    pub(super) fn load_script(&self, input: &Input) -> Result<Option<Script>> {
        let Some(path) = &self.flags.inputs else { return Ok(None) };
        Script::read(&self.files_for(path).text(path)?, input).map(Some)
    }

    /// A path on the command line is looked for in the current folder first, and then among the game's files.
    fn files_for(&self, path: &Path) -> Assets {
        if path.exists() { Assets::default() } else { self.assets.clone() }
    }
}
