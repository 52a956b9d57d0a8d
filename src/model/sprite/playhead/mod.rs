//! A position in an animation, advanced by exact time.

mod reload;

use std::fmt;
use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;

pub(super) use reload::Progress;

use super::animation::from_nanos;
use super::states::States;
use super::{CSprite, CSpriteFrame, Clip};
use crate::base::error::{Diagnostic, Result};
use crate::base::name::Name;

/// The rate is a whole number of these parts, and time is counted in the same parts of a nanosecond, so that no step
/// rounds. Thousandths, thirds and sixteenths are all exact.
const PARTS: u64 = 60_000;
const MAX_RATE: f32 = 1000.0;
/// One step reports no more frames than this, and drops the rest of its time, so that none can take for ever.
const MAX_CROSSINGS: u32 = 1 << 22;

/// Something that happened as a [`Playhead`] advanced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A frame with this event came up.
    Event(Name),
    /// This state played to its end.
    Finished(Name),
}

/// What a step passes, in order.
pub(crate) enum Crossing<'a> {
    Frame(&'a CSpriteFrame),
    Finish(&'a Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Playing,
    /// At the very start of a frame whose events have yet to fire.
    Entering,
    /// Moved to the end, which has yet to be reported.
    Ending,
    Finished,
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
    /// Until the frame ends, in `PARTS` of a nanosecond.
    remaining: u64,
    /// The id of the frame's look, kept here so that drawing follows no pointers. An id too large for it only misses
    /// the atlas's cache.
    look: u32,
    state: u32,
    index: u32,
    lap: u32,
    rate: u32,
    phase: Phase,
    /// Whether the frame has boxes, kept here for the same reason as `look`.
    has_boxes: bool,
    /// Whether game code has begun an animation or moved within one since the start of the world's step.
    has_jumped: bool,
    /// Whether a reload took its state away. `states` then holds the progress to return to.
    is_displaced: bool,
}

impl Playhead {
    /// At the start of an animation. Given a whole sheet, it starts on `idle`, or else on the first animation.
    pub fn new(sprite: impl Into<CSprite>) -> Self {
        let CSprite { states, state } = sprite.into();
        let mut playhead = Self {
            states,
            remaining: 0,
            look: 0,
            state,
            index: 0,
            lap: 0,
            rate: PARTS as u32,
            phase: Phase::Entering,
            has_boxes: false,
            has_jumped: false,
            is_displaced: false,
        };
        playhead.restart();
        playhead
    }

    /// Moves on by `time` times the rate, and says what was passed on the way.
    ///
    /// The first frame's events fire in the first step. Time left over from a finished state goes to its follow-on.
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
        if Arc::make_mut(&mut self.states).set(state.into(), &sprite.into()) == self.state {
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
        let (clip, time) = (self.clip(), time.as_nanos());
        if clip.last.is_some_and(|(lap, index)| time >= clip.end_of(lap, index)) {
            return self.finish();
        }
        let cycle = u128::from(clip.cycle_nanos());
        let (lap, within) = (u32::try_from(time / cycle).unwrap_or(u32::MAX), (time % cycle) as u64);
        let index = clip.ends.partition_point(|&end| end <= within);
        let remaining = (clip.ends[index] - within) * PARTS;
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
        self.rate = (f64::from(rate.clamp(0.0, MAX_RATE)) * PARTS as f64).round() as u32;
    }

    /// The rate; 1 is as drawn.
    pub fn rate(&self) -> f32 {
        (f64::from(self.rate) / PARTS as f64) as f32
    }

    /// The current state's name.
    pub fn state(&self) -> &str {
        &self.states[self.state].name
    }

    /// The names of all states.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.states.names()
    }

    /// Whether [`play`](Self::play) knows that state.
    pub fn has_state(&self, state: &str) -> bool {
        self.states.find(state).is_some()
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

    /// That frame's place in [`CSprite::frames`].
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// The time since the start of the current state, as [`seek`](Self::seek) takes it.
    pub fn elapsed(&self) -> Duration {
        from_nanos(self.clip().end_of(self.lap, self.index).saturating_sub(self.remaining.div_ceil(PARTS).into()))
    }

    /// Whether it has played to the end and rests on the last frame.
    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Ending | Phase::Finished)
    }

    /// Whether the events of the frame that shows, or the finish, have yet to be reported.
    pub(super) fn has_pending_cue(&self) -> bool {
        matches!(self.phase, Phase::Entering | Phase::Ending)
    }

    #[inline]
    pub(crate) fn look_id(&self) -> u64 {
        self.look.into()
    }

    #[inline]
    pub(crate) fn has_boxes(&self) -> bool {
        self.has_boxes
    }

    /// At its rate, until it finishes or a loop comes round; `u64::MAX` if it is held.
    pub(crate) fn nanos_left(&self) -> u64 {
        let clip = self.clip();
        let (lap, index) = self.last_frame();
        let later_frames = clip.end_of(lap, index).saturating_sub(clip.end_of(self.lap, self.index));
        match later_frames * u128::from(PARTS) + u128::from(self.remaining) {
            0 => 0,
            _ if self.rate == 0 => u64::MAX,
            left => u64::try_from(left.div_ceil(self.rate.into())).unwrap_or(u64::MAX),
        }
    }

    /// Makes the next that many nanoseconds count for nothing.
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
        self.is_displaced = false;
        Ok(())
    }

    /// A playhead whose only state is `sprite`, under that name.
    pub(crate) fn with_only(state: &str, sprite: &CSprite) -> Self {
        Self::new(CSprite { states: Arc::new(States::with_only(state.into(), sprite)), state: 0 })
    }

    /// The boxes on all frames of all states, with repeats.
    pub(crate) fn box_names(&self) -> impl Iterator<Item = &str> {
        self.states.box_names()
    }

    /// The same for points.
    pub(crate) fn point_names(&self) -> impl Iterator<Item = &str> {
        self.states.point_names()
    }

    /// The file of its first sheet.
    pub(crate) fn origin(&self) -> &std::path::Path {
        &self.states.origin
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
        let frame = &self.clip().cycle[index as usize];
        (self.remaining, self.look, self.has_boxes) =
            (frame.duration().as_nanos() as u64 * PARTS, frame.look.id as u32, !frame.boxes().is_empty());
        (self.lap, self.index) = (lap, index);
    }

    /// The step of one that is playing a frame with no boxes; `None` for any other. It gives true, and changes nothing,
    /// if that frame would end.
    #[inline]
    pub(crate) fn run_in_frame(&mut self, nanos: u32) -> Option<bool> {
        (self.phase == Phase::Playing && !self.has_boxes && !self.has_jumped).then(|| {
            let time = u64::from(nanos) * u64::from(self.rate);
            let has_ended = time >= self.remaining;
            self.remaining -= std::hint::select_unpredictable(has_ended, 0, time);
            has_ended
        })
    }

    /// For one whose frame ends in this step. Does the step, and gives true, if that only brings up a frame with no
    /// boxes and no events.
    #[inline]
    pub(crate) fn turn_blank_page(&mut self, nanos: u64) -> bool {
        let clip = self.clip();
        !clip.has_events
            && clip.box_names.is_empty()
            && self.turn_page(u128::from(nanos) * u128::from(self.rate)).is_some()
    }

    /// A world's step. An animation that was begun earlier in that step spends none of its time, so that the frame
    /// that it began on is drawn.
    #[inline]
    pub(crate) fn step(&mut self, nanos: u64, crossed: impl FnMut(Crossing<'_>)) {
        let nanos = if std::mem::take(&mut self.has_jumped) { 0 } else { nanos };
        self.run(nanos, crossed);
    }

    /// Spends time. Most steps end inside the frame that they began in.
    #[inline]
    pub(crate) fn run(&mut self, nanos: u64, mut crossed: impl FnMut(Crossing<'_>)) {
        let time = u128::from(nanos) * u128::from(self.rate);
        if self.phase == Phase::Playing {
            if time < self.remaining.into() {
                self.remaining -= time as u64;
                return;
            }
            if let Some(frame) = self.turn_page(time) {
                return crossed(Crossing::Frame(frame));
            }
        }
        if self.phase != Phase::Finished {
            self.cross(time, crossed);
        }
    }

    /// Most of the other steps end in the very next frame. Does nothing for those that do not.
    #[inline]
    fn turn_page(&mut self, time: u128) -> Option<&CSpriteFrame> {
        let clip = &*self.states[self.state].clip;
        let is_round = self.index as usize + 1 == clip.cycle.len();
        let index = if is_round { 0 } else { self.index + 1 };
        let (frame, spent) = (clip.cycle.get(index as usize)?, u64::try_from(time).ok()? - self.remaining);
        let remaining = (frame.duration().as_nanos() as u64 * PARTS).checked_sub(spent).filter(|&left| left > 0)?;
        if clip.last == Some((self.lap, self.index)) {
            return None;
        }
        (self.remaining, self.look, self.has_boxes) = (remaining, frame.look.id as u32, !frame.boxes().is_empty());
        (self.lap, self.index) = (self.lap.saturating_add(is_round.into()), index);
        Some(frame)
    }

    #[inline(never)]
    fn cross(&mut self, mut time: u128, mut crossed: impl FnMut(Crossing<'_>)) {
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
                    (self.phase, self.remaining) = (Phase::Finished, 0);
                    return;
                };
                (self.state, self.phase) = (next, Phase::Playing);
                self.enter(0, 0);
            } else if self.index as usize + 1 < clip.cycle.len() {
                self.enter(self.lap, self.index + 1);
            } else {
                let lap = self.lap.saturating_add(1);
                let skipped = skippable_laps(clip, lap, time);
                time -= skipped * u128::from(clip.cycle_nanos()) * u128::from(PARTS);
                self.enter(u32::try_from(u128::from(lap) + skipped).unwrap_or(u32::MAX), 0);
            }
            crossed(Crossing::Frame(self.frame()));
        }
    }
}

/// How many whole cycles from the start of `lap` need no visit. One always stays, so that each frame is crossed.
fn skippable_laps(clip: &Clip, lap: u32, time: u128) -> u128 {
    let cycle = u128::from(clip.cycle_nanos()) * u128::from(PARTS);
    if clip.has_events || time < 2 * cycle {
        return 0;
    }
    (time / cycle - 1).min(clip.last.map_or(u128::MAX, |(last, _)| (last - lap).into()))
}

impl fmt::Debug for Playhead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Playhead({:?}, frame {}, {:?}, {:?})", self.state(), self.index, self.elapsed(), self.phase)
    }
}
