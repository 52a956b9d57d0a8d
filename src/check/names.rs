//! Finds the names of art, fonts and sounds that the theme, the dialogue and the strings use, and that the game lacks.
//!
//! Such names count from the game's folder, so this looks only at files in its own `assets`.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::assets::{Asset, Context, Settings};
use crate::base::error::{Diagnostic, is_typo_of, suggest};
use crate::import::{self, LoadOptions, Place};
use crate::model::dialogue::ScriptLine;
use crate::model::font::Font;
use crate::model::sound::Clip;
use crate::model::sprite::{CSprite, SpriteSheet};
use crate::model::text::Styled;
use crate::model::text::markup::{self, Insert};
use crate::ui::{THEME_FILE, Theme, theme_parts};

pub(super) fn is_in_game(path: &Path) -> bool {
    import::normalize(path).starts_with("assets")
}

/// A context whose problems are dropped, for a file that reports them when it is checked itself.
pub(super) fn quiet<'a>(context: &Context<'a>) -> Context<'a> {
    Context::new(context.source, context.lineage)
}

/// The theme in that file, if it loads.
pub(super) fn theme_in(path: &Path, context: &Context<'_>) -> Option<Arc<Theme>> {
    Some(Settings::<Theme>::from_file(path, &(), &mut quiet(context)).ok()?.get())
}

fn by_name<A: Asset<Options: Default>>(name: &str, context: &Context<'_>) -> Result<A, Diagnostic> {
    A::from_name(name, &A::Options::default(), &mut quiet(context)).map_err(|error| {
        let help = error.diagnostics().first().and_then(Diagnostic::help).unwrap_or("add it, or mend it");
        Diagnostic::error(format!("there is no {} `{name}` that loads", A::NOUN)).with_help(help)
    })
}

/// An empty name stands for none, and is no mistake.
fn unknown<A: Asset<Options: Default>>(name: &str, context: &Context<'_>) -> Option<Diagnostic> {
    by_name::<A>(name, context).err().filter(|_| !name.is_empty())
}

pub(super) fn check_theme(path: &Path, flags: &LoadOptions, context: &mut Context<'_>) -> usize {
    let count = Settings::<Theme>::check(path, flags, context);
    let Some(theme) = theme_in(path, context).filter(|_| is_in_game(path)) else { return count };
    let sounds = &theme.sounds;
    let sounds = [&sounds.r#move, &sounds.accept, &sounds.back, &sounds.refuse, &sounds.letter];
    // A game need not have the usual sheet of portraits.
    let portraits = Some(&theme.portraits).filter(|name| **name != Theme::default().portraits);

    let mut problems = Vec::from_iter(sounds.into_iter().filter_map(|it| unknown::<Arc<Clip>>(it, context)));
    problems.extend(portraits.into_iter().chain([&theme.sheet]).filter_map(|it| unknown::<SpriteSheet>(it, context)));
    problems.extend(unknown::<Font>(&theme.font, context));
    problems.extend(by_name(&theme.font, context).ok().and_then(|font| uneven_size(&font, theme.font_size)));
    problems.extend(by_name(&theme.sheet, context).iter().flat_map(mistyped_parts));
    context.problems.extend(problems.into_iter().map(|problem| problem.in_file(path)));
    count
}

fn uneven_size(font: &Font, size: u32) -> Option<Diagnostic> {
    let own = font.main_face().face.own_size()?;
    let multiple = font.with_size(size).size() / own;
    let message = format!("the font was drawn for {own} pixels, so its strokes are uneven at a `font_size` of {size}");
    (size > 0 && (multiple - multiple.round()).abs() > 0.01)
        .then(|| Diagnostic::warning(message).with_help("give a multiple of that, or 0"))
}

fn mistyped_parts(sheet: &SpriteSheet) -> Vec<Diagnostic> {
    let parts = Vec::from_iter(theme_parts());
    let others = sheet.animations().iter().map(CSprite::name).filter(|name| !parts.contains(name));
    let slips = others.filter_map(|name| {
        let part = parts.iter().find(|part| is_typo_of(name, part) && sheet.nine_slice(part).is_err())?;
        let warning = Diagnostic::warning(format!("the theme has no use for its sheet's animation `{name}`"));
        Some(warning.with_help(format!("did you mean `{part}`?")))
    });
    slips.collect()
}

/// Looks for animations, and loads each sheet once.
#[derive(Default)]
struct Sheets(HashMap<String, Result<SpriteSheet, Diagnostic>>);

impl Sheets {
    fn find(&mut self, sheet: &str, animation: Option<&str>, context: &Context<'_>) -> Result<(), Diagnostic> {
        let loaded = self.0.entry(sheet.into()).or_insert_with(|| by_name(sheet, context)).clone()?;
        let Some(name) = animation.filter(|name| loaded.animation(name).is_err()) else { return Ok(()) };
        let help = suggest(name, loaded.animations().iter().map(CSprite::name));
        Err(Diagnostic::error(format!("the sheet `{sheet}` has no animation `{name}`")).with_help(help))
    }
}

/// A problem for each `[sprite=…/]` in those pieces of markup that shows nothing.
pub(super) fn unknown_sprites<'a>(
    texts: impl Iterator<Item = (&'a str, &'a Place)>,
    context: &Context<'_>,
) -> Vec<Diagnostic> {
    let mut sheets = Sheets::default();
    let mut problems = Vec::new();
    for (source, place) in texts.filter(|(_, place)| is_in_game(place.path())) {
        markup::read(source, &mut Styled::default(), &mut |insert, _| {
            if let Insert::Sprite { sheet, animation } = insert {
                problems.extend(sheets.find(sheet, animation, context).err().map(|problem| place.mark(problem)));
            }
            Ok(())
        });
    }
    problems
}

/// The same for each `#portrait:`.
pub(super) fn unknown_portraits(lines: &[(ScriptLine, Place)], context: &Context<'_>) -> Vec<Diagnostic> {
    let theme = theme_in(Path::new(THEME_FILE), context).unwrap_or_default();
    let mut sheets = Sheets::default();
    let problems = lines.iter().filter(|(_, place)| is_in_game(place.path())).filter_map(|(line, place)| {
        let name = line.tags.iter().find_map(|tag| tag.strip_prefix("portrait:")).filter(|name| *name != "none")?;
        Some(place.mark(sheets.find(&theme.portraits, Some(name), context).err()?))
    });
    problems.collect()
}
