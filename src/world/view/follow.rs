//! How a view follows one object, or several.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};

use super::framing::Framing;
use super::group::{Group, GroupMemory};
use crate::base::digest::digest_fields;
use crate::base::geometry::{Rect, snap};
use crate::base::linking::GROUP_VIEWS;
use crate::base::math;
use crate::world::id::Id;
use crate::world::objects::Objects;

/// The seconds in which the look-ahead covers 63% of its swing.
const LOOK_AHEAD_LAG: f32 = 0.4;
/// A target that is slower than this, in pixels a second, gives no direction to look in.
const MIN_LOOK_AHEAD_SPEED: f32 = 8.0;
/// Easing ends when it is nearer to its goal than this, in pixels.
const ARRIVAL_DISTANCE: f32 = 1.0 / 64.0;
/// The room that is left around several targets at first, in pixels.
const DEFAULT_MARGIN: Vec2 = vec2(32.0, 24.0);

/// How a [`View`](crate::View) follows an object, or [several](Self::with_others). At first it keeps the object's position exactly in the middle.
///
/// ```
/// # use kineo::prelude::*;
/// # let mut world = World::new(320, 180);
/// # let hero = world.spawn(GameObject2D::empty());
/// world.view.follow = Some(Follow::new(hero).with_dead_zone(16.0, 48.0).with_look_ahead(24.0, 0.0).with_lag(0.15));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Follow {
    /// The object to follow. While it and all the [others](Self::with_others) are gone, the view stays where it is.
    pub target: Id,
    /// From the target's position to the point to look at.
    pub offset: Vec2,
    /// The size of the box in which the target can move without moving the view.
    pub dead_zone: Vec2,
    /// How far it looks the way that the target goes. When that stops, it stays ahead in x and comes back in y.
    pub look_ahead: Vec2,
    /// The seconds that it takes to cover 63% of the way, at any frame rate.
    pub lag: f32,
    /// The seconds that a slide between the view's [rooms](crate::View::rooms) takes.
    pub room_time: f32,
    /// `None` for a view that follows only its target, and keeps its zoom.
    several: Option<Several>,
    /// `None` after a cut.
    chase: Option<Chase>,
}

/// How a [`Follow`] keeps several objects in view.
#[derive(Clone, Debug, PartialEq)]
struct Several {
    others: Vec<Id>,
    margin: Vec2,
    zoom_range: Option<RangeInclusive<f32>>,
    /// `None` after a cut.
    memory: Option<GroupMemory>,
}

/// What a [`Follow`] remembers from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Chase {
    /// The point that it followed when the view was last aimed.
    seen_at: Vec2,
    /// Where the target was then. It is another point only if there are several.
    target_at: Vec2,
    /// Whether the target has been teleported since then, late in that step or between steps.
    has_teleported: bool,
    /// The middle of the dead zone.
    focus: Vec2,
    /// The sign of the target's last horizontal movement.
    heading: f32,
    /// How far ahead of the focus the view looks at present.
    lead: Vec2,
    /// Where the view wants to be.
    goal: Vec2,
    /// From the goal to where easing has brought the view. Far from the origin, a position would be too coarse to ease.
    behind: Vec2,
    room: Option<Rect>,
    /// From the goal back to where the view was when the room changed.
    slide: Vec2,
    /// How much of that slide is done, from 0 to 1.
    slide_progress: f32,
}

digest_fields!(Follow: target, offset, dead_zone, look_ahead, lag, room_time, several, chase);
digest_fields!(Several: others, margin, zoom_range, memory);
digest_fields!(Chase: seen_at, target_at, has_teleported, focus, heading, lead, goal, behind, room, slide, slide_progress);

/// Where a view is to be.
pub(super) struct Aim {
    pub position: Vec2,
    /// Whether it is not to be drawn on the way there.
    pub is_teleport: bool,
}

/// How far something is behind after chasing a goal that has moved evenly by `motion`. It is the exact solution of
/// `x' = (goal - x) / lag`, so cutting the time into other steps changes nothing.
fn ease(behind: Vec2, motion: Vec2, lag: f32, seconds: f32) -> Vec2 {
    let time = seconds / lag;
    if !(lag > 0.0 && time.is_finite()) {
        return Vec2::ZERO;
    }
    let trailing = if time > 0.0 { -libm::expm1f(-time) / time } else { 1.0 };
    let behind = behind * math::exp(-time) - motion * trailing;
    let has_arrived = behind.abs().cmplt(Vec2::splat(ARRIVAL_DISTANCE)) & motion.cmpeq(Vec2::ZERO);
    Vec2::select(has_arrived, Vec2::ZERO, behind)
}

impl Follow {
    /// Keeps `target` in the middle.
    pub fn new(target: Id) -> Self {
        let [offset, dead_zone, look_ahead] = [Vec2::ZERO; 3];
        Self { target, offset, dead_zone, look_ahead, lag: 0.0, room_time: 0.5, several: None, chase: None }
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

    /// Follows those objects as well, in place of any earlier others. The view aims at the middle of all that are there.
    ///
    /// Keeping them all in view comes before the offset, the dead zone, the look-ahead and the lag. If they are too far
    /// apart, it keeps the first of them in view. Its limits, and the room of that first one, come before all that.
    ///
    /// ```
    /// # use kineo::prelude::*;
    /// # let mut world = World::new(320, 180);
    /// let [fox, hare] = [0.0, 576.0].map(|x| world.spawn(GameObject2D::empty().at(x, 0.0)));
    /// world.view.follow = Some(Follow::new(fox).with_others([hare]).with_zoom(0.25..=1.0));
    /// world.step(&Tick::hz(60));
    /// assert_eq!((world.view.center().x, world.view.zoom), (288.0, 0.5));
    /// ```
    #[must_use]
    pub fn with_others(mut self, others: impl IntoIterator<Item = Id>) -> Self {
        self.set_others(others);
        self
    }

    /// Changes the [others](Self::with_others), as when a player joins. The view glides to the new middle.
    pub fn set_others(&mut self, others: impl IntoIterator<Item = Id>) {
        self.several().others = others.into_iter().collect();
    }

    /// Sets the room that it leaves around its targets where it can, in the world's pixels. At first this is 32 by 24.
    #[must_use]
    pub fn with_margin(mut self, x: f32, y: f32) -> Self {
        self.several().margin = vec2(x, y).max(Vec2::ZERO);
        self
    }

    /// Lets it set the view's [zoom](crate::View::zoom) within that range: as near as shows all its targets.
    #[must_use]
    pub fn with_zoom(mut self, range: RangeInclusive<f32>) -> Self {
        let (start, end) = range.into_inner();
        self.several().zoom_range = Some(start.min(end)..=start.max(end));
        self
    }

    fn several(&mut self) -> &mut Several {
        GROUP_VIEWS.note_use();
        let memory = self.chase.map(|chase| GroupMemory::of_one(chase.seen_at));
        self.several.get_or_insert(Several { others: Vec::new(), margin: DEFAULT_MARGIN, zoom_range: None, memory })
    }

    /// Its target, and then the others.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Id> {
        std::iter::once(self.target).chain(self.several.iter().flat_map(|several| several.others.iter().copied()))
    }

    /// Whether it is sliding from one room to another.
    pub fn is_changing_room(&self) -> bool {
        self.chase.is_some_and(|chase| chase.slide_progress < 1.0)
    }

    pub(super) fn restart(&mut self) {
        self.chase = None;
        if let Some(several) = &mut self.several {
            several.memory = None;
        }
    }

    /// Call this as a step begins, which is about to clear the target's own record of a teleport.
    pub(super) fn note_teleport_since_last_aim(&mut self, objects: &Objects) {
        if let Some(chase) = &mut self.chase
            && let Some(target) = objects.get(self.target)
        {
            chase.has_teleported = !target.moved_smoothly && target.position != chase.target_at;
        }
    }

    /// Its targets that are there, if it follows several.
    pub(super) fn group(&self, objects: &Objects) -> Option<Group> {
        self.several.as_ref().filter(|_| GROUP_VIEWS.may_be_used())?;
        Group::of(self.targets().filter_map(|id| objects.get(id)))
    }

    /// The zoom for a view of `size` once `seconds` have passed; `None` if it leaves that alone.
    pub(super) fn next_zoom(&self, group: &Group, zoom: f32, size: Vec2, seconds: f32) -> Option<f32> {
        let Several { margin, zoom_range, .. } = self.several.as_ref()?;
        Some(group.zoom(self.chase.map(|_| zoom), zoom_range.as_ref()?, size, *margin, seconds))
    }

    /// Lets `seconds` pass. It returns `None` if its targets are gone, or the view's position would not be finite.
    pub(super) fn aim(
        &mut self,
        view: Framing<'_>,
        objects: &Objects,
        group: Option<Group>,
        seconds: f32,
    ) -> Option<Aim> {
        let target = self.targets().find_map(|id| objects.get(id))?;
        let margin = self.several.as_ref().map_or(Vec2::ZERO, |several| several.margin);
        let (at, velocity) = match group.zip(self.several.as_mut()) {
            Some((group, several)) => (group.advance(&mut several.memory, seconds), group.velocity),
            None => (target.position, target.velocity),
        };
        let is_cut = self.chase.is_none();
        let before = self.chase.unwrap_or(Chase {
            seen_at: at,
            target_at: target.position,
            focus: at,
            slide_progress: 1.0,
            ..Chase::default()
        });

        let half_zone = self.dead_zone.abs() / 2.0;
        let focus = before.focus.max(at - half_zone).min(at + half_zone);
        let is_moving = velocity.abs().cmpgt(Vec2::splat(MIN_LOOK_AHEAD_SPEED));
        let direction = Vec2::select(is_moving, velocity.signum(), Vec2::ZERO);
        let heading = if direction.x == 0.0 { before.heading } else { direction.x };
        let full_lead = self.look_ahead * vec2(heading, direction.y);
        let lead = full_lead + ease(before.lead - full_lead, Vec2::ZERO, LOOK_AHEAD_LAG, seconds);
        let goal = focus + self.offset + lead - view.middle;
        // At rest the view comes to a whole pixel, as the target's art does.
        let is_resting = at.cmpeq(before.seen_at) & lead.cmpeq(before.lead);
        let goal = Vec2::select(is_resting, snap(goal), goal);

        // Feet on a room's floor are on its edge, so the middle of the body decides which room it is in.
        let inside = target.position + target.body().map_or(Vec2::ZERO, |body| body.rect().center());
        let last_room = before.room.filter(|room| view.rooms.contains(room));
        let holds_target = |room: &Rect| room.contains(inside);
        let room =
            last_room.filter(holds_target).or_else(|| view.rooms.iter().copied().find(holds_target)).or(last_room);
        let framed =
            |position, may_crowd| group.map_or(position, |group| group.framed(view, position, margin, may_crowd));
        let goal = view.clamp(view.clamp(framed(goal, false), room), view.limits);

        let mut now = Chase {
            seen_at: at,
            target_at: target.position,
            has_teleported: false,
            focus,
            heading,
            lead,
            goal,
            room,
            ..before
        };
        now.behind = Vec2::ZERO;
        if !is_cut && room == before.room {
            now.behind = ease(before.behind, goal - before.goal, self.lag, seconds);
        } else if !is_cut {
            now.slide = view.position - goal;
            now.slide_progress = 0.0;
        }
        let progress =
            if self.room_time > 0.0 { (now.slide_progress + seconds / self.room_time).min(1.0) } else { 1.0 };
        now.slide_progress = progress;
        if group.is_some() && progress == 1.0 {
            let eased = goal + now.behind;
            now.behind += view.clamp(framed(eased, true), room) - view.clamp(eased, room);
        }
        let position = goal + now.behind + now.slide * (1.0 - progress * progress * (3.0 - 2.0 * progress));
        if !position.is_finite() {
            return None;
        }
        self.chase = Some(now);
        // With no easing, the view is teleported when its target is.
        let has_teleported = before.has_teleported || !target.moved_smoothly && target.position != before.target_at;
        Some(Aim { position, is_teleport: is_cut || has_teleported && now.behind == Vec2::ZERO && progress == 1.0 })
    }
}
