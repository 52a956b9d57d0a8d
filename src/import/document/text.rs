//! Decodes the bytes of a text file.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::place::TextFile;
use crate::base::error::Diagnostic;
use crate::import::memory::check_memory;
use crate::import::{Outcome, left_out};

/// Decodes bytes in the encoding that their byte-order mark or else their XML declaration names, or else as UTF-8.
///
/// The text is borrowed if it needed no conversion. An error holds the name of the encoding, and the text with U+FFFD
/// in place of each invalid sequence.
pub fn to_utf8(bytes: &[u8]) -> Result<Cow<'_, str>, (&'static str, String)> {
    // Any decoder of `encoding_rs` links the tables of all encodings, so a web page that needs none calls none.
    if cfg!(without = "encodings") {
        return str::from_utf8(bytes).map(Cow::Borrowed).map_err(|_| ("UTF-8", String::new()));
    }
    let declared = declared_encoding(bytes).and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    // A declaration that can be read as ASCII is not in UTF-16, so `output_encoding` turns that into UTF-8.
    let (text, encoding, is_malformed) = declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes);
    if is_malformed { Err((encoding.name(), text.into_owned())) } else { Ok(text) }
}

/// The `encoding` of the XML declaration that `bytes` start with.
///
/// quick-xml's own `encoding` feature is left off, since it would link the list of all encodings into every web page.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let mut reader = Reader::from_reader(bytes.trim_ascii_start());
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    Some(declaration.encoding()?.ok()?.into())
}

/// A file's text, without a byte-order mark or an end marker, and with the line ends of classic Mac OS as `\n`.
pub(crate) fn decode(path: &Path, bytes: Vec<u8>) -> Outcome<String> {
    let error = |message: &str| Diagnostic::error(message).in_file(path);
    let binary = || error("this is not UTF-8 text, an image or an Aseprite file").with_help("save text as UTF-8");
    if bytes.starts_with(b"bplist0") {
        let help = "convert it with `plutil -convert xml1 FILE` on macOS, or `plistutil -i FILE -o NEW` elsewhere";
        return Err(error("this is a binary plist, and only XML plists are read").with_help(help));
    }
    // Text in another encoding grows as it becomes UTF-8.
    let copies = if bytes.is_ascii() { 1 } else { 4 };
    check_memory(copies * bytes.len() as u64).map_err(|error| error.in_file(path))?;
    let text = match to_utf8(&bytes) {
        Ok(text) => text,
        Err(_) if cfg!(without = "encodings") => return Err(left_out::refusal("text that is not UTF-8").in_file(path)),
        Err((_, text)) if text.contains('\0') => return Err(binary()),
        Err((encoding, text)) => {
            let first_invalid = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let place = TextFile::new(path, text).place_at(first_invalid);
            return Err(place.error(format!("this text is not valid {encoding}")).with_help("save the file as UTF-8"));
        }
    };
    // Some tools add a second byte-order mark, or write a string's terminator. DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a']);
    if text.trim().is_empty() {
        return Err(error("the file is empty"));
    }
    // UTF-16 with no byte-order mark can be valid UTF-8, in which every other character is a zero.
    if text.contains('\0') {
        return Err(binary());
    }
    Ok(if text.contains('\n') { text.into() } else { text.replace('\r', "\n") })
}
