//! Reads and writes attributes, and finds them by name.

use std::collections::BTreeSet;

use super::attr::{Attr, Field, GROUPS, GROUPS_OF_VIEW, Group, OF_OBJECT, OF_VIEW, index_in};
use super::data::{Variables, find_or_add};
use super::id::Id;
use super::object::GameObject2D;
use super::objects::Objects;
use super::timing::Timing;
use super::view::View;
use crate::base::error::{Diagnostic, suggest};
use crate::base::name::Name;
use crate::expr;

/// The parts of a world that an [`Attr`] can address.
#[derive(Clone, Copy)]
pub(super) struct AttrReader<'a> {
    pub objects: &'a Objects,
    pub view: &'a View,
    pub more_views: &'a [View],
    pub variables: &'a Variables,
    pub timing: &'a Timing,
}

/// The same, to change.
pub(super) struct AttrWriter<'a> {
    pub objects: &'a mut Objects,
    pub view: &'a mut View,
    pub more_views: &'a mut [View],
    pub variables: &'a mut Variables,
    pub timing: &'a Timing,
}

impl<'a> AttrReader<'a> {
    /// `None` once the attribute's object or view is gone.
    ///
    /// An `f32` would make the time jerky within hours, and a position far from the origin too.
    pub fn get(self, attr: Attr) -> Option<f64> {
        let object = || self.objects.get_until_removed(attr.owner);
        let value = match attr.field {
            Field::OfObject(axis @ (0 | 1)) => return Some(object()?.exact_position()[axis.into()]),
            Field::OfObject(index) => (OF_OBJECT[usize::from(index)].get)(object()?)?,
            Field::OfView { view, field } => (OF_VIEW[usize::from(field)].get)(self.view(view.into())?)?,
            Field::Variable(index) => self.variables_of(attr.owner).get(index as usize)?.1,
            Field::ViewVariable { view, index } => self.view(view.into())?.variables.get(usize::from(index))?.1,
            Field::Time => return Some(self.timing.time.as_secs_f64()),
        };
        Some(value.into())
    }

    /// The main view has the number 0.
    pub fn view(self, number: usize) -> Option<&'a View> {
        number.checked_sub(1).map_or(Some(self.view), |index| self.more_views.get(index))
    }

    fn variables_of(self, owner: Id) -> &'a [(Name, f32)] {
        if owner == Id::WORLD {
            return self.variables;
        }
        self.objects.get_until_removed(owner).map_or(&[], GameObject2D::variables)
    }

    fn variables_of_view(self, number: u16) -> &'a [(Name, f32)] {
        self.view(number.into()).map_or(&[], |view| &view.variables)
    }

    /// Whether the attribute is the position of a view that follows something.
    pub fn is_followed(self, attr: Attr) -> bool {
        let Field::OfView { view, field: 0 | 1 } = attr.field else { return false };
        let follow = self.view(view.into()).and_then(|view| view.follow.as_ref());
        follow.is_some_and(|follow| follow.targets().any(|id| self.objects.is_present(id)))
    }

    /// The name by which its owner finds an attribute.
    fn name(self, attr: Attr) -> String {
        let of_view =
            |view, name: &str| if view == 0 { format!("camera.{name}") } else { format!("camera{}.{name}", view + 1) };
        match attr.field {
            Field::OfObject(index) => OF_OBJECT[usize::from(index)].name.into(),
            Field::OfView { view, field } => of_view(view, OF_VIEW[usize::from(field)].name),
            Field::ViewVariable { view, index } => {
                of_view(view, self.variables_of_view(view).get(usize::from(index)).map_or("?", |it| &it.0))
            }
            Field::Variable(index) => self.variables_of(attr.owner).get(index as usize).map_or("?", |it| &it.0).into(),
            Field::Time => "t".into(),
        }
    }

    /// An attribute's name with its owner's, for a message.
    pub fn label(self, attr: Attr) -> String {
        match attr.owner {
            Id::WORLD => self.name(attr),
            owner => format!("{}.{}", self.objects.label(owner), self.name(attr)),
        }
    }

    /// All the attributes of an object, or of the world and its views, with their names.
    pub fn list(self, owner: Id) -> Vec<(String, Attr)> {
        let views = 0..if owner == Id::WORLD { 1 + self.more_views.len() as u16 } else { 0 };
        let fields = (0..OF_OBJECT.len() as u8)
            .map(Field::OfObject)
            .chain((owner == Id::WORLD).then_some(Field::Time))
            .chain(views.flat_map(|view| {
                let variables = (0..self.variables_of_view(view).len() as u16)
                    .map(move |index| Field::ViewVariable { view, index });
                (0..OF_VIEW.len() as u8).map(move |field| Field::OfView { view, field }).chain(variables)
            }))
            .chain((0..self.variables_of(owner).len() as u32).map(Field::Variable));
        let attrs = fields.map(|field| Attr { owner, field }).filter(|&attr| self.get(attr).is_some());
        attrs.map(|attr| (self.name(attr), attr)).collect()
    }

    /// The one attribute that `name` means to the object `from`.
    pub fn find(self, from: Id, name: &str) -> Result<Attr, Diagnostic> {
        match self.find_group(from, name)? {
            [Some(attr), None, ..] => Ok(attr),
            parts => {
                let parts: Vec<_> = parts.iter().flatten().map(|&part| format!("`{}`", self.name(part))).collect();
                Err(Diagnostic::error(format!("`{name}` is more than one number"))
                    .with_help(format!("use {}", parts.join(" or "))))
            }
        }
    }

    /// The attributes that a tween or a binding of that name would set.
    pub fn find_settable(self, from: Id, name: &str) -> Result<Group, Diagnostic> {
        match self.find_group(from, name)? {
            [Some(Attr { field: Field::Time, .. }), ..] => {
                Err(Diagnostic::error("`t` is the world's time, which cannot be set"))
            }
            group => Ok(group),
        }
    }

    /// The attributes that `name` means to the object `from`. There are several for a name such as `position`.
    pub fn find_group(self, from: Id, name: &str) -> Result<Group, Diagnostic> {
        let (prefix, own) = name.rsplit_once('.').map_or((None, name), |(prefix, own)| (Some(prefix), own));
        let view = prefix.and_then(|it| it.strip_prefix("camera")).and_then(|number| match number {
            "" => Some(0),
            _ => number.parse::<u16>().ok()?.checked_sub(1),
        });
        let owner = if view.is_some() { Id::WORLD } else { prefix.map_or(Ok(from), |it| self.find_owner(from, it))? };
        let variable = |owner, name: &str| {
            let index = self.variables_of(owner).iter().position(|it| it.0 == name)?;
            Some(Attr { owner, field: Field::Variable(index as u32) })
        };
        let exists = |attr: &Attr| self.get(*attr).is_some();
        let find = |name: &str| {
            if let Some(view) = view {
                let index = self.variables_of_view(view).iter().position(|it| it.0 == name);
                let variable = index.map(|index| Field::ViewVariable { view, index: index as u16 });
                let field = index_in(&OF_VIEW, name).map(|field| Field::OfView { view, field }).or(variable)?;
                return Some(Attr { owner, field }).filter(exists);
            }
            let built_in = index_in(&OF_OBJECT, name).map(|index| Attr { owner, field: Field::OfObject(index) });
            let of_world = || match name {
                "t" => Some(Attr { owner: Id::WORLD, field: Field::Time }),
                _ => variable(Id::WORLD, name),
            };
            built_in.filter(exists).or_else(|| variable(owner, name)).or_else(|| prefix.is_none().then(of_world)?)
        };
        let mut groups = GROUPS.iter().chain(GROUPS_OF_VIEW.iter().filter(|_| view.is_some()));
        let parts = groups.find(|it| it.0 == own).map_or(std::slice::from_ref(&own), |it| it.1);
        let group: Group = std::array::from_fn(|index| find(parts.get(index)?));
        if group[0].is_some() {
            return Ok(group);
        }
        let mut known = self.list(owner);
        if prefix.is_none() {
            known.extend(self.list(Id::WORLD));
        }
        let help = suggest(if view.is_some() { name } else { own }, known.iter().map(|(name, _)| name.as_str()));
        let whose = if view.is_some() { prefix.unwrap_or_default().into() } else { self.objects.label(owner) };
        Err(Diagnostic::error(format!("`{whose}` has no attribute `{own}`")).with_help(help))
    }

    /// The object that the part of a name before its dot means to the object `from`.
    fn find_owner(self, from: Id, name: &str) -> Result<Id, Diagnostic> {
        let joint = self.objects.get_until_removed(from).and_then(GameObject2D::joint);
        let parent = joint.filter(|_| name == "parent").map(|joint| joint.parent());
        parent.or_else(|| self.objects.named(name)).or_else(|| self.objects.loosely_named(name)).ok_or_else(|| {
            let mut known = BTreeSet::new();
            known.extend(self.objects.iter().map(GameObject2D::name).chain(["camera"]));
            let help = suggest(name, known.into_iter().filter(|name| !name.is_empty()));
            Diagnostic::error(format!("no object is named `{name}`")).with_help(help)
        })
    }
}

impl AttrWriter<'_> {
    #[inline]
    pub fn reader(&self) -> AttrReader<'_> {
        let Self { objects, view, more_views, variables, timing } = self;
        AttrReader { objects, view, more_views, variables, timing }
    }

    pub fn view_mut(&mut self, number: usize) -> Option<&mut View> {
        number.checked_sub(1).map_or(Some(self.view), |index| self.more_views.get_mut(index))
    }

    fn variables_of(&mut self, owner: Id) -> Option<&mut Variables> {
        if owner == Id::WORLD {
            Some(self.variables)
        } else {
            Some(&mut self.objects.get_mut(owner)?.extras().variables)
        }
    }

    /// This does nothing if the attribute's owner is gone, if it is the time, or if the value is not finite.
    pub fn set(&mut self, attr: Attr, exact: f64) {
        let value = exact as f32;
        match attr.field {
            _ if !value.is_finite() => {}
            Field::OfObject(index) => {
                let Some(object) = self.objects.get_mut(attr.owner) else { return };
                (OF_OBJECT[usize::from(index)].set)(object, value);
                if let Some(axis) = attr.axis() {
                    object.remainder[axis] = (exact - f64::from(value)) as f32;
                }
            }
            Field::OfView { view, field } => {
                let Some(view) = self.view_mut(view.into()) else { return };
                (OF_VIEW[usize::from(field)].set)(view, value);
                view.keep_in_limits();
            }
            Field::Variable(index) => {
                if let Some(variable) = self.variables_of(attr.owner).and_then(|all| all.get_mut(index as usize)) {
                    variable.1 = value;
                }
            }
            Field::ViewVariable { view, index } => {
                if let Some(variable) =
                    self.view_mut(view.into()).and_then(|it| it.variables.get_mut(usize::from(index)))
                {
                    variable.1 = value;
                }
            }
            Field::Time => {}
        }
    }

    /// Adds a variable, or sets the one of that name. On a light, `radius` and the like are its own attributes.
    pub fn define(&mut self, owner: Id, name: &str, value: f32) -> Result<Attr, Diagnostic> {
        let refuse = |reason| Diagnostic::error(format!("`{name}` cannot be a variable: {reason}"));
        if !expr::is_name(name) || name == "t" || Attr::is_built_in(name) {
            return Err(refuse("it needs a name of letters, digits and `_` that is not built in"));
        }
        let built_in = index_in(&OF_OBJECT, name).map(|index| Attr { owner, field: Field::OfObject(index) });
        if let Some(attr) = built_in.filter(|&attr| self.reader().get(attr).is_some()) {
            self.set(attr, value.into());
            return Ok(attr);
        }
        let variables = self.variables_of(owner).ok_or_else(|| refuse("its object is gone"))?;
        let index = find_or_add(variables, name, 0.0);
        let attr = Attr { owner, field: Field::Variable(index as u32) };
        self.set(attr, value.into());
        Ok(attr)
    }
}
