//! Finds frame numbers in names. Names that differ only in that number are a sequence: `run_1`, `run_2` and so on.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;

use super::file_name::without_ending;
use crate::base::sorting;
use crate::import::limits;

const SEPARATORS: [char; 10] = [' ', '_', '-', '.', ':', '/', '\\', '#', '(', '['];
/// How many of a name's numbers are tried, from its end.
const MAX_NUMBERS_TRIED: usize = 4;

/// The name of a sequence, and a frame's number in it.
pub(crate) type Numbered<'a> = (Cow<'a, str>, u64);

/// A number in the middle of a name.
struct InnerNumber<'a> {
    /// The text before and after the number.
    around: (&'a str, &'a str),
    number: u64,
    /// Whether it looks like a counter, as in `walk_1_left` and `walk01_left`, but not `p1_jump`.
    is_counter: bool,
}

/// Splits `run_07.png`, `run (7)` and `07_run` into `run` and 7.
pub(crate) fn split_number(name: &str) -> Option<(&str, u64)> {
    let name = without_ending(name.trim());
    let number = |digits: &str| (!digits.is_empty()).then(|| digits.parse().unwrap_or(u64::MAX));
    let open = name.strip_suffix([')', ']']).unwrap_or(name);
    let stem = open.trim_end_matches(|c: char| c.is_ascii_digit());
    let before = if open == name { Some(stem) } else { before_bracket(stem) };
    if let Some((before, number)) = before.zip(number(&open[stem.len()..])) {
        return Some((without_ending(before.trim_end_matches(SEPARATORS)), number));
    }
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let leading = number(&name[..name.len() - rest.len()]).filter(|_| rest.starts_with(SEPARATORS))?;
    Some((rest.trim_start_matches(SEPARATORS), leading))
}

/// `run `, for `run (` and `run (frame `. In `hero (Layer 1)` the number belongs to the other word.
fn before_bracket(start: &str) -> Option<&str> {
    let (before, inside) = start.rsplit_once(['(', '['])?;
    let word = inside.trim_matches(SEPARATORS);
    (word.is_empty() || word.eq_ignore_ascii_case("frame")).then_some(before)
}

/// The sequence and number of each name, if it has a number.
///
/// A number in the middle counts only if another name differs just there. `walk_0_Left` is then in `walk_Left`.
pub(crate) fn number_all<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Option<Numbered<'a>>> {
    let names: Vec<_> =
        names.map(|name| split_scale(without_version(split_delay(without_ending(name.trim())).0))).collect();
    let plain: Vec<_> = names.iter().map(|(name, _)| split_number(name)).collect();
    let mut lengths = HashMap::new();
    for &(run, _) in plain.iter().flatten() {
        *lengths.entry(run).or_insert(0) += 1;
    }
    let inner = |index: usize| match plain[index] {
        Some((run, _)) if lengths[run] > 1 => Vec::new(),
        _ => inner_numbers(names[index].0),
    };
    let inner: Vec<_> = (0..names.len()).map(inner).collect();
    let mut series: HashMap<_, Vec<_>> = HashMap::new();
    for it in inner.iter().flatten() {
        series.entry(it.around).or_default().push((it.number, it.is_counter));
    }
    series.retain(|_, numbers| counts_frames(numbers));

    let choose = |(plain, inner): (Option<(&'a str, u64)>, &Vec<InnerNumber<'a>>)| {
        let inner = inner.iter().find(|it| series.contains_key(&it.around));
        inner.map(|it| (joined(it.around).into(), it.number)).or(plain.map(|(run, number)| (run.into(), number)))
    };
    let mut found: Vec<Option<Numbered<'a>>> = plain.iter().copied().zip(&inner).map(choose).collect();

    // `@2x` stays only where it tells two sequences apart.
    let mut scales = HashMap::new();
    for ((run, _), &(_, scale)) in found.iter().zip(&names).filter_map(|(run, name)| Some((run.as_ref()?, name))) {
        let (first, is_mixed) = scales.entry(run.clone()).or_insert((scale, false));
        *is_mixed |= *first != scale;
    }
    for ((run, _), (_, scale)) in found.iter_mut().zip(&names).filter_map(|(run, name)| Some((run.as_mut()?, name))) {
        if scales[&*run].1 {
            run.to_mut().push_str(scale);
        }
    }
    found
}

/// Splits `frame_00_delay-0.1s`, as GIF splitters name their files, into `frame_00` and its duration.
pub(crate) fn split_delay(name: &str) -> (&str, Option<Duration>) {
    let split = name.rsplit_once("_delay-").and_then(|(start, end)| {
        let seconds: f64 = end.strip_suffix('s')?.parse().ok()?;
        // As in a GIF, a delay of 10 ms or less means the default.
        Some((start, limits::frame_duration((seconds * 1e3).round()).ok().filter(|_| seconds > 0.01)))
    });
    split.unwrap_or((name, None))
}

/// `run-00`, for `run-00-2.1` and `run-00_v2.1`, whose last part is the version of an art pack.
fn without_version(name: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let Some((start, end)) = name.rsplit_once([' ', '_', '-']) else { return name };
    let mut parts = end.trim_start_matches(['v', 'V']).split('.');
    let is_version = end.contains('.') && parts.all(|part| !part.is_empty() && part.chars().all(is_digit));
    if is_version && start.ends_with(is_digit) { start } else { name }
}

/// Splits `run_0@2x` into `run_0` and `@2x`.
fn split_scale(name: &str) -> (&str, &str) {
    let is_scale = |&at: &usize| name[at + 1..].strip_suffix(['x', 'X']).is_some_and(|it| it.parse::<f32>().is_ok());
    name.split_at(name.rfind('@').filter(is_scale).unwrap_or(name.len()))
}

/// The numbers that have a separator and more of the name after them, last first. Those in a folder's name are left out.
fn inner_numbers(name: &str) -> Vec<InnerNumber<'_>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut found = Vec::new();
    let mut rest = name;
    for _ in 0..MAX_NUMBERS_TRIED {
        let end = rest.trim_end_matches(|c| !is_digit(c)).len();
        rest = name[..end].trim_end_matches(is_digit);
        let digits = &name[rest.len()..end];
        let after = name[end..].trim_start_matches([')', ']']);
        let Some(number) = digits.parse().ok().filter(|_| !after.contains(['/', '\\'])) else { break };
        if after.starts_with(SEPARATORS) && after.contains(char::is_alphanumeric) {
            let is_counter = rest.ends_with(SEPARATORS) || digits.starts_with('0');
            found.push(InnerNumber { around: (rest, after), number, is_counter });
        }
    }
    found
}

/// Whether numbers look like frame numbers. 0, 2, 4 and 7, 8 do, but sizes such as 16 and 32 do not.
fn counts_frames(numbers: &mut [(u64, bool)]) -> bool {
    sorting::sort(numbers);
    let is_step = |pair: &[(u64, bool)]| pair[1].0 - pair[0].0 == 1 || pair[0].0 <= 1 && pair[1].0 > pair[0].0;
    numbers.iter().any(|&(_, is_counter)| is_counter) && numbers.windows(2).any(is_step)
}

fn joined((before, after): (&str, &str)) -> String {
    format!("{}{after}", before.trim_end_matches(SEPARATORS)).trim_start_matches(SEPARATORS).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_where_exporters_put_them() {
        for name in ["run_7", "run7", "run-007.png", "run/7.PNG", "run (7)", "run 7.aseprite", "run:7", "07_run.png"] {
            assert_eq!(split_number(name), Some(("run", 7)), "{name}");
        }
    }

    #[test]
    fn a_number_inside_a_name_is_part_of_it() {
        assert_eq!(split_number("p1_jump.png"), None);
        assert_eq!(split_number("3d"), None);
        assert_eq!(split_number("hero (Layer 1)"), None);
        assert_eq!(split_number("hero (Layer 1) 4"), Some(("hero (Layer 1)", 4)));
        assert_eq!(split_number("hero (Frame 4)"), Some(("hero", 4)));
        assert_eq!(split_number("p1_walk02"), Some(("p1_walk", 2)));
    }
}
