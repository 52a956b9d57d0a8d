//! Makes one sheet of Unity's textures and clips.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::UVec2;

use super::clip::{Clip, Key};
use super::meta::Texture;
use crate::base::error::Diagnostic;
use crate::base::picture::Picture;
use crate::import::document::Place;
use crate::import::find::file_name::{name_of, stem_of};
use crate::import::image::Image;
use crate::import::sheet::draft::{Draft, FrameDraft};
use crate::import::sheet::keyframes::Timeline;
use crate::import::{Loader, Outcome, folder_of};

/// Gives things their names, with their folder in front where the name alone would not tell them apart.
struct Namer<'a>(HashMap<&'a str, HashSet<&'a str>>);

impl<'a> Namer<'a> {
    /// Takes each name with the file that it comes from.
    fn new(names: impl Iterator<Item = (&'a str, &'a Path)>) -> Self {
        let mut folders = HashMap::<_, HashSet<_>>::new();
        for (name, file) in names {
            folders.entry(name).or_default().insert(name_of(folder_of(file)));
        }
        Self(folders)
    }

    fn name(&self, name: &str, file: &Path) -> String {
        let folder = name_of(folder_of(file));
        let is_clear = self.0.get(name).is_some_and(|folders| folders.len() == 1) && name.contains(char::is_alphabetic);
        if is_clear || folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
    }
}

pub(super) struct Sheet<'a> {
    pub draft: Draft,
    textures: &'a [Texture],
    by_guid: HashMap<&'a str, usize>,
    sprite_names: Namer<'a>,
    /// The frame of each texture's each sprite that has been added. `None` for one that was left out.
    frames: HashMap<(usize, usize), Option<usize>>,
    blank_frame: Option<usize>,
}

impl<'a> Sheet<'a> {
    pub fn new(textures: &'a [Texture]) -> Self {
        Self {
            draft: Draft::new("unity"),
            textures,
            by_guid: textures.iter().enumerate().rev().map(|(index, texture)| (texture.guid.as_str(), index)).collect(),
            sprite_names: Namer::new(
                textures.iter().flat_map(|it| it.sprites.iter().map(|sprite| (&*sprite.name, &*it.image))),
            ),
            frames: HashMap::new(),
            blank_frame: None,
        }
    }

    /// Adds a frame for each sprite of the texture with that index.
    pub fn add_texture(&mut self, loader: &mut Loader<'_>, texture: usize) -> Outcome<()> {
        (0..self.textures[texture].sprites.len()).try_for_each(|sprite| self.frame(loader, texture, sprite).map(drop))
    }

    fn frame(&mut self, loader: &mut Loader<'_>, texture: usize, sprite: usize) -> Outcome<Option<usize>> {
        if let Some(&frame) = self.frames.get(&(texture, sprite)) {
            return Ok(frame);
        }
        let Texture { image: path, sprites, .. } = &self.textures[texture];
        let name = self.sprite_names.name(&sprites[sprite].name, path);
        let image = loader.image(path)?;
        let frame = sprites[sprite].frame(loader, name, &image).map(|it| self.draft.add_frame(it)).transpose()?;
        self.frames.insert((texture, sprite), frame);
        Ok(frame)
    }

    /// Adds an animation for each clip. Where a sprite is missing, nothing shows, as in Unity.
    pub fn add_clips(&mut self, loader: &mut Loader<'_>, clips: &[Clip]) -> Outcome<()> {
        let names = Namer::new(clips.iter().map(|clip| (stem_of(&clip.path), &*clip.path)));
        let mut uses = HashMap::<String, usize>::new();
        for clip in clips {
            let frames = clip.keys.iter().map(|key| self.frame_of(loader, key)).collect::<Outcome<Vec<_>>>()?;
            let is_shown = frames.iter().any(Option::is_some);
            if let Some((key, _)) =
                clip.keys.iter().zip(&frames).find(|(key, frame)| key.sprite.is_some() && frame.is_none())
            {
                let outcome = if is_shown { "its frame is blank" } else { "the clip was left out" };
                let help = "keep the clip with its images and their `.meta` files; a Photoshop file cannot be read";
                let warning =
                    || Diagnostic::warning(format!("this sprite was not found, so {outcome}")).with_help(help);
                loader.warn(&key.place, warning);
            }
            if !is_shown {
                continue;
            }
            let mut keys = Vec::new();
            for (key, frame) in clip.keys.iter().zip(frames) {
                keys.push((key.time, frame.map_or_else(|| self.blank_frame(&key.place), Ok)?));
            }
            let name = names.name(stem_of(&clip.path), &clip.path);
            let count = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let timeline = Timeline {
                name: if count == 1 { name } else { format!("{name} {count}") }.into(),
                keys,
                events: clip.events.clone(),
                length: clip.length,
                speed: 1.0,
                looping: clip.looping,
                place: Place::file(&clip.path),
            };
            timeline.add_to(&mut self.draft)?;
        }
        Ok(())
    }

    fn frame_of(&mut self, loader: &mut Loader<'_>, key: &Key) -> Outcome<Option<usize>> {
        let found = key.sprite.as_ref().and_then(|(guid, id)| {
            let texture = *self.by_guid.get(guid.as_str())?;
            Some((texture, *self.textures[texture].ids.get(id)?))
        });
        found.map_or(Ok(None), |(texture, sprite)| self.frame(loader, texture, sprite))
    }

    fn blank_frame(&mut self, place: &Place) -> Outcome<usize> {
        if let Some(frame) = self.blank_frame {
            return Ok(frame);
        }
        let image = Image::from_picture(place.path(), Picture::clear(UVec2::ONE));
        let frame = self.draft.add_frame(FrameDraft::whole("blank", &image, place.clone()))?;
        Ok(*self.blank_frame.insert(frame))
    }

    /// Adds the frames and animations of an image that was read as bare art.
    pub fn add_bare(&mut self, image: &Path, bare: Draft) -> Outcome<()> {
        let first = self.draft.frames.len();
        for frame in bare.frames {
            self.draft.add_frame(frame)?;
        }
        let has_several = bare.animations.len() > 1;
        for mut animation in bare.animations {
            if has_several {
                animation.name = format!("{}/{}", stem_of(image), animation.name).into();
            }
            for step in &mut animation.steps {
                step.frame += first;
            }
            self.draft.add_animation(animation)?;
        }
        Ok(())
    }
}
