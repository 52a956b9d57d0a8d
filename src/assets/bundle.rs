//! What a web page has in place of a disk: the game's folders, as `src/bin/kineo/commands/web/bundle.rs` packs them.

use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::LazyLock;

use flate2::bufread::DeflateDecoder;

use super::memory_files::MemoryFiles;
use crate::base::page;
use crate::import::Entry;

static FILES: LazyLock<MemoryFiles> = LazyLock::new(|| {
    unpack(&page::take_bundle()).unwrap_or_else(|| {
        page::fail("game.data is damaged.");
        MemoryFiles::default()
    })
});

fn unpack(bundle: &[u8]) -> Option<MemoryFiles> {
    let stream = bundle.splitn(2, |&byte| byte == b'\n').nth(1)?;
    let mut content = Vec::new();
    DeflateDecoder::new(stream).read_to_end(&mut content).ok()?;
    let mut rest: &'static [u8] = content.leak();
    let mut files = MemoryFiles::default();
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

/// `None` if it is not a folder.
pub(super) fn list(folder: &Path) -> Option<Vec<Entry>> {
    Some(Vec::from_iter(FILES.list(folder))).filter(|entries| !entries.is_empty())
}

pub(super) fn has(path: &Path) -> bool {
    FILES.has(path)
}

pub(super) fn files() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    FILES.files()
}
