//! The leaf of an action that changes attributes over time.

use std::panic::Location;

use glam::Vec2;

use super::{Curve, Ease};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::world::{Attr, Group, Id, World};

/// What a tween goes to or by: a number, a `Vec2`, a pair or a [`Color`]. One number serves all parts of `scale`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    numbers: [f32; 4],
    count: usize,
}

impl From<f32> for Amount {
    fn from(number: f32) -> Self {
        Self { numbers: [number; 4], count: 1 }
    }
}

impl From<Vec2> for Amount {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { numbers: [x, y, 0.0, 0.0], count: 2 }
    }
}

impl From<(f32, f32)> for Amount {
    fn from(pair: (f32, f32)) -> Self {
        Vec2::from(pair).into()
    }
}

impl From<Color> for Amount {
    fn from(Color { r, g, b, a }: Color) -> Self {
        Self { numbers: [r, g, b, a].map(|channel| f32::from(channel) / 255.0), count: 4 }
    }
}

#[derive(Clone)]
pub(super) enum Goal {
    To(Amount),
    By(Amount),
    Along { curve: Curve, is_facing: bool },
}

#[derive(Clone)]
pub(super) struct Tween {
    pub attribute: Name,
    pub goal: Goal,
    pub ease: Ease,
    /// In nanoseconds.
    pub length: u64,
    pub written_at: &'static Location<'static>,
}

/// A tween that has begun, and so knows its attributes and their first values.
#[derive(Clone)]
pub(super) struct Motion {
    attrs: Group,
    from: [f64; 4],
    goal: Goal,
    ease: Ease,
    pub length: u64,
}

impl Tween {
    /// With a wrong name it reports that, and only takes its time.
    pub fn begin(&self, me: Id, world: &World) -> Motion {
        let attrs = if world.has_owner(me) { self.attrs(me, world) } else { Ok([None; 4]) };
        let attrs = attrs.map_err(|problem| world.report(problem.in_code(self.written_at))).unwrap_or_default();
        let from = attrs.map(|attr| attr.and_then(|attr| attr.exactly(world)).unwrap_or_default());
        Motion { attrs, from, goal: self.goal.clone(), ease: self.ease, length: self.length }
    }

    fn attrs(&self, me: Id, world: &World) -> Result<Group, Diagnostic> {
        let (name, mut attrs) = (&self.attribute, world.settable_group(me, &self.attribute)?);
        let count = attrs.iter().flatten().count();
        let given = if let Goal::To(amount) | Goal::By(amount) = self.goal { amount.count } else { 2 };
        if given != 1 && given != count {
            let takes = if count == 1 { "1 number".into() } else { format!("{count} numbers") };
            return Err(Diagnostic::error(format!("`{name}` takes {takes}, but was given {given}")));
        }
        if matches!(self.goal, Goal::To(amount) | Goal::By(amount) if !amount.numbers.iter().all(|it| it.is_finite())) {
            return Err(Diagnostic::error(format!("the tween of `{name}` was given a number that is not finite")));
        }
        if let Some(driver) = attrs.iter().flatten().find_map(|&attr| world.driver_of(attr)) {
            return Err(Diagnostic::error(format!("a tween cannot move `{name}`, which {driver}")));
        }
        if let (Goal::Along { is_facing: true, .. }, Some(x)) = (&self.goal, attrs[0]) {
            let is_local = x == Attr::built_in(x.owner(), "local_x");
            attrs[2] = Some(Attr::built_in(x.owner(), if is_local { "local_rotation" } else { "rotation" }));
        }
        Ok(attrs)
    }
}

/// How attributes come to their new values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    /// Through those in between, as time passes.
    Gradual,
    /// At once, so that nothing is drawn or touched on the way.
    Jump,
}

impl Motion {
    /// Sets its attributes as they are that far into it.
    pub fn show(&self, elapsed: u64, change: Change, world: &mut World) {
        let share = if elapsed >= self.length { 1.0 } else { (elapsed as f64 / self.length as f64) as f32 };
        self.show_share(share, change, world);
    }

    pub fn show_share(&self, share: f32, change: Change, world: &mut World) {
        let progress = self.ease.at(share);
        let moved = |at: usize, distance: f64| self.from[at] + distance * f64::from(progress);
        let values = match &self.goal {
            Goal::To(to) if progress == 1.0 => to.numbers.map(f64::from),
            Goal::To(to) => std::array::from_fn(|at| moved(at, f64::from(to.numbers[at]) - self.from[at])),
            Goal::By(by) => std::array::from_fn(|at| moved(at, by.numbers[at].into())),
            Goal::Along { curve, is_facing } => {
                let angle = if *is_facing { curve.direction(progress).to_angle() } else { 0.0 };
                curve.at(progress).extend(angle).extend(0.0).as_dvec4().to_array()
            }
        };
        for (attr, value) in self.attrs.iter().zip(values) {
            match (attr, change) {
                (Some(attr), Change::Gradual) => attr.set_exactly(world, value),
                (Some(attr), Change::Jump) => world.jump_attr(*attr, value),
                (None, _) => {}
            }
        }
    }
}
