//! Animations from frame names, for files that declare none: `run_2` comes before `run_10`, in `run`.

use std::collections::{HashMap, HashSet};

use super::document::Place;
use super::file_name::{classify, stem_of};
use super::numbering::number_all;
use super::{AnimationDraft, Draft, Outcome};

/// A frame's number, if its name has one, and its index in the sheet.
type Member = (Option<u64>, usize);

pub(super) const SEPARATORS: [char; 10] = [' ', '_', '-', '.', ':', '/', '\\', '#', '(', '['];

/// A frame's name without the ending of the file that it was made from.
pub(crate) fn without_ending(name: &str) -> &str {
    classify(name).map_or(name, |(stem, _)| stem)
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

/// Adds an animation for each run of numbered frames, and a still for each other frame.
///
/// Where some animations are declared, only frames that none of them uses, and that have no timing, are gathered:
/// those of an atlas, not those that an artist left untagged.
pub(super) fn add_animations(draft: &mut Draft, file: &Place) -> Outcome<()> {
    let used: HashSet<_> = draft.animations.iter().flat_map(|a| &a.steps).map(|step| step.frame).collect();
    let taken: HashSet<_> = draft.animations.iter().map(|animation| animation.name.as_str()).collect();
    let numbered = number_all(draft.frames.iter().map(|frame| frame.name.as_str()));
    let mut groups: Vec<(&str, Vec<Member>)> = Vec::new();
    let mut group_of = HashMap::new();
    for (index, frame) in draft.frames.iter().enumerate() {
        if used.contains(&index) || !taken.is_empty() && frame.details.duration.is_some() {
            continue;
        }
        let stated = frame.sequence.as_ref().map(|(name, number)| (name.as_str(), *number));
        let (stem, number) = match stated.or(numbered[index].as_ref().map(|(run, number)| (run.as_ref(), *number))) {
            Some((stem, number)) => (stem, Some(number)),
            None => (without_ending(&frame.name), None),
        };
        let group = *group_of.entry(stem).or_insert(groups.len());
        if group == groups.len() {
            groups.push((stem, Vec::new()));
        }
        groups[group].1.push((number, index));
    }

    let mut inferred = Vec::new();
    for (stem, mut members) in groups {
        members.sort_unstable();
        let first = &draft.frames[members[0].1];
        let name = match members[..] {
            // A lone `tile7` is not the seventh frame of anything.
            [(Some(2..), _)] if first.sequence.is_none() && !stem.is_empty() => without_ending(&first.name),
            _ if stem.is_empty() => stem_of(file.path()),
            _ => stem,
        };
        if !taken.contains(name) {
            inferred.push(AnimationDraft::new(name, members.iter().map(|&(_, index)| index), first.place.clone()));
        }
    }
    inferred.into_iter().try_for_each(|animation| draft.add_animation(animation))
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
