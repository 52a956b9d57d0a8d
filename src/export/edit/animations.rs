//! Finds or creates an animation's entry in a descriptor, adds and removes animations, and sets the grid.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use super::change::{Edit, Grid};
use super::splice::List;
use super::text::Text;
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::export::tree::{self, Item};
use crate::import::{Node, Outcome, Record};
use crate::model::sprite::{CSprite, CSpriteFrame, Direction, SpriteSheet};

const ANIMATIONS: List = ("animations", "animation");

fn fields() -> tree::Record {
    tree::Record::default()
}

pub(super) fn animation(sheet: &SpriteSheet, index: usize) -> Outcome<&CSprite> {
    sheet.animations().get(index).ok_or_else(|| Diagnostic::error(format!("the sheet has no animation {index}")))
}

/// The descriptor's entries for animations. If the root element is an `<animation>`, that is the only entry.
pub(super) fn entries<'a>(root: &Record<'a>) -> Outcome<Vec<Record<'a>>> {
    let nodes = if is_single_animation(root) { vec![root.node()] } else { root.list(ANIMATIONS.0, ANIMATIONS.1)? };
    nodes.iter().map(Node::record).collect()
}

fn is_single_animation(root: &Record<'_>) -> bool {
    root.node().is("animation")
}

fn check_not_single_animation(root: &Record<'_>) -> Outcome<()> {
    match is_single_animation(root) {
        true => Err(root.node().error("this file holds just one `<animation>`").with_help("put it inside a `<sheet>`")),
        false => Ok(()),
    }
}

/// The entries for animations of that name, in order. As in the loader, case counts only where it tells two apart.
fn entries_named<'a>(root: &Record<'a>, sheet: &SpriteSheet, name: &str) -> Outcome<Vec<Record<'a>>> {
    let is_taken = |stated: &str| sheet.animations().iter().any(|it| it.name() == stated);
    let is_namesake = |stated: &str| stated == name || stated.eq_ignore_ascii_case(name) && !is_taken(stated);
    let mut entries = entries(root)?;
    entries.retain(|entry| entry.get("name").is_none_or(|it| it.text().is_ok_and(|stated| is_namesake(&stated))));
    Ok(entries)
}

/// How many earlier animations have the same name.
fn earlier_with_same_name(sheet: &SpriteSheet, index: usize) -> Outcome<usize> {
    let name = animation(sheet, index)?.name();
    Ok(sheet.animations()[..index].iter().filter(|it| it.name() == name).count())
}

/// The entry of an animation that has been [declared](declare).
pub(super) fn entry<'a>(root: &Record<'a>, sheet: &SpriteSheet, index: usize) -> Outcome<Record<'a>> {
    let name = animation(sheet, index)?.name();
    let found = entries_named(root, sheet, name)?.into_iter().nth(earlier_with_same_name(sheet, index)?);
    found.ok_or_else(|| root.place().error(format!("this descriptor has no animation `{name}`")))
}

/// Gives an animation an entry if it has none, without changing what the sheet loads as.
pub(super) fn declare(text: &mut Text, sheet: &SpriteSheet, index: usize) -> Outcome<()> {
    declare_inferred(text, sheet)?;
    let name = animation(sheet, index)?.name();
    let earlier = earlier_with_same_name(sheet, index)?;
    text.change(|root, editor| {
        let missing = entries_named(root, sheet, name)?.len()..=earlier;
        if !missing.is_empty() {
            check_not_single_animation(root)?;
        }
        editor.push(root, ANIMATIONS, missing.map(|_| fields().text("name", name).item()).collect())
    })
}

/// Whether the animations come from the frames' names, which stops as soon as one is declared.
fn are_inferred(root: &Record<'_>) -> Outcome<bool> {
    Ok(entries(root)?.is_empty() && (!root.has("source") || root.has("grid")))
}

fn lists_frames(record: &Record<'_>) -> bool {
    record.has("frames") || record.all("frame").any(|it| it.is_element())
}

fn declare_inferred(text: &mut Text, sheet: &SpriteSheet) -> Outcome<()> {
    text.change(|root, editor| {
        if !are_inferred(root)? {
            return Ok(());
        }
        // A descriptor with no frames has its whole image as one, but only while it has no animations either.
        let is_whole = !root.has("grid") && root.list("frames", "frame")?.is_empty();
        let item = |frame: &CSpriteFrame| match is_whole {
            true => {
                let corner = fields().text("name", frame.name()).number("x", 0).number("y", 0);
                corner.number("width", frame.width()).number("height", frame.height()).item()
            }
            false => reference(frame.sheet_index()),
        };
        let declared =
            |it: &CSprite| fields().text("name", it.name()).list("frames", "frame", it.frames().iter().map(item));
        editor.push(root, ANIMATIONS, sheet.animations().iter().map(|it| declared(it).item()).collect())
    })
}

fn reference(frame: usize) -> Item {
    fields().number("frame", frame).short_item()
}

/// Removes an animation's entry if only its name is left, which can happen in a sidecar.
pub(super) fn remove_if_empty(text: &mut Text, sheet: &SpriteSheet, index: usize) -> Outcome<()> {
    text.change(|root, editor| match &entries_named(root, sheet, animation(sheet, index)?.name())?[..] {
        [only] if editor.has_only(only, "name") && !is_single_animation(root) => {
            editor.remove_items(root, ANIMATIONS, &[only.node()])
        }
        _ => Ok(()),
    })
}

pub(super) fn add(text: &mut Text, sheet: &SpriteSheet, name: &Name, frames: &[usize]) -> Outcome<()> {
    text.read(check_not_single_animation)?;
    // The default animation over all of a grid's cells is a placeholder, so the first real one replaces it.
    if !text.read(|root| Ok(are_inferred(root)? && root.has("grid") && !lists_frames(root)))? {
        if sheet.animations().iter().any(|it| it.name().eq_ignore_ascii_case(name)) {
            return Err(Diagnostic::error(format!("there is an animation `{name}` already")));
        }
        declare_inferred(text, sheet)?;
    }
    let entry = fields().text("name", name.clone()).list("frames", "frame", frames.iter().copied().map(reference));
    text.change(|root, editor| editor.push(root, ANIMATIONS, vec![entry.item()]))
}

pub(super) fn remove(text: &mut Text, sheet: &SpriteSheet, index: usize) -> Outcome<()> {
    text.read(check_not_single_animation)?;
    declare(text, sheet, index)?;
    text.change(|root, editor| editor.remove_items(root, ANIMATIONS, &[entry(root, sheet, index)?.node()]))
}

/// Fails if a removed animation is still in the sheet, because the art defines it too.
pub(super) fn check_removed(before: &SpriteSheet, after: &SpriteSheet, edits: &[Edit]) -> Outcome<()> {
    for edit in edits {
        let Edit::RemoveAnimation(index) = edit else { continue };
        let name = animation(before, *index)?.name();
        let count = |sheet: &SpriteSheet| sheet.animations().iter().filter(|it| it.name() == name).count();
        if count(after) >= count(before) {
            let problem =
                Diagnostic::error(format!("`{name}` comes from the art itself, so it cannot be removed here"));
            return Err(problem.with_help("change it in the tool that made the art"));
        }
    }
    Ok(())
}

fn set(text: &mut Text, sheet: &SpriteSheet, index: usize, fields: tree::Record) -> Outcome<()> {
    declare(text, sheet, index)?;
    text.change(|root, editor| editor.set(&entry(root, sheet, index)?, fields))
}

pub(super) fn set_direction(text: &mut Text, sheet: &SpriteSheet, index: usize, direction: Direction) -> Outcome<()> {
    set(text, sheet, index, fields().text("direction", direction.name()))
}

pub(super) fn set_repeat(
    text: &mut Text,
    sheet: &SpriteSheet,
    index: usize,
    passes: Option<NonZeroU32>,
) -> Outcome<()> {
    let sprite = animation(sheet, index)?;
    match (passes, sprite.next()) {
        (Some(passes), _) => set(text, sheet, index, fields().number("repeat", passes)),
        (None, None) => set(text, sheet, index, fields().text("repeat", "forever")),
        (None, Some(next)) => {
            Err(Diagnostic::error(format!("`{}` cannot loop, as `{next}` follows it", sprite.name())))
        }
    }
}

pub(super) fn grid(text: &Text, sheet: &SpriteSheet) -> Option<Grid> {
    let read = |root: &Record<'_>| {
        if let Some(grid) = root.read("grid", Node::record)? {
            let keys = ["width", "height", "margin", "spacing"];
            let [width, height, margin, spacing] =
                keys.map(|key| grid.read(key, Node::count).map(Option::unwrap_or_default));
            return Ok(Some(Grid { width: width?, height: height?, margin: margin?, spacing: spacing? }));
        }
        // The sheet is made from a bare image if that image is its only file besides the descriptor.
        let is_one_image = sheet.files().iter().filter(|file| *file != root.place().path()).count() == 1
            && sheet.provenance().image_files.len() == 1;
        let is_bare = is_one_image && !lists_frames(root) && (root.has("source") || entries(root)?.is_empty());
        Ok(sheet.frames().first().filter(|_| is_bare).map(|it| Grid::new(it.width(), it.height())))
    };
    text.read(read).ok().flatten()
}

pub(super) fn set_grid(text: &mut Text, sheet: &SpriteSheet, cells: Grid) -> Outcome<()> {
    let Some(old) = grid(text, sheet) else {
        return Err(Diagnostic::error("a grid cuts one bare image, and this sheet places its own frames"));
    };
    let mut stated = fields().number("width", cells.width).number("height", cells.height);
    for (key, new, old) in [("margin", cells.margin, old.margin), ("spacing", cells.spacing, old.spacing)] {
        stated = if new == old { stated } else { stated.number(key, new) };
    }
    if text.read(|root| Ok(root.has("grid")))? {
        return text.change(|root, editor| editor.set(&root.need("grid")?.record()?, stated));
    }
    // With a grid, the loader stops guessing frames and the colour key, so the guesses that are in use are written down.
    let mut first_with_piece = HashMap::new();
    for frame in sheet.frames() {
        first_with_piece.entry(Arc::as_ptr(&frame.look.piece)).or_insert(frame.sheet_index());
    }
    text.change(|root, editor| {
        for index in 0..sheet.animations().len() {
            if let Some(entry) = entry(root, sheet, index).ok().filter(|it| !lists_frames(it)) {
                let first_use = |frame: &CSpriteFrame| {
                    reference(first_with_piece.get(&Arc::as_ptr(&frame.look.piece)).copied().unwrap_or_default())
                };
                let frames = sheet.animations()[index].clip().written().into_iter().map(first_use);
                editor.set(&entry, fields().list("frames", "frame", frames))?;
            }
        }
        Ok(())
    })?;
    text.change(|root, editor| {
        let key: Vec<_> = sheet.provenance().color_key.iter().map(ToString::to_string).collect();
        let keyed =
            if key.is_empty() || root.has("color_key") { fields() } else { fields().text("color_key", key.join(" ")) };
        editor.set(root, keyed.record("grid", stated))
    })
}
