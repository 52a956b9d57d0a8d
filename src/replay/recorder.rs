//! Writes a recording as the game runs, so that a crash leaves all that led to it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::format::{Coder, Entry, HASH_VERSION, MAGIC, VERSION, frame};
use crate::base::error::Result;
use crate::base::output::{AtomicFile, unwritable};
use crate::time::{Step, Tick};
use crate::world::World;

/// A block is written after this much play, which is the most that a killed game loses.
const BLOCK: Duration = Duration::from_millis(500);

pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
    coder: Coder,
    block: Vec<u8>,
    in_block: Duration,
    /// The ticks so far that count.
    count: u64,
    /// The tick that is being run.
    running: Option<Tick>,
    files: BTreeMap<String, u64>,
    revision: Option<u64>,
}

impl Recorder {
    /// `world` has just been set up, with those seeds. An old file at `path` stays until the first block is written.
    pub fn create(path: &Path, title: &str, step: Step, world: &World, seeds: &[u64]) -> Result<Self> {
        let mut atomic = AtomicFile::create(path)?;
        let header = atomic.write_all(&[&MAGIC[..], &[VERSION]].concat());
        let file = header.and_then(|()| atomic.flushed()?.try_clone()).map_err(|error| unwritable(path, error))?;
        let (block, in_block, files) = Default::default();
        let coder = Coder::new(VERSION);
        let mut it =
            Self { path: path.into(), file, coder, block, in_block, count: 0, running: None, files, revision: None };
        it.add(&Entry::Start { title: title.into(), step, hash_version: HASH_VERSION });
        it.note(world, seeds);
        it.add(&Entry::Hash(world.state_hash()));
        it.flush()?;
        // The file stays open, and grows under its new name.
        atomic.commit().map(|()| it)
    }

    /// Call it before each step, with the number of ticks that lead up to it.
    pub fn begin(&mut self, position: u64, tick: &Tick) {
        self.go_back(position);
        self.running = Some(tick.clone());
    }

    /// Call it after each step, with the seeds that the world took in it.
    pub fn end(&mut self, world: &World, seeds: &[u64]) -> Result {
        let Some(tick) = self.running.take() else { return Ok(()) };
        let hash = world.state_hash();
        (self.in_block, self.count) = (self.in_block + tick.duration(), self.count + 1);
        self.add(&Entry::Tick(tick, Some(hash as u16)));
        self.note(world, seeds);
        if self.in_block < BLOCK {
            return Ok(());
        }
        self.add(&Entry::Hash(hash));
        self.flush()
    }

    pub fn finish(mut self, position: u64) -> Result {
        self.go_back(position);
        self.add(&Entry::End);
        self.flush()
    }

    fn go_back(&mut self, position: u64) {
        if std::mem::replace(&mut self.count, position) != position {
            self.add(&Entry::Back(position));
        }
    }

    /// Adds the seeds, and the files that are new.
    fn note(&mut self, world: &World, seeds: &[u64]) {
        for &seed in seeds {
            self.add(&Entry::Seed(seed));
        }
        if self.revision.replace(world.assets().revision()) != self.revision {
            for (path, hash) in world.assets().fingerprints() {
                if self.files.insert(path.clone(), hash) != Some(hash) {
                    self.add(&Entry::File { path, hash });
                }
            }
        }
    }

    fn add(&mut self, entry: &Entry) {
        self.coder.write(&mut self.block, entry);
    }

    fn flush(&mut self) -> Result {
        let written = self.file.write_all(&frame(&self.block));
        self.block.clear();
        self.in_block = Duration::ZERO;
        written.map_err(|error| unwritable(&self.path, error))
    }
}

/// In a panic, this saves the very tick that caused it.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.running.take().into_iter().for_each(|tick| self.add(&Entry::Tick(tick, None)));
        if !self.block.is_empty() {
            let _ = self.flush();
        }
    }
}
