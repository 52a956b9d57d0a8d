//! Makes the frames and animations of a sheet from a skeleton.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::limits;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::Place;
use crate::import::image::Image;
use crate::import::limits::{check_frames, check_marks, frame_duration};
use crate::import::sheet::draft::{AnimationDraft, BoxShape, Draft, FrameDraft};
use crate::model::mesh::mesh_bounds;
use crate::model::skeleton::{Animation, Armature, Attachment, Skeleton, SkeletonFrame};

pub(in crate::import::sheet) const FORMAT: &str = "dragonbones";
/// The canvas reaches no further than this from the origin, in pixels. A game still draws what is beyond.
const MAX_REACH: f32 = 4096.0;
const TOO_DEEP: &str = "armatures are nested over the limit of 16 deep";

/// The first armature's animations keep their names. Those of each other armature that is not nested in one before it
/// are called `armature/animation`. `places` has that of each armature.
pub(super) fn draft(skeleton: &Arc<Skeleton>, places: &[Place], page: &Image) -> Outcome<Draft> {
    let played = played_armatures(skeleton, places)?;
    let mut draft = Draft::new(FORMAT);
    let mut extent = Rect::between(Vec2::NEG_ONE, Vec2::ONE);
    let mut marks = 0;
    for index in played {
        let (armature, place) = (&skeleton.armatures[index], &places[index]);
        // Rounded down, as for `fps` in a descriptor.
        let duration = frame_duration((1e9 / f64::from(armature.frame_rate)).floor() / 1e6)?;
        let prefix = if index == 0 { String::new() } else { format!("{}/", armature.name.as_str()) };
        for (number, animation) in armature.animations.iter().enumerate() {
            let name = format!("{prefix}{}", animation.name.as_str());
            let first = draft.frames.len();
            for at in 0..animation.frames {
                let (skeleton, origin) = (skeleton.clone(), Vec2::ZERO);
                let posed =
                    SkeletonFrame { skeleton, armature: index, animation: number, number: at, origin, live_pose: None };
                let pose = posed.pose();
                let bounds = mesh_bounds(pose.meshes(), Affine2::IDENTITY).filter(|it| it.size().is_finite());
                extent = bounds.map_or(extent, |bounds| extent.union(bounds));
                marks += pose.boxes.iter().map(|(_, polygon)| polygon.pieces().len()).sum::<usize>();
                check_marks(marks).map_err(|error| place.mark(error))?;

                let mut frame = FrameDraft::new(format!("{name}_{at}"), page, PixelRect::default(), place.clone());
                frame.details.duration = Some(duration);
                frame.details.pivot = Some(Vec2::ZERO);
                frame
                    .details
                    .boxes
                    .extend(pose.boxes.iter().map(|(name, it)| (name.clone(), BoxShape::Posed(it.clone()))));
                frame.skeleton = Some(posed);
                draft.add_frame(frame)?;
            }
            for (at, event) in &animation.events {
                draft.frames[first + *at as usize].details.events.push(event.clone());
            }
            let mut sequence = AnimationDraft::new(name, first..draft.frames.len(), place.clone());
            let next = next_of(armature, animation);
            sequence.repeat = if next.is_some() { Some(NonZeroU32::MIN) } else { NonZeroU32::new(animation.passes) };
            sequence.next = next.map(|next| (format!("{prefix}{}", next.as_str()).into(), place.clone()));
            draft.add_animation(sequence)?;
        }
    }

    // All frames share one canvas, as those of a grid do.
    let reach = Vec2::splat(MAX_REACH);
    let (min, max) = (extent.min().max(-reach).floor(), extent.max().min(reach).ceil());
    for frame in &mut draft.frames {
        frame.canvas = (max - min).as_uvec2();
        if let Some(posed) = &mut frame.skeleton {
            posed.origin = -min;
        }
    }
    Ok(draft)
}

fn next_of<'a>(armature: &Armature, animation: &'a Animation) -> Option<&'a Name> {
    animation.next.as_ref().filter(|&next| armature.animations.iter().any(|other| other.name == *next))
}

/// The indexes of the armatures that get states of their own. It fails if posing all their frames would take too long.
fn played_armatures(skeleton: &Skeleton, places: &[Place]) -> Outcome<Vec<usize>> {
    let mut sizes = Sizes { skeleton, places, known: vec![None; places.len()], open: Vec::new() };
    let mut played = Vec::new();
    let (mut all_frames, mut all_poses) = (0, 0);
    for (index, armature) in skeleton.armatures.iter().enumerate() {
        if sizes.known[index].is_some() {
            continue;
        }
        let frames: u64 = armature.animations.iter().map(|animation| u64::from(animation.frames)).sum();
        all_frames += frames;
        check_frames(all_frames).map_err(|error| places[index].mark(error))?;
        all_poses += frames * sizes.of(index)?.values;
        if all_poses > limits::ALL_POSES {
            let problem =
                places[index].error("the bones and vertices of all frames together are over the limit of 100,000,000");
            return Err(problem.with_help("split its animations among several files"));
        }
        played.push(index);
    }
    Ok(played)
}

/// How much one pose of an armature holds, at most.
#[derive(Clone, Copy)]
struct Size {
    values: u64,
    /// 1 if no armature is nested in it.
    depth: usize,
}

struct Sizes<'a> {
    skeleton: &'a Skeleton,
    places: &'a [Place],
    known: Vec<Option<Size>>,
    /// The armatures that are being measured, of which each holds the next.
    open: Vec<usize>,
}

impl Sizes<'_> {
    fn of(&mut self, index: usize) -> Outcome<Size> {
        if let Some(size) = self.known[index] {
            return Ok(size);
        } else if let Some(first) = self.open.iter().position(|&open| open == index) {
            let ring = self.open[first..].iter().chain([&index]);
            let names =
                Vec::from_iter(ring.map(|&it| format!("`{}`", self.skeleton.armatures[it].name.escape_debug())));
            return Err(
                self.places[index].error(format!("these armatures hold each other, in a ring: {}", names.join(" → ")))
            );
        } else if self.open.len() == limits::NESTING {
            return Err(self.places[index].error(TOO_DEEP));
        }
        self.open.push(index);
        let armature = &self.skeleton.armatures[index];
        let mut of_slots = vec![1; armature.slots.len()];
        let mut depth = 1;
        for (slot, attachments) in armature.skins.iter().flat_map(|skin| &skin.slots) {
            for attachment in attachments.iter().flatten() {
                let values = match attachment {
                    Attachment::Mesh(mesh) => {
                        (mesh.geometry.vertices.len() + mesh.geometry.influences.len() + mesh.geometry.bindings.len())
                            as u64
                    }
                    Attachment::Box(polygon) => 4 * polygon.corners().len() as u64,
                    Attachment::Armature { index, .. } => {
                        let nested = self.of(*index)?;
                        depth = depth.max(nested.depth + 1);
                        nested.values
                    }
                };
                of_slots[*slot] = values.max(of_slots[*slot]);
            }
        }
        self.open.pop();

        // Each constraint may place all the bones twice more.
        let of_bones = armature.bones.len() * (1 + 2 * armature.constraints.len());
        let of_tracks = armature.animations.iter().map(tracks_size).max().unwrap_or(0);
        let values = of_slots.iter().sum::<u64>() + (of_bones + armature.mesh_slots.len() + of_tracks) as u64;
        if values > limits::POSE_SIZE {
            return Err(self.places[index].error("the armature's bones and vertices are over the limit of 1,000,000"));
        } else if depth > limits::NESTING {
            return Err(self.places[index].error(TOO_DEEP));
        }
        Ok(*self.known[index].insert(Size { values, depth }))
    }
}

/// How many values applying an animation may go over.
fn tracks_size(animation: &Animation) -> usize {
    let of_deforms =
        animation.deforms.iter().map(|(_, track)| 1 + track.0.iter().map(|key| key.value.len()).max().unwrap_or(0));
    let of_slots = animation.slots.iter().map(|(_, tracks)| tracks.attachment.0.len() / 16);
    of_deforms.chain(of_slots).sum::<usize>() + animation.constraints.len()
}
