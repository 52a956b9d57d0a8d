//! The JSON that Aseprite exports with a sheet: TexturePacker's frames, with durations, tags, slices and layers.

mod animations;
mod boxes;
mod layers;
mod strips;
mod tag;

use std::collections::HashSet;
use std::time::Duration;

use glam::vec2;

use super::aseprite::marks::{self, MarkCounter, Slice, SliceKey};
use super::draft::{AnimationDraft, Draft, FrameDraft};
use super::texture_packer_json;
use crate::base::error::Diagnostic;
use crate::base::geometry::{PixelRect, Rect};
use crate::import::document::{Node, Place, Record};
use crate::import::find::file_name::stem_of;
use crate::import::image::Image;
use crate::import::{Loader, Outcome, left_out, limits};
use crate::model::sprite::CSpriteFrame;
use layers::Layers;
use strips::{Layout, Split};
use tag::Tag;

/// Whether a file of TexturePacker's family is Aseprite's. `meta.app` is not reliable.
pub(super) fn matches(root: &Record<'_>) -> bool {
    let has_tags = || Some(root.get("meta")?.record().ok()?.has("frameTags"));
    let is_timed = || Some(root.get("frames")?.members().ok()?.first()?.record().ok()?.has("duration"));
    has_tags() == Some(true) || is_timed() == Some(true)
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    if cfg!(without = "aseprite-json") {
        return Err(left_out::refusal("Aseprite's JSON").in_file(root.node().place().path()));
    }
    let mut draft = Draft::new("aseprite-json");
    let image = texture_packer_json::meta_image(loader, root)?;
    let list = root.need("frames")?;
    let nodes = list.members()?;
    limits::check_frames(nodes.len() as u64).map_err(|error| list.place().mark(error))?;
    for node in nodes {
        let frame = frame(loader, &node, &image);
        if let Some(frame) = loader.recover(frame)? {
            draft.add_frame(frame)?;
        }
    }
    // If frames failed to load, the tags' numbers would give false errors.
    if loader.has_errors() {
        return Ok(draft);
    }
    let meta = root.read("meta", Node::record)?;
    let tags = read_list(loader, meta.as_ref(), "frameTags", Tag::read)?;
    let slices = read_list(loader, meta.as_ref(), "slices", slice)?;
    let layers = Layers::new(read_list(loader, meta.as_ref(), "layers", layers::read)?);

    let file = Place::file(root.place().path());
    let layout = Layout::of(&draft.frames, &tags, &layers);
    if layout.is_shuffled && !tags.is_empty() {
        let message = "the frames are not in the order of their numbers, and tags count them as they are listed";
        let help = "if a tool has sorted the keys, export again, as an array";
        loader.warn(&list.key_place(), || Diagnostic::warning(message).with_help(help));
    }
    if tags.is_empty() && layout.split == Split::None && layout.is_one_run && !draft.frames.is_empty() {
        draft.add_animation(AnimationDraft::new(stem_of(file.path()), 0..draft.frames.len(), file.clone()))?;
    }
    animations::add_animations(loader, &mut draft, &tags, &layout, &file)?;
    let mut counter = MarkCounter::default();
    add_marks(loader, &mut draft, &slices, &layers, &layout, &mut counter, &file)?;
    boxes::add_boxes(loader, &layers, &mut draft.frames, &layout, &mut counter)?;
    Ok(draft)
}

/// Reads one of `meta`'s lists. Items with errors are reported and left out.
fn read_list<T>(
    loader: &mut Loader<'_>,
    meta: Option<&Record<'_>>,
    key: &str,
    reader: impl Fn(&Record<'_>) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    let nodes = meta.map(|meta| meta.list(key, "")).transpose()?.unwrap_or_default();
    nodes.iter().filter_map(|node| loader.recover(node.record().and_then(|it| reader(&it))).transpose()).collect()
}

fn frame(loader: &mut Loader<'_>, node: &Node<'_>, image: &Image) -> Outcome<FrameDraft> {
    let record = node.record()?;
    let mut frame = texture_packer_json::frame(&record, image)?;
    frame.details.duration = record.read("duration", |millis| duration(loader, millis))?;
    // Inner padding shows only as a piece that is larger than what was cut from the sprite.
    if let Some(cut) = record.read("spriteSourceSize", Node::record)? {
        let size = texture_packer_json::size(&cut)?;
        let padding = frame.area.size().saturating_sub(size);
        if padding.x == padding.y && padding.x > 0 && padding.x % 2 == 0 {
            frame.area = PixelRect::at(frame.area.corner().saturating_add(padding / 2), size);
        }
    }
    Ok(frame)
}

fn duration(loader: &mut Loader<'_>, node: &Node<'_>) -> Outcome<Duration> {
    let millis = node.number()?;
    if millis == 0.0 {
        loader.warn(&node.place(), || Diagnostic::warning("this frame's duration is 0, so it lasts 100 ms"));
        return Ok(CSpriteFrame::DEFAULT_DURATION);
    }
    limits::frame_duration(millis).map_err(|error| node.place().mark(error))
}

fn slice(record: &Record<'_>) -> Outcome<Slice> {
    let point = |it: &Record<'_>| Ok(vec2(it.need("x")?.coordinate()?, it.need("y")?.coordinate()?));
    let rect = |node: &Node<'_>| {
        let record = node.record()?;
        Ok(Rect::at(point(&record)?, vec2(record.need("w")?.coordinate()?, record.need("h")?.coordinate()?)))
    };
    let key = |node: &Node<'_>| {
        let key = node.record()?;
        let bounds = rect(&key.need("bounds")?)?;
        let pivot = key.read("pivot", |pivot| point(&pivot.record()?))?;
        Ok(SliceKey { frame: key.need("frame")?.count()?, bounds, pivot, center: key.read("center", rect)? })
    };
    let name = record.need("name")?;
    let keys = record.list("keys", "")?.iter().map(key).collect::<Outcome<_>>()?;
    Ok(Slice::new(&name.text()?, keys, name.place()))
}

/// Adds slices and events to the frames. They use the sprite's frame numbers, so each strip of that sprite gets them.
fn add_marks(
    loader: &mut Loader<'_>,
    draft: &mut Draft,
    slices: &[Slice],
    layers: &Layers,
    layout: &Layout,
    counter: &mut MarkCounter,
    file: &Place,
) -> Outcome<()> {
    if layout.has_several_sprites {
        if !slices.is_empty() || layers.has_events() {
            let message = "the sheet holds several sprites and does not say whose each slice or event is, so they were \
                           left out";
            loader.warn(file, || Diagnostic::warning(message).with_help("export each sprite to a sheet of its own"));
        }
        return Ok(());
    }
    let visits = slices.iter().map(|slice| 1 + slice.key_count()).sum::<usize>().saturating_mul(layout.strips.len());
    limits::check_entries("slice keys of all layers and tags together", visits).map_err(|error| file.mark(error))?;
    let starts: HashSet<_> = draft.animations.iter().filter_map(|it| it.steps.first()).map(|step| step.frame).collect();
    for strip in &layout.strips {
        let frames = &mut draft.frames[strip.frames.clone()];
        let mut details: Vec<_> = frames.iter_mut().map(|frame| std::mem::take(&mut frame.details)).collect();
        marks::add_slices(loader, slices, &strip.numbers, &mut details, counter)?;
        let mut previous_piece = None;
        for (index, ((frame, mut details), &number)) in frames.iter_mut().zip(details).zip(&strip.numbers).enumerate() {
            // As in Aseprite's own files, a held drawing fires again where a tag starts.
            let is_same_piece = previous_piece.replace(frame.area) == Some(frame.area);
            let is_held = is_same_piece && !starts.contains(&(strip.frames.start + index));
            marks::add_events(&mut details, layers.events_on(number, is_held), counter, file)?;
            frame.details = details;
        }
    }
    Ok(())
}
