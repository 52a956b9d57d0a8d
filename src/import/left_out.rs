//! The large decoders that `kineo web` leaves out of a game when none of its files needs them.
//!
//! `build.rs` sets `cfg(without = "...")` for each, and only for the web.

use image::ImageFormat;

use super::Outcome;
use crate::error::Diagnostic;

/// Inlined, so that the compiler drops all that follows a refusal.
#[inline(always)]
pub(super) fn check(is_left_out: bool, format: &str) -> Outcome<()> {
    if is_left_out { Err(refusal(format)) } else { Ok(()) }
}

pub(super) fn check_image(format: ImageFormat) -> Outcome<()> {
    check(cfg!(without = "jpeg") && format == ImageFormat::Jpeg, "JPEG")?;
    check(cfg!(without = "webp") && format == ImageFormat::WebP, "WebP")
}

fn refusal(format: &str) -> Diagnostic {
    Diagnostic::error(format!("this page cannot read {format}, since nothing in `sprites` or `assets` needs that"))
        .with_help("build it with `kineo web --all-formats`")
}

#[cfg(web)]
pub(super) use images::reader;

#[cfg(web)]
mod images {
    use std::io::Cursor;

    use image::codecs::{bmp, gif, jpeg, png, tga, webp};
    use image::{DynamicImage, ImageDecoder, ImageFormat, ImageResult};

    /// In place of `image::ImageReader`, which brings every decoder with it.
    ///
    /// The size has been checked against the limit before anything is decoded.
    pub(in crate::import) struct Reader<'a>(Cursor<&'a [u8]>, ImageFormat);

    pub(in crate::import) fn reader(bytes: &[u8], format: ImageFormat) -> Reader<'_> {
        Reader(Cursor::new(bytes), format)
    }

    impl<'a> Reader<'a> {
        pub fn into_dimensions(self) -> ImageResult<(u32, u32)> {
            Ok(self.decoder()?.dimensions())
        }

        pub fn decode(self) -> ImageResult<DynamicImage> {
            DynamicImage::from_decoder(self.decoder()?)
        }

        fn decoder(self) -> ImageResult<Box<dyn ImageDecoder + 'a>> {
            let Self(bytes, format) = self;
            Ok(match format {
                ImageFormat::Jpeg if !cfg!(without = "jpeg") => Box::new(jpeg::JpegDecoder::new(bytes)?),
                ImageFormat::WebP if !cfg!(without = "webp") => Box::new(webp::WebPDecoder::new(bytes)?),
                ImageFormat::Bmp => Box::new(bmp::BmpDecoder::new(bytes)?),
                ImageFormat::Gif => Box::new(gif::GifDecoder::new(bytes)?),
                ImageFormat::Tga => Box::new(tga::TgaDecoder::new(bytes)?),
                _ => Box::new(png::PngDecoder::new(bytes)?),
            })
        }
    }
}
