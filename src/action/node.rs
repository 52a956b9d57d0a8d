//! Running an action's tree.
//!
//! Time is cut wherever any leaf ends. In each slice all leaves first advance, and only then do any end or begin. So
//! things happen in the same order, and tweens begin from the same values, however a run is split into steps.

use std::hash::Hasher;

use dyn_clone::DynClone;

use super::tape::{Take, Tape};
use super::tween::{Change, Motion, Tween};
use crate::base::error::NameKind;
use crate::base::name::Name;
use crate::time::Tick;
use crate::world::{Event, Id, World};

/// What a leaf that waits for something other than time has left.
pub(super) const UNKNOWN: u64 = u64::MAX;

/// A closure of the game's that clones with the world. It gives whether its leaf is done.
pub(super) trait Callback: FnMut(Id, &mut World, &Tick) -> bool + Send + DynClone {}

impl<F: FnMut(Id, &mut World, &Tick) -> bool + Clone + Send> Callback for F {}

dyn_clone::clone_trait_object!(Callback);

/// When a leaf's closure is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    /// Also when the action is made to finish.
    Once,
    /// Whenever anything in the action may have changed.
    Always,
    EachStep,
    /// In each step after the one in which it began, so that it sees no event from before.
    LaterSteps,
}

#[derive(Clone)]
pub(super) enum Kind {
    /// With its motion, once it has begun.
    Tween(Box<Tween>, Option<Box<Motion>>),
    /// In nanoseconds.
    Wait(u64),
    Play(Name, &'static std::panic::Location<'static>),
    Call(When, Box<dyn Callback>),
    /// Waits for an event of that name.
    Listen(Name, &'static std::panic::Location<'static>),
    Despawn,
    /// With the place of the child that is running.
    Sequence(Vec<Node>, usize),
    /// A race is done when any child is, and otherwise when all are.
    Parallel {
        children: Vec<Node>,
        is_race: bool,
    },
    Repeat(Repeat),
    BackAndForth {
        child: Box<Node>,
        tape: Tape,
    },
}

/// A moment in the run of an action. Two events of one step come at two moments.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Instant {
    step: u64,
    nanos: u64,
    last_event: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Repeat {
    child: Box<Node>,
    /// `None` for ever.
    times: Option<u32>,
    laps: u32,
    /// When the latest lap began.
    began: Instant,
    /// Whether that lap ended in the same instant.
    was_instant: bool,
}

impl Repeat {
    pub fn new(child: Node, times: Option<u32>) -> Self {
        Self { child: Box::new(child), times, laps: 0, began: Instant::default(), was_instant: false }
    }

    fn begin_lap(&mut self, scene: &Scene<'_>) {
        self.child.phase = Phase::Fresh;
        self.began = scene.instant();
        self.was_instant = false;
    }

    fn settle(&mut self, scene: &mut Scene<'_>, me: Id, mut recording: Recording<'_>) -> bool {
        let (step, is_endless) = (scene.world.ticks(), self.times.is_none());
        while self.times != Some(self.laps) {
            if self.child.is_done() {
                if is_endless && scene.is_finishing {
                    return true;
                }
                // An endless lap that takes no time runs once in each step.
                if is_endless && self.was_instant && self.began.step == step {
                    return false;
                }
                self.begin_lap(scene);
            }
            if !self.child.settle(scene, me, recording.as_deref_mut()) {
                return false;
            }
            self.laps = self.laps.wrapping_add(1);
            self.was_instant = self.began == scene.instant();
        }
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Fresh,
    Running,
    Done,
}

#[derive(Clone)]
pub(super) struct Node {
    pub kind: Kind,
    /// What it acts on, if not what its parent does.
    pub target: Option<Id>,
    phase: Phase,
    /// Of a leaf, in nanoseconds.
    left: u64,
    /// The last step in which it was looked at.
    seen: u64,
}

/// What one step of one action works with.
pub(super) struct Scene<'a> {
    pub world: &'a mut World,
    pub tick: &'a Tick,
    pub owner: Id,
    /// In nanoseconds since the action began, and since the step did.
    pub now: u64,
    pub into_step: u64,
    pub is_finishing: bool,
    /// How many more nodes may begin. It is 0 also once the action has been ended from inside.
    pub budget: u32,
    pub is_ended: bool,
    /// The place, among the world's events, of the last that has ended a wait with no time passing since.
    pub last_event: Option<usize>,
}

impl Scene<'_> {
    fn instant(&self) -> Instant {
        Instant { step: self.world.ticks(), nanos: self.now, last_event: self.last_event }
    }

    /// Looks for an event of that name that is about `me` or about nobody, and gives whether there is one. The world
    /// hears all. A wait that has just begun hears only what came after the event that it began with.
    fn hear(&mut self, wanted: &Name, me: Id, is_fresh: bool) -> bool {
        let events = self.world.events();
        let cause = self.last_event.filter(|_| is_fresh).and_then(|place| events.get(place));
        let first = match (is_fresh, self.last_event) {
            (false, _) => 0,
            (true, Some(place)) => place + 1,
            (true, None) => return false,
        };
        let is_wanted = |event: &Event| {
            let (Event::Pressed(name) | Event::Frame { name, .. } | Event::Game { name, .. }) = event else {
                return false;
            };
            // A controller answers the press `jump` with the game event `jump`, and the two count as one.
            let is_answer = matches!(cause, Some(Event::Pressed(action)) if action == name);
            name == wanted && !is_answer && (me == Id::WORLD || [me, Id::WORLD].contains(&event.object()))
        };
        let found = (first..events.len()).find(|&place| is_wanted(&events[place]));
        self.last_event = found.or(self.last_event);
        found.is_some()
    }

    /// Lets nothing more of the action happen in this step.
    fn end_action(&mut self) {
        (self.budget, self.is_ended) = (0, true);
    }
}

type Recording<'a> = Option<&'a mut Vec<Take>>;

impl Node {
    pub fn new(kind: Kind) -> Self {
        Self { kind, target: None, phase: Phase::Fresh, left: 0, seen: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    /// Whether it only waits for something other than time.
    fn is_watch(&self) -> bool {
        matches!(self.kind, Kind::Call(when, _) if when != When::Once) || matches!(self.kind, Kind::Listen(..))
    }

    pub fn children(&mut self) -> &mut [Node] {
        match &mut self.kind {
            Kind::Sequence(children, _) | Kind::Parallel { children, .. } => children,
            Kind::Repeat(Repeat { child, .. }) | Kind::BackAndForth { child, .. } => std::slice::from_mut(child),
            _ => &mut [],
        }
    }

    pub fn is_endless(&mut self) -> bool {
        match &self.kind {
            Kind::Repeat(Repeat { times: None, .. }) => true,
            Kind::Parallel { is_race: true, children } if !children.is_empty() => {
                self.children().iter_mut().all(Self::is_endless)
            }
            _ => self.children().iter_mut().any(Self::is_endless),
        }
    }

    /// Writes how far each of its running parts has got.
    pub fn hash_progress(&self, hasher: &mut dyn Hasher) {
        hasher.write_u64(self.phase as u64);
        if self.phase != Phase::Running {
            return;
        }
        hasher.write_u64(self.left);
        match &self.kind {
            Kind::Sequence(children, at) => {
                hasher.write_usize(*at);
                if let Some(child) = children.get(*at) {
                    child.hash_progress(hasher);
                }
            }
            Kind::Parallel { children, .. } => children.iter().for_each(|child| child.hash_progress(hasher)),
            Kind::Repeat(Repeat { child, laps, .. }) => {
                hasher.write_u64((*laps).into());
                child.hash_progress(hasher);
            }
            Kind::BackAndForth { child, .. } => child.hash_progress(hasher),
            _ => {}
        }
    }

    /// The nanoseconds until one of its leaves ends.
    pub fn until_next(&self) -> u64 {
        match &self.kind {
            _ if self.phase != Phase::Running => UNKNOWN,
            Kind::Sequence(children, at) => children[*at].until_next(),
            Kind::Parallel { children, .. } => children.iter().map(Self::until_next).fold(UNKNOWN, u64::min),
            Kind::BackAndForth { child, tape } if child.is_done() => tape.until_next(),
            Kind::Repeat(Repeat { child, .. }) | Kind::BackAndForth { child, .. } => child.until_next(),
            _ => self.left,
        }
    }

    /// By no more than [`until_next`](Self::until_next).
    pub fn advance(&mut self, nanos: u64, change: Change, world: &mut World) {
        if self.phase != Phase::Running {
            return;
        }
        self.left -= if self.left == UNKNOWN { 0 } else { nanos };
        match &mut self.kind {
            Kind::Tween(_, Some(motion)) => motion.show(motion.length - self.left, change, world),
            Kind::Sequence(children, at) => children[*at].advance(nanos, change, world),
            Kind::BackAndForth { child, tape } if child.is_done() => tape.rewind(nanos, change, world),
            _ => self.children().iter_mut().for_each(|child| child.advance(nanos, change, world)),
        }
    }

    /// Ends and begins all that is due at this instant, and gives whether it is done.
    pub fn settle(&mut self, scene: &mut Scene<'_>, me: Id, mut recording: Recording<'_>) -> bool {
        let (me, is_fresh) = (self.target.unwrap_or(me), self.phase == Phase::Fresh);
        if self.is_done() || scene.budget == 0 {
            return self.is_done();
        }
        if is_fresh {
            scene.budget -= 1;
            self.begin(scene, me);
        }
        let step = scene.world.ticks();
        let is_new_step = std::mem::replace(&mut self.seen, step) != step && !is_fresh;
        let is_done = match &mut self.kind {
            Kind::Tween(..) | Kind::Wait(_) => self.left == 0,
            Kind::Play(state, _) => {
                if scene.is_finishing || is_new_step {
                    self.left = scene.world.time_left_in(me, state, self.left, scene.is_finishing);
                }
                self.left == 0
            }
            Kind::Call(when, callback) => {
                let is_due = match when {
                    When::Once => true,
                    _ if scene.is_finishing => false,
                    When::Always => true,
                    When::EachStep => is_fresh || is_new_step,
                    When::LaterSteps => is_new_step,
                };
                let is_gone = !scene.world.has_owner(me);
                let was_present = scene.world.objects.is_present(me);
                let is_done = is_gone || is_due && callback(me, scene.world, scene.tick) || scene.is_finishing;
                if was_present && !scene.world.objects.is_present(me) {
                    scene.world.animate_for(me, scene.into_step);
                }
                if is_due && !scene.is_finishing && scene.world.is_interrupted() {
                    scene.end_action();
                }
                is_done
            }
            Kind::Listen(name, _) => {
                scene.is_finishing
                    || !scene.world.has_owner(me)
                    || (is_fresh || is_new_step) && scene.hear(name, me, is_fresh)
            }
            Kind::Despawn => {
                if scene.world.objects.is_present(me) {
                    // It takes no part in the rest of the step, but has lived through this much of it.
                    scene.world.animate_for(me, scene.into_step);
                }
                scene.world.despawn(me);
                if me == scene.owner && me != Id::WORLD {
                    scene.end_action();
                }
                true
            }
            Kind::Sequence(children, at) => {
                while children.get_mut(*at).is_some_and(|child| child.settle(scene, me, recording.as_deref_mut())) {
                    *at += 1;
                }
                *at == children.len()
            }
            // Skipping the wait for a race's end would win it, and drop the work that it runs against.
            Kind::Parallel { children, is_race: true }
                if scene.is_finishing && !children.iter().all(Self::is_watch) =>
            {
                let ended = children.iter_mut().map(|child| match &mut child.kind {
                    Kind::Call(When::Always, holds) => {
                        let me = child.target.unwrap_or(me);
                        scene.world.has_owner(me) && holds(me, scene.world, scene.tick)
                    }
                    Kind::Call(When::EachStep | When::LaterSteps, _) | Kind::Listen(..) => false,
                    _ => child.settle(scene, me, recording.as_deref_mut()),
                });
                // Counted, since `any` would leave the later children unsettled.
                ended.filter(|&is_done| is_done).count() > 0
            }
            Kind::Parallel { children, is_race } => {
                let needed = if *is_race { children.len().min(1) } else { children.len() };
                let ended = children.iter_mut().map(|child| child.settle(scene, me, recording.as_deref_mut()));
                ended.filter(|&is_done| is_done).count() >= needed
            }
            Kind::Repeat(repeat) => repeat.settle(scene, me, recording.as_deref_mut()),
            Kind::BackAndForth { child, tape } => {
                if !child.is_done() && child.settle(scene, me, Some(&mut tape.takes)) {
                    tape.turn(scene.now, scene.world);
                }
                child.is_done() && tape.is_rewound()
            }
        };
        if is_done {
            self.end(scene.now, recording);
        }
        is_done
    }

    fn begin(&mut self, scene: &mut Scene<'_>, me: Id) {
        (self.phase, self.left) = (Phase::Running, UNKNOWN);
        self.children().iter_mut().for_each(|child| child.phase = Phase::Fresh);
        match &mut self.kind {
            Kind::Tween(tween, slot) => {
                let motion = tween.begin(me, scene.world);
                motion.show(0, Change::Jump, scene.world);
                self.left = motion.length;
                match slot {
                    Some(old) => **old = motion,
                    None => *slot = Some(Box::new(motion)),
                }
            }
            Kind::Wait(length) => self.left = *length,
            Kind::Play(state, written_at) => {
                self.left = scene.world.play_from(me, state, scene.into_step, scene.tick, written_at)
            }
            Kind::Listen(name, written_at) => {
                let vocabulary = scene.world.log().vocabulary();
                vocabulary.ask(NameKind::Event, name, written_at);
                // To wait for a press is to read that action.
                vocabulary.learn(NameKind::Action, name);
            }
            Kind::Sequence(_, at) => *at = 0,
            Kind::Repeat(repeat) => {
                repeat.laps = 0;
                repeat.begin_lap(scene);
            }
            Kind::BackAndForth { tape, .. } => tape.record_from(scene.now),
            Kind::Call(..) | Kind::Despawn | Kind::Parallel { .. } => {}
        }
    }

    /// Stops it and all in it where they are, and records how far they got.
    fn end(&mut self, now: u64, mut recording: Recording<'_>) {
        if std::mem::replace(&mut self.phase, Phase::Done) != Phase::Running {
            return;
        }
        match (&mut self.kind, recording.as_deref_mut()) {
            (Kind::Tween(_, Some(motion)), Some(takes)) => {
                let span = motion.length - self.left;
                takes.push(Take { motion: (**motion).clone(), start: now - span, span, from: 0, is_backward: false });
            }
            (Kind::BackAndForth { child, tape }, outer) => {
                let has_turned = child.is_done();
                child.end(now, Some(&mut tape.takes));
                if let Some(outer) = outer {
                    tape.copy_to(outer, has_turned);
                }
            }
            _ => self.children().iter_mut().for_each(|child| child.end(now, recording.as_deref_mut())),
        }
    }
}
