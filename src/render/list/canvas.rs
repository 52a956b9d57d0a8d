//! Turns what an object draws into quads.

use glam::{Affine2, BVec2, Mat2, Vec2, vec2};

use super::material::{Material, Materials};
use super::plane::Plane;
use super::sort::Intake;
use crate::base::blend::Blend;
use crate::base::color::Color;
use crate::base::digest::StateHasher;
use crate::base::figure::Figure;
use crate::base::geometry::{PixelRect, Rect, snap};
use crate::base::math;
use crate::model::mesh::{Mesh, mesh_bounds, paint_meshes};
use crate::model::sprite::Look;
use crate::render::atlas::{Atlas, Variant};
use crate::render::quad::{Art, FULL_GLOW, Pose, Quad};
use crate::world::{Canvas, Moment, WorldPose};

/// What all the quads of one drawing of an object share.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub pose: Pose,
    pub variant: Variant<'a>,
    /// A glyph that has a colour of its own is multiplied by this, in place of the pose's tint.
    pub shade: Color,
    /// The number of the plane and the material.
    pub material: u16,
    pub glow: u8,
}

pub(super) struct ObjectCanvas<'a> {
    pub atlas: &'a mut Atlas,
    pub intake: Intake<'a>,
    pub materials: &'a mut Materials,
    pub white_pixel: &'a Look,
    pub plane: Plane,
    pub moment: Moment,
    pub z_index: i32,
    pub style: Style<'a>,
}

impl ObjectCanvas<'_> {
    #[inline(always)]
    fn art(&mut self, image: &Look) -> &Art {
        self.atlas.variant(image, &self.style.variant)
    }

    #[inline(always)]
    fn push(&mut self, quad: Quad) {
        let Style { material, glow, .. } = self.style;
        self.intake.push(quad.drawn_with(material, glow), self.z_index);
    }

    #[inline(always)]
    fn push_if_visible(&mut self, quad: Option<Quad>) {
        if let Some(quad) = quad.filter(|quad| quad.shows_in(self.plane.area.min(), self.plane.area.max())) {
            self.push(quad);
        }
    }
}

/// The processor paints meshes into the atlas at the game's resolution. So to both renderers they are one quad, which takes
/// light, blend modes and shaders as any other does.
impl ObjectCanvas<'_> {
    /// `origin` is where the point 0, 0 of the meshes is, counted from the object's pivot.
    fn add_meshes<'m>(&mut self, mut meshes: impl Iterator<Item = Mesh<'m>> + Clone, origin: Vec2) {
        let Pose { scale, rotation, .. } = self.style.pose;
        let axis = math::from_angle(rotation);
        let transform =
            Affine2::from_cols(axis * scale.x, axis.perp() * scale.y, Vec2::ZERO) * Affine2::from_translation(origin);
        // A blend mode needs what is behind the object, so each run of meshes with one is a quad of its own.
        while let Some(Mesh { blend, .. }) = meshes.clone().next() {
            let count = meshes.clone().take_while(|mesh| mesh.blend == blend).count();
            if blend == Blend::Normal || !self.style.variant.is_silhouette() {
                let run = meshes.clone().take(count).map(|mesh| Mesh { blend: Blend::Normal, ..mesh });
                self.add_run(run, transform, blend);
            }
            meshes.nth(count - 1);
        }
    }

    fn add_run<'m>(&mut self, meshes: impl Iterator<Item = Mesh<'m>> + Clone, transform: Affine2, blend: Blend) {
        let Some(bounds) = mesh_bounds(meshes.clone(), transform) else { return };
        let visible = self.visible_area().grown(1.0);
        if !bounds.overlaps(&visible) {
            return;
        }
        let area = Rect::between(bounds.min().max(visible.min()).floor(), bounds.max().min(visible.max()).ceil());
        let transform = Affine2::from_translation(-area.min()) * transform;

        // An outline draws the same meshes eight times, and a pose that is held is the same in each frame.
        let mut key = StateHasher::default();
        key.add(&(area, transform.to_cols_array()));
        for mesh in meshes.clone() {
            key.add(&(mesh.image.id, mesh.uvs, mesh.triangles.len()));
            key.add(&(mesh.vertices, mesh.color.factors.to_array(), mesh.color.offsets.to_array()));
        }
        let size = area.size().as_uvec2();
        let art =
            self.atlas.painted(key, size, &self.style.variant, |picture| paint_meshes(picture, meshes, transform));
        if art.is_blank() {
            return;
        }

        let quad = Quad::plain(&art, self.style.pose.position + area.min(), self.style.pose.tint);
        if blend == Blend::Normal {
            return self.push(quad);
        }
        let (plane, material) = self.materials.get(self.style.material);
        let material = Material { blend, ..material.clone() };
        self.intake.push(quad.drawn_with(self.materials.number(plane, material), FULL_GLOW), self.z_index);
    }
}

impl Canvas for ObjectCanvas<'_> {
    fn moment(&self) -> Moment {
        self.moment
    }

    fn visible_area(&self) -> Rect {
        self.plane.area.moved(-self.style.pose.position)
    }

    fn draw(&mut self, image: &Look, area: Rect, flips: BVec2) {
        let pose = self.style.pose;
        let quad = Quad::posed(self.art(image), area, pose).map(|quad| quad.mirrored(flips));
        self.push_if_visible(quad);
    }

    fn draw_changing(&mut self, image: &Look, area: Rect) {
        if !self.style.variant.is_original() {
            return self.draw(image, area, BVec2::FALSE);
        }
        let quad = Quad::posed(&self.atlas.changing(image), area, self.style.pose);
        self.push_if_visible(quad);
    }

    fn draw_turned(&mut self, image: &Look, center: Vec2, rotation: f32) {
        let pose = Pose { position: self.style.pose.position + snap(center), rotation, ..self.style.pose };
        let area = Rect::at(image.offset.as_vec2() - image.canvas.as_vec2() / 2.0, image.piece.size().as_vec2());
        let quad = Quad::posed(self.art(image), area, pose);
        self.push_if_visible(quad);
    }

    fn draw_part(&mut self, image: &Look, part: PixelRect, area: Rect) {
        let pose = self.style.pose;
        let quad = Quad::posed(self.art(image), area, pose).map(|quad| quad.showing_part(part));
        self.push_if_visible(quad);
    }

    #[inline]
    fn draw_glyphs<'g>(&mut self, glyphs: impl Iterator<Item = (&'g Look, Rect, Option<Color>)>) {
        let Style { mut pose, variant, material, glow, .. } = self.style;
        let is_plain = pose.scale == Vec2::ONE && pose.rotation == 0.0;
        let visible = self.visible_area();
        let mut last_color = None;
        for (image, area, color) in glyphs {
            if color != last_color {
                last_color = color;
                let own = color.filter(|_| !variant.is_silhouette());
                pose.tint = own.map_or(self.style.pose.tint, |color| color.tinted(self.style.shade));
            }
            let art = self.atlas.variant(image, &variant);
            let facing = art.facing(false, false);
            if !is_plain || facing.size() != area.size() {
                let quad = Quad::posed(art, area, pose);
                self.push_if_visible(quad);
            } else if area.overlaps(&visible) {
                let quad = Quad::at(facing, area.min() + pose.position, pose.tint);
                self.intake.push(quad.drawn_with(material, glow), self.z_index);
            }
        }
    }

    #[inline]
    fn draw_tile(&mut self, image: &Look, area: Rect, flips: BVec2, alpha: u8) {
        let Pose { position, tint, .. } = self.style.pose;
        let tint = if alpha == u8::MAX { tint } else { tint.tinted(Color::WHITE.with_alpha(alpha)) };
        let size: [u16; 2] = snap(area.size()).as_u16vec2().into();
        let quad = Quad { size, ..Quad::plain(self.art(image), snap(position + area.min()), tint) };
        self.push_if_visible((!size.contains(&0)).then(|| quad.mirrored(flips)));
    }

    fn draw_meshes<'m>(&mut self, meshes: impl Iterator<Item = Mesh<'m>> + Clone, origin: Vec2) {
        self.add_meshes(meshes, origin);
    }

    fn fill(&mut self, area: Rect) {
        self.draw(self.white_pixel, area, BVec2::FALSE);
    }

    fn fill_figure(&mut self, figure: &Figure) {
        let Pose { position, scale, rotation, tint } = self.style.pose;
        let axis = math::from_angle(rotation);
        let transform = Mat2::from_cols(axis * scale.x, axis.perp() * scale.y);
        let art = *self.art(self.white_pixel);
        if transform.is_finite() && position.is_finite() {
            figure.spans(transform, self.visible_area(), &mut |row, columns| {
                let corner = position + vec2(columns.start as f32, row as f32);
                self.push(Quad { size: [columns.len() as u16, 1], ..Quad::plain(&art, corner, tint) });
            });
        }
    }

    #[inline]
    fn draw_in_world(&mut self, image: Option<&Look>, WorldPose { origin, offset, scale, rotation, tint }: WorldPose) {
        let tint = if self.style.pose.tint == Color::WHITE { tint } else { tint.tinted(self.style.pose.tint) };
        let origin = origin - self.plane.origin;
        if image.is_none() && rotation == 0.0 {
            let side = (scale + 0.5) as u16;
            let corner = snap(offset - f32::from(side) / 2.0) + origin;
            if side > 0 && Rect::at(corner, Vec2::splat(side.into())).overlaps(&self.plane.area) {
                let quad = Quad::at(self.art(self.white_pixel).facing(false, false), corner, tint);
                self.push(Quad { size: [side; 2], ..quad });
            }
            return;
        }
        let pose = Pose { position: snap(offset) + origin, scale: Vec2::splat(scale), rotation, tint };
        let art = self.art(image.unwrap_or(self.white_pixel));
        let quad = match image {
            None => Quad::posed(art, art.area().moved(Vec2::splat(-0.5)), pose),
            Some(_) if scale == 1.0 && rotation == 0.0 => Some(Quad::plain(art, pose.position, tint)),
            Some(_) => Quad::posed(art, art.area(), pose),
        };
        self.push_if_visible(quad);
    }
}
