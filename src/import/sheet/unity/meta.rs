//! The `.meta` file beside an image, which says how Unity cuts it into sprites.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{Vec2, vec2};

use super::yaml::{Value, Yaml};
use crate::base::error::Diagnostic;
use crate::base::geometry::{PixelRect, Rect};
use crate::import::document::{Document, Node, Place, to_utf8};
use crate::import::find::file_name::{name_of, stem_of};
use crate::import::image::Image;
use crate::import::sheet::draft::{BoxShape, FrameDraft};
use crate::import::{Loader, Outcome, folder_of, limits};

// The values of `spriteMode` for a texture with no sprites, and one with several.
const NO_SPRITES: u32 = 0;
const MULTIPLE: u32 = 2;
/// The id of a texture's only sprite. Before Unity 2019, each further sprite had an id that was higher by two.
const FIRST_SPRITE_ID: i64 = 21_300_000;
const CENTER: Vec2 = Vec2::splat(0.5);

pub(super) struct Sprite {
    pub name: String,
    /// With y counted from the image's bottom. `None` for the whole image.
    rect: Option<Rect>,
    /// A fraction of its size, with y down.
    pivot: Vec2,
    /// The widths of a nine-slice's left, bottom, right and top sides.
    border: [f32; 4],
    place: Place,
}

pub(super) struct Texture {
    pub image: PathBuf,
    pub guid: String,
    pub sprites: Vec<Sprite>,
    /// Indexes into `sprites`, by the `fileID` that clips know each by.
    pub ids: HashMap<i64, usize>,
}

/// The `.meta` of an image, if it has one.
pub(super) fn beside(loader: &Loader<'_>, image: &Path) -> Option<PathBuf> {
    let listing = loader.folders.listing(folder_of(image))?;
    listing.find(&format!("{}.meta", name_of(image))).map(|entry| image.with_file_name(&entry.name))
}

impl Texture {
    /// `None` if the image has no `.meta`, or Unity makes no sprite of it.
    pub fn read(loader: &mut Loader<'_>, image: &Path) -> Outcome<Option<Self>> {
        let Some(path) = beside(loader, image) else { return Ok(None) };
        let bytes = loader.read(&path)?;
        if bytes.is_empty() {
            loader.warn(&Place::file(&path), || Diagnostic::warning("the file is empty, so it does not cut its image"));
        }
        // Other engines also have files of this name.
        if !to_utf8(&bytes).unwrap_or_else(|(_, text)| text.into()).contains("TextureImporter:") {
            return Ok(None);
        }
        let yaml = Yaml::parse(Document::plain(&path, bytes)?)?;
        let importer = yaml.root().need("TextureImporter")?;
        let guid = yaml.root().get("guid").map(|guid| guid.text().to_owned()).unwrap_or_default();
        let mut texture = Self { image: image.into(), guid, sprites: Vec::new(), ids: HashMap::new() };
        match importer.read_under("spriteMode", Node::count)?.unwrap_or(NO_SPRITES) {
            NO_SPRITES => {}
            MULTIPLE => texture.add_sprites(importer)?,
            _ => {
                texture.sprites.push(Sprite::read(importer, stem_of(image), None, ["spritePivot", "spriteBorder"])?);
                texture.ids.insert(FIRST_SPRITE_ID, 0);
            }
        }
        Ok(Some(texture).filter(|texture| !texture.sprites.is_empty()))
    }

    fn add_sprites(&mut self, importer: Value<'_>) -> Outcome<()> {
        let Some(sheet) = importer.get("spriteSheet") else { return Ok(()) };
        // Each version of Unity has kept the ids in another place.
        let old_names = importer.list("fileIDToRecycleName").map(|entry| (entry.text(), entry.key()));
        let pairs = importer.list("internalIDToNameTable");
        let names = pairs.filter_map(|pair| Some((pair.get("second")?.text(), pair.get("first")?.get("213")?.text())));
        let new_names = sheet.list("nameFileIdTable").map(|entry| (entry.key(), entry.text()));
        // A project that has been upgraded has old and new ids for one name, and its clips may use any of them.
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (name, id) in old_names.chain(names).chain(new_names) {
            by_name.entry(name).or_default().push(id);
        }
        for (index, entry) in sheet.list("sprites").enumerate() {
            limits::check_frames(index as u64 + 1).map_err(|error| entry.place().mark(error))?;
            let name = entry.need("name")?.text();
            let [x, y, width, height] = entry.need("rect")?.coordinates(["x", "y", "width", "height"])?;
            self.sprites.push(Sprite::read(entry, name, Some(Rect::new(x, y, width, height)), ["pivot", "border"])?);
            let stated =
                entry.get("internalID").map(|id| id.text()).into_iter().chain(by_name.remove(name).unwrap_or_default());
            let mut ids = stated.filter_map(|id| id.parse().ok()).filter(|&id| id != 0).peekable();
            if ids.peek().is_none() {
                self.ids.entry(FIRST_SPRITE_ID + 2 * index as i64).or_insert(index);
            }
            self.ids.extend(ids.map(|id| (id, index)));
        }
        // Unity 6 cuts every new image, so each loose frame such as `run_3.png` gets one sprite, `run_3_0`.
        if let [only] = &mut self.sprites[..]
            && only.name.strip_suffix("_0") == Some(stem_of(&self.image))
        {
            only.name = stem_of(&self.image).into();
        }
        Ok(())
    }

    /// Whether it says more than Unity does of any image that it imports as a sprite.
    pub fn states_cut(&self) -> bool {
        self.sprites.iter().any(|sprite| sprite.rect.is_some() || sprite.pivot != CENTER || sprite.border != [0.0; 4])
    }
}

impl Sprite {
    fn read(entry: Value<'_>, name: &str, rect: Option<Rect>, [pivot_key, border_key]: [&str; 2]) -> Outcome<Self> {
        // The stated pivot counts only with the last alignment, Custom.
        let pivot = match entry.read_under("alignment", Node::count)?.unwrap_or(0) {
            0 => CENTER,
            1 => vec2(0.0, 0.0),
            2 => vec2(0.5, 0.0),
            3 => vec2(1.0, 0.0),
            4 => vec2(0.0, 0.5),
            5 => vec2(1.0, 0.5),
            6 => vec2(0.0, 1.0),
            7 => vec2(0.5, 1.0),
            8 => vec2(1.0, 1.0),
            _ => entry.need(pivot_key)?.coordinates(["x", "y"]).map(|[x, y]| vec2(x, 1.0 - y))?,
        };
        let border = entry.get(border_key).map_or(Ok([0.0; 4]), |border| border.coordinates(["x", "y", "z", "w"]))?;
        Ok(Self { name: name.into(), rect, pivot, border, place: entry.place() })
    }

    /// `None`, with a warning, for a sprite that is not all on its image. Unity leaves that out too.
    pub fn frame(&self, loader: &mut Loader<'_>, name: String, image: &Image) -> Option<FrameDraft> {
        let whole = image.size().as_vec2();
        let rect = self.rect.unwrap_or(Rect::at(Vec2::ZERO, whole));
        let min = vec2(rect.x, whole.y - rect.y - rect.height).round();
        let max = vec2(rect.x + rect.width, whole.y - rect.y).round();
        if min.min_element() < 0.0 || max.cmpgt(whole).any() || max.cmple(min).any() {
            let message = || {
                format!(
                    "sprite `{}` is not on its image of {}×{} pixels, and was left out",
                    self.name, whole.x, whole.y
                )
            };
            loader.warn(&self.place, || Diagnostic::warning(message()).with_help("slice the image again in Unity"));
            return None;
        }
        let size = max - min;
        let mut frame =
            FrameDraft::new(name, image, PixelRect::at(min.as_uvec2(), size.as_uvec2()), self.place.clone());
        // A pivot that was set in pixels is saved as a fraction, which comes back a little off.
        frame.details.pivot = Some((self.pivot * size * 1000.0).round() / 1000.0);
        if self.border != [0.0; 4] {
            let [left, bottom, right, top] = self.border;
            let center = Rect::new(left, top, size.x - left - right, size.y - top - bottom);
            frame.details.boxes.push(("center".into(), BoxShape::Rect(center)));
        }
        Some(frame)
    }
}
