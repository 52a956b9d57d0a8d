//! A step's one pass over all objects. With many objects, a pass costs more in waiting for memory than in what it does.
//!
//! It moves the objects that have no body, animates all, hands bodies and boxes to physics, and lists texts. Runs of simple objects
//! take one of two fast paths, which give exactly the results of [`Movement::advance`].

use fearless_simd::prelude::*;
use glam::Vec2;

use super::event::Event;
use super::free_move::{FreeMove, invalid_motion_error};
use super::id::Id;
use super::indexes::BodyKind;
use super::limits::{MAX_BODY_POSITION, is_in_range, is_valid_motion, teleport_threshold};
use super::object::{Flag, GameObject2D};
use super::objects::{Entries, Objects};
use super::physics::{Physics, Sensors};
use super::timing::Timing;
use crate::base::error::Log;
use crate::base::simd::f32x4;
use crate::model::sprite::Crossing;

/// An object with no body may be further out than a body, but past this it has plainly gone wrong.
const MAX_POSITION: f32 = 1e12;
/// Art that repeats is brought back from this far out, where it could soon no longer be drawn on whole pixels.
const MAX_REPEATING_POSITION: f32 = 1e6;
/// A run of sprites has at most as many as a `u64` has bits.
const MAX_RUN: usize = 64;

/// Runs the pass for the current step.
#[inline(never)]
pub(super) fn move_and_animate(
    objects: &mut Objects,
    physics: &mut Physics,
    events: &mut Vec<Event>,
    texts: &mut Vec<Id>,
    timing: &Timing,
    gravity: Vec2,
    log: &Log,
) {
    let Timing { is_frozen, entry_count, ref tick, .. } = *timing;
    let entries = objects.begin_movement(entry_count, !is_frozen);
    let (bodies, sensors) = physics.begin_step();
    let nanos = u64::try_from(tick.duration().as_nanos()).unwrap_or(u64::MAX);
    let seconds = tick.seconds();
    let step = Step { seconds, nanos, parity: entries.step_parity, teleport_threshold: teleport_threshold(seconds) };
    // Gravity that is not a number spoils even the bodies that feel none of it, and the solver reports that.
    let has_fast_paths = !is_frozen && nanos <= u32::MAX.into() && gravity.is_finite();
    #[cfg(test)]
    let has_fast_paths = has_fast_paths && tests::are_fast_paths_on();

    let mut movement = Movement { entries, bodies, sensors, events, texts, log, step, is_frozen };
    let mut starts = [Vec2::ZERO; MAX_RUN];
    let mut index = 0;
    while let Some(object) = movement.entries.list.get(index) {
        let done = match object.has_flag(Flag::HasBody) {
            _ if !has_fast_paths || object.has_flag(Flag::Text) => 0,
            false => movement.advance_sprites(index, &mut starts),
            true => movement.advance_inert_bodies(index),
        };
        #[cfg(test)]
        tests::count_fast(done);
        if done == 0 {
            movement.advance(index);
        }
        index += done.max(1);
    }
    movement.entries.indexes.update_resting_solids();
}

/// What the loops need to know of the step. It is a value of its own, so that it stays in registers.
#[derive(Clone, Copy)]
struct Step {
    seconds: f32,
    nanos: u64,
    parity: bool,
    teleport_threshold: f32,
}

impl Step {
    /// An object's free move, unless the object needs the plain path: it has been overwritten or teleported, is far
    /// out, or has a flag that concerns movement.
    #[inline(always)]
    fn simple_move(self, object: &mut GameObject2D, id: Id, has_body: bool) -> Option<FreeMove> {
        object.prefetch_later();
        if object.id != id {
            return None;
        }
        let free_move = FreeMove::of(object, self.seconds);
        let written = object.position - object.save_previous(self.parity).previous;
        let limits = f32x4([MAX_BODY_POSITION, MAX_BODY_POSITION, self.teleport_threshold, self.teleport_threshold]);
        let values = f32x4([free_move.position.x, free_move.position.y, written.x, written.y]);
        let has_simple_flags = match has_body {
            true => object.has_no_flag_but([Flag::Effects, Flag::Backdrop, Flag::HasBody]),
            false => object.has_no_flag_but([Flag::Effects]),
        };
        (has_simple_flags && values.abs().simd_lt(limits).all_true()).then_some(free_move)
    }

    /// Advances an object's animation unless its frame ends, and returns whether it does. `None` if it has boxes, or
    /// anything else that needs the plain path.
    #[inline(always)]
    fn animate_within_frame(self, object: &mut GameObject2D) -> Option<bool> {
        object.playhead.as_mut().map_or(Some(false), |playhead| playhead.run_in_frame(self.nanos as u32))
    }

    /// Goes on to the next frame, unless the animation has boxes or events, or ends. Returns whether it did.
    #[inline(always)]
    fn turn_quiet_frame(self, object: &mut GameObject2D) -> bool {
        object.playhead.as_mut().is_some_and(|playhead| playhead.advance_if_no_boxes_or_events(self.nanos))
    }

    /// Returns how many sprites it has advanced, and a bit for each whose frame has ended. Turning those frames
    /// afterwards keeps a branch that cannot be predicted out of this loop.
    #[inline(never)]
    fn run_of_sprites(self, objects: &mut [GameObject2D], ids: &[Id], starts: &mut [Vec2; MAX_RUN]) -> (usize, u64) {
        let mut done = 0;
        let mut ended_frames = 0;
        for ((object, &id), start) in objects.iter_mut().zip(ids).zip(starts) {
            let Some(free_move) = self.simple_move(object, id, false) else { break };
            let Some(has_ended) = self.animate_within_frame(object) else { break };
            *start = object.position;
            free_move.apply_to(object);
            ended_frames |= u64::from(has_ended) << done;
            done += 1;
        }
        (done, ended_frames)
    }

    /// Returns how many coasting bodies and resting solids it has advanced.
    #[inline(never)]
    fn run_of_inert_bodies(
        self,
        objects: &mut [GameObject2D],
        ids: &[Id],
        kinds: &[BodyKind],
        sensors: &mut Sensors,
    ) -> usize {
        let mut done = 0;
        for ((object, &id), kind) in objects.iter_mut().zip(ids).zip(kinds) {
            if matches!(kind, BodyKind::Unknown | BodyKind::ActiveSolid) {
                break;
            }
            let Some(free_move) = self.simple_move(object, id, true) else { break };
            if self.animate_within_frame(object).is_none_or(|has_ended| has_ended && !self.turn_quiet_frame(object)) {
                break;
            }
            if let BodyKind::Coasting { rect, is_round, is_seeking } = *kind {
                let start = object.position - free_move.position;
                sensors.push_reporter(id, rect.moved(free_move.position), start, is_round, is_seeking);
            }
            free_move.apply_to(object);
            // Adding zero clears the sign of a zero, as the solver's lack of acceleration would.
            object.velocity += 0.0;
            done += 1;
        }
        done
    }
}

struct Movement<'a> {
    entries: Entries<'a>,
    /// The indexes of the bodies that the solver is to move.
    bodies: &'a mut Vec<usize>,
    sensors: &'a mut Sensors,
    events: &'a mut Vec<Event>,
    /// The objects that show text.
    texts: &'a mut Vec<Id>,
    log: &'a Log,
    step: Step,
    is_frozen: bool,
}

impl Movement<'_> {
    /// The fast path for objects with no body, from `first` on. Returns how many it has advanced.
    #[inline(always)]
    fn advance_sprites(&mut self, first: usize, starts: &mut [Vec2; MAX_RUN]) -> usize {
        let (done, mut ended_frames) =
            self.step.run_of_sprites(&mut self.entries.list[first..], &self.entries.ids[first..], starts);
        while ended_frames != 0 {
            let offset = ended_frames.trailing_zeros() as usize;
            ended_frames &= ended_frames - 1;
            let index = first + offset;
            if !self.step.turn_quiet_frame(&mut self.entries.list[index]) && self.animate(index) {
                self.sensors.reserve(index, self.entries.ids[index], starts[offset], false);
            }
        }
        done
    }

    /// The fast path for bodies that no force acts on, from `first` on. Returns how many it has advanced.
    #[inline(always)]
    fn advance_inert_bodies(&mut self, first: usize) -> usize {
        let Entries { list, ids, indexes, .. } = &mut self.entries;
        if matches!(indexes.body_kind(first), BodyKind::Unknown) && list[first].id == ids[first] {
            if let Some(later) = list.get(first + GameObject2D::BODY_PREFETCH_DISTANCE) {
                later.prefetch_body();
            }
            indexes.classify(first, list[first].save_previous(self.step.parity));
        }
        match indexes.body_kinds_from(first) {
            [] | [BodyKind::Unknown, ..] => 0,
            kinds => self.step.run_of_inert_bodies(&mut list[first..], &ids[first..], kinds, self.sensors),
        }
    }

    /// The plain path, which is right for any object.
    #[inline(always)]
    fn advance(&mut self, index: usize) {
        let id = self.entries.ids[index];
        let object = &mut self.entries.list[index];
        if object.is_removed {
            return;
        }
        if object.id != id {
            object.adopt(id, self.step.parity, self.log);
            // Game code has overwritten the object. The new one is animated in this step, just as it is moved.
            if let Some(playhead) = &mut object.playhead {
                playhead.forget_jump();
            }
        }
        let previous = object.save_previous(self.step.parity).previous;
        object.detect_teleport(previous, self.step.teleport_threshold);
        let is_linked = object.has_flag(Flag::Linked);
        if is_linked {
            object.set_flag(Flag::Linked, false);
            object.extras().sweep_start = Some(object.position);
        }
        if object.has_flag(Flag::Text) {
            self.texts.push(id);
        }
        if self.is_frozen && !object.fixed_to_screen {
            return;
        }

        let has_body = object.has_flag(Flag::HasBody);
        let mut start = object.position;
        if !has_body {
            move_freely(object, self.step.seconds, self.log);
        }
        if object.is_despawned() {
            return;
        }
        if has_body && !self.is_frozen {
            stop_if_invalid(object, self.log);
            start = object.position;
            self.entries.indexes.set_body_kind(index, BodyKind::Unknown);
            self.bodies.push(index);
        }
        if self.animate(index) || has_body {
            self.sensors.reserve(index, id, start, is_linked);
        }
    }

    /// Advances an object's animation, and queues its events. Returns whether it has shown boxes that can touch.
    #[inline]
    fn animate(&mut self, index: usize) -> bool {
        let GameObject2D { id, collidable, ref mut playhead, .. } = self.entries.list[index];
        let Some(playhead) = playhead else { return false };
        let mut has_shown_boxes = false;
        playhead.step(self.step.nanos, |crossing| match crossing {
            Crossing::Frame(frame) => {
                for name in frame.events() {
                    self.events.push(Event::Frame { object: id, name: name.clone() });
                }
                if collidable && !frame.boxes().is_empty() {
                    self.sensors.note_frame(index, frame);
                    has_shown_boxes = true;
                }
            }
            Crossing::Finish(state) => self.events.push(Event::Finished { object: id, state: state.clone() }),
        });
        let has_boxes = has_shown_boxes || collidable && playhead.has_boxes();
        if playhead.shows_skeleton() {
            self.step_skeleton(index);
        }
        has_boxes
    }

    /// Advances the cross-fades and the layers of an object's skeleton, and queues the layers' events.
    #[inline(never)]
    fn step_skeleton(&mut self, index: usize) {
        let object = &mut self.entries.list[index];
        let id = object.id;
        let has_controlled_bones =
            object.step_skeleton(self.step.nanos, self.step.seconds, |crossing| match crossing {
                Crossing::Frame(frame) => {
                    self.events
                        .extend(frame.events().iter().map(|name| Event::Frame { object: id, name: name.clone() }));
                }
                Crossing::Finish(state) => self.events.push(Event::Finished { object: id, state: state.clone() }),
            });
        self.entries.with_controlled_bones.extend(has_controlled_bones.then_some(index));
    }
}

/// Moves an object that has no body.
fn move_freely(object: &mut GameObject2D, seconds: f32, log: &Log) {
    let free_move = FreeMove::of(object, seconds);
    if !free_move.position.abs().cmplt(Vec2::splat(MAX_POSITION)).all() {
        log.add(invalid_motion_error(object));
        object.velocity = Vec2::ZERO;
        return;
    }
    free_move.apply_to(object);
    if object.has_flag(Flag::Backdrop) {
        let is_far = object.backdrop().repeat & object.position.abs().cmpgt(Vec2::splat(MAX_REPEATING_POSITION));
        if is_far.any() {
            let period = object.repeat_period();
            let back = Vec2::select(is_far, -(object.position / period).trunc() * period, Vec2::ZERO);
            object.set_exact_position(object.exact_position() + back.as_dvec2());
            object.previous += back;
        }
    }
}

/// Stops a body whose position or velocity is enormous or not a number, and puts it back where it was if it can.
#[inline]
fn stop_if_invalid(object: &mut GameObject2D, log: &Log) {
    if !is_valid_motion(object.position, object.velocity) {
        log.add(invalid_motion_error(object));
        object.velocity = Vec2::ZERO;
        if !is_in_range(object.position) && is_in_range(object.previous) {
            object.teleport(object.previous);
        }
    }
}

#[cfg(test)]
mod tests;
