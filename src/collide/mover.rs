//! Moves an upright box among blocks, without ever passing through one or catching on a seam.
//!
//! It moves one axis at a time, and along x only as far as the next block's side before it looks again. A block is a
//! wall only if it rises above the box's feet at that side, which is why seams are not felt and slopes join. Overlaps
//! smaller than a skin, which is just wider than rounding, do not count.

use glam::{Vec2, vec2};

use super::Block;
use crate::geometry::Rect;

/// The longest stretch for which blocks are gathered at once.
const STRETCH: f32 = 16.0;
/// A diagonal move is a staircase with steps no larger than this.
const STAIR: f32 = 2.0;
/// More sides than this in one stretch end the move early.
const MOST_SIDES: usize = 512;
/// How far beyond its own size a box is moved to get it out of a solid.
const ESCAPE: f32 = 32.0;

/// Where the blocks come from.
pub(crate) trait Surroundings {
    /// Adds those that `area` meets.
    fn gather(&self, area: Rect, blocks: &mut Vec<Block>);
}

/// A surface that a box has met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bump {
    pub normal: Vec2,
    pub owner: u32,
    pub is_one_way: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    /// Slides along what it meets.
    Slide,
    /// Slides, and follows the ground down slopes.
    Walk,
    /// Stops at the first thing that it meets.
    Stop,
}

/// The blocks around a mover. They serve until it leaves the area that they were gathered for.
#[derive(Default)]
pub(crate) struct Nearby {
    blocks: Vec<Block>,
    /// Its top-left and bottom-right corners.
    area: Option<[Vec2; 2]>,
}

impl Nearby {
    /// For another mover, or once a solid has moved.
    #[inline]
    pub fn forget(&mut self) {
        self.area = None;
    }
}

pub(crate) struct Mover<'a> {
    pub position: Vec2,
    /// Counted from the position.
    min: Vec2,
    max: Vec2,
    skin: f32,
    /// One-way blocks down to this y are ignored.
    dropped_to: f32,
    nearby: &'a mut Nearby,
}

impl<'a> Mover<'a> {
    /// `shape` counts from `position`.
    #[inline]
    pub fn new(position: Vec2, shape: Rect, nearby: &'a mut Nearby) -> Self {
        let skin = 0.002 + 1.5e-7 * position.abs().max_element();
        Self { position, min: shape.min(), max: shape.max(), skin, dropped_to: f32::MIN, nearby }
    }

    /// Heights closer than this are the same. On a slope, a skin's error in x is one in y too.
    #[inline]
    pub fn tolerance(&self) -> f32 {
        4.0 * self.skin
    }

    /// Ignores the one-way blocks that it stands on, but none below them.
    pub fn drop_through(&mut self) {
        self.dropped_to = self.feet() + self.tolerance();
    }

    #[inline]
    fn feet(&self) -> f32 {
        self.position.y + self.max.y
    }

    #[inline]
    fn head(&self) -> f32 {
        self.position.y + self.min.y
    }

    #[inline]
    fn sides(&self) -> [f32; 2] {
        [self.position.x + self.min.x, self.position.x + self.max.x]
    }

    #[inline]
    fn spans(&self, block: &Block, [left, right]: [f32; 2]) -> bool {
        right - block.sides[0] > self.skin && block.sides[1] - left > self.skin
    }

    #[inline]
    fn surface(&self, block: &Block) -> f32 {
        block.surface(self.sides()[0], self.sides()[1])
    }

    #[inline]
    fn is_above(&self, block: &Block) -> bool {
        self.feet() <= self.surface(block) + self.tolerance() && !(block.is_one_way && block.tops[0] <= self.dropped_to)
    }

    #[inline]
    fn is_below(&self, block: &Block) -> bool {
        !block.is_one_way && self.head() >= block.bottom - self.tolerance()
    }

    /// Whether the block is solid at the box's height.
    #[inline]
    fn is_level_with(&self, block: &Block) -> bool {
        !block.is_one_way && !self.is_above(block) && !self.is_below(block)
    }

    fn bump(block: &Block, normal: Vec2) -> Bump {
        Bump { normal, owner: block.owner, is_one_way: block.is_one_way }
    }

    fn floor_bump(&self, block: &Block) -> Bump {
        Self::bump(block, block.normal(self.sides()[0], self.sides()[1]))
    }

    #[inline]
    fn look(&mut self, around: &impl Surroundings, reach: Vec2) {
        let reach = reach + 2.0 * self.tolerance();
        let (min, max) = (self.position + self.min - reach, self.position + self.max + reach);
        if !self.nearby.area.is_some_and(|[from, to]| (from.cmple(min) & max.cmple(to)).all()) {
            self.nearby.blocks.clear();
            self.nearby.area = Some([min, max]);
            around.gather(Rect::between(min, max), &mut self.nearby.blocks);
        }
    }

    /// Gathers at once all that it will need for about that move, and to look around at both its ends.
    #[inline]
    pub fn look_ahead(&mut self, around: &impl Surroundings, motion: Vec2) {
        let motion = motion.abs().min(Vec2::splat(STRETCH)) + self.tolerance();
        self.look(around, vec2(motion.x, motion.x + motion.y));
    }

    /// Moves by as much of `motion` as it can, and gives what stopped it on each axis.
    pub fn travel(&mut self, around: &impl Surroundings, motion: Vec2, gait: Gait) -> [Option<Bump>; 2] {
        let pieces = (motion.abs().max_element() / STRETCH).max(motion.abs().min_element() / STAIR) as u32 + 1;
        let (start, mut piece, mut bumps) = (self.position, motion / pieces as f32, [None; 2]);
        let mut is_free = true;
        for done in 1..=pieces {
            // A slope can take it as far up or down as it goes along.
            self.look(around, vec2(piece.x.abs(), piece.x.abs() + piece.y.abs()));
            is_free &= self.nearby.blocks.is_empty();
            if self.nearby.blocks.is_empty() {
                // Counting from the start keeps rounding from adding up.
                self.position =
                    if is_free { start + motion * (done as f32 / pieces as f32) } else { self.position + piece };
                continue;
            }
            // Up before along, and along before down, so that moving parallel to a slope never meets it.
            let rise = self.rise(-piece.y);
            let wall = if gait == Gait::Stop && rise.is_some() { None } else { self.run(piece.x, gait) };
            let fall = if gait == Gait::Stop && wall.is_some() { None } else { self.fall(piece.y) };
            bumps = [wall.or(bumps[0]), rise.or(fall).or(bumps[1])];
            if gait == Gait::Stop && bumps != [None; 2] {
                break;
            }
            piece *= vec2(f32::from(wall.is_none()), f32::from(rise.or(fall).is_none()));
            if piece == Vec2::ZERO {
                break;
            }
        }
        bumps
    }

    /// The lowest ceiling over that stretch of x.
    #[inline]
    fn ceiling(&self, sides: [f32; 2]) -> Option<&Block> {
        let over = self.nearby.blocks.iter().filter(|block| self.spans(block, sides) && self.is_below(block));
        over.max_by(|a, b| a.bottom.total_cmp(&b.bottom))
    }

    /// The highest floor beneath it; among equals, the one nearest its middle.
    #[inline]
    fn floor(&self) -> Option<(f32, &Block)> {
        let middle = self.position.x + (self.min.x + self.max.x) / 2.0;
        let off_center = |block: &Block| (block.sides[0] - middle).max(middle - block.sides[1]);
        let under = self.nearby.blocks.iter().filter(|block| self.spans(block, self.sides()) && self.is_above(block));
        let floors = under.map(|block| (self.surface(block), block));
        floors.min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| off_center(a.1).total_cmp(&off_center(b.1))))
    }

    /// The wall that it is flush with on that side: 0 is left and 1 is right.
    #[inline]
    fn wall(&self, side: usize) -> Option<&Block> {
        let edge = self.sides()[side];
        self.nearby
            .blocks
            .iter()
            .find(|block| (block.sides[1 - side] - edge).abs() <= self.skin && self.is_level_with(block))
    }

    fn rise(&mut self, distance: f32) -> Option<Bump> {
        if distance <= 0.0 {
            return None;
        }
        let ceiling = self.ceiling(self.sides()).filter(|block| self.head() - distance <= block.bottom).copied();
        self.position.y = ceiling.map_or(self.position.y - distance, |block| block.bottom - self.min.y);
        ceiling.map(|block| Self::bump(&block, Vec2::Y))
    }

    fn fall(&mut self, distance: f32) -> Option<Bump> {
        if distance <= 0.0 {
            return None;
        }
        let landing = self.land_within(distance);
        self.position.y += if landing.is_some() { 0.0 } else { distance };
        landing
    }

    fn land_within(&mut self, distance: f32) -> Option<Bump> {
        let (surface, &block) = self.floor().filter(|&(surface, _)| surface <= self.feet() + distance)?;
        self.position.y = surface - self.max.y;
        Some(self.floor_bump(&block))
    }

    fn run(&mut self, distance: f32, gait: Gait) -> Option<Bump> {
        let (side, way, mut left) = (usize::from(distance > 0.0), distance.signum(), distance.abs());
        for _ in 0..MOST_SIDES {
            if left <= 0.0 {
                break;
            }
            if let Some(&wall) = self.wall(side) {
                self.position.x = wall.sides[1 - side] - [self.min.x, self.max.x][side];
                return Some(Self::bump(&wall, vec2(-way, 0.0)));
            }
            let edge = self.sides()[side];
            let nearer = |stride: f32, x: f32| {
                Some((x - edge) * way).filter(|&gap| gap > self.skin && gap < stride).unwrap_or(stride)
            };
            // No stride is longer than the box, so that it cannot step over a peak.
            let longest = left.min(self.max.x - self.min.x);
            let stride =
                self.nearby.blocks.iter().fold(longest, |stride, it| nearer(nearer(stride, it.sides[0]), it.sides[1]));
            let (stride, wedge) = self.headroom(stride, side, way);
            if let Some(bump) = wedge.filter(|_| stride <= self.skin) {
                return Some(bump);
            }
            let slope = self.stride(stride * way);
            match gait {
                Gait::Stop if slope.is_some() => return slope,
                Gait::Walk => _ = self.land_within(stride + self.tolerance()),
                _ => {}
            }
            left -= stride;
        }
        None
    }

    /// Shortens a stride up a slope that would press the box into a ceiling.
    #[inline]
    fn headroom(&self, mut stride: f32, side: usize, way: f32) -> (f32, Option<Bump>) {
        let (edge, mut swept, mut wedge) = (self.sides()[side], self.sides(), None);
        swept[side] += stride * way;
        for slope in self.nearby.blocks.iter().filter(|block| block.gradient() * way < 0.0) {
            let is_climbed =
                self.spans(slope, swept) && self.is_above(slope) && (slope.sides[side] - edge) * way > self.skin;
            let Some(ceiling) = is_climbed.then(|| self.ceiling(swept)).flatten() else { continue };
            let room = (self.head() - ceiling.bottom) + (slope.top_at(edge) - self.feet());
            if room / slope.gradient().abs() < stride {
                (stride, wedge) = (room.max(0.0) / slope.gradient().abs(), Some(Self::bump(slope, vec2(-way, 0.0))));
            }
        }
        (stride, wedge)
    }

    /// Goes along, and up onto whatever it was above. Gives the slope that lifted it.
    fn stride(&mut self, distance: f32) -> Option<Bump> {
        let [left, right] = [self.sides()[0] + distance, self.sides()[1] + distance];
        let under = self.nearby.blocks.iter().filter(|block| self.spans(block, [left, right]) && self.is_above(block));
        let highest = under.map(|block| (block.surface(left, right), *block)).min_by(|a, b| a.0.total_cmp(&b.0));
        self.position.x += distance;
        let (surface, block) = highest.filter(|&(surface, _)| surface < self.feet())?;
        self.position.y = surface - self.max.y;
        Some(self.floor_bump(&block)).filter(|bump| bump.normal.x * distance < 0.0)
    }

    /// What it is flush with: below, above, to the left and to the right.
    ///
    /// A floor is one-way only if all of it is, and a slope that wedges it under a ceiling is a wall.
    pub fn neighbours(&mut self, around: &impl Surroundings) -> [Option<Bump>; 4] {
        self.look(around, Vec2::ZERO);
        let floor = self.floor().filter(|&(surface, _)| surface <= self.feet() + self.tolerance());
        let ceiling = self.ceiling(self.sides()).filter(|block| self.head() <= block.bottom + self.tolerance());
        let is_on_solid = || {
            let mut under = self.nearby.blocks.iter().filter(|it| self.spans(it, self.sides()) && self.is_above(it));
            under.any(|block| !block.is_one_way && self.surface(block) <= self.feet() + self.tolerance())
        };
        let floor =
            floor.map(|(_, block)| Bump { is_one_way: block.is_one_way && !is_on_solid(), ..self.floor_bump(block) });
        let wall = |side, way: f32| {
            self.wall(side).map(|block| Self::bump(block, vec2(-way, 0.0))).or_else(|| {
                let (room, wedge) = self.headroom(self.tolerance(), side, way);
                wedge.filter(|_| room <= self.skin)
            })
        };
        [floor, ceiling.map(|block| Self::bump(block, Vec2::Y)), wall(0, -1.0), wall(1, 1.0)]
    }

    fn overlapped(&self) -> impl Iterator<Item = &Block> {
        self.nearby.blocks.iter().filter(|block| self.spans(block, self.sides()) && self.is_level_with(block))
    }

    /// Takes it out of any solid that it is in, by the shortest way that leads through no other solid.
    ///
    /// Fails, with the solid that holds it, if there is no such way near.
    pub fn escape(&mut self, around: &impl Surroundings) -> Result<(), u32> {
        self.look(around, Vec2::ZERO);
        let Some(holder) = self.overlapped().next().map(|block| block.owner) else { return Ok(()) };
        let (start, reach) = (self.position, self.max - self.min + ESCAPE);
        self.look(around, reach);
        let exits = [Vec2::NEG_Y, Vec2::NEG_X, Vec2::X, Vec2::Y].into_iter().filter_map(|way| {
            self.position = start;
            for _ in 0..MOST_SIDES {
                let Some(&block) = self.overlapped().next() else { return Some(self.position) };
                match way.to_array() {
                    [-1.0, _] => self.position.x = block.sides[0] - self.max.x,
                    [1.0, _] => self.position.x = block.sides[1] - self.min.x,
                    [_, 1.0] => self.position.y = block.bottom - self.min.y,
                    _ => self.position.y = self.surface(&block) - self.max.y,
                }
                let reached = std::mem::replace(&mut self.position, start);
                let is_holder = self.overlapped().any(|it| it.owner == block.owner);
                self.position = reached;
                if !is_holder || (reached - start).abs().cmpgt(reach).any() {
                    break;
                }
            }
            None
        });
        let nearest = exits.min_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
        self.position = nearest.unwrap_or(start);
        nearest.map(drop).ok_or(holder)
    }
}
