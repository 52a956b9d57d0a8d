//! Steps a world's water: floats the bodies in it, and ripples its surface where they cross that.

use glam::{Vec2, vec2};

use super::body::Body;
use super::event::Event;
use super::id::Id;
use super::object::GameObject2D;
use super::objects::Objects;
use super::visual::Water;
use crate::base::geometry::Rect;
use crate::base::math;
use crate::time::Tick;

/// The lift on a body with no mass that is wholly under water, in multiples of its weight. No body gets more than the most.
const DEFAULT_LIFT: f32 = 2.0;
const MAX_LIFT: f32 = 6.0;
/// The share of a body's speed that it gives the surface as it goes in or out.
const SPLASH: f32 = 0.4;
/// The same for each second that it moves along the surface.
const WAKE: f32 = 1.5;
/// A body that crosses the surface more slowly than this, in pixels a second, makes no event.
const MIN_SPLASH_SPEED: f32 = 20.0;
/// Waves are taken to be no higher than this, in pixels.
const HIGHEST_WAVE: f32 = 32.0;

#[derive(Clone, Default)]
pub(super) struct Pools {
    /// The objects that were spawned with water. Some may be gone.
    ids: Vec<Id>,
    /// Only a buffer.
    near: Vec<Immersed>,
}

/// A body in or near water.
#[derive(Clone)]
struct Immersed {
    id: Id,
    /// Its box, counted from the water's position.
    rect: Rect,
    velocity: Vec2,
    /// The share of it that is under water, its whole area, and the middle of the wet part from its position.
    share: f32,
    area: f32,
    center: Vec2,
}

impl Pools {
    pub fn add(&mut self, id: Id) {
        self.ids.retain(|&known| known != id);
        self.ids.push(id);
    }

    /// The share of a body that was under water in the last step.
    pub fn submerged(&self, objects: &Objects, id: Id) -> f32 {
        let pools = self.ids.iter().filter_map(|&pool| objects.get(pool)?.as_water());
        pools.filter_map(|water| share_inside(water, id)).fold(0.0, |sum, share| sum + share).min(1.0)
    }

    pub fn step(&mut self, objects: &mut Objects, events: &mut Vec<Event>, gravity: Vec2, tick: &Tick) {
        self.ids.retain(|&id| objects.get(id).is_some_and(|object| object.as_water().is_some()));
        for place in 0..self.ids.len() {
            let id = self.ids[place];
            self.find_bodies(objects, id, tick.seconds());
            let Some(water) = objects.get_mut(id).and_then(GameObject2D::as_water_mut) else { continue };
            for body in &self.near {
                let was_inside = share_inside(water, body.id).is_some();
                if stir(water, body, was_inside, tick.seconds()) {
                    events.push(Event::Splashed { object: body.id, water: id, speed: body.velocity.y });
                }
            }
            water.step(tick.duration());
            self.near.retain(|body| body.share > 0.0);
            water.inside.clear();
            water.inside.extend(self.near.iter().map(|body| (body.id, body.share)));
            let (density, drag) = (water.density, water.drag);
            for immersed in &self.near {
                if let Some(body) = objects.get_mut(immersed.id).and_then(GameObject2D::body_mut) {
                    float(body, immersed, gravity, [density, drag], tick.seconds());
                }
            }
        }
    }

    /// Measures each body where it will be halfway through the step, so that bobbing gains no energy from long steps.
    fn find_bodies(&mut self, objects: &Objects, id: Id, seconds: f32) {
        self.near.clear();
        let Some((pool, water)) = objects.get(id).and_then(|pool| Some((pool, pool.as_water()?))) else { return };
        let area = water.area().swept(Vec2::NEG_Y * HIGHEST_WAVE);
        objects.visit_colliders(area.moved(pool.position), |object| {
            let Some(body) = object.body().filter(|body| body.is_mover() || body.as_rigid().is_some()) else { return };
            let at = object.position - pool.position + object.velocity * seconds / 2.0;
            let rect = body.rect().moved(at);
            if !pool.collidable || !object.can_collide_in(pool.fixed_to_screen) || !rect.overlaps(&area) {
                return;
            }
            let surface = [rect.x, rect.max().x].map(|x| vec2(x, water.surface_at(x)) - at);
            let [whole, wet] = [None, Some((surface, water.area().moved(-at)))].map(|it| measure(body, it));
            let share = if whole.0 > 0.0 { (wet.0 / whole.0).clamp(0.0, 1.0) } else { 0.0 };
            self.near.push(Immersed {
                id: object.id(),
                rect,
                velocity: object.velocity,
                share,
                area: whole.0,
                center: wet.1,
            });
        });
    }
}

fn share_inside(water: &Water, id: Id) -> Option<f32> {
    water.inside.binary_search_by_key(&id, |&(id, _)| id).ok().map(|index| water.inside[index].1)
}

/// The area and the centre of a body, or of its part that is under a line and within the sides and the bottom of a pool.
fn measure(body: &Body, within: Option<([Vec2; 2], Rect)>) -> (f32, Vec2) {
    let (mut area, mut moment) = (0.0, Vec2::ZERO);
    body.shape.solid_pieces(&mut |piece| {
        let mut corners = piece.to_vec();
        if let Some(([left, right], pool)) = within {
            let [top_left, top_right, bottom_right, bottom_left] = pool.corners();
            for side in [[left, right], [top_right, bottom_right], [bottom_right, bottom_left], [bottom_left, top_left]]
            {
                corners = clipped(&corners, side);
            }
        }
        for pair in corners.windows(2) {
            let triangle = (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]) / 2.0;
            area += triangle;
            moment += (corners[0] + pair[0] + pair[1]) * triangle / 3.0;
        }
    });
    (area, if area > 0.0 { moment / area } else { Vec2::ZERO })
}

/// The part of a convex polygon that is on the clockwise side of a line.
fn clipped(corners: &[Vec2], [from, to]: [Vec2; 2]) -> Vec<Vec2> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [depth, next_depth] = [a, b].map(|corner| (to - from).perp_dot(corner - from));
        kept.extend((depth >= 0.0).then_some(a));
        kept.extend((depth * next_depth < 0.0).then(|| a.lerp(b, depth / (depth - next_depth))));
    }
    kept
}

/// Ripples the surface where a body is in it. Returns whether the body has just splashed in or out.
fn stir(water: &mut Water, body: &Immersed, was_inside: bool, seconds: f32) -> bool {
    let (left, right) = (body.rect.x, body.rect.max().x);
    let is_at_surface = body.rect.y - body.velocity.y.abs() * seconds < water.surface_at(body.rect.center().x);
    if was_inside != (body.share > 0.0) && is_at_surface && body.velocity.y.abs() > MIN_SPLASH_SPEED {
        water.splash(left..right, body.velocity.y * SPLASH);
        return true;
    }
    if was_inside && is_at_surface && body.velocity.x.abs() > MIN_SPLASH_SPEED {
        // The water piles up in front of it, and dips behind it.
        water.splash(right..right, -body.velocity.x * WAKE * seconds);
        water.splash(left..left, body.velocity.x * WAKE * seconds);
    }
    false
}

fn float(body: &mut Body, immersed: &Immersed, gravity: Vec2, [density, drag]: [f32; 2], seconds: f32) {
    let lift = body.mass.map_or(DEFAULT_LIFT, |mass| (density * immersed.area / mass).min(MAX_LIFT));
    let buoyancy = -gravity * body.gravity_scale * body.mass() * lift * immersed.share;
    // A body that only dips into the water still feels much of its drag, or a light one would skip for ever.
    let slowing =
        if seconds > 0.0 { (1.0 - math::exp(-drag * immersed.share.sqrt() * seconds)) / seconds } else { 0.0 };
    let force = buoyancy - immersed.velocity * body.mass() * slowing;
    if !force.is_finite() {
        return;
    }
    body.apply_force(force);
    if body.as_rigid().is_some() {
        let lever = immersed.center - body.shape.center_and_inertia().0;
        body.apply_torque(lever.perp_dot(buoyancy) - body.spin * body.inertia() * slowing);
    }
}
