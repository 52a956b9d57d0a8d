//! The checksum at the end of an output, which shows that kineo wrote the file and that nobody has edited it.
//!
//! It is the text `kineo LABEL 1234abcd`, with the CRC-32 of all that comes before it, in a place that other programs
//! ignore. An editor either drops it or changes what it covers.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
const GIF_END: &[u8] = b";";
const JSON_END: &[u8] = b"\n}\n";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Gif,
    Json,
    /// XML or HTML.
    Markup,
    JavaScript,
    Wasm,
    /// Bytes whose reader ignores whatever follows them.
    Raw,
}

impl Format {
    /// Chooses by the file's extension.
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        match name.rsplit('.').next() {
            Some("png") => Self::Png,
            Some("gif") => Self::Gif,
            Some("json") => Self::Json,
            Some("xml" | "html") => Self::Markup,
            Some("js") => Self::JavaScript,
            Some("wasm") => Self::Wasm,
            _ => Self::Raw,
        }
    }

    /// The last bytes of every file, which must stay last.
    fn terminator(self) -> &'static [u8] {
        match self {
            Self::Png => PNG_END,
            Self::Gif => GIF_END,
            Self::Json => JSON_END,
            _ => b"",
        }
    }

    /// By how many bytes a checksum makes a file longer.
    pub fn added_length(self, label: &str) -> usize {
        self.trailer(label, 0).len() - self.terminator().len()
    }

    /// Text is checked without carriage returns, since version control may change its line endings.
    fn is_text(self) -> bool {
        matches!(self, Self::Json | Self::Markup | Self::JavaScript)
    }

    /// The bytes that replace the [terminator](Self::terminator). Its length does not depend on `checksum`.
    fn trailer(self, label: &str, checksum: u32) -> Vec<u8> {
        let text = format!("kineo {label} {checksum:08x}");
        // Under 127, so it is one byte in WebAssembly too.
        let length = text.len() as u8;
        let wrapped = match self {
            Self::Png => {
                let chunk = format!("tEXtChecksum\0{text}").into_bytes();
                let data_length = chunk.len() as u32 - 4;
                [&data_length.to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            // A comment extension with one block.
            Self::Gif => [&[0x21, 0xfe, length], text.as_bytes(), &[0]].concat(),
            Self::Json => format!(",\n  \"_checksum\": \"{text}\"").into(),
            Self::Markup => format!("<!-- {text} -->\n").into(),
            Self::JavaScript => format!("\n// {text}\n").into(),
            // A custom section that is only a name.
            Self::Wasm => [&[0, length + 1, length], text.as_bytes()].concat(),
            Self::Raw => text.into(),
        };
        [&wrapped, self.terminator()].concat()
    }
}

/// Adds the checksum to a complete file, and returns it.
pub(super) fn append(mut file: &File, format: Format, label: &str) -> io::Result<u32> {
    let body_length = file.metadata()?.len().saturating_sub(format.terminator().len() as u64);
    file.rewind()?;
    let mut body = file.take(body_length);
    let mut hasher = crc32fast::Hasher::new();
    let mut buffer = [0; 1 << 13];
    loop {
        let count = body.read(&mut buffer)?;
        if count == 0 {
            break;
        }
        for piece in buffer[..count].split(|&byte| format.is_text() && byte == b'\r') {
            hasher.update(piece);
        }
    }
    let checksum = hasher.finalize();
    file.seek(SeekFrom::Start(body_length))?;
    file.write_all(&format.trailer(label, checksum))?;
    Ok(checksum)
}

/// Returns a file's checksum if it has that label and still matches the contents.
pub(super) fn verify(bytes: &[u8], format: Format, label: &str) -> Option<u32> {
    let without_returns: Vec<u8>;
    let bytes = if format.is_text() && bytes.contains(&b'\r') {
        without_returns = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
        &without_returns
    } else {
        bytes
    };
    let blank = format.trailer(label, 0);
    let (body, trailer) = bytes.split_at(bytes.len().checked_sub(blank.len())?);
    // Most files have no trailer at all, and need not be read through.
    if !trailer.starts_with(&blank[..6]) {
        return None;
    }
    let checksum = crc32fast::hash(body);
    (trailer == format.trailer(label, checksum)).then_some(checksum)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_checksum(format: Format) -> Vec<u8> {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&[b"{ some\ncontent", format.terminator()].concat()).unwrap();
        append(&file, format, "page").unwrap();
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        bytes
    }

    #[test]
    fn a_change_to_any_byte_or_to_the_length_is_an_edit() {
        for name in ["a.png", "a.GIF", "a.json", "a.xml", "a.js", "a.wasm", "a.data"] {
            let format = Format::of(Path::new(name));
            let bytes = with_checksum(format);
            assert!(verify(&bytes, format, "page").is_some() && verify(&bytes, format, "web").is_none(), "{name}");
            for at in 0..bytes.len() {
                let mut edited = bytes.clone();
                edited[at] ^= 1;
                assert_eq!(verify(&edited, format, "page"), None, "{name} at {at}");
                assert_eq!(verify(&bytes[..at], format, "page"), None, "{name} cut at {at}");
            }
            assert_eq!(verify(&[&bytes[..], b" "].concat(), format, "page"), None, "{name}");
        }
    }

    #[test]
    fn other_line_ends_are_no_edit() {
        let text = String::from_utf8(with_checksum(Format::Json)).unwrap();
        assert!(verify(text.replace('\n', "\r\n").as_bytes(), Format::Json, "page").is_some());
    }
}
