//! Reads an armature's skins, which say what each slot can show: images, meshes, boxes and other armatures.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};

use super::atlas::Textures;
use super::limits::{self, Budget};
use super::values::{Names, flag, list, matrix, number, played_by, point, text, transform};
use crate::base::error::Diagnostic;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::base::{math, sorting};
use crate::collide::Polygon;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome};
use crate::model::mesh::inverse;
use crate::model::skeleton::{Armature, Attachment, Geometry, Influence, Skin, SkinnedMesh};

const DEFAULT_SKIN: &str = "default";
const ELLIPSE_CORNERS: u8 = 16;
/// The names of the kinds of attachment, in the order of the numbers that may stand for them.
const KINDS: [&str; 4] = ["image", "armature", "mesh", "boundingBox"];
const BOX_KINDS: [&str; 3] = ["rectangle", "ellipse", "polygon"];

/// An armature's meshes, by the name of their skin, the index of their slot and their own name.
pub(super) type Meshes = HashMap<(Name, usize, Name), Arc<SkinnedMesh>>;

/// The skin that the text under that key names. Files call the default skin `default`, or nothing.
pub(super) fn skin_name(record: &Record<'_>, key: &str) -> Outcome<Name> {
    text(record, key).map(|name| if name.is_empty() { DEFAULT_SKIN.into() } else { name })
}

pub(super) struct SkinReader<'a, 'l> {
    pub loader: &'a mut Loader<'l>,
    pub textures: &'a Textures,
    pub budget: &'a mut Budget,
    pub armatures: &'a Names,
    pub slots: &'a Names,
    /// The index of each bone, by its number in the file.
    pub bone_numbers: &'a [usize],
}

impl SkinReader<'_, '_> {
    pub fn read(mut self, record: &Record<'_>, armature: &mut Armature) -> Outcome<Meshes> {
        let mut meshes = Meshes::new();
        // A mesh may share the vertices of one that comes later.
        let mut sharing = Vec::new();
        for stated in list(record, "skin", limits::SKINS)? {
            let mut skin = Skin { name: skin_name(&stated, "name")?, slots: Vec::new() };
            for entry in list(&stated, "slot", limits::SLOTS)? {
                let Some(slot) = self.slots.find_or_warn(self.loader, &entry.need("name")?)? else { continue };
                let nodes = entry.read("display", Node::items)?.unwrap_or_default();
                if let Some(extra) = nodes.get(limits::ATTACHMENTS) {
                    return Err(extra.error("the slot is over the limit of 1,000 attachments"));
                }
                self.budget.spend(nodes.len(), &entry.place())?;
                let mut attachments = Vec::new();
                for node in nodes {
                    let display = (node.raw() != "null").then(|| node.record()).transpose()?;
                    let attachment = match display {
                        Some(display) if display.has("share") => {
                            sharing.push(([armature.skins.len(), skin.slots.len(), attachments.len()], display));
                            None
                        }
                        Some(display) => self.attachment(&display, &skin.name, slot, armature, &mut meshes)?,
                        None => None,
                    };
                    attachments.push(attachment);
                }
                skin.slots.push((slot, attachments));
            }
            armature.skins.push(skin);
        }
        for ([skin, entry, index], display) in sharing {
            let slot = armature.skins[skin].slots[entry].0;
            let mesh = self.shared_mesh(&display, slot, armature, &meshes)?;
            meshes.insert((armature.skins[skin].name.clone(), slot, text(&display, "name")?), mesh.clone());
            armature.skins[skin].slots[entry].1[index] = Some(Attachment::Mesh(mesh));
        }
        for skin in &mut armature.skins {
            sorting::sort_by_key(&mut skin.slots, |(slot, _)| *slot);
        }
        sorting::sort_by_key(&mut armature.skins, |skin| skin.name != DEFAULT_SKIN);
        Ok(meshes)
    }

    fn attachment(
        &mut self,
        display: &Record<'_>,
        skin: &Name,
        slot: usize,
        armature: &mut Armature,
        meshes: &mut Meshes,
    ) -> Outcome<Option<Attachment>> {
        let own = transform(display)?.matrix();
        Ok(match kind(display, "type", &KINDS)? {
            Some("image") => self.image(display, own)?,
            Some("armature") => {
                let animation = played_by(display, "actions")?;
                let index = self.armatures.find_or_warn(self.loader, &path_of(display)?)?;
                index.map(|index| Attachment::Armature { index, transform: own, animation })
            }
            Some("mesh") => {
                let geometry = Arc::new(self.geometry(display)?);
                let transform = if geometry.influences.is_empty() { own } else { slot_pose(display)? };
                let mesh = self.mesh(display, geometry, transform, new_deform(armature, slot))?;
                meshes.insert((skin.clone(), slot, text(display, "name")?), mesh.clone());
                Some(Attachment::Mesh(mesh))
            }
            Some(_) => bounding_box(display)?.map(|it| Attachment::Box(it.transformed(|at| own.transform_point2(at)))),
            None => {
                self.loader.warn_once(&display.place(), "an attachment of this type is not played");
                None
            }
        })
    }

    fn image(&mut self, display: &Record<'_>, transform: Affine2) -> Outcome<Option<Attachment>> {
        let Some(texture) = self.textures.find(self.loader, &path_of(display)?)? else { return Ok(None) };
        let pivot = display.read("pivot", |pivot| point(&pivot.record()?, 0.0))?.unwrap_or(Vec2::splat(0.5));
        let geometry = Arc::new(Geometry {
            vertices: texture.pixels.moved(-pivot * texture.size).corners().into(),
            uvs: Rect::new(0.0, 0.0, 1.0, 1.0).corners().into(),
            triangles: vec![[0, 1, 2], [2, 3, 0]],
            ..Geometry::default()
        });
        let mesh = SkinnedMesh { image: Some(texture.look), geometry, transform, deform: None };
        Ok(Some(Attachment::Mesh(Arc::new(mesh))))
    }

    fn mesh(
        &mut self,
        display: &Record<'_>,
        geometry: Arc<Geometry>,
        transform: Affine2,
        deform: usize,
    ) -> Outcome<Arc<SkinnedMesh>> {
        let image = self.textures.find(self.loader, &path_of(display)?)?.map(|texture| texture.look);
        Ok(Arc::new(SkinnedMesh { image, geometry, transform, deform: Some(deform) }))
    }

    /// A mesh that shows an image of its own on the vertices of another.
    fn shared_mesh(
        &mut self,
        display: &Record<'_>,
        slot: usize,
        armature: &mut Armature,
        meshes: &Meshes,
    ) -> Outcome<Arc<SkinnedMesh>> {
        let share = display.need("share")?;
        let Some(original) = meshes.get(&(skin_name(display, "skin")?, slot, Name::from(&*share.text()?))) else {
            return Err(share.error(format!("this slot has no mesh `{}` to share", share.text()?.escape_debug())));
        };
        let inherits = flag(display, "inheritDeform", flag(display, "inheritFFD", true)?)?;
        let deform = original.deform.filter(|_| inherits).unwrap_or_else(|| new_deform(armature, slot));
        self.mesh(display, original.geometry.clone(), original.transform, deform)
    }

    fn geometry(&mut self, display: &Record<'_>) -> Outcome<Geometry> {
        let [stated, uvs, triangles] = [display.need("vertices")?, display.need("uvs")?, display.need("triangles")?];
        let vertices = stated.points()?;
        let count = vertices.len();
        if count > limits::VERTICES {
            return Err(stated.error(format!("the mesh has {count} vertices, over the limit of 65,536")));
        }
        let mut geometry = Geometry { vertices, uvs: uvs.points()?, ..Geometry::default() };
        if geometry.uvs.len() != count {
            return Err(uvs.error(format!("the mesh has {count} vertices, but `uvs` for {}", geometry.uvs.len())));
        }
        let indexes = triangles.items()?;
        if indexes.len() % 3 != 0 {
            return Err(triangles.error(format!("`triangles` needs three numbers for each, but has {}", indexes.len())));
        }
        self.budget.spend(count + indexes.len() / 3, &display.place())?;
        let vertex = |node: &Node<'_>| match node.count()? as usize {
            index if index < count => Ok(index as u16),
            index => Err(node.error(format!("a triangle uses vertex {index}, but the mesh has only {count}"))),
        };
        for corners in indexes.chunks(3) {
            geometry.triangles.push([vertex(&corners[0])?, vertex(&corners[1])?, vertex(&corners[2])?]);
        }
        if let Some(weights) = display.get("weights").filter(|weights| weights.stream().next().is_some()) {
            self.read_weights(&weights, &display.need("bonePose")?, &mut geometry)?;
        }
        Ok(geometry)
    }

    /// For each vertex, `weights` has a count, and then that many pairs of a bone's number and a weight. `poses` has seven
    /// numbers for each of those bones: its number, and its pose when the mesh was bound to it.
    fn read_weights(&mut self, weights: &Node<'_>, poses: &Node<'_>, geometry: &mut Geometry) -> Outcome<()> {
        let bone = |node: &Node<'_>| {
            let (number, count) = (node.count()?, self.bone_numbers.len());
            let missing =
                || node.error(format!("the mesh is bound to bone {number}, but the armature has only {count} bones"));
            self.bone_numbers.get(number as usize).copied().ok_or_else(missing)
        };
        let numbers = poses.items()?;
        if numbers.len() % 7 != 0 {
            return Err(poses.error(format!("`bonePose` needs seven numbers for each bone, but has {}", numbers.len())));
        }
        let mut bindings = HashMap::new();
        for pose in numbers.chunks(7) {
            let (index, bound) = (bone(&pose[0])?, matrix(&pose[1..])?);
            let unbind = Affine2::from_mat2(inverse(bound.matrix2)) * Affine2::from_translation(-bound.translation);
            if !unbind.is_finite() {
                return Err(pose[1].error("the mesh was bound to this bone while the bone had a scale of 0"));
            }
            bindings.entry(index).or_insert_with(|| {
                geometry.bindings.push((index, unbind));
                geometry.bindings.len() as u16 - 1
            });
        }

        let numbers = weights.items()?;
        self.budget.spend(numbers.len() / 2, &weights.place())?;
        let mut numbers = numbers.iter();
        for vertex in 0..geometry.vertices.len() {
            let mut next =
                || numbers.next().ok_or_else(|| weights.error(format!("`weights` ends early, at vertex {vertex}")));
            for _ in 0..next()?.count()? {
                let number = next()?;
                let unposed = || number.error("this bone has a weight, but is not in `bonePose`");
                let binding = *bindings.get(&bone(number)?).ok_or_else(unposed)?;
                geometry.influences.push(Influence { vertex: vertex as u16, binding, weight: next()?.coordinate()? });
            }
        }
        Ok(())
    }
}

fn new_deform(armature: &mut Armature, slot: usize) -> usize {
    armature.mesh_slots.push(slot);
    armature.mesh_slots.len() - 1
}

/// What names an attachment's image or armature.
fn path_of<'a>(display: &Record<'a>) -> Outcome<Node<'a>> {
    display.get("path").filter(|path| path.raw() != "\"\"").map_or_else(|| display.need("name"), Ok)
}

/// The one of `names` that a key gives, by name or by number. It is the first if the key is absent.
fn kind(record: &Record<'_>, key: &str, names: &[&'static str]) -> Outcome<Option<&'static str>> {
    let stated = record.read(key, Node::text)?.unwrap_or("0".into());
    let by_number = stated.parse().ok().and_then(|index: usize| names.get(index));
    Ok(by_number.or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(&stated))).copied())
}

fn slot_pose(display: &Record<'_>) -> Outcome<Affine2> {
    let pose = display.need("slotPose")?;
    let numbers = pose.items()?;
    if numbers.len() == 6 { matrix(&numbers) } else { Err(pose.error("`slotPose` needs six numbers")) }
}

/// `None` for one with no size, which the editor allows.
fn bounding_box(display: &Record<'_>) -> Outcome<Option<Polygon>> {
    let half = vec2(number(display, "width", 0.0)?, number(display, "height", 0.0)?) / 2.0;
    let round = |at: u8| math::from_angle(TAU * f32::from(at) / f32::from(ELLIPSE_CORNERS)) * half;
    let polygon = match kind(display, "subType", &BOX_KINDS)? {
        Some("polygon") => {
            return display
                .get("vertices")
                .filter(|it| it.stream().next().is_some())
                .map(|it| it.polygon())
                .transpose();
        }
        None => return Err(display.need("subType")?.must_be("`rectangle`, `ellipse` or `polygon`")),
        _ if half.min_element() <= 0.0 => return Ok(None),
        Some("ellipse") => Polygon::new((0..ELLIPSE_CORNERS).map(round)),
        Some(_) => Polygon::new(Rect::between(-half, half).corners()),
    };
    polygon.map(Some).map_err(|error: Diagnostic| display.place().mark(error))
}
