//! The software renderer. It picks the same texel for each pixel as the GPU's shader does.

use std::ops::Range;

use glam::{Vec2, vec2};

use crate::color::Color;
use crate::draw::{DrawList, Pass, Placement, Quad};
use crate::geometry::Rect;
use crate::picture::Picture;
use crate::world::World;

/// The most that a picture is enlarged to, in pixels a side.
const LARGEST: u32 = 16_384;

impl DrawList {
    /// Draws the quads with no window, at the game's own resolution.
    pub fn to_picture(&self) -> Picture {
        self.to_enlarged_picture(1)
    }

    /// Draws them as a window of that many times the game's size does, where a view glides by parts of a game pixel.
    ///
    /// The scale is lowered until the picture is at most 16,384 pixels a side.
    pub fn to_enlarged_picture(&self, scale: u32) -> Picture {
        let scale = scale.min(LARGEST / self.size.max_element()).max(1);
        let size = self.size * scale;
        let mut picture = Picture::filled(size.x, size.y, self.gaps);
        for (index, pass) in self.passes(Vec2::splat(scale as f32)).enumerate() {
            if pass.placement.is_all_of(size) && (pass.background.a == 0 || index == 0) {
                if pass.background.a > 0 {
                    picture.pixels_mut().fill(pass.background);
                }
                self.draw_quads(&mut picture, &pass, Vec2::ZERO);
            } else {
                let area = pass.placement.area;
                let mut plane = Picture::filled(area.width as u32, area.height as u32, pass.background);
                self.draw_quads(&mut plane, &pass, area.min());
                lay(&mut picture, &plane, pass.placement, self.reach(&pass));
            }
        }
        picture
    }

    /// `corner` is the point of their plane at which the picture starts.
    fn draw_quads(&self, picture: &mut Picture, pass: &Pass, corner: Vec2) {
        for quad in &self.quads()[pass.quads.clone()] {
            let (page, mut quad) = (&self.pages()[usize::from(quad.page)].picture, *quad);
            quad.corner = (Vec2::from(quad.corner) - corner).into();
            if quad.is_upright() { draw_upright(picture, page, &quad) } else { draw_turned(picture, page, &quad) }
        }
    }
}

/// Paints a plane over the part `reach` of a picture.
fn lay(picture: &mut Picture, plane: &Picture, place: Placement, reach: Rect) {
    let source = |axis: usize, pixel: u32| {
        let along = (pixel as f32 + 0.5 - place.origin[axis]) / place.scale[axis] - place.area.min()[axis];
        ((along + 0.25 / place.area.size()[axis]) as u32).min(plane.size()[axis] - 1)
    };
    let columns = clip(reach.x, reach.max().x, picture.width());
    let sources: Vec<_> = columns.clone().map(|x| source(0, x) as usize).collect();
    for y in clip(reach.y, reach.max().y, picture.height()) {
        let (row, colors) = (&mut picture.row_mut(y)[columns.start as usize..], plane.row(source(1, y)));
        paint(row, sources.iter().map(|&x| &colors[x]), Color::WHITE);
    }
}

impl World {
    /// What its views show now, drawn with no window. For many frames, keeping a [`DrawList`] is faster.
    pub fn screenshot(&self) -> Picture {
        let mut list = DrawList::new();
        list.build(self, 1.0);
        list.to_picture()
    }
}

/// The pixels from `start` to `end` that are on a picture of that length.
fn clip(start: f32, end: f32, length: u32) -> Range<u32> {
    (start as u32).min(length)..(end as u32).min(length)
}

/// The page's coordinate of the `index`th texel of a span, which runs backward for a flip.
#[inline]
fn texel([from, to]: [u16; 2], index: u32) -> u32 {
    if from <= to { u32::from(from) + index } else { u32::from(from) - 1 - index }
}

#[inline]
fn paint<'a>(row: &mut [Color], colors: impl Iterator<Item = &'a Color>, tint: Color) {
    if tint == Color::WHITE {
        row.iter_mut().zip(colors).for_each(|(pixel, color)| *pixel = color.over(*pixel));
    } else {
        row.iter_mut().zip(colors).for_each(|(pixel, color)| *pixel = color.tinted(tint).over(*pixel));
    }
}

fn draw_upright(picture: &mut Picture, page: &Picture, quad: &Quad) {
    let (bounds, texels) = (quad.bounds(), quad.source.map(|[from, to]| u64::from(from.abs_diff(to))));
    // The texel under a pixel's centre, in whole numbers, so that a centre on an edge always goes the same way.
    let source = |axis: usize, pixel: u32| {
        let within = (i64::from(pixel) - quad.corner[axis] as i64).max(0) as u64;
        let index = (2 * within + 1) * texels[axis] / (2 * u64::from(quad.size[axis]));
        texel(quad.source[axis], index.min(texels[axis] - 1) as u32)
    };
    let columns = clip(bounds.x, bounds.max().x, picture.width());
    if columns.is_empty() {
        return;
    }
    let (first, is_unscaled) = (source(0, columns.start) as usize, texels[0] == u64::from(quad.size[0]));
    for y in clip(bounds.y, bounds.max().y, picture.height()) {
        let (row, colors) =
            (&mut picture.row_mut(y)[columns.start as usize..columns.end as usize], page.row(source(1, y)));
        match quad.source[0] {
            [from, to] if is_unscaled && from < to => paint(row, colors[first..].iter(), quad.tint),
            _ if is_unscaled => paint(row, colors[..=first].iter().rev(), quad.tint),
            _ => paint(row, columns.clone().map(|x| &colors[source(0, x) as usize]), quad.tint),
        }
    }
}

fn draw_turned(picture: &mut Picture, page: &Picture, quad: &Quad) {
    let (bounds, size, axis) = (quad.bounds(), Vec2::from(quad.size.map(f32::from)), quad.axis());
    let texels = Vec2::from(quad.source.map(|[from, to]| f32::from(from.abs_diff(to))));
    let back = vec2(axis.x, -axis.y) / axis.length_squared();
    for y in clip(bounds.y, bounds.max().y.ceil(), picture.height()) {
        for x in clip(bounds.x, bounds.max().x.ceil(), picture.width()) {
            let within = back.rotate(vec2(x as f32, y as f32) + 0.5 - Vec2::from(quad.corner));
            if within.cmpge(Vec2::ZERO).all() && within.cmplt(size).all() {
                let index = ((within * texels + 0.25) / size).min(texels - 1.0).as_uvec2();
                let color = page.pixel(texel(quad.source[0], index.x), texel(quad.source[1], index.y));
                let pixel = &mut picture.row_mut(y)[x as usize];
                *pixel = color.tinted(quad.tint).over(*pixel);
            }
        }
    }
}
