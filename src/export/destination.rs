//! Where a descriptor is to be written, and which of the pages beside it are its own.

use std::path::{Path, PathBuf};

use crate::assets::Assets;
use crate::base::output::{FileId, OutputKind, resolve};
use crate::import::{folder_of, is_named_as_sidecar, is_used_by_another, pages_of, stem_of};

/// The descriptor that `convert` or `pack` is to write.
pub struct Destination {
    pub(super) path: PathBuf,
    pub(super) kind: OutputKind,
    pub(super) force: bool,
    /// The paths that the command was given to read.
    inputs: Vec<PathBuf>,
}

impl Destination {
    /// With `force`, the file at `path` is replaced even if it is somebody's work.
    pub fn new(path: &Path, inputs: &[PathBuf], force: bool) -> Self {
        let is_among_inputs = inputs.iter().any(|input| is_found_through(input, path));
        let kind = if is_among_inputs { OutputKind::DescriptorAmongInputs } else { OutputKind::Descriptor };
        Self { path: path.into(), kind, force, inputs: inputs.into() }
    }

    /// What the last run left among the inputs. Loading must ignore these, so that a command can be run twice.
    pub fn earlier_files(&self) -> Vec<PathBuf> {
        if !matches!(self.kind, OutputKind::DescriptorAmongInputs) || !self.kind.is_unedited_at(&self.path) {
            return Vec::new();
        }
        let named: Vec<_> = self.inputs.iter().map(|input| FileId::of(input)).collect();
        let mut files = self.own_pages();
        files.push(self.path.clone());
        files.retain(|file| !named.contains(&FileId::of(file)));
        files
    }

    /// `hero.png`, `hero-2.png` and so on, for a `number` from 1.
    pub(super) fn page_name(&self, number: usize) -> String {
        let stem = stem_of(&self.path).trim_start().replace('\\', "-");
        let stem = if stem.is_empty() { "atlas" } else { &stem };
        if number == 1 { format!("{stem}.png") } else { format!("{stem}-{number}.png") }
    }

    /// The pages that were written for the descriptor that is there now, and that no other descriptor has taken up.
    pub(super) fn own_pages(&self) -> Vec<PathBuf> {
        let Ok(folder) = resolve(&folder_of(&self.path).join(".")) else { return Vec::new() };
        let descriptor = folder.join(self.path.file_name().unwrap_or_default());
        let is_page_name = |name: &str| {
            let number = name.strip_suffix(".png").and_then(|stem| stem.rsplit('-').next()?.parse().ok());
            [Some(1), number].into_iter().flatten().any(|number| self.page_name(number) == name)
        };
        let assets = Assets::default();
        let mut names = pages_of(assets.source(), &descriptor);
        names
            .retain(|name| is_page_name(name) && !is_used_by_another(assets.source(), &folder.join(name), &descriptor));
        names.iter().map(|name| self.path.with_file_name(name)).collect()
    }
}

/// Whether loading `input` would come upon a descriptor at `path`: inside that folder, or as its sidecar.
fn is_found_through(input: &Path, path: &Path) -> bool {
    let (Ok(input), Ok(path)) = (resolve(input), resolve(path)) else { return false };
    input != path && (path.starts_with(&input) || is_named_as_sidecar(&path) && path.parent() == input.parent())
}
