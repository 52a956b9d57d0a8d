//! BMP files.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::decoded::{Decoded, Header, picture_of};
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;

/// The longest run of one colour in a compressed file.
const LONGEST_RUN: u32 = 255;

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    let decoder = BmpDecoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions();
    let mut header = Header::new(width, height, if decoder.color_type().has_alpha() { 4 } else { 3 + 4 });
    if is_rle8(bytes) {
        header.memory = Header::new(width + LONGEST_RUN, height, 4 + 4).memory + bytes.len() as u64;
    }
    Ok(header)
}

pub(super) fn decode(bytes: &[u8]) -> Decoded<Picture> {
    if !is_rle8(bytes) {
        return decode_as_stated(bytes);
    }
    // ImageMagick writes runs that go past the end of their row, which the decoder refuses. So it is told that the
    // rows are longer, and the extra columns are cut off.
    let size = header(bytes)?.size;
    let mut widened = bytes.to_vec();
    widened[18..22].copy_from_slice(&(size.x + LONGEST_RUN).to_le_bytes());
    Ok(decode_as_stated(&widened)?.cropped(PixelRect::new(0, 0, size.x, size.y)))
}

/// Whether it has 8-bit pixels in runs. The oldest kind of header, which is 12 bytes long, names no compression.
fn is_rle8(bytes: &[u8]) -> bool {
    bytes.get(14) != Some(&12) && bytes.get(30..34) == Some(&[1, 0, 0, 0])
}

fn decode_as_stated(bytes: &[u8]) -> Decoded<Picture> {
    let decoder = BmpDecoder::new(Cursor::new(bytes))?;
    let size = decoder.dimensions().into();
    let channels = decoder.color_type().channel_count().into();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples)?;
    Ok(picture_of(size, channels, samples))
}
