//! Where a new game gets kineo from.

use std::path::Path;
use std::{env, fmt, fs};

use crate::commands::errors::failure;

const HELP: &str = "say where kineo is with `--engine-path DIR` or `--engine-git URL`";

#[derive(Debug, PartialEq)]
pub enum Engine {
    Path(String),
    /// A release in Cargo's default registry.
    Version(String),
    Git {
        url: String,
        rev: Option<String>,
    },
}

impl Engine {
    /// The source that this program was compiled from.
    pub fn of_this_program() -> kineo::Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR"));
        // `cargo install` keeps its record beside `bin`: in its `--root`, or else above the source, which is in
        // `git/checkouts/NAME/REV` or `registry/src/INDEX/NAME-VERSION`.
        let program = env::current_exe().and_then(fs::canonicalize).unwrap_or_default();
        let roots = [program.ancestors().nth(2), source.ancestors().nth(4)];
        let mut records = roots.into_iter().flatten().flat_map(|root| fs::read_to_string(root.join(".crates.toml")));
        records.find_map(|record| Self::installed(&record, source)).map_or_else(|| Self::in_folder(source), Ok)
    }

    /// Reads a line such as `"kineo 0.1.0 (git+URL?branch=main#REV)" = ["kineo"]`, if it is about that source.
    ///
    /// Cargo clears out its own copies of sources, so a game cannot depend on the path of one.
    fn installed(record: &str, source: &Path) -> Option<Self> {
        let line = record.lines().find_map(|line| line.strip_prefix("\"kineo "))?;
        let (version, origin) = line.rsplit_once(")\"")?.0.split_once(" (")?;
        let folder = source.file_name()?.to_str()?;
        if origin.starts_with("registry+") && origin.ends_with("/crates.io-index") {
            return (folder == format!("kineo-{version}")).then(|| Self::Version(version.into()));
        }
        let (url, rev) = origin.strip_prefix("git+")?.rsplit_once('#')?;
        let url = url.split_once('?').map_or(url, |(url, _)| url);
        rev.starts_with(folder).then(|| Self::Git { url: url.into(), rev: Some(rev.into()) })
    }

    pub fn in_folder(folder: &Path) -> kineo::Result<Self> {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        if !manifest.lines().any(|line| line.trim() == "name = \"kineo\"") {
            return Err(failure(folder, "kineo's source is not in this folder", HELP));
        }
        // Cargo cannot use the verbatim paths that Windows canonicalizes to.
        let whole = if cfg!(windows) { std::path::absolute(folder) } else { folder.canonicalize() };
        let text = whole.ok().and_then(|path| path.into_os_string().into_string().ok());
        text.map(Self::Path).ok_or_else(|| failure(folder, "Cargo needs a path that is valid Unicode", HELP))
    }

    /// The keys of a dependency in `Cargo.toml`.
    pub fn keys(&self) -> String {
        match self {
            Self::Path(path) => format!("path = {}", quoted(path)),
            Self::Version(version) => format!("version = {}", quoted(version)),
            Self::Git { url, rev: None } => format!("git = {}", quoted(url)),
            Self::Git { url, rev: Some(rev) } => format!("git = {}, rev = {}", quoted(url), quoted(rev)),
        }
    }
}

/// A TOML string, which differs from JSON's only in that DEL must be escaped too.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(place) | Self::Git { url: place, .. } => f.write_str(&crate::console::printable(place)),
            Self::Version(version) => write!(f, "its release {version}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_install_from_git_gives_its_url_and_commit_only_for_its_own_checkout() {
        let record = "[v1]\n\"kineo 0.1.0 (git+file:///src/kineo?branch=main#47b8c2d0ff)\" = [\"kineo\"]\n";
        let read = |checkout| Engine::installed(record, Path::new(checkout)).map(|it| it.keys());
        assert_eq!(read("git/checkouts/kineo-1f/47b8c2d").unwrap(), r#"git = "file:///src/kineo", rev = "47b8c2d0ff""#);
        assert_eq!(read("git/checkouts/kineo-1f/8e4e958"), None);
    }

    #[test]
    fn an_installed_release_gives_its_version_unless_the_registry_is_another() {
        let read = |index, source| {
            let record = format!("[v1]\n\"kineo 0.1.0 (registry+file:///{index})\" = [\"kineo\"]\n");
            Engine::installed(&record, Path::new(source)).map(|it| it.keys())
        };
        assert_eq!(read("crates.io-index", "registry/src/index/kineo-0.1.0").unwrap(), r#"version = "0.1.0""#);
        assert_eq!(read("crates.io-index", "home/kineo"), None);
        assert_eq!(read("our-index", "registry/src/index/kineo-0.1.0"), None);
    }
}
