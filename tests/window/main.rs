//! Real windows, each on an X server of its own. They need `Xvfb`, `xdotool` and ALSA's library:
//!
//! ```text
//! cargo test --test window -- --ignored
//! ```
#![cfg(all(target_os = "linux", feature = "window", feature = "cli"))]

#[path = "../support/command.rs"]
mod command;
#[path = "../support/effect_scenes.rs"]
mod effect_scenes;
#[path = "../support/examples.rs"]
mod examples;
#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/maps.rs"]
mod maps;
#[path = "../support/tones.rs"]
mod tones;

mod controls;
mod desktop;
mod effects;
mod inside;
mod playing;
mod renderers;
mod screen;
mod shaders;
mod sound;
#[cfg(feature = "viewer")]
mod viewer;
mod workbench;
