//! Systems with no sound output.

use super::output::Stop;
use crate::mixer::Desk;

pub(super) fn play(_: &Desk, _: &Stop) {}
