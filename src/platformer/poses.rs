//! Chooses the animation for what the controller is doing, from whatever the sheet has.

use super::StateNames;
use crate::{Diagnostic, GameObject2D, Name, Playhead};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Pose {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    Wall,
    Climb,
    Dash,
}

impl Pose {
    const ALL: [Self; 7] = [Self::Idle, Self::Run, Self::Jump, Self::Fall, Self::Wall, Self::Climb, Self::Dash];

    /// The name that the settings give it, the words that sheets use for it (its key first), and the poses that can stand in.
    fn names(self, stated: &StateNames) -> (&str, &'static [&'static str], &'static [Self]) {
        match self {
            Self::Idle => (&stated.idle, &["idle", "stand", "rest", "wait"], &[Self::Run]),
            Self::Run => (&stated.run, &["run", "walk", "move", "fly"], &[Self::Idle]),
            Self::Jump => (&stated.jump, &["jump", "rise", "air"], &[Self::Fall, Self::Run, Self::Idle]),
            Self::Fall => (&stated.fall, &["fall", "drop"], &[Self::Jump, Self::Run, Self::Idle]),
            Self::Wall => (&stated.wall, &["wall", "cling", "hang"], &[Self::Fall, Self::Jump, Self::Idle]),
            Self::Climb => (&stated.climb, &["climb", "ladder"], &[Self::Run, Self::Idle]),
            Self::Dash => (&stated.dash, &["dash", "roll"], &[Self::Run, Self::Jump, Self::Idle]),
        }
    }

    /// Its own state: the stated one, or else the shortest name with one of its words in it, such as `Hero_Walking`.
    fn own_state<'a>(self, playhead: &'a Playhead, stated: &'a StateNames) -> Option<&'a str> {
        let (name, words, _) = self.names(stated);
        if let Some(state) = playhead.states().find(|state| !name.is_empty() && state.eq_ignore_ascii_case(name)) {
            return Some(state);
        }
        words
            .iter()
            .find_map(|word| playhead.states().filter(|state| has_word(state, word)).min_by_key(|state| state.len()))
    }

    fn state<'a>(self, playhead: &'a Playhead, stated: &'a StateNames) -> Option<&'a str> {
        [self].iter().chain(self.names(stated).2).find_map(|pose| pose.own_state(playhead, stated))
    }
}

/// A problem for each stated name that the sheet lacks.
pub(super) fn unknown_states(playhead: &Playhead, stated: &StateNames) -> impl Iterator<Item = Diagnostic> {
    Pose::ALL.into_iter().filter_map(|pose| {
        let (name, words, _) = pose.names(stated);
        if name.is_empty() || playhead.states().any(|state| state.eq_ignore_ascii_case(name)) {
            return None;
        }
        let refusal = playhead.clone().play(name).err()?;
        let help = refusal.diagnostics().iter().find_map(Diagnostic::help).unwrap_or_default();
        Some(
            Diagnostic::error(format!("`states.{}` is `{name}`, which is no state of the sheet", words[0]))
                .with_help(help),
        )
    })
}

/// Whether a word of `name` starts with `word`, so that `stairs` and `STAIRS` are not `air`.
fn has_word(name: &str, word: &str) -> bool {
    let bytes = name.as_bytes();
    bytes.windows(word.len()).enumerate().any(|(at, window)| {
        let is_hump =
            || window[0].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || window[1].is_ascii_lowercase());
        let starts_word = at == 0 || !bytes[at - 1].is_ascii_alphabetic() || is_hump();
        starts_word && window.eq_ignore_ascii_case(word.as_bytes())
    })
}

/// Plays the controller's states, and keeps out of the way of the game's own.
#[derive(Clone, Debug, Default)]
pub(super) struct Animator {
    pub pose: Pose,
    /// The state that it last played, and the pose that was for.
    shown: Option<(Name, Pose)>,
    /// What the object began in, for a sheet whose names say nothing.
    first: Option<Name>,
    /// The speed of the animation before it was held still on a ladder.
    held_speed: Option<f32>,
    /// Of the states that it has played, so that a change of state allocates nothing.
    names: Vec<Name>,
}

impl Animator {
    /// Whether the game is playing a state of its own, such as an attack, which has not finished.
    pub fn is_overridden(&self, object: &GameObject2D, stated: &StateNames) -> bool {
        let (Some(playhead), Some((shown, _))) = (object.playhead(), &self.shown) else { return false };
        let is_ours = || {
            self.first.as_deref() == Some(playhead.state())
                || Pose::ALL.iter().any(|pose| pose.own_state(playhead, stated) == Some(playhead.state()))
        };
        *shown != playhead.state() && !playhead.is_finished() && !is_ours()
    }

    fn name_of(&mut self, state: &str) -> Name {
        self.names.iter().find(|name| *name == state).cloned().unwrap_or_else(|| {
            self.names.push(state.into());
            self.names[self.names.len() - 1].clone()
        })
    }

    /// Looks at the sheet's names again in the next step.
    pub fn forget(&mut self) {
        if let Some((state, _)) = &mut self.shown {
            *state = Name::default();
        }
    }

    pub fn show(&mut self, object: &mut GameObject2D, stated: &StateNames, is_still: bool) {
        let is_overridden = self.is_overridden(object, stated);
        let Some(playhead) = object.playhead_mut() else { return };
        if is_still && !is_overridden {
            self.held_speed.get_or_insert(playhead.speed());
            playhead.set_speed(0.0);
        } else if let Some(speed) = self.held_speed.take() {
            playhead.set_speed(speed);
        }
        if is_overridden {
            return;
        }
        if !self.shown.as_ref().is_some_and(|(state, pose)| *state == playhead.state() && *pose == self.pose) {
            // A state that the game began with is a fallback only if the sheet has nothing better at all.
            let found = self.pose.state(playhead, stated).map(|state| self.name_of(state));
            let state = found.unwrap_or_else(|| self.first.get_or_insert_with(|| playhead.state().into()).clone());
            object.play(&state);
            self.shown = Some((self.name_of(object.state()), self.pose));
        } else if playhead.is_finished() && matches!(self.pose, Pose::Idle | Pose::Run | Pose::Climb) {
            // These go on for as long as they are needed, whatever the sheet's repeat count.
            playhead.restart();
        }
    }

    /// Starts the pose's state again, as for a second jump in the air.
    pub fn restart(&self, object: &mut GameObject2D) {
        if self.shown.as_ref().is_some_and(|(state, pose)| *state == object.state() && *pose == Pose::Jump) {
            object.playhead_mut().into_iter().for_each(Playhead::restart);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::has_word;

    #[test]
    fn a_word_starts_after_a_separator_or_at_a_hump_but_not_among_capitals() {
        for name in ["air", "AIRBORNE", "HERO_AIR", "heroAir", "heroAIR", "NPCAir"] {
            assert!(has_word(name, "air"), "{name}");
        }
        for name in ["stairs", "Stairs", "STAIRS"] {
            assert!(!has_word(name, "air"), "{name}");
        }
    }
}
