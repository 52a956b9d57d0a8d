//! Following several objects: where their middle is, and how far a view must zoom out to show them all.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::framing::Framing;
use crate::base::digest::digest_fields;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::world::object::GameObject2D;

/// The seconds in which a view covers 63% of a change of zoom, or of its way to a group that has lost a member.
const LAG: f32 = 0.25;
/// Easing ends when it is nearer to its goal than these: in pixels, and as a share of the zoom.
const ARRIVAL_DISTANCE: f32 = 1.0 / 64.0;
const ARRIVAL_ZOOM: f32 = 1.0 / 1024.0;

/// The followed objects that are there in one step.
#[derive(Clone, Copy)]
pub(super) struct Group {
    count: u32,
    /// The middle of the rectangle around their positions.
    middle: Vec2,
    /// The rectangle around their positions and their bodies.
    extent: Rect,
    /// The same for the first of them alone.
    first: Rect,
    /// Their mean velocity.
    pub velocity: Vec2,
}

/// What a view remembers of its group from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GroupMemory {
    count: u32,
    /// The point that it followed.
    point: Vec2,
    /// From the group's middle to that point. The middle leaps when a member comes or goes, and this makes up for it.
    shift: Vec2,
}

digest_fields!(GroupMemory: count, point, shift);

impl GroupMemory {
    /// That of a view which has so far followed one object at that point.
    pub fn of_one(point: Vec2) -> Self {
        Self { count: 1, point, shift: Vec2::ZERO }
    }
}

/// The part of the world that must be in view for an object to be.
fn extent_of(object: &GameObject2D) -> Rect {
    let own = Rect::default();
    object.body().map_or(own, |body| own.union(body.rect())).moved(object.position)
}

impl Group {
    /// `None` if there are no members.
    pub fn of<'a>(mut members: impl Iterator<Item = &'a GameObject2D>) -> Option<Self> {
        let first = members.next()?;
        let mut positions = Rect::at(first.position, Vec2::ZERO);
        let mut group = Self {
            count: 1,
            middle: Vec2::ZERO,
            extent: extent_of(first),
            first: extent_of(first),
            velocity: first.velocity,
        };
        for member in members {
            positions = positions.union(Rect::at(member.position, Vec2::ZERO));
            group.count += 1;
            group.extent = group.extent.union(extent_of(member));
            group.velocity += member.velocity;
        }
        Some(Self { middle: positions.center(), velocity: group.velocity / group.count as f32, ..group })
    }

    /// Lets `seconds` pass for the point to follow, and returns that. It is the middle, once any change has eased away.
    pub fn advance(&self, memory: &mut Option<GroupMemory>, seconds: f32) -> Vec2 {
        let shift = match *memory {
            Some(before) if before.count == self.count => before.shift,
            Some(before) => before.point - self.middle,
            None => Vec2::ZERO,
        };
        let shift = shift * math::exp(-seconds / LAG);
        let shift = if shift.is_finite() && shift.length() >= ARRIVAL_DISTANCE { shift } else { Vec2::ZERO };
        memory.insert(GroupMemory { count: self.count, point: self.middle + shift, shift }).point
    }

    /// The position nearest to `position` from which a view shows the group, with as much of `margin` as there is room
    /// for. Along an axis on which the group is too large, it shows the first member, and looks toward the others.
    ///
    /// With `may_crowd`, a group that fits may come up to the very edge.
    pub fn framed(&self, view: Framing<'_>, position: Vec2, margin: Vec2, may_crowd: bool) -> Vec2 {
        let spare = view.seen.size() - self.extent.size();
        let is_too_large = spare.cmplt(Vec2::ZERO);
        // The margin shrinks to nothing and grows again as the group outgrows the view, so that the view never leaps.
        let margin = margin.min(spare.abs() / 2.0);
        let margin = if may_crowd { Vec2::select(is_too_large, margin, Vec2::ZERO) } else { margin };
        let padded = |area: Rect| Rect::between(area.min() - margin, area.max() + margin);
        view.showing(view.showing(position, padded(self.extent)), padded(self.first))
    }

    /// The zoom of a view of `size` after `seconds`, from `zoom`, or from a cut if that is `None`.
    ///
    /// It eases toward the zoom that leaves `margin` around the group, but is never too near to show all of the group.
    pub fn zoom(&self, zoom: Option<f32>, range: &RangeInclusive<f32>, size: Vec2, margin: Vec2, seconds: f32) -> f32 {
        let fitting = |area: Vec2| (size / area.max(Vec2::ONE)).min_element().min(*range.end()).max(*range.start());
        let goal = fitting(self.extent.size() + 2.0 * margin);
        let behind = zoom.map_or(0.0, |zoom| (zoom - goal) * math::exp(-seconds / LAG));
        let eased = if behind.abs() >= goal * ARRIVAL_ZOOM { goal + behind } else { goal };
        eased.min(fitting(self.extent.size())).max(*range.start())
    }
}
