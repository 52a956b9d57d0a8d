//! The one kind of thing that a world holds: its fields, its name, its tags and its data.
//!
//! Its other methods are in `animation`, `appearance`, `cloth_and_water`, `collision`, `made_by_code`, `material`, `position`, `skeleton` and `text`.

mod animation;
mod appearance;
mod cloth_and_water;
mod collision;
mod joint;
mod made_by_code;
mod material;
mod position;
mod quantized;
mod rig;
mod skeleton;
mod text;

use std::any::Any;
use std::fmt;
use std::panic::Location;

use glam::{Vec2, vec2};

pub use joint::Joint;
pub(super) use quantized::Quantized;
use rig::Rig;

use super::body::Body;
use super::data::{Data, Variables};
use super::id::Id;
use super::material::Material;
use super::visual::{Drawable, Visual};
use crate::base::color::Color;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::error::{Diagnostic, Log, NameKind};
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::collide::Mask;
use crate::model::level::Backdrop;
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
    /// Where its frame's pivot is, in pixels, with y down. To put it far away at once, use [`teleport`](Self::teleport).
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// How much larger it is drawn, about its pivot.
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
    /// A bit for each [`Flag`] that is set.
    flags: u16,
    pub(crate) playhead: Option<Playhead>,
    pub(super) id: Id,
    /// The part of its true position that is too fine for `position` to hold. Read it with `remainder()`.
    pub(super) remainder: Vec2,
    /// Where it was before this step.
    pub(super) previous: Vec2,
    /// False if it was spawned or teleported in this step. It is then not drawn on the way from `previous`.
    pub(super) moved_smoothly: bool,
    /// This equals the world's parity once `previous` has been saved in this step.
    step_parity: bool,
    /// Whether this is only a gap in the world's list, where an object has been removed.
    pub(super) is_removed: bool,
    /// Its world's log. Before it is spawned it has a log of its own, if it has had anything to report.
    log: Option<Log>,
    pub(super) extras: Option<Box<Extras>>,
}

/// What many objects never need. The loops that move and draw all objects read this only if a [`Flag`] tells them to.
#[derive(Clone, Default)]
pub(super) struct Extras {
    body: Option<Body>,
    /// The box that solids stop. It is the body's own, unless that has grown and has not found room yet.
    pub fitted_box: Option<Rect>,
    box_masks: Vec<(Name, Mask)>,
    pub joint: Option<Box<Joint>>,
    /// Where its touches are swept from in this step, if a binding or a joint reads or sets its position.
    pub sweep_start: Option<Vec2>,
    pub name: Name,
    tags: Vec<Name>,
    data: Data,
    pub variables: Variables,
    pub visual: Option<Visual>,
    rig: Option<Box<Rig>>,
    flash: Option<Color>,
    outline: Color,
    /// Its colour and its offset.
    shadow: Option<(Color, Vec2)>,
    material: Option<Box<Material>>,
    backdrop: Option<Backdrop>,
    /// Whether it has played a move that is drawn for both sides. `flip_x` alone then does not say which way it looks, so
    /// a change of state has to set it.
    keeps_facing: bool,
    /// The direction that it has while at rest.
    heading: f32,
    /// The value that each [`Quantized`] attribute was last given. It counts while it rounds to what the object has.
    unrounded: [f32; Quantized::COUNT],
}

/// Something about an object that the loops over all objects must know without reading its [`Extras`].
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    /// It has parallax, or its art repeats.
    Backdrop = 1,
    /// It is the child of a joint.
    Joined = 2,
    /// It has a flash, an outline, a shadow or a material.
    Effects = 4,
    /// It is carried by something that moves or is off the pixel grid.
    Riding = 8,
    Despawned = 16,
    DespawnedWithParent = 32,
    HasBody = 64,
    /// A binding or a joint reads or sets it. This is set afresh before each step's movement.
    Linked = 128,
    Text = 256,
    Light = 512,
}

impl Digest for GameObject2D {
    fn digest(&self, hasher: &mut StateHasher) {
        let Self { position, velocity, scale, rotation, z_index, tint, playhead, id, extras, .. } = self;
        let switches = [self.flip_x, self.flip_y, self.visible, self.collidable, self.fixed_to_screen];
        hasher.add(&(id, switches.iter().fold(0, |bits, &is_on| bits << 1 | u8::from(is_on)), tint));
        hasher.add(&(position, self.remainder(), velocity));
        hasher.add(&(scale, rotation, z_index));
        hasher.add(&(playhead, extras));
        if let Some(rig) = extras.as_ref().and_then(|extras| extras.rig.as_ref()) {
            hasher.add(rig);
        }
    }
}

digest_fields!(Extras: body, fitted_box, box_masks, variables, joint, name, tags, visual, flash, outline, shadow, material,
    backdrop, heading, unrounded; except sweep_start, data, rig, keeps_facing);
digest_fields!(Backdrop: parallax, centered_on, repeat, is_scaled);

impl GameObject2D {
    /// An object whose states are a sheet's animations. Given the sheet, it starts on `idle`, or else on the first.
    pub fn new(sprite: impl Into<CSprite>) -> Self {
        let mut object = Self { playhead: Some(Playhead::new(sprite)), ..Self::empty() };
        object.follow_playhead();
        object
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
            flags: 0,
            playhead: None,
            id: Id::WORLD,
            remainder: Vec2::ZERO,
            previous: Vec2::ZERO,
            moved_smoothly: false,
            step_parity: false,
            is_removed: false,
            log: None,
            extras: None,
        }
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

    /// Its name, which is empty if it has none.
    pub fn name(&self) -> &str {
        self.extras.as_ref().map_or("", |extras| &extras.name)
    }

    /// Its tags, in the order that they were added.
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

    /// The same, with no check for a mistyped tag.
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

    /// The game's value of that type on this object.
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.extras.as_ref()?.data.get()
    }

    /// The same, to change.
    pub fn data_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.extras.as_mut()?.data.get_mut()
    }

    /// Adds or replaces the game's value of that type on this object.
    pub fn set_data<T: Any + Send + Clone>(&mut self, value: T) {
        self.extras().data.set(value);
    }

    /// Where it is on its parent, if it has been [joined](crate::World::join) to one.
    pub fn joint(&self) -> Option<&Joint> {
        self.extras.as_ref()?.joint.as_deref()
    }

    /// The same, to change. A child's own position, rotation, scale and flips are worked out from this.
    pub fn joint_mut(&mut self) -> Option<&mut Joint> {
        self.extras.as_mut()?.joint.as_deref_mut()
    }

    #[inline]
    pub(crate) fn has_flag(&self, flag: Flag) -> bool {
        self.flags & flag as u16 != 0
    }

    /// Whether no flag is set but, perhaps, those listed.
    #[inline]
    pub(crate) fn has_no_flag_but<const N: usize>(&self, allowed: [Flag; N]) -> bool {
        self.flags & !allowed.iter().fold(0, |bits, &flag| bits | flag as u16) == 0
    }

    #[inline]
    pub(super) fn set_flag(&mut self, flag: Flag, is_on: bool) {
        self.flags = self.flags & !(flag as u16) | if is_on { flag as u16 } else { 0 };
    }

    #[inline]
    pub(crate) fn is_despawned(&self) -> bool {
        self.has_flag(Flag::Despawned) | self.has_flag(Flag::DespawnedWithParent)
    }

    /// Whether it is neither despawned nor removed.
    #[inline]
    pub(super) fn is_present(&self) -> bool {
        !self.is_removed && !self.is_despawned()
    }

    /// Makes it a world's object with that id. If it is a copy of another object, it is neither joined nor despawned.
    #[cold]
    pub(super) fn adopt(&mut self, id: Id, step_parity: bool, log: &Log) {
        self.id = id;
        self.step_parity = step_parity;
        self.moved_smoothly = false;
        for flag in [Flag::Joined, Flag::Riding, Flag::Despawned, Flag::DespawnedWithParent] {
            self.set_flag(flag, false);
        }
        if let Some(extras) = &mut self.extras {
            extras.joint = None;
            extras.sweep_start = None;
        }
        if let Some(own_log) = self.log.replace(log.clone()).filter(|own_log| !own_log.is(log)) {
            for problem in own_log.to_vec() {
                log.add(problem);
            }
        }
    }

    /// Takes the joint, the data and the variables of the object that it replaces when a level is reloaded.
    pub(super) fn inherit(&mut self, old: Self) {
        let Some(old) = old.extras else { return };
        self.set_flag(Flag::Joined, old.joint.is_some());
        let extras = self.extras();
        extras.joint = old.joint;
        extras.data.add_missing(old.data);
        // An attribute knows a variable by its index, so the old variables keep theirs.
        for (name, value) in std::mem::replace(&mut extras.variables, old.variables) {
            match extras.variables.iter_mut().find(|(known, _)| *known == name) {
                Some(variable) => variable.1 = value,
                None => extras.variables.push((name, value)),
            }
        }
    }

    /// About how many bytes a clone of it allocates. The size of the game's own data can only be guessed.
    pub(super) fn heap_size(&self) -> usize {
        let size_of_extras =
            |extras: &Extras| 2 * size_of::<Extras>() + extras.visual.as_ref().map_or(0, Visual::heap_size);
        self.extras.as_deref().map_or(0, size_of_extras)
    }

    /// Its extras, which are allocated if it has none yet.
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
