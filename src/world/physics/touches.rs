//! Finds which boxes and bodies overlap, and reports each touch as it begins and as it ends.

use std::cmp::Ordering;

use glam::Vec2;

use super::Workspace;
use super::ledger::{Entry, Key, Ledger};
use super::pair::{Pair, Scene, box_entry};
use super::sensors::{Part, Sensor};
use crate::collide::{Contact, Impact, box_contact};
use crate::radix;
use crate::sprite::PartName;
use crate::world::{Event, Id, World};

/// Two objects' boxes or bodies that overlap. A body is named `body`, `solid`, `one_way` or `ladder`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// One object.
    pub object: Id,
    /// Its box.
    pub part: &'static str,
    /// The other object.
    pub other: Id,
    /// That one's box.
    pub other_part: &'static str,
    /// The direction in which `object` would leave `other` soonest.
    pub normal: Vec2,
    /// How far it would have to go; 0 if it passed through within the step.
    pub depth: f32,
}

impl Touch {
    /// The owners of the two boxes, in that order, if this is a touch between boxes of those names.
    ///
    /// `touch.between("sword", "hurt")` gives the attacker and the victim.
    pub fn between(&self, part: &str, other_part: &str) -> Option<(Id, Id)> {
        if self.part == part && self.other_part == other_part {
            return Some((self.object, self.other));
        }
        (self.part == other_part && self.other_part == part).then_some((self.other, self.object))
    }

    /// The same touch with `me` as its `object`, if it is one of the two.
    pub fn seen_by(&self, me: Id) -> Option<Touch> {
        (self.object == me).then_some(*self).or_else(|| (self.other == me).then(|| self.reversed()))
    }

    fn reversed(self) -> Self {
        let Self { object, part, other, other_part, normal, depth } = self;
        Self { object: other, part: other_part, other: object, other_part: part, normal: -normal, depth }
    }
}

/// How two parts met in a step.
#[derive(Clone, Copy)]
struct Found {
    contact: Contact,
    time: f32,
    /// Whether they still overlap.
    is_lasting: bool,
}

impl Found {
    #[inline(always)]
    fn new(overlap: Option<Contact>, entry: Option<Impact>, is_shown: bool) -> Option<Self> {
        let contact = overlap.or(entry.map(|impact| Contact { normal: impact.normal, depth: 0.0 }))?;
        let time = entry.map_or(0.0, |impact| impact.time);
        Some(Self { contact, time, is_lasting: overlap.is_some() && is_shown })
    }

    #[inline(always)]
    fn of(pair: Pair<'_>) -> Option<Self> {
        Self::new(pair.overlap(), pair.entry(), pair.is_shown())
    }

    /// Boxes that share a name are one part, and touch as the deepest of them does.
    #[inline(never)]
    fn deepest<'a>(pairs: impl Iterator<Item = Pair<'a>>) -> Option<Self> {
        let rank = |it: &Self| (!it.is_lasting, -it.contact.depth, it.time, it.contact.normal.to_array());
        pairs.filter_map(Self::of).min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal))
    }
}

/// Two parts that care for each other: their names in a touch, and their places among their objects' parts.
#[derive(Clone, Copy)]
pub(super) struct Match {
    names: [PartName; 2],
    places: [usize; 2],
}

impl World {
    /// The touches that have begun and not ended, in spawn order of their objects, and then by the names of the parts.
    pub fn touches(&self) -> impl ExactSizeIterator<Item = Touch> {
        self.physics.touches.iter().map(Entry::touch)
    }

    #[inline(never)]
    pub(in crate::world) fn find_touches(&mut self) {
        self.physics.work.gather_sensors(self.objects.entries());
        let Workspace { sensors, candidates, turns, matches, begun: [begun, room], .. } = &mut self.physics.work;
        let scene = Scene { sensors, objects: &self.objects, turns };
        candidates.find(scene);

        // The last step's touches and this step's candidates are in one order, so a walk along both gives the changes.
        let mut ledger = Ledger::new(&mut self.physics.touches, &mut self.queue, begun);
        candidates.for_each(
            sensors,
            #[inline(always)]
            |a, b| match (a, b) {
                (
                    Sensor::Lone { id, rect, start },
                    Sensor::Lone { id: other, rect: other_rect, start: other_start },
                ) => {
                    let (key, overlap) =
                        (Key { ids: [*id, *other], names: [PartName::BODY; 2] }, box_contact(rect, other_rect));
                    if ledger.seek(&key) {
                        ledger.renew(key, overlap);
                    } else if let Some(found) =
                        Found::new(overlap, box_entry(rect, *start - *other_start, other_rect), true)
                    {
                        ledger.begin(key, found.contact, found.time);
                    }
                }
                _ => enter_parts([a, b], &scene, matches, &mut ledger),
            },
        );
        ledger.close();

        // In the order that they happened, so that a bullet hits the nearer target first.
        radix::sort(begun, room, u32::BITS, |it| it.time.to_bits().into());
        self.queue.extend(begun.drain(..).map(|it| Event::TouchBegan(self.physics.touches[it.place as usize].touch())));
    }
}

/// Enters the touches between any two objects. `matches` is only room to work in.
#[inline(never)]
fn enter_parts([a, b]: [&Sensor; 2], scene: &Scene<'_>, matches: &mut Vec<Match>, ledger: &mut Ledger<'_>) {
    let [a_room, b_room]: &mut [Option<Part>; 2] = &mut [None; 2];
    let (ids, parts, others) = ([a.id(), b.id()], scene.sensors.parts(a, a_room), scene.sensors.parts(b, b_room));
    let pair_of = |[place, other]: [usize; 2]| Pair::new(ids, [&parts[place], &others[other]], scene);
    let is_usual = |parts: &[Part]| !parts.iter().any(Part::is_tiles) && parts.is_sorted_by(|a, b| a.name != b.name);
    if is_usual(parts) && is_usual(others) {
        // Parts are in order of name, so their pairs are too.
        for part in parts {
            for other in others {
                let pair = Pair::new(ids, [part, other], scene);
                if pair.is_wanted() {
                    enter_pair(Key { ids, names: [part.name, other.name] }, pair, ledger);
                }
            }
        }
        return;
    }

    let all = (0..parts.len()).flat_map(|place| (0..others.len()).map(move |other| [place, other]));
    matches.clear();
    matches.extend(all.filter_map(|places| Some(Match { names: pair_of(places).names()?, places })));
    matches.sort_unstable_by_key(|it| it.names);
    for run in matches.chunk_by(|a, b| a.names == b.names) {
        let (key, found) = (Key { ids, names: run[0].names }, Found::deepest(run.iter().map(|it| pair_of(it.places))));
        if ledger.seek(&key) {
            ledger.renew(key, found.filter(|found| found.is_lasting).map(|found| found.contact));
        } else if let Some(found) = found {
            ledger.begin(key, found.contact, found.time);
        }
    }
}

#[inline(always)]
fn enter_pair(key: Key, pair: Pair<'_>, ledger: &mut Ledger<'_>) {
    if ledger.seek(&key) {
        // A pair that touched in the last step and is apart now has only been seen leaving.
        ledger.renew(key, pair.overlap().filter(|_| pair.is_shown()));
    } else if let Some(found) = Found::of(pair) {
        ledger.begin(key, found.contact, found.time);
    }
}
