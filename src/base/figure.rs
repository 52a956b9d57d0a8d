//! Lines, circles and polygons, and the whole pixels that they cover.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use glam::{DMat2, DVec2, IVec2, Mat2, Vec2, dvec2, ivec2};

use crate::base::digest::{Digest, StateHasher};
use crate::base::geometry::Rect;
use crate::base::linking::FIGURES;

/// The widest line, in pixels.
const MAX_WIDTH: u32 = 256;
/// A pixel is drawn where the weights of the spans over it add up to this or more.
const DRAWN: i32 = 2;

thread_local! {
    /// It is kept so that drawing allocates nothing.
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

/// A line, a circle or a polygon, drawn in whole pixels with no blur.
///
/// [`GameObject2D::figure`](crate::GameObject2D::figure) shows one, and [`Picture::paint`](crate::Picture::paint) paints one.
///
/// ```
/// # use kineo::{Figure, Picture, prelude::*};
/// let mut picture = Picture::filled(16, 16, Color::BLACK);
/// picture.paint(&Figure::circle(vec2(8.0, 8.0), 6.0).hollow(), Color::WHITE);
/// assert_eq!([picture.pixel(2, 8), picture.pixel(3, 8)], [Color::WHITE, Color::BLACK]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    kind: Kind,
    points: Arc<[Vec2]>,
    is_hollow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Line { width: u32 },
    Circle { radius: f32 },
    Polygon,
}

impl Figure {
    fn new(kind: Kind, points: impl IntoIterator<Item = Vec2>) -> Self {
        FIGURES.note_use();
        Self { kind, points: points.into_iter().filter(|point| point.is_finite()).collect(), is_hollow: false }
    }

    /// A line through two or more points, from 1 to 256 pixels wide. It covers the pixels at both its ends.
    pub fn line(points: impl IntoIterator<Item = Vec2>, width: u32) -> Self {
        Self::new(Kind::Line { width: width.clamp(1, MAX_WIDTH) }, points)
    }

    /// The pixels whose centres are within `radius` of `center`.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::new(Kind::Circle { radius: radius.max(0.0) }, [center])
    }

    /// The pixels whose centres are inside those corners. It may be concave, and may cross itself.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Kind::Polygon, corners)
    }

    /// Only the outermost pixels of a circle or a polygon.
    #[must_use]
    pub fn hollow(self) -> Self {
        Self { is_hollow: true, ..self }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around_all(self.points.iter().copied()).grown(match self.kind {
            Kind::Line { width } => width as f32 / 2.0,
            Kind::Circle { radius } => radius,
            Kind::Polygon => 0.0,
        })
    }

    /// Calls `found` with the row and the columns of each span of pixels that it covers within `visible`, after its
    /// points have been transformed. No two spans overlap, so a translucent figure is even.
    pub(crate) fn spans(&self, transform: Mat2, visible: Rect, found: &mut dyn FnMut(i32, Range<i32>)) {
        BUFFERS.with_borrow_mut(|Buffers { steps, crossings }| {
            steps.clear();
            let [min, max] = [visible.min().floor(), visible.max().ceil()].map(|it| it.as_ivec2());
            let mut spans = Spans { steps, min, max, is_hollow: self.is_hollow };
            let transform = transform.as_dmat2();
            let points = self.points.iter().map(|point| transform * point.as_dvec2());
            match self.kind {
                Kind::Line { width } => {
                    for (from, to) in points.clone().zip(points.skip(1)) {
                        spans.add_line((from + 0.5).floor(), (to + 0.5).floor(), width as i32);
                    }
                }
                Kind::Circle { radius } => {
                    for center in points {
                        spans.add_ellipse(center, transform * f64::from(radius));
                    }
                }
                Kind::Polygon => spans.add_polygon(points, crossings),
            }
            spans.merge(found);
        });
    }
}

impl Digest for Figure {
    fn digest(&self, hasher: &mut StateHasher) {
        let kind = match self.kind {
            Kind::Line { width } => (0, width as f32),
            Kind::Circle { radius } => (1, radius),
            Kind::Polygon => (2, 0.0),
        };
        hasher.add(&(kind, &self.points, self.is_hollow));
    }
}

#[derive(Default)]
struct Buffers {
    steps: Vec<Step>,
    crossings: Vec<(f64, i32)>,
}

/// A pixel at which the weight changes along its row, and by how much.
type Step = (IVec2, i32);

/// Weighted spans of pixels, between the corners `min` and `max`.
struct Spans<'a> {
    steps: &'a mut Vec<Step>,
    min: IVec2,
    max: IVec2,
    is_hollow: bool,
}

impl Spans<'_> {
    /// The rows between those heights, as far as they are within `margin` of the visible ones.
    fn rows(&self, top: f64, bottom: f64, margin: i32) -> Range<i32> {
        let first = (top.floor() as i32).max(self.min.y.saturating_sub(margin));
        first..((bottom.floor() + 1.0) as i32).min(self.max.y.saturating_add(margin))
    }

    /// The columns are whole numbers, and `end` is not included.
    fn add(&mut self, row: i32, start: f64, end: f64, weight: i32) {
        let [start, end] = [(start as i32).max(self.min.x), (end as i32).min(self.max.x)];
        if start < end && (self.min.y..self.max.y).contains(&row) {
            self.steps.extend([(ivec2(start, row), weight), (ivec2(end, row), -weight)]);
        }
    }

    /// Adds the pixels of a row whose centres lie between `left` and `right`, which are inside a circle or a polygon.
    fn add_inside(&mut self, row: i32, left: f64, right: f64) {
        let [start, end] = [left, right].map(|x| (x - 0.5).ceil());
        if !self.is_hollow {
            return self.add(row, start, end, DRAWN);
        }
        // A pixel loses 1 for having both neighbours in its row, and 1 each for those above and below.
        self.add(row, start, end, DRAWN + 2);
        self.add(row, start + 1.0, end - 1.0, -1);
        self.add(row.saturating_sub(1), start, end, -1);
        self.add(row.saturating_add(1), start, end, -1);
    }

    /// Adds the pixels that Bresenham's method picks between two whole pixels, each grown to a square of that width.
    fn add_line(&mut self, a: DVec2, b: DVec2, width: i32) {
        let [from, to] = if a.y <= b.y { [a, b] } else { [b, a] };
        let way = to - from;
        let before = width / 2;
        for row in self.rows(from.y, to.y, width) {
            let x_at = |offset: f64| from.x + (f64::from(row) + offset - from.y) * way.x / way.y;
            let [start, end] = if way.y == 0.0 {
                [from.x.min(to.x), from.x.max(to.x) + 1.0]
            } else if way.y >= way.x.abs() {
                [0.5, 1.5].map(|shift| (x_at(0.0) + shift).floor())
            } else {
                let [left, right] = [-0.5, 0.5].map(|half| x_at(half * way.x.signum()).ceil());
                [left.max(from.x.min(to.x)), right.min(from.x.max(to.x) + 1.0)]
            };
            for offset in -before..width - before {
                let [start, end] = [start - f64::from(before), end + f64::from(width - 1 - before)];
                self.add(row.saturating_add(offset), start, end, DRAWN);
            }
        }
    }

    /// Adds a circle of radius 1 that `shape` has stretched and turned.
    fn add_ellipse(&mut self, center: DVec2, shape: DMat2) {
        let [across, down] = [shape.row(0), shape.row(1)];
        let half_height = down.length();
        for row in self.rows(center.y - half_height, center.y + half_height, 1) {
            let height = (f64::from(row) + 0.5 - center.y) / half_height;
            let middle = center.x + height * across.dot(down) / half_height;
            let half_width = shape.determinant().abs() / half_height * (1.0 - height * height).sqrt();
            if half_width > 0.0 {
                self.add_inside(row, middle - half_width, middle + half_width);
            }
        }
    }

    /// Adds all that the polygon winds round, in either direction.
    fn add_polygon(&mut self, corners: impl Iterator<Item = DVec2> + Clone, crossings: &mut Vec<(f64, i32)>) {
        let extent = corners.clone().fold(dvec2(f64::MAX, f64::MIN), |y, it| dvec2(y.x.min(it.y), y.y.max(it.y)));
        for row in self.rows(extent.x, extent.y, 1) {
            let y = f64::from(row) + 0.5;
            let sides = corners.clone().zip(corners.clone().cycle().skip(1)).filter(|(a, b)| (a.y < y) != (b.y < y));
            crossings.clear();
            crossings.extend(sides.map(|(a, b)| {
                let [top, bottom] = if a.y < b.y { [a, b] } else { [b, a] };
                (top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y), if a.y < b.y { 1 } else { -1 })
            }));
            crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let mut winding = 0;
            let mut left = 0.0;
            for &(x, direction) in crossings.iter() {
                left = if winding == 0 { x } else { left };
                winding += direction;
                if winding == 0 {
                    self.add_inside(row, left, x);
                }
            }
        }
    }

    fn merge(self, found: &mut dyn FnMut(i32, Range<i32>)) {
        self.steps.sort_unstable_by_key(|(pixel, _)| (pixel.y, pixel.x));
        let mut weight = 0;
        let mut start = None;
        for steps in self.steps.chunk_by(|a, b| a.0 == b.0) {
            let pixel = steps[0].0;
            weight += steps.iter().map(|(_, change)| change).sum::<i32>();
            if weight >= DRAWN {
                start.get_or_insert(pixel.x);
            } else if let Some(start) = start.take() {
                found(pixel.y, start..pixel.x);
            }
        }
    }
}
