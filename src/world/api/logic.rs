//! Attaching and controlling behaviours, and sending events.

use std::panic::Location;

use crate::base::error::{Diagnostic, NameKind};
use crate::time::Tick;
use crate::world::behaviors::{Behavior, EachStep, Hearing, OnEvent, Returned};
use crate::world::event::Event;
use crate::world::id::{BehaviorId, Id};
use crate::world::state::World;
use crate::world::touch::Touch;

impl World {
    /// Gives an object, or [`Id::WORLD`], a behaviour, which ends with its owner.
    #[track_caller]
    pub fn attach(&mut self, owner: Id, mut behavior: impl Behavior) -> BehaviorId {
        if self.has_owner(owner) {
            behavior.on_attach(owner, self);
        }
        let id = self.behaviors.attach(owner, behavior, self.timing.is_stepping().then_some(self.timing.ticks));
        if !self.has_owner(owner) {
            self.behaviors.detach(id);
            let problem = Diagnostic::warning(format!("a behaviour was attached to {owner:?}, which is gone"));
            self.log.add(problem.in_code(Location::caller()));
        }
        id
    }

    /// Attaches a closure that runs as [`Behavior::update`] does.
    #[track_caller]
    pub fn each_step(
        &mut self,
        owner: Id,
        update: impl FnMut(Id, &mut World, &Tick) + Clone + Send + 'static,
    ) -> BehaviorId {
        self.attach(owner, EachStep(update))
    }

    /// Attaches a closure that runs as [`Behavior::on_event`] does. On [`Id::WORLD`] it hears every event.
    #[track_caller]
    pub fn on_event(
        &mut self,
        owner: Id,
        hear: impl FnMut(Id, &mut World, &Event) + Clone + Send + 'static,
    ) -> BehaviorId {
        self.attach(owner, OnEvent(hear))
    }

    /// Attaches a closure that hears each touch of an object as it begins, with that object as the touch's first.
    #[track_caller]
    pub fn on_touch(
        &mut self,
        owner: Id,
        mut hear: impl FnMut(Id, &mut World, &Touch) + Clone + Send + 'static,
    ) -> BehaviorId {
        let id = self.on_event(owner, move |me, world, event| {
            if let Event::TouchBegan(touch) = event
                && let Some(touch) = touch.seen_by(me)
            {
                hear(me, world, &touch);
            }
        });
        if let Some(slot) = self.behaviors.slot_mut(id) {
            slot.hearing = Hearing::OnlyAboutOwner;
        }
        id
    }

    /// Queues an event.
    pub fn emit(&mut self, event: Event) {
        if let Event::Game { name, .. } = &event {
            self.log.vocabulary().learn(NameKind::Event, name);
        }
        self.events.queue.push(event);
    }

    /// The events of the last delivery, in order. After a step, these are the events of that step.
    pub fn events(&self) -> &[Event] {
        self.missed_events().unwrap_or(&self.events.delivered)
    }

    /// The first of the [`events`](Self::events) from the index `from` on that has that name, and is about `object` or
    /// about no object. For [`Id::WORLD`], an event about any object will do.
    pub(crate) fn find_event(&self, name: &str, object: Id, from: usize) -> Option<usize> {
        match self.missed_events() {
            Some(missed) => (from..missed.len()).find(|&index| missed[index].is_named_and_about(name, object)),
            None => self.events.delivered_index.find(&self.events.delivered, name, object, from),
        }
    }

    /// In the first step after a freeze, the events that the running behaviour has missed. One that is on the screen has
    /// missed none.
    fn missed_events(&self) -> Option<&[Event]> {
        let missed = self.events.missed.as_deref().filter(|_| !self.timing.is_frozen)?;
        let owner = self.behaviors.slot(self.behaviors.current?)?.owner;
        (!self.runs_while_frozen(owner)).then_some(missed)
    }

    /// Whether a behaviour or an action is still attached, suspended or not.
    pub fn is_running(&self, behavior: BehaviorId) -> bool {
        self.behaviors.slot(behavior).is_some()
    }

    /// Whether a behaviour is attached and suspended.
    pub fn is_suspended(&self, behavior: BehaviorId) -> bool {
        self.behaviors.slot(behavior).is_some_and(|slot| slot.is_suspended)
    }

    /// Removes a behaviour or a closure, or cancels an action, at once. Returns false if it was gone already.
    pub fn detach(&mut self, behavior: BehaviorId) -> bool {
        let Some(owner) = self.behaviors.slot(behavior).map(|slot| slot.owner) else { return false };
        // One that is running now is told as soon as it returns.
        if let Some(mut detached) = self.behaviors.detach(behavior) {
            detached.detached(owner, self);
        }
        true
    }

    /// Stops one behaviour from running and from hearing events, until it is resumed. To pause the game, set
    /// [`frozen`](Self::frozen).
    pub fn suspend(&mut self, behavior: BehaviorId) {
        self.set_suspended(behavior, true);
    }

    /// Lets a behaviour go on from where it was suspended.
    pub fn resume(&mut self, behavior: BehaviorId) {
        self.set_suspended(behavior, false);
    }

    fn set_suspended(&mut self, behavior: BehaviorId, is_suspended: bool) {
        if let Some(slot) = self.behaviors.slot_mut(behavior).filter(|slot| slot.is_suspended != is_suspended) {
            slot.is_suspended = is_suspended;
            self.tell_of_suspension(behavior, is_suspended);
        }
    }

    /// Runs a behaviour's `on_suspend` or `on_resume`. One that is running now is told as soon as it returns.
    pub(in crate::world) fn tell_of_suspension(&mut self, behavior: BehaviorId, is_suspended: bool) {
        let Some(mut running) = self.behaviors.take(behavior) else { return };
        let owner = running.owner;
        running.behavior.set_suspended(owner, self, is_suspended);
        if let Returned::Detached(mut detached) = self.behaviors.put_back(running, false) {
            detached.detached(owner, self);
        }
    }

    /// Has a behaviour [finish](Behavior::finish) at once, and detaches it. To cancel it where it is, only detach it.
    pub fn finish(&mut self, behavior: BehaviorId) {
        let Some(slot) = self.behaviors.slot_mut(behavior) else { return };
        // One that is running now is finished as soon as it returns.
        slot.must_finish = true;
        let owner = slot.owner;
        if let Some(mut finishing) = slot.behavior.take() {
            self.behaviors.detach(behavior);
            finishing.end(owner, self);
            finishing.detached(owner, self);
        }
    }

    /// The handle of each behaviour of an object or of [`Id::WORLD`], in running order. Each comes with its
    /// [name](Behavior::name), or with that of its type if it has none.
    pub fn behaviors(&self, owner: Id) -> impl Iterator<Item = (BehaviorId, &str)> {
        self.behaviors.owned_by(owner).filter_map(|id| {
            let slot = self.behaviors.slot(id)?;
            Some((id, if slot.name.is_empty() { slot.type_name() } else { &*slot.name }))
        })
    }

    /// The handle of an owner's first behaviour of that type, as in `world.behavior_of::<Platformer>(hero)`.
    pub fn behavior_of<B: Behavior>(&self, owner: Id) -> Option<BehaviorId> {
        self.behaviors.owned_by(owner).find(|&id| self.behaviors.slot(id).is_some_and(|slot| slot.is::<B>()))
    }

    /// Detaches those of an owner's behaviours that were given that name, as by [`Action::named`](crate::Action::named),
    /// and returns how many they were. To find a behaviour by its type, use [`behavior_of`](Self::behavior_of).
    #[track_caller]
    pub fn detach_named(&mut self, owner: Id, name: &str) -> usize {
        let slots = || self.behaviors.owned_by(owner).filter_map(|id| Some((id, self.behaviors.slot(id)?)));
        let named: Vec<_> =
            slots().filter(|(_, slot)| !name.is_empty() && slot.name == name).map(|(id, _)| id).collect();
        if named.is_empty() && slots().any(|(_, slot)| slot.type_name() == name) {
            let problem =
                Diagnostic::error(format!("`{name}` is the type of a behaviour, and not a name that it was given"));
            let help = format!("detach the handle that `world.behavior_of::<{name}>(owner)` returns");
            self.log.add(problem.with_help(help).in_code(Location::caller()));
        }
        self.log.vocabulary().note_lookup(NameKind::Behavior, name, !named.is_empty());
        named.into_iter().filter(|&id| self.detach(id)).count()
    }

    /// Whether the behaviour that is running has just been detached, suspended or told to finish.
    pub(crate) fn is_interrupted(&self) -> bool {
        let slot = self.behaviors.current.and_then(|id| self.behaviors.slot(id));
        slot.is_none_or(|slot| slot.is_suspended || slot.must_finish)
    }
}
