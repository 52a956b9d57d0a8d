//! What `meta.layers` adds: events from its cels, and boxes from `box:` layers that were exported apart.

use std::collections::{BTreeMap, HashMap};

use super::strips::{Layout, Split};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::import::document::{Node, Place, Record};
use crate::import::sheet::aseprite::marks::{self, Tally};
use crate::import::sheet::draft::{BoxShape, FrameDraft};
use crate::import::{Loader, Outcome, limits};

pub(super) struct Layer {
    name: Name,
    group: Option<Name>,
    /// With the sprite's frame number.
    events: Vec<(u32, Name)>,
    place: Place,
}

pub(super) fn read(record: &Record<'_>) -> Outcome<Layer> {
    let text = |node: &Node<'_>| Ok(Name::from(&*node.text()?));
    let mut events = Vec::new();
    for cel in record.list("cels", "")? {
        let cel = cel.record()?;
        let Some(data) = cel.read("data", Node::text_or_json)? else { continue };
        let frame = cel.need("frame")?.count()?;
        events.extend(marks::events_in(&data).into_iter().map(|event| (frame, event)));
        limits::check_entries("events of this layer", events.len()).map_err(|error| cel.place().mark(error))?;
    }
    let (name, group) = (record.read("name", text)?.unwrap_or_default(), record.read("group", text)?);
    Ok(Layer { name, group, events, place: record.place() })
}

#[derive(Default)]
pub(super) struct Layers {
    /// Each layer's group, if it has one.
    groups: HashMap<String, Option<Name>>,
    events: HashMap<u32, Vec<Name>>,
    /// Those that declare a box.
    box_layers: Vec<(Name, Place)>,
}

impl Layers {
    pub fn new(list: Vec<Layer>) -> Self {
        let mut layers = Self::default();
        for Layer { name, group, events, place } in list {
            events.into_iter().for_each(|(frame, event)| layers.events.entry(frame).or_default().push(event));
            layers.groups.insert(name.to_string(), group);
            layers.box_layers.extend(marks::box_name(&name).map(|_| (name, place)));
        }
        layers
    }

    /// Listing the layers is optional, so with no list any name may be one.
    pub fn may_have(&self, name: &str) -> bool {
        self.groups.is_empty() || self.groups.contains_key(name)
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn events_on(&self, frame: u32) -> &[Name] {
        self.events.get(&frame).map_or(&[], Vec::as_slice)
    }

    /// The boxes that a layer's paint counts toward: its own, and its groups'.
    pub fn boxes_of(&self, layer: &str) -> Vec<Name> {
        // Groups are named, not numbered, so one may seem to hold itself.
        let group = |&name: &&str| self.groups.get(name)?.as_deref().filter(|&group| group != name);
        std::iter::successors(Some(layer), group).take(limits::DEPTH).filter_map(marks::box_name).collect()
    }

    /// Measures the frames of `box:` layers, and puts the boxes on those of the other layers.
    pub fn add_boxes(
        &self,
        loader: &mut Loader<'_>,
        frames: &mut [FrameDraft],
        layout: &Layout,
        tally: &mut Tally,
    ) -> Outcome<()> {
        if layout.split != Split::Layers {
            self.warn_of_baked_boxes(loader);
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
            let names = self.boxes_of(&strip.name);
            for (frame, &number) in frames[strip.frames.clone()].iter().zip(&strip.numbers) {
                let Some(painted) = painted_area(frame)? else { continue };
                tally.add(names.len(), &frame.place)?;
                for name in &names {
                    let so_far = boxes.entry(number).or_default().entry(name.clone()).or_insert(painted);
                    *so_far = so_far.union(painted);
                }
            }
        }
        for strip in art_strips {
            for (frame, number) in frames[strip.frames.clone()].iter_mut().zip(&strip.numbers) {
                let Some(boxes) = boxes.get(number) else { continue };
                tally.add(boxes.len(), &frame.place)?;
                frame.details.boxes.extend(boxes.iter().map(|(name, &rect)| (name.clone(), BoxShape::Rect(rect))));
            }
        }
        Ok(())
    }

    /// An export lists the layers that it drew.
    fn warn_of_baked_boxes(&self, loader: &mut Loader<'_>) {
        for (name, place) in &self.box_layers {
            let message =
                || format!("layer `{name}` was exported with the art, so it is in the image and gives no box");
            let help = "load the `.aseprite` file itself, or export with `--split-layers`";
            loader.warn(place, || Diagnostic::warning(message()).with_help(help));
        }
    }
}

/// On the canvas. `None` also for a piece that is off the sheet, which is reported when the sheet is built.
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
