//! Chooses the animation for what the controller is doing, from whatever the sheet has.

use super::StateNames;
use crate::{Diagnostic, GameObject2D, Move, Name, Playhead};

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

    /// The name that the settings give it.
    fn configured_name(self, configured: &StateNames) -> &str {
        match self {
            Self::Idle => &configured.idle,
            Self::Run => &configured.run,
            Self::Jump => &configured.jump,
            Self::Fall => &configured.fall,
            Self::Wall => &configured.wall,
            Self::Climb => &configured.climb,
            Self::Dash => &configured.dash,
        }
    }

    /// The move that it shows. That move's name is its key in the settings.
    fn as_move(self) -> Move {
        match self {
            Self::Idle => Move::Idle,
            Self::Run => Move::Run,
            Self::Jump => Move::Jump,
            Self::Fall => Move::Fall,
            Self::Wall => Move::Wall,
            Self::Climb => Move::Climb,
            Self::Dash => Move::Dash,
        }
    }

    /// The poses whose states can stand in for its own, best first.
    fn fallbacks(self) -> &'static [Self] {
        match self {
            Self::Idle => &[Self::Run],
            Self::Run => &[Self::Idle],
            Self::Jump => &[Self::Fall, Self::Run, Self::Idle],
            Self::Fall => &[Self::Jump, Self::Run, Self::Idle],
            Self::Wall => &[Self::Fall, Self::Jump, Self::Idle],
            Self::Climb => &[Self::Run, Self::Idle],
            Self::Dash => &[Self::Run, Self::Jump, Self::Idle],
        }
    }

    /// The state for this very pose: the one that the settings name, or else the one whose name fits best.
    fn own_state<'a>(self, playhead: &'a Playhead, configured: &StateNames) -> Option<&'a str> {
        let name = self.configured_name(configured);
        let named = playhead.states().find(|state| !name.is_empty() && state.eq_ignore_ascii_case(name));
        let row = || match self {
            Self::Idle => unnamed_rows(playhead)?.next(),
            Self::Run => unnamed_rows(playhead)?.nth(1),
            _ => None,
        };
        named.or_else(|| self.as_move().best_of(playhead.states())).or_else(row)
    }

    fn state<'a>(self, playhead: &'a Playhead, configured: &StateNames) -> Option<&'a str> {
        [self].iter().chain(self.fallbacks()).find_map(|pose| pose.own_state(playhead, configured))
    }
}

/// The states `row_0`, `row_1` and so on of an image with no descriptor, unless the sheet names its standing or its running.
fn unnamed_rows(playhead: &Playhead) -> Option<impl Iterator<Item = &str>> {
    let rows = || playhead.states().filter(|state| state.starts_with("row_"));
    let is_named = || [Move::Idle, Move::Run].iter().any(|it| it.best_of(playhead.states()).is_some());
    (rows().next().is_some() && !is_named()).then(rows)
}

/// A warning if the states for standing and running are rows that were only guessed to be those.
pub(super) fn guessed_rows(playhead: &Playhead, configured: &StateNames) -> Option<Diagnostic> {
    let mut rows = unnamed_rows(playhead).filter(|_| configured.idle.is_empty() || configured.run.is_empty())?;
    let [idle, run] = [Pose::Idle, Pose::Run].map(|pose| pose.state(playhead, configured));
    let first = rows.next()?;
    let message = format!(
        "the sheet's rows have no names, so by a guess it stands in `{}` and runs in `{}`",
        idle.unwrap_or(first),
        run.unwrap_or(first)
    );
    let help = r#"`kineo add` writes a descriptor in which to name them; or put "states": {"idle": "row_0", "run": "row_2"} in the controller's settings"#;
    Some(Diagnostic::warning(message).with_help(help))
}

/// Whether a state such as an attack has made its one pass, in art whose file says nothing of timing or of loops.
fn has_had_its_pass(playhead: &Playhead) -> bool {
    let is_over = || playhead.elapsed() >= playhead.sprite().duration();
    !playhead.frame().is_timed()
        && playhead.sprite().repeat().is_none()
        && is_over()
        && Move::of(playhead.state()).is_some_and(Move::happens_once)
}

/// An error for each name in the settings that the sheet does not have.
pub(super) fn unknown_states(playhead: &Playhead, configured: &StateNames) -> impl Iterator<Item = Diagnostic> {
    Pose::ALL.into_iter().filter_map(|pose| {
        let name = pose.configured_name(configured);
        if name.is_empty() || playhead.states().any(|state| state.eq_ignore_ascii_case(name)) {
            return None;
        }
        let key = pose.as_move().name();
        let error = playhead.clone().play(name).err()?;
        let help = error.diagnostics().iter().find_map(Diagnostic::help).unwrap_or_default();
        Some(Diagnostic::error(format!("`states.{key}` is `{name}`, which is no state of the sheet")).with_help(help))
    })
}

/// Plays the controller's states, and keeps out of the way of the game's own.
#[derive(Clone, Debug, Default)]
pub(super) struct Animator {
    pub pose: Pose,
    /// The state that it last played, and the pose that was for.
    shown: Option<(Name, Pose)>,
    /// The state that the object began in, which is played if no name in the sheet fits the pose.
    first: Option<Name>,
    /// The rate of the animation before it was held still on a ladder.
    rate_before_hold: Option<f32>,
    /// The names of the states that it has played, kept so that a change of state allocates nothing.
    names: Vec<Name>,
    /// The number and the total length of the sheet's names, to notice when a reload changes them.
    sheet_fingerprint: (usize, usize),
    /// Whether the state has to be chosen again, even if the pose is the same.
    is_stale: bool,
}

impl Animator {
    /// Whether the game is playing a state of its own, such as an attack, which has not finished.
    ///
    /// The game hands the animation back by playing the idle state, or the one that the controller would play now.
    pub fn is_overridden(&self, object: &GameObject2D, configured: &StateNames) -> bool {
        let (Some(playhead), Some((shown, _))) = (object.playhead(), &self.shown) else { return false };
        let is_handed_back = || {
            let poses = if self.is_stale { &Pose::ALL[..] } else { &[Pose::Idle, self.pose] };
            let state = |pose: &Pose| pose.state(playhead, configured).or(self.first.as_deref());
            let sides = [Some(playhead.state()), playhead.other_side(playhead.state())];
            !playhead.has_state(shown) || poses.iter().filter_map(state).any(|state| sides.contains(&Some(state)))
        };
        *shown != playhead.state() && !playhead.is_finished() && !has_had_its_pass(playhead) && !is_handed_back()
    }

    fn name_of(&mut self, state: &str) -> Name {
        self.names.iter().find(|name| *name == state).cloned().unwrap_or_else(|| {
            self.names.push(state.into());
            self.names[self.names.len() - 1].clone()
        })
    }

    /// Whether it has yet to play its first state.
    pub fn is_new(&self) -> bool {
        self.shown.is_none()
    }

    /// Looks at the sheet's names again in the next step.
    pub fn choose_again(&mut self) {
        self.is_stale = true;
    }

    /// Leaves the object's animation to the game, until the next call of [`show`](Self::show).
    pub fn let_go(&mut self, object: &mut GameObject2D) {
        if let (Some(rate), Some(playhead)) = (self.rate_before_hold.take(), object.playhead_mut()) {
            playhead.set_rate(rate);
        }
        self.choose_again();
    }

    /// Plays the state for its pose, unless the game is playing one of its own. `is_still` holds the current frame.
    pub fn show(&mut self, object: &mut GameObject2D, configured: &StateNames, is_still: bool) {
        let Some(playhead) = object.playhead() else { return };
        let sheet = playhead.states().fold((0, 0), |(count, length), state| (count + 1, length + state.len()));
        self.is_stale |= std::mem::replace(&mut self.sheet_fingerprint, sheet) != sheet;
        let is_overridden = self.is_overridden(object, configured);
        let must_change_side = object.flip_x && playhead.other_side(playhead.state()).is_some();
        let mut facing = object.facing();
        let Some(playhead) = object.playhead_mut() else { return };
        if is_still && !is_overridden {
            self.rate_before_hold.get_or_insert(playhead.rate());
            playhead.set_rate(0.0);
        } else if let Some(rate) = self.rate_before_hold.take() {
            playhead.set_rate(rate);
        }
        let is_stale = std::mem::take(&mut self.is_stale);
        if is_overridden {
            return;
        }
        if is_stale
            || must_change_side
            || !self.shown.as_ref().is_some_and(|(state, pose)| *state == playhead.state() && *pose == self.pose)
        {
            // A state that the game began with is a fallback only if the sheet has nothing better at all.
            let found = self.pose.state(playhead, configured).map(|state| self.name_of(state));
            let state = found.unwrap_or_else(|| self.first.get_or_insert_with(|| playhead.state().into()).clone());
            // The new state's art may look the other way. The first one decides which way the object starts.
            if self.shown.is_none() {
                object.play(&state);
                facing = object.facing();
            }
            object.play_facing(&state, facing);
            self.shown = Some((self.name_of(object.state()), self.pose));
        } else if playhead.is_finished() && matches!(self.pose, Pose::Idle | Pose::Run | Pose::Climb) {
            // These go on for as long as they are needed, whatever the sheet's repeat count.
            playhead.restart();
        }
    }

    /// Starts the pose's state again, as for a second jump in the air.
    pub fn restart(&self, object: &mut GameObject2D) {
        let is_jumping =
            self.shown.as_ref().is_some_and(|(state, pose)| *state == object.state() && *pose == Pose::Jump);
        if let Some(playhead) = object.playhead_mut().filter(|_| is_jumping) {
            playhead.restart();
        }
    }
}
