//! Gamepads on the web, which the page reads before each frame.

use glam::vec2;

use crate::base::page::{self, PadValues};
use crate::input::{Controls, PadButton, PadState};

const MAX_PADS: usize = 8;

/// The browser's standard layout.
const BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};
const TRIGGERS: [usize; 2] = [6, 7];

impl Controls {
    pub(super) fn poll_pads(&mut self, dead_zone: f32) {
        for number in 0..MAX_PADS {
            self.update_pad(number, page::pad(number).map(state).unwrap_or_default(), dead_zone);
        }
    }
}

fn state([left_x, left_y, right_x, right_y, buttons @ ..]: PadValues) -> PadState {
    let down = (0..BUTTONS.len()).filter(|index| !TRIGGERS.contains(index) && buttons[*index] > 0.5);
    PadState {
        buttons: down.map(|index| BUTTONS[index]).collect(),
        sticks: [vec2(left_x, left_y), vec2(right_x, right_y)],
        triggers: TRIGGERS.map(|index| buttons[index]),
    }
}
