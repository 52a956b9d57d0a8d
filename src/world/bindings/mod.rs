//! Attributes that follow from others. Expressions, functions, joints and reaching limbs are links of one graph.

mod graph;
mod handle;
mod joint;
mod jumps;
mod reach;

use std::sync::Arc;

pub(super) use graph::Bindings;
pub(super) use handle::LinkHandle;
pub use joint::Joint;
pub use reach::Bend;
use reach::Reach;

use super::{Attr, Body, Id, World};
use crate::base::error::{Diagnostic, Result};
use crate::expr::Expr;

type Function = Arc<dyn Fn(&[f32]) -> f32 + Send + Sync>;

enum Rule {
    Expression(Expr),
    Function(Function),
    Joint { parent: Id, child: Id },
    Reach(Reach),
}

/// It sets its outputs from its inputs alone, so running it again changes nothing.
struct Link {
    inputs: Vec<Attr>,
    outputs: Vec<Attr>,
    rule: Rule,
    /// The object that made it [for itself](World::own_to), or else [`Id::WORLD`].
    own_to: Id,
}

impl Link {
    fn new(inputs: Vec<Attr>, outputs: Vec<Attr>, rule: Rule) -> Self {
        Self { inputs, outputs, rule, own_to: Id::WORLD }
    }

    fn is_joint(&self) -> bool {
        self.joint().is_some()
    }

    /// The parent and the child, if it is a joint.
    fn joint(&self) -> Option<(Id, Id)> {
        if let Rule::Joint { parent, child } = self.rule { Some((parent, child)) } else { None }
    }
}

/// When in a step the links run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    /// A solid or a ladder that moves now carries and pushes in this step, and one that moves later in the next.
    BeforeBodies,
    AfterBodies,
}

impl World {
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
        Ok(self.bind_text(owner, attribute, expression).map_err(Diagnostic::at_caller())?)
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
        let rule = Rule::Function(Arc::new(move |values| values.try_into().map_or(f32::NAN, &function)));
        Ok(self.drive(owner, attribute, sources.into(), rule).map_err(Diagnostic::at_caller())?)
    }

    /// Ends the binding or the [reach](Self::reach) that drives an attribute, which keeps its value.
    #[track_caller]
    pub fn unbind(&mut self, owner: Id, attribute: &str) -> Result {
        let targets = self.attr_group(owner, attribute).map_err(Diagnostic::at_caller())?;
        for target in targets.into_iter().flatten() {
            if self.bindings.driver(target).is_some_and(|link| !link.is_joint()) {
                self.bindings.remove_driver(target);
            }
        }
        Ok(())
    }

    /// What sets an attribute afresh in each step, in words.
    pub(crate) fn driver_of(&self, attr: Attr) -> Option<&'static str> {
        match self.bindings.driver(attr).map(|link| &link.rule) {
            Some(Rule::Joint { .. }) => Some("follows a parent; move its `local_` attributes"),
            Some(_) => Some("is bound; `unbind` it first"),
            None => attr.is_followed(self).then_some("follows an object; set the view's `follow` to `None` first"),
        }
    }

    pub(super) fn bind_text(&mut self, owner: Id, attribute: &str, text: &str) -> std::result::Result<(), Diagnostic> {
        let expr = Expr::parse(text)?;
        let inputs = expr.names.iter().map(|name| self.one_attr(owner, name)).collect::<std::result::Result<_, _>>()?;
        self.drive(owner, attribute, inputs, Rule::Expression(expr))
    }

    fn drive(&mut self, owner: Id, name: &str, inputs: Vec<Attr>, rule: Rule) -> std::result::Result<(), Diagnostic> {
        let outputs = self.settable_group(owner, name)?.into_iter().flatten().collect();
        self.link(Link::new(inputs, outputs, rule))
    }

    fn link(&mut self, link: Link) -> std::result::Result<(), Diagnostic> {
        let is_taken =
            |output: &&Attr| self.bindings.driver(**output).is_some_and(|old| old.is_joint() != link.is_joint());
        if let Some(taken) = link.outputs.iter().find(is_taken) {
            let problem =
                Diagnostic::error(format!("`{}` cannot follow both a parent and a binding", taken.label(self)));
            return Err(problem.with_help("bind `local_x`, `local_y`, `local_rotation` or `local_scale` of a child"));
        }
        if let Some(ring) = self.bindings.cycle_through(&link) {
            let ring: Vec<_> = ring.iter().map(|attr| attr.label(self)).collect();
            return Err(Diagnostic::error(format!("this would make a cycle: {}", ring.join(" ← "))));
        }
        let link = Arc::new(Link { own_to: self.own_to(&link), ..link });
        self.bindings.insert(link.clone());
        for place in link.inputs.iter().chain(&link.outputs).filter(|attr| attr.axis().is_some()) {
            // From now on it keeps the start of its sweep.
            if let Some(object) = self.get_mut(place.owner()) {
                object.extras();
            }
        }
        self.apply(&link, true, &mut Room::default());
        Ok(())
    }

    /// Runs every link, each after those that it reads.
    pub(super) fn settle_bindings(&mut self, moment: Moment) {
        let Some(order) = self.bindings.order() else { return };
        let moves_solid = |world: &World, link: &Link| {
            let is_place = |attr: &Attr| Attr::position(attr.owner()).any(|place| place == *attr);
            let is_solid = |attr: &Attr| world.get(attr.owner()).and_then(|it| it.body()).is_some_and(Body::bears);
            link.outputs.iter().any(|output| is_place(output) && is_solid(output))
        };
        if moment == Moment::BeforeBodies && !order.iter().any(|link| moves_solid(self, link)) {
            return;
        }
        let mut room = std::mem::take(&mut self.bindings.room);
        for link in order.iter() {
            if self.apply(link, false, &mut room).is_none() {
                self.bindings.remove_driver(link.outputs[0]);
            }
        }
        self.bindings.room = room;
    }

    /// `None` if something that it needs is gone. What a new link first does is a jump.
    fn apply(&mut self, link: &Link, is_new: bool, room: &mut Room) -> Option<()> {
        match &link.rule {
            &Rule::Joint { parent, child } => self.place_child(child, parent, is_new || self.has_any_pose_jumped(link)),
            Rule::Reach(reach) => reach.solve(self, &mut room.bones),
            Rule::Expression(_) | Rule::Function(_) => self.apply_formula(link, is_new, room),
        }
    }

    fn apply_formula(&mut self, link: &Link, is_new: bool, room: &mut Room) -> Option<()> {
        let old = link.outputs[0].exactly(self)?;
        let value = self.evaluate(link, 1.0, room)?;
        if !(value as f32).is_finite() {
            let label = link.outputs[0].label(self);
            self.report(Diagnostic::warning(format!(
                "the binding of `{label}` gave {}, so it kept its value",
                value as f32
            )));
            return Some(());
        }
        // Where it would have been had its inputs made their jumps first, and how it went on from there.
        let start = if self.would_show_as_jump(link.outputs[0], value - old) {
            let has_jumped = is_new || self.has_any_jumped(&link.inputs);
            if has_jumped { None } else { self.start_of_smooth_change(link, value, room) }
        } else {
            Some(old)
        };
        for &output in &link.outputs {
            let Some(start) = start else {
                self.jump_attr(output, value);
                continue;
            };
            output.set_exactly(self, value);
            if let Some(axis) = output.axis().filter(|_| start != old)
                && let Some(sweep_start) = &mut self[output.owner()].extras().sweep_start
            {
                sweep_start[axis] = start as f32;
            }
        }
        Some(())
    }

    /// A formula's value that far through this step, from 0 to 1. Only time and swept positions are known earlier.
    fn evaluate(&self, link: &Link, share: f64, room: &mut Room) -> Option<f64> {
        room.exact.clear();
        for input in &link.inputs {
            let (now, change) = if input.is_time() {
                self.time_of(link.outputs[0].owner())
            } else {
                let now = input.exactly(self)?;
                let start = input.axis().filter(|_| share < 1.0).map(|axis| self[input.owner()].sweep_start()[axis]);
                (now, start.map_or(0.0, |start| now - f64::from(start)))
            };
            room.exact.push(now - change * (1.0 - share));
        }
        match &link.rule {
            Rule::Expression(expr) => Some(expr.evaluate(&room.exact)),
            Rule::Function(function) => {
                room.values.clear();
                room.values.extend(room.exact.iter().map(|&value| value as f32));
                Some(function(&room.values).into())
            }
            Rule::Joint { .. } | Rule::Reach(_) => None,
        }
    }

    /// The value of `t` for an object, and how much this step has added. On the screen it goes on in a pause.
    fn time_of(&self, owner: Id) -> (f64, f64) {
        let is_on_screen = self.get(owner).is_some_and(|object| object.fixed_to_screen);
        let time = if is_on_screen { self.screen_time } else { self.time };
        let is_running = is_on_screen || !self.freeze.is_on;
        (time.as_secs_f64(), if is_running { self.step_duration().as_secs_f64() } else { 0.0 })
    }
}

/// Memory that is kept from step to step.
#[derive(Clone, Default)]
struct Room {
    exact: Vec<f64>,
    values: Vec<f32>,
    bones: Vec<reach::Bone>,
}
