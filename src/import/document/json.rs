//! JSON syntax: checking a file, and splitting an object or an array into slices.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::place::{TextFile, floor_char_boundary};
use crate::base::error::Diagnostic;
use crate::import::{Outcome, limits};

/// The index just past the string that opens at `start`.
fn end_of_string(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// Replaces comments and trailing commas, which JSON forbids, with spaces, so that all else keeps its line and column.
pub(super) fn blank_comments_and_trailing_commas(text: String) -> String {
    let mut bytes = text.into_bytes();
    let mut at = 0;
    // The last byte outside spaces and comments, and its index if it is a comma that follows a value.
    let mut last = b',';
    let mut comma = None;
    while at < bytes.len() {
        let closer: &[u8] = match bytes[at..] {
            [b'/', b'/', ..] => b"\n",
            [b'/', b'*', ..] => b"*/",
            _ => b"",
        };
        if !closer.is_empty() {
            let found = bytes[at + 2..].windows(closer.len()).position(|window| window == closer);
            let end = found.map_or(bytes.len(), |length| at + 2 + length + closer.len());
            for byte in bytes[at..end].iter_mut().filter(|byte| **byte != b'\n') {
                *byte = b' ';
            }
            at = end;
            continue;
        }
        let byte = bytes[at];
        if !byte.is_ascii_whitespace() {
            if let (b'}' | b']', Some(comma)) = (byte, comma) {
                bytes[comma] = b' ';
            }
            comma = (byte == b',' && !b",[{:".contains(&last)).then_some(at);
            last = byte;
        }
        at = if byte == b'"' { end_of_string(&bytes, at) } else { at + 1 };
    }
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// Escapes the line breaks and tabs in each string under the key `data`, which Aseprite writes as the artist typed
/// them. `None` if there are none. A line break moves to after its string, so that all else keeps its line.
pub(super) fn escape_user_text(text: &str) -> Option<String> {
    let mut mended = String::new();
    let mut copied = 0;
    let mut at = 0;
    while let Some(length) = text.get(at..).and_then(|rest| rest.find('"')) {
        let start = at + length;
        at = end_of_string(text.as_bytes(), start);
        let string = text.get(start..at)?;
        let key = text[..start].trim_end().strip_suffix(':').unwrap_or_default();
        if key.trim_end().ends_with("\"data\"") && string.contains(['\n', '\r', '\t']) {
            mended.push_str(&text[copied..start]);
            mended.push_str(&string.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t"));
            mended.extend(string.matches('\n'));
            copied = at;
        }
    }
    (copied > 0).then(|| mended + &text[copied..])
}

/// Checks the whole file, and returns its outermost value.
pub(super) fn check(file: &Arc<TextFile>) -> Outcome<&str> {
    let text = file.text.as_str();
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut depth = 0usize;
    while at < bytes.len() {
        match bytes[at] {
            b'{' | b'[' if depth == limits::DEPTH => {
                return Err(file.place_at(at).error("the nesting is over the limit of 128 deep"));
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at = if bytes[at] == b'"' { end_of_string(bytes, at) } else { at + 1 };
    }
    serde_json::from_str(text).map(RawValue::get).map_err(|error| syntax_error(file, &error))
}

fn syntax_error(file: &Arc<TextFile>, error: &serde_json::Error) -> Diagnostic {
    let text = file.text.as_str();
    if error.is_eof() {
        let help = "close each `{`, `[` and `\"`, or wait until the file is fully written";
        return file.place_at(text.trim_end().len()).error("the JSON stops before its end").with_help(help);
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = floor_char_boundary(text, (line_start + error.column()).saturating_sub(1));
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let problem = file.place_at(at).error(format!("this is not valid JSON: {cause}"));
    match text[at..].chars().next() {
        Some('\'' | '“' | '”' | '‘' | '’') => {
            problem.with_help("JSON text goes in straight double quotes: \"run\"")
        }
        _ if cause == "invalid escape" => problem.with_help("write a backslash as `\\\\`, or use `/` in paths"),
        Some('"' | '{') if cause.starts_with("expected `,`") => problem.with_help("is a comma missing before this?"),
        _ => problem,
    }
}

/// The key (empty in an array) and the value of each member, as written. It stops one past the limit on entries.
pub(super) fn members(container: &str) -> Vec<(&str, &str)> {
    struct Collect<'a, 'de>(&'a mut Vec<(&'de str, &'de str)>);

    impl<'de> Visitor<'de> for Collect<'_, 'de> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object or an array")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while self.0.len() <= limits::ENTRIES
                && let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()?
            {
                self.0.push((key.get(), value.get()));
            }
            Ok(())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
            while self.0.len() <= limits::ENTRIES
                && let Some(value) = list.next_element::<&RawValue>()?
            {
                self.0.push(("", value.get()));
            }
            Ok(())
        }
    }

    let mut members = Vec::new();
    // The file was checked, so this fails only if it stopped at the limit, which the caller sees from the length.
    let _ = serde_json::Deserializer::from_str(container).deserialize_any(Collect(&mut members));
    members
}

/// An array's items as written, one at a time.
pub(super) fn items(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let after = rest.trim_start().strip_prefix(['[', ','])?;
        let mut values = serde_json::Deserializer::from_str(after).into_iter::<&RawValue>();
        let item = values.next()?.ok()?;
        rest = after.get(values.byte_offset()..)?;
        Some(item.get())
    })
}

/// A string's text, or any other value as written. `None` if an escape is half a surrogate pair.
pub(super) fn unquote(value: &str) -> Option<Cow<'_, str>> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if inner.contains('\\') => serde_json::from_str(value).ok().map(Cow::Owned),
        inner => Some(inner.unwrap_or(value).into()),
    }
}
