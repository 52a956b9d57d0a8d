//! Runs Cargo and the compiler in the game's folder, so that its own toolchain file and configuration count.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use kineo::{Diagnostic, Error};
use serde::Deserialize;

use super::failure;
use super::package::Package;
use crate::commands::remap;

const TARGET: &str = "wasm32-unknown-unknown";

/// The profile `web`, as the ends of Cargo's variables. One that the user has set is left alone.
const PROFILE: [(&str, &str); 6] = [
    ("INHERITS", "release"),
    ("OPT_LEVEL", "z"),
    ("LTO", "true"),
    ("CODEGEN_UNITS", "1"),
    ("PANIC", "abort"),
    ("STRIP", "true"),
];

/// A line of `--message-format json`.
#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
}

/// `cargo` or `rustc`, unless the variable of that name says otherwise.
fn tool(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()));
    command.current_dir(folder).stderr(Stdio::inherit());
    command
}

fn output(command: &mut Command) -> kineo::Result<Output> {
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

/// The user's own flags, and those that keep this machine's paths out of the wasm, as Cargo encodes them.
fn rustflags(package: &Package) -> kineo::Result<String> {
    let unreadable = |error| Error::new(format!("Cargo's configuration cannot be read: {error}"));
    let config = cargo_config2::Config::load_with_cwd(&package.folder).map_err(unreadable)?;
    let mut flags = config.rustflags(TARGET).map_err(unreadable)?.unwrap_or_default();

    let sysroot = output(tool("rustc", &package.folder).args(["--print", "sysroot"]))?.stdout;
    let sysroot = PathBuf::from(String::from_utf8_lossy(&sysroot).trim_end());
    let folders = package.source_folders.iter().chain([&sysroot, &package.target_folder]);
    let remaps = remap::flags(folders.map(PathBuf::as_path));
    // A game from `kineo new` has some of them already. The same flags for all games let them share a build.
    flags.flags.retain(|flag| !remaps.contains(flag));
    flags.flags.extend(remaps);
    flags.encode().map_err(unreadable)
}

/// Compiles the game without those decoders, and gives the path of its wasm.
pub fn build(package: &Package, left_out: &[&str]) -> kineo::Result<PathBuf> {
    let mut cargo = tool("cargo", &package.folder);
    cargo.args(["rustc", "--profile=web", "--target", TARGET, "--message-format=json-render-diagnostics"]);
    cargo.args(["--package", &package.id, "--bin", &package.program]);
    if package.is_bundled_game() {
        // Without the commands, kineo's own program is only the game.
        cargo.args(["--no-default-features", "--features=window"]);
    }
    // The linker otherwise pads every index and address to five bytes.
    cargo.args(["--", "-Clink-arg=--compress-relocations", "-Clink-arg=--strip-debug"]);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", rustflags(package)?);
    cargo.env("KINEO_UNUSED_DECODERS", left_out.join(" "));
    let profile = PROFILE.map(|(key, value)| (format!("CARGO_PROFILE_WEB_{key}"), value));
    cargo.envs(profile.into_iter().filter(|(variable, _)| env::var_os(variable).is_none()));
    // `embed_assets!` reads this, so that no file is downloaded twice.
    cargo.env("KINEO_BUNDLED_PACKAGE", &package.name);

    let ended = output(&mut cargo)?;
    if !ended.status.success() {
        let manifest = package.folder.join("Cargo.toml");
        return Err(failure(&manifest, "the game does not compile for the web", "the compiler's errors are above"));
    }
    let messages = ended.stdout.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Message>);
    let wasm = messages.filter_map(|message| message.executable).next_back();
    wasm.ok_or_else(|| Error::new("Cargo did not say where it put the game"))
}
