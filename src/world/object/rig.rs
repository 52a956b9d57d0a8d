//! What an object keeps about its skeleton besides its playhead: cross-fades, layers, its skin and the bones that the game
//! controls. From those it makes the frame that the object shows.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::name::Name;
use crate::model::skeleton::{BoneControl, LocalPose, Pose, Posing, SkeletonFrame};
use crate::model::sprite::{BoundingBox, CSpriteFrame, Crossing, Marks, Playhead, SpriteSheet};

/// With more cross-fades at once than this, the oldest ends early.
const MAX_FADES: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Rig {
    /// The seconds that every cross-fade takes, in place of each animation's own.
    pub fade_seconds: Option<f32>,
    pub skin: Name,
    /// The name of a bone with each. Places are in the world.
    pub controls: Vec<(Name, BoneControl)>,
    /// From the world to pixels from the object's pivot, as it was when the controls were last looked at.
    pub from_world: Affine2,
    pub layers: Vec<Layer>,
    /// The oldest first. Each leads to the next, and the last to the object's own state.
    fades: Vec<Fade>,
    /// Where the object's own state was when that was last looked at. It is `None` until the first step.
    last: Option<Sample>,
    /// For how long it has played, which is the time of nested armatures.
    seconds: Option<f64>,
    /// This is made when it is first asked for after a change.
    frame: OnceCell<CSpriteFrame>,
}

digest_fields!(Rig: fade_seconds, skin, controls, layers, fades, seconds; except from_world, last, frame);

/// An animation that plays over the object's own, on some of the bones.
#[derive(Clone)]
pub(super) struct Layer {
    pub playhead: Playhead,
    /// It holds for these bones and all that hang from them, or for all if there are none.
    pub bones: Vec<Name>,
    /// From 0 to 1.
    pub weight: f32,
    pub is_ending: bool,
}

digest_fields!(Layer: playhead, bones, weight, is_ending);

#[derive(Clone)]
struct Fade {
    /// It goes on playing while it fades out.
    from: Sample,
    elapsed: f32,
    seconds: f32,
}

digest_fields!(Fade: from, elapsed, seconds);

/// A moment of one of a skeleton's animations.
#[derive(Clone)]
struct Sample {
    source: Arc<SkeletonFrame>,
    /// In frames from the start of the animation.
    time: f32,
    /// In frames a second, and negative if it plays backward.
    speed: f32,
    will_repeat: bool,
}

impl Digest for Sample {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.source.animation, self.time));
    }
}

impl Sample {
    fn of(playhead: &Playhead) -> Option<Self> {
        let source = playhead.frame().skeleton()?.clone();
        let (progress, speed) = playhead.progress_in_frame();
        Some(Self { time: source.number as f32 + progress, speed, will_repeat: playhead.will_repeat(), source })
    }

    fn advance(&mut self, seconds: f32) {
        let (time, length) = (self.time + self.speed * seconds, self.source.animation().frames as f32);
        self.time = if self.will_repeat { time.rem_euclid(length) } else { time.clamp(0.0, length) };
    }

    fn pose(&self) -> LocalPose {
        LocalPose::of(self.source.armature(), self.source.animation(), self.time, self.will_repeat)
    }
}

impl Rig {
    /// Call this after any change that may alter the pose.
    pub fn forget_frame(&mut self) {
        self.frame.take();
    }

    /// Begins a cross-fade if the playhead has gone to another of the skeleton's animations.
    pub fn follow(&mut self, playhead: &Playhead) {
        self.forget_frame();
        let now = Sample::of(playhead).filter(|_| self.seconds.is_some());
        let (Some(last), Some(now)) = (std::mem::replace(&mut self.last, now), &self.last) else {
            return self.fades.clear();
        };
        let seconds = self.fade_seconds.unwrap_or(now.source.animation().fade);
        let has_changed = last.source.animation != now.source.animation;
        if !last.source.has_armature_of(&now.source) || has_changed && seconds <= 0.0 {
            self.fades.clear();
        } else if has_changed {
            self.fades.drain(..self.fades.len().saturating_sub(MAX_FADES - 1));
            self.fades.push(Fade { from: last, elapsed: 0.0, seconds });
        }
    }

    /// Lets a step pass, in which the object's own playhead has moved already.
    pub fn step(&mut self, playhead: &Playhead, nanos: u64, seconds: f32, mut crossed: impl FnMut(Crossing<'_>)) {
        let played = f64::from(seconds * playhead.rate());
        self.seconds = Some(self.seconds.map_or(playhead.elapsed().as_secs_f64(), |before| before + played));
        for fade in &mut self.fades {
            fade.elapsed += seconds;
            fade.from.advance(seconds);
        }
        let over = self.fades.iter().rposition(|fade| fade.elapsed >= fade.seconds);
        self.fades.drain(..over.map_or(0, |index| index + 1));
        if let Some(last) = &mut self.last {
            last.advance(seconds);
        }
        self.follow(playhead);

        for layer in &mut self.layers {
            if !layer.is_ending {
                layer.playhead.run(nanos, &mut crossed);
                layer.is_ending = layer.playhead.is_finished();
            }
            let change = layer.fade_share(self.fade_seconds, seconds);
            layer.weight = (layer.weight + if layer.is_ending { -change } else { change }).clamp(0.0, 1.0);
        }
        self.layers.retain(|layer| !layer.is_ending || layer.weight > 0.0);
    }

    pub fn reload(&mut self, sheet: &SpriteSheet) {
        for layer in &mut self.layers {
            layer.playhead.reload(sheet);
        }
    }

    /// The playhead's frame, with the pose, the boxes and the points that the object has now.
    pub fn frame<'a>(&'a self, playhead: &'a Playhead) -> &'a CSpriteFrame {
        self.frame
            .get_or_init(|| Sample::of(playhead).map_or(playhead.frame().clone(), |it| self.posed_frame(playhead, &it)))
    }

    fn posed_frame(&self, playhead: &Playhead, own: &Sample) -> CSpriteFrame {
        let (frame, source) = (playhead.frame(), &own.source);
        let to_armature = |place| self.from_world.transform_point2(place) + frame.pivot() - source.origin;
        let controls = Vec::from_iter(self.controls.iter().filter_map(|(name, control)| {
            let [position, target] =
                [control.position, control.target].map(|it| it.map(to_armature).filter(|it| it.is_finite()));
            Some((source.armature().bone(name)?, BoneControl { position, target, ..*control }))
        }));
        let seconds = self.seconds.unwrap_or_else(|| playhead.elapsed().as_secs_f64());
        let posing = Posing { skeleton: &source.skeleton, skin: &self.skin, controls: &controls, seconds };
        let pose = Arc::new(Pose::of(source.armature(), &self.local_pose(own), posing));

        let marks = Marks { boxes: self.boxes(frame, &pose, source.origin), ..Marks::clone(&frame.marks) };
        let skeleton = SkeletonFrame { live_pose: Some(pose), ..SkeletonFrame::clone(source) };
        CSpriteFrame { marks: Arc::new(marks), skeleton: Some(Arc::new(skeleton)), ..frame.clone() }
    }

    fn local_pose(&self, own: &Sample) -> LocalPose {
        let fades = || self.fades.iter().filter(|fade| fade.from.source.has_armature_of(&own.source));
        let mut pose = fades().next().map_or(own, |fade| &fade.from).pose();
        for (fade, next) in fades().zip(fades().skip(1).map(|fade| &fade.from).chain([own])) {
            pose.blend(&next.pose(), fade.elapsed / fade.seconds);
        }
        let armature = own.source.armature();
        for layer in &self.layers {
            let Some(sample) = Sample::of(&layer.playhead).filter(|it| it.source.has_armature_of(&own.source)) else {
                continue;
            };
            let roots = Vec::from_iter(layer.bones.iter().filter_map(|name| armature.bone(name)));
            let takes_part = |bone| layer.bones.is_empty() || roots.iter().any(|&root| armature.is_within(bone, root));
            let mut layered = pose.clone();
            layered.apply(armature, sample.source.animation(), sample.time, sample.will_repeat, &takes_part);
            pose.blend(&layered, layer.weight);
        }
        pose
    }

    /// A sidecar's boxes, of the object's own frame and then of its layers' frames, and then the skeleton's own. The first
    /// of those to have a name hides the others' boxes of that name.
    fn boxes(&self, frame: &CSpriteFrame, pose: &Pose, origin: Vec2) -> Vec<BoundingBox> {
        let mut boxes: Vec<BoundingBox> = Vec::new();
        let of_layers = self.layers.iter().filter(|layer| !layer.is_ending).map(|layer| layer.playhead.frame());
        for frame in [frame].into_iter().chain(of_layers) {
            let earlier = boxes.len();
            for found in frame.boxes().iter().filter(|found| !found.is_posed) {
                boxes.extend(boxes[..earlier].iter().all(|it| it.name != found.name).then(|| found.clone()));
            }
        }
        let stated = boxes.len();
        for (name, polygon) in &pose.boxes {
            let on_canvas = || BoundingBox::of_polygon(name.clone(), polygon.transformed(|corner| corner + origin));
            boxes.extend(boxes[..stated].iter().all(|it| it.name != *name).then(on_canvas));
        }
        boxes
    }
}

impl Layer {
    /// The share of its fade, in or out, that passes in that many seconds.
    pub fn fade_share(&self, of_object: Option<f32>, seconds: f32) -> f32 {
        let own = || self.playhead.frame().skeleton().map_or(0.0, |frame| frame.animation().fade);
        let length = of_object.unwrap_or_else(own);
        if length > 0.0 { seconds / length } else { 1.0 }
    }
}
