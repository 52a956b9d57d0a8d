//! Turns a skeleton into an ordinary sheet, with a picture for each of its frames.

use std::sync::Arc;

use glam::UVec2;

use crate::base::error::Result;
use crate::import::{Outcome, limits};
use crate::model::sprite::{CSpriteFrame, Clip, Lineage, Look, Marks, Piece, Provenance, SheetParts, SpriteSheet};

/// The same sheet with pixels in place of poses. Its boxes stay, and its bones become points.
pub(super) fn baked(sheet: &SpriteSheet) -> Result<SpriteSheet> {
    if !sheet.is_skeleton() {
        return Ok(sheet.clone());
    }
    let mut pixels = 0;
    let looks = sheet.frames().iter().map(|frame| look_of(frame, &mut pixels)).collect::<Outcome<Vec<_>>>();
    let looks = looks.map_err(|problem| problem.in_file(sheet.path()))?;
    let baked = |frame: &CSpriteFrame| {
        let marks = Marks { points: frame.points_and_bones(), ..Marks::clone(&frame.marks) };
        CSpriteFrame {
            look: looks[frame.sheet_index()].clone(),
            marks: Arc::new(marks),
            skeleton: None,
            ..frame.clone()
        }
    };
    let clips = sheet.animations().iter().map(|sprite| sprite.clip()).map(|old| {
        let mut clip =
            Clip::new(old.name.clone(), old.written().into_iter().map(baked).collect(), old.direction, old.repeat);
        clip.next = old.next.clone();
        clip.faces_left = old.faces_left;
        clip.data = old.data.clone();
        clip
    });
    let parts = SheetParts {
        path: sheet.path().into(),
        files: sheet.files().into(),
        provenance: Provenance { inputs: sheet.provenance().inputs.clone(), ..Provenance::default() },
        format: "baked",
        frames: sheet.frames().iter().map(baked).collect(),
        clips: clips.collect(),
        data: sheet.user_data().clone(),
        warnings: sheet.warnings().into(),
    };
    limits::check_marks(parts.frames.iter().map(|frame| frame.points().len()).sum())
        .map_err(|it| it.in_file(sheet.path()))?;
    Ok(SpriteSheet::new(parts, Lineage::new()))
}

/// A frame's trimmed picture. `pixels` counts those of all frames so far.
fn look_of(frame: &CSpriteFrame, pixels: &mut u64) -> Outcome<Arc<Look>> {
    if frame.skeleton().is_none() {
        return Ok(frame.look.clone());
    }
    limits::check_memory_for(frame.look.canvas, 8)?;
    let (picture, corner) = frame.trimmed_picture();
    *pixels += picture.pixels().len() as u64;
    limits::check_pixels(*pixels)?;
    let corner = if picture.pixels().is_empty() { UVec2::ZERO } else { corner };
    Ok(Arc::new(Look::new(Arc::new(Piece::whole(picture)), frame.look.canvas, corner, frame.pivot())))
}
