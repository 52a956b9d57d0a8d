//! Bodies with mass, such as crates, carry those that rest on them.

use glam::{Vec2, vec2};

use super::body::Response;
use super::movement::{Stepper, is_near};
use super::solids::Among;
use super::supports::BELOW;
use super::travel::RESTING_SPEED;
use super::{Active, Body};
use crate::world::{GameObject2D, Id};

impl Stepper<'_> {
    /// Goes by the last step's contacts, so it must come before any body has travelled.
    pub fn find_riders(&mut self) {
        self.work.riders.clear();
        for &Active { index, .. } in &self.work.movers {
            let ride = self.carrier_of(&self.objects.entries()[index]).map(|carrier| (carrier, Vec2::ZERO));
            self.objects.entry_mut(index).body_mut().into_iter().for_each(|body| body.ride = ride);
            self.work.riders.extend(ride.map(|_| index));
        }
        let entries = self.objects.entries();
        let feet =
            |&index: &usize| entries[index].position.y + entries[index].body().map_or(0.0, |it| it.rect().max().y);
        self.work.riders.sort_unstable_by(|a, b| feet(b).total_cmp(&feet(a)).then(a.cmp(b)));
    }

    fn carrier_of(&self, object: &GameObject2D) -> Option<Id> {
        let body = object.body()?;
        let ground = body.supports[BELOW].filter(|ground| ground.normal.y < -0.99)?;
        let carrier =
            self.objects.get(ground.id).filter(|it| it.collidable && it.body().is_some_and(Body::is_massive))?;
        // A sliding body may have a controller that brings its own gravity.
        let has_weight = self.gravity.y > 0.0 && (body.gravity_scale > 0.0 || body.response == Response::Slide);
        (has_weight && carrier.velocity.y - object.velocity.y < RESTING_SPEED).then_some(ground.id)
    }

    /// Takes each rider as far as its carrier has gone so far in this step.
    pub fn carry_riders(&mut self) {
        for place in 0..self.work.riders.len() {
            let index = self.work.riders[place];
            let Some((carrier, done)) = self.objects.entries()[index].body().and_then(|body| body.ride) else {
                continue;
            };
            let Some(due) = self.objects.get(carrier).map(carriage) else { continue };
            if due != done {
                self.slide(index, due - done, Among::All);
                self.objects.entry_mut(index).body_mut().into_iter().for_each(|body| body.ride = Some((carrier, due)));
            }
        }
    }
}

/// How far a body has taken what stands on it in this step. Its own fall does not count, as a rider falls too.
pub(super) fn carriage(object: &GameObject2D) -> Vec2 {
    let has_glided = object.glides && is_near(object.previous) && is_near(object.position);
    let moved = if has_glided { object.position - object.previous } else { Vec2::ZERO };
    match object.body() {
        Some(body) if body.on_firm_ground() => moved,
        body => vec2(moved.x, body.and_then(|body| body.ride).map_or(0.0, |(_, carried)| carried.y)),
    }
}
