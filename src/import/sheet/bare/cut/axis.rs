//! Proposes the ways in which one axis of a picture may be divided into cells.

use std::ops::Range;

use super::profile::{Profile, runs_of};
use crate::base::sorting;

/// No smaller cell is proposed, in pixels.
const MIN_CELL_SIZE: u32 = 4;
/// The range of sizes that are tried although they do not divide the picture's length.
const UNEVEN_SIZES: Range<u32> = 6..1_024;
/// No smaller cell is proposed with a pitch that is not a whole number of pixels.
const MIN_FRACTIONAL_SIZE: u32 = 16;
/// How many proposals go on to be scored: of those that divide the length, of those with margins, gaps or room to spare,
/// and of those with a fractional pitch.
const KEPT: [usize; 3] = [8, 4, 1];

/// Evenly spaced cells along one axis, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    pub start: u32,
    pub size: u32,
    /// From one cell's start to the next one's.
    pub pitch: u32,
    pub count: u32,
    /// Pixels that are shared out among the cells, at most one to each, because the true pitch is a fraction.
    pub remainder: u32,
}

impl Cells {
    /// As many cells as fit, with nothing between them. `size` is not 0.
    pub fn tiling(length: u32, size: u32) -> Self {
        Self { start: 0, size, pitch: size, count: length / size, remainder: 0 }
    }

    /// That many cells, which fill the length. `count` is not 0.
    fn dividing(length: u32, count: u32) -> Self {
        Self { start: 0, size: length / count, pitch: length / count, count, remainder: length % count }
    }

    pub fn span(self, index: u32) -> Range<u32> {
        let start = self.start + index * self.pitch;
        let shared_before = |index: u32| index * self.remainder / self.count;
        start + shared_before(index)..start + self.size + shared_before(index + 1)
    }

    /// Where the last cell ends.
    pub fn end(self) -> u32 {
        self.span(self.count - 1).end
    }
}

/// The likeliest divisions into two or more cells, each with a rough rating. All of them hold all of the ink.
///
/// `breadth` is the picture's size on the other axis, and `suggested` has sizes that are always worth scoring.
pub(super) fn proposals(profile: &Profile, breadth: u32, suggested: &[u32]) -> Vec<(Cells, f32)> {
    let length = profile.length();
    let runs = runs_of(&profile.ink);
    let Some(end) = runs.last().map(|run| run.end) else { return Vec::new() };
    let divisors = (MIN_CELL_SIZE..=length / 2).filter(|&size| length.is_multiple_of(size));
    let even: Vec<_> = divisors.map(|size| Cells::tiling(length, size)).collect();

    let mut uneven = Vec::new();
    for pitch in UNEVEN_SIZES.take_while(|&pitch| pitch < end) {
        let from_corner = Cells::tiling(length, pitch);
        let clean = clean_share(profile, from_corner, end);
        let holds_ink = end <= from_corner.end();
        if holds_ink && from_corner.end() < length {
            uneven.push(from_corner);
        }
        let spaced = spaced(profile, &runs, pitch);
        uneven.extend(spaced.filter(|&(_, is_filled)| is_filled || !holds_ink || clean < 1.0).map(|(cells, _)| cells));
    }

    // A sheet that was resized, or laid out by eye, has no whole pitch.
    let counts = (2..=(length / MIN_FRACTIONAL_SIZE).min(32)).filter(|&count| !length.is_multiple_of(count));
    let fractional = counts.map(|count| Cells::dividing(length, count)).collect();

    let rate = |cells: Cells| {
        let repeats = |counts: &[u32]| overlap(counts, cells.pitch) - overlap(counts, cells.pitch / 2) * 0.8;
        let bonuses = [
            (cells.size == breadth || cells.size.is_multiple_of(8), 0.1),
            (cells.size * cells.count == length, 0.4),
            (cells.size < 8, -0.4),
            (suggested.contains(&cells.size), 2.0),
        ];
        let bonus: f32 = bonuses.iter().filter(|(applies, _)| *applies).map(|(_, bonus)| bonus).sum();
        (cells, clean_share(profile, cells, end) + repeats(&profile.weight) + repeats(&profile.changes) + bonus)
    };
    let mut kept = Vec::new();
    for (all, count) in [even, uneven, fractional].into_iter().zip(KEPT) {
        let mut rated: Vec<_> = all.into_iter().filter(|cells| cells.count > 1).map(rate).collect();
        sorting::sort_by(&mut rated, |a, b| b.1.total_cmp(&a.1));
        kept.extend(rated.into_iter().take(count));
    }
    kept
}

/// The share of the cuts before `end` that go through no ink.
fn clean_share(profile: &Profile, cells: Cells, end: u32) -> f32 {
    let cuts = (1..cells.count).map(|index| cells.span(index).start).take_while(|&cut| cut < end);
    let clean = cuts.clone().filter(|&cut| profile.joins[cut as usize] == 0).count();
    clean as f32 / cuts.count().max(1) as f32
}

/// How well `counts` matches itself when it is moved along by `shift`, from 0 to 1.
fn overlap(counts: &[u32], shift: u32) -> f32 {
    let moved = &counts[shift as usize..];
    let shared: u64 = counts.iter().zip(moved).map(|(&a, &b)| u64::from(a.min(b))).sum();
    shared as f32 / counts.iter().map(|&count| u64::from(count)).sum::<u64>().max(1) as f32
}

/// Cells of that pitch with a margin before them or gaps between them, and whether the ink fills each exactly.
///
/// `runs` are the stretches of ink. Each must lie in one cell.
fn spaced(profile: &Profile, runs: &[Range<u32>], pitch: u32) -> Option<(Cells, bool)> {
    let first = runs.first()?.start;
    let is_clean = |&cut: &u32| profile.ink.iter().skip(cut as usize).step_by(pitch as usize).all(|&ink| ink == 0);
    // A line that is blank in every period, as late as it can be in the first one.
    let gutter = (first + 1..first + pitch).rev().find(is_clean)?;
    let index = |run: &Range<u32>| (run.start + pitch - gutter) / pitch;
    let (mut start, mut end) = (u32::MAX, 0);
    for run in runs {
        start = start.min(run.start.checked_sub(index(run) * pitch)?);
        end = end.max(run.end - index(run) * pitch);
    }
    let tight = Cells { start, size: end - start, pitch, count: index(runs.last()?) + 1, remainder: 0 };
    // Two figures fit some pitch by chance, so they are believed only if the picture's halves do not hold them.
    if tight.end() > profile.length()
        || tight.count == 2 && profile.splits_cleanly(profile.length() / 2) && profile.length().is_multiple_of(2)
    {
        return None;
    }
    let is_filled = runs.len() == tight.count as usize && runs.iter().all(|run| run.end - run.start == tight.size);

    // Sheets mostly have the same margin on both sides, which shows how much clear room belongs to each cell.
    let room = profile.length() - (tight.count - 1) * pitch;
    let margin = room.saturating_sub(pitch).div_ceil(2);
    let roomy = Cells { start: margin, size: room - 2 * margin, ..tight };
    let holds_ink = margin <= start && end <= margin + roomy.size;
    // Figures that fill their cells show them exactly, unless plain cells with no gaps explain them as well.
    let is_tight = !holds_ink || is_filled && tight.size + 4 >= pitch && room != pitch;
    Some((if is_tight { tight } else { roomy }, is_filled && is_tight))
}
