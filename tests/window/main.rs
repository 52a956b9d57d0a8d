//! Real windows, each on an X server of its own. They need `Xvfb` and `xdotool`:
//!
//! ```text
//! cargo test --test window -- --ignored
//! ```
#![cfg(all(target_os = "linux", feature = "window", feature = "cli"))]

#[path = "../support/command.rs"]
mod command;
#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/maps.rs"]
mod maps;

mod playing;
mod renderers;
mod screen;
