//! Turns the pivots that are given as words into places on each frame's canvas.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{UVec2, Vec2, vec2};

use super::color_key::Background;
use super::draft::{Anchor, Details, Draft};
use crate::base::color::Color;
use crate::base::picture::Picture;
use crate::base::sorting;
use crate::import::{Outcome, limits};
use crate::model::sprite::{Look, Move, Piece, differ_only_in_side};

/// The feet are looked for in this many frames of the standing animation, on this many other sizes of canvas,
/// and in this many animations that face the other way.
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
    let is_wanted = all.any(|details| details.anchor == Some(Anchor::Feet));
    let feet = if is_wanted { feet_of_draft(draft)? } else { Feet::default() };
    let place = |details: &mut Details, frame: usize, canvas: UVec2| {
        details.pivot = match details.anchor.take() {
            None => details.pivot,
            Some(Anchor::Bottom) => Some(Look::default_pivot(canvas)),
            Some(Anchor::Center) => Some(canvas.as_vec2() / 2.0),
            Some(Anchor::Feet) => Some(feet.on(frame, canvas)),
        };
    };
    for (index, frame) in draft.frames.iter_mut().enumerate() {
        place(&mut frame.details, index, frame.canvas);
    }
    for animation in &mut draft.animations {
        // An animation's frames may differ in size, so its word is worked out for each of them.
        let shared = animation.details.anchor.take();
        for step in animation.steps.iter_mut().filter(|step| shared.is_some() || step.details.is_some()) {
            let details = step.details.get_or_insert_default();
            if !details.has_pivot() {
                details.anchor = shared;
            }
            place(details, step.frame, draft.frames[step.frame].canvas);
        }
    }
    Ok(())
}

fn feet_of_draft(draft: &Draft) -> Outcome<Feet> {
    let animations = draft.animations.iter().map(|animation| Animation {
        name: &animation.name,
        faces_left: draft.faces_left_in(animation),
        frames: animation.steps.iter().map(|step| step.frame).collect(),
    });
    Feet::of(&Vec::from_iter(animations), &|frame| draft.frames[frame].canvas, &|frame| {
        let frame = &draft.frames[frame];
        limits::check_memory_for(frame.area.size(), 4).map_err(|error| frame.place.mark(error))?;
        let picture = Piece { turn: frame.turn, ..Piece::new(frame.image.pixels()?, frame.area) }.to_picture();
        let background = Background { key: &draft.color_key, is_lossy: frame.image.is_lossy() };
        Ok(find(&picture, &|color| background.covers(color)).map(|feet| feet + frame.offset.as_vec2()))
    })
}

/// The pivot that `"pivot": "feet"` would give each frame of a sheet that has been loaded.
#[cfg(feature = "cli")]
pub(crate) fn pivots_at_feet(sheet: &crate::model::sprite::SpriteSheet) -> Outcome<Vec<Vec2>> {
    let animations = sheet.animations().iter().map(|sprite| Animation {
        name: sprite.name(),
        faces_left: sprite.faces_left(),
        frames: sprite.clip().written().iter().map(|frame| frame.sheet_index()).collect(),
    });
    let look = |frame: usize| &sheet.frames()[frame].look;
    let feet = Feet::of(&Vec::from_iter(animations), &|frame| look(frame).canvas, &|frame| {
        limits::check_memory_for(look(frame).piece.size(), 4)?;
        Ok(find(&look(frame).piece.to_picture(), &|_| false).map(|feet| feet + look(frame).offset.as_vec2()))
    })?;
    Ok((0..sheet.frames().len()).map(|frame| feet.on(frame, look(frame).canvas)).collect())
}

/// What the search for the feet needs to know of an animation.
struct Animation<'a> {
    name: &'a str,
    faces_left: bool,
    /// Indexes among the sheet's frames.
    frames: Vec<usize>,
}

/// Where a character's feet are, counted from the bottom centre of a canvas.
#[derive(Default)]
struct Feet {
    usual: Vec2,
    /// For each animation that is drawn on a canvas of its own size, such as a wide one for an attack.
    by_canvas: BTreeMap<[u32; 2], Vec2>,
    /// By a frame's index, the x to use in place of those, where a move is drawn again facing the other way.
    turned: Vec<Option<f32>>,
}

impl Feet {
    /// `canvas` gives a frame's size, and `find` the feet on it from its top left, or `None` if it is blank.
    fn of(
        animations: &[Animation<'_>],
        canvas: &dyn Fn(usize) -> UVec2,
        find: &dyn Fn(usize) -> Outcome<Option<Vec2>>,
    ) -> Outcome<Self> {
        let find = |frame| find(frame).map(|feet| Some(feet? - Look::default_pivot(canvas(frame))));
        let names = animations.iter().map(|animation| animation.name);
        let name = [Move::Idle, Move::Run].iter().find_map(|it| it.best_of(names.clone()));
        let standing = animations.iter().find(|it| name.is_none_or(|name| it.name == name));
        let Some(standing) = standing else { return Ok(Self::default()) };
        let mut found = Vec::new();
        for &frame in standing.frames.iter().take(MAX_FRAMES) {
            found.extend(find(frame)?);
        }
        sorting::sort_by(&mut found, |a, b| a.x.total_cmp(&b.x));
        let Some(middle) = found.get(found.len() / 2) else { return Ok(Self::default()) };
        // A character that bobs stands where it is lowest.
        let usual = vec2(middle.x, found.iter().map(|feet| feet.y).fold(f32::MIN, f32::max));

        let mut by_canvas = BTreeMap::from_iter(standing.frames.iter().map(|&frame| (canvas(frame).to_array(), usual)));
        let most = by_canvas.len() + MAX_FRAMES;
        for animation in animations {
            let [first, ref rest @ ..] = animation.frames[..] else { continue };
            let size = canvas(first);
            let is_strip = !rest.is_empty() && rest.iter().all(|&frame| canvas(frame) == size);
            if is_strip && by_canvas.len() < most && !by_canvas.contains_key(&size.to_array()) {
                // A move starts from about where the character stood.
                let own = find(first)?.unwrap_or(usual);
                let is_as_high = size.y == canvas(standing.frames[0]).y;
                by_canvas.insert(size.to_array(), vec2(own.x, if is_as_high { usual.y } else { own.y }));
            }
        }

        // Some packs mirror the whole canvas to draw the other side, and others only the figure. Either way, the figure
        // must be as far ahead of the pivot on both sides.
        let mut turned = Vec::new();
        for animation in animations.iter().filter(|it| it.faces_left != standing.faces_left).take(MAX_FRAMES) {
            let is_other_side = |other: &&Animation<'_>| {
                other.faces_left == standing.faces_left && differ_only_in_side(other.name, animation.name)
            };
            let Some(other) = animations.iter().find(is_other_side) else { continue };
            let (Some(&first), Some(&others_first)) = (animation.frames.first(), other.frames.first()) else {
                continue;
            };
            let (Some(own), Some(others)) = (find(first)?, find(others_first)?) else { continue };
            let ahead = others.x - by_canvas.get(&canvas(others_first).to_array()).unwrap_or(&usual).x;
            for &frame in animation.frames.iter().filter(|_| first != others_first) {
                turned.resize(turned.len().max(frame + 1), None);
                turned[frame] = Some(own.x + ahead);
            }
        }
        Ok(Self { usual, by_canvas, turned })
    }

    fn on(&self, frame: usize, canvas: UVec2) -> Vec2 {
        let mut offset = *self.by_canvas.get(&canvas.to_array()).unwrap_or(&self.usual);
        offset.x = self.turned.get(frame).copied().flatten().unwrap_or(offset.x);
        let place = Look::default_pivot(canvas) + offset;
        vec2(if offset.x.abs() <= NEAR_THE_MIDDLE { canvas.x as f32 / 2.0 } else { place.x.round() }, place.y)
    }
}

/// The feet in one picture. `None` if it is blank.
///
/// They are under its lowest pixel. A weapon, a cape or a tail can pull any one measure of its middle aside, so three are taken.
fn find(picture: &Picture, is_background: &dyn Fn(Color) -> bool) -> Option<Vec2> {
    let is_solid = |color: Color| color.a >= SOLID_ALPHA && !is_background(color);
    let body = picture.bounds_of(|_, _, color| is_solid(color))?;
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
    Some(vec2(body.x as f32 + middle, bottom as f32))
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
