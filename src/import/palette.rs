//! Reads palettes: GIMP's `.gpl`, lists of hex colours, the three kinds of `.pal`, images and Aseprite files.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::find::by_ending::without_ending;
use super::find::file_name::name_of;
use super::find::walk::Walk;
use super::image::{format_of, is_aseprite};
use super::sheet::aseprite;
use super::{Loader, Outcome, Source};
use crate::base::color::Color;
use crate::base::error::{Diagnostic, Result};
use crate::base::picture::Picture;
use crate::model::palette::{Palette, Swatches};

/// The first three are those that only palettes have.
pub(crate) const PALETTE_ENDINGS: &[&str] = &["gpl", "hex", "pal", "png", "aseprite", "ase"];

/// The palettes among `paths`, and those in any folder `assets/palettes` in or under them.
pub(crate) fn find_palettes(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
    Walk::new(source).files(paths.iter().copied(), |file, is_named| {
        let has_ending = |endings| without_ending(name_of(file), endings).is_some();
        let is_in_folder = file.ancestors().skip(1).any(|folder| folder.ends_with("assets/palettes"));
        is_in_folder && has_ending(PALETTE_ENDINGS) || is_named && has_ending(&PALETTE_ENDINGS[..3])
    })
}

pub(crate) fn load_palette(source: &dyn Source, path: &Path) -> Result<Palette> {
    let mut loader = Loader::new(source);
    let outcome = read(&mut loader, path).and_then(|(colors, columns)| match colors.len() {
        0 => Err(Diagnostic::error("the palette has no colours").in_file(path)),
        1..=Palette::MAX_COLORS => Ok(Palette::of(Swatches { colors, columns, path: Some(path.into()) })),
        count => Err(too_many(count).in_file(path)),
    });
    Ok(loader.finish(path, outcome)?.0)
}

fn too_many(count: usize) -> Diagnostic {
    Diagnostic::error(format!("the palette has {count} colours, which is over the limit of 2,048"))
}

/// The colours, and how many of them are in a row.
fn read(loader: &mut Loader<'_>, path: &Path) -> Outcome<(Vec<Color>, usize)> {
    let bytes = loader.read(path)?;
    let colors = if bytes.starts_with(b"ASEF") {
        let problem = Diagnostic::error("this is an Adobe Swatch Exchange file, which kineo does not read");
        return Err(problem.in_file(path).with_help("export the palette as `.gpl`, `.hex` or a PNG"));
    } else if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"PAL ") {
        of_riff(&bytes).ok_or_else(|| Diagnostic::error("the palette is damaged: it ends too soon").in_file(path))?
    } else if is_aseprite(path, &bytes) {
        aseprite::read_palette(loader, path, &bytes)?
    } else if format_of(path, &bytes).is_some() {
        return of_image(&*loader.image_from(path, bytes)?.pixels()?).map_err(|problem| problem.in_file(path));
    } else {
        // An emulator's `.pal` is only three bytes for each colour, so it is whatever has such a size and is not text.
        let may_be_raw = without_ending(name_of(path), &["pal"]).is_some() && bytes.len() % 3 == 0;
        let raw = may_be_raw.then(|| Vec::from_iter(bytes.as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b))));
        let is_text = |document: &Document| document.text().chars().all(|it| !it.is_control() || it.is_whitespace());
        let document = Document::plain(path, bytes);
        match raw.filter(|_| !document.as_ref().is_ok_and(is_text)) {
            Some(raw) => raw,
            None => of_text(&document?)?,
        }
    };
    let columns = colors.len();
    Ok((colors, columns))
}

/// Microsoft's format: a chunk `data` holds a version, a count, and four bytes for each colour.
fn of_riff(bytes: &[u8]) -> Option<Vec<Color>> {
    let data = &bytes[bytes.windows(4).position(|name| name == b"data")?..];
    let count = usize::from(u16::from_le_bytes(*data.get(10..)?.first_chunk()?));
    Some(data.get(12..12 + 4 * count)?.as_chunks().0.iter().map(|&[r, g, b, _]| Color::rgb(r, g, b)).collect())
}

/// One colour for each pixel, or for each square if the image has been enlarged.
fn of_image(image: &Picture) -> Outcome<(Vec<Color>, usize)> {
    let is_made_of_squares = |side: &u32| {
        let is_like_corner = |x: u32, y: u32| image.pixel(x, y) == image.pixel(x - x % side, y - y % side);
        image.size() % *side == glam::UVec2::ZERO
            && (0..image.height()).all(|y| (0..image.width()).all(|x| is_like_corner(x, y)))
    };
    let side = (2..=image.size().min_element()).rfind(is_made_of_squares).unwrap_or(1);
    let size = image.size() / side;
    let count = size.x as usize * size.y as usize;
    if count > Palette::MAX_COLORS {
        return Err(too_many(count).with_help("a palette's image has one pixel or one square for each colour"));
    }
    let swatches = Picture::from_fn(size.x, size.y, |x, y| image.pixel(x * side, y * side));
    Ok((swatches.pixels().into(), if size.x == 1 { count } else { size.x as usize }))
}

fn of_text(document: &Document) -> Outcome<Vec<Color>> {
    let mut lines = document.text().lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    if lines.next_if(|line| line.eq_ignore_ascii_case("GIMP Palette")).is_some() {
        // Aseprite adds a fourth number, and says so.
        let has_alpha = lines.clone().any(|line| line.strip_prefix("Channels:").is_some_and(|it| it.trim() == "RGBA"));
        let is_setting = |line: &str| ["#", "Name:", "Columns:", "Channels:"].iter().any(|it| line.starts_with(it));
        lines.filter(|line| !is_setting(line)).map(|line| of_numbers(document, line, has_alpha)).collect()
    } else if lines.next_if(|line| line.eq_ignore_ascii_case("JASC-PAL")).is_some() {
        let stated = lines.nth(1).unwrap_or(document.text().trim_end());
        let colors = lines.map(|line| of_numbers(document, line, line.split_whitespace().count() == 4));
        let colors = colors.collect::<Outcome<Vec<_>>>()?;
        if stated.parse() != Ok(colors.len()) {
            return Err(document
                .place_of(stated)
                .error(format!("this must be the number of colours, which is {}", colors.len())));
        }
        Ok(colors)
    } else {
        let lines = lines.map(|line| line.split(';').next().and_then(|it| it.split("//").next()).unwrap_or(line));
        let words = lines.filter(|line| !line.starts_with("# ")).flat_map(|line| line.split([',', ' ', '\t']));
        let color = |word: &str| {
            Color::parse(word.trim_start_matches("0x")).ok_or_else(|| {
                let problem = document.place_of(word).error("this is not a colour such as `ff8800`");
                problem.with_help("a palette lists hex colours, or starts with `GIMP Palette` or `JASC-PAL`")
            })
        };
        words.filter(|word| !word.is_empty()).map(color).collect()
    }
}

/// A line that starts with a colour's channels. A name may follow them.
fn of_numbers(document: &Document, line: &str, has_alpha: bool) -> Outcome<Color> {
    let mut words = line.split_whitespace();
    let mut channels = [u8::MAX; 4];
    for channel in &mut channels[..if has_alpha { 4 } else { 3 }] {
        let word = words.next();
        *channel = word.and_then(|word| word.parse().ok()).ok_or_else(|| {
            let count = if has_alpha { "four" } else { "three" };
            document.place_of(word.unwrap_or(line)).error(format!("a colour is {count} whole numbers from 0 to 255"))
        })?;
    }
    Ok(bytemuck::cast(channels))
}
