//! A world's assets, and which versions of them its objects use.

use super::object::GameObject2D;
use super::objects::Objects;
use crate::assets::Assets;
use crate::model::sprite::SpriteSheet;

/// Snapshots share their assets, so a restored snapshot may find newer versions there than its objects have.
#[derive(Clone, Default)]
pub(super) struct Files {
    pub assets: Assets,
    /// The version of the assets when the world last applied their reloads.
    pub version: u64,
    /// The latest version of each sheet that had been reloaded by then.
    reloaded_sheets: Vec<SpriteSheet>,
}

impl Files {
    pub fn set_assets(&mut self, assets: Assets) {
        self.version = assets.version();
        self.assets = assets;
    }

    /// The latest version of each reloaded sheet that the objects do not have yet.
    pub fn new_sheets(&self) -> Vec<SpriteSheet> {
        let mut latest = self.assets.reloaded::<SpriteSheet>();
        latest.retain(|sheet| !self.reloaded_sheets.iter().any(|known| known.is(sheet)));
        latest
    }

    /// Gives all objects the latest versions of their sheets.
    pub fn update_objects(&mut self, objects: &mut Objects) {
        let new_sheets = self.new_sheets();
        if !new_sheets.is_empty() {
            for object in objects.iter_mut() {
                swap_in(&new_sheets, object);
            }
            self.reloaded_sheets = self.assets.reloaded();
        }
        self.version = self.assets.version();
    }

    /// The same for an object that is being spawned, whose spawner may hold a sheet from before it was reloaded.
    pub fn update_new_object(&self, object: &mut GameObject2D) {
        swap_in(&self.reloaded_sheets, object);
    }
}

fn swap_in(sheets: &[SpriteSheet], object: &mut GameObject2D) {
    for sheet in sheets {
        object.reload_animations(sheet);
        object.reload_panel(sheet);
        if let Some(cloth) = object.as_cloth_mut() {
            cloth.reload(sheet);
        }
    }
}
