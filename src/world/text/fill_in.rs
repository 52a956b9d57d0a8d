//! Works out a text's final words: its translation, its values, its buttons and its sprites.

use super::context::TextContext;
use crate::base::error::{Diagnostic, suggest};
use crate::base::name::Name;
use crate::model::sprite::CSprite;
use crate::model::strings::Strings;
use crate::model::text::markup::{self, Insert};
use crate::model::text::{Styled, Text, Wording};

/// The most of a text that an error quotes, in characters.
const MAX_QUOTED: usize = 40;

/// Adds a text to `styled`. With no context, as before its object is spawned, it does what it can and reports nothing.
pub(crate) fn fill_in(text: &Text, context: Option<&TextContext>, styled: &mut Styled) {
    Filler { context, outer_values: &[] }.add(text, styled);
}

#[derive(Clone, Copy)]
struct Filler<'a> {
    context: Option<&'a TextContext>,
    /// The values of the translated text that this one stands in for.
    outer_values: &'a [(Name, Text)],
}

impl Filler<'_> {
    fn add(self, text: &Text, styled: &mut Styled) {
        let values = || Vec::from_iter(text.values.iter().chain(self.outer_values).map(|it| self.words_of(it)));
        match &text.wording {
            Wording::Plain(words) => styled.push(words),
            Wording::Markup(source) => {
                let quoted = String::from_iter(source.chars().take(MAX_QUOTED));
                self.add_markup(source, &values(), format_args!("in the text `{quoted}`"), styled);
            }
            Wording::Translated { key, otherwise } => {
                let values = values();
                match (self.context.and_then(|context| context.translate(key, &values)), otherwise) {
                    (Some(source), _) => {
                        self.add_markup(&source, &values, format_args!("in the string `{key}`"), styled)
                    }
                    (None, Some(otherwise)) => Filler { outer_values: &text.values, ..self }.add(otherwise, styled),
                    (None, None) => {
                        styled.push(key);
                        self.report(self.unknown_string(key));
                    }
                }
            }
        }
    }

    /// A value's name, and its words without any style.
    fn words_of(self, (name, value): &(Name, Text)) -> (&str, String) {
        let mut styled = Styled::default();
        fill_in(value, self.context, &mut styled);
        (name, styled.words)
    }

    fn add_markup(self, source: &str, values: &[(&str, String)], place: std::fmt::Arguments<'_>, styled: &mut Styled) {
        let mistakes = markup::read(source, styled, &mut |insert, styled| {
            match (insert, self.context) {
                (Insert::Value(name), _) => {
                    let Some((_, words)) = values.iter().find(|(known, _)| *known == name) else {
                        let help = format!("add `.with(\"{name}\", …)` to the text");
                        return Err(Diagnostic::error(format!("`${name}` is given no value")).with_help(help));
                    };
                    styled.push(words);
                }
                (Insert::Button(action), Some(TextContext { input, .. })) => {
                    if input.bindings().all(|(known, _)| known != action) {
                        return Err(input.unknown(action));
                    }
                    styled.push(input.prompt(action).as_deref().unwrap_or(action));
                }
                (Insert::Sprite { sheet, animation }, Some(TextContext { assets, .. })) => {
                    let find = || {
                        let sheet = assets.sheet(sheet)?;
                        animation.map_or(Ok(CSprite::from(&sheet)), |name| sheet.animation(name))
                    };
                    // The error for an animation would point at this line, and not at the game's.
                    let without_place = |problem: &Diagnostic| {
                        Diagnostic::error(problem.message()).with_help(problem.help().unwrap_or("run `kineo check`"))
                    };
                    styled.push_sprite(find().map_err(|error| without_place(&error.diagnostics()[0]))?);
                }
                (_, None) => {}
            }
            Ok(())
        });
        for (_, mistake) in mistakes {
            self.report(mistake.about(place));
        }
    }

    fn unknown_string(self, key: &str) -> Diagnostic {
        let language = self.context.and_then(TextContext::language);
        let strings = self.context.zip(language).and_then(|(context, it)| context.assets.by_name(it).ok());
        let help = strings.as_ref().map_or("add `assets/strings/en.ftl`".into(), |strings: &Strings| {
            suggest(key, strings.keys().iter().map(Name::as_str))
        });
        let problem = Diagnostic::error(format!("there is no string `{key}`")).with_help(help);
        problem.in_file(strings.as_ref().map_or("assets/strings".as_ref(), Strings::path))
    }

    fn report(self, problem: Diagnostic) {
        if let Some(context) = self.context {
            context.log.add(problem);
        }
    }
}
