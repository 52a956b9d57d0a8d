//! The animations of a native sheet. In a sidecar, one that the source has already is changed, not added.

use std::collections::HashMap;
use std::num::NonZeroU32;

use super::details;
use super::frames::{Frames, own_image};
use crate::base::error::suggest;
use crate::base::name::Name;
use crate::import::document::{Node, Record};
use crate::import::find::file_name::stem_of;
use crate::import::sheet::draft::{AnimationDraft, Details, Step};
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::Direction;

pub(super) const KEYS: [&str; 7] = ["name", "like", "image", "direction", "repeat", "next", "faces"];
pub(super) const LISTS: [(&str, &str); 2] = [("frames", "frame"), ("edits", "edit")];
pub(super) const EDIT: [&str; 1] = ["at"];

/// Reads a list of animations.
///
/// `are_nested` is false for an `<animation>` that is the root, which needs no name and whose keys have been checked.
pub(super) fn read_all(
    loader: &mut Loader<'_>,
    frames: &mut Frames<'_>,
    nodes: &[Node<'_>],
    are_nested: bool,
) -> Outcome<()> {
    // Each of the source's animations is changed by the first entry with its name.
    let mut inherited: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, animation) in frames.draft.animations.iter().enumerate().rev() {
        inherited.entry(animation.name.to_ascii_lowercase()).or_default().push(index);
    }
    let mut originals = Originals { by_name: inherited.clone(), copied_marks: 0 };
    for node in nodes {
        let outcome = node.record().and_then(|record| {
            if are_nested {
                details::check_keys(loader, &record, &[&KEYS], &LISTS);
            }
            let name = match record.need("name") {
                Err(_) if !are_nested => stem_of(node.place().path()).into(),
                name => details::name(&name?)?,
            };
            let index = inherited.get_mut(&name.to_ascii_lowercase()).and_then(|same_name| {
                // As when playing, letter case counts only where it tells two animations apart.
                let exact = same_name.iter().rposition(|&index| frames.draft.animations[index].name == name);
                exact.map(|at| same_name.remove(at)).or_else(|| same_name.pop())
            });
            let copy = record.read("like", |like| originals.copy(frames, like, &name, index))?;
            read(loader, frames, &record, name, copy.or(index))
        });
        loader.recover(outcome)?;
    }
    Ok(())
}

/// The source's animations, for `like` to copy.
struct Originals {
    /// Their indexes by lower-case name, from last to first.
    by_name: HashMap<String, Vec<usize>>,
    /// The boxes, events and points copied so far, which count toward the limit.
    copied_marks: usize,
}

impl Originals {
    /// Copies the animation that `like` names over the one at index `over`, or else to the end. Returns the copy's
    /// index.
    fn copy(&mut self, frames: &mut Frames<'_>, like: &Node<'_>, name: &Name, over: Option<usize>) -> Outcome<usize> {
        let wanted = details::name(like)?;
        let draft = &mut frames.draft;
        let same_name = self.by_name.get(&wanted.to_ascii_lowercase()).map_or(&[][..], Vec::as_slice);
        let exact = same_name.iter().rfind(|&&index| draft.animations[index].name == wanted);
        let Some(original) = exact.or(same_name.last()).map(|&index| &draft.animations[index]) else {
            let known = draft.animations.iter().take(self.by_name.values().map(Vec::len).sum());
            let help = suggest(&wanted, known.map(|animation| animation.name.as_str()));
            return Err(like.error(format!("`like` needs a `source` with an animation `{wanted}`")).with_help(help));
        };
        let all = original.steps.iter().filter_map(|step| step.details.as_deref()).chain([&original.details]);
        self.copied_marks += all.map(Details::mark_count).sum::<usize>();
        limits::check_marks(self.copied_marks).map_err(|error| like.place().mark(error))?;

        let copy = AnimationDraft { name: name.clone(), is_tag: false, place: like.place(), ..original.clone() };
        draft.count_steps(copy.steps.len(), &copy.place)?;
        match over {
            Some(index) => draft.animations[index] = copy,
            None => draft.animations.push(copy),
        }
        Ok(over.unwrap_or(draft.animations.len() - 1))
    }
}

fn read(
    loader: &mut Loader<'_>,
    frames: &mut Frames<'_>,
    record: &Record<'_>,
    name: Name,
    inherited: Option<usize>,
) -> Outcome<()> {
    let has_frames = record.has("frames") || record.get("frame").is_some_and(|frame| frame.is_element());
    if inherited.is_none() && !has_frames {
        let remark = if frames.is_sidecar { ", and the source has no animation of that name" } else { "" };
        let problem = record.node().error(format!("animation `{name}` has no `frames`{remark}"));
        let known = frames.draft.animations.iter().map(|animation| animation.name.as_str());
        return Err(if frames.is_sidecar { problem.with_help(suggest(&name, known)) } else { problem });
    }
    let index = inherited.unwrap_or(frames.draft.animations.len());
    if inherited.is_none() {
        frames.draft.add_animation(AnimationDraft::new(name, [], record.place()))?;
    }
    let shared = details::read(loader, record)?;
    let steps = has_frames.then(|| read_steps(loader, frames, record)).transpose()?;

    let animation = &mut frames.draft.animations[index];
    details::check_copies(&shared, animation.steps.len(), &record.place())?;
    animation.details.overlay(&shared);
    overlay(animation, &Details { data: Default::default(), ..shared });
    if let Some(steps) = steps {
        animation.steps = steps;
        animation.place = record.place();
    }
    animation.direction = record.read("direction", direction)?.unwrap_or(animation.direction);
    animation.repeat = record.read("repeat", repeat)?.unwrap_or(animation.repeat);
    animation.faces_left = record.read("faces", details::faces_left)?.or(animation.faces_left);
    if let Some(next) = record.get("next") {
        animation.next = Some((details::name(&next)?, next.place()));
    }
    // If frames failed to load, the edits' indexes would give false errors.
    if loader.has_errors() && animation.steps.len() < record.list("frames", "frame")?.len() {
        return Ok(());
    }
    for node in record.list("edits", "edit")? {
        let outcome = edit(loader, animation, &node);
        loader.recover(outcome)?;
    }
    Ok(())
}

/// Applies a sidecar's general details over the more specific ones of its source, which would otherwise win.
pub(super) fn overlay(animation: &mut AnimationDraft, general: &Details) {
    let own = &mut animation.details;
    if own.duration.is_some() || own.has_pivot() || own.mark_count() > 0 {
        own.overlay(general);
    }
    for details in animation.steps.iter_mut().filter_map(|step| step.details.as_mut()) {
        details.overlay(general);
    }
}

fn read_steps(loader: &mut Loader<'_>, frames: &mut Frames<'_>, record: &Record<'_>) -> Outcome<Vec<Step>> {
    let nodes = record.list("frames", "frame")?;
    frames.draft.count_steps(nodes.len(), &record.place())?;
    let image = record.read("image", |node| own_image(loader, node))?;
    let mut steps = Vec::with_capacity(nodes.len());
    for node in &nodes {
        steps.extend(frames.step(loader, node, image.as_ref())?);
    }
    Ok(steps)
}

/// Changes one frame by its index in the animation, which stays right when the sheet gains earlier frames.
fn edit(loader: &mut Loader<'_>, animation: &mut AnimationDraft, node: &Node<'_>) -> Outcome<()> {
    let record = node.record()?;
    details::check_keys(loader, &record, &[&EDIT], &[]);
    let at = record.need("at")?;
    let count = animation.steps.len();
    let index = at.count()?;
    let step = animation.steps.get_mut(index as usize).ok_or_else(|| {
        let message = format!("there is no frame {index} in animation `{}`, which has {count}", animation.name);
        at.error(message).with_help("`at` counts from 0 within the animation")
    })?;
    step.details.get_or_insert_default().overlay(&details::read(loader, &record)?);
    Ok(())
}

/// `"forever"` lets a sidecar loop what its source does not.
fn repeat(node: &Node<'_>) -> Outcome<Option<NonZeroU32>> {
    if node.text().is_ok_and(|text| text.trim().eq_ignore_ascii_case("forever")) {
        return Ok(None);
    }
    let passes = node.count().ok().and_then(NonZeroU32::new);
    passes
        .map(Some)
        .ok_or_else(|| node.must_be("1 or more").with_help("to loop, leave `repeat` out or set it to `forever`"))
}

pub(crate) fn direction(node: &Node<'_>) -> Outcome<Direction> {
    let text = node.text()?;
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_ascii_lowercase();
    Direction::ALL.into_iter().find(|direction| letters(direction.name()) == letters(&text)).ok_or_else(|| {
        node.error(format!("`{text}` is not a direction"))
            .with_help(suggest(&text, Direction::ALL.map(Direction::name)))
    })
}
