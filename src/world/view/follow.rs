//! How a view follows an object.

use glam::{Vec2, vec2};

use super::View;
use crate::base::digest::digest_fields;
use crate::base::geometry::{Rect, snap};
use crate::world::{GameObject2D, Id};

/// Seconds in which the look-ahead covers 63% of its swing.
const LEAD_LAG: f32 = 0.4;
/// Slower than this, in pixels a second, is no direction to look in.
const WALKING: f32 = 8.0;
/// Nearer than this, in pixels, easing has arrived.
const ARRIVED: f32 = 1.0 / 64.0;

/// How a [`View`] follows an object. At first it keeps the object's position exactly in the middle.
///
/// ```
/// # use kineo::prelude::*;
/// # let mut world = World::new(320, 180);
/// # let hero = world.spawn(GameObject2D::empty());
/// world.view.follow = Some(Follow::new(hero).with_dead_zone(16.0, 48.0).with_look_ahead(24.0, 0.0).with_lag(0.15));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Follow {
    /// While it is gone, the view stays where it is.
    pub target: Id,
    /// From the target's position to the point to look at.
    pub offset: Vec2,
    /// The size of the box in which the target can move without moving the view.
    pub dead_zone: Vec2,
    /// How far it looks the way that the target goes. When that stops, it stays ahead in x and comes back in y.
    pub look_ahead: Vec2,
    /// The seconds that it takes to cover 63% of the way, at any frame rate.
    pub lag: f32,
    /// The seconds that a slide between the view's [rooms](View::rooms) takes.
    pub room_time: f32,
    /// `None` after a cut.
    chase: Option<Chase>,
}

/// What it remembers from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Chase {
    seen_at: Vec2,
    /// Whether the target has jumped since then, late in that step or between steps.
    has_jumped: bool,
    /// The middle of the dead zone.
    focus: Vec2,
    heading: f32,
    lead: Vec2,
    /// Where the view wants to be, and the way from there to where easing has brought it. Far from the origin, a
    /// position would be too coarse to ease.
    goal: Vec2,
    behind: Vec2,
    room: Option<Rect>,
    /// From its goal back to where it was as the room changed.
    slide: Vec2,
    /// How much of that slide is done, from 0 to 1.
    slid: f32,
}

digest_fields!(Follow: target, offset, dead_zone, look_ahead, lag, room_time, chase);
digest_fields!(Chase: seen_at, has_jumped, focus, heading, lead, goal, behind, room, slide, slid);

/// How far something is behind after chasing a goal that has moved evenly by `motion`. It is the exact solution of
/// `x' = (goal - x) / lag`, so cutting the time into other steps changes nothing.
fn ease(behind: Vec2, motion: Vec2, lag: f32, seconds: f32) -> Vec2 {
    let time = seconds / lag;
    if !(lag > 0.0 && time.is_finite()) {
        return Vec2::ZERO;
    }
    let trailing = if time > 0.0 { -(-time).exp_m1() / time } else { 1.0 };
    let behind = behind * (-time).exp() - motion * trailing;
    let has_arrived = behind.abs().cmplt(Vec2::splat(ARRIVED)) & motion.cmpeq(Vec2::ZERO);
    Vec2::select(has_arrived, Vec2::ZERO, behind)
}

impl Follow {
    /// Keeps `target` in the middle.
    pub fn new(target: Id) -> Self {
        let [offset, dead_zone, look_ahead] = [Vec2::ZERO; 3];
        Self { target, offset, dead_zone, look_ahead, lag: 0.0, room_time: 0.5, chase: None }
    }

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub fn with_offset(self, x: f32, y: f32) -> Self {
        Self { offset: vec2(x, y), ..self }
    }

    /// Sets [`dead_zone`](Self::dead_zone).
    #[must_use]
    pub fn with_dead_zone(self, width: f32, height: f32) -> Self {
        Self { dead_zone: vec2(width, height), ..self }
    }

    /// Sets [`look_ahead`](Self::look_ahead).
    #[must_use]
    pub fn with_look_ahead(self, x: f32, y: f32) -> Self {
        Self { look_ahead: vec2(x, y), ..self }
    }

    /// Sets [`lag`](Self::lag).
    #[must_use]
    pub fn with_lag(self, seconds: f32) -> Self {
        Self { lag: seconds, ..self }
    }

    /// Whether it is sliding from one room to another.
    pub fn is_changing_room(&self) -> bool {
        self.chase.is_some_and(|chase| chase.slid < 1.0)
    }

    pub(super) fn restart(&mut self) {
        self.chase = None;
    }

    /// For the start of a step, which is about to clear the target's own note of a jump.
    pub(super) fn note_jump_since_last_aim(&mut self, target: &GameObject2D) {
        if let Some(chase) = &mut self.chase {
            chase.has_jumped = !target.glides && target.position != chase.seen_at;
        }
    }

    pub(super) fn aim(&mut self, view: &mut View, target: &GameObject2D, seconds: f32) {
        let (at, is_cut) = (target.position, self.chase.is_none());
        let [lead, goal, behind, slide] = [Vec2::ZERO; 4];
        let fresh = Chase {
            seen_at: at,
            has_jumped: false,
            focus: at,
            heading: 0.0,
            lead,
            goal,
            behind,
            room: None,
            slide,
            slid: 1.0,
        };
        let before = self.chase.unwrap_or(fresh);

        let reach = self.dead_zone.abs() / 2.0;
        let focus = before.focus.max(at - reach).min(at + reach);
        let way = Vec2::select(target.velocity.abs().cmpgt(Vec2::splat(WALKING)), target.velocity.signum(), Vec2::ZERO);
        let heading = if way.x == 0.0 { before.heading } else { way.x };
        let full_lead = self.look_ahead * vec2(heading, way.y);
        let lead = full_lead + ease(before.lead - full_lead, Vec2::ZERO, LEAD_LAG, seconds);
        let goal = focus + self.offset + lead - view.middle();
        // At rest it comes to a whole pixel, as the target's art does.
        let is_resting = at.cmpeq(before.seen_at) & lead.cmpeq(before.lead);
        let goal = Vec2::select(is_resting, snap(goal), goal);

        // Feet on a room's floor are on its edge, so the middle of the body decides.
        let inside = at + target.body().map_or(Vec2::ZERO, |body| body.rect().center());
        let holder = |room: &Rect| room.contains(inside) && view.rooms.contains(room);
        let room = before.room.filter(holder).or_else(|| view.rooms.iter().copied().find(holder));
        let room = room.or(before.room.filter(|room| view.rooms.contains(room)));
        let goal = view.kept_in(view.kept_in(goal, room), view.limits);

        let has_jumped = before.has_jumped || !target.glides && at != before.seen_at;
        let motion = goal - before.goal;
        let (behind, slide, slid) = match (is_cut, room == before.room) {
            (true, _) => (Vec2::ZERO, before.slide, before.slid),
            (false, true) => (ease(before.behind, motion, self.lag, seconds), before.slide, before.slid),
            (false, false) => (Vec2::ZERO, view.position - goal, 0.0),
        };
        let slid = if self.room_time > 0.0 { (slid + seconds / self.room_time).min(1.0) } else { 1.0 };
        let position = goal + behind + slide * (1.0 - slid * slid * (3.0 - 2.0 * slid));
        if position.is_finite() {
            view.position = position;
            // With no easing, the view jumps when its target does.
            if is_cut || has_jumped && behind == Vec2::ZERO && slid == 1.0 {
                view.note_jump();
            }
            self.chase =
                Some(Chase { seen_at: at, has_jumped: false, focus, heading, lead, goal, behind, room, slide, slid });
        }
    }
}
