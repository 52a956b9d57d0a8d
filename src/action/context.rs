//! What the parts of an action share while it runs for one step.

use super::tracks::Tracks;
use super::tween::Change;
use crate::base::name::Name;
use crate::time::Tick;
use crate::world::{Event, Id, World};

pub(super) struct Context<'a> {
    pub world: &'a mut World,
    pub tick: &'a Tick,
    pub tracks: &'a mut Tracks,
    /// The object that the action is attached to.
    pub owner: Id,
    /// Nanoseconds since the action began.
    pub now: u64,
    /// What `now` was at the start of this step.
    pub step_start: u64,
    /// Whether this is the step's first pass over the tree, which visits every running node. Later passes visit only
    /// the nodes that are due.
    pub is_first_pass: bool,
    /// Whether [`World::finish`] is running all that is left of the action.
    pub is_finishing: bool,
    /// How many more nodes may begin in this step. It is also 0 once the action is interrupted.
    pub budget: u32,
    pub is_interrupted: bool,
    /// The index in [`World::events`] of the last event that ended a wait, if no time has passed since.
    pub last_event: Option<usize>,
}

/// A moment in the run of an action. Two events of one step come at two moments.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Moment {
    pub step: u64,
    nanos: u64,
    last_event: Option<usize>,
}

impl Context<'_> {
    pub fn moment(&self) -> Moment {
        Moment { step: self.world.ticks(), nanos: self.now, last_event: self.last_event }
    }

    pub fn nanos_into_step(&self) -> u64 {
        if self.is_finishing { 0 } else { self.now - self.step_start }
    }

    /// Writes the running tweens of one object. Call it before reading or setting that object's attributes.
    pub fn write_tweens_of(&mut self, object: Id) {
        self.tracks.write(object, self.now, self.change(), self.world);
    }

    pub fn write_all_tweens(&mut self) {
        self.tracks.write_all(self.now, self.change(), self.world);
    }

    fn change(&self) -> Change {
        if self.is_finishing { Change::Jump } else { Change::Gradual }
    }

    /// Whether there is an event of that name about `me` or about no object. For [`Id::WORLD`], any object will do.
    ///
    /// A wait that has just begun sees only the events after the one that ended the wait before it.
    pub fn find_event(&mut self, wanted: &Name, me: Id, has_just_begun: bool) -> bool {
        let events = self.world.events();
        let (first, cause) = match self.last_event {
            _ if !has_just_begun => (0, None),
            Some(index) => (index + 1, events.get(index)),
            None => return false,
        };
        // A controller answers the press `jump` with the game event `jump`, and the two count as one.
        let is_answer = matches!(cause, Some(Event::Pressed(action)) if action == wanted);
        let found = self.world.find_event(wanted, me, first).filter(|_| !is_answer);
        self.last_event = found.or(self.last_event);
        found.is_some()
    }

    /// Lets nothing more of the action happen in this step.
    pub fn interrupt(&mut self) {
        self.budget = 0;
        self.is_interrupted = true;
    }
}
