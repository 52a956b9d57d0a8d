//! The character controller. It uses only the public API, so a game can copy this folder and change it.

mod arc;
mod interruptions;
mod ladders;
mod momentum;
mod moves;
mod names;
mod poses;
mod settings;

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use interruptions::Pause;
use ladders::Ladder;
use poses::Animator;
pub use settings::{PlatformerSettings, StateNames};

use crate::{Behavior, Event, Id, Settings, Tick, Vec2, World};

const ACTIONS: [&str; 6] = ["left", "right", "up", "down", "jump", "dash"];

/// Runs, jumps, climbs and dashes an object that has a [`Body`](crate::Body), from the world's standard actions.
///
/// It plays the states `idle`, `run`, `jump`, `fall`, `wall`, `climb` and `dash`, or the nearest that the sheet has,
/// and flips art that faces right. A state that the game plays, such as `attack`, stays until it finishes.
///
/// It keeps its [`PlatformerSettings`] in the object's [data](crate::GameObject2D::data_mut), where a power-up can
/// change them, and emits the [game events](Event::Game) `jump` and `dash`. Writing the object's `velocity` throws it,
/// and ends a dash or a climb.
///
/// While it is [paused](World::pause) the object hangs where it is, and once it is detached the object falls.
///
/// ```
/// # use kineo::prelude::*;
/// let mut world = World::new(320, 180);
/// world.spawn(GameObject2D::tiles(TileGrid::from_text(8, "....\n####")?));
/// let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(16.0, 8.0).with_body(Body::new(8.0, 20.0)));
/// world.attach(hero, Platformer::default());
/// (0..22).for_each(|_| world.step(&Tick::hz(60).holding("jump")));
/// assert_eq!(world[hero].position.y.round(), 8.0 - 28.0);
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Platformer {
    /// The values last put into the object, and the file that they came from.
    given: Arc<PlatformerSettings>,
    file: Option<(PathBuf, Settings<PlatformerSettings>)>,
    actions: [String; 6],
    memory: Memory,
    animator: Animator,
    pause: Option<Pause>,
}

/// What it remembers from one step to the next. Times count down, in seconds.
#[derive(Clone, Debug, Default)]
struct Memory {
    coyote: f32,
    buffered_jump: f32,
    /// The speed of the last platform stood on, until it has been inherited.
    carried: Vec2,
    /// How many teleports of its body it has noticed.
    teleports: u32,
    /// The sideways speed that it inherited, which it keeps until it lands.
    drift: f32,
    /// What it last set the velocity to.
    velocity: Option<Vec2>,
    /// Whether it is rising from a jump of its own, which letting go cuts short, rather than from a spring.
    is_jumping: bool,
    air_jumps: u32,
    wall_jumps: u32,
    /// The direction that a wall jump holds, and for how long.
    forced_way: f32,
    forced_time: f32,
    dashes: u32,
    dash: f32,
    dash_cooldown: f32,
    ladder: Option<Ladder>,
    /// Until it can take hold of a ladder again, after jumping off one.
    no_ladder: f32,
    /// The gradient of the one-way slope that it has dropped through, and for how long it keeps under that.
    dropped_gradient: f32,
    dropped_time: f32,
}

/// What the player asks for in one step.
#[derive(Clone, Copy, Default)]
struct Intent {
    /// −1, 0 or 1 on each axis.
    steer: Vec2,
    jumps: bool,
    holds_jump: bool,
    dashes: bool,
}

impl Platformer {
    /// With those settings.
    pub fn new(settings: PlatformerSettings) -> Self {
        let (actions, memory, animator) = (ACTIONS.map(String::from), Memory::default(), Animator::default());
        Self { given: Arc::new(settings), file: None, actions, memory, animator, pause: None }
    }

    /// With the settings in a JSON file, which are taken up again whenever it is saved. What code has changed in
    /// them stays, unless the save gives it a new value.
    pub fn from_file(world: &World, path: impl AsRef<Path>) -> crate::Result<Self> {
        Ok(Self { file: Some((path.as_ref().into(), world.settings(path)?)), ..Self::default() })
    }

    /// Reads `p2_left`, `p2_jump` and so on, given `p2_`: for a second player.
    #[must_use]
    pub fn with_action_prefix(self, prefix: &str) -> Self {
        Self { actions: ACTIONS.map(|action| format!("{prefix}{action}")), ..self }
    }

    fn intent(&self, world: &World) -> Intent {
        let ([left, right, up, down, jump, dash], input) = (&self.actions, &world.input);
        let steer = Vec2::new(input.axis(left, right), input.axis(up, down));
        Intent { steer, jumps: input.pressed(jump), holds_jump: input.held(jump), dashes: input.pressed(dash) }
    }

    /// The object's settings for this step, taken out of it so that the world can be changed meanwhile.
    fn take_settings(&mut self, me: Id, world: &mut World) -> PlatformerSettings {
        let latest = self.latest();
        let own = world[me].data_mut().map_or_else(|| (*self.given).clone(), std::mem::take);
        if Arc::ptr_eq(&latest, &self.given) {
            return own;
        }
        self.animator.choose_again();
        let old = std::mem::replace(&mut self.given, latest);
        own.with_edits(&old, &self.given)
    }

    fn latest(&self) -> Arc<PlatformerSettings> {
        self.file.as_ref().map_or_else(|| self.given.clone(), |(_, settings)| settings.get())
    }

    fn report_unknown_states(&self, me: Id, world: &World, states: &StateNames) {
        for problem in world[me].playhead().into_iter().flat_map(|playhead| poses::unknown_states(playhead, states)) {
            world.report(match &self.file {
                Some((path, _)) if *states == self.given.states => problem.in_file(path),
                _ => problem,
            });
        }
    }
}

impl Default for Platformer {
    fn default() -> Self {
        Self::new(PlatformerSettings::default())
    }
}

impl Behavior for Platformer {
    fn on_attach(&mut self, me: Id, world: &mut World) {
        self.given = self.latest();
        if let Some(object) = world.get_mut(me) {
            object.set_data((*self.given).clone());
        }
    }

    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        if world.get(me).is_none_or(|object| object.body().is_none()) {
            let problem = crate::Diagnostic::error(format!("{me:?} has a `Platformer` but no body"));
            return world.report(problem.with_help("give it one: `.with_body(Body::new(8.0, 16.0))`"));
        }
        let settings = self.take_settings(me, world);
        let intent = if settings.takes_input { self.intent(world) } else { Intent::default() };
        self.report_unknown_states(me, world, &settings.states);
        let (memory, animator) = (&mut self.memory, &mut self.animator);
        moves::Turn { me, world, settings: &settings, memory, animator, intent, seconds: tick.seconds() }.take();
        world[me].set_data(settings);
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        let it = &self.memory;
        let times =
            [it.coyote, it.buffered_jump, it.forced_time, it.dash, it.dash_cooldown, it.no_ladder, it.dropped_time];
        let speeds = [it.carried.x, it.carried.y, it.drift, it.forced_way, it.dropped_gradient];
        // The velocity that it last asked for is left out. On the ground that holds a tick of gravity, which would make
        // a replay with another jump height differ long before the first jump.
        let velocities = self.pause.map(|pause| pause.velocity).into_iter();
        for number in times.into_iter().chain(speeds).chain(velocities.flat_map(|velocity| velocity.to_array())) {
            // Adding zero makes the two zeros one.
            hasher.write_u64((number + 0.0).to_bits().into());
        }
        let modes = [it.is_jumping.into(), it.ladder.is_some().into(), self.animator.pose as u32];
        for number in [it.air_jumps, it.wall_jumps, it.dashes].into_iter().chain(modes) {
            hasher.write_u64(number.into());
        }
    }

    fn on_pause(&mut self, me: Id, world: &mut World) {
        if let Some(object) = world.get_mut(me) {
            self.pause(object);
        }
    }

    fn on_resume(&mut self, me: Id, world: &mut World) {
        if let Some(object) = world.get_mut(me) {
            self.resume(object);
        }
    }

    fn on_detach(&mut self, me: Id, world: &mut World) {
        if let Some(object) = world.get_mut(me) {
            self.detach(object);
        }
    }

    /// Takes over in the same step that the game's own state ends, so that its follow-on does not flash.
    fn on_event(&mut self, me: Id, world: &mut World, event: &Event) {
        if let (Event::Finished { .. }, Some(object)) = (event, world.get_mut(me))
            && let Some(settings) = object.data_mut::<PlatformerSettings>().map(std::mem::take)
        {
            self.animator.show(object, &settings.states, false);
            object.set_data(settings);
        }
    }
}
