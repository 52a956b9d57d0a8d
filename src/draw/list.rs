//! Culls and sorts what a view sees.

use std::ops::Range;

use glam::{UVec2, Vec2, vec2};

use super::atlas::{Atlas, Page};
use super::font;
use super::quad::{Pose, Quad};
use super::sort::{Reused, Sorter};
use crate::collide::Tile;
use crate::color::Color;
use crate::geometry::{Rect, snap};
use crate::sprite::Look;
use crate::world::{Body, Content, Figure, GameObject2D, World};

/// What a view sees, as quads from far to near, with the atlas that they are cut from.
///
/// Keep one and [`build`](Self::build) it for each frame: it then allocates nothing, and packs each picture only once.
pub struct DrawList {
    pub(super) atlas: Atlas,
    sorter: Sorter,
    pub(super) quads: Reused<Quad>,
    pub(crate) size: UVec2,
    pub(crate) background: Color,
    pub(super) camera: Vec2,
    blend: f32,
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        let (atlas, sorter, quads) = (Atlas::new(), Sorter::default(), Reused::default());
        Self { atlas, sorter, quads, size: UVec2::ONE, background: Color::CLEAR, camera: Vec2::ZERO, blend: 1.0 }
    }

    /// Replaces the quads with those of the world's view. `blend` is [`Clock::blend`](crate::Clock::blend), or 1.
    pub fn build(&mut self, world: &World, blend: f32) {
        let view = &world.view;
        self.blend = if blend < 1.0 { blend.max(0.0) } else { 1.0 };
        // Objects and the camera are rounded apart, so that the gaps between still things never change.
        (self.size, self.background, self.camera) =
            (view.size(), view.background, snap(view.drawn_position(self.blend)));
        self.atlas.tidy();

        let mut rest = world.objects.entries();
        loop {
            rest = if self.blend < 1.0 { self.add_plain::<true>(rest) } else { self.add_plain::<false>(rest) };
            let Some((object, after)) = rest.split_first() else { break };
            self.add_posed(object, self.pivot_of(object));
            rest = after;
        }
        self.sorter.drain_into(&mut self.quads);
    }

    /// Adds objects for as long as they are the usual kind, and gives the rest: sprites with no scale or rotation,
    /// whose art has been seen before. Calling nothing lets this loop keep all that it needs in registers.
    fn add_plain<'a, const BLENDS: bool>(&mut self, objects: &'a [GameObject2D]) -> &'a [GameObject2D] {
        let (picture, camera, blend) = (self.size.as_vec2(), self.camera, if BLENDS { self.blend } else { 1.0 });
        let cache = self.atlas.cache();
        let (quads, depths) = self.sorter.room(objects.len());
        let (mut count, mut rest) = (0, objects);
        while let [object, after @ ..] = rest {
            if object.visible {
                let is_plain =
                    object.scale.to_array().map(f32::to_bits) == [1f32.to_bits(); 2] && object.rotation.to_bits() == 0;
                let playhead = object.playhead.as_ref().filter(|_| is_plain && !object.on_screen);
                let Some(art) = playhead.and_then(|playhead| Atlas::cached(cache, playhead.look_id())) else { break };
                let quad = Quad::plain(
                    art,
                    snap(object.drawn_position(blend)) - camera,
                    object.flip_x,
                    object.flip_y,
                    object.tint,
                );
                // It is always written, and kept only by counting it, which no pattern of culling can mispredict.
                (quads[count], depths[count]) = (quad, object.z_index);
                count += usize::from(quad.shows_on(picture));
            }
            rest = after;
        }
        self.sorter.keep(count);
        rest
    }

    /// In drawing order.
    pub fn quads(&self) -> &[Quad] {
        self.quads.as_slice()
    }

    /// How many calls the GPU takes to draw the quads: one, until the art in use outgrows a 4096×4096 page.
    pub fn draw_calls(&self) -> usize {
        self.batches().count()
    }

    /// Each run of quads that share a page, with that page's index.
    pub(crate) fn batches(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let (page, rest) = (self.quads().get(start)?.page, &self.quads()[start..]);
            let other = if self.pages().len() == 1 { None } else { rest.iter().position(|quad| quad.page != page) };
            let run = start..start + other.unwrap_or(rest.len());
            start = run.end;
            Some((page as usize, run))
        })
    }

    pub(crate) fn pages(&self) -> &[Page] {
        &self.atlas.pages
    }

    /// The whole pixel of the picture on which an object's pivot is drawn.
    #[inline]
    pub(super) fn pivot_of(&self, object: &GameObject2D) -> Vec2 {
        snap(object.drawn_position(self.blend)) - if object.on_screen { Vec2::ZERO } else { self.camera }
    }

    /// The quad of a look that is stretched over `area`, or else at its own size, if any of it shows.
    pub(super) fn quad(&mut self, look: &Look, area: Option<Rect>, pose: Pose) -> Option<Quad> {
        let art = self.atlas.art(look);
        Quad::posed(art, area.unwrap_or(art.area()), pose).filter(|quad| quad.shows_on(self.size.as_vec2()))
    }

    fn add_posed(&mut self, object: &GameObject2D, position: Vec2) {
        let pose = Pose { position, scale: object.signed_scale(), rotation: object.rotation, tint: object.tint };
        let mut add = |look: &Look, area| {
            if let Some(quad) = self.quad(look, area, pose) {
                self.sorter.push(quad, object.z_index);
            }
        };
        match (object.frame(), object.figure()) {
            (Some(frame), _) => add(&frame.look, None),
            (None, Some(&Figure { content: Content::Rectangle(size), anchor })) => {
                add(&font::DOT, Some(Rect::between(-size * anchor, size - size * anchor)));
            }
            (None, Some(Figure { content: Content::Text(text), anchor })) => {
                font::lay_out(text, *anchor, |glyph, corner| {
                    add(glyph, Some(Rect::between(corner, corner + glyph.canvas.as_vec2())));
                })
            }
            (None, None) => self.add_plain_tiles(object, position),
        }
    }

    /// Tiles with no art: each as a few rectangles, and a slope as a column for each pixel.
    fn add_plain_tiles(&mut self, object: &GameObject2D, corner: Vec2) {
        let Some(grid) = object.body().and_then(Body::grid) else { return };
        grid.blocks(corner, Rect::between(Vec2::ZERO, self.size.as_vec2()), 0, |block, tile, _| {
            let Rect { x, y, width, height } = block.convex().bounds();
            let mut fill = |area| {
                if let Some(quad) = self.quad(&font::DOT, Some(area), Pose::plain(Vec2::ZERO, object.tint)) {
                    self.sorter.push(quad, object.z_index);
                }
            };
            if tile == Tile::LADDER {
                [x + 1.0, x + width - 2.0].into_iter().for_each(|rail| fill(Rect::new(rail, y, 1.0, height)));
                [y, y + height / 2.0].into_iter().for_each(|rung| fill(Rect::new(x + 1.0, rung, width - 2.0, 1.0)));
            } else if block.gradient() == 0.0 {
                fill(Rect::new(x, y, width, if block.is_one_way { 2.0 } else { height }));
            } else {
                for column in (0..width.min(1024.0) as u32).map(|column| x + column as f32) {
                    fill(Rect::between(
                        vec2(column, block.top_at(column + 0.5).round()),
                        vec2(column + 1.0, block.bottom),
                    ));
                }
            }
        });
    }
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}

impl GameObject2D {
    /// The size of its frame's canvas, its text or its rectangle, before scale and rotation.
    pub fn size(&self) -> Vec2 {
        match (self.frame(), self.figure().map(|figure| &figure.content)) {
            (Some(frame), _) => frame.look.canvas.as_vec2(),
            (None, Some(Content::Rectangle(size))) => *size,
            (None, Some(Content::Text(text))) => font::size(text),
            (None, None) => Vec2::ZERO,
        }
    }
}
