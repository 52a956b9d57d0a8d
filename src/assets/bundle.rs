//! What a web page has in place of a disk: the game's folders, as `src/bin/kineo/commands/web/bundle.rs` packs them.

use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::LazyLock;

use flate2::bufread::DeflateDecoder;

use super::tree::Tree;
use crate::base::page;
use crate::import::Entry;

static FILES: LazyLock<Tree> = LazyLock::new(|| {
    unpack(&page::take_bundle()).unwrap_or_else(|| {
        page::fail("game.data is damaged.");
        Tree::default()
    })
});

fn unpack(bundle: &[u8]) -> Option<Tree> {
    let (stream, mut content) = (bundle.splitn(2, |&byte| byte == b'\n').nth(1)?, Vec::new());
    DeflateDecoder::new(stream).read_to_end(&mut content).ok()?;
    let (mut rest, mut files): (&'static [u8], _) = (content.leak(), Tree::default());
    while !rest.is_empty() {
        let mut part = || {
            let length = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
            rest.split_off(..length as usize)
        };
        files.insert(Path::new(str::from_utf8(part()?).ok()?), part()?.into());
    }
    Some(files)
}

pub(super) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    FILES.read(path, limit).unwrap_or(Err(ErrorKind::NotFound.into()))
}

/// `None` if it is no folder.
pub(super) fn list(folder: &Path) -> Option<Vec<Entry>> {
    Some(Vec::from_iter(FILES.list(folder))).filter(|entries| !entries.is_empty())
}

pub(super) fn has(path: &Path) -> bool {
    FILES.has(path)
}

pub(super) fn files() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    FILES.files()
}
