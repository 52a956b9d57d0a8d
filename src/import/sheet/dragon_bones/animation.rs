//! Reads one animation.
//!
//! Version 5.0 has one list of keys for each bone or slot, 5.5 has one for each of their values, and 5.6 may list all of those
//! in `timeline`, with a number for the kind.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};

use super::keys::{self, Keys, length};
use super::limits::{self, Budget};
use super::skins::{Meshes, skin_name};
use super::values::{Names, attachment_index, color, flag, list, number, played_by, point, text, transform};
use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::base::sorting;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome};
use crate::model::skeleton::{Animation, Armature, BoneTracks, ConstraintState, Key, SlotTracks, Tween};

/// What an animation can name.
pub(super) struct Targets<'a> {
    pub bones: &'a Names,
    pub slots: &'a Names,
    pub constraints: &'a Names,
    pub meshes: &'a Meshes,
}

/// What a list of keys changes.
#[derive(Clone, Copy)]
enum Channel {
    Bone(BoneChannel),
    Slot(SlotChannel),
    Deform,
    Constraint,
}

#[derive(Clone, Copy)]
enum BoneChannel {
    All,
    Position,
    Angles,
    Scale,
}

#[derive(Clone, Copy)]
enum SlotChannel {
    All,
    Attachment,
    Color,
}

/// The animation's list, the key of the keyframes in each of its entries, the kind's number in `timeline`, and the kind.
const CHANNELS: [(&str, &str, i32, Channel); 9] = [
    ("bone", "frame", 10, Channel::Bone(BoneChannel::All)),
    ("bone", "translateFrame", 11, Channel::Bone(BoneChannel::Position)),
    ("bone", "rotateFrame", 12, Channel::Bone(BoneChannel::Angles)),
    ("bone", "scaleFrame", 13, Channel::Bone(BoneChannel::Scale)),
    ("slot", "frame", -1, Channel::Slot(SlotChannel::All)),
    ("slot", "displayFrame", 20, Channel::Slot(SlotChannel::Attachment)),
    ("slot", "colorFrame", 21, Channel::Slot(SlotChannel::Color)),
    ("ffd", "frame", 22, Channel::Deform),
    ("ik", "frame", 30, Channel::Constraint),
];
/// The `type` of an action that plays an animation. The others are events and sounds.
const PLAY: i32 = 0;

pub(super) fn read(
    loader: &mut Loader<'_>,
    record: &Record<'_>,
    armature: &Armature,
    targets: &Targets<'_>,
    budget: &mut Budget,
) -> Outcome<Animation> {
    let animation = Animation {
        name: text(record, "name")?,
        frames: record.read("duration", length)?.unwrap_or(1.0).ceil().max(1.0) as u32,
        passes: record.read("playTimes", Node::integer)?.unwrap_or(1).max(0) as u32,
        fade: number(record, "fadeInTime", 0.0)?.max(0.0),
        ..Animation::default()
    };
    let mut reader =
        Reader { loader, armature, targets, budget, animation, bones: BTreeMap::new(), slots: BTreeMap::new() };
    for name in ["bone", "slot", "ffd", "ik"] {
        for entry in list(record, name, limits::KEYS)? {
            for &(_, key, _, channel) in CHANNELS.iter().filter(|&&(own, key, ..)| own == name && entry.has(key)) {
                reader.read_channel(&entry, key, channel)?;
            }
        }
    }
    for entry in list(record, "timeline", limits::KEYS)? {
        let kind = entry.read("type", Node::integer)?;
        match CHANNELS.iter().find(|&&(_, _, number, _)| Some(number) == kind) {
            Some(&(.., channel)) => reader.read_channel(&entry, "frame", channel)?,
            None => reader.loader.warn_once(&entry.place(), "a timeline of this type is not played"),
        }
    }
    if let Some(order) = record.read("zOrder", Node::record)? {
        let count = armature.slots.len();
        reader.animation.order =
            Keys::of(&order, "frame", reader.budget)?.track(|it| keys::order(it, count, reader.budget))?;
    }
    for (frame, key) in Keys::of(record, "frame", reader.budget)?.iter() {
        reader.read_actions(frame, key, None)?;
    }
    for tracks in reader.slots.values_mut() {
        sorting::sort_by(&mut tracks.plays.0, |a, b| a.frame.total_cmp(&b.frame));
    }
    reader.bones.retain(|_, it| !(it.position.is_empty() && it.angles.is_empty() && it.scale.is_empty()));
    Ok(Animation {
        bones: reader.bones.into_iter().collect(),
        slots: reader.slots.into_iter().collect(),
        ..reader.animation
    })
}

struct Reader<'a, 'l> {
    loader: &'a mut Loader<'l>,
    armature: &'a Armature,
    targets: &'a Targets<'a>,
    budget: &'a mut Budget,
    animation: Animation,
    bones: BTreeMap<usize, BoneTracks>,
    slots: BTreeMap<usize, SlotTracks>,
}

impl Reader<'_, '_> {
    fn read_channel(&mut self, entry: &Record<'_>, key: &str, channel: Channel) -> Outcome<()> {
        let keys = Keys::of(entry, key, self.budget)?;
        let name = entry.need("name")?;
        let names = match channel {
            Channel::Bone(_) => self.targets.bones,
            Channel::Slot(_) => self.targets.slots,
            Channel::Constraint => self.targets.constraints,
            Channel::Deform => return self.read_deform(entry, &keys),
        };
        let Some(index) = names.find_or_warn(self.loader, &name)? else { return Ok(()) };
        match channel {
            Channel::Bone(channel) => self.read_bone(index, &keys, channel),
            Channel::Slot(channel) => self.read_slot(index, &keys, channel),
            _ => {
                let state = |key: &Record<'_>| {
                    let weight = number(key, "weight", 1.0)?.clamp(0.0, 1.0);
                    Ok(ConstraintState { weight, bends_clockwise: flag(key, "bendPositive", true)? })
                };
                self.animation.constraints.push((index, keys.track(state)?));
                Ok(())
            }
        }
    }

    fn read_bone(&mut self, bone: usize, keys: &Keys<'_>, channel: BoneChannel) -> Outcome<()> {
        let tracks = self.bones.entry(bone).or_default();
        match channel {
            BoneChannel::Position => tracks.position = keys.track(|key| point(key, 0.0))?,
            BoneChannel::Scale => tracks.scale = keys.track(|key| point(key, 1.0))?,
            BoneChannel::Angles => tracks.angles = keys.angles(angles)?,
            BoneChannel::All => {
                tracks.position = keys.track(|key| Ok(transform(key)?.position))?;
                tracks.scale = keys.track(|key| Ok(transform(key)?.scale))?;
                tracks.angles = keys.angles(|key| transform(key).map(|it| vec2(it.rotation, it.skew)))?;
                keys.iter().try_for_each(|(frame, key)| self.read_actions(frame, key, Some(bone)))?;
            }
        }
        Ok(())
    }

    fn read_slot(&mut self, slot: usize, keys: &Keys<'_>, channel: SlotChannel) -> Outcome<()> {
        let tracks = self.slots.entry(slot).or_default();
        let value = |key: &Record<'_>| matches!(channel, SlotChannel::Color) && key.has("value");
        if !matches!(channel, SlotChannel::Attachment) {
            tracks.color = keys.track(|key| color(key.get(if value(key) { "value" } else { "color" })))?;
        }
        if !matches!(channel, SlotChannel::Color) {
            tracks.attachment = keys.track(|key| attachment_index(key.get("value").or(key.get("displayIndex"))))?;
            for (frame, key) in keys.iter() {
                let name = played_by(key, "actions")?.unwrap_or(text(key, "action")?);
                tracks.plays.0.extend((!name.is_empty()).then_some(Key { frame, tween: Tween::Hold, value: name }));
            }
        }
        Ok(())
    }

    /// In `timeline`, an entry names only its mesh.
    fn read_deform(&mut self, entry: &Record<'_>, keys: &Keys<'_>) -> Outcome<()> {
        let (skin, name) = (skin_name(entry, "skin")?, text(entry, "name")?);
        let in_slot = |slot| self.targets.meshes.get(&(skin.clone(), slot, name.clone()));
        let mesh = match entry.get("slot") {
            Some(slot) => self.targets.slots.find(&slot).ok().and_then(in_slot),
            None => (0..self.armature.slots.len()).find_map(in_slot),
        };
        let Some((index, count)) = mesh.and_then(|mesh| Some((mesh.deform?, mesh.geometry.vertices.len()))) else {
            let message = || format!("this is ignored: that slot and skin have no mesh `{}`", name.escape_debug());
            self.loader.warn(&entry.place(), || Diagnostic::warning(message()));
            return Ok(());
        };
        self.animation.deforms.push((index, keys.track(|key| keys::deform(key, count, self.budget))?));
        Ok(())
    }

    /// Reads a key's events, its sounds and the animations that it plays. `bone` is the one that the key belongs to, if any.
    fn read_actions(&mut self, frame: f32, key: &Record<'_>, bone: Option<usize>) -> Outcome<()> {
        for (name, default_kind) in [("event", 10), ("events", 10), ("sound", 11), ("action", PLAY), ("actions", PLAY)]
        {
            let Some(node) = key.get(name) else { continue };
            let actions = if node.is_array() { node.items()? } else { vec![node] };
            self.budget.spend(actions.len(), &node.place())?;
            for action in actions {
                if !action.is_record() {
                    self.add_action(frame, default_kind, &action, bone, None)?;
                    continue;
                }
                let action = action.record()?;
                let kind = action.read("type", Node::integer)?.unwrap_or(default_kind);
                let bone = action.get("bone").and_then(|bone| self.targets.bones.find(&bone).ok()).or(bone);
                let slot = action.get("slot").and_then(|slot| self.targets.slots.find(&slot).ok());
                let name = action.get("gotoAndPlay").map_or_else(|| action.need("name"), Ok)?;
                self.add_action(frame, kind, &name, bone, slot)?;
            }
        }
        Ok(())
    }

    fn add_action(
        &mut self,
        frame: f32,
        kind: i32,
        node: &Node<'_>,
        bone: Option<usize>,
        slot: Option<usize>,
    ) -> Outcome<()> {
        let name = Name::from(&*node.text()?);
        let last = self.animation.frames - 1;
        if name.is_empty() {
            return Ok(());
        } else if kind != PLAY {
            self.animation.events.push(((frame as u32).min(last), name));
        } else if bone.is_some() || slot.is_some() {
            let is_meant =
                |&index: &usize| slot.map_or(Some(self.armature.slots[index].bone) == bone, |it| it == index);
            for index in (0..self.armature.slots.len()).filter(is_meant) {
                self.budget.spend(1, &node.place())?;
                self.slots.entry(index).or_default().plays.0.push(Key {
                    frame,
                    tween: Tween::Hold,
                    value: name.clone(),
                });
            }
        } else if frame >= last as f32 {
            self.animation.next = Some(name);
        } else {
            self.loader
                .warn_once(&node.place(), "a jump to another animation is made only from an animation's last frame");
        }
        Ok(())
    }
}

/// A key's rotation and skew, in radians. In `timeline` they are called `x` and `y`.
fn angles(key: &Record<'_>) -> Outcome<Vec2> {
    let other = point(key, 0.0)?;
    Ok(vec2(number(key, "rotate", other.x)?.to_radians(), number(key, "skew", other.y)?.to_radians()))
}
