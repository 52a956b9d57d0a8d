//! The thread that keeps a device playing, and looks for another when there is none.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::device;
use crate::mixer::Desk;

const RETRY: Duration = Duration::from_secs(2);
/// After the loss of a device that was playing. Windows ends a stream whenever the default device changes.
const QUICK_RETRY: Duration = Duration::from_millis(100);
/// A device that is stuck must not keep the game from ending.
const TIME_TO_CLOSE: Duration = Duration::from_millis(250);

/// Nothing is sent on either channel: each side learns of the other's end when its sender is dropped.
#[derive(Debug)]
pub(super) struct Output {
    running: Option<Sender<Infallible>>,
    closed: Receiver<Infallible>,
}

/// Tells the thread when to end.
pub(super) struct Stop(Receiver<Infallible>);

impl Stop {
    /// Sleeps for that long, unless it is time to end; and tells which.
    pub fn comes_within(&self, time: Duration) -> bool {
        self.0.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }
}

impl Output {
    /// `None` where there can never be sound.
    pub fn start(desk: Desk) -> Option<Self> {
        if cfg!(not(any(target_os = "linux", windows, target_os = "macos"))) {
            return None;
        }
        let ((running, stop), (open, closed)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            let _open = open;
            keep_playing(&desk, &Stop(stop), device::play);
        };
        thread::Builder::new().name("kineo sound".into()).spawn(work).ok()?;
        Some(Self { running: Some(running), closed })
    }
}

fn keep_playing(desk: &Desk, stop: &Stop, mut play: impl FnMut(&Desk, &Stop)) {
    loop {
        let start = Instant::now();
        play(desk, stop);
        if stop.comes_within(if start.elapsed() > RETRY { QUICK_RETRY } else { RETRY }) {
            return;
        }
        // Or all that went unheard would come at once.
        desk.cancel_effects();
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.running = None;
        // A sound library may not survive the process ending in the middle of one of its calls.
        let _ = self.closed.recv_timeout(TIME_TO_CLOSE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_replaced_at_once_but_a_missing_one_is_not_sought_without_pause() {
        let (running, stop) = mpsc::channel();
        let (mut running, mut ends) = (Some(running), Vec::new());
        keep_playing(&Desk::default(), &Stop(stop), |_, _| {
            match ends.len() {
                0 => thread::sleep(RETRY + QUICK_RETRY),
                1 => {}
                _ => drop(running.take()),
            }
            ends.push(Instant::now());
        });
        assert_eq!([ends[1] - ends[0], ends[2] - ends[1]].map(|pause| pause >= RETRY), [false, true]);
    }
}
