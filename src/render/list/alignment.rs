//! The whole pixel on which an object is drawn.
//!
//! Two positions that are rounded apart step back and forth against each other. So a part is placed from its parent,
//! and a rider from what carries it, and only the position at the end of that chain is rounded by itself.

use glam::Vec2;

use super::quad::snap_offset;
use crate::base::geometry::{Rect, snap};
use crate::world::{Body, Content, Figure, GameObject2D, Quirk, World};

/// Offsets are often exactly half a pixel, where the least noise would decide which way they are rounded.
const TIE_BREAK: f32 = 1.0 / 128.0;
/// A body may stand on a part of itself, so carriers can form a ring.
const MAX_CARRIERS: u8 = 64;

/// Where an object is drawn, and what it is placed from.
#[derive(Clone, Copy)]
pub(super) struct Alignment<'a> {
    /// The whole pixel of its pivot: in the world, or on the screen if it is fixed to that.
    pub pivot: Vec2,
    /// The object at the top of its joints, which may be itself.
    pub owner: &'a GameObject2D,
    /// The last of what carries that, or else the owner again.
    pub base: &'a GameObject2D,
}

impl<'a> Alignment<'a> {
    pub fn of(world: &'a World, object: &'a GameObject2D, blend: f32) -> Self {
        let (owner, mut offset) = top_of_joints(world, object, blend);
        let mut base = owner;
        for _ in 0..MAX_CARRIERS {
            let Some(carrier) = carrier_of(world, base) else { break };
            let (carrier_owner, on_owner) = top_of_joints(world, carrier, blend);
            offset += offset_on_carrier(base, carrier, blend, world.step_duration().as_secs_f32()) + on_owner;
            base = carrier_owner;
        }
        Self { pivot: snap(base.drawn_position(blend)) + offset, owner, base }
    }
}

fn carrier_of<'a>(world: &'a World, rider: &GameObject2D) -> Option<&'a GameObject2D> {
    if !rider.has_quirk(Quirk::Riding) || rider.parallax() != Vec2::ONE {
        return None;
    }
    world.objects.get(rider.body()?.carrier()?).filter(|carrier| carrier.parallax() == Vec2::ONE)
}

/// In whole pixels. It counts from the carrier's corner, so that on a floor with whole edges nothing changes.
fn offset_on_carrier(rider: &GameObject2D, carrier: &GameObject2D, blend: f32, seconds: f32) -> Vec2 {
    let corner = carrier.body().map(Body::rect).unwrap_or_default().min();
    let now = (rider.exact_position() - carrier.carrying_position()).as_vec2();
    // A solid that is a step ahead of its rider has made another move than the one that the rider shared.
    let on_solid =
        rider.body().filter(|body| body.ground() == Some(carrier.id()) && carrier.body().is_some_and(Body::is_solid));
    let carried = on_solid.map_or(carrier.motion(), |body| body.ground_velocity() * seconds);
    let offset = now - (rider.motion() - carried) * (1.0 - blend);
    snap_offset(corner) + snap(offset - corner + TIE_BREAK)
}

/// The object at the top of an object's joints, and the whole pixels from that one's pivot to its own.
fn top_of_joints<'a>(world: &'a World, object: &'a GameObject2D, blend: f32) -> (&'a GameObject2D, Vec2) {
    let (mut id, mut top) = (object.id(), object);
    let mut whole = Vec2::ZERO;
    // The offset that has yet to be rounded, and the part that it leads to.
    let (mut offset, mut part) = (Vec2::ZERO, object);
    while let Some((parent_id, own_offset)) = world.drawn_on_parent(id, top, blend)
        && let Some(parent) = world.get(parent_id)
    {
        offset += own_offset;
        id = parent_id;
        top = parent;
        // Rounding at each joint of a limb would add up, so it is done only where art could be flush with art.
        if let Some(shift) = art_shift(parent).filter(|_| parent.rotation == 0.0 || parent.joint().is_none()) {
            // Halves go toward the parent's back, so that a flip gives the exact mirror image.
            let tie_break = -TIE_BREAK * parent.signed_scale().signum();
            whole += snap(offset + shift - art_shift(part).unwrap_or_default() + tie_break);
            offset = Vec2::ZERO;
            part = parent;
        }
    }
    (top, whole + snap(offset + TIE_BREAK))
}

/// How far rounding moves an object's art from its pivot's pixel: half a pixel, if the pivot is in the middle of one.
/// `None` if it has no art.
fn art_shift(object: &GameObject2D) -> Option<Vec2> {
    let corner = match (object.frame(), object.figure()) {
        (Some(frame), _) => -frame.pivot(),
        (None, Some(&Figure { content: Content::Rectangle(size), anchor })) => -size * anchor,
        (None, Some(Figure { content: Content::Stamp(stamp), .. })) => stamp.frame(0)?.area.min(),
        _ => return None,
    };
    let scale = object.signed_scale();
    let start = Rect::between(corner * scale, (corner + object.size()) * scale).min();
    Some(snap_offset(start) - start)
}
