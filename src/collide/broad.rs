//! The broad phase: finds which of many boxes overlap, with a grid that is rebuilt each time.
//!
//! Cells are a little larger than most boxes. The others go on to further levels with larger cells, so they may have
//! any size.

use glam::Vec2;

use super::Bounds;
use super::cells::{Cells, Label};

/// How many boxes are measured to choose the size of a cell.
const SAMPLES: usize = 31;
/// Up to this many boxes share one cell, since comparing them all is quicker than sorting them.
const FEW: usize = 16;

/// It keeps its allocations from one step to the next.
#[derive(Default)]
pub(crate) struct BroadPhase {
    /// A box's number is its index here. One that is not finite meets nothing.
    boxes: Vec<Bounds>,
    /// The [`Label::mark`] of each box.
    marks: Vec<u8>,
    /// From small cells to large. Only the first `used` are current.
    levels: Vec<Cells>,
    used: usize,
    /// While sorting: the boxes for this level, and those that are too large for it.
    waiting: [Vec<Label>; 2],
}

impl BroadPhase {
    /// Replaces the boxes, and sorts them.
    pub fn fill(&mut self, boxes: impl Iterator<Item = impl Into<Bounds>>) {
        self.clear();
        self.boxes.extend(boxes.map(Into::into));
        self.marks.resize(self.boxes.len(), 0);
        self.sort();
    }

    pub fn clear(&mut self) {
        self.boxes.clear();
        self.marks.clear();
        self.used = 0;
    }

    /// Adds a box. Searches find it after the next [`sort`](Self::sort).
    #[inline]
    pub fn push(&mut self, bounds: Bounds, mark: u8) {
        self.boxes.push(bounds);
        self.marks.push(mark);
    }

    /// Changes a box that has been pushed.
    #[inline]
    pub fn set(&mut self, number: usize, bounds: Bounds, mark: u8) {
        self.boxes[number] = bounds;
        self.marks[number] = mark;
    }

    pub fn sort(&mut self) {
        let boxes = &self.boxes[..];
        let [waiting, rest] = &mut self.waiting;
        let mut cell = Vec2::splat(0.5);
        let mut count = boxes.len();
        self.used = 0;
        while count > 0 {
            if self.used == self.levels.len() {
                self.levels.push(Cells::default());
            }
            let level = &mut self.levels[self.used];
            rest.clear();
            if self.used == 0 {
                cell = cell_size(count, cell, |place| boxes[place]);
                let labels = self.marks.iter().enumerate().map(|(number, &mark)| Label::new(number, mark));
                level.fill(boxes, labels, cell, rest);
            } else {
                cell = cell_size(count, cell, |place| boxes[waiting[place].number()]);
                level.fill(boxes, waiting.iter().copied(), cell, rest);
            }
            // Copying, unlike swapping, lets each list keep its capacity, so a steady step allocates nothing.
            waiting.clone_from(rest);
            count = waiting.len();
            self.used += 1;
        }
    }

    /// Calls `found` once for each pair of boxes that overlap or share an edge.
    pub fn pairs(&self, mut found: impl FnMut(Label, Label)) {
        let levels = &self.levels[..self.used];
        for (done, level) in levels.iter().enumerate() {
            level.pairs(&mut found);
            for finer in &levels[..done] {
                for large in level.labels() {
                    finer.query(
                        self.boxes[large.number()],
                        #[inline(always)]
                        |small| found(small, large),
                    );
                }
            }
        }
    }

    /// Calls `found` once for each box that meets `area`, in no useful order.
    #[inline]
    pub fn query(&self, area: Bounds, mut found: impl FnMut(u32)) {
        for level in &self.levels[..self.used] {
            level.query(area, |label| found(label.number() as u32));
        }
    }
}

/// A cell size that fits boxes of up to twice the usual size. It is at least double the `last` level's, so that every
/// box finds a level in the end.
fn cell_size(count: usize, last: Vec2, box_at: impl Fn(usize) -> Bounds) -> Vec2 {
    if count <= FEW {
        return Vec2::INFINITY;
    }
    // Even strides could fall in step with a pattern in the boxes, such as a body and a sword for each object.
    let place = |sample: usize| (u64::from((sample as u32).wrapping_mul(0x9E37_79B9)) * count as u64) >> 32;
    let sample = |sample| Some(box_at(place(sample) as usize)).filter(|it| it.is_finite());
    let mut sizes: [Vec2; SAMPLES] = std::array::from_fn(|index| sample(index).map_or(Vec2::ZERO, Bounds::size));
    sizes.sort_unstable_by(|a, b| a.max_element().total_cmp(&b.max_element()));
    let usual = sizes[SAMPLES * 3 / 4].max_element();
    let largest = sizes.into_iter().filter(|size| size.max_element() <= 2.0 * usual).fold(Vec2::ZERO, Vec2::max);
    (largest * 1.1).max(2.0 * last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Rect;
    use crate::collide::Grids;

    /// Clusters near and far, with sizes from nothing to enormous, and many edges that just meet.
    fn random_box(random: &mut fastrand::Rng, spread: f32) -> Rect {
        let center = random.choice([0.0, 0.0, 0.0, 5e4, -3e9, 1e30]).unwrap();
        let largest = random.choice([0.0, 8.0, 8.0, 8.0, 16.0, 16.0, 90.0, 2000.0, 1e12]).unwrap();
        let [x, y] = [(); 2].map(|()| center + ((random.f32() - 0.5) * spread).round());
        Rect::new(x, y, (random.f32() * largest).round(), (random.f32() * largest).round())
    }

    #[test]
    fn it_finds_exactly_what_brute_force_finds() {
        let mut broad = BroadPhase::default();
        let mut grids = Grids::default();
        for seed in 0..150 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let spread = random.choice([0.0, 60.0, 400.0, 30_000.0]).unwrap();
            let boxes: Vec<_> = (0..random.usize(..600)).map(|_| random_box(random, spread)).collect();
            let meet = |a: &Rect, b: &Rect| a.min().cmple(b.max()).all() && b.min().cmple(a.max()).all();
            broad.fill(boxes.iter().copied());
            grids.fill(boxes.iter().copied());

            let mut found = Vec::new();
            broad.pairs(|a, b| found.push((a.min(b).number(), a.max(b).number())));
            found.sort_unstable();
            let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
            assert_eq!(found, all.filter(|&(a, b)| meet(&boxes[a], &boxes[b])).collect::<Vec<_>>(), "seed {seed}");

            for area in (0..20).map(|_| random_box(random, spread)) {
                let mut found = [Vec::new(), Vec::new()];
                broad.query(area.into(), |index| found[0].push(index as usize));
                grids.query(area, |index| found[1].push(index as usize));
                for mut found in found {
                    found.sort_unstable();
                    let expected: Vec<_> = (0..boxes.len()).filter(|&it| meet(&boxes[it], &area)).collect();
                    assert_eq!(found, expected, "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn a_box_that_is_not_a_number_meets_nothing() {
        let mut broad = BroadPhase::default();
        let mut found = Vec::new();
        let widths = [1.0, f32::NAN, f32::INFINITY, f32::MAX];
        broad.fill(widths.into_iter().map(|width| Rect::new(0.0, 0.0, width, 1.0)));
        broad.pairs(|a, b| found.push((a.min(b).number(), a.max(b).number())));
        assert_eq!(found, [(0, 3)]);
    }
}
