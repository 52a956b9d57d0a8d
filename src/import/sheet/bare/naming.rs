//! Gives a folder's states short names: `run`, not `PNG/02-Run/hero_run`.

use std::collections::{HashMap, HashSet};

use crate::base::words::words_of;
use crate::import::find::file_name::fold;
use crate::import::find::label::{Label, SEPARATORS};
use crate::model::sprite::Move;

/// A different name for each state, from its sub-folders and its files' name. `sheet` is the folder's own name.
pub(super) fn names(sheet: &str, states: &[(&str, &str)]) -> Vec<String> {
    let in_folder = count_each(states.iter().map(|&(folder, _)| folder));
    let own = |&(folder, name): &(&str, &str)| {
        let use_folder_name = !folder.is_empty() && (name.is_empty() || in_folder[folder] == 1);
        let (above, name) =
            if use_folder_name { folder.rsplit_once('/').unwrap_or(("", folder)) } else { (folder, name) };
        let name = if use_folder_name { Label::parse(name).name } else { name.into() };
        (above.to_owned(), without_ordinal(&name).to_owned())
    };
    let full: Vec<_> = states.iter().map(own).collect();
    let character = shared_start(full.iter().map(|(_, name)| name.as_str())).unwrap_or(sheet);
    let short = |name| match after(name, character).or_else(|| after(name, sheet)) {
        Some(rest) if rest.starts_with(char::is_alphabetic) => rest,
        _ if str::is_empty(name) => sheet,
        _ => name,
    };
    let uses = count_each(full.iter().map(|(_, name)| fold(short(name))));
    let mut taken = HashSet::new();
    let mut copies = HashMap::new();
    let unique = full.iter().map(|(above, name)| {
        let name = short(name);
        let wanted = if uses[&fold(name)] == 1 || above.is_empty() { name.into() } else { format!("{above}/{name}") };
        let mut name = wanted.clone();
        while !taken.insert(fold(&name)) {
            let copy = copies.entry(fold(&wanted)).or_insert(1);
            *copy += 1;
            name = format!("{wanted}_{copy}");
        }
        name
    });
    unique.collect()
}

fn count_each<T: std::hash::Hash + Eq>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

/// `Idle`, for `01-Idle`.
fn without_ordinal(name: &str) -> &str {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = rest.trim_start_matches(SEPARATORS);
    if word.len() < rest.len() && word.starts_with(char::is_alphabetic) { word } else { name }
}

/// What follows `words` and a separator at the start of `name`.
fn after<'a>(name: &'a str, words: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(words.len())?;
    (start.eq_ignore_ascii_case(words) && rest.starts_with(SEPARATORS)).then(|| rest.trim_start_matches(SEPARATORS))
}

/// `Dude_Monster`, for `Dude_Monster_Idle` and `Dude_Monster_Climb`, but nothing for `walk_left` and `walk_right`.
fn shared_start<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let first = names.clone().nth(1)?;
    let is_state = |rest: &str| words_of(rest).next().and_then(Move::of).is_some();
    let mut starts = first.match_indices(SEPARATORS).map(|(at, _)| &first[..at]).take_while(|start| !is_state(start));
    starts.find(|start| {
        let mut rests = names.clone().map(|name| after(name, start));
        rests.clone().all(|rest| rest.is_some()) && rests.any(|rest| rest.is_some_and(is_state))
    })
}
