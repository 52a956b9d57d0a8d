//! A skeleton at one moment: where its bones, its vertices and its boxes are.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::armature::{Armature, Attachment, Skeleton, SkinnedMesh};
use super::bones::{BoneControl, place_bones};
use super::local_pose::LocalPose;
use crate::base::blend::Blend;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::collide::Polygon;
use crate::model::mesh::{ColorTransform, Mesh};

/// All of it is in the space of the outermost armature.
#[derive(Default)]
pub(crate) struct Pose {
    /// Those of the outermost armature.
    pub bones: Vec<Affine2>,
    /// Each with the name of its slot.
    pub boxes: Vec<(Name, Polygon)>,
    /// From the back to the front.
    parts: Vec<Part>,
    vertices: Vec<Vec2>,
}

struct Part {
    /// Its slot, unless that is of a nested armature.
    slot: Option<usize>,
    mesh: Arc<SkinnedMesh>,
    vertices: Range<usize>,
    color: ColorTransform,
    blend: Blend,
}

/// What a pose depends on besides the outermost armature's animations.
#[derive(Clone, Copy)]
pub(crate) struct Posing<'a> {
    pub skeleton: &'a Skeleton,
    /// Empty for the default.
    pub skin: &'a str,
    pub controls: &'a [(usize, BoneControl)],
    /// The time of the nested armatures that no key has started.
    pub seconds: f64,
}

/// What a nested armature takes from the slot that shows it.
#[derive(Clone, Copy)]
struct Outer {
    transform: Affine2,
    color: ColorTransform,
    blend: Blend,
    is_nested: bool,
}

impl Pose {
    pub fn of(armature: &Armature, local: &LocalPose, posing: Posing<'_>) -> Self {
        let mut pose = Self::default();
        let bones = place_bones(armature, local, posing.controls);
        let outer =
            Outer { transform: Affine2::IDENTITY, color: ColorTransform::NONE, blend: Blend::Normal, is_nested: false };
        pose.add_slots(armature, local, &bones, posing, outer);
        Self { bones, ..pose }
    }

    /// What shows, from the back to the front.
    pub fn meshes(&self) -> impl Iterator<Item = Mesh<'_>> + Clone {
        self.parts.iter().filter(|part| !part.color.hides_all()).filter_map(|part| {
            let image = part.mesh.image.as_deref()?;
            Some(Mesh {
                image,
                area: Rect::at(image.offset.as_vec2(), image.piece.size().as_vec2()),
                vertices: &self.vertices[part.vertices.clone()],
                uvs: &part.mesh.geometry.uvs,
                triangles: &part.mesh.geometry.triangles,
                color: part.color,
                blend: part.blend,
            })
        })
    }

    /// The slot and the vertices of each of the outermost armature's meshes that is no plain image.
    pub fn stated_meshes(&self) -> impl Iterator<Item = (usize, &[Vec2])> {
        let meshes = self.parts.iter().filter(|part| part.mesh.deform.is_some());
        meshes.filter_map(|part| Some((part.slot?, &self.vertices[part.vertices.clone()])))
    }

    fn add_slots(
        &mut self,
        armature: &Armature,
        local: &LocalPose,
        bones: &[Affine2],
        posing: Posing<'_>,
        outer: Outer,
    ) {
        for &index in local.order.iter() {
            let (slot, state) = (&armature.slots[index], &local.slots[index]);
            let Some(attachment) = state.attachment.and_then(|it| armature.attachment(posing.skin, index, it)) else {
                continue;
            };
            let bone = outer.transform * bones[slot.bone];
            let color = state.color.within(outer.color);
            let blend = if slot.blend == Blend::Normal { outer.blend } else { slot.blend };
            match attachment {
                Attachment::Mesh(mesh) => {
                    let first = self.vertices.len();
                    let deform = mesh.deform.map_or(&[][..], |it| &local.deforms[it]);
                    self.add_vertices(mesh, deform, bone, |bone| outer.transform * bones[bone]);
                    let (slot, vertices) = ((!outer.is_nested).then_some(index), first..self.vertices.len());
                    self.parts.push(Part { slot, mesh: mesh.clone(), vertices, color, blend });
                }
                Attachment::Box(polygon) if bone.is_finite() && bone.matrix2.determinant() != 0.0 => {
                    self.boxes.push((slot.name.clone(), polygon.transformed(|corner| bone.transform_point2(corner))));
                }
                Attachment::Box(_) => {}
                Attachment::Armature { index, transform, animation } => {
                    let seconds = state.nested_seconds.map_or(posing.seconds, f64::from);
                    let name = state.nested_animation.as_ref().or(animation.as_ref());
                    let outer = Outer { transform: bone * *transform, color, blend, is_nested: true };
                    self.add_nested(&posing.skeleton.armatures[*index], name, Posing { seconds, ..posing }, outer);
                }
            }
        }
    }

    fn add_nested(&mut self, armature: &Armature, name: Option<&Name>, posing: Posing<'_>, outer: Outer) {
        let named = armature.animations.iter().find(|animation| Some(&animation.name) == name);
        let animation = named.unwrap_or(&armature.animations[armature.default_animation]);
        let length = f64::from(animation.frames);
        let passes = posing.seconds * f64::from(armature.frame_rate) / length;
        let passes_left = if animation.passes == 0 { f64::INFINITY } else { f64::from(animation.passes) - passes };
        let frame = if passes_left > 0.0 { passes.fract() * length } else { length };
        let local = LocalPose::of(armature, animation, frame as f32, passes_left > 1.0);
        self.add_slots(armature, &local, &place_bones(armature, &local, &[]), posing, outer);
    }

    fn add_vertices(
        &mut self,
        mesh: &SkinnedMesh,
        deform: &[Vec2],
        own_bone: Affine2,
        bone: impl Fn(usize) -> Affine2,
    ) {
        let geometry = &*mesh.geometry;
        let deformed = |index: usize| geometry.vertices[index] + deform.get(index).copied().unwrap_or_default();
        if geometry.influences.is_empty() {
            let transform = own_bone * mesh.transform;
            return self
                .vertices
                .extend((0..geometry.vertices.len()).map(|it| transform.transform_point2(deformed(it))));
        }
        let moves =
            Vec::from_iter(geometry.bindings.iter().map(|&(index, unbind)| bone(index) * unbind * mesh.transform));
        let first = self.vertices.len();
        self.vertices.resize(first + geometry.vertices.len(), Vec2::ZERO);
        for influence in &geometry.influences {
            let vertex = usize::from(influence.vertex);
            let moved = moves[usize::from(influence.binding)].transform_point2(deformed(vertex));
            self.vertices[first + vertex] += moved * influence.weight;
        }
    }
}
