//! Finds the neighbours of all the members of a world's flocks, once in each step.
//!
//! Members are sorted into the cells of a grid, so the work for each depends on how crowded it is and not on how many
//! there are. All see the others as they were when the first of them asked.

use crate::{Id, Name, Vec2, World};

/// A member looks at no more than about this many others in each of three rows of cells, so that a dense crowd costs no more.
const MAX_PER_ROW: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Separation,
    Alignment,
    Cohesion,
}

/// Where an object was listed, and in which step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    step: u64,
    flock: usize,
    index: usize,
}

/// This is kept in the world's data.
#[derive(Clone, Default)]
pub(super) struct Flocks {
    /// The step in which members were last listed, and the one before that in which any were.
    step: u64,
    earlier_step: u64,
    flocks: Vec<Flock>,
}

#[derive(Clone, Default)]
struct Flock {
    name: Name,
    /// Those that have asked in this step, with their radii. They are the members in the next one.
    listed: Vec<(Id, [f32; 3])>,
    /// What each member's neighbours come to, in the order in which the members were listed in the last step.
    results: Vec<[Option<Vec2>; 3]>,
    grid: Grid,
}

#[derive(Clone, Copy, Default)]
struct Boid {
    position: Vec2,
    velocity: Vec2,
    /// Its place in the list of members, and its cell.
    index: u32,
    cell: u32,
}

/// Only buffers.
#[derive(Clone, Default)]
struct Grid {
    unsorted: Vec<Boid>,
    boids: Vec<Boid>,
    /// Where each cell's boids begin.
    starts: Vec<u32>,
}

impl Flocks {
    /// Lists an object as a member of a flock, and returns what its neighbours come to for each [`Kind`]: a way to go, or
    /// `None` if it has none. An object has no neighbours in the first step in which it asks.
    pub fn visit(
        world: &mut World,
        me: Id,
        name: &Name,
        radii: [f32; 3],
        member: &mut Option<Member>,
    ) -> [Option<Vec2>; 3] {
        let step = world.ticks();
        if world.data::<Self>().is_none_or(|flocks| flocks.step != step) {
            let mut flocks = world.data_mut::<Self>().map(std::mem::take).unwrap_or_default();
            flocks.earlier_step = std::mem::replace(&mut flocks.step, step);
            flocks.flocks.iter_mut().for_each(|flock| flock.find_neighbours(world));
            world.set_data(flocks);
        }
        let Some(Self { flocks, earlier_step, .. }) = world.data_mut::<Self>() else { return [None; 3] };
        let earlier =
            member.filter(|it| it.step == *earlier_step && flocks.get(it.flock).is_some_and(|it| it.name == *name));
        let flock =
            earlier.map(|it| it.flock).or_else(|| flocks.iter().position(|it| it.name == *name)).unwrap_or_else(|| {
                flocks.push(Flock { name: name.clone(), ..Flock::default() });
                flocks.len() - 1
            });
        *member = Some(Member { step, flock, index: flocks[flock].listed.len() });
        flocks[flock].listed.push((me, radii));
        earlier.and_then(|it| flocks[flock].results.get(it.index).copied()).unwrap_or_default()
    }
}

impl Flock {
    fn find_neighbours(&mut self, world: &World) {
        self.results.clear();
        self.results.resize(self.listed.len(), [None; 3]);
        let cell_size = self.listed.iter().flat_map(|(_, radii)| *radii).fold(1.0, f32::max);
        // Cells wrap around, so a flock may be spread over any distance. There are about two for each member.
        let side = ((2 * self.listed.len()).isqrt() + 3).next_power_of_two() as u32;
        self.grid.fill(world, &self.listed, cell_size, side);

        let Grid { boids, starts, .. } = &self.grid;
        for (place, boid) in boids.iter().enumerate() {
            let mut sums = Sums::new(self.listed[boid.index as usize].1, world.ticks());
            let (column, row) = (boid.cell % side, boid.cell / side);
            for row in [row + side - 1, row, row + 1].map(|row| row % side * side) {
                let cells =
                    |from: u32, to: u32| starts[(row + from) as usize] as usize..starts[(row + to) as usize] as usize;
                sums.add_all(boids, place, cells(column.saturating_sub(1), (column + 2).min(side)));
                if column == 0 || column == side - 1 {
                    let across = side - 1 - column;
                    sums.add_all(boids, place, cells(across, across + 1));
                }
            }
            self.results[boid.index as usize] = sums.results();
        }
        self.listed.clear();
    }
}

impl Grid {
    /// Sorts the members that are still there by their cells, of which there are `side` along each axis.
    fn fill(&mut self, world: &World, members: &[(Id, [f32; 3])], cell_size: f32, side: u32) {
        self.starts.clear();
        self.starts.resize((side * side) as usize + 2, 0);
        self.unsorted.clear();
        for (index, &(id, _)) in (0..).zip(members) {
            let Some(object) = world.get(id).filter(|it| (it.position + it.velocity).is_finite()) else { continue };
            let [column, row] = (object.position / cell_size).floor().to_array().map(|it| it as i32 as u32 % side);
            let cell = row * side + column;
            self.starts[cell as usize + 2] += 1;
            self.unsorted.push(Boid { position: object.position, velocity: object.velocity, index, cell });
        }
        for cell in 2..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.boids.clear();
        self.boids.resize(self.unsorted.len(), Boid::default());
        for boid in &self.unsorted {
            let next = &mut self.starts[boid.cell as usize + 1];
            self.boids[*next as usize] = *boid;
            *next += 1;
        }
    }
}

/// What one member's neighbours add up to.
struct Sums {
    /// This picks the sample of a crowd, so that each step has another.
    step: usize,
    separation_radius: f32,
    squared_radii: [f32; 3],
    ways: [Vec2; 3],
    counts: [f32; 3],
}

impl Sums {
    fn new(radii: [f32; 3], step: u64) -> Self {
        Self {
            step: step as u16 as usize,
            separation_radius: radii[0],
            squared_radii: radii.map(|it| it * it),
            ways: [Vec2::ZERO; 3],
            counts: [0.0; 3],
        }
    }

    /// Adds the boids in that range, as seen by the one at `place`. Of too many, it takes an even sample.
    #[inline]
    fn add_all(&mut self, boids: &[Boid], place: usize, range: std::ops::Range<usize>) {
        let me = boids[place];
        let stride = range.len() / MAX_PER_ROW + 1;
        let first = range.start + if stride > 1 { (place + self.step) % stride } else { 0 };
        for other in (first..range.end).step_by(stride).filter(|&other| other != place) {
            let way = boids[other].position - me.position;
            let squared = way.length_squared();
            let [is_close, aligns, attracts] = self.squared_radii.map(|radius| f32::from(squared < radius));
            self.ways[1] += boids[other].velocity * aligns;
            self.ways[2] += way * attracts;
            self.counts = [self.counts[0] + is_close, self.counts[1] + aligns, self.counts[2] + attracts];
            if is_close > 0.0 {
                // Two that are on the very same spot part in opposite directions.
                let distance = squared.sqrt();
                let direction = if distance > 0.0 {
                    way / distance
                } else {
                    Vec2::new(0.6, 0.8) * if other > place { 1.0 } else { -1.0 }
                };
                self.ways[0] -= direction * 2.0 * stride as f32 * (1.0 - distance / self.separation_radius);
            }
        }
    }

    fn results(&self) -> [Option<Vec2>; 3] {
        let to_middle = self.ways[2] / (self.counts[2] * self.squared_radii[2].sqrt());
        let ways = [self.ways[0], self.ways[1], to_middle];
        [0, 1, 2].map(|kind| (self.counts[kind] > 0.0).then_some(ways[kind]))
    }
}
