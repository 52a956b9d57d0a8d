//! Measures the ink of one frame, and compares it with that of another.

use glam::{IVec2, UVec2, Vec2, uvec2};

use super::ink::Ink;
use super::profile::{mass, runs_of};
use crate::base::geometry::PixelRect;

const COLOR_BINS: usize = 64;

/// The ink in one frame. In a large picture, it is sampled at every `step`th pixel each way.
pub(super) struct Figure {
    pub area: PixelRect,
    step: usize,
    /// How many samples are inked.
    pub mass: f32,
    /// The corners of the ink's bounds, in the frame.
    pub min: Vec2,
    pub max: Vec2,
    /// The ink's centre of mass, in the frame.
    pub center: Vec2,
    colors: [u32; COLOR_BINS],
    /// For each axis, the share of the ink that lies beyond a gutter from its largest part.
    pub detached: Vec2,
}

/// How alike two frames are when one is laid over the other. Both shares are of the pixels that either has inked.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    /// The share that both have inked.
    pub shape: f32,
    /// The share that has the same colour in both.
    pub pixels: f32,
}

impl Figure {
    /// `None` for a blank frame.
    pub fn of(ink: &Ink, area: PixelRect, step: usize) -> Option<Self> {
        let mut counts = area.size().to_array().map(|length| vec![0; (length as usize).div_ceil(step)]);
        let mut colors = [0; COLOR_BINS];
        for (y, line) in ink.lines(area).step_by(step).enumerate() {
            for (x, &pixel) in line.iter().step_by(step).enumerate().filter(|&(_, &pixel)| pixel != 0) {
                counts[0][x] += 1;
                counts[1][y] += 1;
                colors[usize::from(pixel) % COLOR_BINS] += 1;
            }
        }
        let total = Some(colors.iter().sum::<u32>() as f32).filter(|&total| total > 0.0)?;
        let [mut min, mut max, mut center, mut detached] = [Vec2::ZERO; 4];
        for (axis, counts) in counts.iter().enumerate() {
            let runs = runs_of(counts);
            min[axis] = runs.first()?.start as f32;
            max[axis] = runs.last()?.end as f32;
            center[axis] =
                counts.iter().zip(0_u16..).map(|(&count, at)| count as f32 * f32::from(at)).sum::<f32>() / total;
            detached[axis] = 1.0 - runs.iter().map(|run| mass(counts, run)).max()? as f32 / total;
        }
        let scale = step as f32;
        let max = (max * scale).min(area.size().as_vec2());
        Some(Self { area, step, mass: total, min: min * scale, max, center: center * scale, colors, detached })
    }

    /// The share of its colours that the other has too, wherever they are.
    pub fn shared_colors(&self, other: &Self) -> f32 {
        let pairs = self.colors.iter().zip(&other.colors);
        pairs.map(|(&own, &others)| (own as f32 / self.mass).min(others as f32 / other.mass)).sum()
    }

    /// From 0 if its ink has one colour, to 1 if no colour has more than half of it.
    pub fn colorfulness(&self) -> f32 {
        let commonest = self.colors.iter().copied().max().unwrap_or(0) as f32;
        (2.0 - 2.0 * commonest / self.mass).min(1.0)
    }

    /// Whether the two stand like letters: close together, of about one height, and neither a filled box.
    pub fn is_set_like_text(&self, next: &Self) -> bool {
        let [size, next_size] = [self, next].map(|figure| figure.max - figure.min);
        let gap = (next.area.x - self.area.x) as f32 + next.min.x - self.max.x;
        let is_box = self.mass * (self.step * self.step) as f32 >= size.element_product() * 0.9;
        size.y.min(next_size.y) * 3.0 > size.y.max(next_size.y) * 2.0 && gap * 2.0 < size.y && !is_box
    }

    /// Lays the other over it, bottom centre on bottom centre, and then rolled round by `shift` pixels.
    pub fn likeness(&self, other: &Self, ink: &Ink, shift: IVec2) -> Likeness {
        let size = other.area.size().as_ivec2();
        let difference = size - self.area.size().as_ivec2();
        let offset = IVec2::new(difference.x / 2, difference.y);
        let min = self.min.as_ivec2();
        let max = self.max.as_ivec2().min(size - offset);
        let roll = shift.x.rem_euclid(size.x);
        let (mut both, mut same) = (0_u32, 0_u32);
        for y in (min.y..max.y).step_by(self.step).filter(|y| y + offset.y >= 0) {
            let own = &ink.row(self.area.y + y as u32)[self.area.x as usize..];
            let others = ink.row(other.area.y + (y + offset.y + shift.y).rem_euclid(size.y) as u32);
            for x in (min.x..max.x).step_by(self.step) {
                if own[x as usize] != 0 && x + offset.x >= 0 {
                    // Cutting spends most of its time here, so this avoids a division.
                    let rolled = x + offset.x + roll;
                    let rolled = if rolled < size.x { rolled } else { rolled - size.x };
                    let pixel = others[other.area.x as usize + rolled as usize];
                    both += u32::from(pixel != 0);
                    same += u32::from(pixel == own[x as usize]);
                }
            }
        }
        let either = (self.mass + other.mass - both as f32).max(self.mass);
        Likeness { shape: both as f32 / either, pixels: same as f32 / either }
    }

    /// How well it matches itself a half to a fifth of the frame further on, as it does if it is several frames.
    pub fn repeats_inside(&self, ink: &Ink, axis: usize) -> f32 {
        let length = self.area.size()[axis] as i32;
        let match_at = |shift: i32| {
            let Likeness { shape, pixels } = self.likeness(self, ink, IVec2::AXES[axis] * shift);
            shape.midpoint(pixels)
        };
        let periods = [2, 3, 4, 5].into_iter().filter(|parts| length % parts == 0).map(|parts| length / parts);
        periods
            .filter(|&it| it >= 6)
            .map(|it| match_at(it) - match_at(it / 2).max(match_at(it * 2 / 3)))
            .fold(0.0, f32::max)
    }

    /// How much ink goes on over the frame's far edge on that axis, as a share of the figure's size along that edge.
    pub fn severed(&self, ink: &Ink, axis: usize) -> f32 {
        let outward = UVec2::AXES[axis];
        let along = uvec2(outward.y, outward.x);
        let first = self.area.corner() + outward * self.area.size();
        if first[axis] >= ink.size[axis] {
            return 0.0;
        }
        let is_inked = |at: UVec2| ink.row(at.y)[at.x as usize] != 0;
        let edge = (0..self.area.size()[1 - axis]).map(|index| first + along * index);
        let count = edge.filter(|&outside| is_inked(outside - outward) && is_inked(outside)).count();
        (count as f32 / (self.max - self.min)[1 - axis]).min(1.0)
    }
}
