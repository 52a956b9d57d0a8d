//! The command line. Each subcommand is a module with an `Args` and a `run`.

mod add;
mod check;
mod completions;
mod convert;
mod errors;
mod explore;
mod font_args;
mod inspect;
mod level_args;
mod new;
mod new_files;
mod pack;
mod play;
mod remap;
mod render;
mod sheet_args;
mod unpack;
mod view;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::console;

/// A 2D sprite engine for pixel-art platformers. With no command, it plays the bundled game.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the bundled game or your level, as its hero or as your sheet
    Play(Box<play::Args>),
    /// Write a small game to start from
    New(new::Args),
    /// Copy the art, levels and sounds of a download into the game in this folder
    Add(add::Args),
    /// Build a game into a folder for any static web host
    Web(web::Args),
    /// Look at sheets, and edit their boxes, pivots, timing and events
    View(view::Args),
    /// Say what a sheet, a level or a font holds
    Inspect(inspect::Args),
    /// Write each frame as a PNG, upright and untrimmed
    Unpack(unpack::Args),
    /// Draw a sheet as a contact sheet, a GIF or one frame; or draw a level, or text in a font
    Render(render::Args),
    /// List every problem of the assets in some files or folders
    Check(check::Args),
    /// Write any sheet as a native descriptor
    Convert(convert::Args),
    /// Make one trimmed atlas of sheets and loose frames
    Pack(pack::Args),
    /// Print a script that lets a shell complete these commands
    Completions(completions::Args),
}

/// Runs the subcommand that the command line names.
pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command.unwrap_or(Command::Play(Box::default())) {
        Command::Play(args) => play::run(&args),
        Command::New(args) => new::run(&args),
        Command::Add(args) => add::run(&args),
        Command::Web(args) => web::run(&args),
        Command::View(args) => view::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Unpack(args) => unpack::run(&args),
        Command::Check(args) => match check::run(&args) {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
        Command::Convert(args) => convert::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::tell(error);
            ExitCode::FAILURE
        }
    }
}
