//! Notices changes to files and folders by polling their times and sizes.
//!
//! The system's change events would not be enough: network drives and Windows's folders under WSL send none, and a watch
//! can end silently when a folder above it is moved.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const MIN_POLL_INTERVAL: Duration = Duration::from_millis(80);
const MAX_POLL_INTERVAL: Duration = Duration::from_secs(2);
/// The pause after a poll that found nothing, as a multiple of its duration. This keeps the cost to 2% of a core.
const PAUSE_FACTOR: u32 = 50;
/// Files that never stop changing are reported after this many polls.
const MAX_UNSETTLED_POLLS: u8 = 4;
/// The coarsest resolution of any file system's times, which is FAT's.
const COARSEST_TIME: Duration = Duration::from_secs(2);

/// Watches a set of files and folders. A folder changes when an entry is added, removed or renamed.
#[derive(Default)]
pub struct FileWatcher {
    /// `None` for a path that does not exist.
    stamps: HashMap<PathBuf, Option<Stamp>>,
    /// How many polls in a row have found a change that has yet to be reported.
    unsettled_polls: u8,
    last_poll_took: Duration,
}

impl FileWatcher {
    /// Replaces the set of paths. A change to a path that stays in the set is not lost.
    pub fn watch(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.replace_paths(paths, Stamp::of);
    }

    /// Like [`watch`](Self::watch), for files that were read a while ago. Each new one counts as changed, as it may have.
    pub(crate) fn watch_loaded(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.replace_paths(paths, |_| None);
    }

    fn replace_paths(&mut self, paths: impl IntoIterator<Item = PathBuf>, first_stamp: fn(&Path) -> Option<Stamp>) {
        let old = std::mem::take(&mut self.stamps);
        for path in paths {
            self.stamps
                .entry(path)
                .or_insert_with_key(|path| old.get(path).copied().unwrap_or_else(|| first_stamp(path)));
        }
    }

    /// Looks at every path. Returns true when there has been a change, and then a poll that found no more.
    ///
    /// That wait lets an export finish writing its image and its descriptor, so that they are loaded together.
    pub fn poll(&mut self) -> bool {
        let start = Instant::now();
        let mut has_changed = false;
        for (path, known) in &mut self.stamps {
            let stamp = Stamp::of(path);
            has_changed |= stamp != *known;
            *known = stamp;
        }
        self.last_poll_took = start.elapsed();

        self.unsettled_polls += u8::from(has_changed);
        let is_due = self.unsettled_polls >= MAX_UNSETTLED_POLLS || self.unsettled_polls > 0 && !has_changed;
        if is_due {
            self.unsettled_polls = 0;
        }
        is_due
    }

    /// How long to wait before the next poll. Thousands of files are polled less often, except just after a change.
    pub(crate) fn time_to_next_poll(&self) -> Duration {
        if self.unsettled_polls > 0 {
            return MIN_POLL_INTERVAL;
        }
        (self.last_poll_took * PAUSE_FACTOR).clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL)
    }
}

/// The metadata that a save changes. For a symbolic link, it is that of the target.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
    /// The inode and its change time, which also catch a file that is replaced with its old time, or made readable.
    #[cfg(unix)]
    inode: (u64, i64, i64),
    /// Where times are in whole seconds, a second save could leave all else the same. This flag turning false counts as
    /// one more change, which catches that save.
    is_too_recent_to_trust: bool,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let modified = metadata.modified().ok();
        // On a FAT drive, Windows does not update a folder's time when an entry is added.
        let counts_entries = cfg!(windows) && metadata.is_dir();
        Some(Self {
            modified,
            length: if counts_entries { fs::read_dir(path).map_or(0, Iterator::count) as u64 } else { metadata.len() },
            #[cfg(unix)]
            inode: {
                use std::os::unix::fs::MetadataExt;
                (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
            },
            is_too_recent_to_trust: modified.is_some_and(is_coarse_and_recent),
        })
    }
}

fn is_coarse_and_recent(time: SystemTime) -> bool {
    let is_coarse = time.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0);
    is_coarse && time.elapsed().is_ok_and(|age| age < COARSEST_TIME)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_reported_when_it_settles_or_at_the_fourth_poll() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let mut watcher = FileWatcher::default();
        watcher.watch([path.clone()]);
        let save_and_poll = |length| {
            fs::write(&path, vec![0; length]).unwrap();
            watcher.poll()
        };
        assert_eq!([1, 2, 3, 4, 5].map(save_and_poll), [false, false, false, true, false]);
        assert_eq!([watcher.poll(), watcher.poll()], [true, false]);
    }

    #[test]
    fn a_time_in_whole_seconds_is_not_trusted_while_it_is_recent() {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let times = [Duration::new(seconds, 0), Duration::new(seconds - 1, 1), Duration::new(seconds - 2, 0)];
        assert_eq!(times.map(|time| is_coarse_and_recent(SystemTime::UNIX_EPOCH + time)), [true, false, false]);
    }
}
