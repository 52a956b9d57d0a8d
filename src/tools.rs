//! What the `kineo` command and its viewer need from the library, beyond the API for games.
//!
//! **This module is outside the compatibility promise.** Anything in it may change or go in any release, with no step in
//! the changelog. It exists only with the `cli` feature, which a game leaves off.
//!
//! | To | Use |
//! | --- | --- |
//! | Write files without replacing anybody's work | [`Outputs`], [`stage_png`], [`stage_gif`] |
//! | Convert or pack sheets | [`Destination`], [`pack`] |
//! | Sort a download into sheets, and change them for a game | [`loose_images`], [`Revision`] |
//! | Edit a descriptor in its own text | [`Descriptor`], [`Edit`] |
//! | Find and check the assets in some folders | [`AssetKind`] |
//! | List the files that ship with a game | [`Shipment`] |
//! | Guess what is solid in a level | [`LayerItem`], [`Role`], [`Words`], [`set_role_rule`] |
//! | Notice saved files | [`FileWatcher`] |
//! | Run a game with flags from another parser | [`Flag`], [`Flags`], [`with_flags`] |

use std::path::{Path, PathBuf};

use crate::app::App;
pub use crate::app::{Flag, Flags, TraceRequest};
use crate::assets::Assets;
pub use crate::assets::ship::{GAME_FOLDERS, Reason, Refusal, Shipment, ShippedFile};
pub use crate::assets::{assets_ignoring, with_only_built_in};
use crate::base::error::Result;
use crate::base::geometry::Rect;
pub use crate::base::output::interrupt::{delete_if_interrupted, uninterrupted};
pub use crate::base::output::{OutputKind, Outputs};
use crate::base::picture::Picture;
pub use crate::base::watch::FileWatcher;
pub use crate::base::words::words_of;
pub use crate::check::{AssetKind, Checked};
pub use crate::export::{Descriptor, Destination, Detail, Edit, Grid, PackOptions, Revision, Scope, pack};
pub use crate::import::memory::check_memory;
pub use crate::import::{
    ImageGroup, LEVEL_SIDECAR_ENDING, LooseImages, is_named_as_image, sound_decoder_for, stem_of, to_utf8,
};
use crate::model::font::Font;
pub use crate::model::level::facts::{
    encloses, has_pointed_shape, image_area, is_int_grid, layer_offset, looks_like_slope, role_in_layer, states_role,
    tile_picture, tile_source,
};
pub use crate::model::level::{LayerItem, Role, Words};
use crate::model::level::{LevelLayer, Ruling};
use crate::model::sprite::{CSpriteFrame, Move};
use crate::render::GifWriter;
use crate::world::{GameObject2D, World};
use crate::{Name, Playhead, Vec2};

/// Like [`App::with_flags`], for flags that the caller has already parsed.
#[must_use]
pub fn with_flags(mut app: App, flags: Flags) -> App {
    app.config.flags = flags;
    app
}

/// Every move. An animation whose name has words for several shows the first of them here.
pub const MOVES: &[Move] = &Move::BY_PRECEDENCE;

/// The files in a folder at any depth, in natural order and without hidden ones. A file's path gives that file.
pub fn files_in(assets: &Assets, path: &Path) -> Vec<PathBuf> {
    crate::import::Walk::new(assets.source()).files([path].into_iter(), |_, _| true)
}

/// Sorts the images in `folder`, at any depth, into sheets. `is_taken` says which belong to something else.
pub fn loose_images(assets: &Assets, folder: &Path, is_taken: &dyn Fn(&Path) -> bool) -> LooseImages {
    LooseImages::find(assets.source(), folder, is_taken)
}

/// The normal map beside an image file, if it has one.
pub fn normal_map_of(image: &Path) -> Option<PathBuf> {
    crate::import::normal_map_of(Assets::default().source(), image)
}

/// Writes a PNG file that `outputs` has claimed. It takes its name when they are committed.
pub fn stage_png(outputs: &mut Outputs, path: &Path, picture: &Picture) -> Result {
    picture.stage(outputs, path)
}

/// Completes a GIF file that `outputs` has claimed. It takes its name when they are committed.
pub fn stage_gif(outputs: &mut Outputs, gif: GifWriter) -> Result {
    gif.stage(outputs)
}

/// What `kineo inspect` says of a font, beyond what a game can ask.
#[derive(Debug)]
pub struct FontFacts {
    /// Such as `bmfont-text` or `truetype`.
    pub format: &'static str,
    /// Every file that was read to load it.
    pub files: Vec<PathBuf>,
    /// The size that it was drawn for, if it is a pixel font.
    pub own_size: Option<f32>,
    /// From the top of a line to the baseline.
    pub ascent: f32,
    /// The characters that its own file has glyphs for, without those of its fallbacks.
    pub characters: Vec<char>,
}

impl FontFacts {
    /// Looks at every character, which takes a moment in a large font.
    pub fn of(font: &Font) -> Self {
        let main = font.main_face();
        Self {
            format: font.file().format,
            files: font.file().files.clone(),
            own_size: main.face.own_size(),
            ascent: main.metrics.ascent,
            characters: main.face.characters(),
        }
    }
}

/// The rectangle around an object's lines of text and all their ink, counted from its pivot.
pub fn text_extent(object: &GameObject2D) -> Rect {
    object.text_extent()
}

/// The image that holds a frame's pixels, and where they lie on it, trimmed and rotated as the packer left them.
pub fn frame_source(frame: &CSpriteFrame) -> (&Picture, Rect) {
    (&frame.look.piece.image, frame.look.piece.area.to_rect())
}

/// Like [`World::set_tile_rule`], which it replaces, but for objects too, and keeping their collision shapes.
pub fn set_role_rule(
    world: &mut World,
    rule: impl Fn(&LevelLayer, LayerItem<'_>) -> Option<Role> + Send + Sync + 'static,
) {
    world.set_collision_rule(std::sync::Arc::new(move |layer, item| rule(layer, item).map(Ruling::Role)));
}

/// Where a skeleton's bones and vertices are at one moment, in the space of its armature.
#[derive(Debug)]
#[non_exhaustive]
pub struct SkeletonPose {
    /// Each bone's name and place.
    pub bones: Vec<(Name, Vec2)>,
    /// The slot and the vertices of each mesh that shows, apart from plain images.
    pub meshes: Vec<(Name, Vec<Vec2>)>,
    /// The names of the armature's skins.
    pub skins: Vec<Name>,
}

impl SkeletonPose {
    /// The pose of an object with that playhead, if it shows a skeleton.
    pub fn of(playhead: Playhead) -> Option<Self> {
        let mut object = GameObject2D::new(playhead.sprite());
        *object.playhead_mut()? = playhead;
        let frame = object.frame()?.skeleton()?;
        let (armature, pose) = (frame.armature(), frame.pose());
        let hidden = frame.hidden_slots(frame.number as f32 + object.playhead()?.progress_in_frame().0);
        Some(Self {
            bones: armature
                .bones
                .iter()
                .zip(&pose.bones)
                .map(|(bone, it)| (bone.name.clone(), it.translation))
                .collect(),
            meshes: pose
                .stated_meshes()
                .chain(hidden.stated_meshes())
                .map(|(slot, it)| (armature.slots[slot].name.clone(), it.into()))
                .collect(),
            skins: armature.skins.iter().map(|skin| skin.name.clone()).collect(),
        })
    }
}
