//! All that the public API tells of a sheet, as text to compare.
#![allow(dead_code, reason = "each test program uses its own part")]

use kineo::{CSprite, CSpriteFrame, Color, SpriteSheet};

/// Points and data cannot be listed, so they are looked up under `keys`.
pub fn frame(frame: &CSpriteFrame, keys: &[&str]) -> String {
    let picture = frame.picture();
    let pixels: Vec<_> =
        picture.pixels().iter().map(|&color| if color.a == 0 { Color::CLEAR } else { color }).collect();
    let looked_up: Vec<_> = keys.iter().map(|key| (frame.point(key), frame.data(key))).collect();
    let timing = (frame.is_timed(), frame.duration());
    format!("{:?}", (picture, pixels, timing, frame.pivot(), frame.boxes(), frame.events(), looked_up))
}

/// Without names or frame numbers, which packing changes.
pub fn animation(sprite: &CSprite, keys: &[&str]) -> String {
    let frames: Vec<_> = sprite.frames().iter().map(|it| frame(it, keys)).collect();
    let data: Vec<_> = keys.iter().map(|key| sprite.data(key)).collect();
    format!("{:?}", (sprite.direction(), sprite.repeat(), data, frames))
}

pub fn sheet(sheet: &SpriteSheet, keys: &[&str]) -> Vec<String> {
    let frames = sheet.frames().iter().map(|it| format!("{:?} {}", it.name(), frame(it, keys)));
    let animations = sheet.animations().iter().map(|it| {
        let steps: Vec<_> = it.frames().iter().map(|step| (step.sheet_index(), step.name())).collect();
        format!("{:?} {}", (it.name(), it.next(), steps), animation(it, keys))
    });
    frames.chain(animations).chain(keys.iter().map(|key| format!("{:?}", sheet.data(key)))).collect()
}
