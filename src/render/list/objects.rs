//! Makes the quads of any object, by giving what it shows a [`Canvas`] to draw on.

use glam::{BVec2, Vec2, uvec2, vec2};

use super::draw_list::DrawList;
use super::plane::Plane;
use super::sort::Intake;
use crate::base::color::Color;
use crate::base::geometry::{PixelRect, Rect, snap};
use crate::model::sprite::{Look, WHITE_PIXEL};
use crate::render::atlas::Atlas;
use crate::render::quad::{Art, Pose, Quad};
use crate::world::{Canvas, Flag, GameObject2D, Moment, Placement, WorldPose};

/// Art is drawn no more often than this in one view, which is once for each pixel of a picture of 2,048 by 2,048.
const MAX_REPEATS: usize = 1 << 22;

/// An outline is the art's silhouette, drawn once in each of these directions.
const OUTLINE_DIRECTIONS: [Vec2; 8] =
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)];

impl DrawList {
    /// Adds an object whose pivot is at that pixel of the current plane. `shade` is the tint of the groups that it is in.
    pub(super) fn add_object(&mut self, object: &GameObject2D, position: Vec2, shade: Color) {
        if shade.a == 0 {
            return;
        } else if !object.has_flag(Flag::Backdrop) {
            return self.add_once(object, position, shade);
        }
        let period = object.repeat_period();
        let repeat = object.backdrop().repeat;
        // A pivot may be anywhere on its canvas, so one more copy is tried at each end.
        let first = Vec2::select(repeat, ((self.plane.area.min() - position) / period).floor() - 1.0, Vec2::ZERO);
        let count = Vec2::select(repeat, (self.plane.area.size() / period).ceil() + 3.0, Vec2::ONE);
        let copies = (0..count.y as u32).flat_map(|row| (0..count.x as u32).map(move |column| uvec2(column, row)));
        let start = position + first * period;
        for copy in copies.take(MAX_REPEATS) {
            self.add_once(object, start + copy.as_vec2() * period, shade);
        }
    }

    fn add_once(&mut self, object: &GameObject2D, position: Vec2, shade: Color) {
        let Some(placement) = object.placement() else { return };
        let mut pose = Pose::plain(position, object.tint.tinted(shade));
        if placement == Placement::Transformed {
            pose.scale = object.signed_scale();
            pose.rotation = object.rotation;
        }
        // Colours other than the object's own tint still fade with it.
        let shade = shade.with_alpha(pose.tint.a);
        if placement != Placement::Transformed || !object.has_flag(Flag::Effects) {
            return self.draw(object, pose, Paint::Art { shade });
        }
        let pixel = snap(object.scale.abs()).max(Vec2::ONE);
        let outline = if object.outline().a > 0 { &OUTLINE_DIRECTIONS[..] } else { &[] };
        let silhouette = |list: &mut Self, offset: Vec2, color: Color| {
            let pose = Pose { position: position + offset * pixel, tint: color.tinted(shade), ..pose };
            list.draw(object, pose, Paint::Silhouette);
        };
        if let Some((color, offset)) = object.shadow() {
            for &direction in [Vec2::ZERO].iter().chain(outline) {
                silhouette(self, snap(offset) + direction, color);
            }
        }
        for &direction in outline {
            silhouette(self, direction, object.outline());
        }
        self.draw(object, pose, Paint::Art { shade });
        if object.flash().a > 0 {
            silhouette(self, Vec2::ZERO, object.flash());
        }
    }

    #[inline]
    fn draw(&mut self, object: &GameObject2D, pose: Pose, paint: Paint) {
        let nanos = if object.fixed_to_screen { self.moment.screen_nanos } else { self.moment.nanos };
        object.draw(&mut ObjectCanvas {
            atlas: &mut self.atlas,
            intake: self.sorter.intake(),
            white_pixel: &WHITE_PIXEL,
            plane: self.plane,
            plane_number: self.plane_number,
            moment: Moment { nanos, ..self.moment },
            pose,
            z_index: object.z_index,
            paint,
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    /// Images keep their colours. A glyph that has a colour of its own is multiplied by `shade`.
    Art { shade: Color },
    /// Each image is drawn as its shape in plain white, for the tint to colour.
    Silhouette,
}

struct ObjectCanvas<'a> {
    atlas: &'a mut Atlas,
    intake: Intake<'a>,
    white_pixel: &'a Look,
    plane: Plane,
    plane_number: u16,
    moment: Moment,
    pose: Pose,
    z_index: i32,
    paint: Paint,
}

impl ObjectCanvas<'_> {
    #[inline(always)]
    fn art(&mut self, image: &Look) -> &Art {
        self.atlas.art(if self.paint == Paint::Silhouette { image.silhouette() } else { image })
    }

    #[inline(always)]
    fn push_if_visible(&mut self, quad: Option<Quad>) {
        if let Some(quad) = quad.filter(|quad| quad.shows_in(self.plane.area.min(), self.plane.area.max())) {
            self.intake.push(Quad { plane: self.plane_number, ..quad }, self.z_index);
        }
    }
}

impl Canvas for ObjectCanvas<'_> {
    fn moment(&self) -> Moment {
        self.moment
    }

    fn visible_area(&self) -> Rect {
        self.plane.area.moved(-self.pose.position)
    }

    fn draw(&mut self, image: &Look, area: Rect, flips: BVec2) {
        let pose = self.pose;
        let quad = Quad::posed(self.art(image), area, pose).map(|quad| quad.mirrored(flips));
        self.push_if_visible(quad);
    }

    fn draw_part(&mut self, image: &Look, part: PixelRect, area: Rect) {
        let pose = self.pose;
        let quad = Quad::posed(self.art(image), area, pose).map(|quad| quad.showing_part(part));
        self.push_if_visible(quad);
    }

    #[inline]
    fn draw_glyphs<'g>(&mut self, glyphs: impl Iterator<Item = (&'g Look, Rect, Option<Color>)>) {
        let mut pose = self.pose;
        let is_plain = pose.scale == Vec2::ONE && pose.rotation == 0.0;
        let visible = self.visible_area();
        let mut last_color = None;
        for (image, area, color) in glyphs {
            if color != last_color {
                last_color = color;
                pose.tint = match (color, self.paint) {
                    (Some(color), Paint::Art { shade }) => color.tinted(shade),
                    _ => self.pose.tint,
                };
            }
            let art = self.art(image);
            if !is_plain || art.size.map(f32::from) != area.size().to_array() {
                let quad = Quad::posed(art, area, pose);
                self.push_if_visible(quad);
            } else if area.overlaps(&visible) {
                let quad = Quad::at(art.facing(false, false), area.min() + pose.position, pose.tint);
                self.intake.push(Quad { plane: self.plane_number, ..quad }, self.z_index);
            }
        }
    }

    #[inline]
    fn draw_tile(&mut self, image: &Look, area: Rect, flips: BVec2, alpha: u8) {
        let Pose { position, tint, .. } = self.pose;
        let tint = if alpha == u8::MAX { tint } else { tint.tinted(Color::WHITE.with_alpha(alpha)) };
        let size: [u16; 2] = snap(area.size()).as_u16vec2().into();
        let quad = Quad { size, ..Quad::plain(self.atlas.art(image), snap(position + area.min()), tint) };
        self.push_if_visible((!size.contains(&0)).then(|| quad.mirrored(flips)));
    }

    fn fill(&mut self, area: Rect) {
        self.draw(self.white_pixel, area, BVec2::FALSE);
    }

    #[inline]
    fn draw_in_world(&mut self, image: Option<&Look>, WorldPose { origin, offset, scale, rotation, tint }: WorldPose) {
        let tint = if self.pose.tint == Color::WHITE { tint } else { tint.tinted(self.pose.tint) };
        let origin = origin - self.plane.origin;
        let pose = Pose { position: snap(offset) + origin, scale: Vec2::splat(scale), rotation, tint };
        let art = self.atlas.art(image.unwrap_or(self.white_pixel));
        let quad = match image {
            None if rotation == 0.0 => {
                let side = (scale + 0.5) as u16;
                let corner = snap(offset - f32::from(side) / 2.0) + origin;
                (side > 0).then(|| Quad { size: [side; 2], ..Quad::plain(art, corner, tint) })
            }
            None => Quad::posed(art, art.area().moved(Vec2::splat(-0.5)), pose),
            Some(_) if scale == 1.0 && rotation == 0.0 => Some(Quad::plain(art, pose.position, tint)),
            Some(_) => Quad::posed(art, art.area(), pose),
        };
        self.push_if_visible(quad);
    }
}
