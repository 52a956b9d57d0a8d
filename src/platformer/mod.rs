//! The character controller. It uses only the public API, so a game can copy this folder and change it.

mod animator;
mod arc;
mod intent;
mod memory;
mod settings;
mod step;

use std::hash::Hasher;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use animator::Animator;
pub use intent::Intent;
use intent::{PlayerActions, Presses};
use memory::Memory;
pub use settings::{PlatformerSettings, StateNames};
use step::{ControllerStep, SPEED_EPSILON};

use crate::{Behavior, Body, Event, GameObject2D, Id, Settings, Tick, Vec2, World};

/// Runs, jumps, climbs and dashes an object that has a [`Body`].
///
/// It follows the world's standard actions, unless game code [drives](Self::drive) it with an [`Intent`].
///
/// It plays the states `idle`, `run`, `jump`, `fall`, `wall`, `climb` and `dash`, or the nearest that the sheet has,
/// and turns the object to [face](GameObject2D::face) the way that it goes. A state that the game plays, such as `attack`, stays until it finishes.
///
/// It keeps its [`PlatformerSettings`] in the object's [data](GameObject2D::data_mut), where a power-up can
/// change them, and emits the [game events](Event::Game) `jump` and `dash`. Writing the object's `velocity` throws it,
/// and ends a dash or a climb.
///
/// While it is [paused](World::suspend) the object hangs where it is, and once it is detached the object falls.
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// world.spawn(GameObject2D::tiles(TileGrid::from_text(8, "....\n####")?));
/// let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(16.0, 8.0).with_body(Body::new(8.0, 20.0)));
/// world.attach(hero, Platformer::default());
/// for _ in 0..22 {
///     world.step(&Tick::hz(60).holding("jump"));
/// }
/// assert_eq!(world[hero].position.y.round(), 8.0 - 28.0);
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Platformer {
    /// The settings that it last put into the object, before any changes by game code.
    base_settings: Arc<PlatformerSettings>,
    /// The file that those came from.
    file: Option<(PathBuf, Settings<PlatformerSettings>)>,
    actions: PlayerActions,
    /// The intent that game code gave for the last step, or the default if it gave none.
    last_driven: Intent,
    memory: Memory,
    animator: Animator,
    pause: Option<Pause>,
}

/// How an object was when its controller was paused.
#[derive(Clone, Copy, Debug)]
struct Pause {
    position: Vec2,
    velocity: Vec2,
    gravity_scale: f32,
}

impl Platformer {
    /// A controller with those settings.
    pub fn new(settings: PlatformerSettings) -> Self {
        Self {
            base_settings: Arc::new(settings),
            file: None,
            actions: PlayerActions::standard(),
            last_driven: Intent::default(),
            memory: Memory::default(),
            animator: Animator::default(),
            pause: None,
        }
    }

    /// A controller with the settings in a JSON file, which is read again whenever it is saved. A setting that game
    /// code has changed keeps its value, unless the save gives it a new one.
    pub fn from_file(world: &World, path: impl AsRef<Path>) -> crate::Result<Self> {
        Ok(Self { file: Some((path.as_ref().into(), world.settings(path)?)), ..Self::default() })
    }

    /// Makes it read a second player's actions. With the prefix `p2_`, those are `p2_left`, `p2_jump` and so on.
    #[must_use]
    #[track_caller]
    pub fn with_action_prefix(self, prefix: &str) -> Self {
        Self { actions: PlayerActions::prefixed(prefix, Location::caller()), ..self }
    }

    /// Makes an object's controller follow that intent in its next step, and not the player's actions.
    ///
    /// An intent lasts for one step, so call this in each. It works even if
    /// [`takes_input`](PlatformerSettings::takes_input) is off, as it should be for an enemy.
    #[track_caller]
    pub fn drive(world: &mut World, object: Id, intent: Intent) {
        intent.send(world, object, Location::caller());
    }

    /// What it is asked to do in this step: by game code, or else by the player.
    fn next_intent(&mut self, me: Id, world: &mut World, takes_input: bool) -> (Intent, Presses) {
        let driven = Intent::take(&mut world[me]);
        let before = std::mem::replace(&mut self.last_driven, driven.unwrap_or_default());
        match driven {
            Some(intent) => (intent, intent.presses_since(before)),
            None if takes_input => self.actions.read(world),
            None => Default::default(),
        }
    }

    /// The object's settings for this step, taken out of it so that the world can be changed meanwhile.
    fn take_settings(&mut self, me: Id, world: &mut World) -> PlatformerSettings {
        let latest = self.latest_settings();
        let own = world[me].data_mut().map_or_else(|| (*self.base_settings).clone(), std::mem::take);
        if Arc::ptr_eq(&latest, &self.base_settings) {
            return own;
        }
        self.animator.choose_again();
        let old = std::mem::replace(&mut self.base_settings, latest);
        own.with_edits(&old, &self.base_settings)
    }

    fn latest_settings(&self) -> Arc<PlatformerSettings> {
        self.file.as_ref().map_or_else(|| self.base_settings.clone(), |(_, settings)| settings.get())
    }

    fn report_states(&self, me: Id, world: &World, states: &StateNames) {
        let playhead = world[me].playhead().filter(|_| self.animator.is_new());
        if let Some(guess) = playhead.and_then(|playhead| animator::guessed_rows(playhead, states)) {
            world.report(guess);
        }
        for problem in world[me].playhead().into_iter().flat_map(|playhead| animator::unknown_states(playhead, states))
        {
            world.report(match &self.file {
                Some((path, _)) if *states == self.base_settings.states => problem.in_file(path),
                _ => problem,
            });
        }
    }

    fn end_pause(&mut self, object: &mut GameObject2D) -> Option<Pause> {
        let pause = self.pause.take()?;
        if let Some(body) = object.body_mut().filter(|body| body.gravity_scale == 0.0) {
            body.gravity_scale = pause.gravity_scale;
        }
        Some(pause)
    }

    fn stop_running(&self, object: &mut GameObject2D) {
        if self.is_own_speed(object, 0) {
            object.velocity.x = 0.0;
        }
    }

    /// Whether the object's speed along that axis is the one that the controller set, and not one that game code wrote.
    fn is_own_speed(&self, object: &GameObject2D, axis: usize) -> bool {
        let (Some(own), Some(change)) = (self.memory.velocity, object.body().map(Body::velocity_change)) else {
            return false;
        };
        // The body may or may not have moved since the controller last ran.
        [own, own + change].iter().any(|velocity| (object.velocity[axis] - velocity[axis]).abs() <= SPEED_EPSILON)
    }
}

impl Default for Platformer {
    fn default() -> Self {
        Self::new(PlatformerSettings::default())
    }
}

impl Behavior for Platformer {
    fn on_attach(&mut self, me: Id, world: &mut World) {
        self.base_settings = self.latest_settings();
        if let Some(object) = world.get_mut(me) {
            object.set_data((*self.base_settings).clone());
        }
    }

    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        if world.get(me).is_none_or(|object| object.body().is_none()) {
            let problem = crate::Diagnostic::error(format!("{me:?} has a `Platformer` but no body"));
            return world.report(problem.with_help("give it one: `.with_body(Body::new(8.0, 16.0))`"));
        }
        let settings = self.take_settings(me, world);
        let (intent, presses) = self.next_intent(me, world, settings.takes_input);
        self.report_states(me, world, &settings.states);
        let Self { memory, animator, .. } = self;
        ControllerStep { me, world, settings: &settings, memory, animator, intent, presses, seconds: tick.seconds() }
            .run();
        world[me].set_data(settings);
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        let memory = &self.memory;
        let times = [
            memory.coyote_timer,
            memory.jump_buffer_timer,
            memory.wall_jump_timer,
            memory.dash_timer,
            memory.dash_cooldown_timer,
            memory.regrab_timer,
            memory.drop_timer,
        ];
        let speeds = [
            memory.platform_velocity.x,
            memory.platform_velocity.y,
            memory.drift,
            memory.wall_jump_direction,
            memory.drop_gradient,
        ];
        // The velocity that it last asked for is left out. On the ground that holds a tick of gravity, which would make
        // a replay with another jump height differ long before the first jump.
        let velocities = self.pause.map(|pause| pause.velocity).into_iter();
        for number in times.into_iter().chain(speeds).chain(velocities.flat_map(|velocity| velocity.to_array())) {
            // Adding zero turns −0 into 0.
            hasher.write_u64((number + 0.0).to_bits().into());
        }
        let modes = [memory.is_jumping.into(), memory.ladder.is_some().into(), self.animator.pose as u32];
        for number in [memory.air_jumps, memory.wall_jumps, memory.dashes].into_iter().chain(modes) {
            hasher.write_u64(number.into());
        }
        // Only a driven controller adds to the hash, so that recordings of a player's run keep matching.
        let Intent { jump, dash, .. } = self.last_driven;
        if jump || dash {
            hasher.write(&[jump.into(), dash.into()]);
        }
    }

    /// The object hangs where it is, for a script to move. A platform or a ladder still carries it.
    fn on_suspend(&mut self, me: Id, world: &mut World) {
        let Some(object) = world.get_mut(me) else { return };
        let Some(body) = object.body_mut() else { return };
        let gravity_scale = std::mem::take(&mut body.gravity_scale);
        self.pause = Some(Pause { position: object.position, velocity: object.velocity, gravity_scale });
        self.stop_running(object);
        object.velocity.y = 0.0;
        self.animator.let_go(object);
    }

    /// The move that was under way goes on, unless the object has been moved or thrown meanwhile.
    fn on_resume(&mut self, me: Id, world: &mut World) {
        Intent::drop_stale(world, me);
        let Some(object) = world.get_mut(me) else { return };
        let Some(pause) = self.end_pause(object) else { return };
        if object.position.abs_diff_eq(pause.position, 0.01) && object.velocity == Vec2::ZERO {
            object.velocity = pause.velocity;
            self.memory.velocity = None;
        } else {
            let Memory { air_jumps, wall_jumps, dashes, ladder, .. } = self.memory;
            self.memory = Memory { air_jumps, wall_jumps, dashes, ladder, ..Memory::default() };
        }
    }

    /// The object is a plain body again: it falls, and nothing keeps it running or dashing.
    fn on_detach(&mut self, me: Id, world: &mut World) {
        world.release_rope(me);
        let Some(object) = world.get_mut(me) else { return };
        if self.end_pause(object).is_none() {
            self.stop_running(object);
            if (self.memory.dash_timer > 0.0 || self.memory.ladder.is_some()) && self.is_own_speed(object, 1) {
                object.velocity.y = 0.0;
            }
        }
        if let Some(body) = object.body_mut() {
            body.hold_on_to(None);
        }
        self.animator.let_go(object);
    }

    /// Takes over in the same step that the game's own state ends, so that its `next` state is never drawn.
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        if let (Event::Finished { .. }, Some(object)) = (event, world.get_mut(me))
            && let Some(settings) = object.data_mut::<PlatformerSettings>().map(std::mem::take)
        {
            self.animator.show(object, &settings.states, false);
            object.set_data(settings);
        }
    }
}
