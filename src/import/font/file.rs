//! Tells a font file's format by its content, and reads it.

use std::path::Path;
use std::sync::Arc;

use super::{bmfont, bmfont_binary, bmfont_text};
use crate::base::error::Diagnostic;
use crate::import::document::{Document, Syntax};
use crate::import::image::format_of;
use crate::import::{Loader, Outcome, stem_of};
use crate::model::font::{BitmapFace, Face, OutlineFace};

/// The size of an outline font that is no pixel font, if the game gives none.
pub(super) const DEFAULT_SIZE: f32 = 16.0;

pub(super) struct LoadedFace {
    pub face: Arc<dyn Face>,
    pub size: f32,
    pub format: &'static str,
}

impl LoadedFace {
    pub fn of_bitmap(face: BitmapFace, format: &'static str) -> Self {
        Self { size: face.size, face: Arc::new(face), format }
    }
}

pub(super) enum Content {
    Face(LoadedFace),
    Descriptor(Document),
}

/// `is_smooth` says whether an outline font's edges may be partly clear. By default those of a pixel font are not.
pub(super) fn read(loader: &mut Loader<'_>, path: &Path, is_smooth: Option<bool>) -> Outcome<Content> {
    let bytes = loader.read(path)?;
    let error = |message: &str| Diagnostic::error(message).in_file(path);
    let outline = |bytes, format| {
        let mut face = OutlineFace::parse(bytes).map_err(|cause| error(&cause))?;
        face.is_smooth = is_smooth.unwrap_or(face.is_smooth);
        let size = face.own_size().unwrap_or(DEFAULT_SIZE);
        Ok(Content::Face(LoadedFace { face: Arc::new(face), size, format }))
    };
    let (draft, format) = match bytes.get(..4).unwrap_or_default() {
        b"\0\x01\0\0" | b"true" | b"ttcf" => return outline(bytes, "truetype"),
        b"OTTO" => return outline(bytes, "opentype"),
        b"wOFF" | b"wOF2" => {
            return Err(error("this is a WOFF font, for web pages").with_help("use its `.ttf` or `.otf` file"));
        }
        [b'B', b'M', b'F', _] => (bmfont_binary::read(path, &bytes)?, "bmfont-binary"),
        _ if format_of(path, &bytes).is_some() => {
            let name = stem_of(path);
            let help =
                format!(r#"write `{name}.font.json` beside it, such as {{ "characters": "ABC" }}, and load that"#);
            return Err(error("an image does not say which characters it shows").with_help(help));
        }
        _ => {
            let unknown = || error("this is not a font that kineo reads").with_help("use BMFont, TrueType or OpenType");
            let is_binary = bytes.contains(&0) && encoding_rs::Encoding::for_bom(&bytes).is_none();
            let document = if is_binary { return Err(unknown()) } else { Document::parse(path, bytes)? };
            match document.syntax() {
                Syntax::Json => return Ok(Content::Descriptor(document)),
                Syntax::Xml if document.root().is("font") => (bmfont_text::read_xml(&document)?, "bmfont-xml"),
                Syntax::Plain if bmfont_text::is_text(document.text()) => {
                    (bmfont_text::read_text(&document)?, "bmfont-text")
                }
                _ => return Err(unknown()),
            }
        }
    };
    Ok(Content::Face(LoadedFace::of_bitmap(bmfont::build(loader, draft)?, format)))
}
