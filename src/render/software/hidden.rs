//! Finds the parts of quads that nearer ones do not hide, with one bit for each pixel.
//!
//! Only opaque texels hide, and what is left is still painted from far to near, so the picture does not change.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use glam::{UVec2, uvec2};

use super::brush::{LANES, first_lanes};
use super::quads::{Canvas, Visible, is_plain, plain_texel};
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::render::list::{Page, Quad};

/// The columns in one word.
const STRIP: u32 = u32::BITS;
/// The rows in one vector.
const BAND: u32 = LANES as u32;

/// A bit for each pixel, in upright strips, so that one vector is eight rows. A word's lowest bit is its leftmost.
///
/// There is a blank strip to each side and a blank band above and below, so that no edge is a special case.
#[derive(Default)]
struct Bits {
    words: Vec<u32>,
    /// The words in a strip.
    stride: usize,
}

impl Bits {
    fn clear(&mut self, size: UVec2) {
        self.stride = (size.y + 2 * BAND) as usize;
        self.words.clear();
        self.words.resize((size.x.div_ceil(STRIP) + 2) as usize * self.stride, 0);
    }

    /// The index of the word that holds that pixel.
    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        ((x + STRIP as i32) as u32 / STRIP) as usize * self.stride + (y + BAND as i32) as usize
    }

    /// The 32×8 pixels from that corner, which need not be on a strip's edge.
    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, x: i32, y: i32) -> u32x8<S> {
        let index = self.index(x, y);
        let shift = x as u32 % STRIP;
        let left = u32x8::from_slice(simd, &self.words[index..][..LANES]);
        let right = u32x8::from_slice(simd, &self.words[index + self.stride..][..LANES]);
        // In two steps, as a shift by all 32 bits is not defined.
        (left >> shift) | ((right << 1) << (STRIP - 1 - shift))
    }

    fn mark_opaque(&mut self, picture: &Picture, rows: Range<u32>) {
        for y in rows {
            for (colors, x) in picture.row(y).chunks(STRIP as usize).zip((0..).step_by(STRIP as usize)) {
                let index = self.index(x, y as i32);
                self.words[index] = colors.iter().rev().fold(0, |word, color| word << 1 | u32::from(color.a == 255));
            }
        }
    }
}

/// Which texels of a page are opaque.
#[derive(Default)]
struct Stencil {
    /// The id of the page.
    page: Option<u64>,
    /// How many pieces had been painted on the page at the last update.
    painted: usize,
    bits: Bits,
}

impl Stencil {
    fn update(&mut self, page: &Page) {
        let new = if self.page.replace(page.id) == Some(page.id) {
            page.rows_painted_since(self.painted)
        } else {
            self.bits.clear(page.picture.size());
            Some(0..page.picture.height())
        };
        self.bits.mark_opaque(&page.picture, new.unwrap_or_default());
        self.painted = page.painted.len();
    }

    /// Which of 32×8 pixels a plain quad makes opaque. Only those inside the quad mean anything.
    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, quad: &Quad, first_texel: UVec2, from_first: [i32; 2]) -> u32x8<S> {
        let [[left, right], [top, bottom]] = quad.source;
        let first = first_texel.as_ivec2();
        let x = if left < right { first.x + from_first[0] } else { first.x - from_first[0] - (STRIP as i32 - 1) };
        let y = if top < bottom { first.y + from_first[1] } else { first.y - from_first[1] - (BAND as i32 - 1) };
        let block = self.bits.block(simd, x, y);
        let block = if left < right { block } else { block.reverse_bits() };
        if top < bottom { block } else { block.reverse() }
    }
}

#[derive(Default)]
pub(super) struct Coverage {
    /// The pixels that nearer quads have made opaque.
    covered: Bits,
    /// One for each page of the atlas.
    stencils: Vec<Stencil>,
    pub visible: Vec<Visible>,
}

impl Coverage {
    /// The quads that may show, from near to far. Scaled and rotated ones can be hidden, but hide nothing.
    pub fn visible(&mut self, level: Level, canvas: &Canvas, pages: &[Page], quads: &[Quad]) -> &[Visible] {
        self.stencils.resize_with(pages.len(), Stencil::default);
        for (stencil, page) in self.stencils.iter_mut().zip(pages) {
            stencil.update(page);
        }
        self.covered.clear(canvas.picture.size());
        self.visible.clear();
        self.visible.reserve(quads.len());
        dispatch!(level, simd => self.cover_all(simd, canvas, quads));
        &self.visible
    }

    #[inline(always)]
    fn cover_all<S: Simd>(&mut self, simd: S, canvas: &Canvas, quads: &[Quad]) {
        for (index, quad) in quads.iter().enumerate().rev() {
            let quad = canvas.place(quad);
            let area = canvas.area_of(&quad);
            if !area.is_empty()
                && let Some(area) = self.cover(simd, &quad, area)
            {
                self.visible.push(Visible { quad: index, area });
            }
        }
    }

    /// Marks the pixels that a quad hides. Returns a rectangle around the part of its area that was not yet hidden.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, quad: &Quad, area: PixelRect) -> Option<PixelRect> {
        let end = area.corner() + area.size();
        let hides = is_plain(quad) && quad.tint.a == 255;
        let (mut min, mut max) = (UVec2::MAX, UVec2::ZERO);
        for strip in area.x / STRIP..end.x.div_ceil(STRIP) {
            let x = strip * STRIP;
            let (left, right) = (area.x.max(x), end.x.min(x + STRIP));
            let columns = (u32::MAX >> (STRIP - (right - left))) << (left - x);
            for band in 0..area.height.div_ceil(BAND) {
                let y = area.y + band * BAND;
                let index = self.covered.index(x as i32, y as i32);
                let words = &mut self.covered.words[index..][..LANES];
                let covered = u32x8::from_slice(simd, words);
                let open = !covered & first_lanes(simd, (end.y - y) as usize) & columns;
                if open.simd_eq(0).all_true() {
                    continue;
                }
                min = min.min(uvec2(left, y));
                max = max.max(uvec2(right, end.y.min(y + BAND)));
                if hides {
                    let first = plain_texel(quad, area.corner());
                    let from_first = x as i32 - area.x as i32;
                    let stencil = &self.stencils[usize::from(quad.page)];
                    let opaque = stencil.block(simd, quad, first, [from_first, (band * BAND) as i32]);
                    (covered | (opaque & open)).store_slice(words);
                }
            }
        }
        (max != UVec2::ZERO).then(|| PixelRect::at(min, max - min))
    }
}
