//! Makes the quads of any object, by giving what it shows a [`Canvas`](crate::world::Canvas) to draw on.

use glam::{BVec2, Vec2, uvec2, vec2};

use super::canvas::{ObjectCanvas, Style};
use super::draw_list::DrawList;
use super::inherited::{Inherited, MergedMaterial};
use super::material::{Material, ShaderCall};
use crate::base::blend::Blend;
use crate::base::color::Color;
use crate::base::geometry::{Rect, snap};
use crate::base::linking::{PALETTES, SHADERS};
use crate::model::sprite::WHITE_PIXEL;
use crate::render::atlas::Variant;
use crate::render::quad::{FULL_GLOW, Pose};
use crate::world::{Canvas, Flag, GameObject2D, Id, Moment, Placement, World};

/// Art is drawn no more often than this in one view, which is once for each pixel of a picture of 2,048 by 2,048.
const MAX_REPEATS: usize = 1 << 22;

/// The edges of a clip are held within this many pixels of the origin, where they can still be rounded.
const MAX_CLIP: f32 = 4e6;

/// An outline is the art's silhouette, drawn once in each of these directions.
const OUTLINE_DIRECTIONS: [Vec2; 8] =
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)];

fn to_glow(share: f32) -> u8 {
    ((share * f32::from(FULL_GLOW) + 0.5) as u8).min(FULL_GLOW)
}

impl DrawList {
    /// Adds an object whose pivot is at that pixel of the current plane.
    #[inline]
    pub(super) fn add_object(&mut self, world: &World, object: &GameObject2D, position: Vec2, inherited: &Inherited) {
        let Some(placement) = object.placement().filter(|_| inherited.tint.a > 0) else { return };
        let mut pose = Pose::plain(position, object.tint.tinted(inherited.tint));
        if placement == Placement::Transformed {
            pose.scale = object.signed_scale();
            pose.rotation = object.rotation;
        }
        // Colours other than the object's own tint still fade with it.
        let shade = inherited.tint.with_alpha(pose.tint.a);
        let glow = if object.fixed_to_screen { FULL_GLOW } else { 0 };
        let style = Style { pose, variant: Variant::ORIGINAL, shade, material: self.plane_number.into(), glow };
        if object.has_flag(Flag::Effects) || object.has_flag(Flag::Backdrop) || inherited.material.is_some() {
            self.add_styled(world, object, inherited.material, style);
        } else {
            self.draw(object, style);
        }
    }

    /// Adds an object that has effects or repeats, or is in a group that has a material.
    #[inline(never)]
    fn add_styled(&mut self, world: &World, object: &GameObject2D, outer: Option<MergedMaterial>, style: Style<'_>) {
        let pose = style.pose;
        let position = pose.position;
        let style = match MergedMaterial::of(object, object.material(), outer) {
            Some(material) => self.with_material(world, object, material, style),
            None => style,
        };
        let has_effects = object.has_flag(Flag::Effects)
            && matches!(object.placement(), Some(Placement::Transformed | Placement::Unturned));
        let add = |list: &mut Self, style| match has_effects {
            true => list.add_with_effects(object, style),
            false => list.draw(object, style),
        };
        if !object.has_flag(Flag::Backdrop) {
            return add(self, style);
        }
        let period = object.repeat_period();
        let repeat = object.backdrop().repeat;
        // A pivot may be anywhere on its canvas, so one more copy is tried at each end.
        let first = Vec2::select(repeat, ((self.plane.area.min() - position) / period).floor() - 1.0, Vec2::ZERO);
        let count = Vec2::select(repeat, (self.plane.area.size() / period).ceil() + 3.0, Vec2::ONE);
        let copies = (0..count.y as u32).flat_map(|row| (0..count.x as u32).map(move |column| uvec2(column, row)));
        let start = position + first * period;
        for copy in copies.take(MAX_REPEATS) {
            add(self, Style { pose: Pose { position: start + copy.as_vec2() * period, ..pose }, ..style });
        }
    }

    fn with_material<'a>(
        &mut self,
        world: &'a World,
        object: &'a GameObject2D,
        merged: MergedMaterial,
        style: Style<'a>,
    ) -> Style<'a> {
        let nanos = self.nanos_of(object);
        let origin = self.plane.origin;
        let owner = |id: Option<Id>| id.and_then(|id| if id == object.id() { Some(object) } else { world.get(id) });
        let on_plane = |point: Vec2| snap(point.clamp(Vec2::splat(-MAX_CLIP), Vec2::splat(MAX_CLIP))) - origin;
        let clip = merged.clip.map(|clip| Rect::between(on_plane(clip.min()), on_plane(clip.max())));
        let shader = owner(merged.shader_owner).filter(|_| SHADERS.may_be_used()).and_then(|owner| {
            let applied = owner.material()?.shader.as_ref()?;
            Some(Box::new(ShaderCall::new(&applied.shader, owner.variables(), nanos, origin, 1.0)))
        });
        let swap = owner(merged.palette_owner).and_then(|owner| owner.material()?.palette.as_ref());
        let variant = match swap {
            _ if merged.is_silhouette => Variant::SILHOUETTE,
            Some(swap) if PALETTES.may_be_used() => Variant::recolored(swap, nanos),
            _ => Variant::ORIGINAL,
        };
        let glow = style.glow.max(to_glow(if merged.blend == Blend::Normal { merged.glow } else { 1.0 }));
        let material = self.materials.number(self.plane_number, Material { blend: merged.blend, clip, shader });
        Style { variant, glow, material, ..style }
    }

    /// Draws an object with its shadow, its outline and its flash.
    fn add_with_effects(&mut self, object: &GameObject2D, style: Style<'_>) {
        let pixel = snap(object.scale.abs()).max(Vec2::ONE);
        let outline = if object.outline().a > 0 { &OUTLINE_DIRECTIONS[..] } else { &[] };
        let silhouette = |offset: Vec2, color: Color| {
            let pose =
                Pose { position: style.pose.position + offset * pixel, tint: color.tinted(style.shade), ..style.pose };
            Style { pose, variant: Variant::SILHOUETTE, ..style }
        };
        if let Some((color, offset)) = object.shadow() {
            for &direction in [Vec2::ZERO].iter().chain(outline) {
                self.draw(object, silhouette(snap(offset) + direction, color));
            }
        }
        // Eight copies would show through art that is not opaque. A ring does not, but fits the art only at a whole scale.
        let has_ring = !outline.is_empty() && object.scale.abs() == pixel;
        if let Some(frame) = object.frame().filter(|frame| has_ring && frame.skeleton().is_none()) {
            let ring = frame.look.outline();
            let area = Rect::at(ring.offset.as_vec2() - ring.pivot, ring.piece.size().as_vec2());
            let style = Style { variant: Variant::ORIGINAL, ..silhouette(Vec2::ZERO, object.outline()) };
            self.canvas(object, style).draw(ring, area, BVec2::FALSE);
        } else {
            for &direction in outline {
                self.draw(object, silhouette(direction, object.outline()));
            }
        }
        self.draw(object, style);
        if object.flash().a > 0 {
            // A hit must show in the dark too.
            self.draw(object, Style { glow: FULL_GLOW, ..silhouette(Vec2::ZERO, object.flash()) });
        }
    }

    #[inline]
    fn draw(&mut self, object: &GameObject2D, style: Style<'_>) {
        match self.view_pictures.iter().position(|(target, _)| *target == object.id()) {
            None => object.draw(&mut self.canvas(object, style)),
            Some(index) => self.draw_view(object, style, index),
        }
    }

    /// Stretches the picture of a view over the object that is its target.
    #[cold]
    fn draw_view(&mut self, object: &GameObject2D, style: Style<'_>, index: usize) {
        let picture = self.view_pictures[index].1.take();
        if let Some((picture, bounds)) = picture.as_ref().zip(object.shown_bounds()) {
            self.canvas(object, style).draw_changing(picture, bounds);
        }
        self.view_pictures[index].1 = picture;
    }

    /// What is fixed to the screen goes on while the world is frozen.
    pub(super) fn nanos_of(&self, object: &GameObject2D) -> u64 {
        if object.fixed_to_screen { self.moment.screen_nanos } else { self.moment.nanos }
    }

    #[inline]
    fn canvas<'a>(&'a mut self, object: &GameObject2D, style: Style<'a>) -> ObjectCanvas<'a> {
        ObjectCanvas {
            moment: Moment { nanos: self.nanos_of(object), ..self.moment },
            atlas: &mut self.atlas,
            intake: self.sorter.intake(),
            materials: &mut self.materials,
            white_pixel: &WHITE_PIXEL,
            plane: self.plane,
            z_index: object.z_index,
            style,
        }
    }
}
