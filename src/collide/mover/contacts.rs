//! How a mover's box lies among the blocks around it.

use glam::{Vec2, vec2};

use super::{Block, Bump, Face, Mover, Surroundings};

/// How far a box between those sides reaches over a block, along x.
#[inline(always)]
pub(super) fn overlap(block: &Block, [left, right]: [f32; 2]) -> f32 {
    let (from_left, from_right) = (right - block.sides[0], block.sides[1] - left);
    if from_left < from_right { from_left } else { from_right }
}

impl Mover<'_> {
    /// What it is flush with: below, above, to the left and to the right.
    ///
    /// A floor is one-way only if all of it is. A slope that wedges it under a ceiling is a wall, and steep faces that
    /// wedge it between them are a floor. A wall that overhangs is its ceiling too.
    pub fn neighbours(&mut self, around: &impl Surroundings) -> [Option<Bump>; 4] {
        self.look(around, Vec2::ZERO);
        self.find_passed_blocks();
        let flush = |face| self.floor_or_ceiling(face).filter(|&(gap, _)| gap <= self.tolerance());
        let is_on_solid = || {
            let mut under = self.facing(Face::Top).filter(|&(gap, _)| gap <= self.tolerance());
            under.any(|(_, block)| !block.is_one_way && !self.is_on_steep(block, Face::Top))
        };
        let mut floor = flush(Face::Top)
            .map(|(_, block)| Bump { is_one_way: block.is_one_way && !is_on_solid(), ..self.bump(block, Face::Top) });
        let mut ceiling = flush(Face::Bottom).map(|(_, block)| self.bump(block, Face::Bottom));
        let wall = |side, way: f32| self.wall(side).map(|block| Bump::new(block, vec2(-way, 0.0)));
        let (mut left, mut right) = (wall(0, -1.0), wall(1, 1.0));
        if self.nearby.has_slopes {
            left = left.or_else(|| self.stride_obstacle(-self.tolerance()));
            right = right.or_else(|| self.stride_obstacle(self.tolerance()));
            floor = floor.or_else(|| self.wedge());
            ceiling = ceiling.or([left, right].into_iter().flatten().find(|wall| wall.normal.y > 0.0));
        }
        [floor, ceiling, left, right]
    }

    #[inline]
    pub(super) fn spans(&self, block: &Block, sides: [f32; 2]) -> bool {
        overlap(block, sides) > self.skin
    }

    /// How far along y a box at `position` is from that face. It is negative once the box is past it.
    #[inline(always)]
    pub(super) fn gap_at(&self, block: &Block, face: Face, position: Vec2) -> f32 {
        (block.surface(face, self.sides_at(position.x)) - (position.y + self.edge_offset(face))) * face.approach()
    }

    #[inline(always)]
    pub(super) fn gap(&self, block: &Block, face: Face) -> f32 {
        self.gap_at(block, face, self.position)
    }

    /// Whether it is on the outside of that face, and would be stopped by it: above a top, or below a bottom.
    #[inline(always)]
    pub(super) fn faces(&self, block: &Block, face: Face) -> bool {
        self.gap(block, face) >= -self.tolerance()
            && (!block.is_one_way || face == Face::Top && !self.nearby.passed.contains(block))
    }

    /// Whether the block is solid at the box's height.
    #[inline]
    pub(super) fn is_level_with(&self, block: &Block) -> bool {
        !block.is_one_way && !self.faces(block, Face::Top) && !self.faces(block, Face::Bottom)
    }

    #[inline]
    pub(super) fn is_on_steep(&self, block: &Block, face: Face) -> bool {
        self.nearby.has_slopes && block.is_steep(face) && block.is_on_slope(face, self.sides())
    }

    pub(super) fn bump(&self, block: &Block, face: Face) -> Bump {
        let is_on_slope = block.is_on_slope(face, self.sides());
        Bump::new(block, if is_on_slope { block.normal(face) } else { vec2(0.0, -face.approach()) })
    }

    /// The blocks straight below it, for the top face, or straight above it, each with its distance.
    #[inline(always)]
    pub(super) fn facing(&self, face: Face) -> impl Iterator<Item = (f32, &Block)> {
        let spanned = self.nearby.blocks.iter().filter(|block| self.spans(block, self.sides()));
        spanned.filter(move |block| self.faces(block, face)).map(move |block| (self.gap(block, face), block))
    }

    /// The nearest of those that is not steep; among equals, the one nearest its middle.
    #[inline(always)]
    pub(super) fn floor_or_ceiling(&self, face: Face) -> Option<(f32, &Block)> {
        let middle = self.position.x + (self.min.x + self.max.x) / 2.0;
        let off_center = |block: &Block| (block.sides[0] - middle).max(middle - block.sides[1]);
        let gentle = self.facing(face).filter(|(_, block)| !self.is_on_steep(block, face));
        gentle.min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| off_center(a.1).total_cmp(&off_center(b.1))))
    }

    /// Those that are steep.
    pub(super) fn steep_faces(&self, face: Face) -> impl Iterator<Item = (f32, &Block)> {
        self.facing(face).filter(move |(_, block)| self.is_on_steep(block, face))
    }

    /// The blocks whose side is in line with its own: 0 is left and 1 is right.
    #[inline]
    pub(super) fn alongside(&self, side: usize) -> impl Iterator<Item = &Block> {
        let edge = self.sides()[side];
        self.nearby.blocks.iter().filter(move |block| (block.sides[1 - side] - edge).abs() <= self.skin)
    }

    /// The upright wall that it is flush with on that side.
    #[inline]
    pub(super) fn wall(&self, side: usize) -> Option<&Block> {
        self.alongside(side).find(|block| self.is_level_with(block))
    }

    /// The solid blocks that it is inside.
    pub(super) fn overlapped(&self) -> impl Iterator<Item = &Block> {
        self.nearby.blocks.iter().filter(|block| self.spans(block, self.sides()) && self.is_level_with(block))
    }

    /// The blocks that a short, straight move to `end` would take it into, each with the face that it would cross.
    pub(super) fn obstacles(&self, end: Vec2) -> impl Iterator<Item = (&Block, Option<Face>)> {
        // Half a skin, so that a box that is pressed this far in is still flush.
        let slack = self.skin / 2.0;
        self.nearby.blocks.iter().filter_map(move |block| {
            let (now, then) = (overlap(block, self.sides()), overlap(block, self.sides_at(end.x)));
            let is_spanned = now > self.skin;
            if !is_spanned && then <= now.max(slack) {
                return None;
            }
            match [Face::Top, Face::Bottom].into_iter().find(|&face| self.faces(block, face)) {
                Some(face) => {
                    (self.gap_at(block, face, end) < self.gap(block, face).min(-slack)).then_some((block, Some(face)))
                }
                None => (!block.is_one_way && !is_spanned).then_some((block, None)),
            }
        })
    }

    /// Finds the one-way blocks that do not bear it in its next move.
    ///
    /// One-way blocks that join are one surface. A box that is partly under that surface, or drops through it, passes
    /// all of it. Otherwise the lower tiles of a ramp would be ledges to one that is falling through the higher ones.
    #[inline]
    pub(super) fn find_passed_blocks(&mut self) {
        self.nearby.passed.clear();
        if self.is_dropping || self.nearby.has_slopes && !self.is_standing {
            let mut passed = std::mem::take(&mut self.nearby.passed);
            self.list_passed_blocks(&mut passed);
            self.nearby.passed = passed;
        }
    }

    fn list_passed_blocks(&self, passed: &mut Vec<Block>) {
        let one_way = || self.nearby.blocks.iter().filter(|block| block.is_one_way);
        let least_gap = if self.is_dropping { self.tolerance() } else { -self.tolerance() };
        let spanned = one_way().filter(|block| self.spans(block, self.sides()));
        for first in spanned.filter(|block| self.gap(block, Face::Top) < least_gap) {
            if passed.contains(first) {
                continue;
            }
            passed.push(*first);
            for side in [0, 1] {
                let is_near = |a: f32, b: f32| (a - b).abs() <= self.tolerance();
                let next = |last: &&Block| {
                    one_way().find(|it| {
                        is_near(it.sides[1 - side], last.sides[side]) && is_near(it.tops[1 - side], last.tops[side])
                    })
                };
                passed.extend(std::iter::successors(Some(first), next).skip(1).take(self.nearby.blocks.len()));
            }
        }
    }
}
