//! `kineo inspect` of a sheet: its frames and animations, for people or as JSON.

use std::collections::BTreeSet;
use std::time::Duration;

use kineo::{BoundingBox, CSprite, CSpriteFrame, Diagnostic, Direction, SpriteSheet, Vec2};
use serde_json::{Value, json};

use super::numbers::{number, pixels};
use crate::console::{count, printable};

pub fn summary(sheet: &SpriteSheet) -> String {
    let sizes: BTreeSet<_> = sheet.frames().iter().map(|frame| (frame.width(), frame.height())).collect();
    let size = match sizes.first() {
        Some((width, height)) if sizes.len() == 1 => format!("of {width}×{height}"),
        _ => format!("in {} sizes", sizes.len()),
    };
    let frames = count(sheet.frames().len(), "frame");
    let animations = count(sheet.animations().len(), "animation");
    let mut lines = vec![format!("{}: {}, {frames} {size}, {animations}", sheet.path().display(), sheet.format())];
    let width = sheet.animations().iter().map(|sprite| sprite.name().chars().count()).max().unwrap_or(0).min(40);
    lines.extend(sheet.animations().iter().map(|it| format!("  {:width$}  {}", printable(it.name()), describe(it))));
    lines.join("\n")
}

fn describe(sprite: &CSprite) -> String {
    let frames = sprite.frames();
    let mut facts =
        vec![count(frames.len(), "frame"), format!("{} ms", sprite.duration().as_secs_f64().mul_add(1e3, 0.5) as u64)];
    facts.extend((sprite.direction() != Direction::Forward).then(|| sprite.direction().name().into()));
    facts.push(match sprite.repeat() {
        None => "loops".into(),
        Some(1) => "plays once".into(),
        Some(passes) => format!("plays {passes} times"),
    });
    facts.extend(sprite.next().map(|next| format!("then {next}")));
    let boxes = frames.iter().flat_map(|frame| frame.boxes()).map(|found| found.name.as_str()).collect();
    let events = frames.iter().flat_map(|frame| frame.events()).map(|event| event.as_str()).collect();
    let lists: [(_, BTreeSet<_>); 2] = [("boxes", boxes), ("events", events)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let lists: String =
        lists.map(|(label, names)| format!("; {label}: {}", Vec::from_iter(names).join(", "))).collect();
    printable(&(facts.join(", ") + &lists))
}

pub fn json(sheet: &SpriteSheet) -> Value {
    json!({
        "format": sheet.format(),
        "warnings": Value::from_iter(sheet.warnings().iter().map(Diagnostic::summary)),
        "frames": Value::from_iter(sheet.frames().iter().map(frame_json)),
        "animations": Value::from_iter(sheet.animations().iter().map(animation_json)),
    })
}

fn frame_json(frame: &CSpriteFrame) -> Value {
    json!({
        "name": frame.name(),
        "width": frame.width(),
        "height": frame.height(),
        "duration_ms": frame.is_timed().then(|| millis(frame.duration())),
        "pivot": { "x": pixels(frame.pivot().x), "y": pixels(frame.pivot().y) },
    })
}

fn animation_json(sprite: &CSprite) -> Value {
    let each = |value: fn(&CSpriteFrame) -> Value| Value::from_iter(sprite.frames().iter().map(value));
    json!({
        "name": sprite.name(),
        "direction": sprite.direction().name(),
        "repeat": sprite.repeat(),
        "next": sprite.next(),
        "frames": each(|frame| frame.sheet_index().into()),
        "durations_ms": each(|frame| millis(frame.duration())),
        "boxes": each(|frame| frame.boxes().iter().map(box_json).collect()),
        "events": each(|frame| frame.events().iter().map(|event| event.as_str()).collect()),
    })
}

fn box_json(found: &BoundingBox) -> Value {
    let rect = found.rect;
    let mut json = json!({
        "name": found.name.as_str(),
        "x": pixels(rect.x),
        "y": pixels(rect.y),
        "width": pixels(rect.width),
        "height": pixels(rect.height),
    });
    if let Some(corners) = found.polygon() {
        json["polygon"] = coordinates(corners);
    }
    json
}

/// The x and y of each point in turn.
pub fn coordinates(points: &[Vec2]) -> Value {
    points.iter().flat_map(Vec2::to_array).map(pixels).collect()
}

fn millis(duration: Duration) -> Value {
    number(duration.as_nanos() as f64 / 1e6)
}
