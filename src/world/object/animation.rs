//! An object's animations, which it keeps by the names of their states.

use super::GameObject2D;
use crate::base::error::Diagnostic;
use crate::model::sprite::{CSprite, CSpriteFrame, Playhead, SpriteSheet};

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
        self.follow_playhead();
        self
    }

    /// Starts a state from its beginning, unless it is the current one, so it is safe to call in every step.
    ///
    /// An unknown state changes nothing, and gives a [diagnostic](crate::World::diagnostics) with the nearest name.
    #[track_caller]
    pub fn play(&mut self, state: &str) {
        if let Err(problem) = self.switch_state(state) {
            self.report(problem);
        }
    }

    /// [Plays](Self::play) a state and [turns](Self::face) toward the sign of `direction`. With 0 it looks the way it did.
    ///
    /// If the move is drawn for both sides, as `run_left` and `run_right`, it plays that side's state unmirrored, and a
    /// turn goes on from the same time in the animation. From then on, `play` keeps the way that the object looks.
    #[track_caller]
    pub fn play_facing(&mut self, state: &str, direction: f32) {
        let direction = if direction == 0.0 { self.facing() } else { direction };
        if self.playhead.as_mut().is_some_and(|playhead| playhead.switch_to_side(state, direction < 0.0)) {
            self.extras().keeps_facing = true;
            self.follow_playhead();
        } else {
            self.play(state);
        }
        self.face(direction);
    }

    pub(crate) fn switch_state(&mut self, state: &str) -> Result<(), Diagnostic> {
        let Some(playhead) = &mut self.playhead else { return Err(Self::no_animations(state)) };
        let keeps_facing = self.extras.as_ref().is_some_and(|extras| extras.keeps_facing);
        let faced_left = keeps_facing.then(|| playhead.faces_left());
        let showed_skeleton = playhead.shows_skeleton();
        playhead.switch(state)?;
        self.flip_x ^= faced_left.is_some_and(|faced_left| faced_left != playhead.faces_left());
        if showed_skeleton || playhead.shows_skeleton() {
            self.follow_playhead();
        }
        Ok(())
    }

    /// Switches to a newer version of a sheet.
    pub(crate) fn reload_animations(&mut self, sheet: &SpriteSheet) {
        if let Some(playhead) = &mut self.playhead {
            playhead.reload(sheet);
        }
        if let Some(rig) = self.existing_rig() {
            rig.reload(sheet);
        }
        self.follow_playhead();
    }

    fn no_animations(state: &str) -> Diagnostic {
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

    /// The frame that shows. That of a skeleton has the object's own pose, with its fades, its layers and its skin.
    #[inline]
    pub fn frame(&self) -> Option<&CSpriteFrame> {
        let playhead = self.playhead.as_ref()?;
        let rig = playhead.shows_skeleton().then(|| self.extras.as_ref()?.rig.as_ref()).flatten();
        Some(rig.map_or_else(|| playhead.frame(), |rig| rig.frame(playhead)))
    }

    /// Its playhead, if it has animations.
    pub fn playhead(&self) -> Option<&Playhead> {
        self.playhead.as_ref()
    }

    /// Its playhead, to restart, seek, change the speed or add states.
    pub fn playhead_mut(&mut self) -> Option<&mut Playhead> {
        if self.playhead.as_ref()?.shows_skeleton() {
            // Borrowing the rig makes it forget the pose.
            self.existing_rig();
        }
        self.playhead.as_mut()
    }
}
