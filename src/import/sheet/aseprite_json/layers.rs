//! Reads `meta.layers`: each layer's group, the events on its cels, and whether it declares a box.

use std::collections::HashMap;

use crate::base::name::Name;
use crate::import::document::{Node, Place, Record};
use crate::import::sheet::aseprite::marks;
use crate::import::{Outcome, limits};

struct Event {
    name: Name,
    /// Whether its layer has the same text on the frame before, as it has on each frame of a run of linked cels.
    is_repeated: bool,
}

pub(super) struct Layer {
    name: Name,
    group: Option<Name>,
    /// Each event, with its frame number in the sprite.
    events: Vec<(u32, Event)>,
    place: Place,
}

pub(super) fn read(record: &Record<'_>) -> Outcome<Layer> {
    let text = |node: &Node<'_>| Ok(Name::from(&*node.text()?));
    let mut events = Vec::new();
    let mut previous = None;
    for cel in record.list("cels", "")? {
        let cel = cel.record()?;
        let Some(data) = cel.read("data", Node::text_or_json)? else { continue };
        let frame = cel.need("frame")?.count()?;
        let is_repeated = previous.is_some_and(|(number, text)| frame.checked_sub(1) == Some(number) && text == data);
        events.extend(marks::events_in(&data).into_iter().map(|name| (frame, Event { name, is_repeated })));
        previous = Some((frame, data));
        limits::check_entries("events of this layer", events.len()).map_err(|error| cel.place().mark(error))?;
    }
    let name = record.read("name", text)?.unwrap_or_default();
    let group = record.read("group", text)?;
    Ok(Layer { name, group, events, place: record.place() })
}

#[derive(Default)]
pub(super) struct Layers {
    /// Each layer's group, if it has one.
    groups: HashMap<String, Option<Name>>,
    events: HashMap<u32, Vec<Event>>,
    /// The layers that declare a box.
    pub box_layers: Vec<(Name, Place)>,
}

impl Layers {
    pub fn new(list: Vec<Layer>) -> Self {
        let mut layers = Self::default();
        for Layer { name, group, events, place } in list {
            for (frame, event) in events {
                layers.events.entry(frame).or_default().push(event);
            }
            layers.groups.insert(name.to_string(), group);
            if marks::box_name(&name).is_some() {
                layers.box_layers.push((name, place));
            }
        }
        layers
    }

    /// Whether `name` could be a layer. The list of layers is optional, and without it any name could.
    pub fn may_have(&self, name: &str) -> bool {
        self.groups.is_empty() || self.groups.contains_key(name)
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    /// The events of a frame. If it `is_held`, so that it shows what the frame before did, only the new ones fire.
    pub fn events_on(&self, frame: u32, is_held: bool) -> impl Iterator<Item = &Name> {
        let events = self.events.get(&frame).into_iter().flatten();
        events.filter(move |event| !(is_held && event.is_repeated)).map(|event| &event.name)
    }

    /// The boxes that a layer's pixels count toward: its own, and its groups'.
    pub fn boxes_of(&self, layer: &str) -> Vec<Name> {
        // Groups are named, not numbered, so one may seem to hold itself.
        let group = |&name: &&str| self.groups.get(name)?.as_deref().filter(|&group| group != name);
        std::iter::successors(Some(layer), group).take(limits::DEPTH).filter_map(marks::box_name).collect()
    }
}
