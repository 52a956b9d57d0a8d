//! Moves the bodies of one step. Solids go first, and then each other body flies, slides or bounces among them.
//!
//! This file has what the solver's stages share. `step` lists the stages in order, and each other file is one of them.

mod impacts;
mod ladders;
mod platforms;
mod reshaping;
mod riders;
mod rows;
mod step;
mod travel;

use glam::{DVec2, Vec2};

use super::forces::{Environment, Flight, fly};
use super::paths::Turn;
use super::solids::{Solids, Terrain, Which};
use crate::base::error::Log;
use crate::base::geometry::Rect;
use crate::collide::{BroadPhase, Bump, Gait, Mover, Nearby};
use crate::world::body::{Body, LastSweep, Support};
use crate::world::event::Event;
use crate::world::free_move::invalid_motion_error;
use crate::world::id::Id;
use crate::world::limits::{is_in_range, is_valid_motion};
use crate::world::object::GameObject2D;
use crate::world::objects::Objects;

/// In its methods, an `index` is a place in the world's list, and a `number` is a place in [`Workspace::movers`].
pub(super) struct Solver<'a> {
    pub objects: &'a mut Objects,
    pub work: &'a mut Workspace,
    /// The bodies that hold on to something.
    pub climbers: &'a mut Vec<Id>,
    pub events: &'a mut Vec<Event>,
    pub log: &'a Log,
    pub gravity: Vec2,
    pub seconds: f32,
}

/// The lists that a step works in. They are kept only for their memory, so a snapshot leaves them out.
#[derive(Default)]
pub(super) struct Workspace {
    /// The indexes of the bodies that neither coast nor rest.
    pub bodies: Vec<usize>,
    /// The bodies that solids stop.
    movers: Vec<MovingBody>,
    /// The index of each mover that stands on or holds something with no velocity, and what that is.
    pub carried_by_still: Vec<(usize, Id)>,
    pub turns: Vec<Turn>,
    solids: Solids,
    /// Whether any body collides with others.
    has_mass: bool,
    pub has_rigid_bodies: bool,
    /// The index of each rigid body, with the area that it covers in this step.
    rigid_areas: Vec<(usize, Rect)>,
    /// Whether any solid is a rigid body or a bridge.
    has_new_shapes: bool,
    /// The indexes of the movers that stand on other movers, lowest first.
    riders: Vec<usize>,
    /// The blocks around a mover.
    nearby: Nearby,
    /// The index of the mover that `nearby` stays valid for, since no solid moves while it travels.
    traveller: Option<usize>,
    /// This holds the movers, and later only those with mass.
    broad: BroadPhase,
    near_platform: Vec<u32>,
    /// The numbers of the movers with mass, in the order of the broad phase.
    massive: Vec<usize>,
    /// How many others each of those meets.
    meeting_counts: Vec<u8>,
    meetings: Vec<Meeting>,
    rows: Rows,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A body that solids stop, in one step.
#[derive(Clone, Copy)]
pub(super) struct MovingBody {
    pub index: usize,
    /// Where it was when behaviours had run.
    start: DVec2,
    /// The index of the moving solid that carries it, and where that is to take it.
    carried: Option<(usize, DVec2)>,
    /// How far it has been pushed in rows of bodies with mass, in all.
    pushed: f32,
}

/// The numbers of two movers, and the fraction of the step at which they first meet.
#[derive(Clone, Copy)]
struct Meeting {
    time: f32,
    pair: [usize; 2],
}

/// The lists for separating rows of bodies with mass.
#[derive(Default)]
struct Rows {
    pairs: Vec<[usize; 2]>,
    /// The movers that may be in the way, for each push that is in progress.
    ahead: Vec<usize>,
    /// The movers that the separation of one pair has pressed against solids.
    pinned: Vec<Pin>,
    /// The furthest that any mover can be from where the broad phase has it.
    drift: f32,
    pushes_left: usize,
}

/// A mover that can go no further in a direction.
#[derive(Clone, Copy)]
struct Pin {
    number: usize,
    direction: Vec2,
    /// What stops it, or stops the row that it is in.
    solid: Support,
}

/// An object as a box that can move among solids, and its body.
#[inline]
pub(super) fn mover_of<'a, 'b>(object: &'b GameObject2D, nearby: &'a mut Nearby) -> Option<(Mover<'a>, &'b Body)> {
    let body = object.body()?;
    let fitted_box = object.extras.as_ref()?.fitted_box.filter(|_| body.is_mover());
    let mut mover = Mover::new(object.exact_position(), fitted_box.unwrap_or_else(|| body.rect()), nearby);
    mover.is_standing = body.on_ground() && !body.is_dropping;
    Some((mover, body))
}

/// Where the move began along which an object carries and pushes bodies in this step. After a teleport, that is where
/// the object is now.
#[inline]
fn carry_start(object: &GameObject2D, last_sweep: Option<LastSweep>) -> DVec2 {
    match last_sweep {
        _ if !object.moved_smoothly || !is_in_range(object.previous) || !is_in_range(object.position) => {
            object.exact_position()
        }
        Some(sweep) if sweep.last_position == object.previous => sweep.swept_to,
        _ => object.previous.as_dvec2(),
    }
}

impl Solver<'_> {
    /// The velocity that makes that move in this step.
    #[inline]
    fn velocity_of(&self, motion: Vec2) -> Vec2 {
        if self.seconds > 0.0 { motion / self.seconds } else { Vec2::ZERO }
    }

    /// The surface of the solid that a mover has met.
    #[inline]
    fn support(&self, bump: Bump) -> Support {
        let index = bump.owner as usize;
        let velocity = self.work.solids.find(index).map_or(Vec2::ZERO, |solid| solid.velocity);
        let id = self.objects.entries()[index].id;
        Support { id, normal: bump.normal, velocity, is_one_way: bump.is_one_way, is_firm: true }
    }

    /// Calls `work` with a mover at an object's position, and the solids as its body sees them. Returns where the mover
    /// ended, and leaves the object where it was.
    #[inline]
    fn with_mover<T>(
        &mut self,
        index: usize,
        which: Which,
        work: impl FnOnce(&mut Mover<'_>, &Terrain<'_>, &Body) -> T,
    ) -> Option<(DVec2, T)> {
        let objects = &*self.objects;
        if self.work.traveller != Some(index) {
            self.work.nearby.forget();
        }
        let object = &objects.entries()[index];
        let (mut mover, body) = mover_of(object, &mut self.work.nearby)?;
        let is_on_screen = object.fixed_to_screen;
        let terrain = Terrain { solids: &self.work.solids, objects, mask: &body.mask, is_on_screen, which };
        let outcome = work(&mut mover, &terrain, body);
        Some((mover.place(), outcome))
    }

    /// Moves an object as far as solids allow.
    fn slide(&mut self, index: usize, motion: Vec2, which: Which) {
        self.displace(index, motion, which, Gait::Slide);
    }

    /// The same for a push, which from the side takes a standing body down slopes as walking would. Returns how far it
    /// went, and what it met along each axis.
    fn push(&mut self, index: usize, motion: Vec2, which: Which) -> (Vec2, [Option<Bump>; 2]) {
        let object = &self.objects.entries()[index];
        let is_standing = object.velocity.y >= 0.0 && object.body().is_some_and(Body::on_firm_ground);
        self.displace(index, motion, which, if is_standing && motion.y == 0.0 { Gait::Walk } else { Gait::Slide })
    }

    fn displace(&mut self, index: usize, motion: Vec2, which: Which, gait: Gait) -> (Vec2, [Option<Bump>; 2]) {
        let moved = self.with_mover(index, which, |mover, terrain, body| {
            mover.is_dropping = body.is_dropping;
            mover.travel(terrain, motion, gait)
        });
        let Some((end, bumps)) = moved else { return Default::default() };
        let object = self.objects.entry_mut(index);
        let start = object.exact_position();
        object.set_exact_position(end);
        ((end - start).as_vec2(), bumps)
    }

    /// An object's flight from where it is. If that is enormous or not a number, it is reported, and the object stops.
    #[inline]
    fn flight(&self, index: usize, seconds: f32, has_shift: bool) -> Flight {
        let object = &self.objects.entries()[index];
        let still = Flight { distance: Vec2::ZERO, velocity: Vec2::ZERO };
        let Some(body) = object.body() else { return still };
        let mut flight = fly(
            body,
            object,
            &Environment { objects: self.objects, gravity: self.gravity, step: self.seconds },
            seconds,
        );
        flight.distance += if has_shift { body.shift } else { Vec2::ZERO };
        if is_valid_motion(object.position + flight.distance, flight.velocity) {
            return flight;
        }
        self.log.add(invalid_motion_error(object));
        still
    }

    /// Takes a body out of any solid that it has grown into, was put into, or was left in by a crush. It is about to
    /// move by `motion`.
    #[inline]
    fn escape_solids(&mut self, index: usize, motion: Vec2) {
        self.fit(index);
        let escape = |mover: &mut Mover<'_>, terrain: &Terrain<'_>, _: &Body| {
            mover.look_ahead(terrain, motion);
            mover.escape(terrain)
        };
        let Some((mut position, mut outcome)) = self.with_mover(index, Which::All, escape) else { return };
        if let Some(rigid) = self.rigid_body_sunk_into(index, position) {
            self.work.nearby.forget();
            (position, outcome) = self.with_mover(index, Which::Except(rigid), escape).unwrap_or((position, outcome));
            self.work.nearby.forget();
        }
        let crusher = outcome.err().map(|owner| self.objects.entries()[owner as usize].id);
        let object = self.objects.entry_mut(index);
        object.set_exact_position(position);
        if let (Some(crusher), Some(body)) = (crusher, object.body_mut()) {
            body.crushed_by.get_or_insert(crusher);
        }
    }

    /// Gives a body as much of its size as there is room for.
    #[inline]
    fn fit(&mut self, index: usize) {
        let object = self.objects.entry_mut(index);
        let Some(wanted) = object.body().map(Body::rect) else { return };
        if *object.extras().fitted_box.get_or_insert(wanted) == wanted {
            return;
        }
        if let Some((position, fitted)) =
            self.with_mover(index, Which::All, |mover, terrain, _| mover.resize(terrain, wanted))
        {
            let object = self.objects.entry_mut(index);
            object.set_exact_position(position);
            object.extras().fitted_box = Some(fitted);
        }
    }
}
