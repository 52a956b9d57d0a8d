//! Compiles the macro behind `embed_assets!`, and tells the engine what no built-in `cfg` does: that it is not
//! optimised, or is for a web page and can leave things out.

use std::env::{var, var_os};
use std::process::Command;

/// What a web page leaves out if none of its files needs it. `kineo web` works out which.
const DECODERS: &str =
    "aseprite aseprite-json bmp compressed-wav darkfunction dragonbones encodings flac fonts gamemaker gif
    godot jpeg ldtk level-lights level-sidecars level-slopes libgdx mp3 ogg plist sparrow strings texturepacker-json texturepacker-xml
    tiled-classes tiled-world unity webp zstd";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    set_cfgs();
    compile_embed_macro();
}

fn set_cfgs() {
    println!("cargo::rustc-check-cfg=cfg(unoptimised, web)");
    for decoder in DECODERS.split_whitespace() {
        println!("cargo::rustc-check-cfg=cfg(without, values({decoder:?}))");
    }
    if var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    if var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") && var("CARGO_FEATURE_WINDOW").is_ok() {
        println!("cargo::rustc-cfg=web");
        println!("cargo::rerun-if-env-changed=KINEO_UNUSED_DECODERS");
        for decoder in var("KINEO_UNUSED_DECODERS").unwrap_or_default().split_whitespace() {
            println!("cargo::rustc-cfg=without={decoder:?}");
        }
    }
}

/// Only a procedural macro can look at a game's folders as it compiles, and Cargo builds one only from a package of its
/// own. So that kineo stays one package, this runs the compiler itself. Cargo passes the search path on to the game.
fn compile_embed_macro() {
    let out = var("OUT_DIR").expect("Cargo sets OUT_DIR");
    let mut rustc = Command::new(var_os("RUSTC").expect("Cargo sets RUSTC"));
    rustc.args([
        "src/assets/ship/embed_macro.rs",
        "--crate-name=kineo_embed",
        "--crate-type=proc-macro",
        "--edition=2024",
    ]);
    rustc.args(["-Cstrip=debuginfo", "--out-dir", &out]);
    // The macro runs on this machine, so another system's linker is of no use.
    if let Ok(linker) = var("RUSTC_LINKER")
        && var("HOST") == var("TARGET")
    {
        rustc.arg(format!("-Clinker={linker}"));
    }
    let status = rustc.status().expect("the compiler can be run");
    assert!(status.success(), "the macro behind `embed_assets!` does not compile");
    println!("cargo::rerun-if-changed=src/assets/ship");
    println!("cargo::rustc-link-search=all={out}");
}
