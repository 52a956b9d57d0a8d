//! One named action: its buttons, and its state in this step.

use std::time::Duration;

use super::button::Button;
use crate::base::digest::digest_fields;
use crate::base::name::Name;

/// The names of the actions that work menus start with this.
pub(crate) const MENU_PREFIX: &str = "menu_";
/// An action that is held repeats after this long, and then at each interval.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Clone, Debug, Default)]
pub(super) struct NamedAction {
    pub name: Name,
    pub buttons: Vec<Button>,
    /// The buttons that the game gave it, once the player is able to change them.
    pub default_buttons: Option<Vec<Button>>,
    /// The index of the player that it belongs to. Without one, every device works it.
    pub player: Option<usize>,
    pub is_held: bool,
    pub was_pressed: bool,
    pub was_released: bool,
    pub was_repeated: bool,
    /// How far a stick or a trigger pushes it, if one does.
    pub strength: Option<u8>,
    held_for: Duration,
    /// Whether it went down while a button was being chosen. If so, it does not count until it is pressed again.
    pub is_ignored: bool,
    /// Whether the game has heard of its press, and so is yet to hear of its release.
    is_announced: bool,
    /// Whether it went down while the input was captured. If so, the game does not see it until it is pressed again.
    is_for_captor: bool,
    /// Whether its name is one typo away from an earlier action's. If so, it is reported unless the game reads it.
    pub may_be_mistyped: bool,
}

digest_fields!(NamedAction: name, buttons, default_buttons, player, is_held, was_pressed, was_released, was_repeated, strength, held_for,
    is_ignored, is_announced, is_for_captor; except may_be_mistyped);

/// A change in an action's state.
#[derive(Clone, Copy)]
pub(crate) enum Edge {
    Press,
    Release,
}

impl NamedAction {
    pub fn new(name: &str, may_be_mistyped: bool) -> Self {
        Self { name: name.into(), may_be_mistyped, ..Self::default() }
    }

    /// Whether the game may see its state while the input is not captured.
    ///
    /// A player who leaves a pause already leaning to one side means to run that way.
    pub fn is_for_game(&self) -> bool {
        !self.is_for_captor || self.is_held && (self.name.ends_with("left") || self.name.ends_with("right"))
    }

    /// Takes its state for a step of that length, and calls `changed` for each press and release that the game is to
    /// hear of, in order.
    pub fn update(
        &mut self,
        is_held: bool,
        was_tapped: bool,
        is_captured: bool,
        duration: Duration,
        mut changed: impl FnMut(Edge, &Name),
    ) {
        let is_pressed = was_tapped || is_held && !self.is_held;
        let ends_old_press = self.is_held && (is_pressed || !is_held);
        let is_tap = is_pressed && !is_held;
        if ends_old_press && std::mem::take(&mut self.is_announced) {
            changed(Edge::Release, &self.name);
        }
        if is_pressed && !is_captured {
            changed(Edge::Press, &self.name);
            self.is_announced = is_held;
        }
        if is_tap && !is_captured {
            changed(Edge::Release, &self.name);
        }
        self.is_for_captor = if is_pressed { is_captured } else { self.is_for_captor && self.is_held };
        let held_for = if is_held && !is_pressed { self.held_for.saturating_add(duration) } else { Duration::ZERO };
        self.was_repeated = is_pressed || is_held && repeats_within(held_for) > repeats_within(self.held_for);
        self.held_for = held_for;
        self.is_held = is_held;
        self.was_pressed = is_pressed;
        self.was_released = ends_old_press || is_tap;
    }
}

fn repeats_within(held_for: Duration) -> u128 {
    held_for.checked_sub(REPEAT_DELAY).map_or(0, |since| 1 + since.as_millis() / REPEAT_INTERVAL.as_millis())
}
