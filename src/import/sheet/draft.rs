//! A sheet as a file states it, before it is checked. Every importer fills one of these.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use crate::base::color::Color;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::collide::Polygon;
use crate::import::document::Place;
use crate::import::image::Image;
use crate::import::memory::check_memory;
use crate::import::{Loader, Outcome, limits};
use crate::model::skeleton::SkeletonFrame;
use crate::model::sprite::{Direction, Piece, Turn, UserData, is_named_as_facing_left};

/// A high estimate of the memory that a frame takes outside `Draft::frames`, such as its name and its entries in
/// indexes.
const BYTES_PER_FRAME: u64 = 1024;

/// Reads the sheet at a path, in any format. The place is where that path was named.
///
/// The importers that can lead to another sheet, those for sidecars and folders, are given one of these.
pub(crate) type ReadSheet = fn(&mut Loader<'_>, &Path, &Place) -> Outcome<Draft>;

/// Changes a frame's pixels once its image has been decoded. The result has the same upright size.
pub(crate) type Redraw = Rc<dyn Fn(Piece) -> Piece>;

#[derive(Default)]
pub(crate) struct Draft {
    /// The format's name, as `kineo inspect` shows it.
    pub format: &'static str,
    /// The colours that are clear in all of its images.
    pub color_key: Vec<Color>,
    pub data: UserData,
    /// The frames in file order. Add to them with [`add_frame`](Self::add_frame), which checks the limits.
    pub frames: Vec<FrameDraft>,
    /// The animations in file order. Add to them with [`add_animation`](Self::add_animation), which checks the limits.
    pub animations: Vec<AnimationDraft>,
    /// Other names that a sidecar may call frames by, with indexes into `frames`.
    pub aliases: Vec<(Name, usize)>,
    /// Whether the art looks left, for the animations that do not say so themselves.
    pub faces_left: bool,
    /// Whether it is a character with no descriptor, whose pivot is put at its feet.
    pub is_stood_on_feet: bool,
    /// The steps of all animations together.
    step_count: usize,
}

#[derive(Clone)]
pub(crate) struct FrameDraft {
    pub name: Name,
    /// The animation that it belongs to and its number there, where the format says more than its name does.
    pub sequence: Option<(Name, u64)>,
    pub image: Image,
    /// The frame's pixels on the image, trimmed and turned as they are stored. They are called its piece.
    pub area: PixelRect,
    pub turn: Turn,
    /// The size of the upright, untrimmed frame.
    pub canvas: UVec2,
    /// The upright piece's top-left corner on the canvas.
    pub offset: IVec2,
    pub redraw: Option<Redraw>,
    /// A skeleton's frame has no pixels. Its details count from the armature's origin, until the sheet is built.
    pub skeleton: Option<SkeletonFrame>,
    pub details: Details,
    pub place: Place,
}

/// The settings that a sheet, a frame, an animation and one step of an animation can all have. The most specific wins.
#[derive(Clone, Default)]
pub(crate) struct Details {
    pub duration: Option<Duration>,
    /// In canvas pixels, like boxes and points.
    pub pivot: Option<Vec2>,
    /// In place of `pivot`. Building the sheet turns it into one.
    pub anchor: Option<Anchor>,
    pub boxes: Vec<(Name, BoxShape)>,
    pub events: Vec<Name>,
    pub points: Vec<(Name, Vec2)>,
    pub data: UserData,
}

/// A pivot that is given as a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    /// The canvas's bottom centre.
    Bottom,
    Center,
    /// Where the character stands, as its pixels show.
    Feet,
}

#[derive(Clone)]
pub(crate) enum BoxShape {
    /// A rectangle with no area makes no box. It only removes an inherited box of the same name.
    Rect(Rect),
    /// The bounds of the frame's visible pixels.
    Opaque,
    Polygon(Polygon),
    /// One of a skeleton's own, as it is at the start of the frame.
    Posed(Polygon),
}

#[derive(Clone)]
pub(crate) struct AnimationDraft {
    pub name: Name,
    /// The steps as written, before `direction` applies.
    pub steps: Vec<Step>,
    pub direction: Direction,
    /// How many times it plays; `None` loops. For ping-pong, each direction counts as once.
    pub repeat: Option<NonZeroU32>,
    pub next: Option<(Name, Place)>,
    /// Whether its art looks left, if its file says.
    pub faces_left: Option<bool>,
    /// Whether it is an Aseprite tag, so that a warning can say what to change in that editor.
    pub is_tag: bool,
    /// These apply to each of its frames, except for `data`, which belongs to the animation.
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
        Self { format, ..Self::default() }
    }

    /// Whether an animation's art looks left: as its file says, or else its name, or else the sheet.
    pub fn faces_left_in(&self, animation: &AnimationDraft) -> bool {
        animation.faces_left.or(is_named_as_facing_left(&animation.name)).unwrap_or(self.faces_left)
    }

    /// Returns the frame's index.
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
        self.step_count += count;
        let total = limits::check_entries("frames of all animations together", self.step_count);
        limits::check_frames(count as u64).and(total).map_err(|error| place.mark(error))
    }
}

impl FrameDraft {
    /// An upright, untrimmed frame.
    pub fn new(name: impl Into<Name>, image: &Image, area: PixelRect, place: Place) -> Self {
        Self {
            name: name.into(),
            sequence: None,
            image: image.clone(),
            area,
            turn: Turn::None,
            canvas: area.size(),
            offset: IVec2::ZERO,
            redraw: None,
            skeleton: None,
            details: Details::default(),
            place,
        }
    }

    /// A frame that is all of an image.
    pub fn whole(name: impl Into<Name>, image: &Image, place: Place) -> Self {
        Self::new(name, image, PixelRect::at(UVec2::ZERO, image.size()), place)
    }

    /// Sets how the piece was turned when it was stored. This resets the canvas, so call `trimmed` afterwards.
    pub fn turned(self, turn: Turn) -> Self {
        Self { turn, canvas: turn.swap(self.area.size()), ..self }
    }

    /// Places the upright piece at `offset` on a larger canvas.
    pub fn trimmed(self, canvas: UVec2, offset: IVec2) -> Self {
        Self { canvas, offset, ..self }
    }
}

impl AnimationDraft {
    /// A forward loop over those frames.
    pub fn new(name: impl Into<Name>, frames: impl IntoIterator<Item = usize>, place: Place) -> Self {
        Self {
            name: name.into(),
            steps: frames.into_iter().map(Step::plain).collect(),
            direction: Direction::Forward,
            repeat: None,
            next: None,
            faces_left: None,
            is_tag: false,
            details: Details::default(),
            place,
        }
    }
}

impl Step {
    /// A step that changes nothing about its frame.
    pub fn plain(frame: usize) -> Self {
        Self { frame, name: None, details: None }
    }
}

impl Details {
    /// Applies more specific details over these. Boxes, points and data replace those of the same name; events add up.
    pub fn overlay(&mut self, over: &Details) {
        self.duration = over.duration.or(self.duration);
        if over.has_pivot() {
            self.pivot = over.pivot;
            self.anchor = over.anchor;
        }
        replace_by_name(&mut self.boxes, &over.boxes, |(name, _)| name);
        replace_by_name(&mut self.events, &over.events, |name| name);
        replace_by_name(&mut self.points, &over.points, |(name, _)| name);
        replace_by_name(&mut self.data.0, &over.data.0, |(name, _)| name);
    }

    /// Moves the pivot, the boxes and the points.
    pub fn move_by(&mut self, offset: Vec2) {
        self.pivot = self.pivot.map(|pivot| pivot + offset);
        for (_, place) in &mut self.points {
            *place += offset;
        }
        for (_, shape) in &mut self.boxes {
            match shape {
                BoxShape::Rect(rect) => *rect = rect.moved(offset),
                BoxShape::Polygon(it) | BoxShape::Posed(it) => *it = it.transformed(|corner| corner + offset),
                BoxShape::Opaque => {}
            }
        }
    }

    pub fn has_pivot(&self) -> bool {
        self.pivot.is_some() || self.anchor.is_some()
    }

    /// How many boxes, events, points and data it holds.
    pub fn mark_count(&self) -> usize {
        self.boxes.len() + self.events.len() + self.points.len() + self.data.0.len()
    }
}

pub(super) fn replace_by_name<T: Clone>(items: &mut Vec<T>, over: &[T], name: impl Fn(&T) -> &Name) {
    if !items.is_empty() && !over.is_empty() {
        let replaced: HashSet<_> = over.iter().map(&name).collect();
        items.retain(|item| !replaced.contains(name(item)));
    }
    items.extend_from_slice(over);
}
