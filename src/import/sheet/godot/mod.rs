//! The sprites in the text files of Godot 3 and 4: a `SpriteFrames` or an `AtlasTexture` in a `.tres`, and the sprite
//! nodes of a `.tscn`, with the animations that an `AnimationPlayer` gives them.

mod player;
mod resources;
mod scene;
mod sprite;
mod sprite_frames;
mod text;
mod texture;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use glam::{BVec2, vec2};

use super::draft::{AnimationDraft, Draft};
use super::keyframes::Timeline;
use crate::base::error::Diagnostic;
use crate::import::document::{Document, Place};
use crate::import::find::file_name::stem_of;
use crate::import::{Loader, Outcome, left_out, limits};
use player::Animation;
use resources::Resources;
use scene::Scene;
use sprite::{Moment, Sprite, first_texture};
use sprite_frames::FrameList;
use text::{File, Section, Value};
use texture::{Frames, Shown, Texture};

/// Whether the first line that is not a comment is the heading of a resource or a scene.
pub(crate) fn matches(document: &Document) -> bool {
    let mut lines = document.text().lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    lines.next().is_some_and(|line| line.starts_with("[gd_"))
}

/// Whether the file has a sprite. One with an error counts, so that the error shows.
pub(crate) fn holds_sprite(loader: &Loader<'_>, document: &Document) -> bool {
    cfg!(without = "godot") || !matches!(read_if_sprite(&mut loader.fork(), document), Ok(None))
}

pub(super) fn read(loader: &mut Loader<'_>, document: &Document) -> Outcome<Draft> {
    if cfg!(without = "godot") {
        return Err(left_out::refusal("Godot's files").in_file(document.path()));
    }
    read_if_sprite(loader, document)?.ok_or_else(|| {
        let help = "load a `SpriteFrames`, or the scene that has the sprite node itself, with a bitmap as its texture";
        Diagnostic::error("this is one of Godot's files, but it holds no sprite")
            .in_file(document.path())
            .with_help(help)
    })
}

fn read_if_sprite(loader: &mut Loader<'_>, document: &Document) -> Outcome<Option<Draft>> {
    let file = File::parse(document.clone())?;
    let blank = Texture::blank(file.path());
    let mut reader = Reader { resources: Resources::new(loader), frames: Frames::new(), blank, names: HashSet::new() };
    match file.sections("resource").next() {
        Some(resource) => reader.add_resource(&resource, file.path())?,
        None => reader.add_scene(&file)?,
    }
    Ok(Some(reader.frames.draft).filter(|draft| !draft.animations.is_empty()))
}

struct Reader<'l, 'a> {
    resources: Resources<'l, 'a>,
    frames: Frames,
    blank: Texture,
    /// The names of the animations so far.
    names: HashSet<String>,
}

impl Reader<'_, '_> {
    fn add_resource(&mut self, resource: &Section, path: &Path) -> Outcome<()> {
        match (resource.class().as_str(), resource.get("atlas")) {
            ("SpriteFrames", _) => {
                let lists = sprite_frames::read(&mut self.resources, resource)?;
                if first_texture(&lists).map_or(Ok(false), |first| Texture::is_art(&mut self.resources, first))? {
                    lists.iter().try_for_each(|list| self.add_list(list, None))?;
                }
            }
            ("AtlasTexture", Some(atlas)) if Texture::is_art(&mut self.resources, &atlas)? => {
                let rect = |key| resource.read(key, Value::rect).map(Option::unwrap_or_default);
                let (region, margin) = (rect("region")?, rect("margin")?);
                let texture = Texture::read(&mut self.resources, &atlas)?.map(|atlas| atlas.cut(region, margin));
                let frame = self.frame(texture, None, stem_of(path).into(), &resource.place())?;
                self.frames.draft.add_animation(AnimationDraft::new(stem_of(path), [frame], resource.place()))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// A scene is one sheet, so it is read for its main sprite: the one with the most animations.
    fn add_scene(&mut self, file: &File) -> Outcome<()> {
        let scene = Scene::read(&mut self.resources, file)?;
        let has_sprites = scene.nodes.iter().any(|node| node.class.contains("Sprite"));
        let animations = if has_sprites { player::read_all(&mut self.resources, &scene)? } else { Vec::new() };
        let mut by_node = HashMap::<usize, Vec<&Animation>>::new();
        for animation in &animations {
            for node in animation.sprites() {
                by_node.entry(node).or_default().push(animation);
            }
        }
        let mut sprites = BTreeMap::new();
        let mut ranks = Vec::new();
        for index in 0..scene.nodes.len() {
            let played = by_node.get(&index).map_or(&[][..], Vec::as_slice);
            let Some(sprite) = Sprite::read(&mut self.resources, &scene, index, played)? else { continue };
            let count = played.len().max(sprite.lists.len());
            ranks.push((count, sprite.is_visible(None)?, sprite.grid(None)? != (1, 1), Reverse(index)));
            sprites.insert(index, sprite);
        }
        let Some(&(.., Reverse(main))) = ranks.iter().max() else { return Ok(()) };

        let mut used = HashSet::from([main]);
        for animation in &animations {
            // A scene may have a sprite for each animation, and hide the others.
            let start = Some((animation, 0.0));
            let is_main_hidden = !sprites[&main].is_visible(start)?;
            let mut changed = animation.sprites();
            changed.retain(|node| sprites.contains_key(node) && (is_main_hidden || *node == main));
            let visible = changed.iter().find(|node| sprites[node].is_visible(start).unwrap_or(true));
            if let Some(sprite) = visible.or(changed.first()).and_then(|node| sprites.get_mut(node)) {
                used.insert(sprite.index);
                self.add_played(animation, sprite)?;
            }
        }
        let unused = ranks.iter().find(|&&(count, .., Reverse(index))| count > 0 && !used.contains(&index));
        if let Some(&(.., Reverse(other))) = unused {
            let message = format!(
                "the sprite `{}` was read, and `{}` was left out",
                scene.nodes[main].name, scene.nodes[other].name
            );
            let help = "to load that one, use Save Branch as Scene on it in Godot";
            self.resources
                .loader
                .warn(&scene.nodes[other].section().place(), || Diagnostic::warning(message).with_help(help));
        }
        let Some(mut sprite) = sprites.remove(&main) else { return Ok(()) };
        for list in std::mem::take(&mut sprite.lists) {
            self.add_list(&list, Some(&mut sprite))?;
        }
        if self.frames.draft.animations.is_empty() {
            self.add_cells(&mut sprite, stem_of(file.path()))?;
        }
        Ok(())
    }

    /// The index of the frame that shows a texture, as a sprite shows it at a moment.
    fn frame(
        &mut self,
        texture: Option<Texture>,
        shown_by: Option<(&mut Sprite<'_>, Moment<'_>)>,
        name: String,
        place: &Place,
    ) -> Outcome<usize> {
        let shown = match (texture, shown_by) {
            (Some(texture), Some((sprite, moment))) => sprite.show(texture, moment)?,
            (texture, _) => Shown { texture: texture.unwrap_or(self.blank.clone()), flips: BVec2::FALSE, pivot: None },
        };
        self.frames.index_of(self.resources.loader, shown, name, place)
    }

    /// Adds an animation of a `SpriteFrames`, unless the player has one of that name.
    fn add_list(&mut self, list: &FrameList, mut sprite: Option<&mut Sprite<'_>>) -> Outcome<()> {
        if !self.names.insert(list.name.clone()) {
            return Ok(());
        }
        let mut keys = Vec::new();
        let mut length = 0.0;
        for (number, (reference, duration)) in list.frames.iter().enumerate().filter(|(_, frame)| frame.1 > 0.0) {
            let texture = Texture::read(&mut self.resources, reference)?;
            let shown_by = sprite.as_deref_mut().map(|sprite| (sprite, None));
            keys.push((length, self.frame(texture, shown_by, format!("{}_{number}", list.name), &reference.place())?));
            length += duration;
        }
        let scale = sprite.and_then(|sprite| sprite.node.get("speed_scale")).map_or(Ok(1.0), |scale| scale.number())?;
        let timeline = Timeline {
            name: list.name.as_str().into(),
            keys,
            events: Vec::new(),
            length,
            speed: list.speed * scale,
            looping: list.looping,
            place: list.source.place(),
        };
        timeline.add_to(&mut self.frames.draft)
    }

    /// Adds an animation of a player.
    fn add_played(&mut self, animation: &Animation, sprite: &mut Sprite<'_>) -> Outcome<()> {
        if !self.names.insert(animation.name.clone()) {
            return Ok(());
        }
        let place = animation.source.place();
        let mut keys = Vec::new();
        for (number, time) in animation.changes(&mut self.resources, sprite.index)?.into_iter().enumerate() {
            let texture = sprite.texture_at(&mut self.resources, animation, time)?;
            let name = format!("{}_{number}", animation.name);
            keys.push((time, self.frame(texture, Some((sprite, Some((animation, time)))), name, &place)?));
        }
        let &Animation { length, speed, looping, .. } = animation;
        let events = animation.events.clone();
        let timeline = Timeline { name: animation.name.as_str().into(), keys, events, length, speed, looping, place };
        timeline.add_to(&mut self.frames.draft)
    }

    /// Adds all cells of a sprite that nothing animates, with an animation for each row.
    fn add_cells(&mut self, sprite: &mut Sprite<'_>, stem: &str) -> Outcome<()> {
        let place = sprite.node.section().place();
        let (columns, rows) = sprite.grid(None)?;
        limits::check_frames(u64::from(columns) * u64::from(rows)).map_err(|error| place.mark(error))?;
        let is_strip = columns == 1 || rows == 1;
        let mut frames = Vec::new();
        for number in 0..columns * rows {
            let cell = vec2((number % columns) as f32, (number / columns) as f32);
            let texture = sprite.cell(&mut self.resources, None, cell)?;
            frames.push(self.frame(texture, Some((sprite, None)), format!("{stem}_{number}"), &place)?);
        }
        for (row, frames) in frames.chunks(if is_strip { frames.len() } else { columns as usize }).enumerate() {
            let name = if is_strip { stem.into() } else { format!("row_{row}") };
            self.frames.draft.add_animation(AnimationDraft::new(name, frames.iter().copied(), place.clone()))?;
        }
        Ok(())
    }
}
