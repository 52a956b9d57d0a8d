//! The `kineo` command. Like any game, it uses only the library's public API.

mod check;
mod console;
mod convert;
mod inspect;
mod pack;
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
    /// List every problem of the sheets in some files or folders
    Check(check::Args),
    /// Write any sheet as a native descriptor
    Convert(convert::Args),
    /// Make one trimmed atlas of sheets and loose frames
    Pack(pack::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Inspect(args) => inspect::run(&args),
        Command::Unpack(args) => unpack::run(&args),
        Command::Check(args) => match check::run(&args) {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
        Command::Convert(args) => convert::run(&args),
        Command::Pack(args) => pack::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::tell(error);
            ExitCode::FAILURE
        }
    }
}
