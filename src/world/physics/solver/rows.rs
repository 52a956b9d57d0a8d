//! Rows and stacks of bodies with mass, which pass a push on, and are crushed together between two solids.
//!
//! Collisions are resolved a pair at a time, which leaves a body that is pressed from both sides inside its neighbours.
//! This separates those, moving the whole row on either side as one.

use glam::Vec2;

use super::impacts::each_pair;
use super::{Pin, Solver};
use crate::collide::{Convex, LIP};
use crate::world::limits::rounding_at;
use crate::world::physics::solids::Which;

/// Bodies that overlap by less than this, in pixels, only touch.
const SLACK: f32 = 0.01;
/// The most bodies in a row that one push moves.
const MAX_ROW_LENGTH: usize = 256;
/// A step makes at most this many pushes for each body with mass, so that a dense crowd costs no more than a loose one.
const PUSHES_PER_BODY: usize = 3;

/// The direction along x or y that a normal nearly has, if there is one.
fn axis_of(normal: Vec2) -> Option<Vec2> {
    (normal.abs().max_element() > 0.99).then(|| normal.round())
}

impl Solver<'_> {
    pub(super) fn separate_overlapping_bodies(&mut self) {
        let mut broad = std::mem::take(&mut self.work.broad);
        let mut pairs = std::mem::take(&mut self.work.rows.pairs);
        let mut counts = std::mem::take(&mut self.work.meeting_counts);
        let massive = &self.work.massive;
        broad.fill(massive.iter().map(|&number| {
            let object = &self.objects.entries()[self.work.movers[number].index];
            let rect = object.body().map(|body| body.rect()).unwrap_or_default();
            rect.moved(object.position).grown(rounding_at(object.position))
        }));
        each_pair(&broad, &mut counts, |numbers| {
            let pair = numbers.map(|number| massive[number]);
            let can_collide = self.can_collide(pair);
            pairs.extend(can_collide.then_some(pair));
            can_collide
        });
        pairs.sort_unstable();
        self.work.rows.pushes_left = 4 * MAX_ROW_LENGTH + PUSHES_PER_BODY * massive.len();
        self.work.rows.drift = 0.0;
        self.work.meeting_counts = counts;
        self.work.broad = broad;
        for pair in pairs.drain(..) {
            if let Some((normal, depth)) = self.overlap(pair) {
                self.separate(pair, normal, depth);
            }
        }
        self.work.rows.pairs = pairs;
    }

    /// The shapes of two bodies that collide with each other, counted from the position of the first.
    fn shapes(&self, pair: [usize; 2]) -> Option<[Convex; 2]> {
        let [a, b] = pair.map(|number| &self.objects.entries()[self.work.movers[number].index]);
        let (a_body, b_body) = a.body().zip(b.body()).filter(|_| self.can_collide(pair))?;
        Some([a_body.convex(Vec2::ZERO, 0.0), b_body.convex((b.exact_position() - a.exact_position()).as_vec2(), 0.0)])
    }

    /// The axis along which the first of two bodies leaves the second, and how far it has to go.
    fn overlap(&self, pair: [usize; 2]) -> Option<(Vec2, f32)> {
        let [a, b] = self.shapes(pair)?;
        let contact = a.contact(&b).filter(|contact| contact.depth > SLACK)?;
        // One that was driven deep into the other goes back the way that it came.
        let normal = axis_of(self.impact(pair).map_or(contact.normal, |impact| impact.normal))?;
        let (a, b) = (a.bounds(), b.bounds());
        let depth = (b.max() - a.min()).dot(normal).max((b.min() - a.max()).dot(normal));
        Some((normal, if contact.normal.dot(normal) > 0.99 { contact.depth } else { depth }))
    }

    fn separate(&mut self, pair: [usize; 2], normal: Vec2, depth: f32) {
        let directions = [normal, -normal];
        let share = self.shares(pair, normal)[0];
        self.work.rows.pinned.clear();
        let mut left = depth;
        for (side, share) in [(0, share), (1, 1.0), (0, 1.0)] {
            if left > SLACK / 2.0 {
                left -= self.push_row(pair[side], directions[side], left * share, 0);
            }
        }
        let ends = [0, 1].map(|side| self.pin(pair[side], directions[side]));
        let ([Some(a), Some(b)], true) = (ends, left > SLACK) else { return };

        let closing_speed = |pin: Pin| -pin.solid.velocity.dot(pin.direction);
        let is_closing = closing_speed(a) + closing_speed(b) > SLACK;
        let (side, crusher) = if closing_speed(a) >= closing_speed(b) { (0, a) } else { (1, b) };
        // A one-way lift crushes nothing: it passes through what it can lift no further.
        let gives_way = is_closing && crusher.solid.is_one_way;
        for pin in &self.work.rows.pinned {
            let Some(body) = self.objects.entry_mut(self.work.movers[pin.number].index).body_mut() else { continue };
            if gives_way {
                body.is_dropping |= pin.direction == crusher.direction;
            } else if is_closing || body.was_crushed {
                body.crushed_by.get_or_insert(crusher.solid.id);
            }
        }
        if gives_way {
            self.work.rows.pinned.clear();
            self.push_row(pair[side], crusher.direction, left, 0);
        }
    }

    fn pin(&self, number: usize, direction: Vec2) -> Option<Pin> {
        self.work.rows.pinned.iter().copied().find(|pin| pin.number == number && pin.direction == direction)
    }

    /// Pushes a body, and before it those in its way. Returns how far it went. `behind` bodies are pushing it in turn.
    fn push_row(&mut self, number: usize, direction: Vec2, distance: f32, behind: usize) -> f32 {
        let is_spent = self.work.rows.pushes_left == 0 || behind >= MAX_ROW_LENGTH;
        if distance <= 0.0 || is_spent || self.pin(number, direction).is_some() {
            return 0.0;
        }
        self.work.rows.pushes_left -= 1;
        let index = self.work.movers[number].index;
        let first = self.work.rows.ahead.len();
        self.find_ahead(number, direction * distance);
        let mut room = distance;
        let mut stopped_by = None;
        for candidate in first..self.work.rows.ahead.len() {
            let other = self.work.rows.ahead[candidate];
            let Some(needed) = self.distance_to_clear([number, other], direction, room) else { continue };
            let made = self.push_row(other, direction, needed, behind + 1);
            self.note_push_by_carrier(other, index, direction * made);
            if needed - made > SLACK / 2.0 {
                room = (room - (needed - made)).max(0.0);
                stopped_by = self.pin(other, direction).map(|pin| pin.solid).or(stopped_by);
            }
        }
        self.work.rows.ahead.truncate(first);

        let (moved, bumps) = self.push(index, direction * room, Which::All);
        let bump = bumps[usize::from(direction.x == 0.0)].map(|bump| self.support(bump));
        let rows = &mut self.work.rows;
        let made = moved.dot(direction);
        if let Some(solid) = bump.or(stopped_by).filter(|_| distance - made > SLACK / 2.0) {
            rows.pinned.push(Pin { number, direction, solid });
        }
        let mover = &mut self.work.movers[number];
        mover.pushed += moved.length();
        rows.drift = rows.drift.max(mover.pushed);
        made
    }

    /// Adds the bodies that may be in the way of a move to `Rows::ahead`, in spawn order.
    fn find_ahead(&mut self, number: usize, motion: Vec2) {
        let object = &self.objects.entries()[self.work.movers[number].index];
        let Some(body) = object.body() else { return };
        let rows = &mut self.work.rows;
        let area = body.rect().moved(object.position).swept(motion).grown(rows.drift + rounding_at(object.position));
        let first = rows.ahead.len();
        self.work.broad.query(area.into(), |found| {
            rows.ahead.extend(Some(self.work.massive[found as usize]).filter(|&other| other != number));
        });
        rows.ahead[first..].sort_unstable();
        // Looking through a heap counts against the step's limit too.
        rows.pushes_left = rows.pushes_left.saturating_sub((rows.ahead.len() - first) / 16);
    }

    /// How far the second body has to give way for the first to go that distance, if it is squarely in the way.
    fn distance_to_clear(&self, pair: [usize; 2], direction: Vec2, distance: f32) -> Option<f32> {
        let [a, b] = self.shapes(pair)?;
        let shared = a.bounds().max().min(b.bounds().max()) - a.bounds().min().max(b.bounds().min());
        let is_square = shared.dot(direction.perp().abs()) > LIP;
        let impact = a.sweep(direction * distance, &b).filter(|it| is_square && it.normal.dot(direction) < -0.99)?;
        Some(distance * (1.0 - impact.time) + impact.depth)
    }
}
