//! Plays the tags that lie inside another tag, if they have a Repeat count.
//!
//! A tag with no Repeat is taken for a loop of its own that only shares frames with the tag around it.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use crate::base::error::Diagnostic;
use crate::base::sorting;
use crate::import::{Outcome, limits};
use crate::model::sprite::Direction;

/// How one tag plays.
#[derive(Clone, Copy)]
pub(crate) struct Playback {
    /// Its first and last frames within its sprite.
    pub from: u32,
    pub to: u32,
    pub direction: Direction,
    pub repeat: Option<NonZeroU32>,
}

impl Playback {
    /// Two tags over the same frames are two ways to play them, and neither is inside the other.
    fn is_inside(&self, outer: &Self) -> bool {
        outer.from <= self.from && self.to <= outer.to && (self.from, self.to) != (outer.from, outer.to)
    }
}

/// The tags of one sprite that have a Repeat count, by their first frame, the longest first.
#[derive(Default)]
pub(crate) struct Nesting(Vec<Playback>);

impl Nesting {
    pub fn new(tags: impl Iterator<Item = Playback>) -> Self {
        let mut tags: Vec<_> = tags.filter(|tag| tag.repeat.is_some()).collect();
        sorting::sort_by_key(&mut tags, |tag| (tag.from, Reverse(tag.to)));
        Self(tags)
    }

    /// The steps of a tag before its own direction applies, as indexes into `numbers`, which holds the rising numbers
    /// of the frames that there are.
    pub fn steps(&self, tag: &Playback, numbers: &[u32]) -> Outcome<Vec<usize>> {
        self.one_pass(tag, numbers, tag.direction.starts_at_the_end(), 0)
    }

    /// One pass over a tag. If it `is_backward`, the steps are listed from the last one played to the first.
    fn one_pass(&self, tag: &Playback, numbers: &[u32], is_backward: bool, depth: usize) -> Outcome<Vec<usize>> {
        if depth == limits::DEPTH {
            return Err(Diagnostic::error("tags lie inside each other over the limit of 128 deep"));
        }
        let mut steps = Vec::new();
        let mut next = u64::from(tag.from);
        loop {
            let index = numbers.partition_point(|&number| u64::from(number) < next);
            let Some(&number) = numbers.get(index).filter(|&&number| number <= tag.to) else { return Ok(steps) };
            let later = &self.0[self.0.partition_point(|inner| u64::from(inner.from) < next)..];
            let mut begun = later.iter().take(limits::DEPTH).take_while(|inner| inner.from <= number);
            let inner = begun.find(|inner| inner.to >= number && inner.is_inside(tag));
            match inner {
                Some(inner) => steps.extend(self.all_passes(inner, numbers, is_backward, depth + 1)?),
                None => steps.push(index),
            }
            limits::check_frames(steps.len() as u64)?;
            next = u64::from(inner.map_or(number, |inner| inner.to)) + 1;
        }
    }

    /// All of an inner tag, listed as [`one_pass`](Self::one_pass) lists the tag around it.
    fn all_passes(
        &self,
        tag: &Playback,
        numbers: &[u32],
        is_outer_backward: bool,
        depth: usize,
    ) -> Outcome<Vec<usize>> {
        let mut played = Vec::new();
        for pass in 0..tag.repeat.map_or(1, NonZeroU32::get) {
            let is_returning = tag.direction.turns_back() && pass % 2 == 1;
            let is_backward = is_outer_backward ^ tag.direction.starts_at_the_end() ^ is_returning;
            let mut steps = self.one_pass(tag, numbers, is_backward, depth)?;
            if is_backward {
                steps.reverse();
            }
            // Ping-pong passes share their end frames.
            let shared = usize::from(tag.direction.turns_back() && pass > 0 && steps.len() > 1);
            played.extend_from_slice(&steps[shared..]);
            limits::check_frames(played.len() as u64)?;
        }
        if is_outer_backward {
            played.reverse();
        }
        Ok(played)
    }
}
