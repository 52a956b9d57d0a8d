//! `kineo web`, and its pages in headless Chromium. `.ci/web` installs what the ignored tests need, and runs:
//!
//! ```text
//! cargo test --test web -- --ignored --test-threads 1
//! ```
//!
//! They take `chromedriver` from the path. `KINEO_WEB_TOOLCHAIN` may name a folder with a `cargo` and a `rustc` that
//! have the web's target. The pages and their screenshots are left in `target/tmp/web`.
#![cfg(all(unix, feature = "cli"))]

#[path = "../support/command.rs"]
mod command;
#[path = "../support/effect_scenes.rs"]
mod effect_scenes;
#[path = "../support/examples.rs"]
mod examples;
#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/games.rs"]
mod sample_games;
#[path = "../support/tones.rs"]
mod tones;

mod browser;
mod building;
mod devices;
mod effects;
mod games;
mod host;
mod machine;
mod page;
mod sites;
