//! Every sound effect is played by an event, from a frame or from the game.

use kineo::prelude::*;

/// These come often, so their pitch varies.
const VARIED: [&str; 17] = [
    "jump", "land", "step", "rung", "dash", "swing", "hit", "hurt", "leap", "splat", "snort", "thud", "wake", "flap",
    "quake", "spit", "poof",
];
const STEADY: [&str; 13] =
    ["die", "coin", "gem", "heart", "boing", "checkpoint", "gate", "select", "pause", "heave", "roar", "bars", "win"];

pub fn register(world: &mut World) {
    for name in VARIED {
        world.sound_on(name, Sound::new(name).with_pitch_variation(0.06));
    }
    for name in STEADY {
        world.sound_on(name, name);
    }
    world.sound_on("clink", Sound::new("rung").with_pitch(2.5).with_volume(3.0));
}

/// Emits an event from code, which plays the sound of that name if there is one.
pub fn play_cue(world: &mut World, name: &str) {
    world.emit(Event::game(Id::WORLD, name, 0.0));
}
