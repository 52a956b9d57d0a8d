//! The README and the pages in `docs/`, as a whole.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(PathBuf::from))
        .map(|path| (path.clone(), text_of(&path)))
}

fn text_of(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-').collect()
}

#[test]
fn each_page_with_rust_in_it_is_a_doctest() {
    let library = text_of("src/lib.rs".as_ref());
    for (path, text) in pages().filter(|(_, text)| text.contains("```rust")) {
        let name = path.file_name().unwrap().display();
        assert!(library.contains(&format!("/{name}\")")), "src/lib.rs does not include {name}");
        assert!(!text.contains("```rust,ignore"), "{name} has Rust that is not compiled");
    }
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{} links to {link}", page.display());
            let is_heading = |line: &str| line.starts_with('#') && anchor_of(line) == anchor;
            assert!(
                anchor.is_empty() || text_of(&target).lines().any(is_heading),
                "{} links to {link}",
                page.display()
            );
        }
    }
}
