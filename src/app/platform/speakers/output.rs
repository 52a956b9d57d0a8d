//! The thread that keeps a device playing, and looks for another when there is none.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::device;
use super::stop_signal::StopSignal;
use crate::mixer::CommandQueue;

const RETRY_DELAY: Duration = Duration::from_secs(2);
/// Used after losing a device that was playing. Windows ends a stream whenever the default device changes.
const QUICK_RETRY_DELAY: Duration = Duration::from_millis(100);
/// A device that is stuck must not keep the game from ending.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(250);

/// Nothing is sent on either channel: each side learns of the other's end when its sender is dropped.
#[derive(Debug)]
pub(super) struct Output {
    running: Option<Sender<Infallible>>,
    closed: Receiver<Infallible>,
}

impl Output {
    /// Starts the thread. Returns `None` if it cannot, or if this system has no sound output.
    pub fn start(queue: CommandQueue) -> Option<Self> {
        if cfg!(not(any(target_os = "linux", windows, target_os = "macos"))) {
            return None;
        }
        let (running, stop) = mpsc::channel();
        let (open, closed) = mpsc::channel();
        let work = move || {
            let _open = open;
            keep_playing(&queue, &StopSignal(stop), device::play);
        };
        thread::Builder::new().name("kineo sound".into()).spawn(work).ok()?;
        Some(Self { running: Some(running), closed })
    }
}

fn keep_playing(queue: &CommandQueue, stop: &StopSignal, mut play: impl FnMut(&CommandQueue, &StopSignal)) {
    loop {
        let start = Instant::now();
        play(queue, stop);
        if stop.wait(if start.elapsed() > RETRY_DELAY { QUICK_RETRY_DELAY } else { RETRY_DELAY }) {
            return;
        }
        // Otherwise the effects that were queued with no device would all play at once.
        queue.cancel_effects();
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.running = None;
        // A sound library may not survive the process ending in the middle of one of its calls.
        let _ = self.closed.recv_timeout(CLOSE_TIMEOUT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_replaced_at_once_but_a_missing_one_is_not_sought_without_pause() {
        let (running, stop) = mpsc::channel();
        let (mut running, mut ends) = (Some(running), Vec::new());
        keep_playing(&CommandQueue::default(), &StopSignal(stop), |_, _| {
            match ends.len() {
                0 => thread::sleep(RETRY_DELAY + QUICK_RETRY_DELAY),
                1 => {}
                _ => drop(running.take()),
            }
            ends.push(Instant::now());
        });
        assert_eq!([ends[1] - ends[0], ends[2] - ends[1]].map(|pause| pause >= RETRY_DELAY), [false, true]);
    }
}
