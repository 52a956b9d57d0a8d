//! Settings that follow their file.

use std::any::Any;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::files::Files;
use super::record::{Reads, Recorder};
use crate::base::error::{Diagnostic, Result};
use crate::import::{Source, Tunable, load_settings};

/// The latest good values of a settings file, from [`World::settings`](crate::World::settings). Clones share them.
#[derive(Clone, Debug)]
pub struct Settings<T>(Arc<Mutex<Arc<T>>>);

impl<T> Settings<T> {
    /// The values as they are now. `Arc::ptr_eq` on two of these tells whether the file was reloaded in between.
    pub fn get(&self) -> Arc<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Values that follow no file.
impl<T: Tunable> From<T> for Settings<T> {
    fn from(values: T) -> Self {
        Self(Arc::new(Mutex::new(Arc::new(values))))
    }
}

/// [`Settings`] of any type.
trait Reloadable: Any + Send {
    /// Gives the warnings.
    fn load(&self, source: &dyn Source, path: &Path) -> Result<Vec<Diagnostic>>;
}

impl<T: Tunable> Reloadable for Settings<T> {
    fn load(&self, source: &dyn Source, path: &Path) -> Result<Vec<Diagnostic>> {
        let (values, warnings) = load_settings(source, path)?;
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(values);
        Ok(warnings)
    }
}

/// A settings file that has been asked for.
pub(super) struct SettingsFile {
    path: PathBuf,
    settings: Box<dyn Reloadable>,
    pub reads: Reads,
    /// Of the last try: its warnings, or why it failed.
    pub outcome: Result<Vec<Diagnostic>>,
    pub has_loaded: bool,
}

impl SettingsFile {
    pub fn new<T: Tunable>(path: &Path) -> Self {
        let settings = Box::new(Settings::<T>(Arc::default()));
        Self { path: path.into(), settings, reads: Reads::default(), outcome: Ok(Vec::new()), has_loaded: false }
    }

    /// Its settings, if it is that file and they have that type.
    pub fn handle<T: Tunable>(&self, path: &Path) -> Option<Settings<T>> {
        (&*self.settings as &dyn Any).downcast_ref().filter(|_| self.path == path).cloned()
    }

    pub fn load(&mut self, files: &Files) {
        let recorder = Recorder { files, reads: Default::default() };
        self.outcome = self.settings.load(&recorder, &self.path);
        self.reads = recorder.reads.into_inner();
        self.has_loaded |= self.outcome.is_ok();
    }
}

impl fmt::Debug for SettingsFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SettingsFile({:?})", self.path)
    }
}
