//! A skeleton in its setup pose. The importer has checked every index here.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::animation::{Animation, ConstraintState};
use super::transform::Transform;
use crate::base::blend::Blend;
use crate::base::name::Name;
use crate::collide::Polygon;
use crate::model::mesh::ColorTransform;
use crate::model::sprite::Look;

/// The armatures of one file. None is nested in itself, at any depth.
#[derive(Debug)]
pub(crate) struct Skeleton {
    pub armatures: Vec<Armature>,
}

#[derive(Debug, Default)]
pub(crate) struct Armature {
    pub name: Name,
    pub frame_rate: f32,
    /// A parent comes before its children.
    pub bones: Vec<Bone>,
    pub slots: Vec<Slot>,
    /// The indexes of the slots from the back to the front.
    pub order: Arc<[usize]>,
    /// The first is the default, which has whatever another lacks.
    pub skins: Vec<Skin>,
    /// The slot of each mesh that animations can deform.
    pub mesh_slots: Vec<usize>,
    /// In the order in which they are applied.
    pub constraints: Vec<Constraint>,
    /// There is at least one.
    pub animations: Vec<Animation>,
    /// The one that it plays when it is nested.
    pub default_animation: usize,
}

#[derive(Debug)]
pub(crate) struct Bone {
    pub name: Name,
    pub parent: Option<usize>,
    pub setup: Transform,
    pub length: f32,
    pub inherits: Inherits,
}

/// What a bone takes from its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherits {
    pub position: bool,
    pub rotation: bool,
    pub scale: bool,
    pub mirroring: bool,
}

/// A place on a bone, and in the drawing order, that shows one attachment at a time.
#[derive(Debug)]
pub(crate) struct Slot {
    pub name: Name,
    pub bone: usize,
    pub attachment: Option<usize>,
    pub color: ColorTransform,
    pub blend: Blend,
}

#[derive(Debug, Default)]
pub(crate) struct Skin {
    pub name: Name,
    /// The index of a slot with its attachments, in order of that index.
    pub slots: Vec<(usize, Vec<Option<Attachment>>)>,
}

#[derive(Debug)]
pub(crate) enum Attachment {
    Mesh(Arc<SkinnedMesh>),
    /// A hitbox, counted from the slot's bone.
    Box(Polygon),
    Armature {
        index: usize,
        transform: Affine2,
        animation: Option<Name>,
    },
}

/// An image, which is a mesh of two triangles, or a mesh that the file states.
#[derive(Debug)]
pub(crate) struct SkinnedMesh {
    /// `None` if the atlas lacks it.
    pub image: Option<Arc<Look>>,
    pub geometry: Arc<Geometry>,
    /// From the vertices to the slot's bone, or with weights to the armature as it was bound.
    pub transform: Affine2,
    /// Its index in [`Armature::mesh_slots`]. An image has none.
    pub deform: Option<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Geometry {
    pub vertices: Vec<Vec2>,
    /// From 0 to 1 over the image's trimmed pixels.
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u16; 3]>,
    /// If there are none, the whole mesh follows its slot's bone.
    pub influences: Vec<Influence>,
    /// Each bone that it is bound to, with the inverse of that bone's pose at the time.
    pub bindings: Vec<(usize, Affine2)>,
}

/// How much a vertex follows one bone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Influence {
    pub vertex: u16,
    /// An index into [`Geometry::bindings`].
    pub binding: u16,
    pub weight: f32,
}

/// Inverse kinematics: turns a bone, and perhaps its parent, to bring the bone's tip to another bone.
#[derive(Debug)]
pub(crate) struct Constraint {
    pub name: Name,
    pub bone: usize,
    /// The bone's parent, if that turns too.
    pub upper: Option<usize>,
    pub target: usize,
    pub setup: ConstraintState,
}

impl Armature {
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.name == name)
    }

    /// Whether `bone` is `ancestor`, or hangs from it at any depth.
    pub fn is_within(&self, bone: usize, ancestor: usize) -> bool {
        std::iter::successors(Some(bone), |&it| self.bones[it].parent)
            .take_while(|&it| it >= ancestor)
            .any(|it| it == ancestor)
    }

    /// A slot's attachment of that index, in the skin of that name or else in the default one.
    pub(super) fn attachment(&self, skin: &str, slot: usize, index: usize) -> Option<&Attachment> {
        let named = self.skins.iter().filter(|it| !skin.is_empty() && it.name == skin);
        named.chain(self.skins.first()).find_map(|skin| {
            let at = skin.slots.binary_search_by_key(&slot, |(slot, _)| *slot).ok()?;
            skin.slots[at].1.get(index)?.as_ref()
        })
    }
}
