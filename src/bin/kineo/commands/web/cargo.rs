//! Runs Cargo and the compiler in the game's folder, so that its own toolchain file and configuration count.

use std::env;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use kineo::Diagnostic;

use crate::commands::errors::failure;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The command for `cargo` or `rustc`. The environment variables `CARGO` and `RUSTC` override them.
pub fn tool(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()));
    command.current_dir(folder).stderr(Stdio::inherit());
    command
}

pub fn output(command: &mut Command) -> kineo::Result<Output> {
    command.output().map_err(|error| {
        let problem = Diagnostic::error(format!("`{}` cannot be run: {error}", command.get_program().display()));
        problem.with_help("install Rust, and put it on the path").into()
    })
}

/// The JSON of `cargo metadata`, with the dependencies as they are on the web.
pub fn metadata(folder: &Path) -> kineo::Result<Vec<u8>> {
    let ended = output(tool("cargo", folder).args(["metadata", "--format-version=1", "--filter-platform", TARGET]))?;
    if !ended.status.success() {
        return Err(failure(&folder.join("Cargo.toml"), "Cargo cannot read the package", "its own words are above"));
    }
    Ok(ended.stdout)
}

/// Fails if the compiler lacks the web's standard library. Cargo would say so once for each crate.
pub fn check_target(folder: &Path) -> kineo::Result {
    let ended = output(tool("rustc", folder).args(["--print", "target-libdir", "--target", TARGET]))?;
    if ended.status.success() && !Path::new(String::from_utf8_lossy(&ended.stdout).trim_end()).is_dir() {
        let problem = Diagnostic::error(format!("Rust's target for the web, `{TARGET}`, is not installed"));
        return Err(problem.with_help(format!("run `rustup target add {TARGET}`")).into());
    }
    Ok(())
}
