//! The ways in which Tiled writes a layer's cells.

use glam::UVec2;

use super::unpack::{self, Compression};
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::numbers::{self, Cells};
use crate::import::level::values;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    /// A JSON array, `<tile>` elements or comma-separated text.
    Listed,
    Base64(Compression),
}

impl Encoding {
    /// From a JSON layer, or from the attributes of `<data>`.
    pub fn of(record: &Record<'_>) -> Outcome<Self> {
        match values::keyword(record, "encoding")?.as_str() {
            "" | "csv" | "xml" => return Ok(Self::Listed),
            "base64" => {}
            _ => return Err(record.need("encoding")?.must_be("`csv` or `base64`")),
        }
        Ok(Self::Base64(match values::keyword(record, "compression")?.as_str() {
            "" | "none" => Compression::None,
            "zlib" | "gzip" => Compression::Deflate,
            "zstd" => Compression::Zstd,
            _ => return Err(record.need("compression")?.must_be("`zlib`, `gzip` or `zstd`")),
        }))
    }

    /// The gids of a block of `size` cells.
    pub fn cells(self, data: Node<'_>, size: UVec2) -> Outcome<Cells<'_>> {
        match self {
            Self::Base64(compression) if !data.is_array() => unpack::cells(data, compression, size),
            _ if data.is_element() && data.stream().next().is_some() => Ok(Box::new(data.stream().map(gid_of_element))),
            _ => numbers::listed(data),
        }
    }
}

fn gid_of_element(tile: Node<'_>) -> Outcome<u32> {
    if !tile.is("tile") {
        return Err(tile.error(format!("only `<tile>` elements belong here, not `<{}>`", tile.key())));
    }
    Ok(tile.attributes().read("gid", gid)?.unwrap_or(0))
}

pub(super) fn gid(node: &Node<'_>) -> Outcome<u32> {
    numbers::cell(node, &node.text()?)
}
