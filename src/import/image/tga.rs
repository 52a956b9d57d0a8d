//! TGA files.
//!
//! The decoder in `image` 0.24 refuses 16-bit colours, ignores rows that run from right to left, and misreads 16-bit
//! indexes and colour maps that do not start at 0.

use glam::{UVec2, uvec2};

use super::decoded::{Decoded, Header};
use crate::base::color::Color;
use crate::base::picture::Picture;

// The bits of the header's last byte.
const ALPHA_BITS: u8 = 0x0f;
const RIGHT_TO_LEFT: u8 = 0x10;
const TOP_TO_BOTTOM: u8 = 0x20;

const CUT_OFF: &str = "unexpected end of file";

struct Tga<'a> {
    size: UVec2,
    flags: u8,
    is_run_length_encoded: bool,
    pixel_bytes: usize,
    /// Reads a pixel, or an entry of the colour map if there is one.
    color_of: fn(&[u8]) -> Color,
    color_map: Option<ColorMap<'a>>,
    pixels: &'a [u8],
}

struct ColorMap<'a> {
    first_index: usize,
    entry_bytes: usize,
    entries: &'a [u8],
}

fn parse(mut bytes: &[u8]) -> Decoded<Tga<'_>> {
    let header = bytes.split_off(..18).ok_or(CUT_OFF)?;
    let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    let [id_length, map_type, kind, entry_bits, pixel_bits, flags] = [0, 1, 2, 7, 16, 17].map(|at| header[at]);
    let size = uvec2(word(12).into(), word(14).into());
    if size.min_element() == 0 {
        return Err("it has no pixels".into());
    }
    let (is_mapped, is_grey) = match kind {
        1 | 9 if map_type == 1 && [8, 16].contains(&pixel_bits) => (true, false),
        2 | 10 => (false, false),
        3 | 11 => (false, true),
        _ => return Err("its header is not that of a TGA image".into()),
    };
    let color_bits = if is_mapped { entry_bits } else { pixel_bits };
    let color_of: fn(&[u8]) -> Color = match (is_grey, color_bits, flags & ALPHA_BITS) {
        (false, 32, 0 | 8) => |it| Color::rgba(it[2], it[1], it[0], it[3]),
        (false, 24, 0) => |it| Color::rgb(it[2], it[1], it[0]),
        (false, 15, 0) | (false, 16, 0 | 1) => five_bit_color,
        (true, 16, 8) => |it| Color::rgba(it[0], it[0], it[0], it[1]),
        (true, 8, 0 | 8) => |it| Color::rgb(it[0], it[0], it[0]),
        (_, bits, alpha) => return Err(format!("TGA has no colours of {bits} bits with {alpha} for alpha").into()),
    };

    bytes.split_off(..id_length.into()).ok_or(CUT_OFF)?;
    let entry_bytes = usize::from(entry_bits.div_ceil(8));
    let entry_count = if map_type == 1 { usize::from(word(5)) } else { 0 };
    let entries = bytes.split_off(..entry_count * entry_bytes).ok_or(CUT_OFF)?;
    let color_map = is_mapped.then_some(ColorMap { first_index: word(3).into(), entry_bytes, entries });
    let pixel_bytes = pixel_bits.div_ceil(8).into();
    Ok(Tga { size, flags, is_run_length_encoded: kind > 8, pixel_bytes, color_of, color_map, pixels: bytes })
}

/// The sixteenth bit is not taken for alpha, since many writers leave it at 0.
fn five_bit_color(bytes: &[u8]) -> Color {
    let bits = u16::from_le_bytes([bytes[0], bytes[1]]);
    let channel = |shift: u16| ((((bits >> shift) & 31) * 255 + 15) / 31) as u8;
    Color::rgb(channel(10), channel(5), channel(0))
}

impl Tga<'_> {
    fn next_color(&mut self) -> Result<Color, &'static str> {
        let pixel = self.pixels.split_off(..self.pixel_bytes).ok_or(CUT_OFF)?;
        let Some(map) = &self.color_map else { return Ok((self.color_of)(pixel)) };
        let index = pixel.iter().rev().fold(0, |index, &byte| index << 8 | usize::from(byte));
        let entry = index.checked_sub(map.first_index).and_then(|at| map.entries.chunks_exact(map.entry_bytes).nth(at));
        entry.map(self.color_of).ok_or("a pixel names a colour that is not in its colour map")
    }
}

pub(super) fn header(bytes: &[u8]) -> Decoded<Header> {
    let size = parse(bytes)?.size;
    Ok(Header::new(size.x, size.y, 4))
}

pub(super) fn decode(bytes: &[u8]) -> Decoded<Picture> {
    let mut tga = parse(bytes)?;
    let mut picture = Picture::clear(tga.size);
    let mut rest = picture.pixels_mut();
    while !rest.is_empty() {
        let (count, repeats) = if tga.is_run_length_encoded {
            let packet = *tga.pixels.split_off_first().ok_or(CUT_OFF)?;
            (usize::from(packet & 0x7f) + 1, packet & 0x80 != 0)
        } else {
            (rest.len(), false)
        };
        let (run, after) = rest.split_at_mut(count.min(rest.len()));
        rest = after;
        if repeats {
            run.fill(tga.next_color()?);
        } else {
            for color in run {
                *color = tga.next_color()?;
            }
        }
    }

    // Reversing all the pixels flips the picture both ways.
    let is_upside_down = tga.flags & TOP_TO_BOTTOM == 0;
    if is_upside_down {
        picture.pixels_mut().reverse();
    }
    if is_upside_down != (tga.flags & RIGHT_TO_LEFT != 0) {
        for y in 0..tga.size.y {
            picture.row_mut(y).reverse();
        }
    }
    Ok(picture)
}
