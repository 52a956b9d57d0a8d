//! Attributes, and the bindings and joints that make them follow each other.

use glam::Vec2;

use crate::base::error::{Diagnostic, Result};
use crate::world::attr::{Attr, Group};
use crate::world::bindings::Bend;
use crate::world::id::Id;
use crate::world::object::GameObject2D;
use crate::world::state::World;

impl Attr {
    /// Its value, or `None` once its object or view is gone.
    pub fn get(self, world: &World) -> Option<f32> {
        self.exactly(world).map(|value| value as f32)
    }

    /// Sets its value. This does nothing if its object is gone, if it is `t`, or if the value is not finite.
    pub fn set(self, world: &mut World, value: f32) {
        self.set_exactly(world, value.into());
    }

    /// The time and positions are more exact than an `f32`.
    pub(crate) fn exactly(self, world: &World) -> Option<f64> {
        world.attr_reader().get(self)
    }

    pub(crate) fn set_exactly(self, world: &mut World, value: f64) {
        world.binder().attrs.set(self, value);
    }
}

impl World {
    /// The attribute that `name` means to an object or to [`Id::WORLD`].
    ///
    /// It is one of [its own](Self::attrs) or the world's, or after a dot one of `parent`, of `camera`, or of the object
    /// of that name: `alpha`, `score`, `camera.zoom`, `door.y`.
    #[track_caller]
    pub fn attr(&self, owner: Id, name: &str) -> Result<Attr> {
        Ok(self.attr_reader().find(owner, name).map_err(Diagnostic::at_caller())?)
    }

    /// All the attributes of an object, or of the world and its views, with their names.
    pub fn attrs(&self, owner: Id) -> Vec<(String, Attr)> {
        self.attr_reader().list(owner)
    }

    /// Gives an object, or [`Id::WORLD`], a variable of the game's own, or sets the one that it has.
    #[track_caller]
    pub fn define(&mut self, owner: Id, name: &str, value: f32) -> Result<Attr> {
        Ok(self.binder().attrs.define(owner, name, value).map_err(Diagnostic::at_caller())?)
    }

    /// Keeps an [attribute](Self::attr) equal to an expression, such as `other.x`, `sin(t) * 8` or `(a.x + b.x) / 2`.
    ///
    /// It holds at once, replaces an earlier binding, and ends when an object that it names is gone. An unknown name
    /// or a cycle is refused.
    ///
    /// ```
    /// # use kineo::prelude::*;
    /// let mut world = World::new(320, 180);
    /// world.spawn(GameObject2D::empty().named("hero").moving(10.0, 0.0));
    /// let shadow = world.spawn(GameObject2D::empty());
    /// world.bind(shadow, "x", "hero.x + 2")?;
    /// world.step(&Tick::hz(1));
    /// assert_eq!(world[shadow].position.x, 12.0);
    /// # kineo::Result::Ok(())
    /// ```
    #[track_caller]
    pub fn bind(&mut self, owner: Id, attribute: &str, expression: &str) -> Result {
        Ok(self.binder().bind_expression(owner, attribute, expression).map_err(Diagnostic::at_caller())?)
    }

    /// The same with a function, which gets the values of `sources` and should depend on nothing else.
    #[track_caller]
    pub fn bind_with<const N: usize>(
        &mut self,
        owner: Id,
        attribute: &str,
        sources: [Attr; N],
        function: impl Fn([f32; N]) -> f32 + Send + Sync + 'static,
    ) -> Result {
        let function = Box::new(move |values: &[f32]| values.try_into().map_or(f32::NAN, &function));
        Ok(self.binder().bind_function(owner, attribute, sources.into(), function).map_err(Diagnostic::at_caller())?)
    }

    /// Ends the binding or the [reach](Self::reach) that sets an attribute, which keeps its value.
    #[track_caller]
    pub fn unbind(&mut self, owner: Id, attribute: &str) -> Result {
        Ok(self.binder().unbind(owner, attribute).map_err(Diagnostic::at_caller())?)
    }

    /// Makes an object a part of another, so that it follows its position, rotation, scale and flips, and goes with it.
    ///
    /// The child's position, rotation, scale and flips as they are now become its [`Joint`](crate::Joint), and so count from the parent.
    #[track_caller]
    pub fn join(&mut self, child: Id, parent: Id) -> Result {
        Ok(self.binder().join(child, parent, None).map_err(Diagnostic::at_caller())?)
    }

    /// The same, from a named point of the parent's current frame. On a frame with no such point, it stays where it was.
    ///
    /// Each bone of a skeleton is such a point, and the child also turns with it.
    #[track_caller]
    pub fn join_at(&mut self, child: Id, parent: Id, point: &str) -> Result {
        if let Some(parent) = self.get(parent)
            && let Some(problem) = parent.unknown_point(point)
        {
            return Err(problem.into());
        }
        Ok(self.binder().join(child, parent, Some(point.into())).map_err(Diagnostic::at_caller())?)
    }

    /// Lets go of a child, which stays where it is.
    pub fn unjoin(&mut self, child: Id) {
        self.binder().unjoin(child);
    }

    /// Keeps turning the joined objects from `root` down to `tip`'s parent, so that `tip`'s pivot is on `target`'s.
    ///
    /// Out of reach, the limb points straight at it. [`unbind`](Self::unbind) a bone's `local_rotation` to end it.
    #[track_caller]
    pub fn reach(&mut self, root: Id, tip: Id, target: Id, bend: Bend) -> Result {
        Ok(self.binder().reach(root, tip, target, bend).map_err(Diagnostic::at_caller())?)
    }

    /// The attributes that a tween of that name would set.
    pub(crate) fn settable_group(&self, from: Id, name: &str) -> std::result::Result<Group, Diagnostic> {
        self.attr_reader().find_settable(from, name)
    }

    /// Why a tween cannot set an attribute, if something else sets it afresh in each step.
    pub(crate) fn driver_of(&self, attr: Attr) -> Option<&'static str> {
        let follows = "follows an object; set the view's `follow` to `None` first";
        self.bindings.describe_driver(attr).or_else(|| self.attr_reader().is_followed(attr).then_some(follows))
    }

    /// Sets an attribute to a value that it does not travel to.
    pub(crate) fn jump_attr(&mut self, attr: Attr, value: f64) {
        self.binder().jump(attr, value);
    }

    /// The parent of the part with that id, and the offset from there at which the part is drawn.
    ///
    /// A part that has jumped, as with a flip or a new frame, is not drawn on the way, but still goes with its parent.
    pub(crate) fn drawn_on_parent(&self, id: Id, part: &GameObject2D, blend: f32) -> Option<(Id, Vec2)> {
        let joint = part.joint().filter(|joint| self.bindings.parent_of(id) == Some(joint.parent()))?;
        let back = if joint.placed_in_step == self.timing.ticks { 1.0 - blend } else { 0.0 };
        Some((joint.parent(), joint.offset + (joint.previous_offset - joint.offset) * back))
    }
}
