//! A step's one pass over all objects: it moves what has no body or coasts, animates everything, and lists what has a
//! body or boxes. With many objects a pass costs more than what is done in it.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::leaps::longest_move;
use super::objects::Visit;
use super::physics::{Active, Course, Workspace, senseless};
use super::{Event, GameObject2D, Id, Quirk, World};
use crate::base::error::Log;
use crate::base::simd::f32x4;
use crate::model::sprite::Crossing;
use crate::time::Tick;

/// An object with no body may be far out, but not so far that it has plainly gone wrong.
const ENORMOUS: f32 = 1e12;

/// Art that repeats is brought back from this far out, where it could soon no longer be drawn on whole pixels.
const FARTHEST_REPEATING: f32 = 1e6;

#[inline(always)]
fn is_sane(position: Vec2) -> bool {
    f32x4([position.x, position.y, 0.0, 0.0]).abs().simd_lt(ENORMOUS).all_true()
}

impl World {
    /// For the first `count` entries.
    #[inline(never)]
    pub(super) fn move_and_animate(&mut self, count: usize, tick: &Tick) {
        let (seconds, nanos) = (tick.seconds(), u64::try_from(tick.duration().as_nanos()).unwrap_or(u64::MAX));
        let (queue, work, log, is_frozen) = (&mut self.queue, &mut self.physics.work, &self.log, self.freeze.is_on);
        // A binding may change a body between this pass and the finding of touches.
        let has_bindings = !self.bindings.is_empty();
        work.begin(!is_frozen && !has_bindings && self.gravity.is_finite(), has_bindings);
        let longest_move = longest_move(seconds);
        let Visit { list, ids, coasting, parity } = self.objects.visit(count);
        let stride = u32::try_from(nanos).ok().filter(|_| !is_frozen).map(|nanos| Stride {
            seconds,
            nanos,
            parity,
            longest_move,
        });
        let (mut pass, mut index, mut starts) = (Pass { queue, work, log, seconds, nanos }, 0, [Vec2::ZERO; 64]);
        while let Some(object) = list.get(index) {
            let done = match stride {
                Some(stride) if object.extras.is_none() => {
                    let (done, mut due) = stride.drift(&mut list[index..], &ids[index..], &mut starts);
                    while due != 0 {
                        let at = due.trailing_zeros() as usize;
                        let (active, object) = (Active { index: index + at, start: starts[at] }, &mut list[index + at]);
                        if !object.playhead.as_mut().is_some_and(|playhead| playhead.turn_blank_page(nanos)) {
                            pass.animate(active, object, Course::NoBody);
                        }
                        due &= due - 1;
                    }
                    done
                }
                Some(stride) if coasting.get(index).is_some_and(Option::is_some) => {
                    pass.work.coast_run(stride, &mut list[index..], &ids[index..], &coasting[index..])
                }
                _ => 0,
            };
            if done == 0 {
                list.get(index + GameObject2D::AHEAD).into_iter().for_each(GameObject2D::prefetch_body);
            }
            let object = &mut list[index];
            if done == 0 && !object.is_gone {
                if object.id != ids[index] {
                    object.enroll(ids[index], parity, log);
                }
                let active = Active { index, start: object.about_to_change(parity).position };
                object.note_if_leapt_from(object.previous, longest_move);
                if has_bindings && let Some(extras) = &mut object.extras {
                    extras.sweep_start = Some(active.start);
                }
                let is_running = !is_frozen || object.fixed_to_screen;
                if is_running && object.is_despawned() && object.body().is_none() {
                    // The loop over plain sprites does not look for these either.
                    pass.drift(object);
                } else if is_running && !object.is_despawned() {
                    let course = pass.work.coast_or_list(active, object, coasting, seconds);
                    if matches!(course, Course::NoBody) {
                        pass.drift(object);
                    }
                    pass.animate(active, object, course);
                }
            }
            index += done.max(1);
        }
    }
}

struct Pass<'a> {
    queue: &'a mut Vec<Event>,
    work: &'a mut Workspace,
    log: &'a Log,
    seconds: f32,
    nanos: u64,
}

impl Pass<'_> {
    fn drift(&self, object: &mut GameObject2D) {
        let distance = object.velocity * self.seconds;
        if !is_sane(object.position + distance) {
            self.log.add(senseless(object));
            object.velocity = Vec2::ZERO;
            return;
        }
        object.move_by(distance);
        if object.has_quirk(Quirk::Backdrop) {
            let is_far = object.backdrop().repeat & object.position.abs().cmpgt(Vec2::splat(FARTHEST_REPEATING));
            if is_far.any() {
                let period = object.repeat_period();
                let back = Vec2::select(is_far, -(object.position / period).trunc() * period, Vec2::ZERO);
                object.set_exact_position(object.exact_position() + back.as_dvec2());
                object.previous += back;
            }
        }
    }

    #[inline]
    fn animate(&mut self, active: Active, object: &mut GameObject2D, course: Course) {
        let (id, is_collidable, mut has_boxes) = (object.id, object.collidable, false);
        if let Some(playhead) = &mut object.playhead {
            playhead.step(self.nanos, |crossing| match crossing {
                Crossing::Frame(frame) => {
                    for name in frame.events() {
                        self.queue.push(Event::Frame { object: id, name: name.clone() });
                    }
                    if is_collidable && !frame.boxes().is_empty() {
                        self.work.crossed.push((active.index, frame.clone()));
                        has_boxes = true;
                    }
                }
                Crossing::Finish(state) => self.queue.push(Event::Finished { object: id, state: state.clone() }),
            });
            has_boxes |= playhead.has_boxes() && is_collidable;
        }
        self.work.sense(active, object, course, has_boxes);
    }
}

/// One step, for the loops over runs of simple objects.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub seconds: f32,
    pub nanos: u32,
    pub parity: bool,
    /// A position that game code has changed by more than this has jumped.
    pub longest_move: f32,
}

impl Stride {
    /// Moves and animates for as long as they are sprites with no body, boxes or anything else. Gives how many were, and
    /// a bit for each whose frame has ended. Turning those afterward spares a branch that cannot be predicted.
    #[inline(never)]
    fn drift(self, objects: &mut [GameObject2D], ids: &[Id], starts: &mut [Vec2; 64]) -> (usize, u64) {
        let (mut done, mut due) = (0, 0);
        let limits = f32x4([ENORMOUS, ENORMOUS, self.longest_move, self.longest_move]);
        for ((object, id), start) in objects.iter_mut().zip(ids).zip(starts) {
            object.prefetch_later();
            let (moved, remainder) = object.moved_by(object.velocity * self.seconds);
            let written = object.position - object.about_to_change(self.parity).previous;
            let is_usual = f32x4([moved.x, moved.y, written.x, written.y]).abs().simd_lt(limits).all_true();
            let is_plain = object.extras.is_none() && object.id == *id && is_usual;
            let playhead = object.playhead.as_mut().filter(|_| is_plain);
            let Some(has_ended) = playhead.and_then(|playhead| playhead.run_in_frame(self.nanos)) else { break };
            *start = std::mem::replace(&mut object.position, moved);
            object.remainder = remainder;
            (due, done) = (due | u64::from(has_ended) << done, done + 1);
        }
        (done, due)
    }
}
