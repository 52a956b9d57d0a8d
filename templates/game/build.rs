//! Makes Cargo notice new files, so that `embed_assets!` builds them in too.

fn main() {
    println!("cargo::rerun-if-changed=sprites");
    println!("cargo::rerun-if-changed=assets");
}
