//! The quads of an emitter's particles.

use glam::Vec2;

use super::quad::{Pose, Quad};
use super::{DrawList, font};
use crate::base::color::Color;
use crate::base::geometry::snap;
use crate::world::Emitter;

impl DrawList {
    pub(super) fn add_particles(&mut self, emitter: &Emitter, own_tint: Color, z_index: i32) {
        let Some(style) = emitter.style.as_deref() else { return };
        let (plane, origin, min, max) =
            (self.plane_number, self.plane.origin - emitter.origin, self.plane.area.min(), self.plane.area.max());
        let (back, dot) = (emitter.seconds_moved(self.ticks) * (1.0 - self.blend), *self.atlas.art(&font::DOT));
        let mut intake = self.sorter.intake();
        for particle in &emitter.particles {
            let ((tint, size), seconds) = (style.shade(particle), particle.age / particle.ageing);
            let tint = if own_tint == Color::WHITE { tint } else { tint.tinted(own_tint) };
            let at = particle.position - particle.velocity * back.min(seconds);
            let (position, rotation) = (snap(at) - origin, particle.spin * (seconds - back));
            let quad = match style.look(particle) {
                None if particle.spin == 0.0 => {
                    let side = (size + 0.5) as u16;
                    let corner = snap(at - f32::from(side) / 2.0) - origin;
                    (side > 0).then_some(Quad { size: [side; 2], ..Quad::plain(&dot, corner, false, false, tint) })
                }
                None => {
                    let pose = Pose { position, scale: Vec2::splat(size), rotation, tint };
                    Quad::posed(&dot, dot.area().moved(Vec2::splat(-0.5)), pose)
                }
                Some(look) if size == 1.0 && particle.spin == 0.0 => {
                    Some(Quad::plain(self.atlas.art(look), position, false, false, tint))
                }
                Some(look) => {
                    let art = self.atlas.art(look);
                    Quad::posed(art, art.area(), Pose { position, scale: Vec2::splat(size), rotation, tint })
                }
            };
            if let Some(quad) = quad.filter(|quad| quad.shows_in(min, max)) {
                intake.push(Quad { plane, ..quad }, z_index);
            }
        }
    }
}
