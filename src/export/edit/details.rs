//! Sets a box, point, event, pivot or duration: writes it once for its scope, and removes the overrides inside that.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::Vec2;

use super::animations::{declare, entries, entry, remove_if_empty};
use super::change::{Detail, Edit, Scope};
use super::splice::List;
use super::text::{Editor, Text};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::export::tree::{self, Item};
use crate::import::{Node, Outcome, Record};
use crate::model::sprite::{CSpriteFrame, SpriteSheet};

const EDITS: List = ("edits", "edit");

/// The details that `edits` set.
pub(super) fn among(edits: &[Edit]) -> Vec<(Scope, &Detail)> {
    edits.iter().filter_map(|edit| if let Edit::Set(scope, it) = edit { Some((*scope, it)) } else { None }).collect()
}

/// An edit in the numbers of the descriptor, which for a skeleton count from its origin and not from the canvas's corner.
///
/// An edit of a polygon is refused, since it would leave only the rectangle around that.
pub(super) fn as_written(edit: &Edit, sheet: &SpriteSheet) -> Outcome<Edit> {
    let Edit::Set(scope, detail) = edit else { return Ok(edit.clone()) };
    if let Detail::Boxes(name, _) | Detail::FittedBox(name) = detail
        && listed_frames(sheet)
            .flat_map(|(_, frame)| frame.boxes())
            .any(|it| it.name == *name && it.polygon().is_some())
    {
        let problem = Diagnostic::error(format!("the box `{name}` is a polygon, which cannot be edited here"));
        return Err(
            problem.with_help("change its `polygon` in the descriptor's text, or the box in the skeleton's editor")
        );
    }
    let origin = sheet.frames()[0].skeleton().map_or(Vec2::ZERO, |skeleton| skeleton.origin);
    let detail = match detail {
        Detail::Boxes(name, rects) => {
            Detail::Boxes(name.clone(), rects.iter().map(|rect| rect.moved(-origin)).collect())
        }
        Detail::Point(name, place) => Detail::Point(name.clone(), place.map(|place| place - origin)),
        Detail::Pivot(place) => Detail::Pivot(*place - origin),
        other => other.clone(),
    };
    Ok(Edit::Set(*scope, detail))
}

/// Sets each detail in turn.
///
/// Every change parses the text again, so details for successive frames of one animation are set together.
pub(super) fn set(text: &mut Text, sheet: &SpriteSheet, details: &[(Scope, &Detail)]) -> Outcome<()> {
    let mut batches = details.chunk_by(|&(a, _), &(b, _)| {
        animation_of(a) == animation_of(b) && frame_of(a).is_some() && frame_of(a) < frame_of(b)
    });
    batches.try_for_each(|batch| set_together(text, sheet, batch))
}

/// `batch` is one detail, or details for different frames of one animation.
fn set_together(text: &mut Text, sheet: &SpriteSheet, batch: &[(Scope, &Detail)]) -> Outcome<()> {
    let (scope, _) = batch[0];
    if let Some(index) = animation_of(scope) {
        declare(text, sheet, index)?;
    }
    if let Scope::Frame { animation, .. } = scope {
        text.change(|root, editor| {
            let entry = entry(root, sheet, animation)?;
            let records = frame_records(&entry)?;
            let missing = batch.iter().filter_map(|&(scope, _)| frame_of(scope)).filter(|at| !records.contains_key(at));
            editor.push(&entry, EDITS, missing.map(|at| tree::Record::default().number("at", at).item()).collect())
        })?;
    }
    text.change(|root, editor| {
        for ((_, overrides), (_, detail)) in records_in_scopes(root, sheet, batch)?.iter().zip(batch) {
            for record in overrides {
                remove_detail(editor, record, detail, 0)?;
            }
        }
        Ok(())
    })?;
    for step in [remove_surplus, write_detail, remove_stale_keys] {
        text.change(|root, editor| {
            for ((own, _), (_, detail)) in records_in_scopes(root, sheet, batch)?.iter().zip(batch) {
                step(editor, own, detail)?;
            }
            Ok(())
        })?;
    }
    text.change(|root, editor| {
        let touched = animation_of(scope).map_or_else(|| entries(root), |it| Ok(vec![entry(root, sheet, it)?]))?;
        for entry in touched {
            let mut empty = entry.list(EDITS.0, EDITS.1)?;
            empty.retain(|edit| edit.record().is_ok_and(|edit| editor.has_only(&edit, "at")));
            editor.remove_items(&entry, EDITS, &empty)?;
        }
        Ok(())
    })?;
    animation_of(scope).map_or(Ok(()), |index| remove_if_empty(text, sheet, index))
}

fn animation_of(scope: Scope) -> Option<usize> {
    match scope {
        Scope::Sheet => None,
        Scope::Animation(animation) | Scope::Frame { animation, .. } => Some(animation),
    }
}

fn frame_of(scope: Scope) -> Option<usize> {
    if let Scope::Frame { at, .. } = scope { Some(at) } else { None }
}

/// The records in which an animation or the sheet describes each of its frames. A frame's last record wins.
fn frame_records<'a>(owner: &Record<'a>) -> Outcome<BTreeMap<usize, Vec<Record<'a>>>> {
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (at, frame) in owner.list("frames", "frame")?.iter().enumerate().filter(|(_, frame)| frame.is_record()) {
        found.entry(at).or_default().push(frame.record()?);
    }
    for edit in owner.list(EDITS.0, EDITS.1)? {
        let edit = edit.record()?;
        found.entry(edit.need("at")?.count()? as usize).or_default().push(edit);
    }
    Ok(found)
}

/// For each scope of a batch, the record that applies to all of it, and the other records that describe its frames.
fn records_in_scopes<'a>(
    root: &Record<'a>,
    sheet: &SpriteSheet,
    batch: &[(Scope, &Detail)],
) -> Outcome<Vec<(Record<'a>, Vec<Record<'a>>)>> {
    let (scope, _) = batch[0];
    let owner = animation_of(scope).map_or_else(|| root.node().record(), |index| entry(root, sheet, index))?;
    let mut records = frame_records(&owner)?;
    if let Scope::Frame { .. } = scope {
        let of_frame = |at| {
            let mut all = records.remove(&at).unwrap_or_default();
            Ok((all.pop().ok_or_else(|| root.place().error(format!("there is no frame {at}")))?, all))
        };
        return batch.iter().filter_map(|&(scope, _)| frame_of(scope)).map(of_frame).collect();
    }
    let mut narrower: Vec<_> = records.into_values().flatten().collect();
    if scope == Scope::Sheet && !root.node().is("animation") {
        for entry in entries(root)? {
            narrower.extend(frame_records(&entry)?.into_values().flatten());
            narrower.push(entry);
        }
    }
    Ok(vec![(owner, narrower)])
}

/// The list that holds a detail, and its name there.
fn list_and_name(detail: &Detail) -> Option<(List, &Name)> {
    match detail {
        Detail::Boxes(name, _) | Detail::FittedBox(name) => Some((("boxes", "box"), name)),
        Detail::Point(name, _) => Some((("points", "point"), name)),
        Detail::Event(name, _) => Some((("events", "event"), name)),
        Detail::Pivot(_) | Detail::Duration(_) => None,
    }
}

fn named<'a>(record: &Record<'a>, (plural, singular): List, name: &str) -> Outcome<Vec<Node<'a>>> {
    let name_of = |item: &Node<'a>| if item.is_record() { item.record()?.need("name")?.text() } else { item.text() };
    let mut items = record.list(plural, singular)?;
    items.retain(|item| name_of(item).is_ok_and(|it| it == name));
    Ok(items)
}

/// Removes the values of a record that `detail` would replace. If they are in a list, the first `kept` of them stay.
fn remove_detail(editor: &mut Editor<'_>, record: &Record<'_>, detail: &Detail, kept: usize) -> Outcome<()> {
    match list_and_name(detail) {
        Some((list, name)) => {
            editor.remove_items(record, list, named(record, list, name)?.get(kept..).unwrap_or_default())
        }
        None if matches!(detail, Detail::Pivot(_)) => editor.remove_keys(record, &["pivot"]),
        None => editor.remove_keys(record, &["fps", "duration_ms"]),
    }
}

/// Removes the items that `detail` has no use for. The rest are changed in place, which keeps their order and comments.
fn remove_surplus(editor: &mut Editor<'_>, own: &Record<'_>, detail: &Detail) -> Outcome<()> {
    list_and_name(detail).map_or(Ok(()), |_| remove_detail(editor, own, detail, items(detail).len()))
}

fn write_detail(editor: &mut Editor<'_>, own: &Record<'_>, detail: &Detail) -> Outcome<()> {
    match (detail, list_and_name(detail)) {
        (_, Some((list, name))) => {
            let old = named(own, list, name)?;
            let mut new = items(detail).into_iter();
            for (old, mut item) in old.iter().zip(&mut new).filter(|(old, _)| old.is_record()) {
                item.record.0.retain(|(key, _)| *key != "name");
                editor.set(&old.record()?, item.record)?;
            }
            editor.push(own, list, new.collect())
        }
        (Detail::Pivot(at), _) => {
            let position = with_position(tree::Record::default(), *at);
            match own.get("pivot") {
                Some(pivot) if pivot.is_record() => editor.set(&pivot.record()?, position),
                _ => editor.set(own, tree::Record::default().record("pivot", position)),
            }
        }
        (Detail::Duration(duration), _) => {
            let (key, number, _) = duration_field(*duration);
            editor.set(own, tree::Record::default().number(key, number))
        }
        _ => Ok(()),
    }
}

/// Removes the keys that gave the same detail in another way.
fn remove_stale_keys(editor: &mut Editor<'_>, own: &Record<'_>, detail: &Detail) -> Outcome<()> {
    if let Detail::Duration(duration) = detail {
        let (_, _, other) = duration_field(*duration);
        return editor.remove_keys(own, &[other]);
    }
    let Some((list, name)) = list_and_name(detail) else { return Ok(()) };
    let stale = if matches!(detail, Detail::FittedBox(_)) { &["x", "y", "width", "height"][..] } else { &["fit"] };
    for item in named(own, list, name)?.iter().filter(|it| it.is_record()) {
        editor.remove_keys(&item.record()?, stale)?;
    }
    Ok(())
}

/// Which of `fps` and `duration_ms` holds a duration in fewer digits. Returns that key, its value, and the other key.
fn duration_field(duration: Duration) -> (&'static str, f64, &'static str) {
    let nanos = duration.as_nanos() as f64;
    let fps = (1e11 / nanos).round() / 100.0;
    if nanos % 1e5 != 0.0 && (1e9 / fps).floor() == nanos {
        ("fps", fps, "duration_ms")
    } else {
        ("duration_ms", nanos / 1e6, "fps")
    }
}

fn with_position(record: tree::Record, at: Vec2) -> tree::Record {
    // Adding zero turns -0 into 0.
    record.number("x", at.x + 0.0).number("y", at.y + 0.0)
}

fn items(detail: &Detail) -> Vec<Item> {
    let called = |name: &Name| tree::Record::default().text("name", name.clone());
    match detail {
        Detail::Boxes(name, rects) => {
            let item =
                |it: &Rect| with_position(called(name), it.min()).number("width", it.width).number("height", it.height);
            rects.iter().map(|rect| item(rect).item()).collect()
        }
        Detail::FittedBox(name) => vec![called(name).text("fit", "opaque").item()],
        Detail::Point(name, Some(at)) => vec![with_position(called(name), *at).item()],
        Detail::Event(name, true) => vec![called(name).short_item()],
        _ => Vec::new(),
    }
}

/// Makes further changes where inheritance kept the edits from having their effect, or spread it to other frames.
///
/// `after` is the sheet with the edits made. Returns whether the text changed.
pub(super) fn fix_up(text: &mut Text, before: &SpriteSheet, after: &SpriteSheet, edits: &[Edit]) -> Outcome<bool> {
    let set_details = among(edits);
    let frames_after: Vec<_> = listed_frames(after).collect();
    let mut fixes = Vec::new();
    for (index, &(scope, detail)) in set_details.iter().enumerate() {
        let target = |detail| list_and_name(detail).map(|(list, name)| (list, name.clone()));
        let is_overridden =
            |at| set_details[index + 1..].iter().any(|&(later, it)| covers(later, at) && target(it) == target(detail));
        let remains = |has: &dyn Fn(&CSpriteFrame) -> bool| {
            frames_after.iter().any(|&(at, frame)| covers(scope, at) && has(frame) && !is_overridden(at))
        };
        match detail {
            Detail::Boxes(name, rects)
                if rects.is_empty() && remains(&|it| it.boxes().iter().any(|it| it.name == *name)) =>
            {
                fixes.push((scope, Detail::Boxes(name.clone(), vec![Rect::default()])));
                // An empty box hides the inherited one in the whole scope, so later edits inside it must be made again.
                let later = set_details[index + 1..].iter().filter(|(_, it)| target(it) == target(detail));
                fixes.extend(later.map(|&(scope, it)| (scope, it.clone())));
            }
            Detail::Point(name, None) if remains(&|it| it.point(name).is_some()) => {
                return Err(inherited_error("point", name));
            }
            Detail::Event(name, false) if remains(&|it| it.events().contains(name)) => {
                return Err(inherited_error("event", name));
            }
            _ => {}
        }
    }
    // A frame that is defined inside one animation passes its duration on to the other animations that name it.
    let timed: Vec<_> = set_details.iter().filter(|(_, it)| matches!(it, Detail::Duration(_))).map(|it| it.0).collect();
    if !timed.is_empty() && set_details.len() == edits.len() {
        for ((at, old), (_, new)) in listed_frames(before).zip(&frames_after) {
            if old.duration() != new.duration() && !timed.iter().any(|&scope| covers(scope, at)) {
                fixes.push((Scope::Frame { animation: at.0, at: at.1 }, Detail::Duration(old.duration())));
            }
        }
    }
    set(text, before, &Vec::from_iter(fixes.iter().map(|(scope, detail)| (*scope, detail))))?;
    Ok(!fixes.is_empty())
}

/// Each animation's frames as they are listed, with the animation's index and their own.
fn listed_frames(sheet: &SpriteSheet) -> impl Iterator<Item = ((usize, usize), &CSpriteFrame)> {
    sheet.animations().iter().enumerate().flat_map(|(animation, sprite)| {
        sprite.clip().written().into_iter().enumerate().map(move |(at, frame)| ((animation, at), frame))
    })
}

fn covers(scope: Scope, (animation, at): (usize, usize)) -> bool {
    [Scope::Sheet, Scope::Animation(animation), Scope::Frame { animation, at }].contains(&scope)
}

fn inherited_error(kind: &str, name: &str) -> Diagnostic {
    Diagnostic::error(format!("the {kind} `{name}` comes from the art, or is set for more frames than these"))
        .with_help("remove it from all frames, or where it is set")
}
