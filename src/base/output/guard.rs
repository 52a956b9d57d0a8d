//! The one place that decides whether a command or a flag may write a file.

use std::collections::{HashMap, HashSet};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use super::atomic::{StagedFile, remove_abandoned};
use super::checksum::{self, Format};
use super::{AtomicFile, FileId, OutputKind, interrupt, unwritable};
use crate::base::error::{Diagnostic, Error, Result};

/// The files that one command writes. None is renamed into place until [`commit`](Self::commit), when all are complete.
///
/// A file may be written if the command does not read it, writes nothing else to it, and would replace only an empty
/// file or an unedited one of the same [kind](OutputKind).
#[derive(Default)]
pub struct Outputs {
    /// `None` for a command that has no `--force`.
    force: Option<bool>,
    /// The files that the command reads, each with a noun for what it belongs to, for messages.
    inputs: HashMap<FileId, &'static str>,
    /// The folder that the command's sheet is made of, with its links followed.
    folder_of_frames: Option<PathBuf>,
    claims: HashMap<PathBuf, OutputKind>,
    claimed_files: HashSet<FileId>,
    staged: Vec<StagedFile>,
    obsolete: Vec<(PathBuf, OutputKind)>,
}

impl Outputs {
    /// For a command that has `--force`. Forcing may replace an edited file, but never an input or an atlas page.
    pub fn new(force: bool) -> Self {
        Self { force: Some(force), ..Self::default() }
    }

    /// Notes files that the command reads, which it therefore never replaces. `owner` is a noun, such as "sheet".
    pub fn protect(&mut self, owner: &'static str, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        for input in inputs {
            self.inputs.entry(FileId::of(input.as_ref())).or_insert(owner);
        }
    }

    /// If `sheet` is a folder, no picture may be written inside it, since it would become one of its frames.
    pub fn protect_folder_of_frames(&mut self, sheet: &Path) {
        self.folder_of_frames = fs::canonicalize(sheet).ok().filter(|sheet| sheet.is_dir());
    }

    /// Says that `path` is going to be written, and fails if it may not be. Call it before any long work.
    pub fn claim(&mut self, path: &Path, kind: OutputKind) -> Result {
        self.check(path, kind)?;
        if !self.claimed_files.insert(FileId::of(path)) {
            return Err(refusal(path, "two outputs name this one file", "give each a file of its own"));
        }
        self.claims.insert(path.into(), kind);
        interrupt::catch_signals();
        Ok(())
    }

    /// Writes a whole [claimed](Self::claim) file under a temporary name. Returns its size, including the checksum.
    pub fn stage(&mut self, path: &Path, bytes: &[u8]) -> Result<u64> {
        let mut file = AtomicFile::create(path)?;
        file.write_all(bytes).map_err(|error| unwritable(path, error))?;
        self.stage_file(file)?;
        let added = self.claims[path].label().map_or(0, |label| Format::of(path).added_length(label));
        Ok((bytes.len() + added) as u64)
    }

    /// Takes over a complete file that has been claimed. Returns the checksum that was added, if its kind has one.
    pub(crate) fn stage_file(&mut self, mut file: AtomicFile) -> Result<Option<u32>> {
        let path = file.path().to_owned();
        let kind = *self.claims.get(&path).ok_or_else(|| unwritable(&path, "it was not claimed first"))?;
        let checksum = kind.label().map(|label| checksum::append(file.flushed()?, Format::of(&path), label));
        let checksum = checksum.transpose().map_err(|error| unwritable(&path, error))?;
        // Syncing is skipped for new pictures: they can be made again, and one command may write thousands.
        self.staged.push(file.close(!matches!(kind, OutputKind::Picture))?);
        Ok(checksum)
    }

    /// Schedules the deletion of a file that an earlier run wrote and this one does not. Returns false if it must stay.
    pub fn remove_obsolete(&mut self, path: &Path, kind: OutputKind) -> bool {
        let is_removable = self.is_removable(path, kind);
        if is_removable {
            self.obsolete.push((path.into(), kind));
        }
        is_removable
    }

    /// Renames the staged files into place, in the order in which they were staged.
    pub fn commit(&mut self) -> Result {
        let staged = mem::take(&mut self.staged);
        let paths: Vec<PathBuf> = staged.iter().map(|file| file.path().into()).collect();
        // Since the claim, somebody may have saved a file there, or a game may have read it.
        for path in &paths {
            self.check(path, self.claims[path])?;
        }
        interrupt::uninterrupted(|| -> Result {
            for file in staged {
                file.commit()?;
            }
            for (path, kind) in mem::take(&mut self.obsolete) {
                if self.is_removable(&path, kind) {
                    fs::remove_file(&path).map_err(|error| unwritable(&path, error))?;
                }
            }
            Ok(())
        })?;
        remove_abandoned(&paths);
        Ok(())
    }

    /// Fails if `path` may not be written right now.
    fn check(&self, path: &Path, kind: OutputKind) -> Result {
        if let Some(folder) = &self.folder_of_frames
            && matches!(kind, OutputKind::Picture)
            && super::resolve(path).is_ok_and(|path| path.starts_with(folder))
        {
            let problem = "this is among the sheet's own files, so it would become part of the sheet";
            return Err(refusal(path, problem, "write outside that folder"));
        }
        if let Some(owner) = self.inputs.get(&FileId::of(path)) {
            let contrast = if kind.is_unedited_at(path) { String::new() } else { format!(", not {}", kind.name()) };
            let problem = format!("this is one of the {owner}'s own files{contrast}, so it was not replaced");
            return Err(refusal(path, &problem, "write to another file"));
        }
        let old = match super::resolve(path).and_then(fs::metadata) {
            Ok(old) => old,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(unwritable(path, error)),
        };
        if !old.is_file() {
            return Err(unwritable(path, "something that is not an ordinary file has that name"));
        }
        // `--force` applies to the file that the user named, and the names of atlas pages are generated.
        if self.force == Some(true) && !matches!(kind, OutputKind::Page) {
            return Ok(());
        }
        if old.permissions().readonly() {
            return Err(self.refusal_to_replace(path, "this file is read-only, so it was not replaced"));
        }
        let replaceable = match kind {
            OutputKind::DescriptorAmongInputs => OutputKind::Descriptor,
            kind => kind,
        };
        if old.len() > 0 && !replaceable.is_unedited_at(path) {
            let problem = format!("this has been edited, or is not {} from kineo, so it was not replaced", kind.name());
            return Err(self.refusal_to_replace(path, &problem));
        }
        Ok(())
    }

    fn is_removable(&self, path: &Path, kind: OutputKind) -> bool {
        !self.claimed_files.contains(&FileId::of(path)) && kind.is_unedited_at(path) && self.check(path, kind).is_ok()
    }

    fn refusal_to_replace(&self, path: &Path, problem: &str) -> Error {
        let help = match self.force {
            Some(_) => "write to another file, or pass `--force` to replace this one",
            None => "write to another file, or delete this one first",
        };
        refusal(path, problem, help)
    }
}

fn refusal(path: &Path, problem: &str, help: &str) -> Error {
    Diagnostic::error(problem).in_file(path).with_help(help).into()
}
