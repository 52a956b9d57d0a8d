//! A page that only plays the scenes of `tests/support/examples.rs`, and shows their state hashes.

mod scenes;

fn main() -> kineo::Result {
    let assets = kineo::embed_assets!(kineo::Assets::default());
    // A page shows the error of `main`.
    Err(kineo::Error::new(format!("{:?}", scenes::final_hashes(&assets))))
}
