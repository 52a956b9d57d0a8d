//! Base64 and compressed cells, unpacked a little at a time and never past the size of their layer.

use std::io::{self, Cursor, Read};
use std::rc::Rc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::UVec2;
use ruzstd::decoding::StreamingDecoder;

use crate::base::error::Diagnostic;
use crate::import::Outcome;
use crate::import::document::Node;
use crate::import::level::fill::{too_few_cells, too_many_cells};
use crate::import::level::numbers::Cells;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);
const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];
/// Bytes unpacked at a time.
const BATCH: u64 = 1 << 16;
/// A block of more bytes is measured first, so that data of the wrong length is refused before it takes memory.
const MEASURED_FROM: u64 = 1 << 26;
/// The history that Zstandard data may ask the decoder to keep: as much as its block, within these bounds.
const WINDOW: (u64, u64) = (1 << 23, 1 << 26);

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    /// As in Tiled, the header decides between zlib and gzip.
    Deflate,
    Zstd,
}

/// Decodes `text`. Errors point into `node`, which it comes from.
pub(super) fn base64(text: &str, node: &Node<'_>) -> Outcome<Vec<u8>> {
    let text = text.trim();
    let without_spaces = |_| BASE64.decode(text.split_ascii_whitespace().collect::<String>());
    BASE64.decode(text).or_else(without_spaces).map_err(|_| {
        let is_stray = |letter: char| !letter.is_ascii_alphanumeric() && !"+/= \t\r\n".contains(letter);
        match text.matches(is_stray).next() {
            Some(stray) => node.place_of(stray).error(format!("the data is not base64: it holds `{stray}`")),
            None => node.error("the base64 data is damaged or cut short"),
        }
    })
}

pub(super) fn cells(data: Node<'_>, compression: Compression, size: UVec2) -> Outcome<Cells<'_>> {
    let packed: Rc<[u8]> = base64(&data.bulk_text()?, &data)?.into();
    let wanted = u64::from(size.x) * u64::from(size.y) * 4;
    let open = || reader(packed.clone(), compression, wanted).map_err(|error| damaged(&data, &error));
    if wanted > MEASURED_FROM && !packed.is_empty() {
        match io::copy(&mut open()?.take(wanted + 1), &mut io::sink()).map_err(|error| damaged(&data, &error))? {
            found if found > wanted => return Err(too_many_cells(size, &data.place())),
            found if found < wanted => return Err(too_few_cells(found / 4, size, &data.place())),
            _ => {}
        }
    }

    let mut reader = open()?;
    let mut batch = Vec::new();
    let mut at = 0;
    Ok(Box::new(std::iter::from_fn(move || {
        if at == batch.len() {
            at = 0;
            batch.clear();
            if let Err(error) = reader.by_ref().take(BATCH).read_to_end(&mut batch) {
                return Some(Err(damaged(&data, &error)));
            }
        }
        match batch[at..] {
            [a, b, c, d, ..] => {
                at += 4;
                Some(Ok(u32::from_le_bytes([a, b, c, d])))
            }
            [] => None,
            _ => {
                Some(Err(data.error("the data ends in the middle of a cell").with_help("is its `compression` right?")))
            }
        }
    })))
}

fn reader(packed: Rc<[u8]>, compression: Compression, wanted: u64) -> io::Result<Box<dyn Read>> {
    let is_gzip = packed.starts_with(&GZIP_MAGIC);
    let is_empty = packed.is_empty();
    let packed = Cursor::new(packed);
    Ok(match compression {
        Compression::Deflate if is_gzip => Box::new(GzDecoder::new(packed)),
        Compression::Deflate if !is_empty => Box::new(ZlibDecoder::new(packed)),
        Compression::Zstd if !is_empty => {
            if cfg!(without = "zstd") {
                return Err(io::Error::other(crate::import::left_out::refusal("zstd").summary()));
            }
            let window = wanted.next_power_of_two().clamp(WINDOW.0, WINDOW.1);
            Box::new(StreamingDecoder::new_with_max_window_size(packed, window).map_err(io::Error::other)?)
        }
        _ => Box::new(packed),
    })
}

fn damaged(data: &Node<'_>, cause: &io::Error) -> Diagnostic {
    data.error(format!("the compressed data is damaged, or unpacks past the limit of its layer's size: {cause}"))
}
