//! The `kineo` command. It uses only the library's public API, and its game only what is documented of that.

mod commands;
mod console;
mod game;
#[cfg(feature = "viewer")]
mod viewer;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{check, completions, convert, inspect, new, pack, play, render, unpack, view, web};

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
    Play(play::Args),
    /// Write a small game to start from
    New(new::Args),
    /// Build a game into a folder for any static web host
    Web(web::Args),
    /// Look at sheets, and edit their boxes, pivots, timing and events
    View(view::Args),
    /// Say what a sheet or a level holds
    Inspect(inspect::Args),
    /// Write each frame as a PNG, upright and untrimmed
    Unpack(unpack::Args),
    /// Draw a sheet as a contact sheet, a GIF or one frame; or draw a level
    Render(render::Args),
    /// List every problem of the sheets and levels in some files or folders
    Check(check::Args),
    /// Write any sheet as a native descriptor
    Convert(convert::Args),
    /// Make one trimmed atlas of sheets and loose frames
    Pack(pack::Args),
    /// Print a script that lets a shell complete these commands
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command.unwrap_or(Command::Play(play::Args::default())) {
        Command::Play(args) => play::run(&args),
        Command::New(args) => new::run(&args),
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
