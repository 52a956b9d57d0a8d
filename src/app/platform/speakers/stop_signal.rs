//! Tells the audio thread when to end.

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

/// Nothing is sent on the channel. Dropping its sender is the signal.
pub(super) struct StopSignal(pub Receiver<Infallible>);

impl StopSignal {
    /// Sleeps until the signal comes, or for at most `timeout`. Returns whether it has come.
    pub fn wait(&self, timeout: Duration) -> bool {
        self.0.recv_timeout(timeout) == Err(RecvTimeoutError::Disconnected)
    }
}
