//! Gathers the lights that a view sees and the solids that stop them, and makes its light map.

use glam::Vec2;

use super::alignment::Alignment;
use super::draw_list::DrawList;
use super::plane::Plane;
use super::shot::Shot;
use crate::base::color::Color;
use crate::base::geometry::{Rect, snap};
use crate::base::linking::LIGHTS;
use crate::render::light::Beam;
use crate::world::{Flag, GameObject2D, World};

/// All that may show of the world's plane. The light map covers this.
fn lit_area(shot: &Shot<'_>) -> Rect {
    Plane::widest(shot.ground.viewport, shot.ground.zoom)
}

impl DrawList {
    /// Adds objects for as long as they are lights, and returns how many those were.
    pub(super) fn add_lights(&mut self, world: &World, shot: &Shot<'_>, objects: &[GameObject2D]) -> usize {
        let count = objects.iter().take_while(|object| object.has_flag(Flag::Light)).count();
        if count == 0 || !LIGHTS.may_be_used() || !shot.view.is_lit {
            return count;
        }
        let visible = lit_area(shot);
        let mut add = |object: &GameObject2D| {
            let light = object.as_light().filter(|_| object.visible && shot.view.z_range.contains(&object.z_index))?;
            let (center, tint) = if object.has_no_flag_but([Flag::Light, Flag::Linked]) && !object.fixed_to_screen {
                (snap(object.drawn_position(self.moment.blend)) - shot.ground.origin, object.tint)
            } else if object.is_despawned() {
                return None;
            } else {
                let Alignment { root, pivot, inherited, .. } = self.aligner.align(world, object);
                let center = if root.fixed_to_screen {
                    snap((pivot - shot.view.viewport().min()) / shot.ground.zoom)
                } else if root.has_flag(Flag::Backdrop) {
                    shot.place(world, object, &mut self.aligner).1
                } else {
                    pivot - shot.ground.origin
                };
                (center, object.tint.tinted(inherited.tint))
            };
            let nanos = self.nanos_of(object);
            self.lighting.beams.extend(Beam::new(object, light, center, tint, nanos, visible));
            Some(())
        };
        for object in &objects[..count] {
            add(object);
        }
        count
    }

    /// Makes the light map of a view whose quads start at that index, and returns its own index. A view with white ambient
    /// light and no light in sight needs none.
    pub(super) fn add_light_map(&mut self, world: &World, shot: &Shot<'_>, first_quad: usize) -> Option<usize> {
        let has_beams = LIGHTS.may_be_used() && !self.lighting.beams.is_empty();
        let mut stated = [shot.view, &world.view].into_iter().map(|view| view.ambient.with_alpha(255));
        let ambient = stated.find(|&ambient| ambient != Color::WHITE);
        if !shot.view.is_lit || !has_beams && ambient.is_none() {
            return None;
        }
        let index = self.lit_views;
        self.lit_views += 1;
        self.light_maps.resize_with(self.light_maps.len().max(self.lit_views), Default::default);
        self.light_maps[index].fill(lit_area(shot), ambient.unwrap_or(Color::WHITE));
        if has_beams {
            self.lighting.outline.clear();
            self.lighting.boxes.clear();
            if let Some(area) = self.lighting.shadowed_area(&self.light_maps[index]) {
                self.add_solids(world, shot.ground.origin, area);
            }
            let quads = &self.sorter.sorted()[first_quad..];
            self.lighting.add_to(&mut self.light_maps[index], shot.ground.origin, quads, &self.atlas.pages);
            self.lighting.beams.clear();
        }
        Some(index)
    }

    /// Adds what blocks light in `area` of the plane that starts at `origin`.
    fn add_solids(&mut self, world: &World, origin: Vec2, area: Rect) {
        let is_in_world = |object: &&GameObject2D| !object.fixed_to_screen && !object.has_flag(Flag::Backdrop);
        let with_bodies = world.objects().filter(|object| object.has_flag(Flag::HasBody)).filter(is_in_world);
        for (object, body) in with_bodies.filter(|it| it.blocks_light()).filter_map(|it| Some((it, it.body()?))) {
            let pivot = self.aligner.align(world, object).pivot - origin;
            match body.grid() {
                Some(grid) => self.lighting.outline.add_tiles(grid, pivot, area),
                None => self.lighting.boxes.extend(Some(body.rect().moved(pivot)).filter(|it| it.overlaps(&area))),
            }
        }
    }
}
