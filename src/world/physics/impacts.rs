//! Collisions between bodies that have mass.

use glam::Vec2;

use super::movement::Stepper;
use super::riders::carriage;
use super::solids::Among;
use super::supports::{Support, side_of};
use super::travel::RESTING_SPEED;
use super::{Active, Body};
use crate::collide::{Convex, Impact, Mask};
use crate::world::Event;

/// Bodies that begin a step closer than this, in pixels, were already against each other.
const FLUSH: f32 = 0.01;

/// Two movers, by their places in the list, and when in the step they first meet.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    time: f32,
    pair: [usize; 2],
}

impl Stepper<'_> {
    pub fn collide_bodies(&mut self) {
        self.settle_riders();
        let entries = self.objects.entries();
        let has_mass = |it: &Active| entries[it.index].body().is_some_and(Body::is_massive);
        let mut massive = std::mem::take(&mut self.work.found);
        massive.clear();
        massive.extend((0..).zip(&self.work.movers).filter(|(_, it)| has_mass(it)).map(|(place, _): (u32, _)| place));

        let mut broad = std::mem::take(&mut self.work.broad);
        broad.fill(
            massive
                .iter()
                .filter_map(|&place| self.path(place as usize))
                .map(|(_, shape, by)| shape.bounds().swept(by)),
        );
        let mut meetings = std::mem::take(&mut self.work.impacts);
        broad.pairs(|a, b| {
            let pair = [a.min(b), a.max(b)].map(|it| massive[it.number()] as usize);
            meetings.extend(self.impact(pair).map(|impact| Meeting { time: impact.time, pair }));
        });
        meetings.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.pair.cmp(&b.pair)));
        for Meeting { pair, .. } in meetings.drain(..) {
            // An earlier meeting may have turned one of them away.
            self.impact(pair).into_iter().for_each(|impact| self.collide(pair, impact));
        }
        (self.work.found, self.work.broad, self.work.impacts) = (massive, broad, meetings);
    }

    /// From the ground up, so that each finds its carrier already in place and a stack does not sag.
    fn settle_riders(&mut self) {
        for rider in 0..self.work.riders.len() {
            let place = |index: usize| self.work.movers.binary_search_by_key(&index, |it| it.index).ok();
            let index = self.work.riders[rider];
            let ride = self.objects.entries()[index].body().filter(|body| body.is_massive()).and_then(|body| body.ride);
            let carrier = ride.and_then(|(carrier, _)| place(self.objects.index_of(carrier)?));
            let Some(pair) = place(index).zip(carrier).map(<[usize; 2]>::from) else { continue };
            self.impact(pair).into_iter().for_each(|impact| self.collide(pair, impact));
        }
    }

    /// A mover's body, its shape where its straight path began, and that path.
    fn path(&self, place: usize) -> Option<(&Body, Convex, Vec2)> {
        let Active { index, start } = self.work.movers[place];
        let object = &self.objects.entries()[index];
        object.body().map(|body| (body, body.convex(start, 0.0), object.position - start))
    }

    fn impact(&self, [a, b]: [usize; 2]) -> Option<Impact> {
        let ((a, a_shape, a_path), (b, b_shape, b_path)) = (self.path(a)?, self.path(b)?);
        let may_touch = Mask::agree(("body", &a.mask), ("body", &b.mask)).unwrap_or(true);
        may_touch.then(|| a_shape.sweep(a_path - b_path, &b_shape)).flatten()
    }

    fn collide(&mut self, pair: [usize; 2], Impact { time, normal, depth }: Impact) {
        let (Some((a, _, a_path)), Some((b, _, b_path))) = (self.path(pair[0]), self.path(pair[1])) else { return };
        let (indexes, normals) = (pair.map(|place| self.work.movers[place].index), [normal, -normal]);
        // What stands on the ground cannot be pushed into it, so it bears a load as a solid would.
        let give = |body: &Body, normal: Vec2| {
            if body.on_firm_ground() && normal.y > 0.99 { 0.0 } else { body.mass().recip() }
        };
        let gives = [give(a, normal), give(b, -normal)];
        let shares = gives.map(|it| it / (gives[0] + gives[1]));
        let [(a_id, a_velocity), (b_id, b_velocity)] =
            indexes.map(|it| &self.objects.entries()[it]).map(|it| (it.id, it.velocity));
        let speed = (b_velocity - a_velocity).dot(normal).max(0.0);
        let rides = |body: &Body, other| body.ride.is_some_and(|(carrier, _)| carrier == other);
        let is_ride = rides(a, b_id) || rides(b, a_id);
        let restitution = a.restitution.max(b.restitution);
        // On a firm body, as on a solid, a rebound that gravity would soon undo is a landing.
        let weight = self.gravity.y * if gives[0] == 0.0 { b.gravity_scale } else { a.gravity_scale };
        let lands = gives.contains(&0.0) && weight > 0.0 && speed * restitution < RESTING_SPEED + weight * self.seconds;
        let restitution = if is_ride || lands { 0.0 } else { restitution };
        let gap = (b_path - a_path).dot(normal) * time;
        let is_bump = speed > 0.0 && !is_ride && gap > if restitution > 0.0 { 0.0 } else { FLUSH };
        for (place, path) in pair.into_iter().zip([a_path, b_path]) {
            let Active { index, start } = self.work.movers[place];
            self.note_impact(index, time, start + path * time);
        }

        // Taking back the part of their paths that closed the gap, and as much again of it as they rebound, is the
        // same as stopping at the impact and going on from there.
        let closing = (b_path - a_path).dot(normal) * (1.0 - time);
        let mut parting = (depth + closing).max(0.0) + closing.max(0.0) * restitution;
        for (side, share) in [(0, shares[0]), (1, 1.0), (0, 1.0)] {
            if parting > 1e-4 {
                parting -= self.push(indexes[side], normals[side] * parting * share, Among::All).dot(normals[side]);
            }
        }
        for (side, other) in [(0, b_id), (1, a_id)] {
            let carried = carriage(&self.objects.entries()[indexes[1 - side]]);
            let velocity = if self.seconds > 0.0 { carried / self.seconds } else { Vec2::ZERO };
            let object = self.objects.entry_mut(indexes[side]);
            object.velocity += normals[side] * speed * (1.0 + restitution) * shares[side];
            let (id, Some(body)) = (object.id, object.body_mut()) else { continue };
            let support = Support {
                id: other,
                normal: normals[side],
                velocity,
                is_one_way: false,
                is_firm: gives[1 - side] == 0.0,
            };
            body.supports[side_of(support.normal)].get_or_insert(support);
            if is_bump {
                self.queue.push(Event::Bumped { object: id, other, normal: support.normal, speed });
            }
        }
    }
}
