//! The thread that keeps a device playing, and looks for another when there is none.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::device;
use crate::audio::Desk;

const RETRY: Duration = Duration::from_secs(2);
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
        let keep_playing = move || {
            let (stop, _open) = (Stop(stop), open);
            device::play(&desk, &stop);
            while !stop.comes_within(RETRY) {
                // Or all that went unheard would come at once.
                desk.cancel_effects();
                device::play(&desk, &stop);
            }
        };
        thread::Builder::new().name("kineo sound".into()).spawn(keep_playing).ok()?;
        Some(Self { running: Some(running), closed })
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.running = None;
        // A sound library may not survive the process ending in the middle of one of its calls.
        let _ = self.closed.recv_timeout(TIME_TO_CLOSE);
    }
}
