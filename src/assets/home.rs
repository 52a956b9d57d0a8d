//! Finds the folder that holds a game's `sprites/` and `assets/`, wherever the game was started from.

use std::env;
use std::path::{Path, PathBuf};

use super::files::Files;
use crate::base::error::{Diagnostic, Error};

/// See [`Assets::find`](crate::Assets::find).
pub(super) fn find() -> Files {
    // The executable may have been started through a link, so follow that to where the game was unpacked.
    let executable = env::current_exe().ok().map(|path| path.canonicalize().unwrap_or(path));
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let places = places(executable.as_deref(), package);
    if let Some(home) = choose(&places) {
        return Files::in_folder(home.clone());
    }
    let mut files = Files::in_folder(PathBuf::new());
    files.searched_in_vain = places;
    files
}

/// Adds to a failure that the game's folders are missing altogether, if they are.
pub(super) fn explain(files: &Files, failure: Error) -> Error {
    let places = &files.searched_in_vain;
    if places.is_empty() || !files.built_in.is_empty() || choose(places).is_some() {
        return failure;
    }
    let show = |place: &PathBuf| std::path::absolute(Path::new(".").join(place)).ok();
    let mut shown: Vec<_> = places.iter().filter_map(show).map(|it| format!("`{}`", it.display())).collect();
    shown.dedup();
    let cause = Diagnostic::warning(format!("there is no `sprites` or `assets` folder in {}", shown.join(" or ")))
        .with_help("put them beside the executable, or build them in with `.with_assets(kineo::embed_assets!())`");
    Error::from_all([failure.diagnostics(), &[cause]].concat())
}

/// The folders to look in, best first.
fn places(executable: Option<&Path>, package: Option<PathBuf>) -> Vec<PathBuf> {
    let beside = executable.and_then(Path::parent);
    let bundle = beside.filter(|it| it.ends_with("Contents/MacOS")).map(|it| it.with_file_name("Resources"));
    let project = beside.and_then(|it| it.ancestors().find(|it| it.join("Cargo.toml").is_file()));
    [Some(PathBuf::new()), beside.map(Into::into), bundle, package, project.map(Into::into)]
        .into_iter()
        .flatten()
        .collect()
}

/// Many folders that are not a game's have an `assets` folder too, so one with `sprites` is preferred.
fn choose(places: &[PathBuf]) -> Option<&PathBuf> {
    ["sprites", "assets"].into_iter().find_map(|name| places.iter().find(|place| place.join(name).is_dir()))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::Arc;

    use super::*;
    use crate::assets::Assets;

    /// Where a game finds its files among those, when it is started in `here`.
    fn home(executable: &str, package: Option<&str>, files: &[&str]) -> Option<String> {
        let top = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| top.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let places = places(Some(&top.path().join(executable)), package.map(|it| top.path().join(it)));
        let places: Vec<_> = places.iter().map(|place| top.path().join("here").join(place)).collect();
        Some(choose(&places)?.file_name()?.to_str()?.into())
    }

    #[test]
    fn the_current_folder_wins_unless_it_has_only_assets() {
        assert_eq!(home("game/run", None, &["here/sprites/a", "game/sprites/a"]).unwrap(), "here");
        assert_eq!(home("game/run", None, &["here/assets/a", "game/sprites/a"]).unwrap(), "game");
        assert_eq!(home("game/run", None, &["here/assets/a", "game/assets/a"]).unwrap(), "here");
    }

    #[test]
    fn a_bundle_has_its_files_in_resources() {
        assert_eq!(
            home("a.app/Contents/MacOS/run", None, &["a.app/Contents/Resources/assets/a"]).unwrap(),
            "Resources"
        );
    }

    #[test]
    fn a_folder_above_the_executable_counts_only_if_it_is_a_project() {
        assert_eq!(home("game/target/debug/run", None, &["game/sprites/a", "game/Cargo.toml"]).unwrap(), "game");
        assert_eq!(home("game/target/debug/run", None, &["game/sprites/a"]), None);
    }

    #[test]
    fn the_running_package_wins_over_its_workspace() {
        let files = ["all/sprites/a", "all/Cargo.toml", "all/game/sprites/a"];
        assert_eq!(home("all/target/debug/run", Some("all/game"), &files).unwrap(), "game");
    }

    #[test]
    fn a_failure_says_where_the_folders_were_sought_unless_files_are_built_in() {
        let mut assets = Assets::in_memory();
        Arc::make_mut(&mut assets.files).searched_in_vain = vec!["no such place".into()];
        let told = |assets: &Assets| assets.explain(Error::new("no hero")).to_string();
        assert!(["no hero", "no such place", "embed_assets"].iter().all(|words| told(&assets).contains(words)));
        assert!(!told(&assets.with_file("sprites/a.png", b"")).contains("no such place"));
    }
}
