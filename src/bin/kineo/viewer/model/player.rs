//! The viewer's playback position. Unlike a game's playhead, it can loop any animation, and never moves on to the next.

use std::time::Duration;

use kineo::{CSprite, CSpriteFrame, SpriteSheet};

use super::listing::{FramePosition, listed_count, listed_index};

#[derive(Default)]
pub struct Player {
    pub is_playing: bool,
    pub is_looping: bool,
    /// Above 0.
    pub speed: f32,
    animation: usize,
    /// The animation's name, by which it is found again after a reload.
    name: String,
    /// The frame's index in the cycle, which is in playing order.
    index: usize,
    /// How long that frame has been shown.
    spent: Duration,
}

impl Player {
    pub fn new() -> Self {
        Self { is_playing: true, is_looping: true, speed: 1.0, ..Self::default() }
    }

    /// Starts on the animation that a game would.
    pub fn start(&mut self, sheet: &SpriteSheet) {
        let first = CSprite::from(sheet);
        self.choose(sheet, sheet.animations().iter().position(|it| it.name() == first.name()).unwrap_or(0));
    }

    /// Keeps its place as far as a new version of the sheet allows. Call it before any other method gets that sheet.
    pub fn after_reload(&mut self, sheet: &SpriteSheet) {
        let all = sheet.animations();
        if all.get(self.animation).is_none_or(|it| it.name() != self.name) {
            let moved = all.iter().position(|it| it.name() == self.name);
            self.animation = moved.unwrap_or(self.animation.min(all.len() - 1));
            self.name = all[self.animation].name().into();
        }
        self.index = self.index.min(self.cycle(sheet).len() - 1);
    }

    pub fn choose(&mut self, sheet: &SpriteSheet, animation: usize) {
        self.animation = animation.min(sheet.animations().len() - 1);
        self.name = sheet.animations()[self.animation].name().into();
        self.rewind();
    }

    fn rewind(&mut self) {
        self.index = 0;
        self.spent = Duration::ZERO;
    }

    /// Pauses on a frame.
    pub fn go_to(&mut self, sheet: &SpriteSheet, position: FramePosition) {
        self.choose(sheet, position.animation);
        let sprite = &sheet.animations()[self.animation];
        let at = position.at.min(listed_count(sprite) - 1);
        self.index = (0..sprite.frames().len()).position(|index| listed_index(sprite, index) == at).unwrap_or(0);
        self.is_playing = false;
    }

    /// Pauses on the next or the previous frame of the list, wrapping round at its ends.
    pub fn step(&mut self, sheet: &SpriteSheet, by: isize) {
        let position = self.position(sheet);
        let count = listed_count(&sheet.animations()[self.animation]);
        self.go_to(
            sheet,
            FramePosition { at: (position.at as isize + by).rem_euclid(count as isize) as usize, ..position },
        );
    }

    pub fn toggle(&mut self, sheet: &SpriteSheet) {
        self.is_playing = !self.is_playing;
        if self.is_playing && !self.is_looping && self.index + 1 == self.cycle(sheet).len() {
            self.rewind();
        }
    }

    pub fn position(&self, sheet: &SpriteSheet) -> FramePosition {
        FramePosition { animation: self.animation, at: listed_index(&sheet.animations()[self.animation], self.index) }
    }

    /// The time from the start of the cycle to the start of the current frame.
    pub fn time(&self, sheet: &SpriteSheet) -> Duration {
        self.cycle(sheet)[..self.index].iter().map(CSpriteFrame::duration).sum()
    }

    /// Advances by some real time. Returns the real time until the picture next changes, if it will.
    pub fn advance(&mut self, sheet: &SpriteSheet, elapsed: Duration) -> Option<Duration> {
        let cycle = self.cycle(sheet);
        if !self.is_playing || cycle.len() == 1 {
            return None;
        }
        self.spent += elapsed.mul_f64(self.speed.into());
        while let Some(rest) = self.spent.checked_sub(cycle[self.index].duration()) {
            if self.index + 1 == cycle.len() && !self.is_looping {
                self.is_playing = false;
                return None;
            }
            self.index = (self.index + 1) % cycle.len();
            self.spent = rest;
        }
        Some((cycle[self.index].duration() - self.spent).div_f64(self.speed.into()))
    }

    fn cycle<'a>(&self, sheet: &'a SpriteSheet) -> &'a [CSpriteFrame] {
        sheet.animations()[self.animation].frames()
    }
}
