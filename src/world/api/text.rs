//! Fonts and languages.

use std::panic::Location;
use std::sync::Arc;

use crate::base::error::{Diagnostic, Result, suggest};
use crate::base::name::Name;
use crate::model::font::Font;
use crate::model::text::{IntoText, Styled, Text};
use crate::world::state::World;
use crate::world::text::{TextContext, fill_in};
use crate::world::texts::set_context_of_all;

impl World {
    /// The font of that name in `assets/fonts/`, in whichever format it is: `pixel` finds `pixel.ttf`, `pixel.fnt`, ...
    pub fn font(&self, name: &str) -> Result<Font> {
        self.files.assets.font(name)
    }

    /// The codes of the languages that have a file in `assets/strings/`, such as `en` and `pt-BR`, sorted.
    pub fn languages(&self) -> Vec<Name> {
        self.text_context().languages().to_vec()
    }

    /// The code of the language that [translated](Text::translated) texts are in.
    ///
    /// At first, that is English if the game has it or has no strings at all, and otherwise the first of its languages.
    pub fn language(&self) -> Name {
        self.text_context().language().cloned().unwrap_or_else(|| "en".into())
    }

    /// Changes to one of the [`languages`](Self::languages). All translated texts follow at once.
    #[track_caller]
    pub fn set_language(&mut self, code: &str) {
        if !self.languages().iter().any(|known| known == code) {
            // Its file may be newer than the list.
            self.texts.forget_context();
        }
        let languages = self.languages();
        if languages.iter().any(|known| known == code) {
            self.texts.language = code.into();
            return self.refresh_texts();
        }
        let help = suggest(code, languages.iter().map(Name::as_str));
        let problem = Diagnostic::error(format!("there is no file `assets/strings/{code}.ftl`")).with_help(help);
        self.log.add(problem.in_code(Location::caller()));
    }

    /// The words that a text would show now, without their styles: for a window's title, or for a test.
    pub fn words(&self, text: impl IntoText) -> String {
        let mut styled = Styled::default();
        fill_in(&Text::of(text), Some(&self.text_context()), &mut styled);
        styled.words
    }

    fn text_context(&self) -> Arc<TextContext> {
        self.texts.context(&self.files.assets, &self.input, &self.log)
    }

    pub(in crate::world) fn kept_text_context(&mut self) -> Arc<TextContext> {
        self.texts.kept_context(&self.files.assets, &self.input, &self.log)
    }

    /// Brings all text objects up to date at once.
    pub(in crate::world) fn refresh_texts(&mut self) {
        let context = self.kept_text_context();
        set_context_of_all(&mut self.objects, &context);
    }
}
