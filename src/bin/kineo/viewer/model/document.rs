//! One open sheet: its descriptor's undo history, the sheet that the current version loads as, and whether it is saved.
//!
//! The sheet that is shown always comes from the real loader, from exactly the bytes that saving writes.

use std::path::{Path, PathBuf};

use kineo::tools::{Descriptor, FileWatcher};
use kineo::{Diagnostic, Error, SpriteSheet};

use super::cursor::Change;
use super::folders;
use super::listing::FramePosition;

const MAX_UNDO_STEPS: usize = 1000;

pub struct Document {
    path: PathBuf,
    /// The last version of the sheet that loaded.
    sheet: Option<SpriteSheet>,
    /// Why the latest load failed, if it did.
    failure: Option<Error>,
    /// The descriptor's versions, or the reason that the sheet cannot be edited.
    history: Result<History, Error>,
    revision: u64,
    watcher: FileWatcher,
}

struct History {
    /// The version that was last read from disk or written to it.
    saved: Descriptor,
    current: Descriptor,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether somebody else has changed the file since `saved`.
    has_conflict: bool,
}

/// One entry of the undo or redo stack: the version to go to, and the name and frame of the change.
struct Step {
    version: Descriptor,
    label: String,
    position: Option<FramePosition>,
}

enum Direction {
    Undo,
    Redo,
}

impl History {
    fn new(saved: Descriptor) -> Self {
        Self { current: saved.clone(), saved, undo: Vec::new(), redo: Vec::new(), has_conflict: false }
    }

    fn is_unsaved(&self) -> bool {
        self.current != self.saved
    }

    fn mark_saved(&mut self, on_disk: Descriptor) {
        self.saved = on_disk;
        self.has_conflict = false;
    }

    fn advance(&mut self, version: Descriptor, label: String, position: Option<FramePosition>) {
        if self.undo.len() == MAX_UNDO_STEPS {
            self.undo.remove(0);
        }
        self.undo.push(Step { version: std::mem::replace(&mut self.current, version), label, position });
        self.redo.clear();
    }
}

impl Document {
    /// A sheet that does not load is open too, so that its problems show and mending it is noticed.
    pub fn open(path: &Path) -> Self {
        let history = Err(Error::new("the sheet has not loaded"));
        let mut document = Self {
            path: path.into(),
            sheet: None,
            failure: None,
            history,
            revision: 0,
            watcher: FileWatcher::default(),
        };
        document.reload();
        document
    }

    pub fn sheet(&self) -> Option<&SpriteSheet> {
        self.sheet.as_ref()
    }

    pub fn descriptor(&self) -> Option<&Descriptor> {
        self.history.as_ref().ok().map(|history| &history.current)
    }

    /// Grows whenever [`sheet`](Self::sheet) is replaced.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The sheet's errors and warnings, and the reason that it cannot be edited, if there is one.
    pub fn problems(&self) -> Vec<&Diagnostic> {
        match (&self.failure, &self.sheet) {
            (None, Some(sheet)) => {
                let locked = self.history.as_ref().err().into_iter().flat_map(Error::diagnostics);
                locked.chain(sheet.warnings()).collect()
            }
            (failure, _) => failure.iter().flat_map(Error::diagnostics).collect(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.history.as_ref().is_ok_and(History::is_unsaved)
    }

    /// Whether saving would overwrite what somebody else has written.
    pub fn has_conflict(&self) -> bool {
        self.is_unsaved() && self.history.as_ref().is_ok_and(|history| history.has_conflict)
    }

    /// The name of the change that undo would take back.
    pub fn undo_label(&self) -> Option<&str> {
        Some(&self.history.as_ref().ok()?.undo.last()?.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.history.as_ref().ok()?.redo.last()?.label)
    }

    /// Makes the whole change as one step, or none of it.
    pub fn change(&mut self, Change { label, position, edits }: Change) -> kineo::Result {
        let history = self.history.as_mut().map_err(|error| error.clone())?;
        let (Some(sheet), None) = (&self.sheet, &self.failure) else {
            return Err(Error::new("the sheet cannot be edited until its errors are mended"));
        };
        let (version, sheet) = history.current.edit(sheet, &edits)?;
        if version != history.current {
            history.advance(version, label, position);
        }
        self.show(Ok(sheet));
        Ok(())
    }

    /// Returns the frame at which the change was made.
    pub fn undo(&mut self) -> Option<FramePosition> {
        self.step_history(Direction::Undo)
    }

    pub fn redo(&mut self) -> Option<FramePosition> {
        self.step_history(Direction::Redo)
    }

    fn step_history(&mut self, direction: Direction) -> Option<FramePosition> {
        let History { undo, redo, current, .. } = self.history.as_mut().ok()?;
        let (from, to) = match direction {
            Direction::Undo => (undo, redo),
            Direction::Redo => (redo, undo),
        };
        let mut step = from.pop()?;
        std::mem::swap(current, &mut step.version);
        let loaded = current.load();
        let position = step.position;
        to.push(step);
        self.show(loaded);
        position
    }

    /// Fails, and records a [conflict](Self::has_conflict), if the file has changed since it was last read or written.
    pub fn save(&mut self) -> kineo::Result {
        let Some(history) = self.history.as_mut().ok().filter(|it| it.is_unsaved()) else { return Ok(()) };
        history.has_conflict = !history.saved.is_current();
        if history.has_conflict {
            let problem = Diagnostic::error("not saved, because another program has changed the file");
            return Err(problem.in_file(history.current.path()).into());
        }
        self.overwrite()
    }

    /// Saves, whatever is on disk.
    pub fn overwrite(&mut self) -> kineo::Result {
        let history = self.history.as_mut().map_err(|error| error.clone())?;
        history.current.save()?;
        history.mark_saved(history.current.clone());
        Ok(())
    }

    /// Switches to the version that is on disk. Undo brings the unsaved version back.
    pub fn load_from_disk(&mut self) -> kineo::Result {
        let history = self.history.as_mut().map_err(|error| error.clone())?;
        let sheet = SpriteSheet::load(&self.path)?;
        let theirs = Descriptor::of(&sheet)?;
        history.advance(theirs.clone(), "load from disk".into(), None);
        history.mark_saved(theirs);
        self.show(Ok(sheet));
        Ok(())
    }

    /// Reloads if any of the sheet's files has changed. Returns whether it did.
    pub fn follow_disk(&mut self) -> bool {
        let has_changed = self.watcher.poll();
        if has_changed {
            self.reload();
        }
        has_changed
    }

    /// Reads the art again, and the descriptor too unless it has unsaved edits.
    pub fn reload(&mut self) {
        if let Some(history) = self.history.as_mut().ok().filter(|it| it.is_unsaved()) {
            history.has_conflict = !history.saved.is_current();
            let loaded = history.current.load();
            return self.show(loaded);
        }
        let loaded = SpriteSheet::load(&self.path);
        if let Ok(sheet) = &loaded {
            match (Descriptor::of(sheet), &mut self.history) {
                (Ok(read), Ok(history)) if read == history.saved => history.mark_saved(read),
                // Undoing into a version from before somebody else's change would drop that change unseen.
                (read, history) => *history = read.map(History::new),
            }
        }
        self.show(loaded);
    }

    fn show(&mut self, loaded: kineo::Result<SpriteSheet>) {
        self.failure = loaded.as_ref().err().cloned();
        if let Ok(sheet) = loaded {
            self.sheet = Some(sheet);
            self.revision += 1;
        }
        let mut paths = vec![self.path.clone()];
        paths.extend(self.sheet.iter().flat_map(SpriteSheet::files).cloned());
        paths.extend(self.descriptor().map(|it| it.path().into()));
        if self.failure.is_some() {
            // A load that fails does not say what it read.
            paths.extend(self.problems().iter().filter_map(|it| it.file()).map(PathBuf::from));
            paths.extend(folders::contents(&folders::folder_of(&self.path)).map(|entry| entry.path()));
        }
        let folders: Vec<_> = paths.iter().map(|path| folders::folder_of(path)).collect();
        self.watcher.watch(paths.into_iter().chain(folders));
    }
}
