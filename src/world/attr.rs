//! The address of one number in a world, which tweens, bindings and level files share.

use std::panic::Location;

use glam::Vec2;

use super::object::Quantized;
use super::{GameObject2D, Id, View, World};
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::{Diagnostic, Result, suggest};
use crate::base::name::Name;
use crate::expr;
use crate::model::level::is_named;

/// One built-in attribute of a `T`.
struct Row<T> {
    name: &'static str,
    get: fn(&T) -> Option<f32>,
    set: fn(&mut T, f32),
}

const fn row<T>(name: &'static str, get: fn(&T) -> Option<f32>, set: fn(&mut T, f32)) -> Row<T> {
    Row { name, get, set }
}

fn place_in<T>(table: &[Row<T>], name: &str) -> Option<u8> {
    table.iter().position(|row| row.name == name).map(|at| at as u8)
}

/// An attribute that is stored as a whole number.
macro_rules! quantized {
    ($name:literal, $which:ident) => {
        row($name, |it| Some(it.precise(Quantized::$which)), |it, value| it.set_precise(Quantized::$which, value))
    };
}

/// An attribute of the joint of an object that may have none.
macro_rules! of_joint {
    ($name:literal, $($field:ident).+) => {
        row($name, |it| Some(it.joint()?.$($field).+), |it, to| _ = it.joint_mut().map(|it| it.$($field).+ = to))
    };
}

/// The first [`POSE`] place an object in the world, and the [`LOCAL`] after them place it on its parent.
const OF_OBJECT: [Row<GameObject2D>; 23] = [
    row("x", |it| Some(it.position.x), |it, value| it.position.x = value),
    row("y", |it| Some(it.position.y), |it, value| it.position.y = value),
    row("rotation", |it| Some(it.rotation), |it, value| it.rotation = value),
    row("scale_x", |it| Some(it.scale.x), |it, value| it.scale.x = value),
    row("scale_y", |it| Some(it.scale.y), |it, value| it.scale.y = value),
    row("flip_x", |it| Some(it.flip_x.into()), |it, value| it.flip_x = value >= 0.5),
    row("flip_y", |it| Some(it.flip_y.into()), |it, value| it.flip_y = value >= 0.5),
    of_joint!("local_x", position.x),
    of_joint!("local_y", position.y),
    of_joint!("local_rotation", rotation),
    of_joint!("local_scale_x", scale.x),
    of_joint!("local_scale_y", scale.y),
    quantized!("red", Red),
    quantized!("green", Green),
    quantized!("blue", Blue),
    quantized!("alpha", Alpha),
    quantized!("flash", Flash),
    row("visible", |it| Some(it.visible.into()), |it, value| it.visible = value >= 0.5),
    quantized!("z", Z),
    row("velocity_x", |it| Some(it.velocity.x), |it, value| it.velocity.x = value),
    row("velocity_y", |it| Some(it.velocity.y), |it, value| it.velocity.y = value),
    row("animation_speed", |it| Some(it.playhead()?.rate()), |it, to| _ = it.playhead_mut().map(|it| it.set_rate(to))),
    row(
        "emission",
        |it| Some(it.emitter_ref()?.emission),
        |it, value| _ = it.emitter_mut().map(|it| it.emission = value),
    ),
];
const POSE: u8 = 7;
const LOCAL: u8 = 5;

const OF_VIEW: [Row<View>; 3] = [
    row("x", |it| Some(it.center().x), |it, value| it.look_at(Vec2::new(value, it.center().y))),
    row("y", |it| Some(it.center().y), |it, value| it.look_at(Vec2::new(it.center().x, value))),
    row("zoom", |it| Some(it.zoom), |it, value| it.zoom = value),
];

/// Names that stand for several attributes.
const GROUPS: [(&str, &[&str]); 6] = [
    ("position", &["x", "y"]),
    ("scale", &["scale_x", "scale_y"]),
    ("velocity", &["velocity_x", "velocity_y"]),
    ("tint", &["red", "green", "blue", "alpha"]),
    ("local_position", &["local_x", "local_y"]),
    ("local_scale", &["local_scale_x", "local_scale_y"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Field {
    /// These count in the tables above.
    OfObject(u8),
    OfView {
        view: u16,
        field: u8,
    },
    Variable(u32),
    Time,
}

/// The address of one number: an object's `x` or `alpha`, `camera.zoom`, or a [variable](World::define).
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// let door = world.spawn(GameObject2D::empty().named("door"));
/// world.attr(Id::WORLD, "door.y")?.set(&mut world, 40.0);
/// assert_eq!(world.attr(door, "y")?.get(&world), Some(40.0));
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attr {
    owner: Id,
    field: Field,
}

/// The attributes that one name stands for.
pub(crate) type Group = [Option<Attr>; 4];

impl Attr {
    /// Its object, or [`Id::WORLD`].
    pub fn owner(self) -> Id {
        self.owner
    }

    /// `None` once its object or view is gone.
    pub fn get(self, world: &World) -> Option<f32> {
        self.exactly(world).map(|value| value as f32)
    }

    /// Does nothing if its object is gone, if it is `t`, or if the value is not finite.
    pub fn set(self, world: &mut World, value: f32) {
        self.set_exactly(world, value.into());
    }

    /// A position keeps more of the value than an `f32` holds.
    pub(crate) fn set_exactly(self, world: &mut World, exact: f64) {
        let value = exact as f32;
        match self.field {
            _ if !value.is_finite() => None,
            Field::OfObject(axis @ (0 | 1)) => world.get_mut(self.owner).map(|object| {
                (OF_OBJECT[usize::from(axis)].set)(object, value);
                object.remainder[axis.into()] = (exact - f64::from(value)) as f32;
            }),
            Field::OfObject(at) => world.get_mut(self.owner).map(|it| (OF_OBJECT[usize::from(at)].set)(it, value)),
            Field::OfView { view, field } => world.views_mut().nth(view.into()).map(|view| {
                (OF_VIEW[usize::from(field)].set)(view, value);
                view.keep_in_limits();
            }),
            Field::Variable(at) => {
                world.variables_mut(self.owner).and_then(|it| it.get_mut(at as usize)).map(|it| it.1 = value)
            }
            Field::Time => None,
        };
    }

    /// An `f32` would make the time jerky within hours, and a position far from the origin too.
    pub(crate) fn exactly(self, world: &World) -> Option<f64> {
        let value = match self.field {
            Field::OfObject(axis @ (0 | 1)) => return Some(world.get(self.owner)?.exact_position()[axis.into()]),
            Field::OfObject(at) => (OF_OBJECT[usize::from(at)].get)(world.get(self.owner)?)?,
            Field::OfView { view, field } => (OF_VIEW[usize::from(field)].get)(world.views().nth(view.into())?)?,
            Field::Variable(at) => world.variables(self.owner).get(at as usize)?.1,
            Field::Time => return Some(world.time().as_secs_f64()),
        };
        Some(value.into())
    }

    /// Of an object; `name` is in the table.
    pub(crate) fn built_in(owner: Id, name: &str) -> Self {
        Self { owner, field: Field::OfObject(place_in(&OF_OBJECT, name).unwrap_or(0)) }
    }

    /// All that place an object in the world.
    pub(super) fn pose(owner: Id) -> impl Iterator<Item = Self> {
        (0..POSE).map(move |at| Self { owner, field: Field::OfObject(at) })
    }

    /// An object's `x` and `y`.
    pub(super) fn position(owner: Id) -> impl Iterator<Item = Self> {
        Self::pose(owner).take(2)
    }

    /// All that place an object on its parent.
    pub(super) fn local_pose(owner: Id) -> impl Iterator<Item = Self> {
        (POSE..POSE + LOCAL).map(move |at| Self { owner, field: Field::OfObject(at) })
    }

    /// 0 for an object's `x`, and 1 for its `y`.
    pub(super) fn axis(self) -> Option<usize> {
        if let Field::OfObject(axis @ (0 | 1)) = self.field { Some(axis.into()) } else { None }
    }

    /// The number of the view that it belongs to.
    pub(super) fn view(self) -> Option<usize> {
        if let Field::OfView { view, .. } = self.field { Some(view.into()) } else { None }
    }

    pub(super) fn is_time(self) -> bool {
        self.field == Field::Time
    }

    /// Whether it is the place of a view that follows something.
    pub(super) fn is_followed(self, world: &World) -> bool {
        let Field::OfView { view, field: 0 | 1 } = self.field else { return false };
        let follow = world.views().nth(view.into()).and_then(|it| it.follow.as_ref());
        follow.is_some_and(|follow| world.objects.is_present(follow.target))
    }

    /// Whether a name with no dot is an attribute or a group of any object.
    pub(super) fn is_built_in(name: &str) -> bool {
        place_in(&OF_OBJECT, name).is_some() || GROUPS.iter().any(|it| it.0 == name)
    }

    /// As [`World::attr`] takes it from its owner.
    fn name(self, world: &World) -> String {
        match self.field {
            Field::OfObject(at) => OF_OBJECT[usize::from(at)].name.into(),
            Field::OfView { view: 0, field } => format!("camera.{}", OF_VIEW[usize::from(field)].name),
            Field::OfView { view, field } => format!("camera{}.{}", view + 1, OF_VIEW[usize::from(field)].name),
            Field::Variable(at) => world.variables(self.owner).get(at as usize).map_or("?", |it| &it.0).into(),
            Field::Time => "t".into(),
        }
    }

    /// With its owner's name, for a message.
    pub(super) fn label(self, world: &World) -> String {
        if self.owner == Id::WORLD {
            self.name(world)
        } else {
            format!("{}.{}", world.label(self.owner), self.name(world))
        }
    }
}

impl Digest for Attr {
    fn digest(&self, hasher: &mut StateHasher) {
        let field = match self.field {
            Field::OfObject(at) => (0, u32::from(at)),
            Field::OfView { view, field } => (1, u32::from(view) << 8 | u32::from(field)),
            Field::Variable(at) => (2, at),
            Field::Time => (3, 0),
        };
        hasher.add(&(self.owner, field));
    }
}

impl World {
    /// The attribute that `name` means to an object or to [`Id::WORLD`].
    ///
    /// It is one of [its own](Self::attrs) or the world's, or after a dot one of `parent`, of `camera`, or of the object
    /// of that name: `alpha`, `score`, `camera.zoom`, `door.y`.
    #[track_caller]
    pub fn attr(&self, owner: Id, name: &str) -> Result<Attr> {
        Ok(self.one_attr(owner, name).map_err(Diagnostic::at_caller())?)
    }

    /// All the attributes of an object, or of the world and its views, with their names.
    pub fn attrs(&self, owner: Id) -> Vec<(String, Attr)> {
        let views = 0..if owner == Id::WORLD { self.views().count() as u16 } else { 0 };
        let fields = (0..OF_OBJECT.len() as u8)
            .map(Field::OfObject)
            .chain((owner == Id::WORLD).then_some(Field::Time))
            .chain(views.flat_map(|view| (0..OF_VIEW.len() as u8).map(move |field| Field::OfView { view, field })))
            .chain((0..self.variables(owner).len() as u32).map(Field::Variable));
        let attrs = fields.map(|field| Attr { owner, field }).filter(|attr| attr.get(self).is_some());
        attrs.map(|attr| (attr.name(self), attr)).collect()
    }

    /// Gives an object, or [`Id::WORLD`], a variable of the game's own, or sets the one that it has.
    #[track_caller]
    pub fn define(&mut self, owner: Id, name: &str, value: f32) -> Result<Attr> {
        let caller = Location::caller();
        let refuse = |why| Diagnostic::error(format!("`{name}` cannot be a variable: {why}")).in_code(caller).into();
        if !expr::is_name(name) || name == "t" || Attr::is_built_in(name) {
            return Err(refuse("it needs a name of letters, digits and `_` that is not built in"));
        }
        let variables = self.variables_mut(owner).ok_or_else(|| refuse("its object is gone"))?;
        let at = variables.iter().position(|it| it.0 == name).unwrap_or(variables.len());
        if at == variables.len() {
            variables.push((name.into(), 0.0));
        }
        let attr = Attr { owner, field: Field::Variable(at as u32) };
        attr.set(self, value);
        Ok(attr)
    }

    fn variables(&self, owner: Id) -> &[(Name, f32)] {
        let of_object = || self.get(owner).and_then(|it| it.extras.as_ref()).map_or(&[][..], |it| &it.variables);
        if owner == Id::WORLD { &self.variables } else { of_object() }
    }

    fn variables_mut(&mut self, owner: Id) -> Option<&mut Vec<(Name, f32)>> {
        if owner == Id::WORLD { Some(&mut self.variables) } else { Some(&mut self.get_mut(owner)?.extras().variables) }
    }

    /// An object's name, or else its id.
    pub(crate) fn label(&self, id: Id) -> String {
        match self.get(id).map(GameObject2D::name) {
            Some("") | None if id == Id::WORLD => "world".into(),
            Some("") | None => format!("#{}", id.serial()),
            Some(name) => name.escape_debug().to_string(),
        }
    }

    pub(super) fn one_attr(&self, from: Id, name: &str) -> std::result::Result<Attr, Diagnostic> {
        match self.attr_group(from, name)? {
            [Some(attr), None, ..] => Ok(attr),
            parts => {
                let parts: Vec<_> = parts.iter().flatten().map(|part| format!("`{}`", part.name(self))).collect();
                Err(Diagnostic::error(format!("`{name}` is more than one number"))
                    .with_help(format!("use {}", parts.join(" or "))))
            }
        }
    }

    /// What a tween or a binding of that name would set.
    pub(crate) fn settable_group(&self, from: Id, name: &str) -> std::result::Result<Group, Diagnostic> {
        match self.attr_group(from, name)? {
            [Some(Attr { field: Field::Time, .. }), ..] => {
                Err(Diagnostic::error("`t` is the world's time, which cannot be set"))
            }
            group => Ok(group),
        }
    }

    pub(super) fn attr_group(&self, from: Id, name: &str) -> std::result::Result<Group, Diagnostic> {
        let (prefix, own) = name.rsplit_once('.').map_or((None, name), |(prefix, own)| (Some(prefix), own));
        let view = prefix.and_then(|it| it.strip_prefix("camera")).and_then(|number| match number {
            "" => Some(0),
            _ => number.parse::<u16>().ok()?.checked_sub(1),
        });
        let owner = if view.is_some() { Id::WORLD } else { prefix.map_or(Ok(from), |it| self.named_from(from, it))? };
        let variable = |owner, name: &str| {
            let at = self.variables(owner).iter().position(|it| it.0 == name)?;
            Some(Attr { owner, field: Field::Variable(at as u32) })
        };
        let find = |name: &str| {
            let field = match view {
                Some(view) => Some(Field::OfView { view, field: place_in(&OF_VIEW, name)? }),
                None => place_in(&OF_OBJECT, name).map(Field::OfObject),
            };
            let of_world = || match name {
                "t" => Some(Attr { owner: Id::WORLD, field: Field::Time }),
                _ => variable(Id::WORLD, name),
            };
            let found = field.map(|field| Attr { owner, field }).or_else(|| variable(owner, name));
            found.or_else(|| prefix.is_none().then(of_world)?).filter(|attr| attr.get(self).is_some())
        };
        let parts = GROUPS.iter().find(|it| it.0 == own).map_or(std::slice::from_ref(&own), |it| it.1);
        let group: Group = std::array::from_fn(|at| find(parts.get(at)?));
        if group[0].is_some() {
            return Ok(group);
        }
        let known = self.attrs(owner).into_iter().chain(if prefix.is_none() { self.attrs(Id::WORLD) } else { vec![] });
        let known: Vec<_> = known.map(|(name, _)| name).collect();
        let help = suggest(if view.is_some() { name } else { own }, known.iter().map(String::as_str));
        let whose = if view.is_some() { prefix.unwrap_or_default().into() } else { self.label(owner) };
        Err(Diagnostic::error(format!("`{whose}` has no attribute `{own}`")).with_help(help))
    }

    fn named_from(&self, from: Id, name: &str) -> std::result::Result<Id, Diagnostic> {
        let parent = self.get(from).and_then(GameObject2D::joint).filter(|_| name == "parent").map(|it| it.parent());
        let loosely = || self.objects().find(|it| is_named(it.name(), name) && !name.is_empty()).map(GameObject2D::id);
        parent.or_else(|| self.first_named(name)).or_else(loosely).ok_or_else(|| {
            let known: std::collections::BTreeSet<_> =
                self.objects().map(GameObject2D::name).chain(["camera"]).collect();
            let help = suggest(name, known.into_iter().filter(|name| !name.is_empty()));
            Diagnostic::error(format!("no object is named `{name}`")).with_help(help)
        })
    }
}
