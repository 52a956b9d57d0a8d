//! An object's animations, which it keeps by the names of their states.

use super::GameObject2D;
use crate::base::error::Diagnostic;
use crate::model::sprite::{CSprite, CSpriteFrame, Playhead};

impl GameObject2D {
    /// Starts in that state; see [`play`](Self::play).
    #[must_use]
    #[track_caller]
    pub fn playing(mut self, state: &str) -> Self {
        self.play(state);
        self
    }

    /// Adds a state, from its own sheet or any other, or replaces the one of that name.
    ///
    /// If the animation names a `next` state that this object lacks, it rests on its last frame instead.
    #[must_use]
    pub fn with_state(mut self, state: &str, sprite: impl Into<CSprite>) -> Self {
        match &mut self.playhead {
            Some(playhead) => playhead.add_state(state, sprite),
            None => self.playhead = Some(Playhead::with_only(state, &sprite.into())),
        }
        self
    }

    /// Starts a state from its beginning, unless it is the current one, so it is safe to call in every step.
    ///
    /// An unknown state changes nothing, and gives a [diagnostic](crate::World::diagnostics) with the nearest name.
    #[track_caller]
    pub fn play(&mut self, state: &str) {
        let outcome = match &mut self.playhead {
            Some(playhead) => playhead.switch(state),
            None => Err(Self::no_animations(state)),
        };
        if let Err(problem) = outcome {
            self.report(problem);
        }
    }

    pub(crate) fn no_animations(state: &str) -> Diagnostic {
        Diagnostic::error(format!("`{state}` cannot play on an object that has no animations"))
    }

    /// The current state; empty if it has no animations.
    pub fn state(&self) -> &str {
        self.playhead.as_ref().map_or("", Playhead::state)
    }

    /// Whether [`play`](Self::play) knows that state.
    pub fn has_state(&self, state: &str) -> bool {
        self.playhead.as_ref().is_some_and(|playhead| playhead.has_state(state))
    }

    /// Whether the current state has played to its end and rests on its last frame.
    pub fn is_finished(&self) -> bool {
        self.playhead.as_ref().is_some_and(Playhead::is_finished)
    }

    /// The way that it looks: 1 for right and −1 for left. That is what `flip_x` gives, unless its art faces left.
    pub fn facing(&self) -> f32 {
        if self.flip_x == self.has_art_facing_left() { 1.0 } else { -1.0 }
    }

    /// Turns it toward the sign of `direction`, by setting `flip_x` as its art needs. With 0 it stays as it is.
    pub fn face(&mut self, direction: f32) {
        if direction != 0.0 {
            self.flip_x = (direction < 0.0) != self.has_art_facing_left();
        }
    }

    fn has_art_facing_left(&self) -> bool {
        self.playhead.as_ref().is_some_and(Playhead::faces_left)
    }

    /// The frame that shows.
    pub fn frame(&self) -> Option<&CSpriteFrame> {
        self.playhead.as_ref().map(Playhead::frame)
    }

    /// Its playhead, if it has animations.
    pub fn playhead(&self) -> Option<&Playhead> {
        self.playhead.as_ref()
    }

    /// Its playhead, to restart, seek, change the speed or add states.
    pub fn playhead_mut(&mut self) -> Option<&mut Playhead> {
        self.playhead.as_mut()
    }
}
