//! Keeps each rigid body's object and its counterpart in `rapier2d` the same.

use glam::{Vec2, vec2};
use rapier2d::prelude::*;

use super::space::{Kind, Owner, Space, from_rapier, pose, to_rapier};
use crate::base::cache::prefetch;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::collide::Mask;
use crate::world::body::{Body, BodyShape};
use crate::world::id::Id;
use crate::world::limits::is_valid_motion;
use crate::world::object::GameObject2D;
use crate::world::objects::Objects;

/// A force that changes by less than this share of itself does not wake a body, so what floats in calm water can sleep.
const WAKING_CHANGE: f32 = 0.02;
/// The ground is kept ready this many pixels beyond where a body can get to in a step.
const GROUND_MARGIN: f32 = 16.0;

/// In order of id.
#[derive(Clone, Default)]
pub(super) struct Bodies {
    pub entries: Vec<Entry>,
    /// The indexes of the entries whose bodies have tethers.
    pub tethered: Vec<usize>,
    /// The index of an entry, by that of its collider's handle. Those of other colliders are left over.
    by_collider: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub id: Id,
    /// Its object's index in the world's list, in this step.
    pub index: usize,
    pub handle: RigidBodyHandle,
    pub collider: ColliderHandle,
    /// Its velocity before the latest substep.
    pub earlier_velocity: Vec2,
    pub result: Simulated,
    /// All of these are as they were when the last step ended, so a difference is the game's doing.
    motion: Motion,
    material: Material,
    shape: BodyShape,
    mask: Mask,
    force: Vec2,
    torque: f32,
    is_fast: bool,
}

/// A body as the latest substep left it. `rapier2d`'s own record is large, so it is read only once.
#[derive(Clone, Copy, Default)]
pub(super) struct Simulated {
    pub velocity: Vec2,
    position: Vec2,
    axis: Vec2,
    spin: f32,
    is_asleep: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Motion {
    position: Vec2,
    rotation: f32,
    velocity: Vec2,
    spin: f32,
}

#[derive(Clone, Copy, PartialEq)]
struct Material {
    mass: f32,
    friction: f32,
    restitution: f32,
    gravity_scale: f32,
    drag: f32,
}

fn finite_or_zero(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

/// `later` gives the object that a loop will reach after that many more. Its rigid shape is behind a pointer in its body.
#[inline(always)]
fn prefetch_ahead<'a>(later: impl Fn(usize) -> Option<&'a GameObject2D>) {
    later(GameObject2D::BODY_PREFETCH_DISTANCE).inspect(|object| object.prefetch_body());
    later(GameObject2D::BODY_PREFETCH_DISTANCE / 2)
        .and_then(|object| object.body()?.as_rigid())
        .inspect(|&it| prefetch(it));
}

impl Motion {
    fn of(object: &GameObject2D, body: &Body) -> Self {
        let [rotation, spin] = [object.rotation, body.spin].map(finite_or_zero);
        Self { position: object.position, rotation, velocity: object.velocity, spin }
    }
}

impl Material {
    fn of(body: &Body) -> Self {
        Self {
            mass: body.mass(),
            friction: finite_or_zero(body.friction).max(0.0),
            restitution: body.restitution,
            gravity_scale: finite_or_zero(body.gravity_share()),
            drag: finite_or_zero(body.linear_drag).max(0.0),
        }
    }
}

impl Bodies {
    pub fn find(&self, id: Id) -> Option<&Entry> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok().map(|index| &self.entries[index])
    }

    /// This holds after [`read_results`](Self::read_results).
    pub fn of_collider(&self, collider: ColliderHandle) -> Option<&Entry> {
        let index = *self.by_collider.get(collider.into_raw_parts().0 as usize)?;
        self.entries.get(index as usize).filter(|entry| entry.collider == collider)
    }

    /// Adds, changes and removes bodies as the objects among `solids` say. That list is in order of id.
    ///
    /// Takes those that were rigid already out of the list, and returns the area that all may reach in this step.
    pub fn take_changes(
        &mut self,
        space: &mut Space,
        objects: &Objects,
        solids: &mut Vec<Id>,
        entry_count: usize,
        seconds: f32,
    ) -> Option<Rect> {
        let mut area: Option<Rect> = None;
        let known = self.entries.len();
        for entry in &mut self.entries {
            entry.index = usize::MAX;
        }
        let mut next = 0;
        let mut has_tethers = false;
        for place in 0..solids.len() {
            prefetch_ahead(|distance| objects.get(*solids.get(place + distance)?));
            let id = solids[place];
            let Some(index) = objects.index_of(id).filter(|&index| index < entry_count) else { continue };
            let object = &objects.entries()[index];
            let Some((body, rigid)) = object.body().and_then(|body| Some((body, body.as_rigid()?))) else { continue };
            if !object.can_collide_in(false) || !is_valid_motion(object.position, object.velocity) {
                continue;
            }
            while next < known && self.entries[next].id < id {
                next += 1;
            }
            let is_known = next < known && self.entries[next].id == id;
            if is_known {
                solids[place] = Id::WORLD;
            } else {
                self.entries.push(Entry::new(space, id, object, body, &rigid.upright));
            }
            let last = self.entries.len() - 1;
            let entry = &mut self.entries[if is_known { next } else { last }];
            entry.index = index;
            entry.take_changes(space, object, body, &rigid.upright, seconds);
            has_tethers |= !body.tethers.is_empty();

            let reach =
                body.rect().moved(object.position).grown(object.velocity.abs().max_element() * seconds + GROUND_MARGIN);
            area = Some(area.map_or(reach, |area| area.union(reach)));
        }

        solids.retain(|&id| id != Id::WORLD);
        if self.entries.len() > known {
            self.entries.sort_unstable_by_key(|entry| entry.id);
        }
        self.entries.retain(|entry| {
            if entry.index == usize::MAX {
                space.remove_body(entry.handle);
            }
            entry.index != usize::MAX
        });
        self.tethered.clear();
        if has_tethers {
            let is_tethered =
                |&at: &usize| objects.entries()[self.entries[at].index].body().is_some_and(|it| !it.tethers.is_empty());
            self.tethered.extend((0..self.entries.len()).filter(is_tethered));
        }
        area
    }

    /// Call this after each substep.
    pub fn read_results(&mut self, space: &Space) {
        for (index, entry) in (0..).zip(&mut self.entries) {
            let place = entry.collider.into_raw_parts().0 as usize;
            if place >= self.by_collider.len() {
                self.by_collider.resize(place + 1, 0);
            }
            self.by_collider[place] = index;
            let body = &space.bodies[entry.handle];
            entry.earlier_velocity = entry.result.velocity;
            entry.result = Simulated {
                velocity: from_rapier(body.linvel()),
                position: from_rapier(body.translation()),
                axis: vec2(body.rotation().re, body.rotation().im),
                spin: body.angvel(),
                is_asleep: body.is_sleeping(),
            };
        }
    }

    /// Gives each object its rotation and its velocities, and the position that the solver is to take it to.
    pub fn hand_back(&mut self, objects: &mut Objects) {
        for place in 0..self.entries.len() {
            prefetch_ahead(|distance| objects.entries().get(self.entries.get(place + distance)?.index));
            let entry = &mut self.entries[place];
            let Simulated { velocity, position, axis, spin, is_asleep } = entry.result;
            let object = objects.entry_mut(entry.index);
            let Some(body) = object.body_mut() else { continue };
            let Some(rigid) = body.as_rigid_mut() else { continue };
            if !is_valid_motion(position, velocity) || !axis.is_finite() {
                continue;
            }
            rigid.previous_axis = rigid.axis;
            if axis != rigid.axis {
                rigid.turn_to(axis);
                entry.motion.rotation = math::to_angle(axis);
            }
            rigid.target = Some(position);
            rigid.is_asleep = is_asleep;
            entry.motion = Motion { position, velocity, spin, ..entry.motion };
            body.spin = entry.motion.spin;
            object.rotation = entry.motion.rotation;
            object.velocity = velocity;
        }
    }

    /// Keeps each body where it is for one step.
    pub fn hold(&self, objects: &mut Objects) {
        for index in Vec::from_iter(self.entries.iter().filter_map(|entry| objects.index_of(entry.id))) {
            let object = objects.entry_mut(index);
            let position = object.position;
            if let Some(rigid) = object.body_mut().and_then(Body::as_rigid_mut) {
                rigid.previous_axis = rigid.axis;
                rigid.target = Some(position);
            }
        }
    }
}

impl Entry {
    fn new(space: &mut Space, id: Id, object: &GameObject2D, body: &Body, shape: &BodyShape) -> Self {
        let (motion, material) = (Motion::of(object, body), Material::of(body));
        let simulated = RigidBodyBuilder::dynamic().pose(pose(motion.position, motion.rotation));
        let simulated = simulated.linvel(to_rapier(motion.velocity)).angvel(motion.spin).allow_fast_rotation(true);
        let handle = space.bodies.insert(simulated);
        material.apply_to(&mut space.bodies[handle]);
        let collider = add_collider(space, handle, id, shape, material, &body.mask);
        Self {
            id,
            index: 0,
            handle,
            collider,
            earlier_velocity: motion.velocity,
            result: Simulated::default(),
            motion,
            material,
            shape: shape.clone(),
            mask: body.mask.clone(),
            force: Vec2::ZERO,
            torque: 0.0,
            is_fast: false,
        }
    }

    #[inline]
    fn take_changes(&mut self, space: &mut Space, object: &GameObject2D, body: &Body, shape: &BodyShape, seconds: f32) {
        let material = Material::of(body);
        if material != self.material || *shape != self.shape || body.mask != self.mask {
            self.change_collider(space, material, shape, &body.mask);
        }

        let mut motion = Motion::of(object, body);
        if body.quadratic_drag > 0.0 {
            motion.velocity /= 1.0 + body.quadratic_drag * motion.velocity.length() * seconds;
        }
        if let Some(drive) = body.drive {
            motion.velocity = drive.apply(motion.velocity, material.mass, false, seconds);
        }
        if motion != self.motion && motion.velocity.is_finite() {
            let simulated = &mut space.bodies[self.handle];
            if (motion.position, motion.rotation) != (self.motion.position, self.motion.rotation) {
                simulated.set_position(pose(motion.position, motion.rotation), true);
            }
            simulated.set_linvel(to_rapier(motion.velocity), true);
            simulated.set_angvel(motion.spin, true);
            self.motion = motion;
        }
        self.result.velocity = self.motion.velocity;
        // `rapier2d` sweeps a body against others only if it is marked as fast and they are not.
        let is_fast = self.motion.velocity.abs().max_element() * seconds > shape.bounds().size().min_element() / 2.0;
        if std::mem::replace(&mut self.is_fast, is_fast) != is_fast {
            space.bodies[self.handle].enable_ccd(is_fast);
        }

        let (force, torque) =
            (if body.force.is_finite() { body.force } else { Vec2::ZERO }, finite_or_zero(body.torque));
        if (force, torque) != (self.force, self.torque) {
            let lever = shape.bounds().size().max_element();
            let change = (force - self.force).length() + (torque - self.torque).abs() / lever;
            let wakes = change > WAKING_CHANGE * force.length();
            let simulated = &mut space.bodies[self.handle];
            simulated.reset_forces(false);
            simulated.reset_torques(false);
            simulated.add_force(to_rapier(force), false);
            simulated.add_torque(torque, false);
            if wakes {
                simulated.wake_up(true);
            }
            self.force = force;
            self.torque = torque;
        }
    }

    #[cold]
    fn change_collider(&mut self, space: &mut Space, material: Material, shape: &BodyShape, mask: &Mask) {
        let of_collider = |it: Material| [it.mass, it.friction, it.restitution];
        if of_collider(material) != of_collider(self.material) || *shape != self.shape || *mask != self.mask {
            space.remove_collider(self.collider);
            self.collider = add_collider(space, self.handle, self.id, shape, material, mask);
            self.shape = shape.clone();
            self.mask = mask.clone();
        }
        material.apply_to(&mut space.bodies[self.handle]);
        self.material = material;
    }
}

impl Material {
    fn apply_to(self, body: &mut RigidBody) {
        body.set_gravity_scale(self.gravity_scale, false);
        body.set_linear_damping(self.drag);
        body.set_angular_damping(self.drag);
        body.wake_up(true);
    }
}

fn add_collider(
    space: &mut Space,
    body: RigidBodyHandle,
    id: Id,
    shape: &BodyShape,
    material: Material,
    mask: &Mask,
) -> ColliderHandle {
    let rect = shape.bounds();
    let centered = |collider: ColliderBuilder| collider.translation(to_rapier(rect.center()));
    let around = || centered(ColliderBuilder::cuboid(rect.width / 2.0, rect.height / 2.0));
    let collider = match shape {
        BodyShape::Circle(_) => centered(ColliderBuilder::ball(rect.width / 2.0)),
        BodyShape::Polygon(polygon) => {
            let convex = |piece: &[Vec2]| SharedShape::convex_polyline(piece.iter().copied().map(to_rapier).collect());
            let mut pieces =
                Vec::from_iter(polygon.pieces().iter().filter_map(|piece| Some((Pose::IDENTITY, convex(piece)?))));
            match pieces.len() {
                0 => around(),
                1 => ColliderBuilder::new(pieces.remove(0).1),
                _ => ColliderBuilder::compound(pieces),
            }
        }
        _ => around(),
    };
    let collider = collider.mass(material.mass).friction(material.friction).restitution(material.restitution);
    space.add_collider(collider, Some(body), Owner { id, kind: Kind::Rigid, mask: mask.clone() })
}
