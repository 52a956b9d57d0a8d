//! The one way to add logic to a world.

use std::borrow::Cow;
use std::hash::Hasher;

use dyn_clone::DynClone;

use crate::time::Tick;
use crate::world::event::Event;
use crate::world::id::Id;
use crate::world::state::World;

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

    /// Hears the events about its owner, and those about no object, except sounds. The world's behaviours hear all events.
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        // A type that keeps this default has no use for events, and thousands of them would be handed each one.
        world.behaviors.stop_delivering_to::<Self>();
    }

    /// Runs when it is [suspended](World::suspend).
    fn on_suspend(&mut self, me: Id, world: &mut World) {}

    /// Runs when it is [resumed](World::resume) after being suspended.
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

    /// The name by which [`World::detach_named`] finds it and the overlay shows it. By default it has none, and the
    /// overlay shows its type. Asked once, when it is attached.
    fn name(&self) -> Cow<'static, str> {
        Cow::Borrowed("")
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

/// [`Behavior`] in a form that can be boxed.
pub(crate) trait DynBehavior: Send + DynClone {
    /// Calls `update`, and returns whether the behaviour has finished.
    fn run(&mut self, me: Id, world: &mut World, tick: &Tick) -> bool;
    /// Calls `on_event`, and returns whether the behaviour has finished.
    fn hear(&mut self, me: Id, world: &mut World, event: &Event) -> bool;
    fn end(&mut self, me: Id, world: &mut World);
    fn set_suspended(&mut self, me: Id, world: &mut World, is_suspended: bool);
    fn detached(&mut self, me: Id, world: &mut World);
    fn hash(&self, hasher: &mut dyn Hasher);
}

dyn_clone::clone_trait_object!(DynBehavior);

impl<B: Behavior> DynBehavior for B {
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

    fn set_suspended(&mut self, me: Id, world: &mut World, is_suspended: bool) {
        if is_suspended { self.on_suspend(me, world) } else { self.on_resume(me, world) }
    }

    fn detached(&mut self, me: Id, world: &mut World) {
        self.on_detach(me, world);
    }

    fn hash(&self, hasher: &mut dyn Hasher) {
        self.hash_state(hasher);
    }
}

/// A closure that runs as [`Behavior::update`] does.
#[derive(Clone)]
pub(crate) struct EachStep<F>(pub F);

impl<F: FnMut(Id, &mut World, &Tick) + Clone + Send + 'static> Behavior for EachStep<F> {
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        self.0(me, world, tick);
    }
}

/// A closure that runs as [`Behavior::on_event`] does.
#[derive(Clone)]
pub(crate) struct OnEvent<F>(pub F);

impl<F: FnMut(Id, &mut World, &Event) + Clone + Send + 'static> Behavior for OnEvent<F> {
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        self.0(me, world, event);
    }
}
