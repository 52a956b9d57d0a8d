//! The small values that all parts of a skeleton's file are made of.

use std::collections::HashMap;

use glam::{Affine2, Vec2, Vec4, vec2};

use crate::base::error::{Diagnostic, suggest};
use crate::base::name::Name;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome};
use crate::model::mesh::ColorTransform;
use crate::model::skeleton::Transform;

/// The objects in an optional list.
pub(super) fn list<'a>(record: &Record<'a>, key: &str, limit: usize) -> Outcome<Vec<Record<'a>>> {
    let items = record.read(key, Node::items)?.unwrap_or_default();
    if let Some(extra) = items.get(limit) {
        return Err(extra.error(format!("`{key}` has {} entries, over the limit of {limit}", items.len())));
    }
    items.iter().map(Node::record).collect()
}

pub(super) fn number(record: &Record<'_>, key: &str, default: f32) -> Outcome<f32> {
    Ok(record.read(key, Node::coordinate)?.unwrap_or(default))
}

pub(super) fn flag(record: &Record<'_>, key: &str, default: bool) -> Outcome<bool> {
    Ok(record.read(key, Node::flag)?.unwrap_or(default))
}

/// Empty if the key is absent.
pub(super) fn text(record: &Record<'_>, key: &str) -> Outcome<Name> {
    Ok(record.read(key, Node::text)?.map(|text| Name::from(&*text)).unwrap_or_default())
}

/// `x` and `y`.
pub(super) fn point(record: &Record<'_>, default: f32) -> Outcome<Vec2> {
    Ok(vec2(number(record, "x", default)?, number(record, "y", default)?))
}

/// `None` for 0, which stands for the rate of the whole file.
pub(super) fn frame_rate(node: &Node<'_>) -> Outcome<Option<f32>> {
    match node.coordinate()? {
        0.0 => Ok(None),
        rate @ 0.01..=1000.0 => Ok(Some(rate)),
        _ => Err(node.must_be("from 0.01 to 1,000")),
    }
}

/// The record's `transform`. `skY` is the angle of the x axis in degrees, and `skX` that of the y axis.
pub(super) fn transform(record: &Record<'_>) -> Outcome<Transform> {
    let Some(stated) = record.read("transform", Node::record)? else { return Ok(Transform::IDENTITY) };
    let (rotation, skew) = if stated.has("rotate") || stated.has("skew") {
        (number(&stated, "rotate", 0.0)?, number(&stated, "skew", 0.0)?)
    } else {
        let rotation = number(&stated, "skY", 0.0)?;
        (rotation, number(&stated, "skX", 0.0)? - rotation)
    };
    let scale = vec2(number(&stated, "scX", 1.0)?, number(&stated, "scY", 1.0)?);
    Ok(Transform { position: point(&stated, 0.0)?, rotation: rotation.to_radians(), skew: skew.to_radians(), scale })
}

/// Six numbers: the x axis, the y axis and the position.
pub(super) fn matrix(numbers: &[Node<'_>]) -> Outcome<Affine2> {
    Ok(Affine2::from_cols_slice(&numbers.iter().map(Node::coordinate).collect::<Outcome<Vec<_>>>()?))
}

pub(super) fn color(node: Option<Node<'_>>) -> Outcome<ColorTransform> {
    let Some(stated) = node.map(|node| node.record()).transpose()? else { return Ok(ColorTransform::NONE) };
    let channels = |keys: [&str; 4], default| {
        let [r, g, b, a] = keys.map(|key| number(&stated, key, default));
        Outcome::Ok(Vec4::new(r?, g?, b?, a?))
    };
    let factors = channels(["rM", "gM", "bM", "aM"], 100.0)? / 100.0;
    Ok(ColorTransform { factors, offsets: channels(["rO", "gO", "bO", "aO"], 0.0)? })
}

/// The index of an attachment. A negative one shows nothing.
pub(super) fn attachment_index(node: Option<Node<'_>>) -> Outcome<Option<usize>> {
    Ok(usize::try_from(node.map_or(Ok(0), |node| node.integer())?).ok())
}

/// The animation that a list of actions under that key plays, if any.
pub(super) fn played_by(record: &Record<'_>, key: &str) -> Outcome<Option<Name>> {
    for action in list(record, key, super::limits::KEYS)? {
        let is_play = action.read("type", Node::integer)?.unwrap_or(0) == 0;
        if let Some(name) = action.get("gotoAndPlay").or(action.get("name").filter(|_| is_play)) {
            return Ok(Some(Name::from(&*name.text()?)));
        }
    }
    Ok(None)
}

/// Finds bones, slots or the like by name. Of two with the same name, it finds the first.
pub(super) struct Names {
    noun: &'static str,
    indexes: HashMap<Name, usize>,
}

impl Names {
    pub fn new(noun: &'static str, names: impl Iterator<Item = Name>) -> Self {
        let mut indexes = HashMap::new();
        for (index, name) in names.enumerate() {
            indexes.entry(name).or_insert(index);
        }
        Self { noun, indexes }
    }

    pub fn of(noun: &'static str, records: &[Record<'_>]) -> Outcome<Self> {
        let names = records.iter().map(|record| text(record, "name")).collect::<Outcome<Vec<_>>>()?;
        Ok(Self::new(noun, names.into_iter()))
    }

    /// The index of the one that a node names.
    pub fn find(&self, node: &Node<'_>) -> Outcome<usize> {
        let name = node.text()?;
        self.indexes.get(&*name).copied().ok_or_else(|| self.missing(node, &name))
    }

    /// The same, with only a warning for an unknown name. Editors leave the keys of deleted things in their files.
    pub fn find_or_warn(&self, loader: &mut Loader<'_>, node: &Node<'_>) -> Outcome<Option<usize>> {
        let name = node.text()?;
        let found = self.indexes.get(&*name).copied();
        if found.is_none() {
            loader.warn(&node.place(), || self.missing(node, &name).about("this is ignored"));
        }
        Ok(found)
    }

    fn missing(&self, node: &Node<'_>, name: &str) -> Diagnostic {
        let known = std::collections::BTreeSet::from_iter(self.indexes.keys().map(Name::as_str));
        node.error(format!("there is no {} `{}`", self.noun, name.escape_debug())).with_help(suggest(name, known))
    }
}
