//! An object's collision shape, and how it responds to solids and forces.

mod contact;
mod deck;
mod drive;
mod shape;
mod tether;

use glam::{Vec2, vec2};

use contact::{ABOVE, LEFT, RIGHT};
pub(super) use contact::{BELOW, Grip, LastSweep, Support, side_of};
pub(super) use deck::Deck;
pub use drive::Drive;
pub(super) use shape::{BodyShape, Rigid};
pub use tether::Tether;
pub(super) use tether::TetherKind;

use super::id::Id;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::error::{Diagnostic, Result, suggest};
use crate::base::geometry::Rect;
use crate::base::linking::RIGID_BODIES;
use crate::base::math;
use crate::collide::{Convex, Mask, Polygon, Tile, TileGrid};
use crate::model::sprite::CSprite;

/// The friction of a rigid body that was given none.
const RIGID_FRICTION: f32 = 0.5;

/// What a body does when it meets another.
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
/// | [`new`](Self::new), [`circle`](Self::circle), [`polygon`](Self::polygon) | Falls, is stopped by solids and slides along them |
/// | [`bouncing`](Self::bouncing) | Falls, and bounces off solids and other bodies that have mass |
/// | [`reporting`](Self::reporting) | Passes through everything and only reports touches: a trigger or a bullet |
/// | [`solid`](Self::solid), [`one_way`](Self::one_way) | Goes where it is told, and stops, carries and pushes others |
/// | [`rigid`](Self::rigid) | Tumbles, rolls and stacks, and is a moving solid to the others |
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// world.spawn(GameObject2D::empty().at(0.0, 108.0).with_body(Body::new(100.0, 8.0).solid()));
/// let falling = world.spawn(GameObject2D::empty().with_body(Body::new(8.0, 16.0)));
/// for _ in 0..60 {
///     world.step(&Tick::hz(60));
/// }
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
    /// On the ground, slows it by this times its gravity. For a rigid body, it is how well it grips: 0 is ice.
    pub friction: f32,
    /// In radians a second, clockwise. It turns the object about its pivot; unless it is rigid, solids still see an upright
    /// box. Whole turns are taken off the rotation once it passes 16 of them.
    pub spin: f32,
    /// Springs, ropes, rods, hinges and sliders that hold it.
    pub tethers: Vec<Tether>,
    /// A motor.
    pub drive: Option<Drive>,
    /// The collision layers that it is in, and those that it looks for.
    pub mask: Mask,
    pub(super) shape: BodyShape,
    pub(super) response: Response,
    pub(super) restitution: f32,
    /// `None` if it passes through other bodies.
    pub(super) mass: Option<f32>,

    // What game code has asked for in the next step. That step clears these.
    pub(super) force: Vec2,
    pub(super) torque: f32,
    pub(super) shift: Vec2,
    pub(super) is_dropping: bool,
    pub(super) ignores_gravity: bool,

    pub(super) grip: Option<Grip>,
    /// Only a solid or a ladder has this.
    pub(super) last_sweep: Option<LastSweep>,
    /// What it was flush with on each side when the last step ended.
    pub(super) supports: [Option<Support>; 4],
    pub(super) crushed_by: Option<Id>,
    pub(super) was_crushed: bool,
    pub(super) velocity_change: Vec2,
    /// The body with mass that it rides on in this step, and how far that has carried it.
    pub(super) ride: Option<(Id, Vec2)>,
    /// Whether it is a piece of a ladder that another piece continues upward, so that nothing can stand on it.
    pub(super) has_ladder_above: bool,
    teleports: u32,
}

digest_fields!(Body: gravity_scale, linear_drag, quadratic_drag, friction, spin, tethers, drive, mask, shape, response,
    restitution, mass, force, torque, shift, is_dropping, ignores_gravity, grip, last_sweep, supports, crushed_by,
    was_crushed, ride, has_ladder_above; except velocity_change, teleports);

impl Digest for Response {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(*self as u8));
    }
}

/// Makes a size finite, and at least a pixel.
fn valid_length(value: f32) -> f32 {
    if value.abs() >= 1.0 { value.abs().min(1e7) } else { 1.0 }
}

impl Body {
    /// A box, at least a pixel a side, with the object's position at its bottom centre.
    pub fn new(width: f32, height: f32) -> Self {
        let size = vec2(valid_length(width), valid_length(height));
        Self::with_shape(BodyShape::Box(Rect::new(-size.x / 2.0, -size.y, size.x, size.y)))
    }

    /// A box or a polygon in the place of the one of that name on an animation's first frame, so that the art gives the size.
    #[track_caller]
    pub fn from_box(sprite: impl Into<CSprite>, name: &str) -> Result<Self> {
        let sprite = sprite.into();
        let frame = &sprite.frames()[0];
        let Some(found) = frame.boxes().iter().find(|it| it.name == name) else {
            let problem = Diagnostic::error(format!("the first frame of `{}` has no box `{name}`", sprite.name()));
            let help = match frame.boxes() {
                [] => {
                    format!(r#"add `"boxes": [{{ "name": "{name}", "fit": "opaque" }}]` to the sheet or its sidecar"#)
                }
                boxes => suggest(name, boxes.iter().map(|it| it.name.as_str())),
            };
            return Err(problem.with_help(help).in_code(std::panic::Location::caller()).into());
        };
        if let Some(polygon) = &found.polygon {
            return Ok(Self::with_shape(BodyShape::Polygon(polygon.transformed(|corner| corner - frame.pivot()))));
        }
        let rect = found.rect.moved(-frame.pivot());
        Ok(Self::new(rect.width, rect.height).with_offset(rect.center().x, rect.max().y))
    }

    /// A circle about the object's position. Against solids, and as one, it is the square around it.
    pub fn circle(radius: f32) -> Self {
        let radius = valid_length(radius * 2.0) / 2.0;
        Self::with_shape(BodyShape::Circle(Rect::between(Vec2::splat(-radius), Vec2::splat(radius))))
    }

    /// A polygon of up to 256 corners, which count from the object's position. It may be concave, but must not cross itself.
    ///
    /// Unless it is solid or rigid, solids stop the box around it.
    #[track_caller]
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Result<Self> {
        Ok(Self::with_shape(BodyShape::Polygon(Polygon::new(corners).map_err(Diagnostic::at_caller())?)))
    }

    /// The surface of a bridge.
    pub(super) fn deck() -> Self {
        Self::with_shape(BodyShape::Deck(Box::default())).one_way()
    }

    /// Solid tiles, with the object's position at their top-left corner.
    pub fn tiles(grid: TileGrid) -> Self {
        Self::with_shape(BodyShape::Tiles(Box::new(grid))).solid()
    }

    pub(super) fn with_shape(shape: BodyShape) -> Self {
        Self {
            gravity_scale: 1.0,
            linear_drag: 0.0,
            quadratic_drag: 0.0,
            friction: 0.0,
            spin: 0.0,
            tethers: Vec::new(),
            drive: None,
            mask: Mask::default(),
            shape,
            response: Response::Slide,
            restitution: 0.0,
            mass: None,
            force: Vec2::ZERO,
            torque: 0.0,
            shift: Vec2::ZERO,
            is_dropping: false,
            ignores_gravity: false,
            grip: None,
            last_sweep: None,
            supports: [None; 4],
            crushed_by: None,
            was_crushed: false,
            velocity_change: Vec2::ZERO,
            ride: None,
            has_ladder_above: false,
            teleports: 0,
        }
    }

    /// Moves the shape away from the object's position.
    #[must_use]
    pub fn with_offset(mut self, x: f32, y: f32) -> Self {
        let offset = vec2(x, y);
        if offset.abs().cmplt(Vec2::splat(1e7)).all() {
            self.shape.move_by(offset);
        }
        self
    }

    /// Makes it bounce, keeping that share of its speed, from 0 to 1. It has a mass of 1 unless given another.
    #[must_use]
    pub fn bouncing(self, restitution: f32) -> Self {
        let restitution = if restitution > 0.0 { restitution.min(1.0) } else { 0.0 };
        let response = if self.as_rigid().is_some() { self.response } else { Response::Bounce };
        Self { response, restitution, mass: self.mass.or(Some(1.0)), ..self }
    }

    /// Makes it pass through everything, with no gravity, and only report what it touches. It turns with its object.
    ///
    /// In the layer `ladder` it is one, and its top is one-way like that of a ladder of tiles.
    #[must_use]
    pub fn reporting(self) -> Self {
        self.unstoppable(Response::Report)
    }

    /// Makes it a wall or a platform, with no gravity. However it is moved, it carries and pushes other bodies.
    #[must_use]
    pub fn solid(self) -> Self {
        self.unstoppable(Response::Solid)
    }

    /// Makes it a platform that is solid only to what comes down onto it.
    #[must_use]
    pub fn one_way(self) -> Self {
        self.unstoppable(Response::OneWay)
    }

    fn unstoppable(self, response: Response) -> Self {
        let shape = self.as_rigid().map(|rigid| rigid.upright.clone()).unwrap_or(self.shape);
        Self { response, shape, gravity_scale: 0.0, ..self }
    }

    /// Makes it tumble, roll and stack. It turns its object, and to other bodies it is a moving solid that they can push.
    ///
    /// It has a friction of 0.5, unless it has or gets another. This needs the Cargo feature `rigid-bodies`, and does nothing to tiles.
    #[must_use]
    pub fn rigid(self) -> Self {
        if !matches!(self.shape, BodyShape::Box(_) | BodyShape::Circle(_) | BodyShape::Polygon(_)) {
            return self;
        }
        RIGID_BODIES.note_use();
        let has_weight = matches!(self.response, Response::Slide | Response::Bounce);
        Self {
            shape: BodyShape::Rigid(Box::new(Rigid::new(self.shape))),
            response: Response::Solid,
            gravity_scale: if has_weight { self.gravity_scale } else { 1.0 },
            friction: if self.friction == 0.0 { RIGID_FRICTION } else { self.friction },
            ..self
        }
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
        self.shape.bounds()
    }

    /// Its tiles, if it is made of them.
    pub fn grid(&self) -> Option<&TileGrid> {
        if let BodyShape::Tiles(grid) = &self.shape { Some(grid) } else { None }
    }

    /// Its tiles, to change.
    pub fn grid_mut(&mut self) -> Option<&mut TileGrid> {
        if let BodyShape::Tiles(grid) = &mut self.shape { Some(grid) } else { None }
    }

    /// Its mass, by which forces and impulses are divided. It is 1 if it was given none.
    pub fn mass(&self) -> f32 {
        self.mass.unwrap_or(1.0)
    }

    /// Its moment of inertia about its centre, as a uniform plate or disc.
    pub fn inertia(&self) -> f32 {
        self.mass() * self.shape.center_and_inertia().1
    }

    /// Whether it is a rigid body that has come to rest, and is not simulated until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.as_rigid().is_some_and(|rigid| rigid.is_asleep)
    }

    #[inline]
    pub(super) fn as_rigid(&self) -> Option<&Rigid> {
        if let BodyShape::Rigid(rigid) = &self.shape
            && RIGID_BODIES.may_be_used()
        {
            Some(rigid)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn as_rigid_mut(&mut self) -> Option<&mut Rigid> {
        if let BodyShape::Rigid(rigid) = &mut self.shape { Some(rigid) } else { None }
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

    /// Lets an object, such as a ladder, carry it in place of the ground, as far as solids allow. `None` lets go.
    pub fn hold_on_to(&mut self, object: Option<Id>) {
        if self.grip.map(|grip| grip.id) != object {
            self.grip = object.map(|id| Grip { id, velocity: Vec2::ZERO, last_sweep: None });
        }
    }

    /// Whether the last step pressed it between solids, or found it inside one with no way out.
    pub fn is_crushed(&self) -> bool {
        self.crushed_by.is_some()
    }

    /// What forces and collisions added to its velocity in the last step. Any other change was made by game code.
    pub fn velocity_change(&self) -> Vec2 {
        self.velocity_change
    }

    /// Whether it stood on something, or bounced off the ground, in the last step.
    pub fn on_ground(&self) -> bool {
        self.supports[BELOW].is_some()
    }

    /// Whether all that it stands on is one-way, so that it can [drop through](Self::drop_through).
    pub fn on_one_way(&self) -> bool {
        self.supports[BELOW].is_some_and(|ground| ground.is_one_way)
    }

    /// Whether its top is against something.
    pub fn on_ceiling(&self) -> bool {
        self.supports[ABOVE].is_some()
    }

    /// Whether its left side is against something.
    pub fn on_left_wall(&self) -> bool {
        self.supports[LEFT].is_some()
    }

    /// Whether its right side is against something.
    pub fn on_right_wall(&self) -> bool {
        self.supports[RIGHT].is_some()
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Id> {
        self.supports[BELOW].map(|ground| ground.id)
    }

    /// What carried it in the last step: the ground, a crate or a ladder.
    pub(crate) fn carrier(&self) -> Option<Id> {
        self.grip.map(|grip| grip.id).or(self.ground())
    }

    /// The direction straight out of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.supports[BELOW].map(|ground| ground.normal)
    }

    /// How fast the ground, or what it [holds on to](Self::hold_on_to), is carrying it. That is not part of its own
    /// velocity.
    pub fn ground_velocity(&self) -> Vec2 {
        let ground = self.supports[BELOW].map(|ground| ground.velocity);
        self.grip.map(|grip| grip.velocity).or(ground).unwrap_or_default()
    }

    /// How many times its object has been teleported, or moved as abruptly. When that changes, a controller should
    /// forget the speed of what it stood on.
    pub fn teleports(&self) -> u32 {
        self.teleports
    }

    /// Counts a teleport, and forgets the speed of whatever carried the body before it.
    pub(super) fn note_teleport(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
        if let Some(ground) = &mut self.supports[BELOW] {
            ground.velocity = Vec2::ZERO;
        }
        if let Some(grip) = &mut self.grip {
            grip.velocity = Vec2::ZERO;
        }
    }

    /// The normal of each surface that it is against.
    pub(crate) fn contact_normals(&self) -> impl Iterator<Item = Vec2> {
        self.supports.iter().flatten().map(|support| support.normal)
    }

    /// Whether it stands on a solid, or on a body that does.
    pub(super) fn on_firm_ground(&self) -> bool {
        self.supports[BELOW].is_some_and(|ground| ground.is_firm)
    }

    #[inline]
    pub(crate) fn is_solid(&self) -> bool {
        matches!(self.response, Response::Solid | Response::OneWay)
    }

    /// Whether it is solid, and not one-way.
    pub(super) fn is_solid_on_all_sides(&self) -> bool {
        self.response == Response::Solid
    }

    #[inline]
    pub(super) fn is_ladder(&self) -> bool {
        self.response == Response::Report && self.grid().is_none() && self.mask.is_in(self.layer(), "ladder")
    }

    /// Whether all of it is a ladder. A level's ladder object is a grid of one cell.
    pub(super) fn is_piece_of_ladder(&self) -> bool {
        let is_one_ladder_tile =
            |grid: &TileGrid| grid.get(0, 0) == Tile::LADDER && grid.cell(0, 0).size() == grid.size();
        self.is_ladder() || self.grid().is_some_and(is_one_ladder_tile)
    }

    /// `point` counts from its object's position.
    pub(super) fn has_ladder_at(&self, point: Vec2) -> bool {
        match self.grid() {
            Some(grid) => {
                let (column, row) = grid.cell_at(point);
                grid.get(column, row) == Tile::LADDER
            }
            None => self.is_ladder() && self.rect().grown(0.25).contains(point),
        }
    }

    /// Whether other bodies can stand on it.
    #[inline]
    pub(super) fn is_solid_or_ladder(&self) -> bool {
        self.is_solid() || self.is_ladder()
    }

    /// Whether solids stop it.
    #[inline]
    pub(super) fn is_mover(&self) -> bool {
        matches!(self.response, Response::Slide | Response::Bounce) && !matches!(self.shape, BodyShape::Tiles(_))
    }

    /// Whether no force can act on it, and nothing is left from the last step, so that a step changes none of its fields.
    pub(super) fn is_inert(&self) -> bool {
        [self.gravity_scale, self.linear_drag, self.quadratic_drag, self.spin, self.torque] == [0.0; 5]
            && [self.force, self.shift, self.velocity_change] == [Vec2::ZERO; 3]
            && self.tethers.is_empty()
            && !matches!(self.shape, BodyShape::Rigid(_) | BodyShape::Deck(_))
            && self.drive.is_none()
            && self.supports.iter().all(Option::is_none)
            && self.crushed_by.is_none()
            && !(self.was_crushed || self.is_dropping || self.ignores_gravity)
    }

    /// Copies from the body that it replaces what that touched in the last step, and what was asked of it for the next.
    pub(super) fn take_over_from(&mut self, old: &Body) {
        self.force = old.force;
        self.torque = old.torque;
        self.shift = old.shift;
        self.is_dropping = old.is_dropping;
        self.ignores_gravity = old.ignores_gravity;
        self.grip = old.grip;
        self.supports = old.supports;
        self.crushed_by = old.crushed_by;
        self.was_crushed = old.was_crushed;
        self.velocity_change = old.velocity_change;
        self.ride = old.ride;
    }

    /// Whether it collides with other bodies that have mass.
    pub(super) fn has_mass(&self) -> bool {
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

    /// Its shape in the world. For all but a box or a circle, this is the box around it.
    #[inline]
    pub(crate) fn convex(&self, position: Vec2, rotation: f32) -> Convex {
        let rect = self.rect().moved(position);
        let shape = match self.shape {
            BodyShape::Circle(_) if !self.is_solid() => Convex::Circle(rect.center(), rect.width / 2.0),
            _ => Convex::Upright(rect),
        };
        if self.response == Response::Report { shape.turned(position, rotation) } else { shape }
    }

    /// Calls `found` with each convex piece of its shape in the world. Tiles are one piece, the box around them.
    #[inline]
    pub(crate) fn pieces(&self, position: Vec2, rotation: f32, mut found: impl FnMut(Convex)) {
        if self.shape.is_plain() {
            return found(self.convex(position, rotation));
        }
        let axis = if self.response == Response::Report { math::from_angle(rotation) } else { Vec2::X };
        self.shape.pieces(axis, &mut |piece| found(piece.moved(position)));
    }
}
