//! Changes to XML text. New text follows the layout around it, and comments stay where they are.

use std::borrow::Cow;

use super::splice::{List, Splices};
use crate::export::tree::{self, Item, Value};
use crate::export::xml::{check, element, escape};
use crate::import::{Node, Outcome, Record, declared_encoding};

pub(super) fn set(splices: &mut Splices<'_>, record: &Record<'_>, fields: tree::Record) -> Outcome<()> {
    check(&fields)?;
    let mut children = Vec::new();
    for (key, value) in fields.0 {
        let text = match value {
            Value::Number(digits) => digits,
            Value::Text(text) => escape(&text),
            nested => {
                for old in record.all(key) {
                    remove_member(splices, &old);
                }
                // It is written as the only member of a nameless element, whose two tags are then dropped.
                let lines = element("", &tree::Record(vec![(key, nested)]));
                let inner = lines.iter().take(lines.len() - 1).skip(1);
                children.extend(inner.map(|line| line.strip_prefix("  ").unwrap_or(line).to_owned()));
                continue;
            }
        };
        match record.get(key).map(|old| (old.is_element(), splices.span(&old))) {
            Some((true, span)) => splices.replace(span, format!("<{key}>{text}</{key}>")),
            Some((false, span)) => splices.replace(span.start - 1..span.end + 1, format!("\"{text}\"")),
            None => {
                let node = record.node();
                let after_name = splices.span(&node).start + 1 + tag(&node).len();
                let last = record.members().iter().rfind(|member| !member.is_element());
                splices.insert(last.map_or(after_name, |it| splices.span(it).end + 1), format!(" {key}=\"{text}\""));
            }
        }
    }
    append(splices, record, &children);
    Ok(())
}

pub(super) fn push(splices: &mut Splices<'_>, record: &Record<'_>, list: List, items: Vec<Item>) -> Outcome<()> {
    let (plural, singular) = list;
    for item in &items {
        check(&item.record)?;
    }
    let lines: Vec<_> = items.iter().flat_map(|item| element(singular, &item.record)).collect();
    // Order matters, so new items go into a wrapper such as `<boxes>` only if no item follows that wrapper.
    match record.members().iter().rfind(|member| member.is(plural) || member.is(singular)) {
        Some(wrapper) if wrapper.is(plural) && wrapper.is_record() => append(splices, &wrapper.record()?, &lines),
        _ => append(splices, record, &lines),
    }
    Ok(())
}

fn append(splices: &mut Splices<'_>, parent: &Record<'_>, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    let node = parent.node();
    let span = splices.span(&node);
    let last = parent.members().last().filter(|it| it.is_element()).map(|it| splices.span(it).start);
    let indent = match last.filter(|&start| splices.starts_line(start)) {
        Some(start) => splices.indent(start).into(),
        None => splices.deeper_indent(span.start),
    };
    let on_lines: String = lines.iter().map(|line| format!("\n{indent}{line}")).collect();
    let in_line: String = lines.iter().map(|line| line.trim_start()).collect();
    if let Some(open) = node.raw().strip_suffix("/>") {
        let is_frame = node.is("frame") || node.is("edit");
        let inside = if is_frame { in_line } else { format!("{on_lines}\n{}", splices.indent(span.start)) };
        splices.replace(span.start + open.trim_end().len()..span.end, format!(">{inside}</{}>", tag(&node)));
        return;
    }
    let end_tag = span.start + node.raw().rfind("</").unwrap_or_default();
    if splices.starts_line(end_tag) {
        let line_start = end_tag - splices.line_before(end_tag).len();
        splices.insert(line_start, format!("{}\n", &on_lines[1..]));
    } else {
        splices.insert(end_tag, in_line);
    }
}

/// Removes an attribute or a child element.
pub(super) fn remove_member(splices: &mut Splices<'_>, member: &Node<'_>) {
    let span = splices.span(member);
    if member.is_element() {
        return splices.delete(span);
    }
    let to_name = splices.written[..span.start - 1].trim_end().trim_end_matches('=').trim_end();
    let before = to_name.trim_end_matches(|c: char| !c.is_whitespace() && !matches!(c, '"' | '\''));
    splices.replace(before.trim_end().len()..span.end + 1, "");
}

/// An element's name, with its namespace prefix.
fn tag<'a>(element: &Node<'a>) -> &'a str {
    element.raw()[1..].split(|c: char| c.is_whitespace() || c == '/' || c == '>').next().unwrap_or_default()
}

/// The text with the encoding in its XML declaration, if it has one, changed to UTF-8.
pub(super) fn declare_utf8(text: &str) -> Cow<'_, str> {
    match declared_encoding(text.as_bytes()) {
        Some(name) if !name.is_empty() && !name.eq_ignore_ascii_case("utf-8") => {
            text.replacen(&name, "UTF-8", 1).into()
        }
        _ => text.into(),
    }
}
