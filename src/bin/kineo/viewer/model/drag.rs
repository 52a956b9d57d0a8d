//! Which mark the mouse grabs on a frame, and where dragging puts it. All positions are in canvas pixels.

use kineo::{CSpriteFrame, Rect, Vec2};

use super::Mark;

/// Which of a box's two sides along one axis is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Low,
    High,
    Neither,
}

/// A mark under the mouse, and the part of it that a drag would move.
#[derive(Clone, Debug, PartialEq)]
pub struct Grab {
    pub mark: Mark,
    pub place: Rect,
    /// The side that is held along x, and along y. If both are `Neither`, the whole mark moves.
    pub sides: [Side; 2],
}

impl Grab {
    /// The mark within `tolerance` of `at`. It prefers a picked point or edge, then a point, the pivot, another edge,
    /// and last the smallest box.
    pub fn find(frame: &CSpriteFrame, picked: Option<&Mark>, at: Vec2, tolerance: f32) -> Option<Self> {
        let grab = |mark: Mark| {
            let place = mark.place_on(frame).filter(|place| place.grown(tolerance).contains(at))?;
            let sides = [0, 1].map(|axis| match mark {
                Mark::Box(..) => side(place.min()[axis], place.max()[axis], at[axis], tolerance),
                _ => Side::Neither,
            });
            Some(Self { mark, place, sides })
        };
        let rank = |grab: &Self| {
            let is_picked = Some(&grab.mark) == picked;
            let is_edge = grab.sides != [Side::Neither; 2];
            let order = match grab.mark {
                Mark::Box(..) if is_edge && is_picked => 1,
                Mark::Box(..) if is_edge => 4,
                Mark::Box(..) => 5,
                _ if is_picked => 0,
                Mark::Pivot => 3,
                _ => 2,
            };
            (order, (grab.place.width * grab.place.height) as u64, !is_picked)
        };
        Mark::all_on(frame).into_iter().chain([Mark::Pivot]).filter_map(grab).min_by_key(rank)
    }
}

/// Which side is at `at`. Even in the smallest box, the middle half belongs to neither, so that it can be moved.
fn side(low: f32, high: f32, at: f32, tolerance: f32) -> Side {
    let inward = tolerance.min((high - low) / 4.0);
    match at {
        _ if at < low + inward => Side::Low,
        _ if at > high - inward => Side::High,
        _ => Side::Neither,
    }
}

#[derive(Clone, Debug)]
pub struct Drag {
    /// `None` draws a new box.
    pub grab: Option<Grab>,
    pub from: Vec2,
}

impl Drag {
    /// Where the mark lies with the mouse at `to`. What moves lands on whole pixels, and a box keeps some size.
    pub fn place(&self, to: Vec2) -> Rect {
        let Some(Grab { place, sides, .. }) = &self.grab else {
            return Rect::between(self.from.min(to).floor(), self.from.max(to).floor() + 1.0);
        };
        let (mut min, mut max) = (place.min(), place.max());
        let moved = to - self.from;
        for axis in (0..2).filter(|&axis| moved[axis].abs() >= 0.5) {
            let snapped = |edge: Vec2| (edge[axis] + moved[axis]).round();
            match sides[axis] {
                Side::Low => min[axis] = snapped(min).min(max[axis] - 1.0),
                Side::High => max[axis] = snapped(max).max(min[axis] + 1.0),
                Side::Neither if *sides == [Side::Neither; 2] => {
                    min[axis] = snapped(min);
                    max[axis] = min[axis] + place.size()[axis];
                }
                Side::Neither => {}
            }
        }
        // Subtracting corners could round a size with a fraction, and a mere click would then be an edit.
        if (min, max) == (place.min(), place.max()) { *place } else { Rect::between(min, max) }
    }
}
