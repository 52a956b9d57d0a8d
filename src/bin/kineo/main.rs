//! The `kineo` command. Like any game, it uses only the library's public API.

mod console;
mod inspect;
mod sheet_args;
mod unpack;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A 2D sprite engine for pixel-art platformers.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say what a sheet holds
    Inspect(inspect::Args),
    /// Write each frame as a PNG, upright and untrimmed
    Unpack(unpack::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Inspect(args) => inspect::run(&args),
        Command::Unpack(args) => unpack::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::tell(error);
            ExitCode::FAILURE
        }
    }
}
