//! `kineo inspect` of a font: its size and its characters, for people or as JSON.

use std::path::Path;

use kineo::tools::FontFacts;
use kineo::{Assets, Diagnostic};
use serde_json::{Value, json};

use super::numbers::pixels;
use crate::console::{self, count, printable};

/// The summary shows at most this many characters.
const MAX_SHOWN: usize = 400;
const CHARACTERS_PER_LINE: usize = 80;

pub fn run(path: &Path, as_json: bool) -> kineo::Result {
    let assets = Assets::default();
    let font = assets.load_font(path)?;
    let warnings = assets.warnings();
    console::warn(&warnings);
    let FontFacts { format, own_size, ascent, characters, .. } = FontFacts::of(&font);
    if as_json {
        return console::print(json!({
            "format": format,
            "warnings": Value::from_iter(warnings.iter().map(Diagnostic::summary)),
            "size": pixels(font.size()),
            "own_size": own_size.map(pixels),
            "line_height": pixels(font.line_height()),
            "baseline": pixels(ascent),
            "glyphs": characters.len(),
            "characters": String::from_iter(&characters),
        }));
    }
    let size = match own_size.map(pixels) {
        Some(own) => format!("A pixel font, which is crisp at {own} pixels and its multiples"),
        None => "An outline font, with smooth edges at any size".into(),
    };
    let mut lines = vec![
        format!("{}: {format}, {}", path.display(), count(characters.len(), "glyph")),
        format!("  {size}"),
        format!(
            "  At {} pixels, lines are {} apart, with the baseline at {ascent}",
            pixels(font.size()),
            font.line_height()
        ),
    ];
    let visible = Vec::from_iter(characters.iter().filter(|it| !it.is_whitespace() && !it.is_control()));
    let rows = visible[..visible.len().min(MAX_SHOWN)].chunks(CHARACTERS_PER_LINE);
    lines.extend(rows.map(|row| format!("  {}", printable(&String::from_iter(row.iter().copied())))));
    lines.extend((visible.len() > MAX_SHOWN).then(|| format!("  and {} more", visible.len() - MAX_SHOWN)));
    console::print(lines.join("\n"))
}
