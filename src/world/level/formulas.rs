//! A level's properties as variables and bindings, so that a designer can make things move from the editor.

use std::collections::BTreeSet;
use std::mem;

use super::current::{Formula, placed};
use super::lighting::NUMBERS;
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::expr::Expr;
use crate::model::level::{Level, Properties, PropertyValue};
use crate::world::attr::Attr;
use crate::world::bindings::LinkHandle;
use crate::world::id::Id;
use crate::world::state::World;

/// The properties that move an object from where the editor put it, each with the attribute that it moves.
const OFFSETS: [(&str, &str); 2] = [("offset_x", "x"), ("offset_y", "y")];

/// Does the work, and also returns the bindings and joints that it made.
pub(super) fn recording_links<T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> (T, Vec<LinkHandle>) {
    let outer = world.bindings.recorded.replace(Vec::new());
    let outcome = work(world);
    (outcome, mem::replace(&mut world.bindings.recorded, outer).unwrap_or_default())
}

/// The properties that hold expressions: text that starts with `=`, or that is not a number and names an attribute.
/// An enum's value is never one.
fn formulas(properties: &Properties) -> impl Iterator<Item = (String, &str)> {
    properties.iter().filter_map(|(name, value)| {
        let PropertyValue::Text(text) = value else { return None };
        let text = Some(text.trim()).filter(|_| !properties.is_enum(name))?;
        let plain = name.trim().to_lowercase();
        let is_attr = Attr::is_built_in(&plain) || OFFSETS.iter().any(|it| it.0 == plain);
        let unmarked = Some(text).filter(|_| is_attr && !text.is_empty() && text.parse::<f64>().is_err());
        Some((if is_attr { plain } else { name.into() }, text.strip_prefix('=').or(unmarked)?.trim_start()))
    })
}

/// The offset that a name is one typing mistake from. That goes for `ofset_x`, but not for `offset_z`.
fn misspelt_offset(name: &str) -> Option<&'static str> {
    let name = name.trim().to_lowercase();
    let is_near = |(offset, axis): &(&str, &str)| name.ends_with(axis) && strsim::osa_distance(offset, &name) == 1;
    OFFSETS.into_iter().find(is_near).map(|it| it.0)
}

pub(super) fn has_formulas(level: &Level) -> bool {
    let of_layers = level.layers().iter().map(|layer| layer.properties());
    of_layers.chain(level.objects().map(|object| &object.properties)).any(|it| formulas(it).next().is_some())
}

pub(super) fn have_same_formulas(a: &Properties, b: &Properties) -> bool {
    formulas(a).eq(formulas(b))
}

/// Makes where an object is now the place that its offsets count from.
pub(super) fn define_start(world: &mut World, id: Id) {
    let Some(start) = world.get(id).map(|object| object.position) else { return };
    for (name, value) in [("start_x", start.x), ("start_y", start.y)] {
        // It fails only for an object that is gone.
        let _ = world.define(id, name, value);
    }
}

/// Gives an object a variable for each property that differs from `known`.
pub(super) fn define_properties(world: &mut World, id: Id, properties: &Properties, known: &Properties) {
    let is_new = |name: &str| properties.find(name) != known.find(name);
    let names = properties.iter().map(|(name, _)| name).filter(|name| is_new(name));
    let numbers = names.filter_map(|name| Some((name.to_owned(), properties.number(name)?)));
    // A light has a `radius` already, and keeps that if the formula for it is broken.
    let is_of_light = |name: &str| world.get(id).is_some_and(|it| it.as_light().is_some()) && NUMBERS.contains(&name);
    let results = formulas(properties).filter(|(name, _)| is_new(name) && !is_of_light(name));
    let results = Vec::from_iter(results.map(|(name, _)| (name, 0.0)));
    for (name, value) in numbers.chain(results) {
        // A property whose name no variable can have is still there for the factory.
        let _ = world.define(id, &name, value);
    }
}

/// Ends what the level's properties bound outside their own objects, such as the camera.
pub(super) fn leave_formulas(world: &mut World) {
    for formula in mem::take(&mut world.level.formulas).iter() {
        for link in formula.links.iter().filter(|link| link.target() != formula.owner) {
            world.binder().remove(link);
        }
    }
}

/// Ends all bindings that the level's properties made. Returns each that the game had itself ended or replaced.
pub(super) fn unbind_formulas(world: &mut World) -> Vec<(Id, Name)> {
    let mut overridden = Vec::new();
    for formula in mem::take(&mut world.level.formulas).iter() {
        if formula.links.is_empty()
            || formula.links.iter().any(|link| world.bindings.was_ended_by_game(link, &world.objects))
        {
            overridden.push((formula.owner, formula.property.clone()));
        }
        for link in &formula.links {
            world.binder().remove(link);
        }
    }
    overridden
}

/// Binds the formulas of all layers and objects, but for those that the game has `overridden`.
pub(super) fn bind_formulas(world: &mut World, level: &Level, overridden: &[(Id, Name)]) {
    let current = world.level.clone();
    let mut bound = Vec::new();
    let overridden = BTreeSet::from_iter(overridden.iter().map(|(id, name)| (*id, name.as_str())));
    for (layer, id) in current.shown_layers() {
        bound.extend(bind_properties(world, id, layer.properties(), &overridden, level, &|| layer.describe()));
    }
    for ((layer, object), spawned) in placed(level).zip(current.objects.iter()) {
        if let Some(&id) = spawned.ids.first() {
            let whose = || layer.describe_object(object);
            bound.extend(bind_properties(world, id, &object.properties, &overridden, level, &whose));
        }
    }
    world.level.formulas = bound.into();
}

/// Binds the formulas among an object's properties. `whose` says where the properties are in the level.
fn bind_properties(
    world: &mut World,
    id: Id,
    properties: &Properties,
    overridden: &BTreeSet<(Id, &str)>,
    level: &Level,
    whose: &dyn Fn() -> String,
) -> Vec<Formula> {
    for (name, _) in properties.iter().filter(|(_, value)| matches!(value, PropertyValue::Text(_))) {
        if let Some(meant) = misspelt_offset(name) {
            let message = format!("the property `{}` of {} moves nothing", name.escape_debug(), whose());
            world.report(
                Diagnostic::warning(message).with_help(format!("did you mean `{meant}`?")).in_file(level.path()),
            );
        }
    }
    let mut bound = Vec::new();
    if !world.objects.is_present(id) {
        return bound;
    }
    for (name, text) in formulas(properties) {
        let mut formula = Formula { owner: id, property: name.as_str().into(), links: Vec::new() };
        if !overridden.contains(&(id, &name)) {
            let (outcome, links) = recording_links(world, |world| bind_formula(world, id, &name, text));
            if let Err(cause) = outcome {
                world.report(no_effect(level, &name, &whose(), &cause));
            }
            if links.is_empty() {
                continue;
            }
            formula.links = links;
        }
        bound.push(formula);
    }
    bound
}

/// A warning for each formula that cannot be read. Whether its names exist depends on the game.
pub(super) fn syntax_warnings(level: &Level) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut check = |properties: &Properties, whose: &dyn Fn() -> String| {
        let broken = formulas(properties).filter_map(|(name, text)| Some((name, Expr::parse(text).err()?)));
        warnings.extend(broken.map(|(name, cause)| no_effect(level, &name, &whose(), &cause)));
    };
    for layer in level.layers() {
        check(layer.properties(), &|| layer.describe());
        for object in layer.objects() {
            check(&object.properties, &|| layer.describe_object(object));
        }
    }
    warnings
}

fn no_effect(level: &Level, name: &str, whose: &str, cause: &Diagnostic) -> Diagnostic {
    let message = format!("the property `{}` of {whose} has no effect: {}", name.escape_debug(), cause.message());
    cause.help().into_iter().fold(Diagnostic::warning(message), Diagnostic::with_help).in_file(level.path())
}

fn bind_formula(world: &mut World, id: Id, name: &str, text: &str) -> Result<(), Diagnostic> {
    world.binder().bind_expression(id, name, text)?;
    match OFFSETS.iter().find(|(offset, _)| *offset == name) {
        Some((_, axis)) => world.binder().bind_expression(id, axis, &format!("start_{axis} + {name}")),
        None => Ok(()),
    }
}
