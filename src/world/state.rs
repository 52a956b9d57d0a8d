//! The world, which owns the subsystems. `step` calls them in order, and `api` has the methods that a game calls.

use std::fmt;

use glam::{UVec2, Vec2};

use super::attr_access::{AttrReader, AttrWriter};
use super::audio::{Audio, Soundtrack};
use super::behaviors::Behaviors;
use super::bindings::{Binder, Bindings};
use super::captures::Captures;
use super::cloths::Cloths;
use super::events::Events;
use super::files::Files;
use super::globals::Globals;
use super::hit_stop::HitStop;
use super::level::{CurrentLevel, Factories};
use super::names::NameCheck;
use super::objects::Objects;
use super::outbox::Outbox;
use super::physics::Physics;
use super::pools::Pools;
use super::saves::KeptOptions;
use super::texts::Texts;
use super::timing::Timing;
use super::view::View;
use super::window::Window;
use crate::base::digest::{Digest, StateHasher};
use crate::base::error::Log;
use crate::input::Input;
use crate::model::dialogue::Story;

type AfterStep = fn(&mut World);

/// A whole game's state. [`step`](Self::step) advances it with no window, and `clone` is a snapshot.
///
/// `world[id]` is an object, and panics like any index if it is gone; [`get`](Self::get) does not.
#[derive(Clone)]
pub struct World {
    /// The named actions, the players and their devices.
    pub input: Input,
    /// The camera.
    pub view: View,
    /// Views that are drawn over it, in order: the other half of a split screen, or a minimap.
    pub more_views: Vec<View>,
    /// What pulls on bodies, in pixels a second squared. At first this is 900 downward.
    pub gravity: Vec2,
    /// The velocity of the air, in pixels a second. It blows [cloth](crate::Cloth) and nothing else.
    pub wind: Vec2,
    /// The volumes of its sounds and music.
    pub audio: Audio,
    /// The title, the scaling and the cursor of its window.
    pub window: Window,
    /// Pauses the game. It stops [the world's time](Self::time), and all but the objects that are fixed to the screen
    /// and their behaviours. Input is still read, and events are still heard by all.
    pub frozen: bool,
    /// The variables of its dialogue, and which parts of that have been played.
    pub story: Story,

    pub(crate) objects: Objects,
    pub(super) behaviors: Behaviors,
    pub(super) events: Events,
    pub(super) physics: Physics,
    pub(super) cloths: Cloths,
    pub(super) pools: Pools,
    pub(super) bindings: Bindings,
    pub(super) timing: Timing,
    pub(super) hit_stop: HitStop,
    pub(crate) soundtrack: Soundtrack,
    pub(super) level: CurrentLevel,
    pub(super) factories: Factories,
    pub(super) files: Files,
    pub(super) globals: Globals,
    pub(super) texts: Texts,
    pub(super) captures: Captures,
    pub(super) outbox: Outbox,
    /// The player's options, if the game keeps them, and the function that does so after each step. A game that does not
    /// keep them does not link that function.
    pub(super) options: Option<(Box<KeptOptions>, AfterStep)>,
    pub(super) log: Log,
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
            wind: Vec2::ZERO,
            audio: Audio::default(),
            window: Window::default(),
            frozen: false,
            story: Story::default(),
            objects: Objects::new(log.clone()),
            behaviors: Behaviors::default(),
            events: Events::default(),
            physics: Physics::default(),
            cloths: Cloths::default(),
            pools: Pools::default(),
            bindings: Bindings::default(),
            timing: Timing::default(),
            hit_stop: HitStop::default(),
            soundtrack: Soundtrack::default(),
            level: CurrentLevel::default(),
            factories: Factories::default(),
            files: Files::default(),
            globals: Globals::default(),
            texts: Texts::default(),
            captures: Captures::default(),
            outbox: Outbox::new(),
            options: None,
            log,
        }
    }

    /// A number that all but surely differs between two worlds that differ in anything that the engine's step can
    /// change: objects, bodies, tiles, views, input, events that wait, behaviours, time and random numbers.
    ///
    /// It cannot see into a game's own [`data`](Self::data) or closures. A behaviour adds its own state with
    /// [`hash_state`](crate::Behavior::hash_state).
    pub fn state_hash(&self) -> u64 {
        StateHasher::of(self)
    }

    /// [`view`](Self::view) and then [`more_views`](Self::more_views), in the order that they are drawn.
    pub fn views(&self) -> impl Iterator<Item = &View> {
        std::iter::once(&self.view).chain(&self.more_views)
    }

    /// The same, to change.
    pub fn views_mut(&mut self) -> impl Iterator<Item = &mut View> {
        std::iter::once(&mut self.view).chain(&mut self.more_views)
    }

    /// The views that are drawn on the screen, and not on an object.
    pub(crate) fn screen_views(&self) -> impl Iterator<Item = &View> {
        self.views().filter(|view| view.target.is_none())
    }

    /// The size of the picture, which reaches as far as those views do.
    pub(crate) fn picture_size(&self) -> UVec2 {
        self.screen_views().map(|view| view.pixels().corner() + view.pixels().size()).fold(UVec2::ONE, UVec2::max)
    }

    /// About how many bytes a clone takes. The size of the game's own values and closures can only be guessed.
    pub(crate) fn weight(&self) -> usize {
        const BYTES_PER_BEHAVIOR: usize = 512;
        let behaviors = self.behaviors.count() * BYTES_PER_BEHAVIOR;
        size_of::<Self>() + self.objects.heap_size() + self.physics.heap_size() + behaviors
    }

    #[inline]
    pub(super) fn attr_reader(&self) -> AttrReader<'_> {
        let Self { objects, view, more_views, globals, timing, .. } = self;
        AttrReader { objects, view, more_views, variables: &globals.variables, timing }
    }

    #[inline]
    pub(super) fn binder(&mut self) -> Binder<'_> {
        let Self { objects, view, more_views, globals, timing, bindings, behaviors, log, .. } = self;
        let attrs = AttrWriter { objects, view, more_views, variables: &mut globals.variables, timing };
        Binder { bindings, attrs, log, running_owner: behaviors.running_owner() }
    }

    pub(super) fn name_check(&self) -> NameCheck<'_> {
        NameCheck { objects: &self.objects, input: &self.input, log: &self.log }
    }
}

impl Digest for World {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.timing, &self.hit_stop, self.frozen));
        hasher.add(&(&self.globals, self.gravity));
        if self.wind != Vec2::ZERO {
            hasher.add(&self.wind);
        }
        hasher.add(&(&self.input, &self.events.queue));
        hasher.add(&(&self.story, &self.texts.language, &self.captures));
        hasher.add(&(&self.audio, &self.soundtrack));
        hasher.add(&(&self.window, &self.outbox.saves));
        hasher.add(&self.level.level.as_ref().map(|level| level.name()));
        hasher.add_all(self.views());
        hasher.add_all(self.objects.iter());
        hasher.add(&(&self.behaviors, &self.bindings, &self.physics));
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("ticks", &self.timing.ticks)
            .field("objects", &self.objects.len())
            .finish_non_exhaustive()
    }
}
