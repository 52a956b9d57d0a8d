//! Reads the strings of one language from a Fluent file, and checks them.

use std::collections::HashSet;
use std::path::Path;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{
    CallArguments, Entry, Expression, InlineExpression, Pattern, PatternElement, Variant, VariantKey,
};
use fluent_syntax::parser::{ErrorKind, ParserError, parse};
use unic_langid::LanguageIdentifier;

use super::document::{Document, Place};
use super::find::by_ending::without_ending;
use super::find::file_name::name_of;
use super::{Loader, Outcome, Source, left_out};
use crate::base::error::{Diagnostic, Result, suggest};
use crate::base::name::Name;
use crate::base::sorting;
use crate::model::strings::{MAX_NUMBER_LENGTH, PLURAL_FORMS, Strings, plural_forms};
use crate::model::text::markup;

/// The most `{` and `(` in one message. Fluent's parser has no limit of its own on how deep it goes.
const MAX_BRACKETS: usize = 128;

/// A file's strings, with what `kineo check` compares between files.
pub(crate) struct LoadedStrings {
    pub strings: Strings,
    /// Each message and attribute, in file order.
    pub messages: Vec<Message>,
}

pub(crate) struct Message {
    pub key: String,
    pub place: Place,
    /// The markup of all its variants together.
    pub words: String,
    /// The names of the values that it uses.
    pub values: Vec<String>,
}

/// The names of the Fluent files in a folder, without their ending, sorted.
pub(crate) fn languages_in(source: &dyn Source, folder: &Path) -> Vec<Name> {
    let entries = source.list(folder).unwrap_or_default();
    let stems = entries.iter().filter_map(|entry| without_ending(&entry.name, &["ftl"]));
    // A copy such as `fr - Copy.ftl` or `.#fr.ftl` is no language.
    let is_code = |stem: &&str| stem.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    let mut languages: Vec<Name> = stems.filter(is_code).map(Name::from).collect();
    sorting::sort(&mut languages);
    languages
}

/// The strings, and the warnings that reading them gave.
pub(crate) fn load_strings(source: &dyn Source, path: &Path) -> Result<(LoadedStrings, Vec<Diagnostic>)> {
    if cfg!(without = "strings") {
        return Err(left_out::refusal("strings").in_file(path).into());
    }
    let mut loader = Loader::new(source);
    let outcome = read(&mut loader, path);
    loader.finish(path, outcome)
}

fn read(loader: &mut Loader<'_>, path: &Path) -> Outcome<LoadedStrings> {
    let language = language_of(path)?;
    let document = loader.prose(path)?;
    check_brackets(&document)?;
    let (resource, errors) = parse(document.text()).map_or_else(|failure| failure, |resource| (resource, Vec::new()));
    for error in errors {
        loader.recover::<()>(Err(syntax_error(&document, &error)))?;
    }

    let plurals = plural_forms(language.clone());
    let mut checker = Checker { document: &document, loader, plurals, defined: HashSet::new(), references: Vec::new() };
    let mut messages = Vec::new();
    for entry in &resource.body {
        let (id, prefix, value, attributes) = match entry {
            Entry::Message(message) => (message.id.name, "", message.value.as_ref(), &message.attributes),
            Entry::Term(term) => (term.id.name, "-", Some(&term.value), &term.attributes),
            _ => continue,
        };
        let own = value.map(|pattern| (format!("{prefix}{id}"), id, pattern));
        let attributes = attributes.iter().map(|it| (format!("{prefix}{id}.{}", it.id.name), it.id.name, &it.value));
        for (key, name, pattern) in own.into_iter().chain(attributes) {
            messages.push(checker.message(key, name, pattern)?);
        }
    }
    checker.check_references()?;

    let text = document.text().replace("\r\n", "\n");
    let resource = FluentResource::try_new(text).unwrap_or_else(|(partial, _)| partial);
    messages.retain(|message| !message.key.starts_with('-'));
    let strings = Strings::new(path, language, resource, messages.iter().map(|it| it.key.as_str().into()).collect());
    if !loader.has_errors() {
        check_formatting(loader, &strings, &messages)?;
    }
    Ok(LoadedStrings { strings, messages })
}

fn language_of(path: &Path) -> Outcome<LanguageIdentifier> {
    let stem = without_ending(name_of(path), &["ftl"]).unwrap_or_default();
    let language = stem.parse::<LanguageIdentifier>().ok().filter(|it| it.language.as_str().len() <= 3);
    language.ok_or_else(|| {
        let problem = Diagnostic::error(format!("`{stem}` is not the code of a language, which its plurals go by"));
        problem.in_file(path).with_help("name the file like `en.ftl`, `fr.ftl` or `pt-BR.ftl`")
    })
}

fn check_brackets(document: &Document) -> Outcome<()> {
    let mut count = 0;
    for line in document.text().lines() {
        let is_key = |key: &str| key.trim_end().chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        if line.split_once('=').is_some_and(|(key, _)| !line.starts_with([' ', '=']) && is_key(key)) {
            count = 0;
        }
        count += if line.starts_with('#') { 0 } else { line.matches(['{', '(']).count() };
        if count > MAX_BRACKETS {
            return Err(document.place_of(line).error("this string is over the limit of 128 `{` and `(`"));
        }
    }
    Ok(())
}

fn syntax_error(document: &Document, error: &ParserError) -> Diagnostic {
    let text = document.text();
    let start = (0..=error.pos.start.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let help = match error.kind {
        ErrorKind::MissingDefaultVariant => "mark one variant with a star, as in `*[other]`",
        ErrorKind::ExpectedMessageField { .. } => "give it words after the `=`",
        _ => "write `key = words`; indent further lines with spaces, and do not begin them with `[`, `*` or `.`",
    };
    document.place_of(&text[start..start]).error(format!("this is not valid Fluent: {}", error.kind)).with_help(help)
}

/// Finds what shows only when a string is put together: rings of references, and mistakes in its markup.
fn check_formatting(loader: &mut Loader<'_>, strings: &Strings, messages: &[Message]) -> Outcome<()> {
    for Message { key, place, .. } in messages {
        let mut problems = Vec::new();
        let source = strings.format(key, &[], &mut problems).unwrap_or_default();
        if let Some(problem) = problems.into_iter().next() {
            loader.recover::<()>(Err(place.mark(problem)))?;
        }
        for (_, mistake) in markup::check(&source) {
            loader.warn(place, || mistake);
        }
    }
    Ok(())
}

/// Goes through the messages. It also refuses the few forms that make Fluent panic, none of which is of any use.
struct Checker<'a, 'l, 's> {
    document: &'a Document,
    loader: &'l mut Loader<'s>,
    /// The forms that whole numbers take in the language, each with such a number.
    plurals: Vec<(&'static str, u32)>,
    defined: HashSet<String>,
    /// The keys that messages refer to, each with its name in the text.
    references: Vec<(String, &'a str)>,
}

impl<'a> Checker<'a, '_, '_> {
    fn message(&mut self, key: String, name: &'a str, pattern: &Pattern<&'a str>) -> Outcome<Message> {
        let place = self.document.place_of(name);
        if !self.defined.insert(key.clone()) {
            self.loader.recover::<()>(Err(place.error(format!("`{key}` is given twice")).with_help("keep one")))?;
        }
        let mut message = Message { key, place, words: String::new(), values: Vec::new() };
        let outcome = self.pattern(pattern, &mut message);
        self.loader.recover(outcome)?;
        Ok(message)
    }

    fn pattern(&mut self, pattern: &Pattern<&'a str>, message: &mut Message) -> Outcome<()> {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => message.words.push_str(value),
                PatternElement::Placeable { expression: Expression::Inline(inline) } => self.inline(inline, message)?,
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    if matches!(
                        selector,
                        InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. }
                    ) {
                        return Err(message.place.error("this string chooses by a constant, and not by a `$value`"));
                    }
                    self.inline(selector, message)?;
                    if matches!(selector, InlineExpression::VariableReference { .. }) {
                        self.check_plurals(variants, &message.place);
                    }
                    variants.iter().try_for_each(|variant| self.pattern(&variant.value, message))?;
                }
            }
        }
        Ok(())
    }

    /// Warns of a mistyped or missing form among variants that go by a plural.
    fn check_plurals(&mut self, variants: &[Variant<&'a str>], place: &Place) {
        let name_of = |variant: &Variant<&'a str>| match variant.key {
            VariantKey::Identifier { name } => Some(name),
            VariantKey::NumberLiteral { .. } => None,
        };
        let names = Vec::from_iter(variants.iter().filter_map(name_of));
        if !names.iter().any(|name| *name != "other" && PLURAL_FORMS.contains(name)) {
            return;
        }
        let chosen = Vec::from_iter(variants.iter().filter(|it| !it.default).filter_map(name_of));
        let left = Vec::from_iter(self.plurals.iter().filter(|(form, _)| !chosen.contains(form)));
        if let Some(name) = names.iter().find(|name| !PLURAL_FORMS.contains(name)) {
            let warning = Diagnostic::warning(format!("`{name}` is not a form of the plural"));
            self.loader.warn(&self.document.place_of(name), || warning.with_help(suggest(name, PLURAL_FORMS)));
        } else if let Some((form, number)) = left.iter().find(|(form, _)| left.len() > 1 && !names.contains(form)) {
            let message = format!("this string has no variant `[{form}]`, which its language uses for {number}");
            self.loader.warn(place, || Diagnostic::warning(message));
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&'a str>, message: &mut Message) -> Outcome<()> {
        let error = |part, cause: &str| Err(self.document.place_of(part).error(cause));
        let dotted = |attribute: Option<&str>| attribute.map(|name| format!(".{name}")).unwrap_or_default();
        match inline {
            InlineExpression::NumberLiteral { value } if value.len() > MAX_NUMBER_LENGTH => {
                return error(value, "this number is over the limit of 15 digits");
            }
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
            InlineExpression::VariableReference { id } => message.values.push(id.name.into()),
            InlineExpression::FunctionReference { id, arguments } => match arguments.positional[..] {
                [InlineExpression::VariableReference { .. }] if id.name == "NUMBER" => {
                    self.arguments(arguments, message)?
                }
                _ => return error(id.name, "the only function is `NUMBER`, which takes one `$value` and options"),
            },
            InlineExpression::MessageReference { id, attribute } => {
                self.references.push((format!("{}{}", id.name, dotted(attribute.as_ref().map(|it| it.name))), id.name));
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                if arguments.as_ref().is_some_and(|arguments| !arguments.positional.is_empty()) {
                    return error(id.name, "a term takes only named values, as in `-sword(case: \"dative\")`");
                }
                self.references
                    .push((format!("-{}{}", id.name, dotted(attribute.as_ref().map(|it| it.name))), id.name));
                arguments.iter().try_for_each(|arguments| self.arguments(arguments, message))?;
            }
            InlineExpression::Placeable { .. } => {
                return Err(message.place.error("this string has doubled braces").with_help("write `{ $name }`"));
            }
        }
        Ok(())
    }

    fn arguments(&mut self, arguments: &CallArguments<&'a str>, message: &mut Message) -> Outcome<()> {
        let mut values = arguments.positional.iter().chain(arguments.named.iter().map(|named| &named.value));
        values.try_for_each(|value| self.inline(value, message))
    }

    fn check_references(&mut self) -> Outcome<()> {
        for (key, name) in self.references.iter().filter(|(key, _)| !self.defined.contains(key)) {
            let mut known = Vec::from_iter(self.defined.iter().map(String::as_str));
            sorting::sort(&mut known);
            let help = format!("for a value from the game, write `{{ ${name} }}`; or {}", suggest(key, known));
            let problem = self.document.place_of(name).error(format!("there is no string `{key}` in this file"));
            self.loader.recover::<()>(Err(problem.with_help(help)))?;
        }
        Ok(())
    }
}
