//! A note for each guess, with what to set in the editor so that every game reads the level in the same way.

use std::collections::BTreeMap;

use kineo::tools::{LayerItem, Role, role_in_layer};

use super::layout::{Item, Layer, Layout};
use super::meaning::names_of;
use crate::console::{count, printable};

const MAX_LISTED: usize = 16;

/// The notes about what differs from the conventions in the end, layer by layer.
pub fn notes(layout: &Layout<'_>) -> Vec<String> {
    layout.layers.iter().flat_map(|layer| notes_of_layer(layout, layer)).collect()
}

fn notes_of_layer(layout: &Layout<'_>, layer: &Layer<'_>) -> Vec<String> {
    let name = printable(layer.name());
    let mut notes = Vec::new();
    // What each item is once the advice so far has been followed.
    let mut roles = Vec::from_iter(layer.items.iter().map(|item| item.conventional_role));
    if let Some((role, reason)) = guess_for_whole(layer) {
        // LDtk's layers have no properties.
        let (new_name, flag, advice) = match layout.is_ldtk {
            true => (identifier(role), None, format!("rename it `{}`", identifier(role))),
            false => (layer.name(), Some(property(role)), format!("give it {}", describe(property(role)))),
        };
        let after = Vec::from_iter(layer.items.iter().map(|it| role_in_layer(it.source, layer.source, new_name, flag)));
        // An item can be made an exception to a solid layer, but not to every other kind.
        let harms = layer.items.iter().zip(&after).any(|(item, &after)| ![after, role].contains(&item.role));
        if role == Role::Solid || !harms {
            notes.push(format!("the layer `{name}` is taken as {}{} (to say so, {advice})", noun(role), since(reason)));
            roles = after;
        }
    }

    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (item, before) in layer.items.iter().zip(roles).filter(|(item, before)| item.role != *before) {
        groups.entry((item.role, item.reason, how_to_state(layout, layer, item, before))).or_default().push(item);
    }
    let kind = match () {
        () if layer.is_int_grid() => "value",
        () if layer.has_objects() => "object",
        () => "tile",
    };
    notes.extend(groups.into_iter().map(|((role, reason, advice), items)| {
        let why = if reason.is_some() { since(reason) } else { ", unlike the rest of the layer".into() };
        let (which, listed) = (count(items.len(), kind), list(&items));
        format!("{which}{listed} of `{name}`: taken as {}{why} (to say so, {advice})", noun(role))
    }));
    notes
}

/// The role that most of a layer's cells are guessed to have, if a property of the layer can state it, and why.
fn guess_for_whole(layer: &Layer<'_>) -> Option<(Role, Option<&'static str>)> {
    let size = |item: &Item<'_>| if layer.has_objects() { 1 } else { item.cells.len() };
    [Role::Solid, Role::OneWay, Role::Ladder, Role::Open].into_iter().filter(|_| !layer.is_int_grid()).find_map(
        |role| {
            let guessed = || layer.items.iter().filter(|item| item.role == role && item.conventional_role != role);
            // Tiles of the sky and of decoration are exceptions, which the advice can name.
            let others = layer.items.iter().filter(|item| {
                if layer.has_objects() { item.role != role } else { item.role != role && item.is_ground() }
            });
            let is_most = guessed().map(size).sum::<usize>() > others.map(size).sum();
            Some((role, guessed().max_by_key(|item| size(item)).filter(|_| is_most)?.reason))
        },
    )
}

fn since(reason: Option<&str>) -> String {
    reason.map_or(String::new(), |reason| format!(", since {reason}"))
}

/// What to do to an item that is `before` until then.
fn how_to_state(layout: &Layout<'_>, layer: &Layer<'_>, item: &Item<'_>, before: Role) -> String {
    let role = item.role;
    let is_marked = item.source.own_role().is_some();
    let mark = match role {
        _ if layer.is_int_grid() => return format!("rename each `{}`, with a number if need be", identifier(role)),
        Role::Ramp { .. } => return "redraw each as a triangle with a true property `slope`".into(),
        Role::Outline => return "redraw each as a polyline whose ends do not quite meet".into(),
        Role::FlatOneWay => return "delete the collision shape of each".into(),
        _ if layout.is_ldtk && !layer.has_objects() => {
            let data = if role == Role::Open { "no_collision" } else { identifier(role) };
            format!("the custom data `{data}`{}", if is_marked { " and no enum tag" } else { "" })
        }
        // These two win over any other property.
        _ if matches!(before, Role::OneWay | Role::Ladder) && role != Role::Ladder => {
            format!("{} and {}", describe(property(role)), describe((property(before).0, false)))
        }
        _ => describe(property(role)),
    };
    // A tile's properties hold in every layer.
    let is_same_tile = |other: &Item<'_>| match (item.source, other.source.tile()) {
        (LayerItem::Tile(own), Some(tile)) => own.id() == tile.id() && own.tileset() == tile.tileset(),
        _ => false,
    };
    let mut others = layout.items();
    match layer.has_objects() || !others.any(|other| other.role != role && is_same_tile(other)) {
        true => format!("give each {mark}"),
        false if is_marked || layout.is_ldtk || role == Role::Slope => format!("use copies of them with {mark}"),
        false => format!("move them to a layer with {}", describe(property(role))),
    }
}

/// The property that states a role, and its value.
fn property(role: Role) -> (&'static str, bool) {
    if role == Role::Open { ("solid", false) } else { (identifier(role), true) }
}

fn describe((name, value): (&str, bool)) -> String {
    format!("a {value} property `{name}`")
}

/// The name that states a role.
fn identifier(role: Role) -> &'static str {
    match role {
        Role::Open => "decor",
        Role::Solid | Role::Outline => "solid",
        Role::OneWay | Role::FlatOneWay => "one_way",
        Role::Ladder => "ladder",
        Role::Slope => "slope",
        Role::Ramp { rises: true } => "slope_up",
        Role::Ramp { rises: false } => "slope_down",
    }
}

fn noun(role: Role) -> &'static str {
    match role {
        Role::Open => "scenery",
        Role::Solid => "solid",
        Role::OneWay => "one-way",
        Role::FlatOneWay => "flat",
        Role::Outline => "hollow",
        Role::Ladder => "ladders",
        Role::Slope | Role::Ramp { .. } => "slopes",
    }
}

/// Their names, or else their ids, in brackets.
fn list(items: &[&Item<'_>]) -> String {
    let label = |item: &&Item<'_>| match (names_of(item.source).first(), item.source) {
        (Some(name), _) => printable(name),
        (None, LayerItem::Tile(tile)) => tile.id().to_string(),
        (None, LayerItem::Object(object)) => printable(&object.id),
    };
    let mut labels = Vec::from_iter(items.iter().map(label).filter(|label| !label.is_empty()));
    labels.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    labels.dedup();
    let more = if labels.len() > MAX_LISTED { ", ..." } else { "" };
    labels.truncate(MAX_LISTED);
    if labels.is_empty() { String::new() } else { format!(" ({}{more})", labels.join(", ")) }
}
