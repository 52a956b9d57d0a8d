//! A recording that is being played, and checked against the world as it goes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::format::{Break, Bytes, Coder, Entry, MAGIC, VERSION, unframe};
use crate::assets::Assets;
use crate::error::{Diagnostic, Result};
use crate::import::{unknown_version, unreadable};
use crate::time::{Step, Tick};
use crate::world::World;

/// More than a day of play.
const LARGEST: u64 = 32 << 20;

#[derive(Default)]
pub(crate) struct Playback {
    path: PathBuf,
    title: String,
    pub step: Step,
    ticks: Vec<(Tick, Option<u16>)>,
    /// By the number of ticks that lead up to each.
    hashes: BTreeMap<u64, u64>,
    seeds: Vec<(u64, u64)>,
    /// Each file has more than one hash if it was saved during the run.
    files: BTreeMap<String, BTreeSet<u64>>,
    is_whole: bool,
    revision: Option<u64>,
    has_diverged: bool,
}

impl Playback {
    /// Whether that file on disk starts as a recording does.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; MAGIC.len()];
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *MAGIC
    }

    pub fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let refuse = |why: String| Diagnostic::error(why).in_file(path);
        let all =
            assets.source().read(path, LARGEST).map_err(|error| unreadable(path, &error, "32 MiB for a recording"))?;
        let mut bytes = Bytes(&all);
        if bytes.take(MAGIC.len()) != Some(MAGIC) {
            let help = "`--record` makes one; a script of inputs goes with `--inputs`";
            return Err(refuse("this is not a recording".into()).with_help(help).into());
        }
        if let Some([version]) = bytes.array().filter(|&version| version != [VERSION]) {
            return Err(unknown_version("recording", version.into(), VERSION.into()).in_file(path).into());
        }

        let (mut it, mut coder) = (Self { path: path.into(), ..Self::default() }, Coder::default());
        while !(it.is_whole && bytes.0.is_empty()) {
            let offset = all.len() - bytes.0.len();
            let is_sound = match unframe(&mut bytes) {
                Err(Break::Cut) if !it.is_whole => break,
                block => block.ok().and_then(|block| it.read_block(Bytes(block), &mut coder)).is_some(),
            };
            if !is_sound {
                let why = format!("the recording is damaged after tick {}, in the block at byte {offset}", it.len());
                return Err(refuse(why).into());
            }
        }
        if it.hashes.is_empty() {
            return Err(refuse("the recording was cut short before its game began".into()).into());
        }
        Ok(it)
    }

    fn read_block(&mut self, mut block: Bytes<'_>, coder: &mut Coder) -> Option<()> {
        while !block.0.is_empty() {
            match coder.read(&mut block).filter(|_| !self.is_whole)? {
                Entry::Start { title, step } => (self.title, self.step) = (title, step),
                Entry::Tick(tick, digest) => self.ticks.push((tick, digest)),
                Entry::Hash(hash) => _ = self.hashes.insert(self.len(), hash),
                Entry::Seed(seed) => self.seeds.push((self.len(), seed)),
                Entry::File { path, hash } => _ = self.files.entry(path).or_default().insert(hash),
                Entry::Back(count) if count <= self.len() => {
                    self.ticks.truncate(count as usize);
                    self.hashes.split_off(&(count + 1));
                    self.seeds.truncate(self.seeds.partition_point(|&(at, _)| at <= count));
                }
                Entry::Back(_) => return None,
                Entry::End => self.is_whole = true,
            }
        }
        Some(())
    }

    /// In ticks.
    pub fn len(&self) -> u64 {
        self.ticks.len() as u64
    }

    /// The one that follows that many.
    pub fn tick(&self, position: u64) -> Option<&Tick> {
        self.ticks.get(usize::try_from(position).ok()?).map(|(tick, _)| tick)
    }

    /// Call it before the game's set-up.
    pub fn prepare(&self, world: &mut World, title: &str) {
        world.give_seeds(self.seeds.iter().map(|&(_, seed)| seed).collect());
        let warn = |message| world.report(Diagnostic::warning(message).in_file(&self.path));
        if self.title != title {
            warn(format!("this was recorded in `{}`, not in `{title}`", self.title.escape_debug()));
        }
        if !self.is_whole {
            warn(format!("the recording was cut short, so it plays up to tick {}", self.len()));
        }
    }

    /// Reports the files that have changed, and the first tick after which the world is not as it was.
    pub fn check(&mut self, position: u64, world: &World) {
        if self.revision.replace(world.assets().revision()) != self.revision {
            for (path, hash) in world.assets().fingerprints() {
                let message = match self.files.get(&path) {
                    Some(then) if then.len() > 1 => "was saved while this was being recorded",
                    Some(then) if !then.contains(&hash) => "has changed since this was recorded",
                    _ => continue,
                };
                world.report(Diagnostic::warning(format!("`{path}` {message}")).in_file(&self.path));
            }
        }
        if self.has_diverged {
            return;
        }
        let (hash, digest) =
            (world.state_hash(), position.checked_sub(1).and_then(|at| self.ticks.get(at as usize)?.1));
        self.has_diverged = digest.is_some_and(|then| then != hash as u16)
            || self.hashes.get(&position).is_some_and(|&then| then != hash);
        let problem = match position {
            _ if !self.has_diverged => return,
            0 => Diagnostic::error("the replay differs from the recording before its first tick")
                .with_help("start the game with the files and the arguments that it was recorded with"),
            _ => Diagnostic::error(format!("the replay differs from the recording from tick {position} on"))
                .with_help("the game or its files have changed, or it reads something other than its ticks"),
        };
        world.report(problem.in_file(&self.path));
    }
}
