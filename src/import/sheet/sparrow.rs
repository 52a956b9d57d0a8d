//! Sparrow and Starling XML, as TexturePacker, Adobe Animate and Kenney's packs write it.

use std::collections::{HashMap, HashSet};

use glam::{Vec2, uvec2, vec2};

use super::draft::{Draft, FrameDraft};
use crate::base::geometry::PixelRect;
use crate::base::name::Name;
use crate::import::document::{Node, Record};
use crate::import::find::numbering::split_number;
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome};
use crate::model::sprite::Turn;

/// Animate appends a frame number of this many digits straight to a symbol's name, which may end in a digit itself.
const ANIMATE_DIGITS: usize = 4;

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    let mut draft = Draft::new("sparrow-xml");
    let image = loader.image_under(root, "imagePath", Fallback::OwnStem)?;
    for node in root.all("SubTexture") {
        if let Some(frame) = loader.recover(frame(&node, &image))? {
            draft.add_frame(frame)?;
        }
    }
    number_as_animate_does(&mut draft.frames);
    carry_pivots_forward(&mut draft.frames);
    Ok(draft)
}

/// Reads one `SubTexture`.
pub(super) fn frame(node: &Node<'_>, image: &Image) -> Outcome<FrameDraft> {
    let record = node.record()?;
    // Starling's numbers are floats, and Animate writes fractions when it scales.
    let pixels = |node: Node<'_>| match node.number()? {
        number if number >= 0.0 => Ok(number.round() as u32),
        _ => Err(node.must_be("0 or more")),
    };
    let length = |long, short| pixels(record.get(short).map_or_else(|| record.need(long), Ok)?);
    let corner = uvec2(pixels(record.need("x")?)?, pixels(record.need("y")?)?);
    let area = PixelRect::at(corner, uvec2(length("width", "w")?, length("height", "h")?));
    let turn = if record.read("rotated", Node::flag)? == Some(true) { Turn::Clockwise } else { Turn::None };
    let mut frame = FrameDraft::new(&*record.need("name")?.text()?, image, area, node.place()).turned(turn);

    let point = |x, y| -> Outcome<Option<Vec2>> {
        let (x, y) = (record.read(x, Node::coordinate)?, record.read(y, Node::coordinate)?);
        Ok(x.or(y).map(|_| vec2(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    };
    if record.has("frameWidth") || record.has("frameHeight") {
        let canvas = uvec2(pixels(record.need("frameWidth")?)?, pixels(record.need("frameHeight")?)?);
        if canvas.min_element() > 0 {
            frame = frame.trimmed(canvas, -point("frameX", "frameY")?.unwrap_or_default().round().as_ivec2());
        }
    }
    frame.details.pivot = point("pivotX", "pivotY")?;
    Ok(frame)
}

/// Numbers the frames as Adobe Animate means them: `instance 10000` is frame 0 of `instance 1`.
pub(super) fn number_as_animate_does(frames: &mut [FrameDraft]) {
    let split = |frame: &FrameDraft| {
        let (symbol, digits) = frame.name.split_at_checked(frame.name.len().checked_sub(ANIMATE_DIGITS)?)?;
        let is_longer = symbol.ends_with(|c: char| c.is_ascii_digit()) && digits.bytes().all(|b| b.is_ascii_digit());
        Some((symbol.into(), digits.parse().ok().filter(|_| is_longer)?))
    };
    let sequences: Vec<Option<(Name, u64)>> = frames.iter().map(split).collect();
    // Zero-padded numbers such as `run_00012` come from another tool.
    let is_symbol = |symbol: &str| split_number(symbol).is_some_and(|(_, number)| number > 0);
    let zero_padded: HashSet<_> =
        sequences.iter().flatten().filter(|(symbol, _)| !is_symbol(symbol)).map(|(symbol, _)| stem(symbol)).collect();
    for (frame, sequence) in frames.iter_mut().zip(&sequences) {
        frame.sequence = sequence.clone().filter(|(symbol, _)| !zero_padded.contains(stem(symbol)));
    }
}

fn stem(name: &str) -> &str {
    split_number(name).map_or(name, |(stem, _)| stem)
}

/// Animate writes a pivot on an animation's first frame only.
fn carry_pivots_forward(frames: &mut [FrameDraft]) {
    let mut pivots = HashMap::new();
    for frame in frames {
        let animation = frame.sequence.as_ref().map_or(stem(&frame.name), |(symbol, _)| symbol).to_owned();
        let pivot = pivots.entry(animation).or_insert(None);
        *pivot = frame.details.pivot.or(*pivot);
        frame.details.pivot = *pivot;
    }
}
