//! Lists the files that an author might not expect to be shipped to players, or to be left out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use kineo::tools::{GAME_FOLDERS, Reason, Shipment};

use crate::console::{self, printable};

/// Whichever of `sprites` and `assets` exist in `home`.
pub fn folders_in(home: &Path) -> Vec<PathBuf> {
    GAME_FOLDERS.iter().map(|name| home.join(name)).filter(|folder| folder.is_dir()).collect()
}

/// The folder of each game that `paths` name, whole or by its `sprites` or `assets`.
pub fn homes_of(paths: &[PathBuf]) -> BTreeSet<PathBuf> {
    let home_of = |path: &PathBuf| {
        if path.is_dir() && GAME_FOLDERS.iter().any(|name| path.ends_with(name)) {
            path.parent().map(Path::to_path_buf)
        } else {
            (!folders_in(path).is_empty()).then(|| path.clone())
        }
    };
    paths.iter().filter_map(home_of).collect()
}

/// Prints what is shipped though it is of no known kind or from another folder, and what is not shipped.
pub fn list(shipment: &Shipment) {
    let shipped_as = |reason| shipment.files.iter().filter(move |(_, file)| file.reason == reason);
    let unknown = shipped_as(Reason::Unknown).map(|(name, _)| name.clone());
    print_list("these are of no known kind, and are shipped to players; move out any that are private", unknown);
    let needed = shipped_as(Reason::Needed).map(|(name, _)| name.clone());
    print_list("these are shipped too, since a level or a sheet needs them", needed);
    print_list("these are not shipped", shipment.left_out.iter().map(|(name, why)| format!("{name}: {why}")));
}

fn print_list(heading: &str, lines: impl Iterator<Item = String>) {
    let lines = String::from_iter(lines.map(|line| format!("\n  {}", printable(&line))));
    if !lines.is_empty() {
        console::tell(format_args!("note: {heading}:{lines}\n"));
    }
}
