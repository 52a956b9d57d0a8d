//! Spawning and placing the objects that a screen is made of.

use crate::{GameObject2D, Id, Joint, Rect, Vec2, World};

/// Adds an object to a group. Parts share one z-index, so a later one is in front.
pub(super) fn add(world: &mut World, group: Id, mut part: GameObject2D) -> Id {
    part.collidable = false;
    let part = world.spawn(part.with_z_index(world[group].z_index));
    world.attempt(|world| world.join(part, group));
    part
}

/// Puts a part's pivot at a whole pixel of its group.
pub(super) fn place_pivot(world: &mut World, part: Id, position: Vec2) {
    let position = position.floor();
    let Some(group) = world[part].joint().filter(|joint| joint.position != position).map(Joint::parent) else { return };
    if let Some(joint) = world[part].joint_mut() {
        joint.position = position;
    }
    // A joint that is only moved is drawn on the way between two ticks, and one that is made again is not.
    world.attempt(|world| world.join(part, group));
}

/// Puts the top-left corner of a sprite, or of anything that is anchored there, at that place.
pub(super) fn place(world: &mut World, part: Id, corner: Vec2) {
    let pivot = world[part].frame().map_or(Vec2::ZERO, |frame| frame.pivot());
    place_pivot(world, part, corner.floor() + pivot);
}

/// Puts a part that fraction of the way across `area`, and half way down it.
pub(super) fn align(world: &mut World, part: Id, area: Rect, across: f32) {
    place(world, part, area.min() + (area.size() - size_of(world, part)) * Vec2::new(across, 0.5));
}

/// Makes a panel or a rectangle cover `area`.
pub(super) fn cover(world: &mut World, part: Id, area: Rect) {
    world[part].set_size(area.width, area.height);
    place(world, part, area.min());
}

/// A part's size within its group.
pub(super) fn size_of(world: &World, part: Id) -> Vec2 {
    world[part].size() * world[part].joint().map_or(Vec2::ONE, |joint| joint.scale)
}

pub(super) fn rect(corner: Vec2, size: Vec2) -> Rect {
    Rect::new(corner.x, corner.y, size.x, size.y)
}
