//! Checks an emitter's settings file, and the art that it names.

use std::path::Path;

use super::names::{is_in_game, quiet};
use crate::assets::{Asset, Context, Settings};
use crate::import::LoadOptions;
use crate::model::sprite::SpriteSheet;
use crate::world::{Particles, checked_particle_art};

pub(super) fn check(path: &Path, _flags: &LoadOptions, context: &mut Context<'_>) -> usize {
    let outcome = Settings::<Particles>::from_file(path, &(), context);
    let Some(file) = context.report(outcome) else { return 1 };
    let mut settings = Particles::clone(&file.get());
    if !is_in_game(path) {
        // A sheet's name counts from the game's folder, which is not known for a file outside it.
        settings = settings.with_sheet("").with_animation("");
    }
    let mut sheet_context = quiet(context);
    let load_sheet = |name: &str| SpriteSheet::from_name(name, &Default::default(), &mut sheet_context);
    checked_particle_art(&file, &settings, load_sheet, |problem| context.problems.push(problem));
    1
}
