//! Settings files as assets.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::assets::asset::{Asset, Context};
use crate::base::error::{Diagnostic, Result};
use crate::import::{self, Tunable};

/// The latest good values of a settings file, from [`World::settings`](crate::World::settings). Clones share them.
#[derive(Clone, Debug)]
pub struct Settings<T> {
    values: Arc<Mutex<Arc<T>>>,
    path: Option<Arc<Path>>,
}

impl<T> Settings<T> {
    /// The values as they are now. `Arc::ptr_eq` on two of these tells whether the file was reloaded in between.
    pub fn get(&self) -> Arc<T> {
        self.values.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Puts a problem with the values in their file, if they follow one.
    pub(crate) fn blame(&self, problem: Diagnostic) -> Diagnostic {
        match &self.path {
            Some(path) => problem.in_file(&**path),
            None => problem,
        }
    }
}

/// Values that follow no file.
impl<T: Tunable> From<T> for Settings<T> {
    fn from(values: T) -> Self {
        Self { values: Arc::new(Mutex::new(Arc::new(values))), path: None }
    }
}

impl<T: Tunable> Asset for Settings<T> {
    type Options = ();

    const NOUN: &str = "settings file";
    const FOLDER: &str = "assets";
    const ENDINGS: &[&str] = &["json"];

    fn from_file(path: &Path, _options: &(), context: &mut Context<'_>) -> Result<Self> {
        let (values, warnings) = import::load_settings::<T>(context.source, path)?;
        context.problems.extend(warnings);
        Ok(Self { path: Some(path.into()), ..values.into() })
    }

    /// Every clone of the handle gets the new values.
    fn replace_with(&mut self, new: Self) {
        *self.values.lock().unwrap_or_else(PoisonError::into_inner) = new.get();
    }
}
