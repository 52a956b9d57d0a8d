//! Sound output: sends a world's sounds and music to the mixer, which the system's audio device plays.

#[cfg_attr(target_os = "linux", path = "alsa/mod.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(target_os = "linux", windows, target_os = "macos")), path = "silent.rs")]
#[cfg(not(web))]
mod device;
#[cfg_attr(web, path = "web.rs")]
mod output;
#[cfg(not(web))]
mod stop_signal;

use std::sync::Arc;

use crate::mixer::{CommandQueue, MAX_EFFECTS, PlayCommand, Volumes};
use crate::model::sound::{Clip, Sound, gain};
use crate::world::{Audio, Request, View, World};
use output::Output;
#[cfg(web)]
use output::decode;

/// The default sound device, for a game with its own loop. [`App`](crate::App) has one already.
///
/// With no device it is silent, and keeps looking for one. It needs no window, and dropping it ends all sound.
///
/// ```no_run
/// # use kineo::prelude::*;
/// # let mut world = World::new(320, 180);
/// let mut speakers = kineo::Speakers::new();
/// world.play_sound("coin");
/// world.step(&Tick::hz(60));
/// speakers.play(&world);
/// ```
#[derive(Debug)]
pub struct Speakers {
    queue: CommandQueue,
    output: Option<Output>,
    /// Separate from the world's generator, whose numbers must not depend on whether sound is on.
    random: fastrand::Rng,
    /// The current music, and the random pitch offset that it was given when it began.
    music: Option<(Arc<Clip>, f32)>,
}

impl Speakers {
    /// Opens the device on a thread of its own, and returns at once.
    pub fn new() -> Self {
        let queue = CommandQueue::default();
        Self { output: Output::start(queue.clone()), queue, random: fastrand::Rng::with_seed(1), music: None }
    }

    /// Plays the sounds of the step that `world` has just run, and applies its music and volumes.
    ///
    /// Call it once after each step that is to be heard. A step that it is not called for makes no sound.
    pub fn play(&mut self, world: &World) {
        if self.output.is_none() {
            return;
        }
        let mut effects = Vec::new();
        for (sound, heard) in audible_effects(world) {
            if let Some(clip) = clip(world, &sound) {
                effects.push(play_command(world, &sound, clip, heard, self.random_offset()));
            }
        }
        let music = self.music(world);
        self.queue.send(effects, music, volumes(&world.audio));
    }

    /// Silences all that is playing, until the next [`play`](Self::play). The music runs on unheard.
    pub(crate) fn silence(&mut self) {
        self.queue.silence();
    }

    fn music(&mut self, world: &World) -> Option<PlayCommand> {
        let before = self.music.take();
        let sound = world.soundtrack.music.as_ref()?;
        let clip = clip(world, sound)?;
        let offset = match before {
            Some((playing, offset)) if Arc::ptr_eq(&playing, &clip) => offset,
            _ => self.random_offset(),
        };
        self.music = Some((clip.clone(), offset));
        Some(play_command(world, sound, clip, heard_in(world, sound), offset))
    }

    /// A number from −1 to 1, for pitch variation.
    fn random_offset(&mut self) -> f32 {
        self.random.f32() * 2.0 - 1.0
    }
}

impl Default for Speakers {
    fn default() -> Self {
        Self::new()
    }
}

/// A sound's volume and pan, for the world's views.
fn heard_in(world: &World, sound: &Sound) -> (f32, f32) {
    sound.heard_in(world.views().filter(|view| view.hears).map(View::bounds))
}

/// The effects of the last step that can be heard, each with its volume and pan.
///
/// Like sounds that begin together would only add up to one that is too loud, so the nearest of them stands for all.
fn audible_effects(world: &World) -> Vec<(Sound, (f32, f32))> {
    let mut effects: Vec<(Sound, (f32, f32))> = Vec::new();
    for request in world.requests() {
        let Request::Sound(mut sound) = request else { continue };
        let heard = heard_in(world, &sound);
        sound.position = None;
        match effects.iter().position(|(known, _)| *known == sound) {
            Some(index) if heard.0 > effects[index].1.0 => effects[index].1 = heard,
            None if heard.0 > 0.0 && effects.len() < MAX_EFFECTS => effects.push((sound, heard)),
            _ => {}
        }
    }
    effects
}

fn play_command(world: &World, sound: &Sound, clip: Arc<Clip>, (volume, pan): (f32, f32), offset: f32) -> PlayCommand {
    let pitch = sound.pitch * (1.0 + sound.variation * offset);
    PlayCommand { clip, volume, pitch, pan, fade_seconds: sound.fade_seconds, log: world.log().clone() }
}

fn volumes(audio: &Audio) -> Volumes {
    let all = if audio.muted { 0.0 } else { gain(audio.volume) };
    Volumes { effects: all * gain(audio.effects_volume), music: all * gain(audio.music_volume) }
}

/// The latest version of a sound's file, with its decoding under way if it is short. The mixer decodes a long one.
fn clip(world: &World, sound: &Sound) -> Option<Arc<Clip>> {
    let clip = world.clip(sound)?;
    if clip.awaits_decoding() {
        decode(clip.clone(), world.log().clone());
    }
    Some(clip)
}

/// Each clip gets its own thread, so that none waits behind another. If spawning fails, the next play retries.
#[cfg(not(web))]
fn decode(clip: Arc<Clip>, log: crate::base::error::Log) {
    let decode = move || clip.decode().unwrap_or_else(|problem| log.add(problem));
    let _ = std::thread::Builder::new().name("kineo decoder".into()).spawn(decode);
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::Tick;

    #[test]
    fn of_like_sounds_the_nearest_is_played_and_a_minimap_hears_nothing() {
        let mut world = World::new(200, 100);
        let mut map = world.view.placed(0, 0, 50, 50);
        map.look_at(vec2(9000.0, 0.0));
        map.hears = false;
        world.more_views.push(map);
        for (name, x) in [("coin", 300.0), ("coin", 150.0), ("coin", -100.0), ("jump", 9000.0)] {
            world.play_sound(Sound::new(name).at(vec2(x, 0.0)));
        }
        world.step(&Tick::hz(60));
        assert_eq!(audible_effects(&world), [(Sound::new("coin"), (1.0, 0.3))]);
    }
}
