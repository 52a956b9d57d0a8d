//! One frame: a picture with its duration, pivot, boxes and events.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use glam::{Affine2, UVec2, Vec2};

use super::Look;
use crate::base::geometry::{PixelRect, Rect};
use crate::base::math;
use crate::base::name::Name;
use crate::base::picture::Picture;
use crate::collide::Polygon;
use crate::model::mesh::{mesh_bounds, paint_meshes};
use crate::model::skeleton::SkeletonFrame;

/// A named rectangle or polygon on a frame, such as a hurtbox or a sword's reach.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoundingBox {
    /// Several boxes of one frame may share a name.
    pub name: Name,
    /// On a frame: pixels from the top-left of its upright, untrimmed canvas. From
    /// [`GameObject2D::boxes`](crate::GameObject2D::boxes): world pixels. For a polygon, it is the rectangle around that.
    pub rect: Rect,
    pub(crate) polygon: Option<Polygon>,
    /// Whether it is a skeleton's own, which follows the bones between frames.
    pub(crate) is_posed: bool,
}

impl BoundingBox {
    pub(crate) fn new(name: Name, rect: Rect) -> Self {
        Self { name, rect, polygon: None, is_posed: false }
    }

    pub(crate) fn of_polygon(name: Name, polygon: Polygon) -> Self {
        Self { name, rect: polygon.bounds(), polygon: Some(polygon), is_posed: false }
    }

    /// Its corners in clockwise order, if it is a polygon.
    pub fn polygon(&self) -> Option<&[Vec2]> {
        self.polygon.as_ref().map(Polygon::corners)
    }

    /// The box after a transform that keeps straight lines straight. A rectangle stays upright.
    pub(crate) fn transformed(&self, transform: impl Fn(Vec2) -> Vec2) -> Self {
        let polygon = self.polygon.as_ref().map(|polygon| polygon.transformed(&transform));
        let rect = polygon.as_ref().map_or_else(|| Rect::around(self.rect.corners().map(&transform)), Polygon::bounds);
        Self { name: self.name.clone(), rect, polygon, is_posed: self.is_posed }
    }
}

/// Free text under free keys, in file order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct UserData(pub Vec<(Name, Name)>);

impl UserData {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }
}

/// The boxes, events, points and user data that a descriptor gives a frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marks {
    pub boxes: Vec<BoundingBox>,
    pub events: Vec<Name>,
    pub points: Vec<(Name, Vec2)>,
    pub data: UserData,
}

/// One frame of a sheet or an animation. Whatever the packer did to it, it is upright and untrimmed here.
#[derive(Clone)]
pub struct CSpriteFrame {
    pub(crate) name: Name,
    /// Its index among the sheet's frames.
    pub(crate) index: u32,
    pub(crate) look: Arc<Look>,
    pub(crate) duration: Option<Duration>,
    pub(crate) marks: Arc<Marks>,
    /// A frame of a skeleton has this, and its look is blank.
    pub(crate) skeleton: Option<Arc<SkeletonFrame>>,
}

impl CSpriteFrame {
    /// Ten frames a second.
    pub(crate) const DEFAULT_DURATION: Duration = Duration::from_millis(100);

    /// Its name, as the file spells it. A frame with no name has its number.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its index in [`SpriteSheet::frames`](crate::SpriteSheet::frames).
    pub fn sheet_index(&self) -> usize {
        self.index as usize
    }

    /// The width of its untrimmed canvas, in pixels.
    pub fn width(&self) -> u32 {
        self.look.canvas.x
    }

    /// The height of its untrimmed canvas, in pixels.
    pub fn height(&self) -> u32 {
        self.look.canvas.y
    }

    /// How long it shows: 100 ms where the file gives no timing.
    pub fn duration(&self) -> Duration {
        self.duration.unwrap_or(Self::DEFAULT_DURATION)
    }

    /// Whether the file gives this frame a duration.
    pub fn is_timed(&self) -> bool {
        self.duration.is_some()
    }

    /// The point of the canvas that lies on an object's position. By default the bottom centre.
    pub fn pivot(&self) -> Vec2 {
        self.look.pivot
    }

    /// Its boxes, in canvas pixels.
    pub fn boxes(&self) -> &[BoundingBox] {
        &self.marks.boxes
    }

    /// The events that fire when an animation reaches this frame.
    pub fn events(&self) -> &[Name] {
        &self.marks.events
    }

    /// An attachment point or a skeleton's bone, in canvas pixels.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        let stated = self.marks.points.iter().find(|(point, _)| point == name).map(|&(_, at)| at);
        stated.or_else(|| Some(self.bone(name)?.translation))
    }

    /// The angle of the bone of that name, or else 0.
    pub(crate) fn bone_angle(&self, name: &str) -> f32 {
        self.bone(name).map_or(0.0, |bone| math::to_angle(bone.x_axis))
    }

    /// A bone on the canvas, unless a stated point has its name.
    fn bone(&self, name: &str) -> Option<Affine2> {
        let skeleton = self.skeleton().filter(|_| self.marks.points.iter().all(|(point, _)| point != name))?;
        let bone = skeleton.pose().bones[skeleton.armature().bone(name)?];
        Some(Affine2::from_translation(skeleton.origin) * bone).filter(Affine2::is_finite)
    }

    /// Its [points](Self::points), and then one for each bone, to a hundredth of a pixel.
    pub(crate) fn points_and_bones(&self) -> Vec<(Name, Vec2)> {
        let mut points = self.marks.points.clone();
        if let Some(skeleton) = self.skeleton() {
            for (bone, placed) in skeleton.armature().bones.iter().zip(&skeleton.pose().bones) {
                let place = ((placed.translation + skeleton.origin) * 100.0).round() / 100.0;
                let is_free = self.marks.points.iter().all(|(name, _)| *name != bone.name);
                points.extend((is_free && place.is_finite()).then(|| (bone.name.clone(), place)));
            }
        }
        points
    }

    #[inline]
    pub(crate) fn skeleton(&self) -> Option<&Arc<SkeletonFrame>> {
        self.skeleton.as_ref().filter(|_| SkeletonFrame::IS_LINKED)
    }

    /// Every attachment point with its name, in canvas pixels. Bones are not among them.
    pub fn points(&self) -> &[(Name, Vec2)] {
        &self.marks.points
    }

    pub(crate) fn point_names(&self) -> impl Iterator<Item = &Name> {
        self.marks.points.iter().map(|(name, _)| name)
    }

    /// The descriptor's user data under `key`. Anything but text comes as its JSON.
    pub fn data(&self, key: &str) -> Option<&str> {
        self.marks.data.get(key)
    }

    /// Whether both have the same boxes at the same places from their pivots. A skeleton's own need only have the same names.
    pub(crate) fn has_boxes_of(&self, other: &Self) -> bool {
        if other.skeleton().is_some() {
            let has = |wanted: &BoundingBox| {
                self.boxes().iter().any(|it| it == wanted || wanted.is_posed && it.name == wanted.name)
            };
            return other.boxes().iter().all(has);
        }
        self.pivot() == other.pivot() && (Arc::ptr_eq(&self.marks, &other.marks) || self.boxes() == other.boxes())
    }

    /// The rectangle around its visible pixels, in canvas pixels; `None` if it is blank. It looks at every pixel.
    pub fn opaque_bounds(&self) -> Option<Rect> {
        let (picture, corner) = self.trimmed_picture();
        Some(picture.opaque_bounds()?.to_rect().moved(corner.as_vec2()))
    }

    /// A copy of the pixels on the whole canvas.
    pub fn picture(&self) -> Picture {
        let (picture, corner) = self.trimmed_picture();
        let mut canvas = Picture::clear(self.look.canvas);
        canvas.paste(&picture, corner);
        canvas
    }

    /// A copy of a part of the canvas that has all its visible pixels, and the corner of that part.
    pub(crate) fn trimmed_picture(&self) -> (Picture, UVec2) {
        let Some(skeleton) = self.skeleton() else { return (self.look.piece.to_picture(), self.look.offset) };
        let pose = skeleton.pose();
        let bounds = mesh_bounds(pose.meshes(), Affine2::from_translation(skeleton.origin)).unwrap_or_default();
        let area = PixelRect::clipped(bounds.min().floor(), bounds.max().ceil(), self.look.canvas);
        let mut picture = Picture::clear(area.size());
        paint_meshes(&mut picture, pose.meshes(), Affine2::from_translation(skeleton.origin - area.corner().as_vec2()));
        (picture, area.corner())
    }
}

impl fmt::Debug for CSpriteFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CSpriteFrame({:?}, {}×{}, {:?})", self.name, self.width(), self.height(), self.duration())
    }
}
