//! Taking hold of a ladder, climbing it and leaving it.

use super::arc::Motion;
use super::moves::{HAIR, Turn};
use crate::{Body, Id, Rect, Vec2, vec2};

const REGRAB_TIME: f32 = 0.2;

/// The ladder that it is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ladder {
    object: Id,
    /// How far the ladder's middle is to the right of its own.
    offset: f32,
}

impl Turn<'_> {
    /// Of its body, counted from its position.
    fn bounds(&self) -> Rect {
        self.world[self.me].body().map(Body::rect).unwrap_or_default()
    }

    /// The nearest thing in `layer` that runs through its own middle between those heights.
    fn find(&self, layer: &str, top: f32, bottom: f32) -> Option<Ladder> {
        let middle = self.bounds().center().x;
        let spine = Rect::between(vec2(middle - 1.0, top), vec2(middle + 1.0, bottom));
        let hits = self.world.overlapping_from(self.me, spine, &[layer]);
        let found = hits.iter().map(|hit| Ladder { object: hit.object, offset: hit.bounds.center().x - middle });
        // Of two that are as near, the one that it faces.
        let distance = |ladder: &Ladder| (ladder.offset - self.facing() * HAIR).abs();
        found.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The ladder that its lower half would be on, after moving down by `distance`.
    fn ladder_after(&self, distance: f32) -> Option<Ladder> {
        let body = self.bounds().moved(vec2(0.0, distance));
        self.find("ladder", body.center().y + HAIR, body.max().y - HAIR)
    }

    /// The ladder that goes down from its feet, with no floor in the way.
    fn ladder_below(&self) -> Option<Ladder> {
        let feet = self.bounds().max().y;
        let below = |layer| self.find(layer, feet + HAIR, feet + 1.0);
        let is_open = || {
            self.body_is(Body::on_one_way)
                || self.body_is(|it| it.ground_normal() == Some(Vec2::NEG_Y)) && below("solid").is_none()
        };
        below("ladder").filter(|_| is_open())
    }

    pub fn hold_or_leave_ladder(&mut self) {
        let (steer, is_on) = (self.intent.steer, self.memory.ladder.is_some());
        let can_take_hold = steer.y != 0.0 && self.memory.no_ladder <= 0.0 && self.memory.dash <= 0.0;
        self.memory.ladder = match (self.is_standing(), steer.y > 0.0) {
            _ if self.settings.climb_speed <= 0.0 || !is_on && !can_take_hold => None,
            // It steps off to the side, unless it is also climbing.
            _ if steer.x != 0.0 && steer.y == 0.0 => None,
            (true, true) => self.ladder_below(),
            (true, false) if steer.y == 0.0 => None,
            _ => self.ladder_after(0.0),
        };
        if self.memory.ladder.is_some() {
            self.memory.is_jumping = false;
            self.memory.drift = 0.0;
            // It leaves a ladder with that ladder's speed, as it does a platform.
            self.memory.carried = self.world[self.me].body().map_or(Vec2::ZERO, Body::ground_velocity);
            self.renew();
        } else if is_on {
            // It keeps none of the climb's speed, which would be a hop.
            self.velocity().y = 0.0;
            if !self.is_standing() {
                self.velocity().x += self.inherit_drift();
            }
        }
    }

    /// Leaves any ladder, for long enough to get clear of it.
    pub fn let_go_of_ladder(&mut self) {
        if self.memory.ladder.take().is_some() {
            self.memory.no_ladder = REGRAB_TIME;
        }
    }

    /// Has the ladder that it is on carry it in this step.
    pub fn grip_ladder(&mut self) {
        if let Some(body) = self.world[self.me].body_mut() {
            body.hold_on_to(self.memory.ladder.map(|ladder| ladder.object));
        }
    }

    pub fn climb(&mut self, ladder: Ladder) -> [Motion; 2] {
        let speed = self.settings.climb_speed;
        let (mut x, mut y) = (Motion::new(0.0, self.seconds), Motion::new(self.intent.steer.y * speed, self.seconds));
        x.distance = ladder.offset.abs().min(speed * self.seconds).copysign(ladder.offset);
        y.coast(f32::MAX);
        if y.speed > 0.0 {
            self.drop_through();
        } else if y.speed < 0.0 && self.ladder_after(y.distance).is_none() {
            // It steps onto the top, or holds on where it is if there is nothing to stand on.
            let over = vec2(0.0, y.distance - 2.0 * HAIR);
            (y.speed, y.distance) = (0.0, self.world.trial_move(self.me, &[over, -over]).y.min(0.0));
        }
        [x, y]
    }
}
