//! Adds up the sounds that are playing. The game gives orders at a [`Desk`], and the device's thread has the [`Mixer`].

mod limiter;
mod ramp;
#[cfg(test)]
mod tests;
mod voice;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;

use crate::model::sound::Clip;
use limiter::Limiter;
use ramp::Ramp;
use voice::Voice;

/// Effects at once. One more takes the place of the oldest.
const MOST_EFFECTS: usize = 32;
/// For a change of volume by 1: too short to hear as a fade, and too long to hear as a click.
const DECLICK_SECONDS: f32 = 0.01;
const CROSS_FADE_SECONDS: f32 = 0.5;

/// A clip, and how to play it.
#[derive(Clone, Debug)]
pub(crate) struct Playing {
    pub clip: Arc<Clip>,
    pub volume: f32,
    pub pitch: f32,
}

/// What multiplies each kind of sound.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Levels {
    pub effects: f32,
    pub music: f32,
}

#[derive(Debug, Default)]
struct Orders {
    /// Yet to begin.
    effects: Vec<Playing>,
    music: Option<Playing>,
    levels: Levels,
}

/// Where the game leaves its orders. They take a bounded space, whether or not any mixer takes them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Desk(Arc<Mutex<Orders>>);

impl Desk {
    /// Begins those effects, all on the same sample, and says what the music and the levels now are.
    pub fn order(&self, effects: Vec<Playing>, music: Option<Playing>, levels: Levels) {
        let mut orders = self.orders();
        let room = MOST_EFFECTS - orders.effects.len();
        orders.effects.extend(effects.into_iter().take(room));
        (orders.music, orders.levels) = (music, levels);
    }

    /// Turns everything down, until the next order.
    pub fn hush(&self) {
        self.orders().levels = Levels::default();
    }

    /// Forgets the effects that have not begun.
    pub fn cancel_effects(&self) {
        self.orders().effects.clear();
    }

    fn orders(&self) -> MutexGuard<'_, Orders> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Mixer {
    desk: Desk,
    /// Of one frame of output.
    seconds: f32,
    /// Oldest first, with those that are fading out.
    effects: Vec<Voice>,
    /// The current piece, if any, is the last.
    music: Vec<Voice>,
    effects_level: Ramp,
    music_level: Ramp,
    limiter: Limiter,
}

impl Mixer {
    /// For a device that takes `rate` frames a second.
    pub fn new(desk: &Desk, rate: u32) -> Self {
        let orders = desk.orders();
        let seconds = 1.0 / rate.max(1) as f32;
        Self {
            desk: desk.clone(),
            seconds,
            effects: Vec::with_capacity(2 * MOST_EFFECTS),
            music: Vec::with_capacity(4),
            effects_level: Ramp::at(orders.levels.effects, DECLICK_SECONDS),
            music_level: Ramp::at(orders.levels.music, DECLICK_SECONDS),
            limiter: Limiter::new(seconds),
        }
    }

    /// Takes up the latest orders, and gives the next `count` frames: left and right, from −1 to 1.
    pub fn mix(&mut self, count: usize) -> impl Iterator<Item = [f32; 2]> {
        self.effects.retain(|voice| !voice.is_over());
        self.music.retain(|voice| !voice.is_over());
        self.take_orders();
        (0..count).map(|_| {
            let sum = |voices: &mut [Voice]| voices.iter_mut().map(|voice| voice.next(self.seconds)).sum::<Vec2>();
            let effects = sum(&mut self.effects) * self.effects_level.next(self.seconds);
            let music = sum(&mut self.music) * self.music_level.next(self.seconds);
            self.limiter.limit(effects + music).into()
        })
    }

    fn take_orders(&mut self) {
        // The device cannot wait for the game's thread. The orders will be there next time.
        let Ok(mut orders) = self.desk.0.try_lock() else { return };
        self.effects_level.target = orders.levels.effects;
        self.music_level.target = orders.levels.music;

        self.effects.extend(orders.effects.drain(..).map(Voice::once));
        let oldest = self.effects.iter_mut().rev().filter(|voice| !voice.is_fading_out()).skip(MOST_EFFECTS);
        oldest.for_each(|voice| voice.fade_out(DECLICK_SECONDS));

        match (self.music.last_mut().filter(|voice| !voice.is_fading_out()), &orders.music) {
            (Some(current), Some(wanted)) if current.plays(&wanted.clip) => current.adjust(wanted),
            (current, wanted) => {
                current.into_iter().for_each(|voice| voice.fade_out(CROSS_FADE_SECONDS));
                // Out of silence, a piece keeps its first beat.
                let fade = if self.music.is_empty() { DECLICK_SECONDS } else { CROSS_FADE_SECONDS };
                self.music.extend(wanted.clone().map(|music| Voice::looping(music, fade)));
            }
        }
    }
}
