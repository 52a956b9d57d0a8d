//! A picture as it is drawn.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use glam::{UVec2, Vec2};

use super::Piece;
use crate::base::color::Color;
use crate::base::picture::Picture;

/// All that drawing a frame needs: its pixels, where they lie on the untrimmed canvas, and the pivot.
#[derive(Debug)]
pub(crate) struct Look {
    /// Unique in the process and never 0, so that a renderer can cache by it without following a pointer.
    pub id: u64,
    pub piece: Arc<Piece>,
    pub canvas: UVec2,
    /// The piece's top-left corner on the canvas, which holds all of it.
    pub offset: UVec2,
    pub pivot: Vec2,
    silhouette: OnceLock<Box<Look>>,
    outline: OnceLock<Box<Look>>,
}

/// One white pixel, which is stretched into lines and rectangles.
pub(crate) static WHITE_PIXEL: LazyLock<Look> = LazyLock::new(|| Look::of_picture(Picture::filled(1, 1, Color::WHITE)));

impl Look {
    /// The bottom centre.
    pub fn default_pivot(canvas: UVec2) -> Vec2 {
        canvas.as_vec2() * Vec2::new(0.5, 1.0)
    }

    pub fn new(piece: Arc<Piece>, canvas: UVec2, offset: UVec2, pivot: Vec2) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, piece, canvas, offset, pivot, silhouette: OnceLock::new(), outline: OnceLock::new() }
    }

    /// A whole picture, with its pivot at the top left.
    pub fn of_picture(picture: impl Into<Arc<Picture>>) -> Self {
        let piece = Piece::whole(picture);
        let size = piece.size();
        Self::new(Arc::new(piece), size, UVec2::ZERO, Vec2::ZERO)
    }

    /// The same shape in white, made when it is first asked for.
    pub fn silhouette(&self) -> &Self {
        self.silhouette.get_or_init(|| {
            let mut picture = self.piece.to_picture();
            for color in picture.pixels_mut() {
                *color = Color::WHITE.with_alpha(color.a);
            }
            Box::new(Self::new(Arc::new(Piece::whole(picture)), self.canvas, self.offset, self.pivot))
        })
    }

    /// The clear pixels that touch its shape, in white, made when it is first asked for. It is a pixel larger on each side.
    pub fn outline(&self) -> &Self {
        self.outline.get_or_init(|| {
            let art = self.piece.to_picture();
            let alpha = |x: u32, y: u32, [left, up]: [u32; 2]| art.pixel(x.wrapping_sub(left), y.wrapping_sub(up)).a;
            let picture = Picture::from_fn(art.width() + 2, art.height() + 2, |x, y| {
                let around = (0..9).map(|index| alpha(x, y, [index % 3, index / 3])).max().unwrap_or(0);
                Color::WHITE.with_alpha(if alpha(x, y, [1, 1]) == 0 { around } else { 0 })
            });
            Box::new(Self::new(Arc::new(Piece::whole(picture)), self.canvas + 2, self.offset, self.pivot + 1.0))
        })
    }
}
