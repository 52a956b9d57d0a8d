//! The levels of a project's worlds: what each is called, and where it lies.

use std::collections::HashSet;

use glam::{DVec2, Vec2, dvec2, vec2};

use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::values;

pub(super) struct Entry<'d> {
    /// Its identifier, or `World/Level` where an earlier world has one of the same.
    pub name: Name,
    pub record: Record<'d>,
    full_name: String,
    /// The number of its world, and its depth there.
    plane: (usize, i32),
    corner: DVec2,
    size: Vec2,
}

impl Entry<'_> {
    /// Where it lies from the corner of another level, if one could walk there.
    pub fn area_from(&self, other: &Self) -> Option<Rect> {
        let corner = (self.corner - other.corner).as_vec2();
        (self.plane == other.plane).then(|| Rect::between(corner, corner + self.size))
    }
}

/// In file order, and at least one.
pub(super) fn list<'d>(project: &Record<'d>) -> Outcome<Vec<Entry<'d>>> {
    let worlds = project.list("worlds", "world")?.iter().map(Node::record).collect::<Outcome<Vec<_>>>()?;
    let (mut entries, mut taken) = (Vec::new(), HashSet::new());
    // A project of one world holds its levels itself.
    for (number, world) in [project].into_iter().chain(&worlds).enumerate() {
        let world_name = values::name(world, "identifier")?.unwrap_or("World".into());
        let direction = match values::keyword(world, "worldLayout")?.as_str() {
            "linearhorizontal" => Some(DVec2::X),
            "linearvertical" => Some(DVec2::Y),
            _ => None,
        };
        let mut next = DVec2::ZERO;
        for node in world.list("levels", "level")? {
            let record = node.record()?;
            let identifier = record.need("identifier")?.text()?;
            let full_name = format!("{world_name}/{identifier}");
            let name = Name::from(if taken.insert(identifier.clone()) { &*identifier } else { &full_name });
            // A level with no size is refused when it is the one to load, and does not stop the others.
            let size = size_of(&record).unwrap_or_default();
            let number_at = |key| record.get(key).and_then(|node| node.integer().ok()).unwrap_or(0);
            let corner = direction.map_or(dvec2(number_at("worldX").into(), number_at("worldY").into()), |_| next);
            next += direction.unwrap_or_default() * size.as_dvec2();
            entries.push(Entry { name, full_name, plane: (number, number_at("worldDepth")), corner, size, record });
        }
    }
    if entries.is_empty() { Err(project.node().error("the project has no levels")) } else { Ok(entries) }
}

/// By its name, in any letter case and with or without its world's, or by its `iid`.
pub(super) fn find<'e, 'd>(entries: &'e [Entry<'d>], name: &str) -> Option<&'e Entry<'d>> {
    let is_meant = |entry: &&Entry<'_>| {
        let has_iid = entry.record.get("iid").is_some_and(|iid| iid.text().is_ok_and(|iid| iid == name));
        entry.name.eq_ignore_ascii_case(name) || entry.full_name.eq_ignore_ascii_case(name) || has_iid
    };
    entries.iter().find(|entry| entry.name == name).or_else(|| entries.iter().find(is_meant))
}

pub(super) fn size_of(level: &Record<'_>) -> Outcome<Vec2> {
    let side = |key| {
        let node = level.need(key)?;
        let side = node.count().ok().filter(|side| (1..=16_000_000).contains(side));
        side.map(|side| side as f32).ok_or_else(|| node.must_be("a whole number from 1 to the limit of 16 million"))
    };
    Ok(vec2(side("pxWid")?, side("pxHei")?))
}
