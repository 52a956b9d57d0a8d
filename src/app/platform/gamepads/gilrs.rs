//! Gamepads on Windows and macOS, through gilrs and its database of layouts.

use std::time::Duration;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gamepad, GilrsBuilder};
use glam::vec2;

use crate::input::{PadButton, PadReporter, PadState};

/// How long to wait for an event before looking whether to stop.
const EVENT_TIMEOUT: Duration = Duration::from_millis(500);

const BUTTONS: [(Button, PadButton); 14] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
];

pub(super) fn watch(reporter: &PadReporter) {
    // Its default filters would add a dead zone of their own to the game's, and force feedback would add a busy thread.
    let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).set_update_state(false);
    let Ok(mut gilrs) = builder.build() else { return };
    while reporter.has_receiver() {
        let Some(event) = gilrs.next_event_blocking(Some(EVENT_TIMEOUT)).filter_ev(&axis_dpad_to_button, &mut gilrs)
        else {
            // If gilrs's own thread has ended, the call no longer waits.
            std::thread::sleep(Duration::from_millis(2));
            continue;
        };
        gilrs.update(&event);
        let pad = gilrs.connected_gamepad(event.id).filter(|_| event.event != EventType::Disconnected);
        reporter.report(event.id.into(), pad.map(state).unwrap_or_default());
    }
}

fn state(pad: Gamepad<'_>) -> PadState {
    let sticks = [(Axis::LeftStickX, Axis::LeftStickY), (Axis::RightStickX, Axis::RightStickY)];
    let pull = |trigger| pad.button_data(trigger).map_or(0.0, |data| data.value());
    PadState {
        buttons: BUTTONS.into_iter().filter(|&(theirs, _)| pad.is_pressed(theirs)).map(|(_, ours)| ours).collect(),
        sticks: sticks.map(|(x, y)| vec2(pad.value(x), -pad.value(y))),
        triggers: [Button::LeftTrigger2, Button::RightTrigger2].map(pull),
    }
}
