//! Where output really goes, and whether that is an input.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::error::{Diagnostic, Result};
use crate::level::Level;
use crate::sprite::SpriteSheet;

impl SpriteSheet {
    /// Fails if writing to one of `outputs` would replace a file that the sheet was loaded from, however it is spelled.
    #[doc(hidden)]
    pub fn protect_files(&self, outputs: &[impl AsRef<Path>]) -> Result {
        protect(&resolved_inputs(self), outputs, "sheet")
    }
}

impl Level {
    /// Fails if writing to one of `outputs` would replace a file that the level was loaded from, however it is spelled.
    #[doc(hidden)]
    pub fn protect_files(&self, outputs: &[impl AsRef<Path>]) -> Result {
        protect(&canonical(self.files()), outputs, "level")
    }
}

fn protect(inputs: &HashSet<PathBuf>, outputs: &[impl AsRef<Path>], owner: &str) -> Result {
    let is_input = |output: &&Path| resolve(output).is_ok_and(|output| inputs.contains(&output));
    let Some(output) = outputs.iter().map(AsRef::as_ref).find(is_input) else { return Ok(()) };
    let problem = Diagnostic::error(format!("this is one of the {owner}'s own files, so it was not replaced"));
    Err(problem.in_file(output).with_help("write to another file").into())
}

pub(crate) fn resolved_inputs(sheet: &SpriteSheet) -> HashSet<PathBuf> {
    canonical(&sheet.provenance().inputs)
}

/// Those that are gone are left out.
fn canonical<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> HashSet<PathBuf> {
    files.into_iter().filter_map(|file| fs::canonicalize(file).ok()).collect()
}

/// An absolute path with no links or `..`. Unlike [`fs::canonicalize`], it may lead through folders yet to be made.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(part);
        if matches!(part, Component::Normal(_)) {
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    Ok(resolved)
}
