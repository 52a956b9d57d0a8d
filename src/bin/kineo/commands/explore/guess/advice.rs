//! A note for each guess, with what to set in the editor so that every game reads the level in the same way.

use std::collections::BTreeMap;

use kineo::tools::{LayerItem, Role, role_in_layer};

use super::study::Study;
use super::survey::{Piece, Reason, Survey};
use crate::console::{count, printable};

const MAX_LISTED: usize = 16;

/// The notes about what differs from the conventions in the end, layer by layer.
pub fn notes(study: &Study<'_>) -> Vec<String> {
    study.layers.iter().flat_map(|survey| notes_of_layer(study, survey)).collect()
}

fn notes_of_layer(study: &Study<'_>, survey: &Survey<'_>) -> Vec<String> {
    let name = printable(survey.layer.name());
    let mut notes = Vec::new();
    // What each piece is once the advice so far has been followed.
    let mut roles = Vec::from_iter(survey.pieces.iter().map(|piece| piece.conventional_role));
    if let Some((role, why)) = survey.guess.filter(|_| !survey.is_int_grid()) {
        // LDtk's layers have no properties.
        let (new_name, flag, advice) = match study.is_ldtk {
            true => (identifier(role), None, format!("rename it `{}`", identifier(role))),
            false => (survey.layer.name(), Some(property(role)), format!("give it {}", describe(property(role)))),
        };
        let after = Vec::from_iter(survey.pieces.iter().map(|it| role_in_layer(it.item, survey.layer, new_name, flag)));
        let helps = survey.pieces.iter().any(|piece| piece.role == role && piece.conventional_role != role);
        // A piece can be made an exception to a solid layer, but not to every other kind.
        let harms = survey.pieces.iter().zip(&after).any(|(piece, &after)| ![after, role].contains(&piece.role));
        if helps && (role == Role::Solid || !harms) {
            notes.push(format!("the layer `{name}` {why}, so it is taken as {} (to say so, {advice})", noun(role)));
            roles = after;
        }
    }

    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (piece, before) in survey.pieces.iter().zip(roles).filter(|(piece, before)| piece.role != *before) {
        groups.entry((piece.reason, piece.role, how_to_state(study, survey, piece, before))).or_default().push(piece);
    }
    let kind = match () {
        () if survey.is_int_grid() => "value",
        () if survey.has_objects() => "object",
        () => "tile",
    };
    notes.extend(groups.into_iter().map(|((reason, role, advice), pieces)| {
        let why = match reason {
            Some(Reason::OfLayer(why)) => format!("since the layer {why}"),
            Some(Reason::Own(why)) => format!("for {why}"),
            None => "unlike the rest of the layer".into(),
        };
        let (which, listed) = (count(pieces.len(), kind), list(&pieces));
        format!("{which}{listed} of `{name}`: taken as {} {why} (to say so, {advice})", noun(role))
    }));
    notes
}

/// What to do to a piece that is `before` until then.
fn how_to_state(study: &Study<'_>, survey: &Survey<'_>, piece: &Piece<'_>, before: Role) -> String {
    let role = piece.role;
    let is_marked = piece.item.own_role().is_some();
    let mark = match role {
        _ if survey.is_int_grid() => return format!("rename each `{}`, with a number if need be", identifier(role)),
        Role::Ramp { .. } => return "redraw each as a triangle with a true property `slope`".into(),
        Role::Outline => return "redraw each as a polyline whose ends do not quite meet".into(),
        Role::FlatOneWay => return "delete the collision shape of each".into(),
        _ if study.is_ldtk && !survey.has_objects() => {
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
    let is_same_tile = |other: &Piece<'_>| match (piece.item, other.item.tile()) {
        (LayerItem::Tile(own), Some(tile)) => own.id() == tile.id() && own.tileset() == tile.tileset(),
        _ => false,
    };
    let mut others = study.layers.iter().flat_map(|survey| &survey.pieces);
    match survey.has_objects() || !others.any(|other| other.role != role && is_same_tile(other)) {
        true => format!("give each {mark}"),
        false if is_marked || study.is_ldtk || role == Role::Slope => format!("use copies of them with {mark}"),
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
fn list(pieces: &[&Piece<'_>]) -> String {
    let label = |piece: &&Piece<'_>| match (piece.names().first(), piece.item) {
        (Some(name), _) => printable(name),
        (None, LayerItem::Tile(tile)) => tile.id().to_string(),
        (None, LayerItem::Object(object)) => printable(&object.id),
    };
    let mut labels = Vec::from_iter(pieces.iter().map(label).filter(|label| !label.is_empty()));
    labels.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    labels.dedup();
    let more = if labels.len() > MAX_LISTED { ", ..." } else { "" };
    labels.truncate(MAX_LISTED);
    if labels.is_empty() { String::new() } else { format!(" ({}{more})", labels.join(", ")) }
}
