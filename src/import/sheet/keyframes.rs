//! Makes animations from timelines, on which Godot, GameMaker and Unity say when each frame appears.

use std::num::NonZeroU32;

use super::draft::{AnimationDraft, Details, Draft, Step};
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::base::sorting;
use crate::import::document::Place;
use crate::import::{Outcome, limits};
use crate::model::sprite::{CSpriteFrame, Direction};

/// Times this close, in seconds, are the same moment. Editors save them with as few as six digits.
pub(super) const SAME_MOMENT: f64 = 0.0002;

/// What an animation does at its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Looping {
    Once,
    Loop,
    PingPong,
}

impl Looping {
    /// Godot and GameMaker number these alike.
    pub fn from_code(code: u32) -> Self {
        match code {
            0 => Self::Once,
            2 => Self::PingPong,
            _ => Self::Loop,
        }
    }
}

/// One animation. Its times are in units of its own, such as seconds or frames.
pub(super) struct Timeline {
    pub name: Name,
    /// When each frame appears, with its index in the draft.
    pub keys: Vec<(f64, usize)>,
    pub events: Vec<(f64, Name)>,
    pub length: f64,
    /// How many units pass in a second. Below zero it plays backward, and at zero it stands still.
    pub speed: f64,
    pub looping: Looping,
    pub place: Place,
}

impl Timeline {
    /// Adds its animation, unless it has no keys.
    pub fn add_to(mut self, draft: &mut Draft) -> Outcome<()> {
        sorting::sort_by(&mut self.keys, |a, b| a.0.total_cmp(&b.0));
        if self.keys.is_empty() {
            return Ok(());
        } else if self.speed == 0.0 {
            return self.add_stills(draft);
        }
        let about = |error: Diagnostic| self.place.mark(error.about(format!("animation `{}`", self.name)));
        let steps = self.steps().map_err(about)?;
        for step in &steps {
            let frame = &mut draft.frames[step.frame].details;
            frame.duration = frame.duration.or(step.details.as_ref().and_then(|details| details.duration));
        }
        let direction = match (self.looping == Looping::PingPong, self.speed < 0.0) {
            (false, false) => Direction::Forward,
            (false, true) => Direction::Reverse,
            (true, false) => Direction::PingPong,
            (true, true) => Direction::PingPongReverse,
        };
        let repeat = (self.looping == Looping::Once).then_some(NonZeroU32::MIN);
        draft.add_animation(AnimationDraft {
            steps,
            direction,
            repeat,
            ..AnimationDraft::new(self.name, [], self.place)
        })
    }

    /// A game picks the frames of such a timeline itself. It shows its first, and each of several is also
    /// `name/0`, `name/1` and so on.
    fn add_stills(self, draft: &mut Draft) -> Outcome<()> {
        draft.add_animation(AnimationDraft::new(self.name.clone(), [self.keys[0].1], self.place.clone()))?;
        for (number, &(_, frame)) in self.keys.iter().enumerate().filter(|_| self.keys.len() > 1) {
            draft.add_animation(AnimationDraft::new(format!("{}/{number}", self.name), [frame], self.place.clone()))?;
        }
        Ok(())
    }

    fn steps(&self) -> Outcome<Vec<Step>> {
        let seconds = |time: f64| time.max(0.0) / self.speed.abs();
        let length = seconds(self.length);
        let mut starts = Vec::new();
        let mut steps = Vec::new();
        let mut duration = CSpriteFrame::DEFAULT_DURATION;
        for (index, &(time, frame)) in self.keys.iter().enumerate() {
            let start = if steps.is_empty() { 0.0 } else { seconds(time) };
            let next = self.keys.get(index + 1).map_or(f64::INFINITY, |&(time, _)| seconds(time));
            let is_last_shown = next > length + SAME_MOMENT;
            let shown_for = next.min(length) - start;
            if shown_for >= SAME_MOMENT {
                // Whole microseconds, rounded down so that a frame ends on time, but not for a float's last digit.
                duration = limits::frame_duration((shown_for * 1e6 + 0.3).floor() / 1000.0)?;
            } else {
                // An animation that stops comes to rest on a key at its very end. That lasts as long as the one before.
                let is_new_pose =
                    steps.last().is_none_or(|last: &Step| self.looping != Looping::Loop && last.frame != frame);
                if !is_last_shown {
                    continue;
                } else if !is_new_pose {
                    break;
                }
            }
            let details = Details { duration: Some(duration), ..Details::default() };
            starts.push(start);
            steps.push(Step { details: Some(Box::new(details)), ..Step::plain(frame) });
            if is_last_shown {
                break;
            }
        }
        for (time, event) in self.events.iter().filter(|(time, _)| seconds(*time) <= length + SAME_MOMENT) {
            let showing = starts.partition_point(|&start| start <= seconds(*time) + SAME_MOMENT).saturating_sub(1);
            if let Some(details) = steps.get_mut(showing).and_then(|step| step.details.as_mut()) {
                details.events.push(event.clone());
            }
        }
        Ok(steps)
    }
}
