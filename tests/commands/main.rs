//! The `kineo` program, run as a user runs it, with no display.
#![cfg(feature = "cli")]

#[path = "../support/command.rs"]
mod command;
#[path = "../support/fixtures.rs"]
mod fixtures;

mod play;
mod sheets;
