//! The classes of a Tiled project. A map holds only the members that were changed, and the project has the rest.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::Place;
use crate::import::level::budget::Budget;
use crate::import::level::values;
use crate::model::level::Properties;

/// What a class can be given to. Two classes may share a name if they are for different things.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
}

impl Usage {
    /// From a word of a class's `useAs`; `None` for things whose properties are not read.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "property" => Self::Property,
            "map" => Self::Map,
            "layer" => Self::Layer,
            "object" => Self::Object,
            "tile" => Self::Tile,
            _ => return None,
        })
    }
}

/// The type of a property or a member.
#[derive(Default)]
pub(super) struct Type {
    /// Such as `int` or `class`; empty if the file does not say.
    pub word: String,
    /// Which class or enum it is.
    pub name: Name,
}

#[derive(Default)]
pub(super) struct Class {
    /// Its members' default values, including those of the classes inside it.
    pub defaults: Properties,
    /// Each member's type. A JSON map does not repeat the types beside the values.
    pub types: HashMap<Name, Type>,
}

#[derive(Default)]
pub(in crate::import::level) struct Classes(HashMap<(Usage, Name), Rc<Class>>);

impl Classes {
    /// As in Tiled, the first class with a name wins.
    pub(super) fn add(&mut self, name: &Name, usages: &HashSet<Usage>, class: Class) {
        let class = Rc::new(class);
        for &usage in usages {
            self.0.entry((usage, name.clone())).or_insert_with(|| class.clone());
        }
    }

    /// Adds a class in place of any with the same name.
    pub(super) fn replace(&mut self, name: &Name, usages: [Usage; 2], class: Class) {
        let class = Rc::new(class);
        self.0.extend(usages.map(|usage| ((usage, name.clone()), class.clone())));
    }

    pub(super) fn get(&self, usage: Usage, name: &Name) -> Option<Rc<Class>> {
        self.0.get(&(usage, name.clone())).cloned()
    }

    /// The properties of something of that class: those that it `stated`, and the class's defaults for the rest.
    pub(super) fn complete(
        &self,
        stated: Properties,
        (usage, name): (Usage, &Name),
        budget: &mut Budget,
        place: &Place,
    ) -> Outcome<Properties> {
        let Some(class) = self.get(usage, name) else { return Ok(stated) };
        budget.add_entries(values::entry_count(&class.defaults), place)?;
        Ok(stated.over(&class.defaults))
    }
}
