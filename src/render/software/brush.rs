//! Paints one row of colours over another, eight at a time, with exactly the results of `Color::tinted` and `over`.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u16x16, u32x8};
use glam::UVec2;

use crate::base::color::Color;
use crate::render::list::Quad;

pub(super) const LANES: usize = 8;
/// The bits of a colour's alpha, in its lane.
pub(super) const ALPHA: u32 = u32::from_ne_bytes([0, 0, 0, 255]);

pub(super) trait Paint: Copy {
    /// The same with that quad's tint and lighting.
    fn for_quad(self, quad: &Quad) -> Self;

    /// Paints the first `count` of `source` over as many of `target`; or its last, in reverse, if `BACKWARD`. `start` is the
    /// place of `target` on its picture.
    ///
    /// Pass slices that go on past the row where possible. Nothing there changes, but it lets the end of the row be
    /// painted as one vector.
    fn paint<const BACKWARD: bool>(self, target: &mut [Color], source: &[Color], count: usize, start: UVec2);
}

/// Paints with a tint alone.
#[derive(Clone, Copy)]
pub(super) struct Brush<S: Simd> {
    simd: S,
    tint: Color,
}

impl<S: Simd> Brush<S> {
    #[inline(always)]
    pub fn new(simd: S, tint: Color) -> Self {
        Self { simd, tint }
    }
}

impl<S: Simd> Paint for Brush<S> {
    #[inline(always)]
    fn for_quad(self, quad: &Quad) -> Self {
        Self::new(self.simd, quad.tint)
    }

    #[inline(always)]
    fn paint<const BACKWARD: bool>(self, target: &mut [Color], source: &[Color], count: usize, _start: UVec2) {
        let mut at = 0;
        while at < count {
            let colors = if BACKWARD { source[..source.len() - at].last_chunk() } else { source[at..].first_chunk() };
            let (Some(pixels), Some(colors)) = (target[at..].first_chunk_mut(), colors) else {
                return paint_singly::<BACKWARD>(target, source, at..count, self.tint);
            };
            let mut colors = load(self.simd, colors);
            if BACKWARD {
                colors = colors.reverse();
            }
            if self.tint != Color::WHITE {
                colors = tinted(self.simd, colors, self.tint);
            }
            over(self.simd, colors & first_lanes(self.simd, count - at), pixels);
            at += LANES;
        }
    }
}

#[cold]
fn paint_singly<const BACKWARD: bool>(target: &mut [Color], source: &[Color], span: Range<usize>, tint: Color) {
    for at in span {
        target[at] = source[if BACKWARD { source.len() - 1 - at } else { at }].tinted(tint).over(target[at]);
    }
}

/// Ones in the first `count` lanes, and zeros in the rest.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> u32x8<S> {
    static EDGE: [u32; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
    u32x8::from_slice(simd, &EDGE[LANES - count.min(LANES)..][..LANES])
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, colors: &[Color; LANES]) -> u32x8<S> {
    u32x8::load_array(simd, bytemuck::cast(*colors))
}

#[inline(always)]
pub(super) fn over<S: Simd>(simd: S, colors: u32x8<S>, pixels: &mut [Color; LANES]) {
    let below = load(simd, pixels);
    let [is_clear, is_opaque] = clear_and_opaque(colors);
    let [on_clear, on_opaque] = clear_and_opaque(below);
    let painted = if (is_clear | is_opaque).all_true() {
        is_clear.select(below, colors)
    } else if (is_clear | is_opaque | on_clear | on_opaque).all_true() {
        (on_clear & !is_clear).select(colors, mixed(simd, colors, below))
    } else {
        // Translucent over translucent needs a true division.
        let colors: [Color; LANES] = bytemuck::cast(colors.to_array());
        return paint_singly::<false>(pixels, &colors, 0..LANES, Color::WHITE);
    };
    *pixels = bytemuck::cast(painted.to_array());
}

/// Which colours are fully transparent, and which are fully opaque.
#[inline(always)]
pub(super) fn clear_and_opaque<S: Simd>(colors: u32x8<S>) -> [mask32x8<S>; 2] {
    [(colors & ALPHA).simd_eq(0), (colors & ALPHA).simd_eq(ALPHA)]
}

/// `colors` over `below`. The result is only right in lanes where `below` is opaque, or the colour is not translucent.
#[inline(always)]
fn mixed<S: Simd>(simd: S, colors: u32x8<S>, below: u32x8<S>) -> u32x8<S> {
    let alpha = (colors & ALPHA) >> ALPHA.trailing_zeros();
    let alpha: u16x16<S> = (alpha | (alpha << 16)).bitcast();
    let rest = u16x16::splat(simd, 255) - alpha;
    let [even, odd] = split(colors | ALPHA);
    let [even_below, odd_below] = split(below);
    join_over_255(even * alpha + even_below * rest, odd * alpha + odd_below * rest)
}

#[inline(always)]
pub(super) fn tinted<S: Simd>(simd: S, colors: u32x8<S>, tint: Color) -> u32x8<S> {
    times(colors, u32x8::splat(simd, bytemuck::cast(tint)))
}

/// Multiplies each channel by that of the other, as shares of 255.
#[inline(always)]
pub(super) fn times<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    let [even, odd] = split(a);
    let [other_even, other_odd] = split(b);
    join_over_255(even * other_even, odd * other_odd)
}

/// The even channels and the odd ones, each widened to 16 bits so that it can hold a product.
#[inline(always)]
pub(super) fn split<S: Simd>(colors: u32x8<S>) -> [u16x16<S>; 2] {
    let pairs: u16x16<S> = colors.bitcast();
    [pairs & 0xff, pairs >> 8]
}

/// Divides by 255, to the nearest, and undoes [`split`].
#[inline(always)]
fn join_over_255<S: Simd>(even: u16x16<S>, odd: u16x16<S>) -> u32x8<S> {
    let (even, odd) = (even + 128, odd + 128);
    (((even + (even >> 8)) >> 8) | ((odd + (odd >> 8)) & 0xff00)).bitcast()
}

#[cfg(any(test, feature = "window"))]
#[inline(always)]
pub(super) fn swap_red_and_blue<S: Simd>(simd: S, row: &mut [Color]) {
    const RED_AND_BLUE: u32 = u32::from_ne_bytes([255, 0, 255, 0]);
    let (blocks, rest) = row.as_chunks_mut();
    for block in blocks {
        let colors = load(simd, block);
        let swapped = (((colors << 16) | (colors >> 16)) & RED_AND_BLUE) | (colors & !RED_AND_BLUE);
        *block = bytemuck::cast(swapped.to_array());
    }
    for color in rest {
        std::mem::swap(&mut color.r, &mut color.b);
    }
}
