//! JPEG files.

use exif::{In, Tag};
use glam::{UVec2, uvec2};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::decoded::{Decoded, Header, picture_of};
use crate::base::picture::Picture;

fn decoder(bytes: &[u8], output: ColorSpace) -> JpegDecoder<ZCursor<&[u8]>> {
    // Callers check the size against kineo's own limit.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false).jpeg_set_out_colorspace(output))
}

/// How a camera stored a picture. Showing it upright takes the mirrorings first, and then the swap of the axes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Orientation {
    mirrors_x: bool,
    mirrors_y: bool,
    swaps_axes: bool,
}

impl Orientation {
    /// As in browsers, a picture whose EXIF data cannot be read is shown as it is stored.
    fn of(exif_data: Vec<u8>) -> Self {
        let fields = exif::Reader::new().continue_on_error(true).read_raw(exif_data);
        let fields = fields.or_else(|error| error.distill_partial_result(drop)).ok();
        let code = fields.and_then(|fields| fields.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0));
        Self {
            mirrors_x: matches!(code, Some(2 | 3 | 7 | 8)),
            mirrors_y: matches!(code, Some(3 | 4 | 6 | 7)),
            swaps_axes: matches!(code, Some(5..=8)),
        }
    }

    fn swap(self, pair: UVec2) -> UVec2 {
        if self.swaps_axes { uvec2(pair.y, pair.x) } else { pair }
    }

    fn upright(self, stored: Picture) -> Picture {
        if self == Self::default() {
            return stored;
        }
        let size = self.swap(stored.size());
        Picture::from_fn(size.x, size.y, |x, y| {
            let UVec2 { x, y } = self.swap(uvec2(x, y));
            let x = if self.mirrors_x { stored.width() - 1 - x } else { x };
            let y = if self.mirrors_y { stored.height() - 1 - y } else { y };
            stored.pixel(x, y)
        })
    }
}

/// The image's size as it is stored, the colour space to decode it to, and its orientation.
fn read_headers(bytes: &[u8]) -> Decoded<(UVec2, ColorSpace, Orientation)> {
    let mut decoder = decoder(bytes, ColorSpace::RGB);
    decoder.decode_headers()?;
    let info = decoder.info().ok_or("it has no header")?;
    let output = match decoder.input_colorspace() {
        Some(same @ (ColorSpace::RGBA | ColorSpace::Luma | ColorSpace::LumaA)) => same,
        _ => ColorSpace::RGB,
    };
    let orientation = decoder.exif().cloned().map(Orientation::of).unwrap_or_default();
    Ok((uvec2(info.width.into(), info.height.into()), output, orientation))
}

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    let (stored, output, orientation) = read_headers(bytes)?;
    let size = orientation.swap(stored);
    // Besides the output, a progressive file keeps two bytes for each sample, of up to four channels.
    Ok(Header::new(size.x, size.y, output.num_components() as u64 + 8))
}

pub(super) fn decode(bytes: &[u8]) -> Decoded<Picture> {
    let (size, output, orientation) = read_headers(bytes)?;
    let mut samples = vec![0; size.x as usize * size.y as usize * output.num_components()];
    decoder(bytes, output).decode_into(&mut samples)?;
    Ok(orientation.upright(picture_of(size, output.num_components(), samples)))
}
