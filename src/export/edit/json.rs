//! Changes to JSON text. New text follows the layout around it, and comments stay where they are.

use std::ops::Range;

use super::splice::{List, Splices};
use crate::export::json::{animation, block, inline, item};
use crate::export::tree::{self, Item, LINE_WIDTH};
use crate::import::{Node, Outcome, Record};

pub(super) fn set(splices: &mut Splices<'_>, record: &Record<'_>, fields: tree::Record) -> Outcome<()> {
    let mut added = Vec::new();
    for (key, value) in &fields.0 {
        match record.members().iter().find(|member| member.is(key)) {
            Some(old) => splices.replace(splices.span(old), inline(value)),
            None => added.push(format!("\"{key}\": {}", inline(value))),
        }
    }
    append(splices, &record.node(), &added)
}

pub(super) fn push(splices: &mut Splices<'_>, record: &Record<'_>, (key, _): List, items: Vec<Item>) -> Outcome<()> {
    // An animation comes indented by four columns, as it is in a whole file.
    let write = |it| if key == "animations" { animation(it).replace("\n    ", "\n") } else { item(it) };
    let items: Vec<_> = items.iter().map(write).collect();
    let whole = match key {
        "animations" | "edits" => block(items.iter().map(|it| it.replace('\n', "\n  ")), 0),
        _ => format!("[{}]", items.join(", ")),
    };
    match record.members().iter().find(|member| member.is(key)) {
        Some(list) if list.is_array() => append(splices, list, &items),
        Some(null) => {
            let span = splices.span(null);
            splices.replace(span.clone(), indented(&whole, splices.indent(span.start)));
            Ok(())
        }
        None => append(splices, &record.node(), &[format!("\"{key}\": {whole}")]),
    }
}

fn append(splices: &mut Splices<'_>, container: &Node<'_>, members: &[String]) -> Outcome<()> {
    if members.is_empty() {
        return Ok(());
    }
    let whole = splices.span(container);
    let spans = spans(splices, container)?;
    let on_lines = |indent: &str| members.iter().map(|it| indented(&format!("\n{it}"), indent)).collect::<Vec<_>>();
    let Some((_, last)) = spans.last() else {
        let lines = on_lines(&splices.deeper_indent(whole.start)).join(",");
        let end =
            if container.raw().contains('\n') { String::new() } else { indented("\n", splices.indent(whole.start)) };
        splices.insert(whole.start + 1, lines + &end);
        return Ok(());
    };
    let line = members.join(", ");
    let is_long = splices.line_before(last.end).len() + line.len() > LINE_WIDTH && line.contains('{');
    if !(splices.starts_line(last.start) || is_long || line.contains('\n')) {
        splices.insert(last.end, format!(", {line}"));
        return Ok(());
    }
    let indent = match spans.iter().rfind(|(_, span)| splices.starts_line(span.start)) {
        Some((_, span)) => splices.indent(span.start).into(),
        None => splices.deeper_indent(whole.start),
    };
    let comma = comma_after(splices.written, last.end);
    let end = comma.map_or(last.end, |at| at + 1);
    // A comment at the end of the line stays with what it is about.
    let rest = splices.written[end..].lines().next().unwrap_or_default();
    let end = if rest.trim_start().starts_with("//") { end + rest.len() } else { end };
    if comma.is_none() {
        splices.insert(last.end, ",");
    }
    splices.insert(end, on_lines(&indent).join(",") + if comma.is_some() { "," } else { "" });
    Ok(())
}

pub(super) fn remove(
    splices: &mut Splices<'_>,
    container: &Node<'_>,
    should_remove: &dyn Fn(&Node<'_>) -> bool,
) -> Outcome<()> {
    let spans = spans(splices, container)?;
    let last_kept = spans.iter().rposition(|(member, _)| !should_remove(member));
    for (index, (_, span)) in spans.iter().enumerate().filter(|(_, (member, _))| should_remove(member)) {
        // A member is removed with the comma after it, or with the one before it if no later member is kept.
        let is_in_tail = last_kept.is_none_or(|kept| index > kept);
        let gap = match (is_in_tail, index.checked_sub(1)) {
            (false, _) => span.end..spans[index + 1].1.start,
            (true, Some(before)) => spans[before].1.end..span.start,
            (true, None) => span.start..span.start,
        };
        let own_comma = comma_after(splices.written, span.end);
        if splices.is_plain(gap.clone()) {
            splices.replace(gap.start.min(span.start)..gap.end.max(span.end), "");
        } else {
            splices.delete(span.start..if own_comma == Some(span.end) { span.end + 1 } else { span.end });
            if is_in_tail && let Some(at) = comma_after(splices.written, gap.start) {
                splices.replace(at..at + 1, "");
            }
        }
        if let Some(at) = own_comma {
            splices.replace(at..at + 1, "");
        }
    }
    Ok(())
}

/// Each member with its range, from its key to the end of its value.
fn spans<'a>(splices: &Splices<'_>, container: &Node<'a>) -> Outcome<Vec<(Node<'a>, Range<usize>)>> {
    let text = splices.parsed();
    let mut end = splices.span(container).start + 1;
    let with_span = |member: Node<'a>| {
        let start = text.len() - text[end..].trim_start_matches([',', ' ', '\t', '\r', '\n']).len();
        end = splices.span(&member).end;
        (member, start..end)
    };
    Ok(container.members()?.into_iter().map(with_span).collect())
}

/// The comma that comes next, past spaces and comments.
fn comma_after(text: &str, at: usize) -> Option<usize> {
    let mut rest = &text[at..];
    loop {
        rest = rest.trim_start();
        rest = match rest.as_bytes() {
            [b',', ..] => return Some(text.len() - rest.len()),
            [b'/', b'/', ..] => rest.split_once('\n')?.1,
            [b'/', b'*', ..] => rest[2..].split_once("*/")?.1,
            _ => return None,
        };
    }
}

fn indented(text: &str, indent: &str) -> String {
    text.replace('\n', &format!("\n{indent}"))
}
