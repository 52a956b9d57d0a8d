//! TexturePacker's JSON, as a hash or an array. Many other tools write the same frame record.

use glam::{IVec2, UVec2, ivec2, uvec2, vec2};

use super::draft::{Draft, FrameDraft};
use super::{polygon, sparrow};
use crate::base::geometry::PixelRect;
use crate::import::document::{Node, Record};
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::Turn;

/// The format's name, which Phaser's and PixiJS's variants share.
pub(super) const FORMAT: &str = "texturepacker-json";

/// How far from a whole number an exporter's floating-point arithmetic may leave one.
const ROUNDING_ERROR: f64 = 1e-3;

/// Whether a JSON file is of this family. A native descriptor's `frames` is a list with no `frame` rectangles.
pub(super) fn matches(root: &Record<'_>) -> bool {
    let Some(frames) = root.get("frames") else { return false };
    let has_rectangle =
        |item: &Node<'_>| item.record().is_ok_and(|it| it.get("frame").is_some_and(|it| it.is_record()));
    // A list too long to look into is left to `read`, which names the limit.
    let any_rectangle = || frames.members().map_or(frames.is_record(), |items| items.iter().take(8).any(has_rectangle));
    root.has("meta") || any_rectangle()
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new(FORMAT);
    let image = meta_image(loader, root)?;
    add_frames(loader, &mut draft, root, &image)?;
    if app(root).contains("Adobe") {
        sparrow::number_as_animate_does(&mut draft.frames);
    }
    Ok(draft)
}

/// The tool that says it wrote the file.
fn app(root: &Record<'_>) -> String {
    let stated = || root.get("meta")?.record().ok()?.get("app")?.text().ok();
    stated().unwrap_or_default().into()
}

/// Whether that text names free-tex-packer.
pub(super) fn names_free_tex_packer(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.contains("free-tex-packer") || text.contains("free texture packer")
}

/// free-tex-packer gives every frame a pivot at its centre, which the artist cannot change, so that counts as none.
pub(super) fn drop_fixed_pivot(frame: &mut FrameDraft) {
    frame.details.pivot.take_if(|pivot| *pivot == frame.canvas.as_vec2() / 2.0);
}

/// The image that `meta.image` names, or else the one with the descriptor's stem.
pub(super) fn meta_image(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Image> {
    match root.read("meta", Node::record)? {
        Some(meta) => loader.image_under(&meta, "image", Fallback::OwnStem),
        None => loader.find_image(None, &root.place(), Fallback::OwnStem),
    }
}

/// Adds the `frames` of one page.
pub(super) fn add_frames(loader: &mut Loader<'_>, draft: &mut Draft, page: &Record<'_>, image: &Image) -> Outcome<()> {
    let list = page.need("frames")?;
    let nodes = list.members()?;
    limits::check_frames((draft.frames.len() + nodes.len()) as u64).map_err(|error| list.place().mark(error))?;
    let has_fixed_pivots = names_free_tex_packer(&app(page));
    for node in nodes {
        let frame = node.record().and_then(|record| packed_frame(loader, &record, image));
        if let Some(mut frame) = loader.recover(frame)? {
            if frame.name.is_empty() {
                frame.name = draft.frames.len().to_string().into();
            }
            if has_fixed_pivots {
                drop_fixed_pivot(&mut frame);
            }
            draft.add_frame(frame)?;
        }
    }
    Ok(())
}

/// Reads a frame as PixiJS and Phaser do: `"trimmed": false` overrules the trim fields, which tools fill carelessly.
fn packed_frame(loader: &mut Loader<'_>, record: &Record<'_>, image: &Image) -> Outcome<FrameDraft> {
    let stated = record.need("frame")?.record()?;
    let mut frame = piece(record, &stated, image)?;
    let is_fraction =
        |node: &&Node<'_>| node.number().is_ok_and(|number| (number - number.round()).abs() > ROUNDING_ERROR);
    if let Some(node) = stated.members().iter().find(is_fraction) {
        loader.warn_once(&node.place(), "fractions of a pixel were rounded down, as PixiJS does");
    }
    if let Some(triangles) = record.get("triangles") {
        polygon::cut_out(loader, &mut frame, &record.need("verticesUV")?, &triangles)?;
    }
    if record.read("trimmed", Node::flag)? != Some(false) || frame.area.is_empty() {
        frame = trim(record, frame)?;
    } else if let Some(canvas) = record.get("sourceSize")
        && canvas.record().and_then(|it| size(&it)).is_ok_and(|size| size != frame.canvas && size != UVec2::ZERO)
    {
        let message = "`sourceSize` was ignored where `trimmed` is false, as PixiJS and Phaser do";
        loader.warn_once(&canvas.place(), message);
    }
    add_pivot(record, frame)
}

/// Reads a frame with its trim fields, whatever `trimmed` says. Aseprite's inner padding needs that.
pub(super) fn frame(record: &Record<'_>, image: &Image) -> Outcome<FrameDraft> {
    let piece = piece(record, &record.need("frame")?.record()?, image)?;
    add_pivot(record, trim(record, piece)?)
}

/// Reads `w` and `h`. One exporter makes them negative for a blank image.
pub(super) fn size(record: &Record<'_>) -> Outcome<UVec2> {
    Ok(ivec2(pixels(&record.need("w")?)?, pixels(&record.need("h")?)?).max(IVec2::ZERO).as_uvec2())
}

/// Reads a number of pixels, rounded down as PixiJS does.
fn pixels(node: &Node<'_>) -> Outcome<i32> {
    let whole = (node.number()? + ROUNDING_ERROR).floor();
    if f64::from(whole as i32) == whole { Ok(whole as i32) } else { Err(node.must_be("a number of pixels")) }
}

/// An untrimmed frame for the rectangle `stated`. In a hash its name is its key, and in an array its `filename`.
fn piece(record: &Record<'_>, stated: &Record<'_>, image: &Image) -> Outcome<FrameDraft> {
    let name = match (record.node().key(), record.get("filename").or_else(|| record.get("name"))) {
        (key, Some(name)) if key.is_empty() => name.text()?,
        (key, _) => key,
    };
    let turn = if record.read("rotated", Node::flag)? == Some(true) { Turn::Clockwise } else { Turn::None };
    let position = |key| {
        let node = stated.need(key)?;
        u32::try_from(pixels(&node)?).map_err(|_| node.must_be("0 or more"))
    };
    let area = match size(stated)? {
        upright if upright.min_element() == 0 => PixelRect::default(),
        upright => PixelRect::at(uvec2(position("x")?, position("y")?), turn.swap(upright)),
    };
    Ok(FrameDraft::new(&*name, image, area, stated.place()).turned(turn))
}

fn trim(record: &Record<'_>, frame: FrameDraft) -> Outcome<FrameDraft> {
    let offset = match record.read("spriteSourceSize", Node::record)? {
        Some(cut) => ivec2(cut.read("x", pixels)?.unwrap_or(0), cut.read("y", pixels)?.unwrap_or(0)),
        None => IVec2::ZERO,
    };
    let canvas = match record.read("sourceSize", |node| size(&node.record()?))? {
        Some(canvas) if canvas.min_element() > 0 => canvas,
        _ if frame.area.is_empty() => UVec2::ZERO,
        // The smallest canvas on which the piece keeps its place.
        _ => frame.canvas.saturating_add(offset.max(IVec2::ZERO).as_uvec2()),
    };
    Ok(frame.trimmed(canvas, offset))
}

/// The pivot is a fraction of the canvas. Phaser, which reads both keys, prefers `anchor`.
fn add_pivot(record: &Record<'_>, mut frame: FrameDraft) -> Outcome<FrameDraft> {
    if let Some(pivot) = record.get("anchor").or_else(|| record.get("pivot")) {
        let pivot = pivot.record()?;
        let fraction = vec2(pivot.need("x")?.coordinate()?, pivot.need("y")?.coordinate()?);
        frame.details.pivot = Some(fraction * frame.canvas.as_vec2());
    }
    Ok(frame)
}
