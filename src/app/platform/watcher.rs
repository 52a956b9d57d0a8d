//! Notices when the files behind loaded sheets, levels, sounds and settings are saved.
//!
//! It watches folders, not files, because many editors save by writing a new file and renaming it over the old one.
//!
//! A watch can end with no word: when a folder above is moved, and on Windows when its own is deleted or its queue
//! overflows. And a missing folder takes none. So the folders' times are looked at too, and when any has changed, all
//! the watches are made afresh.
//!
//! Some file systems send no events at all, such as network drives and Windows's folders under WSL. So the files' own
//! times and sizes are looked at as well, a few in each frame.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::report;
use crate::assets::Assets;
use crate::base::error::Diagnostic;

/// An export writes an image and then its descriptor; waiting for a pause loads them together.
const QUIET: Duration = Duration::from_millis(80);
/// The longest wait, for files that never pause.
const PATIENCE: Duration = Duration::from_millis(300);
/// Between two looks at the folders' times.
const LOOK: Duration = Duration::from_millis(250);

/// A frame looks at no more files than this, as each may take a round trip to a server.
const FILES_A_FRAME: usize = 8;

/// When a file was last written, and its length. `None` for one that is missing.
type FileStamp = Option<(Option<SystemTime>, u64)>;

/// When a folder was made, and when its list of files last changed. `None` for one that is missing.
type Stamp = Option<[Option<SystemTime>; 2]>;

pub(super) struct Watcher {
    assets: Assets,
    is_on: bool,
    /// Of the assets, when `folders` and `file_names` were taken from them.
    revision: Option<u64>,
    /// Each as it was when the watches were made.
    folders: BTreeMap<PathBuf, Stamp>,
    /// Each as it was when it was last looked at.
    files: Vec<(PathBuf, FileStamp)>,
    /// How many of `files` have been looked at in this round.
    polled: usize,
    /// Systems spell the same path in different ways, so files are known by their names alone, in lower case.
    file_names: HashSet<String>,
    watches: Option<(RecommendedWatcher, Receiver<notify::Result<Event>>)>,
    has_warned: bool,
    last_look: Option<Instant>,
    /// When the first and the last change that have not been acted on came.
    changed: Option<(Instant, Instant)>,
}

impl Watcher {
    pub fn new(assets: &Assets, is_on: bool) -> Self {
        Self {
            assets: assets.clone(),
            is_on,
            revision: None,
            folders: BTreeMap::new(),
            files: Vec::new(),
            polled: 0,
            file_names: HashSet::new(),
            watches: None,
            has_warned: false,
            last_look: None,
            changed: None,
        }
    }

    /// Whether it is time to look for changed files. Call it once a frame.
    pub fn has_settled_changes(&mut self) -> bool {
        if !self.is_on {
            return false;
        }
        if self.revision.replace(self.assets.revision()) != self.revision {
            self.take_up_dependencies();
        }
        while let Some(event) = self.watches.as_ref().and_then(|(_, events)| events.try_recv().ok()) {
            // After an error or an overflow, changes may have been missed.
            if event.map_or(true, |event| event.need_rescan() || self.matters(&event)) {
                self.note_change();
            }
        }
        self.poll_files();
        let is_settled =
            self.changed.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= PATIENCE).is_some();
        if is_settled || self.last_look.is_none_or(|it| it.elapsed() >= LOOK) {
            if self.polled == self.files.len() {
                self.polled = 0;
            }
            let is_renewed = self.renew_watches();
            // A file may have been saved while it had no watch, which a reload that is due now will see.
            if is_renewed && !is_settled {
                self.note_change();
            }
        }
        is_settled
    }

    fn note_change(&mut self) {
        let now = Instant::now();
        self.changed = Some((self.changed.map_or(now, |(first, _)| first), now));
    }

    fn poll_files(&mut self) {
        let mut has_changed = false;
        for (path, known) in self.files.iter_mut().skip(self.polled).take(FILES_A_FRAME) {
            has_changed |= std::mem::replace(known, file_stamp(path)) != *known;
            self.polled += 1;
        }
        if has_changed {
            self.note_change();
        }
    }

    fn matters(&self, event: &Event) -> bool {
        match event.kind {
            EventKind::Access(_) => false,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => true,
            _ => event.paths.iter().filter_map(|path| file_name(path)).any(|name| self.file_names.contains(&name)),
        }
    }

    fn take_up_dependencies(&mut self) {
        let (mut files, folders) = self.assets.dependencies();
        // A link's own folder hears nothing when its target is saved.
        let targets: Vec<_> =
            files.iter().filter(|it| it.is_symlink()).filter_map(|it| it.canonicalize().ok()).collect();
        files.extend(targets);
        self.file_names = files.iter().filter_map(|file| file_name(file)).collect();

        // A new one counts as missing so far, since it may have been saved after it was loaded.
        let mut known: BTreeMap<_, _> = self.files.drain(..).collect();
        let distinct: BTreeSet<_> = files.iter().collect();
        self.files = distinct.into_iter().map(|file| (file.clone(), known.remove(file).flatten())).collect();
        self.polled = self.polled.min(self.files.len());

        let parents = files.iter().filter_map(|file| file.parent());
        let parents = parents.map(|it| if it.as_os_str().is_empty() { ".".into() } else { PathBuf::from(it) });
        // A new one counts as missing so far, so that the next look gives it a watch.
        let with_stamp = |folder| {
            let known = self.folders.get(&folder).copied().flatten();
            (folder, known)
        };
        self.folders = parents.chain(folders).map(with_stamp).collect();
        self.last_look = None;
    }

    /// Makes the watches afresh if any folder has changed, and tells whether one had.
    fn renew_watches(&mut self) -> bool {
        self.last_look = Some(Instant::now());
        let mut has_changed = false;
        for (folder, known) in &mut self.folders {
            has_changed |= std::mem::replace(known, stamp(folder)) != *known;
        }
        if has_changed
            && let Err(error) = self.watch()
            && !std::mem::replace(&mut self.has_warned, true)
        {
            let message = format!("saved files may be slow to reload, because they cannot be watched: {error}");
            report::tell(Diagnostic::warning(message));
        }
        has_changed
    }

    /// Watches as many of the folders as it can.
    fn watch(&mut self) -> notify::Result<()> {
        // The system allows only so many.
        self.watches = None;
        let (sender, events) = mpsc::channel();
        let (system, _) = self.watches.insert((notify::recommended_watcher(sender)?, events));
        // One at a time, each would stop and start macOS's stream of events.
        let (mut paths, mut outcome) = (system.paths_mut(), Ok(()));
        for folder in self.folders.keys().filter_map(|folder| folder.canonicalize().ok()) {
            let added = paths.add(&folder, RecursiveMode::NonRecursive);
            outcome = outcome.and(if folder.is_dir() { added } else { Ok(()) });
        }
        paths.commit().and(outcome)
    }
}

fn file_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_string_lossy().to_lowercase())
}

fn file_stamp(file: &Path) -> FileStamp {
    let facts = file.metadata().ok()?;
    Some((facts.modified().ok(), facts.len()))
}

fn stamp(folder: &Path) -> Stamp {
    let facts = folder.metadata().ok().filter(|facts| facts.is_dir())?;
    Some([facts.created().ok(), facts.modified().ok()])
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::platformer::PlatformerSettings;
    use crate::{Settings, World};

    const FILE: &str = "assets/moves/hero.settings.json";

    /// A game with built-in settings, which a file on disk replaces.
    struct Game {
        root: tempfile::TempDir,
        world: World,
        settings: Settings<PlatformerSettings>,
        watcher: Watcher,
    }

    impl Game {
        fn new() -> Self {
            let root = tempfile::tempdir().unwrap();
            let assets = Assets::in_folder(root.path()).with_file(FILE, b"{}");
            let (watcher, world) = (Watcher::new(&assets, true), World::new(1, 1).with_assets(assets));
            let mut game = Self { root, settings: world.settings(FILE).unwrap(), world, watcher };
            game.run_for(PATIENCE * 2);
            game
        }

        fn path(&self, name: &str) -> PathBuf {
            self.root.path().join(name)
        }

        fn save(&self, name: &str, jump_height: u8) {
            fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
            fs::write(self.path(name), format!(r#"{{"jump_height": {jump_height}}}"#)).unwrap();
        }

        /// Gives how often it reloaded.
        fn run_for(&mut self, time: Duration) -> usize {
            let (start, mut reloads) = (Instant::now(), 0);
            while start.elapsed() < time {
                if self.watcher.has_settled_changes() {
                    self.world.reload();
                    reloads += 1;
                }
                std::thread::sleep(Duration::from_millis(5));
            }
            reloads
        }

        /// Also waits for the watcher to come to rest, so that what follows has to be noticed by itself.
        #[track_caller]
        fn expect(&mut self, jump_height: u8) {
            let start = Instant::now();
            while self.run_for(PATIENCE * 2) > 0 || self.settings.get().jump_height != f32::from(jump_height) {
                assert!(start.elapsed() < Duration::from_secs(20), "it never came to rest at {jump_height}");
            }
        }
    }

    #[test]
    fn folders_made_later_are_watched_for_saves_in_place_and_by_rename() {
        let mut game = Game::new();
        for height in [11, 12] {
            game.save(FILE, height);
            game.expect(height);
        }
        game.save("saving", 13);
        fs::rename(game.path("saving"), game.path(FILE)).unwrap();
        game.expect(13);
    }

    #[test]
    fn watches_outlive_the_swap_of_a_folder_above() {
        let mut game = Game::new();
        game.save(FILE, 11);
        game.expect(11);
        game.save("new/moves/hero.settings.json", 12);
        fs::rename(game.path("assets"), game.path("old")).unwrap();
        fs::rename(game.path("new"), game.path("assets")).unwrap();
        game.expect(12);
        game.save(FILE, 13);
        game.expect(13);
    }

    #[test]
    fn a_save_that_sends_no_event_is_noticed() {
        let mut game = Game::new();
        game.save(FILE, 11);
        // A write through a hard link is reported only to the folder of the link.
        fs::hard_link(game.path(FILE), game.path("link")).unwrap();
        game.expect(11);
        game.save("link", 12);
        game.expect(12);
    }

    #[test]
    fn writing_to_a_file_that_nothing_was_loaded_from_reloads_nothing() {
        let mut game = Game::new();
        game.save("assets/moves/log", 0);
        game.save(FILE, 11);
        game.expect(11);
        game.save("assets/moves/log", 1);
        assert_eq!(game.run_for(PATIENCE * 2), 0);
    }
}
