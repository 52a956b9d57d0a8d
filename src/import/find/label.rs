//! Parses the hint in an image's name that says how to cut it: `Idle (32x32)`, `run_strip8`, `walk 6 frames`.

use std::ops::Range;

use glam::{UVec2, uvec2};

pub(crate) const SEPARATORS: [char; 4] = [' ', '_', '-', '.'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// `32x32`: mostly a cell's size, but sometimes the image's own, or its columns and rows.
    Pair(UVec2),
    /// The number of frames in a strip.
    Count(u32),
    /// `strip_8`: mostly the number of frames, but it may be the eighth of several strips.
    LikelyCount(u32),
}

/// A file's stem, split into a name and a hint.
pub(crate) struct Label {
    /// The stem without the hint. It is empty if the stem is only a hint.
    pub name: String,
    pub hint: Option<Hint>,
}

impl Label {
    pub fn parse(stem: &str) -> Self {
        let mut name = stem.to_owned();
        let mut hint = None;
        // A count is parsed last and wins, since it has only one meaning.
        for find in [pair, count] {
            if let Some((range, found)) = find(&name.to_ascii_lowercase()) {
                name = without(&name, range);
                hint = Some(found);
            }
        }
        Self { name, hint }
    }
}

/// The runs of letters in a name, in lower case. Unlike `words_of`, it keeps `MockUp` and `ScreenShot` whole.
pub(crate) fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Each number above 0, with its byte range.
pub(crate) fn numbers(text: &str) -> impl Iterator<Item = (Range<usize>, u32)> {
    let digits = text.split(|c: char| !c.is_ascii_digit());
    digits.filter_map(|digits| {
        let start = digits.as_ptr() as usize - text.as_ptr() as usize;
        Some((start..start + digits.len(), digits.parse().ok().filter(|&number| number > 0)?))
    })
}

fn pair(text: &str) -> Option<(Range<usize>, Hint)> {
    let pairs = numbers(text).zip(numbers(text).skip(1));
    let ((first, x), (second, y)) =
        pairs.filter(|((first, _), (second, _))| matches!(text[first.end..second.start].trim(), "x" | "×")).last()?;
    let unit = if text[second.end..].starts_with("px") { 2 } else { 0 };
    Some((first.start..second.end + unit, Hint::Pair(uvec2(x, y))))
}

fn count(text: &str) -> Option<(Range<usize>, Hint)> {
    numbers(text).find_map(|(digits, count)| {
        let before_strip = |end| text[..end].strip_suffix("strip").filter(|rest| !rest.ends_with(char::is_alphabetic));
        let after = text[digits.end..].trim_start_matches(SEPARATORS).strip_prefix("frames");
        let apart = before_strip(text[..digits.start].trim_end_matches(SEPARATORS).len());
        match (before_strip(digits.start), after, apart) {
            (Some(before), ..) => Some((before.len()..digits.end, Hint::Count(count))),
            (_, Some(after), _) => Some((digits.start..text.len() - after.len(), Hint::Count(count))),
            (.., Some(before)) if !before.is_empty() => Some((before.len()..digits.end, Hint::LikelyCount(count))),
            _ => None,
        }
    })
}

/// Removes `range` from `name`, with the brackets round it and the separators beside it.
fn without(name: &str, range: Range<usize>) -> String {
    let (before, after) = (&name[..range.start], &name[range.end..]);
    let bare = before.strip_suffix(['(', '[']).zip(after.strip_prefix([')', ']']));
    let (before, after) = bare.unwrap_or((before, after));
    format!("{}{after}", before.trim_end_matches(SEPARATORS)).trim_matches(SEPARATORS).into()
}
