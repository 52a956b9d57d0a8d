//! The typed values that a designer gives to a level, a layer, a tile or an object.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::names::{NameCheck, TypoReports, is_named};
use crate::base::color::Color;
use crate::base::name::Name;

/// One of Tiled's properties or LDtk's fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue {
    /// A field that was left empty.
    Null,
    /// True or false.
    Bool(bool),
    /// An integer or a float.
    Number(f64),
    /// A string, or the value of an enum.
    Text(Name),
    /// A colour.
    Color(Color),
    /// A file, as a path to load it by.
    File(PathBuf),
    /// The [id](crate::LevelObject::id) of another object of the same level.
    Object(Name),
    /// An object of another level of the same LDtk project.
    #[non_exhaustive]
    ObjectInLevel {
        /// The name to [load](crate::World::level_in) that level by.
        level: Name,
        /// The object's [id](crate::LevelObject::id) there.
        id: Name,
    },
    /// A place in the level, in pixels. LDtk's points are the middles of cells.
    Point(Vec2),
    /// An array.
    List(Vec<PropertyValue>),
    /// The members of a class.
    Class(Properties),
}

impl PropertyValue {
    /// The items of a list, or else the value itself.
    fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

/// Named values, in file order. A name is found in any letter case, with or without spaces and underscores.
///
/// A name that is absent gives `None`. If it is one typo away from a name that is there, it also gives a
/// [diagnostic](crate::World::diagnostics).
#[derive(Clone, Default)]
pub struct Properties {
    values: Vec<(Name, PropertyValue)>,
    /// The names of those whose text is the value of an enum.
    enums: Vec<Name>,
    /// Set once they are part of a level.
    check: OnceLock<Arc<NameCheck>>,
}

impl Properties {
    /// Where a name comes twice, as in a template and its instance, the later value wins.
    pub(crate) fn new(values: impl IntoIterator<Item = (Name, PropertyValue)>) -> Self {
        let mut list: Vec<_> = values.into_iter().collect();
        let mut seen = std::collections::HashSet::new();
        list.reverse();
        list.retain(|(name, _)| seen.insert(name.clone()));
        list.reverse();
        Self { values: list, ..Self::default() }
    }

    /// Marks the properties with those names as values of enums.
    pub(crate) fn with_enums(self, enums: Vec<Name>) -> Self {
        Self { enums, ..self }
    }

    /// Whether a property's text was chosen from an enum, and so is never an expression.
    pub(crate) fn is_enum(&self, name: &str) -> bool {
        self.enums.iter().any(|own| own == name)
    }

    /// These properties, and those of `inherited` that they do not override.
    pub(crate) fn over(&self, inherited: &Self) -> Self {
        let kept = inherited.enums.iter().filter(|name| self.values.iter().all(|(own, _)| own != *name));
        let enums = kept.chain(&self.enums).cloned().collect();
        Self::new(inherited.values.iter().chain(&self.values).cloned()).with_enums(enums)
    }

    /// Makes lookups report mistyped names from now on. `owner` says whose properties these are.
    pub(super) fn check_names(&self, typos: &Arc<TypoReports>, owner: &dyn Fn() -> String) {
        if self.values.is_empty() {
            return;
        }
        self.check.get_or_init(|| Arc::new(NameCheck::new(typos, format!("{} has no property", owner()))));
        for (name, value) in self.iter() {
            for value in value.items() {
                if let PropertyValue::Class(members) = value {
                    members.check_names(typos, &|| format!("`{}` of {}", name.escape_debug(), owner()));
                }
            }
        }
    }

    /// The ids of the objects that they refer to, at any depth.
    pub(crate) fn references(&self) -> Vec<&Name> {
        let values = self.iter().flat_map(|(_, value)| value.items());
        let references = values.flat_map(|value| match value {
            PropertyValue::Object(id) => vec![id],
            PropertyValue::Class(members) => members.references(),
            _ => Vec::new(),
        });
        references.collect()
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &PropertyValue)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&PropertyValue> {
        let value = self.find(name);
        if let (None, Some(check)) = (value, self.check.get()) {
            check.missed(name, self.iter().map(|(own, _)| own));
        }
        value
    }

    /// Like [`get`](Self::get), but a mistyped name is not reported.
    pub(crate) fn find(&self, name: &str) -> Option<&PropertyValue> {
        let exact = self.iter().find(|&(own, _)| own == name);
        exact.or_else(|| self.iter().find(|(own, _)| is_named(own, name))).map(|(_, value)| value)
    }

    /// A boolean. Old maps have only text, so `true`, `false`, 1 and 0 count too.
    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            PropertyValue::Bool(value) => Some(*value),
            PropertyValue::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            PropertyValue::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            _ => self.number(name).map(|number| number != 0.0),
        }
    }

    /// A number, also one that was typed as text.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            PropertyValue::Number(number) => Some(*number as f32),
            PropertyValue::Text(text) => text.trim().parse().ok().filter(|number: &f32| number.is_finite()),
            _ => None,
        }
    }

    /// A string, the value of an enum, a file's path or an object's id.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            PropertyValue::Text(text) | PropertyValue::Object(text) => Some(text),
            PropertyValue::ObjectInLevel { id, .. } => Some(id),
            PropertyValue::File(path) => path.to_str(),
            _ => None,
        }
    }

    /// The name of the level that holds the object which a property refers to, if that is another level than its own.
    pub fn level(&self, name: &str) -> Option<&str> {
        if let PropertyValue::ObjectInLevel { level, .. } = self.get(name)? { Some(level) } else { None }
    }

    /// A colour, also one that was typed as `#rrggbb`.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            PropertyValue::Color(color) => Some(*color),
            PropertyValue::Text(text) if text.trim().starts_with('#') => Color::parse(text),
            _ => None,
        }
    }

    /// A point or an array of points, such as a patrol's path; empty if there is none.
    pub fn points(&self, name: &str) -> Vec<Vec2> {
        let values = self.get(name).map_or(&[][..], PropertyValue::items);
        values
            .iter()
            .filter_map(|value| if let PropertyValue::Point(point) = value { Some(*point) } else { None })
            .collect()
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values && self.enums == other.enums
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
