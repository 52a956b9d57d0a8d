//! The files that users keep must go on opening, and meaning the same.
//!
//! The samples in `v1/` and `v2/` never change. If one fails, mend the reader; a format that has to change gets a new
//! version, and samples in that version's folder.

#[path = "../support/fixtures.rs"]
mod fixtures;
#[path = "../support/maps.rs"]
mod maps;

mod descriptors;
mod level_sidecars;
mod runs;
mod saves;
mod settings;
mod texts;

use kineo::Assets;

fn sample(name: &str) -> Vec<u8> {
    sample_of(1, name)
}

fn sample_of(version: u8, name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/formats/v{version}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Those samples and no others, as a sidecar would take over from its source.
fn samples(names: &[&str]) -> Assets {
    names.iter().fold(Assets::in_memory(), |assets, name| assets.with_file(name, sample(name)))
}

/// A sample, with `from` replaced by `to`.
fn changed(name: &str, from: &str, to: &str) -> Assets {
    let text = String::from_utf8(sample(name)).unwrap();
    assert!(text.contains(from), "`{name}` has no `{from}`");
    Assets::in_memory().with_file(name, text.replace(from, to).into_bytes())
}

/// It must fail with one error, which starts with that place and says that a later kineo is needed.
#[track_caller]
fn assert_is_too_new<T>(outcome: kineo::Result<T>, place: &str, what: &str) {
    let cause = "is version 2, and this kineo reads version 1 (a later version needs a later kineo)";
    assert_eq!(fixtures::errors(outcome.map(drop)), [format!("{place}: this {what} {cause}")]);
}
