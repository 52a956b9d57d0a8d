//! Reads one armature: its bones, slots and constraints, and then its skins and animations.

use super::animation::{self, Targets};
use super::atlas::Textures;
use super::limits::{self, Budget};
use super::skins::SkinReader;
use super::values::{Names, attachment_index, color, flag, frame_rate, list, number, played_by, text, transform};
use crate::base::blend::Blend;
use crate::base::error::Diagnostic;
use crate::base::sorting;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome};
use crate::model::skeleton::{Animation, Armature, Bone, Constraint, ConstraintState, Inherits, Slot};

pub(super) fn read(
    loader: &mut Loader<'_>,
    record: &Record<'_>,
    file_rate: f32,
    armatures: &Names,
    textures: &Textures,
    budget: &mut Budget,
) -> Outcome<Armature> {
    let frame_rate = record.read("frameRate", frame_rate)?.flatten().unwrap_or(file_rate);
    let mut armature = Armature { name: text(record, "name")?, frame_rate, ..Armature::default() };
    let bone_numbers = read_bones(record, &mut armature)?;
    let bones = Names::new("bone", armature.bones.iter().map(|bone| bone.name.clone()));
    read_slots(loader, record, &bones, &mut armature)?;
    let slots = Names::new("slot", armature.slots.iter().map(|slot| slot.name.clone()));
    read_constraints(record, &bones, &mut armature)?;
    let constraints = Names::new("constraint", armature.constraints.iter().map(|it| it.name.clone()));
    if let Some(paths) = record.get("path").filter(|paths| paths.stream().next().is_some()) {
        loader.warn_once(&paths.key_place(), "path constraints are not played, so their bones keep to their own keys");
    }

    let reader = SkinReader { loader, textures, budget, armatures, slots: &slots, bone_numbers: &bone_numbers };
    let meshes = reader.read(record, &mut armature)?;
    let targets = Targets { bones: &bones, slots: &slots, constraints: &constraints, meshes: &meshes };
    for stated in list(record, "animation", limits::ANIMATIONS)? {
        let animation = animation::read(loader, &stated, &armature, &targets, budget)?;
        armature.animations.push(animation);
    }
    if armature.animations.is_empty() {
        armature.animations.push(Animation { name: "setup".into(), frames: 1, ..Animation::default() });
    }
    let default = played_by(record, "defaultActions")?;
    armature.default_animation =
        armature.animations.iter().position(|it| Some(&it.name) == default.as_ref()).unwrap_or(0);
    Ok(armature)
}

/// Puts parents before their children. Returns the new index of each bone of the file, since weights go by the old ones.
fn read_bones(record: &Record<'_>, armature: &mut Armature) -> Outcome<Vec<usize>> {
    let records = list(record, "bone", limits::BONES)?;
    let names = Names::of("bone", &records)?;
    let parent_of = |bone: &Record<'_>| match bone.get("parent") {
        Some(parent) if !parent.text()?.is_empty() => names.find(&parent).map(Some),
        _ => Ok(None),
    };
    let parents = records.iter().map(parent_of).collect::<Outcome<Vec<_>>>()?;

    let mut numbers = vec![None; records.len()];
    for first in 0..records.len() {
        let waiting =
            std::iter::successors(Some(first), |&bone| parents[bone]).take_while(|&bone| numbers[bone].is_none());
        let waiting = Vec::from_iter(waiting.take(records.len() + 1));
        if waiting.len() > records.len() {
            return Err(ring_error(&records, &parents, waiting[records.len()]));
        }
        for &index in waiting.iter().rev() {
            numbers[index] = Some(armature.bones.len());
            armature.bones.push(bone(&records[index], parents[index].and_then(|parent| numbers[parent]))?);
        }
    }
    Ok(numbers.into_iter().flatten().collect())
}

fn ring_error(records: &[Record<'_>], parents: &[Option<usize>], member: usize) -> Diagnostic {
    let others = std::iter::successors(parents[member], |&bone| parents[bone]).take_while(|&bone| bone != member);
    let ring = [member].into_iter().chain(others.take(8)).chain([member]);
    let names = ring.map(|bone| format!("`{}`", text(&records[bone], "name").unwrap_or_default().escape_debug()));
    let message = format!("these bones are each other's parents, in a ring: {}", Vec::from_iter(names).join(" → "));
    records[member].get("parent").unwrap_or(records[member].node()).error(message)
}

fn bone(record: &Record<'_>, parent: Option<usize>) -> Outcome<Bone> {
    if let Some(kind) = record.get("type").filter(|kind| kind.text().is_ok_and(|it| it == "surface" || it == "1")) {
        let problem = kind
            .error("this bone is a surface, as in a model that was converted from Live2D, and those are not played");
        return Err(problem.with_help("export its frames as images"));
    }
    let inherits = Inherits {
        position: flag(record, "inheritTranslation", true)?,
        rotation: flag(record, "inheritRotation", true)?,
        scale: flag(record, "inheritScale", true)?,
        mirroring: flag(record, "inheritReflection", true)?,
    };
    Ok(Bone {
        name: text(record, "name")?,
        parent,
        setup: transform(record)?,
        length: number(record, "length", 0.0)?,
        inherits,
    })
}

fn read_slots(loader: &mut Loader<'_>, record: &Record<'_>, bones: &Names, armature: &mut Armature) -> Outcome<()> {
    let mut depths = Vec::new();
    for slot in list(record, "slot", limits::SLOTS)? {
        let mode = text(&slot, "blendMode")?;
        let blend = Blend::named(&mode).unwrap_or_default();
        if let Some(node) = slot.get("blendMode").filter(|_| !mode.is_empty() && Blend::named(&mode).is_none()) {
            let message = || format!("the blend mode `{}` is drawn as `normal`", mode.escape_debug());
            loader.warn(&node.place(), || Diagnostic::warning(message()));
        }
        depths.push(slot.read("zIndex", Node::integer)?.unwrap_or(0));
        armature.slots.push(Slot {
            name: text(&slot, "name")?,
            bone: bones.find(&slot.need("parent")?)?,
            attachment: attachment_index(slot.get("displayIndex"))?,
            color: color(slot.get("color"))?,
            blend,
        });
    }
    let mut order = Vec::from_iter(0..depths.len());
    sorting::sort_by_key(&mut order, |&slot| depths[slot]);
    armature.order = order.into();
    Ok(())
}

/// Puts each constraint after those that move its bones or its target.
fn read_constraints(record: &Record<'_>, bones: &Names, armature: &mut Armature) -> Outcome<()> {
    let mut waiting = Vec::new();
    for stated in list(record, "ik", limits::CONSTRAINTS)? {
        let bone = bones.find(&stated.need("bone")?)?;
        let is_chain = stated.read("chain", Node::count)?.unwrap_or(0) > 0;
        let setup = ConstraintState {
            weight: number(&stated, "weight", 1.0)?.clamp(0.0, 1.0),
            bends_clockwise: flag(&stated, "bendPositive", true)?,
        };
        let upper = armature.bones[bone].parent.filter(|_| is_chain);
        waiting.push(Constraint {
            name: text(&stated, "name")?,
            bone,
            upper,
            target: bones.find(&stated.need("target")?)?,
            setup,
        });
    }
    let root = |constraint: &Constraint| constraint.upper.unwrap_or(constraint.bone);
    let must_follow = |later: &Constraint, earlier: &Constraint| {
        let moves = |bone| armature.is_within(bone, root(earlier));
        root(later) != root(earlier) && (moves(root(later)) || moves(later.target))
    };
    let needs =
        Vec::from_iter(waiting.iter().map(|later| Vec::from_iter(waiting.iter().map(|it| must_follow(later, it)))));
    let mut waiting = Vec::from_iter(waiting.into_iter().enumerate());
    while !waiting.is_empty() {
        // Constraints that move each other's targets keep the order of the file.
        let ready = waiting.iter().position(|(later, _)| waiting.iter().all(|(earlier, _)| !needs[*later][*earlier]));
        armature.constraints.push(waiting.remove(ready.unwrap_or(0)).1);
    }
    Ok(())
}
