//! Guesses how an image is cut into frames, as one scored choice.
//!
//! `candidates` lists the strips, grids and other cuts that could be meant. `evidence` measures the same [`clues`] for each,
//! and a candidate's score is their weighted sum. Leaving the image whole scores 0. Images of one folder then add to the
//! scores of each other's frame sizes, and the best score wins.

mod axis;
mod candidates;
mod clues;
mod evidence;
mod figure;
mod gutters;
mod ink;
mod islands;
pub(super) mod labels;
mod layout;
mod naming;
pub(super) mod oversize;
mod profile;
pub(super) mod ruled;

use std::collections::BTreeMap;

use glam::UVec2;

pub(super) use self::ink::{Ink, is_figure};
pub(super) use self::layout::{Layout, Row};
pub(super) use self::naming::NameSays;
use crate::base::sorting;

/// What it adds to a score if all the other images of a folder have frames of that size.
const SIBLING_WEIGHT: f32 = 4.5;
/// A second choice that scores within this of the first is worth telling the user about.
const CLOSE_CALL: f32 = 1.5;

/// The ways to cut one image, with their scores, best first. Leaving it whole is always one of them.
#[derive(Clone)]
pub(super) struct Ranking {
    image: UVec2,
    choices: Vec<(Layout, f32)>,
}

impl Ranking {
    /// `suggested` has the sizes of frames that other files state, which are scored even if they seem unlikely.
    pub fn of(ink: &Ink, name: NameSays, suggested: &[UVec2]) -> Self {
        let mut ranking = Self::only(ink.size, Layout::Whole);
        if !ink.is_noise() {
            for layout in candidates::all(ink, suggested) {
                let score = evidence::of(ink, &layout, name).map(|evidence| evidence.score());
                ranking.choices.extend(score.map(|score| (layout, score)));
            }
        }
        ranking.adjust(|_| 0.0);
        ranking
    }

    /// A cut that is certain.
    pub fn only(image: UVec2, layout: Layout) -> Self {
        Self { image, choices: vec![(layout, 0.0)] }
    }

    pub fn best(&self) -> &Layout {
        &self.choices[0].0
    }

    /// The second choice, if it is nearly as good as the first and has another number of frames.
    pub fn close_second(&self, ink: &Ink) -> Option<&Layout> {
        let drawn = |layout: &Layout| layout.rows(ink).iter().map(|row| row.drawn).sum::<usize>();
        let close = self.choices[1..].iter().take_while(|(_, score)| self.choices[0].1 - score < CLOSE_CALL);
        close.map(|(layout, _)| layout).find(|layout| drawn(layout) != drawn(self.best()))
    }

    /// By how much the best cut beats leaving the image whole. It is negative if it loses.
    pub fn lead_over_whole(&self) -> f32 {
        let best = |is_whole: bool| self.choices.iter().find(|(layout, _)| (*layout == Layout::Whole) == is_whole);
        best(false).map_or(f32::MIN, |(_, score)| score - best(true).map_or(0.0, |(_, score)| *score))
    }

    /// Adds to the score of each choice.
    pub fn adjust(&mut self, bonus: impl Fn(&Layout) -> f32) {
        for (layout, score) in &mut self.choices {
            *score += bonus(layout);
        }
        sorting::sort_by(&mut self.choices, |a, b| b.1.total_cmp(&a.1));
    }

    /// The chance of each size of frame. Scores are logarithms of odds.
    fn chances(&self) -> BTreeMap<[u32; 2], f32> {
        let odds = |score: f32| libm::expf(score - self.choices[0].1);
        let total: f32 = self.choices.iter().map(|&(_, score)| odds(score)).sum();
        let mut chances = BTreeMap::new();
        for (layout, score) in &self.choices {
            if let Some(cell) = layout.cell(self.image) {
                *chances.entry(cell.to_array()).or_default() += odds(*score) / total;
            }
        }
        chances
    }
}

/// Lets the images of one folder vote for each other's sizes of frame, since one character's frames mostly share a size.
///
/// `settled` has the size of each set of frames that is not in doubt, such as a run of numbered files.
pub(super) fn weigh_siblings(rankings: &mut [&mut Ranking], settled: &[UVec2]) {
    let chances: Vec<_> = rankings.iter().map(|ranking| ranking.chances()).collect();
    let mut votes: BTreeMap<[u32; 2], f32> = BTreeMap::new();
    let certain = settled.iter().map(|size| (size.to_array(), 1.0));
    for (cell, chance) in chances.iter().flatten().map(|(&cell, &chance)| (cell, chance)).chain(certain) {
        *votes.entry(cell).or_default() += chance;
    }
    for (ranking, own) in rankings.iter_mut().zip(&chances) {
        let image = ranking.image;
        let from_others = |cell: &[u32; 2]| (votes.get(cell).unwrap_or(&0.0) - own.get(cell).unwrap_or(&0.0)).max(0.0);
        // Only the sizes that this image could have compete, so that a prop among a character's strips changes nothing.
        let total: f32 = own.keys().map(from_others).sum();
        let share = |cell: UVec2| from_others(&cell.to_array()) / (total + 0.25).max(1.0);
        ranking.adjust(|layout| layout.cell(image).map_or(0.0, |cell| SIBLING_WEIGHT * share(cell)));
    }
}
