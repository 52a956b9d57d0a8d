//! Joins sheets into one, and puts a prefix on the names that more than one of them has.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::base::error::Diagnostic;
use crate::base::name::Name;
use crate::model::sprite::{CSpriteFrame, Clip, Lineage, Look, Provenance, SheetParts, SpriteSheet, UserData};

/// The kinds of name that can collide, in the order that [`names`] gives them.
const KINDS: [&str; 3] = ["animation", "frame", "data"];
const LISTED_NAMES: usize = 3;

fn names(sheet: &SpriteSheet) -> [Vec<&str>; 3] {
    [
        sheet.animations().iter().map(|sprite| sprite.name()).collect(),
        sheet.frames().iter().map(CSpriteFrame::name).collect(),
        sheet.user_data().0.iter().map(|(key, _)| key.as_str()).collect(),
    ]
}

/// Names are compared in any letter case, as animations are looked up.
#[derive(Default)]
struct Collisions {
    /// For each kind, the names that more than one sheet has.
    shared: [HashSet<String>; 3],
    /// The prefixes that are in use: the part of each name before its first `/`.
    prefixes: HashSet<String>,
    /// How often each stem has been tried as a prefix.
    tries: HashMap<String, usize>,
}

impl Collisions {
    fn among<'a>(sheets: impl Iterator<Item = &'a SpriteSheet>) -> Self {
        let mut collisions = Self::default();
        let mut seen: [HashSet<String>; 3] = Default::default();
        for (kind, names) in sheets.flat_map(|sheet| names(sheet).into_iter().enumerate()) {
            for name in names.iter().map(|name| name.to_ascii_lowercase()).collect::<HashSet<_>>() {
                collisions.prefixes.extend(name.split_once('/').map(|(prefix, _)| prefix.to_string()));
                collisions.shared[kind].extend(seen[kind].replace(name));
            }
        }
        collisions
    }

    fn has(&self, kind: usize, name: &str) -> bool {
        self.shared[kind].contains(&name.to_ascii_lowercase())
    }

    /// `hero`, or `hero-2` if names start with `hero/` already.
    fn new_prefix(&mut self, stem: &str) -> String {
        let tries = self.tries.entry(stem.into()).or_default();
        loop {
            *tries += 1;
            let prefix = if *tries == 1 { stem.into() } else { format!("{stem}-{tries}") };
            if self.prefixes.insert(prefix.to_ascii_lowercase()) {
                return prefix;
            }
        }
    }

    /// The names of `sheet` that need a prefix, listed for a warning. Empty if none does.
    fn colliding_names(&self, sheet: &SpriteSheet) -> String {
        let lists = names(sheet).into_iter().enumerate().filter_map(|(kind, mut names)| {
            names.retain(|name| self.has(kind, name));
            let shown: Vec<_> = names.iter().take(LISTED_NAMES).map(|name| format!("`{name}`")).collect();
            let more = Some(names.len() - shown.len()).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
            (!names.is_empty()).then(|| format!("{} {}{}", KINDS[kind], shown.join(", "), more.unwrap_or_default()))
        });
        lists.collect::<Vec<_>>().join("; ")
    }
}

/// Each of `sheets` comes with its file's stem. `looks` has the new place of every frame, in order.
pub(super) fn merge(sheets: &[(&str, SpriteSheet)], looks: Vec<Arc<Look>>) -> SpriteSheet {
    let mut collisions = Collisions::among(sheets.iter().map(|(_, sheet)| sheet));
    let mut parts = SheetParts {
        path: sheets.first().map_or(Path::new(""), |(_, sheet)| sheet.path()).into(),
        files: Vec::new(),
        provenance: Provenance { is_packed: true, ..Provenance::default() },
        format: "packed",
        frames: Vec::new(),
        clips: Vec::new(),
        data: UserData::default(),
        warnings: Vec::new(),
    };
    let mut looks = looks.into_iter();
    for (stem, sheet) in sheets {
        parts.files.extend_from_slice(sheet.files());
        parts.provenance.inputs.extend_from_slice(&sheet.provenance().inputs);
        parts.warnings.extend_from_slice(sheet.warnings());
        if sheet.frames().iter().any(|frame| frame.look.piece.normals.is_some()) {
            let warning = Diagnostic::warning("the normal map is not packed, so the new atlas has none");
            parts
                .warnings
                .push(warning.in_file(sheet.path()).with_help("keep this sheet as it is; kineo packs art as it runs"));
        }
        let colliding_names = collisions.colliding_names(sheet);
        let mut prefix = String::new();
        if !colliding_names.is_empty() {
            prefix = collisions.new_prefix(stem);
            let message =
                format!("other inputs have these names too, so here they start with `{prefix}/`: {colliding_names}");
            parts.warnings.push(Diagnostic::warning(message).in_file(sheet.path()));
        }
        let [animation_name, frame_name, data_key] = [0, 1, 2].map(|kind| {
            let (collisions, prefix) = (&collisions, &prefix);
            move |name: &Name| if collisions.has(kind, name) { format!("{prefix}/{name}").into() } else { name.clone() }
        });

        let first = parts.frames.len();
        parts.frames.extend(sheet.frames().iter().zip(&mut looks).map(|(frame, look)| CSpriteFrame {
            name: frame_name(&frame.name),
            index: first as u32 + frame.index,
            look,
            ..frame.clone()
        }));
        for old in sheet.animations().iter().map(|sprite| sprite.clip()) {
            let steps = old.written().into_iter().map(|step| {
                let frame = parts.frames[first + step.sheet_index()].clone();
                CSpriteFrame { duration: step.duration, marks: step.marks.clone(), ..frame }
            });
            let mut clip = Clip::new(animation_name(&old.name), steps.collect(), old.direction, old.repeat);
            clip.next = old.next.as_ref().map(animation_name);
            clip.faces_left = old.faces_left;
            clip.data = old.data.clone();
            parts.clips.push(clip);
        }
        parts.data.0.extend(sheet.user_data().0.iter().map(|(key, value)| (data_key(key), value.clone())));
    }
    SpriteSheet::new(parts, Lineage::new())
}
