//! A scene's sprite nodes, and what one shows at a given moment.

use std::collections::HashMap;

use glam::{BVec2, Vec2, vec2};

use super::player::Animation;
use super::resources::Resources;
use super::scene::{Scene, SceneNode};
use super::sprite_frames::{self, FrameList};
use super::text::Value;
use super::texture::{Shown, Texture};
use crate::base::geometry::Rect;
use crate::import::Outcome;

/// A time in one of the player's animations. With `None`, a node is as it was saved.
pub(super) type Moment<'a> = Option<(&'a Animation, f64)>;

pub(super) struct Sprite<'s> {
    pub index: usize,
    pub node: &'s SceneNode,
    /// The animations of an animated sprite. A plain one has none.
    pub lists: Vec<FrameList>,
    list_indexes: HashMap<String, usize>,
    /// Where the scene's origin lies in the space of the node's parent, and how that parent is scaled.
    origin: Vec2,
    parent_scale: Vec2,
    /// Whether it stands near enough to the scene's origin for that to be its pivot. Its first frame decides.
    is_near_origin: Option<bool>,
}

impl<'s> Sprite<'s> {
    /// `None` if the node is not a sprite, or has no art. A plain sprite may get its texture from `animations` alone.
    pub fn read(
        resources: &mut Resources<'_, '_>,
        scene: &'s Scene,
        index: usize,
        animations: &[&Animation],
    ) -> Outcome<Option<Self>> {
        let node = &scene.nodes[index];
        let mut lists = Vec::new();
        let texture = match node.class.as_str() {
            "Sprite" | "Sprite2D" => {
                let animated = animations.iter().find_map(|animation| animation.value(index, "texture", 0.0));
                node.get("texture").filter(|texture| !texture.is_null()).or(animated)
            }
            "AnimatedSprite" | "AnimatedSprite2D" => {
                let frames = node.get("sprite_frames").or_else(|| node.get("frames"));
                let Some(frames) = frames.filter(|frames| !frames.is_null()) else { return Ok(None) };
                let resource = resources.text(&frames)?;
                lists = sprite_frames::read(resources, &resource)?;
                first_texture(&lists).cloned()
            }
            _ => None,
        };
        if !texture.map_or(Ok(false), |texture| Texture::is_art(resources, &texture))? {
            return Ok(None);
        }
        let list_indexes = lists.iter().enumerate().map(|(index, list)| (list.name.clone(), index)).collect();
        let (origin, parent_scale) = scene.origin_in_parent(index);
        Ok(Some(Self { index, node, lists, list_indexes, origin, parent_scale, is_near_origin: None }))
    }

    fn get<T>(&self, key: &'static str, moment: Moment<'_>, reader: fn(&Value) -> Outcome<T>) -> Outcome<Option<T>> {
        let animated = moment.and_then(|(animation, time)| animation.value(self.index, key, time));
        animated.or_else(|| self.node.get(key)).as_ref().map(reader).transpose()
    }

    pub fn is_visible(&self, moment: Moment<'_>) -> Outcome<bool> {
        Ok(self.get("visible", moment, Value::flag)? != Some(false))
    }

    /// The columns and rows that a plain sprite cuts its texture into.
    pub fn grid(&self, moment: Moment<'_>) -> Outcome<(u32, u32)> {
        let count = |key| Outcome::Ok(self.get(key, moment, Value::count)?.unwrap_or(1).max(1));
        Ok((count("hframes")?, count("vframes")?))
    }

    /// The texture that shows at a moment, or the cell of it. `None` if nothing shows.
    pub fn texture_at(
        &self,
        resources: &mut Resources<'_, '_>,
        animation: &Animation,
        time: f64,
    ) -> Outcome<Option<Texture>> {
        let moment = Some((animation, time));
        // A sprite that was saved hidden is one that the game's code shows.
        if animation.value(self.index, "visible", time).map_or(Ok(false), |it| it.flag().map(|shows| !shows))? {
            return Ok(None);
        }
        let frame =
            animation.frame(self.index, time)?.or(self.get("frame", None, Value::number)?).unwrap_or(0.0) as u32;
        if !self.lists.is_empty() {
            let name = self.get("animation", moment, |name| Ok(name.text()))?.unwrap_or("default".into());
            let frames = &self.lists[self.list_indexes.get(&name).copied().unwrap_or(0)].frames;
            return Texture::read(resources, &frames[(frame as usize).min(frames.len() - 1)].0);
        }
        let (columns, _) = self.grid(moment)?;
        let mut cell = vec2((frame % columns) as f32, (frame / columns) as f32);
        let animated = |key| animation.value(self.index, key, time);
        cell = animated("frame_coords").map_or(Ok(cell), |cell| cell.vector())?;
        cell.x = animated("frame_coords:x").map_or(Ok(cell.x), |x| x.number().map(|x| x as f32))?;
        cell.y = animated("frame_coords:y").map_or(Ok(cell.y), |y| y.number().map(|y| y as f32))?;
        self.cell(resources, moment, cell)
    }

    /// One cell of a plain sprite's texture, by its column and row.
    pub fn cell(&self, resources: &mut Resources<'_, '_>, moment: Moment<'_>, cell: Vec2) -> Outcome<Option<Texture>> {
        let Some(reference) = self.get("texture", moment, |it| Ok(it.clone()))? else { return Ok(None) };
        let Some(texture) = Texture::read(resources, &reference)? else { return Ok(None) };
        let mut region = Rect::at(Vec2::ZERO, texture.size.as_vec2());
        if self.get("region_enabled", None, Value::flag)? == Some(true)
            && let Some(stated) = self.get("region_rect", moment, Value::rect)?
        {
            // A region that is larger than its texture repeats it, as a background does. It is shown once.
            region = Rect::at(stated.min(), stated.size().min(region.size()));
        }
        let (columns, rows) = self.grid(moment)?;
        let counts = vec2(columns as f32, rows as f32);
        let size = region.size() / counts;
        Ok(Some(texture.part(region.min() + cell.clamp(Vec2::ZERO, counts - 1.0) * size, size)))
    }

    /// Flips a texture and finds its pivot, as the node places it.
    pub fn show(&mut self, texture: Texture, moment: Moment<'_>) -> Outcome<Shown> {
        let vector = |key| self.get(key, moment, Value::vector);
        let flag = |key| self.get(key, moment, Value::flag);
        let size = texture.size.as_vec2();
        let mut pivot = if flag("centered")? == Some(false) { Vec2::ZERO } else { size / 2.0 };
        pivot -= vector("offset")?.unwrap_or_default();
        let flips = BVec2::new(flag("flip_h")? == Some(true), flag("flip_v")? == Some(true));
        if self.node.parent.is_none() {
            return Ok(Shown { texture, flips, pivot: Some(pivot) });
        }
        let scale = vector("scale")?.unwrap_or(Vec2::ONE);
        let origin = (self.origin - vector("position")?.unwrap_or_default()) / scale;
        if *self.is_near_origin.get_or_insert(origin.length() <= 2.0 * size.max_element()) && origin.is_finite() {
            pivot += origin;
        }
        // A negative scale mirrors the picture around its pivot, where a flip mirrors it in place.
        let mirrors = (scale * self.parent_scale).cmplt(Vec2::ZERO);
        Ok(Shown { texture, flips: flips ^ mirrors, pivot: Some(Vec2::select(mirrors, size - pivot, pivot)) })
    }
}

pub(super) fn first_texture(lists: &[FrameList]) -> Option<&Value> {
    lists.iter().flat_map(|list| &list.frames).map(|(texture, _)| texture).find(|texture| !texture.is_null())
}
