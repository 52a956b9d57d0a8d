//! Makes a copy of a sheet with other names, repeats, pivots, boxes or image files, for `kineo add` to save.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;

use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::name::Name;
use crate::import::pivots_at_feet;
use crate::model::sprite::{
    BoundingBox, CSpriteFrame, Clip, Lineage, Look, Provenance, SheetParts, SpriteSheet, is_named_as_facing_left,
};

/// Changes to a whole sheet.
#[derive(Debug, Default)]
pub struct Revision {
    /// The index of an animation, and its new name.
    pub names: Vec<(usize, String)>,
    /// The indexes of the animations that are to play once.
    pub played_once: Vec<usize>,
    /// The new pivot of each of the sheet's frames. If it is empty, they keep theirs.
    pub pivots: Vec<Vec2>,
    /// A box to put on every frame, counted from the frame's pivot.
    pub added_box: Option<(String, Rect)>,
    /// Whether its art looks left, apart from the animations whose names say that they look right.
    pub faces_left: bool,
}

impl Revision {
    /// Puts the pivots where `"pivot": "feet"` in a sidecar would.
    pub fn stand_on_feet(&mut self, sheet: &SpriteSheet) -> Result {
        if !sheet.provenance().is_stood_on_feet {
            self.pivots = pivots_at_feet(sheet)?;
        }
        Ok(())
    }

    /// The pivot that a frame of the sheet will have.
    pub fn pivot_of(&self, frame: &CSpriteFrame) -> Vec2 {
        self.pivots.get(frame.sheet_index()).copied().unwrap_or(frame.pivot())
    }

    /// The image files that saving the sheet would refer to. It is empty if saving has to paint new pages.
    pub fn image_files(sheet: &SpriteSheet) -> Vec<&Path> {
        let files = &sheet.provenance().image_files;
        let has_file = |frame: &CSpriteFrame| {
            frame.look.piece.area.is_empty()
                || files.iter().any(|(image, _)| Arc::ptr_eq(image, &frame.look.piece.image))
        };
        let are_all_there = files.len() >= sheet.frames().len() || sheet.frames().iter().all(has_file);
        files.iter().filter(|_| are_all_there).map(|(_, file)| file.as_path()).collect()
    }

    /// The changed sheet. `copy_of` gives the copy of each of its [image files](Self::image_files) to refer to.
    pub fn apply(&self, sheet: &SpriteSheet, copy_of: impl Fn(&Path) -> Option<PathBuf>) -> SpriteSheet {
        let look_of = |frame: &CSpriteFrame| {
            let Look { piece, canvas, offset, .. } = &*frame.look;
            Arc::new(Look::new(piece.clone(), *canvas, *offset, self.pivot_of(frame)))
        };
        let looks = Vec::from_iter(sheet.frames().iter().map(look_of));
        let revised = |frame: &CSpriteFrame| {
            let mut frame = CSpriteFrame { look: looks[frame.sheet_index()].clone(), ..frame.clone() };
            if let Some((name, rect)) = &self.added_box {
                let added = BoundingBox::new(name.as_str().into(), rect.moved(frame.pivot()));
                Arc::make_mut(&mut frame.marks).boxes.insert(0, added);
            }
            frame
        };
        let new_name = |old: &Name| {
            let renamed = self.names.iter().find(|(index, _)| *old == sheet.animations()[*index].name());
            renamed.map_or_else(|| old.clone(), |(_, name)| name.as_str().into())
        };
        let clips = sheet.animations().iter().map(|sprite| sprite.clip()).enumerate().map(|(index, old)| {
            let repeat = if self.played_once.contains(&index) { Some(NonZeroU32::MIN) } else { old.repeat };
            let steps = old.written().into_iter().map(revised).collect();
            let mut clip = Clip::new(new_name(&old.name), steps, old.direction, repeat);
            clip.next = old.next.as_ref().map(new_name);
            clip.faces_left = old.faces_left || self.faces_left && is_named_as_facing_left(&old.name).is_none();
            clip.data = old.data.clone();
            clip
        });
        let Provenance { image_files, color_key, .. } = sheet.provenance();
        let image_files =
            image_files.iter().filter_map(|(image, file)| Some((image.clone(), copy_of(file)?))).collect();
        let parts = SheetParts {
            path: sheet.path().into(),
            files: Vec::new(),
            provenance: Provenance { image_files, color_key: color_key.clone(), ..Provenance::default() },
            format: "revised",
            frames: sheet.frames().iter().map(revised).collect(),
            clips: clips.collect(),
            data: sheet.user_data().clone(),
            warnings: Vec::new(),
        };
        SpriteSheet::new(parts, Lineage::new())
    }
}
