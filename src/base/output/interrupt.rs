//! What Ctrl-C and SIGTERM do while files are being written.
//!
//! A game's run ends as if its window had been closed. Any other work stops at once, but never between the renames of
//! files that belong together, and it leaves no temporary file.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// The number of the signal that has been received, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// How many [`SignalListener`]s there are.
static LISTENERS: AtomicUsize = AtomicUsize::new(0);
/// Whether a [`SignalListener`] has seen the signal, so that the program is about to end by itself.
static WAS_NOTICED: AtomicBool = AtomicBool::new(false);
static TEMPORARY_FILES: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static CRITICAL_SECTION: Mutex<()> = Mutex::new(());

/// The files and folders to delete if the process is stopped.
pub(super) fn temporary_files() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    TEMPORARY_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` to its end, even if Ctrl-C comes meanwhile. Calls must not be nested.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    catch_signals();
    let _held = CRITICAL_SECTION.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Makes a folder with `create`, and has it deleted with all that it holds if Ctrl-C stops the process.
///
/// Make each file and folder inside it [`uninterrupted`], or one could appear while it is being deleted.
#[cfg(feature = "cli")]
pub fn delete_if_interrupted<F: AsRef<std::path::Path>, E>(create: impl FnOnce() -> Result<F, E>) -> Result<F, E> {
    uninterrupted(|| create().inspect(|folder| _ = temporary_files().insert(folder.as_ref().into())))
}

/// While one exists, a signal does not stop the process at once. Its owner must poll it and shut down cleanly.
pub(crate) struct SignalListener(());

impl SignalListener {
    pub fn new() -> Self {
        LISTENERS.fetch_add(1, Ordering::SeqCst);
        catch_signals();
        Self(())
    }

    pub fn is_interrupted(&self) -> bool {
        let has_signal = SIGNAL.load(Ordering::SeqCst) != 0;
        WAS_NOTICED.fetch_or(has_signal, Ordering::SeqCst);
        has_signal
    }
}

impl Drop for SignalListener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, Ordering::SeqCst);
    }
}

#[cfg(not(any(unix, windows)))]
pub(super) fn catch_signals() {}

/// Installs the signal handlers, once. A program that never calls this keeps the system's default handling.
#[cfg(any(unix, windows))]
pub(super) fn catch_signals() {
    use std::time::Duration;
    use std::{fs, process, thread};

    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{flag, low_level};

    /// A signal handler may do little more than set a flag, so a thread looks at the flag this often.
    const POLL_INTERVAL: Duration = Duration::from_millis(25);
    /// A run that has not ended this long after the signal is stuck.
    const GRACE_PERIOD: Duration = Duration::from_secs(10);

    fn stop_when_signalled() {
        while SIGNAL.load(Ordering::SeqCst) == 0 {
            thread::sleep(POLL_INTERVAL);
        }
        if LISTENERS.load(Ordering::SeqCst) > 0 || WAS_NOTICED.load(Ordering::SeqCst) {
            thread::sleep(GRACE_PERIOD);
        }
        // Both locks are held to the end, so that nothing more is renamed or created.
        let _held = CRITICAL_SECTION.lock();
        let files = temporary_files();
        for file in files.iter() {
            let _ = fs::remove_file(file).or_else(|_| fs::remove_dir_all(file));
        }
        let _ = low_level::emulate_default_handler(SIGNAL.load(Ordering::SeqCst) as i32);
        process::exit(1);
    }

    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        // If any of this fails, a signal stops the process as it always does, which still leaves the old files whole.
        if thread::Builder::new().name("kineo signals".into()).spawn(stop_when_signalled).is_ok() {
            for signal in [SIGINT, SIGTERM] {
                let _ = flag::register_usize(signal, SIGNAL.clone(), signal as usize);
            }
        }
        // Catching this makes a write beyond `ulimit -f` fail, as on a full disk, and not kill the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    });
}
