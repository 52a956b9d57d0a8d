//! Every sound effect is the answer to an event, from a frame or from the game.

use kineo::prelude::*;

/// These come often, so their pitch varies.
const NOISES: [&str; 17] = [
    "jump", "land", "step", "rung", "dash", "swing", "hit", "hurt", "leap", "splat", "snort", "thud", "wake", "flap",
    "quake", "spit", "poof",
];
const SIGNALS: [&str; 13] =
    ["die", "coin", "gem", "heart", "boing", "checkpoint", "gate", "select", "pause", "heave", "roar", "bars", "win"];

pub fn register(world: &mut World) {
    NOISES.into_iter().for_each(|name| world.sound_on(name, Sound::new(name).with_pitch_variation(0.06)));
    SIGNALS.into_iter().for_each(|name| world.sound_on(name, name));
    world.sound_on("clink", Sound::new("rung").with_pitch(2.5).with_volume(3.0));
}

/// Has an event heard that no frame gives.
pub fn cue(world: &mut World, name: &str) {
    world.emit(Event::game(Id::WORLD, name, 0.0));
}
