//! One module for each subcommand, with its `Args` and its `run`, and the modules that they share.

pub mod check;
pub mod completions;
pub mod convert;
pub mod inspect;
pub mod new;
pub mod pack;
pub mod play;
pub mod render;
pub mod unpack;
pub mod view;
pub mod web;

mod explore;
mod level_args;
mod remap;
mod sheet_args;
mod trace;
