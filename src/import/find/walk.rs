//! Walks through files and folders, for everything that searches for sheets, levels, sounds or settings.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::file_name::in_natural_order;
use crate::import::source::{Source, identity};

pub(crate) struct Walk<'a> {
    source: &'a dyn Source,
    /// Sub-folders of these names are not entered.
    skipped: &'a [&'a str],
    /// The identities of the paths visited. A link may lead back to a folder above, and two paths may name one file.
    seen: HashSet<PathBuf>,
}

impl<'a> Walk<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, skipped: &[], seen: HashSet::new() }
    }

    pub fn skipping(self, skipped: &'a [&'a str]) -> Self {
        Self { skipped, ..self }
    }

    /// `start` and the folders under it that have not been visited yet, each with its files, in natural order.
    pub fn folders(&mut self, start: &Path) -> Vec<(PathBuf, Vec<PathBuf>)> {
        let mut waiting = vec![start.to_path_buf()];
        let mut found = Vec::new();
        while let Some(folder) = waiting.pop() {
            if !self.seen.insert(identity(self.source, &folder)) {
                continue;
            }
            let entries = self.source.list(&folder).unwrap_or_default();
            let (inner, files): (Vec<_>, Vec<_>) = in_natural_order(&entries).into_iter().partition(|it| it.is_folder);
            let inner = inner.iter().filter(|entry| !self.skipped.contains(&entry.name.as_str()));
            waiting.extend(inner.rev().map(|entry| folder.join(&entry.name)));
            let files = files.iter().map(|entry| folder.join(&entry.name)).collect();
            found.push((folder, files));
        }
        found
    }

    /// The wanted files at those paths, each once. `is_wanted` is also told whether `paths` named the file itself.
    pub fn files<'p>(
        mut self,
        paths: impl Iterator<Item = &'p Path>,
        is_wanted: impl Fn(&Path, bool) -> bool,
    ) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for path in paths {
            let files = match self.source.list(path) {
                Some(_) => self.folders(path).into_iter().flat_map(|(_, files)| files).collect(),
                None => vec![path.to_path_buf()],
            };
            let wanted = files.into_iter().filter(|file| is_wanted(file, file == path));
            found.extend(wanted.filter(|file| self.seen.insert(identity(self.source, file))));
        }
        found
    }
}
