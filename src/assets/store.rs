//! The one store of loaded assets, of every kind.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use super::asset::{Asset, Context};
use super::files::Files;
use super::reads::{LoadCache, Reads, Recorder, hash};
use crate::base::error::{Diagnostic, Error, Result};
use crate::model::sprite::Lineage;

/// How a game asks for an asset.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    Name(Cow<'a, str>),
    Path(Cow<'a, Path>),
}

impl Key<'_> {
    fn into_owned(self) -> Key<'static> {
        match self {
            Self::Name(name) => Key::Name(name.into_owned().into()),
            Self::Path(path) => Key::Path(path.into_owned().into()),
        }
    }
}

#[derive(Default)]
pub(super) struct Store {
    /// Every asset that has been asked for, in that order. An entry is never removed.
    entries: Vec<Entry>,
    /// Indexes into `entries`, by the hash of the kind, the key and the options.
    by_hash: HashMap<u64, Vec<usize>>,
    cache: LoadCache,
    /// Grows whenever a load is tried.
    pub revision: u64,
    /// Grows whenever an asset that affects the simulation is replaced by a new version.
    pub version: u64,
}

/// One asset that has been asked for, whether or not it loaded.
pub(super) struct Entry {
    key: Key<'static>,
    lineage: Lineage,
    slot: Box<dyn AnySlot>,
    /// What the last good version was made from; `None` if there has been none.
    good_reads: Option<Reads>,
    /// Why the last try failed, and what that try read.
    failure: Option<(Error, Reads)>,
    /// Whether it has had more than one version.
    pub was_reloaded: bool,
    /// Whether it has been asked for since the last call of [`Store::free_unused`].
    is_recently_used: bool,
    /// The warnings of the last good version.
    pub warnings: Vec<Diagnostic>,
    pub affects_simulation: bool,
}

/// The part of an entry that depends on the kind of asset.
struct Slot<A: Asset> {
    options: A::Options,
    /// The last good version, unless it has been freed.
    asset: Option<A>,
}

/// A [`Slot`] of any kind.
trait AnySlot: Any + Send {
    /// Loads the asset. It then asks `has_changed`, and keeps the version that it has if the answer is no.
    fn load(&mut self, key: &Key<'_>, context: &mut Context<'_>, has_changed: &dyn Fn() -> bool) -> Result;

    fn free_if_possible(&mut self);
}

impl<A: Asset> AnySlot for Slot<A> {
    fn load(&mut self, key: &Key<'_>, context: &mut Context<'_>, has_changed: &dyn Fn() -> bool) -> Result {
        let new = match key {
            Key::Name(name) => A::from_name(name, &self.options, context)?,
            Key::Path(path) => A::from_file(path, &self.options, context)?,
        };
        match &mut self.asset {
            Some(old) if has_changed() => old.replace_with(new),
            Some(_) => {}
            None => self.asset = Some(new),
        }
        Ok(())
    }

    fn free_if_possible(&mut self) {
        self.asset.take_if(|asset| asset.can_be_freed());
    }
}

impl Entry {
    /// `None` if it is of another kind.
    fn slot<A: Asset>(&self) -> Option<&Slot<A>> {
        (&*self.slot as &dyn Any).downcast_ref()
    }

    /// `None` if it is of another kind, has never loaded, or has been freed.
    pub fn asset<A: Asset>(&self) -> Option<&A> {
        self.slot::<A>()?.asset.as_ref()
    }

    /// Why its changed files could not be loaded, if an earlier version did load.
    pub fn failed_reload(&self) -> Option<&Error> {
        self.good_reads.as_ref().and(self.failure.as_ref()).map(|(error, _)| error)
    }

    /// What the last good load read, and what a later load that failed read.
    pub fn reads(&self) -> impl Iterator<Item = &Reads> {
        self.good_reads.iter().chain(self.failure.iter().map(|(_, reads)| reads))
    }
}

impl Store {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The latest good version of an asset, which is loaded if the store does not hold it.
    pub fn get<A: Asset>(&mut self, files: &Files, key: Key<'_>, options: &A::Options) -> Result<A> {
        let index = self.index_of::<A>(key, options);
        self.entries[index].is_recently_used = true;
        loop {
            let entry = &self.entries[index];
            match (entry.asset::<A>(), &entry.failure) {
                (Some(asset), _) => return Ok(asset.clone()),
                (None, Some((error, _))) if !A::RETRIES_AT_ONCE => return Err(error.clone()),
                (None, _) => self.load(index, files)?,
            }
        }
    }

    /// Adds an entry if there is none.
    fn index_of<A: Asset>(&mut self, key: Key<'_>, options: &A::Options) -> usize {
        let candidates = self.by_hash.entry(hash((TypeId::of::<A>(), &key, options))).or_default();
        let is_wanted = |entry: &Entry| entry.key == key && entry.slot::<A>().is_some_and(|it| it.options == *options);
        if let Some(&index) = candidates.iter().find(|&&index| is_wanted(&self.entries[index])) {
            return index;
        }
        candidates.push(self.entries.len());
        self.entries.push(Entry {
            key: key.into_owned(),
            lineage: Lineage::new(),
            slot: Box::new(Slot::<A> { options: options.clone(), asset: None }),
            good_reads: None,
            failure: None,
            was_reloaded: false,
            is_recently_used: true,
            warnings: Vec::new(),
            affects_simulation: A::AFFECTS_SIMULATION,
        });
        self.entries.len() - 1
    }

    fn load(&mut self, index: usize, files: &Files) -> Result {
        self.revision += 1;
        let entry = &mut self.entries[index];
        let had_folders = self.cache.has_folders();
        let recorder = Recorder::new(files, &self.cache);
        let mut context = Context::new(&recorder, entry.lineage);
        // A new file in the same folder, or a save that changed nothing, does not make a new version.
        let has_changed = || entry.good_reads.as_ref().is_some_and(|old| !recorder.has_read_same_files_as(old));
        if let Err(error) = entry.slot.load(&entry.key, &mut context, &has_changed) {
            entry.failure = Some((error.clone(), recorder.into_reads()));
            // A listing may be out of date, since some file systems and tools leave a folder's time as it was.
            self.cache.forget_folders();
            return if had_folders { self.load(index, files) } else { Err(error) };
        }
        let is_new_version = has_changed();
        if is_new_version || entry.good_reads.is_none() {
            entry.warnings = context.problems;
        }
        entry.was_reloaded |= is_new_version;
        self.version += u64::from(is_new_version && entry.affects_simulation);
        entry.good_reads = Some(recorder.into_reads());
        entry.failure = None;
        Ok(())
    }

    /// Loads again each asset whose files have changed, or whose last reload failed.
    pub fn refresh(&mut self, files: &Files) {
        self.cache.forget_parsed_files();
        self.cache.forget_folders();
        let mut present = Reads::default();
        for index in 0..self.entries.len() {
            let entry = &mut self.entries[index];
            match &entry.good_reads {
                // It has never loaded, so it is tried again when the game next asks for it.
                None => entry.failure = None,
                Some(reads) if entry.failure.is_none() && reads.are_current(files, &mut present) => {}
                // The entry keeps the error.
                Some(_) => drop(self.load(index, files)),
            }
        }
    }

    /// Frees the assets that allow it, unless they have been asked for since the last call.
    ///
    /// An entry still knows the hashes of a freed asset's files, so recordings and reloading go on as before.
    pub fn free_unused(&mut self) {
        for entry in &mut self.entries {
            // If its files no longer load, this version could not be made again.
            if !entry.is_recently_used && entry.failure.is_none() {
                entry.slot.free_if_possible();
            }
            entry.is_recently_used = false;
        }
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries.iter().map(|entry| &entry.key)).finish()
    }
}
