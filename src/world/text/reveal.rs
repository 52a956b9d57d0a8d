//! How much of a text shows, as it appears letter by letter.

use std::time::Duration;

use crate::base::digest::digest_fields;
use crate::model::text::Layout;

#[derive(Clone)]
pub(crate) struct Reveal {
    /// How many letters show. It is infinite once all do, so that it holds for a longer translation too.
    letters: f32,
    /// How long each letter takes, if they appear by themselves.
    interval: Option<Duration>,
    /// The time that has passed toward the next letter.
    waited: Duration,
}

digest_fields!(Reveal: letters, interval, waited);

impl Default for Reveal {
    fn default() -> Self {
        Self { letters: f32::INFINITY, interval: None, waited: Duration::ZERO }
    }
}

impl Reveal {
    /// A rate that is not above 0, or is infinite, shows all at once.
    pub fn set_rate(&mut self, letters_per_second: f32) {
        let interval = Duration::try_from_secs_f64(1.0 / f64::from(letters_per_second)).ok();
        *self = Self { interval: interval.filter(|interval| !interval.is_zero()), ..Self::default() };
        self.restart();
    }

    /// Begins again for new words, if letters appear by themselves.
    pub fn restart(&mut self) {
        if self.interval.is_some() {
            self.set_letters(0.0);
        }
    }

    pub fn letters(&self, layout: &Layout) -> f32 {
        self.letters.min(layout.letter_count as f32)
    }

    pub fn whole_letters(&self) -> u32 {
        self.letters as u32
    }

    pub fn set_letters(&mut self, letters: f32) {
        self.letters = letters.max(0.0);
        self.waited = Duration::ZERO;
    }

    /// Whether all letters show, and a pause after the last has passed.
    pub fn is_complete(&self, layout: &Layout) -> bool {
        self.letters.is_infinite() || self.interval.is_none() && self.letters >= layout.letter_count as f32
    }

    #[inline]
    pub fn advance(&mut self, layout: &Layout, time: Duration) {
        let Some(interval) = self.interval.filter(|_| self.letters.is_finite()) else { return };
        self.waited = self.waited.saturating_add(time);
        for next in self.whole_letters().min(layout.letter_count)..=layout.letter_count {
            let is_past_end = next == layout.letter_count;
            let pauses = &layout.pauses[layout.pauses.partition_point(|&(before, _)| before < next)..];
            let pause: Duration = pauses.iter().take_while(|&&(before, _)| before == next).map(|&(_, it)| it).sum();
            let wait = if is_past_end { pause } else { pause.saturating_add(interval) };
            let Some(left) = self.waited.checked_sub(wait) else { return };
            self.waited = if is_past_end { Duration::ZERO } else { left };
            self.letters = if is_past_end { f32::INFINITY } else { (next + 1) as f32 };
        }
    }
}
