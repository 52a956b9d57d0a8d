//! The one way to add logic to a world.

use std::borrow::Cow;
use std::hash::Hasher;

use dyn_clone::DynClone;

use super::{Event, Id, World};
use crate::time::Tick;

/// Logic that runs in each step, for an object or for the world. A closure can stand in: see [`World::each_step`].
///
/// ```
/// # use kineo::prelude::*;
/// #[derive(Clone)]
/// struct Walk { speed: f32 }
///
/// impl Behavior for Walk {
///     fn update(&mut self, me: Id, world: &mut World, _: &Tick) {
///         world[me].velocity.x = world.input.axis("left", "right") * self.speed;
///     }
/// }
///
/// let mut world = World::new(320, 180);
/// let hero = world.spawn(GameObject2D::empty());
/// world.attach(hero, Walk { speed: 90.0 });
/// world.step(&Tick::new(Duration::from_secs(1)).holding("right"));
/// assert_eq!(world[hero].position.x, 90.0);
/// ```
#[allow(unused_variables, reason = "the names document the methods")]
pub trait Behavior: Clone + Send + 'static {
    /// Runs once, as it is attached.
    fn on_attach(&mut self, me: Id, world: &mut World) {}

    /// Runs once in each step, before movement. `me` is its owner, which `world[me]` reaches for the whole step.
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {}

    /// Hears the events about its owner, and those about no object. The world's behaviours hear all events.
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {}

    /// Runs when it is [paused](World::pause).
    fn on_pause(&mut self, me: Id, world: &mut World) {}

    /// Runs when it is [resumed](World::resume) after a pause.
    fn on_resume(&mut self, me: Id, world: &mut World) {}

    /// Runs once it has been detached or has finished, to undo what it did to its owner. It does not run when it ends
    /// with its owner.
    fn on_detach(&mut self, me: Id, world: &mut World) {}

    /// Whether it has no more to do, and is to be detached. Asked after each call of `update` and `on_event`.
    fn is_finished(&self) -> bool {
        false
    }

    /// Does what is left to do at once, for [`World::finish`].
    fn finish(&mut self, me: Id, world: &mut World) {}

    /// Writes what it remembers to [`World::state_hash`], so that a replay notices a difference there at once.
    fn hash_state(&self, hasher: &mut dyn Hasher) {}

    /// For the overlay and [`World::detach_named`]; by default, its type's. Asked once, when it is attached.
    fn name(&self) -> Cow<'static, str> {
        let path = std::any::type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or_default().into()
    }

    /// Lower runs first, and equals run in the order that they were attached. Asked once, when it is attached.
    fn priority(&self) -> i32 {
        0
    }

    /// Whether `update` runs after movement and events, as a camera's should. Asked once, when it is attached.
    fn is_late(&self) -> bool {
        false
    }
}

/// The handle of an attached behaviour, closure or action, to [pause](World::pause), resume, finish or detach it.
// The fields are in the order that behaviours run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BehaviorId {
    pub(super) is_late: bool,
    pub(super) priority: i32,
    pub(super) serial: u64,
}

/// [`Behavior`] in a form that can be boxed.
pub(super) trait Boxed: Send + DynClone {
    /// These two give whether it has finished.
    fn run(&mut self, me: Id, world: &mut World, tick: &Tick) -> bool;
    fn hear(&mut self, me: Id, world: &mut World, event: &Event) -> bool;
    fn end(&mut self, me: Id, world: &mut World);
    fn set_paused(&mut self, me: Id, world: &mut World, is_paused: bool);
    fn detached(&mut self, me: Id, world: &mut World);
    fn hash(&self, hasher: &mut dyn Hasher);
}

dyn_clone::clone_trait_object!(Boxed);

impl<B: Behavior> Boxed for B {
    fn run(&mut self, me: Id, world: &mut World, tick: &Tick) -> bool {
        self.update(me, world, tick);
        self.is_finished()
    }

    fn hear(&mut self, me: Id, world: &mut World, event: &Event) -> bool {
        self.on_event(me, world, event);
        self.is_finished()
    }

    fn end(&mut self, me: Id, world: &mut World) {
        self.finish(me, world);
    }

    fn set_paused(&mut self, me: Id, world: &mut World, is_paused: bool) {
        if is_paused { self.on_pause(me, world) } else { self.on_resume(me, world) }
    }

    fn detached(&mut self, me: Id, world: &mut World) {
        self.on_detach(me, world);
    }

    fn hash(&self, hasher: &mut dyn Hasher) {
        self.hash_state(hasher);
    }
}

#[derive(Clone)]
pub(super) struct EachStep<F>(pub F);

impl<F: FnMut(Id, &mut World, &Tick) + Clone + Send + 'static> Behavior for EachStep<F> {
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        self.0(me, world, tick);
    }
}

#[derive(Clone)]
pub(super) struct Listener<F>(pub F);

impl<F: FnMut(Id, &mut World, &Event) + Clone + Send + 'static> Behavior for Listener<F> {
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        self.0(me, world, event);
    }
}
