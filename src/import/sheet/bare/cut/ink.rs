//! A picture's ink, which is all pixels that are not background, and its sums along each axis.

use std::collections::VecDeque;
use std::ops::Range;

use glam::UVec2;

use super::profile::{Profile, runs_of};
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::sheet::color_key::Background;

/// A patch of fewer pixels than this, and under an eighth of its frame, is a tile's texture rather than a figure.
const MIN_FIGURE_PIXELS: u64 = 24;

/// Fainter pixels than this are what an eraser or a blur has left behind.
const MIN_ALPHA: u8 = 8;

/// The pixels that are not background.
pub(crate) struct Ink {
    pub size: UVec2,
    /// For each pixel, 0 if it is background, and otherwise a [`color_hash`].
    pixels: Vec<u8>,
    /// The profile along x, then the one along y.
    pub profiles: [Profile; 2],
}

impl Ink {
    /// The memory that it takes, together with a search for connected parts.
    pub const BYTES_PER_PIXEL: u64 = 3;

    pub fn of(picture: &Picture, background: Background<'_>) -> Self {
        let hash = |&color: &Color| if color.a < MIN_ALPHA || background.covers(color) { 0 } else { color_hash(color) };
        let pixels = picture.pixels().iter().map(hash).collect();
        let mut ink = Self { size: picture.size(), pixels, profiles: Default::default() };
        ink.profiles = ink.measure();
        ink
    }

    /// The background as ink, with no profiles.
    pub fn inverted(&self) -> Self {
        let pixels = self.pixels.iter().map(|&pixel| u8::from(pixel == 0)).collect();
        Self { size: self.size, pixels, profiles: Default::default() }
    }

    /// Makes background of all that is in those areas.
    pub fn erase(&mut self, areas: &[PixelRect]) {
        for area in areas {
            for y in area.y..area.y + area.height {
                self.pixels[(y * self.size.x + area.x) as usize..][..area.width as usize].fill(0);
            }
        }
        self.profiles = self.measure();
    }

    /// One line of pixels: 0 for background, and otherwise a number that stands for the colour.
    pub fn row(&self, y: u32) -> &[u8] {
        &self.pixels[y as usize * self.size.x as usize..][..self.size.x as usize]
    }

    fn measure(&self) -> [Profile; 2] {
        let (mut across, mut down) = (Profile::blank(self.size.x), Profile::blank(self.size.y));
        for y in 0..self.size.y {
            let row = self.row(y);
            let above = y.checked_sub(1).map_or(&[][..], |y| self.row(y));
            let mut before = 0;
            for (x, &pixel) in row.iter().enumerate() {
                across.changes[x] += u32::from(pixel != before);
                down.changes[y as usize] += u32::from(pixel != above.get(x).copied().unwrap_or(0));
                if pixel != 0 {
                    let is_above = |x: usize| x < above.len() && above[x] != 0;
                    let left = x > 0 && is_above(x - 1);
                    let middle = is_above(x);
                    let right = is_above(x + 1);
                    across.ink[x] += 1;
                    down.ink[y as usize] += 1;
                    across.joins[x] += u32::from(before != 0 || left);
                    if right && row[x + 1] == 0 {
                        across.joins[x + 1] += 1;
                    }
                    down.joins[y as usize] += u32::from(left || middle || right);
                }
                before = pixel;
            }
        }
        // Rows hold differing numbers of frames, which must not make one frame seem heavier than another.
        for band in runs_of(&down.ink) {
            let columns = self.columns_in(band.clone());
            let figures = runs_of(&columns).len() as u32;
            for y in band {
                down.weight[y as usize] = down.ink[y as usize].div_ceil(figures);
            }
            for (weight, ink) in across.weight.iter_mut().zip(columns) {
                *weight = ink.max(*weight);
            }
        }
        [across, down]
    }

    /// How many pixels of each column are inked within those rows.
    pub fn columns_in(&self, rows: Range<u32>) -> Vec<u32> {
        let mut columns = vec![0; self.size.x as usize];
        for y in rows {
            for (count, &pixel) in columns.iter_mut().zip(self.row(y)) {
                *count += u32::from(pixel != 0);
            }
        }
        columns
    }

    /// How many pixels in each row of `area` are inked.
    pub fn rows_in(&self, area: PixelRect) -> Vec<u32> {
        self.lines(area).map(|line| line.iter().filter(|&&pixel| pixel != 0).count() as u32).collect()
    }

    /// The inked stretches of one line.
    pub fn runs_in(&self, y: u32) -> Vec<Range<u32>> {
        runs_of(&self.columns_in(y..y + 1))
    }

    pub fn is_blank(&self, area: PixelRect) -> bool {
        self.lines(area).flatten().all(|&pixel| pixel == 0)
    }

    /// How many pixels of `area` are inked, and how many of those are in its largest connected part.
    pub fn total_and_largest(&self, area: PixelRect) -> (u64, u64) {
        let (width, height) = (area.width as usize, area.height as usize);
        let mut unseen: Vec<_> = self.lines(area).flatten().map(|&pixel| pixel != 0).collect();
        let mut total = 0;
        let mut largest = 0;
        let mut waiting = VecDeque::new();
        for start in 0..unseen.len() {
            let mut part = 0;
            if std::mem::take(&mut unseen[start]) {
                waiting.push_back(start);
            }
            while let Some(at) = waiting.pop_front() {
                part += 1;
                let span = |middle: usize, length: usize| middle.saturating_sub(1)..length.min(middle + 2);
                for y in span(at / width, height) {
                    let near = span(at % width, width).map(|x| y * width + x);
                    waiting.extend(near.filter(|&near| std::mem::take(&mut unseen[near])));
                }
            }
            total += part;
            largest = largest.max(part);
        }
        (total, largest)
    }

    pub fn lines(&self, area: PixelRect) -> impl Iterator<Item = &[u8]> {
        (area.y..area.y + area.height).map(move |y| &self.row(y)[area.x as usize..][..area.width as usize])
    }

    /// Whether most inked pixels stand alone, as in a star field or noise.
    pub fn is_noise(&self) -> bool {
        let sum = |counts: &[u32]| counts.iter().map(|&count| u64::from(count)).sum::<u64>();
        self.profiles.iter().all(|profile| sum(&profile.joins) * 3 <= sum(&profile.ink))
    }
}

/// A number from 1 to 255 for a colour. Near colours mostly share one, so that lossy art compares well too.
fn color_hash(color: Color) -> u8 {
    let coarse = u32::from(color.r >> 4) << 8 | u32::from(color.g >> 4) << 4 | u32::from(color.b >> 4);
    // The top bits of a Fibonacci hash differ for any two colours that are near each other.
    ((coarse.wrapping_mul(0x9e37_79b1) >> 24) as u8).max(1)
}

/// Whether the ink in `area` is mostly one sizeable shape. It has `total` pixels, and `largest` of them are connected.
pub(crate) fn is_figure(area: PixelRect, total: u64, largest: u64) -> bool {
    largest >= MIN_FIGURE_PIXELS.min(area.area().div_ceil(8)) && largest * 2 >= total
}
