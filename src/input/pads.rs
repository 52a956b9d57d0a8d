//! Turns the state of each gamepad into presses and releases, as if all were one pad.

use glam::Vec2;

use super::{Controls, PadButton};

/// A stick or trigger lets go at this share of the travel that pressed it, so that it cannot flutter at the edge.
const RELEASE_SHARE: f32 = 0.75;
/// A stick presses a direction once it leans toward it by 25°, which leaves each diagonal 40° wide. This is the sine.
const LEAN: f32 = 0.42;
const TRIGGER_TRAVEL: f32 = 0.3;

/// Left, right, up and down on each stick.
const STICKS: [[PadButton; 4]; 2] = {
    use PadButton::*;
    [
        [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
        [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
    ]
};
const TRIGGERS: [PadButton; 2] = [PadButton::LeftTrigger, PadButton::RightTrigger];

/// All of a pad at one moment. One that has been unplugged is at the default: at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PadState {
    pub buttons: Vec<PadButton>,
    /// Left and right, from −1 to 1, with y down.
    pub sticks: [Vec2; 2],
    /// Left and right, from 0 to 1.
    pub triggers: [f32; 2],
}

impl PadState {
    /// What counts as down, given what did before.
    fn held(self, before: impl Fn(PadButton) -> bool, dead_zone: f32) -> Vec<PadButton> {
        let ease = |was_down: bool| if was_down { RELEASE_SHARE } else { 1.0 };
        let mut held = self.buttons;
        for (stick, directions) in self.sticks.into_iter().zip(STICKS) {
            let travel = stick.length();
            if travel > dead_zone * ease(directions.into_iter().any(&before)) {
                let leans = directions.into_iter().zip([-stick.x, stick.x, -stick.y, stick.y]);
                held.extend(leans.filter(|&(it, lean)| lean > travel * LEAN * ease(before(it))).map(|(it, _)| it));
            }
        }
        let pulls = TRIGGERS.into_iter().zip(self.triggers);
        held.extend(pulls.filter(|&(it, pull)| pull > TRIGGER_TRAVEL * ease(before(it))).map(|(it, _)| it));
        held
    }
}

impl Controls {
    /// Takes a new state of the pad with that number. A button is down while any pad holds it.
    pub(crate) fn update_pad(&mut self, pad: usize, state: PadState, dead_zone: f32) {
        let before = self.pads.clone();
        let held = state.held(|button| before.contains(&(pad, button)), dead_zone);
        self.pads.retain(|&(owner, _)| owner != pad);
        self.pads.extend(held.into_iter().map(|button| (pad, button)));

        let only_in = |these: &[(usize, PadButton)], those: &[(usize, PadButton)]| -> Vec<PadButton> {
            these.iter().map(|it| it.1).filter(|&button| those.iter().all(|it| it.1 != button)).collect()
        };
        only_in(&before, &self.pads).into_iter().for_each(|button| self.release(button));
        only_in(&self.pads, &before).into_iter().for_each(|button| self.press(button));
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::{Tick, World};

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
