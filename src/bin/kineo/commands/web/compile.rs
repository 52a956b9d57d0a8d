//! Compiles a game to a small wasm file.

use std::env;
use std::path::PathBuf;

use kineo::Error;
use serde::Deserialize;

use super::cargo::{TARGET, output, tool};
use super::package::Package;
use crate::commands::errors::failure;
use crate::commands::remap;

/// The Cargo profile `web`, set through `CARGO_PROFILE_WEB_*`. A variable that the user has set is left alone.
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

/// The compiler's flags, as Cargo encodes them. SIMD comes first, so that the user's own flags can undo it. The last ones
/// keep this machine's paths out of the wasm.
fn rustflags(package: &Package) -> kineo::Result<String> {
    let unreadable = |error| Error::new(format!("Cargo's configuration cannot be read: {error}"));
    let config = cargo_config2::Config::load_with_cwd(&package.folder).map_err(unreadable)?;
    let mut flags = config.rustflags(TARGET).map_err(unreadable)?.unwrap_or_default();
    // Without it, each vector operation is written out for every lane, which is both slower and much larger.
    flags.flags.insert(0, "-Ctarget-feature=+simd128".into());

    let sysroot = output(tool("rustc", &package.folder).args(["--print", "sysroot"]))?.stdout;
    let sysroot = PathBuf::from(String::from_utf8_lossy(&sysroot).trim_end());
    let folders = package.source_folders.iter().chain([&sysroot, &package.target_folder]);
    let remaps = remap::flags(folders.map(PathBuf::as_path));
    // A game from `kineo new` has some of them already. The same flags for all games let them share a build.
    flags.flags.retain(|flag| !remaps.contains(flag));
    flags.flags.extend(remaps);
    flags.encode().map_err(unreadable)
}

/// Compiles the game without those decoders, and returns the path of its wasm.
pub fn wasm(package: &Package, left_out: &[&str]) -> kineo::Result<PathBuf> {
    let mut cargo = tool("cargo", &package.folder);
    cargo.args(["rustc", "--profile=web", "--target", TARGET, "--message-format=json-render-diagnostics"]);
    cargo.args(["--package", &package.id, &format!("--{}", package.kind.cargo_name()), &package.program]);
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
