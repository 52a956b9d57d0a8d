//! Paints one row of colours over another with light or with a blend mode, by the same arithmetic as the GPU's shaders.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8};
use glam::{UVec2, Vec2};

use super::brush::{ALPHA, LANES, Paint, clear_and_opaque, first_lanes, load, over, split, times, tinted};
use crate::base::blend::Blend;
use crate::base::color::Color;
use crate::base::picture::Picture;
use crate::render::light::{FULL_LIGHT, LightMap};
use crate::render::quad::{FULL_GLOW, HAS_NORMALS, Quad};

/// A light map, as it lies under one picture.
#[derive(Clone, Copy)]
pub(super) struct Light<'a> {
    map: &'a LightMap,
    /// The texel under the picture's first pixel.
    first: UVec2,
}

impl<'a> Light<'a> {
    /// `corner` is the point of the planes at which the picture starts.
    pub fn new(map: &'a LightMap, corner: Vec2) -> Self {
        Self { map, first: (corner - map.corner).as_uvec2() }
    }

    /// The texels from that under a pixel on. A plane that is not lit may reach past the map, and then there are none.
    #[inline(always)]
    fn texels(self, pixel: UVec2) -> &'a [Color] {
        let texel = self.first + pixel;
        let start = texel.y as usize * self.map.picture.width() as usize + texel.x as usize;
        self.map.picture.pixels().get(start..).unwrap_or_default()
    }

    /// Lights all that is on a picture, which is how a view's background is lit.
    #[inline(always)]
    pub fn apply<S: Simd>(self, simd: S, picture: &mut Picture) {
        for y in 0..picture.height() {
            let texels = self.texels(UVec2::new(0, y));
            for (pixels, at) in picture.row_mut(y).chunks_mut(LANES).zip((0..).step_by(LANES)) {
                let colors = lit(simd, load_some(simd, pixels), load_some(simd, &texels[at..]), 0);
                let colors: [Color; LANES] = bytemuck::cast(colors.to_array());
                match pixels.first_chunk_mut() {
                    Some(pixels) => *pixels = colors,
                    None => pixels.copy_from_slice(&colors[..pixels.len()]),
                }
            }
        }
    }
}

/// Paints with a tint, and with light or a blend mode.
#[derive(Clone, Copy)]
pub(super) struct EffectBrush<'a, S: Simd> {
    simd: S,
    blend: Blend,
    light: Option<Light<'a>>,
    tint: Color,
    lighting: u8,
}

impl<'a, S: Simd> EffectBrush<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, blend: Blend, light: Option<Light<'a>>) -> Self {
        Self { simd, blend, light, tint: Color::WHITE, lighting: 0 }
    }

    #[inline(always)]
    fn put(self, colors: u32x8<S>, pixels: &mut [Color; LANES]) {
        if self.blend == Blend::Normal {
            over(self.simd, colors, pixels)
        } else {
            blend(self.simd, self.blend, colors, pixels)
        }
    }
}

impl<S: Simd> Paint for EffectBrush<'_, S> {
    #[inline(always)]
    fn for_quad(self, quad: &Quad) -> Self {
        Self { tint: quad.tint, lighting: quad.lighting, ..self }
    }

    #[inline(always)]
    fn paint<const BACKWARD: bool>(self, target: &mut [Color], source: &[Color], count: usize, mut start: UVec2) {
        let simd = self.simd;
        let glow = self.lighting & !HAS_NORMALS;
        let texels = self.light.filter(|_| glow < FULL_GLOW).map(|light| {
            start.y += if self.lighting & HAS_NORMALS == 0 { 0 } else { light.map.normal_mapped_row };
            light.texels(start)
        });
        for at in (0..count).step_by(LANES) {
            let mut colors = if BACKWARD {
                load_last(simd, &source[..source.len() - at]).reverse()
            } else {
                load_some(simd, &source[at..])
            };
            if self.tint != Color::WHITE {
                colors = tinted(simd, colors, self.tint);
            }
            if let Some(texels) = texels {
                colors = lit(simd, colors, load_some(simd, texels.get(at..).unwrap_or_default()), glow);
            }
            colors &= first_lanes(simd, count - at);
            let rest = &mut target[at..];
            if let Some(pixels) = rest.first_chunk_mut() {
                self.put(colors, pixels);
            } else {
                let mut pixels = padded(rest, 0);
                self.put(colors, &mut pixels);
                rest.copy_from_slice(&pixels[..rest.len()]);
            }
        }
    }
}

/// Fewer than eight colours, from that lane on, with clear ones around them.
#[cold]
fn padded(colors: &[Color], first_lane: usize) -> [Color; LANES] {
    let mut lanes = [Color::CLEAR; LANES];
    lanes[first_lane..][..colors.len()].copy_from_slice(colors);
    lanes
}

/// The first eight colours, or as many as there are.
#[inline(always)]
fn load_some<S: Simd>(simd: S, colors: &[Color]) -> u32x8<S> {
    match colors.first_chunk() {
        Some(colors) => load(simd, colors),
        None => load(simd, &padded(colors, 0)),
    }
}

#[inline(always)]
fn load_last<S: Simd>(simd: S, colors: &[Color]) -> u32x8<S> {
    match colors.last_chunk() {
        Some(colors) => load(simd, colors),
        None => load(simd, &padded(colors, LANES - colors.len())),
    }
}

/// Multiplies colours by the light, after that has been moved toward full light by their glow. Their opacity stays.
#[inline(always)]
fn lit<S: Simd>(simd: S, colors: u32x8<S>, light: u32x8<S>, glow: u8) -> u32x8<S> {
    let [even, odd] = split(colors);
    let [even_light, odd_light] = split(light);
    let product = lit_channels(simd, even, even_light, glow) | lit_channels(simd, odd, odd_light, glow) << 8;
    product.bitcast::<u32x8<S>>() & !ALPHA | colors & ALPHA
}

#[inline(always)]
fn lit_channels<S: Simd>(simd: S, channels: u16x16<S>, mut light: u16x16<S>, glow: u8) -> u16x16<S> {
    if glow > 0 {
        let own = u16::from(FULL_LIGHT) * u16::from(glow) + u16::from(FULL_GLOW / 2);
        light = (light * u16::from(FULL_GLOW - glow) + own) >> FULL_GLOW.ilog2();
    }
    ((channels * light + u16::from(FULL_LIGHT / 2)) >> FULL_LIGHT.ilog2()).min(u16x16::splat(simd, 255))
}

/// Changes the pixels by those colours in any mode but the normal one. Their opacity stays.
#[inline(always)]
fn blend<S: Simd>(simd: S, mode: Blend, colors: u32x8<S>, pixels: &mut [Color; LANES]) {
    let [on_clear, on_opaque] = clear_and_opaque(load(simd, pixels));
    // The GPU holds premultiplied colours, and the result depends on that.
    let is_translucent = !(on_clear | on_opaque).all_true();
    let below = if is_translucent { load(simd, &pixels.map(Color::premultiplied)) } else { load(simd, pixels) };

    let alpha = ((colors & ALPHA) >> ALPHA.trailing_zeros()) * 0x0101_0101;
    let source = times(colors, alpha);
    let [below_bytes, source_bytes] = [below.bitcast::<u8x32<S>>(), source.bitcast::<u8x32<S>>()];
    let result: u32x8<S> = match mode {
        Blend::Add | Blend::Normal => below_bytes.saturating_add(source_bytes).bitcast(),
        Blend::Subtract => below_bytes.saturating_sub(source_bytes).bitcast(),
        Blend::Multiply => times(below, source + !alpha),
        Blend::Screen => source + times(below, !source),
    };
    let is_changed = !on_clear & (colors & ALPHA).simd_gt(0);
    let mut result = result & !ALPHA | below & ALPHA;
    if is_translucent {
        result = load(simd, &bytemuck::cast::<_, [Color; LANES]>(result.to_array()).map(Color::unpremultiplied));
    }
    *pixels = bytemuck::cast(is_changed.select(result, load(simd, pixels)).to_array());
}
