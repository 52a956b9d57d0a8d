//! Finding room for a box that has been put inside a solid, or that has grown.

use glam::{Vec2, vec2};

use super::{Block, Face, Gait, MOST_SIDES, Mover, Surroundings};
use crate::base::geometry::Rect;

/// How far beyond its own size a box is moved to get it out of a solid.
const ESCAPE: f32 = 32.0;

/// Where a box comes out of the solid that holds it, in one direction.
#[derive(Clone, Copy)]
struct Exit {
    position: Vec2,
    distance: f32,
    /// False if the space there is too small for it.
    has_room: bool,
}

impl Mover<'_> {
    /// Takes it out of any solid that it is in, by the shortest way that leads through no other solid.
    ///
    /// Fails, with the solid that holds it, if there is no such way near.
    #[inline]
    pub fn escape(&mut self, around: &impl Surroundings) -> Result<(), u32> {
        self.look(around, Vec2::ZERO);
        let Some(holder) = self.overlapped().next().map(|block| block.owner) else { return Ok(()) };
        self.look(around, self.max - self.min + ESCAPE);
        let nearest = |a: Exit, b: Exit| if b.distance < a.distance { b } else { a };
        // A box whose head is in a ceiling belongs under it, even if it does not fit there, and not on top of it.
        let exits = [Vec2::Y, Vec2::X].map(|axis| self.exit(-axis).into_iter().chain(self.exit(axis)).reduce(nearest));
        self.position =
            exits.into_iter().flatten().filter(|exit| exit.has_room).reduce(nearest).ok_or(holder)?.position;
        Ok(())
    }

    /// `None` if the solid goes on too far in that direction, or into another solid.
    fn exit(&mut self, direction: Vec2) -> Option<Exit> {
        let start = self.position;
        let exit = self.move_to_exit(direction);
        self.position = start;
        exit
    }

    fn move_to_exit(&mut self, direction: Vec2) -> Option<Exit> {
        let (start, size) = (self.position, (self.max - self.min).dot(direction.abs()));
        // A block's nearest and furthest points in that direction.
        let extent = |block: &Block| {
            let bounds = block.convex().bounds();
            let [a, b] = [bounds.min(), bounds.max()].map(|corner| corner.dot(direction));
            (a.min(b), a.max(b))
        };
        let (mut solid_end, mut has_room) = (f32::MIN, true);
        for _ in 0..MOST_SIDES {
            // Whether a block goes on from those that hold the box, with no gap between them.
            let adjoins =
                |block: &Block, end: f32| self.is_inside_at(block, start) || extent(block).0 <= end + self.tolerance();
            while let Some(further) = self.overlapped().find(|it| adjoins(it, solid_end) && extent(it).1 > solid_end) {
                solid_end = extent(further).1;
            }
            let mut depth = 0.0_f32;
            for block in self.overlapped() {
                let holds = |other: &Block| other.owner == block.owner && self.is_inside_at(other, start);
                match (adjoins(block, solid_end), self.nearby.blocks.iter().any(holds)) {
                    (true, true) => depth = depth.max(self.depth(block, direction)),
                    (true, false) => return None,
                    (false, _) => has_room = false,
                }
            }
            let distance = (self.position - start).dot(direction);
            if distance + depth > size + ESCAPE {
                return None;
            }
            if depth == 0.0 {
                return Some(Exit { position: self.position, distance, has_room });
            }
            // No hop is longer than the box, so that it passes over nothing.
            self.position += direction * depth.min(size);
        }
        None
    }

    /// How far it has to go in that direction to leave a block.
    fn depth(&self, block: &Block, direction: Vec2) -> f32 {
        match direction.to_array() {
            [..0.0, _] => self.sides()[1] - block.sides[0],
            [_, ..0.0] => -self.gap(block, Face::Top),
            [0.0, _] => -self.gap(block, Face::Bottom),
            _ => block.sides[1] - self.sides()[0],
        }
    }

    fn is_inside_at(&self, block: &Block, position: Vec2) -> bool {
        let is_past = |face| self.gap_at(block, face, position) < -self.tolerance();
        !block.is_one_way && self.spans(block, self.sides_at(position.x)) && is_past(Face::Top) && is_past(Face::Bottom)
    }

    /// Changes its box to `wanted`, and gives the box that it then has.
    ///
    /// An edge that grows into a solid pushes the box the other way. Along an axis with too little room, it keeps the
    /// size that it had.
    #[cold]
    pub fn resize(&mut self, around: &impl Surroundings, wanted: Rect) -> Rect {
        let (min, max) = (self.min.max(wanted.min()), self.max.min(wanted.max()));
        if (max - min).min_element() < 0.5 {
            // The box has moved rather than grown.
            (self.min, self.max) = (wanted.min(), wanted.max());
            return wanted;
        }
        (self.min, self.max) = (min, max);
        let has_height = self.grow_in_height(around, wanted);
        let has_width = self.grow_in_width(around, wanted);
        if has_height && has_width { wanted } else { Rect::between(self.min, self.max) }
    }

    /// How far it would get.
    fn probe(&mut self, around: &impl Surroundings, motion: Vec2, gait: Gait) -> Vec2 {
        let (start, is_standing) = (self.place(), self.is_standing);
        self.travel(around, motion, gait);
        let moved = (self.place() - start).as_vec2();
        self.position = (start - self.nearby.origin.as_dvec2()).as_vec2();
        self.is_standing = is_standing;
        moved
    }

    fn grow_in_height(&mut self, around: &impl Surroundings, wanted: Rect) -> bool {
        let (up, down) = (self.min.y - wanted.y, wanted.max().y - self.max.y);
        let [above, below] =
            [-1.0, 1.0].map(|way| self.probe(around, vec2(0.0, way * (up + down)), Gait::Stop).y * way);
        let fits = above + below >= up + down - self.tolerance();
        // Whether it fits or not, its feet end no lower than the floor.
        let shift = (if fits { up - above } else { 0.0 }).max(0.0).min(below - down);
        self.position.y += shift;
        if fits {
            (self.min.y, self.max.y) = (wanted.y, wanted.max().y);
        } else {
            (self.min.y, self.max.y) = (self.min.y - shift, self.max.y - shift);
        }
        fits
    }

    fn grow_in_width(&mut self, around: &impl Surroundings, wanted: Rect) -> bool {
        let (left, right) = (self.min.x - wanted.x, wanted.max().x - self.max.x);
        if left + right == 0.0 {
            return true;
        }
        let room = [-1.0, 1.0].map(|way| self.probe(around, vec2(way * (left + right), 0.0), Gait::Slide).x * way);
        if room[0] + room[1] < left + right - self.tolerance() {
            return false;
        }
        let shift = (left - room[0]).max(0.0).min(room[1] - right);
        // A slope under a new corner lifts it.
        let [a, b] = [shift - left, shift + right].map(|x| self.probe(around, vec2(x, 0.0), Gait::Slide).y);
        let before = (self.position, self.min, self.max);
        self.position += vec2(shift, if a.abs() > b.abs() { a } else { b });
        (self.min.x, self.max.x) = (wanted.x, wanted.max().x);
        self.look(around, Vec2::ZERO);
        let fits = self.overlapped().next().is_none();
        if !fits {
            (self.position, self.min, self.max) = before;
        }
        fits
    }
}
