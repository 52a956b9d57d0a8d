//! Turns the pivots that are given as words into places on each frame's canvas.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{UVec2, Vec2, vec2};

use super::color_key::Background;
use super::draft::{Anchor, AnimationDraft, Details, Draft, FrameDraft};
use crate::base::color::Color;
use crate::base::sorting;
use crate::import::{Outcome, limits};
use crate::model::sprite::{Look, Move, Piece};

/// The feet are looked for in this many frames of the standing animation, and on this many other sizes of canvas.
const MAX_FRAMES: usize = 16;
/// Fainter pixels than this are a shadow or a glow, and not the body.
const SOLID_ALPHA: u8 = 128;
/// Feet that are this near the middle of their canvas, in pixels, were meant to be on it.
const NEAR_THE_MIDDLE: f32 = 1.5;

/// Gives a `pivot` to all in the draft that has an `anchor`. Its frames have been checked.
pub(super) fn resolve(draft: &mut Draft) -> Outcome<()> {
    let of_steps = draft.animations.iter().flat_map(|it| &it.steps).filter_map(|step| step.details.as_deref());
    let of_animations = draft.animations.iter().map(|animation| &animation.details);
    let mut all = draft.frames.iter().map(|frame| &frame.details).chain(of_animations).chain(of_steps);
    let feet = if all.any(|details| details.anchor == Some(Anchor::Feet)) { Feet::of(draft)? } else { Feet::default() };
    let place = |details: &mut Details, canvas: UVec2| {
        details.pivot = match details.anchor.take() {
            None => details.pivot,
            Some(Anchor::Bottom) => Some(Look::default_pivot(canvas)),
            Some(Anchor::Center) => Some(canvas.as_vec2() / 2.0),
            Some(Anchor::Feet) => Some(feet.on(canvas)),
        };
    };
    for frame in &mut draft.frames {
        place(&mut frame.details, frame.canvas);
    }
    for animation in &mut draft.animations {
        // An animation's frames may differ in size, so its word is worked out for each of them.
        let shared = animation.details.anchor.take();
        for step in animation.steps.iter_mut().filter(|step| shared.is_some() || step.details.is_some()) {
            let details = step.details.get_or_insert_default();
            if !details.has_pivot() {
                details.anchor = shared;
            }
            place(details, draft.frames[step.frame].canvas);
        }
    }
    Ok(())
}

/// Where a character's feet are, counted from the bottom centre of a canvas.
#[derive(Default)]
struct Feet {
    usual: Vec2,
    /// For each animation that is drawn on a canvas of its own size, such as a wide one for an attack.
    by_canvas: BTreeMap<[u32; 2], Vec2>,
}

impl Feet {
    fn of(draft: &Draft) -> Outcome<Self> {
        let names = draft.animations.iter().map(|animation| animation.name.as_str());
        let name = [Move::Idle, Move::Run].iter().find_map(|it| it.best_of(names.clone()));
        let standing = draft.animations.iter().find(|it| name.is_none_or(|name| it.name == name));
        let frames =
            |animation: &AnimationDraft| Vec::from_iter(animation.steps.iter().map(|it| &draft.frames[it.frame]));
        let standing = standing.map(frames).unwrap_or_default();
        let mut found = Vec::new();
        for frame in standing.iter().take(MAX_FRAMES) {
            found.extend(find(draft, frame)?);
        }
        sorting::sort_by(&mut found, |a, b| a.x.total_cmp(&b.x));
        let Some(middle) = found.get(found.len() / 2) else { return Ok(Self::default()) };
        // A character that bobs stands where it is lowest.
        let usual = vec2(middle.x, found.iter().map(|feet| feet.y).fold(f32::MIN, f32::max));

        let mut by_canvas = BTreeMap::from_iter(standing.iter().map(|frame| (frame.canvas.to_array(), usual)));
        let most = by_canvas.len() + MAX_FRAMES;
        for frames in draft.animations.iter().map(frames) {
            let [first, rest @ ..] = &frames[..] else { continue };
            let is_strip = !rest.is_empty() && rest.iter().all(|frame| frame.canvas == first.canvas);
            if is_strip && by_canvas.len() < most && !by_canvas.contains_key(&first.canvas.to_array()) {
                // A move starts from about where the character stood.
                let own = find(draft, first)?.unwrap_or(usual);
                let is_as_high = first.canvas.y == standing[0].canvas.y;
                by_canvas.insert(first.canvas.to_array(), vec2(own.x, if is_as_high { usual.y } else { own.y }));
            }
        }
        Ok(Self { usual, by_canvas })
    }

    fn on(&self, canvas: UVec2) -> Vec2 {
        let offset = self.by_canvas.get(&canvas.to_array()).unwrap_or(&self.usual);
        let place = Look::default_pivot(canvas) + *offset;
        vec2(if offset.x.abs() <= NEAR_THE_MIDDLE { canvas.x as f32 / 2.0 } else { place.x.round() }, place.y)
    }
}

/// The feet on one frame, from its bottom centre. `None` if it is blank.
///
/// They are under its lowest pixel. A weapon, a cape or a tail can pull any one measure of its middle aside, so three are taken.
fn find(draft: &Draft, frame: &FrameDraft) -> Outcome<Option<Vec2>> {
    limits::check_memory_for(frame.area.size(), 4).map_err(|error| frame.place.mark(error))?;
    let picture = Piece { turn: frame.turn, ..Piece::new(frame.image.pixels()?, frame.area) }.to_picture();
    let background = Background { key: &draft.color_key, is_lossy: frame.image.is_lossy() };
    let is_solid = |color: Color| color.a >= SOLID_ALPHA && !background.covers(color);
    let Some(body) = picture.bounds_of(|_, _, color| is_solid(color)) else { return Ok(None) };
    let (top, bottom) = (body.y, body.y + body.height);
    let columns = |rows: Range<u32>| {
        let height = |x: u32| rows.clone().filter(|&y| is_solid(picture.pixel(x, y))).count() as f32;
        Vec::from_iter((body.x..body.x + body.width).map(height))
    };
    let torso = balance_point(&Vec::from_iter(columns(top..bottom).iter().map(|height| height * height)));
    let head = balance_point(&columns(top..top + body.height.div_ceil(2)));
    let soles = columns(bottom - body.height.div_ceil(12)..bottom);
    let is_drawn = |height: &f32| *height > 0.0;
    let stance = soles.iter().position(is_drawn).zip(soles.iter().rposition(is_drawn));
    let stance = stance.map_or(torso, |(first, last)| (first + last + 1) as f32 / 2.0);
    let middle = stance.clamp(torso.min(head), torso.max(head));
    Ok(Some(vec2(body.x as f32 + middle, bottom as f32) + frame.offset.as_vec2() - Look::default_pivot(frame.canvas)))
}

/// The place that has half of the total weight on each side, where each weight is one unit wide.
fn balance_point(weights: &[f32]) -> f32 {
    let mut left = weights.iter().sum::<f32>() / 2.0;
    for (index, &weight) in weights.iter().enumerate() {
        if weight >= left && weight > 0.0 {
            return index as f32 + left / weight;
        }
        left -= weight;
    }
    weights.len() as f32 / 2.0
}
