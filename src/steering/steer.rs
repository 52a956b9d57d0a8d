//! The rules that steering is made of.

use super::flocks::Kind;
use crate::{Id, Vec2, World};

/// A place, or an object wherever it is. A rule whose object is gone asks for nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// A place in the world.
    Place(Vec2),
    /// An object's position.
    Object(Id),
}

impl From<Vec2> for Target {
    fn from(place: Vec2) -> Self {
        Self::Place(place)
    }
}

impl From<Id> for Target {
    fn from(object: Id) -> Self {
        Self::Object(object)
    }
}

impl Target {
    pub(super) fn position(self, world: &World) -> Option<Vec2> {
        match self {
            Self::Place(place) => Some(place),
            Self::Object(id) => world.get(id).map(|object| object.position),
        }
    }
}

/// One rule of a [`Steering`](crate::Steering).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steer {
    pub(super) rule: Rule,
    /// How much it counts beside the other rules. At first this is 1.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    Seek(Target),
    Flee(Target, f32),
    Arrive(Target),
    Wander,
    AvoidSolids,
    Flock(Kind, f32),
}

impl Steer {
    fn new(rule: Rule) -> Self {
        Self { rule, weight: 1.0 }
    }

    /// Toward the target at full speed, and so past it and round again.
    pub fn seek(target: impl Into<Target>) -> Self {
        Self::new(Rule::Seek(target.into()))
    }

    /// Away from the target at full speed, while that is within `radius` pixels.
    pub fn flee(target: impl Into<Target>, radius: f32) -> Self {
        Self::new(Rule::Flee(target.into(), radius))
    }

    /// Toward the target, slowing down to stop on it.
    pub fn arrive(target: impl Into<Target>) -> Self {
        Self::new(Rule::Arrive(target.into()))
    }

    /// Onward at full speed, in lazy curves.
    pub fn wander() -> Self {
        Self::new(Rule::Wander)
    }

    /// Away from the solids ahead. The nearer one is, the more this overrules all else.
    pub fn avoid_solids() -> Self {
        Self::new(Rule::AvoidSolids)
    }

    /// Away from the others of its flock that are within `radius` pixels.
    pub fn separation(radius: f32) -> Self {
        Self::new(Rule::Flock(Kind::Separation, radius))
    }

    /// The way that the others of its flock within `radius` pixels are going.
    pub fn alignment(radius: f32) -> Self {
        Self::new(Rule::Flock(Kind::Alignment, radius))
    }

    /// Toward the middle of the others of its flock that are within `radius` pixels.
    pub fn cohesion(radius: f32) -> Self {
        Self::new(Rule::Flock(Kind::Cohesion, radius))
    }

    /// Sets [`weight`](Self::weight).
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}
