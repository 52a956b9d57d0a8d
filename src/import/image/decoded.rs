//! What the decoders of all image formats return, and the steps that they share.

use std::num::NonZeroU32;
use std::time::Duration;

use glam::UVec2;
use image::{Pixel, Rgba};

use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;

/// The error says what is wrong with the file. The caller adds which file that is.
pub(crate) type Decoded<T> = Result<T, Box<dyn std::error::Error>>;

/// What is known of an image before its pixels are decoded.
pub(crate) struct Header {
    pub size: UVec2,
    /// The most memory that decoding takes at one time, in bytes.
    pub memory: u64,
}

impl Header {
    pub(super) fn new(width: u32, height: u32, bytes_per_pixel: u64) -> Self {
        let memory = (u64::from(width) * u64::from(height)).saturating_mul(bytes_per_pixel);
        Self { size: UVec2::new(width, height), memory }
    }
}

/// The whole frames of an animated image, each with the delay that the file asks for.
pub(crate) struct Frames {
    pub frames: Vec<(Picture, Duration)>,
    /// How many times it plays. `None` is for ever.
    pub repeat: Option<NonZeroU32>,
}

/// Makes a picture of 8-bit samples: grey, grey and alpha, RGB or RGBA, by the number of `channels`.
pub(super) fn picture_of(size: UVec2, channels: usize, samples: Vec<u8>) -> Picture {
    if channels == 4 {
        return Picture::from_rgba(size.x, size.y, samples);
    }
    let mut picture = Picture::clear(size);
    for (color, pixel) in picture.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
        *color = match *pixel {
            [red, green, blue] => Color::rgb(red, green, blue),
            [grey, alpha] => Color::rgba(grey, grey, grey, alpha),
            _ => Color::rgb(pixel[0], pixel[0], pixel[0]),
        };
    }
    picture
}

/// One frame as an animated image stores it: a rectangle to paint over what the frames before it left.
pub(super) struct Patch<'a> {
    /// It may stick out of the canvas.
    pub area: PixelRect,
    pub pixels: &'a [Color],
    /// Takes the patch's colour and the one below it.
    pub blend: fn(Color, Color) -> Color,
}

/// What happens to a patch's area after its frame has been shown.
pub(super) enum Disposal {
    Keep,
    /// Browsers make the area transparent, whatever background colour the file names.
    Clear,
    RestorePrevious,
}

impl Patch<'_> {
    /// Returns the whole frame, and leaves `canvas` ready for the next patch.
    pub fn show(&self, canvas: &mut Picture, disposal: Disposal) -> Picture {
        let mut shown = canvas.clone();
        let visible = self.paint(&mut shown);
        match disposal {
            Disposal::Keep => canvas.paste(&shown.cropped(visible), visible.corner()),
            Disposal::Clear => canvas.paste(&Picture::clear(visible.size()), visible.corner()),
            Disposal::RestorePrevious => {}
        }
        shown
    }

    /// Returns the part of its area that is on the canvas.
    pub fn paint(&self, canvas: &mut Picture) -> PixelRect {
        let corner = self.area.corner().min(canvas.size());
        let visible = PixelRect::at(corner, self.area.size().min(canvas.size() - corner));
        let rows = self.pixels.chunks(self.area.width.max(1) as usize);
        for (y, row) in (visible.y..visible.y + visible.height).zip(rows) {
            for (below, &color) in canvas.row_mut(y)[visible.x as usize..].iter_mut().zip(row) {
                *below = (self.blend)(color, *below);
            }
        }
        visible
    }
}

/// Lays a patch's colour over the one below it.
pub(super) fn blend_over(color: Color, below: Color) -> Color {
    let mut blended = Rgba::<u8>(bytemuck::cast(below));
    blended.blend(&Rgba(bytemuck::cast(color)));
    bytemuck::cast(blended.0)
}
