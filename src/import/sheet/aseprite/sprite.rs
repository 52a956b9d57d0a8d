//! The contents of an Aseprite file, parsed but with its pixels still compressed.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use glam::{IVec2, UVec2};

use super::cursor::Site;
use super::layer::Layers;
use super::marks::Slice;
use super::palette::Palette;
use crate::base::color::Color;
use crate::base::name::Name;

pub(super) struct Sprite<'a> {
    pub canvas: UVec2,
    /// How many square pixels show one of its pixels. Only `slices` have been scaled by it.
    pub pixel_shape: UVec2,
    pub depth: Depth,
    pub layers: Layers<'a>,
    pub frames: Vec<Frame>,
    /// What the cels show. Linked cels share one entry.
    pub art: Vec<Art<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<Slice>,
    /// The palette as the editor shows it on the first frame.
    pub colors: Vec<Color>,
}

pub(super) struct Frame {
    pub duration: Duration,
    /// At most one cel for each layer, from the bottom layer up.
    pub cels: Vec<Cel>,
    /// Shared with the frame before, unless a chunk changed it.
    pub palette: Rc<Palette>,
}

impl Frame {
    pub fn cel(&self, layer: u16) -> Option<&Cel> {
        self.cels.binary_search_by_key(&layer, |cel| cel.layer).ok().map(|index| &self.cels[index])
    }
}

pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub first_frame: usize,
    pub last_frame: usize,
    /// The file's code for forward, reverse or ping-pong.
    pub direction: u8,
    /// How many times it plays, or 0 to loop.
    pub repeat: u16,
    /// The text of its user data.
    pub text: &'a str,
    pub site: Site<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Depth {
    Rgba,
    Grey,
    /// `clear` is the index that shows nothing, except on a background layer.
    Indexed {
        clear: u8,
    },
}

impl Depth {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

/// What one layer shows on one frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cel {
    pub layer: u16,
    /// Its top-left corner on the canvas. The cel may stick out of the canvas.
    pub corner: IVec2,
    pub opacity: u8,
    pub z_index: i16,
    /// An index into [`Sprite::art`].
    pub art: usize,
}

/// A cel's pixels or tiles, and its events. Linked cels share these.
pub(super) struct Art<'a> {
    /// Its size in pixels, or in tiles if it has `tiling`.
    pub size: UVec2,
    pub data: &'a [u8],
    pub is_compressed: bool,
    pub tiling: Option<Tiling>,
    pub events: Vec<Name>,
    pub site: Site<'a>,
}

/// How to read a tilemap's cells.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub tileset: u32,
    pub cell_bytes: u8,
    pub id_mask: u32,
    pub x_flip: u32,
    pub y_flip: u32,
    pub diagonal_flip: u32,
}

pub(super) struct Tileset<'a> {
    pub name: &'a str,
    pub tile_size: UVec2,
    pub count: u32,
    /// False in the first betas, where an empty cell has all bits set.
    pub is_zero_empty: bool,
    /// The tiles one below another, compressed. `None` if they are in another file.
    pub data: Option<&'a [u8]>,
    pub site: Site<'a>,
}
