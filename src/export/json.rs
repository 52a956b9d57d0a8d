//! Writes a descriptor's tree as JSON, with a line for each key of the sheet, each animation and each frame.

use super::tree::{Item, LINE_WIDTH, Record, Value, wrap};

pub(super) fn write(sheet: &Record) -> String {
    let member = |(key, value): &(&str, Value)| match value {
        Value::List("animation", items) => format!("  \"{key}\": {}", block(items.iter().map(animation), 2)),
        Value::List(_, items) => format!("  \"{key}\": {}", block(items.iter().map(item), 2)),
        _ => format!("  \"{key}\": {}", inline(value)),
    };
    format!("{{\n{}\n}}\n", sheet.0.iter().map(member).collect::<Vec<_>>().join(",\n"))
}

/// One line if the animation is short. Otherwise a line for its settings, and then one for each of its lists.
pub(super) fn animation(animation: &Item) -> String {
    const INDENT: usize = 6;
    let line = item(animation);
    let is_plain = |(_, value): &(&str, Value)| match value {
        Value::List(_, items) => items.iter().all(|item| item.short().is_some()),
        _ => true,
    };
    if line.len() + INDENT <= LINE_WIDTH && animation.record.0.iter().all(is_plain) {
        return line;
    }
    let mut text = String::from("{");
    for (index, (key, value)) in animation.record.0.iter().enumerate() {
        let (gap, value) = match value {
            Value::List("frame", items) => (format!("\n{:INDENT$}", ""), frames(items, INDENT)),
            Value::List(..) | Value::Data(_) => (format!("\n{:INDENT$}", ""), inline(value)),
            _ => (" ".into(), inline(value)),
        };
        text += &format!("{}{gap}\"{key}\": {value}", if index == 0 { "" } else { "," });
    }
    text + " }"
}

/// A line for each frame, unless all are just numbers or names, which share lines.
fn frames(items: &[Item], indent: usize) -> String {
    if items.iter().any(|item| item.short().is_none()) {
        return block(items.iter().map(item), indent);
    }
    let lines = wrap(items.iter().map(|frame| item(frame) + ","), indent + r#""frames": [] }"#.len());
    let mut lines = lines.into_iter().map(|line| line.trim_end_matches(',').to_string());
    if lines.len() == 1 { format!("[{}]", lines.next().unwrap_or_default()) } else { block(lines, indent) }
}

/// A list of lines, under a key that is `indent` columns in.
pub(super) fn block(lines: impl Iterator<Item = String>, indent: usize) -> String {
    let lines: Vec<_> = lines.map(|line| format!("{:indent$}  {line}", "")).collect();
    format!("[\n{}\n{:indent$}]", lines.join(",\n"), "")
}

pub(super) fn item(item: &Item) -> String {
    item.short().map_or_else(|| record(&item.record), inline)
}

fn record(record: &Record) -> String {
    object(record.0.iter().map(|(key, value)| format!("\"{key}\": {}", inline(value))))
}

fn object(members: impl Iterator<Item = String>) -> String {
    format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
}

pub(super) fn inline(value: &Value) -> String {
    match value {
        Value::Number(digits) => digits.clone(),
        Value::Numbers(each) => format!("[{}]", each.join(", ")),
        Value::Text(text) => quoted(text),
        Value::Record(fields) => record(fields),
        Value::List(_, items) => format!("[{}]", items.iter().map(item).collect::<Vec<_>>().join(", ")),
        Value::Data(pairs) => object(pairs.iter().map(|(key, text)| format!("{}: {}", quoted(key), quoted(text)))),
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
