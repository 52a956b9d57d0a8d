//! The rectangle of a source image that holds a frame's pixels.

use std::sync::Arc;

use glam::{UVec2, uvec2};

use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;

/// How an atlas packer rotated a frame's pixels when it stored it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    #[default]
    None,
    Clockwise,
    Half,
    CounterClockwise,
}

impl Turn {
    /// The turn of that many degrees clockwise; `None` unless it is a multiple of 90.
    pub fn from_degrees(degrees: i32) -> Option<Self> {
        match degrees.rem_euclid(360) {
            0 => Some(Self::None),
            90 => Some(Self::Clockwise),
            180 => Some(Self::Half),
            270 => Some(Self::CounterClockwise),
            _ => None,
        }
    }

    /// Turns an upright size into the stored one, or the stored one into the upright.
    pub fn swap(self, size: UVec2) -> UVec2 {
        match self {
            Self::None | Self::Half => size,
            Self::Clockwise | Self::CounterClockwise => uvec2(size.y, size.x),
        }
    }

    /// Where the pixel `at` of an upright piece of `size` lies in the stored one.
    fn stored(self, at: UVec2, size: UVec2) -> UVec2 {
        match self {
            Self::None => at,
            Self::Clockwise => uvec2(size.y - 1 - at.y, at.x),
            Self::Half => size - 1 - at,
            Self::CounterClockwise => uvec2(at.y, size.x - 1 - at.x),
        }
    }

    /// Where `part` of an upright piece lies on the image, given that the whole piece lies at `whole`.
    pub fn locate(self, part: PixelRect, whole: PixelRect) -> PixelRect {
        if part.is_empty() {
            return PixelRect::default();
        }
        let size = self.swap(whole.size());
        let first = self.stored(part.corner(), size);
        let last = self.stored(part.corner() + part.size() - 1, size);
        PixelRect::at(whole.corner() + first.min(last), self.swap(part.size()))
    }
}

/// A rectangle of a source image. Frames that show the same pixels share one piece, and so one place in the atlas.
#[derive(Debug)]
pub(crate) struct Piece {
    pub image: Arc<Picture>,
    /// Where it lies on the image, as it is stored. It is wholly inside the image.
    pub area: PixelRect,
    pub turn: Turn,
    pub normals: Option<NormalMap>,
}

/// The direction in which each pixel of an image faces. Red is to the right, green is up and blue is toward the viewer.
#[derive(Debug)]
pub(crate) struct NormalMap {
    /// It is laid out as the piece's own image is.
    pub image: Arc<Picture>,
    /// Whether the piece is a tile that its level rotates, so that the directions rotate too. An atlas packer only moves
    /// the pixels.
    pub is_rotated: bool,
}

impl NormalMap {
    pub const FACING_THE_VIEWER: Color = Color::rgb(128, 128, 255);
}

impl Piece {
    /// An upright piece with no normal map.
    pub fn new(image: Arc<Picture>, area: PixelRect) -> Self {
        Self { image, area, turn: Turn::None, normals: None }
    }

    pub fn whole(image: impl Into<Arc<Picture>>) -> Self {
        let image = image.into();
        let area = PixelRect::at(UVec2::ZERO, image.size());
        Self::new(image, area)
    }

    /// Its size when it is upright.
    pub fn size(&self) -> UVec2 {
        self.turn.swap(self.area.size())
    }

    /// The pixels, upright.
    pub fn to_picture(&self) -> Picture {
        if self.turn == Turn::None {
            return self.image.cropped(self.area);
        }
        let size = self.size();
        Picture::from_fn(size.x, size.y, |x, y| {
            let at = self.area.corner() + self.turn.stored(uvec2(x, y), size);
            self.image.pixel(at.x, at.y)
        })
    }

    /// Its normal map, upright, with the opacity of its art. Where the map is blank, the art faces the viewer.
    pub fn normals_to_picture(&self) -> Option<Picture> {
        let normals = self.normals.as_ref()?;
        let size = self.size();
        Some(Picture::from_fn(size.x, size.y, |x, y| {
            let at = self.area.corner() + self.turn.stored(uvec2(x, y), size);
            let normal = match normals.image.pixel(at.x, at.y) {
                Color { a: 0, .. } => NormalMap::FACING_THE_VIEWER,
                Color { r, g, b, .. } if normals.is_rotated => Color::rgb((255 - g).saturating_add(1), r, b),
                normal => normal,
            };
            normal.with_alpha(self.image.pixel(at.x, at.y).a)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored as 1 2 3 over 4 5 6, with a margin of one pixel.
    fn piece(turn: Turn) -> Piece {
        let image = Picture::from_fn(4, 3, |x, y| Color::rgb((y * 3 + x).saturating_sub(3) as u8, 0, 0));
        Piece { turn, ..Piece::new(Arc::new(image), PixelRect::new(1, 1, 3, 2)) }
    }

    #[test]
    fn each_turn_is_undone() {
        let reds = |turn| piece(turn).to_picture().pixels().iter().map(|color| color.r).collect::<Vec<_>>();
        assert_eq!(reds(Turn::None), [1, 2, 3, 4, 5, 6]);
        assert_eq!(reds(Turn::Clockwise), [3, 6, 2, 5, 1, 4]);
        assert_eq!(reds(Turn::Half), [6, 5, 4, 3, 2, 1]);
        assert_eq!(reds(Turn::CounterClockwise), [4, 1, 5, 2, 6, 3]);
    }

    #[test]
    fn a_part_of_a_turned_piece_is_that_part_of_the_upright_one() {
        for turn in [Turn::None, Turn::Clockwise, Turn::Half, Turn::CounterClockwise] {
            let (whole, part) = (piece(turn), PixelRect::new(1, 0, 1, 2));
            let located = Piece { area: turn.locate(part, whole.area), ..piece(turn) };
            assert_eq!(located.to_picture(), whole.to_picture().cropped(part), "{turn:?}");
        }
    }
}
