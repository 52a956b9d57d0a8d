//! Reads a `NAME.font.json`, which says what an image's glyphs are, or gives another font a size and fallbacks.

use std::sync::Arc;

use super::file::{self, Content, LoadedFace};
use super::glyph_image;
use crate::import::document::{Document, Node, Record};
use crate::import::source::identity;
use crate::import::{Loader, Outcome, check_version};
use crate::model::font::{Font, MAX_SIZE};

const VERSION: u32 = 1;
const KEYS: [&str; 5] = ["version", "source", "size", "smooth", "fallbacks"];
/// In `fallbacks`, this stands for the engine's own font.
const BUILT_IN: &str = "built-in";
/// The most fonts that one can name, at any depth.
const MAX_FONTS: usize = 32;

/// The descriptor's own face, and then its fallbacks.
pub(super) fn read(loader: &mut Loader<'_>, document: &Document) -> Outcome<Vec<LoadedFace>> {
    Reader { loader, font_count: 0 }.descriptor(document)
}

struct Reader<'l, 's> {
    loader: &'l mut Loader<'s>,
    font_count: usize,
}

impl Reader<'_, '_> {
    fn descriptor(&mut self, document: &Document) -> Outcome<Vec<LoadedFace>> {
        let record = document.root().record()?;
        check_version("font descriptor", record.get("version"), VERSION)?;
        self.loader.open_sheets.push(identity(self.loader.source, document.path()));
        let mut faces = self.own_faces(&record)?;
        if let Some(node) = record.get("size") {
            let size = Some(node.number()? as f32).filter(|size| (1.0..=MAX_SIZE).contains(size));
            faces[0].size = size.ok_or_else(|| node.must_be("from 1 to 512"))?;
        }
        for fallback in record.list("fallbacks", "")? {
            let mut more = self.named_font(&fallback, None)?;
            // An ordinary outline font has no size of its own to keep.
            if more[0].face.own_size().is_none() && more[0].size == file::DEFAULT_SIZE {
                more[0].size = faces[0].size;
            }
            faces.append(&mut more);
        }
        self.loader.open_sheets.pop();
        Ok(faces)
    }

    fn own_faces(&mut self, record: &Record<'_>) -> Outcome<Vec<LoadedFace>> {
        let source = record.get("source");
        let image_keys = glyph_image::KEYS.into_iter().filter(|_| source.is_none());
        let keys = Vec::from_iter(KEYS.into_iter().chain(image_keys));
        record.check_keys(&keys, &[], &mut |problem| self.loader.report(problem));
        match source {
            Some(source) => self.named_font(&source, record.read("smooth", Node::flag)?),
            None => Ok(vec![LoadedFace::of_bitmap(glyph_image::read(self.loader, record)?, "image")]),
        }
    }

    /// Reads the font whose path is the text of `node`.
    fn named_font(&mut self, node: &Node<'_>, is_smooth: Option<bool>) -> Outcome<Vec<LoadedFace>> {
        self.font_count += 1;
        if self.font_count > MAX_FONTS {
            return Err(node.error("the fallbacks are over the limit of 32 in a font"));
        }
        let stated = node.text()?;
        if stated == BUILT_IN {
            let font = Font::default();
            return Ok(vec![LoadedFace {
                face: Arc::clone(&font.main_face().face),
                size: font.size(),
                format: BUILT_IN,
            }]);
        }
        let path = self.loader.locate(&stated, &node.place())?;
        if self.loader.open_sheets.contains(&identity(self.loader.source, &path)) {
            return Err(node.error(format!("`{stated}` leads back to this font")));
        }
        match file::read(self.loader, &path, is_smooth)? {
            Content::Face(face) => Ok(vec![face]),
            Content::Descriptor(document) => self.descriptor(&document),
        }
    }
}
