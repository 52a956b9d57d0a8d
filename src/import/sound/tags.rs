//! Finds the ID3 and APE tags that music players put around a sound, so that no decoder takes them for samples.

const ID3V2_HEADER: usize = 10;
const ID3V1_SIZE: usize = 128;
const APE_FOOTER: usize = 32;

/// The index after any ID3v2 tags, and after the zeros that pad them.
pub(super) fn end_of_leading(file: &[u8]) -> usize {
    let mut start = 0;
    loop {
        start += file[start..].iter().take_while(|&&byte| byte == 0).count();
        let [b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = file[start..] else { return start };
        let size = [a, b, c, d].into_iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { ID3V2_HEADER };
        start = file.len().min(start + ID3V2_HEADER + size + footer);
    }
}

/// The index of an APE tag and an ID3v1 tag at the end, or the file's length if it has neither.
pub(super) fn start_of_trailing(mut file: &[u8]) -> usize {
    if let Some((rest, [b'T', b'A', b'G', ..])) = file.split_last_chunk::<ID3V1_SIZE>() {
        file = rest;
    }
    let Some(footer) = file.last_chunk::<APE_FOOTER>().filter(|footer| footer.starts_with(b"APETAGEX")) else {
        return file.len();
    };
    // The size leaves out the header, which the top bit of the flags announces.
    let size = u32::from_le_bytes([footer[12], footer[13], footer[14], footer[15]]) as usize;
    let header = if footer[23] & 0x80 == 0 { 0 } else { APE_FOOTER };
    file.len().checked_sub(size.saturating_add(header)).unwrap_or(file.len())
}
