//! A cloth as a game makes it and changes it.

use std::panic::Location;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::solver::{Hanging, Particle, PinPath};
use super::structure::Structure;
use crate::base::digest::{Digest, StateHasher, digest_fields};
use crate::base::error::{Diagnostic, Result};
use crate::base::linking::CLOTH;
use crate::base::name::Name;
use crate::model::sprite::{CSprite, Playhead};
use crate::world::id::Id;

const MAX_POINTS: usize = 4096;
const MAX_LINKS: usize = 4 * MAX_POINTS;
/// No cloth reaches further from its object at first, in pixels.
const MAX_SIZE: f32 = 16_384.0;
/// A sheet's cells are about this many pixels a side, unless that makes more than the most cells along a side.
const CELL: f32 = 4.0;
const MAX_CELLS: f32 = 24.0;
const SHEET_DRAG: f32 = 12.0;
const ROPE_DRAG: f32 = 1.0;

/// Points and the links between them, which hang and sway in gravity and [wind](crate::World::wind) and lie against solids.
///
/// [`GameObject2D::cloth`](crate::GameObject2D::cloth) shows one. Its places count from that object's position, and its
/// pinned points follow that object's position, flips and rotation. So a cape is an object that is joined to the hero.
///
/// ```
/// # use kineo::{Cloth, prelude::*};
/// let mut world = World::new(320, 180);
/// let rope = world.spawn(GameObject2D::cloth(Cloth::rope(vec2(40.0, 0.0), 10)).at(100.0, 20.0));
/// (0..900).for_each(|_| world.step(&Tick::hz(60)));
/// let end = world[rope].as_cloth().and_then(|rope| rope.points().last());
/// assert_eq!(end.map(Vec2::round), Some(vec2(0.0, 40.0)));
/// ```
#[derive(Clone)]
pub struct Cloth {
    /// The mass of all its points together. It matters beside that of the bodies that stand or hang on it.
    pub mass: f32,
    /// How quickly its points take on the speed of the air, each second. It is 1 for a rope and 12 for a sheet.
    pub drag: f32,
    /// How much of [`World::gravity`](crate::World::gravity) it feels.
    pub gravity_scale: f32,
    /// Whether solids stop its points. One-way platforms never do.
    pub collides: bool,
    pub(crate) usage: Use,
    pub(super) art: Art,
    pub(super) structure: Arc<Structure>,
    /// These count from `origin`.
    pub(super) points: Vec<Particle>,
    pub(crate) pins: Vec<Pin>,
    /// The bodies that hang on it, each with its place.
    pub(super) holders: Vec<Id>,
    pub(super) hanging: Vec<Hanging>,
    /// Its object's position in the last step. `None` before its first.
    pub(super) origin: Option<Vec2>,
    /// The substeps that have run, and the time since the last of those in nanoseconds times their rate.
    pub(super) clock: u64,
    pub(super) leftover: u64,
    /// Where its points were before the step of that number, to draw them on the way.
    pub(super) earlier: (u64, Vec<Vec2>),
    pub(super) needs_measuring: bool,
    pub(super) pin_paths: Vec<PinPath>,
    /// What was asked of it that cannot be, until its world has been told.
    pub(crate) problem: Option<Box<Diagnostic>>,
}

/// What bodies can do with a cloth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    None,
    StandOn,
    Climb,
}

#[derive(Clone)]
pub(super) enum Art {
    /// Lines of that width, or for a sheet its whole area, in the object's tint.
    Plain(u32),
    /// Each of these holds a playhead so that its sheet can be reloaded.
    Sprites(Playhead),
    Texture(Playhead),
}

#[derive(Clone)]
pub(crate) struct Pin {
    pub point: usize,
    pub anchor: Anchor,
    /// Where its anchor was in the last step, from the position of the anchor's object. `None` before the first.
    pub offset: Option<Vec2>,
}

digest_fields!(Pin: point, offset; except anchor);

/// What a pinned point follows.
#[derive(Clone)]
pub(crate) enum Anchor {
    /// The cloth's own object, on which it has this place.
    Own(Vec2),
    /// Another object's position, or the point of that name on its frames.
    Other(Id, Option<Name>),
}

impl Digest for Cloth {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&([self.mass, self.drag, self.gravity_scale], self.collides, self.usage as u8));
        hasher.add(&(&self.points, &self.pins, self.structure.links.len()));
        hasher.add(&(&self.holders, self.clock, self.leftover));
        hasher.add_all(self.hanging.iter().map(|it| (it.link, it.share)));
    }
}

fn within_limits(point: Vec2) -> Vec2 {
    if point.is_nan() { Vec2::ZERO } else { point.clamp(Vec2::splat(-MAX_SIZE), Vec2::splat(MAX_SIZE)) }
}

impl Cloth {
    fn of(structure: Structure, drag: f32, pinned: impl IntoIterator<Item = usize>) -> Self {
        CLOTH.note_use();
        let pin = |point: usize| Pin { point, anchor: Anchor::Own(structure.rest[point]), offset: None };
        Self {
            mass: 1.0,
            drag,
            gravity_scale: 1.0,
            collides: true,
            usage: Use::None,
            art: Art::Plain(1),
            points: structure.rest.iter().copied().map(Particle::at).collect(),
            pins: pinned.into_iter().map(pin).collect(),
            structure: Arc::new(structure),
            holders: Vec::new(),
            hanging: Vec::new(),
            origin: None,
            clock: 0,
            leftover: 0,
            earlier: (0, Vec::new()),
            needs_measuring: true,
            pin_paths: Vec::new(),
            problem: None,
        }
    }

    /// Any points, with links that each join two of them by their indexes: for hair, a net or a web. None is pinned.
    ///
    /// It fails for over 4,096 points or 16,384 links, and for a link to a point that is not there.
    #[track_caller]
    pub fn new(points: impl IntoIterator<Item = Vec2>, links: impl IntoIterator<Item = [usize; 2]>) -> Result<Self> {
        let points = Vec::from_iter(points.into_iter().take(MAX_POINTS + 1).map(within_limits));
        let links = Vec::from_iter(links.into_iter().take(MAX_LINKS + 1));
        let message = match links.iter().find(|ends| ends[0] == ends[1] || ends[0].max(ends[1]) >= points.len()) {
            _ if points.len() > MAX_POINTS || links.len() > MAX_LINKS => {
                "a cloth is over the limit of 4,096 points or 16,384 links".into()
            }
            Some([a, b]) => {
                format!("a link from point {a} to point {b} does not join two of the cloth's {}", points.len())
            }
            None => return Ok(Self::of(Structure::new(points, links), ROPE_DRAG, [])),
        };
        Err(Diagnostic::error(message).in_code(Location::caller()).into())
    }

    /// A rope, a chain or a lock of hair of that many links, which runs from its object to `end`. Point 0 is pinned.
    pub fn rope(end: Vec2, links: usize) -> Self {
        Self::of(sagging_line(end, links, 0.0), ROPE_DRAG, [0])
    }

    /// A rope that is pinned at both ends and hangs `sag` pixels low. Bodies can stand on it, and weigh it down.
    pub fn bridge(end: Vec2, links: usize, sag: f32) -> Self {
        let line = sagging_line(end, links, sag);
        let last = line.rest.len() - 1;
        Self { usage: Use::StandOn, collides: false, ..Self::of(line, 3.0 * ROPE_DRAG, [0, last]) }
    }

    /// A sheet that hangs from its top edge, whose middle is at its object: a cape, a curtain or a banner.
    pub fn cape(width: f32, height: f32) -> Self {
        let (size, [columns, rows]) = sheet_size(width, height);
        Self::of(Structure::sheet(vec2(-size.x / 2.0, 0.0), size, [columns, rows]), SHEET_DRAG, 0..=columns)
    }

    /// A sheet that flies from its left edge, whose top is at its object.
    pub fn flag(width: f32, height: f32) -> Self {
        let (size, [columns, rows]) = sheet_size(width, height);
        Self::of(
            Structure::sheet(Vec2::ZERO, size, [columns, rows]),
            SHEET_DRAG,
            (0..=rows).map(|row| row * (columns + 1)),
        )
    }

    /// Lets bodies [hold on to it](crate::World::grab_rope), so that a [`Platformer`](crate::Platformer) can climb it and swing.
    #[must_use]
    pub fn climbable(self) -> Self {
        Self { usage: Use::Climb, ..self }
    }

    /// Draws its links as lines of that many pixels. A sheet is filled.
    #[must_use]
    pub fn with_width(self, width: u32) -> Self {
        Self { art: Art::Plain(width), ..self }
    }

    /// Draws that sprite on the middle of each link, with its x axis along the link: a plank, or a link of a chain.
    #[must_use]
    pub fn with_sprites(self, sprite: impl Into<CSprite>) -> Self {
        Self { art: Art::Sprites(Playhead::new(sprite)), ..self }
    }

    /// Stretches that sprite over a sheet. On a rope it runs from left to right, and is as wide as the sprite is high.
    #[must_use]
    pub fn with_texture(self, sprite: impl Into<CSprite>) -> Self {
        Self { art: Art::Texture(Playhead::new(sprite)), ..self }
    }

    /// Where each point is, counted from its object's position. Those of a sheet are in reading order.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator {
        self.points.iter().map(|point| point.position)
    }

    /// Pins a point to the place that it had at first on the cloth's own object.
    #[track_caller]
    pub fn pin(&mut self, point: usize) {
        self.set_anchor(point, self.structure.rest.get(point).copied().map(Anchor::Own));
    }

    /// Pins a point to another object's position, for as long as that object is there.
    #[track_caller]
    pub fn pin_to(&mut self, point: usize, object: Id) {
        self.set_anchor(point, Some(Anchor::Other(object, None)));
    }

    /// The same, to the named point of the object's frames, or to one of its bones.
    #[track_caller]
    pub fn pin_to_point(&mut self, point: usize, object: Id, name: &str) {
        self.set_anchor(point, Some(Anchor::Other(object, Some(name.into()))));
    }

    /// Lets go of a point.
    #[track_caller]
    pub fn unpin(&mut self, point: usize) {
        self.set_anchor(point, None);
    }

    /// Removes the links from a point to those after it. A rope or a bridge parts there.
    #[track_caller]
    pub fn cut(&mut self, point: usize) {
        if self.has_point(point) {
            let held = Vec::from_iter(self.hanging.iter().map(|it| self.structure.links[it.link].ends));
            Arc::make_mut(&mut self.structure).cut(point);
            self.needs_measuring = true;
            for (index, ends) in held.iter().enumerate().rev() {
                match self.structure.links.iter().position(|link| link.ends == *ends) {
                    Some(link) => self.hanging[index].link = link,
                    None => self.release(self.holders[index]),
                }
            }
        }
    }

    pub(crate) fn release(&mut self, holder: Id) {
        if let Some(index) = self.holders.iter().position(|&id| id == holder) {
            self.holders.remove(index);
            self.hanging.remove(index);
        }
    }

    #[track_caller]
    fn set_anchor(&mut self, point: usize, anchor: Option<Anchor>) {
        if self.has_point(point) {
            self.pins.retain(|pin| pin.point != point);
            self.pins.extend(anchor.map(|anchor| Pin { point, anchor, offset: None }));
            self.needs_measuring = true;
        }
    }

    #[track_caller]
    fn has_point(&mut self, point: usize) -> bool {
        let count = self.points.len();
        if point >= count {
            let problem = Diagnostic::error(format!("the cloth has no point {point}: it has {count}, counted from 0"));
            self.problem = Some(Box::new(problem.in_code(Location::caller())));
        }
        point < count
    }
}

/// Points on a parabola, which is close to how a rope hangs.
fn sagging_line(end: Vec2, links: usize, sag: f32) -> Structure {
    let (end, sag, links) = (within_limits(end), within_limits(vec2(0.0, sag)), links.clamp(1, MAX_POINTS - 1));
    let point = |along: f32| end * along + sag * (4.0 * along * (1.0 - along));
    Structure::line((0..=links).map(|index| point(index as f32 / links as f32)).collect())
}

/// A sheet's size within the limits, and its columns and rows of cells.
fn sheet_size(width: f32, height: f32) -> (Vec2, [usize; 2]) {
    let size = within_limits(vec2(width, height)).max(Vec2::ONE);
    (size, size.to_array().map(|length| (length / CELL).round().clamp(1.0, MAX_CELLS) as usize))
}
