//! Finds which boxes and bodies overlap, and reports each touch as it begins and as it ends.

use std::cmp::Ordering;

use glam::Vec2;

use super::pair::Pair;
use super::{Workspace, radix};
use crate::collide::Contact;
use crate::name::Name;
use crate::world::{Event, Id, World};

/// Two objects' boxes or bodies that overlap. A body is named `body`, `solid`, `one_way` or `ladder`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// One object.
    pub object: Id,
    /// Its box.
    pub part: Name,
    /// The other object.
    pub other: Id,
    /// That one's box.
    pub other_part: Name,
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
        (self.object == me).then(|| self.clone()).or_else(|| (self.other == me).then(|| self.clone().reversed()))
    }

    fn reversed(self) -> Self {
        let Self { object, part, other, other_part, normal, depth } = self;
        Self { object: other, part: other_part, other: object, other_part: part, normal: -normal, depth }
    }

    /// The order of a world's touches.
    #[inline]
    fn compare(&self, ids: (Id, Id), [part, other_part]: [&Name; 2]) -> Ordering {
        // Equal names are nearly always the same text in memory.
        let order = |a: &Name, b: &Name| if std::ptr::eq(a.as_str(), b.as_str()) { Ordering::Equal } else { a.cmp(b) };
        (self.object, self.other)
            .cmp(&ids)
            .then_with(|| order(&self.part, part))
            .then_with(|| order(&self.other_part, other_part))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Begun {
    /// When in the step.
    time: f32,
    place: u32,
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
    fn of(pair: Pair<'_>) -> Option<Self> {
        let (overlap, entry) = (pair.overlap(), pair.entry());
        let contact = overlap.or(entry.map(|impact| Contact { normal: impact.normal, depth: 0.0 }))?;
        let time = entry.map_or(0.0, |impact| impact.time);
        Some(Self { contact, time, is_lasting: overlap.is_some() && pair.is_shown() })
    }

    /// Boxes that share a name are one part, and touch as the deepest of them does.
    #[inline(never)]
    fn deepest<'a>(pairs: impl Iterator<Item = Pair<'a>>) -> Option<Self> {
        let rank = |it: &Self| (!it.is_lasting, -it.contact.depth, it.time, it.contact.normal.to_array());
        pairs.filter_map(Self::of).min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal))
    }
}

impl World {
    /// The touches that have begun and not ended.
    pub fn touches(&self) -> &[Touch] {
        &self.physics.touches
    }

    pub(in crate::world) fn find_touches(&mut self) {
        let (entries, work) = (self.objects.entries(), &mut self.physics.work);
        work.gather_sensors(entries);
        work.candidates.find(&work.sensors, entries, &work.turns);
        self.merge_touches();

        // In the order that they happened, so that a bullet hits the nearer target first.
        let [begun, room] = &mut self.physics.work.begun;
        radix::sort(begun, room, u32::BITS, |it| it.time.to_bits().into());
        self.queue.extend(begun.drain(..).map(|it| Event::TouchBegan(self.physics.touches[it.place as usize].clone())));
    }

    /// The last step's touches and this step's candidates are in one order, so a walk along both gives the changes.
    #[inline(never)]
    fn merge_touches(&mut self) {
        let (entries, queue, now) = (self.objects.entries(), &mut self.queue, &mut self.physics.touches);
        let Workspace { sensors, candidates, turns, earlier_touches, begun: [begun, _], .. } = &mut self.physics.work;
        std::mem::swap(earlier_touches, now);
        let mut earlier = earlier_touches.drain(..);
        for run in candidates.by_parts(sensors) {
            let pair_of = |places| Pair::new(places, sensors, entries, turns);
            let (a, b) = (sensors.get(run[0].sensors[0]), sensors.get(run[0].sensors[1]));
            let names = [sensors.name(a), sensors.name(b)];
            let known = loop {
                match earlier.as_slice().first().map(|touch| touch.compare((a.id, b.id), names)) {
                    Some(Ordering::Less) => queue.extend(earlier.next().map(Event::TouchEnded)),
                    Some(Ordering::Equal) => break earlier.next(),
                    _ => break None,
                }
            };
            let deepest = || Found::deepest(run.iter().map(|it| pair_of(it.sensors)));
            let only = (run.len() == 1).then(|| pair_of(run[0].sensors));
            if let Some(touch) = known {
                // A pair that touched in the last step and is apart now has only been seen leaving.
                let lasting = match only {
                    Some(pair) => pair.overlap().filter(|_| pair.is_shown()),
                    None => deepest().filter(|found| found.is_lasting).map(|found| found.contact),
                };
                match lasting {
                    Some(Contact { normal, depth }) => now.push(Touch { normal, depth, ..touch }),
                    None => queue.push(Event::TouchEnded(touch)),
                }
                continue;
            }
            let found = if let Some(pair) = only { Found::of(pair) } else { deepest() };
            if let Some(Found { contact, time, .. }) = found {
                let (part, other_part, Contact { normal, depth }) = (names[0].clone(), names[1].clone(), contact);
                begun.push(Begun { time, place: now.len() as u32 });
                now.push(Touch { object: a.id, part, other: b.id, other_part, normal, depth });
            }
        }
        queue.extend(earlier.map(Event::TouchEnded));
    }
}
