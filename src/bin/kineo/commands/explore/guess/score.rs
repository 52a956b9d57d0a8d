//! Weighs the clues for and against one answer, and names the one that decided.
//!
//! A clue's weight is what an amount of 1 adds to the logarithm of the odds that the answer is yes. Several clues
//! overlap, so a weight means little by itself. `docs/levels.md` says how the weights were fitted.

/// The clues so far about one question with the answers yes and no.
#[derive(Clone)]
pub struct Score {
    total: f32,
    /// The clue that adds most, with what it adds.
    strongest_for: (f32, Option<&'static str>),
    /// The clue that takes most away, with what it adds.
    strongest_against: (f32, Option<&'static str>),
}

impl Score {
    /// `start` is the score where there is no clue.
    pub fn new(start: f32) -> Self {
        Self { total: start, strongest_for: (0.0, None), strongest_against: (0.0, None) }
    }

    /// Adds a clue. `clue` follows "since" in a note, and `amount` is how far it holds, mostly from 0 to 1.
    pub fn add(&mut self, weight: f32, clue: &'static str, amount: impl Into<f32>) {
        let change = weight * amount.into();
        self.total += change;
        if change > self.strongest_for.0 {
            self.strongest_for = (change, Some(clue));
        } else if change < self.strongest_against.0 {
            self.strongest_against = (change, Some(clue));
        }
    }

    pub fn total(&self) -> f32 {
        self.total
    }

    pub fn is_yes(&self) -> bool {
        self.total > 0.0
    }

    /// The strongest clue for the answer that wins.
    pub fn reason(&self) -> Option<&'static str> {
        if self.is_yes() { self.strongest_for.1 } else { self.strongest_against.1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_is_the_strongest_clue_on_the_side_that_wins() {
        let mut score = Score::new(-1.0);
        score.add(4.0, "half true", 0.5);
        score.add(1.5, "true", true);
        score.add(9.0, "false", false);
        assert_eq!((score.total(), score.reason()), (2.5, Some("half true")));
        score.add(-3.0, "against", true);
        assert_eq!((score.is_yes(), score.reason()), (false, Some("against")));
    }
}
