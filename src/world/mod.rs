//! The simulation: objects, behaviours and events.

mod advance;
mod attr;
mod audio;
mod behavior;
mod behaviors;
mod bindings;
mod data;
mod delivery;
mod despawn;
mod event;
mod freeze;
mod id;
mod leaps;
mod loan;
mod names;
mod object;
mod objects;
mod particles;
mod physics;
mod rerun;
mod sheets;
mod snapshot;
mod stage;
mod state_hash;
mod step;
mod tasks;
mod view;

use std::any::Any;
use std::fmt;
use std::ops::{Index, IndexMut, Range};
use std::panic::Location;
use std::time::Duration;

use glam::Vec2;

pub use attr::Attr;
pub(crate) use attr::Group;
pub use audio::Audio;
use audio::Soundtrack;
pub use behavior::{Behavior, BehaviorId};
use behavior::{EachStep, Listener};
use behaviors::Behaviors;
use bindings::Bindings;
pub use bindings::{Bend, Joint};
use data::Data;
use delivery::Delivery;
pub use event::Event;
use freeze::Freeze;
pub use id::Id;
pub use object::GameObject2D;
pub(crate) use object::{Content, Figure, Quirk};
use objects::Objects;
pub(crate) use particles::Emitter;
pub use particles::Particles;
use physics::Physics;
pub use physics::{Body, Drive, Hit, Tether, Touch};
pub(crate) use rerun::{as_rerun, noting_seeds};
use stage::Stage;
use step::Progress;
pub(crate) use view::Eye;
pub use view::{Follow, View};

use crate::assets::Assets;
use crate::base::error::{Diagnostic, Error, Log, NameKind, Result};
use crate::base::name::Name;
use crate::input::Input;
use crate::model::sprite::SpriteSheet;
use crate::time::Tick;

/// A whole game's state. [`step`](Self::step) advances it with no window, and `clone` is a snapshot.
///
/// `world[id]` is an object, and panics like any index if it is gone; [`get`](Self::get) does not.
#[derive(Clone)]
pub struct World {
    /// The named actions, and the mouse.
    pub input: Input,
    /// The camera.
    pub view: View,
    /// Views that are drawn over it, in order: the other half of a split screen, or a minimap.
    pub more_views: Vec<View>,
    /// What pulls on bodies, in pixels a second squared; at first, 900 downward.
    pub gravity: Vec2,
    /// The volumes of its sounds and music.
    pub audio: Audio,
    pub(crate) soundtrack: Soundtrack,
    /// Stops [its time](Self::time), and all but the objects that are fixed to the screen and their behaviours: a pause.
    /// Input is still read, and events are still heard by all.
    pub frozen: bool,
    freeze: Freeze,
    physics: Physics,
    pub(crate) objects: Objects,
    behaviors: Behaviors,
    bindings: Bindings,
    variables: Vec<(Name, f32)>,
    /// The objects to remove when the step ends.
    despawned: Vec<Id>,
    queue: Vec<Event>,
    delivered: Vec<Event>,
    delivery: Delivery,
    data: Data,
    random: fastrand::Rng,
    time: Duration,
    /// The time of what is fixed to the screen, which a pause does not stop.
    screen_time: Duration,
    ticks: u64,
    has_quit: bool,
    progress: Progress,
    stage: Stage,
    assets: Assets,
    /// The latest version of each sheet that has been reloaded.
    reloaded: Vec<SpriteSheet>,
    /// The version of the assets when it last took up their reloads.
    files_version: u64,
    log: Log,
}

impl World {
    /// An empty world, seen through a view of that many game pixels, with its files in the current folder.
    pub fn new(width: u32, height: u32) -> Self {
        let log = Log::default();
        Self {
            input: Input::new(log.clone()),
            view: View::new(width, height),
            more_views: Vec::new(),
            gravity: Vec2::new(0.0, 900.0),
            audio: Audio::default(),
            soundtrack: Soundtrack::default(),
            frozen: false,
            freeze: Freeze::default(),
            physics: Physics::default(),
            objects: Objects::new(log.clone()),
            behaviors: Behaviors::default(),
            bindings: Bindings::default(),
            variables: Vec::new(),
            despawned: Vec::new(),
            queue: Vec::new(),
            delivered: Vec::new(),
            delivery: Delivery::default(),
            data: Data::default(),
            random: fastrand::Rng::with_seed(0),
            time: Duration::ZERO,
            screen_time: Duration::ZERO,
            ticks: 0,
            has_quit: false,
            progress: Progress::default(),
            stage: Stage::default(),
            assets: Assets::default(),
            reloaded: Vec::new(),
            files_version: 0,
            log,
        }
    }

    /// Adds an object. It exists at once.
    #[track_caller]
    pub fn spawn(&mut self, mut object: GameObject2D) -> Id {
        // A spawner may still hold a sheet from before it was reloaded.
        sheets::bring_up_to_date(&mut object, &self.reloaded);
        object.ask_for_sought_layers(self.log.vocabulary());
        let is_solid = object.body().is_some_and(Body::is_solid);
        let (is_emitter, id) = (object.emitter_ref().is_some(), self.objects.insert(object));
        if is_emitter {
            self.attach(id, particles::Emitting::default());
        }
        if is_solid {
            self.physics.solids.push(id);
        }
        id
    }

    /// The object, unless it has been removed, as a [despawned](Self::despawn) one is when the step ends.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&GameObject2D> {
        self.objects.get_until_removed(id)
    }

    /// The object to change, unless it has been removed.
    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut GameObject2D> {
        self.objects.get_mut(id)
    }

    /// All objects that have not been despawned, in spawn order.
    #[inline]
    pub fn objects(&self) -> impl Iterator<Item = &GameObject2D> {
        self.objects.iter()
    }

    /// The same, to change.
    #[inline]
    pub fn objects_mut(&mut self) -> impl Iterator<Item = &mut GameObject2D> {
        self.objects.iter_mut()
    }

    /// How many objects there are that have not been despawned.
    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// The first object with that name. It looks at each in turn, so keep the id.
    #[track_caller]
    pub fn find(&self, name: &str) -> Option<Id> {
        let found = self.first_named(name);
        self.log.vocabulary().note_lookup(NameKind::Object, name, found.is_some());
        found
    }

    fn first_named(&self, name: &str) -> Option<Id> {
        self.objects().find(|object| object.name() == name && !name.is_empty()).map(GameObject2D::id)
    }

    /// The objects with that tag, in spawn order.
    #[track_caller]
    pub fn tagged(&self, tag: &str) -> Vec<Id> {
        let found: Vec<_> = self.objects().filter(|object| object.lists_tag(tag)).map(GameObject2D::id).collect();
        self.log.vocabulary().note_lookup(NameKind::Tag, tag, !found.is_empty());
        found
    }

    /// Gives an object, or [`Id::WORLD`], a behaviour, which ends with its owner.
    #[track_caller]
    pub fn attach(&mut self, owner: Id, mut behavior: impl Behavior) -> BehaviorId {
        if self.has_owner(owner) {
            behavior.on_attach(owner, self);
        }
        let id = self.behaviors.attach(owner, behavior, self.is_stepping().then_some(self.ticks));
        if !self.has_owner(owner) {
            self.behaviors.detach(id);
            let problem = Diagnostic::warning(format!("a behaviour was attached to {owner:?}, which is gone"));
            self.log.add(problem.in_code(Location::caller()));
        }
        id
    }

    /// Whether that is [`Id::WORLD`], or an object that has not been removed.
    pub(crate) fn has_owner(&self, id: Id) -> bool {
        id == Id::WORLD || self.get(id).is_some()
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
        self.attach(owner, Listener(hear))
    }

    /// Attaches a closure that hears each touch of an object as it begins, with that object as the touch's first.
    #[track_caller]
    pub fn on_touch(
        &mut self,
        owner: Id,
        mut hear: impl FnMut(Id, &mut World, &Touch) + Clone + Send + 'static,
    ) -> BehaviorId {
        self.on_event(owner, move |me, world, event| {
            if let Event::TouchBegan(touch) = event
                && let Some(touch) = touch.seen_by(me)
            {
                hear(me, world, &touch);
            }
        })
    }

    /// Queues an event.
    pub fn emit(&mut self, event: Event) {
        if let Event::Game { name, .. } = &event {
            self.log.vocabulary().learn(NameKind::Event, name);
        }
        self.queue.push(event);
    }

    /// The events of the last delivery, in order: after a step, those of that step.
    pub fn events(&self) -> &[Event] {
        self.missed_events().unwrap_or(&self.delivered)
    }

    /// The game's value of that type, such as its score.
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.data.get()
    }

    /// The game's value of that type, to change.
    pub fn data_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.data.get_mut()
    }

    /// Adds or replaces the game's value of that type.
    pub fn set_data<T: Any + Send + Clone>(&mut self, value: T) {
        self.data.set(value);
    }

    /// A random number in the range, from the world's own generator, which clones and replays with it.
    pub fn random(&mut self, range: Range<f32>) -> f32 {
        let value = range.start + self.random.f32() * (range.end - range.start);
        if value == range.end { range.start } else { value }
    }

    /// The sum of all ticks so far, this one included, but for those in which it was frozen.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The number of steps so far, this one included.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Asks the main loop to end after this step.
    pub fn quit(&mut self) {
        self.has_quit = true;
    }

    /// Whether [`quit`](Self::quit) has been called.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The mistakes of game code so far, such as a mistyped state, tag or action. One line's repeats count once, and no
    /// number of warnings hides an error. Clones share the list, and a reload clears it.
    ///
    /// The main loop prints them. A test can fail on them: `assert_eq!(world.diagnostics(), [])`.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.check_names();
        self.log.to_vec()
    }

    /// Adds a problem of the game's own to the [`diagnostics`](Self::diagnostics), unless it is there already.
    pub fn report(&self, problem: Diagnostic) {
        self.log.add(problem);
    }

    /// Runs what may fail where there is nobody to return an error to, as in a behaviour, and [reports](Self::report) it.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut World) -> Result<T>) -> Option<T> {
        let outcome = work(self);
        self.reporting(outcome)
    }

    /// The value, or else `None` with the failure reported.
    pub(crate) fn reporting<T>(&self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| error.diagnostics().iter().for_each(|problem| self.report(problem.clone()))).ok()
    }

    /// Its diagnostics, if any is an error.
    pub(crate) fn failure(&self) -> Option<Error> {
        Some(self.diagnostics()).filter(|all| all.iter().any(Diagnostic::is_error)).map(Error::from_all)
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }
}

impl Index<Id> for World {
    type Output = GameObject2D;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id) -> &GameObject2D {
        match self.get(id) {
            Some(object) => object,
            None => no_such_object(id),
        }
    }
}

impl IndexMut<Id> for World {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: Id) -> &mut GameObject2D {
        match self.get_mut(id) {
            Some(object) => object,
            None => no_such_object(id),
        }
    }
}

#[cold]
#[track_caller]
fn no_such_object(id: Id) -> ! {
    panic!("{id:?} is not an object of this world; use `world.get(id)` for one that may have been despawned")
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("ticks", &self.ticks)
            .field("objects", &self.object_count())
            .finish_non_exhaustive()
    }
}
