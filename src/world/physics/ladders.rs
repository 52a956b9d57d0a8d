//! Ladders: they carry the bodies that hold on to them, and only the top of their highest piece bears weight.

use glam::{Vec2, vec2};

use super::Body;
use super::movement::Stepper;
use super::places::Track;
use super::solids::{Among, Solid};
use crate::base::geometry::Rect;
use crate::collide::Tile;
use crate::world::{GameObject2D, Id, World};

/// A body's hold on another object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grip {
    pub id: Id,
    /// Of that object, in the last step.
    pub velocity: Vec2,
    /// Only for an object that is not among the solids, since those have their own.
    pub track: Option<Track>,
}

impl Body {
    /// Lets an object, such as a ladder, carry it in place of the ground, as far as solids allow. `None` lets go.
    pub fn hold_on_to(&mut self, object: Option<Id>) {
        if self.grip.map(|grip| grip.id) != object {
            self.grip = object.map(|id| Grip { id, velocity: Vec2::ZERO, track: None });
        }
    }

    /// Whether all of it is a ladder. A level's ladder object is a grid of one cell.
    fn is_piece_of_ladder(&self) -> bool {
        self.is_ladder()
            || self.grid().is_some_and(|it| it.get(0, 0) == Tile::LADDER && it.cell(0, 0).size() == it.size())
    }

    /// `point` counts from its object's position.
    fn has_ladder_at(&self, point: Vec2) -> bool {
        match self.grid() {
            Some(grid) => {
                let (column, row) = grid.cell_at(point);
                grid.get(column, row) == Tile::LADDER
            }
            None => self.is_ladder() && self.rect().grown(0.25).contains(point),
        }
    }
}

impl Stepper<'_> {
    /// Marks each piece of a ladder that another continues upward, whether they are bodies or tiles.
    pub fn join_ladders(&mut self) {
        let solids = &self.work.solids;
        for &Solid { index, .. } in &solids.list {
            let (entries, mut is_continued) = (self.objects.entries(), false);
            let object = &entries[index];
            if let Some(piece) = object.body().filter(|body| body.is_piece_of_ladder()).map(Body::rect) {
                let above = object.position + vec2(piece.center().x, piece.y - 0.75);
                solids.broad.query(Rect::between(above, above).grown(0.25), |other| {
                    let other = &entries[solids.list[other as usize].index];
                    is_continued |= other.fixed_to_screen == object.fixed_to_screen
                        && other.body().is_some_and(|body| body.has_ladder_at(above - other.position));
                });
            }
            if let Some(body) = self.objects.entry_mut(index).body_mut() {
                body.is_continued = is_continued;
            }
        }
    }

    /// Carries each body that holds on to something that is not among the solids, such as a vine that is a frame's box.
    /// That may itself be a body, so this comes after all have travelled.
    pub fn carry_climbers(&mut self) {
        for climber in 0..self.work.solids.climbers.len() {
            let Some(index) = self.objects.index_of(self.work.solids.climbers[climber]) else { continue };
            let Some(grip) = self.objects.entries()[index].body().and_then(|body| body.grip) else { continue };
            let grip = match (
                self.objects.index_of(grip.id).and_then(|held| self.work.solids.find(held)),
                self.objects.get(grip.id),
            ) {
                (Some(solid), _) => Some(Grip { velocity: solid.velocity, track: None, ..grip }),
                (None, Some(held)) if held.collidable => {
                    let motion = (held.exact_position() - held.carry_start(grip.track)).as_vec2();
                    let grip = Grip { velocity: self.velocity_of(motion), track: Some(Track::of(held)), ..grip };
                    if motion.is_finite() {
                        self.slide(index, motion, Among::All);
                    }
                    Some(grip)
                }
                _ => None,
            };
            if let Some(body) = self.objects.entry_mut(index).body_mut() {
                body.grip = grip;
            }
        }
    }
}

impl World {
    pub(super) fn note_late_moves_of_held_objects(&mut self) {
        for &id in &self.physics.climbers {
            let Some(grip) = self.objects.get(id).and_then(|climber| climber.body()?.grip) else { continue };
            let track = grip.track.and_then(|track| track.extended(self.objects.get(grip.id)?));
            if let Some(body) = self.objects.get_mut(id).and_then(GameObject2D::body_mut) {
                body.grip = Some(Grip { track, ..grip });
            }
        }
    }
}
