//! Boxes of about one size, sorted by the cell of their top-left corner, and compared several at a time.
//!
//! No box reaches past the next cell on either axis. So to find each pair once, a box need only be compared with those
//! in its own cell, the next one to the right, and the three below. Those are two runs of the sorted boxes.
//!
//! Cells are numbered row by row, and the numbers wrap around one array of slots, so a world may have any extent.
//! Far cells that share a slot cost only comparisons that fail.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{Vec2, Vec2Swizzles};

use super::Bounds;
use crate::base::cache::prefetch;
use crate::base::radix;
use crate::base::simd::{self, F32x4, f32x4};

/// How many boxes a query compares at once.
const LANES: usize = 4;
/// How many boxes the search for pairs compares at once.
const WIDE: usize = 8;
/// With fewer, the cells below one could share slots with those above it.
const MIN_SLOTS: usize = 32;
/// A run is at most three slots, so repeating the first two after the last keeps it in one piece.
const REPEATED: usize = 2;
/// How many boxes are compared before their matches are handed on.
const BATCH: usize = 128;
/// How far ahead boxes are prefetched while they are read in sorted order, which is not their order in memory.
const PREFETCH_AHEAD: usize = 32;

/// Identifies a box to the caller. Labels sort by their numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label(u32);

impl Label {
    #[inline]
    pub(super) fn new(number: usize, mark: u8) -> Self {
        Self((number as u32) << 3 | u32::from(mark))
    }

    /// The box's index, in the order that the boxes were added.
    #[inline]
    pub fn number(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// The caller's own three bits. Carrying them along is much faster than looking them up for each pair.
    #[inline]
    pub fn mark(self) -> u8 {
        self.0 as u8 & 7
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    slot: u32,
    label: Label,
}

/// The boxes of a run that one box meets.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Matches {
    label: Label,
    /// The index of the run's first box in the sorted order.
    first: u32,
    /// A bit for each box from `first` on, which is set if it meets this one.
    bits: u32,
}

/// The left, top, right and bottom edges of all the boxes, as four lists.
#[derive(Clone, Copy)]
struct Edges<'a>([&'a [f32]; 4]);

/// A box to compare others with. Each edge is repeated in all the lanes of a vector.
#[derive(Clone, Copy)]
struct Probe([F32x4; 4]);

impl Probe {
    #[inline]
    fn new(edges: [f32; 4]) -> Self {
        Self([f32x4([edges[0]; 4]), f32x4([edges[1]; 4]), f32x4([edges[2]; 4]), f32x4([edges[3]; 4])])
    }
}

impl Edges<'_> {
    #[inline]
    fn at(self, index: usize) -> [f32; 4] {
        [self.0[0][index], self.0[1][index], self.0[2][index], self.0[3][index]]
    }

    /// A bit for each of the four boxes from `first` on that the probe meets, if only at an edge.
    #[inline(always)]
    fn meeting(self, Probe([left, top, right, bottom]): Probe, first: usize) -> u32 {
        let edge = |side: usize| {
            let lanes = &self.0[side][first..first + LANES];
            f32x4([lanes[0], lanes[1], lanes[2], lanes[3]])
        };
        (edge(0).simd_le(right) & edge(1).simd_le(bottom) & left.simd_le(edge(2)) & top.simd_le(edge(3))).to_bitmask()
            as u32
    }

    /// The same for eight boxes.
    #[inline(always)]
    fn meeting_wide<S: Simd>(self, simd: S, [left, top, right, bottom]: [f32x8<S>; 4], first: usize) -> u32 {
        let across = self.lanes(simd, 0, first).simd_le(right) & left.simd_le(self.lanes(simd, 2, first));
        let down = self.lanes(simd, 1, first).simd_le(bottom) & top.simd_le(self.lanes(simd, 3, first));
        (across & down).to_bitmask() as u32
    }

    #[inline(always)]
    fn lanes<S: Simd>(self, simd: S, side: usize, first: usize) -> f32x8<S> {
        f32x8::from_slice(simd, &self.0[side][first..first + WIDE])
    }

    /// Calls `found` with the index of each box in `run` that the probe meets.
    #[inline]
    fn scan(self, probe: Probe, run: Range<usize>, mut found: impl FnMut(usize)) {
        let mut first = run.start;
        while first < run.end {
            let mut bits = self.meeting(probe, first) & lowest_bits(run.end - first);
            while bits != 0 {
                found(first + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
            first += LANES;
        }
    }
}

#[inline]
fn lowest_bits(count: usize) -> u32 {
    (1 << count.min(WIDE)) - 1
}

/// Maps points to cells, and cells to slots.
#[derive(Clone, Copy, Default)]
struct Layout {
    cells_per_pixel: [f32; 4],
    /// From one row to the next, in slots.
    stride: u32,
    /// One less than a power of two.
    last_slot: u32,
}

impl Layout {
    /// The column or row of each of a box's edges. Any rounding will do, as long as it is monotonic.
    #[inline]
    fn cells(self, edges: [f32; 4]) -> [u32; 4] {
        // Adding 1.5 × 2²³ leaves a whole number in the low bits, in one instruction where `as` takes several.
        const WHOLE: f32 = 12_582_912.0;
        const FARTHEST: f32 = 4_000_000.0;
        let cells = f32x4(edges) * f32x4(self.cells_per_pixel);
        let clamped = simd::min(simd::max(cells, f32x4([-FARTHEST; 4])), f32x4([FARTHEST; 4]));
        bytemuck::cast((clamped + WHOLE).to_array())
    }

    #[inline]
    fn slot(self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & self.last_slot
    }
}

#[derive(Default)]
pub(super) struct Cells {
    layout: Layout,
    /// Where each slot's boxes start, and then the end.
    starts: Vec<u32>,
    /// The edges of the boxes in `order`, with padding so that a vector can read past the last.
    edges: [Vec<f32>; 4],
    /// The boxes, sorted by slot. Those of the first [`REPEATED`] slots come again at the end.
    order: Vec<Entry>,
    /// How many boxes there are, not counting the repeated ones.
    count: usize,
    unsorted: Vec<Entry>,
}

impl Cells {
    /// Takes those of the `labels` whose boxes suit cells of that size, and leaves the other finite ones in `rest`.
    pub fn fill(
        &mut self,
        boxes: &[Bounds],
        labels: impl ExactSizeIterator<Item = Label>,
        cell: Vec2,
        rest: &mut Vec<Label>,
    ) {
        let slots = labels.len().next_power_of_two().max(MIN_SLOTS);
        // A stride in the golden ratio spreads the rows evenly over the slots, whatever the shape of the world.
        let stride = (slots as f64 * 0.381_966_011_25) as u32 | 1;
        let layout = Layout { cells_per_pixel: cell.recip().xyxy().to_array(), stride, last_slot: slots as u32 - 1 };
        self.layout = layout;
        self.starts.resize(slots + REPEATED + 1, 0);
        self.unsorted.resize(labels.len(), Entry::default());
        let unsorted = &mut self.unsorted[..];
        let mut count = 0;
        for label in labels {
            let bounds = boxes[label.number()];
            let [left, top, right, bottom] = layout.cells(bounds.0.to_array());
            if !bounds.is_finite() {
                continue;
            }
            if (right.wrapping_sub(left) | bottom.wrapping_sub(top)) > 1 {
                rest.push(label);
                continue;
            }
            unsorted[count] = Entry { slot: layout.slot(left, top), label };
            count += 1;
        }
        self.count = count;
        self.sort(boxes, slots);
    }

    fn sort(&mut self, boxes: &[Bounds], slots: usize) {
        let starts = &mut self.starts[..];
        let order = &mut self.order;
        let count = self.count;
        order.resize(count, Entry::default());
        // Where one slot ends, the next starts.
        radix::scatter(&self.unsorted[..count], order, &mut starts[1..=slots], |entry| entry.slot as usize);
        order.extend_from_within(..starts[REPEATED] as usize);
        for slot in 1..=REPEATED {
            starts[slots + slot] = count as u32 + starts[slot];
        }
        let total = order.len();

        let [left, top, right, bottom] = self.edges.each_mut().map(|edges| {
            edges.resize(total + WIDE, 0.0);
            &mut edges[..total]
        });
        let edges = left.iter_mut().zip(top).zip(right).zip(bottom);
        for ((index, entry), (((left, top), right), bottom)) in order.iter().enumerate().zip(edges) {
            if let Some(later) = order.get(index + PREFETCH_AHEAD) {
                prefetch(&boxes[later.label.number()]);
            }
            [*left, *top, *right, *bottom] = boxes[entry.label.number()].0.to_array();
        }
    }

    /// Slicing the four lists to one length lets the compiler share their bounds checks.
    #[inline]
    fn edges(&self) -> Edges<'_> {
        let [left, top, right, bottom] = &self.edges;
        let length = self.edges[0].len();
        Edges([&left[..length], &top[..length], &right[..length], &bottom[..length]])
    }

    pub fn labels(&self) -> impl Iterator<Item = Label> {
        self.order[..self.count].iter().map(|entry| entry.label)
    }

    /// Calls `found` once for each pair that meets.
    ///
    /// Whether two boxes meet cannot be predicted, so nothing branches on it: a fixed number of boxes are compared
    /// from the start of each run, and the outcome is always written down, but counted only if there is a match.
    pub fn pairs(&self, found: &mut impl FnMut(Label, Label)) {
        dispatch!(Level::new(), simd => self.pairs_with(simd, found));
    }

    #[inline(always)]
    fn pairs_with<S: Simd>(&self, simd: S, found: &mut impl FnMut(Label, Label)) {
        let edges = self.edges();
        let starts = &self.starts[..];
        let order = &self.order[..];
        let layout = self.layout;
        let mut matches = [Matches::default(); 2 * BATCH];
        for (batch, boxes) in order[..self.count].chunks(BATCH).enumerate() {
            for ((index, &Entry { slot, label }), own) in
                (batch * BATCH..).zip(boxes).zip(matches.as_chunks_mut::<2>().0)
            {
                let [left, top, right, bottom] = edges.at(index);
                let probe = [
                    f32x8::splat(simd, left),
                    f32x8::splat(simd, top),
                    f32x8::splat(simd, right),
                    f32x8::splat(simd, bottom),
                ];
                let below_left = ((slot + layout.stride - 1) & layout.last_slot) as usize;
                let along = index + 1..starts[slot as usize + 2] as usize;
                let below = starts[below_left] as usize..starts[below_left + 3] as usize;

                let bits = edges.meeting_wide(simd, probe, along.start) & lowest_bits(along.end - along.start);
                own[0] = Matches { label, first: along.start as u32, bits };
                let bits = edges.meeting_wide(simd, probe, below.start) & lowest_bits(below.end - below.start);
                own[1] = Matches { label, first: below.start as u32, bits };

                let rests = [along.start + WIDE..along.end, below.start + WIDE..below.end];
                if !(rests[0].is_empty() & rests[1].is_empty()) {
                    self.finish_runs(index, rests, found);
                }
            }
            // Move the runs that have a match to the front.
            let mut count = 0;
            for next in 0..2 * boxes.len() {
                let it = matches[next];
                matches[count % (2 * BATCH)] = it;
                count += usize::from(it.bits != 0);
            }
            // Each round takes one bit from all that have any left.
            while count > 0 {
                for next in 0..std::mem::take(&mut count) {
                    let Matches { label, first, bits } = matches[next];
                    found(label, order[(first + bits.trailing_zeros()) as usize].label);
                    let bits = bits & (bits - 1);
                    matches[count % (2 * BATCH)] = Matches { label, first, bits };
                    count += usize::from(bits != 0);
                }
            }
        }
    }

    /// Compares a box with the rest of its runs, in the rare case that they are longer than one vector.
    #[inline(never)]
    fn finish_runs(&self, index: usize, runs: [Range<usize>; 2], found: &mut impl FnMut(Label, Label)) {
        let edges = self.edges();
        let label = self.order[index].label;
        for run in runs {
            edges.scan(Probe::new(edges.at(index)), run, |other| found(label, self.order[other].label));
        }
    }

    /// Calls `found` once for each box that meets `area`.
    #[inline]
    pub fn query(&self, area: Bounds, mut found: impl FnMut(Label)) {
        let edges = self.edges();
        let probe = Probe::new(area.0.to_array());
        let layout = self.layout;
        let [left, top, right, bottom] = layout.cells(area.0.to_array());
        let (left, top) = (left - 1, top - 1);
        let [columns, rows] = [(right + 1).saturating_sub(left), (bottom + 1).saturating_sub(top)].map(u64::from);
        if rows * (columns + LANES as u64) >= self.count as u64 {
            return edges.scan(probe, 0..self.count, |index| found(self.order[index].label));
        }
        let slots = layout.last_slot as usize + 1;
        for row in top..=bottom {
            let first = layout.slot(left, row) as usize;
            let end = first + columns as usize;
            for run in [first..end.min(slots), 0..end.saturating_sub(slots)] {
                edges.scan(probe, self.starts[run.start] as usize..self.starts[run.end] as usize, |index| {
                    // Two of the rows may share slots.
                    if layout.cells([edges.0[1][index]; 4])[1] == row {
                        found(self.order[index].label);
                    }
                });
            }
        }
    }
}
