//! The large decoders that `kineo web` leaves out of a game when none of its files needs them.
//!
//! `build.rs` sets `cfg(without = "...")` for each, and only for the web.

use image::ImageFormat;

use super::Outcome;
use crate::base::error::Diagnostic;

pub(super) fn check_image(format: ImageFormat) -> Outcome<()> {
    match format {
        ImageFormat::Jpeg if cfg!(without = "jpeg") => Err(refusal("JPEG")),
        ImageFormat::WebP if cfg!(without = "webp") => Err(refusal("WebP")),
        _ => Ok(()),
    }
}

/// Return this from a plain `if cfg!(...)`. The compiler is then sure to drop the decoder, as it is not after a `?`.
pub(super) fn refusal(format: &str) -> Diagnostic {
    Diagnostic::error(format!("this page cannot read {format}, since nothing in `sprites` or `assets` needs that"))
        .with_help("build it with `kineo web --all-formats`")
}

/// In place of `image::ImageReader`, which brings every decoder with it.
#[cfg(web)]
pub(super) fn decoder(bytes: &[u8], format: ImageFormat) -> image::ImageResult<Box<dyn image::ImageDecoder + '_>> {
    use image::codecs::{bmp, gif, jpeg, png, tga, webp};

    let reader = std::io::Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Jpeg if !cfg!(without = "jpeg") => Box::new(jpeg::JpegDecoder::new(reader)?),
        ImageFormat::WebP if !cfg!(without = "webp") => Box::new(webp::WebPDecoder::new(reader)?),
        ImageFormat::Bmp => Box::new(bmp::BmpDecoder::new(reader)?),
        ImageFormat::Gif => Box::new(gif::GifDecoder::new(reader)?),
        ImageFormat::Tga => Box::new(tga::TgaDecoder::new(reader)?),
        _ => Box::new(png::PngDecoder::with_limits(reader, super::image::png_limits(bytes))?),
    })
}
