//! Decides which of a game's files reach its players, for `embed_assets!`, `kineo web` and `kineo check` alike.
//!
//! `build.rs` compiles this folder a second time, as the macro in `embed_macro.rs`, so it uses only `std`.

mod file;
mod file_types;
mod godot;
mod listings;
mod packer;
mod paths;
mod png;
mod references;
mod scan;
mod unity;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub use file::{Reason, Refusal, ShippedFile};
use file::{start_of, unreadable};
#[cfg(test)]
pub(crate) use file_types::is_known;
use packer::Packer;

/// Where a game keeps its files.
pub const GAME_FOLDERS: [&str; 2] = ["sprites", "assets"];

/// The loaders refuse a larger text file, so there is no need to look into one.
const MAX_DOCUMENT_BYTES: u64 = 256 << 20;

/// The files that a game's players get.
#[derive(Debug, Default)]
pub struct Shipment {
    /// By the path that the game loads each by, with `/` between its parts.
    pub files: BTreeMap<String, ShippedFile>,
    /// What is in the game's folders but stays behind, with the reason.
    pub left_out: BTreeMap<String, &'static str>,
}

impl Shipment {
    /// The files of the game whose `sprites/` and `assets/` are in `home`.
    pub fn of(home: &Path) -> Result<Self, Refusal> {
        let home = if home.as_os_str().is_empty() { Path::new(".") } else { home };
        let folders = Vec::from_iter(GAME_FOLDERS.into_iter().filter(|name| home.join(name).is_dir()));
        let mut packer = Packer::new(home, &folders)?;
        while let Some(name) = packer.unread.pop() {
            look_into(&mut packer, &name)?;
        }
        packer.sort_out_unrecognised()?;
        let Packer { files, mut left_out, .. } = packer;
        left_out.retain(|name, _| !files.contains_key(name));
        Ok(Self { files, left_out })
    }
}

/// Ships the files that a shipped file refers to, and takes the author's paths out of it.
fn look_into(packer: &mut Packer, name: &str) -> Result<(), Refusal> {
    let source = packer.files[name].source.clone();
    let is_png = file_types::ending(name) == "png";
    let is_document = file_types::is_document(name)
        || !file_types::is_known(name) && file_types::starts_as_document(&start_of(&source)?);
    if !is_png && !is_document || fs::metadata(&source).map_err(unreadable(&source))?.len() > MAX_DOCUMENT_BYTES {
        return Ok(());
    }
    let content = fs::read(&source).map_err(unreadable(&source))?;
    let edited =
        if is_png { png::without_paths(&content) } else { references::add_all(packer, name, &source, &content)? };
    if let Some(file) = packer.files.get_mut(name) {
        file.edited = edited;
    }
    Ok(())
}
