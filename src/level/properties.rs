//! The typed values that a designer gives to a level, a layer, a tile or an object.

use std::path::PathBuf;

use glam::Vec2;

use super::is_named;
use crate::color::Color;
use crate::name::Name;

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
    /// The [id](crate::LevelObject::id) of another object.
    Object(Name),
    /// A place in the level, in pixels. LDtk's points are the middles of cells.
    Point(Vec2),
    /// An array.
    List(Vec<PropertyValue>),
    /// The members of a class.
    Class(Properties),
}

/// Named values, in file order. A name is found in any letter case, with or without spaces and underscores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<(Name, PropertyValue)>);

impl Properties {
    /// Where a name comes twice, as in a template and its instance, the later value wins.
    pub(crate) fn new(values: impl IntoIterator<Item = (Name, PropertyValue)>) -> Self {
        let mut list: Vec<_> = values.into_iter().collect();
        let mut seen = std::collections::HashSet::new();
        list.reverse();
        list.retain(|(name, _)| seen.insert(name.clone()));
        list.reverse();
        Self(list)
    }

    /// These, over those that they inherit.
    pub(crate) fn over(&self, inherited: &Self) -> Self {
        Self::new(inherited.0.iter().chain(&self.0).cloned())
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &PropertyValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&PropertyValue> {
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
            PropertyValue::File(path) => path.to_str(),
            _ => None,
        }
    }

    /// A point or an array of points, such as a patrol's path; empty if there is none.
    pub fn points(&self, name: &str) -> Vec<Vec2> {
        let values = match self.get(name) {
            Some(PropertyValue::List(values)) => values.as_slice(),
            value => value.map_or(&[][..], std::slice::from_ref),
        };
        values
            .iter()
            .filter_map(|value| if let PropertyValue::Point(point) = value { Some(*point) } else { None })
            .collect()
    }
}
