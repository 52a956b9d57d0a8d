//! The outlines of TexturePacker's polygon mode, in which a frame's rectangle may hold parts of its neighbours.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2, uvec2};

use super::draft::FrameDraft;
use crate::base::color::Color;
use crate::base::geometry::PixelRect;
use crate::import::document::Node;
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::{NormalMap, Piece};

/// Corners on the image, in pixels.
type Triangle = [DVec2; 3];

/// A pixel whose centre is this near to an edge is inside.
const SLACK: f64 = 1e-6;

/// Makes the frame show only what lies inside its triangles. `vertices` are their corners on the image.
pub(super) fn cut_out(
    loader: &mut Loader<'_>,
    frame: &mut FrameDraft,
    vertices: &Node<'_>,
    triangles: &Node<'_>,
) -> Outcome<()> {
    let vertices: Vec<_> = groups(vertices)?.into_iter().map(|[x, y]| dvec2(x, y)).collect();
    let corner = |index: f64| {
        let vertex = vertices.get(index as usize).filter(|_| index >= 0.0 && index.fract() == 0.0);
        vertex.copied().ok_or_else(|| {
            triangles.error(format!("a triangle has the corner {index}, but there are {} vertices", vertices.len()))
        })
    };
    let triangle = |[a, b, c]: [f64; 3]| Ok([corner(a)?, corner(b)?, corner(c)?]);
    let outline = groups(triangles)?.into_iter().map(triangle).collect::<Outcome<Vec<Triangle>>>()?;
    if outline.is_empty() {
        return Ok(());
    }
    // Each row of each triangle takes time, so it counts toward the limit as a few pixels do.
    let rows = loader.reserve(uvec2(4, frame.area.height), outline.len() as u64);
    rows.and_then(|()| loader.reserve(frame.area.size(), 1)).map_err(|error| frame.place.mark(error))?;
    frame.redraw = Some(Rc::new(move |piece| inside(piece, &outline)));
    Ok(())
}

/// The numbers of a list, in groups. JSON nests them in brackets, and XML only puts spaces between them.
fn groups<const N: usize>(list: &Node<'_>) -> Outcome<Vec<[f64; N]>> {
    let text = list.text_or_json()?;
    let words = text.split(|c: char| c.is_whitespace() || "[],".contains(c)).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|number: &f64| number.abs() <= limits::FARTHEST.into());
    let numbers: Option<Vec<f64>> = words.take(limits::ENTRIES + 1).map(number).collect();
    let numbers = numbers.ok_or_else(|| list.error("this must be a list of numbers within a million of zero"))?;
    limits::check_entries("entries here", numbers.len()).map_err(|error| list.place().mark(error))?;
    match numbers.as_chunks() {
        (groups, []) => Ok(groups.to_vec()),
        _ => Err(list.error(format!("these numbers must come in groups of {N}, but there are {}", numbers.len()))),
    }
}

/// The piece without the pixels outside the triangles. It stays a part of its image if those are all clear.
fn inside(piece: Piece, outline: &[Triangle]) -> Piece {
    let area = piece.area;
    let mut picture = piece.image.cropped(area);
    let mut has_changed = false;
    // How many triangles begin at each pixel of a row, less those that end before it.
    let mut openings = vec![0i32; area.width as usize + 1];
    for y in 0..area.height {
        openings.fill(0);
        for triangle in outline {
            let columns = columns_in(triangle, area, y);
            openings[columns.start] += 1;
            openings[columns.end] -= 1;
        }
        let mut covering = 0;
        for (color, opening) in picture.row_mut(y).iter_mut().zip(&openings) {
            covering += opening;
            if covering == 0 && color.a > 0 {
                *color = Color::CLEAR;
                has_changed = true;
            }
        }
    }
    if !has_changed {
        return piece;
    }
    let normals = piece.normals.map(|normals| NormalMap { image: Arc::new(normals.image.cropped(area)), ..normals });
    Piece { image: Arc::new(picture), area: PixelRect::at(UVec2::ZERO, area.size()), turn: piece.turn, normals }
}

/// The pixels of one row of `area` whose centres are in the triangle.
fn columns_in(&[a, b, c]: &Triangle, area: PixelRect, row: u32) -> Range<usize> {
    let y = f64::from(area.y + row) + 0.5;
    let mut left = f64::INFINITY;
    let mut right = f64::NEG_INFINITY;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if from.y != to.y && from.y.min(to.y) <= y && y <= from.y.max(to.y) {
            let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y) - f64::from(area.x);
            left = left.min(x);
            right = right.max(x);
        }
    }
    let column = |x: f64| (x as usize).min(area.width as usize);
    let start = column((left - 0.5 - SLACK).ceil());
    start..column((right + 0.5 + SLACK).floor()).max(start)
}
