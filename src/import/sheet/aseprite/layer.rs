//! The tree of layers and groups, and what each is for: art, a box, or nothing.

use std::ops::Index;

use super::blend::BlendMode;
use super::cursor::Cursor;
use super::marks;
use crate::base::name::Name;
use crate::import::{Loader, Outcome, limits};

// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

// A layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerType {
    Normal,
    Group,
    Tilemap,
    Unknown(u16),
}

pub(super) struct Layer<'a> {
    pub name: &'a str,
    pub kind: LayerType,
    pub tileset: Option<u32>,
    pub blend: BlendMode,
    pub opacity: u8,
    pub is_background: bool,
    /// Whether it and all its groups are visible art.
    pub is_drawn: bool,
    /// The groups that it lies in, outermost first.
    pub groups: Vec<u16>,
    /// The box that its own name declares.
    pub box_name: Option<Name>,
    /// The layers whose boxes its pixels count toward: itself and its groups, where they declare a box.
    pub boxes: Vec<u16>,
    /// Its place in the order that a z-index shifts: among all layers, or among its siblings if groups are composed.
    pub rank: i32,
    child_count: i32,
}

/// All layers from the bottom up, with each group before its children.
pub(super) struct Layers<'a> {
    layers: Vec<Layer<'a>>,
    header_flags: u32,
    root_count: i32,
}

impl<'a> Layers<'a> {
    pub fn new(header_flags: u32) -> Self {
        Self { layers: Vec::new(), header_flags, root_count: 0 }
    }

    /// Whether a group is drawn into a picture of its own, which is then blended with its own opacity and blend mode.
    pub fn composes_groups(&self) -> bool {
        self.header_flags & GROUPS_ARE_COMPOSED != 0
    }

    pub fn get(&self, index: u16) -> Option<&Layer<'a>> {
        self.layers.get(usize::from(index))
    }

    pub fn read(&mut self, loader: &mut Loader<'_>, mut chunk: Cursor<'a>) -> Outcome<()> {
        let site = chunk.site;
        let flags = chunk.word()?;
        let kind = match chunk.word()? {
            0 => LayerType::Normal,
            1 => LayerType::Group,
            2 => LayerType::Tilemap,
            code => LayerType::Unknown(code),
        };
        let level = usize::from(chunk.word()?);
        let _default_size = chunk.size()?;
        let blend_code = chunk.word()?;
        let [opacity, ..] = chunk.array::<4>()?;
        let name = chunk.string()?;
        let tileset = if kind == LayerType::Tilemap { Some(chunk.dword()?) } else { None };

        let index = u16::try_from(self.layers.len()).map_err(|_| site.error("layers are over the limit of 65,536"))?;
        if level > limits::DEPTH {
            return Err(site.error("groups are nested over the limit of 128 deep"));
        }
        let groups = self
            .groups_at(level)
            .ok_or_else(|| site.damaged(format!("layer `{name}` lies {level} deep, but no group holds it")))?;

        let parent = groups.last().map(|&group| &self[group]);
        let box_name = marks::box_name(name);
        let is_art = flags & REFERENCE == 0;
        let is_drawn = is_art && flags & VISIBLE != 0 && box_name.is_none() && parent.is_none_or(|it| it.is_drawn);
        let mut boxes = parent.filter(|_| is_art).map(|parent| parent.boxes.clone()).unwrap_or_default();
        if box_name.is_some() {
            boxes.push(index);
        }

        let is_background = flags & BACKGROUND != 0;
        let ignores_blending = is_background || kind == LayerType::Group && !self.composes_groups();
        let opacity = if ignores_blending || self.header_flags & LAYERS_HAVE_OPACITY == 0 { 255 } else { opacity };
        let blend = if ignores_blending { Some(BlendMode::Normal) } else { BlendMode::from_code(blend_code) };
        if blend.is_none() && is_drawn {
            site.warn(loader, || {
                format!("layer `{name}` has the unknown blend mode {blend_code}, and is drawn as normal")
            });
        }
        if let LayerType::Unknown(code) = kind {
            site.warn(loader, || format!("layer `{name}` is of the unknown type {code}, and was left out"));
        }

        let is_ranked_by_siblings = self.composes_groups();
        let siblings =
            groups.last().map_or(&mut self.root_count, |&group| &mut self.layers[usize::from(group)].child_count);
        *siblings += 1;
        let rank = if is_ranked_by_siblings { *siblings } else { index.into() };
        self.layers.push(Layer {
            name,
            kind,
            tileset,
            blend: blend.unwrap_or(BlendMode::Normal),
            opacity,
            is_background,
            is_drawn,
            groups,
            box_name,
            boxes,
            rank,
            child_count: 0,
        });
        Ok(())
    }

    /// The groups that the next layer is in if it is nested `level` deep. `None` if fewer groups are open.
    fn groups_at(&self, level: usize) -> Option<Vec<u16>> {
        let mut open = Vec::new();
        if let Some(last) = self.layers.last() {
            open.extend(&last.groups);
            if last.kind == LayerType::Group {
                open.push((self.layers.len() - 1) as u16);
            }
        }
        open.get(..level).map(<[u16]>::to_vec)
    }
}

impl<'a> Index<u16> for Layers<'a> {
    type Output = Layer<'a>;

    fn index(&self, index: u16) -> &Layer<'a> {
        &self.layers[usize::from(index)]
    }
}
