//! Finds which boxes and bodies overlap, and reports each touch as it begins and as it ends.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::panic::Location;

use glam::Vec2;

use super::ledger::{Entry, Key, Ledger, MAX_TOUCHES};
use super::pair::{Arrival, Pair, Scene, box_entry};
use super::sensors::{Part, Sensor};
use super::{Physics, Workspace};
use crate::base::digest::digest_fields;
use crate::base::error::{Diagnostic, NameKind, Vocabulary};
use crate::base::radix;
use crate::collide::{Contact, box_contact};
use crate::model::sprite::PartName;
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
    /// As it begins, straight out of the side by which `object` came in. If neither moved into the other, and while
    /// it lasts, the direction in which `object` would leave `other` soonest.
    pub normal: Vec2,
    /// How far it would have to go that way; 0 if it passed through within the step.
    pub depth: f32,
}

digest_fields!(Touch: object, part, other, other_part, normal, depth);

/// No more names than this are kept for [`ask_for_compared_parts`].
const MAX_COMPARED_PARTS: usize = 64;

/// A name that [`Touch::between`] has been given.
struct ComparedPart {
    name: Box<str>,
    /// `None` once a world has taken note of it.
    used_at: Option<&'static Location<'static>>,
}

thread_local! {
    /// A touch has no way to its world, so the names wait here for the end of the step.
    static COMPARED_PARTS: RefCell<Vec<ComparedPart>> = const { RefCell::new(Vec::new()) };
}

fn note_compared_parts(names: [&str; 2], used_at: &'static Location<'static>) {
    COMPARED_PARTS.with_borrow_mut(|parts| {
        for name in names {
            if let Some(part) = parts.iter_mut().find(|part| *part.name == *name) {
                part.used_at = Some(used_at);
            } else if parts.len() < MAX_COMPARED_PARTS {
                parts.push(ComparedPart { name: name.into(), used_at: Some(used_at) });
            }
        }
    });
}

/// Has a world check the names that [`Touch::between`] was given in vain since the last call.
pub(in crate::world) fn ask_for_compared_parts(vocabulary: &Vocabulary) {
    COMPARED_PARTS.with_borrow_mut(|parts| {
        for part in parts {
            if let Some(used_at) = part.used_at.take() {
                vocabulary.ask(NameKind::Layer, &part.name, used_at);
            }
        }
    });
}

impl Touch {
    /// The owners of the two boxes, in that order, if this is a touch between boxes of those names.
    ///
    /// `touch.between("sword", "hurt")` gives the attacker and the victim.
    #[track_caller]
    pub fn between(&self, part: &str, other_part: &str) -> Option<(Id, Id)> {
        if self.part == part && self.other_part == other_part {
            return Some((self.object, self.other));
        }
        if self.part == other_part && self.other_part == part {
            return Some((self.other, self.object));
        }
        note_compared_parts([part, other_part], Location::caller());
        None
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
    fn new(overlap: Option<Contact>, arrival: Option<Arrival>, is_shown: bool) -> Option<Self> {
        let contact = match (overlap, arrival) {
            // The shortest way out of a deep overlap may be through another side than the one that was met.
            (Some(overlap), Some(Arrival { impact, travel }))
                if impact.depth == 0.0 && impact.normal != overlap.normal =>
            {
                Contact { normal: impact.normal, depth: travel.max(overlap.depth) }
            }
            (Some(overlap), _) => overlap,
            (None, arrival) => Contact { normal: arrival?.impact.normal, depth: 0.0 },
        };
        let time = arrival.map_or(0.0, |arrival| arrival.impact.time);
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

impl Physics {
    /// For a touch whose beginning nobody is told of.
    pub(in crate::world) fn forget_touch(&mut self, touch: &Touch) {
        if let Ok(place) = self.touches.binary_search_by(|entry| entry.compare_with(touch)) {
            self.touches[place].is_announced = false;
            self.has_unannounced_touch = true;
        }
    }
}

impl World {
    /// The touches that have begun and not ended, in spawn order of their objects, and then by the names of the parts.
    pub fn touches(&self) -> impl ExactSizeIterator<Item = Touch> {
        // To look up the objects of each touch would cost as much as the whole step.
        let are_all_current = !self.objects.has_lost_any && !self.physics.has_unannounced_touch;
        let mut entries = self.physics.touches.iter();
        let count =
            if are_all_current { entries.len() } else { entries.clone().filter(|it| self.is_current(it)).count() };
        (0..count).map(
            #[inline(always)]
            move |_| {
                let entry = if are_all_current { entries.next() } else { self.next_current(&mut entries) };
                entry.expect("they have been counted").touch()
            },
        )
    }

    #[inline(never)]
    fn next_current<'a>(&self, entries: &mut impl Iterator<Item = &'a Entry>) -> Option<&'a Entry> {
        entries.find(|entry| self.is_current(entry))
    }

    fn is_current(&self, entry: &Entry) -> bool {
        entry.is_announced && entry.ids().iter().all(|&id| self.objects.is_present(id))
    }

    #[inline(never)]
    pub(in crate::world) fn find_touches(&mut self) {
        self.objects.has_lost_any = false;
        self.physics.work.gather_sensors(self.objects.entries());
        let Workspace { sensors, candidates, turns, matches, begun: [begun, room], .. } = &mut self.physics.work;
        let scene = Scene { sensors, objects: &self.objects, turns };
        let is_complete = candidates.find(scene);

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
        self.physics.has_unannounced_touch = ledger.has_unannounced;
        ledger.close();
        if !is_complete || self.physics.touches.len() >= MAX_TOUCHES {
            let problem = Diagnostic::error("there are over 1,000,000 touches in one step, so some are left out");
            self.log.add(
                problem.with_help("give objects that lie in a heap a `Mask` that keeps them from touching each other"),
            );
        }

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
