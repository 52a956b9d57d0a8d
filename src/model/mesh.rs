//! Textured triangles, and the whole pixels that they cover.

use glam::{Affine2, Mat2, Vec2, Vec4, vec2};

use super::sprite::{Look, Turn};
use crate::base::blend::Blend;
use crate::base::color::Color;
use crate::base::geometry::Rect;
use crate::base::picture::Picture;

/// Art whose pivot is on half a pixel would have each pixel's centre exactly between two texels. Moving the vertices by
/// this settles that in the same way everywhere, and as sprites do.
const NUDGE: Vec2 = Vec2::splat(-1.0 / 128.0);
/// A picture is painted over at most this many times, so that no file can hang the game.
const MAX_OVERDRAW: usize = 256;

/// Multiplies red, green, blue and opacity, and then adds to them, on a scale of 255.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ColorTransform {
    pub factors: Vec4,
    pub offsets: Vec4,
}

impl ColorTransform {
    pub const NONE: Self = Self { factors: Vec4::ONE, offsets: Vec4::ZERO };

    pub fn lerp(self, other: Self, amount: f32) -> Self {
        Self { factors: self.factors.lerp(other.factors, amount), offsets: self.offsets.lerp(other.offsets, amount) }
    }

    /// This, and then `outer`.
    pub fn within(self, outer: Self) -> Self {
        Self { factors: self.factors * outer.factors, offsets: self.offsets * outer.factors + outer.offsets }
    }

    pub fn hides_all(&self) -> bool {
        self.factors.w <= 0.0 && self.offsets.w <= 0.0
    }

    #[inline]
    fn apply(&self, Color { r, g, b, a }: Color) -> Color {
        let changed = Vec4::from([r, g, b, a].map(f32::from)) * self.factors + self.offsets + 0.5;
        let [r, g, b, a] = changed.to_array().map(|channel| channel as u8);
        Color::rgba(r, g, b, a)
    }
}

/// A picture that is stretched over triangles.
#[derive(Clone, Copy)]
pub(crate) struct Mesh<'a> {
    pub image: &'a Look,
    /// The part of the image's canvas that texture coordinates from 0 to 1 cover.
    pub area: Rect,
    pub vertices: &'a [Vec2],
    /// The texture coordinates of each vertex.
    pub uvs: &'a [Vec2],
    /// Indexes of vertices.
    pub triangles: &'a [[u16; 3]],
    pub color: ColorTransform,
    pub blend: Blend,
}

/// The rectangle around those meshes after a transform, unless they have no vertices.
pub(crate) fn mesh_bounds<'a>(meshes: impl Iterator<Item = Mesh<'a>>, transform: Affine2) -> Option<Rect> {
    let mut points = meshes.flat_map(|mesh| mesh.vertices).map(|&it| transform.transform_point2(it)).peekable();
    points.peek()?;
    Some(Rect::around_all(points))
}

/// Paints meshes in turn. A pixel takes the one texel under its centre, so nothing is blurred.
pub(crate) fn paint_meshes<'a>(picture: &mut Picture, meshes: impl Iterator<Item = Mesh<'a>>, transform: Affine2) {
    let mut budget = MAX_OVERDRAW * picture.pixels().len().max(1 << 12);
    for mesh in meshes {
        let to_texels = mesh.to_texels();
        for triangle in mesh.triangles {
            let corners = triangle.map(|index| transform.transform_point2(mesh.vertices[usize::from(index)] + NUDGE));
            let texels = triangle.map(|index| to_texels.transform_point2(mesh.uvs[usize::from(index)]));
            let Some(left) = budget.checked_sub(mesh.paint_triangle(picture, corners, texels)) else { return };
            budget = left;
        }
    }
}

impl Mesh<'_> {
    /// From texture coordinates to the pixels of the piece as it is stored, which may be trimmed and turned.
    fn to_texels(self) -> Affine2 {
        let size = self.image.piece.size().as_vec2();
        let (x_axis, y_axis, corner) = match self.image.piece.turn {
            Turn::None => (Vec2::X, Vec2::Y, Vec2::ZERO),
            Turn::Clockwise => (Vec2::Y, Vec2::NEG_X, vec2(size.y, 0.0)),
            Turn::Half => (Vec2::NEG_X, Vec2::NEG_Y, size),
            Turn::CounterClockwise => (Vec2::NEG_Y, Vec2::X, vec2(0.0, size.x)),
        };
        let to_piece = self.area.min() - self.image.offset.as_vec2();
        Affine2::from_cols(x_axis, y_axis, corner)
            * Affine2::from_translation(to_piece)
            * Affine2::from_scale(self.area.size())
    }

    /// Returns how many pixels and rows it went over.
    fn paint_triangle(&self, picture: &mut Picture, mut corners: [Vec2; 3], texels: [Vec2; 3]) -> usize {
        let first = corners[0];
        let sides = Mat2::from_cols(corners[1] - first, corners[2] - first);
        let gradient = Mat2::from_cols(texels[1] - texels[0], texels[2] - texels[0]) * inverse(sides);
        if !gradient.is_finite() {
            return 0;
        }
        corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = corners;
        // The first pixel whose centre is at or past a coordinate.
        let first_pixel = |at: f32, limit: u32| ((at - 0.5).ceil() as u32).min(limit);
        let mut work = 0;
        for row in first_pixel(top.y, picture.height())..first_pixel(bottom.y, picture.height()) {
            let y = row as f32 + 0.5;
            // Two triangles that share a side get the same numbers for it, so there is neither a gap nor an overlap.
            let cross = |from: Vec2, to: Vec2| from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
            let long = cross(top, bottom);
            let short = if y < middle.y { cross(top, middle) } else { cross(middle, bottom) };
            let [start, end] = [long.min(short), long.max(short)].map(|x| first_pixel(x, picture.width()) as usize);
            let texel = texels[0] + gradient * (vec2(start as f32 + 0.5, y) - first);
            self.paint_span(&mut picture.row_mut(row)[start..end.max(start)], texel, gradient.x_axis);
            work += 1 + end.saturating_sub(start);
        }
        work
    }

    #[inline]
    fn paint_span(&self, pixels: &mut [Color], first: Vec2, step: Vec2) {
        let piece = &self.image.piece;
        let (source, width, area) = (piece.image.pixels(), piece.image.width() as usize, piece.area);
        let is_recolored = self.color != ColorTransform::NONE;
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let at = first + step * index as f32;
            let (x, y) = (at.x as u32, at.y as u32);
            if at.min_element() < 0.0 || x >= area.width || y >= area.height {
                continue;
            }
            let texel = source[(area.y + y) as usize * width + (area.x + x) as usize];
            if texel.a > 0 {
                let color = if is_recolored { self.color.apply(texel) } else { texel };
                *pixel =
                    if self.blend == Blend::Normal { color.over(*pixel) } else { blended(color, *pixel, self.blend) };
            }
        }
    }
}

/// Unlike glam's own, this gives numbers that are not finite, and no assertion, for a matrix that flattens everything.
pub(crate) fn inverse(matrix: Mat2) -> Mat2 {
    let [x_axis, y_axis] = [matrix.x_axis, matrix.y_axis];
    Mat2::from_cols(vec2(y_axis.y, -x_axis.y), vec2(-y_axis.x, x_axis.x)) * x_axis.perp_dot(y_axis).recip()
}

/// A picture cannot change what will be behind it. So light over a clear pixel becomes as opaque as it is bright.
fn blended(color: Color, below: Color, blend: Blend) -> Color {
    let channels = |Color { r, g, b, a }: Color| Vec4::from([r, g, b, a].map(f32::from)) / 255.0;
    let (own, under) = (channels(color.premultiplied()), channels(below.premultiplied()));
    let mixed = match blend {
        Blend::Multiply => under * (own + (1.0 - own.w)),
        Blend::Screen => under + own - under * own,
        Blend::Subtract => under - own,
        Blend::Normal | Blend::Add => under + own,
    };
    let mixed = mixed.truncate().extend(mixed.truncate().max_element().max(under.w));
    let [r, g, b, a] = (mixed * 255.0 + 0.5).to_array().map(|channel| channel as u8);
    Color::rgba(r, g, b, a).unpremultiplied()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{UVec2, uvec2};

    use super::*;
    use crate::base::math;
    use crate::model::sprite::Piece;

    const UVS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

    fn quad<'a>(image: &'a Look, vertices: &'a [Vec2]) -> std::iter::Once<Mesh<'a>> {
        let (area, triangles) = (Rect::at(Vec2::ZERO, image.canvas.as_vec2()), &[[0, 1, 2], [2, 3, 0]]);
        std::iter::once(Mesh {
            image,
            area,
            vertices,
            uvs: &UVS,
            triangles,
            color: ColorTransform::NONE,
            blend: Blend::Normal,
        })
    }

    #[test]
    fn an_upright_quad_shows_its_frame_however_that_is_stored_and_also_between_pixels() {
        let stored = Picture::from_fn(5, 3, |x, y| Color::rgb(x as u8, y as u8, 9));
        for turn in [Turn::None, Turn::Clockwise, Turn::Half, Turn::CounterClockwise] {
            let piece = Piece { turn, ..Piece::whole(stored.clone()) };
            let mut wanted = Picture::clear(uvec2(8, 8));
            wanted.paste(&piece.to_picture(), uvec2(2, 1));
            let look = Look::new(Arc::new(piece), uvec2(8, 8), uvec2(2, 1), Vec2::ZERO);
            for shift in [0.0, 0.5] {
                let mut picture = Picture::clear(uvec2(8, 8));
                paint_meshes(&mut picture, quad(&look, &UVS.map(|it| it * 8.0 + shift)), Affine2::IDENTITY);
                assert_eq!(picture.pixels(), wanted.pixels(), "{turn:?} at {shift}");
            }
        }
    }

    #[test]
    fn triangles_that_share_a_side_paint_each_pixel_once() {
        let glass = Color::rgba(255, 0, 0, 100);
        let look = Look::of_picture(Picture::filled(4, 4, glass));
        for step in 0..200 {
            let axis = math::from_angle(step as f32 * 0.05);
            let mut picture = Picture::clear(UVec2::splat(16));
            let vertices = UVS.map(|corner| axis.rotate(corner - 0.5) * 40.0 + 8.5);
            paint_meshes(&mut picture, quad(&look, &vertices), Affine2::IDENTITY);
            assert!(picture.pixels().iter().all(|&pixel| pixel == glass), "{step}");
        }
    }
}
