//! The one way to add logic to a world.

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

    /// Runs once in each step, before movement. `me` is its owner, which exists for the whole step.
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {}

    /// Hears the events about its owner, and those about no object. The world's behaviours hear all events.
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {}

    /// Lower runs first, and equals run in the order that they were attached. Asked once, when it is attached.
    fn priority(&self) -> i32 {
        0
    }

    /// Whether `update` runs after movement and events, as a camera's should. Asked once, when it is attached.
    fn is_late(&self) -> bool {
        false
    }
}

/// Names an attached behaviour or listener, for [`World::detach`].
// The fields are in the order that behaviours run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BehaviorId {
    pub(super) is_late: bool,
    pub(super) priority: i32,
    pub(super) serial: u64,
}

/// [`Behavior`] in a form that can be boxed.
pub(super) trait Boxed: Send {
    fn run(&mut self, me: Id, world: &mut World, tick: &Tick);
    fn hear(&mut self, me: Id, world: &mut World, event: &Event);
    fn duplicate(&self) -> Box<dyn Boxed>;
}

impl<B: Behavior> Boxed for B {
    fn run(&mut self, me: Id, world: &mut World, tick: &Tick) {
        self.update(me, world, tick);
    }

    fn hear(&mut self, me: Id, world: &mut World, event: &Event) {
        self.on_event(me, world, event);
    }

    fn duplicate(&self) -> Box<dyn Boxed> {
        Box::new(self.clone())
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

impl<F: FnMut(&mut World, &Event) + Clone + Send + 'static> Behavior for Listener<F> {
    fn on_event(&mut self, _: Id, world: &mut World, event: &Event) {
        self.0(world, event);
    }
}
