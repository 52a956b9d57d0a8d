//! What a game stores on an object or on the world: values of its own types, and named numbers.

use std::any::Any;

use dyn_clone::DynClone;

use crate::base::name::Name;

/// The named numbers that tweens and bindings can address. An attribute knows one by its index, so none is removed.
pub(crate) type Variables = Vec<(Name, f32)>;

/// The index of the variable of that name, which is added with the value `first` if there is none.
pub(super) fn find_or_add(variables: &mut Variables, name: &str, first: f32) -> usize {
    variables.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
        variables.push((name.into(), first));
        variables.len() - 1
    })
}

trait Value: Any + Send + DynClone {}

impl<T: Any + Send + Clone> Value for T {}

dyn_clone::clone_trait_object!(Value);

/// At most one value of each type. The values are cloned with the world.
#[derive(Clone, Default)]
pub(super) struct Data(Vec<Box<dyn Value>>);

impl Data {
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| (&**value as &dyn Any).downcast_ref())
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|value| (&mut **value as &mut dyn Any).downcast_mut())
    }

    /// Takes each value of `other` whose type is not here yet.
    pub fn add_missing(&mut self, mut other: Self) {
        let type_of = |value: &dyn Value| (value as &dyn Any).type_id();
        other.0.retain(|value| self.0.iter().all(|own| type_of(&**own) != type_of(&**value)));
        self.0.append(&mut other.0);
    }

    pub fn set<T: Any + Send + Clone>(&mut self, value: T) {
        match self.get_mut() {
            Some(old) => *old = value,
            None => self.0.push(Box::new(value)),
        }
    }
}
