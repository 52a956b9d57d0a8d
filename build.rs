//! Tells the engine what no built-in `cfg` does: that it is not optimised, or is for a web page and can leave things out.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised, web)");
    println!(r#"cargo::rustc-check-cfg=cfg(without, values("aseprite", "jpeg", "ldtk", "ogg", "webp", "zstd"))"#);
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
