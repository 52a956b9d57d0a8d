//! Bytes to text, in the encodings that editors and exporters write.

use crate::base::error::Diagnostic;
use crate::import::Outcome;

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark and turns old Mac line ends into `\n`.
pub(crate) fn decode(bytes: Vec<u8>, warn: &mut dyn FnMut(Diagnostic)) -> Outcome<String> {
    if bytes.starts_with(b"bplist0") {
        let help = "convert it with `plutil -convert xml1 FILE` on macOS, or `plistutil -i FILE -o NEW` elsewhere";
        return Err(Diagnostic::error("this is a binary plist, and only XML plists are read").with_help(help));
    }
    let mut text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => eight_bit(bytes, warn)?,
    };
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    // DOS ends a file with Ctrl-Z, and some tools write the string's terminator too.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    if text.trim().is_empty() {
        return Err(Diagnostic::error("the file is empty"));
    }
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Outcome<String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<String, _>>();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| Diagnostic::error("the file is damaged UTF-16 text"))
}

fn eight_bit(bytes: Vec<u8>, warn: &mut dyn FnMut(Diagnostic)) -> Outcome<String> {
    // Valid UTF-8 wins over a declaration: an editor that saves a file again leaves the old declaration in it.
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) => error.into_bytes(),
    };
    if bytes.contains(&0) {
        return Err(Diagnostic::error("this is not text, an image or an Aseprite file"));
    }
    let help = "save it as UTF-8";
    match declared_encoding(&bytes).as_deref() {
        Some("iso88591" | "iso885915" | "latin1" | "windows1252" | "cp1252") => {}
        None | Some("utf8" | "usascii") => {
            warn(Diagnostic::warning("the text is not UTF-8, so it was read as Windows-1252").with_help(help));
        }
        Some(other) => {
            return Err(Diagnostic::error(format!("the encoding `{other}` is not supported")).with_help(help));
        }
    }
    Ok(bytes.into_iter().map(windows_1252).collect())
}

/// The encoding in an XML declaration, in lower case and without punctuation.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]).to_ascii_lowercase();
    let declaration = start.trim_start().strip_prefix("<?xml")?.split("?>").next()?;
    let name = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Some(name.chars().filter(char::is_ascii_alphanumeric).collect())
}

/// Latin-1, with printable characters in place of its second set of control codes.
fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into())).unwrap_or(byte.into())
}
