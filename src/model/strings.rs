//! The strings of one language, which Fluent formats.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::resolver::ResolverError;
use fluent_bundle::resolver::errors::ReferenceKind;
use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::text::markup::as_value;
use crate::base::error::Diagnostic;
use crate::base::name::Name;

/// The most characters in a number. Fluent panics if it looks for the plural of a much longer one.
pub(crate) const MAX_NUMBER_LENGTH: usize = 15;
const MAX_FRACTION_DIGITS: usize = 6;
/// The language that the others fall back on, if the game has it.
const USUAL_LANGUAGE: &str = "en";

/// Unicode's names for them. A language uses some.
pub(crate) const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// The forms that the numbers up to 100 take in a language, each with the first such number.
pub(crate) fn plural_forms(language: LanguageIdentifier) -> Vec<(&'static str, u32)> {
    let source = "a = {$n ->\n [zero] zero\n [one] one\n [two] two\n [few] few\n [many] many\n *[other] other\n}";
    let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(partial, _)| partial);
    let strings = Strings::new(Path::new(""), language, resource, Vec::new());
    let forms =
        Vec::from_iter((0..=100).map(|number| strings.format("a", &[("n", number.to_string())], &mut Vec::new())));
    let first_of = |form| Some((form, forms.iter().position(|it| it.as_deref() == Some(form))? as u32));
    PLURAL_FORMS.into_iter().filter_map(first_of).collect()
}

/// Clones share the strings.
#[derive(Clone)]
pub(crate) struct Strings(Arc<Shared>);

struct Shared {
    path: PathBuf,
    bundle: FluentBundle<FluentResource>,
    /// In file order.
    keys: Vec<Name>,
}

/// `pt`, for `pt-BR`, `pt_BR` and `pt`.
pub(crate) fn without_region(code: &str) -> &str {
    code.split_once(['-', '_']).map_or(code, |(language, _)| language)
}

/// The language that a game starts in, and that stands in for strings that another lacks. `languages` is sorted.
pub(crate) fn first_language(languages: &[Name]) -> Option<&Name> {
    let english = languages.iter().filter(|it| without_region(it) == USUAL_LANGUAGE);
    english.min().or(languages.first())
}

impl Strings {
    /// `resource` has been checked by its importer.
    pub fn new(path: &Path, language: LanguageIdentifier, resource: FluentResource, keys: Vec<Name>) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // Those marks are for text that mixes directions, and no font here has them.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::String(words) => Some(as_value(words)),
            FluentValue::Number(number) => Some(as_value(&number.as_string())),
            _ => None,
        }));
        // The only error is for a name that is taken.
        _ = bundle.add_function("NUMBER", number);
        bundle.add_resource_overriding(resource);
        Self(Arc::new(Shared { path: path.into(), bundle, keys }))
    }

    /// The markup of a message, or of its attribute for a key such as `door.locked`, with the values put in.
    ///
    /// A value that is not given stays in it as `{$name}`. Other problems are added to `problems`.
    pub fn format(&self, key: &str, values: &[(&str, String)], problems: &mut Vec<Diagnostic>) -> Option<String> {
        let Shared { path, bundle, .. } = &*self.0;
        let pattern = match key.split_once('.') {
            Some((message, attribute)) => bundle.get_message(message)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(key)?.value()?,
        };
        let arguments = FluentArgs::from_iter(values.iter().map(|(name, words)| (*name, value_of(words))));
        let mut markup = String::new();
        let mut errors = Vec::new();
        // `format_pattern` would pass the whole string through the formatter, as if it were a value.
        bundle.write_pattern(&mut markup, pattern, Some(&arguments), &mut errors).ok()?;
        let is_about_value = |error: &FluentError| {
            matches!(error, FluentError::ResolverError(ResolverError::Reference(ReferenceKind::Variable { .. })))
        };
        let cause = |error: &FluentError| match error {
            FluentError::ResolverError(ResolverError::Cyclic) => "refers to itself".into(),
            FluentError::ResolverError(ResolverError::TooManyPlaceables) => "puts in over 100 things".into(),
            FluentError::ResolverError(cause) => format!("cannot be put together: {cause}"),
            other => other.to_string(),
        };
        let errors = errors.iter().filter(|error| !is_about_value(error));
        problems.extend(errors.map(|it| Diagnostic::error(format!("the string `{key}` {}", cause(it))).in_file(path)));
        Some(markup)
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    pub fn keys(&self) -> &[Name] {
        &self.0.keys
    }
}

/// Words count as a number only if that is written the same, so that a name such as `007` keeps its zeros.
fn value_of(words: &str) -> FluentValue<'_> {
    let is_plain =
        words.len() <= MAX_NUMBER_LENGTH && words.bytes().all(|it| it.is_ascii_digit() || b"-.".contains(&it));
    let number = words.parse::<FluentNumber>().ok().filter(|number| is_plain && number.as_string() == words);
    number.map_or(words.into(), FluentValue::Number)
}

/// Fluent's own `NUMBER` ignores `maximumFractionDigits`, and takes any number of others.
fn number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs<'_>) -> FluentValue<'a> {
    let Some(FluentValue::Number(number)) = positional.first() else {
        return positional.first().cloned().unwrap_or(FluentValue::Error);
    };
    let mut number = number.clone();
    if named.get("maximumFractionDigits").is_some() {
        number.options.minimum_fraction_digits = None;
    }
    number.options.merge(named);
    let options = &mut number.options;
    options.minimum_fraction_digits =
        options.minimum_fraction_digits.filter(|&digits| digits > 0).map(|digits| digits.min(MAX_FRACTION_DIGITS));
    if let Some(digits) = options.maximum_fraction_digits {
        let digits = digits.min(MAX_FRACTION_DIGITS);
        number.value = format!("{:.digits$}", number.value).parse().unwrap_or(number.value);
    }
    FluentValue::Number(number)
}
