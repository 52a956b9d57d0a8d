//! The solids that rigid bodies rest on.
//!
//! All that stand still share one outline, in which sides that lie against each other have cancelled. So a body meets no
//! seam between two tiles, two layers or two blocks. A solid that moves, or has a mask or a friction, has its own.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};
use rapier2d::parry::shape::{Polyline, PolylineFlags};
use rapier2d::prelude::*;

use super::space::{Kind, Owner, Space, from_rapier, to_rapier};
use crate::base::digest::StateHasher;
use crate::base::geometry::Rect;
use crate::collide::{Block, Edge, Mask, Outline};
use crate::world::body::{Body, BodyShape, Response};
use crate::world::id::Id;
use crate::world::limits::is_valid_motion;
use crate::world::objects::Objects;

/// The shared outline is made this many pixels further than it is needed, so that it is seldom made again.
const SPARE_AREA: f32 = 512.0;
/// That of a solid with none. The lesser friction of two counts, so this leaves it to the rigid body.
const FRICTION: f32 = 100.0;
/// The cosine of the least turn of an outline that is a sharp corner.
const SHARP_CORNER: f32 = 0.3;

#[derive(Clone, Default)]
pub(super) struct Ground {
    solids: BTreeMap<Id, Solid>,
    /// The solids that move in this step, each with where it is to end.
    moving: Vec<(RigidBodyHandle, Vec2)>,
    shared: Vec<ColliderHandle>,
    /// The area that the shared outline covers, and the one that holds all of its solids.
    area: Option<Rect>,
    extent: Option<Rect>,
    is_outdated: bool,
}

#[derive(Clone)]
struct Solid {
    position: Vec2,
    teleports: u32,
    /// A hash of its shape, its mask and its friction.
    form: u64,
    /// Its body and its colliders, unless it is part of the shared outline.
    own: Option<(RigidBodyHandle, Vec<ColliderHandle>)>,
}

impl Ground {
    /// Adds, changes and removes the objects among `solids`. Rigid bodies may reach `needed_area` in this step.
    pub fn take_changes(
        &mut self,
        space: &mut Space,
        objects: &Objects,
        solids: &[Id],
        needed_area: Option<Rect>,
        seconds: f32,
    ) {
        self.moving.clear();
        for &id in solids {
            let object =
                objects.get(id).filter(|it| it.can_collide_in(false) && is_valid_motion(it.position, it.velocity));
            match object
                .and_then(|it| Some((it, it.body().filter(|body| body.is_solid() && body.as_rigid().is_none())?)))
            {
                Some((object, body)) => {
                    self.update(space, id, body, object.position, object.velocity * seconds + body.shift)
                }

                None => match self.solids.remove(&id) {
                    Some(Solid { own: Some((handle, _)), .. }) => space.remove_body(handle),
                    Some(_) => self.is_outdated = true,
                    None => {}
                },
            }
        }

        if self.is_outdated {
            let bounds = self.shared_solids(objects).map(|(position, body)| body.rect().moved(position));
            self.extent = bounds.reduce(Rect::union);
        }
        let needed = needed_area.zip(self.extent).filter(|(area, extent)| area.overlaps(extent));
        if let Some(needed) = needed.map(|(area, extent)| area.intersection(extent))
            && self.area.is_none_or(|area| area.min().cmpgt(needed.min()).any() || area.max().cmplt(needed.max()).any())
        {
            self.area = Some(self.area.map_or(needed, |area| area.union(needed)).grown(SPARE_AREA));
            self.is_outdated = true;
        }
        if std::mem::take(&mut self.is_outdated) {
            self.make_shared_outline(space, objects);
        }
    }

    /// Tells each moving solid where to be after the next substep, of which `left` are still to come.
    pub fn aim_moving_solids(&self, space: &mut Space, left: u32) {
        for &(handle, end) in &self.moving {
            let body = &mut space.bodies[handle];
            body.set_next_kinematic_translation(to_rapier(
                end.lerp(from_rapier(body.translation()), 1.0 - 1.0 / left as f32),
            ));
        }
    }

    /// `motion` is the move that the solid has yet to make in this step.
    fn update(&mut self, space: &mut Space, id: Id, body: &Body, position: Vec2, motion: Vec2) {
        let form = StateHasher::of(&(&body.shape, &body.mask, (body.response, body.friction)));
        let is_new = !self.solids.contains_key(&id);
        let solid = self.solids.entry(id).or_insert(Solid { position, teleports: body.teleports(), form, own: None });
        let has_jumped = std::mem::replace(&mut solid.teleports, body.teleports()) != body.teleports();
        let start = if has_jumped { position } else { solid.position };
        let end = if motion.is_finite() { position + motion } else { position };
        let has_new_form = std::mem::replace(&mut solid.form, form) != form;
        solid.position = end;

        let is_special =
            body.mask != Mask::default() || body.friction > 0.0 || matches!(body.shape, BodyShape::Deck(_));
        let needs_body = solid.own.is_none() && (start != end || is_special);
        self.is_outdated |=
            solid.own.is_none() && if needs_body { !is_new } else { is_new || has_jumped || has_new_form };
        if needs_body {
            let own = RigidBodyBuilder::kinematic_position_based().translation(to_rapier(start));
            solid.own = Some((space.bodies.insert(own), Vec::new()));
        }
        let Some((handle, colliders)) = &mut solid.own else { return };
        if needs_body || has_new_form {
            colliders.drain(..).for_each(|collider| space.remove_collider(collider));
            let mut sides = Sides::default();
            sides.add(body, Vec2::ZERO, body.rect());
            let friction = if body.friction > 0.0 { body.friction } else { FRICTION };
            *colliders = sides.add_colliders(space, Some(*handle), id, &body.mask, friction);
        }
        if has_jumped {
            space.bodies[*handle].set_translation(to_rapier(start), true);
        }
        self.moving.extend((start != end).then_some((*handle, end)));
    }

    fn shared_solids<'a>(&'a self, objects: &'a Objects) -> impl Iterator<Item = (Vec2, &'a Body)> {
        let shared = self.solids.iter().filter(|(_, solid)| solid.own.is_none());
        shared.filter_map(|(&id, solid)| Some((solid.position, objects.get(id)?.body()?)))
    }

    fn make_shared_outline(&mut self, space: &mut Space, objects: &Objects) {
        self.shared.drain(..).for_each(|collider| space.remove_collider(collider));
        let Some(area) = self.area else { return };
        let mut sides = Sides::default();
        for (position, body) in self.shared_solids(objects).filter(|(at, body)| body.rect().moved(*at).overlaps(&area))
        {
            sides.add(body, position, area);
        }
        self.shared = sides.add_colliders(space, None, Id::WORLD, Mask::NONE, FRICTION);
    }
}

/// The outline of solids, and the tops of one-way platforms.
#[derive(Default)]
struct Sides {
    solid: Outline,
    one_way: Outline,
}

impl Sides {
    /// Of tiles, it adds only those in `area`.
    fn add(&mut self, body: &Body, position: Vec2, area: Rect) {
        let is_one_way = body.response == Response::OneWay;
        let mut add_top =
            |Block { sides, tops, .. }: Block| self.one_way.add_side(vec2(sides[0], tops[0]), vec2(sides[1], tops[1]));
        let corners = match &body.shape {
            BodyShape::Tiles(grid) => {
                grid.blocks(position, area, 0, |block, _, is_floor| {
                    if is_floor && (block.is_one_way || is_one_way) {
                        add_top(block);
                    }
                });
                if !is_one_way {
                    self.solid.add_tiles(grid, position, area);
                }
                return;
            }
            BodyShape::Deck(deck) => return deck.blocks().map(|block| block.moved(position)).for_each(add_top),
            BodyShape::Polygon(polygon) => polygon.corners(),
            other => &other.bounds().corners(),
        };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if !is_one_way {
                self.solid.add_side(position + from, position + to);
            } else if to.x > from.x {
                self.one_way.add_side(position + from, position + to);
            }
        }
    }

    fn add_colliders(
        mut self,
        space: &mut Space,
        parent: Option<RigidBodyHandle>,
        id: Id,
        mask: &Mask,
        friction: f32,
    ) -> Vec<ColliderHandle> {
        let outlines = [(Kind::Solid, self.solid.finish()), (Kind::OneWay, self.one_way.finish())];
        let add = |(kind, line): (Kind, Polyline)| {
            // While any body lies on a polyline, `rapier2d` sorts all contacts afresh in each step.
            let shape = match *line.vertices() {
                [start, end] if kind == Kind::Solid => SharedShape::segment(start, end),
                _ => SharedShape::new(line),
            };
            let collider = ColliderBuilder::new(shape).friction(friction);
            space.add_collider(collider, parent, Owner { id, kind, mask: mask.clone() })
        };
        outlines
            .into_iter()
            .flat_map(|(kind, edges)| polylines(edges).into_iter().map(move |it| (kind, it)))
            .map(add)
            .collect()
    }
}

/// Joins edges into lines, which is what lets `rapier2d` ignore the corners between them. A line ends at each sharp corner,
/// since one that went round a room would be tested against every body in that room.
fn polylines(edges: &[Edge]) -> Vec<Polyline> {
    // Points within a small fraction of a pixel are the same.
    let key = |point: Vec2| (point * 64.0).round().as_i64vec2().to_array();
    let edges = Vec::from_iter(edges.iter().filter(|[start, end]| key(*start) != key(*end)));
    let mut starts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, edge) in edges.iter().enumerate() {
        starts.entry(key(edge[0])).or_default().push(index);
    }
    let direction = |index: usize| (edges[index][1] - edges[index][0]).normalize();
    let mut is_first = vec![true; edges.len()];
    let take_next = |index: usize| {
        let others = starts.get_mut(&key(edges[index][1]))?;
        let next =
            others.remove(others.iter().position(|&other| direction(index).dot(direction(other)) > SHARP_CORNER)?);
        is_first[next] = false;
        Some(next)
    };
    let next = Vec::from_iter((0..edges.len()).map(take_next));

    // What is left after the lines that have a first edge are rings.
    let mut is_used = vec![false; edges.len()];
    let line_from = |first: usize| {
        let unused = |&index: &usize| !std::mem::replace(&mut is_used[index], true);
        let line = Vec::from_iter(std::iter::successors(Some(first), |&index| next[index]).take_while(unused));
        let last = *line.last()?;
        let end = (next[last] != Some(first)).then_some(edges[last][1]);
        let vertices = Vec::from_iter(line.iter().map(|&index| edges[index][0]).chain(end).map(to_rapier));
        let segments = (0..line.len() as u32).map(|index| [index, (index + 1) % vertices.len() as u32]).collect();
        Some(Polyline::with_flags(vertices, Some(segments), PolylineFlags::ORIENTED))
    };
    (0..edges.len()).filter(|&index| is_first[index]).chain(0..edges.len()).filter_map(line_from).collect()
}
