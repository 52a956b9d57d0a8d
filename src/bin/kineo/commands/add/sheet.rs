//! Adds one sheet: copies its images, and writes a descriptor that states all that was worked out.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use kineo::tools::{Destination, Revision};
use kineo::{Assets, CSprite, CSpriteFrame, LoadOptions, Rect, SpriteSheet, vec2};

use super::character::{BODY_BOX, Character};
use super::staging::{absolute, copy_tree, with_normal_map};
use crate::commands::errors::failure;
use crate::console::{count, printable};

/// How a sheet is added.
pub struct Adder<'a> {
    /// The folder that stands for the game's own.
    pub staged: &'a Path,
    pub options: &'a LoadOptions,
    pub faces_left: bool,
}

impl Adder<'_> {
    /// Returns the lines that say what was done.
    pub fn add(&self, sheet: &SpriteSheet, name: &str) -> kineo::Result<Vec<String>> {
        let character = Character::of(sheet);
        let stood =
            character.as_ref().map(|it| self.stood_on_its_feet(sheet, it.standing(sheet))).transpose()?.flatten();
        let guesses = sheet.warnings();
        let sheet = stood.as_ref().unwrap_or(sheet);
        let mut revision = Revision { faces_left: self.faces_left, ..Revision::default() };
        let notes = character.as_ref().map(|it| it.revise(sheet, &mut revision)).unwrap_or_default();

        let folder = self.staged.join("sprites").join(name);
        let images: Vec<_> = Revision::image_files(sheet).into_iter().flat_map(with_normal_map).collect();
        let shared = copy_tree(&images, &folder)?;
        let copy_of =
            |file: &Path| Some(folder.join(absolute(file).ok()?.strip_prefix(&shared).ok()?)).filter(|it| it.exists());
        let revised = revision.apply(sheet, copy_of);
        let descriptor = self.staged.join(format!("sprites/{name}.json"));
        Destination::new(&descriptor, &[], false).save(&revised)?;

        let mut lines = Vec::new();
        let width = revised.animations().iter().map(|it| it.name().chars().count()).max().unwrap_or(0).min(24);
        if revised.frames().len() > 1 {
            let pairs = revised.animations().iter().zip(sheet.animations());
            lines.extend(pairs.map(|(new, old)| format!("{:width$}  {}", printable(new.name()), describe(new, old))));
        } else {
            lines.push(format!("One picture of {}×{}.", revised.frames()[0].width(), revised.frames()[0].height()));
        }
        lines.extend(guesses.iter().map(|guess| format!("Note: {}.", printable(guess.message()))));
        lines.extend(notes);
        lines.push(match character {
            Some(_) => format!(
                "Use it: let sheet = world.sheet({name:?})?;\n          \
                 let id = world.spawn(GameObject2D::new(&sheet).with_body(Body::from_box(&sheet, {BODY_BOX:?})?));"
            ),
            None => format!("Use it: world.spawn(GameObject2D::new(world.sheet({name:?})?));"),
        });
        Ok(lines)
    }

    /// The sheet with its pivot at its feet. `None` if it has chosen a pivot that is as low as they are.
    ///
    /// Other engines put the pivot at the middle or the top, with which a game would start the character in the ground.
    fn stood_on_its_feet(&self, sheet: &SpriteSheet, standing: &CSpriteFrame) -> kineo::Result<Option<SpriteSheet>> {
        let is_default = standing.pivot() == vec2(standing.width() as f32 / 2.0, standing.height() as f32);
        let is_low = |art: Rect| (art.max().y - standing.pivot().y).abs() <= art.height / 8.0;
        if !is_default && standing.opaque_bounds().is_none_or(is_low) {
            return Ok(None);
        }
        let source: PathBuf = absolute(sheet.path())?;
        let sidecar = self.staged.with_file_name("feet.kineo.json");
        let text = serde_json::json!({ "source": source.to_string_lossy(), "pivot": "feet" }).to_string();
        fs::write(&sidecar, text)
            .map_err(|it| failure(&sidecar, format!("the file cannot be written: {it}"), "nothing was added"))?;
        Assets::default().load_sheet(&sidecar, self.options).map(Some)
    }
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
