//! The keys that a sheet, an animation and a frame all take: timing, pivot, boxes, events, points and data.

use std::time::Duration;

use glam::{Vec2, vec2};

use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::import::document::{Node, Place, Record};
use crate::import::sheet::draft::{Anchor, BoxShape, Details};
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::UserData;

pub(super) const KEYS: [&str; 3] = ["fps", "duration_ms", "pivot"];
pub(super) const LISTS: [(&str, &str); 4] =
    [("boxes", "box"), ("events", "event"), ("points", "point"), ("data", "data")];
pub(super) const PIVOT: [&str; 2] = ["x", "y"];
pub(super) const POINT: [&str; 3] = ["name", "x", "y"];
pub(super) const EVENT: [&str; 1] = ["name"];
pub(super) const BOX: [&str; 7] = ["name", "x", "y", "width", "height", "fit", "polygon"];

/// Reports the keys that are not in `keys` or `lists`, and are not among those that this module reads.
pub(super) fn check_keys(loader: &mut Loader<'_>, record: &Record<'_>, keys: &[&[&str]], lists: &[(&str, &str)]) {
    let keys = [&keys.concat()[..], &KEYS].concat();
    record.check_keys(&keys, &[lists, &LISTS].concat(), &mut |problem| loader.report(problem));
}

/// Reads a record, and reports any key that is not in `keys`.
pub(super) fn record_with_keys<'a>(loader: &mut Loader<'_>, node: &Node<'a>, keys: &[&str]) -> Outcome<Record<'a>> {
    let record = node.record()?;
    record.check_keys(keys, &[], &mut |problem| loader.report(problem));
    Ok(record)
}

/// Refuses to copy `details` to so many frames that the copies pass the limit.
pub(super) fn check_copies(details: &Details, copies: usize, place: &Place) -> Outcome<()> {
    limits::check_marks(details.mark_count().saturating_mul(copies)).map_err(|error| place.mark(error))
}

pub(super) fn read(loader: &mut Loader<'_>, record: &Record<'_>) -> Outcome<Details> {
    let mut details = Details { data: data(loader, record)?, ..Details::default() };
    details.duration = loader.recover(duration(record))?.flatten();
    match record.get("pivot") {
        Some(node) if node.is_record() => {
            let pivot = record_with_keys(loader, &node, &PIVOT).and_then(|record| point(&record));
            details.pivot = loader.recover(pivot)?;
        }
        Some(node) => details.anchor = loader.recover(anchor(&node))?,
        None => {}
    }
    for node in record.list("boxes", "box")? {
        let shape = bounding_box(loader, &node);
        details.boxes.extend(loader.recover(shape)?);
    }
    for node in record.list("events", "event")? {
        let event = if node.is_record() { record_with_keys(loader, &node, &EVENT)?.need("name")? } else { node };
        details.events.push(name(&event)?);
    }
    for node in record.list("points", "point")? {
        let record = record_with_keys(loader, &node, &POINT)?;
        details.points.push((name(&record.need("name")?)?, point(&record)?));
    }
    Ok(details)
}

pub(super) fn name(node: &Node<'_>) -> Outcome<Name> {
    Ok(node.text()?.as_ref().into())
}

fn duration(record: &Record<'_>) -> Outcome<Option<Duration>> {
    match (record.get("fps"), record.get("duration_ms")) {
        (Some(_), Some(millis)) => Err(millis.key_place().error("`fps` and `duration_ms` both set the timing here")),
        (Some(fps), None) => {
            // Rounded down, so that the third frame at 24 fps has ended at 125 ms.
            let millis = (1e9 / fps.number()?).floor() / 1e6;
            let duration = limits::frame_duration(millis).map_err(|_| fps.must_be("above 0 and at most 10,000"))?;
            Ok(Some(duration))
        }
        (None, Some(millis)) => {
            let duration = limits::frame_duration(millis.number()?);
            duration.map(Some).map_err(|_| millis.must_be("from 0.1 to 86,400,000 (a day)"))
        }
        (None, None) => Ok(None),
    }
}

fn anchor(node: &Node<'_>) -> Outcome<Anchor> {
    match node.text().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "bottom" => Ok(Anchor::Bottom),
        "center" | "centre" => Ok(Anchor::Center),
        "feet" => Ok(Anchor::Feet),
        _ => Err(node.must_be("an `x` and a `y`, or one of the words `bottom`, `center` and `feet`")),
    }
}

/// Reads `faces`, and returns whether that is left.
pub(super) fn faces_left(node: &Node<'_>) -> Outcome<bool> {
    match node.text()?.trim().to_ascii_lowercase().as_str() {
        "left" => Ok(true),
        "right" => Ok(false),
        _ => Err(node.must_be("`left` or `right`")),
    }
}

fn point(record: &Record<'_>) -> Outcome<Vec2> {
    Ok(vec2(record.need("x")?.coordinate()?, record.need("y")?.coordinate()?))
}

fn bounding_box(loader: &mut Loader<'_>, node: &Node<'_>) -> Outcome<(Name, BoxShape)> {
    let record = record_with_keys(loader, node, &BOX)?;
    let name = name(&record.need("name")?)?;
    if let Some(corners) = record.get("polygon") {
        if ["x", "y", "width", "height", "fit"].iter().any(|key| record.has(key)) {
            return Err(corners.key_place().error(format!("box `{name}` has both `polygon` and another shape")));
        }
        return Ok((name, BoxShape::Polygon(corners.polygon()?)));
    }
    let Some(fit) = record.get("fit") else {
        let length = |key| match record.need(key)? {
            node if node.coordinate()? < 0.0 => Err(node.must_be("0 or more")),
            node => node.coordinate(),
        };
        let corner = point(&record)?;
        return Ok((name, BoxShape::Rect(Rect::new(corner.x, corner.y, length("width")?, length("height")?))));
    };
    if ["x", "y", "width", "height"].iter().any(|key| record.has(key)) {
        return Err(fit.key_place().error(format!("box `{name}` has both `fit` and a rectangle")));
    }
    if fit.text()?.trim().eq_ignore_ascii_case("opaque") {
        Ok((name, BoxShape::Opaque))
    } else {
        Err(fit.must_be("`opaque`"))
    }
}

/// In JSON this is an object. In XML it is any number of `<data name="" value=""/>`, since not every key is an XML
/// name.
fn data(loader: &mut Loader<'_>, record: &Record<'_>) -> Outcome<UserData> {
    let mut data = UserData::default();
    for node in record.all("data") {
        if node.is_element() {
            let pair = record_with_keys(loader, &node, &["name", "value"])?;
            data.0.push((name(&pair.need("name")?)?, name(&pair.need("value")?)?));
        } else {
            for member in node.record()?.members() {
                data.0.push((member.key().as_ref().into(), member.text_or_json()?.as_ref().into()));
            }
        }
    }
    Ok(data)
}
