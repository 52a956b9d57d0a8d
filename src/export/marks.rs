//! Writes boxes, events, points and data with as little repetition as possible.
//!
//! The loader lets a frame inherit them from its sheet and its animation, and override them by name. This module
//! works out what to write for that to give the wanted result.

use std::collections::HashSet;

use glam::Vec2;

use super::tree::Record;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::model::sprite::{BoundingBox, Marks, UserData};

/// The marks to write on top of `inherited`, so that the loader arrives at `wanted`, in the same order.
pub(super) fn difference(inherited: &Marks, wanted: &Marks) -> Marks {
    let mut boxes = added(&inherited.boxes, &wanted.boxes, |it| &it.name);
    // A box with no area hides the inherited boxes of its name.
    let mut named: HashSet<_> = wanted.boxes.iter().map(|it| &it.name).collect();
    let hidden = inherited.boxes.iter().filter(|it| named.insert(&it.name));
    boxes.extend(hidden.map(|it| BoundingBox::new(it.name.clone(), Rect::default())));
    Marks {
        boxes,
        events: added(&inherited.events, &wanted.events, |name| name),
        points: added(&inherited.points, &wanted.points, |(name, _)| name),
        data: UserData(added(&inherited.data.0, &wanted.data.0, |(name, _)| name)),
    }
}

/// The items of `wanted` that follow the inherited ones. If any inherited item must be replaced, all of `wanted`.
fn added<T: Clone + PartialEq>(inherited: &[T], wanted: &[T], name: fn(&T) -> &Name) -> Vec<T> {
    wanted.strip_prefix(inherited).filter(|rest| share_no_name(inherited, rest, name)).unwrap_or(wanted).to_vec()
}

fn share_no_name<T>(first: &[T], second: &[T], name: fn(&T) -> &Name) -> bool {
    let names: HashSet<_> = second.iter().map(name).collect();
    !first.iter().any(|item| names.contains(name(item)))
}

/// Removes and returns the boxes and points that all of `each` start with, so that they can be written once.
pub(super) fn take_shared(each: &mut [Marks]) -> Marks {
    let boxes = take_common_prefix(each.iter_mut().map(|marks| &mut marks.boxes).collect(), |it| &it.name);
    let points = take_common_prefix(each.iter_mut().map(|marks| &mut marks.points).collect(), |(name, _)| name);
    Marks { boxes, points, ..Marks::default() }
}

fn take_common_prefix<T: Clone + PartialEq>(lists: Vec<&mut Vec<T>>, name: fn(&T) -> &Name) -> Vec<T> {
    let Some(first) = lists.first() else { return Vec::new() };
    let length = lists.iter().map(|list| list.iter().zip(first.iter()).take_while(|(a, b)| a == b).count()).min();
    let shared = first[..length.unwrap_or(0)].to_vec();
    // A later item of the same name would replace the shared one rather than join it.
    if !lists.iter().all(|list| share_no_name(&shared, &list[shared.len()..], name)) {
        return Vec::new();
    }
    for list in lists {
        list.drain(..shared.len());
    }
    shared
}

pub(super) fn write(record: Record, marks: &Marks) -> Record {
    let named = |name: &Name| Record::default().text("name", name.clone());
    let boxes = marks.boxes.iter().map(|found| {
        let BoundingBox { name, rect, .. } = found;
        match found.polygon() {
            Some(corners) => named(name).numbers("polygon", &Vec::from_iter(corners.iter().flat_map(Vec2::to_array))),
            None => point(named(name), rect.min()).number("width", rect.width).number("height", rect.height),
        }
        .item()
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
