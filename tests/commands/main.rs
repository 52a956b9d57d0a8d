//! The `kineo` program, run as a user runs it, with no display.
#![cfg(feature = "cli")]

#[path = "../support/command.rs"]
mod command;
#[path = "../support/facts.rs"]
mod facts;
#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/maps.rs"]
mod maps;

mod add;
mod authoring;
mod checking;
mod completions;
mod interruptions;
mod level_cases;
mod level_files;
mod level_guesses;
mod memory;
mod movement;
mod new;
mod overwriting;
mod play;
mod play_level;
mod play_sprite;
mod sheets;
mod skeletons;
mod texts;
mod unreadable;
