//! Writes a descriptor's tree as XML. Numbers and text become attributes, and everything else becomes elements.

use super::tree::{Item, Record, Value, wrap};
use crate::base::error::Diagnostic;

pub(super) fn write(sheet: &Record) -> Result<String, Diagnostic> {
    check(sheet)?;
    Ok(element("sheet", sheet).join("\n") + "\n")
}

/// Refuses text that XML cannot hold.
pub(super) fn check(record: &Record) -> Result<(), Diagnostic> {
    if let Some(text) = record.find_text(&|text| text.contains(is_forbidden)) {
        let problem = Diagnostic::error(format!("XML has no way to write a character of `{}`", text.escape_debug()));
        return Err(problem.with_help("rename it, or write JSON, which can"));
    }
    Ok(())
}

/// XML 1.0 forbids these even as numbered references.
fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}') && !matches!(c, '\t' | '\n' | '\r')
}

/// The lines of an element. A frame is always one line.
pub(super) fn element(tag: &str, record: &Record) -> Vec<String> {
    let mut attributes = String::new();
    let mut children = Vec::new();
    for (key, value) in &record.0 {
        match value {
            Value::Number(digits) => attributes += &format!(" {key}=\"{digits}\""),
            Value::Numbers(each) => attributes += &format!(" {key}=\"{}\"", each.join(" ")),
            Value::Text(text) => attributes += &format!(" {key}=\"{}\"", escape(text)),
            Value::Record(record) => children.extend(element(key, record)),
            Value::List("frame", items) => children.extend(frames(items)),
            Value::List(tag, items) => children.extend(items.iter().flat_map(|item| element(tag, &item.record))),
            Value::Data(pairs) => children.extend(pairs.iter().flat_map(|(name, value)| {
                element(key, &Record::default().text("name", name.clone()).text("value", value.clone()))
            })),
        }
    }
    enclose(tag, &attributes, children, tag == "frame")
}

/// Bare numbers are written as text: `<frames>0 1 2</frames>`.
fn frames(items: &[Item]) -> Vec<String> {
    let number = |item: &Item| match item.short() {
        Some(Value::Number(digits)) => Some(digits.clone()),
        _ => None,
    };
    let Some(numbers) = items.iter().map(number).collect::<Option<Vec<_>>>() else {
        return enclose("frames", "", items.iter().flat_map(|item| element("frame", &item.record)).collect(), false);
    };
    let lines = wrap(numbers.into_iter(), "    <frames></frames>".len());
    let is_one_line = lines.len() == 1;
    enclose("frames", "", lines, is_one_line)
}

fn enclose(tag: &str, attributes: &str, children: Vec<String>, is_one_line: bool) -> Vec<String> {
    if children.is_empty() {
        return vec![format!("<{tag}{attributes}/>")];
    }
    if is_one_line {
        return vec![format!("<{tag}{attributes}>{}</{tag}>", children.concat())];
    }
    let children = children.into_iter().map(|line| format!("  {line}"));
    [format!("<{tag}{attributes}>")].into_iter().chain(children).chain([format!("</{tag}>")]).collect()
}

pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            // A parser would turn a plain tab or line end into a space.
            _ if c.is_control() => escaped += &format!("&#{};", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}
