//! Guesses from the name of an animation which move it shows.

/// Words for moves. A name that has one of these as well as the wanted word is the name of another move, such as
/// `wall-run` or `dash-attack`.
const MOVES: &[&str] = &[
    "idle", "stand", "run", "walk", "jump", "fall", "wall", "climb", "ladder", "dash", "roll", "air", "attack", "atk",
    "slash", "stab", "strike", "punch", "kick", "shoot", "shot", "swing", "throw", "cast", "slam", "block", "hurt",
    "hit", "damage", "die", "dying", "death", "dead", "crouch", "duck", "crawl", "sit", "sleep", "swim", "slide",
    "push", "pull", "carry", "ledge", "land", "turn", "stop", "skid",
];
/// Words that say only which version of a move it is.
const VERSIONS: &[&str] =
    &["loop", "cycle", "right", "side", "anim", "animation", "strip", "sheet", "default", "normal"];

/// How sheets name one move.
pub(super) struct Vocabulary {
    /// Its names, best first.
    pub names: &'static [&'static str],
    /// Words that may mean it, if nothing else does.
    pub hints: &'static [&'static str],
    /// Words that may stand beside those, as `slide` does in `wall-slide`.
    pub companions: &'static [&'static str],
}

impl Vocabulary {
    /// The state that best names the move: `Hero_Walking` for a run, but never `wall-run`.
    pub fn find<'a, States: Iterator<Item = &'a str>>(&self, states: impl Fn() -> States) -> Option<&'a str> {
        // A word that most states have names the character, not a move. In a large atlas, a sample is enough.
        let is_common = |word: &str| {
            let sample = || states().take(64);
            let count = sample().filter(|state| words(state).any(|other| other.eq_ignore_ascii_case(word))).count();
            count > 1 && (count == sample().count() || count > 3 && 2 * count > sample().count())
        };
        let ranked = states().filter_map(|state| Some((self.rank(state, is_common)?, state)));
        ranked.min_by_key(|&(rank, state)| (rank, state.len())).map(|(_, state)| state)
    }

    /// Lower is better; `None` if it is not a name of this move.
    fn rank(&self, state: &str, is_common: impl Fn(&str) -> bool) -> Option<(bool, usize, usize)> {
        let own = || self.names.iter().chain(self.hints);
        let order = own().position(|name| words(state).any(|word| strip_start(word, name).is_some()))?;
        let mut unknown_words = 0;
        for word in words(state) {
            // `wallrun` counts as two words, but the `ing` of `walking` is not held against it.
            let rest = own().find_map(|name| strip_start(word, name));
            let word = rest.unwrap_or(word);
            let is_among = |list: &[&str]| list.iter().any(|known| is_form_of(word, known));
            if is_among(self.names) || is_among(self.hints) || is_among(self.companions) || is_among(VERSIONS) {
                continue;
            }
            if is_among(MOVES) && (rest.is_some() || !is_common(word)) {
                return None;
            }
            unknown_words += usize::from(rest.is_none() && !is_common(word));
        }
        Some((order >= self.names.len(), unknown_words, order))
    }
}

/// The words of `hero_run2`, `heroRun` or `NPCRun`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_ascii_alphabetic()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let letters = rest.as_bytes();
            let is_lowercase = |at: usize| letters.get(at).is_some_and(u8::is_ascii_lowercase);
            let starts_word = |&at: &usize| !is_lowercase(at) && (is_lowercase(at - 1) || is_lowercase(at + 1));
            let (word, tail) = rest.split_at((1..rest.len()).find(starts_word).unwrap_or(rest.len()));
            rest = tail;
            Some(word).filter(|word| !word.is_empty())
        })
    })
}

/// The rest of a word that starts with `start`, in any case.
fn strip_start<'a>(word: &'a str, start: &str) -> Option<&'a str> {
    word.split_at_checked(start.len()).filter(|(head, _)| head.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

/// Whether it is that verb, as `slides`, `sliding` and `running` are, but `Diego` and `castle` are not.
fn is_form_of(word: &str, verb: &str) -> bool {
    let is_ending = |rest: &str| ["ing", "ed"].iter().any(|ending| rest.eq_ignore_ascii_case(ending));
    let has_ending = |stem: &str| strip_start(word, stem).is_some_and(is_ending);
    let is_doubled = |rest: &str| strip_start(rest, &verb[verb.len() - 1..]).is_some_and(is_ending);
    strip_start(word, verb).is_some_and(|rest| matches!(rest, "" | "s" | "S") || is_ending(rest) || is_doubled(rest))
        || verb.strip_suffix('e').is_some_and(has_ending)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_starts_after_a_separator_or_at_a_hump_but_not_among_capitals() {
        let has_air = |name| words(name).any(|word| strip_start(word, "air").is_some());
        for name in ["air", "AIRBORNE", "HERO_AIR", "heroAir", "heroAIR", "NPCAir", "héros2air"] {
            assert!(has_air(name), "{name}");
        }
        for name in ["stairs", "Stairs", "STAIRS", ""] {
            assert!(!has_air(name), "{name}");
        }
    }
}
