//! The quads of every object that is not a plain sprite: posed and repeating art, text, rectangles and tiles.

use glam::{Vec2, uvec2, vec2};

use super::quad::{Pose, Quad};
use super::{DrawList, font};
use crate::base::color::Color;
use crate::base::geometry::{Rect, snap};
use crate::collide::Tile;
use crate::model::level::TileMap;
use crate::model::sprite::Look;
use crate::world::{Body, Content, Figure, GameObject2D, Quirk};

/// Art is drawn no more often than this in one view, which is once for each pixel of a picture of 2,048 by 2,048.
const MOST_REPEATS: usize = 1 << 22;

const AROUND: [Vec2; 8] =
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)];

impl DrawList {
    /// Adds an object whose pivot is at that pixel of the current plane.
    pub(super) fn add_object(&mut self, object: &GameObject2D, position: Vec2) {
        if !object.has_quirk(Quirk::Backdrop) {
            return self.add_once(object, position);
        }
        let (period, area) = (object.repeat_period(), self.plane.area);
        // A pivot may be anywhere on its canvas, so one more copy is tried at each end.
        let first = ((area.min() - position) / period).floor() - 1.0;
        let count = (area.size() / period).ceil() + 3.0;
        let repeat = object.backdrop().repeat;
        let (first, count) = (Vec2::select(repeat, first, Vec2::ZERO), Vec2::select(repeat, count, Vec2::ONE));
        let copies = (0..count.y as u32).flat_map(|row| (0..count.x as u32).map(move |column| uvec2(column, row)));
        let start = position + first * period;
        for copy in copies.take(MOST_REPEATS) {
            self.add_once(object, start + copy.as_vec2() * period);
        }
    }

    fn add_once(&mut self, object: &GameObject2D, position: Vec2) {
        let pose = Pose { position, scale: object.signed_scale(), rotation: object.rotation, tint: object.tint };
        match object.figure().map(|figure| &figure.content).filter(|_| object.playhead.is_none()) {
            Some(Content::Tiles(tiles)) => self.add_tiles(&tiles.map, position, object.tint, object.z_index),
            Some(Content::Particles(emitter)) => self.add_particles(emitter, object.tint, object.z_index),
            None if object.playhead.is_none() => self.add_plain_tiles(object, position),
            _ if !object.has_quirk(Quirk::Inked) => self.add_art(object, pose, |look| look),
            _ => {
                let faded = |color: Color| color.tinted(Color::WHITE.with_alpha(object.tint.a));
                let width = snap(object.scale.abs()).max(Vec2::ONE);
                for way in AROUND.into_iter().filter(|_| object.outline().a > 0) {
                    let pose = Pose { position: position + way * width, tint: faded(object.outline()), ..pose };
                    self.add_art(object, pose, Look::silhouette);
                }
                self.add_art(object, pose, |look| look);
                if object.flash().a > 0 {
                    self.add_art(object, Pose { tint: faded(object.flash()), ..pose }, Look::silhouette);
                }
            }
        }
    }

    /// Its frame, text, rectangle or tile, with `version` of each look.
    fn add_art(&mut self, object: &GameObject2D, pose: Pose, version: fn(&Look) -> &Look) {
        const AS_IT_IS: (bool, bool) = (false, false);
        let time = self.time;
        let mut add = |look: &Look, area, (flip_x, flip_y)| {
            if let Some(quad) = self.quad(version(look), area, pose) {
                self.sorter.push(quad.mirrored(flip_x, flip_y), object.z_index);
            }
        };
        match (object.frame(), object.figure()) {
            (Some(frame), _) => add(&frame.look, None, AS_IT_IS),
            (_, Some(&Figure { content: Content::Rectangle(size), anchor })) => {
                add(&font::DOT, Some(Rect::between(-size * anchor, size - size * anchor)), AS_IT_IS);
            }
            (_, Some(Figure { content: Content::Text(text), anchor })) => {
                font::lay_out(text, *anchor, |glyph, corner| {
                    add(glyph, Some(Rect::between(corner, corner + glyph.canvas.as_vec2())), AS_IT_IS);
                })
            }
            (_, Some(Figure { content: Content::Stamp(stamp), .. })) => {
                stamp.frame(time).into_iter().for_each(|it| add(&it.look, Some(it.area), (stamp.flip_x, stamp.flip_y)));
            }
            _ => {}
        }
    }

    fn add_tiles(&mut self, map: &TileMap, position: Vec2, tint: Color, z_index: i32) {
        let Self { atlas, sorter, loose, plane, plane_number, time, .. } = self;
        map.visit(plane.area.moved(-position), loose, |corner, stamp, alpha| {
            let Some(frame) = stamp.frame(*time) else { return };
            let tint = if alpha == u8::MAX { tint } else { tint.tinted(Color::WHITE.with_alpha(alpha)) };
            let quad =
                Quad::plain(atlas.art(&frame.look), snap(position + corner + frame.area.min()), false, false, tint);
            let quad = Quad { size: snap(frame.area.size()).as_u16vec2().into(), plane: *plane_number, ..quad };
            if !quad.size.contains(&0) && quad.shows_in(plane.area.min(), plane.area.max()) {
                sorter.push(quad.mirrored(stamp.flip_x, stamp.flip_y), z_index);
            }
        });
    }

    /// Tiles with no art: each as a few rectangles, and a slope as a column for each pixel.
    fn add_plain_tiles(&mut self, object: &GameObject2D, corner: Vec2) {
        let Some(grid) = object.body().and_then(Body::grid) else { return };
        grid.blocks(corner, self.plane.area, 0, |block, tile, _| {
            let Rect { x, y, width, height } = block.convex().bounds();
            let mut fill = |area| {
                if let Some(quad) = self.quad(&font::DOT, Some(area), Pose::plain(Vec2::ZERO, object.tint)) {
                    self.sorter.push(quad, object.z_index);
                }
            };
            if tile == Tile::LADDER {
                [x + 1.0, x + width - 2.0].into_iter().for_each(|rail| fill(Rect::new(rail, y, 1.0, height)));
                [y, y + height / 2.0].into_iter().for_each(|rung| fill(Rect::new(x + 1.0, rung, width - 2.0, 1.0)));
            } else if block.is_upright() {
                fill(Rect::new(x, y, width, if block.is_one_way { 2.0 } else { height }));
            } else {
                for column in (0..width.min(1024.0) as u32).map(|column| x + column as f32) {
                    fill(Rect::between(
                        vec2(column, block.top_at(column + 0.5).round()),
                        vec2(column + 1.0, block.bottom_at(column + 0.5).round()),
                    ));
                }
            }
        });
    }
}

impl GameObject2D {
    /// The whole pixels from one copy to the next, if its art repeats.
    pub(crate) fn repeat_period(&self) -> Vec2 {
        snap(self.size() * self.scale.abs()).max(Vec2::ONE)
    }

    /// The size of its frame's canvas, its text, its rectangle or its tiles, before scale and rotation.
    pub fn size(&self) -> Vec2 {
        match (self.frame(), self.figure().map(|figure| &figure.content)) {
            (Some(frame), _) => frame.look.canvas.as_vec2(),
            (None, Some(Content::Rectangle(size))) => *size,
            (None, Some(Content::Text(text))) => font::size(text),
            (None, Some(Content::Stamp(stamp))) => stamp.frame(0).map_or(Vec2::ZERO, |frame| frame.area.size()),
            (None, Some(Content::Tiles(tiles))) => tiles.map.extent().1.as_vec2() * tiles.map.cell_size(),
            (None, Some(Content::Particles(_)) | None) => Vec2::ZERO,
        }
    }
}
