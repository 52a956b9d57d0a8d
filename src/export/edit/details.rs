//! Sets a box, point, event, pivot or duration: says it once for its scope, and drops what was said more narrowly.

use std::time::Duration;

use glam::Vec2;

use super::animations::{declare, entries, entry, tidy};
use super::splice::{List, Splices, Text};
use super::{Detail, Edit, Scope};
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
        text.change(|root, splices| {
            let entry = entry(root, sheet, animation)?;
            let is_spoken_for = !statements(&entry, Some(at))?.is_empty();
            let edit = (!is_spoken_for).then(|| tree::Record::default().number("at", at).item());
            splices.push(&entry, EDITS, edit.into_iter().collect())
        })?;
    }
    text.change(|root, splices| {
        places(root, sheet, scope)?.1.iter().try_for_each(|other| unsay(splices, other, detail, 0))
    })?;
    say(text, sheet, scope, detail)?;
    text.change(|root, splices| {
        let touched = animation_of(scope).map_or_else(|| entries(root), |it| Ok(vec![entry(root, sheet, it)?]))?;
        for entry in touched {
            let mut idle = entry.list(EDITS.0, EDITS.1)?;
            idle.retain(|edit| edit.record().is_ok_and(|edit| splices.has_only(&edit, "at")));
            splices.remove_items(&entry, EDITS, &idle)?;
        }
        Ok(())
    })?;
    animation_of(scope).map_or(Ok(()), |index| tidy(text, sheet, index))
}

fn animation_of(scope: Scope) -> Option<usize> {
    match scope {
        Scope::Sheet => None,
        Scope::Animation(animation) | Scope::Frame { animation, .. } => Some(animation),
    }
}

/// What an animation, or the sheet, says of one of its frames or of each. The last one wins.
fn statements<'a>(owner: &Record<'a>, at: Option<usize>) -> Outcome<Vec<Record<'a>>> {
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

/// The record that speaks for a scope, and the others that speak of frames in it.
fn places<'a>(root: &Record<'a>, sheet: &SpriteSheet, scope: Scope) -> Outcome<(Record<'a>, Vec<Record<'a>>)> {
    match scope {
        Scope::Sheet => {
            let mut narrower = statements(root, None)?;
            for entry in entries(root)?.into_iter().filter(|_| !root.node().is("animation")) {
                narrower.extend(statements(&entry, None)?);
                narrower.push(entry);
            }
            Ok((root.node().record()?, narrower))
        }
        Scope::Animation(index) => {
            let entry = entry(root, sheet, index)?;
            let narrower = statements(&entry, None)?;
            Ok((entry, narrower))
        }
        Scope::Frame { animation, at } => {
            let mut all = statements(&entry(root, sheet, animation)?, Some(at))?;
            Ok((all.pop().ok_or_else(|| root.place().error(format!("there is no frame {at}")))?, all))
        }
    }
}

/// The list that holds a detail, and its name there.
fn listed(detail: &Detail) -> Option<(List, &Name)> {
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

/// Removes what a record says on the subject of `detail`, but for the first `kept` items of a list.
fn unsay(splices: &mut Splices<'_>, record: &Record<'_>, detail: &Detail, kept: usize) -> Outcome<()> {
    match listed(detail) {
        Some((list, name)) => {
            splices.remove_items(record, list, named(record, list, name)?.get(kept..).unwrap_or_default())
        }
        None if matches!(detail, Detail::Pivot(_)) => splices.remove_keys(record, &["pivot"]),
        None => splices.remove_keys(record, &["fps", "duration_ms"]),
    }
}

fn say(text: &mut Text, sheet: &SpriteSheet, scope: Scope, detail: &Detail) -> Outcome<()> {
    let mut change = |plan: &dyn Fn(&Record<'_>, &mut Splices<'_>) -> Outcome<()>| {
        text.change(|root, splices| plan(&places(root, sheet, scope)?.0, splices))
    };
    match (detail, listed(detail)) {
        (_, Some((list, name))) => {
            // Items that are there are changed where they stand, which keeps their order and any remarks in them.
            change(&|own, splices| unsay(splices, own, detail, items(detail).len()))?;
            change(&|own, splices| {
                let old = named(own, list, name)?;
                let mut new = items(detail).into_iter();
                for (old, mut item) in old.iter().zip(&mut new).filter(|(old, _)| old.is_record()) {
                    item.record.0.retain(|(key, _)| *key != "name");
                    splices.set(&old.record()?, item.record)?;
                }
                splices.push(own, list, new.collect())
            })?;
            let stale =
                if matches!(detail, Detail::FittedBox(_)) { &["x", "y", "width", "height"][..] } else { &["fit"] };
            change(&|own, splices| {
                let items = named(own, list, name)?;
                items.iter().filter(|it| it.is_record()).try_for_each(|it| splices.remove_keys(&it.record()?, stale))
            })
        }
        (Detail::Pivot(at), _) => change(&|own, splices| match own.read("pivot", Node::record)? {
            Some(pivot) => splices.set(&pivot, with_place(tree::Record::default(), *at)),
            None => splices.set(own, tree::Record::default().record("pivot", with_place(tree::Record::default(), *at))),
        }),
        (Detail::Duration(duration), _) => {
            let (key, number, other) = timing(*duration);
            change(&|own, splices| splices.set(own, tree::Record::default().number(key, number)))?;
            change(&|own, splices| splices.remove_keys(own, &[other]))
        }
        _ => Ok(()),
    }
}

/// The key that says a duration in fewer digits, its value, and the other key.
fn timing(duration: Duration) -> (&'static str, f64, &'static str) {
    let nanos = duration.as_nanos() as f64;
    let fps = (1e11 / nanos).round() / 100.0;
    if nanos % 1e5 != 0.0 && (1e9 / fps).floor() == nanos {
        ("fps", fps, "duration_ms")
    } else {
        ("duration_ms", nanos / 1e6, "fps")
    }
}

fn with_place(record: tree::Record, at: Vec2) -> tree::Record {
    // Adding zero turns -0 into 0.
    record.number("x", at.x + 0.0).number("y", at.y + 0.0)
}

fn items(detail: &Detail) -> Vec<Item> {
    let called = |name: &Name| tree::Record::default().text("name", name.clone());
    match detail {
        Detail::Boxes(name, rects) => {
            let item =
                |it: &Rect| with_place(called(name), it.min()).number("width", it.width).number("height", it.height);
            rects.iter().map(|rect| item(rect).item()).collect()
        }
        Detail::FittedBox(name) => vec![called(name).text("fit", "opaque").item()],
        Detail::Point(name, Some(at)) => vec![with_place(called(name), *at).item()],
        Detail::Event(name, true) => vec![called(name).short_item()],
        _ => Vec::new(),
    }
}

/// Mends what edits did not settle by themselves, as `after` shows it. Gives whether the text changed.
pub(super) fn settle(text: &mut Text, before: &SpriteSheet, after: &SpriteSheet, edits: &[Edit]) -> Outcome<bool> {
    let set_details =
        edits.iter().filter_map(|edit| if let Edit::Set(scope, it) = edit { Some((*scope, it)) } else { None });
    let (set_details, mut mends): (Vec<_>, _) = (set_details.collect(), Vec::new());
    let uses: Vec<_> = uses(after).collect();
    for (index, &(scope, detail)) in set_details.iter().enumerate() {
        let subject = |detail| listed(detail).map(|(list, name)| (list, name.clone()));
        let is_overruled = |at| {
            set_details[index + 1..].iter().any(|&(later, it)| covers(later, at) && subject(it) == subject(detail))
        };
        let lingers = |has: &dyn Fn(&CSpriteFrame) -> bool| {
            uses.iter().any(|&(at, frame)| covers(scope, at) && has(frame) && !is_overruled(at))
        };
        match detail {
            Detail::Boxes(name, rects)
                if rects.is_empty() && lingers(&|it| it.boxes().iter().any(|it| it.name == *name)) =>
            {
                mends.push((scope, Detail::Boxes(name.clone(), vec![Rect::default()])));
                // Hiding it for the whole scope undoes what later edits said inside that.
                let later = set_details[index + 1..].iter().filter(|(_, it)| subject(it) == subject(detail));
                mends.extend(later.map(|&(scope, it)| (scope, it.clone())));
            }
            Detail::Point(name, None) if lingers(&|it| it.point(name).is_some()) => {
                return Err(said_widely("point", name));
            }
            Detail::Event(name, false) if lingers(&|it| it.events().contains(name)) => {
                return Err(said_widely("event", name));
            }
            _ => {}
        }
    }
    // A frame that is made inside one animation lends its duration to the others that name it.
    let timed: Vec<_> = set_details.iter().filter(|(_, it)| matches!(it, Detail::Duration(_))).map(|it| it.0).collect();
    if !timed.is_empty() && set_details.len() == edits.len() {
        for ((at, old), (_, new)) in self::uses(before).zip(&uses) {
            if old.duration() != new.duration() && !timed.iter().any(|&scope| covers(scope, at)) {
                mends.push((Scope::Frame { animation: at.0, at: at.1 }, Detail::Duration(old.duration())));
            }
        }
    }
    for (scope, detail) in &mends {
        set(text, before, *scope, detail)?;
    }
    Ok(!mends.is_empty())
}

/// Each animation's frames as they are listed, with the animation's index and their own.
fn uses(sheet: &SpriteSheet) -> impl Iterator<Item = ((usize, usize), &CSpriteFrame)> {
    sheet.animations().iter().enumerate().flat_map(|(animation, sprite)| {
        sprite.clip().written().into_iter().enumerate().map(move |(at, frame)| ((animation, at), frame))
    })
}

fn covers(scope: Scope, (animation, at): (usize, usize)) -> bool {
    [Scope::Sheet, Scope::Animation(animation), Scope::Frame { animation, at }].contains(&scope)
}

fn said_widely(kind: &str, name: &str) -> Diagnostic {
    Diagnostic::error(format!("the {kind} `{name}` comes from the art, or is set for more frames than these"))
        .with_help("remove it from all frames, or where it is set")
}
