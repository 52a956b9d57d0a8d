//! The part of the debug overlay that shows bodies, their contacts and their tethers.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::draw_list::DrawList;
use super::shot::Shot;
use crate::base::color::Color;
use crate::base::math;
use crate::collide::{Convex, Tile};
use crate::world::World;

const BODY: Color = Color::WHITE;
const TOUCHING: Color = Color::hex(0xff914d);
const SOLID: Color = Color::rgba(77, 210, 255, 200);
const CONTACT: Color = Color::hex(0xffe94d);
const CIRCLE_SIDES: usize = 16;

impl DrawList {
    pub(super) fn add_bodies_in(&mut self, world: &World, shot: &Shot<'_>) {
        let touching: std::collections::BTreeSet<_> = world.touches().flat_map(|it| [it.object, it.other]).collect();
        for (object, body) in world.objects().filter_map(|object| Some((object, object.body()?))) {
            let pivot = self.pivot_of(world, object, shot);
            if let Some(grid) = body.grid() {
                grid.blocks(pivot, self.plane.area, 0, |block, tile, _| {
                    // Tiles that are buried would only hide the picture.
                    let (column, row) = grid.cell_at(block.convex().bounds().center() - pivot);
                    let is_open = |(x, y)| grid.get(column + x, row + y) != Tile::SOLID;
                    if block.is_one_way && tile != Tile::LADDER {
                        self.line(vec2(block.sides[0], block.tops[0]), vec2(block.sides[1], block.tops[1]), SOLID);
                    } else if [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().any(is_open) {
                        self.trace(block.convex(), SOLID.with_alpha(90));
                    }
                });
                continue;
            }
            let color = if body.is_solid() {
                SOLID
            } else if touching.contains(&object.id()) {
                TOUCHING
            } else {
                BODY
            };
            body.pieces(pivot, object.rotation, |piece| self.trace(piece, color));
            let rect = body.rect().moved(pivot);
            for normal in body.contact_normals() {
                let point = rect.center() - normal.signum() * Vec2::from(normal.cmpne(Vec2::ZERO)) * rect.size() / 2.0;
                self.line(point - normal.perp() * 4.0, point + normal.perp() * 4.0, CONTACT);
                self.line(point, point + normal * 5.0, CONTACT);
            }
            for end in body.tethers.iter().filter_map(|tether| {
                tether.object.map_or(Some(tether.anchor), |id| Some(world.objects.get(id)?.position + tether.anchor))
            }) {
                self.line(pivot, end - self.plane.origin, BODY.with_alpha(128));
            }
        }
    }

    pub(super) fn trace_corners(&mut self, corners: &[Vec2], color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, color);
        }
    }

    /// Draws the outline of a shape, just inside it.
    fn trace(&mut self, shape: Convex, color: Color) {
        match shape.outline() {
            Ok(corners) => {
                self.trace_corners(&corners, color);
            }
            Err((center, radius)) => {
                let point = |index: usize| center + math::from_angle(index as f32 * TAU / CIRCLE_SIDES as f32) * radius;
                for side in 0..CIRCLE_SIDES {
                    self.line(point(side), point(side + 1), color);
                }
            }
        }
    }
}
