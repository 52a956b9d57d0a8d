//! `kineo render` of a font: some words on a clear background.

use std::path::Path;

use kineo::prelude::*;
use kineo::tools::{FontFacts, stage_png, text_extent};
use kineo::{Diagnostic, DrawList};

use super::args::{Args, check_size};
use crate::commands::font_args;
use crate::console;

const SAMPLE: &str = "The quick brown fox jumps over the lazy dog.\nPACK MY BOX WITH FIVE DOZEN JUGS! 0123456789";

pub fn run(args: &Args, path: &Path) -> kineo::Result {
    if args.animation.is_some() || args.at.is_some() || args.flip || args.boxes || args.is_gif() {
        let message = "this is a font, and `--animation`, `--at`, `--boxes`, `--flip` and GIFs are for sheets";
        return Err(Diagnostic::error(message).in_file(path).into());
    }
    let font = font_args::load(path)?;
    let font = args.size.map_or(font.clone(), |size| font.with_size(size));
    let facts = FontFacts::of(&font);
    let mut outputs = args.claim_output("font", &facts.files)?;
    console::warn(args.size.zip(facts.own_size).and_then(|(size, own)| odd_size(size, own, font.size())).as_slice());

    let sample = || SAMPLE.chars().filter(|&it| font.has(it)).collect();
    let words: String = args.text.clone().unwrap_or_else(sample);
    let text = GameObject2D::text(words).with_font(&font).wrapped(args.width.map_or(f32::INFINITY, |it| it as f32));
    let extent = text_extent(&text);
    let size = extent.size().max(Vec2::ONE);
    check_size(size * args.scale as f32).map_err(|problem| problem.in_file(path))?;
    let mut world = World::new(size.x as u32, size.y as u32);
    world.view.background = Color::CLEAR;
    world.spawn(text.at(-extent.x, -extent.y));
    console::warn(&world.diagnostics());

    let mut list = DrawList::new();
    list.build(&world, 1.0);
    stage_png(&mut outputs, &args.out, &list.to_enlarged_picture(args.scale))?;
    outputs.commit()
}

/// The warning for a size that is no multiple of a pixel font's own.
fn odd_size(wanted: u32, own: f32, drawn: f32) -> Option<Diagnostic> {
    let multiple = wanted as f32 / own;
    let outcome =
        if drawn == wanted as f32 { "its strokes are uneven".into() } else { format!("it is drawn at {drawn}") };
    let problem = Diagnostic::warning(format!("{wanted} is no multiple of this pixel font's own size, so {outcome}"));
    ((multiple - multiple.round()).abs() * own > 0.5)
        .then(|| problem.with_help(format!("its own size is {}", own.round())))
}
