//! The development keys: the overlay, pause and slow motion, rewind, the live loop, and picking an object.

use std::time::Duration;

use macroquad::input::{KeyCode, MouseButton, is_key_down, is_key_pressed, is_mouse_button_pressed};

use crate::app::run::Run;
use crate::base::error::Result;
use crate::input::Controls;
use crate::render::list::pick;
use crate::replay::Timeline;
use crate::world::Id;

const SLOW_MOTION: f32 = 0.25;
/// What F8 repeats.
const LAST_SECONDS: Duration = Duration::from_secs(4);
const LINGER: Duration = Duration::from_secs(3);
const KEYS: [KeyCode; 7] = [KeyCode::F1, KeyCode::F2, KeyCode::F3, KeyCode::F4, KeyCode::F6, KeyCode::F7, KeyCode::F8];
const LONGEST_REWIND_FRAME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Workbench {
    /// Where a stretch is to begin.
    mark: Option<u64>,
    /// While F6 is held: the sum of all ticks when it went down, and the time that it has been held.
    rewind: Option<(Duration, Duration)>,
    picked: Option<Id>,
    /// With no words over them, as the whole overlay has.
    shows_boxes: bool,
    is_in_use: bool,
    /// Of a replay.
    since_end: Duration,
}

impl Workbench {
    /// Gives whether time is running backward, so that this frame has no ticks.
    pub fn take_keys(&mut self, run: &mut Run, controls: &Controls, raw: Duration) -> Result<bool> {
        self.is_in_use |= KEYS.into_iter().any(is_key_pressed);
        self.since_end = if run.is_replayed() { self.since_end + raw } else { Duration::ZERO };
        if is_key_pressed(KeyCode::F1) {
            (self.shows_boxes, run.flags.has_overlay) = (!self.shows_boxes && !run.flags.has_overlay, self.shows_boxes);
        }
        run.flags.is_verbose ^= is_key_pressed(KeyCode::F5);
        if is_key_pressed(KeyCode::F2) {
            run.clock.set_paused(!run.clock.is_paused());
        }
        if is_key_pressed(KeyCode::F3) {
            run.clock.step_once();
        }
        if is_key_pressed(KeyCode::F4) {
            run.clock.set_time_scale(if run.clock.time_scale() == SLOW_MOTION { 1.0 } else { SLOW_MOTION });
        }
        // At any other time a click is the game's, or only gives it the focus.
        let can_inspect = run.clock.is_paused() || self.shows_boxes || run.flags.has_overlay;
        if !can_inspect {
            self.picked = None;
        } else if is_mouse_button_pressed(MouseButton::Left) {
            self.picked =
                controls.pointer().and_then(|point| pick(&run.world, point)).filter(|&id| Some(id) != self.picked);
        }

        let keys = (is_key_pressed(KeyCode::F7), is_key_pressed(KeyCode::F8));
        if keys != (false, false) && run.is_repeating() {
            return run.end_repeating().map(|()| false);
        }
        let Run { world, timeline: Some(timeline), clock, .. } = run else { return Ok(false) };
        match keys {
            (false, false) => {}
            (true, _) if self.mark.is_none() => self.mark = Some(timeline.now()),
            _ => {
                timeline.repeat_from(world, self.mark.take().unwrap_or(timeline.ago(LAST_SECONDS)));
                clock.set_paused(false);
            }
        }
        if !is_key_down(KeyCode::F6) && !is_key_pressed(KeyCode::F6) {
            self.rewind = None;
            return Ok(false);
        }
        let (from, held) = self.rewind.get_or_insert((timeline.elapsed(), Duration::ZERO));
        *held += raw.min(LONGEST_REWIND_FRAME).mul_f32(clock.time_scale());
        timeline.rewind_to(world, timeline.ago(timeline.elapsed().saturating_sub(from.saturating_sub(*held))));
        self.mark.take_if(|mark| *mark > timeline.now());
        Ok(true)
    }

    /// Whether to stay open at the end of a replay, to go back from it. With nobody at the keys, that is only for a moment.
    pub fn lingers(&self, run: &Run) -> bool {
        run.is_replayed() && (self.is_in_use || self.since_end < LINGER) && !is_key_pressed(KeyCode::Escape)
    }

    pub fn draw(&self, run: &mut Run) {
        let (world, timeline) = (&run.world, run.timeline.as_ref());
        if self.shows_boxes {
            run.list.add_boxes(world);
            run.list.add_bodies(world);
        }
        let paths = timeline.and_then(Timeline::paths);
        paths.into_iter().for_each(|paths| run.list.add_paths(world, paths));
        self.picked.and_then(|id| world.get(id)).into_iter().for_each(|object| run.list.add_inspector(world, object));

        let status = match (timeline.zip(self.rewind), paths, self.mark) {
            (Some((timeline, _)), ..) if timeline.now() == timeline.earliest() => "← as far back as it goes".into(),
            (Some((timeline, (from, _))), ..) => format!("← {:.1} s", (from - timeline.elapsed()).as_secs_f32()),
            (_, Some(_), _) => "Repeating: save a file to see it change. F7 plays on".into(),
            (.., Some(_)) => "Marked: F7 repeats from here".into(),
            _ if run.is_replayed() => "The recording has ended: F6 goes back, Escape closes".into(),
            _ if run.clock.is_paused() => "Paused: F3 steps, F6 goes back, F2 plays on".into(),
            _ if run.clock.time_scale() == SLOW_MOTION => "Slow motion: F4 ends it".into(),
            _ => String::new(),
        };
        if !status.is_empty() {
            run.list.add_status(&status);
        }
    }
}
