//! Fills a draft with the frames and animations of bare images.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use glam::UVec2;

use super::background::{self, Key, Role, Sample};
use super::cut::{Ink, NameSays, Row};
use super::image_file::{Content, ImageFile};
use super::plan::{self, Cut};
use super::states::{self, State, frame_number};
use super::{character, naming, warnings};
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::geometry::PixelRect;
use crate::base::picture::Picture;
use crate::import::document::Place;
use crate::import::find::file_name::{name_of, stem_of};
use crate::import::find::label::{Label, words};
use crate::import::find::numbering::split_delay;
use crate::import::image::Image;
use crate::import::sheet::draft::{AnimationDraft, Draft, FrameDraft};
use crate::import::{Loader, Outcome, limits};
use crate::model::sprite::Move;

/// An animated file's decoded frames.
struct DecodedFrames {
    frames: Vec<(Image, Duration)>,
    repeat: Option<NonZeroU32>,
}

/// `path` is the one image in `files`, or their folder.
pub(super) fn draft(loader: &mut Loader<'_>, format: &'static str, path: &Path, files: &[ImageFile]) -> Outcome<Draft> {
    let place = Place::file(path);
    let grid = loader.options.grid;
    let states = states::gather(files);
    let animations: Vec<_> = files.iter().map(decode).collect::<Outcome<_>>()?;
    let mut draft = Draft::new(format);
    let key = match loader.options.color_key.clone() {
        Some(colors) => Key { colors, only_separates_tiles: false },
        None => {
            let key = guess_key(path, files, &states, &animations, grid)?;
            key.inspect(|key| warn_of_key(loader, &place, key)).unwrap_or_default()
        }
    };
    let cuts = plan::cuts(files, &states, grid, &key.colors)?;
    if !key.only_separates_tiles {
        draft.color_key = key.colors;
    }
    // These warnings are for the author, who gets them on the desktop. A page does without their code.
    if !cfg!(web) {
        warnings::warn(loader, &place, files, &cuts);
    }

    let states = separate_strips(files, states, &cuts);
    for (state, name) in states.iter().zip(names(path, files, &states)) {
        let index = state.indexes[0];
        let file = &files[index];
        // With several images, the names of frames and rows need a prefix to tell them apart.
        let prefix = if files.len() == 1 { String::new() } else { format!("{name}_") };
        match (&animations[index], &cuts[index], file.still()) {
            (Some(decoded), ..) => add_animated(&mut draft, file, decoded, &name, &prefix)?,
            (None, Some(cut), Some(image)) => add_cut(&mut draft, file, image, cut, &name, &prefix)?,
            _ => add_files(&mut draft, state.indexes.iter().map(|&index| &files[index]), &name, &place)?,
        }
    }
    // Another sheet is open only if it extends this one.
    character::apply_defaults(&mut draft, stem_of(path), loader.open_sheets.len() > 1);
    Ok(draft)
}

/// The image as one frame, or as the frames of an animated file.
pub(super) fn whole(file: &ImageFile) -> Outcome<Draft> {
    let mut draft = Draft::new(file.format_name());
    let name = stem_of(&file.path);
    match decode(file)? {
        Some(decoded) => add_animated(&mut draft, file, &decoded, name, "")?,
        None => add_files(&mut draft, [file].into_iter(), name, &Place::file(&file.path))?,
    }
    Ok(draft)
}

fn decode(file: &ImageFile) -> Outcome<Option<DecodedFrames>> {
    let Content::Animated(animated_file) = &file.content else { return Ok(None) };
    let decoded = animated_file.decode(&file.path)?;
    let frames = decoded.frames.into_iter().map(|(picture, delay)| (Image::from_picture(&file.path, picture), delay));
    Ok(Some(DecodedFrames { frames: frames.collect(), repeat: decoded.repeat }))
}

fn guess_key(
    sheet: &Path,
    files: &[ImageFile],
    states: &[State<'_>],
    animations: &[Option<DecodedFrames>],
    grid: Option<UVec2>,
) -> Outcome<Option<Key>> {
    let mut samples = Vec::new();
    for state in states {
        let role = if state.indexes.len() > 1 { Role::Frame } else { Role::Sheet };
        for file in state.indexes.iter().map(|&index| &files[index]) {
            let Some(image) = file.still() else { continue };
            let mut words = [name_of(sheet), &file.folder, &file.label.name].into_iter().flat_map(words);
            let is_tiles = words.any(|word| word.starts_with("tile"));
            let cell = file.stated_cell(grid);
            let name_says = NameSays::of(&file.label.name);
            let picture = image.pixels()?;
            samples.push(Sample { picture, is_lossy: image.is_lossy(), role, cell, is_tiles, name_says });
        }
    }
    for (image, _) in animations.iter().flatten().flat_map(|decoded| &decoded.frames) {
        let picture = image.pixels()?;
        samples.push(Sample {
            picture,
            is_lossy: false,
            role: Role::AnimationFrame,
            cell: None,
            is_tiles: false,
            name_says: NameSays::Animation,
        });
    }
    let sizes = samples.iter().map(|sample| sample.picture.size());
    let largest = sizes.max_by_key(|size| size.element_product()).unwrap_or_default();
    limits::check_memory_for(largest, Ink::BYTES_PER_PIXEL).map_err(|error| error.in_file(sheet))?;
    Ok(background::guess_key(&samples))
}

fn warn_of_key(loader: &mut Loader<'_>, place: &Place, key: &Key) {
    let what = match key.colors[..] {
        [only] if !key.only_separates_tiles => format!("colour {only} was"),
        [outer, inner] => format!("colours {outer} and {inner} were"),
        _ => return,
    };
    let message = format!("the art has no transparency, so its background {what} made clear");
    let help = "if that is wrong, pass `--color-key RRGGBB` or `--color-key none`, or set `color_key` in a descriptor";
    loader.warn(place, || Diagnostic::warning(message).with_help(help));
}

/// A numbered file that proved to be a strip is a state by itself, with its number in its name.
fn separate_strips<'a>(files: &'a [ImageFile], states: Vec<State<'a>>, cuts: &[Option<Cut>]) -> Vec<State<'a>> {
    let alone = |index: usize| State { name: &files[index].label.name, indexes: vec![index] };
    let separate = |state: State<'a>| match state.indexes[..] {
        _ if state.indexes.iter().any(|&index| cuts[index].is_some()) => state.indexes.into_iter().map(alone).collect(),
        // A lone `tile7` is not the seventh frame of anything.
        [only] if frame_number(&files[only]).is_some_and(|(_, number)| number > 1) => vec![alone(only)],
        _ => vec![state],
    };
    states.into_iter().flat_map(separate).collect()
}

fn names(path: &Path, files: &[ImageFile], states: &[State<'_>]) -> Vec<String> {
    let is_file = matches!(files, [only] if only.path == path);
    let own = if is_file { stem_of(path) } else { name_of(path) };
    let label = Label::parse(own).name;
    let sheet = [&label, own].into_iter().find(|name| !name.is_empty()).unwrap_or("default");
    if is_file {
        return vec![sheet.into()];
    }
    let states: Vec<_> = states.iter().map(|state| (files[state.indexes[0]].folder.as_str(), state.name)).collect();
    naming::names(sheet, &states)
}

fn add_animated(draft: &mut Draft, file: &ImageFile, decoded: &DecodedFrames, name: &str, prefix: &str) -> Outcome<()> {
    let first = draft.frames.len();
    let place = Place::file(&file.path);
    for (number, (image, delay)) in decoded.frames.iter().enumerate() {
        let mut frame = FrameDraft::whole(format!("{prefix}{number}"), image, place.clone());
        frame.details.duration = Some(*delay);
        draft.add_frame(frame)?;
    }
    let animation = AnimationDraft::new(name, first..draft.frames.len(), place);
    draft.add_animation(AnimationDraft { repeat: decoded.repeat, ..animation })
}

fn add_cut(draft: &mut Draft, file: &ImageFile, image: &Image, cut: &Cut, name: &str, prefix: &str) -> Outcome<()> {
    let first = draft.frames.len();
    let place = Place::file(&file.path);
    let rows = cut.rows();
    if matches!(&rows[..], [row] if row.areas.len() == 1 && row.areas[0].size() == image.size()) {
        return add_files(draft, [file].into_iter(), name, &place);
    }
    let image = &without_labels(image, cut, &rows)?;
    let mut played = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        if row.drawn > 0 {
            // A row's label may take up its first cells.
            let is_label = |area: &&PixelRect| !cut.labels.is_empty() && cut.ink.is_blank(**area);
            let skipped = row.areas.iter().take_while(is_label).count();
            played.push((number, draft.frames.len() + skipped..draft.frames.len() + row.drawn));
        }
        for &area in &row.areas {
            let name = format!("{prefix}{}", draft.frames.len() - first);
            draft.add_frame(FrameDraft::new(name, image, area, place.clone()))?;
        }
    }
    // Where each file is one state, full rows are one long strip that was wrapped.
    let longest = played.iter().map(|(_, frames)| frames.len()).max();
    let is_one_state = !prefix.is_empty() || Move::of(name).is_some();
    let is_wrapped = is_one_state && played.iter().rev().skip(1).all(|(_, row)| Some(row.len()) == longest);
    if played.len() == 1 || is_wrapped {
        return draft.add_animation(AnimationDraft::new(name, played.into_iter().flat_map(|(_, row)| row), place));
    }
    played.into_iter().try_for_each(|(number, frames)| {
        draft.add_animation(AnimationDraft::new(format!("{prefix}row_{number}"), frames, place.clone()))
    })
}

/// The image, or a copy with its labels erased if any of them lies on a frame that has ink.
fn without_labels(image: &Image, cut: &Cut, rows: &[Row]) -> Outcome<Image> {
    let has_label = |area: &PixelRect| cut.labels.iter().any(|label| label.to_rect().overlaps(&area.to_rect()));
    if !rows.iter().flat_map(|row| &row.areas).any(|area| has_label(area) && !cut.ink.is_blank(*area)) {
        return Ok(image.clone());
    }
    limits::check_memory_for(image.size(), 4).map_err(|error| error.in_file(image.path()))?;
    let mut picture = Picture::clone(&*image.pixels()?);
    for label in &cut.labels {
        picture.paste(&Picture::filled(label.width, label.height, Color::CLEAR), label.corner());
    }
    Ok(Image::from_picture(image.path(), picture))
}

/// Adds an animation in which each file is one frame, named after the file.
fn add_files<'a>(
    draft: &mut Draft,
    files: impl Iterator<Item = &'a ImageFile>,
    name: &str,
    place: &Place,
) -> Outcome<()> {
    let first = draft.frames.len();
    for (file, image) in files.filter_map(|file| Some((file, file.still()?))) {
        let name = format!("{}/{}", file.folder, stem_of(&file.path));
        let mut frame = FrameDraft::whole(name.trim_start_matches('/'), image, Place::file(&file.path));
        frame.details.duration = split_delay(&name).1;
        draft.add_frame(frame)?;
    }
    draft.add_animation(AnimationDraft::new(name, first..draft.frames.len(), place.clone()))
}
