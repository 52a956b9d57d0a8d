//! The trait that each kind of asset implements.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use crate::base::error::{Diagnostic, Result};
use crate::import::{self, LoadOptions, Source};
use crate::model::sprite::Lineage;

/// A kind of asset, such as a sheet or a sound. A value is a handle: clones are cheap, and share the data.
///
/// A kind need only say where its files are and how to read one. The store then loads it by name or by path, caches it
/// and reloads it, and `kineo check` finds and checks its files.
pub(crate) trait Asset: Clone + Send + 'static {
    /// What a game can say, besides the name or path, about how to load one. `()` if there is nothing.
    type Options: Clone + Default + Eq + Hash + Send;

    /// What messages call one, such as `sound`.
    const NOUN: &str;
    /// The folder in which names are looked up.
    const FOLDER: &str;
    /// The endings of its files, without the dot, in order of preference. Every file with such an ending counts as one of
    /// this kind, in any folder. So where other files have the same last part, use two parts, as in `credits.txt`.
    ///
    /// A kind that is recognised by its content has none, and overrides [`find`](Self::find).
    const ENDINGS: &[&str];
    /// Whether it can change what a step does. If so, recordings hold a hash of its files.
    const AFFECTS_SIMULATION: bool = true;
    /// Whether one that has failed to load is tried again each time that it is asked for, or only after a reload.
    const RETRIES_AT_ONCE: bool = true;

    /// Reads one from its file. Whatever this reads through `context.source` is watched for changes.
    fn from_file(path: &Path, options: &Self::Options, context: &mut Context<'_>) -> Result<Self>;

    /// Reads the one of that name.
    fn from_name(name: &str, options: &Self::Options, context: &mut Context<'_>) -> Result<Self> {
        let path = import::find_named(context.source, name, Self::NOUN, Self::FOLDER, Self::ENDINGS)?;
        Self::from_file(&path, options, context)
    }

    /// Changes the store's handle to a reloaded version. By default, other handles keep the old version.
    fn replace_with(&mut self, new: Self) {
        *self = new;
    }

    /// Whether the store may drop this handle to save memory, and load it again if it is asked for.
    fn can_be_freed(&self) -> bool {
        false
    }

    /// The files of this kind among `paths` and in the folders among them, at any depth, each once.
    fn find(source: &dyn Source, paths: &[&Path]) -> Vec<PathBuf> {
        import::find_by_ending(source, paths, Self::ENDINGS)
    }

    /// Adds every problem of a file to `context`, for `kineo check`. Returns how many assets the file holds.
    ///
    /// `flags` are what the command line says about cutting images.
    fn check(path: &Path, _flags: &LoadOptions, context: &mut Context<'_>) -> usize {
        let outcome = Self::from_file(path, &Self::Options::default(), context);
        context.report(outcome);
        1
    }
}

/// What an asset is given while it loads.
pub(crate) struct Context<'a> {
    pub source: &'a dyn Source,
    /// The same for every version of one asset, so that a world can tell what a reloaded one replaces.
    pub lineage: Lineage,
    /// A load adds its warnings here. A check adds errors too.
    pub problems: Vec<Diagnostic>,
}

impl<'a> Context<'a> {
    pub fn new(source: &'a dyn Source, lineage: Lineage) -> Self {
        Self { source, lineage, problems: Vec::new() }
    }

    /// Adds a failure to the problems, so that a check can go on.
    pub fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.inspect_err(|failure| self.problems.extend_from_slice(failure.diagnostics())).ok()
    }
}
