//! Which of the game's functions spawns each of a level's objects, and the warnings for objects that none does.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::current::placed;
use crate::base::error::{Diagnostic, Result, nearest};
use crate::base::name::Name;
use crate::model::level::{CollisionRule, Level, LevelLayer, LevelObject, is_named, is_near_miss};
use crate::world::state::World;

pub(crate) type Factory = Arc<dyn Fn(&mut World, &LevelObject) -> Result + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Factories {
    by_kind: Arc<Vec<(Name, Factory)>>,
    /// The factory for the types that have none.
    pub default: Option<Factory>,
}

impl Factories {
    pub fn set(&mut self, kind: &str, factory: Factory) {
        let all = Arc::make_mut(&mut self.by_kind);
        all.retain(|(known, _)| !is_named(known, kind));
        all.push((kind.into(), factory));
    }

    pub fn of(&self, object: &LevelObject) -> Option<Factory> {
        let named = |name| self.by_kind.iter().find(|(kind, _)| is_named(kind, name));
        names_of(object).find_map(named).map(|(_, factory)| factory.clone())
    }

    /// The default factory, if it takes an object that has no factory [of](Self::of) its own.
    pub fn default_for(
        &self,
        layer: &LevelLayer,
        object: &LevelObject,
        rule: Option<&CollisionRule>,
    ) -> Option<Factory> {
        let is_scenery = object.kind.is_empty() && (object.name.is_empty() || object.text_style.is_some());
        self.default.as_ref().filter(|_| !is_scenery && !object.is_conventional(layer, rule)).cloned()
    }

    fn kinds(&self) -> impl Iterator<Item = &str> {
        self.by_kind.iter().map(|(kind, _)| kind.as_str())
    }

    /// Warnings for the types that neither a factory nor the conventions know, and for names that nearly match a factory.
    pub fn warnings(&self, level: &Level, rule: Option<&CollisionRule>) -> Vec<Diagnostic> {
        let mut unknown = BTreeSet::new();
        let mut others = BTreeSet::new();
        for (layer, object) in placed(level).filter(|(_, object)| self.of(object).is_none()) {
            if self.default_for(layer, object, rule).is_some() {
                continue;
            }
            if object.kind.is_empty() || object.is_conventional(layer, rule) {
                others.extend(names_of(object));
            } else {
                unknown.insert(object.kind.as_str());
            }
        }
        let typos = others.difference(&unknown).filter_map(|name| {
            let near = self.kinds().find(|kind| is_near_miss(name, kind))?.escape_debug();
            let warning = Diagnostic::warning(format!("no factory makes `{}`", name.escape_debug()));
            Some(warning.with_help(format!("there is one for `{near}`. Spell it alike in the game and in the level")))
        });
        let of_unknown = (!unknown.is_empty()).then(|| self.no_factory(&unknown));
        of_unknown.into_iter().chain(typos).map(|warning| warning.in_file(level.path())).collect()
    }

    fn no_factory(&self, kinds: &BTreeSet<&str>) -> Diagnostic {
        let help = match kinds.iter().find_map(|kind| nearest(kind, self.kinds())) {
            Some(near) => format!("did you mean `{near}`? The known types are {}", listed(self.kinds())),
            None if self.by_kind.is_empty() => {
                "no type is known, so they only show their tiles; a game adds types with `world.set_factory`".into()
            }
            None => format!("the known types are {}", listed(self.kinds())),
        };
        let noun = if kinds.len() == 1 { "type" } else { "types" };
        Diagnostic::warning(format!("no factory makes objects of the {noun} {}", listed(kinds.iter().copied())))
            .with_help(help)
    }
}

/// The names by which an object finds its factory: its type, and then its name if it has no type or is the player.
fn names_of(object: &LevelObject) -> impl Iterator<Item = &str> {
    let name = (object.kind.is_empty() || object.is_start()).then_some(object.name.as_str());
    std::iter::once(object.kind.as_str()).chain(name)
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{}`", name.escape_debug())).collect::<Vec<_>>().join(", ")
}
