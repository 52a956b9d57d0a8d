//! What the mouse takes hold of on a frame, and where dragging puts it. All is in canvas pixels.

use kineo::{CSpriteFrame, Rect, Vec2};

use super::Mark;

/// Which of a box's two sides along one axis is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Low,
    High,
    Neither,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grip {
    pub mark: Mark,
    pub place: Rect,
    /// Along x and y. With neither on both, the whole mark moves.
    pub sides: [Side; 2],
}

impl Grip {
    /// What lies within `near` of `at`: a point, the picked box's edge, the pivot, another edge, or the smallest box.
    pub fn find(frame: &CSpriteFrame, picked: Option<&Mark>, at: Vec2, near: f32) -> Option<Self> {
        let grip = |mark: Mark| {
            let place = mark.place_on(frame).filter(|place| place.grown(near).contains(at))?;
            let sides = [0, 1].map(|axis| match mark {
                Mark::Box(..) => side(place.min()[axis], place.max()[axis], at[axis], near),
                _ => Side::Neither,
            });
            Some(Self { mark, place, sides })
        };
        let rank = |grip: &Self| {
            let (is_picked, is_edge) = (Some(&grip.mark) == picked, grip.sides != [Side::Neither; 2]);
            let order = match grip.mark {
                Mark::Box(..) if is_edge => [4, 1][usize::from(is_picked)],
                Mark::Box(..) => 5,
                _ if is_picked => 0,
                Mark::Pivot => 3,
                _ => 2,
            };
            (order, (grip.place.width * grip.place.height) as u64, !is_picked)
        };
        Mark::all_on(frame).into_iter().chain([Mark::Pivot]).filter_map(grip).min_by_key(rank)
    }
}

/// The middle of even the smallest box is left for moving it.
fn side(low: f32, high: f32, at: f32, near: f32) -> Side {
    let inward = near.min((high - low) / 4.0);
    match at {
        _ if at < low + inward => Side::Low,
        _ if at > high - inward => Side::High,
        _ => Side::Neither,
    }
}

#[derive(Clone, Debug)]
pub struct Drag {
    /// `None` draws a new box.
    pub grip: Option<Grip>,
    pub from: Vec2,
}

impl Drag {
    /// Where the mark lies with the mouse at `to`. What moves lands on whole pixels, and a box keeps some size.
    pub fn place(&self, to: Vec2) -> Rect {
        let Some(Grip { place, sides, .. }) = &self.grip else {
            return Rect::between(self.from.min(to).floor(), self.from.max(to).floor() + 1.0);
        };
        let (mut min, mut max, moved) = (place.min(), place.max(), to - self.from);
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
