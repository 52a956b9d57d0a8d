//! Handing a step's events to the behaviours that hear them.

use std::mem;

use super::behaviors::Replaced;
use super::{Event, Id, World};

/// The events of one step, and how far their delivery has got.
#[derive(Clone, Default)]
pub(super) struct Delivery {
    events: Vec<Event>,
    /// How many of them, from the first, were emitted before anything moved. The others come from the engine's
    /// animation, movement and touches.
    emitted: usize,
    /// How many have had their turn, or are having it.
    begun: usize,
    /// The slots of the behaviours that have yet to hear the current event, last first.
    audience: Vec<usize>,
    /// The places of the events that nobody is to hear, in order.
    dropped: Vec<usize>,
    /// The places of later events whose level has been left, in order.
    silenced: Vec<usize>,
    /// The objects that despawned themselves before anything moved. They still hear what was emitted about them.
    self_despawned: Vec<Id>,
}

impl World {
    /// Takes the queue. What is emitted from now on waits for the next step, so two listeners cannot keep each other
    /// going for ever.
    pub(super) fn begin_delivery(&mut self, emitted: usize) {
        self.forget_missed_events();
        self.delivered.clear();
        self.delivery.events = mem::replace(&mut self.queue, mem::take(&mut self.delivered));
        self.delivery.emitted = emitted;
        self.delivery.begun = 0;
        self.delivery.self_despawned.sort_unstable();
    }

    /// A script may announce its object's end and then despawn it, for the object's own listener to drop its loot.
    pub(super) fn note_despawn(&mut self, id: Id) {
        if self.is_running_early_behaviors() && self.behaviors.running_owner() == Some(id) {
            self.delivery.self_despawned.push(id);
        }
    }

    pub(super) fn deliver_events(&mut self) -> Result<(), Replaced> {
        if self.behaviors.count() == 0 && !self.soundtrack.has_cues() && !self.objects.has_despawned() {
            self.delivery.begun = self.delivery.events.len();
        }
        self.tell_audience()?;
        while self.delivery.begun < self.delivery.events.len() {
            let place = self.delivery.begun;
            self.delivery.begun += 1;
            if self.is_outdated(place) {
                self.drop_event(place);
                continue;
            }
            self.soundtrack.add_cued_sounds(&mut self.delivery.events, place);
            self.gather_audience(place);
            self.tell_audience()?;
        }

        let Delivery { events, dropped, silenced, self_despawned, .. } = &mut self.delivery;
        silenced.clear();
        self_despawned.clear();
        if !dropped.is_empty() {
            let mut dropped = dropped.drain(..).peekable();
            let mut places = 0..;
            events.retain(|_| places.next().is_none_or(|place| dropped.next_if_eq(&place).is_none()));
        }
        self.delivered = mem::take(events);
        Ok(())
    }

    /// Whether an event tells of what an object did after the moment at which it was despawned, or of a level that
    /// was left. The end of a touch is always told, so that the other side can let go.
    fn is_outdated(&self, place: usize) -> bool {
        let Delivery { events, emitted, silenced, .. } = &self.delivery;
        if silenced.binary_search(&place).is_ok() {
            return true;
        }
        self.objects.has_despawned()
            && place >= *emitted
            && !matches!(events[place], Event::TouchEnded(_))
            && !events[place].objects().iter().all(|&id| self.objects.is_present(id))
    }

    fn drop_event(&mut self, place: usize) {
        if let Event::TouchBegan(touch) = &self.delivery.events[place] {
            self.physics.forget_touch(touch);
        }
        self.delivery.dropped.push(place);
    }

    /// Whoever was there when an event's turn came hears it, so both sides hear a touch that despawns them.
    fn gather_audience(&mut self, place: usize) {
        let Delivery { events, emitted, audience, self_despawned, .. } = &mut self.delivery;
        self.behaviors.audience(events[place].objects(), audience);
        if self.objects.has_despawned() {
            let subject = events[place].object();
            let is_farewell = place < *emitted && self_despawned.binary_search(&subject).is_ok();
            audience.retain(|&index| {
                let owner = self.behaviors.owner_at(index);
                self.objects.is_present(owner) || is_farewell && owner == subject
            });
        }
        audience.reverse();
    }

    fn tell_audience(&mut self) -> Result<(), Replaced> {
        if self.delivery.audience.is_empty() {
            return Ok(());
        }
        let event = self.delivery.events[self.delivery.begun - 1].clone();
        while let Some(index) = self.delivery.audience.pop() {
            self.with_behavior(index, |behavior, me, world| behavior.hear(me, world, &event))?;
        }
        Ok(())
    }

    /// Drops the waiting events about the objects of a level that is being left, which are in order.
    ///
    /// What the running behaviour has said of its own object is kept: a door may announce itself and then lead away.
    pub(super) fn silence_events_about(&mut self, leaving: &[Id]) {
        let speaker = self.behaviors.running_owner();
        let is_silenced = |event: &Event| {
            matches!(event, Event::Game { .. } | Event::Frame { .. } | Event::Finished { .. })
                && Some(event.object()) != speaker
                && leaving.binary_search(&event.object()).is_ok()
        };
        self.queue.retain(|event| !is_silenced(event));
        let Delivery { events, begun, silenced, .. } = &mut self.delivery;
        silenced.extend((*begun..events.len()).filter(|&place| is_silenced(&events[place])));
        silenced.sort_unstable();
    }
}
