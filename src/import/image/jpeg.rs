//! JPEG files.

use glam::UVec2;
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

/// The image's size, and the colour space to decode it to.
fn read_headers(bytes: &[u8]) -> Decoded<(UVec2, ColorSpace)> {
    let mut decoder = decoder(bytes, ColorSpace::RGB);
    decoder.decode_headers()?;
    let info = decoder.info().ok_or("it has no header")?;
    let output = match decoder.input_colorspace() {
        Some(same @ (ColorSpace::RGBA | ColorSpace::Luma | ColorSpace::LumaA)) => same,
        _ => ColorSpace::RGB,
    };
    Ok((UVec2::new(info.width.into(), info.height.into()), output))
}

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    let (size, output) = read_headers(bytes)?;
    // Besides the output, a progressive file keeps two bytes for each sample, of up to four channels.
    Ok(Header::new(size.x, size.y, output.num_components() as u64 + 8))
}

pub(super) fn decode(bytes: &[u8]) -> Decoded<Picture> {
    let (size, output) = read_headers(bytes)?;
    let mut samples = vec![0; size.x as usize * size.y as usize * output.num_components()];
    decoder(bytes, output).decode_into(&mut samples)?;
    Ok(picture_of(size, output.num_components(), samples))
}
