//! Finds frames as islands of ink, on a sheet that is packed too tightly for gutters to run across it.

use std::cmp::Reverse;
use std::ops::Range;

use glam::{UVec2, uvec2};

use super::ink::Ink;
use crate::base::geometry::PixelRect;
use crate::base::sorting;

/// With more partial islands than this during the scan, the picture is taken for a texture.
const MAX_LABELS: usize = 1 << 18;
/// The same for whole islands. This also bounds the time taken to compare every pair of them.
const MAX_ISLANDS: usize = 2_000;
/// An island with no side this long, in pixels, may be a detached part of a frame beside it.
const MIN_FRAME_SIDE: u32 = 12;

/// The bounding box of some connected ink. `max` is exclusive.
#[derive(Clone, Copy)]
struct Island {
    min: UVec2,
    max: UVec2,
}

impl Island {
    fn join(&mut self, other: Self) {
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }

    fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    fn distance(self, other: Self) -> u32 {
        self.min.saturating_sub(other.max).max(other.min.saturating_sub(self.max)).max_element()
    }

    fn rect(self) -> PixelRect {
        PixelRect::at(self.min, self.max - self.min)
    }
}

/// Frames that do not overlap, in reading order, from the bounds of a picture's islands.
pub(super) fn rows(bounds: &[PixelRect]) -> Vec<Vec<PixelRect>> {
    let island = |area: &PixelRect| Island { min: area.corner(), max: area.corner() + area.size() };
    let mut islands = without_overlaps(bounds.iter().map(island).collect());
    sorting::sort_by_key(&mut islands, |island| Reverse(island.rect().area()));
    let mut frames: Vec<Island> = Vec::new();
    for island in islands {
        let is_owner = |frame: &&mut Island| {
            frame.rect().area() >= island.rect().area() * 24
                && frame.distance(island) * 8 <= frame.rect().size().max_element()
                && island.rect().size().max_element() < MIN_FRAME_SIDE
        };
        match frames.iter_mut().filter(is_owner).min_by_key(|frame| frame.distance(island)) {
            Some(owner) => owner.join(island),
            None => frames.push(island),
        }
    }
    let mut frames: Vec<_> = without_overlaps(frames).into_iter().map(Island::rect).collect();
    sorting::sort_by_key(&mut frames, |frame| (frame.y, frame.x));
    let mut rows: Vec<Vec<PixelRect>> = Vec::new();
    for frame in frames {
        match rows.last_mut() {
            Some(row) if frame.y < row[0].y + row[0].height / 2 => row.push(frame),
            _ => rows.push(vec![frame]),
        }
    }
    for row in &mut rows {
        sorting::sort_by_key(row, |frame| frame.x);
    }
    rows
}

/// Merges islands whose bounds overlap. Frames are rectangles, so two that overlap would each show a part of the other.
fn without_overlaps(islands: Vec<Island>) -> Vec<Island> {
    let mut apart: Vec<Island> = Vec::new();
    for mut island in islands {
        while let Some(index) = apart.iter().position(|other| other.overlaps(island)) {
            island.join(apart.swap_remove(index));
        }
        apart.push(island);
    }
    apart
}

/// The bounds of each connected part of the ink. `None` if there are so many that the picture is a texture.
///
/// It uses union-find: each run of ink joins those that it touches on the line above, even at a corner.
pub(super) fn bounds(ink: &Ink) -> Option<Vec<PixelRect>> {
    let mut parents = Vec::new();
    let mut bounds = Vec::<Island>::new();
    let mut above: Vec<(Range<u32>, usize)> = Vec::new();
    for y in 0..ink.size.y {
        let mut line = Vec::new();
        for run in ink.runs_in(y) {
            let own = Island { min: uvec2(run.start, y), max: uvec2(run.end, y + 1) };
            let first = above.partition_point(|(other, _)| other.end < run.start);
            let mut touched = above[first..].iter().take_while(|(other, _)| other.start <= run.end);
            let label = touched.next().map_or(parents.len(), |&(_, label)| root(&mut parents, label));
            if label == parents.len() {
                parents.push(label);
                bounds.push(own);
            }
            bounds[label].join(own);
            for &(_, other) in touched {
                let other = root(&mut parents, other);
                let joined = bounds[other];
                parents[other] = label;
                bounds[label].join(joined);
            }
            line.push((run, label));
        }
        if parents.len() > MAX_LABELS {
            return None;
        }
        above = line;
    }
    let roots: Vec<_> =
        (0..parents.len()).filter(|&label| parents[label] == label).map(|label| bounds[label].rect()).collect();
    (roots.len() <= MAX_ISLANDS).then_some(roots)
}

fn root(parents: &mut [usize], mut label: usize) -> usize {
    while parents[label] != label {
        parents[label] = parents[parents[label]];
        label = parents[label];
    }
    label
}
