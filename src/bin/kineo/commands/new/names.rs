//! What a game is called, from the name of its folder.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Names that a package must not have: the engine's, Rust's own crates and paths, the folders in `target/debug`, and
/// Windows' devices.
const RESERVED: &str =
    "kineo test std core alloc proc-macro self super crate build deps examples incremental con prn aux nul";

pub struct Names {
    /// The folder's name as it is.
    pub title: String,
    /// A name that Cargo takes for a package and its program.
    pub package: String,
}

impl Names {
    pub fn of(folder: &Path) -> Self {
        // `.` and `..` have no name of their own.
        let named =
            if folder.file_name().is_some() { folder.into() } else { folder.canonicalize().unwrap_or_default() };
        let title = named.file_name().map_or("Game".into(), |name| name.to_string_lossy().into_owned());
        Self { package: package(&title), title }
    }
}

fn package(title: &str) -> String {
    let plain = title.nfkd().filter(|&c| !is_combining_mark(c) && c != '\'').collect::<String>().to_ascii_lowercase();
    let words: Vec<_> =
        plain.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|it| !it.is_empty()).collect();
    // Cargo adds a prefix and a hash, and the result must fit in a file's name.
    let name: String = words.join("-").chars().take(64).collect();
    let is_port = matches!(name.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    match name.chars().next() {
        None => "game".into(),
        Some('0'..='9' | '_') => format!("game-{name}"),
        _ if is_port || RESERVED.split(' ').any(|taken| taken == name.replace('_', "-")) => format!("{name}-game"),
        _ => name,
    }
}
