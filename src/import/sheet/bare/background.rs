//! Guesses a colour key for art that has no transparency.

use std::sync::Arc;

use glam::UVec2;

use super::colors::{MAGENTA, SCREENS, border, by_frequency};
use super::cut::{Ink, Layout, NameSays, Ranking, is_figure};
use super::ripped;
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::sheet::color_key::Background;

/// A square picture up to this size, in pixels, is a tile rather than a sheet.
const MAX_TILE_SIDE: u32 = 32;
/// A frame past this size, in pixels, is a scene rather than a sprite.
const MAX_SPRITE_SIDE: u32 = 256;

/// The background of a sheet's images.
#[derive(Default)]
pub(super) struct Key {
    pub colors: Vec<Color>,
    /// Whether the colour only separates opaque tiles. It is then used to cut them, but is not made clear.
    pub only_separates_tiles: bool,
}

/// A picture that may show the key.
pub(super) struct Sample {
    pub picture: Arc<Picture>,
    pub is_lossy: bool,
    pub role: Role,
    /// The size of its frames, if that was stated.
    pub cell: Option<UVec2>,
    /// Whether its name says that it holds tiles.
    pub is_tiles: bool,
    pub name_says: NameSays,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It may hold several frames.
    Sheet,
    /// One of a sequence of numbered files.
    Frame,
    /// A frame of an animated file, whose author could have made it transparent.
    AnimationFrame,
}

/// A key applies to all of a sheet's images, so all must be opaque and bordered by it, and half must clearly use it.
pub(super) fn guess_key(samples: &[Sample]) -> Option<Key> {
    if samples.iter().any(|sample| sample.picture.pixels().iter().any(|color| color.a != 255)) {
        return None;
    }
    let mut pairs = samples.iter().map(|sample| ripped::backgrounds(&sample.picture, sample.is_tiles));
    if let Some(pair) = pairs.next()?.filter(|&pair| pairs.all(|other| other == Some(pair))) {
        return Some(Key { colors: pair.into(), only_separates_tiles: false });
    }
    let borders = || samples.iter().flat_map(|sample| border(&sample.picture));
    let has_magenta = borders().any(|color| color == MAGENTA) && samples.iter().all(|sample| !sample.is_lossy);
    let key = if has_magenta { MAGENTA } else { by_frequency(borders()).next()? };
    let is_bordered = |sample: &Sample| percent(border(&sample.picture), sample.background(&key)) >= 50;
    if key != MAGENTA && !samples.iter().all(is_bordered) {
        return None;
    }
    let shown: Vec<_> = samples.iter().filter_map(|sample| sample.shows(key)).collect();
    let only_separates_tiles = shown.iter().all(|&shown| shown == Shown::BetweenTiles);
    (shown.len() * 2 >= samples.len()).then(|| Key { colors: vec![key], only_separates_tiles })
}

/// The percentage of `colors` that is background, rounded down.
fn percent(colors: impl Iterator<Item = Color>, background: Background<'_>) -> u64 {
    let add = |(covered, all), color| (covered + u64::from(background.covers(color)), all + 1);
    let (covered, all) = colors.fold((0, 0_u64), add);
    covered * 100 / all.max(1)
}

/// Where a picture shows a background.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    BehindFigures,
    BetweenTiles,
}

impl Sample {
    fn background<'k>(&self, key: &'k Color) -> Background<'k> {
        Background { key: std::slice::from_ref(key), is_lossy: self.is_lossy }
    }

    /// Where the picture uses `key` as a background, if it does.
    fn shows(&self, key: Color) -> Option<Shown> {
        let background = self.background(&key);
        let size = self.picture.size();
        let border_share = percent(border(&self.picture), background);
        if border_share < 20 || self.picture.pixels().iter().all(|&color| background.covers(color)) {
            return None;
        }
        if background.covers(MAGENTA) || border_share >= 75 && SCREENS.iter().any(|&screen| background.covers(screen)) {
            return Some(Shown::BehindFigures);
        }
        let share = percent(self.picture.pixels().iter().copied(), background);
        let may_show = match self.role {
            Role::AnimationFrame => false,
            Role::Frame => border_share >= 85 && size.max_element() <= MAX_SPRITE_SIDE && share >= 40,
            Role::Sheet => border_share >= 60 && (size.x != size.y || size.x > MAX_TILE_SIDE),
        };
        let ink = may_show.then(|| Ink::of(&self.picture, background))?;
        let guessed = match self.role {
            Role::Sheet => Ranking::of(&ink, self.name_says, &[]).best().clone(),
            _ => Layout::Whole,
        };
        let has_frames = match &guessed {
            Layout::Whole => self.role == Role::Frame,
            // Sky with a cloud over the ground is two rows of one column, but the ground reaches the border.
            Layout::Grid([columns, _]) => share < 97 && (columns.count > 1 || border_share >= 90),
            Layout::Irregular(rows) => {
                let covered: u64 = rows.iter().flatten().map(PixelRect::area).sum();
                border_share >= 95 && covered * 5 >= self.picture.pixels().len() as u64
            }
        };
        let layout = self.cell.map_or(guessed, |cell| Layout::tiling(size, cell));
        if has_frames { self.judge_frames(&layout, &ink) } else { None }
    }

    /// Tells sprites from tiles. A sprite is one figure with background round it. A tile is fully drawn, or a flat
    /// colour with specks.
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
