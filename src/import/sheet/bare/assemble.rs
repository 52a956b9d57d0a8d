//! Fills a draft with the frames and animations of bare images.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use glam::UVec2;

use super::background::{self, Key, Role, Sample};
use super::ink::Ink;
use super::plan::{self, Cut};
use super::states::{self, State, frame_number};
use super::{Art, Content, naming};
use crate::base::error::Diagnostic;
use crate::import::document::Place;
use crate::import::find::file_name::{name_of, stem_of};
use crate::import::find::label::{Label, words};
use crate::import::find::numbering::split_delay;
use crate::import::image::Image;
use crate::import::sheet::draft::{AnimationDraft, Draft, FrameDraft};
use crate::import::{Loader, Outcome, limits};

/// An animated file's decoded frames.
struct Shots {
    frames: Vec<(Image, Duration)>,
    repeat: Option<NonZeroU32>,
}

/// `path` is the one image in `arts`, or their folder.
pub(super) fn draft(loader: &mut Loader<'_>, format: &'static str, path: &Path, arts: &[Art]) -> Outcome<Draft> {
    let (place, grid) = (Place::file(path), loader.options.grid);
    let states = states::gather(arts);
    let films: Vec<_> = arts.iter().map(decode).collect::<Outcome<_>>()?;
    let mut draft = Draft::new(format);
    let key = match loader.options.color_key.clone() {
        Some(colors) => Key { colors, is_only_between: false },
        None => {
            let key = guess_key(path, arts, &states, &films, grid)?;
            key.inspect(|key| warn_of_key(loader, &place, key)).unwrap_or_default()
        }
    };
    let cuts = plan::cuts(arts, &states, grid, &key.colors)?;
    if !key.is_only_between {
        draft.color_key = key.colors;
    }
    plan::warn(loader, &place, arts, &cuts);

    let states = separate_strips(arts, states, &cuts);
    for (state, name) in states.iter().zip(names(path, arts, &states)) {
        let (index, art) = (state.files[0], &arts[state.files[0]]);
        // Only among other images do a file's frames and rows need its name to tell them apart.
        let prefix = if arts.len() == 1 { String::new() } else { format!("{name}_") };
        match (&films[index], &cuts[index], art.still()) {
            (Some(film), ..) => add_film(&mut draft, art, film, &name, &prefix)?,
            (None, Some(cut), Some(image)) => add_cut(&mut draft, art, image, cut, &name, &prefix)?,
            _ => add_files(&mut draft, state.files.iter().map(|&index| &arts[index]), &name, &place)?,
        }
    }
    Ok(draft)
}

fn decode(art: &Art) -> Outcome<Option<Shots>> {
    let Content::Animated(reel) = &art.content else { return Ok(None) };
    let film = reel.decode(&art.path)?;
    let frames = film.frames.into_iter().map(|(picture, delay)| (Image::from_picture(&art.path, picture), delay));
    Ok(Some(Shots { frames: frames.collect(), repeat: film.repeat }))
}

fn guess_key(
    sheet: &Path,
    arts: &[Art],
    states: &[State<'_>],
    films: &[Option<Shots>],
    grid: Option<UVec2>,
) -> Outcome<Option<Key>> {
    let mut pictures = Vec::new();
    for state in states {
        let role = if state.files.len() > 1 { Role::Frame } else { Role::Sheet };
        for art in state.files.iter().map(|&index| &arts[index]) {
            if let Some(image) = art.still() {
                let mut named = [name_of(sheet), &art.folder, &art.label.name].into_iter().flat_map(words);
                let is_tiles = named.any(|word| word.starts_with("tile"));
                pictures.push((image.pixels()?, image.is_lossy(), role, art.stated_cell(grid), is_tiles));
            }
        }
    }
    for (image, _) in films.iter().flatten().flat_map(|film| &film.frames) {
        pictures.push((image.pixels()?, false, Role::Film, None, false));
    }
    let sizes = pictures.iter().map(|(picture, ..)| picture.size());
    let largest = sizes.max_by_key(|size| size.element_product()).unwrap_or_default();
    limits::check_memory_for(largest, Ink::BYTES_PER_PIXEL).map_err(|error| error.in_file(sheet))?;
    let samples = pictures.iter().map(|&(ref picture, is_lossy, role, cell, is_tiles)| Sample {
        picture,
        is_lossy,
        role,
        cell,
        is_tiles,
    });
    Ok(background::guess_key(&samples.collect::<Vec<_>>()))
}

fn warn_of_key(loader: &mut Loader<'_>, place: &Place, key: &Key) {
    let what = match key.colors[..] {
        [only] if !key.is_only_between => format!("colour {only} was"),
        [outer, inner] => format!("colours {outer} and {inner} were"),
        _ => return,
    };
    let message = format!("the art has no transparency, so its background {what} made clear");
    let help = "if that is wrong, pass `--color-key RRGGBB` or `--color-key none`, or set `color_key` in a descriptor";
    loader.warn(place, || Diagnostic::warning(message).with_help(help));
}

/// A numbered file that proved to be a strip is a state by itself, with its number in its name.
fn separate_strips<'a>(arts: &'a [Art], states: Vec<State<'a>>, cuts: &[Option<Cut>]) -> Vec<State<'a>> {
    let alone = |index: usize| State { name: &arts[index].label.name, files: vec![index] };
    let separate = |state: State<'a>| match state.files[..] {
        [first, ..] if cuts[first].is_some() => state.files.into_iter().map(alone).collect(),
        // A lone `tile7` is not the seventh frame of anything.
        [only] if frame_number(&arts[only]).is_some_and(|(_, number)| number > 1) => vec![alone(only)],
        _ => vec![state],
    };
    states.into_iter().flat_map(separate).collect()
}

fn names(path: &Path, arts: &[Art], states: &[State<'_>]) -> Vec<String> {
    let is_file = matches!(arts, [only] if only.path == path);
    let own = if is_file { stem_of(path) } else { name_of(path) };
    let label = Label::parse(own).name;
    let sheet = [&label, own].into_iter().find(|name| !name.is_empty()).unwrap_or("default");
    if is_file {
        return vec![sheet.into()];
    }
    let states: Vec<_> = states.iter().map(|state| (arts[state.files[0]].folder.as_str(), state.name)).collect();
    naming::names(sheet, &states)
}

fn add_film(draft: &mut Draft, art: &Art, film: &Shots, name: &str, prefix: &str) -> Outcome<()> {
    let (first, place) = (draft.frames.len(), Place::file(&art.path));
    for (number, (image, delay)) in film.frames.iter().enumerate() {
        let mut frame = FrameDraft::whole(format!("{prefix}{number}"), image, place.clone());
        frame.details.duration = Some(*delay);
        draft.add_frame(frame)?;
    }
    let animation = AnimationDraft::new(name, first..draft.frames.len(), place);
    draft.add_animation(AnimationDraft { repeat: film.repeat, ..animation })
}

fn add_cut(draft: &mut Draft, art: &Art, image: &Image, cut: &Cut, name: &str, prefix: &str) -> Outcome<()> {
    let (first, place, rows) = (draft.frames.len(), Place::file(&art.path), cut.rows());
    if matches!(&rows[..], [row] if row.areas.len() == 1 && row.areas[0].size() == image.size()) {
        return add_files(draft, [art].into_iter(), name, &place);
    }
    let mut played = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        played.extend((row.drawn > 0).then(|| (number, draft.frames.len()..draft.frames.len() + row.drawn)));
        for &area in &row.areas {
            let name = format!("{prefix}{}", draft.frames.len() - first);
            draft.add_frame(FrameDraft::new(name, image, area, place.clone()))?;
        }
    }
    // Among one file a state, full rows are one long strip that was wrapped.
    let longest = played.iter().map(|(_, frames)| frames.len()).max();
    let is_wrapped = !prefix.is_empty() && played.iter().rev().skip(1).all(|(_, row)| Some(row.len()) == longest);
    if played.len() == 1 || is_wrapped {
        return draft.add_animation(AnimationDraft::new(name, played.into_iter().flat_map(|(_, row)| row), place));
    }
    played.into_iter().try_for_each(|(number, frames)| {
        draft.add_animation(AnimationDraft::new(format!("{prefix}row_{number}"), frames, place.clone()))
    })
}

/// Each file is one frame, named for it.
fn add_files<'a>(draft: &mut Draft, arts: impl Iterator<Item = &'a Art>, name: &str, place: &Place) -> Outcome<()> {
    let first = draft.frames.len();
    for (art, image) in arts.filter_map(|art| Some((art, art.still()?))) {
        let name = format!("{}/{}", art.folder, stem_of(&art.path));
        let mut frame = FrameDraft::whole(name.trim_start_matches('/'), image, Place::file(&art.path));
        frame.details.duration = split_delay(&name).1;
        draft.add_frame(frame)?;
    }
    draft.add_animation(AnimationDraft::new(name, first..draft.frames.len(), place.clone()))
}
