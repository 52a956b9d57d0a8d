//! Builds the tree of the native descriptor for a sheet. Values that the loader would take by default are left out.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};

use super::grid::DetectedGrid;
use super::marks;
use super::tree::{Item, Record};
use crate::base::color::Color;
use crate::base::name::Name;
use crate::base::picture::Picture;
use crate::import::VERSION;
use crate::model::sprite::{CSpriteFrame, Clip, Direction, Look, Marks, SpriteSheet, Turn, is_named_as_facing_left};

/// The highest rate that is written as `fps`.
const MAX_FPS: u128 = 120;

/// The path that the descriptor gives for each image that has a visible frame. There is at least one.
pub(super) type ImageNames = HashMap<*const Picture, Name>;

/// The values that are written once for the whole sheet, so that most frames need not repeat them.
struct SheetDefaults<'a> {
    names: &'a ImageNames,
    image: Option<&'a Name>,
    cells: usize,
    duration: Option<Duration>,
    pivot: Option<Vec2>,
}

pub(super) fn describe(sheet: &SpriteSheet, names: &ImageNames, color_key: &[Color]) -> Record {
    let frames = sheet.frames();
    let grid = DetectedGrid::of(frames);
    let image = match grid {
        Some(_) => frames.first().and_then(|frame| image_name(names, frame)),
        None => main_image(frames, names),
    };
    // A frame cannot opt out of the sheet's duration, so a sheet with an untimed frame has none.
    let durations: Option<Vec<_>> = frames.iter().map(|frame| frame.duration).collect();
    let duration = durations.and_then(|all| most_common(all.into_iter())).map(|(duration, _)| duration);
    let cells = grid.as_ref().map_or(0, |grid| grid.count);
    let defaults = SheetDefaults { names, image, cells, duration, pivot: main_pivot(frames) };

    let mut own: Vec<_> = frames.iter().map(|frame| Marks::clone(&frame.marks)).collect();
    let shared = Marks { data: sheet.user_data().clone(), ..marks::take_shared(&mut own) };
    let listed = frames.iter().zip(&own).filter_map(|(frame, marks)| defaults.frame(frame, marks));
    let by_name = usable_names(frames);
    let faces_left = mostly_faces_left(sheet);
    let animations = sheet.animations().iter().map(|it| animation(it.clip(), frames, cells, &by_name, faces_left));

    let color_key = color_key.iter().map(Color::to_string).reduce(|all, next| format!("{all} {next}"));

    let root = Record::default()
        .number("version", VERSION)
        .if_some(image, |root, name| root.text("image", name.clone()))
        .if_some(color_key, |root, colors| root.text("color_key", colors))
        .if_some(grid, |root, grid| root.record("grid", grid.record()))
        .if_some(faces_left.then_some(true), faces)
        .if_some(defaults.duration, rate)
        .if_some(defaults.pivot, pivot);
    marks::write(root, &shared).list("frames", "frame", listed).list("animations", "animation", animations)
}

impl SheetDefaults<'_> {
    /// The frame's entry in the sheet's list. A cell of the grid has one only if it differs from the defaults.
    fn frame(&self, frame: &CSpriteFrame, marks: &Marks) -> Option<Item> {
        let index = frame.sheet_index();
        let look = &frame.look;
        let is_cell = index < self.cells;
        let record = Record::default()
            .if_some(is_cell.then_some(index), |record, index| record.number("cell", index))
            .if_some((frame.name() != index.to_string()).then_some(&frame.name), |it, name| {
                it.text("name", name.clone())
            })
            .if_some((!is_cell).then_some(frame), |record, frame| self.picture(record, frame))
            .if_some(frame.duration.filter(|_| frame.duration != self.duration), millis)
            .if_some(
                Some(look.pivot).filter(|&own| own != self.pivot.unwrap_or(Look::default_pivot(look.canvas))),
                pivot,
            );
        let record = marks::write(record, marks);
        (!is_cell || record.0.len() > 1).then(|| record.item())
    }

    fn picture(&self, record: Record, frame: &CSpriteFrame) -> Record {
        let (look, piece) = (&frame.look, &frame.look.piece);
        let own_image = image_name(self.names, frame).filter(|&name| Some(name) != self.image);
        let is_whole = own_image.is_some() && piece.area.size() == piece.image.size();
        let degrees = match piece.turn {
            Turn::None => None,
            Turn::Clockwise => Some(90),
            Turn::Half => Some(180),
            Turn::CounterClockwise => Some(270),
        };
        let size = |record: Record, size: UVec2| record.number("width", size.x).number("height", size.y);
        let corner = |record: Record, at: UVec2| record.number("x", at.x).number("y", at.y);
        let canvas =
            || size(Record::default().if_some(Some(look.offset).filter(|&at| at != UVec2::ZERO), corner), look.canvas);
        record
            .if_some(own_image, |record, name| record.text("image", name.clone()))
            .if_some((!is_whole).then_some(piece.area), |record, area| size(corner(record, area.corner()), area.size()))
            .if_some(degrees, |record, degrees| record.number("rotated", degrees))
            .if_some((look.canvas != piece.size()).then(canvas), |record, canvas| record.record("canvas", canvas))
    }
}

/// `None` for a blank frame, which can be cut from any image.
fn image_name<'a>(names: &'a ImageNames, frame: &CSpriteFrame) -> Option<&'a Name> {
    let piece = &frame.look.piece;
    names.get(&Arc::as_ptr(&piece.image)).filter(|_| !piece.area.is_empty())
}

/// The image that most frames are on. `None` if each frame has a file to itself.
fn main_image<'a>(frames: &[CSpriteFrame], names: &'a ImageNames) -> Option<&'a Name> {
    match most_common(frames.iter().filter_map(|frame| image_name(names, frame))) {
        Some((_, 1)) if names.len() > 1 && names.len() == frames.len() => None,
        Some((name, _)) => Some(name),
        None => names.values().min(),
    }
}

/// The most common pivot, if more frames have it than have the default pivot.
fn main_pivot(frames: &[CSpriteFrame]) -> Option<Vec2> {
    let defaults = frames.iter().filter(|frame| frame.pivot() == Look::default_pivot(frame.look.canvas)).count();
    let (bits, count) = most_common(frames.iter().map(|frame| frame.pivot().to_array().map(f32::to_bits)))?;
    (count > defaults).then(|| Vec2::from_array(bits.map(f32::from_bits)))
}

/// The most common value and its count. In a tie, the value that comes first wins.
fn most_common<T: Copy + Eq + Hash>(values: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut tallies = HashMap::new();
    for (index, value) in values.enumerate() {
        tallies.entry(value).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    tallies.into_iter().max_by_key(|&(_, tally)| tally).map(|(value, (count, _))| (value, count))
}

/// Which frames to refer to by name. Names outlast edits better than numbers do, but `"7"` is read as a number.
fn usable_names(frames: &[CSpriteFrame]) -> Vec<bool> {
    let mut counts = HashMap::new();
    for frame in frames {
        *counts.entry(frame.name()).or_insert(0) += 1;
    }
    frames.iter().map(|frame| frame.name.trim().parse::<f64>().is_err() && counts[frame.name()] == 1).collect()
}

fn animation(clip: &Clip, frames: &[CSpriteFrame], cells: usize, by_name: &[bool], sheet_faces_left: bool) -> Item {
    let steps = clip.written();
    let base = |step: &CSpriteFrame| &frames[step.sheet_index()];
    let mut own: Vec<_> = steps.iter().map(|step| marks::difference(&base(step).marks, &step.marks)).collect();
    let shared = Marks { data: clip.data.clone(), ..marks::take_shared(&mut own) };

    let retimed = steps.iter().filter(|step| step.duration != base(step).duration).count();
    let durations: Option<Vec<_>> = steps.iter().map(|step| step.duration).collect();
    let duration = durations.and_then(|all| most_common(all.into_iter()));
    let duration = duration.filter(|&(_, count)| count * 2 > steps.len() && steps.len() - count < retimed);
    let duration = duration.map(|(duration, _)| duration);

    let items = steps.iter().zip(&own).map(|(step, marks)| {
        let record = match step.sheet_index() {
            index if index >= cells && by_name[index] => Record::default().text("name", step.name.clone()),
            index => Record::default().number(if index < cells { "cell" } else { "frame" }, index),
        };
        let stated = step.duration.filter(|_| step.duration != duration.or(base(step).duration));
        marks::write(record.if_some(stated, millis), marks).short_item()
    });
    let direction = Some(clip.direction).filter(|&direction| direction != Direction::Forward);
    let faces_left_by_default = is_named_as_facing_left(&clip.name).unwrap_or(sheet_faces_left);
    let record = Record::default()
        .text("name", clip.name.clone())
        .if_some(Some(clip.faces_left).filter(|&own| own != faces_left_by_default), faces)
        .if_some(duration, rate)
        .if_some(direction, |record, direction| record.text("direction", direction.name()))
        .if_some(clip.repeat, |record, passes| record.number("repeat", passes))
        .if_some(clip.next.clone(), |record, next| record.text("next", next));
    marks::write(record, &shared).list("frames", "frame", items).item()
}

/// Writes a duration as `fps` if a whole rate gives exactly that duration, and otherwise in milliseconds.
fn rate(record: Record, duration: Duration) -> Record {
    const SECOND: u128 = 1_000_000_000;
    match SECOND.checked_div(duration.as_nanos()) {
        Some(fps @ 1..=MAX_FPS) if SECOND / fps == duration.as_nanos() => record.number("fps", fps),
        _ => millis(record, duration),
    }
}

fn millis(record: Record, duration: Duration) -> Record {
    record.number("duration_ms", duration.as_nanos() as f64 / 1e6)
}

fn pivot(record: Record, at: Vec2) -> Record {
    record.record("pivot", marks::point(Record::default(), at))
}

/// Whether `"faces": "left"` on the sheet suits most of its animations.
fn mostly_faces_left(sheet: &SpriteSheet) -> bool {
    sheet.animations().iter().filter(|sprite| sprite.faces_left()).count() * 2 > sheet.animations().len()
}

fn faces(record: Record, is_left: bool) -> Record {
    record.text("faces", if is_left { "left" } else { "right" })
}
