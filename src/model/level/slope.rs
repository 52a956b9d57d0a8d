//! The outline of a slope that has no collision shape: from its property `slope`, or else from its art.

use glam::{Vec2, vec2};

use super::{LevelTile, PropertyValue, TileShape};

/// A pixel that is at least this opaque is ground.
const MIN_ALPHA: u8 = 128;

/// The straight line that best fits the surface of a tile's art, before any flip.
#[derive(Clone, Copy)]
pub(crate) struct Incline {
    /// The ground's thickness at the left and the right edge, as shares of the tile's height. Where the line leaves the
    /// tile before an edge, it is below 0 or above 1 there.
    pub thickness: [f32; 2],
    /// Whether the ground hangs from the top edge, as a sloping ceiling does.
    pub is_ceiling: bool,
    /// How far the surface is from the line on average, as a share of the tile's height.
    pub roughness: f32,
}

impl LevelTile {
    /// `None` if its art has no surface inside the tile, as when it is a full square.
    pub(crate) fn incline(&self) -> Option<Incline> {
        if cfg!(without = "level-slopes") {
            return None;
        }
        let (image, area) = self.tileset.image(self.id)?;
        let is_ground = |x, y| image.pixel(area.x + x, area.y + y).a >= MIN_ALPHA;
        let in_row = |y| (0..area.width).filter(|&x| is_ground(x, y)).count();
        let is_ceiling = in_row(0) > in_row(area.height - 1);

        // Least squares, over the columns that are neither empty nor full.
        let size = area.size().as_vec2();
        let mut points = Vec::new();
        for x in 0..area.width {
            let thickness = (0..area.height).filter(|&y| is_ground(x, y)).count() as u32;
            if 0 < thickness && thickness < area.height {
                points.push(vec2(x as f32 + 0.5, thickness as f32) / size);
            }
        }
        let mean_of =
            |value: &dyn Fn(Vec2) -> f32| points.iter().map(|&it| value(it)).sum::<f32>() / points.len() as f32;
        let mean = vec2(mean_of(&|it| it.x), mean_of(&|it| it.y));
        let gradient = mean_of(&|it| (it - mean).element_product()) / mean_of(&|it| (it.x - mean.x) * (it.x - mean.x));
        let line = |x: f32| mean.y + gradient * (x - mean.x);
        let roughness = mean_of(&|it| (it.y - line(it.x)).abs());
        let is_wide_enough = points.len() > 1 && points.len() * 4 >= area.width as usize;
        is_wide_enough.then(|| Incline { thickness: [line(0.0), line(1.0)], is_ceiling, roughness })
    }

    /// Its ground as a slope, in the pixels of its image.
    pub(super) fn slope_shape(&self) -> Option<TileShape> {
        let (thickness, is_ceiling) = match self.stated_heights() {
            Some(heights) => (heights, false),
            None => self.incline().map(|incline| (incline.thickness.map(snapped), incline.is_ceiling))?,
        };
        let [left, right] = thickness;
        // Where the line leaves the tile, the surface has a corner.
        let corners = [0.0, 1.0].map(|edge| ((edge - left) / (right - left)).clamp(0.0, 1.0));
        let corners = if left == right { [0.0, 1.0] } else { [corners[0].min(corners[1]), corners[0].max(corners[1])] };
        let surface = [0.0, corners[0], corners[1], 1.0].map(|x| vec2(x, (left + (right - left) * x).clamp(0.0, 1.0)));
        let size = self.tileset.image(self.id)?.1.size().as_vec2();
        let place = |point: Vec2| vec2(point.x, if is_ceiling { point.y } else { 1.0 - point.y }) * size;
        let points = surface.into_iter().chain([Vec2::X, Vec2::ZERO]).map(place).collect();
        Some(TileShape { points, is_one_way: false })
    }

    /// The heights at its left and right that its property `slope` gives as in `0_1`: 0 is none, 1 full and 2 half.
    fn stated_heights(&self) -> Option<[f32; 2]> {
        let PropertyValue::Text(text) = self.properties().find("slope")? else { return None };
        let height = |digit: &str| ["0", "2", "1"].iter().position(|it| *it == digit.trim()).map(|at| at as f32 / 2.0);
        let (left, right) = text.split_once('_')?;
        Some([height(left)?, height(right)?])
    }
}

/// The nearest simple fraction, so that the tiles of one hill meet with no step. Halves are the commonest by far.
fn snapped(thickness: f32) -> f32 {
    let nearest = |parts: f32| (thickness * parts).round() / parts;
    let is_near = |fraction: f32, reach: f32| (fraction - thickness).abs() <= reach;
    [(1.0, 0.17), (2.0, 0.11), (3.0, 0.04)]
        .into_iter()
        .find(|&(parts, reach)| is_near(nearest(parts), reach))
        .map_or(nearest(4.0), |(parts, _)| nearest(parts))
}
