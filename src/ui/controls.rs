//! The actions that work menus, and what the player has done with them in one step.

use crate::{Button, Id, Input, Key, MouseButton, PadButton, Vec2, World};

/// The names of a menu's own actions start with this. The player does not rebind them, and so cannot be locked out.
pub(super) const PREFIX: &str = "menu_";

const BINDINGS: [(&str, &[Button]); 10] = {
    use Button::{Key as K, Mouse, Pad};
    [
        ("menu_up", &[K(Key::Up), Pad(PadButton::Up), Pad(PadButton::LeftStickUp)]),
        ("menu_down", &[K(Key::Down), Pad(PadButton::Down), Pad(PadButton::LeftStickDown)]),
        ("menu_left", &[K(Key::Left), Pad(PadButton::Left), Pad(PadButton::LeftStickLeft)]),
        ("menu_right", &[K(Key::Right), Pad(PadButton::Right), Pad(PadButton::LeftStickRight)]),
        ("menu_accept", &[K(Key::Enter), K(Key::KpEnter), K(Key::Space), Pad(PadButton::South)]),
        ("menu_back", &[K(Key::Escape), Pad(PadButton::East), Mouse(MouseButton::Right)]),
        ("menu_skip", &[K(Key::Tab), K(Key::Escape), Pad(PadButton::East), Mouse(MouseButton::Right)]),
        ("menu_click", &[Mouse(MouseButton::Left)]),
        ("menu_scroll_up", &[Mouse(MouseButton::WheelUp), K(Key::PageUp)]),
        ("menu_scroll_down", &[Mouse(MouseButton::WheelDown), K(Key::PageDown)]),
    ]
};
/// The actions for up, down, left, right, accept and back: a menu's own, and those of the game that do the same.
const OWN_ACTIONS: [&str; 6] = ["menu_up", "menu_down", "menu_left", "menu_right", "menu_accept", "menu_back"];
const GAME_ACTIONS: [&str; 6] = ["up", "down", "left", "right", "jump", "pause"];

pub(super) fn has_action(input: &Input, action: &str) -> bool {
    input.bindings().any(|(known, _)| known == action)
}

/// Makes those of a menu's actions that the game has not made itself.
pub(super) fn bind_actions(input: &mut Input) {
    for (action, buttons) in BINDINGS {
        if !has_action(input, action) {
            input.rebind(action, buttons.iter().copied());
        }
    }
}

/// What the player has done in one step.
#[derive(Clone, Default)]
pub(super) struct Controls {
    /// −1, 0 or 1 along each axis. A direction that is held repeats.
    pub push: Vec2,
    /// Whether that is a repeat, and not a press.
    pub is_repeat: bool,
    pub accepts: bool,
    pub goes_back: bool,
    /// Whether the game's own action `pause` was pressed.
    pub pauses: bool,
    /// Whether the button that skips dialogue has been held for a moment.
    pub skips: bool,
    /// Notches of the wheel, downward.
    pub scroll: f32,
    /// The mouse, or the first finger.
    pub pointer: Vec2,
    pub is_pointer_pressed: bool,
    pub is_pointer_held: bool,
    pub is_finger: bool,
}

impl Controls {
    /// `None` unless that screen has the input.
    pub fn read(world: &mut World, screen: Id) -> Option<Self> {
        // The game may have replaced its input since the screen was opened.
        bind_actions(&mut world.input);
        world.read_captured_input(screen, |input| {
            let finger = input.fingers().first();
            // One button may work an action of each list, and with another meaning.
            let is_own = BINDINGS.iter().any(|(action, _)| input.repeated(action));
            let actions = if is_own || finger.is_some() { OWN_ACTIONS } else { GAME_ACTIONS };
            let is_pressed = |action| has_action(input, action) && input.pressed(action);
            let axis = |back, on| f32::from(input.repeated(on)) - f32::from(input.repeated(back));
            Self {
                push: Vec2::new(axis(actions[2], actions[3]), axis(actions[0], actions[1])),
                is_repeat: !actions[..4].iter().any(|action| input.pressed(action)),
                accepts: is_pressed(actions[4]),
                goes_back: is_pressed(actions[5]),
                pauses: is_pressed("pause"),
                skips: input.repeated("menu_skip") && !input.pressed("menu_skip"),
                scroll: axis("menu_scroll_up", "menu_scroll_down"),
                pointer: finger.map_or(input.pointer(), |finger| finger.position),
                is_pointer_pressed: input.pressed("menu_click") || finger.is_some_and(|finger| finger.is_new),
                is_pointer_held: input.held("menu_click") || finger.is_some(),
                is_finger: finger.is_some(),
            }
        })
    }
}
