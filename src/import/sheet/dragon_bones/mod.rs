//! DragonBones 5 skeletons in JSON, which LoongBones writes too.
//!
//! Each frame of each animation becomes a frame of the sheet, which holds a pose in place of pixels. So states, events,
//! sidecars and reloading work as for any sheet.

mod animation;
mod armature;
mod atlas;
mod frames;
mod keys;
mod limits;
mod skins;
mod values;

use std::sync::Arc;

use super::draft::Draft;
use crate::import::document::{Node, Record};
use crate::import::{Loader, Outcome};
use crate::model::skeleton::Skeleton;
use atlas::Textures;
pub(super) use frames::FORMAT;
use limits::Budget;
use values::{Names, frame_rate, list, text};

const DEFAULT_FRAME_RATE: f32 = 24.0;

pub(super) fn matches(root: &Record<'_>) -> bool {
    root.get("armature").is_some_and(|armatures| armatures.is_array())
}

pub(super) fn read(loader: &mut Loader<'_>, root: &Record<'_>) -> Outcome<Draft> {
    root.read("version", |version| check_version(version, root))?;
    let rate = root.read("frameRate", frame_rate)?.flatten().unwrap_or(DEFAULT_FRAME_RATE);
    let mut records = list(root, "armature", limits::ARMATURES)?;
    if records.is_empty() {
        return Err(root.need("armature")?.error("the skeleton has no armature"));
    }
    // The editor lists armatures by name, so a character may come after its bullets. It is the one that the file is named for.
    let own_name = text(root, "name")?;
    let main = records.iter().position(|record| text(record, "name").is_ok_and(|name| name == own_name));
    records[..=main.unwrap_or(0)].rotate_right(1);
    let names = Names::of("armature", &records)?;
    let textures = Textures::load(loader, root)?;
    let mut budget = Budget::default();
    let mut armatures = Vec::new();
    for record in &records {
        armatures.push(armature::read(loader, record, rate, &names, &textures, &mut budget)?);
    }
    let skeleton = Arc::new(Skeleton { armatures });
    let places = Vec::from_iter(records.iter().map(Record::place));
    frames::draft(&skeleton, &places, &textures.first_page)
}

/// A later version is read if it says that it is compatible with 5.
fn check_version(version: &Node<'_>, root: &Record<'_>) -> Outcome<()> {
    let is_five = |node: &Node<'_>| node.text().is_ok_and(|text| text.trim().split('.').next() == Some("5"));
    if is_five(version) || root.get("compatibleVersion").is_some_and(|it| is_five(&it)) {
        return Ok(());
    }
    Err(version
        .must_be("5.0 to 5.6")
        .with_help("open it in DragonBones or LoongBones, and export it as DragonBones JSON 5.5"))
}
