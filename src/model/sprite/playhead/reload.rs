//! Carrying a playhead over to a new version of its sheet, with no state lost and no event repeated.

use std::sync::Arc;

use super::{Playhead, RATE_SCALE};
use crate::model::sprite::SpriteSheet;
use crate::model::sprite::progress::{Phase, Progress};

impl Playhead {
    /// Switches to a newer version of a sheet, keeping the state by its name and the time within it.
    ///
    /// If the sheet no longer has that state, the initial one plays until it is back or the game plays another.
    pub(crate) fn reload(&mut self, sheet: &SpriteSheet) {
        let Some(states) = sheet.refresh(&self.states) else { return };
        let has_jumped = self.has_jumped;
        let shown = self.progress();
        let wanted = self.states.lost_progress.clone().filter(|_| self.has_lost_state).unwrap_or_else(|| shown.clone());
        self.states = states;
        self.has_lost_state = !self.resume(&wanted);
        if self.has_lost_state {
            if !self.resume(&shown) {
                self.state = self.states.initial();
                self.restart();
            }
            Arc::make_mut(&mut self.states).lost_progress = Some(wanted);
        }
        self.has_jumped = has_jumped;
    }

    fn progress(&self) -> Progress {
        let event_frames = self.event_frames();
        let entered = self.index + u32::from(self.phase != Phase::Entering);
        let fired_in_lap = event_frames.partition_point(|&index| index < entered);
        Progress {
            state: self.states[self.state].name.clone(),
            elapsed: self.elapsed(),
            fraction: (RATE_SCALE - self.remaining % RATE_SCALE) % RATE_SCALE,
            phase: self.phase,
            had_end: self.clip().last.is_some(),
            had_next: self.states.after(self.state).is_some(),
            event_frames: event_frames.len(),
            fired_frames: u64::from(self.lap) * event_frames.len() as u64 + fired_in_lap as u64,
        }
    }

    /// The indexes of the frames that have events.
    fn event_frames(&self) -> Vec<u32> {
        (0..).zip(&*self.clip().cycle).filter(|(_, frame)| !frame.events().is_empty()).map(|(index, _)| index).collect()
    }

    /// New durations may put the old time on the other side of an event. An animation that ends then goes to the frame
    /// of that event, so that a sword is swung neither twice nor never.
    fn keep_events_once(&mut self, progress: &Progress) {
        let (frames, Some(last)) = (self.event_frames(), self.clip().last) else { return };
        if frames.is_empty() || frames.len() != progress.event_frames || !progress.had_end {
            return;
        }
        let count = frames.len() as u64;
        let place_of = |number: u64| ((number / count) as u32, frames[(number % count) as usize]);
        let here = (self.lap, self.index);
        let next = place_of(progress.fired_frames);
        let fired = progress.fired_frames.checked_sub(1).map(place_of).filter(|&fired| fired <= last);
        if let Some((lap, index)) = fired.filter(|&fired| here < fired) {
            self.enter(lap, index);
            self.phase = Phase::Playing;
        } else if next <= here {
            self.enter(next.0, next.1);
            self.phase = Phase::Entering;
        }
    }

    /// Goes on from that position, with no event or finish reported twice. Returns false if the state is gone.
    fn resume(&mut self, progress: &Progress) -> bool {
        let Some(state) = self.states.find(&progress.state) else { return false };
        self.state = state;
        self.lap = 0;
        self.phase = progress.phase;
        let has_begun_to_loop = progress.had_end && self.clip().last.is_none();
        let new_next = self.states.after(state).filter(|_| !progress.had_next);
        match (progress.phase, new_next) {
            (Phase::Finished, Some(next)) if !has_begun_to_loop => {
                self.state = next;
                self.restart();
            }
            (Phase::Finished | Phase::Ending, _) if !has_begun_to_loop => self.finish(),
            _ => {
                self.phase = Phase::Playing;
                self.seek(progress.elapsed);
                self.remaining = self.remaining.saturating_sub(progress.fraction);
                if self.phase == Phase::Entering && progress.phase != Phase::Entering {
                    self.phase = Phase::Playing;
                }
                self.keep_events_once(progress);
            }
        }
        true
    }
}
