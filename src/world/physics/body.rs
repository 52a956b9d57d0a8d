//! An object's one stable shape, and how it answers to solids and forces.

use glam::{Vec2, vec2};

use super::ladders::Grip;
use super::places::Track;
use super::supports::Support;
use super::{Drive, Tether};
use crate::base::error::{Diagnostic, Result, suggest};
use crate::base::geometry::Rect;
use crate::collide::{Convex, Mask, TileGrid};
use crate::model::sprite::CSprite;
use crate::world::Id;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Box(Rect),
    /// The square around it.
    Circle(Rect),
    Tiles(Box<TileGrid>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Response {
    Report,
    Slide,
    Bounce,
    Solid,
    OneWay,
}

/// What makes an object physical. Unlike a frame's boxes it keeps its shape through animation, flips and scale, so
/// none of them can push it into a wall.
///
/// | Made with | It |
/// | --- | --- |
/// | [`new`](Self::new), [`circle`](Self::circle) | Falls, is stopped by solids and slides along them |
/// | [`bouncing`](Self::bouncing) | Falls, and bounces off solids and other bodies that have mass |
/// | [`reporting`](Self::reporting) | Passes through everything and only reports touches: a trigger or a bullet |
/// | [`solid`](Self::solid), [`one_way`](Self::one_way) | Goes where it is told, and stops, carries and pushes others |
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// world.spawn(GameObject2D::empty().at(0.0, 108.0).with_body(Body::new(100.0, 8.0).solid()));
/// let falling = world.spawn(GameObject2D::empty().with_body(Body::new(8.0, 16.0)));
/// (0..60).for_each(|_| world.step(&Tick::hz(60)));
/// assert_eq!(world[falling].position.y, 100.0);
/// assert!(world[falling].body().is_some_and(Body::on_ground));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// How much of [`World::gravity`](crate::World::gravity) it feels.
    pub gravity_scale: f32,
    /// Slows it by this times its speed, each second.
    pub linear_drag: f32,
    /// Slows it by this times the square of its speed, each second.
    pub quadratic_drag: f32,
    /// On the ground, slows it by this times its gravity.
    pub friction: f32,
    /// In radians a second, clockwise. It turns the object about its pivot; solids still see an upright box. Whole turns
    /// are taken off the rotation once it passes 16 of them.
    pub spin: f32,
    /// Springs, ropes and rods that hold it.
    pub tethers: Vec<Tether>,
    /// A motor.
    pub drive: Option<Drive>,
    /// Its layers.
    pub mask: Mask,
    pub(super) form: Form,
    pub(super) response: Response,
    pub(super) restitution: f32,
    /// `None` if it passes through other bodies.
    pub(super) mass: Option<f32>,
    /// For the next step only.
    pub(super) force: Vec2,
    pub(super) torque: f32,
    pub(super) shift: Vec2,
    pub(super) is_dropping: bool,
    pub(super) ignores_gravity: bool,

    /// What it holds on to.
    pub(super) grip: Option<Grip>,
    /// For a solid or a ladder.
    pub(super) track: Option<Track>,
    pub(super) supports: [Option<Support>; 4],
    pub(super) crushed_by: Option<Id>,
    pub(super) was_crushed: bool,
    pub(super) velocity_change: Vec2,
    /// The body with mass that it rides in this step, and how far that has taken it.
    pub(super) ride: Option<(Id, Vec2)>,
    /// Whether it is a ladder that another one continues upward.
    pub(super) is_continued: bool,
    pub(super) teleports: u32,
}

/// At least a pixel, and a number.
fn length(value: f32) -> f32 {
    if value.abs() >= 1.0 { value.abs().min(1e7) } else { 1.0 }
}

impl Body {
    /// A box, at least a pixel a side, with the object's position at its bottom centre.
    pub fn new(width: f32, height: f32) -> Self {
        let size = vec2(length(width), length(height));
        Self::with_form(Form::Box(Rect::new(-size.x / 2.0, -size.y, size.x, size.y)))
    }

    /// A box in the place of the one of that name on an animation's first frame, so that the art gives the size.
    #[track_caller]
    pub fn from_box(sprite: impl Into<CSprite>, name: &str) -> Result<Self> {
        let (sprite, caller) = (sprite.into(), std::panic::Location::caller());
        let frame = &sprite.frames()[0];
        let Some(found) = frame.boxes().iter().find(|it| it.name == name) else {
            let problem = Diagnostic::error(format!("the first frame of `{}` has no box `{name}`", sprite.name()));
            let help = match frame.boxes() {
                [] => {
                    format!(r#"add `"boxes": [{{ "name": "{name}", "fit": "opaque" }}]` to the sheet or its sidecar"#)
                }
                boxes => suggest(name, boxes.iter().map(|it| it.name.as_str())),
            };
            return Err(problem.with_help(help).in_code(caller).into());
        };
        let rect = found.rect.moved(-frame.pivot());
        Ok(Self::new(rect.width, rect.height).with_offset(rect.center().x, rect.max().y))
    }

    /// A circle about the object's position. Against solids, and as one, it is the square around it.
    pub fn circle(radius: f32) -> Self {
        let radius = length(radius * 2.0) / 2.0;
        Self::with_form(Form::Circle(Rect::between(Vec2::splat(-radius), Vec2::splat(radius))))
    }

    /// Solid tiles, with the object's position at their top-left corner.
    pub fn tiles(grid: TileGrid) -> Self {
        Self::with_form(Form::Tiles(Box::new(grid))).solid()
    }

    fn with_form(form: Form) -> Self {
        Self {
            gravity_scale: 1.0,
            linear_drag: 0.0,
            quadratic_drag: 0.0,
            friction: 0.0,
            spin: 0.0,
            tethers: Vec::new(),
            drive: None,
            mask: Mask::default(),
            form,
            response: Response::Slide,
            restitution: 0.0,
            mass: None,
            force: Vec2::ZERO,
            torque: 0.0,
            shift: Vec2::ZERO,
            is_dropping: false,
            ignores_gravity: false,
            grip: None,
            track: None,
            supports: [None; 4],
            crushed_by: None,
            was_crushed: false,
            velocity_change: Vec2::ZERO,
            ride: None,
            is_continued: false,
            teleports: 0,
        }
    }

    /// Moves the shape away from the object's position.
    #[must_use]
    pub fn with_offset(mut self, x: f32, y: f32) -> Self {
        if let Form::Box(rect) | Form::Circle(rect) = &mut self.form {
            *rect =
                rect.moved(Some(vec2(x, y)).filter(|by| by.abs().cmplt(Vec2::splat(1e7)).all()).unwrap_or_default());
        }
        self
    }

    /// Makes it bounce, keeping that share of its speed, from 0 to 1. It has a mass of 1 unless given another.
    #[must_use]
    pub fn bouncing(self, restitution: f32) -> Self {
        let restitution = if restitution > 0.0 { restitution.min(1.0) } else { 0.0 };
        Self { response: Response::Bounce, restitution, mass: self.mass.or(Some(1.0)), ..self }
    }

    /// Makes it pass through everything, with no gravity, and only report what it touches. It turns with its object.
    ///
    /// In the layer `ladder` it is one, and its top is one-way like that of a ladder of tiles.
    #[must_use]
    pub fn reporting(self) -> Self {
        Self { response: Response::Report, gravity_scale: 0.0, ..self }
    }

    /// Makes it a wall or a platform, with no gravity. However it is moved, it carries and pushes other bodies.
    #[must_use]
    pub fn solid(self) -> Self {
        Self { response: Response::Solid, gravity_scale: 0.0, ..self }
    }

    /// Makes it a platform that is solid only to what comes down onto it.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { response: Response::OneWay, gravity_scale: 0.0, ..self }
    }

    /// Gives it a mass. Bodies with mass collide with and carry each other; one without takes forces as if it had 1.
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass: Some(if mass > 1e-6 { mass.min(1e12) } else { 1e-6 }), ..self }
    }

    /// Sets [`gravity_scale`](Self::gravity_scale).
    #[must_use]
    pub fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets [`linear_drag`](Self::linear_drag) and [`quadratic_drag`](Self::quadratic_drag).
    #[must_use]
    pub fn with_drag(self, linear_drag: f32, quadratic_drag: f32) -> Self {
        Self { linear_drag, quadratic_drag, ..self }
    }

    /// Sets [`friction`](Self::friction).
    #[must_use]
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Adds to [`tethers`](Self::tethers).
    #[must_use]
    pub fn with_tether(mut self, tether: Tether) -> Self {
        self.tethers.push(tether);
        self
    }

    /// Sets [`mask`](Self::mask).
    #[must_use]
    pub fn with_mask(self, mask: Mask) -> Self {
        Self { mask, ..self }
    }

    /// The box around it, counted from the object's position.
    #[inline]
    pub fn rect(&self) -> Rect {
        match &self.form {
            Form::Box(rect) | Form::Circle(rect) => *rect,
            Form::Tiles(grid) => grid.bounds(),
        }
    }

    /// Its tiles, if it is made of them.
    pub fn grid(&self) -> Option<&TileGrid> {
        if let Form::Tiles(grid) = &self.form { Some(grid) } else { None }
    }

    /// Its tiles, to change.
    pub fn grid_mut(&mut self) -> Option<&mut TileGrid> {
        if let Form::Tiles(grid) = &mut self.form { Some(grid) } else { None }
    }

    /// What forces and impulses are divided by.
    pub fn mass(&self) -> f32 {
        self.mass.unwrap_or(1.0)
    }

    /// Its moment of inertia about its centre, as a uniform plate or disc.
    pub fn inertia(&self) -> f32 {
        let size = self.rect().size();
        self.mass()
            * if matches!(self.form, Form::Circle(_)) { size.x * size.x / 8.0 } else { size.length_squared() / 12.0 }
    }

    /// Pushes it during the next step.
    pub fn apply_force(&mut self, force: Vec2) {
        self.force += force;
    }

    /// Twists it, clockwise, during the next step.
    pub fn apply_torque(&mut self, torque: f32) {
        self.torque += torque;
    }

    /// Moves it that much further in the next step, as far as solids allow, leaving its velocity alone.
    pub fn shift(&mut self, distance: Vec2) {
        self.shift += distance;
    }

    /// Spares it the world's gravity in the next step, for a controller that brings its own.
    pub fn ignore_gravity(&mut self) {
        self.ignores_gravity = true;
    }

    /// Lets it fall through the one-way platform or slope that it stands on, but through none below that.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// Whether the last step pressed it between solids, or found it inside one with no way out.
    pub fn is_crushed(&self) -> bool {
        self.crushed_by.is_some()
    }

    /// What forces and collisions added to its velocity in the last step. Any other change was made by game code.
    pub fn velocity_change(&self) -> Vec2 {
        self.velocity_change
    }

    #[inline]
    pub(crate) fn is_solid(&self) -> bool {
        matches!(self.response, Response::Solid | Response::OneWay)
    }

    #[inline]
    pub(super) fn is_ladder(&self) -> bool {
        self.response == Response::Report && self.grid().is_none() && self.mask.is_in(self.layer(), "ladder")
    }

    /// Whether it is among the solids that other bodies move in.
    #[inline]
    pub(in crate::world) fn bears(&self) -> bool {
        self.is_solid() || self.is_ladder()
    }

    /// Whether solids stop it.
    #[inline]
    pub(super) fn is_mover(&self) -> bool {
        matches!(self.response, Response::Slide | Response::Bounce) && !matches!(self.form, Form::Tiles(_))
    }

    /// Whether it collides with others of its kind.
    pub(super) fn is_massive(&self) -> bool {
        self.is_mover() && self.mass.is_some()
    }

    /// How much of the world's gravity it feels in this step.
    #[inline]
    pub(super) fn gravity_share(&self) -> f32 {
        if self.ignores_gravity { 0.0 } else { self.gravity_scale }
    }

    /// Its name in touches, and the layer that it is always in.
    #[inline]
    pub(super) fn layer(&self) -> &'static str {
        match self.response {
            Response::Solid => "solid",
            Response::OneWay => "one_way",
            _ => "body",
        }
    }

    /// Its shape in the world; for tiles, the box around them.
    #[inline]
    pub(crate) fn convex(&self, position: Vec2, rotation: f32) -> Convex {
        let rect = self.rect().moved(position);
        let shape = match self.form {
            Form::Circle(_) if !self.is_solid() => Convex::Circle(rect.center(), rect.width / 2.0),
            _ => Convex::Upright(rect),
        };
        if self.response == Response::Report { shape.turned(position, rotation) } else { shape }
    }
}
