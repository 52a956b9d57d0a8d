//! A level's background image, as a layer beneath the others.

use std::sync::Arc;

use glam::{BVec2, UVec2, Vec2, vec2};

use super::{Project, numbers, point};
use crate::base::geometry::{PixelRect, Rect};
use crate::base::name::Name;
use crate::import::Outcome;
use crate::import::document::{Node, Record};
use crate::import::level::art::clipped;
use crate::import::level::values;
use crate::model::level::{Flips, LayerContent, LevelLayer, LevelTile, Tileset};

impl Project<'_, '_, '_> {
    /// A level is whole without it, so a missing image is only a warning.
    ///
    /// `level` is the project's own entry, since the path counts from the project.
    pub(super) fn background(&mut self, level: &Record<'_>) -> Outcome<Option<LevelLayer>> {
        let Some(named) = values::stated(level, "bgRelPath") else { return Ok(None) };
        let picture = match self.import.find_image(&named).and_then(|image| image.pixels()) {
            Ok(picture) => picture,
            Err(problem) => {
                self.import.loader.report(problem.into_warning());
                return Ok(None);
            }
        };

        let repeats = values::keyword(level, "bgPos")? == "repeat";
        let whole = PixelRect::at(UVec2::ZERO, picture.size());
        let (part, area) = match level.read("__bgPos", Node::record)?.filter(|_| !repeats) {
            Some(placing) => {
                let [x, y, width, height] = numbers(&placing.need("cropRect")?)?;
                let (corner, size) = (point(&placing.need("topLeftPx")?)?, vec2(width, height));
                let area = Rect::between(corner, corner + (size * point(&placing.need("scale")?)?).round());
                (PixelRect::at(vec2(x, y).round().as_uvec2(), size.round().max(Vec2::ONE).as_uvec2()), area)
            }
            None => {
                let pivot = values::pair(level, ["bgPivotX", "bgPivotY"], 0.0)?;
                (whole, whole.to_rect().moved((pivot * (self.size - picture.size().as_vec2())).round()))
            }
        };
        let Some(part) = clipped(part, &picture) else { return Ok(None) };
        let name = Name::from("Background image");
        let tile = LevelTile::new(&Arc::new(Tileset::of_image(name.clone(), picture, part)), 0, Flips::default());
        Ok(tile.map(|tile| {
            let mut layer = LevelLayer::new(name, LayerContent::Image(tile, area));
            layer.backdrop.repeat = BVec2::splat(repeats);
            layer
        }))
    }
}
