//! Unity's sprites: images that a `.meta` file cuts, and the clips that animate them.
//!
//! The sheet may be asked for by an image, by a clip, or by a folder of either.

mod clip;
mod meta;
mod search;
mod sheet;
mod yaml;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::draft::{Draft, FrameDraft, ReadSheet};
use super::infer;
use super::project::{self, has_ending};
use crate::import::document::{Place, to_utf8};
use crate::import::find::file_name::{Kind, kind_of, stem_of};
use crate::import::find::numbering::number_all;
use crate::import::source::identity;
use crate::import::{Loader, Outcome, folder_of, left_out, limits, normal_map};
use clip::{Clip, is_binary, is_clip};
use meta::Texture;
use search::Project;
use sheet::Sheet;

/// The files that a path stands for.
#[derive(Default)]
struct Asked {
    images: Vec<PathBuf>,
    clips: Vec<PathBuf>,
    is_folder: bool,
}

/// `None` if Unity's files say nothing about what is at `path`. `read_bare` reads an image that they leave uncut.
pub(super) fn read(loader: &mut Loader<'_>, path: &Path, read_bare: ReadSheet) -> Outcome<Option<Draft>> {
    if cfg!(without = "unity") {
        let meta = meta::beside(loader, path);
        return meta.map_or(Ok(None), |meta| Err(left_out::refusal("Unity's files").in_file(meta)));
    }
    let asked = Asked::at(loader, path);
    let mut textures = Vec::new();
    for image in &asked.images {
        let texture = Texture::read(loader, image);
        textures.extend(loader.recover(texture)?.flatten());
    }
    // A clip that shows one whole image says nothing more about it.
    let states_nothing = asked.clips.is_empty() && !textures.iter().any(Texture::states_cut);
    if states_nothing && textures.len() < 2 {
        return Ok(None);
    }
    let own_textures = textures.len();
    let clips = read_clips(loader, path, &asked, &mut textures)?;
    if states_nothing && clips.is_empty() {
        return Ok(None);
    }

    let mut sheet = Sheet::new(&textures);
    let played: HashSet<_> = clips.iter().flat_map(Clip::guids).collect();
    let numbered = numbered_images(&asked.images);
    let mut cut = HashSet::new();
    for (index, texture) in textures.iter().enumerate().take(own_textures) {
        if texture.states_cut() || played.contains(texture.guid.as_str()) || numbered.contains(&texture.image) {
            let added = sheet.add_texture(loader, index);
            loader.recover(added)?;
            cut.insert(&texture.image);
        }
    }
    sheet.add_clips(loader, &clips)?;
    let place = Place::file(path);
    for image in asked.images.iter().filter(|image| !cut.contains(image)) {
        if numbered.contains(image) {
            let frame = FrameDraft::whole(stem_of(image), &loader.image(image)?, Place::file(image));
            sheet.draft.add_frame(frame)?;
        } else if !loader.has_errors() {
            sheet.add_bare(image, read_bare(loader, image, &place)?)?;
        }
    }
    if sheet.draft.frames.is_empty() && asked.images.is_empty() {
        return Err(place.error("this is Unity's animation, but it shows no sprite that could be found"));
    }
    infer::add_animations(&mut sheet.draft, &place)?;
    Ok(Some(sheet.draft))
}

/// The clips that were asked for, and those of the project that use only `textures`. Adds the textures that they need.
fn read_clips(loader: &mut Loader<'_>, path: &Path, asked: &Asked, textures: &mut Vec<Texture>) -> Outcome<Vec<Clip>> {
    let project = Project::around(loader, if asked.is_folder { path } else { folder_of(path) });
    let mut clips = Vec::new();
    for path in &asked.clips {
        let clip = Clip::read(loader, path);
        clips.extend(loader.recover(clip)?.flatten());
    }
    let guids: HashSet<_> = textures.iter().map(|texture| texture.guid.as_str()).collect();
    let missing = clips.iter().flat_map(Clip::guids).filter(|guid| !guids.contains(guid)).collect();
    let other_images = project.images_with(loader, missing);

    let own: HashSet<_> = asked.clips.iter().map(|path| identity(loader.source, path)).collect();
    let found = if guids.is_empty() { Vec::new() } else { project.clips_using(loader, &guids) };
    for path in found {
        if !own.contains(&identity(loader.source, &path)) {
            let clip = Clip::read(loader, &path);
            let clip = loader.recover(clip)?.flatten();
            clips.extend(clip.filter(|clip| clip.guids().all(|guid| guids.contains(guid))));
        }
    }
    for image in other_images {
        let texture = Texture::read(loader, &image);
        textures.extend(loader.recover(texture)?.flatten());
    }
    Ok(clips)
}

/// The images that are frames of a sequence, such as `run_1.png` beside `run_2.png`.
fn numbered_images(images: &[PathBuf]) -> HashSet<&PathBuf> {
    let mut sequences = HashMap::<_, Vec<_>>::new();
    for (image, number) in images.iter().zip(number_all(images.iter().map(|image| stem_of(image)))) {
        if let Some((name, _)) = number {
            sequences.entry((folder_of(image), name)).or_default().push(image);
        }
    }
    sequences.into_values().filter(|images| images.len() > 1).flatten().collect()
}

fn holds_clip(loader: &Loader<'_>, file: &Path) -> bool {
    let bytes = loader.source.read(file, limits::TEXT_BYTES).unwrap_or_default();
    is_binary(&bytes) || is_clip(&to_utf8(&bytes).unwrap_or_else(|(_, text)| text.into()))
}

impl Asked {
    /// Nothing, for a path that has none of Unity's files.
    fn at(loader: &Loader<'_>, path: &Path) -> Self {
        let is_folder = loader.folders.listing(path).is_some();
        let (files, is_complete) = match loader.folders.image_sequence(path) {
            _ if is_folder => project::files_in(loader, path),
            frames if frames.is_empty() => (vec![path.into()], true),
            frames => (frames, true),
        };
        let is_unitys = |file: &PathBuf| has_ending(file, "anim") || meta::beside(loader, file).is_some();
        if !is_complete || !files.iter().any(is_unitys) {
            return Self::default();
        }
        let mut asked = Self { is_folder, ..Self::default() };
        for file in &files {
            match kind_of(file) {
                // A grid that the caller states is for bare art.
                Some(Kind::Image) if loader.options.grid.is_some() => return Self::default(),
                Some(Kind::Image) if is_folder && normal_map::is_normal_map(loader, file) => {}
                Some(Kind::Image) => asked.images.push(file.clone()),
                Some(Kind::Animations) if holds_clip(loader, file) => asked.clips.push(file.clone()),
                // Another descriptor of one of the images says more.
                Some(Kind::Sidecar | Kind::Animations | Kind::Descriptor)
                    if loader.folders.image_beside(file).is_some() =>
                {
                    return Self::default();
                }
                _ => {}
            }
        }
        asked
    }
}
