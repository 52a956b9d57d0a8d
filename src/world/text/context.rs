//! All that a text's final words depend on. A world makes a new one whenever any of that changes.

use std::sync::{Arc, OnceLock};

use crate::assets::Assets;
use crate::base::error::{Diagnostic, Log};
use crate::base::name::Name;
use crate::input::Input;
use crate::model::font::Font;
use crate::model::strings::{Strings, first_language, without_region};

pub(crate) struct TextContext {
    pub assets: Assets,
    pub log: Log,
    /// A copy of the world's input, for its prompts.
    pub input: Input,
    /// The language that the game has chosen. It is empty until then.
    chosen_language: Name,
    assets_version: u64,
    prompts_hash: u64,
    /// The languages that have files. The folder is listed only if a text is translated.
    languages: Arc<OnceLock<Vec<Name>>>,
    reloaded_fonts: Vec<Font>,
}

impl TextContext {
    /// `earlier` if it still holds, and otherwise a new one.
    pub fn current(
        earlier: Option<&Arc<Self>>,
        assets: &Assets,
        input: &Input,
        language: &Name,
        log: &Log,
    ) -> Arc<Self> {
        let assets_version = assets.version();
        let prompts_hash = input.prompts_hash();
        match earlier.filter(|earlier| earlier.assets_version == assets_version) {
            Some(same) if same.prompts_hash == prompts_hash && same.chosen_language == *language => same.clone(),
            with_same_files => Arc::new(Self {
                assets: assets.clone(),
                log: log.clone(),
                input: input.clone(),
                chosen_language: language.clone(),
                assets_version,
                prompts_hash,
                languages: with_same_files.map(|it| it.languages.clone()).unwrap_or_default(),
                reloaded_fonts: with_same_files.map_or_else(|| assets.reloaded(), |it| it.reloaded_fonts.clone()),
            }),
        }
    }

    /// The font as its files are now.
    pub fn latest(&self, font: &Font) -> Font {
        if self.reloaded_fonts.is_empty() { font.clone() } else { font.updated(&self.reloaded_fonts) }
    }

    pub fn languages(&self) -> &[Name] {
        self.languages.get_or_init(|| self.assets.languages())
    }

    /// The one that was chosen, if it has a file. `None` if no language has.
    pub fn language(&self) -> Option<&Name> {
        self.languages().iter().find(|it| **it == self.chosen_language).or(first_language(self.languages()))
    }

    /// The markup of a string, with those values put in.
    ///
    /// It is looked for in the language, then in that without its region, and then in the game's first language.
    pub fn translate(&self, key: &str, values: &[(&str, String)]) -> Option<String> {
        if cfg!(without = "strings") {
            return None;
        }
        let language = self.language()?;
        let base = self.languages().iter().find(|it| **it == without_region(language));
        let mut problems = Vec::<Diagnostic>::new();
        let found =
            [Some(language), base, first_language(self.languages())].into_iter().flatten().find_map(|language| {
                let strings: Strings = self.log.ok_or_report(self.assets.by_name(language))?;
                strings.format(key, values, &mut problems)
            });
        for problem in problems {
            self.log.add(problem);
        }
        found
    }
}
