//! The parts of the world that are drawn, and where on the picture.

mod follow;
mod shake;
mod subject;

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, uvec2};

pub use follow::Follow;
use shake::Shake;

use super::{Id, World};
use crate::base::color::Color;
use crate::base::digest::{Digest, StateHasher};
use crate::base::geometry::{PixelRect, Rect};

/// The largest picture that can be drawn, in pixels a side.
const MAX_SIDE: u32 = 16_384;
/// What a view that is zoomed out sees must fit a texture of 4,096 pixels a side, with a margin.
const WIDEST: f32 = 4000.0;
const ZOOMS: RangeInclusive<f32> = 1.0 / 64.0..=64.0;

/// A camera, and the rectangle of the picture that it fills.
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// let hero = world.spawn(GameObject2D::empty().at(1000.0, 90.0));
/// world.view.follow = Some(Follow::new(hero));
/// world.step(&Tick::hz(60));
/// assert_eq!(world.view.to_screen(world[hero].position), vec2(160.0, 90.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The point of the world at its top-left corner, before zoom and shake.
    pub position: Vec2,
    /// Game pixels to a world pixel, about its middle: from 1/64, or until it sees 4,000 pixels a side, to 64.
    pub zoom: f32,
    /// What shows where nothing is drawn.
    pub background: Color,
    /// It is kept inside this, or centred on it where it is too small. [`World::enter`] sets it to the level.
    pub limits: Option<Rect>,
    /// While it follows something, it stays in the one that holds that. `enter` sets them to the objects of type `room`.
    pub rooms: Vec<Rect>,
    /// What moves it in each step, just before late behaviours run.
    pub follow: Option<Follow>,
    /// The z-indexes that it shows; at first, all.
    pub z_range: RangeInclusive<i32>,
    viewport: PixelRect,
    shake: Shake,
    /// Where it looked before this step, unless it has jumped since.
    previous: Option<Eye>,
    /// Its position then, without the shake.
    previous_position: Vec2,
    /// The object that it moves with, where a binding or game code sees to that.
    subject: Option<Id>,
    /// For how many steps in a row it has moved.
    moving_steps: u64,
}

impl Digest for View {
    fn digest(&self, hasher: &mut StateHasher) {
        let Self {
            position,
            zoom,
            background,
            limits,
            rooms,
            follow,
            z_range,
            viewport,
            shake,
            previous: _,
            previous_position: _,
            subject: _,
            moving_steps: _,
        } = self;
        hasher.add(&(position, zoom, background));
        hasher.add(&(limits, rooms, follow));
        hasher.add(&((z_range.start(), z_range.end()), viewport.to_rect(), shake));
    }
}

/// Where a view looks at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    /// With the shake.
    pub position: Vec2,
    pub zoom: f32,
}

impl View {
    /// A view of that many game pixels (1 to 16,384 a side), at the world's origin and the picture's corner.
    pub fn new(width: u32, height: u32) -> Self {
        let view = Self {
            position: Vec2::ZERO,
            zoom: 1.0,
            background: Color::hex(0x1b1b2b),
            limits: None,
            rooms: Vec::new(),
            follow: None,
            z_range: i32::MIN..=i32::MAX,
            viewport: PixelRect::default(),
            shake: Shake::default(),
            previous: None,
            previous_position: Vec2::ZERO,
            subject: None,
            moving_steps: 0,
        };
        view.placed(0, 0, width, height)
    }

    /// A copy of it that fills that rectangle of the picture: for a split screen or a minimap.
    #[must_use]
    pub fn placed(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        let corner = uvec2(x, y).min(UVec2::splat(MAX_SIDE - 1));
        let mut view = self.clone();
        view.viewport = PixelRect::at(corner, uvec2(width, height).clamp(UVec2::ONE, MAX_SIDE - corner));
        view.cut();
        view
    }

    /// In game pixels.
    pub fn width(&self) -> u32 {
        self.viewport.width
    }

    /// In game pixels.
    pub fn height(&self) -> u32 {
        self.viewport.height
    }

    /// The part of the picture that it fills.
    pub fn viewport(&self) -> Rect {
        self.viewport.to_rect()
    }

    /// The part of the world that it shows, without the shake.
    pub fn bounds(&self) -> Rect {
        self.bounds_from(Eye { position: self.position, ..self.eye() })
    }

    /// The point of the world in its middle.
    pub fn center(&self) -> Vec2 {
        self.position + self.middle()
    }

    /// Moves it so that `point` is in the middle.
    pub fn look_at(&mut self, point: Vec2) {
        self.position = point - self.middle();
    }

    /// Makes this step's move a cut: nothing is drawn from the places in between, and it jumps to what it follows.
    pub fn cut(&mut self) {
        self.previous = None;
        self.follow.iter_mut().for_each(Follow::restart);
    }

    /// Shakes it by up to that many pixels, dying away over that time. A stronger shake that is going on stays.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        self.shake.start(pixels, seconds);
    }

    /// The point of the world under a point of the picture, such as the mouse.
    pub fn to_world(&self, fixed_to_screen: Vec2) -> Vec2 {
        self.bounds_from(self.eye()).min() + (fixed_to_screen - self.viewport().min()) / self.eye().zoom
    }

    /// The point of the picture at which a point of the world shows.
    pub fn to_screen(&self, in_world: Vec2) -> Vec2 {
        self.viewport().min() + (in_world - self.bounds_from(self.eye()).min()) * self.eye().zoom
    }

    /// Makes this step's move a jump, which is not drawn on the way.
    pub(super) fn note_jump(&mut self) {
        self.previous = None;
    }

    pub(super) fn has_jumped(&self) -> bool {
        self.previous.is_none()
    }

    pub(super) fn keep_in_limits(&mut self) {
        self.position = self.kept_in(self.position, self.limits);
    }

    pub(crate) fn pixels(&self) -> PixelRect {
        self.viewport
    }

    /// A whole pixel, so that looking at one leaves the view on the grid.
    fn middle(&self) -> Vec2 {
        (self.viewport.size() / 2).as_vec2()
    }

    fn eye(&self) -> Eye {
        let least = (self.viewport().size().max_element() / WIDEST).clamp(*ZOOMS.start(), 1.0);
        let zoom = if self.zoom.is_nan() { 1.0 } else { self.zoom.clamp(least, *ZOOMS.end()) };
        Eye { position: self.position + self.shake.offset(), zoom }
    }

    pub(crate) fn bounds_from(&self, eye: Eye) -> Rect {
        let (corner, size) = (eye.position + (self.middle() - self.middle() / eye.zoom), self.viewport().size());
        Rect::new(corner.x, corner.y, size.x / eye.zoom, size.y / eye.zoom)
    }

    /// Where it looks, `blend` of the way through the last step.
    pub(crate) fn drawn_eye(&self, blend: f32) -> Eye {
        let (now, back) = (self.eye(), 1.0 - blend);
        self.previous.filter(|_| back > 0.0).map_or(now, |then| Eye {
            position: now.position + (then.position - now.position) * back,
            zoom: now.zoom + (then.zoom - now.zoom) * back,
        })
    }

    /// How far it went in the last step.
    pub(crate) fn motion(&self) -> Vec2 {
        self.previous.map_or(Vec2::ZERO, |then| self.eye().position - then.position)
    }

    /// The position nearest to `position` from which it sees nothing outside `area`.
    fn kept_in(&self, position: Vec2, area: Option<Rect>) -> Vec2 {
        let Some(area) = area else { return position };
        let seen = self.bounds_from(Eye { position: Vec2::ZERO, ..self.eye() });
        let (least, most) = (area.min() - seen.min(), area.max() - seen.max());
        Vec2::select(least.cmple(most), position.max(least).min(most), ((least + most) / 2.0).round())
    }
}

impl World {
    /// [`view`](Self::view) and then [`more_views`](Self::more_views), in the order that they are drawn.
    pub fn views(&self) -> impl Iterator<Item = &View> {
        std::iter::once(&self.view).chain(&self.more_views)
    }

    /// The same, to change.
    pub fn views_mut(&mut self) -> impl Iterator<Item = &mut View> {
        std::iter::once(&mut self.view).chain(&mut self.more_views)
    }

    /// Of the picture, which reaches as far as its views do.
    pub(crate) fn picture_size(&self) -> UVec2 {
        self.views().map(|view| view.viewport.corner() + view.viewport.size()).fold(UVec2::ONE, UVec2::max)
    }

    pub(super) fn remember_views(&mut self) {
        for view in std::iter::once(&mut self.view).chain(&mut self.more_views) {
            view.previous = Some(view.eye());
            view.previous_position = view.position;
            if let Some(follow) = &mut view.follow
                && let Some(target) = self.objects.get(follow.target)
            {
                follow.note_jump_since_last_aim(target);
            }
        }
    }

    pub(super) fn keep_views_in_limits(&mut self) {
        self.views_mut().for_each(View::keep_in_limits);
    }

    /// Lets that many seconds pass for each view.
    pub(crate) fn aim_views(&mut self, seconds: f32) {
        for view in std::iter::once(&mut self.view).chain(&mut self.more_views) {
            if let Some(mut follow) = view.follow.take() {
                let seconds = if self.freeze.is_on { 0.0 } else { seconds };
                if let Some(target) = self.objects.get(follow.target) {
                    follow.aim(view, target, seconds);
                }
                view.follow = Some(follow);
            }
            view.keep_in_limits();
            view.shake.advance(seconds);
        }
    }
}
