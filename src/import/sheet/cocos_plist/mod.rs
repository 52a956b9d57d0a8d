//! Cocos2d's property lists, formats 0 to 3, as TexturePacker, Zwoptex and Cocos Studio write them.

mod dict;

use dict::{Dict, Entry};
use glam::{UVec2, Vec2, vec2};

use super::draft::{Draft, FrameDraft};
use super::polygon;
use crate::base::geometry::{PixelRect, snap};
use crate::base::name::Name;
use crate::import::document::{Node, Place, Record};
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome, folder_of, limits};
use crate::model::sprite::Turn;

/// Returns `None` for a property list that is not a sheet.
pub(super) fn read(loader: &mut Loader<'_>, plist: &Record<'_>) -> Outcome<Option<Draft>> {
    let Some(root) = plist.read("dict", |node| Dict::new(*node))? else { return Ok(None) };
    let Some(frames) = root.read("frames", Entry::dict)? else { return Ok(None) };
    limits::check_frames(frames.entries.len() as u64).map_err(|error| frames.place().mark(error))?;
    let image = match root.read("metadata", Entry::dict)? {
        Some(metadata) => read_metadata(loader, &metadata)?,
        None => loader.find_image(None, &root.place(), Fallback::OwnStem)?,
    };
    let mut draft = Draft::new("cocos2d-plist");
    for entry in &frames.entries {
        let frame = entry.dict().and_then(|dict| Ok((frame(loader, &entry.key, &dict, &image)?, aliases(&dict)?)));
        if let Some((frame, aliases)) = loader.recover(frame)? {
            let index = draft.add_frame(frame)?;
            draft.aliases.extend(aliases.into_iter().map(|alias| (alias, index)));
            limits::check_entries("aliases", draft.aliases.len()).map_err(|error| entry.value.place().mark(error))?;
        }
    }
    Ok(Some(draft))
}

/// Checks the format, and opens the image.
fn read_metadata(loader: &mut Loader<'_>, metadata: &Dict<'_>) -> Outcome<Image> {
    if let Some(format) = metadata.get("format")
        && !matches!(format.value.count(), Ok(0..=3))
    {
        return Err(format.must_be("0, 1, 2 or 3"));
    }
    // The first name may lack the `-hd` that Cocos2d adds as it loads; the second is then the real name.
    let mut names: Vec<(String, Place)> = Vec::new();
    for entry in ["textureFileName", "realTextureFileName"].into_iter().filter_map(|key| metadata.get(key)) {
        names.push((entry.value.text()?.trim().into(), entry.value.place()));
    }
    let exists = names.iter().find(|(name, place)| loader.folders.follow(folder_of(place.path()), name).is_some());
    let image = match exists.or(names.first()) {
        Some((name, place)) => loader.find_image(Some(name), place, Fallback::OwnStem)?,
        None => loader.find_image(None, &metadata.place(), Fallback::OwnStem)?,
    };
    if metadata.read("premultiplyAlpha", Entry::flag)? == Some(true) {
        image.set_premultiplied();
    }
    Ok(image)
}

/// What all four formats say of a frame, in pixels.
struct Placement {
    corner: Vec2,
    /// The size of the upright piece.
    size: Vec2,
    is_rotated: bool,
    /// From the canvas's centre to the piece's, with y up.
    offset: Vec2,
    /// The untrimmed size, or zero if the file gives none.
    canvas: Vec2,
}

impl Placement {
    /// The format is told from the frame's keys, since `metadata.format` may be missing.
    fn read(dict: &Dict<'_>) -> Outcome<Self> {
        let pair = |key| dict.read(key, Entry::pair).map(|pair| pair.map(Vec2::from));
        let flag = |key| dict.read(key, Entry::flag).map(Option::unwrap_or_default);
        if let Some([x, y, width, height]) = dict.read("textureRect", Entry::rectangle)? {
            return Ok(Self {
                corner: vec2(x, y),
                // Zwoptex swaps the size in the rectangle of a rotated piece, and TexturePacker does not.
                size: pair("spriteSize")?.unwrap_or(vec2(width, height)),
                is_rotated: flag("textureRotated")?,
                offset: pair("spriteOffset")?.unwrap_or_default(),
                canvas: pair("spriteSourceSize")?.unwrap_or_default(),
            });
        }
        if let Some([x, y, width, height]) = dict.read("frame", Entry::rectangle)? {
            return Ok(Self {
                corner: vec2(x, y),
                size: vec2(width, height),
                is_rotated: flag("rotated")?,
                offset: pair("offset")?.unwrap_or_default(),
                canvas: pair("sourceSize")?.unwrap_or_default(),
            });
        }
        if !["x", "y", "width", "height"].iter().any(|key| dict.get(key).is_some()) {
            let help = "it needs `textureRect`, `frame`, or `x`, `y`, `width` and `height`";
            return Err(dict.place().error("this frame has no rectangle").with_help(help));
        }
        let needed = |key| dict.need(key)?.number();
        let optional = |key| dict.read(key, Entry::number).map(Option::unwrap_or_default);
        Ok(Self {
            corner: vec2(needed("x")?, needed("y")?),
            size: vec2(needed("width")?, needed("height")?),
            is_rotated: false,
            offset: vec2(optional("offsetX")?, optional("offsetY")?),
            // Old versions of Zwoptex make these negative.
            canvas: vec2(optional("originalWidth")?, optional("originalHeight")?).abs(),
        })
    }
}

fn frame(loader: &mut Loader<'_>, name: &str, dict: &Dict<'_>, image: &Image) -> Outcome<FrameDraft> {
    let Placement { corner, size, is_rotated, offset, canvas } = Placement::read(dict)?;
    if corner.min(size).min(canvas).min_element() < 0.0 {
        return Err(dict.place().error(format!("frame `{name}` has a negative place or size")));
    }
    let whole = |pixels: Vec2| -> UVec2 { snap(pixels).as_uvec2() };
    let canvas = snap(if canvas.min_element() > 0.0 { canvas } else { size + offset.abs() * 2.0 });
    let mut at = (canvas - snap(size)) / 2.0 + offset * vec2(1.0, -1.0);
    if at != snap(at) && size.min_element() > 0.0 {
        at = trimmed_corner(dict, size, at).unwrap_or_else(|| {
            loader.warn_once(&dict.place(), "an offset that puts a piece between pixels was rounded");
            snap(at)
        });
    }
    let turn = if is_rotated { Turn::Clockwise } else { Turn::None };
    let area = PixelRect::at(whole(corner), turn.swap(whole(size)));
    let mut frame = FrameDraft::new(name, image, area, dict.place()).turned(turn).trimmed(whole(canvas), at.as_ivec2());
    // A fraction of the canvas, with y up.
    frame.details.pivot = dict.read("anchor", Entry::pair)?.map(|[x, y]| vec2(x, 1.0 - y) * canvas);
    if let Some(triangles) = dict.get("triangles") {
        polygon::cut_out(loader, &mut frame, &dict.need("verticesUV")?.value, &triangles.value)?;
    }
    Ok(frame)
}

/// Exporters that round the offset still give the exact corner in the colour rectangle. It may also mean other
/// things, so it only counts where it has the piece's size and lies within a pixel of where the offset points.
fn trimmed_corner(dict: &Dict<'_>, size: Vec2, near: Vec2) -> Option<Vec2> {
    let [x, y, width, height] = dict.get("sourceColorRect").or(dict.get("spriteColorRect"))?.rectangle().ok()?;
    (vec2(width, height) == size && (vec2(x, y) - near).abs().max_element() < 1.0).then(|| snap(vec2(x, y)))
}

fn aliases(dict: &Dict<'_>) -> Outcome<Vec<Name>> {
    let items = dict.read("aliases", |entry| entry.value.members())?.unwrap_or_default();
    items.into_iter().filter(Node::is_element).map(|item| Ok(Name::from(&*item.text()?))).collect()
}
