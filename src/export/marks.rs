//! Says boxes, events, points and data once: the reverse of how the reader lays narrow statements over wide ones.

use std::collections::HashSet;

use glam::Vec2;

use super::tree::Record;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::model::sprite::{BoundingBox, Marks, UserData};

/// What to say over `wide` so that `wanted` results, in its order.
pub(super) fn difference(wide: &Marks, wanted: &Marks) -> Marks {
    let mut boxes = added(&wide.boxes, &wanted.boxes, |it| &it.name);
    // A box with no area hides the wider ones of its name.
    let mut named: HashSet<_> = wanted.boxes.iter().map(|it| &it.name).collect();
    let hidden = wide.boxes.iter().filter(|it| named.insert(&it.name));
    boxes.extend(hidden.map(|it| BoundingBox::new(it.name.clone(), Rect::default())));
    Marks {
        boxes,
        events: added(&wide.events, &wanted.events, |name| name),
        points: added(&wide.points, &wanted.points, |(name, _)| name),
        data: UserData(added(&wide.data.0, &wanted.data.0, |(name, _)| name)),
    }
}

/// The items after those of `wide`; or all, if some of those must be replaced.
fn added<T: Clone + PartialEq>(wide: &[T], wanted: &[T], name: fn(&T) -> &Name) -> Vec<T> {
    wanted.strip_prefix(wide).filter(|rest| are_apart(wide, rest, name)).unwrap_or(wanted).to_vec()
}

fn are_apart<T>(first: &[T], second: &[T], name: fn(&T) -> &Name) -> bool {
    let names: HashSet<_> = second.iter().map(name).collect();
    !first.iter().any(|item| names.contains(name(item)))
}

/// Takes out the boxes and points that all of `each` start with, for a wider statement to make.
pub(super) fn take_shared(each: &mut [Marks]) -> Marks {
    let boxes = take_shared_start(each.iter_mut().map(|marks| &mut marks.boxes).collect(), |it| &it.name);
    let points = take_shared_start(each.iter_mut().map(|marks| &mut marks.points).collect(), |(name, _)| name);
    Marks { boxes, points, ..Marks::default() }
}

fn take_shared_start<T: Clone + PartialEq>(lists: Vec<&mut Vec<T>>, name: fn(&T) -> &Name) -> Vec<T> {
    let Some(first) = lists.first() else { return Vec::new() };
    let length = lists.iter().map(|list| list.iter().zip(first.iter()).take_while(|(a, b)| a == b).count()).min();
    let shared = first[..length.unwrap_or(0)].to_vec();
    // A later item of the same name would replace the shared one rather than join it.
    if !lists.iter().all(|list| are_apart(&shared, &list[shared.len()..], name)) {
        return Vec::new();
    }
    lists.into_iter().for_each(|list| drop(list.drain(..shared.len())));
    shared
}

pub(super) fn write(record: Record, marks: &Marks) -> Record {
    let named = |name: &Name| Record::default().text("name", name.clone());
    let boxes = marks.boxes.iter().map(|BoundingBox { name, rect, .. }| {
        point(named(name), rect.min()).number("width", rect.width).number("height", rect.height).item()
    });
    record
        .list("boxes", "box", boxes)
        .list("events", "event", marks.events.iter().map(|name| named(name).short_item()))
        .list("points", "point", marks.points.iter().map(|(name, at)| point(named(name), *at).item()))
        .data(&marks.data.0)
}

pub(super) fn point(record: Record, at: Vec2) -> Record {
    record.number("x", at.x).number("y", at.y)
}
