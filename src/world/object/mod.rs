//! The one kind of thing that a world holds.

mod animation;
mod digest;
mod ink;
mod precise;
mod scenery;
mod space;

use std::any::Any;
use std::fmt;
use std::panic::Location;

use glam::{Vec2, vec2};

pub(super) use precise::Quantized;

use super::data::Data;
use super::physics::Coasting;
use super::{Body, Emitter, Id, Joint};
use crate::base::color::Color;
use crate::base::error::{Diagnostic, Log, NameKind};
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::collide::Mask;
use crate::model::level::{Backdrop, LiveTiles, Stamp};
use crate::model::sprite::{CSprite, Playhead};

/// A thing in the world: animations keyed by state, a place, a velocity and a z-index.
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// let hero = GameObject2D::new(world.sheet("hero")?).at(160.0, 120.0).moving(60.0, 0.0).playing("run");
/// let hero = world.spawn(hero);
/// world.step(&Tick::new(Duration::from_millis(500)));
/// assert_eq!(world[hero].position, vec2(190.0, 120.0));
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone)]
pub struct GameObject2D {
    /// Where its frame's pivot is, in pixels, with y down. To jump rather than move, [`teleport`](Self::teleport).
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// About the pivot.
    pub scale: Vec2,
    /// In radians, clockwise about the pivot, after flips and scale.
    pub rotation: f32,
    /// Lower is nearer the viewer. Among equals, the one spawned later is in front.
    pub z_index: i32,
    /// Multiplies its colours and opacity.
    pub tint: Color,
    /// Mirrors picture and boxes left to right, about the pivot.
    pub flip_x: bool,
    /// Mirrors picture and boxes top to bottom, about the pivot.
    pub flip_y: bool,
    /// Whether it is drawn. It moves and animates either way.
    pub visible: bool,
    /// Whether its boxes and its body can touch, stop or be stopped by others.
    pub collidable: bool,
    /// Whether `position` counts from the picture's corner, as for a HUD. It is then drawn over all views, unless its
    /// z-index is above 0. It touches only others that are fixed to the screen, and no query finds it.
    pub fixed_to_screen: bool,
    /// A bit for each [`Quirk`] that it has.
    pub(crate) quirks: u8,
    pub(crate) playhead: Option<Playhead>,
    pub(super) id: Id,
    /// The part of its true position that is too fine for `position` to hold. Read it by `remainder()`.
    pub(super) remainder: Vec2,
    /// Where it was before this step.
    pub(super) previous: Vec2,
    /// Whether drawing may show it on the way from `previous`.
    pub(super) glides: bool,
    /// Equals the world's once `previous` has been saved in this step.
    pub(super) parity: bool,
    /// Removed, and waiting for its place to be reclaimed.
    pub(super) is_gone: bool,
    /// Its world's; before it is spawned, its own, if it has had anything to report.
    pub(super) log: Option<Log>,
    /// What most objects never need, kept out of the loops over all of them.
    pub(super) extras: Option<Box<Extras>>,
}

#[derive(Clone, Default)]
pub(super) struct Extras {
    pub body: Option<Body>,
    /// The box that solids stop. It is the body's own, unless that has grown and has not found room yet.
    pub fitted_box: Option<Rect>,
    /// Must be cleared by whatever may change the body.
    pub coasting: Option<Coasting>,
    pub box_masks: Vec<(Name, Mask)>,
    pub variables: Vec<(Name, f32)>,
    pub joint: Option<Joint>,
    /// Where its touches are swept from in this step: where it was once behaviours had run, or where it jumped to.
    pub sweep_start: Option<Vec2>,
    pub name: Name,
    tags: Vec<Name>,
    data: Data,
    pub figure: Option<Figure>,
    flash: Option<Color>,
    outline: Color,
    backdrop: Option<Backdrop>,
    /// The direction that it has while at rest.
    heading: f32,
    precise: precise::Precise,
}

/// What takes an object off the fast path of drawing, with the details in its extras.
#[derive(Clone, Copy)]
pub(crate) enum Quirk {
    /// It has parallax, or repeats.
    Backdrop = 1,
    Joined = 2,
    /// It has a flash or an outline.
    Inked = 4,
    /// It is carried by something that moves or is off the pixel grid.
    Riding = 8,
    Despawned = 16,
    DespawnedWithParent = 32,
}

/// What an object with no sheet may show.
#[derive(Clone)]
pub(crate) struct Figure {
    pub content: Content,
    /// The pivot, as a fraction of the size.
    pub anchor: Vec2,
}

#[derive(Clone)]
pub(crate) enum Content {
    Text(String),
    Rectangle(Vec2),
    /// A level's image or tile object.
    Stamp(Stamp),
    Tiles(LiveTiles),
    Particles(Box<Emitter>),
}

impl GameObject2D {
    /// An object whose states are a sheet's animations. Given the sheet, it starts on `idle`, or else on the first.
    pub fn new(sprite: impl Into<CSprite>) -> Self {
        Self { playhead: Some(Playhead::new(sprite)), ..Self::empty() }
    }

    /// An object that shows nothing: a marker, or a holder of behaviours.
    pub fn empty() -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            z_index: 0,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            visible: true,
            collidable: true,
            fixed_to_screen: false,
            quirks: 0,
            playhead: None,
            id: Id::WORLD,
            remainder: Vec2::ZERO,
            previous: Vec2::ZERO,
            glides: false,
            parity: false,
            is_gone: false,
            log: None,
            extras: None,
        }
    }

    /// White text in the built-in font, with its pivot at the top left. `\n` starts a new line.
    pub fn text(text: impl fmt::Display) -> Self {
        let mut object = Self::empty();
        object.set_text(text);
        object
    }

    /// A white rectangle to tint, with its pivot at the bottom centre: a bar, a fade, or art yet to come.
    pub fn rectangle(width: f32, height: f32) -> Self {
        let mut object = Self::empty();
        object.extras().figure =
            Some(Figure { content: Content::Rectangle(vec2(width, height)), anchor: vec2(0.5, 1.0) });
        object
    }

    /// Moves the pivot of text or a rectangle: 0, 0 is the top left and 1, 1 the bottom right. Lines align likewise.
    #[must_use]
    pub fn anchored(mut self, x: f32, y: f32) -> Self {
        self.extras().figure.iter_mut().for_each(|figure| figure.anchor = vec2(x, y));
        self
    }

    /// Sets [`position`](Self::position).
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: vec2(x, y), ..self }
    }

    /// Sets [`velocity`](Self::velocity).
    #[must_use]
    pub fn moving(self, x: f32, y: f32) -> Self {
        Self { velocity: vec2(x, y), ..self }
    }

    /// Sets [`z_index`](Self::z_index).
    #[must_use]
    pub fn with_z_index(self, z_index: i32) -> Self {
        Self { z_index, ..self }
    }

    /// Sets [`scale`](Self::scale), the same both ways.
    #[must_use]
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale: Vec2::splat(scale), ..self }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets [`fixed_to_screen`](Self::fixed_to_screen).
    #[must_use]
    pub fn fixed_to_screen(self) -> Self {
        Self { fixed_to_screen: true, ..self }
    }

    /// Gives it a name, by which [`World::find`](crate::World::find) finds it.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.extras().name = name.into();
        self
    }

    /// Adds a tag, by which [`World::tagged`](crate::World::tagged) finds it.
    #[must_use]
    pub fn tagged(mut self, tag: &str) -> Self {
        self.set_tag(tag, true);
        self
    }

    /// Adds a value of the game's own, such as its health.
    #[must_use]
    pub fn with_data<T: Any + Send + Clone>(mut self, value: T) -> Self {
        self.set_data(value);
        self
    }

    /// Its id, or [`Id::WORLD`] before it is spawned.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Empty if it has none.
    pub fn name(&self) -> &str {
        self.extras.as_ref().map_or("", |extras| &extras.name)
    }

    /// In the order that they were added.
    pub fn tags(&self) -> &[Name] {
        self.extras.as_ref().map_or(&[], |extras| &extras.tags)
    }

    /// Whether it has that tag.
    #[track_caller]
    pub fn has_tag(&self, tag: &str) -> bool {
        let is_found = self.lists_tag(tag);
        if let Some(log) = &self.log {
            log.vocabulary().note_lookup(NameKind::Tag, tag, is_found);
        }
        is_found
    }

    pub(super) fn lists_tag(&self, tag: &str) -> bool {
        self.tags().iter().any(|own| own == tag)
    }

    /// Adds or removes a tag.
    #[track_caller]
    pub fn set_tag(&mut self, tag: &str, is_on: bool) {
        if is_on && !self.lists_tag(tag) {
            self.extras().tags.push(tag.into());
        } else if !is_on && self.has_tag(tag) {
            self.extras().tags.retain(|own| own != tag);
        }
    }

    /// Its value of that type.
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.extras.as_ref()?.data.get()
    }

    /// Its value of that type, to change.
    pub fn data_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.extras.as_mut()?.data.get_mut()
    }

    /// Adds or replaces its value of that type.
    pub fn set_data<T: Any + Send + Clone>(&mut self, value: T) {
        self.extras().data.set(value);
    }

    /// Sets the text that it shows while it has no animation. `format_args!` changes it without allocating.
    pub fn set_text(&mut self, text: impl fmt::Display) {
        match &mut self.extras().figure {
            Some(Figure { content: Content::Text(old), .. }) => {
                old.clear();
                // Writing to a `String` fails only if the caller's `Display` does, which leaves what it had written.
                let _ = fmt::write(old, format_args!("{text}"));
            }
            figure => *figure = Some(Figure { content: Content::Text(text.to_string()), anchor: Vec2::ZERO }),
        }
    }

    /// The text that it shows.
    pub fn shown_text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.figure()?.content { Some(text) } else { None }
    }

    pub(crate) fn figure(&self) -> Option<&Figure> {
        self.extras.as_ref()?.figure.as_ref()
    }

    pub(crate) fn has_quirk(&self, quirk: Quirk) -> bool {
        self.quirks & quirk as u8 != 0
    }

    pub(super) fn set_quirk(&mut self, quirk: Quirk, is_on: bool) {
        self.quirks = self.quirks & !(quirk as u8) | if is_on { quirk as u8 } else { 0 };
    }

    #[inline]
    pub(crate) fn is_despawned(&self) -> bool {
        self.quirks & (Quirk::Despawned as u8 | Quirk::DespawnedWithParent as u8) != 0
    }

    /// Whether its body and boxes can meet those of something that is, or is not, fixed to the screen.
    #[inline]
    pub(super) fn can_collide_in(&self, is_on_screen: bool) -> bool {
        self.collidable && self.fixed_to_screen == is_on_screen && !self.is_despawned()
    }

    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[track_caller]
    fn report(&mut self, problem: Diagnostic) {
        self.log.get_or_insert_default().add(problem.in_code(Location::caller()));
    }
}

impl fmt::Debug for GameObject2D {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameObject2D")
            .field("id", &self.id)
            .field("name", &self.name())
            .field("position", &self.position)
            .field("velocity", &self.velocity)
            .field("z_index", &self.z_index)
            .field("playhead", &self.playhead)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_object_fits_in_two_cache_lines() {
        assert!(size_of::<super::GameObject2D>() <= 128);
    }
}
