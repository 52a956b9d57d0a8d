//! Adds one sheet: copies its images, and writes a descriptor that states all that was worked out.

use std::collections::BTreeSet;
use std::path::Path;

use kineo::tools::Revision;
use kineo::{CSprite, SpriteSheet};

use super::character::{BODY_BOX, Character};
use super::staging::{Stage, absolute, with_normal_map};
use crate::console::{count, printable};

/// Returns the lines that say what was done.
pub fn add(
    stage: &mut Stage,
    name: &str,
    sheet: &SpriteSheet,
    character: Option<&Character>,
    faces_left: bool,
) -> kineo::Result<Vec<String>> {
    let mut revision = Revision { faces_left, ..Revision::default() };
    let notes = character.map(|it| it.revise(sheet, &mut revision)).transpose()?.unwrap_or_default();

    let folder = Path::new("sprites").join(name);
    let shared = stage.copy_tree(Revision::image_files(sheet).into_iter().flat_map(with_normal_map), &folder)?;
    let copies = stage.on_disk(&folder);
    let copy_of =
        |file: &Path| Some(copies.join(absolute(file).ok()?.strip_prefix(&shared).ok()?)).filter(|it| it.exists());
    let revised = revision.apply(sheet, copy_of);
    stage.save(&revised, Path::new(&format!("sprites/{name}.json")))?;

    let mut lines = Vec::new();
    let width = revised.animations().iter().map(|it| it.name().chars().count()).max().unwrap_or(0).min(24);
    if revised.frames().len() > 1 {
        let pairs = revised.animations().iter().zip(sheet.animations());
        lines.extend(pairs.map(|(new, old)| format!("{:width$}  {}", printable(new.name()), describe(new, old))));
    } else {
        lines.push(format!("One picture of {}×{}.", revised.frames()[0].width(), revised.frames()[0].height()));
    }
    lines.extend(sheet.warnings().iter().map(|guess| format!("Note: {}.", printable(guess.message()))));
    lines.extend(notes);
    lines.push(match character {
        Some(_) => format!(
            "Use it: let sheet = world.sheet({name:?})?;\n          \
                 let id = world.spawn(GameObject2D::new(&sheet).with_body(Body::from_box(&sheet, {BODY_BOX:?})?));"
        ),
        None => format!("Use it: world.spawn(GameObject2D::new(world.sheet({name:?})?));"),
    });
    if character.is_some() && name == "hero" {
        lines.push("A game from `kineo new` has such lines already, in `src/player.rs`.".into());
    } else if character.is_some() {
        lines.push(format!("To play as it in a game from `kineo new`, put {name:?} for \"hero\" in `src/player.rs`."));
    }
    Ok(lines)
}

fn describe(new: &CSprite, old: &CSprite) -> String {
    let sizes: BTreeSet<_> = new.frames().iter().map(|frame| (frame.width(), frame.height())).collect();
    let mut facts = vec![match sizes.first() {
        Some((width, height)) if sizes.len() == 1 => {
            format!("{} of {width}×{height}", count(new.frames().len(), "frame"))
        }
        _ => count(new.frames().len(), "frame"),
    }];
    facts.push(if new.repeat().is_some() { "plays once" } else { "loops" }.into());
    facts.extend((!new.name().eq_ignore_ascii_case(old.name())).then(|| format!("was `{}`", printable(old.name()))));
    facts.join(", ")
}
