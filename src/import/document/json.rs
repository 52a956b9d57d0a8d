//! JSON syntax: checking a file, and splitting an object or an array into slices.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Document;
use crate::import::{Outcome, limits};

/// The index just past the string that opens at `start`.
fn end_of_string(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// Turns what people type but JSON forbids into spaces, so that everything else keeps its place.
pub(super) fn blank_comments_and_trailing_commas(text: String) -> String {
    let mut bytes = text.into_bytes();
    // The last byte that was neither space nor comment, and the comma that it may be.
    let (mut at, mut last, mut comma) = (0, b',', None);
    while at < bytes.len() {
        let closer: &[u8] = match bytes[at..] {
            [b'/', b'/', ..] => b"\n",
            [b'/', b'*', ..] => b"*/",
            _ => b"",
        };
        if !closer.is_empty() {
            let found = bytes[at + 2..].windows(closer.len()).position(|window| window == closer);
            let end = found.map_or(bytes.len(), |length| at + 2 + length + closer.len());
            bytes[at..end].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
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

/// Checks the whole file, and gives its outermost value.
pub(super) fn check(document: &Document) -> Outcome<&str> {
    let text = document.text();
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0usize);
    while at < bytes.len() {
        match bytes[at] {
            b'{' | b'[' if depth == limits::DEPTH => {
                return Err(document.place_at(at).error("the nesting is over the limit of 128 deep"));
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at = if bytes[at] == b'"' { end_of_string(bytes, at) } else { at + 1 };
    }
    serde_json::from_str(text).map(RawValue::get).map_err(|error| syntax_error(document, &error))
}

fn syntax_error(document: &Document, error: &serde_json::Error) -> crate::base::error::Diagnostic {
    let text = document.text();
    if error.is_eof() {
        let help = "close each `{`, `[` and `\"`, or wait until the file is fully written";
        return document.place_at(text.trim_end().len()).error("the JSON stops before its end").with_help(help);
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = super::boundary(text, (line_start + error.column()).saturating_sub(1));
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let problem = document.place_at(at).error(format!("this is not valid JSON: {cause}"));
    match text[at..].chars().next() {
        Some('\'' | '“' | '”' | '‘' | '’') => {
            problem.with_help("JSON text goes in straight double quotes: \"run\"")
        }
        _ if cause == "invalid escape" => problem.with_help("write a backslash as `\\\\`, or use `/` in paths"),
        Some('"' | '{') if cause.starts_with("expected `,`") => problem.with_help("is a comma missing before this?"),
        _ => problem,
    }
}

/// The key (empty in an array) and the value of each member, as written; at most one more than the limit.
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
    // The file was checked, so the only error left is that of stopping at the limit, which the length shows.
    let _ = serde_json::Deserializer::from_str(container).deserialize_any(Collect(&mut members));
    members
}

/// A string's text, or any other value as written. `None` if an escape is half a surrogate pair.
pub(super) fn unquote(value: &str) -> Option<Cow<'_, str>> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if inner.contains('\\') => serde_json::from_str(value).ok().map(Cow::Owned),
        inner => Some(inner.unwrap_or(value).into()),
    }
}
