//! The parts of the world that are drawn, and where on the picture.

mod follow;
mod framing;
mod group;
mod shake;

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, uvec2};

pub use follow::Follow;
use framing::Framing;
use shake::Shake;

use super::data::Variables;
use super::id::Id;
use super::object::GameObject2D;
use super::objects::Objects;
use super::parameters::AppliedShader;
use crate::base::color::Color;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::geometry::{PixelRect, Rect};
use crate::model::palette::PaletteSwap;
use crate::model::shader::Shader;

/// The largest picture that can be drawn, in pixels a side.
const MAX_SIDE: u32 = 16_384;
/// What a view that is zoomed out sees must fit a texture of 4,096 pixels a side, with a margin.
const MAX_SEEN_SIDE: f32 = 4000.0;
const ZOOMS: RangeInclusive<f32> = 1.0 / 64.0..=64.0;
/// While a moving view has no subject, the objects are searched for one once in this many steps.
const STEPS_BETWEEN_SEARCHES: u64 = 32;
/// A marker may be bound to another marker, but bindings of `x` and of `y` may also lead round in a ring.
const MAX_MARKER_CHAIN: usize = 8;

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
    /// How many game pixels a world pixel takes, about its middle. It goes from 1/64 to 64, but a view sees at most
    /// 4,000 pixels a side.
    pub zoom: f32,
    /// What shows where nothing is drawn.
    pub background: Color,
    /// The view is kept inside this area, or centred on it where it is too small. [`World::enter`](crate::World::enter) sets it to the level.
    pub limits: Option<Rect>,
    /// While it follows something, it stays in the room that holds that. `enter` sets the rooms to the objects of type `room`.
    pub rooms: Vec<Rect>,
    /// What moves it in each step, just before late behaviours run.
    pub follow: Option<Follow>,
    /// The z-indexes that it shows; at first, all.
    pub z_range: RangeInclusive<i32>,
    /// Whether the [sounds in it](crate::Sound::at) are heard. Turn this off for a minimap.
    pub hears: bool,
    /// The light where no [`Light`](crate::Light) reaches. At first it is white, which leaves the art as it is.
    /// While it is white, any other view takes that of the main view.
    pub ambient: Color,
    /// Whether it shows the ambient light and the lights. Turn this off for a minimap.
    pub is_lit: bool,
    /// How far its colours are moved toward those of its [palette](Self::set_palette), from 0 to 1. At first this is 1.
    pub palette_mix: f32,
    /// Fades through the colours of its [palette](Self::set_palette): to the darkest at 1, and the brightest at −1.
    pub palette_fade: f32,
    /// Whether its palette and its shader also change what is fixed to the screen over it, such as a HUD and menus.
    pub effects_cover_hud: bool,
    /// With a rectangle or a picture here, it is drawn in place of that object's art, and not on the screen: for a mirror
    /// or a monitor.
    pub target: Option<Id>,
    pub(crate) palette: Option<PaletteSwap>,
    pub(crate) shader: Option<AppliedShader>,
    /// The parameters of its shader.
    pub(crate) variables: Variables,
    /// The value that each channel of the ambient light was last given as an attribute, so that a slow fade adds up.
    unrounded_ambient: [f32; 3],
    viewport: PixelRect,
    shake: Shake,
    /// Where it looked before this step, unless it has been teleported since.
    previous: Option<Eye>,
    /// Its position before this step, without the shake.
    previous_position: Vec2,
    /// The object that it moves with, if a binding or game code moves it.
    subject: Option<Id>,
    /// For how many steps in a row it has moved.
    moving_steps: u64,
}

digest_fields!(View: position, zoom, background, limits, rooms, follow, z_range, hears, ambient, is_lit, palette_mix,
    palette_fade, effects_cover_hud, target, palette, shader, variables, unrounded_ambient, viewport, shake;
    except previous, previous_position, subject, moving_steps);

impl<T: Digest> Digest for RangeInclusive<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.start(), self.end()));
    }
}

impl Digest for PixelRect {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.to_rect());
    }
}

/// Where a view looks at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    /// This includes the shake.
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
            hears: true,
            ambient: Color::WHITE,
            is_lit: true,
            palette_mix: 1.0,
            palette_fade: 0.0,
            effects_cover_hud: false,
            target: None,
            palette: None,
            shader: None,
            variables: Variables::new(),
            unrounded_ambient: [1.0; 3],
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

    /// Its width in game pixels.
    pub fn width(&self) -> u32 {
        self.viewport.width
    }

    /// Its height in game pixels.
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
        if let Some(follow) = &mut self.follow {
            follow.restart();
        }
    }

    /// Shakes it by up to that many pixels, dying away over that time. A stronger shake that is going on stays.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        self.shake.start(pixels, seconds);
    }

    /// The point of the world under a point of the picture, such as the mouse.
    pub fn to_world(&self, on_screen: Vec2) -> Vec2 {
        self.bounds_from(self.eye()).min() + (on_screen - self.viewport().min()) / self.eye().zoom
    }

    /// The point of the picture at which a point of the world shows.
    pub fn to_screen(&self, in_world: Vec2) -> Vec2 {
        self.viewport().min() + (in_world - self.bounds_from(self.eye()).min()) * self.eye().zoom
    }

    /// Draws all that it shows through a palette. It applies after light, and before the view's shader.
    pub fn set_palette(&mut self, swap: Option<PaletteSwap>) {
        self.palette = swap;
    }

    /// Draws all that it shows through a shader, whose parameters become attributes such as `camera.curvature`.
    pub fn set_shader(&mut self, shader: Option<&Shader>) {
        AppliedShader::set(&mut self.shader, shader, &mut self.variables);
    }

    /// One channel of the ambient light, from 0 to 1.
    pub(super) fn ambient_level(&self, channel: usize) -> f32 {
        let whole = f32::from([self.ambient.r, self.ambient.g, self.ambient.b][channel]);
        let last_given = self.unrounded_ambient[channel];
        if (last_given * 255.0).round() == whole { last_given } else { whole / 255.0 }
    }

    pub(super) fn set_ambient_level(&mut self, channel: usize, level: f32) {
        self.unrounded_ambient[channel] = level.clamp(0.0, 1.0);
        *[&mut self.ambient.r, &mut self.ambient.g, &mut self.ambient.b][channel] = (level * 255.0).round() as u8;
    }

    /// Makes this step's move a teleport, which is not drawn on the way.
    pub(super) fn mark_teleported(&mut self) {
        self.previous = None;
    }

    pub(super) fn has_teleported(&self) -> bool {
        self.previous.is_none()
    }

    pub(super) fn keep_in_limits(&mut self) {
        self.position = self.framing().clamp(self.position, self.limits);
    }

    pub(crate) fn pixels(&self) -> PixelRect {
        self.viewport
    }

    /// From its position to its middle. This is a whole pixel, so that looking at one leaves the view on the grid.
    fn middle(&self) -> Vec2 {
        (self.viewport.size() / 2).as_vec2()
    }

    fn eye(&self) -> Eye {
        Eye { position: self.position + self.shake.offset(), zoom: self.allowed_zoom(self.zoom) }
    }

    /// The nearest zoom that it can be drawn at.
    pub(crate) fn allowed_zoom(&self, zoom: f32) -> f32 {
        let least = (self.viewport().size().max_element() / MAX_SEEN_SIDE).clamp(*ZOOMS.start(), 1.0);
        if zoom.is_nan() { 1.0 } else { zoom.clamp(least, *ZOOMS.end()) }
    }

    pub(crate) fn bounds_from(&self, eye: Eye) -> Rect {
        let corner = eye.position + (self.middle() - self.middle() / eye.zoom);
        Rect::at(corner, self.viewport().size() / eye.zoom)
    }

    /// Where it looks, `blend` of the way through the last step.
    pub(crate) fn drawn_eye(&self, blend: f32) -> Eye {
        let now = self.eye();
        let back = 1.0 - blend;
        self.previous.filter(|_| back > 0.0).map_or(now, |then| Eye {
            position: now.position + (then.position - now.position) * back,
            zoom: now.zoom + (then.zoom - now.zoom) * back,
        })
    }

    /// How far it went in the last step.
    pub(crate) fn motion(&self) -> Vec2 {
        self.previous.map_or(Vec2::ZERO, |then| self.eye().position - then.position)
    }

    fn framing(&self) -> Framing<'_> {
        let seen = self.bounds_from(Eye { position: Vec2::ZERO, ..self.eye() });
        Framing { position: self.position, middle: self.middle(), seen, limits: self.limits, rooms: &self.rooms }
    }

    /// Remembers where it looks, so that it can be drawn between this step and the next.
    pub(super) fn begin_step(&mut self, objects: &Objects) {
        self.previous = Some(self.eye());
        self.previous_position = self.position;
        if let Some(follow) = &mut self.follow {
            follow.note_teleport_since_last_aim(objects);
        }
    }

    /// Lets `seconds` pass for what it follows and for its shake. A shake goes on while the world is frozen.
    pub(super) fn aim(&mut self, objects: &Objects, seconds: f32, is_frozen: bool) {
        if let Some(mut follow) = self.follow.take() {
            let seconds = if is_frozen { 0.0 } else { seconds };
            let group = follow.group(objects);
            let zoom = group.and_then(|group| follow.next_zoom(&group, self.zoom, self.viewport().size(), seconds));
            self.zoom = zoom.unwrap_or(self.zoom);
            if let Some(aim) = follow.aim(self.framing(), objects, group, seconds) {
                self.position = aim.position;
                if aim.is_teleport {
                    self.mark_teleported();
                }
            }
            self.follow = Some(follow);
        }
        self.keep_in_limits();
        self.shake.advance(seconds);
    }

    /// The objects that drawing is to keep steady on the screen while the view moves.
    pub(crate) fn subjects(&self) -> [Option<Id>; 2] {
        [self.follow.as_ref().map(|follow| follow.target), self.subject]
    }

    /// Finds what it has moved with in this step. `bound_to` gives the object that another's position is bound to.
    ///
    /// A [`Follow`] names its target, but that may be a marker that is bound to the hero. A view that a binding or game
    /// code moves names nothing, so its subject is the object that moves exactly as it does.
    pub(super) fn find_subject(&mut self, objects: &Objects, bound_to: impl Fn(Id) -> Option<Id>) {
        let distance = self.previous.map_or(Vec2::ZERO, |_| self.position - self.previous_position);
        let rounding = (self.position.abs() + self.viewport().size()) * 4.0 * f32::EPSILON;
        let moves_alike = |object: &&GameObject2D| {
            let is_alike = (object.motion() - distance).abs().cmple(rounding) & distance.cmpne(Vec2::ZERO);
            is_alike.any() && !object.fixed_to_screen
        };
        if let Some(follow) = &self.follow {
            let markers = std::iter::successors(bound_to(follow.target), |&id| bound_to(id));
            self.subject = markers.take(MAX_MARKER_CHAIN).last();
        } else if distance != Vec2::ZERO && self.subject.and_then(|id| objects.get(id)).filter(moves_alike).is_none() {
            // The first step of a move may be a cut to the subject, so the second is tried too.
            if self.moving_steps == 1 || self.moving_steps.is_multiple_of(STEPS_BETWEEN_SEARCHES) {
                self.subject = objects.iter().find(moves_alike).map(GameObject2D::id).or(self.subject);
            }
        }
        self.moving_steps = if distance == Vec2::ZERO { 0 } else { self.moving_steps + 1 };
    }
}
