//! Reads lists of keyframes.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;

use super::limits::{self, Budget};
use super::values::list;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::model::skeleton::{Key, Track, Tween, shortest_turn};

/// What `tweenEasing` is in some files for a key that does not tween.
const NO_TWEEN: f32 = 100.0;

/// The keyframes of one list, before their values are read.
pub(super) struct Keys<'a>(Vec<Key<Record<'a>>>);

impl<'a> Keys<'a> {
    /// Each lasts for its `duration`, so it begins when those before it have ended.
    pub fn of(owner: &Record<'a>, key: &str, budget: &mut Budget) -> Outcome<Self> {
        let records = list(owner, key, limits::KEYS)?;
        budget.spend(records.len(), &owner.place())?;
        let mut keys = Vec::new();
        let mut frame = 0.0;
        for record in records {
            let duration = record.read("duration", length)?.unwrap_or(1.0);
            keys.push(Key { frame, tween: tween(&record)?, value: record });
            frame += duration;
        }
        Ok(Self(keys))
    }

    pub fn iter(&self) -> impl Iterator<Item = (f32, &Record<'a>)> {
        self.0.iter().map(|key| (key.frame, &key.value))
    }

    pub fn track<T>(&self, mut value: impl FnMut(&Record<'a>) -> Outcome<T>) -> Outcome<Track<T>> {
        let key =
            |key: &Key<Record<'a>>| Ok(Key { frame: key.frame, tween: key.tween.clone(), value: value(&key.value)? });
        self.0.iter().map(key).collect::<Outcome<_>>().map(Track)
    }

    /// A track of rotations and skews, to which whole turns are added so that each goes the right way to the next. That
    /// is the short way, unless a key asks for a number of turns in one direction.
    pub fn angles(&self, angles: impl Fn(&Record<'a>) -> Outcome<Vec2>) -> Outcome<Track<Vec2>> {
        let mut before: Option<(Vec2, i32)> = None;
        self.track(|record| {
            let mut own = angles(record)?;
            if let Some((earlier, turns)) = before {
                let short = shortest_turn(own.x - earlier.x);
                let is_first_turn_under_way = turns != 0 && short * turns as f32 >= 0.0;
                let whole_turns = turns - if is_first_turn_under_way { turns.signum() } else { 0 };
                own = earlier + Vec2::new(short + TAU * whole_turns as f32, shortest_turn(own.y - earlier.y));
            }
            let turns = record.get("clockwise").or(record.get("tweenRotate")).map_or(Ok(0), |turns| turns.integer())?;
            before = Some((own, turns.clamp(-1000, 1000)));
            Ok(own)
        })
    }
}

/// A number of frames.
pub(super) fn length(node: &Node<'_>) -> Outcome<f32> {
    Some(node.coordinate()?).filter(|&frames| frames >= 0.0).ok_or_else(|| node.must_be("0 or more"))
}

fn tween(key: &Record<'_>) -> Outcome<Tween> {
    let Some(curve) = key.get("curve") else {
        // The editor writes `"NaN"` for a key that does not tween.
        let easing =
            key.get("tweenEasing").filter(|it| !it.raw().contains("NaN")).map(|it| it.coordinate()).transpose()?;
        return Ok(easing.filter(|&it| it != NO_TWEEN).map_or(Tween::Hold, |it| Tween::Ease(it.clamp(-1.0, 2.0))));
    };
    let points = curve.points()?;
    match points.len() % 3 {
        // The ends are left out, but for in version 5.6.
        2 => Ok(Tween::Curve([Vec2::ZERO].into_iter().chain(points).chain([Vec2::ONE]).collect())),
        1 if points.len() > 1 => Ok(Tween::Curve(points.into())),
        _ if points.is_empty() => Ok(Tween::Ease(0.0)),
        _ => Err(curve.error("a `curve` needs four numbers, and six more for each further part")),
    }
}

/// What a key adds to the vertices of a mesh that has `count`. `offset` says how many numbers are left out at the start.
pub(super) fn deform(key: &Record<'_>, count: usize, budget: &mut Budget) -> Outcome<Box<[Vec2]>> {
    let Some(stated) = key.get("vertices").or(key.get("value")) else { return Ok(Box::default()) };
    let offset = key.read("offset", Node::count)?.unwrap_or(0) as usize;
    let numbers = stated.items()?;
    let end = offset.saturating_add(numbers.len());
    if end > 2 * count {
        return Err(stated.error(format!("this key moves {} vertices, but its mesh has {count}", end.div_ceil(2))));
    }
    budget.spend(end.div_ceil(8), &stated.place())?;
    let mut moves = vec![Vec2::ZERO; end.div_ceil(2)];
    for (index, number) in (offset..).zip(&numbers) {
        moves[index / 2][index % 2] = number.coordinate()?;
    }
    Ok(moves.into())
}

/// A key's drawing order. It has pairs of a slot's index and how far that slot moves; the others keep their order.
pub(super) fn order(key: &Record<'_>, count: usize, budget: &mut Budget) -> Outcome<Option<Arc<[usize]>>> {
    let numbers = key.read("zOrder", Node::items)?.unwrap_or_default();
    if numbers.is_empty() {
        return Ok(None);
    }
    budget.spend(count.div_ceil(4), &key.place())?;
    let mut places = vec![None; count];
    let mut has_moved = vec![false; count];
    for pair in numbers.chunks(2) {
        let [slot, distance] = pair else { return Err(pair[0].error("`zOrder` needs two numbers for each slot")) };
        let index = slot.count()? as usize;
        if has_moved.get(index) != Some(&false) {
            return Err(slot.error(format!("slot {index} is moved twice, or is not among the armature's {count}")));
        }
        let place = index.checked_add_signed(distance.integer()? as isize).and_then(|place| places.get_mut(place));
        let Some(place) = place.filter(|place| place.is_none()) else {
            return Err(distance.error(format!("slot {index} is moved past the end of the order, or onto another")));
        };
        *place = Some(index);
        has_moved[index] = true;
    }
    let mut others = (0..count).filter(|&slot| !has_moved[slot]);
    Ok(Some(places.into_iter().filter_map(|place| place.or_else(|| others.next())).collect()))
}
