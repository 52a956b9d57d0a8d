//! Names for what a download holds, which suit both files and code.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use kineo::Move;
use kineo::tools::words_of;

use crate::console::{count, printable};

/// How many names a message lists.
const LISTED: usize = 12;
/// Words of folders and files that say how art is stored, and not what it shows.
const STORAGE_WORDS: [&str; 32] = [
    "sprite",
    "spritesheet",
    "ske",
    "sheet",
    "strip",
    "png",
    "gif",
    "frame",
    "anim",
    "animation",
    "individual",
    "separate",
    "separated",
    "sequence",
    "image",
    "img",
    "asset",
    "texture",
    "art",
    "graphic",
    "gfx",
    "file",
    "export",
    "free",
    "pack",
    "px",
    "x",
    "v",
    "aseprite",
    "source",
    "resource",
    "content",
];

/// `king_human`, for `01-King Human (Sprites)`. It is empty if no word says what the thing is.
pub fn meaningful(name: &str) -> String {
    let is_storage = |word: &str| {
        let letters = word.trim_matches(|c: char| c.is_ascii_digit());
        STORAGE_WORDS.contains(&letters) || STORAGE_WORDS.contains(&letters.trim_end_matches('s'))
    };
    // Digits stay with the word that they touch, as in `orc2`, so a space is put only between two letters.
    let mut spaced = name.to_owned();
    let starts = Vec::from_iter(words_of(name).map(|word| offset_in(name, word)));
    for start in starts.into_iter().rev().filter(|&start| name[..start].ends_with(char::is_alphabetic)) {
        spaced.insert(start, ' ');
    }
    let spaced = spaced.to_lowercase();
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    // A number counts only after a word, as in `slime_2`, and not as a rank, a size or a version.
    let mut follows_word = false;
    let is_kept = |word: &&str| {
        let is_number = word.chars().all(|c| c.is_ascii_digit());
        let is_kept = if is_number { follows_word } else { !is_storage(word) };
        follows_word = is_kept && !is_number;
        is_kept
    };
    Vec::from_iter(words.filter(is_kept)).join("_")
}

/// What comes before the word for that move: `orc_`, in `orc_idle`.
pub fn before_move(name: &str, wanted: Move) -> Option<&str> {
    let word = words_of(name).find(|word| Move::of(word) == Some(wanted))?;
    Some(&name[..offset_in(name, word)])
}

/// Where a slice of `name` starts in it.
fn offset_in(name: &str, word: &str) -> usize {
    word.as_ptr() as usize - name.as_ptr() as usize
}

/// `orc_run`, for `spr_orc_run` or `sOrcRun`. GameMaker's users mark a sprite's name with such a prefix.
pub fn of_game_maker_sprite(name: &str) -> String {
    let name = meaningful(name);
    let (first, rest) = name.split_once('_').unwrap_or((&name, ""));
    if matches!(first, "s" | "sp" | "spr") { rest.into() } else { name }
}

/// The name of the download at `path`, from the nearest of its own name and its folders' that means something.
pub fn of_download(path: &Path) -> String {
    let own = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let above = path.ancestors().skip(1).take(2).filter_map(Path::file_name);
    let mut names = own.into_iter().chain(above).map(|name| meaningful(&name.to_string_lossy()));
    names.find(|name| !name.is_empty()).unwrap_or_else(|| "art".into())
}

/// Puts numbers back into names, where they are all that tells things apart, as with `01.wav` and `02.wav`.
///
/// Each thing has its `parts`, as [`tell_apart`] takes them, and its path.
pub fn keep_numbers_that_differ(parts: &mut [Vec<String>], paths: &[String]) {
    let mut series = HashMap::<_, Vec<_>>::new();
    for (index, path) in paths.iter().enumerate() {
        series.entry((parts[index].clone(), path.replace(|c: char| c.is_ascii_digit(), ""))).or_default().push(index);
    }
    let numbers = |index: usize| paths[index].split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    for members in series.values() {
        let first = Vec::from_iter(numbers(members[0]));
        let differs = |place| members.iter().any(|&other| numbers(other).nth(place) != first.get(place).copied());
        for &index in members {
            let mut own =
                Vec::from_iter(numbers(index).enumerate().filter(|&(place, _)| differs(place)).map(|it| it.1));
            own.dedup();
            for number in own {
                parts[index][0] += &format!("_{number}");
            }
        }
    }
}

/// A name for each thing, from its own name and those of the folders above it, nearest first.
///
/// Each takes as few parts as tell it from the others. Two get the same name only if all their parts are the same.
pub fn tell_apart(parts: &[Vec<String>]) -> Vec<String> {
    let mut lengths = vec![1; parts.len()];
    let name = |parts: &[String], length: usize| Vec::from_iter(parts.iter().take(length).rev().cloned()).join("_");
    loop {
        let names: Vec<_> = parts.iter().zip(&lengths).map(|(parts, &length)| name(parts, length)).collect();
        let mut owners = HashMap::<_, HashSet<_>>::new();
        for (name, parts) in names.iter().zip(parts) {
            owners.entry(name).or_default().insert(parts);
        }
        let grows = |&index: &usize| owners[&names[index]].len() > 1 && lengths[index] < parts[index].len();
        let growing = Vec::from_iter((0..parts.len()).filter(grows));
        if growing.is_empty() {
            return names;
        }
        for index in growing {
            lengths[index] += 1;
        }
    }
}

/// Checks a name that the user gave.
pub fn chosen(name: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    let is_valid = !name.is_empty() && name.len() <= 100 && name.chars().all(is_plain);
    if is_valid { Ok(name.into()) } else { Err("expected up to 100 letters, digits, `_` and `-`, such as `knight`") }
}

/// The first few names, for a message.
pub fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(LISTED);
    let shown = Vec::from_iter(names.take(LISTED).map(|name| format!("`{}`", printable(&name)))).join(", ");
    if more == 0 { shown } else { format!("{shown} and {}", count(more, "other")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_its_rank_size_version_and_words_about_storage() {
        for (name, kept) in [
            ("01-King Human", "king_human"),
            ("Slime 2 (32x32) Sprite Sheets", "slime_2"),
            ("FreeKnight_v1.2", "knight"),
            ("NPCGuard2", "npc_guard2"),
            ("PNGs", ""),
        ] {
            assert_eq!(meaningful(name), kept);
        }
    }

    #[test]
    fn things_of_one_name_are_told_apart_by_their_folders() {
        let parts = ["pig red pack", "pig blue pack", "king pack", "king pack"];
        let parts = parts.map(|parts| parts.split(' ').map(String::from).collect());
        assert_eq!(tell_apart(&parts), ["red_pig", "blue_pig", "king", "king"]);
    }
}
