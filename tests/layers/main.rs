//! Holds the source to the table of layers in `docs/architecture.md`, and keeps rings of imports out of it.
//!
//! Run it with `cargo test --test layers`. It only reads the source, so it also runs without building the library:
//!
//! ```sh
//! CARGO_MANIFEST_DIR=$PWD rustc --edition 2024 --test tests/layers/main.rs -o target/layers && target/layers
//! ```

mod imports;
mod rings;
mod tokens;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The Rust files below a folder, but for those that hold only tests.
fn rust_files(folder: &str) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if path.trim_end_matches(".rs").ends_with("tests") {
            continue;
        } else if entry.file_type().unwrap().is_dir() {
            files.extend(rust_files(&path));
        } else if path.ends_with(".rs") {
            files.push(path);
        }
    }
    files
}

fn library_files() -> Vec<String> {
    rust_files("src").into_iter().filter(|path| !path.starts_with("src/bin/")).collect()
}

/// Without comment lines, and without the unit tests at its end, which may use any layer.
fn code(source: &str) -> String {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n");
    code.split("#[cfg(test)]\nmod tests {").next().unwrap().into()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '*').filter(|word| !word.is_empty())
}

/// The first name of each path that starts with `root`. `root::{a::b, c}` gives `a` and `c`.
fn names_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        names.extend(words(rest).next());
        let mut depth = 0;
        for (at, character) in rest.char_indices() {
            match character {
                '{' => depth += 1,
                '}' => depth -= 1,
                ',' if depth == 1 && !rest[at + 1..].trim_start().starts_with('}') => {
                    names.extend(words(&rest[at..]).next());
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// The layer of each module and of each name that `lib.rs` re-exports, counted from 0 at the bottom.
fn layers() -> BTreeMap<String, usize> {
    let page = read("docs/architecture.md");
    let section = page.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let mut layers = BTreeMap::from([("prelude".into(), usize::MAX), ("*".into(), usize::MAX)]);
    for (layer, row) in section.lines().filter(|line| line.starts_with("| `")).rev().enumerate() {
        let modules = row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        layers.extend(modules.map(|module| (module.into(), layer)));
    }
    for export in code(&read("src/lib.rs")).split("\npub use crate::").skip(1) {
        let (module, items) = export.split(';').next().unwrap().split_once("::").unwrap();
        let layer = layers[module];
        layers.extend(words(items).map(|item| (item.into(), layer)));
    }
    layers
}

/// What a file takes from layers above its own.
fn upward_imports(layers: &BTreeMap<String, usize>, path: &str, source: &str) -> Vec<String> {
    let parts: Vec<_> = path.trim_end_matches(".rs").split('/').skip(1).filter(|&part| part != "mod").collect();
    let own = layers.get(parts[0]).unwrap_or_else(|| panic!("docs/architecture.md has no layer for `{}`", parts[0]));
    let (code, up_to_the_root) = (code(source), "super::".repeat(parts.len()));
    let names = [names_after("crate::", &code), names_after(&up_to_the_root, &code)].concat();
    let upward = names.into_iter().filter(|&name| layers.get(name).is_some_and(|layer| layer > own));
    upward.map(|name| format!("{path}: {name}")).collect()
}

#[test]
fn no_module_imports_from_a_layer_above_its_own() {
    let (layers, files) = (layers(), library_files());
    assert!(files.iter().any(|path| path == "src/world/step.rs"));
    let modules = files.iter().filter(|&path| path != "src/lib.rs");
    assert_eq!(Vec::from_iter(modules.flat_map(|path| upward_imports(&layers, path, &read(path)))), [""; 0]);
}

#[test]
fn an_upward_import_is_found_however_it_is_spelt() {
    let source = "
        use crate::{base::{Color, app}, world::Id,};
        use super::super::render;
        // crate::export
        fn run(app: crate::App, name: crate::Name) {}";
    assert_eq!(
        upward_imports(&layers(), "src/time/clock.rs", source),
        ["world", "App", "render"].map(|name| format!("src/time/clock.rs: {name}"))
    );
}

#[test]
fn only_the_app_names_macroquad() {
    let mut users = library_files();
    users.retain(|path| words(&code(&read(path))).any(|word| word == "macroquad" || word == "miniquad"));
    let (inside, outside): (Vec<_>, Vec<_>) = users.into_iter().partition(|path| path.starts_with("src/app/"));
    assert!(!inside.is_empty());
    assert_eq!(outside, [""; 0]);
}
