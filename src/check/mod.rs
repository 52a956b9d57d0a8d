//! The list of the kinds of asset, through which the `kineo` command finds and checks a game's files.

mod levels;
mod names;
mod particles;
mod texts;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::assets::{Asset, Assets, Context, Settings};
use crate::base::error::Diagnostic;
use crate::import::{self, LoadOptions, Source};
use crate::model::dialogue::Script;
use crate::model::font::Font;
use crate::model::level::Level;
use crate::model::palette::Palette;
use crate::model::shader::Shader;
use crate::model::sound::Clip;
use crate::model::sprite::SpriteSheet;
use crate::model::strings::Strings;
use crate::platformer::PlatformerSettings;
use crate::ui::THEME_FILE;
use crate::world::{Particles, shader_warnings};

type Check = fn(&Path, &LoadOptions, &mut Context<'_>) -> usize;

/// One kind of asset, as a command sees it: how to find its files, and how to check one.
#[derive(Clone, Copy, Debug)]
pub struct AssetKind {
    noun: &'static str,
    endings: &'static [&'static str],
    find: fn(&dyn Source, &[&Path]) -> Vec<PathBuf>,
    check: Check,
}

/// The result of checking one file.
#[derive(Debug)]
pub struct Checked {
    /// How many assets it holds. An LDtk project may hold many levels.
    pub count: usize,
    /// Its errors and warnings.
    pub problems: Vec<Diagnostic>,
}

impl AssetKind {
    /// Every kind, in the order in which `kineo check` reports them.
    pub const ALL: &[Self] = &[
        Self::SHEET,
        Self::LEVEL,
        Self::SOUND,
        Self::FONT,
        Self::STRINGS,
        Self::DIALOGUE,
        Self::PALETTE,
        Self::SHADER,
        Self::SETTINGS,
    ];

    /// Sprite sheets, in any format.
    pub const SHEET: Self = Self::of::<SpriteSheet>();
    /// Tiled maps and LDtk projects.
    pub const LEVEL: Self = Self { check: levels::check, ..Self::of::<Level>() };
    /// WAV, Ogg Vorbis, MP3 and FLAC files.
    pub const SOUND: Self = Self::of::<Arc<Clip>>();
    /// Fonts, in any format.
    pub const FONT: Self = Self::of::<Font>();
    /// Fluent files. Each is compared with the game's first language, its dialogue and its fonts.
    pub const STRINGS: Self = Self { find: texts::find_strings, check: texts::check_strings, ..Self::of::<Strings>() };
    /// Yarn files. One stands for all those of its script, which are checked together.
    pub const DIALOGUE: Self =
        Self { find: texts::find_scripts, check: texts::check_script, ..Self::of::<Arc<Script>>() };
    /// Palettes, in any format.
    pub const PALETTE: Self = Self::of::<Palette>();
    /// Shaders, as far as they can be checked with no graphics driver.
    pub const SHADER: Self = Self { check: check_shader, ..Self::of::<Shader>() };
    /// The settings of the controller, of emitters and of the theme. Only a game knows what its other JSON files are.
    pub const SETTINGS: Self = Self { find: find_settings, check: check_settings, ..Self::of::<Settings<Particles>>() };

    const fn of<A: Asset>() -> Self {
        Self { noun: A::NOUN, endings: A::ENDINGS, find: A::find, check: A::check }
    }

    /// What messages call one, such as `sound`.
    pub fn noun(&self) -> &'static str {
        self.noun
    }

    /// The files of this kind among `paths` and in the folders among them, at any depth, each once.
    pub fn find(&self, assets: &Assets, paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        (self.find)(assets.source(), &Vec::from_iter(paths.iter().map(AsRef::as_ref)))
    }

    /// The files of every kind. A file that one kind finds by its ending is not offered to those that go by content.
    pub fn find_all(assets: &Assets, paths: &[PathBuf]) -> Vec<(Self, Vec<PathBuf>)> {
        let is_claimed = |path: &&PathBuf| {
            assets.source().list(path).is_none()
                && Self::ALL.iter().any(|kind| !kind.endings.is_empty() && !kind.find(assets, &[path]).is_empty())
        };
        let unclaimed = Vec::from_iter(paths.iter().filter(|path| !is_claimed(path)).cloned());
        let find = |kind: &Self| kind.find(assets, if kind.endings.is_empty() { &unclaimed } else { paths });
        Self::ALL.iter().map(|kind| (*kind, find(kind))).collect()
    }

    /// Loads all of a file, to find every problem in it. Nothing is kept. `flags` say how to cut bare images.
    pub fn check(&self, assets: &Assets, path: impl AsRef<Path>, flags: &LoadOptions) -> Checked {
        assets.without_storing(|context| self.check_in(context, path.as_ref(), flags))
    }

    /// Like [`check`](Self::check) for each of many files, but lists the folders that they share only once.
    pub fn check_each(&self, assets: &Assets, paths: &[PathBuf], flags: &LoadOptions) -> Vec<Checked> {
        assets.without_storing(|context| paths.iter().map(|path| self.check_in(context, path, flags)).collect())
    }

    fn check_in(&self, context: &mut Context<'_>, path: &Path, flags: &LoadOptions) -> Checked {
        let count = (self.check)(path, flags, context);
        Checked { count, problems: std::mem::take(&mut context.problems) }
    }
}

fn check_shader(path: &Path, _flags: &LoadOptions, context: &mut Context<'_>) -> usize {
    let outcome = Shader::from_file(path, &(), context);
    let warnings = context.report(outcome).as_ref().map(shader_warnings);
    context.problems.extend(warnings.unwrap_or_default());
    1
}

fn find_settings(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
    let mut files = import::find_by_ending(source, paths, AssetKind::SETTINGS.endings);
    files.retain(|file| settings_check(source, file).is_some());
    files
}

fn check_settings(path: &Path, flags: &LoadOptions, context: &mut Context<'_>) -> usize {
    settings_check(context.source, path).map_or(0, |check| check(path, flags, context))
}

/// The check for the theme, for a `*.settings.json` that has a key of the controller's, or for a file in a folder `particles` that has
/// a key of an emitter's.
fn settings_check(source: &dyn Source, path: &Path) -> Option<Check> {
    let is_named_for_controller = path.to_string_lossy().to_lowercase().ends_with(".settings.json");
    if path.file_name() == Path::new(THEME_FILE).file_name() {
        Some(names::check_theme)
    } else if is_named_for_controller && import::has_key_of::<PlatformerSettings>(source, path) {
        Some(Settings::<PlatformerSettings>::check)
    } else if import::folder_of(path).ends_with("particles") && import::has_key_of::<Particles>(source, path) {
        Some(particles::check)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::ship::is_known;

    /// The macro behind `embed_assets!` is compiled without the library, so it cannot read the list of kinds.
    #[test]
    fn shipping_knows_the_endings_of_every_kind() {
        for ending in AssetKind::ALL.iter().flat_map(|kind| kind.endings) {
            assert!(is_known(&format!("a.{ending}")), "add `{ending}` to `OTHER_ASSETS` in `ship/file_types.rs`");
        }
        assert!(!is_known("passwords.txt"), "a private note would ship unlisted; use an ending such as `credits.txt`");
    }
}
