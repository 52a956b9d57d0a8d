//! Places a joined object on its parent.

use glam::Vec2;

use crate::base::math;
use crate::world::id::Id;
use crate::world::objects::Objects;

/// −1 where a scale mirrors, which makes clockwise anticlockwise. Otherwise 1.
pub(super) fn handedness(scale: Vec2) -> f32 {
    scale.x.signum() * scale.y.signum()
}

/// Works out a child's pose in the step of that number. `has_jumped` says that it has not moved smoothly on its parent.
///
/// It returns `None` if either object is gone, or if game code has overwritten the child with an object that is no part
/// of that parent.
pub(super) fn place_child(objects: &mut Objects, id: Id, parent: Id, has_jumped: bool, step: u64) -> Option<()> {
    let joint = objects.get_until_removed(id)?.joint().filter(|joint| joint.parent() == parent)?;
    let parent = objects.get_until_removed(parent)?;
    let anchor = joint.anchor_on(parent.frame());
    let bone_angle = joint.bone_angle(parent.frame());
    let parent_scale = parent.signed_scale();
    let offset = math::from_angle(parent.rotation).rotate((anchor + joint.position_on(bone_angle)) * parent_scale);
    let position = parent.exact_position() + offset.as_dvec2();
    let rotation = parent.rotation + (bone_angle + joint.rotation) * handedness(parent_scale);
    let scale = parent_scale * joint.scale;
    let has_new_anchor = anchor != joint.anchor;
    let parent_moved_smoothly = parent.moved_smoothly;
    let parent_start = parent.sweep_start();
    let fixed_to_screen = parent.fixed_to_screen;

    let child = objects.get_mut(id)?;
    let [flip_x, flip_y] = [scale.x, scale.y].map(f32::is_sign_negative);
    let has_jumped = has_jumped || has_new_anchor || flip_x != child.flip_x || flip_y != child.flip_y;
    child.set_exact_position(position);
    child.rotation = rotation;
    child.scale = scale.abs();
    child.flip_x = flip_x;
    child.flip_y = flip_y;
    child.fixed_to_screen = fixed_to_screen;
    child.moved_smoothly &= parent_moved_smoothly && !has_jumped;

    let joint = child.joint_mut()?;
    if has_jumped {
        joint.previous_offset = offset;
    } else if joint.placed_in_step != step {
        joint.previous_offset = joint.offset;
    }
    joint.anchor = anchor;
    joint.offset = offset;
    joint.placed_in_step = step;
    // It is swept as far as its parent is, and as far as it has moved on the parent.
    let sweep_start = parent_start + joint.previous_offset;
    child.extras().sweep_start = Some(sweep_start);
    Some(())
}
