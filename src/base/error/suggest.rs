//! Suggests the valid name that is nearest to a mistyped one.

/// Longer names are compared by their start, since edit distance takes quadratic time.
const COMPARED_CHARACTERS: usize = 64;
const LISTED_NAMES: usize = 12;

/// The known name that `typed` was probably meant to be.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |name: &str| name.chars().take(COMPARED_CHARACTERS).collect::<String>().to_lowercase();
    let typed = fold(typed);
    let length = typed.chars().count();
    let tolerated = length.div_ceil(3).max(1);
    let score = |name: &'a str| {
        let folded = fold(name);
        let distance = strsim::osa_distance(&typed, &folded);
        let is_part = !typed.is_empty() && (folded.starts_with(&typed) || length > 2 && folded.contains(&typed));
        let is_close = distance <= tolerated && distance < length.max(folded.chars().count());
        // A name that holds all that was typed beats one that is merely a few letters off.
        (is_close || is_part).then_some((distance > 0, !is_part, distance))
    };
    let ranked = |name: &'a str| {
        // If no whole name is close, try the last path segment: `rnu` may mean `hero/run`.
        let by_end = || Some(((true, score(name.rsplit_once('/')?.1)?), name));
        score(name).map(|rank| ((false, rank), name)).or_else(by_end)
    };
    known.into_iter().filter_map(ranked).min_by_key(|&(rank, _)| rank).map(|(_, name)| name)
}

/// Whether `typed` is one typo away from `known`: another letter case, two letters swapped, or one letter
/// too many, too few or wrong. Names that differ in a number, such as `door1` and `door2`, are meant to differ, and so
/// are most short ones, such as `bat` and `cat`.
pub(crate) fn is_typo_of(typed: &str, known: &str) -> bool {
    if typed == known || typed.len().abs_diff(known.len()) > 4 || typed.len() > COMPARED_CHARACTERS {
        return false;
    }
    let [typed, known] = [typed, known].map(str::to_lowercase);
    let [typed_letters, known_letters] = [&typed, &known].map(|name| name.chars().count());
    let has_same_numbers = typed.matches(char::is_numeric).eq(known.matches(char::is_numeric));
    match strsim::osa_distance(&typed, &known) {
        0 => true,
        1 if !has_same_numbers => false,
        1 => typed_letters.max(known_letters) > 3 || known_letters == 3 && strsim::levenshtein(&typed, &known) == 2,
        _ => false,
    }
}

/// Help for an unknown name: the nearest valid one, or else a list of them.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    if let Some(name) = nearest(typed, known.iter().copied()) {
        return format!("did you mean `{name}`?");
    }
    let listed: Vec<_> = known.iter().take(LISTED_NAMES).map(|name| format!("`{name}`")).collect();
    match known.len() - listed.len() {
        _ if known.is_empty() => "there are none".into(),
        0 => format!("the choices are {}", listed.join(", ")),
        more => format!("the choices are {} and {more} more", listed.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swapped_letters_and_first_parts_find_their_name() {
        assert_eq!(nearest("rnu", ["idle", "run"]), Some("run"));
        assert_eq!(nearest("duration", ["direction", "duration_ms"]), Some("duration_ms"));
        assert_eq!(nearest("w", ["x", "y", "width"]), Some("width"));
    }

    #[test]
    fn a_name_is_found_by_its_last_part_and_an_accent_is_one_letter() {
        assert_eq!(nearest("rnu", ["héro/idle", "héro/run"]), Some("héro/run"));
        assert_eq!(nearest("hero/run", ["héro/idle", "héro/run"]), Some("héro/run"));
        assert_eq!(nearest("é", ["a"]), None);
    }

    #[test]
    fn a_slip_is_one_letter_of_a_longer_name_and_never_a_number() {
        for (typed, known) in [("plaeyr", "player"), ("Coin", "coin"), ("hrt", "hurt"), ("feo", "foe")] {
            assert!(is_typo_of(typed, known), "{typed}");
        }
        for (typed, known) in [("door2", "door1"), ("door2", "door"), ("cat", "bat"), ("x", "y"), ("coin", "coin")] {
            assert!(!is_typo_of(typed, known), "{typed}");
        }
    }

    #[test]
    fn a_name_like_no_other_gets_the_list() {
        assert_eq!(suggest("swim", ["idle", "run"]), "the choices are `idle`, `run`");
    }
}
