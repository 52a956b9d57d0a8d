//! Reads the small values that the editors write: names, positions, sizes, colours and paths.

use std::path::Path;

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::base::color::Color;
use crate::base::error::{Diagnostic, suggest};
use crate::base::name::Name;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome, folder_of, limits, normalize};
use crate::model::level::{Properties, PropertyValue};

/// A member, unless it is absent or empty, which the editors take to be the same.
pub(super) fn non_empty<'d>(record: &Record<'d>, key: &str) -> Option<Node<'d>> {
    record.get(key).filter(|node| !matches!(node.raw(), "" | "\"\""))
}

/// A [non-empty](non_empty) member, read by a function such as [`Node::count`].
pub(super) fn optional<'d, T>(
    record: &Record<'d>,
    key: &str,
    reader: impl FnOnce(&Node<'d>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    non_empty(record, key).as_ref().map(reader).transpose()
}

/// The text under `key`, unless it is absent or empty.
pub(super) fn name(record: &Record<'_>, key: &str) -> Outcome<Option<Name>> {
    Ok(optional(record, key, Node::text)?.map(|text| Name::from(&*text)))
}

/// One of a few words, in lower case; empty if it is absent.
pub(super) fn keyword(record: &Record<'_>, key: &str) -> Outcome<String> {
    Ok(record.read(key, Node::text)?.unwrap_or_default().trim().to_ascii_lowercase())
}

/// Two coordinates, each `default` if it is absent.
pub(super) fn pair(record: &Record<'_>, [x, y]: [&str; 2], default: f32) -> Outcome<Vec2> {
    let read = |key| optional(record, key, Node::coordinate).map(|value| value.unwrap_or(default));
    Ok(vec2(read(x)?, read(y)?))
}

/// Two whole numbers, each that of `default` if it is absent.
pub(super) fn counts(record: &Record<'_>, [x, y]: [&str; 2], default: UVec2) -> Outcome<UVec2> {
    Ok(uvec2(
        optional(record, x, Node::count)?.unwrap_or(default.x),
        optional(record, y, Node::count)?.unwrap_or(default.y),
    ))
}

/// The first numbers of a list such as `[16, 32]`.
pub(super) fn numbers<const N: usize>(list: &Node<'_>) -> Outcome<[f32; N]> {
    let mut items = list.stream();
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        let missing = || list.error(format!("`{}` must be a list of {N} numbers", list.key()));
        *number = items.next().ok_or_else(missing)?.coordinate()?;
    }
    Ok(numbers)
}

/// A point such as `[16, 32]`.
pub(super) fn point(list: &Node<'_>) -> Outcome<Vec2> {
    numbers(list).map(Vec2::from)
}

/// The side of a tile or a cell.
pub(super) fn side(node: &Node<'_>) -> Outcome<u32> {
    let side = node.count().ok().filter(|side| (1..=limits::SIDE).contains(side));
    side.ok_or_else(|| node.must_be("a whole number from 1 to the limit of 16,384"))
}

/// An opacity; 1 if it is absent.
pub(super) fn opacity(record: &Record<'_>, key: &str) -> Outcome<f32> {
    Ok(optional(record, key, Node::number)?.map_or(1.0, |opacity| opacity.clamp(0.0, 1.0) as f32))
}

/// Turns 0 to 1 into 0 to 255.
pub(super) fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0).round() as u8
}

/// `#RRGGBB` or `#AARRGGBB`, where the `#` is optional.
pub(super) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    match digits.split_at_checked(2).filter(|_| digits.len() == 8) {
        Some((alpha, rgb)) => Some(Color::parse(rgb)?.with_alpha(u8::from_str_radix(alpha, 16).ok()?)),
        None => Color::parse(digits),
    }
}

/// A value that is not a colour gives a warning and is ignored, as the editors ignore it.
pub(super) fn color(loader: &mut Loader<'_>, node: Option<Node<'_>>) -> Option<Color> {
    let node = node?;
    let text = node.text_or_json().ok().filter(|text| !text.trim().is_empty())?;
    let color = parse_color(&text);
    if color.is_none() {
        loader.warn(&node.place(), || node.must_be("a colour such as `#ff8800`"));
    }
    color
}

/// Turns a path that is relative to the file that holds `from` into one that a game can load.
pub(super) fn file(stated: &str, from: &Node<'_>) -> PropertyValue {
    match stated {
        "" => PropertyValue::Null,
        _ => PropertyValue::File(normalize(&folder_of(from.place().path()).join(stated.replace('\\', "/")))),
    }
}

/// A value whose type is not stated, and so is taken from its JSON syntax.
pub(super) fn untyped(node: &Node<'_>) -> Outcome<PropertyValue> {
    Ok(match node.raw() {
        "null" => PropertyValue::Null,
        "true" | "false" => PropertyValue::Bool(node.flag()?),
        _ if node.is_array() => PropertyValue::List(node.items()?.iter().map(untyped).collect::<Outcome<_>>()?),
        _ if node.is_record() => {
            let member = |member: &Node<'_>| Ok((Name::from(&*member.key()), untyped(member)?));
            PropertyValue::Class(Properties::new(node.members()?.iter().map(member).collect::<Outcome<Vec<_>>>()?))
        }
        raw if raw.starts_with('"') => PropertyValue::Text(Name::from(&*node.text()?)),
        _ => PropertyValue::Number(node.number()?),
    })
}

/// How many values these hold at any depth, which is what a copy of them counts toward the level's limit.
pub(super) fn entry_count(properties: &Properties) -> usize {
    fn of_value(value: &PropertyValue) -> usize {
        1 + match value {
            PropertyValue::List(items) => items.iter().map(of_value).sum(),
            PropertyValue::Class(members) => entry_count(members),
            PropertyValue::File(path) => path.as_os_str().len() / size_of::<PropertyValue>(),
            _ => 0,
        }
    }
    properties.iter().map(|(_, value)| of_value(value)).sum()
}

pub(super) fn no_such_level<'n>(path: &Path, name: &str, known: impl IntoIterator<Item = &'n str>) -> Diagnostic {
    Diagnostic::error(format!("there is no level `{name}` in this file")).in_file(path).with_help(suggest(name, known))
}
