//! `kineo inspect` of a skeleton: where its bones and its meshes' vertices are at one moment.

use std::time::Duration;

use kineo::tools::SkeletonPose;
use kineo::{CSprite, Name, Playhead, Vec2};
use serde_json::{Value, json};

use super::sheet::coordinates;
use crate::console::printable;

/// `None` if the animation is not a skeleton's.
pub fn at(sprite: &CSprite, time: Duration) -> Option<SkeletonPose> {
    let mut playhead = Playhead::new(sprite);
    playhead.seek(time);
    SkeletonPose::of(playhead)
}

pub fn json(pose: &SkeletonPose) -> Value {
    let entry = |name: &Name, points: &[Vec2]| (name.as_str().to_owned(), coordinates(points));
    json!({
        "bones": Value::from_iter(pose.bones.iter().map(|(name, place)| entry(name, &[*place]))),
        "meshes": Value::from_iter(pose.meshes.iter().map(|(slot, vertices)| entry(slot, vertices))),
    })
}

/// With `has_places`, each bone is on a line of its own with its place.
pub fn summary(pose: &SkeletonPose, has_places: bool) -> String {
    let listed = |names: &mut dyn Iterator<Item = &Name>| Vec::from_iter(names.map(|it| printable(it))).join(", ");
    let skins = format!("skins: {}", listed(&mut pose.skins.iter()));
    if !has_places {
        return format!("bones: {}\n{skins}", listed(&mut pose.bones.iter().map(|(name, _)| name)));
    }
    let bones =
        pose.bones.iter().map(|(name, place)| format!("\n  {} at {:.1}, {:.1}", printable(name), place.x, place.y));
    format!("bones:{}\n{skins}", String::from_iter(bones))
}
