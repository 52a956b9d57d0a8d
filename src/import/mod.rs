//! Reads files into sheets, levels, sounds, fonts, strings, dialogue, palettes, shaders and settings.
//!
//! `document` parses JSON, XML and plain text, and `find` works out which files to open. The other folders
//! each hold the importers for one kind of asset. The files beside them are what those importers share.

mod dialogue;
mod document;
mod find;
mod font;
mod image;
pub(crate) mod left_out;
mod level;
mod lfs;
pub(crate) mod limits;
mod loader;
pub(crate) mod memory;
mod normal_map;
mod options;
mod palette;
mod picture_cache;
mod settings;
mod shader;
mod sheet;
mod sound;
mod source;
mod strings;
mod version;

pub(crate) use dialogue::{LoadedScript, load_script};
pub use document::to_utf8;
pub(crate) use document::{Document, Node, Place, Record, Syntax, declared_encoding, decode};
pub(crate) use find::by_ending::{find_by_ending, find_named, without_ending};
pub(crate) use find::discover::{find_sheets, is_used_by_another};
#[cfg(feature = "cli")]
pub use find::file_name::is_named_as_image;
pub use find::file_name::stem_of;
pub(crate) use find::file_name::{Entry, is_named_as_sidecar, may_be_art};
pub(crate) use find::listing::{Listing, Listings};
#[cfg(feature = "cli")]
pub(crate) use find::walk::Walk;
pub(crate) use font::{FONT_ENDINGS, find_fonts, load_font};
#[cfg(feature = "cli")]
pub use level::LEVEL_SIDECAR_ENDING;
pub(crate) use level::{find_levels, level_names, load_level, may_be_map};
pub(crate) use lfs::refuse_lfs_pointer;
pub(crate) use loader::{Loader, load_picture, load_text};
#[cfg(feature = "cli")]
pub(crate) use normal_map::normal_map_of;
pub use options::LoadOptions;
pub(crate) use palette::{PALETTE_ENDINGS, find_palettes, load_palette};
pub(crate) use picture_cache::{PictureCache, content_hash};
pub use settings::Tunable;
pub(crate) use settings::{has_key_of, load_settings};
pub(crate) use shader::{SHADER_ENDINGS, find_shaders, load_shader, read_shader};
#[cfg(feature = "cli")]
pub(crate) use sheet::anchors::pivots_at_feet;
pub(crate) use sheet::atlas_input::{Input, gather_inputs};
#[cfg(feature = "cli")]
pub use sheet::bare::grouping::{ImageGroup, LooseImages};
pub(crate) use sheet::load::{Wanted, load};
pub(crate) use sheet::native::{FORMATS, PAGES, VERSION, pages_of};
pub(crate) use sound::load_sound;
#[cfg(feature = "cli")]
pub use sound::sound_decoder_for;
pub(crate) use source::{Source, folder_of, is_absent, normalize, unreadable, why_not_found};
pub(crate) use strings::{Message, languages_in, load_strings};
pub(crate) use version::{check_version, unknown_version};

/// The result of one part of loading, which stops at its first error.
pub(crate) type Outcome<T> = Result<T, crate::base::error::Diagnostic>;
