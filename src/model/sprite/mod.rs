//! The one model that every sheet format loads into, and the playhead that runs over it.

mod animation;
mod clip;
mod frame;
mod look;
mod moves;
mod nine_slice;
mod piece;
mod playhead;
mod progress;
mod provenance;
mod sheet;
mod states;

pub use animation::CSprite;
pub(crate) use clip::Clip;
pub use clip::Direction;
pub use frame::{BoundingBox, CSpriteFrame};
pub(crate) use frame::{Marks, UserData};
pub(crate) use look::{Look, WHITE_PIXEL};
pub use moves::Move;
pub(crate) use moves::{differ_only_in_side, is_named_as_facing_left};
pub(crate) use nine_slice::NINE_SLICE_KEY;
pub use nine_slice::NineSlice;
pub(crate) use piece::{NormalMap, Piece, Turn};
pub(crate) use playhead::Crossing;
pub use playhead::{Cue, Playhead};
pub(crate) use provenance::Provenance;
pub(crate) use sheet::SheetParts;
pub use sheet::SpriteSheet;
pub(crate) use states::Lineage;
