//! What a controller is asked to do, and the two places where that comes from: the player's actions, and game code.

use std::panic::Location;

use super::settings::PlatformerSettings;
use crate::{Action, Diagnostic, GameObject2D, Id, Task, Vec2, World, vec2};

const ACTIONS: [&str; 6] = ["left", "right", "up", "down", "jump", "dash"];

/// What a [`Platformer`](crate::Platformer) is asked to do in one step: the controls that a player would hold down.
///
/// An enemy's behaviour passes one to [`Platformer::drive`](crate::Platformer::drive) in each step, and a script uses
/// [`hold`](Self::hold). The default holds nothing.
///
/// ```
/// # use kineo::prelude::*;
/// use kineo::Intent;
///
/// let right = Intent::steering(1.0, 0.0);
/// let run_and_leap = right.hold(1.0).then(right.with_jump(true).hold(0.4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// From −1 (left, up) to 1 (right, down) on each axis. Half as much runs or climbs at half the speed.
    pub steer: Vec2,
    /// Whether jump is held. A jump begins when this turns true, and is cut short when it turns false.
    pub jump: bool,
    /// Whether dash is held. A dash begins when this turns true.
    pub dash: bool,
}

impl Intent {
    /// Holds a direction, and neither jump nor dash.
    pub fn steering(x: f32, y: f32) -> Self {
        Self { steer: vec2(x, y), ..Self::default() }
    }

    /// The same intent, with jump held or not.
    #[must_use]
    pub fn with_jump(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// The same intent, with dash held or not.
    #[must_use]
    pub fn with_dash(self, dash: bool) -> Self {
        Self { dash, ..self }
    }

    /// An action that drives its object's controller with this intent for that long.
    #[track_caller]
    pub fn hold(self, seconds: f32) -> Action {
        let caller = Location::caller();
        let drive = Action::task(move |me, world, _| {
            self.send(world, me, caller);
            Task::Continue
        });
        Action::race([Action::wait(seconds), drive])
    }

    /// Leaves it in the object's data, for the controller's next step.
    pub(super) fn send(self, world: &mut World, object: Id, caller: &'static Location<'static>) {
        // A controller leaves its settings on its object, so one that has since been detached counts.
        if world.get(object).is_some_and(|object| object.data::<PlatformerSettings>().is_none()) {
            let problem = Diagnostic::error("an intent cannot drive an object that has no `Platformer`");
            return world.report(
                problem
                    .with_help("attach one first, as with `world.attach(id, Platformer::default())`")
                    .in_code(caller),
            );
        }
        let steer = self.steer.to_array().map(|axis| if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) });
        let pending = Pending { intent: Some(Self { steer: steer.into(), ..self }), sent_in_tick: world.ticks() };
        if let Some(object) = world.get_mut(object) {
            object.set_data(pending);
        }
    }

    /// Takes the intent that was sent to an object since the last time.
    pub(super) fn take(object: &mut GameObject2D) -> Option<Self> {
        object.data_mut::<Pending>()?.intent.take()
    }

    /// Drops an intent from before the last step, which was sent while the controller was not running.
    pub(super) fn drop_stale(world: &mut World, object: Id) {
        let now = world.ticks();
        if let Some(pending) = world.get_mut(object).and_then(GameObject2D::data_mut::<Pending>)
            && pending.sent_in_tick + 1 < now
        {
            pending.intent = None;
        }
    }

    /// The buttons that are down in this intent, but were not in the one before.
    pub(super) fn presses_since(self, before: Self) -> Presses {
        Presses { jump: self.jump && !before.jump, dash: self.dash && !before.dash }
    }
}

#[derive(Clone)]
struct Pending {
    intent: Option<Intent>,
    sent_in_tick: u64,
}

/// The buttons that went down since the last step. A player's tap can be too short to show in an [`Intent`].
#[derive(Clone, Copy, Default)]
pub(super) struct Presses {
    pub jump: bool,
    pub dash: bool,
}

/// The names of the input actions that one player's controller reads.
#[derive(Clone, Debug)]
pub(super) struct PlayerActions {
    /// In the order of [`ACTIONS`].
    names: [String; 6],
    /// Where the game gave the names a prefix. Without one they are standard actions, which every world has.
    prefixed_at: Option<&'static Location<'static>>,
}

impl PlayerActions {
    pub fn standard() -> Self {
        Self { names: ACTIONS.map(String::from), prefixed_at: None }
    }

    pub fn prefixed(prefix: &str, caller: &'static Location<'static>) -> Self {
        Self { names: ACTIONS.map(|action| format!("{prefix}{action}")), prefixed_at: Some(caller) }
    }

    pub fn read(&self, world: &World) -> (Intent, Presses) {
        let input = &world.input;
        // Asking `input` about a missing action would report this file's line, and not the game's.
        let exists = |name: &str| self.prefixed_at.is_none() || input.bindings().any(|(action, _)| action == name);
        let missing: Vec<_> = self.names.iter().map(String::as_str).filter(|name| !exists(name)).collect();
        if let (Some(caller), false) = (self.prefixed_at, missing.is_empty()) {
            let problem = Diagnostic::error(format!("there is no action `{}`", missing.join("` or `")));
            let help = "mend the prefix given to `with_action_prefix`, or make each action with `world.input.bind`";
            world.report(problem.in_code(caller).with_help(help));
        }

        let is_held = |name: &str| exists(name) && input.held(name);
        let is_pressed = |name: &str| exists(name) && input.pressed(name);
        // A tap of a direction counts for one step.
        let push = |name: &str| f32::from(is_held(name) || is_pressed(name));
        let [left, right, up, down, jump, dash] = &self.names;
        let steer = vec2(push(right) - push(left), push(down) - push(up));
        let intent = Intent { steer, jump: is_held(jump), dash: is_held(dash) };
        (intent, Presses { jump: is_pressed(jump), dash: is_pressed(dash) })
    }
}
