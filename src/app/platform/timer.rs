//! Measures the real time between frames, and enforces the frame cap.

use std::time::Duration;

#[cfg(web)]
use crate::base::page::now;
use crate::time::Clock;

/// On the web, a frame that is at most this early for the cap borrows the missing time from the next frame.
const MAX_BORROWED: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(in crate::app) struct FrameTimer {
    last_frame: Option<Duration>,
}

impl FrameTimer {
    /// Sleeps for as long as the clock's frame cap requires, and returns the time since the last call.
    pub fn wait_for_frame(&mut self, clock: &Clock) -> Duration {
        let Some(last_frame) = self.last_frame else {
            self.last_frame = Some(now());
            return Duration::ZERO;
        };
        let wait = clock.time_to_wait(now().saturating_sub(last_frame));
        let this_frame = if cfg!(web) {
            // A page cannot sleep, and the clock would skip a frame that is only slightly early.
            let borrowed = if wait <= MAX_BORROWED { wait } else { Duration::ZERO };
            (now() + borrowed).max(last_frame)
        } else {
            std::thread::sleep(wait);
            now()
        };
        self.last_frame = Some(this_frame);
        this_frame.saturating_sub(last_frame)
    }
}

/// A monotonic time. macroquad's own time comes from the wall clock, which can jump.
#[cfg(not(web))]
fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
