//! What the `kineo` command and its viewer need from the library, beyond the API for games.
//!
//! **This module is outside the compatibility promise.** Anything in it may change or go in any release, with no step in
//! the changelog. It exists only with the `cli` feature, which a game leaves off.
//!
//! | To | Use |
//! | --- | --- |
//! | Write files without replacing anybody's work | [`Outputs`], [`stage_png`], [`stage_gif`] |
//! | Convert or pack sheets | [`Destination`], [`pack`] |
//! | Edit a descriptor in its own text | [`Descriptor`], [`Edit`] |
//! | Find and check the assets in some folders | [`AssetKind`] |
//! | List the files that ship with a game | [`Shipment`] |
//! | Notice saved files | [`FileWatcher`] |
//! | Run a game with flags from another parser | [`Flag`], [`Flags`], [`with_flags`] |

use std::path::Path;

use crate::app::App;
pub use crate::app::{Flag, Flags, TraceRequest};
pub use crate::assets::assets_ignoring;
pub use crate::assets::ship::{GAME_FOLDERS, Reason, Refusal, Shipment, ShippedFile};
use crate::base::error::Result;
use crate::base::geometry::Rect;
pub use crate::base::output::interrupt::uninterrupted;
pub use crate::base::output::{OutputKind, Outputs};
use crate::base::picture::Picture;
pub use crate::base::watch::FileWatcher;
pub use crate::check::{AssetKind, Checked};
pub use crate::export::{Descriptor, Destination, Detail, Edit, Grid, PackOptions, Scope, pack};
pub use crate::import::memory::check_memory;
pub use crate::import::to_utf8;
use crate::model::sprite::CSpriteFrame;
use crate::render::GifWriter;

/// Like [`App::with_flags`], for flags that the caller has already parsed.
#[must_use]
pub fn with_flags(mut app: App, flags: Flags) -> App {
    app.config.flags = flags;
    app
}

/// Writes a PNG file that `outputs` has claimed. It takes its name when they are committed.
pub fn stage_png(outputs: &mut Outputs, path: &Path, picture: &Picture) -> Result {
    picture.stage(outputs, path)
}

/// Completes a GIF file that `outputs` has claimed. It takes its name when they are committed.
pub fn stage_gif(outputs: &mut Outputs, gif: GifWriter) -> Result {
    gif.stage(outputs)
}

/// The image that holds a frame's pixels, and where they lie on it, trimmed and rotated as the packer left them.
pub fn frame_source(frame: &CSpriteFrame) -> (&Picture, Rect) {
    (&frame.look.piece.image, frame.look.piece.area.to_rect())
}
