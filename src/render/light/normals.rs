//! Draws the normal maps of a view's art, flipped and turned as that art is.

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::model::sprite::NormalMap;
use crate::render::atlas::Page;
use crate::render::quad::{HAS_NORMALS, Quad};

/// Fills `normals` with the direction in which the nearest normal-mapped art at each pixel faces, with green pointing down.
///
/// It gets that size, and starts at `corner` of the planes. Returns false, and leaves it as it was, if there is no such art.
pub(super) fn draw(normals: &mut Picture, corner: Vec2, size: UVec2, quads: &[Quad], pages: &[Page]) -> bool {
    if pages.iter().all(|page| page.normals.is_none()) {
        return false;
    }
    let mut has_any = false;
    for quad in quads.iter().filter(|quad| quad.lighting & HAS_NORMALS != 0) {
        let Some(source) = &pages[usize::from(quad.page)].normals else { continue };
        if !std::mem::replace(&mut has_any, true) {
            normals.resize(size);
            normals.pixels_mut().fill(NormalMap::FACING_THE_VIEWER);
        }
        let mut placed = *quad;
        placed.corner = (Vec2::from(quad.corner) - corner).into();
        let area = PixelRect::clipped(placed.bounds().min(), placed.bounds().max().ceil(), size);
        let mirror = Vec2::from(quad.source.map(|[from, to]| if from < to { 1.0 } else { -1.0 })) * vec2(1.0, -1.0);
        let axis = quad.axis();
        for y in area.y..area.y + area.height {
            for x in area.x..area.x + area.width {
                let Some(texel) = placed.texel_at(uvec2(x, y)) else { continue };
                let normal = source.pixel(texel.x, texel.y);
                if normal.a > 0 {
                    let turned = axis.rotate((vec2(normal.r.into(), normal.g.into()) - 128.0) * mirror) + 128.5;
                    normals.row_mut(y)[x as usize] = Color::rgb(turned.x as u8, turned.y as u8, normal.b);
                }
            }
        }
    }
    has_any
}
