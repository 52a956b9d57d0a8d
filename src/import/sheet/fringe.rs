//! Removes the fringe that lossy compression leaves where a colour key bleeds into the edges of the art.

use glam::{Vec3, vec3};

use crate::base::color::Color;
use crate::base::picture::Picture;

/// How many pixels a colour bleeds, where chroma is stored at half size.
const REACH: u8 = 2;
/// How far a mix of two colours may lie off the line between them.
const OFF_LINE: f32 = 72.0;
/// A speck with no art behind it is a compression artefact (ringing) if no channel is farther than this from the key.
const RINGING: f32 = 96.0;
const LUMA: Vec3 = vec3(0.299, 0.587, 0.114);

/// `picture` has had `key` made clear. Edge pixels that are mostly key are cleared too, and the rest lose its tint.
pub(super) fn remove(picture: &mut Picture, key: &[Color]) {
    let size = (picture.width() as usize, picture.height() as usize);
    let pixels = picture.pixels_mut();
    // Each pixel's distance from the nearest clear one. Beyond `REACH`, the art has none of the key in it.
    let mut depths: Vec<_> = pixels.iter().map(|color| if color.a == 0 { 0 } else { u8::MAX }).collect();
    for depth in 1..=REACH {
        for at in 0..depths.len() {
            if depths[at] == u8::MAX && around(at, 1, size).any(|near| depths[near] == depth - 1) {
                depths[at] = depth;
            }
        }
    }
    for depth in 1..=REACH {
        for at in (0..depths.len()).filter(|&at| depths[at] == depth) {
            let color = rgb(pixels[at]);
            let Some(key) = closest(color, key.iter().copied()) else { return };
            let behind = around(at, REACH.into(), size).filter(|&near| depths[near] > REACH);
            let art = closest(color, behind.map(|near| pixels[near]));
            let is_key = art.map_or((color - key).abs().max_element() <= RINGING, |art| is_mostly(key, art, color));
            // Only a pixel beside a clear one is cleared, so an outline protects what lies inside it.
            pixels[at] = if is_key && around(at, 1, size).any(|near| pixels[near].a == 0) {
                Color::CLEAR
            } else {
                // A thin part has only other edge pixels to go by.
                let art = art.unwrap_or_else(|| {
                    let drawn = around(at, 1, size).filter(|&near| pixels[near].a != 0).map(|near| rgb(pixels[near]));
                    drawn.max_by_key(|near| near.distance_squared(key) as u32).unwrap_or(color)
                });
                let [r, g, b] = untinted(key, art, color).round().to_array().map(|channel| channel as u8);
                Color::rgba(r, g, b, pixels[at].a)
            };
        }
    }
}

/// The indexes of the square that reaches `radius` pixels from `at`.
fn around(at: usize, radius: usize, (width, height): (usize, usize)) -> impl Iterator<Item = usize> {
    let span = move |middle: usize, length: usize| middle.saturating_sub(radius)..length.min(middle + radius + 1);
    span(at / width, height).flat_map(move |y| span(at % width, width).map(move |x| y * width + x))
}

fn rgb(color: Color) -> Vec3 {
    vec3(color.r.into(), color.g.into(), color.b.into())
}

fn closest(color: Vec3, others: impl Iterator<Item = Color>) -> Option<Vec3> {
    others.map(rgb).min_by_key(|other| other.distance_squared(color) as u32)
}

/// Whether `color` is a mix of `key` and `art`, with more of the key.
fn is_mostly(key: Vec3, art: Vec3, color: Vec3) -> bool {
    let share = (color - key).dot(art - key) / key.distance_squared(art).max(1.0);
    share < 0.5 && key.lerp(art, share).distance(color) <= OFF_LINE
}

/// A colour as bright as `color`, with no more of the key's hue than `art` has.
fn untinted(key: Vec3, art: Vec3, color: Vec3) -> Vec3 {
    let chroma = |color: Vec3| color - color.dot(LUMA);
    // A grey key has no hue to bleed.
    if chroma(key).length() < OFF_LINE {
        return color;
    }
    let hue = chroma(key).normalize();
    color - hue * (chroma(color).dot(hue) - chroma(art).dot(hue).max(0.0)).max(0.0)
}
