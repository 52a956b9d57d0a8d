//! The font that a game holds: the faces of one file at a size, and those to fall back on.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::built_in;
use super::face::{Glyph, MAX_SIZE, SizedFace};
use crate::model::sprite::Lineage;

/// What loading a font's file gives.
pub(crate) struct FontFile {
    /// Empty for the built-in font.
    pub path: PathBuf,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    pub format: &'static str,
    pub lineage: Lineage,
    /// Its own face, and then the fallbacks that its descriptor lists.
    pub faces: Vec<Arc<SizedFace>>,
    /// The same faces at the other sizes that have been asked for, so that no glyph is made twice.
    pub other_sizes: Mutex<BTreeMap<u32, Vec<Arc<SizedFace>>>>,
}

impl FontFile {
    fn faces_at(&self, size: Option<u32>) -> Vec<Arc<SizedFace>> {
        let Some(size) = size else { return self.faces.clone() };
        let scale = size as f32 / self.faces[0].size;
        let resize = |(index, sized): (usize, &Arc<SizedFace>)| {
            let wanted = match (sized.size * scale, sized.face.own_size()) {
                _ if index == 0 => size as f32,
                (scaled, Some(own)) => (scaled / own).round().max(1.0) * own,
                (scaled, None) => scaled.round(),
            };
            Arc::new(SizedFace::new(sized.face.clone(), wanted))
        };
        let mut sizes = self.other_sizes.lock().unwrap_or_else(PoisonError::into_inner);
        sizes.entry(size).or_insert_with(|| self.faces.iter().enumerate().map(resize).collect()).clone()
    }
}

/// A font at one size, from [`World::font`](crate::World::font). `Font::default()` is the built-in one. Clones share it.
///
/// ```
/// # use kineo::prelude::*;
/// let large = kineo::Font::default().with_size(20);
/// let title = GameObject2D::text("Hi").with_font(&large);
/// assert_eq!(title.size(), vec2(12.0, 20.0));
/// ```
#[derive(Clone)]
pub struct Font(Arc<Shared>);

struct Shared {
    file: Arc<FontFile>,
    /// The size and the fallbacks that the game has given it, which a reloaded file gets too.
    size: Option<u32>,
    fallbacks: Vec<Font>,
    /// All faces, in the order that they are tried. There is at least one.
    faces: Vec<Arc<SizedFace>>,
}

impl Font {
    pub(crate) fn of_file(file: FontFile) -> Self {
        Self::new(Arc::new(file), None, Vec::new())
    }

    fn new(file: Arc<FontFile>, size: Option<u32>, fallbacks: Vec<Self>) -> Self {
        let mut faces = file.faces_at(size);
        faces.extend(fallbacks.iter().flat_map(|fallback| fallback.0.faces.iter().cloned()));
        Self(Arc::new(Shared { file, size, fallbacks, faces }))
    }

    /// The same font at another size, from 1 to 512 pixels. For an outline font that is its em. A font that is made of
    /// images takes the nearest whole multiple of its own size.
    #[must_use]
    pub fn with_size(&self, pixels: u32) -> Self {
        Self::new(self.0.file.clone(), Some(pixels.clamp(1, MAX_SIZE as u32)), self.0.fallbacks.clone())
    }

    /// The same font, with another for the characters that it lacks. The other keeps its own size.
    #[must_use]
    pub fn with_fallback(&self, other: &Self) -> Self {
        Self::new(self.0.file.clone(), self.0.size, self.0.fallbacks.iter().chain([other]).cloned().collect())
    }

    /// Its size in pixels. Until it is given one, a pixel font has the size that it was drawn for, and any other has 16.
    pub fn size(&self) -> f32 {
        self.main_face().size
    }

    /// The pixels from one line to the next.
    pub fn line_height(&self) -> f32 {
        let metrics = self.main_face().metrics;
        metrics.ascent + metrics.descent + metrics.line_gap
    }

    /// Whether it, or one of its fallbacks, can show that character.
    pub fn has(&self, character: char) -> bool {
        self.glyph(character).is_some()
    }

    pub(crate) fn file(&self) -> &FontFile {
        &self.0.file
    }

    /// The file that it was loaded from, unless it is the built-in font.
    pub(crate) fn path(&self) -> Option<&Path> {
        Some(self.0.file.path.as_path()).filter(|path| !path.as_os_str().is_empty())
    }

    pub(crate) fn main_face(&self) -> &SizedFace {
        &self.0.faces[0]
    }

    /// A character's glyph, with the face that it is from. Spaces and characters that show nothing always have one.
    pub(crate) fn glyph(&self, character: char) -> Option<(Glyph, &SizedFace)> {
        let main = self.main_face();
        let space = || main.glyph(' ').map_or((main.size / 3.0).round(), |space| space.advance);
        let find = |character| self.0.faces.iter().find_map(|face| Some((face.glyph(character)?, &**face)));
        match character {
            '\t' => Some((Glyph::blank(4.0 * space()), main)),
            _ if is_invisible(character) => Some((Glyph::blank(0.0), main)),
            ' ' | '\u{a0}' | '\r' | '\n' => Some((Glyph::blank(space()), main)),
            _ if character.is_whitespace() => {
                Some((Glyph::blank(find(character).map_or_else(space, |(glyph, _)| glyph.advance)), main))
            }
            _ => find(character).or_else(|| find(plain_form(character)?)),
        }
    }

    /// Whether both have the same faces, and so give the same glyphs.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.faces.iter().map(Arc::as_ptr).eq(other.0.faces.iter().map(Arc::as_ptr))
    }

    /// The same font, made of those of the `latest` files that are new versions of its own.
    pub(crate) fn updated(&self, latest: &[Self]) -> Self {
        let file = latest.iter().map(|font| &font.0.file).find(|file| file.lineage == self.0.file.lineage);
        let fallbacks = self.0.fallbacks.iter().map(|fallback| fallback.updated(latest)).collect();
        Self::new(file.unwrap_or(&self.0.file).clone(), self.0.size, fallbacks)
    }
}

/// Soft hyphens, joiners, marks of direction, variation selectors and the like.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    )
}

/// The ASCII character that can stand in for a quotation mark or a dash.
fn plain_form(character: char) -> Option<char> {
    match character {
        '‘' | '’' | 'ʼ' => Some('\''),
        '“' | '”' => Some('"'),
        '‐' | '‑' | '–' | '—' | '−' => Some('-'),
        _ => None,
    }
}

/// The built-in font, which is 10 pixels high, and covers the languages of Europe that are written in Latin letters.
impl Default for Font {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Font> = LazyLock::new(|| {
            let face = built_in::face();
            let size = face.size;
            Font::of_file(FontFile {
                path: PathBuf::new(),
                files: Vec::new(),
                format: "built-in",
                lineage: Lineage::new(),
                faces: vec![Arc::new(SizedFace::new(Arc::new(face), size))],
                other_sizes: Mutex::default(),
            })
        });
        BUILT_IN.clone()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:?}, {} px)", self.path().unwrap_or(Path::new("built-in")), self.size())
    }
}
