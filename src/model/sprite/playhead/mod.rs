//! A position in an animation, advanced by exact time.

mod reload;

use std::fmt;
use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;

use super::clip::from_nanos;
use super::progress::Phase;
use super::states::States;
use super::{CSprite, CSpriteFrame, Clip};
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::{Diagnostic, Result};
use crate::base::name::Name;
use crate::model::skeleton::SkeletonFrame;

/// The rate is stored multiplied by this, and time is counted in nanoseconds multiplied by this, so that no step
/// rounds. Rates in thousandths, thirds and sixteenths are all exact.
const RATE_SCALE: u64 = 60_000;
const MAX_RATE: f32 = 1000.0;
/// One step reports no more frames than this, and drops the rest of its time, so that no step can hang the game.
const MAX_CROSSINGS: u32 = 1 << 22;

/// What stands for the look of a skeleton's frame. The atlas has no art for it, so the loops for plain sprites pass it on.
const SKELETON: u32 = u32::MAX;

/// Something that happened as a [`Playhead`] advanced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A frame with this event came up.
    Event(Name),
    /// This state played to its end.
    Finished(Name),
}

/// Something that a playhead passes in a step: the start of a frame, or the finish of a state.
pub(crate) enum Crossing<'a> {
    Frame(&'a CSpriteFrame),
    Finish(&'a Name),
}

/// Plays a set of named animations, one at a time. It needs no world and no window.
///
/// Time is exact: however a total is split into steps, the same frame shows and the same events fire, once each.
///
/// ```
/// # use kineo::prelude::*;
/// let mut playhead = Playhead::new(SpriteSheet::load("sprites/hero.json")?.animation("attack")?);
/// let cues = playhead.advance(Duration::from_secs(1));
/// assert_eq!(cues, [Cue::Event("swing".into()), Cue::Finished("attack".into())]);
/// assert_eq!(playhead.state(), "idle"); // the descriptor's `next`
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone)]
pub struct Playhead {
    states: Arc<States>,
    /// The time until the frame ends, in nanoseconds multiplied by `RATE_SCALE`.
    remaining: u64,
    /// A copy of the frame's [`Look::id`](super::Look::id), so that drawing follows no pointers. An id that does not
    /// fit in 32 bits only misses the atlas's cache. For a frame of a skeleton it is [`SKELETON`].
    look: u32,
    /// An index into `states`.
    state: u32,
    /// The frame's index in the cycle.
    index: u32,
    /// How many whole cycles it has played.
    lap: u32,
    rate: u32,
    phase: Phase,
    /// Whether the frame has boxes or is a skeleton's, kept here for the same reason as `look`.
    has_boxes: bool,
    /// Whether game code has begun an animation or moved within one since the start of the world's step.
    has_jumped: bool,
    /// Whether a reload removed its state. `states` then holds the position to return to if the state comes back.
    has_lost_state: bool,
}

impl Playhead {
    /// A playhead at the start of an animation. Given a whole sheet, it starts on `idle`, or else on the first animation.
    pub fn new(sprite: impl Into<CSprite>) -> Self {
        let CSprite { states, state } = sprite.into();
        let mut playhead = Self {
            states,
            remaining: 0,
            look: 0,
            state,
            index: 0,
            lap: 0,
            rate: RATE_SCALE as u32,
            phase: Phase::Entering,
            has_boxes: false,
            has_jumped: false,
            has_lost_state: false,
        };
        playhead.restart();
        playhead
    }

    /// Moves on by `time` times the rate, and returns what it passed on the way.
    ///
    /// The first frame's events fire in the first step. Time left over from a finished state goes to the next one.
    pub fn advance(&mut self, time: Duration) -> Vec<Cue> {
        let mut cues = Vec::new();
        self.forget_jump();
        self.run(u64::try_from(time.as_nanos()).unwrap_or(u64::MAX), |crossing| match crossing {
            Crossing::Frame(frame) => cues.extend(frame.events().iter().cloned().map(Cue::Event)),
            Crossing::Finish(state) => cues.push(Cue::Finished(state.clone())),
        });
        cues
    }

    /// Starts a state from its beginning, unless it is the current one.
    #[track_caller]
    pub fn play(&mut self, state: &str) -> Result {
        let caller = Location::caller();
        self.switch(state).map_err(|problem| problem.in_code(caller).into())
    }

    /// Adds a state, from this sheet or another, or replaces the one of that name.
    pub fn add_state(&mut self, state: &str, sprite: impl Into<CSprite>) {
        if Arc::make_mut(&mut self.states).set(state.into(), sprite.into().entry()) == self.state {
            self.restart();
        }
    }

    /// Goes back to the start of the current state. Its first frame's events fire again.
    pub fn restart(&mut self) {
        self.enter(0, 0);
        self.phase = Phase::Entering;
        self.has_jumped = true;
    }

    /// Jumps to a time from the start of the current state, or to its finish if that comes first.
    ///
    /// The frames jumped over fire nothing. The frame landed on fires only if `time` is its very start.
    pub fn seek(&mut self, time: Duration) {
        let clip = self.clip();
        let time = time.as_nanos();
        if clip.last.is_some_and(|(lap, index)| time >= clip.end_of(lap, index)) {
            return self.finish();
        }
        let cycle = u128::from(clip.cycle_nanos());
        let lap = u32::try_from(time / cycle).unwrap_or(u32::MAX);
        let within = (time % cycle) as u64;
        let index = clip.ends.partition_point(|&end| end <= within);
        let remaining = (clip.ends[index] - within) * RATE_SCALE;
        self.enter(lap, index as u32);
        self.phase = if remaining == self.remaining { Phase::Entering } else { Phase::Playing };
        self.remaining = remaining;
        self.has_jumped = true;
    }

    /// Jumps to the end of the current state, or of this cycle if it loops. The next step reports the finish.
    pub fn finish(&mut self) {
        let (lap, index) = self.last_frame();
        self.enter(lap, index);
        self.remaining = 0;
        self.has_jumped = true;
        if self.phase != Phase::Finished {
            self.phase = Phase::Ending;
        }
    }

    /// Sets the rate, from 0 (held) to 1000; 1 is as drawn. It stays through changes of state.
    pub fn set_rate(&mut self, rate: f32) {
        self.rate = (f64::from(rate.clamp(0.0, MAX_RATE)) * RATE_SCALE as f64).round() as u32;
    }

    /// The rate; 1 is as drawn.
    pub fn rate(&self) -> f32 {
        (f64::from(self.rate) / RATE_SCALE as f64) as f32
    }

    /// The current state's name.
    pub fn state(&self) -> &str {
        &self.states[self.state].name
    }

    /// The names of all states.
    pub fn states(&self) -> impl Iterator<Item = &str> + Clone {
        self.states.names()
    }

    /// Whether [`play`](Self::play) knows that state.
    pub fn has_state(&self, state: &str) -> bool {
        self.states.find(state).is_some()
    }

    /// The state that shows the same move drawn facing the other way: `run_left`, for `run_right` or for `run`.
    pub fn other_side(&self, state: &str) -> Option<&str> {
        Some(&self.states[self.states.other_side(self.states.find(state)?)?].name)
    }

    /// The current state's animation.
    pub fn sprite(&self) -> CSprite {
        CSprite { states: self.states.clone(), state: self.state }
    }

    /// The frame that shows.
    #[inline]
    pub fn frame(&self) -> &CSpriteFrame {
        &self.clip().cycle[self.index as usize]
    }

    /// The index of the frame that shows in [`CSprite::frames`].
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// The time since the start of the current state, as [`seek`](Self::seek) takes it.
    pub fn elapsed(&self) -> Duration {
        from_nanos(self.clip().end_of(self.lap, self.index).saturating_sub(self.remaining.div_ceil(RATE_SCALE).into()))
    }

    /// Whether it has played to the end and rests on the last frame.
    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Ending | Phase::Finished)
    }

    #[inline]
    pub(crate) fn look_id(&self) -> u64 {
        self.look.into()
    }

    #[inline]
    pub(crate) fn has_boxes(&self) -> bool {
        self.has_boxes
    }

    #[inline]
    pub(crate) fn shows_skeleton(&self) -> bool {
        SkeletonFrame::IS_LINKED && self.look == SKELETON
    }

    /// How far it is through its frame, from 0 to 1, and how fast that grows each second. Both go the other way while the
    /// frames play backward.
    pub(crate) fn progress_in_frame(&self) -> (f32, f32) {
        let duration = self.frame().duration();
        let left = (self.remaining as f64 / (duration.as_nanos() as u64 * RATE_SCALE) as f64).min(1.0) as f32;
        let speed = self.rate() / duration.as_secs_f32();
        if self.clip().is_backward_at(self.index()) { (left, -speed) } else { (1.0 - left, speed) }
    }

    /// Whether its first frame will follow its last one at the end of this cycle.
    pub(crate) fn will_repeat(&self) -> bool {
        !self.clip().direction.turns_back() && self.clip().last.is_none_or(|(last_lap, _)| self.lap < last_lap)
    }

    /// The nanoseconds until it finishes, or until a loop ends its cycle; `u64::MAX` if its rate is 0.
    pub(crate) fn nanos_left(&self) -> u64 {
        let clip = self.clip();
        let (lap, index) = self.last_frame();
        let later_frames = clip.end_of(lap, index).saturating_sub(clip.end_of(self.lap, self.index));
        match later_frames * u128::from(RATE_SCALE) + u128::from(self.remaining) {
            0 => 0,
            _ if self.rate == 0 => u64::MAX,
            left => u64::try_from(left.div_ceil(self.rate.into())).unwrap_or(u64::MAX),
        }
    }

    /// Makes it wait that many nanoseconds before it moves on.
    pub(crate) fn delay(&mut self, nanos: u64) {
        self.remaining = self.remaining.saturating_add(nanos.saturating_mul(self.rate.into()));
        self.forget_jump();
    }

    /// Whether the frame that shows would be over after that many nanoseconds.
    pub(crate) fn leaves_frame_within(&self, nanos: u64) -> bool {
        u128::from(nanos) * u128::from(self.rate) >= self.remaining.into()
    }

    /// Call it before a step first changes the object, so that a jump from before the step does not count as the step's.
    #[inline]
    pub(crate) fn forget_jump(&mut self) {
        self.has_jumped = false;
    }

    pub(crate) fn switch(&mut self, name: &str) -> std::result::Result<(), Diagnostic> {
        if self.state() != name {
            let state = self.states.find(name).ok_or_else(|| self.states.unknown(name))?;
            if state != self.state {
                self.state = state;
                self.restart();
            }
        }
        self.has_lost_state = false;
        Ok(())
    }

    /// Plays whichever of `state` and its [other side](Self::other_side) faces that way. If it has no other side, this
    /// changes nothing and returns false.
    pub(crate) fn switch_to_side(&mut self, state: &str, is_left: bool) -> bool {
        let Some(named) = self.states.find(state) else { return false };
        let Some(other) = self.states.other_side(named) else { return false };
        let wanted = if self.states[named].clip.faces_left == is_left { named } else { other };
        if wanted != self.state {
            let is_turning = self.state == named || self.state == other;
            let elapsed = self.elapsed();
            self.state = wanted;
            self.restart();
            if is_turning {
                self.seek(elapsed);
            }
        }
        self.has_lost_state = false;
        true
    }

    /// A playhead whose only state is `sprite`, under that name.
    pub(crate) fn with_only(state: &str, sprite: &CSprite) -> Self {
        Self::new(CSprite {
            states: Arc::new(States::with_only(state.into(), sprite.entry(), &sprite.states.origin)),
            state: 0,
        })
    }

    /// The names of the boxes on all frames of all states, with repeats.
    pub(crate) fn box_names(&self) -> impl Iterator<Item = &str> {
        self.states.box_names()
    }

    /// The names of the points on all frames of all states, with repeats.
    pub(crate) fn point_names(&self) -> impl Iterator<Item = &str> {
        self.states.point_names()
    }

    /// Calls `found` with the events on all frames of all states, with repeats.
    pub(crate) fn for_each_event(&self, mut found: impl FnMut(&str)) {
        for name in self.states.event_names() {
            found(name);
        }
    }

    /// A number that is the same for two playheads only if they share one table of animations.
    pub(crate) fn table_address(&self) -> usize {
        Arc::as_ptr(&self.states).addr()
    }

    /// The file of its first sheet.
    pub(crate) fn origin(&self) -> &std::path::Path {
        &self.states.origin
    }

    pub(crate) fn faces_left(&self) -> bool {
        self.clip().faces_left
    }

    #[inline]
    fn clip(&self) -> &Clip {
        &self.states[self.state].clip
    }

    /// The lap and the index of the frame that it finishes on, or that ends this cycle if it loops.
    fn last_frame(&self) -> (u32, u32) {
        let clip = self.clip();
        clip.last.unwrap_or((self.lap, clip.cycle.len() as u32 - 1))
    }

    #[inline]
    fn enter(&mut self, lap: u32, index: u32) {
        let frame = &self.states[self.state].clip.cycle[index as usize];
        self.remaining = frame.duration().as_nanos() as u64 * RATE_SCALE;
        (self.look, self.has_boxes) = look_and_boxes(frame);
        self.lap = lap;
        self.index = index;
    }

    /// The fast path of [`step`](Self::step), for a playhead in the middle of a frame with no boxes. For any other it
    /// returns `None`. If the frame would end in this step, it returns `Some(true)` and changes nothing.
    #[inline]
    pub(crate) fn run_in_frame(&mut self, nanos: u32) -> Option<bool> {
        (self.phase == Phase::Playing && !self.has_boxes && !self.has_jumped).then(|| {
            let time = u64::from(nanos) * u64::from(self.rate);
            let has_ended = time >= self.remaining;
            self.remaining -= std::hint::select_unpredictable(has_ended, 0, time);
            has_ended
        })
    }

    /// For a playhead whose frame ends in this step. If its animation has no boxes and no events, and the step ends in
    /// the next frame, this does the step and returns true.
    #[inline]
    pub(crate) fn advance_if_no_boxes_or_events(&mut self, nanos: u64) -> bool {
        let clip = self.clip();
        !clip.has_events
            && clip.box_names.is_empty()
            && self.advance_into_next_frame(u128::from(nanos) * u128::from(self.rate)).is_some()
    }

    /// Advances it for a world's step. An animation that game code began earlier in that step does not move, so that
    /// its first frame is drawn.
    #[inline]
    pub(crate) fn step(&mut self, nanos: u64, crossed: impl FnMut(Crossing<'_>)) {
        let nanos = if std::mem::take(&mut self.has_jumped) { 0 } else { nanos };
        self.run(nanos, crossed);
    }

    /// Advances by that many nanoseconds. Most steps end inside the frame that they began in.
    #[inline]
    pub(crate) fn run(&mut self, nanos: u64, mut crossed: impl FnMut(Crossing<'_>)) {
        let time = u128::from(nanos) * u128::from(self.rate);
        if self.phase == Phase::Playing {
            if time < self.remaining.into() {
                self.remaining -= time as u64;
                return;
            }
            if let Some(frame) = self.advance_into_next_frame(time) {
                return crossed(Crossing::Frame(frame));
            }
        }
        if self.phase != Phase::Finished {
            self.advance_across_frames(time, crossed);
        }
    }

    /// Handles a step that ends in the very next frame, and returns that frame. For any other step it does nothing.
    #[inline]
    fn advance_into_next_frame(&mut self, time: u128) -> Option<&CSpriteFrame> {
        let clip = &*self.states[self.state].clip;
        let wraps = self.index as usize + 1 == clip.cycle.len();
        let index = if wraps { 0 } else { self.index + 1 };
        let frame = clip.cycle.get(index as usize)?;
        let spent = u64::try_from(time).ok()? - self.remaining;
        let remaining =
            (frame.duration().as_nanos() as u64 * RATE_SCALE).checked_sub(spent).filter(|&left| left > 0)?;
        if clip.last == Some((self.lap, self.index)) {
            return None;
        }
        self.remaining = remaining;
        (self.look, self.has_boxes) = look_and_boxes(frame);
        self.lap = self.lap.saturating_add(wraps.into());
        self.index = index;
        Some(frame)
    }

    /// Handles any step, by passing frames and states one at a time.
    #[inline(never)]
    fn advance_across_frames(&mut self, mut time: u128, mut crossed: impl FnMut(Crossing<'_>)) {
        if self.phase == Phase::Entering {
            self.phase = Phase::Playing;
            crossed(Crossing::Frame(self.frame()));
        }
        for _ in 0..MAX_CROSSINGS {
            let Some(left) = time.checked_sub(self.remaining.into()) else {
                self.remaining -= time as u64;
                return;
            };
            time = left;
            let clip = self.clip();
            if self.phase == Phase::Ending || clip.last == Some((self.lap, self.index)) {
                crossed(Crossing::Finish(&self.states[self.state].name));
                let Some(next) = self.states.after(self.state) else {
                    self.phase = Phase::Finished;
                    self.remaining = 0;
                    return;
                };
                self.state = next;
                self.phase = Phase::Playing;
                self.enter(0, 0);
            } else if self.index as usize + 1 < clip.cycle.len() {
                self.enter(self.lap, self.index + 1);
            } else {
                let lap = self.lap.saturating_add(1);
                let skipped = skippable_laps(clip, lap, time);
                time -= skipped * u128::from(clip.cycle_nanos()) * u128::from(RATE_SCALE);
                self.enter(u32::try_from(u128::from(lap) + skipped).unwrap_or(u32::MAX), 0);
            }
            crossed(Crossing::Frame(self.frame()));
        }
    }
}

#[inline]
fn look_and_boxes(frame: &CSpriteFrame) -> (u32, bool) {
    if frame.skeleton().is_some() { (SKELETON, true) } else { (frame.look.id as u32, !frame.boxes().is_empty()) }
}

/// How many whole cycles from the start of `lap` can be skipped. One is always left, so that each frame is passed.
fn skippable_laps(clip: &Clip, lap: u32, time: u128) -> u128 {
    let cycle = u128::from(clip.cycle_nanos()) * u128::from(RATE_SCALE);
    if clip.has_events || time < 2 * cycle {
        return 0;
    }
    (time / cycle - 1).min(clip.last.map_or(u128::MAX, |(last, _)| (last - lap).into()))
}

impl Digest for Playhead {
    fn digest(&self, hasher: &mut StateHasher) {
        let has_pending_cue = matches!(self.phase, Phase::Entering | Phase::Ending);
        hasher.add(&(self.state(), self.index(), self.elapsed()));
        hasher.add(&(self.rate(), self.is_finished(), has_pending_cue));
    }
}

impl fmt::Debug for Playhead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Playhead({:?}, frame {}, {:?}, {:?})", self.state(), self.index, self.elapsed(), self.phase)
    }
}
