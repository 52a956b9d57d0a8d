//! The words of a name, however they are joined: `OneWayLedge`, `one_way_ledge` and `One way ledge 2` have the same.

use crate::base::words::words_of;

/// The words of a type, a layer or a property, in lower case and without digits.
///
/// Its methods take a list of terms with spaces between them. A term matches one word or several in a row, and their
/// plural: `oneway` is in `one_ways`, but `ladder` is not in `bladder`.
pub struct Words {
    letters: String,
    /// Where each word starts in `letters`, and then where the last one ends.
    bounds: Vec<usize>,
}

impl Words {
    /// Splits a name at all that is not a letter, and where a capital starts a word, as in `BGWall` and `stoneWall`.
    pub fn of(name: &str) -> Self {
        let mut letters = String::new();
        let mut bounds = Vec::new();
        for word in words_of(name) {
            bounds.push(letters.len());
            letters.extend(word.chars().flat_map(char::to_lowercase));
        }
        bounds.push(letters.len());
        Self { letters, bounds }
    }

    /// All its words, with nothing between them.
    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// Whether one of the terms is anywhere in it.
    pub fn has(&self, terms: &str) -> bool {
        self.bounds.iter().any(|&start| self.has_at(start, terms, &|_| true))
    }

    /// Whether one of the terms is all of it, apart from any words that are among `ignored`.
    pub fn is(&self, terms: &str, ignored: &str) -> bool {
        let is_rest_ignored = |end| self.are_all(end, self.letters.len(), ignored);
        self.bounds.iter().any(|&start| self.are_all(0, start, ignored) && self.has_at(start, terms, &is_rest_ignored))
    }

    /// Whether one of the terms ends it, apart from any words that are among `ignored`. The last word says what a thing
    /// is: a `StoneWall` is a wall, and a `WallTorch` is not.
    pub fn ends_with(&self, terms: &str, ignored: &str) -> bool {
        let is_rest_ignored = |end| self.are_all(end, self.letters.len(), ignored);
        self.bounds.iter().any(|&start| self.has_at(start, terms, &is_rest_ignored))
    }

    /// Whether a term begins at `start`, and ends at the end of a word that `may_end` accepts.
    fn has_at(&self, start: usize, terms: &str, may_end: &dyn Fn(usize) -> bool) -> bool {
        let rest = &self.letters[start..];
        let mut after_terms = terms.split_ascii_whitespace().filter_map(|term| rest.strip_prefix(term));
        !rest.is_empty()
            && after_terms.any(|after| {
                let afters = ["", "s", "es"].into_iter().filter_map(|plural| after.strip_prefix(plural));
                let mut ends = afters.map(|after| self.letters.len() - after.len());
                ends.any(|end| self.bounds.binary_search(&end).is_ok() && may_end(end))
            })
    }

    /// Whether each word from `start` to `end` is one of the terms.
    fn are_all(&self, start: usize, end: usize, terms: &str) -> bool {
        let first = self.bounds.partition_point(|&bound| bound < start);
        let mut words = self.bounds[first..].windows(2).take_while(|word| word[0] < end);
        words.all(|word| self.has_at(word[0], terms, &|end| end == word[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_matches_whole_words_however_they_are_joined() {
        for name in ["OneWayLedge", "one_way_ledge", "ONE WAYS 2", "oneway", "BGOneWay"] {
            assert!(Words::of(name).has("ladder oneway"), "{name}");
        }
        for name in ["bladder", "laddering", "stone_way", ""] {
            assert!(!Words::of(name).has("ladder oneway"), "{name}");
        }
    }

    #[test]
    fn ignored_words_do_not_count_as_the_last_or_as_part_of_the_whole() {
        let ends = |name| Words::of(name).ends_with("wall", "left tile");
        assert_eq!(["StoneWall", "stone_wall_left_tiles", "WallTorch"].map(ends), [true, true, false]);
        let is = |name| Words::of(name).is("solid", "is");
        assert_eq!(["isSolid", "Solid", "was_solid"].map(is), [true, true, false]);
    }
}
