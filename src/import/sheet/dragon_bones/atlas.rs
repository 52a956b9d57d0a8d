//! Finds a skeleton's images: in its atlases, or as files of their own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::values::{list, number};
use crate::base::error::Diagnostic;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::base::picture::Picture;
use crate::import::document::{Node, Place, Record};
use crate::import::find::file_name::{SKELETON_SUFFIX, stem_of};
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::sheet::draft::FrameDraft;
use crate::import::sheet::sparrow;
use crate::import::{Loader, Outcome, folder_of, limits};
use crate::model::sprite::{Look, Piece};

const MAX_PAGES: usize = 256;

/// One image of a skeleton, in the armature's units.
#[derive(Clone)]
pub(super) struct Texture {
    pub look: Arc<Look>,
    /// Its size before it was trimmed, and where its pixels are in that.
    pub size: Vec2,
    pub pixels: Rect,
}

pub(super) struct Textures {
    regions: HashMap<Name, Texture>,
    /// The folder of an export with no atlas.
    folder: Option<PathBuf>,
    /// What an atlas would be called, if there is none and no such folder either.
    missing_atlas: Option<String>,
    pub first_page: Image,
}

impl Textures {
    /// The atlases of `hero_ske.json` are in that file, or are `hero_tex.json`, or `hero_tex_0.json` and so on.
    pub fn load(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Self> {
        let place = root.place();
        let stem = stem_of(place.path());
        let stem = stem.strip_suffix(SKELETON_SUFFIX).unwrap_or(stem);
        let beside = |name: String| loader.folders.follow(folder_of(place.path()), &name).map(|(path, _)| path);
        let mut files = Vec::from_iter(beside(format!("{stem}_tex.json")));
        files.extend((0..MAX_PAGES).map_while(|number| beside(format!("{stem}_tex_{number}.json"))));
        if files.is_empty() {
            files.extend(beside("texture.json".into()));
        }
        let folder = beside(format!("{stem}_texture"));

        let mut pages = Vec::new();
        for atlas in list(root, "textureAtlas", MAX_PAGES)? {
            pages.push(read_page(loader, &atlas)?);
        }
        for file in files {
            let document = loader.document(&file)?;
            pages.push(read_page(loader, &document.root().record()?)?);
        }
        let blank = || Image::from_picture(place.path(), Picture::clear(UVec2::ONE));
        let mut textures = Self {
            regions: HashMap::new(),
            missing_atlas: (pages.is_empty() && folder.is_none()).then(|| format!("{stem}_tex.json")),
            folder,
            first_page: pages.first().map_or_else(blank, |page| page.image.clone()),
        };
        for Page { image, scale, frames } in pages {
            let pixels = image.pixels()?;
            for frame in frames {
                let piece = Piece { turn: frame.turn, ..Piece::new(pixels.clone(), frame.area) };
                let texture = Texture::new(piece, frame.canvas.as_vec2(), frame.offset.as_vec2(), scale);
                textures.regions.entry(frame.name).or_insert(texture);
            }
        }
        Ok(textures)
    }

    /// The image that a node names. One that is missing is a warning, since a game may leave out the art of some skins.
    pub fn find(&self, loader: &mut Loader<'_>, node: &Node<'_>) -> Outcome<Option<Texture>> {
        let name = node.text()?;
        if let Some(atlas) = &self.missing_atlas {
            let problem =
                Diagnostic::error(format!("the skeleton's images are missing: there is no `{atlas}` beside it"));
            return Err(Place::file(node.place().path()).mark(problem.with_help("export it with a texture atlas")));
        }
        if let Some(texture) = self.regions.get(&*name) {
            return Ok(Some(texture.clone()));
        }
        let in_folder = |folder: &PathBuf| loader.folders.follow(folder, &format!("{name}.png"));
        if let Some((file, _)) = self.folder.as_ref().and_then(in_folder) {
            return whole_image(loader, &file).map(Some);
        }
        let message = || format!("the atlas has no image `{}`, so nothing is drawn for it", name.escape_debug());
        loader.warn(&node.place(), || Diagnostic::warning(message()));
        Ok(None)
    }
}

impl Texture {
    /// `scale` is how much larger than the original the atlas has it.
    fn new(piece: Piece, canvas: Vec2, offset: Vec2, scale: f32) -> Self {
        let size = piece.size();
        let pixels = Rect::at(offset / scale, size.as_vec2() / scale);
        Self { look: Arc::new(Look::new(Arc::new(piece), size, UVec2::ZERO, Vec2::ZERO)), size: canvas / scale, pixels }
    }
}

fn whole_image(loader: &mut Loader<'_>, file: &Path) -> Outcome<Texture> {
    let image = loader.image(file)?;
    Ok(Texture::new(Piece::whole(image.pixels()?), image.size().as_vec2(), Vec2::ZERO, 1.0))
}

struct Page {
    image: Image,
    scale: f32,
    frames: Vec<FrameDraft>,
}

/// An atlas is Starling's, written as JSON.
fn read_page(loader: &mut Loader<'_>, atlas: &Record<'_>) -> Outcome<Page> {
    let image = loader.image_under(atlas, "imagePath", Fallback::OwnStem)?;
    let scale = number(atlas, "scale", 1.0)?;
    if scale < 0.001 {
        return Err(atlas.need("scale")?.must_be("at least 0.001"));
    }
    let regions = atlas.need("SubTexture")?.items()?;
    limits::check_frames(regions.len() as u64).map_err(|error| atlas.place().mark(error))?;
    let mut frames = Vec::new();
    for node in &regions {
        let frame = sparrow::frame(node, &image)?;
        if !frame.area.fits_in(image.size()) {
            let (PixelRect { x, y, width, height }, file) = (frame.area, image.path().display());
            return Err(node.error(format!("these {width}×{height} pixels at ({x}, {y}) are not all on `{file}`")));
        }
        frames.push(frame);
    }
    Ok(Page { image, scale, frames })
}
