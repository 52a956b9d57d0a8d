//! Files to sheets, levels, sounds and settings.
//!
//! Each format of sheet has one importer, which fills a [`Draft`]; `build` checks drafts of all formats alike.

mod animate_spritemap;
mod aseprite;
mod aseprite_json;
mod bare;
mod build;
mod cocos_plist;
mod color_key;
mod dark_function;
mod detect;
mod discover;
mod document;
mod draft;
mod file_name;
mod foreign;
mod frame_names;
mod fringe;
mod image;
mod infer;
mod left_out;
mod level;
mod libgdx_atlas;
pub(crate) mod limits;
mod loader;
mod locate;
mod loose;
pub(crate) mod memory;
mod native;
mod numbering;
mod options;
mod phaser_json;
mod pixi_json;
mod search;
mod settings;
mod sorting;
mod sound;
mod source;
mod sparrow;
mod texture_packer_json;
mod texture_packer_xml;
mod version;
mod walk;

use std::path::Path;
use std::sync::Arc;

pub(crate) use discover::{find_sheets, is_used_by_another};
use document::Place;
pub(crate) use document::{Document, Node, Record, Syntax, decode};
use draft::{AnimationDraft, Draft, FrameDraft};
pub(crate) use file_name::{is_named_as_sidecar, may_be_art, stem_of};
pub(crate) use level::{find_levels, level_names, load_level};
use loader::Loader;
pub(crate) use loose::{Input, gather_inputs};
pub(crate) use native::{FORMATS, PAGES, VERSION, pages_of};
pub use options::LoadOptions;
pub use settings::Tunable;
pub(crate) use settings::{find_settings, load_settings};
pub(crate) use sound::{find_sounds, sound_at, sound_named};
pub(crate) use source::{Entry, Source, folder_of, normalize, unreadable, why_not_found};
pub(crate) use version::{check_version, unknown_version};

use crate::base::error::{Diagnostic, Error, Result};
use crate::base::picture::Picture;
use crate::model::sprite::{Lineage, SheetParts, SpriteSheet};

/// The result of one part of loading, which stops at its first error.
pub(crate) type Outcome<T> = std::result::Result<T, Diagnostic>;

/// What to load.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    /// This file or folder, through its sidecar if it has one.
    Path(std::path::PathBuf),
    /// Whichever file in `sprites/` has this name.
    Named(String),
}

pub(crate) fn load(
    source: &dyn Source,
    wanted: &Wanted,
    options: &LoadOptions,
    lineage: Lineage,
) -> Result<SpriteSheet> {
    let mut loader = Loader::new(source, options);
    let path = match wanted {
        Wanted::Path(path) => search::through_sidecar(&mut loader, path),
        Wanted::Named(name) => search::by_name(&mut loader, name)?,
    };
    let draft = loader.draft(&path, &Place::file(&path));
    finish(loader, draft, &path, lineage)
}

pub(crate) fn load_text(source: &dyn Source, path: &Path) -> Result<Document> {
    Ok(Loader::new(source, &LoadOptions::new()).document(path)?)
}

/// An image file's pixels.
pub(crate) fn load_picture(source: &dyn Source, path: &Path) -> Result<Picture> {
    let picture = Loader::new(source, &LoadOptions::new()).image(path)?.pixels()?;
    Ok(Arc::unwrap_or_clone(picture))
}

/// The sheet with its warnings, or every problem that was met on the way.
fn finish(mut loader: Loader<'_>, draft: Outcome<Draft>, path: &Path, lineage: Lineage) -> Result<SpriteSheet> {
    let parts = draft.and_then(|mut draft| {
        draft.color_key = loader.options.color_key.clone().unwrap_or(draft.color_key);
        build::build(&mut loader, draft, path)
    });
    let parts = parts.map_err(|problem| loader.report(problem)).ok().flatten();
    let problems = loader.into_problems(path);
    match parts {
        Some(parts) => Ok(SpriteSheet::new(SheetParts { warnings: problems, ..parts }, lineage)),
        None => Err(Error::from_all(problems)),
    }
}
