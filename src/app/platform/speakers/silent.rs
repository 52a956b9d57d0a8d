//! Systems with no sound output.

use super::stop_signal::StopSignal;
use crate::mixer::CommandQueue;

pub(super) fn play(_: &CommandQueue, _: &StopSignal) {}
