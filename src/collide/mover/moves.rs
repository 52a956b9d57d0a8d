//! A mover's moves along each axis.

use glam::{Vec2, vec2};

use super::contacts::overlap;
use super::{Block, Bump, Face, Gait, LIP, MOST_SIDES, Mover, STRETCH, Surroundings};

/// A diagonal move is a staircase with steps no larger than this.
const STAIR: f32 = 2.0;
/// A slide along a steep face that is stopped within this distance has not moved.
const STALLED: f32 = 1e-4;

/// The longest distance up to `most` that is free, where all shorter ones are too.
fn longest_free(most: f32, is_free: impl Fn(f32) -> bool) -> f32 {
    if is_free(most) {
        return most;
    }
    let (mut free, mut blocked) = (0.0, most);
    for _ in 0..20 {
        let middle = (free + blocked) / 2.0;
        *(if is_free(middle) { &mut free } else { &mut blocked }) = middle;
    }
    free
}

impl Mover<'_> {
    /// Moves by as much of `motion` as it can. Gives what it met sideways, and what stopped it along y.
    pub fn travel(&mut self, around: &impl Surroundings, motion: Vec2, gait: Gait) -> [Option<Bump>; 2] {
        let pieces = (motion.abs().max_element() / STRETCH).max(motion.abs().min_element() / STAIR) as u32 + 1;
        let (mut piece, mut bumps) = (motion / pieces as f32, [None; 2]);
        self.is_standing &= motion.y >= 0.0 && !self.is_dropping;
        // While nothing is near, counting from one place keeps rounding from adding up.
        let mut free_since = Some((0, self.position));
        for done in 0..pieces {
            if self.keep_near_origin() {
                free_since = free_since.map(|_| (done, self.position));
            }
            self.look(around, Self::reach(piece));
            if self.nearby.blocks.is_empty() {
                self.position = match free_since {
                    Some((first, start)) => start + motion * ((done + 1 - first) as f32 / pieces as f32),
                    None => self.position + piece,
                };
                continue;
            }
            free_since = None;
            self.find_passed_blocks();
            let [sideways, stop] = self.travel_piece(piece, gait);
            bumps = [sideways.or(bumps[0]), stop.or(bumps[1])];
            // A sloping face may let it go further once it has moved along y.
            let is_at_wall = sideways.is_some_and(|bump| bump.normal.y == 0.0);
            piece *= vec2(f32::from(!is_at_wall), f32::from(stop.is_none()));
            if piece == Vec2::ZERO || gait == Gait::Stop && bumps != [None; 2] {
                break;
            }
        }
        bumps
    }

    /// Up before along, and along before down, so that moving parallel to a floor never meets it. Under a sloping
    /// ceiling that order is the wrong one, which the second move makes up for.
    #[inline]
    fn travel_piece(&mut self, piece: Vec2, gait: Gait) -> [Option<Bump>; 2] {
        let (start, stops) = (self.position, gait == Gait::Stop);
        // What is left of the piece along each axis.
        let left = |position: Vec2| (piece - (position - start)).clamp(piece.min(Vec2::ZERO), piece.max(Vec2::ZERO));
        if piece.y < 0.0 {
            let [overhang, mut ceiling] = self.rise_or_fall(Face::Bottom, -piece.y, gait);
            if stops && ceiling.is_some() {
                return [None, ceiling];
            }
            let wall = self.run(left(self.position).x, gait);
            if ceiling.is_some_and(|bump| bump.normal.x * piece.x > 0.0) {
                ceiling = self.rise_or_fall(Face::Bottom, -left(self.position).y, gait)[1];
            }
            return [wall.or(overhang), ceiling];
        }
        let mut wall = self.run(piece.x, gait);
        if piece.y == 0.0 || stops && wall.is_some() {
            return [wall, None];
        }
        let is_overhead = wall.is_some_and(|bump| bump.normal.y > 0.0);
        let [face, floor] =
            self.rise_or_fall(Face::Top, if is_overhead { left(self.position).y } else { piece.y }, gait);
        if is_overhead && left(self.position).x.abs() > self.skin {
            wall = self.run(left(self.position).x, gait);
        }
        [wall.or(face), floor]
    }

    /// Moves along y toward that face of the blocks. Gives the steep face that turned it aside, and what stopped it.
    #[inline(always)]
    fn rise_or_fall(&mut self, face: Face, distance: f32, gait: Gait) -> [Option<Bump>; 2] {
        let (mut left, mut turned_by) = (distance, None);
        for _ in 0..MOST_SIDES {
            let level = self.floor_or_ceiling(face).filter(|&(gap, _)| gap <= left).map(|(gap, block)| (gap, *block));
            if let Some((gap, block)) = self.steep_face_within(face, level.map_or(left, |(gap, _)| gap - self.skin)) {
                self.position.y += gap.max(0.0) * face.approach();
                left -= gap.max(0.0);
                if gait == Gait::Stop {
                    return [None, Some(self.bump(&block, face))];
                }
                turned_by = Some(self.bump(&block, face));
                let Some(slide) = self.slide_along_steep(face, left) else {
                    return [None, Some(Bump::new(&block, vec2(0.0, -face.approach())))];
                };
                self.position += slide;
                left -= slide.y.abs();
                if left <= 0.0 {
                    break;
                }
            } else if let Some((gap, block)) = level {
                self.rest_on(&block, face);
                if !self.slip_off_lip(&block) {
                    return [turned_by, Some(self.bump(&block, face))];
                }
                left -= gap;
            } else {
                self.position.y += left * face.approach();
                break;
            }
        }
        [turned_by, None]
    }

    #[inline]
    fn rest_on(&mut self, block: &Block, face: Face) {
        self.position.y = block.surface(face, self.sides()) - self.edge_offset(face);
    }

    #[inline]
    fn steep_face_within(&self, face: Face, distance: f32) -> Option<(f32, Block)> {
        if !self.nearby.has_slopes {
            return None;
        }
        let nearest = self.steep_faces(face).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|&(gap, _)| gap < distance).map(|(gap, block)| (gap, *block))
    }

    /// How far it can slide along a steep face that it touches, going no more than `distance` along y. `None` if it is
    /// wedged.
    fn slide_along_steep(&self, face: Face, distance: f32) -> Option<Vec2> {
        let is_touched = |block: &Block| self.gap(block, face) <= self.tolerance() && self.is_on_steep(block, face);
        let slides = self.steep_faces(face).filter(|(_, block)| is_touched(block)).filter_map(|(_, block)| {
            let gradient = block.gradient(face);
            let direction = vec2(gradient.recip(), 1.0) * face.approach();
            let side = block.outer_side(face);
            let to_end = ((self.sides()[side] - block.sides[1 - side]) * gradient).abs();
            // No slide is longer than the box, so that it cannot pass through anything.
            let most = distance.min(to_end).min((self.max - self.min).min_element());
            let is_parallel = |other: &Block| (other.gradient(face) / gradient - 1.0).abs() < 1e-4 && is_touched(other);
            let is_free = |length| self.obstacles(self.position + direction * length).all(|(it, _)| is_parallel(it));
            let length = longest_free(most, is_free);
            (length == most || length > STALLED).then_some(direction * length)
        });
        slides.max_by(|a, b| a.y.abs().total_cmp(&b.y.abs()))
    }

    /// The floor that it has if it is held between a steep face and something opposite.
    pub(super) fn wedge(&self) -> Option<Bump> {
        let (_, block) = self.steep_face_within(Face::Top, self.tolerance())?;
        self.slide_along_steep(Face::Top, self.tolerance()).is_none().then(|| Bump::new(&block, Vec2::NEG_Y))
    }

    /// Moves it off a block that only just sticks out of the wall that it is sliding along. Gives whether it did.
    #[inline]
    fn slip_off_lip(&mut self, block: &Block) -> bool {
        let width = overlap(block, self.sides());
        if width > LIP || block.is_one_way || !block.is_upright() {
            return false;
        }
        let side = usize::from(self.sides()[1] - block.sides[0] <= LIP);
        let start = self.position;
        let has_slipped = self.wall(side).is_some() && self.run([width, -width][side], Gait::Slide).is_none();
        if !has_slipped {
            self.position = start;
        }
        has_slipped
    }

    /// Moves along x. Gives what stopped it, or else the ceiling that pressed it down.
    fn run(&mut self, distance: f32, gait: Gait) -> Option<Bump> {
        let (side, way) = (usize::from(distance > 0.0), distance.signum());
        let (mut left, mut ceiling) = (distance.abs(), None);
        for _ in 0..MOST_SIDES {
            if left <= 0.0 {
                break;
            }
            if self.is_standing && self.step_onto_lip(side) {
                // Far enough to stand there.
                left = left.max(3.0 * self.skin);
            }
            if let Some(&wall) = self.wall(side) {
                self.position.x = wall.sides[1 - side] - [self.min.x, self.max.x][side];
                return Some(Bump::new(&wall, vec2(-way, 0.0)));
            }
            let stride = self.longest_stride(left, side, way);
            if let Some(obstacle) = self.nearby.has_slopes.then(|| self.stride_obstacle(stride * way)).flatten() {
                let free = longest_free(stride, |stride| self.stride_obstacle(stride * way).is_none());
                self.position = self.after_stride(free * way).0;
                return self.stride_obstacle(self.tolerance() * way).or(Some(obstacle));
            }
            let descent = if gait == Gait::Walk { self.steepest_descent(stride * way) } else { 0.0 };
            let (end, guide) = self.after_stride(stride * way);
            self.position = end;
            let slope = guide.map(|(block, face)| self.bump(&block, face)).filter(|bump| bump.normal.x * way < 0.0);
            match gait {
                Gait::Stop if slope.is_some() => return slope,
                Gait::Walk => self.keep_to_ground(stride * descent + LIP),
                _ => {}
            }
            ceiling = slope.filter(|bump| bump.normal.y > 0.0).or(ceiling);
            left -= stride;
        }
        ceiling
    }

    /// Lifts it onto what it is flush with on that side, if all of that is only just higher than its feet. Gives whether
    /// it did.
    #[inline]
    fn step_onto_lip(&mut self, side: usize) -> bool {
        let height = |block: &Block| self.edge(Face::Top) - block.tops[1 - side];
        let lips = self.alongside(side).filter(|block| !block.is_steep(Face::Top)).map(height);
        let Some(lift) = lips.filter(|&lift| lift > self.tolerance() && lift <= LIP).reduce(f32::max) else {
            return false;
        };
        let (start, has_headroom) = (self.position, self.facing(Face::Bottom).all(|(gap, _)| gap >= lift - self.skin));
        self.position.y -= lift;
        let has_room = has_headroom && self.wall(side).is_none();
        if !has_room {
            self.position = start;
        }
        has_room
    }

    /// As much of `distance` as it can go before it is over other blocks than now.
    #[inline]
    fn longest_stride(&self, distance: f32, side: usize, way: f32) -> f32 {
        let to_sides = |edge: f32, longest: f32| {
            let nearer = |stride: f32, x: f32| {
                Some((x - edge) * way).filter(|&gap| gap > self.skin && gap < stride).unwrap_or(stride)
            };
            self.nearby.blocks.iter().fold(longest, |stride, it| nearer(nearer(stride, it.sides[0]), it.sides[1]))
        };
        // No stride is longer than the box, so that it cannot step over a peak.
        let stride = to_sides(self.sides()[side], distance.min(self.max.x - self.min.x));
        // What it leaves behind matters only where a stride can change its height.
        if self.nearby.has_slopes { to_sides(self.sides()[1 - side], stride) } else { stride }
    }

    /// Where a stride would end, and the floor that would lift it or the ceiling that would press it down.
    #[inline]
    fn after_stride(&self, distance: f32) -> (Vec2, Option<(Block, Face)>) {
        let x = self.position.x + distance;
        let sides = self.sides_at(x);
        let guide = |face: Face| {
            let blocks = self.nearby.blocks.iter();
            let guides = blocks.filter(|it| self.spans(it, sides) && self.faces(it, face) && !it.is_steep(face));
            let surfaces = guides.map(|block| (block.surface(face, sides), block));
            let (y, block) = surfaces.min_by(|a, b| (a.0 * face.approach()).total_cmp(&(b.0 * face.approach())))?;
            let is_met = (self.edge(face) - y) * face.approach() > 0.0;
            is_met.then_some((vec2(x, y - self.edge_offset(face)), Some((*block, face))))
        };
        let floor = guide(Face::Top);
        let ceiling = self.nearby.has_slopes.then(|| guide(Face::Bottom)).flatten();
        // Where it meets both, one of them may be mere rounding, and the other is the slope that guides it.
        let change = |guided: &(Vec2, _)| (guided.0.y - self.position.y).abs();
        let guided = floor.into_iter().chain(ceiling).max_by(|a, b| change(a).total_cmp(&change(b)));
        guided.unwrap_or((vec2(x, self.position.y), None))
    }

    /// What stops a stride among slopes: a steep face, or a floor and a ceiling that leave no room.
    pub(super) fn stride_obstacle(&self, distance: f32) -> Option<Bump> {
        let (end, guide) = self.after_stride(distance);
        let (block, face) = self.obstacles(end).next()?;
        Some(match face.filter(|&face| guide.is_none() && block.is_steep(face)) {
            Some(face) => Bump::new(block, block.normal(face)),
            None => Bump::new(guide.as_ref().map_or(block, |(guide, _)| guide), vec2(-distance.signum(), 0.0)),
        })
    }

    /// The largest gradient at which the ground under a stride goes down.
    #[inline]
    fn steepest_descent(&self, distance: f32) -> f32 {
        if !self.nearby.has_slopes {
            return 0.0;
        }
        let floors = self.facing(Face::Top).filter(|(_, block)| !block.is_steep(Face::Top));
        floors.map(|(_, block)| block.gradient(Face::Top) * distance.signum()).fold(0.0, f32::max)
    }

    /// Puts it down on a floor that is no further below it than `distance`.
    #[inline]
    fn keep_to_ground(&mut self, distance: f32) {
        if let Some((gap, &floor)) = self.floor_or_ceiling(Face::Top).filter(|&(gap, _)| gap <= distance)
            && self.steep_face_within(Face::Top, gap - self.skin).is_none()
        {
            self.rest_on(&floor, Face::Top);
        }
    }
}
