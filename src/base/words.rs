//! Splits a name into its words, however they are joined.

/// The words of `hero_run2`, `heroRun` or `NPCRun`, as slices of the name. Only letters are part of a word.
pub fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphabetic()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let (word, tail) = rest.split_at(first_word_length(rest));
            rest = tail;
            Some(word).filter(|word| !word.is_empty())
        })
    })
}

/// In bytes.
fn first_word_length(letters: &str) -> usize {
    let has_case = |letter: char| letter.is_lowercase() || letter.is_uppercase();
    for (before, (at, letter)) in letters.chars().zip(letters.char_indices().skip(1)) {
        let after = &letters[at + letter.len_utf8()..];
        // The last capital of `NPCRun` starts a word, but that of the plural `NPCs` does not.
        let ends_capitals = after.starts_with(char::is_lowercase) && after != "s";
        if letter.is_uppercase() && (before.is_lowercase() || ends_capitals) || has_case(before) != has_case(letter) {
            return at;
        }
    }
    letters.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_starts_after_a_separator_at_a_hump_or_at_a_change_of_script_but_not_among_capitals() {
        for (name, words) in [
            ("hero_run2left", "hero run left"),
            ("heroAIR", "hero AIR"),
            ("NPCAir", "NPC Air"),
            ("STAIRS", "STAIRS"),
            ("PNGs", "PNGs"),
            ("hérosÉlan", "héros Élan"),
            ("主角run", "主角 run"),
            ("01", ""),
        ] {
            assert_eq!(Vec::from_iter(words_of(name)).join(" "), words);
        }
    }
}
