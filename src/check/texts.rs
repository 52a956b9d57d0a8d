//! Compares a game's languages with each other, with its dialogue and with its fonts.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::names::{self, quiet, theme_in};
use crate::assets::{Asset, Context, project_of, script_in};
use crate::base::error::{Diagnostic, suggest};
use crate::import::{self, LoadOptions, Message, Place, Source, folder_of};
use crate::model::dialogue::{Script, ScriptLine};
use crate::model::font::Font;
use crate::model::strings::{Strings, first_language, without_region};
use crate::model::text::{Styled, markup};
use crate::ui::{THEME_FILE, ready_made_words};
use crate::world::missing_glyph;

/// The engine has words of its own for the keys that start like this, so a game's first language need not.
const OPTIONAL_PREFIXES: [&str; 3] = ["kineo-", "action-", "speaker-"];

/// A game may keep Fluent files elsewhere, to read in its own way.
pub(super) fn find_strings(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
    let is_wanted = |file: &PathBuf| {
        folder_of(file).ends_with("strings") || paths.iter().any(|path| path == file || *path == folder_of(file))
    };
    Strings::find(source, paths).into_iter().filter(is_wanted).collect()
}

/// One file of each script.
pub(super) fn find_scripts(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
    let mut files = <Arc<Script>>::find(source, paths);
    let mut projects = HashSet::new();
    files.retain(|file| source.read(file, u64::MAX).is_err() || projects.insert(project_of(file).to_path_buf()));
    files
}

/// Returns the number of files in the script.
pub(super) fn check_script(path: &Path, _flags: &LoadOptions, context: &mut Context<'_>) -> usize {
    let folder = project_of(path);
    let readable = import::Loader::new(context.source).read(path).map_err(Into::into);
    let outcome = readable.and_then(|_| script_in(folder, context));
    if let Some(loaded) = context.report(outcome) {
        let neighbours = Neighbours::of(folder, context);
        let words = loaded
            .lines
            .iter()
            .flat_map(|(line, place)| line.speaker.iter().chain([&line.words]).map(move |it| (&**it, place)));
        context.problems.extend(neighbours.missing_glyphs(words.clone()));
        context.problems.extend(names::unknown_sprites(words, context));
        context.problems.extend(names::unknown_portraits(&loaded.lines, context));
        if import::languages_in(context.source, &neighbours.folder("strings")).len() > 1 {
            context.problems.extend(untagged_lines(&loaded.lines));
        }
    }
    <Arc<Script>>::find(context.source, &[folder]).len().max(1)
}

/// One warning for each file that has lines with no id.
fn untagged_lines(lines: &[(ScriptLine, Place)]) -> Vec<Diagnostic> {
    let untagged = Vec::from_iter(lines.iter().filter(|(line, _)| line.id().is_none()).map(|(_, place)| place));
    let warn = |places: &[&Place]| {
        let others =
            if places.len() > 1 { format!(", nor can {} more in this file", places.len() - 1) } else { String::new() };
        let problem = Diagnostic::warning(format!("this line has no `#line:` tag, so it cannot be translated{others}"));
        places[0].mark(problem.with_help("end it with one, such as `#line:owl1`; Yarn's editors can add them all"))
    };
    untagged.chunk_by(|a, b| a.path() == b.path()).map(warn).collect()
}

pub(super) fn check_strings(path: &Path, _flags: &LoadOptions, context: &mut Context<'_>) -> usize {
    let Some((own, warnings)) = context.report(import::load_strings(context.source, path)) else { return 1 };
    context.problems.extend(warnings);
    let folder = folder_of(path);
    let neighbours = Neighbours::of(folder, context);
    let words = own.messages.iter().map(|it| (&*it.words, &it.place));
    context.problems.extend(neighbours.missing_glyphs(words.clone()));
    context.problems.extend(names::unknown_sprites(words, context));

    // A language such as `pt-BR` need only have what differs from `pt`.
    let code = path.file_stem().unwrap_or_default().to_string_lossy();
    let base = Some(without_region(&code)).filter(|base| *base != code).map(|base| folder.join(format!("{base}.ftl")));
    let inherited = base.and_then(|base| import::load_strings(context.source, &base).ok());
    let inherited = inherited.map(|(base, _)| base.messages).unwrap_or_default();
    context.problems.extend(menu_words(path, &code, &own.messages, &inherited));

    let languages = import::languages_in(context.source, folder);
    let first = first_language(&languages).map(|code| folder.join(format!("{code}.ftl")));
    let Some(first) = first.filter(|first| first.file_name() != path.file_name()) else { return 1 };
    // The problems of these other files are reported when they are checked themselves.
    let Ok((originals, _)) = import::load_strings(context.source, &first) else { return 1 };
    let mut originals = originals.messages;
    let script = script_in(&neighbours.folder("dialogue"), &mut quiet(context));
    originals.extend(script.iter().flat_map(|script| &script.lines).filter_map(|(line, place)| {
        let values = line.values.iter().map(|(name, _)| name.to_string()).collect();
        Some(Message { key: line.key()?, place: place.clone(), words: line.words.clone(), values })
    }));
    context.problems.extend(differences(path, &own.messages, &inherited, &originals));
    1
}

/// Warnings for the words of the ready-made menus that a language has mistyped, and for those that it lacks.
fn menu_words(path: &Path, code: &str, own: &[Message], inherited: &[Message]) -> Vec<Diagnostic> {
    let words = Vec::from_iter(ready_made_words(code));
    let keys = || words.iter().map(|(key, ..)| key.as_str());
    let mistyped = own.iter().filter(|it| it.key.starts_with("kineo-") && keys().all(|key| key != it.key));
    let mut problems = Vec::from_iter(mistyped.map(|Message { key, place, .. }| {
        place.mark(Diagnostic::warning(format!("the menus have no word `{key}`")).with_help(suggest(key, keys())))
    }));
    let missing = words
        .iter()
        .filter(|(key, _, is_built_in)| !is_built_in && own.iter().chain(inherited).all(|it| it.key != *key));
    let missing = Vec::from_iter(missing.map(|(key, english, _)| format!("{key} = {english}")));
    if !missing.is_empty() {
        let warning =
            Diagnostic::warning(format!("the ready-made menus lack {} words in this language", missing.len()));
        problems.push(warning.in_file(path).with_help(format!("add these, translated:\n{}", missing.join("\n"))));
    }
    problems
}

/// What the language in `path` lacks of the originals, and what it has that they do not.
fn differences(path: &Path, own: &[Message], inherited: &[Message], originals: &[Message]) -> Vec<Diagnostic> {
    let file = path.file_name().unwrap_or_default().display();
    let mut keys: HashSet<_> = own.iter().chain(inherited).map(|message| &message.key).collect();
    let missing = originals.iter().filter(|original| keys.insert(&original.key));
    let mut problems = Vec::from_iter(missing.map(|Message { key, place, .. }| {
        place.mark(
            Diagnostic::warning(format!("`{file}` has no string `{key}`")).with_help(format!("add `{key} = …` to it")),
        )
    }));
    let originals: HashMap<_, _> = originals.iter().map(|message| (&message.key, message)).collect();
    for Message { key, place, values, .. } in own {
        let message = match originals.get(key) {
            None if OPTIONAL_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) => continue,
            None if key.starts_with("line-") => format!("no line of the dialogue has the tag for `{key}`"),
            None => format!("the game's first language has no string `{key}`"),
            Some(original) => match values.iter().find(|name| !original.values.contains(name)) {
                Some(name) => format!("`{key}` uses `${name}`, which the original does not"),
                None => continue,
            },
        };
        problems.push(place.mark(Diagnostic::warning(message)));
    }
    problems
}

/// The `assets` that a folder of strings or of dialogue lies in.
struct Neighbours {
    assets: PathBuf,
    /// The theme's font if it names one, or else all the game's fonts, or else the built-in one.
    fonts: Vec<Font>,
}

impl Neighbours {
    fn of(folder: &Path, context: &Context<'_>) -> Self {
        let assets = if folder.file_name().is_some() { folder_of(folder).into() } else { folder.join("..") };
        let source = context.source;
        let theme = assets.join(Path::new(THEME_FILE).file_name().unwrap_or_default());
        let named = theme_in(&theme, context).map(|theme| theme.font.clone());
        let fonts = assets.join("fonts");
        let files = match named.filter(|name| !name.is_empty()) {
            Some(name) => {
                Vec::from_iter(import::find_named(source, &name, "", &fonts.to_string_lossy(), Font::ENDINGS))
            }
            None => Font::find(source, &[&fonts]),
        };
        let mut fonts = Vec::from_iter(files.iter().flat_map(|file| Font::from_file(file, &(), &mut quiet(context))));
        if fonts.is_empty() {
            fonts.push(Font::default());
        }
        Self { assets, fonts }
    }

    fn folder(&self, name: &str) -> PathBuf {
        self.assets.join(name)
    }

    /// A warning for each character that no font has, at the first of those pieces of markup that uses it.
    fn missing_glyphs<'a>(&self, texts: impl Iterator<Item = (&'a str, &'a Place)>) -> Vec<Diagnostic> {
        /// A script in the wrong font lacks thousands.
        const MAX_LISTED: usize = 10;

        let mut seen = BTreeSet::new();
        let mut problems = Vec::new();
        let mut missing = String::new();
        for (source, place) in texts {
            let mut styled = Styled::default();
            markup::read(source, &mut styled, &mut |_, _| Ok(()));
            let is_missing = |&it: &char| seen.insert(it) && !self.fonts.iter().any(|font| font.has(it));
            for character in styled.words.chars().filter(is_missing) {
                let problem = match &self.fonts[..] {
                    [only] => missing_glyph(character, only),
                    _ => Diagnostic::warning(format!(
                        "no font has a glyph for `{character}` (U+{:04X})",
                        u32::from(character)
                    )),
                };
                problems.push(place.mark(problem));
                missing.push(character);
            }
        }
        if let Some(first) = problems.get(MAX_LISTED).and_then(Diagnostic::file) {
            let count = problems.len() - MAX_LISTED;
            let listed = String::from_iter(missing.chars().skip(MAX_LISTED).take(200));
            let more = Diagnostic::warning(format!("{count} more characters have no glyph"))
                .with_help(format!("they begin with `{listed}`"));
            problems.splice(MAX_LISTED.., [more.in_file(first.to_path_buf())]);
        }
        problems
    }
}
