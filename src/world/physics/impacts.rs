//! Collisions between bodies that have mass.

use glam::Vec2;

use super::body::Support;
use super::movement::{Stepper, side_of};
use super::solids::Among;
use super::{Active, Body};
use crate::collide::{Convex, Impact, Mask};
use crate::world::Event;

/// Two movers, by their places in the list, and when in the step they first meet.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    time: f32,
    pair: [usize; 2],
}

impl Stepper<'_> {
    pub fn collide_bodies(&mut self) {
        let entries = self.objects.entries();
        let has_mass = |it: &Active| entries[it.index].body().is_some_and(|body| body.mass.is_some());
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
            let pair = [a.min(b), a.max(b)].map(|it| massive[it as usize] as usize);
            meetings.extend(self.impact(pair).map(|impact| Meeting { time: impact.time, pair }));
        });
        meetings.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.pair.cmp(&b.pair)));
        for Meeting { pair, .. } in meetings.drain(..) {
            // An earlier meeting may have turned one of them away.
            self.impact(pair).into_iter().for_each(|impact| self.collide(pair, impact));
        }
        (self.work.found, self.work.broad, self.work.impacts) = (massive, broad, meetings);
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
            if body.supports[0].is_some_and(|it| it.is_solid) && normal.y > 0.99 { 0.0 } else { body.mass().recip() }
        };
        let gives = [give(a, normal), give(b, -normal)];
        let (shares, restitution) = (gives.map(|it| it / (gives[0] + gives[1])), a.restitution.max(b.restitution));
        let [(a_id, a_velocity), (b_id, b_velocity)] =
            indexes.map(|it| &self.objects.entries()[it]).map(|it| (it.id, it.velocity));
        let speed = (b_velocity - a_velocity).dot(normal).max(0.0);

        // Taking back the part of their paths that closed the gap, and as much again of it as they rebound, is the
        // same as stopping at the impact and going on from there.
        let closing = (b_path - a_path).dot(normal) * (1.0 - time);
        let mut parting = (depth + closing).max(0.0) + closing.max(0.0) * restitution;
        for (side, share) in [(0, shares[0]), (1, 1.0), (0, 1.0)] {
            if parting > 1e-4 {
                parting -= self.slide(indexes[side], normals[side] * parting * share, Among::All).dot(normals[side]);
            }
        }
        for (side, other) in [(0, b_id), (1, a_id)] {
            let object = self.objects.entry_mut(indexes[side]);
            object.velocity += normals[side] * speed * (1.0 + restitution) * shares[side];
            let (id, Some(body)) = (object.id, object.body_mut()) else { continue };
            let support =
                Support { id: other, normal: normals[side], velocity: Vec2::ZERO, is_one_way: false, is_solid: false };
            body.supports[side_of(support.normal)].get_or_insert(support);
            if speed > 0.0 && time > 0.0 {
                self.queue.push(Event::Bumped { object: id, other, normal: support.normal, speed });
            }
        }
    }
}
