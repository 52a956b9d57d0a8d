//! The sheets under the path that was asked for, and which of them is shown.

use std::path::{Path, PathBuf};

use kineo::tools::{AssetKind, FileWatcher};
use kineo::{Assets, Diagnostic, SpriteSheet};

use super::Document;
use super::folders;

pub struct SheetList {
    root: PathBuf,
    /// Never empty.
    entries: Vec<Entry>,
    shown: usize,
    watcher: FileWatcher,
}

pub struct Entry {
    path: PathBuf,
    /// Kept while it is shown, or has anything to save, undo or redo.
    document: Option<Document>,
}

impl Entry {
    pub fn is_unsaved(&self) -> bool {
        self.document.as_ref().is_some_and(Document::is_unsaved)
    }

    /// A sheet is found under its sidecar's name once that has been saved.
    fn is_at(&self, path: &Path) -> bool {
        self.path == path || self.document.as_ref().and_then(Document::descriptor).is_some_and(|it| it.path() == path)
    }
}

impl SheetList {
    /// Fails only if there is no sheet at `root`. A broken sheet is opened, so that it can be mended.
    pub fn open(root: &Path) -> kineo::Result<Self> {
        if !root.exists() {
            // It may stand for a run of numbered images. If not, the loader knows the nearest name.
            SpriteSheet::load(root)?;
        }
        let mut list = Self { root: root.into(), entries: Vec::new(), shown: 0, watcher: FileWatcher::default() };
        list.rescan();
        if list.entries.is_empty() {
            return Err(Diagnostic::error("the folder holds no sheets").in_file(root).into());
        }
        Ok(list)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// An entry's path from the root.
    pub fn label(&self, index: usize) -> String {
        let path = &self.entries[index].path;
        let inner = path.strip_prefix(&self.root).ok().filter(|it| !it.as_os_str().is_empty());
        inner.or(path.file_name().map(Path::new)).unwrap_or(path).display().to_string()
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    pub fn shown_path(&self) -> &Path {
        &self.entries[self.shown].path
    }

    pub fn show(&mut self, index: usize) {
        if index != self.shown && index < self.entries.len() {
            let is_untouched = |it: &mut Document| !it.is_unsaved() && it.undo_label().or(it.redo_label()).is_none();
            self.entries[self.shown].document.take_if(is_untouched);
            self.shown = index;
        }
    }

    /// The document that is shown. It is opened on first use.
    pub fn document(&mut self) -> &mut Document {
        let Entry { path, document } = &mut self.entries[self.shown];
        document.get_or_insert_with(|| Document::open(path))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(|&index| self.entries[index].is_unsaved())
    }

    /// Saves all that it can. If one fails, that one is shown.
    pub fn save_all(&mut self) -> kineo::Result {
        let mut first_failure = None;
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if let Some(document) = &mut entry.document
                && let Err(error) = document.save()
            {
                first_failure.get_or_insert((index, error));
            }
        }
        let Some((index, error)) = first_failure else { return Ok(()) };
        self.show(index);
        Err(error)
    }

    /// Checks the disk for changes. Returns whether anything was read again.
    pub fn follow_disk(&mut self) -> bool {
        let has_changed = self.watcher.poll();
        if has_changed {
            self.rescan();
        }
        self.document().follow_disk() || has_changed
    }

    pub fn rescan(&mut self) {
        self.watcher.watch(match self.root.is_dir() {
            true => folders::folders_under(&self.root),
            false => vec![folders::folder_of(&self.root)],
        });
        let found = AssetKind::SHEET.find(&Assets::default(), &[&self.root]);
        if found.is_empty() {
            return;
        }
        let shown = self.entries.get(self.shown).map(|entry| entry.path.clone());
        let mut open = std::mem::take(&mut self.entries);
        let mut entries = Vec::new();
        open.retain(|entry| entry.document.is_some());
        for path in found {
            let known = open.iter().position(|entry| entry.is_at(&path));
            entries.push(known.map_or(Entry { path, document: None }, |index| open.remove(index)));
        }
        entries.extend(open.into_iter().filter(Entry::is_unsaved));
        let kept = entries.iter().position(|entry| Some(&entry.path) == shown.as_ref());
        self.shown = kept.unwrap_or(self.shown.min(entries.len() - 1));
        self.entries = entries;
    }
}
