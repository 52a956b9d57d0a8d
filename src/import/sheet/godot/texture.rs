//! Godot's textures, which are images or parts of them, and the frames that show them.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use glam::{BVec2, IVec2, UVec2, Vec2};

use super::resources::{Resource, Resources, stated_path};
use super::text::Value;
use crate::base::color::Color;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::picture::Picture;
use crate::import::document::Place;
use crate::import::find::file_name::{Kind, kind_of};
use crate::import::image::Image;
use crate::import::sheet::draft::{Draft, FrameDraft};
use crate::import::sheet::project::has_ending;
use crate::import::{Loader, Outcome};
use crate::model::sprite::{NormalMap, Piece};

/// An `AtlasTexture` may be cut from another, to this depth.
const MAX_NESTING: usize = 16;

#[derive(Clone)]
pub(super) struct Texture {
    image: Image,
    /// Where its top-left corner lies on the image.
    corner: IVec2,
    pub size: IVec2,
    /// The part of the image that it shows, from `min` up to `max`. The rest of it is a clear margin.
    min: IVec2,
    max: IVec2,
}

impl Texture {
    fn whole(image: Image) -> Self {
        let size = image.size().as_ivec2();
        Self { image, corner: IVec2::ZERO, size, min: IVec2::ZERO, max: size }
    }

    /// What shows where a texture is `null`.
    pub fn blank(path: &Path) -> Self {
        Self::whole(Image::from_picture(path, Picture::clear(UVec2::ONE)))
    }

    /// Whether the reference is to an image or a part of one, and not to a gradient, a vector drawing or the like.
    pub fn is_art(resources: &mut Resources<'_, '_>, reference: &Value) -> Outcome<bool> {
        if reference.is_null() {
            return Ok(false);
        }
        let mut section = reference.resource()?;
        if section.is_external() {
            let path = stated_path(&section);
            if !has_ending(Path::new(&path), "tres") {
                return Ok(path.starts_with("uid://") || kind_of(Path::new(&path)) == Some(Kind::Image));
            }
            section = resources.text(reference)?;
        }
        let atlas = section.get("atlas").filter(|atlas| !atlas.is_null());
        let is_vector = |atlas: Value| atlas.resource().is_ok_and(|it| has_ending(Path::new(&stated_path(&it)), "svg"));
        Ok(section.class() == "AtlasTexture" && atlas.is_some_and(|atlas| !is_vector(atlas)))
    }

    /// `None` for `null`, and for an `AtlasTexture` with no atlas.
    pub fn read(resources: &mut Resources<'_, '_>, reference: &Value) -> Outcome<Option<Self>> {
        let mut cuts = Vec::new();
        let mut reference = reference.clone();
        let image = loop {
            if reference.is_null() {
                return Ok(None);
            } else if cuts.len() == MAX_NESTING {
                return Err(reference.place().error("textures are cut from each other over the limit of 16 deep"));
            }
            let section = match resources.follow(&reference)? {
                Resource::File(path) => break resources.loader.image(&path)?,
                Resource::Text(section) => section,
            };
            if section.class() != "AtlasTexture" {
                let problem = reference.place().error(format!("this is a `{}`, which is not read", section.class()));
                return Err(problem.with_help("use an image, or an `AtlasTexture` that is cut from one"));
            }
            let Some(atlas) = section.get("atlas") else { return Ok(None) };
            cuts.push((section.read("region", Value::rect)?, section.read("margin", Value::rect)?));
            reference = atlas;
        };
        let cut = |atlas: Self, (region, margin): (Option<Rect>, Option<Rect>)| {
            atlas.cut(region.unwrap_or_default(), margin.unwrap_or_default())
        };
        Ok(Some(cuts.into_iter().rev().fold(Self::whole(image), cut)))
    }

    /// What an `AtlasTexture` shows of this. A side of zero stands for the whole side.
    pub fn cut(&self, region: Rect, margin: Rect) -> Self {
        let size = Vec2::select(region.size().cmpgt(Vec2::ZERO), region.size(), self.size.as_vec2());
        let part = self.part(region.min(), size);
        Self { corner: part.corner - margin.min().as_ivec2(), size: part.size + margin.size().as_ivec2(), ..part }
    }

    /// Fractions of a pixel are rounded down.
    pub fn part(&self, corner: Vec2, size: Vec2) -> Self {
        let corner = self.corner.saturating_add(corner.floor().as_ivec2());
        let size = size.as_ivec2();
        Self {
            image: self.image.clone(),
            corner,
            size,
            min: self.min.max(corner),
            max: self.max.min(corner.saturating_add(size)),
        }
    }

    /// The part of the image that shows, and where it lies on the texture.
    fn piece(&self) -> (PixelRect, IVec2) {
        let min = self.min.max(self.corner);
        let size = self.max.min(self.corner.saturating_add(self.size)).saturating_sub(min);
        if size.min_element() <= 0 {
            return (PixelRect::default(), IVec2::ZERO);
        }
        (PixelRect::at(min.as_uvec2(), size.as_uvec2()), min - self.corner)
    }
}

/// A texture as a node shows it.
pub(super) struct Shown {
    pub texture: Texture,
    pub flips: BVec2,
    pub pivot: Option<Vec2>,
}

/// The image, the piece, the canvas, the offset, the flips and the pivot's bits.
type FrameKey = (usize, PixelRect, UVec2, IVec2, BVec2, Option<[u32; 2]>);

/// A draft that has one frame for each distinct picture, however many animations show it.
pub(super) struct Frames {
    pub draft: Draft,
    indexes: HashMap<FrameKey, usize>,
}

impl Frames {
    pub fn new() -> Self {
        Self { draft: Draft::new("godot"), indexes: HashMap::new() }
    }

    /// The index of the frame. `name` is used if it is a new one.
    pub fn index_of(&mut self, loader: &mut Loader<'_>, shown: Shown, name: String, place: &Place) -> Outcome<usize> {
        let Shown { texture, flips, pivot } = shown;
        let (area, offset) = texture.piece();
        let canvas = texture.size.max(IVec2::ZERO).as_uvec2();
        let offset = IVec2::select(flips, texture.size - area.size().as_ivec2() - offset, offset);
        let key =
            (texture.image.identity(), area, canvas, offset, flips, pivot.map(|it| it.to_array().map(f32::to_bits)));
        if let Some(&index) = self.indexes.get(&key) {
            return Ok(index);
        }
        if area.is_empty() {
            loader.warn_once(place, "a frame lies outside its image, so it is blank");
        }
        let mut frame = FrameDraft::new(name, &texture.image, area, place.clone()).trimmed(canvas, offset);
        frame.details.pivot = pivot;
        if flips.any() {
            loader.reserve(area.size(), 1).map_err(|error| place.mark(error))?;
            frame.redraw = Some(Rc::new(move |piece| flipped(&piece, flips)));
        }
        let index = self.draft.add_frame(frame)?;
        self.indexes.insert(key, index);
        Ok(index)
    }
}

fn flipped(piece: &Piece, flips: BVec2) -> Piece {
    let area = piece.area;
    let flip = |image: &Picture, recolor: &dyn Fn(Color) -> Color| {
        Picture::from_fn(area.width, area.height, |x, y| {
            let at = UVec2::new(x, y);
            let at = area.corner() + UVec2::select(flips, area.size() - 1 - at, at);
            recolor(image.pixel(at.x, at.y))
        })
    };
    let turn_around =
        |channel: u8, is_flipped: bool| if is_flipped { (255 - channel).saturating_add(1) } else { channel };
    let flip_normal = |it: Color| Color::rgba(turn_around(it.r, flips.x), turn_around(it.g, flips.y), it.b, it.a);
    let normals = piece.normals.as_ref().map(|normals| Arc::new(flip(&normals.image, &flip_normal)));
    let normals = normals.map(|image| NormalMap { image, is_rotated: false });
    Piece { normals, ..Piece::whole(flip(&piece.image, &|color| color)) }
}
