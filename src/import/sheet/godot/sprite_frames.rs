//! Reads a `SpriteFrames` resource: named lists of textures, each with a speed.

use super::resources::Resources;
use super::text::{Section, Value};
use crate::import::Outcome;
use crate::import::sheet::keyframes::Looping;

/// What Godot gives a new animation, in frames a second.
const DEFAULT_SPEED: f64 = 5.0;

pub(super) struct FrameList {
    pub name: String,
    /// Each texture, with how many frames it lasts.
    pub frames: Vec<(Value, f64)>,
    /// In frames a second.
    pub speed: f64,
    pub looping: Looping,
    pub source: Value,
}

/// Its animations, apart from those with no frames.
pub(super) fn read(resources: &mut Resources<'_, '_>, resource: &Section) -> Outcome<Vec<FrameList>> {
    resources.count(resource.get("animations").map_or(0, |list| list.weight()), resource)?;
    let mut lists = Vec::new();
    for source in resource.read("animations", Value::items)?.unwrap_or_default() {
        let [name, frames, speed, looping] = source.pick(["name", "frames", "speed", "loop"])?;
        let (Some(name), Some(frames)) = (name, frames) else {
            return Err(source.place().error("an animation needs a `name` and `frames`"));
        };
        let frames = frames.items()?;
        resources.count(1 + frames.len(), resource)?;
        let frames = frames.into_iter().map(frame).collect::<Outcome<Vec<_>>>()?;
        let speed = speed.map_or(Ok(DEFAULT_SPEED), |speed| speed.number())?;
        let looping = looping.as_ref().map_or(Ok(Looping::Loop), read_looping)?;
        if !frames.is_empty() {
            lists.push(FrameList { name: name.text(), frames, speed, looping, source: name });
        }
    }
    Ok(lists)
}

/// Older versions write `true` or `false`, and newer ones a number.
pub(super) fn read_looping(value: &Value) -> Outcome<Looping> {
    value.count().or_else(|_| value.flag().map(u32::from)).map(Looping::from_code)
}

/// Godot 3 lists only the texture, and Godot 4 a dictionary.
fn frame(item: Value) -> Outcome<(Value, f64)> {
    if !item.is_dictionary() {
        return Ok((item, 1.0));
    }
    let [texture, duration] = item.pick(["texture", "duration"])?;
    let texture = texture.ok_or_else(|| item.place().error("a frame needs a `texture`"))?;
    Ok((texture, duration.map_or(Ok(1.0), |duration| duration.number())?.max(0.0)))
}
