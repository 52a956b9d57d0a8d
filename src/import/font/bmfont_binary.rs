//! BMFont's binary encoding, version 3: blocks that each have a type and a length, with little-endian numbers.

use std::path::Path;

use glam::ivec2;

use super::bmfont::{Draft, GlyphDraft};
use crate::import::Outcome;
use crate::import::document::Place;

const VERSION: u8 = 3;
const GLYPH_BYTES: usize = 20;
const KERNING_BYTES: usize = 10;

fn unsigned(bytes: &[u8], at: usize) -> i32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn long(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// `bytes` starts with `BMF` and a version.
pub(super) fn read(path: &Path, bytes: &[u8]) -> Outcome<Draft> {
    let place = Place::file(path);
    if bytes[3] != VERSION {
        let problem = place.error(format!("this is version {} of BMFont's binary format, and not 3", bytes[3]));
        return Err(problem.with_help("export it again, or as text"));
    }
    let mut draft = Draft::new(place.clone());
    let mut rest = &bytes[4..];
    while !rest.is_empty() {
        let offset = bytes.len() - rest.len();
        let damaged = || place.error(format!("the font is damaged or cut short, in the block at byte {offset}"));
        let (header, after) = rest.split_first_chunk::<5>().ok_or_else(damaged)?;
        let block;
        (block, rest) = after.split_at_checked(long(header, 1) as u32 as usize).ok_or_else(damaged)?;
        match header[0] {
            1 if block.len() >= 4 => {
                draft.size = signed(block, 0);
                // The character set is 0 for ANSI and 1 for the system's own. With Unicode it is left over, and unused.
                let is_unicode = block[2] & 0x42 != 0;
                draft.has_other_charset = !is_unicode && block[3] > 1;
            }
            2 if block.len() >= 11 => {
                draft.line_height = unsigned(block, 0);
                draft.base = Some(unsigned(block, 2));
                // BMFont's documents number the bits from the highest, and other tools read that both ways.
                draft.is_packed = block[10] & 0x81 != 0;
            }
            3 => {
                for (id, name) in (0..).zip(block.split(|&byte| byte == 0).filter(|name| !name.is_empty())) {
                    draft.add_page(id, String::from_utf8_lossy(name).into(), place.clone())?;
                }
            }
            4 if block.len() % GLYPH_BYTES == 0 => {
                for record in block.chunks(GLYPH_BYTES) {
                    draft.add_glyph(GlyphDraft {
                        id: long(record, 0),
                        corner: ivec2(unsigned(record, 4), unsigned(record, 6)),
                        size: ivec2(unsigned(record, 8), unsigned(record, 10)),
                        offset: ivec2(signed(record, 12), signed(record, 14)),
                        advance: signed(record, 16),
                        page: record[18].into(),
                        channels: record[19].into(),
                        place: place.clone(),
                    })?;
                }
            }
            5 if block.len() % KERNING_BYTES == 0 => {
                for record in block.chunks(KERNING_BYTES) {
                    draft.add_kerning([long(record, 0), long(record, 4)], signed(record, 8))?;
                }
            }
            1..=5 => return Err(damaged()),
            _ => {}
        }
    }
    Ok(draft)
}
