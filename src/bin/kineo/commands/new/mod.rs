//! `kineo new`: writes a small game to start from.

mod engine;
mod names;
mod template;
mod write;

use std::path::PathBuf;

use engine::Engine;
use names::Names;

use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder, which also names the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Depend on the kineo in this folder [default: where this program came from]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["engine_git", "engine_rev"])]
    engine_path: Option<PathBuf>,
    /// Depend on the kineo in this git repository
    #[arg(long, value_name = "URL", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    engine_git: Option<String>,
    /// A commit of that repository
    #[arg(long, value_name = "REV", requires = "engine_git")]
    engine_rev: Option<String>,
}

pub fn run(args: &Args) -> kineo::Result {
    let engine = match (&args.engine_path, &args.engine_git) {
        (Some(folder), _) => Engine::in_folder(folder)?,
        (_, Some(url)) => Engine::Git { url: url.clone(), rev: args.engine_rev.clone() },
        _ => Engine::of_this_program()?,
    };
    let names = Names::of(&args.folder);
    write::into_empty_folder(&args.folder, &template::files(&names, &engine))?;
    console::print(format_args!(
        "Made the package `{}` in {}, with kineo from {engine}.\nThere, `cargo run` plays it and `cargo test` tests it.",
        names.package,
        console::printable(&args.folder.to_string_lossy()),
    ))
}
