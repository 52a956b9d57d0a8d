//! Notices changes to files and folders by asking for their times and sizes, which also works on network drives.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Files that never stop changing are acted on after this many looks.
const PATIENCE: u8 = 4;

/// `None` where there is nothing.
type Stamp = Option<(Option<SystemTime>, u64)>;

#[derive(Default)]
pub struct Watch {
    stamps: Vec<(PathBuf, Stamp)>,
    /// How many looks in a row have found something new.
    restless: u8,
}

impl Watch {
    /// Watches these from now on. Those that were watched keep their stamps, so that a change in between is not lost.
    pub fn follow(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let known = |path: &Path| self.stamps.binary_search_by(|(it, _)| it.as_path().cmp(path)).ok();
        let stamped = |path: PathBuf| {
            let stamp = known(&path).map_or_else(|| stamp(&path), |index| self.stamps[index].1);
            (path, stamp)
        };
        self.stamps = BTreeSet::from_iter(paths).into_iter().map(stamped).collect();
    }

    /// Whether something has changed and then stayed as it is, since an export writes several files in turn.
    pub fn has_settled_change(&mut self) -> bool {
        let mut is_changing = false;
        for (path, known) in &mut self.stamps {
            let now = stamp(path);
            is_changing |= std::mem::replace(known, now) != now;
        }
        self.restless += u8::from(is_changing);
        let is_due = self.restless >= PATIENCE || self.restless > 0 && !is_changing;
        if is_due {
            self.restless = 0;
        }
        is_due
    }
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|facts| (facts.modified().ok(), facts.len()))
}

/// The folder that holds `path`, as a path that can be asked about.
pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

/// What a folder holds, but for what is hidden.
pub fn contents(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
}

/// `root` and the folders in it at any depth, not through links.
pub fn folders_under(root: &Path) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), vec![root.to_path_buf()]);
    while let Some(folder) = waiting.pop() {
        waiting.extend(contents(&folder).filter(|it| it.file_type().is_ok_and(|it| it.is_dir())).map(|it| it.path()));
        found.push(folder);
    }
    found
}
