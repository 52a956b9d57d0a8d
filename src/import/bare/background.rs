//! Guesses a colour key for art that has no transparency.

use std::collections::BTreeMap;

use super::guess;
use super::ink::Ink;
use super::layout::Layout;
use crate::color::Color;
use crate::geometry::PixelRect;
use crate::import::color_key::Background;
use crate::picture::Picture;

const MAGENTA: Color = Color::hex(0xff00ff);
/// Colours that are chosen because art does not use them.
const SCREENS: [Color; 2] = [Color::hex(0x00ff00), Color::hex(0x00ffff)];
/// A square picture up to this size, in pixels, is a tile rather than a sheet.
const TILE: u32 = 32;
/// A frame past this size, in pixels, is a scene rather than a sprite.
const SCENE: u32 = 256;

/// A picture that may show the key.
pub(super) struct Sample<'a> {
    pub picture: &'a Picture,
    pub is_lossy: bool,
    pub role: Role,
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
pub(super) fn guess_key(samples: &[Sample<'_>]) -> Option<Color> {
    if samples.iter().any(|sample| sample.picture.pixels().iter().any(|color| color.a != 255)) {
        return None;
    }
    let mut counts = BTreeMap::new();
    for color in samples.iter().flat_map(|sample| border(sample.picture)) {
        *counts.entry([color.r, color.g, color.b]).or_insert(0_u64) += 1;
    }
    let (&[r, g, b], _) = counts.iter().max_by_key(|(_, count)| **count)?;
    let has_magenta = counts.contains_key(&[255, 0, 255]) && samples.iter().all(|sample| !sample.is_lossy);
    let key = if has_magenta { MAGENTA } else { Color::rgb(r, g, b) };
    let is_bordered = |sample: &Sample<'_>| percent(border(sample.picture), sample.against(key)) >= 50;
    let is_possible = key == MAGENTA || samples.iter().all(is_bordered);
    (is_possible && samples.iter().filter(|sample| sample.shows(key)).count() * 2 >= samples.len()).then_some(key)
}

fn border(picture: &Picture) -> impl Iterator<Item = Color> {
    let (right, bottom) = (picture.width().saturating_sub(1), picture.height().saturating_sub(1));
    let rows = (0..=right).flat_map(move |x| [picture.pixel(x, 0), picture.pixel(x, bottom)]);
    rows.chain((1..bottom).flat_map(move |y| [picture.pixel(0, y), picture.pixel(right, y)]))
}

/// How much of `colors` is background, rounded down.
fn percent(colors: impl Iterator<Item = Color>, background: Background) -> u64 {
    let add = |(covered, all), color| (covered + u64::from(background.covers(color)), all + 1);
    let (covered, all) = colors.fold((0, 0_u64), add);
    covered * 100 / all.max(1)
}

impl Sample<'_> {
    fn against(&self, key: Color) -> Background {
        Background { key: Some(key), is_lossy: self.is_lossy }
    }

    fn shows(&self, key: Color) -> bool {
        let (background, size) = (self.against(key), self.picture.size());
        let rim = percent(border(self.picture), background);
        if rim < 20 || self.picture.pixels().iter().all(|&color| background.covers(color)) {
            return false;
        }
        if background.covers(MAGENTA) || rim >= 75 && SCREENS.iter().any(|&screen| background.covers(screen)) {
            return true;
        }
        let share = || percent(self.picture.pixels().iter().copied(), background);
        match self.role {
            Role::Film => false,
            Role::Frame => rim >= 85 && size.max_element() <= SCENE && share() >= 40,
            Role::Sheet if rim < 60 || size.x == size.y && size.x <= TILE => false,
            Role::Sheet => match guess::layout(self.picture, &Ink::of(self.picture, background)) {
                Layout::Whole => false,
                // Sky with a cloud over the ground is two rows of one column, but the ground reaches the border.
                Layout::Grid([columns, _]) => share() < 97 && (columns.count > 1 || rim >= 90),
                Layout::Irregular(rows) => {
                    let covered: u64 = rows.iter().flatten().map(PixelRect::area).sum();
                    rim >= 95 && covered * 5 >= self.picture.pixels().len() as u64
                }
            },
        }
    }
}
