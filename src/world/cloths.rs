//! Steps a world's cloths, and lets bodies stand on its bridges and hang on its ropes.

use glam::{Affine2, Vec2, vec2};

use super::body::{Body, BodyShape};
use super::id::Id;
use super::limits::is_in_range;
use super::object::GameObject2D;
use super::objects::Objects;
use super::physics::solid_blocks;
use super::timing::Timing;
use super::visual::{Anchor, Cloth, Load, Surroundings, Use};
use crate::base::error::Log;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::collide::Block;

/// A body can grab a rope that is within this many pixels of its box.
const GRAB_REACH: f32 = 2.0;
/// A holder that is found this many pixels from where its rope left it has been taken away, and lets go.
const LOST_GRIP: f32 = 32.0;
/// A rigid body whose box ends within this many pixels of a bridge weighs on it.
const RESTING_GAP: f32 = 2.0;

#[derive(Clone, Default)]
pub(super) struct Cloths {
    /// The objects that were spawned with a cloth. Some may be gone.
    ids: Vec<Id>,
    /// These three are only buffers.
    pins: Vec<Vec2>,
    blocks: Vec<Block>,
    loads: Vec<Load>,
}

/// What the cloths read of their world.
#[derive(Clone, Copy)]
pub(super) struct Weather<'a> {
    pub timing: &'a Timing,
    pub gravity: Vec2,
    pub wind: Vec2,
    pub log: &'a Log,
}

/// Where a body holds a rope, counted from its object's position.
fn hand(body: &Body) -> Vec2 {
    vec2(body.rect().center().x, body.rect().y + body.rect().height / 4.0)
}

impl Cloths {
    pub fn add(&mut self, id: Id) {
        self.ids.retain(|&known| known != id);
        self.ids.push(id);
    }

    /// Steps the cloths that carry bodies, or else the others. The first go before bodies move, and the others after, so
    /// that a cape is drawn where its wearer is.
    pub fn step(&mut self, objects: &mut Objects, weather: Weather<'_>, carries_bodies: bool) {
        self.ids.retain(|&id| objects.get(id).is_some_and(|object| object.as_cloth().is_some()));
        for place in 0..self.ids.len() {
            let id = self.ids[place];
            let is_due = |object: &GameObject2D| {
                (object.fixed_to_screen || !weather.timing.is_frozen)
                    && is_in_range(object.position)
                    && object.as_cloth().is_some_and(|cloth| (cloth.usage != Use::None) == carries_bodies)
            };
            if objects.get(id).is_some_and(is_due)
                && let Some(mut cloth) = objects.get_mut(id).and_then(GameObject2D::take_cloth)
            {
                self.step_one(objects, id, &mut cloth, weather);
                if let Some(object) = objects.get_mut(id) {
                    if let Some(BodyShape::Deck(deck)) = object.body_mut().map(|body| &mut body.shape) {
                        deck.reshape(cloth.spans());
                    }
                    object.put_back_cloth(cloth);
                }
            }
        }
    }

    fn step_one(&mut self, objects: &mut Objects, id: Id, cloth: &mut Cloth, weather: Weather<'_>) {
        let Some(object) = objects.get(id) else { return };
        let (origin, seconds) = (object.position, weather.timing.tick.seconds());
        let (axis, scale) = (math::from_angle(object.rotation), object.signed_scale());
        let turn =
            Some(Affine2::from_cols(axis * scale.x, axis.perp() * scale.y, Vec2::ZERO)).filter(Affine2::is_finite);
        let turn = turn.unwrap_or_default();
        if let Some(problem) = cloth.problem.take() {
            weather.log.add(*problem);
        }
        self.find_pins(objects, cloth, origin, turn);
        self.blocks.clear();
        if cloth.collides {
            solid_blocks(objects, object, cloth.reach(origin, seconds), &mut self.blocks);
        }
        self.find_loads(objects, object, weather.gravity.y * seconds);
        take_in_holders(objects, cloth, origin);

        let Self { pins, blocks, loads, .. } = self;
        let (step, duration) = (weather.timing.ticks, weather.timing.tick.duration());
        let Weather { gravity, wind, .. } = weather;
        cloth.step(&Surroundings { step, duration, origin, turn, gravity, wind, pins, blocks, loads });
        move_holders(objects, cloth, origin, seconds);
    }

    /// Finds where each pin is, counted from `origin`. A pin whose object is gone lets go.
    fn find_pins(&mut self, objects: &Objects, cloth: &mut Cloth, origin: Vec2, turn: Affine2) {
        let is_gone = |anchor: &Anchor| matches!(anchor, Anchor::Other(id, _) if objects.get(*id).is_none_or(|it| !is_in_range(it.position)));
        while let Some(pin) = cloth.pins.iter().find(|pin| is_gone(&pin.anchor)) {
            cloth.unpin(pin.point);
        }
        self.pins.clear();
        self.pins.extend(cloth.pins.iter_mut().filter_map(|pin| match &pin.anchor {
            Anchor::Own(place) => Some(turn.transform_point2(*place)),
            Anchor::Other(id, name) => {
                let other = objects.get(*id)?;
                // On a frame with no such point, it stays where it was on the object.
                let point = name.as_ref().and_then(|name| other.point(name)).filter(|point| point.is_finite());
                pin.offset = point.map(|point| point - other.position).or(pin.offset);
                Some(other.position - origin + pin.offset.unwrap_or_default())
            }
        }));
    }

    /// Lists what stands on a bridge. `fall` is the speed that gravity adds in a step.
    fn find_loads(&mut self, objects: &Objects, bridge: &GameObject2D, fall: f32) {
        self.loads.clear();
        let Some(BodyShape::Deck(deck)) = bridge.body().map(|body| &body.shape) else { return };
        objects.visit_colliders(deck.bounds().moved(bridge.position).grown(RESTING_GAP), |object| {
            let Some(body) = object.body().filter(|_| object.can_collide_in(bridge.fixed_to_screen)) else { return };
            let rect = body.rect().moved(object.position - bridge.position);
            let is_resting = |top: f32| (top - RESTING_GAP..top + rect.height / 2.0).contains(&rect.max().y);
            if body.ground() == Some(bridge.id()) {
                let impact = (-body.velocity_change().y - 2.0 * fall).max(0.0);
                self.loads.push(Load { x: rect.center().x, mass: body.mass(), impact });
            } else if body.as_rigid().is_some() && deck.surfaces([rect.x, rect.max().x])[1].is_some_and(is_resting) {
                self.loads.push(Load { x: rect.center().x, mass: body.mass(), impact: 0.0 });
            }
        });
    }

    /// The rope that a body holds.
    pub fn rope_of(&self, objects: &Objects, holder: Id) -> Option<Id> {
        let holds = |id: &Id| {
            objects.get(*id).and_then(GameObject2D::as_cloth).is_some_and(|it| it.holders().contains(&holder))
        };
        self.ids.iter().copied().find(holds)
    }

    /// Lets a body take hold of the nearest rope that it touches, and returns that rope.
    pub fn grab(&self, objects: &mut Objects, holder: Id) -> Option<Id> {
        let object = objects.get(holder).filter(|_| !self.ids.is_empty())?;
        let body = object.body().filter(|body| body.is_mover())?;
        let places = self.ids.iter().filter_map(|&id| {
            let rope = objects.get(id).filter(|rope| rope.can_collide_in(object.fixed_to_screen))?;
            let from_rope = object.position - rope.position;
            let cloth = rope.as_cloth().filter(|cloth| cloth.usage == Use::Climb)?;
            let (place, link, share) = cloth.nearest_place(from_rope + hand(body))?;
            let reach: Rect = body.rect().moved(from_rope).grown(GRAB_REACH);
            reach
                .contains(place)
                .then(|| (place.distance(from_rope + hand(body)), id, from_rope + hand(body), link, share))
        });
        let (_, id, hand, link, share) = places.reduce(|a, b| if b.0 < a.0 { b } else { a })?;
        objects.get_mut(id)?.as_cloth_mut()?.hold(holder, hand, link, share);
        Some(id)
    }
}

/// Tells a rope where its holders are and how they move, since solids and the game have had their say on that.
fn take_in_holders(objects: &Objects, cloth: &mut Cloth, origin: Vec2) {
    for index in (0..cloth.holders().len()).rev() {
        let id = cloth.holders()[index];
        let particle = cloth.holder_mut(index);
        let found = objects.get(id).and_then(|object| {
            let body = object.body().filter(|body| body.is_mover())?;
            Some((object.position - origin + hand(body), object.velocity, body.mass()))
        });
        match found.filter(|(hand, velocity, _)| hand.distance(particle.position) < LOST_GRIP && velocity.is_finite()) {
            Some((hand, velocity, mass)) => {
                particle.position = hand;
                particle.velocity = velocity;
                particle.inverse_mass = mass.recip();
            }
            None => cloth.release(id),
        }
    }
}

/// Has each holder's body go where the rope has taken its hand, as far as solids allow.
fn move_holders(objects: &mut Objects, cloth: &mut Cloth, origin: Vec2, seconds: f32) {
    for index in 0..cloth.holders().len() {
        let Some(object) = objects.get_mut(cloth.holders()[index]) else { continue };
        let (particle, position) = (cloth.holder_mut(index), object.position);
        object.velocity = particle.velocity;
        if let Some(body) = object.body_mut() {
            body.ignore_gravity();
            body.shift = particle.position - (position - origin + hand(body)) - particle.velocity * seconds;
        }
    }
}
