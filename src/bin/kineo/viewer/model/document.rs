//! One open sheet: its descriptor's versions, what the newest loads as, and how that stands to the disk.
//!
//! The sheet that is shown always comes from the real loader, over the very bytes that saving writes.

use std::path::{Path, PathBuf};

use kineo::tools::Descriptor;

use kineo::{Diagnostic, Error, SpriteSheet};

use super::Change;
use super::watch::{self, Watch};

const UNDO_STEPS: usize = 1000;

/// A frame, by its animation's index and its place in that one's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub animation: usize,
    pub at: usize,
}

pub struct Document {
    path: PathBuf,
    /// The last one that loaded.
    sheet: Option<SpriteSheet>,
    /// Why there is no newer one.
    failure: Option<Error>,
    /// Or why the sheet cannot be edited.
    history: Result<History, Error>,
    revision: u64,
    watch: Watch,
}

struct History {
    /// As it was last read or written.
    saved: Descriptor,
    now: Descriptor,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether somebody else has changed the file since `saved`.
    is_contested: bool,
}

/// The version on the other side of a change.
struct Step {
    version: Descriptor,
    label: String,
    spot: Option<Spot>,
}

enum Way {
    Back,
    Forward,
}

impl History {
    fn new(saved: Descriptor) -> Self {
        Self { now: saved.clone(), saved, undo: Vec::new(), redo: Vec::new(), is_contested: false }
    }

    fn is_unsaved(&self) -> bool {
        self.now != self.saved
    }

    fn advance(&mut self, version: Descriptor, label: String, spot: Option<Spot>) {
        if self.undo.len() == UNDO_STEPS {
            self.undo.remove(0);
        }
        self.undo.push(Step { version: std::mem::replace(&mut self.now, version), label, spot });
        self.redo.clear();
    }
}

impl Document {
    /// A sheet that does not load is open too, so that its problems show and mending it is noticed.
    pub fn open(path: &Path) -> Self {
        let history = Err(Error::new("the sheet has not loaded"));
        let mut document =
            Self { path: path.into(), sheet: None, failure: None, history, revision: 0, watch: Watch::default() };
        document.reload();
        document
    }

    pub fn sheet(&self) -> Option<&SpriteSheet> {
        self.sheet.as_ref()
    }

    pub fn descriptor(&self) -> Option<&Descriptor> {
        self.history.as_ref().ok().map(|history| &history.now)
    }

    /// Grows whenever [`sheet`](Self::sheet) is replaced.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Errors and warnings, of the sheet and of editing it.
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
    pub fn is_contested(&self) -> bool {
        self.is_unsaved() && self.history.as_ref().is_ok_and(|history| history.is_contested)
    }

    /// What undoing would take back.
    pub fn undo_label(&self) -> Option<&str> {
        Some(&self.history.as_ref().ok()?.undo.last()?.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.history.as_ref().ok()?.redo.last()?.label)
    }

    /// Makes the whole change as one step, or none of it.
    pub fn change(&mut self, Change { label, spot, edits }: Change) -> kineo::Result {
        let history = self.history.as_mut().map_err(|error| error.clone())?;
        let (Some(sheet), None) = (&self.sheet, &self.failure) else {
            return Err(Error::new("the sheet cannot be edited until its errors are mended"));
        };
        let (version, sheet) = history.now.edit(sheet, &edits)?;
        if version != history.now {
            history.advance(version, label, spot);
        }
        self.show(Ok(sheet));
        Ok(())
    }

    /// Gives the frame at which the change was made.
    pub fn undo(&mut self) -> Option<Spot> {
        self.travel(Way::Back)
    }

    pub fn redo(&mut self) -> Option<Spot> {
        self.travel(Way::Forward)
    }

    fn travel(&mut self, way: Way) -> Option<Spot> {
        let History { undo, redo, now, .. } = self.history.as_mut().ok()?;
        let (from, to) = match way {
            Way::Back => (undo, redo),
            Way::Forward => (redo, undo),
        };
        let mut step = from.pop()?;
        std::mem::swap(now, &mut step.version);
        let (loaded, spot) = (now.load(), step.spot);
        to.push(step);
        self.show(loaded);
        spot
    }

    /// Fails, and marks the document as [contested](Self::is_contested), if the file is not as it was last seen.
    pub fn save(&mut self) -> kineo::Result {
        let Some(history) = self.history.as_mut().ok().filter(|it| it.is_unsaved()) else { return Ok(()) };
        history.is_contested = !history.saved.is_current();
        if history.is_contested {
            let problem = Diagnostic::error("not saved, because another program has changed the file");
            return Err(problem.in_file(history.now.path()).into());
        }
        self.overwrite()
    }

    /// Saves, whatever is on disk.
    pub fn overwrite(&mut self) -> kineo::Result {
        let history = self.history.as_mut().map_err(|error| error.clone())?;
        history.now.save()?;
        (history.saved, history.is_contested) = (history.now.clone(), false);
        Ok(())
    }

    /// Goes over to what is on disk. Undo brings the unsaved version back.
    pub fn take_from_disk(&mut self) -> kineo::Result {
        let history = self.history.as_mut().map_err(|error| error.clone())?;
        let sheet = SpriteSheet::load(&self.path)?;
        let theirs = Descriptor::of(&sheet)?;
        history.advance(theirs.clone(), "load from disk".into(), None);
        (history.saved, history.is_contested) = (theirs, false);
        self.show(Ok(sheet));
        Ok(())
    }

    /// Looks at the disk, and reloads if need be. Gives whether it did.
    pub fn follow_disk(&mut self) -> bool {
        let has_changed = self.watch.has_settled_change();
        if has_changed {
            self.reload();
        }
        has_changed
    }

    /// Reads the art again, and the descriptor too unless it has unsaved edits.
    pub fn reload(&mut self) {
        if let Some(history) = self.history.as_mut().ok().filter(|it| it.is_unsaved()) {
            history.is_contested = !history.saved.is_current();
            let loaded = history.now.load();
            return self.show(loaded);
        }
        let loaded = SpriteSheet::load(&self.path);
        if let Ok(sheet) = &loaded {
            match (Descriptor::of(sheet), &mut self.history) {
                (Ok(read), Ok(history)) if read == history.saved => {
                    (history.saved, history.is_contested) = (read, false)
                }
                // Undoing into a version from before somebody else's change would drop that change unseen.
                (read, history) => *history = read.map(History::new),
            }
        }
        self.show(loaded);
    }

    fn show(&mut self, loaded: kineo::Result<SpriteSheet>) {
        self.failure = loaded.as_ref().err().cloned();
        if let Ok(sheet) = loaded {
            (self.sheet, self.revision) = (Some(sheet), self.revision + 1);
        }
        let mut paths = vec![self.path.clone()];
        paths.extend(self.sheet.iter().flat_map(SpriteSheet::files).cloned());
        paths.extend(self.descriptor().map(|it| it.path().into()));
        if self.failure.is_some() {
            // A load that fails does not say what it read.
            paths.extend(self.problems().iter().filter_map(|it| it.file()).map(PathBuf::from));
            paths.extend(watch::contents(&watch::folder_of(&self.path)).map(|entry| entry.path()));
        }
        let folders: Vec<_> = paths.iter().map(|path| watch::folder_of(path)).collect();
        self.watch.follow(paths.into_iter().chain(folders));
    }
}
