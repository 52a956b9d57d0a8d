//! What a view sees, and the areas that it must stay in.

use glam::Vec2;

use crate::base::geometry::Rect;

#[derive(Clone, Copy)]
pub(super) struct Framing<'a> {
    pub position: Vec2,
    /// From the view's position to its middle.
    pub middle: Vec2,
    /// The part of the world that it shows, counted from its position.
    pub seen: Rect,
    pub limits: Option<Rect>,
    pub rooms: &'a [Rect],
}

impl Framing<'_> {
    /// The position nearest to `position` from which the view sees nothing outside `area`. It is centred on an area that
    /// is too small for that.
    pub fn clamp(&self, position: Vec2, area: Option<Rect>) -> Vec2 {
        let Some(area) = area else { return position };
        let least = area.min() - self.seen.min();
        let most = area.max() - self.seen.max();
        Vec2::select(least.cmple(most), position.max(least).min(most), ((least + most) / 2.0).round())
    }

    /// The position nearest to `position` from which the view sees all of `area`. Along an axis on which that is too large,
    /// the view stays inside it.
    pub fn showing(&self, position: Vec2, area: Rect) -> Vec2 {
        let least = area.max() - self.seen.max();
        let most = area.min() - self.seen.min();
        position.max(least.min(most)).min(least.max(most))
    }
}
