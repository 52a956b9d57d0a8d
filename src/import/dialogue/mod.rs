//! Reads dialogue that is written in Yarn. `docs/dialogue.md` says which parts of that language.

mod body;
mod command;
mod expression;
mod line;
mod parser;
mod project;
mod slips;
mod types;

pub(crate) use project::{LoadedScript, load_script};
