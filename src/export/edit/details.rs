//! Sets a box, point, event, pivot or duration: writes it once for its scope, and removes the overrides inside that.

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

pub(super) fn set(text: &mut Text, sheet: &SpriteSheet, scope: Scope, detail: &Detail) -> Outcome<()> {
    if let Some(index) = animation_of(scope) {
        declare(text, sheet, index)?;
    }
    if let Scope::Frame { animation, at } = scope {
        text.change(|root, editor| {
            let entry = entry(root, sheet, animation)?;
            let has_record = !frame_records(&entry, Some(at))?.is_empty();
            let edit = (!has_record).then(|| tree::Record::default().number("at", at).item());
            editor.push(&entry, EDITS, edit.into_iter().collect())
        })?;
    }
    text.change(|root, editor| {
        let (_, overrides) = records_in_scope(root, sheet, scope)?;
        for record in &overrides {
            remove_detail(editor, record, detail, 0)?;
        }
        Ok(())
    })?;
    write_detail(text, sheet, scope, detail)?;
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

/// The records in which an animation or the sheet describes its frame `at`, or any frame. The last one wins.
fn frame_records<'a>(owner: &Record<'a>, at: Option<usize>) -> Outcome<Vec<Record<'a>>> {
    let is_wanted = |index: usize| at.is_none_or(|at| at == index);
    let frames = owner.list("frames", "frame")?.into_iter().enumerate();
    let frames = frames.filter(|(index, frame)| is_wanted(*index) && frame.is_record());
    let mut found = frames.map(|(_, frame)| frame.record()).collect::<Outcome<Vec<_>>>()?;
    for edit in owner.list(EDITS.0, EDITS.1)? {
        let edit = edit.record()?;
        if is_wanted(edit.need("at")?.count()? as usize) {
            found.push(edit);
        }
    }
    Ok(found)
}

/// The record that applies to a whole scope, and the other records that describe frames in that scope.
fn records_in_scope<'a>(
    root: &Record<'a>,
    sheet: &SpriteSheet,
    scope: Scope,
) -> Outcome<(Record<'a>, Vec<Record<'a>>)> {
    match scope {
        Scope::Sheet => {
            let mut narrower = frame_records(root, None)?;
            for entry in entries(root)?.into_iter().filter(|_| !root.node().is("animation")) {
                narrower.extend(frame_records(&entry, None)?);
                narrower.push(entry);
            }
            Ok((root.node().record()?, narrower))
        }
        Scope::Animation(index) => {
            let entry = entry(root, sheet, index)?;
            let narrower = frame_records(&entry, None)?;
            Ok((entry, narrower))
        }
        Scope::Frame { animation, at } => {
            let mut all = frame_records(&entry(root, sheet, animation)?, Some(at))?;
            Ok((all.pop().ok_or_else(|| root.place().error(format!("there is no frame {at}")))?, all))
        }
    }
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

fn write_detail(text: &mut Text, sheet: &SpriteSheet, scope: Scope, detail: &Detail) -> Outcome<()> {
    let mut change = |plan: &dyn Fn(&Record<'_>, &mut Editor<'_>) -> Outcome<()>| {
        text.change(|root, editor| plan(&records_in_scope(root, sheet, scope)?.0, editor))
    };
    match (detail, list_and_name(detail)) {
        (_, Some((list, name))) => {
            // Existing items are changed in place, which keeps their order and any comments in them.
            change(&|own, editor| remove_detail(editor, own, detail, items(detail).len()))?;
            change(&|own, editor| {
                let old = named(own, list, name)?;
                let mut new = items(detail).into_iter();
                for (old, mut item) in old.iter().zip(&mut new).filter(|(old, _)| old.is_record()) {
                    item.record.0.retain(|(key, _)| *key != "name");
                    editor.set(&old.record()?, item.record)?;
                }
                editor.push(own, list, new.collect())
            })?;
            let stale =
                if matches!(detail, Detail::FittedBox(_)) { &["x", "y", "width", "height"][..] } else { &["fit"] };
            change(&|own, editor| {
                for item in named(own, list, name)?.iter().filter(|it| it.is_record()) {
                    editor.remove_keys(&item.record()?, stale)?;
                }
                Ok(())
            })
        }
        (Detail::Pivot(at), _) => change(&|own, editor| match own.read("pivot", Node::record)? {
            Some(pivot) => editor.set(&pivot, with_position(tree::Record::default(), *at)),
            None => {
                editor.set(own, tree::Record::default().record("pivot", with_position(tree::Record::default(), *at)))
            }
        }),
        (Detail::Duration(duration), _) => {
            let (key, number, other) = duration_field(*duration);
            change(&|own, editor| editor.set(own, tree::Record::default().number(key, number)))?;
            change(&|own, editor| editor.remove_keys(own, &[other]))
        }
        _ => Ok(()),
    }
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
    let set_details =
        edits.iter().filter_map(|edit| if let Edit::Set(scope, it) = edit { Some((*scope, it)) } else { None });
    let set_details: Vec<_> = set_details.collect();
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
    for (scope, detail) in &fixes {
        set(text, before, *scope, detail)?;
    }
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
