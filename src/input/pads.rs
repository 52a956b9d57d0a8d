//! The state of a gamepad, and the thresholds at which its sticks and triggers count as buttons.

use glam::Vec2;

use super::PadButton;

/// A stick or trigger is released at this fraction of the travel that presses it, so that it cannot flicker.
const RELEASE_FRACTION: f32 = 0.75;
/// A stick presses a direction once it leans toward it by 25°, which leaves each diagonal 40° wide. This is the sine.
const MIN_LEAN: f32 = 0.42;
const TRIGGER_THRESHOLD: f32 = 0.3;

/// Left, right, up and down on each stick.
const STICKS: [[PadButton; 4]; 2] = {
    use PadButton::*;
    [
        [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
        [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
    ]
};
const TRIGGERS: [PadButton; 2] = [PadButton::LeftTrigger, PadButton::RightTrigger];

/// A gamepad's whole state at one moment. An unplugged pad has the default state, with everything at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PadState {
    pub buttons: Vec<PadButton>,
    /// Left and right, from −1 to 1, with y down.
    pub sticks: [Vec2; 2],
    /// Left and right, from 0 to 1.
    pub triggers: [f32; 2],
}

impl PadState {
    /// The buttons that count as down, including stick directions and triggers, given which were down before.
    pub(super) fn buttons_down(self, was_down: impl Fn(PadButton) -> bool, dead_zone: f32) -> Vec<PadButton> {
        let hysteresis = |was_down: bool| if was_down { RELEASE_FRACTION } else { 1.0 };
        let mut down = self.buttons;
        for (stick, directions) in self.sticks.into_iter().zip(STICKS) {
            let travel = stick.length();
            if travel > dead_zone * hysteresis(directions.into_iter().any(&was_down)) {
                for (direction, lean) in directions.into_iter().zip([-stick.x, stick.x, -stick.y, stick.y]) {
                    if lean > travel * MIN_LEAN * hysteresis(was_down(direction)) {
                        down.push(direction);
                    }
                }
            }
        }
        for (trigger, pull) in TRIGGERS.into_iter().zip(self.triggers) {
            if pull > TRIGGER_THRESHOLD * hysteresis(was_down(trigger)) {
                down.push(trigger);
            }
        }
        down
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::{Controls, Tick, World};

    struct Player(Controls, World);

    impl Player {
        fn new() -> Self {
            Self(Controls::new(), World::new(1, 1))
        }

        /// The actions held in the step after that state.
        fn report(&mut self, pad: usize, state: PadState) -> String {
            let Self(controls, world) = self;
            controls.update_pad(pad, state, world.input.dead_zone());
            world.step(&controls.fill(Tick::hz(60), &world.input));
            let held = world.input.bindings().map(|(name, _)| name).filter(|name| world.input.held(name));
            held.collect::<Vec<_>>().join("+")
        }

        fn push(&mut self, x: f32, y: f32) -> String {
            self.report(0, PadState { sticks: [vec2(x, y), Vec2::ZERO], ..PadState::default() })
        }
    }

    fn holding(button: PadButton) -> PadState {
        PadState { buttons: vec![button], ..PadState::default() }
    }

    #[test]
    fn the_standard_actions_are_bound() {
        use PadButton::*;
        let mut player = Player::new();
        let buttons = [South, West, East, RightShoulder, RightTrigger, Left, Right, Up, Down, North];
        let actions = ["jump", "attack", "dash", "dash", "dash", "left", "right", "up", "down", ""];
        assert_eq!(buttons.map(|button| player.report(0, holding(button))), actions);
    }

    #[test]
    fn a_stick_presses_past_the_dead_zone_and_lets_go_well_inside_it() {
        let mut player = Player::new();
        assert_eq!(
            [0.29, 0.31, 0.23, 0.22, 0.29, -1.0].map(|x| player.push(x, 0.0)),
            ["", "right", "right", "", "", "left"]
        );
    }

    #[test]
    fn the_dead_zone_is_round_and_can_be_set() {
        let mut player = Player::new();
        assert_eq!(player.push(0.25, -0.25), "right+up");
        player.1.input.set_dead_zone(0.6);
        assert_eq!([0.0, 0.59, 0.61].map(|y| player.push(0.0, y)), ["", "", "down"]);
        player.1.input.set_dead_zone(f32::NAN);
        assert_eq!(player.1.input.dead_zone(), 0.3);
        player.1.input.set_dead_zone(7.0);
        assert_eq!(player.1.input.dead_zone(), 0.9);
    }

    #[test]
    fn running_with_the_stick_a_little_low_does_not_crouch() {
        let mut player = Player::new();
        let held = [24.0, 26.0, 19.0, 18.0].map(f32::to_radians).map(|angle| player.push(angle.cos(), angle.sin()));
        assert_eq!(held, ["right", "right+down", "right+down", "right"]);
    }

    #[test]
    fn a_trigger_does_not_flutter() {
        let mut player = Player::new();
        let pull = |pull| player.report(0, PadState { triggers: [0.0, pull], ..PadState::default() });
        assert_eq!([0.29, 0.31, 0.25, 0.2].map(pull), ["", "dash", "dash", ""]);
    }

    #[test]
    fn an_unplugged_pad_lets_go_of_all_that_no_other_holds() {
        let mut player = Player::new();
        player.report(0, PadState { sticks: [Vec2::X, Vec2::ZERO], ..holding(PadButton::South) });
        assert_eq!(player.report(1, holding(PadButton::South)), "right+jump");
        assert_eq!(player.report(0, PadState::default()), "jump");
        assert_eq!(player.report(1, PadState::default()), "");
    }

    #[test]
    fn a_stick_that_stays_pushed_presses_again_after_all_is_let_go() {
        let mut player = Player::new();
        player.push(1.0, 0.0);
        player.0.release_all();
        assert_eq!(player.push(0.9, 0.0), "right");
    }

    #[test]
    fn a_tap_between_steps_is_a_press() {
        let mut player = Player::new();
        player.0.update_pad(0, holding(PadButton::South), 0.3);
        assert_eq!(player.report(0, PadState::default()), "");
        assert!(player.1.input.pressed("jump"));
        assert_eq!(player.1.input.pressed_button(), Some(PadButton::South.into()));
    }
}
