//! Guesses a colour key for art that has no transparency.

use std::collections::BTreeMap;

use glam::UVec2;

use super::ink::Ink;
use super::layout::Layout;
use super::{guess, ripped};
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::sheet::color_key::Background;
use crate::import::sorting;

pub(super) const MAGENTA: Color = Color::hex(0xff00ff);
/// Colours that are chosen because art does not use them.
pub(super) const SCREENS: [Color; 2] = [Color::hex(0x00ff00), Color::hex(0x00ffff)];
/// A square picture up to this size, in pixels, is a tile rather than a sheet.
const TILE: u32 = 32;
/// A frame past this size, in pixels, is a scene rather than a sprite.
const SCENE: u32 = 256;

/// A patch of fewer pixels than this, and under an eighth of its frame, is a tile's texture rather than a figure.
const SPECK: u64 = 24;

/// The background of a sheet's images.
#[derive(Default)]
pub(super) struct Key {
    pub colors: Vec<Color>,
    /// Whether it only parts opaque tiles, which keep that colour where they use it.
    pub is_only_between: bool,
}

/// A picture that may show the key.
pub(super) struct Sample<'a> {
    pub picture: &'a Picture,
    pub is_lossy: bool,
    pub role: Role,
    /// The size of its frames, if that was stated.
    pub cell: Option<UVec2>,
    /// Whether its name says that it holds tiles.
    pub is_tiles: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It may hold several frames.
    Sheet,
    /// One of a run of numbered files.
    Frame,
    /// A frame of a file that could have been transparent had its author wanted.
    Film,
}

/// A key applies to all of a sheet's images, so all must be opaque and bordered by it, and half must show it plainly.
pub(super) fn guess_key(samples: &[Sample<'_>]) -> Option<Key> {
    if samples.iter().any(|sample| sample.picture.pixels().iter().any(|color| color.a != 255)) {
        return None;
    }
    let mut pairs = samples.iter().map(|sample| ripped::backgrounds(sample.picture, sample.is_tiles));
    if let Some(pair) = pairs.next()?.filter(|&pair| pairs.all(|other| other == Some(pair))) {
        return Some(Key { colors: pair.into(), is_only_between: false });
    }
    let borders = || samples.iter().flat_map(|sample| border(sample.picture));
    let has_magenta = borders().any(|color| color == MAGENTA) && samples.iter().all(|sample| !sample.is_lossy);
    let key = if has_magenta { MAGENTA } else { by_frequency(borders()).next()? };
    let is_bordered = |sample: &Sample<'_>| percent(border(sample.picture), sample.against(&key)) >= 50;
    if key != MAGENTA && !samples.iter().all(is_bordered) {
        return None;
    }
    let shown: Vec<_> = samples.iter().filter_map(|sample| sample.shows(key)).collect();
    let is_only_between = shown.iter().all(|&shown| shown == Shown::BetweenTiles);
    (shown.len() * 2 >= samples.len()).then(|| Key { colors: vec![key], is_only_between })
}

/// Each colour once, the commonest first.
pub(super) fn by_frequency(colors: impl Iterator<Item = Color>) -> impl Iterator<Item = Color> {
    let mut counts = BTreeMap::new();
    colors.for_each(|color| *counts.entry([color.r, color.g, color.b]).or_insert(0_u64) += 1);
    let mut counts = Vec::from_iter(counts);
    sorting::sort_by_key(&mut counts, |&(_, count)| count);
    counts.into_iter().rev().map(|([r, g, b], _)| Color::rgb(r, g, b))
}

pub(super) fn border(picture: &Picture) -> impl Iterator<Item = Color> {
    let (right, bottom) = (picture.width().saturating_sub(1), picture.height().saturating_sub(1));
    let rows = (0..=right).flat_map(move |x| [picture.pixel(x, 0), picture.pixel(x, bottom)]);
    rows.chain((1..bottom).flat_map(move |y| [picture.pixel(0, y), picture.pixel(right, y)]))
}

/// How much of `colors` is background, rounded down.
fn percent(colors: impl Iterator<Item = Color>, background: Background<'_>) -> u64 {
    let add = |(covered, all), color| (covered + u64::from(background.covers(color)), all + 1);
    let (covered, all) = colors.fold((0, 0_u64), add);
    covered * 100 / all.max(1)
}

/// Whether the ink in `area`, of `total` pixels with `largest` in one piece, is mostly one sizeable shape.
pub(super) fn is_figure(area: PixelRect, total: u64, largest: u64) -> bool {
    largest >= SPECK.min(area.area().div_ceil(8)) && largest * 2 >= total
}

/// Where a picture shows a background.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    BehindFigures,
    BetweenTiles,
}

impl Sample<'_> {
    fn against<'k>(&self, key: &'k Color) -> Background<'k> {
        Background { key: std::slice::from_ref(key), is_lossy: self.is_lossy }
    }

    fn shows(&self, key: Color) -> Option<Shown> {
        let (background, size) = (self.against(&key), self.picture.size());
        let rim = percent(border(self.picture), background);
        if rim < 20 || self.picture.pixels().iter().all(|&color| background.covers(color)) {
            return None;
        }
        if background.covers(MAGENTA) || rim >= 75 && SCREENS.iter().any(|&screen| background.covers(screen)) {
            return Some(Shown::BehindFigures);
        }
        let share = percent(self.picture.pixels().iter().copied(), background);
        let may_show = match self.role {
            Role::Film => false,
            Role::Frame => rim >= 85 && size.max_element() <= SCENE && share >= 40,
            Role::Sheet => rim >= 60 && (size.x != size.y || size.x > TILE),
        };
        let ink = may_show.then(|| Ink::of(self.picture, background))?;
        let guessed = if self.role == Role::Sheet { guess::layout(self.picture, &ink) } else { Layout::Whole };
        let is_parted = match &guessed {
            Layout::Whole => self.role == Role::Frame,
            // Sky with a cloud over the ground is two rows of one column, but the ground reaches the border.
            Layout::Grid([columns, _]) => share < 97 && (columns.count > 1 || rim >= 90),
            Layout::Irregular(rows) => {
                let covered: u64 = rows.iter().flatten().map(PixelRect::area).sum();
                rim >= 95 && covered * 5 >= self.picture.pixels().len() as u64
            }
        };
        let layout = self.cell.map_or(guessed, |cell| Layout::tiling(size, cell));
        if is_parted { self.judge_frames(&layout, &ink) } else { None }
    }

    /// A sprite is one figure with background round it. A tile is all drawn on, or a flat colour with specks.
    fn judge_frames(&self, layout: &Layout, ink: &Ink) -> Option<Shown> {
        let (mut drawn, mut figures, mut full) = (0, 0, 0);
        for area in layout.rows(ink).into_iter().flat_map(|row| row.areas) {
            let (total, largest) = ink.total_and_largest(area);
            drawn += u32::from(total > 0);
            figures += u32::from(is_figure(area, total, largest));
            full += u32::from(total * 10 >= area.area() * 9);
        }
        match layout {
            Layout::Grid(_) if full * 2 > drawn => self.cell.is_none().then_some(Shown::BetweenTiles),
            _ if self.is_tiles || self.cell.is_some() && full > 0 => None,
            _ => (figures * 2 >= drawn).then_some(Shown::BehindFigures),
        }
    }
}
