//! Aseprite's own files, `.aseprite` and `.ase`, drawn as its editor shows them.
//!
//! No crate does the job. `aseprite-loader` can panic on a damaged file, refuses a partial change of palette and draws
//! no tilemaps. `asefile` refuses any file with a reverse ping-pong tag.

mod blend;
mod cel;
mod compose;
mod cursor;
mod file;
mod layer;
pub(super) mod marks;
pub(super) mod nesting;
mod normals;
mod palette;
mod pixel_shape;
mod pixels;
mod sprite;

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::path::Path;

use glam::UVec2;

use super::draft::{AnimationDraft, BoxShape, Details, Draft, FrameDraft};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::import::document::Place;
use crate::import::find::file_name::stem_of;
use crate::import::{Loader, Outcome};
use crate::model::sprite::Direction;
use marks::MarkCounter;
use nesting::{Nesting, Playback};
use sprite::{Cel, Frame, Sprite, Tag};

pub(crate) fn read(loader: &mut Loader<'_>, path: &Path, bytes: &[u8]) -> Outcome<Draft> {
    let draft = read_frames(loader, path, bytes)?;
    normals::add(loader, path, &draft, read_frames);
    Ok(draft)
}

/// The colours of the file's palette.
pub(crate) fn read_palette(loader: &mut Loader<'_>, path: &Path, bytes: &[u8]) -> Outcome<Vec<Color>> {
    if cfg!(without = "aseprite") {
        return Err(crate::import::left_out::refusal("Aseprite").in_file(path));
    }
    Ok(file::read(loader, path, bytes)?.colors)
}

fn read_frames(loader: &mut Loader<'_>, path: &Path, bytes: &[u8]) -> Outcome<Draft> {
    if cfg!(without = "aseprite") {
        return Err(crate::import::left_out::refusal("Aseprite").in_file(path));
    }
    let mut draft = Draft::new("aseprite-native");
    let place = Place::file(path);
    let sprite = file::read(loader, path, bytes)?;
    // If a chunk failed to load, whatever refers to it would give false errors.
    if loader.has_errors() {
        return Ok(draft);
    }
    let numbers: Vec<_> = (0..sprite.frames.len() as u32).collect();
    let nesting = Nesting::new(sprite.tags.iter().map(playback));
    for tag in &sprite.tags {
        let animation = animation(loader, tag, &nesting, &numbers, &place);
        if let Some(animation) = loader.recover(animation)? {
            draft.add_animation(animation)?;
        }
    }
    if sprite.tags.is_empty() {
        draft.add_animation(AnimationDraft::new(stem_of(path), 0..sprite.frames.len(), place.clone()))?;
    }

    let timed = |frame: &Frame| Details { duration: Some(frame.duration), ..Details::default() };
    let mut details: Vec<_> = sprite.frames.iter().map(timed).collect();
    let mut counter = MarkCounter::default();
    marks::add_slices(loader, &sprite.slices, &numbers, &mut details, &mut counter)?;
    add_events(&sprite, &mut details, &mut counter, &place)?;

    let drawn = compose::draw(loader, &sprite, path, &mut counter)?;
    for (number, (drawn, mut details)) in drawn.into_iter().zip(details).enumerate() {
        details.boxes.extend(drawn.boxes.into_iter().map(|(name, shape)| match shape {
            BoxShape::Rect(rect) => (name, BoxShape::Rect(marks::scaled(rect, sprite.pixel_shape.as_vec2()))),
            other => (name, other),
        }));
        let frame = FrameDraft::whole(number.to_string(), &drawn.image, place.clone());
        draft.add_frame(FrameDraft { details, ..frame.trimmed(sprite.canvas, drawn.corner.as_ivec2()) })?;
    }
    if sprite.pixel_shape != UVec2::ONE {
        pixel_shape::stretch(&mut draft.frames, sprite.pixel_shape)?;
    }
    Ok(draft)
}

/// The file's code for a direction is its index here.
const DIRECTIONS: [Direction; 4] =
    [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse];

fn playback(tag: &Tag<'_>) -> Playback {
    Playback {
        from: tag.first_frame as u32,
        to: tag.last_frame as u32,
        direction: DIRECTIONS.get(usize::from(tag.direction)).copied().unwrap_or_default(),
        repeat: NonZeroU32::new(tag.repeat.into()),
    }
}

/// `numbers` holds the number of each of the file's frames.
fn animation(
    loader: &mut Loader<'_>,
    tag: &Tag<'_>,
    nesting: &Nesting,
    numbers: &[u32],
    place: &Place,
) -> Outcome<AnimationDraft> {
    let frame_count = numbers.len();
    let name = tag.name;
    let from = tag.first_frame;
    let to = tag.last_frame;
    let overrun = || format!("tag `{name}` runs from frame {from} to {to}, but the file has {frame_count} frames");
    if from >= frame_count {
        return Err(tag.site.error(overrun()).with_help("delete the tag; frames count from 0 here"));
    }
    if to >= frame_count {
        tag.site.warn(loader, || format!("{}, so it ends at the last", overrun()));
    }
    if usize::from(tag.direction) >= DIRECTIONS.len() {
        let message = || format!("tag `{name}` has the unknown direction {}, so it plays forward", tag.direction);
        loader.warn(place, || Diagnostic::warning(message()));
    }
    let playback = playback(tag);
    let steps = nesting.steps(&playback, numbers).map_err(|error| place.mark(error.about(format!("tag `{name}`"))))?;
    let mut animation = AnimationDraft::new(name, steps, place.clone());
    animation.is_tag = true;
    animation.repeat = playback.repeat;
    animation.direction = playback.direction;
    marks::add_tag_text(&mut animation, tag.text, place);
    Ok(animation)
}

/// Adds the cels' events to their frames.
///
/// A run of linked cels holds one drawing, so its events fire only on the run's first frame. They fire again where a
/// tag starts within the run, or that animation would never have them.
fn add_events(sprite: &Sprite<'_>, details: &mut [Details], counter: &mut MarkCounter, place: &Place) -> Outcome<()> {
    let tag_starts: HashSet<_> = sprite.tags.iter().map(|tag| tag.first_frame).collect();
    for (number, (frame, details)) in sprite.frames.iter().zip(details).enumerate() {
        let before = number.checked_sub(1).filter(|_| !tag_starts.contains(&number)).map(|at| &sprite.frames[at]);
        let is_held = |cel: &Cel| before.and_then(|it| it.cel(cel.layer)).is_some_and(|it| it.art == cel.art);
        let events = frame.cels.iter().filter(|cel| !is_held(cel)).flat_map(|cel| &sprite.art[cel.art].events);
        marks::add_events(details, events, counter, place)?;
    }
    Ok(())
}
