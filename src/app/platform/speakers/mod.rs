//! Plays what a world sounds like.

#[cfg_attr(target_os = "linux", path = "alsa/mod.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(target_os = "linux", windows, target_os = "macos")), path = "silent.rs")]
#[cfg(not(web))]
mod device;
#[cfg_attr(web, path = "web.rs")]
mod output;

use std::sync::Arc;

use crate::mixer::{Desk, Levels, Playing};
use crate::model::sound::{Clip, Sound, gain};
use crate::world::{Audio, Event, World};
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
    desk: Desk,
    output: Option<Output>,
    /// Not the world's, whose numbers must not depend on whether it is heard.
    random: fastrand::Rng,
    /// The music, and the luck that its pitch drew when it began.
    music: Option<(Arc<Clip>, f32)>,
}

impl Speakers {
    /// Opens the device on a thread of its own, and returns at once.
    pub fn new() -> Self {
        let desk = Desk::default();
        Self { output: Output::start(desk.clone()), desk, random: fastrand::Rng::with_seed(1), music: None }
    }

    /// Plays the sounds of the step that `world` has just run, and takes up its music and volumes.
    ///
    /// Call it once after each step that is to be heard. A step that it is not called for makes no sound.
    pub fn play(&mut self, world: &World) {
        if self.output.is_none() {
            return;
        }
        let mut sounds = Vec::new();
        for event in world.events() {
            // Copies that begin together would only add up to one that is too loud.
            if let Event::Sound(sound) = event
                && !sounds.contains(&sound)
            {
                sounds.push(sound);
            }
        }
        let effects = sounds.into_iter().filter_map(|sound| Some(playing(sound, clip(world, sound)?, self.luck())));
        let (effects, music) = (effects.collect(), self.music(world));
        self.desk.order(effects, music, levels(&world.audio));
    }

    /// Silences all that is playing, until the next [`play`](Self::play). The music runs on unheard.
    pub(crate) fn hush(&mut self) {
        self.desk.hush();
    }

    fn music(&mut self, world: &World) -> Option<Playing> {
        let before = self.music.take();
        let sound = world.soundtrack.music.as_ref()?;
        let clip = clip(world, sound)?;
        let luck = before.filter(|(known, _)| Arc::ptr_eq(known, &clip)).map_or_else(|| self.luck(), |(_, luck)| luck);
        self.music = Some((clip.clone(), luck));
        Some(playing(sound, clip, luck))
    }

    /// From −1 to 1.
    fn luck(&mut self) -> f32 {
        self.random.f32() * 2.0 - 1.0
    }
}

impl Default for Speakers {
    fn default() -> Self {
        Self::new()
    }
}

fn playing(sound: &Sound, clip: Arc<Clip>, luck: f32) -> Playing {
    Playing { clip, volume: sound.volume, pitch: sound.pitch * (1.0 + sound.variation * luck) }
}

fn levels(audio: &Audio) -> Levels {
    let all = if audio.muted { 0.0 } else { gain(audio.volume) };
    Levels { effects: all * gain(audio.effects_volume), music: all * gain(audio.music_volume) }
}

/// The latest version of a sound's file, with its decoding under way.
fn clip(world: &World, sound: &Sound) -> Option<Arc<Clip>> {
    let clip = world.clip(sound)?;
    if clip.is_encoded() {
        decode(clip.clone(), world.log().clone());
    }
    Some(clip)
}

/// A thread each, so that no effect waits behind a piece of music. If none starts, the next play tries again.
#[cfg(not(web))]
fn decode(clip: Arc<Clip>, log: crate::base::error::Log) {
    let decode = move || clip.decode().unwrap_or_else(|problem| log.add(problem));
    let _ = std::thread::Builder::new().name("kineo decoder".into()).spawn(decode);
}
