//! How the points of a cloth are linked, which changes only when it is cut or pinned.

use std::collections::VecDeque;

use glam::{Vec2, vec2};

use crate::base::digest::digest_fields;

/// The share of its error that a diagonal link mends in each substep. That keeps a sheet from folding flat, and no more.
const DIAGONAL_STIFFNESS: f32 = 0.004;

#[derive(Clone, Default)]
pub(super) struct Structure {
    /// Where each point is at first, counted from the object's position.
    pub rest: Vec<Vec2>,
    pub links: Vec<Link>,
    /// Only a sheet has these.
    pub triangles: Vec<[u16; 3]>,
    pub uvs: Vec<Vec2>,
    /// For each point, the two pins that are nearest to it along the links.
    pub reaches: Vec<[Reach; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub ends: [usize; 2],
    pub length: f32,
    /// 1 for a link that does not stretch.
    pub stiffness: f32,
}

digest_fields!(Link: ends, length, stiffness);

/// How far a point can be from a pinned one, if every link between them is straight.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub pinned: usize,
    pub length: f32,
}

impl Reach {
    pub const NONE: Self = Self { pinned: 0, length: f32::INFINITY };
}

impl Link {
    pub fn is_firm(&self) -> bool {
        self.stiffness == 1.0
    }
}

impl Structure {
    /// Each link is as long as its points are apart.
    pub fn new(rest: Vec<Vec2>, links: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let mut structure = Self { rest, ..Self::default() };
        links.into_iter().for_each(|ends| structure.link(ends, 1.0));
        structure
    }

    /// Points that are each linked to the next.
    pub fn line(rest: Vec<Vec2>) -> Self {
        let count = rest.len();
        Self::new(rest, (1..count).map(|index| [index - 1, index]))
    }

    /// A grid of that many cells, with its points in reading order from `corner`.
    pub fn sheet(corner: Vec2, size: Vec2, [columns, rows]: [usize; 2]) -> Self {
        let places = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));
        let uvs = Vec::from_iter(places.clone().map(|(x, y)| vec2(x as f32 / columns as f32, y as f32 / rows as f32)));
        let mut sheet = Self { rest: uvs.iter().map(|&uv| corner + uv * size).collect(), uvs, ..Self::default() };
        for (index, (column, row)) in places.enumerate() {
            let (right, below) = (index + 1, index + columns + 1);
            if column < columns {
                sheet.link([index, right], 1.0);
            }
            if row < rows {
                sheet.link([index, below], 1.0);
            }
            if column < columns && row < rows {
                sheet.link([index, below + 1], DIAGONAL_STIFFNESS);
                sheet.link([right, below], DIAGONAL_STIFFNESS);
                sheet
                    .triangles
                    .extend([[index, right, below + 1], [below + 1, below, index]].map(|it| it.map(|it| it as u16)));
            }
        }
        sheet
    }

    fn link(&mut self, ends: [usize; 2], stiffness: f32) {
        self.links.push(Link { ends, length: self.rest[ends[0]].distance(self.rest[ends[1]]), stiffness });
    }

    /// Removes the links from a point to later ones, and the triangles that had one of those as a side.
    pub fn cut(&mut self, point: usize) {
        self.links.retain(|link| link.ends[0].min(link.ends[1]) != point);
        let has_cut_side =
            |corners: &[u16; 3]| corners.contains(&(point as u16)) && corners.iter().any(|&it| usize::from(it) > point);
        self.triangles.retain(|corners| !has_cut_side(corners));
    }

    /// Works out [`reaches`](Self::reaches) for those pinned points.
    pub fn measure_reaches(&mut self, pinned: impl Iterator<Item = usize>) {
        let mut neighbours = vec![Vec::new(); self.rest.len()];
        for &Link { ends: [a, b], length, .. } in self.links.iter().filter(|link| link.is_firm()) {
            neighbours[a].push((b, length));
            neighbours[b].push((a, length));
        }
        self.reaches = vec![[Reach::NONE; 2]; self.rest.len()];
        let mut waiting = VecDeque::from_iter(pinned.map(|point| (point, Reach { pinned: point, length: 0.0 })));
        while let Some((point, reach)) = waiting.pop_front() {
            let nearest = &mut self.reaches[point];
            let place =
                nearest.iter().position(|known| known.pinned == reach.pinned && known.length.is_finite()).unwrap_or(1);
            // The margin keeps paths that differ only by rounding from being followed again.
            if reach.length + 1e-3 < nearest[place].length {
                nearest[place] = reach;
                if nearest[1].length < nearest[0].length {
                    nearest.swap(0, 1);
                }
                let onward = |&(next, length): &(usize, f32)| (next, Reach { length: reach.length + length, ..reach });
                waiting.extend(neighbours[point].iter().map(onward));
            }
        }
    }
}
