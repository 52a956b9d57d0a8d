//! XML syntax: checking a file, and splitting an element into slices. Only the five standard entities are expanded.

use std::borrow::Cow;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError, SyntaxError};
use quick_xml::escape::unescape;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

use super::place::TextFile;
use crate::base::error::Diagnostic;
use crate::import::{Outcome, limits};

/// Checks the whole file, and returns its root element.
pub(super) fn check(file: &Arc<TextFile>) -> Outcome<&str> {
    let text = file.text.as_str();
    let mut reader = Reader::from_str(text);
    // The offset at which each open element starts.
    let mut open = Vec::new();
    let mut root = None;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            file.place_at(reader.error_position() as usize).mark(explain(file, &error, open.last().copied()))
        })?;
        let end = reader.buffer_position() as usize;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                if root.is_some() {
                    return Err(file.place_at(start).error("this is not valid XML: it has a second root element"));
                }
                if open.len() == limits::DEPTH {
                    return Err(file.place_at(start).error("the nesting is over the limit of 128 deep"));
                }
                check_attributes(file, tag)?;
                if matches!(event, Event::Start(_)) {
                    open.push(start);
                } else if open.is_empty() {
                    root = text.get(start..end);
                }
            }
            Event::End(_) => root = open.pop().filter(|_| open.is_empty()).and_then(|from| text.get(from..end)),
            Event::Eof => break,
            _ => {}
        }
    }
    if let Some(&start) = open.last() {
        let message = format!("the XML stops before `<{}>` is closed", tag_name(&text[start..]));
        return Err(file.place_at(start).error(message));
    }
    root.ok_or_else(|| file.place_at(0).error("the XML has no element"))
}

/// The parser's error in plain words. `open` is where the innermost open element starts.
fn explain(file: &Arc<TextFile>, error: &Error, open: Option<usize>) -> Diagnostic {
    let invalid = |cause: &str| Diagnostic::error(format!("this is not valid XML: {cause}"));
    let (cause, help) = match error {
        Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
            let line = file.text.bytes().take(open.unwrap_or(0)).filter(|&byte| byte == b'\n').count() + 1;
            return invalid(&format!("`</{found}>` comes while the `<{expected}>` of line {line} is still open"))
                .with_help(format!("close that with `</{expected}>`, or end its tag with `/>`"));
        }
        Error::IllFormed(IllFormedError::UnmatchedEndTag(name)) => {
            return invalid(&format!("`</{name}>` closes nothing"))
                .with_help(format!("remove it, or see if a `<{name}>` above ends with `/>`"));
        }
        Error::IllFormed(IllFormedError::UnclosedReference) => ("`&` starts an entity", "write it as `&amp;`"),
        Error::IllFormed(IllFormedError::MissingDoctypeName) => ("the DOCTYPE has no name", "remove it"),
        Error::Syntax(syntax) => match syntax {
            SyntaxError::InvalidBangMarkup => ("`<!` starts nothing known", "a comment starts with `<!--`"),
            SyntaxError::UnclosedPI | SyntaxError::UnclosedXmlDecl => ("this `<?` never ends", "end it with `?>`"),
            SyntaxError::UnclosedComment => ("this comment never ends", "end it with `-->`"),
            SyntaxError::UnclosedCData => ("this CDATA never ends", "end it with `]]>`"),
            SyntaxError::UnclosedDoctype | SyntaxError::UnclosedTag => ("this tag never ends", "end it with `>`"),
            SyntaxError::UnclosedSingleQuotedAttributeValue | SyntaxError::UnclosedDoubleQuotedAttributeValue => {
                ("a value in this tag has no closing quote", "put a quote at each end of every value")
            }
        },
        other => return invalid(&other.to_string()),
    };
    invalid(cause).with_help(help)
}

fn check_attributes(file: &Arc<TextFile>, tag: &BytesStart<'_>) -> Outcome<()> {
    // The parser's own check for repeated names is off, since `Record::check_keys` reports the ones that matter.
    let Some(error) = tag.attributes().with_checks(false).find_map(Result::err) else { return Ok(()) };
    let (at, cause) = match error {
        AttrError::ExpectedName(at) | AttrError::Duplicated(at, _) => (at, "an attribute needs a name of its own"),
        AttrError::ExpectedEq(at) | AttrError::ExpectedValue(at) => (at, "an attribute needs `=` and a value"),
        AttrError::UnquotedValue(at) | AttrError::ExpectedQuote(at, _) => (at, "a value goes in straight quotes"),
    };
    Err(file.place_at(file.range_of(tag).start + at).error(format!("this is not valid XML: {cause}")))
}

/// The name of the element that `element` starts with, without a namespace prefix.
pub(super) fn tag_name(element: &str) -> &str {
    let inside = element.get(1..).unwrap_or_default();
    let name = inside.split(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>').next().unwrap_or_default();
    name.rsplit(':').next().unwrap_or(name)
}

/// The name and the unexpanded value of each attribute. It stops one past the limit on entries.
pub(super) fn attributes(element: &str) -> Vec<(&str, &str)> {
    let Ok(Event::Start(tag) | Event::Empty(tag)) = Reader::from_str(element).read_event() else { return Vec::new() };
    let mut attributes = tag.attributes();
    let found = attributes.with_checks(false).flatten().take(limits::ENTRIES + 1);
    // The parser lends its slices only for as long as `tag` lives, so they are taken from `element` again.
    let reborrow = |part: &str| {
        let start = part.as_ptr().addr().wrapping_sub(element.as_ptr().addr());
        element.get(start..start.wrapping_add(part.len())).unwrap_or_default()
    };
    found.map(|attribute| (reborrow(attribute.key.0), reborrow(&attribute.value))).collect()
}

/// The text of each child element, with its tags.
pub(super) fn children(element: &str) -> impl Iterator<Item = &str> {
    let mut reader = Reader::from_str(element);
    // Skip the element's own start tag.
    let _ = reader.read_event();
    std::iter::from_fn(move || {
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event().ok()? {
                Event::Start(tag) => drop(reader.read_to_end(tag.name())),
                Event::Empty(_) => {}
                Event::End(_) | Event::Eof => return None,
                _ => continue,
            }
            return element.get(start..reader.buffer_position() as usize);
        }
    })
}

/// The text directly inside an element. `None` if it holds an unknown entity.
pub(super) fn content(element: &str) -> Option<String> {
    let mut reader = Reader::from_str(element);
    let mut content = String::new();
    reader.read_event().ok()?;
    loop {
        match reader.read_event().ok()? {
            Event::Text(text) => content.push_str(&text),
            Event::CData(text) => content.push_str(&text),
            Event::GeneralRef(entity) => content.push_str(&unescape(&format!("&{};", &*entity)).ok()?),
            Event::Start(tag) => drop(reader.read_to_end(tag.name())),
            Event::End(_) | Event::Eof => return Some(content),
            _ => {}
        }
    }
}

/// The text between an element's tags, if it has no children, comments or entities, and so needs no copy.
pub(super) fn plain_content(element: &str) -> Option<&str> {
    let mut reader = Reader::from_str(element);
    let Ok(Event::Start(_)) = reader.read_event() else { return None };
    let inside = element.get(reader.buffer_position() as usize..element.rfind('<')?)?;
    (!inside.contains('<') && !inside.contains('&')).then_some(inside)
}

/// An attribute's text. `None` if it holds an unknown entity.
pub(super) fn expand(value: &str) -> Option<Cow<'_, str>> {
    // Some exporters write `salt & pepper.png` as it is. With no `;`, that cannot be meant as an entity.
    if value.contains(';') { unescape(value).ok() } else { Some(value.into()) }
}
