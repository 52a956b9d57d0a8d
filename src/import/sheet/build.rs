//! Checks a draft, whatever its format, and makes the parts of a sheet from it.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2};

use super::anchors;
use super::color_key::Background;
use super::draft::{AnimationDraft, BoxShape, Details, Draft, FrameDraft, Step};
use crate::base::color::Color;
use crate::base::error::{Diagnostic, suggest};
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::base::picture::Picture;
use crate::import::document::Place;
use crate::import::image::Image;
use crate::import::memory::check_memory;
use crate::import::{Loader, Outcome, limits, normal_map};
use crate::model::mesh::mesh_bounds;
use crate::model::skeleton::SkeletonFrame;
use crate::model::sprite::{
    BoundingBox, CSpriteFrame, Clip, Look, Marks, NormalMap, Piece, Provenance, SheetParts, Turn,
};

/// High estimates of the memory that the parts of a sheet take.
const BYTES_PER_FRAME: usize = 768;
const BYTES_PER_STEP: usize = 192;
const BYTES_PER_MARK: usize = 128;

/// Returns `None` if errors were reported to the loader.
pub(super) fn build(loader: &mut Loader<'_>, mut draft: Draft, path: &Path) -> Outcome<Option<SheetParts>> {
    move_onto_canvas(&mut draft);
    for frame in &mut draft.frames {
        let checked =
            check_frame(loader, frame).map_err(|e| frame.place.mark(e.about(format!("frame `{}`", frame.name))));
        loader.recover(checked)?;
    }
    check_animations(loader, &mut draft.animations)?;
    if loader.has_errors() {
        return Ok(None);
    }
    let file = Place::file(path);
    if draft.frames.is_empty() {
        return Err(file.error("the sheet has no frames"));
    }
    anchors::resolve(&mut draft)?;
    let marks = check_totals(&draft).map_err(|error| file.mark(error))?;

    let mut builder = Builder { color_key: draft.color_key.clone(), ..Builder::default() };
    for frame in &draft.frames {
        let image = &frame.image;
        if !builder.pictures.contains_key(&image.identity())
            && let Some(normals) = image.file().and_then(|file| normal_map::beside(loader, file, image.size()))
        {
            image.set_normal_map(normals);
        }
        builder.picture(image)?;
    }
    let steps: usize = draft.animations.iter().map(|animation| animation.steps.len()).sum();
    let bytes = draft.frames.len() * BYTES_PER_FRAME + steps * BYTES_PER_STEP + marks * BYTES_PER_MARK;
    check_memory(bytes as u64 + fitting_bytes(&draft)).map_err(|error| file.mark(error))?;
    for frame in &draft.frames {
        builder.add_frame(frame)?;
    }
    let clips = draft.animations.iter().map(|animation| builder.clip(animation, &draft)).collect();
    let provenance = provenance(loader, &draft, &builder.pictures);
    Ok(Some(SheetParts {
        path: path.into(),
        files: loader.files.iter().cloned().collect(),
        provenance,
        format: draft.format,
        frames: builder.frames,
        clips,
        data: draft.data,
        warnings: Vec::new(),
    }))
}

/// A skeleton's canvas changes with its animations. So a sidecar's numbers count from the armature's origin, which does not.
fn move_onto_canvas(draft: &mut Draft) {
    if !SkeletonFrame::IS_LINKED {
        return;
    }
    let origin_of = |frame: &FrameDraft| frame.skeleton.as_ref().map(|skeleton| skeleton.origin);
    for animation in &mut draft.animations {
        let Some(origin) = animation.steps.first().and_then(|step| origin_of(draft.frames.get(step.frame)?)) else {
            continue;
        };
        animation.details.move_by(origin);
        for details in animation.steps.iter_mut().filter_map(|step| step.details.as_mut()) {
            details.move_by(origin);
        }
    }
    for frame in &mut draft.frames {
        if let Some(origin) = origin_of(frame) {
            frame.details.move_by(origin);
        }
    }
}

fn provenance(loader: &Loader<'_>, draft: &Draft, pictures: &HashMap<usize, Arc<Picture>>) -> Provenance {
    let mut seen = HashSet::new();
    let images = draft.frames.iter().map(|frame| &frame.image).filter(|image| seen.insert(image.identity()));
    let file = |image: &Image| Some((pictures.get(&image.identity())?.clone(), loader.source.location(image.file()?)?));
    Provenance {
        inputs: loader.files.iter().filter_map(|file| loader.source.location(file)).collect(),
        image_files: images.filter_map(file).collect(),
        color_key: draft.color_key.clone(),
        is_stood_on_feet: draft.is_stood_on_feet,
        is_packed: false,
    }
}

/// Checks a frame, and crops whatever sticks out of its canvas, so that the game and `kineo unpack` show the same.
fn check_frame(loader: &mut Loader<'_>, frame: &mut FrameDraft) -> Outcome<()> {
    let area = frame.area;
    let image = frame.image.size();
    limits::check_size("the canvas", frame.canvas)?;
    check_points(&frame.details)?;
    if !area.is_empty() && !area.fits_in(image) {
        return Err(Diagnostic::error(format!(
            "its {}×{} pixels at ({}, {}) are off the sheet: `{}` is {}×{}",
            area.width,
            area.height,
            area.x,
            area.y,
            frame.image.path().display(),
            image.x,
            image.y
        )));
    }
    let size = frame.turn.swap(area.size()).as_i64vec2();
    let offset = frame.offset.as_i64vec2();
    let min = offset.max(glam::I64Vec2::ZERO);
    let kept = ((offset + size).min(frame.canvas.as_i64vec2()) - min).max(glam::I64Vec2::ZERO);
    let part = PixelRect::at((min - offset).as_uvec2(), kept.as_uvec2());
    if !area.is_empty() && kept != size {
        let message = || format!("frame `{}` sticks out of its canvas, and was cut to fit", frame.name);
        loader.warn(&frame.place, || Diagnostic::warning(message()));
    }
    frame.area = frame.turn.locate(part, area);
    frame.offset = if part.is_empty() { glam::IVec2::ZERO } else { min.as_ivec2() };
    // A blank frame may have no size at all, but a picture of it needs one.
    frame.canvas = frame.canvas.max(UVec2::ONE);
    Ok(())
}

/// Checks the pivot and points. An importer that multiplies or adds coordinates can take them past the limit.
fn check_points(details: &Details) -> Outcome<()> {
    let mut points = details.pivot.iter().chain(details.points.iter().map(|(_, at)| at));
    match points.find(|at| at.abs().max_element() > limits::FARTHEST) {
        Some(Vec2 { x, y }) => {
            Err(Diagnostic::error(format!("its pivot at ({x}, {y}) is over the limit of a million pixels from zero")))
        }
        None => Ok(()),
    }
}

fn check_animations(loader: &mut Loader<'_>, animations: &mut [AnimationDraft]) -> Outcome<()> {
    let names: Vec<_> = animations.iter().map(|animation| animation.name.clone()).collect();
    let folded: HashSet<_> = names.iter().map(|name| name.to_ascii_lowercase()).collect();
    let mut seen = HashSet::new();
    for animation in animations {
        let name = &animation.name;
        if animation.steps.is_empty() && !loader.has_errors() {
            loader.recover::<()>(Err(animation.place.error(format!("animation `{name}` has no frames"))))?;
        }
        let checked = animation.steps.iter().filter_map(|step| step.details.as_deref()).try_for_each(check_points);
        loader.recover(checked.map_err(|error| animation.place.mark(error.about(format!("animation `{name}`")))))?;
        if !seen.insert(name.clone()) {
            let message = || format!("a second animation is named `{name}`; that name plays the first");
            loader.warn(&animation.place, || Diagnostic::warning(message()));
        }
        let Some((next, place)) = &animation.next else { continue };
        if !folded.contains(&next.to_ascii_lowercase()) {
            let problem = place.error(format!("`{name}` is followed by `{next}`, but no animation has that name"));
            loader.recover::<()>(Err(problem.with_help(suggest(next, names.iter().map(Name::as_str)))))?;
        }
        if animation.repeat.is_none() {
            let message = || format!("`{name}` has a `next` but no `repeat`, so it plays once");
            let help = match animation.is_tag {
                true => "set the tag's Repeat field to 1 in Aseprite, or `repeat` in a sidecar",
                false => "set `repeat` to 1",
            };
            loader.warn(place, || Diagnostic::warning(message()).with_help(help));
            animation.repeat = Some(NonZeroU32::MIN);
        }
    }
    Ok(())
}

/// Checks the limits that a small file can still pass, because frames may overlap on their image and an animation's
/// details are copied to each of its frames.
///
/// Returns the number of boxes, events and points.
fn check_totals(draft: &Draft) -> Outcome<usize> {
    let pieces: HashSet<_> = draft.frames.iter().map(|frame| (frame.image.identity(), frame.area)).collect();
    limits::check_pixels(pieces.iter().map(|(_, area)| area.area()).sum())?;
    limits::check_frames(count_frames(draft) as u64)?;
    let mut marks: usize = draft.frames.iter().map(|frame| frame.details.mark_count()).sum();
    for animation in &draft.animations {
        for step in &animation.steps {
            let own = animation.details.mark_count() + step.details.as_ref().map_or(0, |details| details.mark_count());
            marks += if own == 0 { 0 } else { own + draft.frames[step.frame].details.mark_count() };
        }
    }
    limits::check_marks(marks).map(|()| marks)
}

/// The memory for fitting boxes to pixels, which copies one frame at a time.
fn fitting_bytes(draft: &Draft) -> u64 {
    let of_animations = draft.animations.iter().flat_map(|animation| {
        animation.steps.iter().filter_map(|step| step.details.as_deref()).chain([&animation.details])
    });
    let mut boxes = draft.frames.iter().map(|frame| &frame.details).chain(of_animations).flat_map(|it| &it.boxes);
    let is_fitting = boxes.any(|(_, shape)| matches!(shape, BoxShape::Opaque));
    draft.frames.iter().filter(|_| is_fitting).map(|frame| 4 * frame.area.area()).max().unwrap_or(0)
}

/// The number of frames, including those that [`Builder::variant`] will add.
fn count_frames(draft: &Draft) -> usize {
    let mut variants = HashSet::new();
    let mut used = HashSet::new();
    for animation in &draft.animations {
        for step in &animation.steps {
            let (name, pivot) = name_and_pivot(animation, step, &draft.frames[step.frame]);
            variants.insert((step.frame, name, pivot.to_array().map(f32::to_bits)));
            used.insert(step.frame);
        }
    }
    draft.frames.len() + variants.len() - used.len()
}

fn name_and_pivot<'a>(animation: &AnimationDraft, step: &'a Step, frame: &'a FrameDraft) -> (&'a Name, Vec2) {
    let pivot = step.details.as_ref().and_then(|own| own.pivot).or(animation.details.pivot).or(frame.details.pivot);
    (step.name.as_ref().unwrap_or(&frame.name), pivot.unwrap_or(Look::default_pivot(frame.canvas)))
}

#[derive(Default)]
struct Builder {
    color_key: Vec<Color>,
    pictures: HashMap<usize, Arc<Picture>>,
    pieces: HashMap<(usize, PixelRect, Turn), Arc<Piece>>,
    opaque_bounds: HashMap<*const Piece, Option<PixelRect>>,
    no_marks: Arc<Marks>,
    frames: Vec<CSpriteFrame>,
    /// The index in `frames` for each combination of a draft's frame, a name and a pivot.
    variants: HashMap<(usize, Name, [u32; 2]), usize>,
    /// The draft's frames that an animation has used so far.
    used: HashSet<usize>,
}

impl Builder {
    fn picture(&mut self, image: &Image) -> Outcome<Arc<Picture>> {
        if let Some(picture) = self.pictures.get(&image.identity()) {
            return Ok(picture.clone());
        }
        let mut picture = image.pixels()?;
        if !self.color_key.is_empty() {
            // A copy of the picture, and one more byte per pixel to find the fringe.
            limits::check_memory_for(image.size(), 5).map_err(|error| error.in_file(image.path()))?;
            Background { key: &self.color_key, is_lossy: image.is_lossy() }.clear(Arc::make_mut(&mut picture));
        }
        self.pictures.insert(image.identity(), picture.clone());
        Ok(picture)
    }

    fn add_frame(&mut self, frame: &FrameDraft) -> Outcome<()> {
        let FrameDraft { area, turn, canvas, ref details, .. } = *frame;
        let image = self.picture(&frame.image)?;
        let normals = frame.image.normal_map().map(|image| NormalMap { image, is_rotated: false });
        let piece = Piece { image, area, turn, normals };
        let piece = match &frame.redraw {
            Some(redraw) if !area.is_empty() => {
                // The new pixels, their normal map, and a working copy.
                limits::check_memory_for(area.size(), 12).map_err(|error| frame.place.mark(error))?;
                Arc::new(redraw(piece))
            }
            _ => self.pieces.entry((frame.image.identity(), area, turn)).or_insert_with(|| Arc::new(piece)).clone(),
        };
        let pivot = details.pivot.unwrap_or(Look::default_pivot(canvas));
        let look = Arc::new(Look::new(piece, canvas, frame.offset.as_uvec2(), pivot));
        let index = self.frames.len() as u32;
        let (name, marks, skeleton) = (frame.name.clone(), self.no_marks.clone(), frame.skeleton.clone().map(Arc::new));
        let mut frame = CSpriteFrame { name, index, look, duration: details.duration, marks, skeleton };
        frame.marks = self.marks(details, &frame);
        self.frames.push(frame);
        Ok(())
    }

    fn marks(&mut self, details: &Details, frame: &CSpriteFrame) -> Arc<Marks> {
        if details.mark_count() == 0 {
            return self.no_marks.clone();
        }
        let boxes = details.boxes.iter().filter_map(|(name, shape)| {
            let name = name.clone();
            let found = match shape {
                BoxShape::Rect(rect) => BoundingBox::new(name, *rect),
                BoxShape::Opaque => BoundingBox::new(name, self.opaque_box(frame)?),
                BoxShape::Polygon(polygon) => BoundingBox::of_polygon(name, polygon.clone()),
                BoxShape::Posed(polygon) => {
                    BoundingBox { is_posed: true, ..BoundingBox::of_polygon(name, polygon.clone()) }
                }
            };
            (found.rect.width > 0.0 && found.rect.height > 0.0).then_some(found)
        });
        let Details { events, points, data, .. } = details.clone();
        Arc::new(Marks { boxes: boxes.collect(), events, points, data })
    }

    /// For a skeleton, this is the box around its images, clear pixels included, since painting each pose would be slow.
    fn opaque_box(&mut self, frame: &CSpriteFrame) -> Option<Rect> {
        if let Some(skeleton) = frame.skeleton() {
            return mesh_bounds(skeleton.pose().meshes(), Affine2::from_translation(skeleton.origin));
        }
        let look = &frame.look;
        let bounds = self.opaque_bounds.entry(Arc::as_ptr(&look.piece));
        let bounds = (*bounds.or_insert_with(|| look.piece.to_picture().opaque_bounds()))?;
        Some(PixelRect::at(bounds.corner() + look.offset, bounds.size()).to_rect())
    }

    /// A name and a pivot belong to the sheet's frame. The first use of a frame may change them; a later use that
    /// wants others gets an extra frame, with the same pixels.
    fn variant(&mut self, base: usize, name: &Name, pivot: Vec2) -> CSpriteFrame {
        let key = (base, name.clone(), pivot.to_array().map(f32::to_bits));
        if let Some(&index) = self.variants.get(&key) {
            return self.frames[index].clone();
        }
        let mut frame = CSpriteFrame { name: name.clone(), ..self.frames[base].clone() };
        if frame.pivot() != pivot {
            frame.look = Arc::new(Look::new(frame.look.piece.clone(), frame.look.canvas, frame.look.offset, pivot));
        }
        if self.used.insert(base) {
            self.frames[base] = frame.clone();
        } else {
            frame.index = self.frames.len() as u32;
            self.frames.push(frame.clone());
        }
        self.variants.insert(key, frame.sheet_index());
        frame
    }

    fn clip(&mut self, animation: &AnimationDraft, sheet: &Draft) -> Clip {
        let shared = Details { data: Default::default(), ..animation.details.clone() };
        let frames = animation.steps.iter().map(|step| {
            let draft = &sheet.frames[step.frame];
            let mut own = shared.clone();
            if let Some(details) = &step.details {
                own.overlay(details);
            }
            let (name, pivot) = name_and_pivot(animation, step, draft);
            let mut frame = self.variant(step.frame, name, pivot);
            frame.duration = own.duration.or(frame.duration);
            if own.mark_count() > 0 {
                let mut details = draft.details.clone();
                details.overlay(&own);
                frame.marks = self.marks(&details, &frame);
            }
            frame
        });
        let mut clip = Clip::new(animation.name.clone(), frames.collect(), animation.direction, animation.repeat);
        clip.next = animation.next.as_ref().map(|(name, _)| name.clone());
        clip.faces_left = sheet.faces_left_in(animation);
        clip.data = animation.details.data.clone();
        clip
    }
}
