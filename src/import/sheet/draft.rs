//! A sheet as a file states it, before it is checked. Every importer fills one of these.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use crate::base::color::Color;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::import::document::Place;
use crate::import::image::Image;
use crate::import::memory::check_memory;
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::{Direction, Turn, UserData};

/// A generous measure of what a frame takes outside the list, such as its name and its entries in indexes.
const BYTES_PER_FRAME: u64 = 1024;

/// Reads the sheet at a path, in any format. The place is where that path was named.
///
/// The importers that can lead to another sheet, those for sidecars and folders, are given one of these.
pub(crate) type ReadSheet = fn(&mut Loader<'_>, &Path, &Place) -> Outcome<Draft>;

pub(crate) struct Draft {
    /// What `inspect` calls the format.
    pub format: &'static str,
    /// The colours that are clear in all of its images.
    pub color_key: Vec<Color>,
    pub data: UserData,
    /// In file order. Add to it with [`add_frame`](Self::add_frame), which keeps to the limit.
    pub frames: Vec<FrameDraft>,
    /// In file order. Add to it with [`add_animation`](Self::add_animation), which keeps to the limits.
    pub animations: Vec<AnimationDraft>,
    /// Other names that a sidecar may call frames by, with indexes into `frames`.
    pub aliases: Vec<(Name, usize)>,
    steps: usize,
}

#[derive(Clone)]
pub(crate) struct FrameDraft {
    pub name: Name,
    /// The animation that it belongs to and its number there, where the format says more than its name does.
    pub sequence: Option<(Name, u64)>,
    pub image: Image,
    /// As it lies on the image.
    pub area: PixelRect,
    pub turn: Turn,
    /// The size of the upright, untrimmed frame.
    pub canvas: UVec2,
    /// The upright piece's top-left corner on the canvas.
    pub offset: IVec2,
    pub details: Details,
    pub place: Place,
}

/// What can be said of a sheet, a frame, an animation or one step of it. The narrower statement wins.
#[derive(Clone, Default)]
pub(crate) struct Details {
    pub duration: Option<Duration>,
    /// In canvas pixels, like boxes and points.
    pub pivot: Option<Vec2>,
    pub boxes: Vec<(Name, BoxShape)>,
    pub events: Vec<Name>,
    pub points: Vec<(Name, Vec2)>,
    pub data: UserData,
}

#[derive(Clone, Copy)]
pub(crate) enum BoxShape {
    /// One with no area is no box; it only hides a wider statement's box of that name.
    Rect(Rect),
    /// Around the frame's visible pixels.
    Opaque,
}

#[derive(Clone)]
pub(crate) struct AnimationDraft {
    pub name: Name,
    /// In written order, before `direction` applies.
    pub steps: Vec<Step>,
    pub direction: Direction,
    /// Passes; for ping-pong, each way is one.
    pub repeat: Option<NonZeroU32>,
    pub next: Option<(Name, Place)>,
    /// Whether it is an Aseprite tag, which its artist mends in that editor.
    pub is_tag: bool,
    /// For each of its frames, but for `data`, which is the animation's own.
    pub details: Details,
    pub place: Place,
}

/// One use of a frame by an animation.
#[derive(Clone)]
pub(crate) struct Step {
    /// An index into [`Draft::frames`], which the importer has checked.
    pub frame: usize,
    /// Another name for the frame.
    pub name: Option<Name>,
    pub details: Option<Box<Details>>,
}

impl Draft {
    pub fn new(format: &'static str) -> Self {
        let (data, frames, animations) = Default::default();
        Self { format, color_key: Vec::new(), data, frames, animations, aliases: Vec::new(), steps: 0 }
    }

    /// Gives the frame's index.
    pub fn add_frame(&mut self, frame: FrameDraft) -> Outcome<usize> {
        limits::check_frames(self.frames.len() as u64 + 1).map_err(|error| frame.place.mark(error))?;
        let growth = if self.frames.len() == self.frames.capacity() { size_of_val(&self.frames[..]) } else { 0 };
        check_memory(growth as u64 + BYTES_PER_FRAME).map_err(|error| frame.place.mark(error))?;
        self.frames.push(frame);
        Ok(self.frames.len() - 1)
    }

    pub fn add_animation(&mut self, animation: AnimationDraft) -> Outcome<()> {
        self.count_steps(animation.steps.len(), &animation.place)?;
        self.animations.push(animation);
        Ok(())
    }

    /// Counts one animation's steps toward the limits.
    pub fn count_steps(&mut self, count: usize, place: &Place) -> Outcome<()> {
        check_memory((count * size_of::<Step>()) as u64).map_err(|error| place.mark(error))?;
        self.steps += count;
        let total = limits::check_entries("frames of all animations together", self.steps);
        limits::check_frames(count as u64).and(total).map_err(|error| place.mark(error))
    }
}

impl FrameDraft {
    /// An upright, untrimmed frame.
    pub fn new(name: impl Into<Name>, image: &Image, area: PixelRect, place: Place) -> Self {
        let (name, image, details) = (name.into(), image.clone(), Details::default());
        let (turn, canvas, offset) = (Turn::None, area.size(), IVec2::ZERO);
        Self { name, sequence: None, image, area, turn, canvas, offset, details, place }
    }

    /// A frame that is all of an image.
    pub fn whole(name: impl Into<Name>, image: &Image, place: Place) -> Self {
        Self::new(name, image, PixelRect::at(UVec2::ZERO, image.size()), place)
    }

    /// Says how the piece was turned when stored. Its canvas becomes the upright piece, so trim afterwards.
    pub fn turned(self, turn: Turn) -> Self {
        Self { turn, canvas: turn.swap(self.area.size()), ..self }
    }

    /// Says that the upright piece lies at `offset` on a larger canvas.
    pub fn trimmed(self, canvas: UVec2, offset: IVec2) -> Self {
        Self { canvas, offset, ..self }
    }
}

impl AnimationDraft {
    /// A forward loop over those frames.
    pub fn new(name: impl Into<Name>, frames: impl IntoIterator<Item = usize>, place: Place) -> Self {
        let steps = frames.into_iter().map(|frame| Step { frame, name: None, details: None }).collect();
        let (direction, details) = Default::default();
        Self { name: name.into(), steps, direction, repeat: None, next: None, is_tag: false, details, place }
    }
}

impl Details {
    /// Lays a narrower statement over this one. Boxes, points and data replace those of the same name; events add up.
    pub fn overlay(&mut self, over: &Details) {
        self.duration = over.duration.or(self.duration);
        self.pivot = over.pivot.or(self.pivot);
        replace_by_name(&mut self.boxes, &over.boxes, |(name, _)| name);
        replace_by_name(&mut self.events, &over.events, |name| name);
        replace_by_name(&mut self.points, &over.points, |(name, _)| name);
        replace_by_name(&mut self.data.0, &over.data.0, |(name, _)| name);
    }

    /// How many boxes, events, points and data it holds.
    pub fn mark_count(&self) -> usize {
        self.boxes.len() + self.events.len() + self.points.len() + self.data.0.len()
    }
}

pub(super) fn replace_by_name<T: Clone>(items: &mut Vec<T>, over: &[T], name: impl Fn(&T) -> &Name) {
    if !items.is_empty() && !over.is_empty() {
        let replaced: std::collections::HashSet<_> = over.iter().map(&name).collect();
        items.retain(|item| !replaced.contains(name(item)));
    }
    items.extend_from_slice(over);
}
