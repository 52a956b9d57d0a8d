//! Finds the art that an emitter's settings name, and what is wrong with them. A game and `kineo check` both do this.

use super::settings::Particles;
use crate::assets::Settings;
use crate::base::error::{Diagnostic, Result, suggest};
use crate::import::Tunable;
use crate::model::sprite::{CSprite, SpriteSheet};

/// With more pixels than this to paint for one picture, a game cannot keep up with the display.
const MAX_PIXELS: f32 = 100e6;
/// A particle costs no more than the part of it that is in view.
const MAX_PIXELS_EACH: f32 = 1920.0 * 1080.0;

/// What the particles of usable settings show.
pub(crate) struct Art {
    /// `None` for squares.
    pub sprite: Option<CSprite>,
}

/// Returns `None` if `settings`, which are the current values of `file`, cannot be used. Each problem goes to `report`.
pub(crate) fn checked_art(
    file: &Settings<Particles>,
    settings: &Particles,
    load_sheet: impl FnOnce(&str) -> Result<SpriteSheet>,
    mut report: impl FnMut(Diagnostic),
) -> Option<Art> {
    let wrong =
        |cause: String| file.blame(Diagnostic::error(format!("one of an emitter's settings is wrong: {cause}")));
    let Particles { sheet, animation, .. } = settings;
    if let Err(cause) = settings.check() {
        report(wrong(cause));
        return None;
    }
    let sprite = match (sheet.as_str(), animation.as_str()) {
        ("", "") => None,
        ("", _) => {
            report(wrong(format!("the animation `{animation}` needs a `sheet`")));
            return None;
        }
        _ => match load_sheet(sheet) {
            Ok(loaded) if animation.is_empty() => Some((&loaded).into()),
            Ok(loaded) => {
                let Ok(sprite) = loaded.animation(animation) else {
                    let help = suggest(animation, loaded.animations().iter().map(CSprite::name));
                    report(wrong(format!("the sheet `{sheet}` has no animation `{animation}`")).with_help(help));
                    return None;
                };
                Some(sprite)
            }
            Err(error) => {
                // A sheet that is missing has no file to name, so the settings are named in its place.
                for problem in error.diagnostics().iter().cloned() {
                    report(if problem.file().is_some() { problem } else { file.blame(problem) });
                }
                return None;
            }
        },
    };
    if let Some(warning) = too_much_to_draw(settings, sprite.as_ref()) {
        report(file.blame(warning));
    }
    Some(Art { sprite })
}

fn too_much_to_draw(settings: &Particles, sprite: Option<&CSprite>) -> Option<Diagnostic> {
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let lifetime = mean(&settings.lifetime);
    let seconds = if settings.duration > 0.0 { lifetime.min(settings.duration) } else { lifetime };
    let count = (settings.burst as f32 + settings.rate * seconds).min(settings.limit as f32);

    let frames = sprite.map_or(&[][..], CSprite::frames);
    let art_pixels = frames.iter().map(|frame| frame.width() * frame.height()).max().unwrap_or(1);
    let scale = mean(&settings.size) * mean(&settings.scales);
    let pixels = (art_pixels as f32 * scale * scale).min(MAX_PIXELS_EACH);
    (count * pixels > MAX_PIXELS).then(|| {
        let message = format!("{} particles of {} pixels each are too much to draw", count as u32, pixels as u32);
        Diagnostic::warning(message)
            .with_help("keep the count times the size under 100 million pixels, with a lower `limit` or `size`")
    })
}
