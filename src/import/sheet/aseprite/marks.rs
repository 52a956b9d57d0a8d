//! What slices, layer names and user text mean to a game. Aseprite's own files and its JSON share these rules.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use glam::Vec2;

use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::import::document::Place;
use crate::import::sheet::draft::{AnimationDraft, BoxShape, Details};
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::NINE_SLICE_KEY;

/// What may separate the statements of one user text.
const SEPARATORS: [char; 4] = [',', ';', '\n', '\r'];
/// A slice with one of these names is meant to give the frame's pivot.
const PIVOT_NAMES: [&str; 2] = ["pivot", "origin"];

/// Counts boxes, points and events before they are made, since one key or link can put them on every frame.
#[derive(Default)]
pub(crate) struct MarkCounter(usize);

impl MarkCounter {
    pub fn add(&mut self, count: usize, place: &Place) -> Outcome<()> {
        self.0 = self.0.saturating_add(count);
        limits::check_marks(self.0).map_err(|e| place.mark(e))
    }
}

pub(crate) struct Slice {
    name: Name,
    /// Its keys, sorted by frame.
    keys: Vec<SliceKey>,
    place: Place,
}

/// A slice's bounds and pivot, from `frame` until its next key.
pub(crate) struct SliceKey {
    pub frame: u32,
    /// Bounds with no area hide the slice.
    pub bounds: Rect,
    /// Relative to the top-left corner of `bounds`.
    pub pivot: Option<Vec2>,
    /// The middle of a nine-patch, relative to the same corner.
    pub center: Option<Rect>,
}

impl SliceKey {
    pub(super) fn scaled(self, scale: Vec2) -> Self {
        let pivot = self.pivot.map(|pivot| pivot * scale);
        let center = self.center.map(|center| scaled(center, scale));
        Self { frame: self.frame, bounds: scaled(self.bounds, scale), pivot, center }
    }
}

pub(super) fn scaled(rect: Rect, scale: Vec2) -> Rect {
    Rect::at(rect.min() * scale, rect.size() * scale)
}

impl Slice {
    pub fn new(name: &str, mut keys: Vec<SliceKey>, place: Place) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { name: box_name(name).unwrap_or_else(|| name.into()), keys, place }
    }

    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    /// Each key that shows the slice, and the range of `numbers` that it applies to.
    fn spans<'a>(&'a self, numbers: &'a [u32]) -> impl Iterator<Item = (&'a SliceKey, Range<usize>)> {
        let start = |key: &SliceKey| numbers.partition_point(|&number| number < key.frame);
        let ends = self.keys.iter().skip(1).map(start).chain([numbers.len()]);
        let spans = self.keys.iter().zip(ends).map(move |(key, end)| (key, start(key)..end));
        spans.filter(|(key, _)| key.bounds.size().min_element() > 0.0)
    }

    /// The frames where it has a pivot, and that pivot on the canvas.
    fn pivots<'a>(&'a self, numbers: &'a [u32]) -> impl Iterator<Item = (usize, Vec2)> {
        let pivots = self.spans(numbers).filter_map(|(key, span)| Some((span, key.bounds.min() + key.pivot?)));
        pivots.flat_map(|(span, pivot)| span.map(move |index| (index, pivot)))
    }

    fn is_named_as_pivot(&self) -> bool {
        PIVOT_NAMES.iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }
}

/// Makes each slice a box, its pivot a point of the same name, and its nine-patch centre user data.
/// `numbers` holds the sprite's frame number, rising,
/// for each of `frames`.
pub(crate) fn add_slices(
    loader: &mut Loader<'_>,
    slices: &[Slice],
    numbers: &[u32],
    frames: &mut [Details],
    counter: &mut MarkCounter,
) -> Outcome<()> {
    for slice in slices {
        for (key, span) in slice.spans(numbers) {
            counter.add(
                span.len() * (1 + usize::from(key.pivot.is_some()) + usize::from(key.center.is_some())),
                &slice.place,
            )?;
        }
    }
    for slice in slices {
        for (key, span) in slice.spans(numbers) {
            for frame in &mut frames[span] {
                frame.boxes.push((slice.name.clone(), BoxShape::Rect(key.bounds)));
                if let Some(Rect { x, y, width, height }) = key.center.map(|center| center.moved(key.bounds.min())) {
                    let name = format!("{NINE_SLICE_KEY}{}", slice.name);
                    frame.data.0.push((name.into(), format!("{x} {y} {width} {height}").into()));
                }
            }
        }
        for (index, pivot) in slice.pivots(numbers) {
            frames[index].points.push((slice.name.clone(), pivot));
        }
    }
    choose_pivots(loader, slices, numbers, frames);
    Ok(())
}

/// Sets each frame's pivot from a slice. One named `pivot` or `origin` wins. Otherwise the one that lasts longest wins,
/// so that a brief one cannot make the sprite jump.
fn choose_pivots(loader: &mut Loader<'_>, slices: &[Slice], numbers: &[u32], frames: &mut [Details]) {
    let mut candidates: Vec<_> = slices.iter().filter(|slice| slice.pivots(numbers).next().is_some()).collect();
    if candidates.iter().any(|slice| slice.is_named_as_pivot()) {
        candidates.retain(|slice| slice.is_named_as_pivot());
    }
    candidates.sort_by_cached_key(|slice| Reverse(slice.pivots(numbers).count()));
    let (mut winners, mut has_warned) = (vec![None; frames.len()], false);
    for slice in candidates {
        for (index, pivot) in slice.pivots(numbers) {
            let (winner, chosen) = *winners[index].get_or_insert((slice, pivot));
            frames[index].pivot = Some(chosen);
            if chosen != pivot && !std::mem::replace(&mut has_warned, true) {
                let winner = &winner.name;
                let loser = &slice.name;
                let number = numbers[index];
                let message = format!(
                    "slices `{winner}` and `{loser}` both have a pivot on frame {number}; `{winner}`'s is used"
                );
                let help = "name the one that places the sprite `pivot`; the others stay as attachment points";
                loader.warn(&slice.place, || Diagnostic::warning(message).with_help(help));
            }
        }
    }
}

/// `sword`, for a layer named `box:sword`; `box`, for a bare `box:`.
pub(crate) fn box_name(layer: &str) -> Option<Name> {
    value_of("box", layer).map(|name| if name.is_empty() { "box" } else { name }.into())
}

/// The events in a cel's text: `event:step; event:dust`, or on one line `event:step, dust`. Other text is ignored.
pub(crate) fn events_in(text: &str) -> Vec<Name> {
    let mut events = Vec::new();
    for line in text.lines() {
        let mut is_in_list = false;
        for part in line.split(SEPARATORS).map(str::trim).filter(|part| !part.is_empty()) {
            let is_listed = is_in_list && !part.contains([':', ' ']);
            let event = value_of("event", part).or(is_listed.then_some(part));
            is_in_list = event.is_some();
            events.extend(event.filter(|name| !name.is_empty()).map(Name::from));
        }
    }
    events
}

/// Sets all of a frame's events. One that several layers name fires once.
pub(crate) fn add_events<'a>(
    frame: &mut Details,
    events: impl IntoIterator<Item = &'a Name>,
    counter: &mut MarkCounter,
    place: &Place,
) -> Outcome<()> {
    let mut seen = HashSet::new();
    for event in events {
        counter.add(1, place)?;
        if seen.insert(event) {
            frame.events.push(event.clone());
        }
    }
    Ok(())
}

/// Applies a tag's text. `next:idle` sets the state that follows. The rest of the text is kept under the key `text`.
pub(crate) fn add_tag_text(animation: &mut AnimationDraft, text: &str, place: &Place) {
    let mut rest = String::new();
    for part in text.split_inclusive(SEPARATORS) {
        match value_of("next", part.trim_end_matches(SEPARATORS)) {
            Some(next) if !next.is_empty() && animation.next.is_none() => {
                animation.next = Some((next.into(), place.clone()));
            }
            _ => rest.push_str(part),
        }
    }
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let rest = if animation.next.is_some() { rest.trim_matches(is_gap) } else { text };
    if !rest.is_empty() {
        animation.details.data.0.push(("text".into(), rest.into()));
    }
}

/// What follows `key:`, in any letter case and with any spaces around the colon.
fn value_of<'a>(key: &str, statement: &'a str) -> Option<&'a str> {
    let (stated, value) = statement.split_once(':')?;
    stated.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}
