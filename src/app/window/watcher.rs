//! Notices when the files behind loaded sheets are saved.
//!
//! It watches folders, not files, because many editors save by writing a new file and renaming it over the old one.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::report;
use crate::assets::Assets;
use crate::error::Diagnostic;

/// An export writes an image and then its descriptor; waiting for a pause loads them together.
const QUIET: Duration = Duration::from_millis(80);
/// The longest wait, for files that never pause.
const PATIENCE: Duration = Duration::from_millis(300);

pub(super) struct Watcher {
    assets: Assets,
    system: Option<(RecommendedWatcher, Receiver<notify::Result<Event>>)>,
    revision: Option<u64>,
    folders: BTreeSet<PathBuf>,
    /// Systems spell the same folder in different ways, so files are known by their names alone.
    file_names: HashSet<OsString>,
    /// When the first and the last change that have not been acted on came.
    changed: Option<(Instant, Instant)>,
}

fn warn(error: &notify::Error) {
    report::tell(Diagnostic::warning(format!("saved files may not reload, because they cannot be watched: {error}")));
}

impl Watcher {
    pub fn new(assets: &Assets, is_on: bool) -> Self {
        let (sender, events) = mpsc::channel();
        let system = is_on.then(|| notify::recommended_watcher(sender).inspect_err(warn).ok()).flatten();
        let (folders, file_names) = Default::default();
        Self {
            assets: assets.clone(),
            system: system.map(|it| (it, events)),
            revision: None,
            folders,
            file_names,
            changed: None,
        }
    }

    /// Whether it is time to look for changed sheets. Call it once a frame.
    pub fn has_settled_changes(&mut self) -> bool {
        if self.revision.replace(self.assets.revision()) != self.revision {
            self.watch_dependencies();
        }
        while let Some(event) = self.system.as_ref().and_then(|(_, events)| events.try_recv().ok()) {
            // After an error or an overflow, changes may have been missed.
            if event.map_or(true, |event| event.need_rescan() || self.matters(&event)) {
                self.note_change();
            }
        }
        self.changed.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= PATIENCE).is_some()
    }

    fn note_change(&mut self) {
        let now = Instant::now();
        self.changed = Some((self.changed.map_or(now, |(first, _)| first), now));
    }

    fn matters(&mut self, event: &Event) -> bool {
        match event.kind {
            EventKind::Access(_) => false,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                // A folder that is replaced takes its watch with it.
                if event.paths.iter().filter(|path| self.folders.remove(*path)).count() > 0
                    || event.paths.iter().any(|it| it.is_dir())
                {
                    self.revision = None;
                }
                true
            }
            _ => event.paths.iter().filter_map(|path| path.file_name()).any(|name| self.file_names.contains(name)),
        }
    }

    fn watch_dependencies(&mut self) {
        let Some((system, _)) = &mut self.system else { return };
        let (mut files, folders) = self.assets.dependencies();
        // A link's own folder hears nothing when its target is saved.
        let targets: Vec<_> =
            files.iter().filter(|it| it.is_symlink()).filter_map(|it| it.canonicalize().ok()).collect();
        files.extend(targets);
        self.file_names = files.iter().filter_map(|file| file.file_name()).map(OsString::from).collect();
        let parents = files.iter().filter_map(|file| file.parent()).chain(folders.iter().map(PathBuf::as_path));
        let wanted: BTreeSet<_> =
            parents.map(|it| if it.as_os_str().is_empty() { Path::new(".") } else { it }).collect();
        let mut is_more = false;
        for folder in wanted.into_iter().filter_map(|folder| folder.canonicalize().ok()) {
            if self.folders.insert(folder.clone()) {
                is_more |= system.watch(&folder, RecursiveMode::NonRecursive).inspect_err(warn).is_ok();
            }
        }
        // A file may have been saved between its load and its watch.
        if is_more {
            self.note_change();
        }
    }
}
