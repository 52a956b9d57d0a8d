//! Mixes the sounds that are playing. The game's thread writes to a [`CommandQueue`], and the [`Mixer`] reads it on the
//! audio thread.

mod commands;
mod feed;
mod limiter;
mod ramp;
#[cfg(test)]
mod tests;
mod voice;

use glam::Vec2;

pub(crate) use commands::{CommandQueue, MAX_EFFECTS, PlayCommand, Volumes};
use limiter::Limiter;
use ramp::{DECLICK_SECONDS, Ramp};
use voice::Voice;

pub(crate) struct Mixer {
    queue: CommandQueue,
    /// The length of one frame of output.
    frame_seconds: f32,
    /// Oldest first, including those that are fading out.
    effects: Vec<Voice>,
    /// The current piece, if any, is the last.
    music: Vec<Voice>,
    effects_volume: Ramp,
    music_volume: Ramp,
    limiter: Limiter,
}

impl Mixer {
    /// For a device that takes `rate` frames a second.
    pub fn new(queue: &CommandQueue, rate: u32) -> Self {
        let commands = queue.lock();
        let frame_seconds = 1.0 / rate.max(1) as f32;
        Self {
            queue: queue.clone(),
            frame_seconds,
            effects: Vec::with_capacity(2 * MAX_EFFECTS),
            music: Vec::with_capacity(4),
            effects_volume: Ramp::at(commands.volumes.effects, DECLICK_SECONDS),
            music_volume: Ramp::at(commands.volumes.music, DECLICK_SECONDS),
            limiter: Limiter::new(frame_seconds),
        }
    }

    /// Applies the latest commands, and returns the next `count` frames: left and right, from −1 to 1.
    pub fn mix(&mut self, count: usize) -> impl Iterator<Item = [f32; 2]> {
        self.effects.retain(|voice| !voice.is_over());
        self.music.retain(|voice| !voice.is_over());
        self.take_commands();
        (0..count).map(|_| {
            let sum =
                |voices: &mut [Voice]| voices.iter_mut().map(|voice| voice.next(self.frame_seconds)).sum::<Vec2>();
            let effects = sum(&mut self.effects) * self.effects_volume.next(self.frame_seconds);
            let music = sum(&mut self.music) * self.music_volume.next(self.frame_seconds);
            self.limiter.limit(effects + music).into()
        })
    }

    fn take_commands(&mut self) {
        // The audio thread must never block on the game's. The commands will still be there next time.
        let Some(mut commands) = self.queue.try_lock() else { return };
        self.effects_volume.target = commands.volumes.effects;
        self.music_volume.target = commands.volumes.music;

        self.effects.extend(commands.effects.drain(..).map(Voice::once));
        let oldest = self.effects.iter_mut().rev().filter(|voice| !voice.is_fading_out()).skip(MAX_EFFECTS);
        for voice in oldest {
            voice.fade_out(DECLICK_SECONDS);
        }

        match (self.music.last_mut().filter(|voice| !voice.is_fading_out()), &commands.music) {
            (Some(current), Some(wanted)) if current.plays(&wanted.clip) => current.adjust(wanted),
            (current, wanted) => {
                let cross_fade = wanted.as_ref().map(|music| music.fade_seconds.max(DECLICK_SECONDS));
                if let Some(current) = current {
                    current.fade_out(cross_fade.unwrap_or(current.stop_seconds));
                }
                // With no music to cross-fade from, start at once so that the first beat is heard.
                let fade = cross_fade.filter(|_| !self.music.is_empty()).unwrap_or(DECLICK_SECONDS);
                self.music.extend(wanted.clone().map(|music| Voice::looping(music, fade)));
            }
        }
    }
}
