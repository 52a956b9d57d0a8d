//! Takes the author's paths out of a PNG. Photoshop and ImageMagick write them in its text chunks.

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const SIGNS_OF_A_PATH: [&str; 4] = ["file://", "/Users/", "/home/", ":\\"];
/// A chunk's length, type and checksum.
const CHUNK_OVERHEAD: usize = 12;

/// The image without the text chunks that hold a path. `None` if it has none.
pub(super) fn without_paths(png: &[u8]) -> Option<Vec<u8>> {
    let mut rest = png.strip_prefix(SIGNATURE)?;
    let mut kept = vec![SIGNATURE];
    let mut has_dropped = false;
    while let Some(&length) = rest.first_chunk() {
        let size = CHUNK_OVERHEAD.saturating_add(u32::from_be_bytes(length) as usize);
        let Some(chunk) = rest.split_off(..size) else { break };
        if matches!(&chunk[4..8], b"tEXt" | b"iTXt") && holds_path(&chunk[8..size - 4]) {
            has_dropped = true;
        } else {
            kept.push(chunk);
        }
    }
    kept.push(rest);
    has_dropped.then(|| kept.concat())
}

fn holds_path(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    SIGNS_OF_A_PATH.iter().any(|sign| text.contains(sign))
}
