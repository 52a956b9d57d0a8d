//! Makes boxes from the `box:` layers of an export that was split by layer.

use std::collections::{BTreeMap, HashMap};

use super::layers::Layers;
use super::strips::{Layout, Split};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::import::sheet::aseprite::marks::MarkCounter;
use crate::import::sheet::draft::{BoxShape, FrameDraft};
use crate::import::{Loader, Outcome, limits};

/// Measures the frames of `box:` layers, and puts the boxes on those of the other layers.
pub(super) fn add_boxes(
    loader: &mut Loader<'_>,
    layers: &Layers,
    frames: &mut [FrameDraft],
    layout: &Layout,
    counter: &mut MarkCounter,
) -> Outcome<()> {
    if layout.split != Split::Layers {
        // An export lists only the layers that it drew.
        for (name, place) in &layers.box_layers {
            let message =
                || format!("layer `{name}` was exported with the art, so it is in the image and gives no box");
            let help = "load the `.aseprite` file itself, or export with `--split-layers`";
            loader.warn(place, || Diagnostic::warning(message()).with_help(help));
        }
        return Ok(());
    }
    let (box_strips, art_strips): (Vec<_>, Vec<_>) = layout.strips.iter().partition(|strip| strip.is_box);
    let mut measured = 0;
    for frame in box_strips.iter().flat_map(|strip| &frames[strip.frames.clone()]) {
        measured += if frame.area.fits_in(frame.image.size()) { frame.area.area() } else { 0 };
        limits::check_pixels(measured).map_err(|error| frame.place.mark(error))?;
    }

    let mut boxes = HashMap::<u32, BTreeMap<Name, Rect>>::new();
    for strip in box_strips {
        let names = layers.boxes_of(&strip.name);
        for (frame, &number) in frames[strip.frames.clone()].iter().zip(&strip.numbers) {
            let Some(painted) = painted_area(frame)? else { continue };
            counter.add(names.len(), &frame.place)?;
            for name in &names {
                let so_far = boxes.entry(number).or_default().entry(name.clone()).or_insert(painted);
                *so_far = so_far.union(painted);
            }
        }
    }
    for strip in art_strips {
        for (frame, number) in frames[strip.frames.clone()].iter_mut().zip(&strip.numbers) {
            let Some(boxes) = boxes.get(number) else { continue };
            counter.add(boxes.len(), &frame.place)?;
            frame.details.boxes.extend(boxes.iter().map(|(name, &rect)| (name.clone(), BoxShape::Rect(rect))));
        }
    }
    Ok(())
}

/// The bounds of a frame's visible pixels, on its canvas. A piece that is off the sheet has none, and is reported
/// later.
fn painted_area(frame: &FrameDraft) -> Outcome<Option<Rect>> {
    if frame.area.is_empty() || !frame.area.fits_in(frame.image.size()) {
        return Ok(None);
    }
    let picture = frame.image.pixels()?;
    limits::check_memory_for(frame.area.size(), 4).map_err(|error| frame.place.mark(error))?;
    let bounds = picture.cropped(frame.area).opaque_bounds().map(|bounds| bounds.to_rect());
    let offset = frame.offset.as_vec2();
    Ok(bounds.map(|bounds| Rect::between(bounds.min() + offset, bounds.max() + offset)))
}
